"""Telling a table of options from another list of units. Both may have a name, a column of upgrades and every stat."""

from warodds.questions.inputs import Bounded
from warodds.rosters.headings import Header
from warodds.rosters.lists.options import OPTION
from warodds.rosters.units import Text
from warodds.sheets import notation
from warodds.sheets.cells import Cell
from warodds.sheets.footnotes import without_marks

HEADINGS = {"option", *map(str.strip, OPTION.headings.split(","))}
SEVERAL = {"options", "upgrades"}
LEAST_STATS = 3


def is_of_options(header: Header) -> bool:
    return not HEADINGS.isdisjoint(map(notation.words, header.unknown.values())) and not lists_units(header)


def lists_units(header: Header) -> bool:
    """A unit's row gives every stat in full. An option's gives a change to a few, and cannot change a unit's kind.

    In a game of a stat or two, those look alike. It is then a list only if its heading is for several upgrades.
    """
    required = [each for each in header.kind.declared.values() if each.required and not isinstance(each, Text)]
    stats = {place: each for each in required if (place := header.places.get(each.name)) is not None}
    if notation.words(header.sheet.name) in HEADINGS or 2 * len(stats) <= len(required):
        return False
    numbers = {place: each for place, each in stats.items() if isinstance(each, Bounded)}
    if len(stats) == len(numbers) < LEAST_STATS and SEVERAL.isdisjoint(map(notation.words, header.unknown.values())):
        return False
    rows = [row for number, row in header.sheet.rows.items() if number > header.number and len(row) > 2]
    whole = [row for row in rows if stats.keys() <= row.keys()]
    return 2 * sum(all(_is_in_full(row[at], each) for at, each in numbers.items()) for row in whole) > len(rows)


def _is_in_full(cell: Cell, column: Bounded[object]) -> bool:
    """As a stat that can be 0 is often a modifier, it may have a sign, or be a dash."""
    text = without_marks(cell.text)
    number = notation.typed_number(text, [notation.suffix_of(text)])
    return column.lowest <= 0 or (text[0].isdigit() and number is not None and number >= column.lowest)
