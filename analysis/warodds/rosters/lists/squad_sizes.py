"""Columns that give the models of a squad, where the battle would field each unit as one model."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from warodds.errors import Problem, RuleError
from warodds.rosters.headings import Header
from warodds.rosters.units import Unit
from warodds.sheets import notation
from warodds.sheets.cells import Cell

HEADINGS = re.compile(
    r"((no|n|nr|num|number|numero|liczba|ilosc) (of |di )?)?"
    r"(models|figures|miniatures|minis|modelli|modele|modeli|figurki|figurek)"
    r"|model count|(squad|unit) size|dimension[ei] (del|dell|della)? ?(squadra|unita)"
    r"|(wielkosc|rozmiar|liczebnosc) (oddzialu|jednostki)|liczebnosc"
)
SIZE = re.compile("size|dimension[ei]|wielkosc|rozmiar")
"""These may also mean how large one model is, so a game's own column of such a name is taken at its word."""
HINT = re.compile(r"\s*[(\[].*")
COUNT = re.compile(r"x? ?(\d{1,4})(?: ?(?:\W{1,2}|to) ?(\d{1,4}))? ?(?:x|\+|model\w*|fig\w*|mini\w*|men)?")
ONE_MODEL = "Each unit is fielded as one model, so none with a number above 1 here is wholly played."
AS_SQUADS = "To play squads, declare the column in the class and name it in TableBattle(models=...)."


def form_squads(unit: type[Unit], column: str | None, names_read: Collection[object], game: str) -> None:
    """From now on, `column` holds the models of each unit, or each is one model.

    `names_read` has every name that the game's battle and rules mention. A rule may play such a column in its own way.
    """
    if column != unit.squad_column and unit.game not in ("", game):
        raise RuleError(
            f"the game {game}: {unit.__name__} is the unit of {unit.game} already, which has other squads or none. "
            "Give this game a subclass of it."
        )
    unit.squad_column = column
    if not unit.game or unit.counts_are_unread:  # of the games that share a class, one that reads them is enough
        unit.counts_are_unread = bool(column) and "count" not in names_read
    unit.unread_squad_columns = {
        each.name
        for key, each in unit.declared.items()
        if each.held_as and not column and key not in names_read and HEADINGS.fullmatch(notation.words(key))
    }


def with_sizes_noted(source: str, header: Header, units: Mapping[int, Unit]) -> tuple[dict[int, Unit], list[Problem]]:
    """The `units`, by row, of which any that has several models says that those are not played. Also the notes."""
    units, notes = dict(units), []
    for place, remedy in _columns(header):
        heading = header.headings[place].text
        cells = {number: header.sheet.rows[number].get(place, Cell("")).text for number in units}
        several = {number: text for number, text in cells.items() if _is_several(text)}
        for number, text in several.items():
            own = units[number].listing
            units[number] = units[number].with_listing(replace(own, unplayed=(*own.unplayed, f"{heading} {text}")))
        if several:
            aside = f"If it means something else, add {notation.SET_ASIDE} to its heading."
            notes.append(
                Problem(source, f"{ONE_MODEL} {remedy} {aside}", header.sheet.name, header.number, "", heading)
            )
    return units, notes


def _columns(header: Header) -> Iterator[tuple[int, str]]:
    """The place of each, with its remedy."""
    kind = header.kind
    if kind.squad_column in header.places:
        return
    remedy = "Give each row the stats and points of one model." if kind.bundled_roster else AS_SQUADS
    if kind.squad_column:
        remedy = f"If it holds the squad's size, rename it {kind.squad_column}."
    for place, heading in header.unknown.items():
        if any(each.fullmatch(notation.words(HINT.sub("", heading[:100]))) for each in (HEADINGS, SIZE)):
            yield place, remedy
    for place, name in header.columns.items():
        if name in kind.unread_squad_columns:
            yield place, f"No rule reads it. To play squads, give the game TableBattle(models={name!r})."


def _is_several(text: str) -> bool:
    """As `10`, `x5`, `5-10` or `3 models` are, and `25 mm` is not."""
    found = COUNT.fullmatch(notation.folded(text))
    return bool(found and int(found[2] or found[1]) > 1)
