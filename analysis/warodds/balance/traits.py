"""A unit's stats, keywords and special rules, as numbers that a function of them can read."""

from warodds.questions.inputs import Bounded, Choice, YesNo, label_of
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import Unit


def traits_of(unit: Unit) -> dict[str, float]:
    """Those that it has. A mark is True."""
    numbers = {name: as_read(unit, name, value) for name, value in unit.played_stats().items()}
    rules = dict.fromkeys((rule.name for rule in unit.listing.rules), True)
    return {name: value for name, value in numbers.items() if value is not None} | _marks(unit) | rules


def as_read(unit: Unit, name: str, value: float | None) -> float | None:
    """A blank is 0 to the rules. Among modifiers that is a value like any other, and else it is the lack of one."""
    declared = unit.column(name) if name in unit.column_order else None
    if not isinstance(declared, Bounded) or declared.required or declared.default:
        return value
    return (value or 0) if declared.lowest < 0 else (value or None)


def _marks(unit: Unit) -> dict[str, float]:
    marks: dict[str, float] = {}
    for key, declared in unit.declared.items():
        value = getattr(unit, key)
        if isinstance(declared, Keywords):
            marks |= {name: each for name, each in value._asdict().items() if each or value._field_defaults[name]}
        elif isinstance(declared, YesNo | Choice) and value is not None and value != declared.default:
            marks[declared.name if value is True else f"{declared.name} {label_of(value)}"] = True
    return marks
