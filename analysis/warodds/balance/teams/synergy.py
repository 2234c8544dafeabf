"""Pairs of units that are worth more together than apart.

Four armies share a base. One adds both units, two add one unit and a filler in the other's place, and the last adds
two fillers. The first and last have the same units between them as the middle two, so what each is worth alone cancels.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil, floor, sqrt
from typing import Any

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, Real
from warodds.balance.fighting.uncertainty import reach, score_columns, standard_error
from warodds.balance.teams.market import Market
from warodds.balance.teams.shop import Team

MOST_PAIRS = 200
STAGES = ((MOST_PAIRS, 8, 128), (16, 16, 512), (6, BLOCKS, 2000))
"""The pairs that are still in, the sets of four armies for each, and each army's fights at a depth of 1."""
SIGNS = np.array([1, -1, -1, 1])
LEAST_EFFECT = 0.03
PART, ATTEMPTS = 1 / 3, 12
"""The share of the budget that goes on each of the two units."""

Pair = tuple[int, int]
Four = tuple[Team, Team, Team, Team]
Row = dict[str, Any]


def fights_for_pairs(depth: float, pairs: int) -> float:
    return sum(min(pairs, most) * len(SIGNS) * max(fights * depth, 2 * BLOCKS) for most, _, fights in STAGES)


def pair_rows(
    market: Market, stocks: Sequence[Sequence[int]], picked: Mapping[int, float], depth: float
) -> tuple[list[Row], int]:
    """The likeliest pairs, measured on fresh fights at fair points, and how many were tried."""
    market, draws = market.at(np.maximum(market.fair, market.points / 100)), market.pricing.draws("pairs")
    homes = _pairs_to_try(market, stocks, picked)
    pairs, effects, tried = list(homes), np.zeros((0, BLOCKS)), 0
    for number, (most, sets, fights) in enumerate(STAGES):
        fours = {pair: _fours(market, pair, homes[pair], sets, draws.generator) for pair in pairs[:most]}
        pairs = [pair for pair, own in fours.items() if own]
        effects = _effects(market, [fours[pair] for pair in pairs], fights * depth, draws.then(number))
        order, tried = np.argsort(-effects.mean(axis=1), kind="stable"), tried or len(pairs)
        pairs, effects = [pairs[place] for place in order], effects[order]
    return [_row(market, pair, blocks, tried) for pair, blocks in zip(pairs, effects, strict=True)], tried


def _row(market: Market, pair: Pair, blocks: Real, tried: int) -> Row:
    a, b = (market.units[row] for row in pair)
    is_clear = blocks.mean() > max(LEAST_EFFECT, reach(tried) * standard_error(blocks))
    is_played = not (market.pricing.unplayed(a) or market.pricing.unplayed(b))
    return {
        "a": a.name,
        "b": b.name,
        **score_columns(blocks, "effect", least=-1),
        "clear": bool(is_clear) and is_played,
    }


def _pairs_to_try(
    market: Market, stocks: Sequence[Sequence[int]], picked: Mapping[int, float]
) -> dict[Pair, Sequence[int]]:
    """Each with its faction's stock. Where there are too many, those that help friends or are often picked go first."""
    most = floor((1 + sqrt(1 + 8 * MOST_PAIRS / len(stocks))) / 2) * (not market.quotas.blocks)

    def promise(row: int) -> tuple[bool, float]:
        return market.units[row].listing.helps_friends or market.units[row].is_leader, picked.get(row, 0)

    return {
        (one, other): stock
        for stock in stocks
        for one, other in combinations(sorted(sorted(stock, key=promise, reverse=True)[:most]), 2)
        if market.family[one] != market.family[other]
    }


def _fours(market: Market, pair: Pair, stock: Sequence[int], count: int, generator: np.random.Generator) -> list[Four]:
    """With no other unit to be had, each of the two fills in for the other."""
    others = [row for row in stock if market.family[row] not in market.family[list(pair)]]
    fillers = [row for row in others if market.fights[row]]
    share, fours = PART if fillers else 1 / 2, list[Four]()

    def bought(row: int, points: float) -> list[int]:
        return [row] * min(floor(points / market.points[row] + generator.random()), int(market.quotas.most_own[row]))

    one, other = ([row] * _models(market, row, share * market.budget) for row in pair)
    for _ in range(ATTEMPTS * count):
        if len(fours) == count:
            break
        stand_ins = [int(generator.choice(fillers))] * 2 if fillers else pair[::-1]
        for_one, for_other = (bought(row, market.cost(own)) for row, own in zip(stand_ins, (one, other), strict=True))
        base: list[int] = []
        for row in generator.permutation(others)[:2].tolist():
            base += bought(row, max(market.budget - market.cost(one + other + base), 0) * (1 if base else 0.6))
        armies = [base + first + second for first in (one, for_one) for second in (other, for_other)]
        if all(market.quotas.has_room_for(each) and market.fights[each].any() for each in armies):
            first, second, third, fourth = (tuple(sorted(each)) for each in armies)
            fours.append((first, second, third, fourth))
    return fours


def _models(market: Market, row: int, points: float) -> int:
    most = min(int(market.quotas.most_own[row]), ceil(market.quotas.high[0] * PART))
    return 1 if market.units[row].is_leader else min(max(round(points / market.points[row]), 1), most)


def _effects(market: Market, fours: Sequence[Sequence[Four]], fights: float, draws: Draws) -> Real:
    """For each pair and block. The blocks take a pair's sets in turn, so an interval covers the armies too."""
    teams = {team: None for own in fours for four in own for team in four}
    place = {team: number for number, team in enumerate(teams)}
    places = [place[own[block % len(own)][army]] for own in fours for army in range(4) for block in range(BLOCKS)]
    scores = market.scores_by_block(list(teams), np.array(places, np.int64), fights, draws)
    return np.asarray(SIGNS @ scores.reshape(len(fours), len(SIGNS), BLOCKS))
