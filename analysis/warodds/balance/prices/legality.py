"""What a game's `Army` and a budget mean for prices: the size of the armies, and the units that fit none."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.options import Options
from warodds.balance.prices.scale import Scale, scale_for
from warodds.balance.prices.solver import Fate, Search
from warodds.language import all_of, phrase, say
from warodds.rosters.units import Unit

NO_LEGAL_ARMY = phrase("No legal army of its faction can have it. An army has {rules}.")
NONE_WITH_A_PRICE = phrase("Every legal army that has it needs a unit that has no price.")


def army_size(
    options: Options, kinds: Mapping[Unit, int], anchor: Unit | None
) -> Callable[[Real, Whole], float] | None:
    """For `Field.size`. It goes by the scale that prices are reported on, so an army costs its points in fair points.

    Listed points therefore reach the fights only through their median ratio to the fair ones.
    """
    if not (points := options.army_points):
        return None

    @lru_cache(maxsize=4)
    def scale_among(playing: frozenset[int]) -> Scale:
        priced = {unit: kind for unit, kind in kinds.items() if kind in playing}
        return scale_for(priced, anchor if anchor in priced else None, mixed=options.mixed, army=options.army)

    def size(log_prices: Real, playing: Whole) -> float:
        log_points = scale_among(frozenset(playing.tolist())).log_points(log_prices)
        return float(points * np.exp(log_prices[0] - log_points[0]))

    return size


def why_in_no_army(search: Search, kind: int) -> str | None:
    """For a kind that is left with no opponent."""
    if not (quotas := search.field.quotas):
        return None
    if not quotas.can_field(kind, np.arange(len(search.field))):
        return say(NO_LEGAL_ARMY, rules=all_of(quotas.army.described()))
    has_a_price = np.flatnonzero(np.isin(search.fates, (Fate.PRICED, Fate.ALONE)))
    return None if quotas.can_field(kind, has_a_price) else say(NONE_WITH_A_PRICE)
