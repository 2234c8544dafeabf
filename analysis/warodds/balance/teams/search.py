"""The search for each faction's strongest teams. Luck helps winners, so they are scored again on fresh fights."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.uncertainty import score_columns
from warodds.balance.matchups.scores import Matchups, pairings_for_a_pair
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.leaders import leader_rows
from warodds.balance.teams.market import Market, Team
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.tuning.upgrades import Upgrades
from warodds.questions.intervals import chance_interval

GENERATIONS = ((64, 8, 24), (128, 6, 18), (256, 4, 8), (384, 5, 0), (768, 3, 0))
"""The fights for each team, how many teams are kept, and how many changed copies of them join the next generation."""
EXPLOIT = 0.6


Row = dict[str, Any]


class TeamFindings(NamedTuple):
    budget: float | None
    teams: list[Row]
    leaders: list[Row]
    factions: list[Row]


def search_teams(pricing: Pricing, upgrades: Upgrades, listed: Matchups, budget: float | None) -> TeamFindings:
    if not pricing.priced:
        return TeamFindings(budget, [], [], [])
    market = Market(pricing, upgrades, budget)
    if not (stocks := market.factions()):
        return TeamFindings(market.budget or None, [], [], [])
    rankings = _search(pricing, market, stocks)
    confirmed = [_confirmed(pricing, market, ranking[: GENERATIONS[-1][1]]) for ranking in rankings]
    teams = sorted((row for rows in confirmed for row in rows.values()), key=lambda row: -row["score"])
    leaders = [row for each in zip(stocks, rankings, strict=True) for row in leader_rows(pricing, market, *each)]
    champions = [max(rows, key=lambda team: rows[team]["score"]) for rows in confirmed]
    return TeamFindings(market.budget, teams, leaders, _factions(pricing, market, listed, stocks, champions))


def _search(pricing: Pricing, market: Market, stocks: Sequence[Sequence[int]]) -> list[list[Team]]:
    """For each faction, every team that was tried: those that lasted longest first, and then by score."""
    draws = pricing.draws("team search")
    recruiters = [Recruiter(market, stock, draws.generator) for stock in stocks]
    living = [recruiter.first_generation() for recruiter in recruiters]
    rankings: list[list[Team]] = [[] for _ in stocks]
    for number, (fights, kept, offspring) in enumerate(GENERATIONS):
        everyone = [team for teams in living for team in teams]
        scores = dict(zip(everyone, market.scores(everyone, fights, draws.then(number)).mean(axis=1), strict=True))
        for faction, recruiter in enumerate(recruiters):
            ranked = sorted(living[faction], key=lambda team: -scores[team])
            rankings[faction] = list(dict.fromkeys(ranked + rankings[faction]))
            parents = ranked[:kept]
            children = (recruiter.changed(parents[child % len(parents)]) for child in range(offspring))
            living[faction] = list(dict.fromkeys([*parents, *children]))
    return rankings


def _faction(market: Market, team: Sequence[int]) -> str | None:
    return market.units[market.first_fighter(team)].faction


def _confirmed(pricing: Pricing, market: Market, teams: Sequence[Team]) -> dict[Team, Row]:
    scores = market.scores(teams, pricing.options.trials / 2, pricing.draws("team confirmation"))
    rows = {}
    for team, blocks in zip(teams, scores, strict=True):
        row = {"faction": _faction(market, team), "team": market.text(team), "points": market.cost(team)}
        estimate = score_columns(blocks, "score")
        units = {unit.name: count for unit, count in market.army(team).items()}
        rows[team] = row | estimate | {"exploit": bool(estimate["low"] > EXPLOIT), "units": units}
    return rows


def _factions(
    pricing: Pricing, market: Market, listed: Matchups, stocks: Sequence[Sequence[int]], champions: Sequence[Team]
) -> list[Row]:
    """Two views of each pair: the average of their units' matchups, and their strongest teams head to head."""
    pairs = np.array(list(combinations(range(len(stocks)), 2)), np.int64).reshape(-1, 2)
    pairings = pairings_for_a_pair(pricing.options.trials, len(stocks))
    rows = []
    for (a, b), best in zip(
        pairs, market.head_to_head(champions, pairs, pairings, pricing.draws("factions")), strict=True
    ):
        scores = listed.score[np.ix_(market.in_matchups(stocks[a]), market.in_matchups(stocks[b]))]
        rows.append(
            {"a": _faction(market, stocks[a]), "b": _faction(market, stocks[b])}
            | _counted(scores.mean(), scores.size * listed.fights, "")
            | _counted(best, 2 * pairings, "best_")
        )
    return rows


def _counted(score: float, fights: int, prefix: str) -> Row:
    low, high = chance_interval(score * fights, fights)
    return {f"{prefix}score": score, f"{prefix}low": low, f"{prefix}high": high}
