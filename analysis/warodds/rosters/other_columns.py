"""The columns of a roster that its game does not know."""

import re
from collections.abc import Sequence

from warodds.engine.amounts import expression_in
from warodds.errors import listed, quoted
from warodds.rosters.headings import Header
from warodds.rosters.lists.reading import list_columns
from warodds.rosters.units import Points, Text
from warodds.sheets import notation
from warodds.sheets.cells import column_letter

FIGURE = re.compile(r"\W{0,2}\d[\d\W]{0,20}[^\d\s]{0,8}")


def unplayed_numbers(header: Header, rows: Sequence[int]) -> list[str]:
    """The headings of those that hold numbers, and were not set aside. One with no heading goes by its letter."""
    table, headings = [header.sheet.rows[number] for number in rows], header.headings
    found = []
    for place in sorted({place for row in table for place in row} - {*header.columns, *list_columns(header)}):
        heading = headings[place].text if place in headings else ""
        texts = [row[place].text for row in table if place in row]
        is_index = not heading and any(texts == [str(first + n) for n in range(len(table))] for first in (0, 1))
        if any(map(_is_figure, texts)) and not (is_index or notation.is_set_aside(heading)):
            found.append(heading or column_letter(place))
    return found


def misreading(header: Header, unplayed: Sequence[str]) -> str:
    """A sentence for the user, if one of the `unplayed` columns may be one that the game needs under another name."""
    columns = (each for each in header.kind.declared.values() if not isinstance(each, Text | Points))
    absent = [each.name for each in columns if each.name not in header.columns.values()]
    unknown = [quoted(heading) for heading in unplayed if not notation.is_for_remarks(heading)]
    if not (absent and unknown):
        return ""
    those, it = ("column {} holds", "it") if len(unknown) == 1 else ("columns {} hold", "one")
    meant = absent[0] if len(absent) == 1 else "one of those"
    alias = "" if header.kind.bundled_roster else ", or add its heading to that column's aliases in the class"
    return (
        f"The {those.format(listed(unknown, 'and'))} numbers that no rule reads, and there is no column for "
        f"{listed(absent)}. If {it} is {meant}, rename it{alias}. If not, add {notation.SET_ASIDE} to its heading."
    )


def _is_figure(text: str) -> bool:
    """A number or dice, in any measure: `24"`, `4+`, `D6`, `5*`."""
    return bool(FIGURE.fullmatch(text) or expression_in(text))
