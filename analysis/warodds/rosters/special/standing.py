"""What a unit's special rules do to the stats that a battle reads for itself, outside any attack."""

from typing import Any

from warodds.questions.inputs import numbers_of
from warodds.rosters.units import Unit


def played_numbers(unit: Unit) -> Any:
    """As `numbers_of`, with its own unconditional rows applied."""
    return numbers_of(unit)


def played_stat(unit: Unit, column: str) -> Any:
    return unit.stat(column)


def change_against(unit: Unit, stat: str) -> int:
    """What it adds to that stat of an enemy that shoots at it or charges it."""
    return 0


def ignores_difficult_ground(unit: Unit) -> bool:
    return False
