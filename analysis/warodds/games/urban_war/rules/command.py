"""Command tests: 2d10 against CD."""

from typing import NamedTuple

from warodds.games.urban_war.rules.bands import Band
from warodds.games.urban_war.rules.targets import Edges, command_need
from warodds.rules import D10, Dice, named, rule, total_passes


class Nerve(NamedTuple):
    """What a model brings to a command test."""

    command: int
    calibre: int
    near_commander: bool


@rule
def passes_command(dice: Dice, label: str, nerve: Nerve, modifier: int, edges: Edges, when: bool = True) -> bool:
    base = 15 - named("CD", nerve.command) - named("near commander", nerve.near_commander)
    need = command_need(base, named("CAL", nerve.calibre) + modifier, edges)
    return total_passes(dice, label, 2, D10, need, when=when)


@rule
def disruption_modifier(band: Band) -> int:
    """0 at short range, then -1 for each band."""
    return named("range", -band.value)


@rule
def target_selection_modifier(primary_in_cover: bool) -> int:
    return named("primary target in cover", 2 if primary_in_cover else 0)
