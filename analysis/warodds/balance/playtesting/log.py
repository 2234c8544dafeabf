"""The rows of a log: each is a game, is skipped with a note, or has problems."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from warodds.balance.playtesting.columns import FORM, PLAYERS, SCORES, SIDES, columns_in, heading_problems, lacking
from warodds.balance.playtesting.matchups import Matchup, Staging
from warodds.balance.playtesting.winners import read_score, read_winner, winner_by
from warodds.battles.teams import Team
from warodds.battles.victory import Winner
from warodds.errors import InputError, Problem, RosterError, listed, quoted
from warodds.rosters.lists.tables import Table
from warodds.rosters.names import loose_key
from warodds.rosters.table import TOTAL, in_brief
from warodds.rosters.values import REMEDIES, CellError
from warodds.sheets import notation
from warodds.sheets.cells import Cell, CellKind, Row, column_letter

MOST_GAMES, MOST_PLAYERS = 2000, 200
COMMENT = "#"
NOBODY = {"n a", "none", "unknown", "anonymous", "tbd", "nessuno", "sconosciuto", "anonimo", "brak", "nieznany"}
NAMED_INPUT = re.compile(r"^(?:a|b|scenario): ")

Value = TypeVar("Value")


class Playtest(NamedTuple):
    """One game that was played."""

    row: int
    matchup: Matchup
    winner: Winner
    players: tuple[str | None, ...]
    date: str | None
    notes: str | None


class Log(NamedTuple):
    """`notes` says what was skipped or left unused."""

    source: str
    games: list[Playtest]
    notes: list[str]


def read_log(table: Table, staging: Staging) -> Log:
    problems = list(heading_problems(table))
    if lacking(table.columns):
        raise RosterError(problems)
    reader = _Reader(table, staging)
    if problems := [*problems, *reader.problems]:
        raise RosterError(problems)
    of_the_file = (note.replace("--encoding", "--log-encoding") for note in table.book.notes)
    return Log(table.source, reader.games, [*of_the_file, *reader.notes()])


class _Reader:
    """Reads everything, so that all the problems can be given at once."""

    def __init__(self, table: Table, staging: Staging) -> None:
        self._table, self._staging, self._headings = table, staging, table.sheet.rows[table.number]
        self._places = {name: place for place, name in reversed(list(table.columns.items()))}
        self._skipped: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._players: dict[str, str] = {}
        self._overruled: dict[int, str] = {}
        self.games: list[Playtest] = []
        self.problems: list[Problem] = []
        self._check_length()
        for number, row in table.sheet.rows.items():
            if number != table.number:
                self._read_row(number, row)
        if len(self._players) > MOST_PLAYERS:
            limit = f"it names {len(self._players):,} players, and the limit is {MOST_PLAYERS}."
            self.problems.append(Problem(table.source, f"{limit} Leave blank those who played least."))

    def notes(self) -> Iterator[str]:
        table = self._table
        if len(table.book.sheets) > 1:
            yield f"read the sheet {table.sheet.name!r}."
        for reason, rows in self._skipped.items():
            yield f"skipped {reason}: {_rows(rows)}."
        rows_read = [self._headings, *(table.sheet.rows[game.row] for game in self.games)]
        set_aside = {place for place, cell in self._headings.items() if notation.is_set_aside(cell.text)}
        unused = sorted({place for row in rows_read for place in row} - table.columns.keys() - set_aside)
        if self._overruled:
            yield f"took the winner as typed, though the scores say otherwise: {_rows(self._overruled)}."
        names = [quoted(self._headings[at].text) if at in self._headings else column_letter(at) for at in unused]
        if names:
            yield f"did not use the {'column' if len(names) == 1 else 'columns'} {listed(names, 'and')}."

    def _check_length(self) -> None:
        rows, needed = (
            self._table.sheet.rows,
            {self._places[name] for name in (*SIDES, "winner") if name in self._places},
        )
        games = sum(number > self._table.number and needed <= row.keys() for number, row in rows.items())
        if games > MOST_GAMES:
            limit = f"it has {games:,} games, and the limit is {MOST_GAMES:,}. Keep those of the latest rules."
            raise RosterError([Problem(self._table.source, limit)])

    def _read_row(self, number: int, row: Row) -> None:
        if reason := self._why_skipped(number, row):
            self._skipped[reason][number] = next(iter(row.values())).text
        elif self._is_heading(number):
            remedy = f"These column names differ from those in row {self._table.number}. Give each table its own sheet."
            self._problem(number, "", remedy)
        else:
            self._read_game(number)

    def _why_skipped(self, number: int, row: Row) -> str | None:
        """A team proves that a row is meant as a game, whatever it looks like."""
        if number < self._table.number:
            return "what stands above the column names"
        if self._is_heading(number):
            return "repeated column names" if columns_in(self._table.sheet, number) == self._table.columns else None
        own = [cell.text for name in FORM.required if (cell := self._cell(number, name)) and not cell.merged]
        first, side_a = next(iter(row.values())).text, self._cell(number, "a")
        teams = [cell for name in SIDES if (cell := self._cell(number, name)) and self._team_in(cell.text)]
        if side_a and side_a.text.startswith(COMMENT) and not self._team_in(side_a.text):
            return f"examples and comments, which begin with {COMMENT}"
        if not own or (len(own) == 1 and not teams):
            return "headings and notes, which have no lists"
        return "totals" if not teams and TOTAL.fullmatch(notation.words(first)) else None

    def _is_heading(self, number: int) -> bool:
        return not lacking(columns_in(self._table.sheet, number))

    def _read_game(self, number: int) -> None:
        before = len(self.problems)
        a, b = (self._read(number, side, self._staging.team, "Give a list, as in '4 Trooper'.") for side in SIDES)
        teams = (a, b) if a and b else None
        players = tuple(self._read(number, name, self._player) for name in PLAYERS)
        winner = self._read(number, "winner", lambda text: read_winner(text, teams, players, self._team_in))
        winner = self._by_scores(number) if self._cell(number, "winner") is None else self._typed(number, winner)
        scenario = self._read(number, "scenario", self._scenario)
        if len(self.problems) > before or not teams:
            return
        matchup = Matchup(teams, scenario)
        if refusal := self._staging.why_not(matchup):
            self._problem(number, refusal[0] if refusal[:3] in ("a: ", "b: ") else "", _as_remedy(refusal))
        elif winner is None:
            self._skipped["games with no winner yet"][number] = f"{a} against {b}"
        else:
            date, notes = (self._remarks(number, name) for name in ("date", "notes"))
            self.games.append(Playtest(number, matchup, winner, players, date, notes))

    def _by_scores(self, number: int) -> Winner | None:
        if not any(self._cell(number, name) for name in SCORES):
            return None
        a, b = (self._read(number, name, read_score, "Give both scores, or the winner.") for name in SCORES)
        return None if a is None or b is None else winner_by(a, b)

    def _typed(self, number: int, winner: Winner | None) -> Winner | None:
        """It stands against the scores, since a player who is ahead may concede."""
        texts = [cell.text for name in SCORES if (cell := self._cell(number, name))]
        with suppress(CellError):
            if len(texts) == len(SCORES) and winner_by(*map(read_score, texts)) != winner:
                self._overruled[number] = " to ".join(texts)
        return winner

    def _read(self, number: int, column: str, read: Callable[[str], Value], if_blank: str = "") -> Value | None:
        cell = self._cell(number, column)
        try:
            if cell and cell.kind in REMEDIES:
                raise CellError(REMEDIES[cell.kind])
            if not cell and if_blank:
                raise CellError(f"It is missing. {if_blank}")
            return read(cell.shown or cell.text) if cell else None
        except (CellError, InputError) as error:
            self._problem(number, column, _as_remedy(str(error)))
            return None

    def _cell(self, number: int, column: str) -> Cell | None:
        cell = self._table.sheet.rows[number].get(self._places.get(column, -1))
        return None if cell is None or notation.is_dash(cell.text) else cell

    def _remarks(self, number: int, column: str) -> str | None:
        """As typed. No figure rests on them, so they cannot be wrong."""
        row, columns = self._table.sheet.rows[number], self._table.columns
        cells = (cell for place, cell in row.items() if columns.get(place) == column)
        return (
            "; ".join(each.shown if each.shown and each.kind is CellKind.NUMBER else each.text for each in cells)
            or None
        )

    def _team_in(self, text: str) -> Team[Any] | None:
        with suppress(InputError):
            return self._staging.team(text)
        return None

    def _player(self, text: str) -> str | None:
        """In the form in which the name first came."""
        is_nobody = not text.strip("?") or notation.words(text) in NOBODY
        return None if is_nobody else self._players.setdefault(loose_key(text), text)

    def _scenario(self, text: str) -> str | None:
        """A file is looked for beside the log first."""
        beside = Path(self._table.source).parent / text
        with suppress(OSError, ValueError):
            text = str(beside) if beside.suffix and beside.is_file() else text
        return None if notation.is_nothing(text) else self._staging.scenario(text)

    def _problem(self, number: int, column: str, remedy: str) -> None:
        table, cell = self._table, self._cell(number, column)
        heading = self._headings[self._places[column]].text if column else ""
        self.problems.append(Problem(table.source, remedy, table.sheet.name, number, "", heading, cell and cell.text))


def _rows(rows: dict[int, str]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(in_brief(rows), 'and')}"


def _as_remedy(refusal: str) -> str:
    """On one line, and without the input's name, since the cell is named."""
    text = " ".join(NAMED_INPUT.sub("", refusal).splitlines())
    return f"The{text[3:]}" if text.startswith("the ") else text
