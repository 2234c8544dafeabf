"""A unit's weapons as stats of its own, so that they can be tuned and valued, and a points formula can read them.

A weapon goes by its role, and not its name, so that units can be compared: `melee attacks`, `missile 2 range`.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from warodds.questions.amounts import Amount
from warodds.questions.inputs import Bounded, Choice, Number, OptionalNumber, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import GameUnit, Unit
from warodds.rosters.weapons import LONGEST_MELEE, Weapon, weapons_of

ROLES = ("melee", "missile")
MISSILE_STRIDE = 3
MEANINGS = {
    "melee weapon": f"is the first that a unit lists with no min_range, and a range of {LONGEST_MELEE} at most",
    "missile weapon": f"is the first that a unit lists with a min_range, or a range over {LONGEST_MELEE}",
    "other weapons": "counts those besides its first melee weapon and its first missile weapon",
}


class Tunable(NamedTuple):
    """A number of a unit, or the `column` of one of its weapons. A step is `stride`."""

    value: Any
    stride: int
    column: str
    weapon: Weapon | None = None


def by_role(unit: Unit) -> dict[str, Weapon]:
    """An extra weapon has no role, since it follows from the unit's own columns. Nor has a mere name."""
    seen, roles = Counter[str](), {}
    for weapon in (each for each in weapons_of(unit) if each.figures and not each.is_extra):
        seen[role := ROLES[weapon.is_missile]] += 1
        roles[role if seen[role] == 1 else f"{role} {seen[role]}"] = weapon
    return roles


def tunable_stats(unit: Unit) -> dict[str, Tunable]:
    """Its own, and then its weapons'. A squad's size is not one, since its weapons would not follow."""
    own = (stat for stat in unit.stats if stat.column != unit.squad_column)
    stats = {stat.column: Tunable(unit.stat(stat.column), stat.stride, stat.column) for stat in own}
    for role, weapon in by_role(unit).items():
        for key, each in weapon.declared.items():
            if isinstance(each, Number | OptionalNumber) and (getattr(weapon, key) or key not in Weapon.declared):
                stride = MISSILE_STRIDE if key == "range" and weapon.is_missile else 1
                stats[f"{role} {each.name}"] = Tunable(getattr(weapon, key), stride, each.name, weapon)
    return {name: each for name, each in stats.items() if each.value is not None}


def with_tuned_stats(unit: GameUnit, values: Mapping[str, Any]) -> GameUnit | None:
    """A copy with its own copies of the weapons, or None if the game has no such unit or a weapon would change role."""
    own, weapons = dict(values), []
    for role, weapon in by_role(unit).items():
        names = {each.name: f"{role} {each.name}" for each in weapon.declared.values()}
        changed = weapon.with_stats({column: own.pop(name) for column, name in names.items() if name in own})
        if changed is None or changed.is_missile != weapon.is_missile:
            return None
        weapons.append(changed)
    if not own.keys() <= set(unit.column_order):
        return None
    return (unit.with_listing(replace(unit.listing, weapons=tuple(weapons))) if weapons else unit).with_stats(own)


def played_weapon_stats(unit: Unit, kind: type[Weapon]) -> dict[str, Any]:
    """The same names for every unit. What it lacks is None, and a mark is True."""
    roles = by_role(unit)
    stats: dict[str, Any] = {}
    for role in ROLES:
        stats[f"{role} weapon"] = role in roles or None
        weapon = roles.get(role) or kind({})
        figures = _figures(weapon) | ({"carried": weapon.carried} if unit.squad_column else {})
        stats |= {f"{role} {name}": value if role in roles else None for name, value in figures.items()}
    return stats | {"other weapons": len(roles.keys() - ROLES) or None}


def _figures(weapon: Weapon) -> dict[str, Any]:
    """A 0 that a blank would give is the lack of a number, except among modifiers."""
    figures: dict[str, Any] = {}
    for key, each in weapon.declared.items():
        value = getattr(weapon, key)
        if isinstance(each, Keywords):
            figures |= {name: own or None for name, own in value._asdict().items()}
        elif isinstance(each, Choice):
            others = ((word, member) for word, member in each.members.items() if member != each.default)
            figures |= {f"{each.name} {word}": value == member or None for word, member in others}
        elif isinstance(each, Amount):
            figures[each.name] = value and value.mean
        elif isinstance(each, Bounded) and (each.required or each.default or each.lowest < 0):
            figures[each.name] = value or 0
        elif isinstance(each, Bounded | YesNo):
            figures[each.name] = value or None
    return figures
