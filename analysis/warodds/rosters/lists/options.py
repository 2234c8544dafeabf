"""The table of options. Each makes another unit, such as `Trooper with Flamer`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from warodds.errors import MOST_LISTED, listed
from warodds.questions.inputs import Length
from warodds.rosters.listing import Equipment, Option
from warodds.rosters.lists import limits
from warodds.rosters.lists.armoury import Armoury, Glossary
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.names import by_any_name, name_key, not_found
from warodds.rosters.spellings import COMMON_SPELLINGS, Spelling
from warodds.rosters.units import Unit
from warodds.sheets import notation

WEAPONS = Spelling("weapon, wargear, equipment, armi, arma, bron, uzbrojenie")
SPECIAL = Spelling(
    "special rules, special rule, rules, abilities, ability, special abilities, keywords, traits, "
    "regole speciali, zasady specjalne"
)
OPTION = Spelling("options, upgrade, upgrades, option name, opzione, opcja")
NUMBER_IN_BRACKETS = re.compile(r'\s*\(\s*[+-]?\d+\s*[+"]?\s*\)$')


class Change(Length):
    """A number that may be below 0."""

    def __init__(self, meaning: str, furthest: int) -> None:
        super().__init__(meaning, furthest)
        self.lowest, self.allowed = -furthest, "the change, with its sign in front"


POINTS, STAT = Change("the points that it adds", 1_000_000), Change("what it adds to a stat", 999)


def options_form(kind: type[Unit]) -> Form:
    own = {
        **{"unit": Spelling(f"name, {COMMON_SPELLINGS['name'].headings}"), "option": OPTION},
        **{"points": COMMON_SPELLINGS["points"], "replaces": Spelling("instead of, sostituisce, zastepuje")},
        **{"weapons": WEAPONS, "special": SPECIAL, "max": limits.SPELLINGS["max"]},
        "faction": COMMON_SPELLINGS["faction"],
    }
    spellings = ((stat.column, kind.spellings[stat.column]) for stat in kind.stats)
    changes = {name: each._replace(units={*each.units} - notation.OR_MORE, values={}) for name, each in spellings}
    return Form("options", own | changes, ("unit", "option"))


class OptionReader:
    """Finds whose each option is: by the unit's name, which may have its faction after it or in a column beside it."""

    def __init__(self, units: Sequence[Unit], armoury: Armoury) -> None:
        self._units, self._armoury = by_any_name(units), armoury
        self._taken, self._glossary = set(self._units), Glossary("unit", map(str, units))
        self._namesakes: dict[str, list[Unit]] = {}
        for unit in units:
            self._namesakes.setdefault(name_key(unit.bare_name), []).append(unit)

    def unit_in(self, line: Line) -> Unit | None:
        """There is none if the line does not say whose option it is, or gives it no name of its own."""
        if (base := self._base_of(line)) is None:
            return None
        name = line.text("option")
        if not name or (key := name_key(f"{base} with {name}")) in self._taken:
            line.fault("option", "Give it a name that no other option of this unit has. It is skipped.")
            return None
        self._taken.add(key)
        return _with_option(base, name, line, self._armoury)

    def _base_of(self, line: Line) -> Unit | None:
        name, faction = line.text("unit"), line.text("faction")
        base = self._units.get(name_key(f"{name} ({faction})")) or self._units.get(name_key(name))
        if base is None and (alike := self._namesakes.get(name_key(name))):
            line.fault("unit", f"{not_found('The unit', name, alike[:MOST_LISTED])} The option is skipped.")
        elif base is None:
            line.fault("unit", self._glossary.not_defined(name))
        elif faction and base.faction and name_key(faction) != name_key(base.faction):
            line.note("faction", f"The option goes to {base}, whose faction is {base.faction}.")
        return base


def _with_option(base: Unit, name: str, line: Line, armoury: Armoury) -> Unit:
    unread = line.unread()
    is_free = line.is_none("points") or notation.words(line.text("points")) == "free"
    option = Option(name, 0 if is_free else line.value("points", POINTS), limits.most_in(line))
    changed, own = _with_changes(line, base), base.listing
    weapons, special = armoury.weapons(line, base), armoury.special(line, base)
    listing = replace(
        own,
        weapons=(*_kept(line, own.weapons), *weapons.played),
        special=_with_rules(own.special, special.played),
        option=option,
    )
    unplayed = (*own.unplayed, *weapons.unplayed, *special.unplayed, *unread, *[name] * line.spoilt)
    points = None if base.points is None or option.points is None else max(base.points + option.points, 0)
    given = {"name": f"{base} with {name}", "points": points, "listing": replace(listing, unplayed=unplayed)}
    return type(base)({**changed.given, **given, "base unit": base})


def _with_rules(own: Sequence[Equipment], gained: Sequence[Equipment]) -> tuple[Equipment, ...]:
    """`Tough(2)` takes the place of `Tough(1)`. Names that differ in anything but that number are different rules."""
    replaced = set(map(_without_number, gained))
    kept = [each for each in own if each in gained or _without_number(each) not in replaced]
    return tuple(dict.fromkeys([*kept, *gained]))


def _without_number(rule: Equipment) -> str:
    return NUMBER_IN_BRACKETS.sub("", rule.name).casefold()


def _kept(line: Line, weapons: tuple[Equipment, ...]) -> list[Equipment]:
    replaced, held = {name.casefold(): name for name in line.names("replaces")}, [each.name for each in weapons]
    for key in sorted(replaced.keys() - {name.casefold() for name in held}):
        has = f" It has {listed(held, 'and')}." if held else ""
        line.fault("replaces", f"The unit has no such weapon.{has}", replaced[key])
    return [each for each in weapons if each.name.casefold() not in replaced]


def _with_changes(line: Line, base: Unit) -> Unit:
    values: dict[str, Any] = {}
    for column in (stat.column for stat in base.stats):
        if not (change := line.value(column, STAT)):
            continue
        if base.stat(column) is None or (change % 1 and not isinstance(base.column(column), Length)):
            line.fault(column, f"{base} has no {column} to which that can be added.")
        else:
            values[column] = base.stat(column) + change
    changed = base.with_stats(values)
    if changed is None:
        result = listed((f"{column} {value:g}" for column, value in values.items()), "and")
        line.fault(next(iter(values)), f"That makes {result}, which is not allowed. Give a change, such as +1.")
    return changed or base


def changes_made_by(unit: Unit) -> list[str]:
    """What an option does to its unit, as in `+Flamer`, `-Rifle` and `T +1`."""
    old, new = (
        [item.name for item in (*each.weapons, *each.special)] for each in (unit.base_unit.listing, unit.listing)
    )
    stats = (
        (each.column, (unit.stat(each.column) or 0) - (unit.base_unit.stat(each.column) or 0)) for each in unit.stats
    )
    gained, lost = (f"+{name}" for name in new if name not in old), (f"-{name}" for name in old if name not in new)
    return [
        *gained,
        *lost,
        *(f"{column.upper() if unit.bundled_roster else column} {change:+g}" for column, change in stats if change),
    ]


def only_adds(unit: Unit) -> bool:
    """Whether an option takes nothing away, and has no drawback."""
    base, own = unit.base_unit, unit.listing
    gains = ((each.better, (unit.stat(each.column) or 0) - (base.stat(each.column) or 0)) for each in unit.stats)
    keeps_all = {*base.listing.weapons, *base.listing.special} <= {*own.weapons, *own.special}
    rules = [each for each in own.special if each not in base.listing.special]
    return (
        keeps_all and all(better * gain > 0 for better, gain in gains if gain) and all(each.is_boon for each in rules)
    )
