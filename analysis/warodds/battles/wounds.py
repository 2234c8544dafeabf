"""What an attack rule gives, and how much of it a model or a squad loses."""

from typing import NamedTuple

from warodds.battles.special.changes import Changes, has_saves, unsaved
from warodds.engine.amounts import DiceExpression, as_expression, roll_amount
from warodds.engine.dice import Dice, note, rule


class Wounds(NamedTuple):
    """So many lumps of `each`, which is a number or an `Amount` such as `"d3"`.

    A lump falls on one model, the most hurt, and what that model cannot take is lost. Plain wounds are lumps of 1.
    """

    lumps: int
    each: DiceExpression | int | str = 1


def as_wounds(dealt: Wounds | int) -> Wounds:
    return dealt if isinstance(dealt, Wounds) else Wounds(dealt)


def size_of(each: DiceExpression | int | str) -> DiceExpression:
    return as_expression(each) if isinstance(each, DiceExpression | str) else DiceExpression(0, 1, each)


@rule
def lost_by_a_model(dice: Dice, lumps: int, each: DiceExpression, changes: Changes) -> int:
    """As if it could take any number. What is below 0 is passed on, for the caller to refuse."""
    if each.dice and lumps > 0:
        return unsaved(dice, changes, roll_amount(dice, "damage", each, lumps))
    wounds = lumps if each.dice or lumps < 0 else lumps * each.bonus
    return unsaved(dice, changes, wounds) if has_saves(changes) and wounds > 0 else wounds


@rule
def lost_by_a_squad(
    dice: Dice, lumps: int, each: DiceExpression, changes: Changes, health: int, hurt: int, enough: int
) -> int:
    """As if it had no end of models, each with `health`, of which the first has lost `hurt`."""
    if not each.dice and each.bonus <= 1:
        return lost_by_a_model(dice, lumps, each, changes)
    lost, left = min(lumps, 0), lumps
    if each.dice or has_saves(changes):
        while left > 0 and lost < enough:
            lump, room = lost_by_a_model(dice, 1, each, changes), health - (hurt + lost) % health
            note(dice, "That is more than the model has. Excess lost: {}.", (lump - room,), when=lump > room)
            lost, left = lost + min(lump, room), left - 1
        return lost
    size = max(each.bonus, 1)
    for_the_first, for_another = -((hurt - health) // size), -(-health // size)
    left -= for_the_first
    lost = lumps * size if left < 0 else health - hurt + left // for_another * health + left % for_another * size
    note(dice, "Lumps of {}, each on one model: {}.", (size, lumps), when=lumps > 0)
    note(dice, "Excess lost: {}.", (lumps * size - lost,), when=lumps * size > lost)
    return lost
