"""The table of options. Each makes another unit, such as `Trooper with Flamer`."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from warodds.errors import MOST_LISTED, InputError, listed
from warodds.questions.inputs import Length, OptionalNumber, sentence_case
from warodds.rosters.listing import Option, Pick
from warodds.rosters.lists import limits
from warodds.rosters.lists.armoury import Armoury, Glossary
from warodds.rosters.lists.combinations import carried_by_name, with_changes, with_picks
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
GROUP = Spelling("option group, upgrade group, gruppo, grupa")
SAME_WEAPONS = (
    "the squad changes size, but has as many weapons as before. "
    "Count those that it gains under weapons, or those that it loses under replaces"
)
ANY_NUMBER = limits.MOST.highest


class Change(Length):
    """A number that may be below 0."""

    def __init__(self, meaning: str, furthest: int) -> None:
        super().__init__(meaning, furthest)
        self.lowest, self.allowed = -furthest, "the change, with its sign in front"


PICKS = OptionalNumber("the most picks", 1, ANY_NUMBER, 1)
POINTS, STAT = Change("the points that it adds", 1_000_000), Change("what it adds to a stat", 999)


def options_form(kind: type[Unit]) -> Form:
    own = {
        **{"unit": Spelling(f"name, {COMMON_SPELLINGS['name'].headings}"), "option": OPTION},
        **{"points": COMMON_SPELLINGS["points"], "replaces": Spelling("instead of, sostituisce, zastepuje")},
        **{"weapons": WEAPONS, "special": SPECIAL, "max": limits.SPELLINGS["max"]},
        **{"faction": COMMON_SPELLINGS["faction"], "group": GROUP},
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
    """What cannot be read of its row is left out."""
    unread, group = line.unread(), line.text("group") if _has_groups(line, base) else None
    is_free = line.is_none("points") or notation.words(line.text("points")) == "free"
    points, most = (
        0 if is_free else line.value("points", POINTS),
        limits.most_in(line, limits.MOST if group is None else PICKS),
    )
    changes, weapons, special = _changes(line, base), armoury.weapons(line, base), armoury.special(line, base)
    if base.squad_column in changes and base.listing.weapons and not (line.names("weapons") or line.names("replaces")):
        line.remark(str(base.squad_column), SAME_WEAPONS)
    pick = Pick(
        name,
        points,
        most if group is None else None,
        group,
        most or (ANY_NUMBER if limits.has_no_most(line) else 1),
        _replaced(line, base, armoury),
        weapons.played,
        special.played,
        special.keywords,
        changes,
        (*weapons.unplayed, *special.unplayed, *unread, *[name] * line.spoilt),
    )
    effects = pick.replaces, pick.weapons, pick.special, pick.keywords, changes, pick.unplayed
    if armoury.is_needed and not any(effects):
        line.remark("option", "it changes nothing that is played, so it is worth nothing in a fight")
    try:
        return with_picks(base, [pick], name)
    except InputError as error:
        line.fault("special", str(error))
        return with_picks(base, [pick._replace(keywords={}, unplayed=(*pick.unplayed, name))], name)


def _has_groups(line: Line, unit: Unit) -> bool:
    """In a game that has a stat of that name, the column holds a change to it."""
    return "group" in line.table.columns.values() and all(stat.column != "group" for stat in unit.stats)


def _replaced(line: Line, base: Unit, armoury: Armoury) -> Counter[str]:
    held, replaced = carried_by_name(base.listing.weapons), Counter[str]()
    for typed, key, count in armoury.counts(line, "replaces", base):
        if (wanted := count + replaced[key] * bool(base.squad_column)) <= held[key]:
            replaced[key] = wanted
            continue
        names = [each.counted_name for each in base.listing.weapons if not each.is_extra]
        lacks = "too few of that weapon" if held[key] else "no such weapon"
        has = f" It has {listed(names, 'and')}." * bool(names)
        unplayed = f" Of its own row, this is not played: {', '.join(base.listing.unplayed)}."
        line.fault("replaces", f"The unit has {lacks}.{has}{unplayed * bool(base.listing.unplayed)}", typed)
    return replaced


def _changes(line: Line, base: Unit) -> dict[str, float]:
    changes = {}
    for column in (stat.column for stat in base.stats):
        if not (change := line.value(column, STAT)):
            continue
        if base.stat(column) is None or (change % 1 and not isinstance(base.column(column), Length)):
            line.fault(column, f"{base} has no {column} to which that can be added.")
        else:
            changes[column] = change
    try:
        with_changes(base, changes)
    except InputError as error:
        line.fault(next(iter(changes)), f"{error} Give a change, such as +1.")
        return {}
    return changes


def changes_made_by(unit: Unit) -> list[str]:
    """What an option does to its unit, as in `+Flamer`, `-5 Spear` and `T +1`."""
    option, old, new = cast(Option, unit.listing.option), _counts(unit.base_unit), _counts(unit)
    gained, lost = (
        [sign + (name if count == 1 else f"{count} {name}") for name, count in counts.items()]
        for sign, counts in (("+", new - old), ("-", old - new))
    )
    keywords = (
        sentence_case(word.replace("_", " ")) + ("" if isinstance(value, bool) else f"({value})")
        for word, value in option.keywords.items()
    )
    stats = {column.upper() if unit.bundled_roster else column: change for column, change in option.changes.items()}
    return [
        *gained,
        *(f"+{each}" for each in keywords if name_key(each) not in map(name_key, new - old)),
        *lost,
        *(f"{name} {by:+g}" for name, by in stats.items() if by),
    ]


def _counts(unit: Unit) -> Counter[str]:
    own = unit.listing
    return Counter({each.name: each.carried for each in (*own.weapons, *own.special) if not each.is_extra})


def only_adds(unit: Unit) -> bool:
    """Whether an option takes nothing away, and has no drawback. Nothing says which keywords are drawbacks."""
    option, base, better = cast(Option, unit.listing.option), unit.base_unit, {s.column: s.better for s in unit.stats}
    rules = [each for each in unit.listing.special if each not in base.listing.special]
    return (
        _counts(base) <= _counts(unit)
        and not option.keywords
        and all(better[column] * change > 0 for column, change in option.changes.items() if change)
        and all(each.is_boon for each in rules)
    )
