"""Saving, and what to do when another program has saved too."""

from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from warodds.errors import WaroddsError
from warodds.language import say
from warodds.publish.blocks import Table
from warodds.questions.inputs import sentence_case
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button, text
from warodds.workbench.screens.tab import Tab

MOST_CLASHES = 12


class Saver:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._bench, self._desk = tab, tab.bench, tab.bench.desk

    async def save(self) -> None:
        if self._desk.theirs:
            self._tab.complain(say("Another program has saved the file. Say first what to do about that."))
        elif not self._desk.can_save_in_place:
            self.save_as()
        elif self._desk.copy.edits and (problem := await self._write(lambda: self._desk.save(self._bench.kinds))):
            with parts.dialog(say("It was not saved")) as dialog:
                parts.notice(problem, "error")
                text(say("Your edits are still here."))
                button(say("Save under another name"), self.save_as).on_click(dialog.close).classes("start")

    def save_as(self) -> None:
        stem = Path(self._desk.name).stem + ("-2" if self._desk.can_save_in_place else "")
        self._ask_for_a_name(stem, lambda name: self._desk.save_as(name, self._bench.kinds))

    def conflict(self) -> None:
        desk = self._desk
        if not desk.theirs:
            return
        with ui.element("section").classes("card conflict").props("role=alertdialog"):
            text(say("{name} was saved by another program, and you have unsaved edits here.", name=desk.name), tag="h2")
            if isinstance(desk.merge, str):
                text(sentence_case(desk.merge))
            elif clashes := list(desk.merge.clashes.values()):
                text(say("If you keep both, these cells get your values. One Undo then gives them the file's."))
                header = [say("row"), say("column"), say("in the file"), say("yours")]
                parts.blocks([Table("", header, clashes[:MOST_CLASHES], 4)])
                if len(clashes) > MOST_CLASHES:
                    text(say("Rows left off: {count}.", count=len(clashes) - MOST_CLASHES), "hint")
            else:
                text(say("No cell was changed in both, so nothing need be lost."))
            with box("toolbar"):
                if not isinstance(desk.merge, str):
                    button(say("Keep both"), self._combine, "merge", main=True)
                button(say("Save mine as a copy, and open the file"), self._set_aside)

    async def _combine(self) -> None:
        try:
            await self._tab.slowly(lambda: self._desk.combine(self._bench.kinds))
        except WaroddsError as error:
            self._tab.complain(str(error))

    def _set_aside(self) -> None:
        stem = f"{Path(self._desk.name).stem}-mine"
        self._ask_for_a_name(stem, lambda name: self._desk.set_mine_aside(name, self._bench.kinds))

    def _ask_for_a_name(self, stem: str, write: Callable[[str], list[str]]) -> None:
        async def attempt() -> None:
            typed = name.value.strip()
            if problem := await self._write(lambda: write(typed)):
                complaint.clear()
                with complaint:
                    parts.notice(problem, "error")
            else:
                dialog.close()

        ending = Path(self._desk.name).suffix if self._desk.can_save_in_place else ".xlsx"
        with parts.dialog(say("Save under another name")) as dialog:
            name = parts.field(say("File name"), stem + ending).props("autofocus").on("keydown.enter", attempt)
            text(say("It goes in the folder {folder}.", folder=self._desk.folder.resolve()), "hint")
            complaint = box("stack")
            button(say("Save"), attempt, "save", main=True).classes("start")

    async def _write(self, write: Callable[[], list[str]]) -> str:
        """It gives the problem, if there is one."""
        page = ui.context.client.content
        try:
            notes = await self._tab.slowly(write)
        except WaroddsError as error:
            return str(error)
        with page:
            ui.notify(say("Saved."), type="positive")
            for note in notes:
                ui.notify(note, multi_line=True, close_button=say("Close"), timeout=0)
        return ""
