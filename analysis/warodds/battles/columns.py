"""The columns that a designer names to a battle, checked."""

from collections.abc import Sequence

from warodds.errors import InputError, RuleError, unknown_name
from warodds.questions.inputs import Bounded, Number, OptionalNumber, YesNo
from warodds.questions.sampling import read_option
from warodds.rosters.special.standing import played_stat
from warodds.rosters.units import Unit


def number_column(unit: type[Unit], argument: str, name: str | None, least: int = 0) -> str | None:
    numbers = {each.name: each for each in unit.declared.values() if isinstance(each, Number | OptionalNumber)}
    if name is None:
        return None
    if name not in numbers:
        raise RuleError(unknown_name(f"{argument}: among the Numbers of {unit.__name__}, the column", name, numbers))
    if numbers[name].lowest < least or (least and isinstance(numbers[name], OptionalNumber)):
        raise RuleError(f"{argument}: the column {name} must be a Number that is never below {least}.")
    return name


def yes_no_column(unit: type[Unit], argument: str, name: str | None, usual: Sequence[str]) -> str | None:
    """With no `name`, the first of the `usual` ones that the unit has."""
    flags = [each.name for each in unit.declared.values() if isinstance(each, YesNo)]
    if not isinstance(name, str | None):
        raise RuleError(f"{argument}: {name!r} is not allowed. Give the name of a YesNo column.")
    if name is not None and not flags:
        raise RuleError(f"{argument}: {name} must be a YesNo column, and {unit.__name__} has none.")
    if name is not None and name not in flags:
        raise RuleError(unknown_name(f"{argument}: among the YesNos of {unit.__name__}, the column", name, flags))
    return name or next((each for each in usual if each in flags), None)


def whole_argument(argument: str, value: object, lowest: int, highest: int) -> int:
    try:
        return read_option(argument, value, lowest, highest)
    except InputError as error:
        raise RuleError(str(error)) from None


def reach_in(column: str | None, unit: Unit) -> int:
    """A unit with no reach fights in contact."""
    return max(int(played_stat(unit, column) or 1), 1) if column else 1


def highest_in(unit: type[Unit], column: str) -> int:
    declared = unit.column(column)
    assert isinstance(declared, Bounded)
    return int(declared.highest)
