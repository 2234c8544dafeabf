"""Command tests, from the reference sheet: 2d10 against CD."""

from typing import NamedTuple

from warodds.games.urban_war.rules.bands import Band
from warodds.games.urban_war.rules.targets import Edges, command_table_need
from warodds.rules import D10, Dice, named, rule, total_passes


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
def passes_command(dice: Dice, label: str, nerve: Nerve, modifier: int, edges: Edges, when: bool = True) -> bool:
    need = command_need(nerve.command, nerve.calibre, nerve.near_commander, modifier, edges)
    return total_passes(dice, label, 2, D10, need, when=when)


@rule
def passes_morale(dice: Dice, need: int) -> bool:
    """Whether a model passes a morale test, and so does not panic. From the reference sheet."""
    return total_passes(dice, "morale test", 2, D10, need)


@rule
def keeps_nerve(dice: Dice, nerve: Nerve, edges: Edges) -> bool:
    return passes_morale(dice, command_need(nerve.command, nerve.calibre, nerve.near_commander, 0, edges))


@rule
def disruption_modifier(band: Band) -> int:
    """0 at short range, then -1 for each band."""
    return named("range", -band.value)


@rule
def target_selection_modifier(primary_in_cover: bool) -> int:
    return named("primary target in cover", 2 if primary_in_cover else 0)
