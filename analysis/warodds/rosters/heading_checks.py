"""What is wrong with a roster's row of column names."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from warodds.errors import listed, quoted
from warodds.rosters.headings import Header, column_named, known_headings, measure_in
from warodds.rosters.lists.reading import list_columns
from warodds.rosters.values import wrong_measure
from warodds.sheets import notation
from warodds.sheets.cells import column_letter

MISSPELT = 0.85
MOST_OFFERED = 6


class Fault(NamedTuple):
    """The heading at `place` is, or may be, for `column`. One that is missing has no place."""

    place: int | None
    column: str
    remedy: str


def faults_in(header: Header) -> list[Fault]:
    faults = [*_of_known_headings(header), *near_misses(header)]
    faults.sort(key=lambda fault: fault.place or 0)
    misspelt = {fault.column for fault in faults}
    return faults + [Fault(None, name, _missing(header, name)) for name in header.missing if name not in misspelt]


def near_misses(header: Header) -> Iterator[Fault]:
    kind: Any = header.kind
    places = header.places
    absent = {word: name for word, name in known_headings(kind).items() if name not in places}
    for place, heading in header.unknown.items():
        for word in get_close_matches(notation.words(heading).replace(" ", ""), absent, 1, MISSPELT):
            is_exact = column_named(heading, kind) is not None
            doubt = (
                "Its rows do not fit the table. Mend them" if is_exact else f"Did you mean {absent[word]!r}? Correct it"
            )
            yield Fault(place, absent[word], f"{doubt}, or add {notation.SET_ASIDE} to its heading.")


def _of_known_headings(header: Header) -> Iterator[Fault]:
    places = header.places
    for place, name in header.columns.items():
        foreign = wrong_measure(measure_in(header.headings[place].text), header.kind.spellings[name])
        if places[name] != place:
            both = f"{column_letter(places[name])} and {column_letter(place)}"
            yield Fault(place, name, f"Columns {both} both give {name}. Rename one, or add {notation.SET_ASIDE} to it.")
        elif foreign and not header.kind.bundled_roster:
            yield Fault(place, name, f"{foreign}Convert the column.")


def _missing(header: Header, name: str) -> str:
    remedy = f"This column is missing. Add it: {header.kind.column(name).meaning}."
    of_lists = list_columns(header)
    if not (others := [quoted(heading) for place, heading in header.unknown.items() if place not in of_lists]):
        return remedy
    which = listed(others) if len(others) <= MOST_OFFERED else "here under another heading"
    alias = "" if header.kind.bundled_roster else ", or give that heading in the column's aliases=[...] in the class"
    return f"{remedy} If it is {which}, rename it{alias}."
