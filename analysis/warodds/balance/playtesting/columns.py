"""A log's columns as people head them, and finding its table in a file."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path

import pandas as pd

from warodds.errors import FileError, InputError, Problem, RosterError, listed, quoted, unknown_name
from warodds.rosters.lists.tables import Form, Table
from warodds.rosters.reading import FRAME
from warodds.rosters.spellings import Spelling
from warodds.sheets import limits
from warodds.sheets.books import open_book, read_content
from warodds.sheets.cells import Book, Sheet, column_letter
from warodds.sheets.frames import read_frame
from warodds.sheets.notation import SET_ASIDE, folded, is_set_aside

LogSource = str | PathLike[str] | pd.DataFrame

SIDES, PLAYERS, SCORES = ("a", "b"), ("player_a", "player_b"), ("score_a", "score_b")
SIDE_WORDS = "side team army force list lato squadra esercito armata lista strona druzyna armia"
PLAYER_WORDS = "player giocatore giocatrice gracz"
SCORE_WORDS = "score vp vps victorypoints result punteggio wynik"
NO_TABLE = (
    "no row names the columns of a log: a, b, and winner or two scores. "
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


def _about_side(side: int, words: str) -> list[str]:
    """As in `Player 1 score`."""
    owners = _of_side(side, f"{PLAYER_WORDS} {SIDE_WORDS} p").headings.split(",")
    return [f"{owner} {word}" for owner in owners for word in words.split()]


STAND_INS = Form(
    "log",
    {
        **{
            name: Spelling(",".join([_of_side(side, SCORE_WORDS).headings, *_about_side(side, SCORE_WORDS)]))
            for side, name in enumerate(SCORES)
        },
        **{
            name: Spelling(
                ",".join(f"{each} id, {each} name" for each in _of_side(side, "player p").headings.split(","))
            )
            for side, name in enumerate(PLAYERS)
        },
        "winner": Spelling("score, final score, punteggio"),
    },
    required=(),
)
"""Headings that count only where no other column gives the same thing."""


def column_named(heading: str, form: Form = FORM) -> str | None:
    """What is in brackets may tell the side, as in `Player (A)`, or be a hint, as in `Winner (A/B)`."""
    if is_set_aside(heading):
        return None
    return form.column_named(heading.replace("(", " ").replace(")", " ")) or form.column_named(heading)


def columns_in(sheet: Sheet, number: int) -> dict[int, str]:
    row = sheet.rows[number]
    columns = {place: name for place, cell in row.items() if (name := column_named(cell.text))}
    for place in sorted(row.keys() - columns.keys()):
        if (name := column_named(row[place].text, STAND_INS)) and name not in columns.values():
            columns[place] = name
    has_both = set(SCORES) <= set(columns.values())
    return {place: name for place, name in sorted(columns.items()) if has_both or name not in SCORES}


def lacking(columns: Mapping[int, str]) -> list[str]:
    """Of those that a log needs. Two scores tell the winner."""
    held = {"winner" if name in SCORES else name for name in columns.values()}
    return [name for name in FORM.required if name not in held]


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
            yield problem(cell.text, f"Did you mean {meant}? Correct it, or add {SET_ASIDE} to it.")
    for name in lacking(table.columns):
        if name not in guessed:
            yield problem(name, "This column is missing. A log needs a, b, and winner or else score_a and score_b.")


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
    found = [each for each in found if not lacking(each.columns)] or found[:1]
    found = [each for each in found if not each.sheet.hidden] or found
    if len(found) > 1:
        names = listed((quoted(each.sheet.name) for each in found), "and")
        raise FileError(f"the sheets {names} each hold a log. Choose one with --log-sheet.")
    if found[0].sheet.problem:
        raise FileError(found[0].sheet.problem)
    return found[0]


def _heading_row(sheet: Sheet) -> int | None:
    """The first that has all the columns that a log needs, or else two of them."""
    held = {number: len(FORM.required) - len(lacking(columns_in(sheet, number))) for number in sheet.rows}
    best = max(held, key=held.__getitem__, default=None)
    return best if best and held[best] >= 2 else None


def _sheet_named(book: Book, name: str) -> Sheet:
    if not book.sheets or not book.sheets[0].name:
        raise FileError(f"it has no sheets to choose {quoted(name)} from. Leave out --log-sheet.")
    for sheet in sorted(book.sheets, key=lambda sheet: sheet.name != name):
        if folded(sheet.name).strip() == folded(name).strip():
            return sheet
    raise FileError(unknown_name("the sheet", name, [sheet.name for sheet in book.sheets]))
