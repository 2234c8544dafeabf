"""The search for each faction's strongest teams."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.uncertainty import score_columns
from warodds.balance.matchups.factions import contest_columns
from warodds.balance.matchups.scores import pairings_for_a_pair
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.leaders import contenders, leader_rows
from warodds.balance.teams.market import Market, Team
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.tuning.upgrades import Upgrades
from warodds.rosters.army import faction_key

GENERATIONS = ((64, 8, 24), (128, 6, 18), (256, 4, 8), (256, 5, 0), (512, 3, 0))
"""The fights for each team, how many teams are kept, and how many changed copies of them join the next generation."""
REPORTED = GENERATIONS[-1][1]
EXPLOIT = 0.6


Row = dict[str, Any]


class TeamFindings(NamedTuple):
    """`head_to_head` is by the keys of two factions."""

    budget: float | None
    teams: list[Row]
    leaders: list[Row]
    head_to_head: dict[tuple[str, str], Row]


def search_teams(
    pricing: Pricing, upgrades: Upgrades, budget: float | None, factions: Collection[str] | None = None
) -> TeamFindings:
    """Every table draws on one ranking of each faction's finalists, so that they cannot disagree.

    Given the keys of some `factions`, it searches only those. Their opponents are still of all.
    """
    if not pricing.priced:
        return TeamFindings(budget, [], [], {})
    market = Market(pricing, upgrades, budget)
    if not (stocks := market.factions(factions)):
        return TeamFindings(market.budget or None, [], [], {})
    scores, teams, champions = FinalScores(pricing, market), [], []
    leaders: list[Row] = []
    for stock, ranking in zip(stocks, _search(pricing, market, stocks), strict=True):
        if not ranking:
            continue
        others = contenders(market, stock, ranking, pricing.draws("commanders"))
        finalists = scores.ranked([*ranking[:REPORTED], *others])
        teams += [_team_row(pricing, market, team, scores) for team in finalists[:REPORTED]]
        leaders += leader_rows(market, stock, finalists, scores)
        champions.append(finalists[0])
    teams.sort(key=lambda row: -row["score"])
    return TeamFindings(market.budget, teams, leaders, _head_to_head(pricing, market, champions))


def _search(pricing: Pricing, market: Market, stocks: Sequence[Sequence[int]]) -> list[list[Team]]:
    """For each faction, every team that was tried: those that lasted longest first, and then by score."""
    draws = pricing.draws("team search")
    recruiters = [Recruiter(market, stock, draws.generator) for stock in stocks]
    living = [recruiter.first_generation() for recruiter in recruiters]
    rankings: list[list[Team]] = [[] for _ in stocks]
    for number, (fights, kept, offspring) in enumerate(GENERATIONS):
        everyone = [team for teams in living for team in teams]
        blocks = market.scores(everyone, fights * pricing.runner.effort, draws.then(number))
        scores = dict(zip(everyone, blocks.mean(axis=1), strict=True))
        for faction, recruiter in enumerate(recruiters):
            ranked = sorted(living[faction], key=lambda team: -scores[team])
            rankings[faction] = list(dict.fromkeys(ranked + rankings[faction]))
            parents = ranked[:kept]
            children = (
                recruiter.changed(parents[child % len(parents)]) for child in range(offspring if parents else 0)
            )
            living[faction] = list(dict.fromkeys([*parents, *children]))
    return rankings


def _team_row(pricing: Pricing, market: Market, team: Team, scores: FinalScores) -> Row:
    faction = market.units[market.first_fighter(team)].faction
    estimate = score_columns(scores.blocks([team])[0], "score")
    units = {unit.name: count for unit, count in market.army(team).items()}
    row = {"faction": faction, "team": market.text(team), "points": market.cost(team), "units": units}
    is_played = not any(map(pricing.unplayed, market.army(team)))
    return row | estimate | {"exploit": bool(estimate["low"] > EXPLOIT) and is_played}


def _head_to_head(pricing: Pricing, market: Market, champions: Sequence[Team]) -> dict[tuple[str, str], Row]:
    pairs = np.array(list(combinations(range(len(champions)), 2)), np.int64).reshape(-1, 2)
    pairings = pairings_for_a_pair(pricing.options.trials, len(champions))
    keys = [faction_key(market.units[market.first_fighter(team)]) for team in champions]
    scores = market.head_to_head(champions, pairs, pairings, pricing.draws("factions"))
    return {
        (keys[a], keys[b]): {"a_team": market.text(champions[a]), "b_team": market.text(champions[b])}
        | contest_columns(score, 2 * pairings, len(pairs), "best_")
        for (a, b), score in zip(pairs, scores, strict=True)
    }
