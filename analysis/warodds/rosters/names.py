"""What a unit answers to. Two of one name are told apart by faction, as in `Scout (Kingdom)`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from unicodedata import normalize

from warodds.errors import listed, quoted, unknown_name
from warodds.rosters.units import GameUnit, Unit
from warodds.sheets.cells import tidy
from warodds.sheets.footnotes import without_marks

COUNT, TIMES = r"(?P<first>\d{1,4})(?:\.\.(?P<last>\d{1,4}))?", r"[xX*\N{MULTIPLICATION SIGN}]"
COUNTED = [
    re.compile(form, re.DOTALL)
    for form in (
        rf"{COUNT}\s+(?P<name>.+)",
        rf"{COUNT}\s*{TIMES}\s*(?P<name>.+)",
        rf"(?P<name>.+?)\s*{TIMES}\s*{COUNT}",
        rf"(?P<name>.+?)\s*\({TIMES}\s*{COUNT}\)",
    )
]
"""`5 Raider`, `5x Raider`, `Raider x5` and `Raider (x5)`."""
MOST_WORDS = 20
PLURALS = (("$", "s"), ("$", "es"), ("y$", "ies"), ("man$", "men"), ("fe?$", "ves"))


def name_key(name: object) -> str:
    return tidy(str(name)).casefold()


def by_plural(names: Iterable[str]) -> dict[str, str]:
    """The `name_key` of each, by its plurals.

    Any one word may be the plural, as in `Men-at-arms`. A form that fits two names stands for neither.
    """
    keys: dict[str, set[str]] = {}
    for key in map(name_key, names):
        words = re.split("(?=[ -])", key)
        for place, (ending, plural) in product(range(min(len(words), MOST_WORDS)), PLURALS):
            form = "".join([*words[:place], re.sub(ending, plural, words[place], count=1), *words[place + 1 :]])
            keys.setdefault(form, set()).add(key)
    return {form: alike.pop() for form, alike in keys.items() if len(alike) == 1}


def told_apart(units: Mapping[int, GameUnit]) -> dict[int, GameUnit]:
    """Each that shares its name gains its faction, if it has one."""
    uses = Counter(unit.name.casefold() for unit in units.values() if unit.name)
    return {
        row: unit.named_with_faction() if unit.name and unit.faction and uses[unit.name.casefold()] > 1 else unit
        for row, unit in units.items()
    }


def loose_key(name: str) -> str:
    """The same for names that differ only in letter case, width or a full stop at the end."""
    return normalize("NFKC", name).casefold().removesuffix(".")


def usual_forms(names: Iterable[str]) -> dict[str, str]:
    """For each, the commonest of those that share its `loose_key`."""
    uses, usual = Counter(names), dict[str, str]()
    return {name: usual.setdefault(loose_key(name), name) for name, _ in uses.most_common()}


def by_any_name(units: Collection[GameUnit]) -> dict[str, GameUnit]:
    """By `name_key`: each unit's own name, and any other form of it that fits no other unit."""
    forms = {unit: set(map(name_key, _forms(unit))) for unit in units}
    uses = Counter(form for own in forms.values() for form in own)
    others = {form: unit for unit, own in forms.items() for form in sorted(own) if uses[form] == 1}
    return others | {name_key(unit.name): unit for unit in units}


def not_found(what: str, name: object, units: Iterable[Unit]) -> str:
    """Why `name` is none of `units`. `what` begins the sentence."""
    known = list(units)
    if len(alike := [quoted(unit.name) for unit in known if name_key(unit.bare_name) == name_key(name)]) > 1:
        return f"{what} {quoted(name)} is in more than one faction. Give {listed(alike)}."
    return unknown_name(what, name, map(str, known))


def _forms(unit: Unit) -> Iterator[str]:
    """A footnote mark may be left out or typed plainly. An option's faction may follow its unit, or come last."""
    yield from (unit.bare_name, without_marks(unit.bare_name), normalize("NFKC", unit.name))
    for faction in (f" ({unit.faction})", f"({unit.faction})") if unit.faction else ():
        yield unit.bare_name + faction
        if option := unit.listing.option:
            yield f"{unit.base_unit.bare_name}{faction} with {option.name}"
