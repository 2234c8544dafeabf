"""What a changed unit is worth: the price at which it scores one half against the field as it stands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Cast
from warodds.balance.fighting.uncertainty import reach, standard_error
from warodds.balance.options import Opponents
from warodds.balance.prices.doctrines import confirmed_in_company, rank_doctrines
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.scale import Scale
from warodds.balance.prices.solver import LONGEST_STEP, Fate, damped_log_odds, next_gains
from warodds.battles.doctrines import Course
from warodds.battles.inputs import BEST
from warodds.rosters.units import Unit

WARM_UP_FIGHTS = 256
SLOPE_FIGHTS = 1500
RETHINK = Course((64, 64, 256, 512, 2048), head_start=0.03)
"""A changed unit takes another doctrine only if that is clearly better, so that a near tie adds no noise."""


def entered(pricing: Pricing, units: Sequence[Unit], kinds: Whole, guess: Real | float = 0.0) -> Challengers:
    """Each with the doctrines of the kind that it replaces, and its price times `exp(guess)`."""
    return Challengers(
        Cast(tuple(units), pricing.field.cast.doctrines[kinds]), kinds, pricing.search.log_prices[kinds] + guess
    )


def warmed_up(pricing: Pricing, challengers: Challengers, steps: int, draws: Draws) -> Challengers:
    """In mixed armies so few fights would only add noise, so `worth` takes another step there instead."""
    gains, last = 0.22 / _slopes(pricing, challengers), np.zeros(len(challengers.kind))
    for step in range(0 if pricing.options.mixed else steps):
        log_odds = damped_log_odds(
            _scores(pricing, challengers, WARM_UP_FIGHTS, draws.then(f"warm-up {step}")).mean(axis=1)
        )
        gains, last = next_gains(gains, last, log_odds), log_odds
        challengers = challengers._replace(log_price=challengers.log_price + gains * log_odds)
    return challengers


def rethought(pricing: Pricing, challengers: Challengers, draws: Draws) -> Challengers:
    """The race is in armies of one kind. Where armies are mixed, its winner must then do better in those too."""
    if pricing.options.tactics != BEST:
        return challengers
    runner, search = pricing.runner, pricing.preparation.search
    best = rank_doctrines(runner, pricing.field, search.log_prices, challengers, RETHINK, draws.then("race")).best
    if isinstance(search, MixedSearch):
        best = confirmed_in_company(runner, search, challengers, best, draws.then("company"))
    return challengers.following(best)


def worth(pricing: Pricing, challengers: Challengers, fights: float, draws: Draws) -> Real:
    """Each challenger's log price by each block, after a few Newton steps."""
    for share in (1 / 12, 1 / 4, 1) if pricing.options.mixed else (1 / 4, 1):
        scores = _scores(pricing, challengers, fights * share, draws.then(share))
        steps = (scores - 0.5) / _slopes(pricing, challengers)[:, None]
        blocks = challengers.log_price[:, None] + steps
        moved = challengers.log_price + np.clip(steps.mean(axis=1), -LONGEST_STEP, LONGEST_STEP)
        challengers = challengers._replace(log_price=moved)
    return np.asarray(blocks)


def points_gained(pricing: Pricing, kind: int, gains: Real) -> tuple[float, float, float]:
    """From each block's gain in log price, the points and their interval, with the doubt in the kind's own price."""
    fair, high, margin = pricing.prices.fair[kind], pricing.prices.high[kind], reach() * standard_error(gains)
    points, least, most = fair * np.expm1(gains.mean() + np.array([0, -margin, margin]))
    doubt = points * (high / fair - 1)
    return (
        float(points),
        float(points - np.hypot(points - least, doubt)),
        float(points + np.hypot(most - points, doubt)),
    )


def repriced(pricing: Pricing, unit: Unit, changed: Challengers, draws: Draws) -> tuple[float, float, float] | None:
    """The fair points and interval of `changed`, once it has replaced `unit` and every price has settled again.

    The other units keep their present scale. There are none if it cannot be priced.
    """
    kind, last = pricing.kind_of[unit], len(pricing.field)
    meets = np.pad(pricing.field.meets, (0, 1))
    meets[last] = meets[:, last] = meets[kind]
    meets[last, kind] = meets[kind, last] = pricing.options.field == Opponents.ALL
    support = (*pricing.field.support, *([last] if unit.is_support else []))
    field = Field(pricing.field.cast.joined(changed.cast), meets, pricing.field.scenarios, support)
    has_twin = (pricing.kinds == kind).sum() > 1
    search = type(pricing.search).start(field if has_twin else field.without(np.array([kind])))
    search = replace(search, log_prices=np.append(pricing.search.log_prices, changed.log_price))
    search = search.ready(pricing.runner, SLOPE_FIGHTS * pricing.runner.effort, draws.then("slopes"))
    others = search.field.playing[search.field.playing != last]
    if search.fates[last] != Fate.PRICED:
        return None
    scale = pricing.scale if pricing.anchor else Scale("median", others, pricing.prices.fair[others])
    fair, low, high = scale.prices(search.solve(pricing.runner, pricing.options.trials, draws).blocks)
    return float(fair[last]), float(low[last]), float(high[last])


def _scores(pricing: Pricing, challengers: Challengers, fights: float, draws: Draws) -> Real:
    return pricing.search.challenged(pricing.runner, challengers, fights, draws)


def _slopes(pricing: Pricing, challengers: Challengers) -> Real:
    return pricing.search.own_slopes[challengers.kind]
