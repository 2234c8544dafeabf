"""What net hits do to the units in a hex, by the base rules, and to an HQ with them."""

from enum import IntEnum
from typing import NamedTuple

from warodds.rules import D6, Dice, passes, rule


class OddHit(IntEnum):
    DEFENDER = 0
    ATTACKER = 1


class HqLoss(IntEnum):
    SIMPLE = 0
    FULL = 1


class Result(IntEnum):
    NONE = 0
    DISRUPTED = 1
    REDUCED = 2
    ELIMINATED = 3


class HqFate(IntEnum):
    UNHARMED = 0
    REDUCED = 1
    ELIMINATED = 2


class Strength(NamedTuple):
    """`sides` is 2 at full strength, 1 when reduced or with no reduced side, and 0 for no unit."""

    sides: int
    disrupted: bool


NOBODY = Strength(0, True)


class Stack(NamedTuple):
    first: Strength
    second: Strength
    hq: bool
    odd_hit: OddHit
    hq_loss: HqLoss


class Damage(NamedTuple):
    hits: int
    net_hits: int
    damage: int
    result: Result
    eliminated: int
    hq_fate: HqFate


@rule
def hits_to_eliminate(unit: Strength) -> int:
    """The first hit disrupts, and each later one costs a side."""
    return unit.sides + (0 if unit.disrupted else 1)


@rule
def after_hits(unit: Strength, hits: int) -> Strength:
    return Strength(min(unit.sides, max(hits_to_eliminate(unit) - hits, 0)), unit.disrupted or hits > 0)


@rule
def result_of_hits(unit: Strength, hits: int) -> Result:
    result = Result.DISRUPTED if hits > 0 else Result.NONE
    if hits > (0 if unit.disrupted else 1):
        result = Result.REDUCED
    if hits >= max(hits_to_eliminate(unit), 1):
        result = Result.ELIMINATED
    return result


@rule
def share_hits(stack: Stack, net_hits: int) -> tuple[int, int]:
    """From the Polish account; who takes an odd hit is assumed.

    Hits go to each unit in turn, and all to the survivor once one is eliminated.
    """
    first_can_take, second_can_take = hits_to_eliminate(stack.first), hits_to_eliminate(stack.second)
    damage = min(net_hits, first_can_take + second_can_take)
    if stack.odd_hit == OddHit.DEFENDER:
        first_takes_odd = first_can_take >= second_can_take
    else:
        first_takes_odd = first_can_take <= second_can_take
    even_share = (damage + first_takes_odd) // 2
    on_first = max(min(even_share, first_can_take), damage - second_can_take)
    return on_first, damage - on_first


@rule
def fate_of_hq(dice: Dice, stack: Stack, damaged: bool, unit_lost: bool, left_alone: bool) -> HqFate:
    """The simple rule is the Polish account's, and the full one is from the base rules."""
    at_risk, full_rule = stack.hq and damaged, stack.hq_loss == HqLoss.FULL
    eliminated = at_risk and full_rule and left_alone
    rolls = at_risk and not eliminated
    escapes = passes(dice, "HQ escapes", D6, 4 if full_rule and unit_lost else 2, when=rolls)
    if eliminated:
        return HqFate.ELIMINATED
    return HqFate.REDUCED if rolls and not escapes else HqFate.UNHARMED


@rule
def damage_to_stack(dice: Dice, stack: Stack, hits: int, net_hits: int) -> tuple[Damage, Strength, Strength]:
    """The damage outcomes, and the two units as the attack leaves them."""
    on_first, on_second = share_hits(stack, net_hits)
    first, second = result_of_hits(stack.first, on_first), result_of_hits(stack.second, on_second)
    worst = first if first.value > second.value else second
    damage, eliminated = on_first + on_second, (first == Result.ELIMINATED) + (second == Result.ELIMINATED)
    left_alone = damage == hits_to_eliminate(stack.first) + hits_to_eliminate(stack.second)
    hq_fate = fate_of_hq(dice, stack, damage > 0, eliminated > 0, left_alone)
    outcomes = Damage(hits, net_hits, damage, worst, eliminated, hq_fate)
    return outcomes, after_hits(stack.first, on_first), after_hits(stack.second, on_second)
