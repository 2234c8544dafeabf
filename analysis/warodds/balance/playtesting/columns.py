"""A log's columns as people head them, and finding its table in a file."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

import pandas as pd

from warodds.errors import FileError, InputError, Problem, RosterError, listed, quoted, unknown_name
from warodds.rosters.lists.tables import Form, Table
from warodds.rosters.reading import FRAME
from warodds.rosters.sheets import limits
from warodds.rosters.sheets.books import open_book, read_content
from warodds.rosters.sheets.cells import Book, Sheet, column_letter
from warodds.rosters.sheets.frames import read_frame
from warodds.rosters.sheets.notation import folded
from warodds.rosters.spellings import Spelling

LogSource = str | PathLike[str] | pd.DataFrame

SIDES, PLAYERS = ("a", "b"), ("player_a", "player_b")
SIDE_WORDS = "side team army force list lato squadra esercito armata lista strona druzyna armia"
PLAYER_WORDS = "player giocatore giocatrice gracz"
NO_TABLE = (
    "no row names the columns of a log: a, b and winner. "
    "Check that it is a spreadsheet or a CSV file, and compare it with what `warodds init GAME --log` writes."
)


def _of_side(side: int, words: str) -> Spelling:
    letter, number = SIDES[side], side + 1
    return Spelling(",".join(f"{w} {letter}, {letter} {w}, {letter}'s {w}, {w} {number}" for w in words.split()))


FORM = Form(
    "log",
    {
        **{name: _of_side(side, SIDE_WORDS) for side, name in enumerate(SIDES)},
        "winner": Spelling(
            "result, outcome, won by, who won, victor, winning side, vincitore, vincente, risultato, esito, "
            "zwyciezca, wygrany, wynik, rezultat"
        ),
        "scenario": Spelling("map, mission, mappa, missione, scenariusz, mapa, misja"),
        **{name: _of_side(side, PLAYER_WORDS) for side, name in enumerate(PLAYERS)},
        "date": Spelling("day, when, played on, date played, data, giorno, dzien"),
        "notes": Spelling("note, comment, comments, remark, remarks, commenti, commento, uwagi, notatki, komentarz"),
    },
    required=(*SIDES, "winner"),
)


def column_named(heading: str) -> str | None:
    """What is in brackets may tell the side, as in `Player (A)`, or be a hint, as in `Winner (A/B)`."""
    return FORM.column_named(heading.replace("(", " ").replace(")", " ")) or FORM.column_named(heading)


def columns_in(sheet: Sheet, number: int) -> dict[int, str]:
    return {place: name for place, cell in sheet.rows[number].items() if (name := column_named(cell.text))}


def open_log(source: LogSource, sheet: str | None, encoding: str | None) -> Table:
    if not isinstance(source, str | PathLike | pd.DataFrame):
        raise InputError(f"log: give a file or a DataFrame, not {type(source).__name__}.")
    name = FRAME if isinstance(source, pd.DataFrame) else str(source)
    try:
        return _table_in(_book(source, encoding), name, sheet)
    except FileError as error:
        raise RosterError([Problem(name, str(error).replace("--encoding", "--log-encoding"))]) from error


def heading_problems(table: Table) -> Iterator[Problem]:
    """A heading that is nearly that of an absent column is refused, since the column would go unread."""
    firsts = {name: place for place, name in reversed(list(table.columns.items()))}
    guessed = set()

    def problem(column: str, remedy: str) -> Problem:
        return Problem(table.source, remedy, table.sheet.name, table.number, column=column)

    for place, cell in table.sheet.rows[table.number].items():
        name = table.columns.get(place)
        if name and name != "notes" and firsts[name] != place:
            both = f"{column_letter(firsts[name])} and {column_letter(place)}"
            yield problem(cell.text, f"Columns {both} both give {name}. Rename or remove one.")
        elif not name and (guess := FORM.nearest(cell.text)) and guess not in firsts:
            guessed.add(guess)
            meant = listed(map(repr, PLAYERS if guess in PLAYERS else [guess]))
            yield problem(cell.text, f"Did you mean {meant}? Correct it, or give it a quite different name.")
    for name in FORM.required:
        if name not in {*firsts, *guessed}:
            yield problem(name, "This column is missing. A log needs a, b and winner.")


def _book(source: LogSource, encoding: str | None) -> Book:
    if isinstance(source, pd.DataFrame):
        book = read_frame(source)
    else:
        content = read_content(Path(source), limits.LARGEST_FILE)
        book = open_book(content, lambda text: bool(column_named(text)), encoding)
    if encoding and book.format != "csv":
        raise FileError("only a text file has an encoding. Leave out --encoding.")
    return book


def _table_in(book: Book, source: str, wanted: str | None) -> Table:
    sheets = book.sheets if wanted is None else [_sheet_named(book, str(wanted))]
    headed = ((sheet, _heading_row(sheet)) for sheet in sheets)
    found = [Table(FORM, source, book, sheet, row, columns_in(sheet, row)) for sheet, row in headed if row]
    if not any(sheet.rows or sheet.problem for sheet in sheets):
        raise FileError("it is empty. Start from the file that `warodds init GAME --log` writes.")
    if not found:
        raise FileError(next((sheet.problem for sheet in sheets if sheet.problem), NO_TABLE))
    found = [each for each in found if set(FORM.required) <= set(each.columns.values())] or found[:1]
    found = [each for each in found if not each.sheet.hidden] or found
    if len(found) > 1:
        names = listed((quoted(each.sheet.name) for each in found), "and")
        raise FileError(f"the sheets {names} each hold a log. Choose one with --log-sheet.")
    if found[0].sheet.problem:
        raise FileError(found[0].sheet.problem)
    return found[0]


def _heading_row(sheet: Sheet) -> int | None:
    """The first that has all the columns that a log needs, or else two of them."""
    held = {number: len(set(columns_in(sheet, number).values()) & set(FORM.required)) for number in sheet.rows}
    best = max(held, key=held.__getitem__, default=None)
    return best if best and held[best] >= 2 else None


def _sheet_named(book: Book, name: str) -> Sheet:
    if not book.sheets or not book.sheets[0].name:
        raise FileError(f"it has no sheets to choose {quoted(name)} from. Leave out --log-sheet.")
    for sheet in sorted(book.sheets, key=lambda sheet: sheet.name != name):
        if folded(sheet.name).strip() == folded(name).strip():
            return sheet
    raise FileError(unknown_name("the sheet", name, [sheet.name for sheet in book.sheets]))
