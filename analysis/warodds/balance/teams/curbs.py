"""The few small changes, to prices or to limits, that bring a roster's best team down."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.teams.final_scores import EXPLOIT, FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.replies import best_replies
from warodds.balance.teams.shop import Team

MOST_CHANGES, THREATS, MOST_KNOWN = 10, 3, 40
DEPTH = 3
"""Its searches are so many times as hard as that of `balance`."""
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
    known: dict[Team, None] = {}

    def threats_under(curbs: Sequence[Curb]) -> tuple[list[Team], FinalScores]:
        """The strongest first. The search starts from every team that is known, mended."""
        now, stage = _changed(market, curbs), draws.then(len(known))
        rankings = best_replies(now, stocks, None, DEPTH * depth, stage, list(known)[-MOST_KNOWN:])
        scores = FinalScores(now, CHECKING * depth, stage=f"threats {len(known)}")
        threats = scores.ranked(team for ranking in rankings for team in ranking[:THREATS])
        known.update(dict.fromkeys(threats))
        return threats, scores

    def confirmed(curbs: Sequence[Curb], team: Team) -> Row:
        return FinalScores(_changed(market, curbs), trials, stage=f"curbed by {len(curbs)}").row(team)

    curbs: list[Curb] = []
    threats, scores = threats_under(curbs)
    before = confirmed(curbs, threats[0])
    for number in range(MOST_CHANGES if before["exploit"] else 0):
        strong = [team for team in threats if scores.of(team) > AIM]
        is_done = curbs and scores.of(threats[0]) <= EXPLOIT
        if is_done or not (curb := _best_curb(market, curbs, stocks, strong or threats[:1], step, depth, number)):
            break
        curbs = [*(each for each in curbs if each[:2] != curb[:2]), curb]
        threats, scores = threats_under(curbs)
    if len(fewer := _needed(market, curbs, list(known), depth)) < len(curbs):
        freed, their_scores = threats_under(fewer)
        if their_scores.of(freed[0]) <= max(EXPLOIT, scores.of(threats[0])):
            curbs, threats = fewer, freed
    return Curbing(before, [_row(market, each) for each in curbs], confirmed(curbs, threats[0]) if curbs else before)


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
    number: int,
) -> Curb | None:
    """Under each candidate, the threats are mended in a few ways, and the best of those meets the field."""
    now, fights, draws = _changed(market, curbs), TRYING * depth, market.pricing.draws(f"curb {number}")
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
