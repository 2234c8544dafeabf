"""Line-ups like those behind the prices, in which one side searches and the other plays as usual."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Draws, Real, Whole, per_block
from warodds.balance.fighting.pairings import Pairings
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.sizes import drawn_armies
from warodds.battles.victory import A, B

USUAL_REPEATS = 64
"""Each line-up is also fought so many times with no search, to know what it would have scored."""
COST_OF_SEARCH = 8000
"""In usual fights, to say how long is left."""


class Searched(NamedTuple):
    """By line-up, and by which of its two armies searched: what that army gained in score by it.

    `kind` and `share` have a last axis for the kinds in that army, and their shares of its points.
    """

    scenario: Whole
    gain: Real
    kind: Whole
    share: Real


def fight_with_search(pricing: Pricing, fights: int) -> Searched:
    """At fair points. Search is side A in every other line-up, and side B in the rest."""
    runner, draws = pricing.runner, pricing.draws("audit")
    pairings = drawn_armies(pricing, pricing.field, per_block(fights), draws)
    count = len(pairings.number)
    repeated = _some(pairings, np.repeat(np.arange(count), USUAL_REPEATS))
    usual = _scores_of_a(pricing, runner, repeated._replace(number=np.arange(count * USUAL_REPEATS)), draws)
    gain = -usual.reshape(count, USUAL_REPEATS, 2).mean(axis=1)
    for side in (A, B):
        searching = replace(
            runner,
            setup=runner.setup.with_search(side),
            count=lambda fights: runner.count(fights * COST_OF_SEARCH),
            is_searching=True,
        )
        gain[side::2] += _scores_of_a(pricing, searching, _some(pairings, slice(side, None, 2)), draws.then("search"))
    gain[B::2] = -gain[B::2, ::-1]  # there the army that searched was the one that did not play side A
    spent = np.exp(pricing.search.log_prices)[pairings.unit] * pairings.models
    return Searched(pairings.scenario, gain, pairings.unit, spent / spent.sum(axis=-1, keepdims=True))


def _some(pairings: Pairings, which: Whole | slice) -> Pairings:
    return Pairings._make(each[which] for each in pairings)


def _scores_of_a(pricing: Pricing, runner: FightRunner, pairings: Pairings, draws: Draws) -> Real:
    """By line-up, and by which of its armies played side A."""
    played = runner.play(pricing.field.entrants, len(pairings.number), draws, lambda index: _some(pairings, index))
    return np.concatenate([each.of_a.T for each in played])
