"""Each unit's best doctrine in each scenario, against the field."""

from dataclasses import replace
from math import sqrt

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import BLOCKS, Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.mixed import MixedSearch
from warodds.battles.doctrines import Course, Flags, Ranking, race

COMPANY_TRIALS = 1 / 4
SHORTEST_ROUND, MOST_ROUNDS = 128, 8


def worth_finding(runner: FightRunner) -> float:
    """A gain in one scenario of four is not worth finding, if it would move the price by under one standard error."""
    return 2 / sqrt(runner.usual_trials)


def rank_doctrines(
    runner: FightRunner,
    field: Field,
    log_prices: Real,
    contenders: Challengers,
    course: Course,
    draws: Draws,
    after: Ranking | None = None,
) -> Ranking:
    """For each contender and scenario."""
    held = contenders.entrants.doctrines[..., None] == np.arange(len(runner.setup.doctrines))
    playable, totals, fought = held.copy(), np.zeros((*held.shape, BLOCKS)), np.zeros((*held.shape, 1))
    for row, unit in enumerate(contenders.entrants.units):
        playable[row, field.scenarios[:, None], runner.setup.options(unit)] = True

    def standings(running: Flags, fights: float, number: int) -> Real:
        entries = _entries(contenders, *np.argwhere(running).T)
        totals[running] += challenge(runner, field, log_prices, entries, fights, draws.then(number)) * fights
        fought[running] += fights
        return totals / np.maximum(fought, 1)

    return race(playable, held, course.lengthened(runner.effort), standings, after)


def _entries(contenders: Challengers, row: Whole, scenario: Whole, doctrine: Whole) -> Challengers:
    entrants, kind, log_price, _ = contenders.only(row)
    doctrines = np.broadcast_to(doctrine[:, None], entrants.doctrines.shape)
    return Challengers(Entrants(entrants.units, doctrines), kind, log_price, scenario)


def tried_in_company(runner: FightRunner, search: MixedSearch, contenders: Challengers, draws: Draws) -> Whole:
    """Their doctrines, with one that needs friends of another kind wherever that does better in mixed armies."""
    for doctrine in range(len(runner.setup.doctrines)):
        can_follow = np.array(
            [doctrine in runner.setup.options_in_company(unit) for unit in contenders.entrants.units], bool
        )
        offered = np.where(can_follow[:, None], doctrine, contenders.entrants.doctrines)
        contenders = contenders.following(confirmed_in_company(runner, search, contenders, offered, draws))
    return contenders.entrants.doctrines


def confirmed_in_company(
    runner: FightRunner, search: MixedSearch, contenders: Challengers, offered: Whole, draws: Draws
) -> Whole:
    """For each contender and scenario, the doctrine that is offered if it beats the held one in mixed armies."""
    doctrines = contenders.entrants.doctrines.copy()
    for scenario in search.field.scenarios:
        if len(rows := np.flatnonzero(offered[:, scenario] != doctrines[:, scenario])):
            there = replace(search, field=replace(search.field, scenarios=np.array([scenario])))
            entries = contenders.only(rows).joined(contenders.following(offered).only(rows))
            won = rows[_second_wins(runner, there, entries, draws)]
            doctrines[won, scenario] = offered[won, scenario]
    return doctrines


def _second_wins(runner: FightRunner, search: MixedSearch, entries: Challengers, draws: Draws) -> Flags:
    """Each of the first half of the entries races its like in the second half."""
    rows = np.arange(len(entries.kind)).reshape(2, -1).T
    totals, fought = np.zeros((*rows.shape, BLOCKS)), np.zeros((*rows.shape, 1))

    def standings(running: Flags, fights: float, number: int) -> Real:
        totals[running] += search.challenged(runner, entries.only(rows[running]), fights, draws.then(number)) * fights
        fought[running] += fights
        return totals / np.maximum(fought, 1)

    fights = COMPANY_TRIALS * runner.usual_trials
    rounds = int(np.clip(fights // SHORTEST_ROUND, 1, MOST_ROUNDS))
    course = Course([fights / rounds] * rounds, head_start=0, worth_finding=worth_finding(runner), last_margin=1)
    return np.asarray(race(np.ones(rows.shape, bool), rows < len(rows), course, standings).best == 1)
