"""The few small changes, to prices or to limits, that bring a roster's best team down."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import scipy  # its parts load on first use
from scipy.special import logit

from warodds.balance.fighting.draws import Real
from warodds.balance.teams.final_scores import EXPLOIT, FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.replies import best_replies
from warodds.balance.teams.shop import Team

THREATS, UNLIKE, MOST_KNOWN, CHECKING = 5, 0.3, 40, 1500
"""A search gives so many teams of each faction, which differ by that share of the budget."""
UNITS_TO_A_DEPTH, DEEPEST = 4, 4
"""A second search is as many times as hard as the first as a faction has fours of units, up to a point."""
SURELY_TOO_GOOD, AIM = EXPLOIT + 0.02, EXPLOIT - 0.03
WORTH_A_LIMIT, MOST_LIMITS, MOST_ROUNDS, BEST_INFORMED = 0.05, 3, 6, 3
"""Of the rounds of prices, the best of the last few stands."""
LARGEST_RISE, SMALL_UNIT = 0.4, 1 / 3
"""A rise is measured against the unit's points, or against this share of the median unit's if that is more."""
A_WHOLE_RISE, A_MISS = 4, 400
"""Changing a price costs 1, and so much more for doubling it. An average miss of 1 in log odds costs the last."""
SUREST, MOST_NODES = 0.02, 2000

Row = dict[str, Any]


class Curbing(NamedTuple):
    """The best team before the changes and after, each on fresh fights."""

    before: Row
    changes: list[Row]
    after: Row


class Standing(NamedTuple):
    """Unlike teams and their scores, the strongest first, in one version of a market."""

    market: Market
    threats: dict[Team, float]

    @property
    def worst(self) -> float:
        return max(self.threats.values())

    def confirmed(self, stage: str) -> Row:
        return FinalScores(self.market, self.market.pricing.options.trials, stage=stage).row(next(iter(self.threats)))


def curbing(market: Market, stocks: Sequence[Sequence[int]], step: float, depth: float) -> Curbing:
    """A limit is tried first, since one may do it all. Then prices rise against every strong team that turns up."""
    searches, limits = _Searches(stocks, depth), dict[int, int]()
    now = searches.standing(market)
    before = now.confirmed("before")
    if not before["exploit"]:
        return Curbing(before, [], before)
    while now.worst > EXPLOIT and len(limits) < MOST_LIMITS and (limit := _likeliest_limit(now)):
        too_much = max(EXPLOIT, now.worst - WORTH_A_LIMIT)
        if (limited := searches.standing(now.market.with_limit(*limit), too_much)).worst > too_much:
            break
        now, limits[limit[0]] = limited, limit[1]
    rounds = [now]
    while rounds[-1].worst > EXPLOIT and len(rounds) <= MOST_ROUNDS:
        points = _least_rises(rounds, step)
        if any(np.allclose(points, each.market.points) for each in rounds):
            break
        rounds.append(searches.standing(now.market.at(points)))
    last = min([now, *rounds[-BEST_INFORMED:]], key=lambda each: each.worst)
    changes = [*_limit_rows(market, limits), *_price_rows(market, last.market)]
    return Curbing(before, changes, last.confirmed("after") if changes else before)


class _Searches:
    """Each starts from the teams that those before it found, mended to suit its market."""

    def __init__(self, stocks: Sequence[Sequence[int]], depth: float) -> None:
        self._stocks, self._depth, self._known = stocks, depth, list[Team]()

    def standing(self, market: Market, enough: float = SURELY_TOO_GOOD) -> Standing:
        """Unless the first search finds a score that is high `enough`, it looks harder."""
        start, deeper = len(self._known), min(max(map(len, self._stocks)) // UNITS_TO_A_DEPTH, DEEPEST)
        scores = FinalScores(market, CHECKING * self._depth, stage=f"threats {start}")
        for depth in dict.fromkeys([1, max(deeper, 1)]):
            draws, known = market.pricing.draws(f"curbs {len(self._known)}"), self._known[-MOST_KNOWN:]
            for ranking in best_replies(market, self._stocks, None, depth * self._depth, draws, known):
                self._known += islice(market.distinct(ranking, by=UNLIKE), THREATS)
            if scores.of((ranked := scores.ranked(self._known[start:]))[0]) > enough:
                break
        return Standing(market, {team: scores.of(team) for team in ranked})


def _models(market: Market, teams: Sequence[Team]) -> Real:
    """By team and row, how many more it has than its opponents do. An option counts as its plain unit."""
    extra = np.array([np.bincount(team, minlength=len(market.units)) - market.typical_opponent(team) for team in teams])
    is_judged = [not market.pricing.unplayed(unit) for unit in market.units]
    return np.asarray(extra @ np.eye(len(market.units))[market.family] * is_judged)


def _likeliest_limit(standing: Standing) -> tuple[int, int] | None:
    """Half as many of the unit on which all the teams that are too good spend most, beyond their opponents.

    One of which they all take as many as they may comes first.
    """
    market, teams = standing.market, [team for team, score in standing.threats.items() if score > EXPLOIT]
    teams = [team for team in teams if market.faction_of(team) == market.faction_of(teams[0])]
    excess = (_models(market, teams) * market.points).min(axis=0)
    fewest = {row: min(market.count(team, row) for team in teams) for row in np.flatnonzero(excess > 0).tolist()}
    rows = [row for row, count in fewest.items() if count // 2 >= market.quotas.least[row]]
    row = max(rows, key=lambda row: (fewest[row] >= market.quotas.most[row], excess[row]), default=None)
    return None if row is None or market.quotas.blocks else (row, fewest[row] // 2)


def _least_rises(rounds: Sequence[Standing], step: float) -> Real:
    """The prices at which each team that was found would score `AIM` at most, as far as small rises allow.

    A team's log odds fall in step with what its units come to cost, less what its opponents' do. The unknowns are each
    unit's rise in steps, whether it has one, and by how much each team misses the aim.
    """
    first, models, leads = rounds[0].market, list[Real](), list[Real]()
    slope = 4 * first.pricing.search.own_slopes[first.pricing.kinds].mean() / first.budget
    for market, threats in rounds:
        models.append(slope * _models(market, list(threats)))
        scores = np.clip(list(threats.values()), SUREST, 1 - SUREST)
        leads.append(logit(scores) - logit(AIM) + models[-1] @ (market.points - first.points))
    falls, count = step * np.concatenate(models), len(first.units)
    sizes = np.maximum(first.points, SMALL_UNIT * np.median(first.points[first.affordable & first.fights])) / step
    most = np.floor(LARGEST_RISE * sizes) * (falls.max(axis=0) > 0)
    misses = np.eye(len(falls))
    found = scipy.optimize.milp(
        np.concatenate([A_WHOLE_RISE / sizes, np.ones(count), np.full(len(falls), A_MISS / len(falls))]),
        integrality=np.repeat([1, 0], [2 * count, len(falls)]),
        bounds=scipy.optimize.Bounds(0, np.concatenate([most, most > 0, np.full(len(falls), np.inf)])),
        constraints=[
            (np.hstack([falls, 0 * falls, misses]), np.concatenate(leads), np.inf),
            (np.hstack([-np.eye(count), np.diag(most), np.zeros((count, len(falls)))]), 0, np.inf),
        ],
        options={"node_limit": MOST_NODES},
    )
    return np.asarray(first.points + step * np.asarray(found.x)[:count].round()[first.family])


def _limit_rows(market: Market, limits: Mapping[int, int]) -> list[Row]:
    units = ((market.units[row], most) for row, most in limits.items())
    return [
        {"name": unit.name, "faction": unit.faction, "column": "max", "old": unit.listing.limits.most, "new": most}
        for unit, most in units
    ]


def _price_rows(old: Market, new: Market) -> list[Row]:
    return [
        {"name": unit.name, "faction": unit.faction, "column": "points", "old": was, "new": round(now, 9)}
        for unit, was, now in zip(old.units, old.points.tolist(), new.points.tolist(), strict=True)
        if now > was and not unit.listing.option
    ]
