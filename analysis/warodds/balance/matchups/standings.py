"""Each faction's score against the field. In a long roster it stands in for the matchups, which are too many."""

from typing import Any

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.matchups.factions import contest_columns
from warodds.balance.matchups.field_scores import by_kind
from warodds.balance.prices.long_rosters import LongSearch
from warodds.balance.prices.pricing import Pricing
from warodds.rosters.army import faction_key

TRIALS_SHARE = 1 / 10


def standings(pricing: Pricing, points: Real, stage: str) -> dict[str, dict[str, Any]]:
    """At those points, strongest first, by each faction's key. A short roster has none, nor has one of one faction."""
    search, fighters = pricing.search, [pricing.priced[row] for row in pricing.fighters]
    keys = sorted(set(map(faction_key, fighters)))
    if not isinstance(search, LongSearch) or len(keys) < 2:
        return {}
    fields = np.zeros((len(pricing.field), len(keys)), bool)
    fields[pricing.kinds[pricing.fighters], [keys.index(faction_key(unit)) for unit in fighters]] = True
    pairings, surplus = np.zeros((2, len(pricing.field)))
    log_prices, fights = by_kind(pricing, points), pricing.trials * TRIALS_SHARE
    for matched in search.played(pricing.runner, log_prices, fights, pricing.draws(stage), jitter=0):
        np.add.at(pairings, matched.core, 1)
        np.add.at(surplus, matched.core, (matched.surplus - search.slope * matched.log_ratio)[:, None] * [1, -1])
    rows = {}
    for key, count, total in zip(keys, pairings @ fields, surplus @ fields, strict=True):
        own = [unit for unit in fighters if faction_key(unit) == key]
        if count:
            score = float(np.clip(0.5 + total / count, 0, 1))
            rows[key] = {"faction": own[0].faction, "units": len(own)}
            rows[key] |= contest_columns(score, 2 * round(count), len(keys))
    return dict(sorted(rows.items(), key=lambda item: -item[1]["score"]))
