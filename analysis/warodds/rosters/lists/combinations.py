"""A unit with some of its options, such as `Warriors with Spears and Banner`.

There are far too many combinations to list, so each is made when it is first named.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Generic, cast

from warodds.errors import InputError, listed, quoted, unknown_name
from warodds.rosters.keywords import with_keywords
from warodds.rosters.listing import Equipment, Option, Pick
from warodds.rosters.lists.armoury import armoury_of
from warodds.rosters.names import COUNTED, by_plural, name_key
from warodds.rosters.units import GameUnit, Unit
from warodds.rosters.weapons import Weapon, weapons_of

NUMBER_IN_BRACKETS = re.compile(r'\s*\(\s*[+-]?\d+\s*[+"]?\s*\)$')
BETWEEN_PICKS = re.compile(r"(, ?and |, ?| and | & )")
FACTION_LAST = re.compile(r"(.+?) ?(\([^()]+\))")
COUNT_FIRST = COUNTED[:2]
"""In a team, `Warriors with Pike x2` is two units. So the count of a pick stands before its name."""
LONGEST_NAME = 2000


class Combinations(Generic[GameUnit]):
    """`named` has the units and options that a list has already, by `name_key`."""

    def __init__(self, named: Mapping[str, GameUnit], options: Sequence[GameUnit]) -> None:
        self._named, self._picks = named, dict[Unit, dict[str, Pick]]()
        self._made = {(unit.base_unit, _names_of(_picks_of(unit))): unit for unit in options}
        for unit in (each for each in options if len(_picks_of(each)) == 1):
            self._picks.setdefault(unit.base_unit, {})[name_key(_picks_of(unit)[0].name)] = _picks_of(unit)[0]

    def find(self, name: str) -> GameUnit | None:
        """None if it is no unit's name followed by `with`. Otherwise it is legal, or an InputError says why not."""
        errors = []
        for base, text in self._splits(name_key(name)[:LONGEST_NAME]):
            try:
                return self._combined(base, _picks_in(text, self._picks[base]))
            except InputError as error:
                errors.append(error)
        if errors:
            raise errors[0]
        return None

    def _splits(self, key: str) -> Iterator[tuple[GameUnit, str]]:
        """Each way to read it as a unit that has options, and the rest. The unit's faction may come last."""
        last = FACTION_LAST.fullmatch(key)
        for text, faction in [(key, ""), *([(last[1], f" {last[2]}")] if last else [])]:
            for found in re.finditer(" with ", text):
                if (base := self._named.get(text[: found.start()] + faction)) and base in self._picks:
                    yield base, text[found.end() :]

    def _combined(self, base: GameUnit, picks: Sequence[Pick]) -> GameUnit:
        """The same picks in any order are the same unit."""
        order = list(self._picks[base])
        picks = sorted(picks, key=lambda pick: order.index(name_key(pick.name)))
        if (key := (base, _names_of(picks))) not in self._made:
            _check_groups(picks)
            is_taken = name_key(f"{base} with {listed(key[1], 'and')}") in self._named  # as `Sword and Shield` may be
            unit = with_picks(base, picks, ", ".join(key[1]) if is_taken else listed(key[1], "and"))
            if reason := armoury_of(type(base))({}).too_much(unit):
                raise InputError(reason)
            self._made.setdefault(key, unit)
        return self._made[key]


def _picks_of(unit: Unit) -> tuple[Pick, ...]:
    return unit.listing.option.picks if unit.listing.option else ()


def _names_of(picks: Sequence[Pick]) -> tuple[str, ...]:
    counts = Counter(pick.name for pick in picks)
    return tuple(name if count == 1 else f"{count} {name}" for name, count in counts.items())


def _picks_in(text: str, choices: Mapping[str, Pick]) -> list[Pick]:
    """The longest run of words that names an option is taken first, since a name may have `and` in it."""
    parts, picks = BETWEEN_PICKS.split(text), list[Pick]()
    while parts:
        runs = ((end, _counted("".join(parts[:end]), choices)) for end in range(len(parts), 0, -2))
        end, found = next(((end, found) for end, found in runs if found), (0, []))
        if not found:
            raise InputError(unknown_name("Its option", parts[0], [each.name for each in choices.values()]))
        parts, picks = parts[end + 1 :], picks + found
    return picks


def _counted(text: str, choices: Mapping[str, Pick]) -> list[Pick]:
    """A count may have a plural. An exact name wins over both."""
    if text in choices:
        return [choices[text]]
    counts = (found for form in COUNT_FIRST if (found := form.fullmatch(text)) and not found["last"])
    for found in counts:
        if key := found["name"] if found["name"] in choices else by_plural(choices).get(found["name"]):
            return [choices[key]] * int(found["first"])
    return []


def _check_groups(picks: Sequence[Pick]) -> None:
    if any(pick.group is None for pick in picks):
        raise InputError("A model takes one option at most. To combine options, give their table a column group.")
    in_group = Counter(pick.group_key for pick in picks)
    for pick in (pick for pick in picks if in_group[pick.group_key] > pick.most_picks):
        what = f"from the group {quoted(pick.group)}" if pick.group else f"of {pick.name}"
        raise InputError(f"It has {in_group[pick.group_key]} picks {what}, and may have {pick.most_picks}.")


def with_picks(base: GameUnit, picks: Sequence[Pick], name: str) -> GameUnit:
    """Their points and changes add up. An InputError says why the unit cannot have them all."""
    added = [pick.points for pick in picks if pick.points is not None]
    option = Option(name, round(sum(added), 9) if len(added) == len(picks) else None, picks[0].most, tuple(picks))
    (weapons, twice), special = _rearmed(base, picks), base.listing.special
    for pick in picks:
        special = _with_rules(special, pick.special)
    unplayed = dict.fromkeys([*base.listing.unplayed, *(each for pick in picks for each in pick.unplayed), *twice])
    listing = replace(base.listing, weapons=weapons, special=special, option=option, unplayed=tuple(unplayed))
    points = None if base.points is None or option.points is None else max(base.points + option.points, 0)
    given = {"name": f"{base} with {name}", "points": points, "listing": listing, "base unit": base}
    unit = type(base)({**with_changes(base, option.changes).given, **with_keywords(base, option.keywords), **given})
    if option.keywords and (clash := next(unit.clashes(), None)):
        raise InputError(clash.remedy)
    return unit


def with_changes(base: GameUnit, changes: Mapping[str, float]) -> GameUnit:
    values = {column: base.stat(column) + change for column, change in changes.items()}
    if not (changed := base.with_stats(values) if values else base):
        result = listed((f"{column} {value:g}" for column, value in values.items()), "and")
        raise InputError(f"That makes {result}, which is not allowed.")
    return changed


def _with_rules(own: Sequence[Equipment], gained: Sequence[Equipment]) -> tuple[Equipment, ...]:
    """`Tough(2)` takes the place of `Tough(1)`. Names that differ in anything but that number are different rules."""
    replaced = set(map(_without_number, gained))
    kept = [each for each in own if each in gained or _without_number(each) not in replaced]
    return tuple(dict.fromkeys([*kept, *gained]))


def _without_number(rule: Equipment) -> str:
    return NUMBER_IN_BRACKETS.sub("", rule.name).casefold()


def carried_by_name(weapons: Sequence[Equipment]) -> Counter[str]:
    """By `name_key`. Extra weapons follow from the unit's keywords, so no option can replace them."""
    return Counter({name_key(each.name): each.carried for each in weapons if not each.is_extra})


def _rearmed(base: Unit, picks: Sequence[Pick]) -> tuple[tuple[Equipment, ...], list[str]]:
    """Its weapons, and what is not played of them. A pick that gives back all that it replaces is made first."""
    weapons, twice = [each for each in weapons_of(base) if not each.is_extra], []
    waiting = sorted(picks, key=lambda pick: not Counter(pick.replaces) <= carried_by_name(pick.weapons))
    while waiting:
        held = carried_by_name(weapons)
        if not (pick := next((each for each in waiting if Counter(each.replaces) <= held), None)):
            names = {name_key(each.name): each.name for each in base.listing.weapons}
            lacking = listed((names[key] for key in Counter(waiting[0].replaces) - held), "and")
            raise InputError(f"It has too few of {lacking} left for {waiting[0].name} to replace.")
        waiting.remove(pick)
        left = ((each, each.carried - pick.replaces.get(name_key(each.name), 0)) for each in weapons)
        weapons = [each.counted(count) for each, count in left if count > 0]
        for gained in cast(Sequence[Weapon], pick.weapons):
            place = next((place for place, each in enumerate(weapons) if each.name == gained.name), None)
            if place is None:
                weapons.append(gained)
            elif base.squad_column:
                weapons[place] = gained.counted(weapons[place].carried + gained.carried)
            else:
                twice.append(f"the count of {gained.name}")
    return tuple(weapons), twice
