"""What a card says of a unit in a designer's game: its columns by their titles, then its weapons and its rules."""

from collections.abc import Iterator
from typing import Any

from warodds.language import localised, say
from warodds.questions.inputs import Input, sentence_case
from warodds.rosters.keywords import Keywords
from warodds.rosters.special.lacking import key_of, special_keywords
from warodds.rosters.spellings import NONE, STANDS_FOR
from warodds.rosters.units import Columns, Unit
from warodds.rosters.weapons import Weapon, weapons_of

BETWEEN = "\N{NO-BREAK SPACE}\N{MIDDLE DOT} "


def profile_lines(unit: Unit) -> list[str]:
    lines = [BETWEEN.join(_entries(unit, Unit))]
    lines += [
        f"{each.counted_name} \N{EN DASH} {BETWEEN.join([_range(each), *_entries(each, Weapon), *_rule_names(each)])}"
        for each in weapons_of(unit)
    ]
    lines += [f"{each.name}: {each.text or each.described()}" for each in unit.listing.rules]
    return list(filter(None, lines))


def _rule_names(weapon: Weapon) -> list[str]:
    """Those that are not among its keywords."""
    keywords = set(map(key_of, special_keywords(weapon).values()))
    return [each.name for each in weapon.rules if key_of(each.name) not in keywords]


def _range(weapon: Weapon) -> str:
    if weapon.min_range:
        return say("Range: over {least}, up to {most}", least=weapon.min_range, most=weapon.range)
    return say("Range: {most}", most=weapon.range) if weapon.range else say("Melee")


def _entries(row: Columns, base: type[Columns]) -> Iterator[str]:
    """For the designer's own columns. A number that stands for a word, as in `0 for immobile`, is given as that."""
    for name, plain in row.plain_values().items():
        column = row.column(name)
        words = dict(STANDS_FOR.findall(column.meaning.lower()))
        value = words.get(str(plain), plain)
        is_blank = plain == 0 and not column.default and not column.required
        if name in base.declared or is_blank or value is False or value in ("", "no", NONE):
            continue
        if isinstance(column, Keywords):
            yield from (sentence_case(each.replace("_", " ").replace(":", " ")) for each in str(value).split())
        elif value is True:
            yield _title(column)
        else:
            yield f"{_title(column)}:\N{NO-BREAK SPACE}{localised(str(value)) if isinstance(value, float) else value}"


def _title(column: Input[Any]) -> str:
    """One that comes from the meaning loses what that adds for whoever types the column: `save; 7 for none`."""
    return sentence_case(column.title.partition(";")[0].removeprefix("Its "))
