"""The few small changes, to prices or to limits, that bring a roster's best team down."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Draws
from warodds.balance.teams.final_scores import EXPLOIT, FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.replies import best_replies
from warodds.balance.teams.shop import Team

MOST_CHANGES, THREATS = 10, 3
RISES = (0.03, 0.06, 0.1)
"""The last is the most that a price rises in all, so that it is still fair by the default tolerance."""
A_RISE_OF_A_TENTH, A_MODEL_FEWER = 0.5, 0.05
"""The size of a change is 1, and so much more for these."""
TRYING, CHECKING = 640, 3000
"""Fights for a team, at a depth of 1."""
AIM = EXPLOIT - 0.02
"""A change is judged by how far it brings teams towards this."""

Row = dict[str, Any]


class Curb(NamedTuple):
    """A unit's new points, or else the most that a team may have of it."""

    row: int
    is_limit: bool
    value: float


class Curbing(NamedTuple):
    """The best team before the changes and after, each on fresh fights."""

    before: Row
    changes: list[Row]
    after: Row


def curbing(market: Market, stocks: Sequence[Sequence[int]], step: float, depth: float) -> Curbing:
    """It makes the change that does most for its size, searches again, and so on. Any that is then needless goes."""
    draws, trials = market.pricing.draws("curbs"), market.pricing.options.trials
    curbs, known = list[Curb](), _threats(market, stocks, 2 * depth, draws, [])
    before, threats = _best(market, known, trials, "before"), known
    for number in range(MOST_CHANGES if before["exploit"] else 0):
        stage, now = draws.then(number), _changed(market, curbs)
        scores = FinalScores(now, CHECKING * depth, stage=f"threats {number}")
        threats = scores.ranked(threats)
        if scores.of(threats[0]) <= EXPLOIT:
            break
        strong = [team for team in threats if scores.of(team) > AIM][: 2 * THREATS]
        if not (curb := _best_curb(market, curbs, stocks, strong, step, depth, stage)):
            break
        curbs = [*(each for each in curbs if each[:2] != curb[:2]), curb]
        threats = _threats(_changed(market, curbs), stocks, depth, stage, threats)
        known = known + threats
    if not curbs:
        return Curbing(before, [], before)
    curbs = _needed(market, curbs, known, depth)
    last = _changed(market, curbs)
    after = _best(last, _threats(last, stocks, 2 * depth, draws.then("last"), [*dict.fromkeys(known)]), trials, "after")
    return Curbing(before, [_row(market, each) for each in curbs], after)


def _threats(
    market: Market, stocks: Sequence[Sequence[int]], depth: float, draws: Draws, known: list[Team]
) -> list[Team]:
    return [team for ranking in best_replies(market, stocks, None, depth, draws, known) for team in ranking[:THREATS]]


def _best(market: Market, teams: Sequence[Team], fights: float, stage: str) -> Row:
    """It is chosen on some fights, and scored on others."""
    chosen = FinalScores(market, fights / 4, stage=f"choice {stage}").ranked(teams)[0]
    return FinalScores(market, fights, stage=stage).row(chosen)


def _changed(market: Market, curbs: Sequence[Curb]) -> Market:
    for row, is_limit, value in curbs:
        rise = market.counts_as(row) * (value - market.points[row])
        market = market.with_limit(row, int(value)) if is_limit else market.at(market.points + rise)
    return market


def _best_curb(
    market: Market,
    curbs: Sequence[Curb],
    stocks: Sequence[Sequence[int]],
    threats: Sequence[Team],
    step: float,
    depth: float,
    draws: Draws,
) -> Curb | None:
    """Under each candidate, the threats are mended in a few ways, and the best of those meets the field."""
    now, fights = _changed(market, curbs), TRYING * depth
    gains, scores = dict[Curb, float](), now.scores(threats, 2 * fights, draws.then("as they are")).mean(axis=1)
    for curb in _candidates(market, now, threats[0], step):
        then = _changed(now, [curb])
        hit = [place for place, team in enumerate(threats) if not then.allows(team)]
        mended = [_mended(then, stocks, threats[place], draws.generator) for place in hit]
        if hit and all(mended):
            after = then.scores([team for teams in mended for team in teams], fights, draws.then("mended")).mean(axis=1)
            bests = [max(own) for own in np.split(after, np.cumsum(list(map(len, mended)))[:-1])]
            gain = (np.maximum(scores[hit], AIM) - np.maximum(bests, AIM)) @ (1 / (1 + np.array(hit)))
            gains[curb] = gain / _size(market, curb, threats[0])
    return max(gains, key=gains.__getitem__, default=None)


def _candidates(market: Market, now: Market, team: Team, step: float) -> Iterator[Curb]:
    """For each unit in it, small rises, and limits of one fewer and of half as many."""
    for row in (row for row in dict.fromkeys(team) if not market.pricing.unplayed(market.units[row])):
        count, points = now.count(team, row), market.points[row]
        steps = dict.fromkeys(max(floor(points * rise / step + 1e-9), 1) for rise in RISES)
        prices = (round(points + each * step, 9) for each in steps if each * step <= points * RISES[-1] + 1e-9)
        yield from (Curb(row, False, price) for price in prices if price > now.points[row])
        limits = dict.fromkeys([count - 1, ceil(count / 2)])
        yield from (Curb(row, True, most) for most in limits if market.quotas.least[row] <= most < count)


def _mended(market: Market, stocks: Sequence[Sequence[int]], team: Team, generator: np.random.Generator) -> list[Team]:
    recruiter = Recruiter(market, next(each for each in stocks if market.first_fighter(team) in each), generator)
    return list(filter(None, dict.fromkeys(recruiter.mended(team) for _ in range(2))))


def _size(market: Market, curb: Curb, team: Team) -> float:
    if curb.is_limit:
        return 1 + A_MODEL_FEWER * (market.count(team, curb.row) - curb.value)
    return float(1 + A_RISE_OF_A_TENTH * (curb.value / market.points[curb.row] - 1) * 10)


def _needed(market: Market, curbs: Sequence[Curb], known: Sequence[Team], depth: float) -> list[Curb]:
    """Not one that rules out no known exploit which the others would allow."""
    kept = list(curbs)
    for curb in curbs:
        others = [each for each in kept if each != curb]
        without, whole = _changed(market, others), _changed(market, kept)
        freed = [team for team in dict.fromkeys(known) if without.allows(team) and not whole.allows(team)]
        scores = FinalScores(without, CHECKING * depth, stage="needed")
        kept = kept if freed and scores.of(scores.ranked(freed)[0]) > AIM else others
    return kept or list(curbs)


def _row(market: Market, curb: Curb) -> Row:
    """An option's points are those that it adds."""
    unit, base = market.units[curb.row], market.family[curb.row]
    if curb.is_limit:
        old = unit.listing.option.most if unit.listing.option else unit.listing.limits.most
        return {"name": unit.name, "faction": unit.faction, "column": "max", "old": old, "new": curb.value}
    plain = market.points[base] * (base != curb.row)
    old, new = (round(each - plain, 9) for each in (market.points[curb.row], curb.value))
    return {"name": unit.name, "faction": unit.faction, "column": "points", "old": old, "new": new}
