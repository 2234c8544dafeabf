"""One table of the roster as a grid that edits like a spreadsheet. `static/workbench.js` is its other half."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from warodds.errors import InputError
from warodds.language import say
from warodds.rosters.editing.working_copy import Spot
from warodds.workbench.grid_content import Record, columns_of, records_of
from warodds.workbench.screens.tab import Tab


class SheetGrid:
    """The grid of the pane of that `number`. Only the rows that differ from those last sent are sent again."""

    def __init__(self, tab: Tab, number: int, faction: str | None, words: str) -> None:
        self._tab, self._bench, self._number, self.faction, self._words = tab, tab.bench, number, faction, words
        self._generation, self._pane = tab.bench.snapshot.generation, tab.bench.snapshot.panes[number]
        self._sent: dict[int, Record] | None = None
        self._columns: list[Record] = []
        self._drawn_from: object = None
        self._is_ready, self._answered = False, 0
        with ui.element().classes("sheet") as frame:
            context = {"frame": frame.html_id, "table": number}
            self._grid = ui.aggrid(OPTIONS | {"context": context}, auto_size_columns=False)
        self._grid.on("gridReady", self._on_ready, [])
        frame.on("typed", self._on_typed, js_handler="event => emit(event.detail)")
        frame.on("pasted", self._on_pasted, js_handler="event => emit(event.detail)")
        frame.on("chosen", lambda event: self._on_chosen(event.args), js_handler="event => emit(event.detail)")
        tab.watch(frame, self._look)

    def search(self, words: str) -> None:
        self._words = words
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
        self.search(self._words)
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
        on_view = {number: row for number, row in rows.items() if self._is_of_the_faction(number)}
        records = records_of(self._number, on_view, copy, snapshot, shown)
        columns = columns_of(self._pane, rows, any(each["why"] for each in records.values()))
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
            update["columns"] = columns
        else:
            pairs = zip(columns, self._columns, strict=True)
            update["wider"] = {new["colId"]: new["width"] for new, old in pairs if new["width"] > old["width"]}
        self._columns = columns
        self._call("update", update)

    def _is_of_the_faction(self, number: int) -> bool:
        """A row that has none yet is shown with any, and one that is on view stays when its faction is typed over."""
        own = self._bench.snapshot.factions.get((self._number, number))
        return not (self.faction and own) or own == self.faction or number in (self._sent or {})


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
