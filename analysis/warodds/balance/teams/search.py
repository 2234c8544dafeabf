"""The tables of `balance` that rest on each faction's strongest teams."""

from collections.abc import Collection, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.matchups.factions import contest_columns
from warodds.balance.matchups.scores import pairings_for_a_pair
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.competition import FOR_BALANCE, Outcome, compete
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.leaders import contenders, leader_rows
from warodds.balance.teams.market import Market
from warodds.balance.teams.replies import thoroughness
from warodds.balance.teams.shop import Team
from warodds.balance.tuning.upgrades import Upgrades
from warodds.rosters.army import faction_key

REPORTED = 3

Row = dict[str, Any]


class Contest(NamedTuple):
    """A competition among these stocks, and the scores against the field that are reported of it."""

    market: Market
    stocks: list[list[int]]
    outcome: Outcome
    scores: FinalScores


class TeamFindings(NamedTuple):
    """`head_to_head` is by the keys of two factions."""

    budget: float | None
    teams: list[Row]
    leaders: list[Row]
    head_to_head: dict[tuple[str, str], Row]
    contest: Contest | None = None


def search_teams(
    pricing: Pricing, upgrades: Upgrades, budget: float | None, factions: Collection[str] | None = None
) -> TeamFindings:
    """Every table draws on one ranking of each faction's finalists, so that they cannot disagree.

    Given the keys of some `factions`, it searches only those. Their opponents in the field are still of all.
    """
    if not pricing.priced:
        return TeamFindings(budget, [], [], {})
    market = Market(pricing, upgrades, budget)
    if not (stocks := market.factions(factions)):
        return TeamFindings(market.budget or None, [], [], {})
    outcome = compete(market, stocks, FOR_BALANCE.times(thoroughness(pricing.options)))
    scores = FinalScores(market, pricing.options.trials / 2)
    shares, teams, champions = dict(zip(*outcome.mix, strict=True)), list[Row](), list[Team]()
    leaders: list[Row] = []
    for stock, ranking in zip(stocks, outcome.against_field, strict=True):
        others = contenders(market, stock, ranking, pricing.draws("commanders"))
        in_the_mix = sorted((team for team in shares if market.first_fighter(team) in stock), key=shares.__getitem__)
        favourites = islice(market.distinct([ranking[0], *in_the_mix[:-REPORTED:-1], *ranking]), REPORTED)
        best, *rest = finalists = scores.ranked([*favourites, *others])
        shown = [best, *sorted(rest, key=lambda team: -shares.get(team, 0))[: REPORTED - 1]]
        teams += [scores.row(team) | {"share": shares.get(team, 0.0)} for team in shown]
        leaders += leader_rows(market, stock, finalists, scores)
        champions.append(best)
    teams.sort(key=lambda row: -row["score"])
    contest = Contest(market, stocks, outcome, scores)
    return TeamFindings(market.budget, teams, leaders, _head_to_head(market, champions), contest)


def _head_to_head(market: Market, champions: Sequence[Team]) -> dict[tuple[str, str], Row]:
    pairs = np.array(list(combinations(range(len(champions)), 2)), np.int64).reshape(-1, 2)
    pairings = pairings_for_a_pair(market.pricing.options.trials, len(champions))
    keys = [faction_key(market.units[market.first_fighter(team)]) for team in champions]
    scores = market.head_to_head(champions, pairs, pairings, market.pricing.draws("factions"))
    return {
        (keys[a], keys[b]): {"a_team": market.text(champions[a]), "b_team": market.text(champions[b])}
        | contest_columns(score, 2 * pairings, len(pairs), "best_")
        for (a, b), score in zip(pairs, scores, strict=True)
    }
