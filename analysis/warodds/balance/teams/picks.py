"""Which units the strong teams pick, and the price at which that would change."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy.special import logit

from warodds.balance.fighting.uncertainty import reach, standard_error
from warodds.balance.teams.competition import Outcome
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.replies import best_replies
from warodds.balance.teams.shop import Team

NEARLY_AS_GOOD = 0.12
"""In log odds, which is 3 percentage points of an even fight. A team so near to its faction's best is strong."""
OUTCLASSED = 0.4
"""Unless that is 0.4 in log odds, or 10 points, behind the best of any faction."""
CONTENDERS, SCREENING, FIGHTS, DEPTH_WITHOUT = 10, 128, 800, 1 / 8
"""The last three are at a depth of 1."""
MEASURABLE = 0.02
"""A score nearer than this to 0 or 1 does not show how far ahead or behind a team is."""

Row = dict[str, Any]


class Picks:
    """For each unit, the best team that has it meets the mix beside the best that does not."""

    def __init__(self, market: Market, stocks: Sequence[Sequence[int]], outcome: Outcome, depth: float) -> None:
        self._market, self._stocks, self._mix = market, stocks, outcome.mix
        self._members = [] if outcome.is_reply else outcome.mix.teams
        self._draws = market.pricing.draws("picks")
        tried = [self._tried(*each, depth) for each in zip(stocks, outcome.replies, strict=True)]
        screened = FinalScores(market, SCREENING * depth, outcome.mix, "screening")
        screened.blocks([team for teams in tried for team in teams])
        self._rivals = [
            {row: self._with_and_without(screened.ranked(teams), row) for row in stock}
            for stock, teams in zip(stocks, tried, strict=True)
        ]
        finalists = [
            [*replies[:CONTENDERS], *self._in_the_mix(stock), *filter(None, chain(*rivals.values()))]
            for stock, replies, rivals in zip(stocks, outcome.replies, self._rivals, strict=True)
        ]
        self._scores = FinalScores(market, FIGHTS * depth, outcome.mix, "picks")
        self._floor = self._odds(self._scores.ranked(chain(*finalists))[0]) - OUTCLASSED
        self.ranked = list(map(self._scores.ranked, finalists))
        self.strong = [[team for team in teams if self._is_strong(team, teams[0])] for teams in self.ranked]

    def rows(self) -> dict[int, Row]:
        """By the row of each unit that some faction stocks. Support that joins any has its best faction's figures."""
        places: dict[int, list[int]] = {}
        for faction, stock in enumerate(self._stocks):
            for row in stock:
                places.setdefault(row, []).append(faction)
        return {row: self._row(row, factions) for row, factions in places.items()}

    def _is_strong(self, team: Team, best: Team) -> bool:
        return team in self._members or self._odds(team) >= max(self._odds(best) - NEARLY_AS_GOOD, self._floor)

    def _row(self, row: int, factions: Sequence[int]) -> Row:
        factions = [each for each in factions if self.strong[each]] or factions
        picked = [
            np.mean([self._market.count(team, row) > 0 for team in self.strong[each]] or [False]) for each in factions
        ]
        edges = (self._edge(row, *self._rivals[each][row]) for each in factions)
        return {"picked": float(np.mean(picked))} | max(edges, key=lambda each: each.get("turning_points", -np.inf))

    def _edge(self, row: int, with_it: Team | None, without: Team | None) -> Row:
        """A team that leads by so much could cost so much more. Where fights cannot show that, fair points do."""
        if not (with_it and without):
            return {"is_needed": without is None}
        market, (own, other) = self._market, self._scores.blocks([with_it, without])
        edge = {"edge": float((own - other).mean()), "edge_error": float(standard_error(own - other))}
        if not all(MEASURABLE < each.mean() < 1 - MEASURABLE for each in (own, other)) or not self._slope:
            leaders = [without, *(teams[0] for teams in self.ranked if not market.count(teams[0], row))]
            value = min(market.cost(team) / market.fair[list(team)].sum() for team in leaders)
            return edge | {"turning_points": float(market.fair[row] * value)}
        is_outclassed = max(self._odds(with_it), self._odds(without)) < self._floor
        lead = self._odds(with_it) - (self._floor if is_outclassed else self._odds(without))
        error = standard_error(own / own.mean() / (1 - own.mean()) - other / other.mean() / (1 - other.mean()))
        leads = lead + reach() * error * np.array([0, -1, 1])
        prices = market.points[row] + market.cost(with_it) * np.expm1(leads / self._slope) / market.count(with_it, row)
        return edge | dict(zip(("turning_points", "low", "high"), np.maximum(prices, 0).tolist(), strict=True))

    @cached_property
    def _slope(self) -> float:
        """Log odds for a unit of log points, from strong teams that are short of a model."""
        market, generator = self._market, self._draws.generator
        teams = [team for teams in self.strong for team in teams[:CONTENDERS] if market.fights[list(team)].sum() > 1]
        lesser = [tuple(np.delete(team, generator.integers(len(team))).tolist()) for team in teams]
        self._scores.blocks(lesser)
        gained = sum(self._odds(one) - self._odds(other) for one, other in zip(teams, lesser, strict=True))
        spent = sum(np.log(market.cost(one) / market.cost(other)) for one, other in zip(teams, lesser, strict=True))
        return float(gained / spent) if gained > 0 else 0.0

    def _odds(self, team: Team) -> float:
        return float(logit(np.clip(self._scores.of(team), MEASURABLE / 2, 1 - MEASURABLE / 2)))

    def _in_the_mix(self, stock: Sequence[int]) -> Iterator[Team]:
        return (team for team in self._members if {*team} <= {*stock})

    def _tried(self, stock: Sequence[int], replies: Sequence[Team], depth: float) -> list[Team]:
        """The best team with one of each unit, with two and with its most; and a search without each that it has."""
        market, recruiter, best = self._market, Recruiter(self._market, stock, self._draws.generator), replies[0]
        teams = list(replies[:CONTENDERS])
        for row in stock:
            one = recruiter.with_added(best, row)
            found = (team for team in replies if market.count(team, row))
            teams += one, recruiter.with_added(one, row), recruiter.pure(row), next(found, one)
        held = dict.fromkeys([*best, *market.family[list(best)].tolist()])
        lacking = [[each for each in stock if not market.counts_as(row)[each]] for row in held]
        lacking = [each for each in lacking if market.fights[each].any()]
        draws = self._draws.then(best)
        for ranking in best_replies(market, lacking, self._mix, depth * DEPTH_WITHOUT, draws, replies[:3]):
            teams += ranking[:2]
        return list(filter(None, dict.fromkeys(teams)))

    def _with_and_without(self, ranked: Sequence[Team], row: int) -> tuple[Team | None, Team | None]:
        with_it = next((team for team in ranked if self._market.count(team, row)), None)
        return with_it, next((team for team in ranked if not self._market.count(team, row)), None)
