"""Command tests, from the reference sheet: 2d10 against CD."""

from typing import NamedTuple

from warodds.games.urban_war.rules.bands import Band
from warodds.games.urban_war.rules.special import Luck, Tweak, earns_reroll, is_decided
from warodds.games.urban_war.rules.targets import Edges, command_table_need
from warodds.rules import D10, Dice, named, note, rerolled, rule, total_passes


class Nerve(NamedTuple):
    """What a model brings to a command test."""

    command: int
    calibre: int
    near_commander: bool


@rule
def command_need(command: int, calibre: int, near_commander: bool, modifier: int, edges: Edges) -> int:
    """The number that any command test needs on 2d10. From the reference sheet."""
    base = 15 - named("CD", command) - named("near commander", near_commander)
    return command_table_need(base, named("CAL", calibre) + modifier, edges)


@rule
def passes_command(dice: Dice, label: str, nerve: Nerve, modifier: int, tweak: Tweak, edges: Edges) -> bool:
    need = need_to_pass(nerve, modifier, tweak, edges)
    if is_decided(dice, label, tweak):
        return tweak.luck == Luck.PASS
    if tweak.luck == Luck.REROLL_ONES:
        return passes_rerolling_ones(dice, label, need, tweak)
    passed = total_passes(dice, label, 2, D10, need)
    again = earns_reroll(dice, tweak, not passed and tweak.luck == Luck.REROLL)
    return passed or (again and total_passes(dice, label, 2, D10, need))


@rule
def passes_morale(dice: Dice, need: int) -> bool:
    """Whether a model passes a morale test, and so does not panic. From the reference sheet."""
    return total_passes(dice, "morale test", 2, D10, need)


@rule
def keeps_nerve(dice: Dice, nerve: Nerve, modifier: int, tweak: Tweak, edges: Edges) -> bool:
    if tweak.luck != Luck.NONE and tweak.luck != Luck.REROLL:
        return passes_command(dice, "morale test", nerve, modifier, tweak, edges)
    need = need_to_pass(nerve, modifier, tweak, edges)
    passed = bool(passes_morale(dice, need))
    again = earns_reroll(dice, tweak, not passed and tweak.luck == Luck.REROLL)
    return passed or (again and bool(passes_morale(dice, need)))


@rule
def need_to_pass(nerve: Nerve, modifier: int, tweak: Tweak, edges: Edges) -> int:
    return command_need(nerve.command, nerve.calibre, nerve.near_commander, modifier + tweak.modifier, edges)


@rule
def passes_rerolling_ones(dice: Dice, label: str, need: int, tweak: Tweak) -> bool:
    note(dice, "{}: 2d10 for {:working}, with 1s rerolled by {:label}", (label, need, tweak.luck_label))
    return rerolled(dice, "first die", D10, 1) + rerolled(dice, "second die", D10, 1) >= need


@rule
def disruption_modifier(band: Band) -> int:
    """0 at short range, then -1 for each band."""
    return named("range", -band.value)


@rule
def target_selection_modifier(primary_in_cover: bool) -> int:
    return named("primary target in cover", 2 if primary_in_cover else 0)
