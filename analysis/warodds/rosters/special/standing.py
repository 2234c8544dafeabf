"""What a unit's special rules do to the stats that a battle reads for itself, outside any attack."""

from collections.abc import Iterable, Iterator
from typing import Any

from warodds.engine.amounts import DiceExpression
from warodds.questions.inputs import numbers_of
from warodds.rosters.listing import Equipment
from warodds.rosters.special.rows import ALWAYS, Deed, Kind, Row, Who
from warodds.rosters.special.rules import special_rules
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon


def played_numbers(unit: Unit) -> Any:
    """As `numbers_of`, with its own unconditional rows applied."""
    numbers, rows = numbers_of(unit), list(_standing(unit.listing.special, Who.SELF, Kind.STAT))
    changed = {name: _changed(name, getattr(numbers, name), rows) for name in {row.subject.name for row in rows}}
    return numbers._replace(**changed) if changed else numbers


def played_stat(unit: Unit, column: str) -> Any:
    """As `Unit.stat`, likewise."""
    rows = [row for row in _standing(unit.listing.special, Who.SELF, Kind.STAT) if row.subject.column == column]
    return _changed(rows[0].subject.name, unit.stat(column) or 0, rows) if rows else unit.stat(column)


def played_range(unit: Unit, weapon: Weapon) -> tuple[int, int]:
    """Its `min_range` and its `range`. Rules change only those of a missile."""
    rules = rules_with(unit, weapon) if weapon.is_missile else ()
    rows = list(_standing(rules, Who.SELF, Kind.WEAPON_STAT))
    return _changed("min_range", weapon.min_range, rows), _changed("range", weapon.range or 0, rows)


def rules_with(unit: Unit, weapon: Equipment | None) -> tuple[Equipment, ...]:
    """Those that hold when it attacks with that weapon. A rule that both have counts once."""
    if weapon is None:
        return unit.listing.special
    return weapon.rules if weapon.is_extra else tuple(dict.fromkeys([*unit.listing.special, *weapon.rules]))


def change_against(unit: Unit, stat: str) -> int:
    """What it adds to that stat of an enemy that shoots at it or charges it."""
    rows = _standing(unit.listing.special, Who.ENEMY, Kind.STAT, Kind.WEAPON_STAT)
    return sum(row.number for row in rows if row.subject.column == stat)


def ignores_difficult_ground(unit: Unit) -> bool:
    return any(row.deed == Deed.IGNORE_GROUND for rule in special_rules(unit.listing.special) for row in rule.rows)


def shifted(value: Any, is_set: int, number: int, floor: int) -> Any:
    """A stat that is set to `number`, or else has it added. An amount keeps its dice, unless it is set."""
    if isinstance(value, DiceExpression):
        return DiceExpression(0 if is_set else value.dice, value.sides, number if is_set else value.bonus + number)
    return max(number if is_set else value + number, floor)


def _standing(rules: Iterable[Equipment], who: Who, *kinds: Kind) -> Iterator[Row]:
    """A row on a stat that the battle reads has no conditions but those that always hold."""
    for row in (row for rule in special_rules(rules) for row in rule.rows):
        is_unconditional = row.when == ALWAYS or row.subject.is_standing
        if row.who == who and row.subject.kind in kinds and row.deed in (Deed.ADD, Deed.SET) and is_unconditional:
            yield row


def _changed(name: str, value: Any, rows: Iterable[Row]) -> Any:
    """A stat that is set stays so, whatever is added. Of several settings, the lowest holds."""
    own = [row for row in rows if row.subject.name == name]
    settings = [row.number for row in own if row.deed == Deed.SET]
    number = min(settings) if settings else sum(row.number for row in own)
    return shifted(value, bool(settings), number, own[0].subject.floor) if own else value
