"""The roster: its prices in a picture, what the last edit moved, and its tables."""

from collections.abc import Sequence
from typing import Any

from nicegui import ui

from warodds.balance.rebalancing import rounded_points
from warodds.balance.repricing.results import Change
from warodds.language import phrase, say
from warodds.publish.balance import figures, sentences
from warodds.publish.balance.watching import change_text, is_news, worth_text
from warodds.publish.blocks import Paragraph, Table
from warodds.rosters.editing.applying import with_points
from warodds.rosters.editing.panes import Pane
from warodds.rosters.lists.armoury import armoury_of
from warodds.rosters.lists.reading import forms_of
from warodds.rosters.origin import UNITS
from warodds.workbench.grid_content import ROUGHLY
from warodds.workbench.pictures import price_picture
from warodds.workbench.screens import parts
from warodds.workbench.screens.grid import SheetGrid
from warodds.workbench.screens.parts import box, button, card, text
from warodds.workbench.screens.tab import Tab

TITLES = {
    UNITS: phrase("Units"),
    "weapons": phrase("Weapons"),
    "special": phrase("Special rules"),
    "options": phrase("Options"),
}
MOST_MOVES = 40


class RosterScreen:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._bench = tab, tab.bench
        self._table: int | str = 0
        self._faction: str | None = None
        self._words = ""
        self._grid: SheetGrid | None = None
        bench, repricer = tab.bench, tab.bench.repricer
        with box("overview"):
            with ui.element("section").classes("card prices"):
                tab.live(
                    lambda: (repricer.shown, self._is_stale, bench.has_stopped, self._faction),
                    self._prices,
                    "stack fill",
                )
            with card(say("What moved"), classes="moves"):
                tab.live(lambda: (repricer.shown.news, self._is_stale), self._moves, "scroll")
        with ui.element("section").classes("card tables"):
            tab.live(lambda: (self._table, self._layout), self._tables, "stack fill")

    @property
    def _is_stale(self) -> bool:
        return self._bench.repricer.shown.edition != self._bench.edition

    @property
    def _layout(self) -> object:
        snapshot = self._bench.snapshot
        return snapshot.generation, [(each.table, each.file, each.sheet) for each in snapshot.panes]

    def _prices(self) -> None:
        shown, names = self._bench.repricer.shown, self._bench.snapshot.names
        factions = self._bench.snapshot.factions
        units = (name for at, name in names.items() if not at[0] and self._faction in (None, factions[at]))
        worths = {name: shown.worths[name] for name in units if name in shown.worths}
        with box("card-head"):
            if shown.prices and self._bench.has_prices:
                text(sentences.headline(shown.prices), tag="h2")
            else:
                title = say("Old prices") if self._is_stale else say("Rough prices")
                text(title if worths else say("Prices"), tag="h2")
            apply = button(say("Apply all fair points"), lambda: self._tab.change(self._apply_all), "done_all")
            apply.set_enabled(self._bench.has_prices)
        if not (shown.prices and worths):
            waiting = say("Each unit is fighting all the others. Meanwhile you can edit the roster.")
            text(say("There are no prices yet.") if self._bench.has_stopped else waiting, "empty")
            return
        is_rough = shown.rough is not None
        variants = {} if is_rough else shown.variants or {}
        picture = price_picture(worths, variants, shown.prices.basis.tolerance, is_rough=is_rough)
        drawn = parts.drawn("columns", picture, on_pick=lambda name: self._tab.go("unit", name))
        drawn.classes("figures fill" + " stale" * self._is_stale)
        with box("key"):
            if picture.band:
                text(say("Below the band: too cheap"), "cheap", "span")
                text(say("Above it: too dear"), "dear", "span")
            if variants and picture.has_names:
                text(say("Range over scenarios, army sizes and tactics"), "line", "span")
            if left_out := len(worths) - len(picture.bars):
                text(say("Units not drawn: {count}", count=left_out), tag="span")

    def _apply_all(self) -> None:
        subject, shown = self._bench.subject, self._bench.repricer.shown
        if not (subject and shown.priced and shown.edition == subject.edition and shown.rough is None):
            return
        fair = rounded_points(shown.priced.pricing, shown.priced.upgrades, self._bench.choices.get("step", 1))
        cells = with_points(subject.copy, subject.roster, {unit.name: points for unit, points in fair.items()})
        self._bench.desk.edit(cells)
        done = say("The fair points are in the roster. Undo brings the old ones back.")
        ui.notify(done if cells else say("No price changed."))

    def _moves(self) -> None:
        news = self._bench.repricer.shown.news
        if not news:
            text(say("Change a cell below, and see here what it does to the prices."), "empty")
            return
        changes = sorted((each for each in news.changes if is_news(each, news)), key=lambda each: not each.edit)
        with box("figures stack" + " stale" * self._is_stale):
            for name in news.sources:
                text(say("{name} has changed.", name=name), "hint")
            if news.prices and news.scale is not None:
                sentence = phrase("All prices moved by {change}, to stay on the roster's own scale. Besides that:")
                text(say(sentence, change=figures.change(news.scale)), "hint")
            for change in changes[:MOST_MOVES]:
                _move(change, is_rough=not news.prices, is_rescaled=news.scale is not None)
            if len(changes) > MOST_MOVES:
                text(say("Rows left off: {count}.", count=len(changes) - MOST_MOVES), "hint")
            if not changes:
                text(say("No price has clearly moved."), "hint")

    def _tables(self) -> None:
        panes, self._grid = self._bench.snapshot.panes, None
        if not panes:
            return
        subject = self._bench.subject
        kind = subject and subject.game.unit
        lacking = [name for name in (forms_of(kind) if kind else ()) if all(each.table != name for each in panes)]
        choices: dict[int | str, str] = {number: _title(pane, panes) for number, pane in enumerate(panes)}
        choices |= {name: say(TITLES[name]) for name in lacking}
        self._table = self._table if self._table in choices else 0
        with box("toolbar"):
            with box("switch").props("role=tablist"):
                for key, title in choices.items():
                    self._switch(key, title)
            if isinstance(self._table, int):
                self._tools(panes[self._table])
        self._tab.live(lambda: (self._bench.snapshot.problems, self._table), self._problems_elsewhere, "stack")
        if isinstance(self._table, str):
            hint = say(
                "This roster has no such table. Add a sheet for it to the workbook, or give its file with --{flag}. "
                "The manual's page on army lists shows its columns.",
                flag=self._table,
            )
            text(hint, "empty fill")
        else:
            self._grid = SheetGrid(self._tab, self._table, self._faction, self._words)

    def _switch(self, key: int | str, title: str) -> None:
        def choose() -> None:
            self._table, self._words = key, ""
            self._tab.refresh()

        made = ui.button(title, on_click=choose, color=None).props("flat no-caps role=tab")
        made.props(f"aria-selected={str(key == self._table).lower()}").classes("absent" * isinstance(key, str))

    def _tools(self, pane: Pane) -> None:
        def grid() -> SheetGrid:
            assert self._grid
            return self._grid

        def factions() -> list[str]:
            return sorted({each for each in self._bench.snapshot.factions.values() if each})

        def choose(faction: str) -> None:
            self._faction = faction or None
            grid().filter(self._faction)
            self._tab.refresh()

        def faction_filter() -> None:
            if self._faction and self._faction not in factions():
                choose_nothing()
            if len(factions()) > 1 and pane.table in (UNITS, "options"):
                options = {"": say("All factions")} | {each: each for each in factions()}
                parts.choice(say("Faction"), options, self._faction or "", choose).classes("faction")

        def find(words: str) -> None:
            self._words = words
            grid().search(words)

        def choose_nothing() -> None:
            self._faction = None
            if self._grid:
                self._grid.filter(None)

        def lacking() -> list[str]:
            now = next((each for each in self._bench.snapshot.panes if each.spot(0, 0) == pane.spot(0, 0)), pane)
            return [name for name in now.known if name not in now.columns.values()]

        def column_menu() -> None:
            if names := lacking():
                with parts.icon_button(say("Add a column"), None, "view_week"), ui.menu():
                    for name in names:
                        ui.menu_item(name, lambda name=name: grid().add_column(name))

        self._tab.live(factions, faction_filter)
        parts.field(say("Find"), self._words, find).props("clearable").classes("find")
        button(say("New row"), lambda: grid().new_row(), "add")
        parts.icon_button(say("Copy the row"), lambda: grid().copy_rows(), "content_copy")
        parts.icon_button(say("Delete the row"), lambda: grid().delete_rows(), "delete_outline")
        self._tab.live(lacking, column_menu)
        parts.icon_button(say("Notes and help"), lambda: self._notes(pane), "help_outline")

    def _problems_elsewhere(self) -> None:
        """Those that are not in the rows on view."""
        snapshot = self._bench.snapshot
        placed = [list(pane.problems_among(snapshot.problems)) for pane in snapshot.panes]
        for number, own in enumerate(placed):
            if own and number != self._table:
                title = _title(snapshot.panes[number], snapshot.panes)
                parts.notice(say("Cells to put right under {table}: {count}.", table=title, count=len(own)), "error")
        known = {problem for own in placed for *_, problem in own}
        for problem in [each for each in snapshot.problems if each not in known][:3]:
            parts.notice(" ".join(filter(None, [problem.column and f"{problem.column}:", problem.remedy])), "error")

    def _notes(self, pane: Pane) -> None:
        snapshot, prices, subject = self._bench.snapshot, self._bench.repricer.shown.prices, self._bench.subject
        keys = say(
            "Type over a cell, or press Enter to edit it. Ctrl+V pastes from a spreadsheet, Ctrl+Z undoes, and Ctrl+S "
            "saves. Click a heading to sort, or point at it to learn what it holds."
        )
        shown: list[Any] = [Paragraph([keys])]
        if snapshot.notes:
            shown += [
                Paragraph([say("How the roster was read")], True),
                Paragraph([each[0].upper() + each[1:] for each in snapshot.notes]),
            ]
        if prices and self._bench.has_prices:
            shown += [Paragraph([say("What the prices rest on")], True), Paragraph(sentences.basis_lines(prices.basis))]
        if subject and pane.table in ("special", "weapons"):
            words = [[str(cell or "") for cell in row[1:]] for row in armoury_of(subject.game.unit).vocabulary()]
            shown += [Table(say("What a cell may hold"), ["", "", ""], words, 3)] * bool(words)
        with parts.dialog(say("Notes and help"), wide=True):
            parts.blocks(shown)


def _title(pane: Pane, panes: Sequence[Pane]) -> str:
    """A table that is on several sheets goes by their names."""
    return pane.sheet if sum(each.table == pane.table for each in panes) > 1 else say(TITLES[pane.table])


def _move(change: Change, *, is_rough: bool, is_rescaled: bool) -> None:
    with box("move-line"):
        with box("what"):
            text(change.name, tag="strong")
            text(change.edit or "", "hint", "span")
        if change.new:
            was = f"{worth_text(change.old)} \N{RIGHTWARDS ARROW} " if change.old else ""
            with box("by"):
                text(was + ROUGHLY * is_rough + worth_text(change.new), tag="strong")
                verdict = say(change.new.standing) if change.has_new_verdict else ""
                by = change_text(change) if change.moved or not verdict else ""
                by = say("{change} against the rest", change=by) if is_rescaled and by.endswith("%") else by
                told = ", ".join(filter(None, [by.strip("-") and by, verdict]))
                text(say("rough") if is_rough else told, "hint", "span")
