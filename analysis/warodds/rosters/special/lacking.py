"""A unit without one of its special rules, which shows what that rule is worth."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from warodds.rosters.keywords import Keywords
from warodds.rosters.listing import Equipment
from warodds.rosters.units import Columns, GameUnit
from warodds.rosters.weapons import Weapon, weapons_of
from warodds.sheets.notation import words

Row = TypeVar("Row", bound=Columns)


def without_each_rule(unit: GameUnit) -> Iterator[tuple[str, GameUnit]]:
    """With its name. The keywords of a column `special` count too, and a name that is both loses both."""
    rows: list[Columns] = [unit, *(each for each in weapons_of(unit) if not each.is_extra)]
    keywords = {key_of(name): name for row in rows for name in special_keywords(row).values()}
    rules: list[tuple[str, Equipment | None]] = [(rule.name, rule) for rule in unit.listing.rules]
    taken = {key_of(name) for name, _ in rules}
    for name, rule in rules + [(name, None) for key, name in keywords.items() if key not in taken]:
        listing = unit.listing.without(rule) if rule else unit.listing
        weapons = tuple(_without(each, name) if isinstance(each, Weapon) else each for each in listing.weapons)
        lacking = _without(unit, name).with_listing(replace(listing, weapons=weapons))
        if key_of(name) not in keywords or not any(lacking.clashes()):
            yield name, lacking


def key_of(name: str) -> str:
    """The same for a rule and a keyword of one name and number."""
    return words(name).replace(" ", "")


def special_keywords(row: Columns) -> dict[str, str]:
    """Those that it has in a column `special`, each as it is spelt."""
    if not isinstance(column := row.declared.get("special"), Keywords):
        return {}
    own: Any = vars(row)["special"]
    return {
        word: column.spelt(word, value) for word, value in own._asdict().items() if value != own._field_defaults[word]
    }


def _without(row: Row, name: str) -> Row:
    lost = [word for word, spelt in special_keywords(row).items() if key_of(spelt) == key_of(name)]
    if not lost:
        return row
    own = vars(row)["special"]
    copy = type(row)({**row.given, "special": own._replace(**{word: own._field_defaults[word] for word in lost})})
    return row if isinstance(row, Weapon) and any(copy.clashes()) else copy
