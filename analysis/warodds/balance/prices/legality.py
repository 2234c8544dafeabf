"""What a game's `Army` and a budget mean for prices: the size of the armies, and the units that fit none."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import cast

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.mixed import MixedArmies
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.options import Options
from warodds.balance.prices.preparation import stage
from warodds.balance.prices.scale import Scale, scale_for
from warodds.balance.prices.solver import Fate, Search
from warodds.battles.teams import MOST_UNITS
from warodds.errors import InputError
from warodds.language import all_of, phrase, say
from warodds.rosters.army import Army, points_text
from warodds.rosters.units import Unit

NO_LEGAL_ARMY = phrase("No legal army of its faction can have it. An army has {rules}.")
NONE_WITH_A_PRICE = phrase("Every legal army that has it needs a unit that has no price.")
TOO_DEAR = phrase("At its fair points no army of {points} points can have it, so it was priced in larger ones.")
TOO_CHEAP = phrase("An army around it cannot spend {points} points, so it was priced in smaller ones.")
OVER_ITS_SHARE = phrase(
    "At its fair points it costs more than one unit may, which is {points} points. "
    "So it was priced in armies of about {larger} points, the smallest that may have it."
)
FIXED_COUNT = phrase(
    "Every army of its faction has {rule}, so legal armies cannot show all that it is worth. "
    "Its price rests partly on armies of one kind, which its interval does not cover."
)
OFF_SIZE = 0.15
"""Armies that miss their points by this share on average call for a remark."""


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


def check_budget(options: Options, points: Sequence[float]) -> None:
    """That a side of units with these points could come near it. Armies that fall short of a lesser one get caveats."""
    army = options.army_in_force
    most = min(int(options.setup.most_units.max()), (army and army.quotas[0].most) or MOST_UNITS)
    if options.budget and points and (dearest := most * max(points)) < (1 - OFF_SIZE) * options.budget:
        raise InputError(
            f"budget: no army can spend {points_text(options.budget)} points. A side has {most} units at most, and "
            f"that many of the dearest cost {points_text(float(f'{dearest:.3g}'))}. "
            f"Up to about {points_text(float(f'{most * np.median(points):.2g}'))} suits a typical unit."
        )


def why_in_no_army(search: Search, kind: int) -> str | None:
    """For a kind that is left with no opponent."""
    if not (quotas := search.field.quotas):
        return None
    if not quotas.can_field(kind, np.arange(len(search.field))):
        return say(NO_LEGAL_ARMY, rules=all_of(quotas.army.described()))
    has_a_price = np.flatnonzero(np.isin(search.fates, (Fate.PRICED, Fate.ALONE)))
    return None if quotas.can_field(kind, has_a_price) else say(NONE_WITH_A_PRICE)


def army_caveats(runner: FightRunner, search: Search, options: Options, fair: Real) -> dict[int, list[str]]:
    """For each kind that plays, where the armies that priced it were not as was asked."""
    playing, points, army = search.field.playing, options.army_points, options.army_in_force
    caveats: dict[int, list[str]] = {kind: [] for kind in playing.tolist()}
    if points and len(playing):
        if options.mixed:
            spent = MixedArmies(runner, search.field, search.log_prices).shares_spent(stage("sizes"))
        else:
            spent = np.clip(points, fair[playing], fair[playing] * runner.setup.most_units.min()) / points
        for kind, share in zip(caveats, spent, strict=True):
            if army and army.unit_share and fair[kind] > points * army.unit_share:
                most, larger = points * army.unit_share, float(f"{fair[kind] / army.unit_share:.3g}")
                caveats[kind].append(say(OVER_ITS_SHARE, points=points_text(most), larger=points_text(larger)))
            elif abs(share - 1) > OFF_SIZE:
                caveats[kind].append(say(TOO_DEAR if share > 1 else TOO_CHEAP, points=points_text(points)))
    for number, stock in search.field.fixed_counts:
        quota = cast(Army, army).quotas[number]
        for kind in (kind for kind in stock.tolist() if quota.counts(search.field.entrants.units[kind])):
            caveats[kind].append(say(FIXED_COUNT, rule=quota._replace(most=quota.least).described()))
    return caveats


def why_no_army_has(option: Unit, kind: int, field: Field) -> str | None:
    """For an option of a kind that plays. It may count for something that its plain unit does not."""
    if not (quotas := field.quotas) or quotas.army.likeness(option) == quotas.army.likeness(option.base_unit):
        return None
    with_it = quotas.over((*quotas.units, option), np.append(quotas.family, kind))
    is_legal = with_it.can_field(len(field), field.playing)
    return None if is_legal else say(NO_LEGAL_ARMY, rules=all_of(quotas.army.described()))
