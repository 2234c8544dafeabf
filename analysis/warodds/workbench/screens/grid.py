"""One table of the roster as a grid that edits like a spreadsheet. `static/workbench.js` is its other half."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from warodds.balance.repricing.details import price_range
from warodds.balance.repricing.results import Worth
from warodds.errors import InputError
from warodds.language import say
from warodds.publish.balance import figures
from warodds.publish.balance.tables import verdict_text
from warodds.publish.balance.watching import interval_text, worth_text
from warodds.questions.inputs import Bounded, Input, sentence_case
from warodds.rosters.editing.panes import Pane, Rows
from warodds.rosters.editing.working_copy import Spot, WorkingCopy
from warodds.rosters.origin import UNITS
from warodds.sheets.cells import column_letter
from warodds.workbench.bench import Snapshot
from warodds.workbench.pictures import LOOKS
from warodds.workbench.repricer import Shown
from warodds.workbench.screens.tab import Tab

Record = dict[str, Any]

PRICED = (UNITS, "options")
LETTER_PIXELS, PADDING, NARROWEST, WIDEST = 7.2, 22, 44, 260
ROUGHLY = "\N{ALMOST EQUAL TO} "


class SheetGrid:
    """The grid of the pane of that `number`. Only the rows that differ from those last sent are sent again."""

    def __init__(self, tab: Tab, number: int, faction: str | None) -> None:
        self._tab, self._bench, self._number, self.faction = tab, tab.bench, number, faction
        self._generation, self._pane = tab.bench.snapshot.generation, tab.bench.snapshot.panes[number]
        self._sent: dict[int, Record] | None = None
        self._columns: list[Record] = []
        self._drawn_from: object = None
        self._is_ready, self._answered = False, 0
        with ui.element().classes("sheet") as frame:
            self._grid = ui.aggrid(OPTIONS | {"context": {"frame": frame.html_id}}, auto_size_columns=False)
        self._grid.on("gridReady", self._on_ready, [])
        frame.on("typed", self._on_typed, js_handler="event => emit(event.detail)")
        frame.on("pasted", self._on_pasted, js_handler="event => emit(event.detail)")
        frame.on("chosen", lambda event: self._on_chosen(event.args), js_handler="event => emit(event.detail)")
        tab.watch(frame, self._look)

    def search(self, words: str) -> None:
        self._call("search", words)

    def filter(self, faction: str | None) -> None:
        self.faction, self._sent, self._drawn_from = faction, None, None

    def focus(self, row: int, place: int | None) -> None:
        self._call("focus", str(row), f"c{self._first_place if place is None else place}")

    def new_row(self) -> None:
        self._call("focus", str(self._pane.next_row(self._bench.desk.copy)), f"c{self._first_place}", True)

    async def copy_rows(self) -> None:
        copy, chosen = self._bench.desk.copy, await self._chosen_rows()
        rows, first, naming = self._pane.rows(copy), self._pane.next_row(copy), self._naming_place
        cells = {
            self._pane.spot(first + turn, place): say("{name} copy", name=text) if place == naming else text
            for turn, row in enumerate(chosen)
            for place, text in rows[row].items()
        }
        self._type(cells)
        if cells:
            self.focus(first, naming)

    async def delete_rows(self) -> None:
        chosen = await self._chosen_rows()
        rows = self._pane.rows(self._bench.desk.copy)
        self._type({self._pane.spot(row, place): "" for row in chosen for place in rows[row]})

    def add_column(self, name: str) -> None:
        self._type({self._pane.spot(self._pane.heading_row, self._pane.next_place(self._bench.desk.copy)): name})

    @property
    def _first_place(self) -> int:
        return min(self._pane.columns)

    @property
    def _naming_place(self) -> int:
        named = (place for column in ("option", "name", "rule") for place in self._pane.places(column))
        return next(named, self._first_place)

    async def _chosen_rows(self) -> list[int]:
        ids = await ui.run_javascript(f"workbench.chosenRows({self._grid.id})", timeout=10)
        rows = self._pane.rows(self._bench.desk.copy)
        if not (chosen := [row for row in map(int, ids) if row in rows]):
            ui.notify(say("Click a row first."))
        return chosen

    def _call(self, function: str, *arguments: object) -> None:
        given = ", ".join(map(json.dumps, (self._grid.id, *arguments)))
        self._grid.client.run_javascript(f"workbench.{function}({given})")

    def _on_ready(self) -> None:
        self._is_ready, self._columns = True, []
        self.filter(self.faction)
        self._tab.refresh()

    def _on_chosen(self, row: Any) -> None:
        name, subject = self._bench.snapshot.names.get((self._number, int(row))), self._bench.subject
        if name and subject:
            self._tab.go("unit", subject.roster[name].base_unit.name)

    def _on_typed(self, event: GenericEventArguments) -> None:
        self._answered = int(event.args["turn"])
        self._type_at([event.args["row"]], [event.args["column"]], [[str(event.args["text"])]])

    def _on_pasted(self, event: GenericEventArguments) -> None:
        """`rows` and `columns` are those on the screen, from the cell that has the focus."""
        try:
            block = [
                row or [""] for row in csv.reader(io.StringIO(str(event.args["text"]), newline=""), delimiter="\t")
            ]
        except csv.Error as error:
            return self._tab.complain(str(error))
        headings = [self._pane.headings.get(int(column[1:]), "").casefold() for column in event.args["columns"]]
        if (
            len(block) > 1
            and len(block[0]) > 1
            and [each.strip().casefold() for each in block[0]] == headings[: len(block[0])]
        ):
            del block[0]
        return self._type_at(event.args["rows"], event.args["columns"], block)

    def _type_at(self, rows: Sequence[str], columns: Sequence[str], block: Sequence[Sequence[str]]) -> None:
        """Past the last row, it goes on into new ones."""
        pane, copy = self._pane, self._bench.desk.copy
        numbers, places = [int(row) for row in rows], [int(column[1:]) for column in columns]
        is_known = all(number in (self._sent or {}) for number in numbers[: len(block)])
        if not is_known or {f"c{place}" for place in places} - {each["colId"] for each in self._columns}:
            self.filter(self.faction)
            return self._tab.complain(say("The table has just changed, so that was not typed. Try again."))
        first_new = max(pane.next_row(copy), *(number + 1 for number in numbers))
        numbers += range(first_new, first_new + len(block) - len(numbers))
        if self._sent and len(block) == 1:
            self._sent[numbers[0]] = {}  # what was typed is on the screen, even if it is refused
        if any(text.strip() for row in block for text in row[len(places) :]):
            self._drawn_from = None
            return self._tab.complain(say("That has more columns than there are from here to the right."))
        cells = {
            pane.spot(number, place): text
            for number, row in zip(numbers, block, strict=False)
            for place, text in zip(places, row, strict=False)
        }
        return self._type(cells)

    def _type(self, cells: Mapping[Spot, str]) -> None:
        def edit() -> None:
            if self._bench.desk.generation != self._generation:
                raise InputError(say("The table has just changed, so that was not typed. Try again."))
            self._bench.desk.edit(cells)

        self._drawn_from = None
        self._tab.change(edit)

    def _look(self) -> None:
        bench, snapshot = self._bench, self._bench.snapshot
        (copy, generation), shown, edition = bench.desk.state, bench.repricer.shown, bench.edition
        sources = copy, snapshot, shown, edition
        if (
            not self._is_ready
            or sources == self._drawn_from
            or not generation == snapshot.generation == self._generation
        ):
            return
        self._drawn_from, self._pane = sources, snapshot.panes[self._number]
        rows = self._pane.rows(copy)
        records = self._records(rows, copy, snapshot, shown)
        columns = _columns(self._pane, rows, any(each["why"] for each in records.values()))
        sent, self._sent = self._sent or {}, records
        update: Record = {
            "rows": [each for number, each in records.items() if sent.get(number) != each],
            "removed": [number for number in sent if number not in records],
            "isWhole": not sent,
            "last": max(records),
            "answered": self._answered,
            "stale": shown.edition != edition,
        }
        if [each["colId"] for each in columns] != [each["colId"] for each in self._columns]:
            self._columns = update["columns"] = columns
        self._call("update", update)

    def _records(self, rows: Rows, copy: WorkingCopy, snapshot: Snapshot, shown: Shown) -> dict[int, Record]:
        """The last is blank, to type a new row in."""
        pane = self._pane
        records: dict[int, Record] = {
            number: {"id": str(number), "why": "", "marks": {}} | {f"c{place}": text for place, text in row.items()}
            for number, row in (rows | {pane.next_row(copy): dict[int, str]()}).items()
            if self._is_of_the_faction(number, row)
        }
        records[max(records)]["isNew"] = True
        for spot in (each for each in copy.edits if each[:2] == (pane.file, pane.sheet) and each.row in records):
            records[spot.row]["marks"][f"c{spot.column}"] = "edited"
        for number, place, problem in pane.problems_among(snapshot.problems):
            if record := records.get(number):
                said = _remedy(pane, place, problem.remedy)
                record["why"] = f"{record['why']} {problem.column}: {said}".strip() if problem.column else said
                record["marks"] |= {} if place is None else {f"c{place}": "bad"}
        for number, record in records.items():
            name = snapshot.names.get((self._number, number), "")
            if worth := shown.worths.get(name):
                record |= _price_cells(name, worth, shown.rough, (shown.variants or {}).get(name))
            elif not name and record["marks"] and pane.table == UNITS and snapshot.copy is copy and snapshot.draft:
                record["verdict"] = say("no stats, so not a unit")
        return records

    def _is_of_the_faction(self, number: int, row: Mapping[int, str]) -> bool:
        """A row that has none yet is shown with any, and one that is on view stays when its faction is typed over."""
        own = self._bench.snapshot.factions.get((self._number, number))
        return not (self.faction and own and row) or own == self.faction or number in (self._sent or {})


OPTIONS: Record = {
    "defaultColDef": {
        "cellDataType": False,
        "resizable": True,
        "suppressMovable": True,
        ":comparator": "workbench.compare",
    },
    "columnDefs": [],
    "rowData": [],
    ":columnTypes": "workbench.columnTypes",
    ":getRowId": "row => row.data.id",
    ":onGridReady": "workbench.prepare",
    "rowSelection": {"mode": "multiRow", "checkboxes": False, "headerCheckbox": False, "enableClickSelection": True},
    "enterNavigatesVerticallyAfterEdit": True,
    "stopEditingWhenCellsLoseFocus": True,
    "suppressStartEditOnTab": True,
    "suppressModelUpdateAfterUpdateTransaction": True,
    "suppressScrollOnNewData": True,
    "suppressNoRowsOverlay": True,
    "animateRows": False,
    "tooltipShowDelay": 400,
    "headerHeight": 36,
    ":singleClickEdit": "matchMedia('(pointer: coarse)').matches",
    ":getRowHeight": "workbench.rowHeight",
    ":postSortRows": "workbench.keepOrder",
}


def _remedy(pane: Pane, place: int | None, remedy: str) -> str:
    """The reader speaks English. Its commonest remedy is put in the page's language."""
    declared = pane.known.get(pane.columns.get(-1 if place is None else place, ""))
    return remedy.replace(f"Give {declared.allowed}.", _what_to_give(declared)) if declared else remedy


def _what_to_give(declared: Input[Any]) -> str:
    if isinstance(declared, Bounded) and declared.allowed.startswith("a whole number from"):
        return say("Give a whole number from {low} to {high}.", low=declared.lowest, high=declared.highest)
    return say("Give {allowed}.", allowed=declared.allowed)


def _price_cells(name: str, worth: Worth, rough: frozenset[str] | None, variants: list[Record] | None) -> Record:
    """A rough price has no verdict. While there are rough ones, any other is old."""
    cells = {"fair": worth_text(worth), "interval": interval_text(worth)}
    if worth.fair_points is None:
        cells = {"fair": figures.BLANK, "interval": ""}
    if rough is not None:
        state = "rough" if name in rough else "old"
        return cells | {
            "fair": ROUGHLY * (name in rough) + cells["fair"],
            "verdict": say("rough") * (name in rough),
            "state": state,
        }
    if variants and worth.fair_points:
        cells["range"] = figures.point_range(*price_range(worth.fair_points, variants), worth.fair_points)
    verdict = verdict_text(worth._asdict() | {"verdict": worth.standing})
    remark = " ".join(filter(None, [worth.reason, worth.caveat]))
    return cells | {
        "verdict": verdict + " *" * bool(remark),
        "look": LOOKS.get(worth.verdict, ""),
        "remark": remark,
        "state": "current",
    }


def _columns(pane: Pane, rows: Rows, has_problems: bool) -> list[Record]:
    places = sorted({*pane.headings, *(place for row in rows.values() for place in row)})
    naming = {place for column in ("name", "unit", "option", "rule") for place in pane.places(column)}
    number = {"colId": "id", "headerName": "", "width": 44, "pinned": "left", "type": "rowNumber"}
    cells = [_column(pane, place, rows) | ({"pinned": "left"} if place in naming else {}) for place in places]
    if pane.table not in PRICED:
        return [number, *cells, *[{"colId": "why", "headerName": "", "width": 400, "type": "why"}] * has_problems]
    hints = {
        "fair": say("The points at which it is neither a bargain nor a waste. Click a figure to see why."),
        "interval": say("How far more fights could move that figure."),
        "range": say("Its lowest and highest worth over scenarios, army sizes and tactics."),
        "verdict": say("Its points against its worth. A star marks a remark: point at it to read it."),
    }
    titles = {
        "fair": say("fair points"),
        "interval": say("95% interval"),
        "range": say("range"),
        "verdict": say("verdict"),
    }
    widths = {"fair": 92, "interval": 108, "range": 108, "verdict": 132}
    prices = (name for name in titles if name != "range" or pane.table == UNITS)
    return [
        number,
        *cells,
        *(
            {"colId": n, "headerName": titles[n], "headerTooltip": hints[n], "width": widths[n], "type": n}
            for n in prices
        ),
    ]


def _column(pane: Pane, place: int, rows: Rows) -> Record:
    heading, declared = pane.headings.get(place, column_letter(place)), pane.known.get(pane.columns.get(place, ""))
    texts = [row[place] for row in rows.values() if place in row]
    letters = max(len(heading) + 1, *map(len, texts), 0 if texts else 8)
    hint = f"{sentence_case(declared.meaning)}. {_what_to_give(declared)}" if declared else ""
    return {
        "colId": f"c{place}",
        "headerName": heading,
        "headerTooltip": hint if place in pane.columns else say("This column is not played."),
        "width": round(min(max(letters * LETTER_PIXELS + PADDING, NARROWEST), WIDEST)),
        "type": "cell",
    }
