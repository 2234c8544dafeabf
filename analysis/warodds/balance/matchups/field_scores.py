"""Each unit's score against the field, beside the gaps of the others in its fights, which sway it too."""

from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.matchups.scores import Matchups, play_matchups
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.pricing import Pricing
from warodds.questions.intervals import chance_interval


class FieldScores(NamedTuple):
    """By priced unit. `share` is its part of its armies' points; `allies` and `opponents` are mean log gaps."""

    score: Real
    fights: Real
    share: Real
    allies: Real
    opponents: Real

    def columns(self, row: int) -> dict[str, Any]:
        score, fights, share, allies, opponents = (float(each[row]) for each in self)
        low, high = chance_interval(score * round(fights), round(fights))
        gaps = {"allies_gap": np.expm1(allies) if share < 1 else None, "opponents_gap": np.expm1(opponents)}
        return {"score": score, "score_low": low, "score_high": high, "army_share": share} | gaps


def field_scores(pricing: Pricing, points: Real, stage: str, matchups: Matchups | None = None) -> FieldScores:
    """At those points. Where armies are mixed, a unit's score is that of the armies around it."""
    if isinstance(pricing.search, MixedSearch) and pricing.options.mixed:
        return _in_mixed_armies(pricing, points, pricing.search.slope, stage)
    matchups, weights = matchups or play_matchups(pricing, points, stage), _field_weights(pricing)
    score, fights = (matchups.score * weights).sum(axis=1), matchups.fights / (weights**2).sum(axis=1)
    opponents = weights @ _log_gaps(pricing, points / pricing.fair_points)
    return FieldScores(score, fights, np.ones(len(score)), np.zeros(len(score)), opponents)


def scores_at_fair_points(pricing: Pricing, matchups: Matchups) -> FieldScores:
    """In mixed armies the fights that set the prices serve again, corrected for the step that they led to."""
    search, batches = pricing.search, pricing.solution.batches
    if not (isinstance(search, MixedSearch) and batches and pricing.solution.settled.all()):
        return field_scores(pricing, pricing.fair_points, "scores", matchups)
    sums = np.sum([each.sums.around(search.slope, search.log_prices - each.log_prices) for each in batches], axis=0)
    pairings, share, surplus = sums[:, pricing.kinds]
    score, no_gaps = np.clip(0.5 + surplus / np.maximum(pairings, 1), 0, 1), np.zeros(len(pairings))
    return FieldScores(score, 2 * pairings, share / np.maximum(pairings, 1), no_gaps, no_gaps)


def _field_weights(pricing: Pricing) -> Real:
    """What each priced unit counts for in each one's field. Duplicates share one place."""
    weights = pricing.field.meets[np.ix_(pricing.kinds, pricing.kinds)] / np.bincount(pricing.kinds)[pricing.kinds]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _log_gaps(pricing: Pricing, ratios: Real) -> Real:
    """A unit that costs nothing still fields no more than a side can hold."""
    most = pricing.setup.most_units.max()
    return np.asarray(np.log(np.clip(ratios, 1 / most, most)))


def by_kind(pricing: Pricing, points: Real) -> Real:
    """The log price of each kind. Of twins, an army takes the cheaper."""
    log_prices = np.full(len(pricing.field), np.inf)
    np.minimum.at(log_prices, pricing.kinds, np.log(points))
    return np.where(np.isfinite(log_prices), log_prices, 0)


def _in_mixed_armies(pricing: Pricing, points: Real, slope: float, stage: str) -> FieldScores:
    log_prices = by_kind(pricing, points)
    log_gaps = _log_gaps(pricing, np.exp(log_prices) / pricing.prices.fair)
    totals, armies = np.zeros((len(pricing.field), 5)), MixedArmies(pricing.runner, pricing.field, log_prices)
    for matched in armies.play(pricing.trials / 2, pricing.draws(stage)):
        surplus = (matched.surplus - slope * matched.log_ratio)[:, None] * [1, -1]
        is_ally, overpaid = matched.kind != matched.core[..., None], matched.share * log_gaps[matched.kind]
        allied = ((each * is_ally).sum(axis=2) for each in (matched.share, overpaid))
        parts = np.ones_like(surplus), surplus, *allied, overpaid.sum(axis=2)[:, ::-1]
        np.add.at(totals, matched.core, np.stack(parts, axis=-1))
    pairings, sums = totals[pricing.kinds, 0], totals[pricing.kinds, 1:].T
    surplus, allied_share, allies, opponents = sums / np.maximum(pairings, 1)
    score = np.clip(0.5 + surplus, 0, 1)
    return FieldScores(score, 2 * pairings, 1 - allied_share, allies / np.maximum(allied_share, 1e-9), opponents)
