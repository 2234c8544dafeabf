"""Units that no price suits: they win with one model against a full army, or lose with a full army against one."""

from dataclasses import replace

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import Draws, Real, Whole
from warodds.balance.fighting.field import Doctrines, Field
from warodds.balance.fighting.runner import FightRunner

FIGHTS = 64
CLEARLY = 0.1
"""How far beyond one half such a score must be. The search for prices decides the closer cases."""
ANY_PRICE = 100.0
LADDER = np.array([1, 2 / 3, 1 / 3, 0])
"""Odds at which doctrines are compared, as powers of the longest. The first to break even does best over all."""
CLEAR_GAIN = 0.05


def extremes(runner: FightRunner, field: Field, suspects: Whole, draws: Draws) -> tuple[Whole, Whole]:
    """The hopeless kinds and the unbeatable ones, among the `suspects`.

    Beside either, ordinary units look like the other. So only the plainest cases are given, and the caller asks again
    without them. Where those are the whole field, as with two units, they are of both sorts.
    """
    shortfall = 0.5 - _scores_at(-ANY_PRICE, runner, field, suspects, draws)
    excess = _scores_at(ANY_PRICE, runner, field, suspects, draws) - 0.5
    worst = max(shortfall.max(initial=0), excess.max(initial=0))
    hopeless, unbeatable = (suspects[gap > max(worst - CLEARLY, CLEARLY)] for gap in (shortfall, excess))
    if len(hopeless) + len(unbeatable) == len(field.playing):
        return hopeless, unbeatable
    return (hopeless, unbeatable[:0]) if shortfall.max() >= excess.max() else (hopeless[:0], unbeatable)


def with_better_doctrines(runner: FightRunner, field: Field, hopeless: Whole, draws: Draws) -> Field:
    """Each of these kinds tries every doctrine in each scenario, and takes one that clearly beats its own."""
    doctrines = field.entrants.doctrines.copy()
    for kind in () if field.doctrines_are == Doctrines.GIVEN else hopeless:
        options = runner.setup.options(field.entrants.units[kind])
        for scenario in field.scenarios if len(options) > 1 else ():
            held = doctrines[kind, scenario]
            tried = [held, *(each for each in options if each != held)]
            scores = np.array([_over_the_ladder(runner, field, kind, scenario, -1, draws, each) for each in tried])
            if scores.max() > scores[0] + CLEAR_GAIN:
                doctrines[kind, scenario] = tried[scores.argmax()]
    return field if (doctrines == field.entrants.doctrines).all() else field.following(doctrines)


def may_be_beaten(runner: FightRunner, field: Field, unbeatable: Whole, draws: Draws) -> Whole:
    """Those of these kinds against which a field that has yet to choose its doctrines has a clearly better one."""
    setup, doctrines = runner.setup, field.entrants.doctrines
    if not len(unbeatable) or field.doctrines_are != Doctrines.GUESSED or len(setup.doctrines) == 1:
        return unbeatable[:0]
    asked = ([setup.options(unit, each) for unit in field.entrants.units] for each in range(len(setup.doctrines)))
    others = [field.following(np.broadcast_to(each, doctrines.shape)) for each in asked]

    def is_beaten_more(kind: int, scenario: int) -> bool:
        own = doctrines[kind, scenario]
        now, *then = (_over_the_ladder(runner, each, kind, scenario, 1, draws, own) for each in (field, *others))
        return min(then) < now - CLEAR_GAIN

    fighters = np.intersect1d(unbeatable, field.playing)
    return fighters[[any(is_beaten_more(kind, each) for each in field.scenarios) for kind in fighters]]


def _over_the_ladder(
    runner: FightRunner, field: Field, kind: int, scenario: int, sign: int, draws: Draws, doctrine: int
) -> float:
    """Its mean score with that doctrine, as the dearer unit or the cheaper by `sign`."""
    rows, log_prices = np.full(len(LADDER), kind), sign * LADDER * np.log(runner.setup.most_units[scenario])
    entered = Challengers(field.entrants.only(rows), rows, log_prices)
    entered = entered.following(np.full_like(entered.entrants.doctrines, doctrine))
    there = replace(field, scenarios=np.array([scenario]), size=None, size_factor=1 / 2)
    return float(challenge(runner, there, np.zeros(len(field)), entered, FIGHTS, draws).mean())


def _scores_at(log_price: float, runner: FightRunner, field: Field, kinds: Whole, draws: Draws) -> Real:
    everyone = Challengers(field.entrants, np.arange(len(field)), np.full(len(field), log_price)).only(kinds)
    return np.asarray(challenge(runner, field, np.zeros(len(field)), everyone, FIGHTS, draws).mean(axis=1))
