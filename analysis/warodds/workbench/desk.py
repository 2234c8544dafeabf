"""The roster that is open: its unsaved edits, undo, saving, and saves by other programs."""

import os
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import RLock

from warodds.errors import InputError, WaroddsError, quoted
from warodds.rosters.editing.merging import Merge, merged
from warodds.rosters.editing.saving import save_copy
from warodds.rosters.editing.working_copy import Cells, WorkingCopy
from warodds.rosters.origin import UNITS
from warodds.rosters.reading import ReadOptions
from warodds.rosters.units import Unit
from warodds.workbench.journal import Journal
from warodds.workspace.saves import content_of

MOST_UNDONE = 500
ENDINGS = (".xlsx", ".xlsm", ".csv", ".tsv")

Kinds = Sequence[type[Unit]]


class Desk:
    """Every tab and thread shares one. Each change replaces `state`, which is the `copy` and its `generation`.

    A bundled roster or a starter has a `title` in place of a file, until it is saved. `generation` counts the times
    that rows may have moved. `theirs` is what another program has saved while there were edits here, and `merge` is
    what keeping both would do, or why it cannot be done. `trouble` is why the files on disk cannot be read.
    """

    def __init__(self, opened: WorkingCopy, kinds: Kinds, title: str | None = None) -> None:
        self.state, self.title, self.trouble = (opened, 0), title, ""
        self.theirs: WorkingCopy | None = None
        self.merge: Merge | str = ""
        self._kinds = kinds
        self._lock, self._undo, self._redo = RLock(), deque[Cells](maxlen=MOST_UNDONE), list[Cells]()
        self._journal = Journal(self._place)
        if recovered := self._journal.recovered(opened, kinds):
            self.state = recovered, 0
            self._undo.append({spot: recovered.as_saved.text_at(spot) for spot in recovered.edits})
            self._compare(opened, kinds)
        self.was_recovered, self.damaged_journal = bool(recovered), self._journal.damaged

    @property
    def copy(self) -> WorkingCopy:
        return self.state[0]

    @property
    def generation(self) -> int:
        return self.state[1]

    @property
    def name(self) -> str:
        return self.title or self._path.name

    @property
    def paths(self) -> list[Path]:
        """The user's files."""
        documents = (each for name, each in self.copy.documents.items() if name != UNITS or not self.title)
        return list(dict.fromkeys(each.path for each in documents if each.path))

    @property
    def folder(self) -> Path:
        """The only one that it saves in."""
        return Path() if self.title else self._path.parent

    @property
    def can_save_in_place(self) -> bool:
        return not self.title and bool(self.copy.documents[UNITS].book.patched)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def edit(self, cells: Cells) -> None:
        with self._lock:
            if before := self._type(cells):
                self._undo.append(before)
                self._redo.clear()

    def undo(self) -> None:
        with self._lock:
            if self._undo:
                self._redo.append(self._type(self._undo.pop()))

    def redo(self) -> None:
        with self._lock:
            if self._redo:
                self._undo.append(self._type(self._redo.pop()))

    def revert(self) -> None:
        """Back to the saved files, as one step that can be undone."""
        with self._lock:
            self.edit({spot: self.copy.as_saved.text_at(spot) for spot in self.copy.edits})

    def save(self, kinds: Kinds) -> list[str]:
        """It gives notes for the user."""
        with self._lock:
            saved, notes = save_copy(self.copy, kinds, None)
            if [each.path for each in saved.documents.values()] == [each.path for each in self.copy.documents.values()]:
                self._adopt(saved)
            else:
                self._move_to(saved)
        return notes

    def save_as(self, name: str, kinds: Kinds) -> list[str]:
        """The new files are then the ones that are open."""
        with self._lock:
            saved, notes = save_copy(self.copy, kinds, self._beside(name))
            self._move_to(saved)
        return notes

    def set_mine_aside(self, name: str, kinds: Kinds) -> list[str]:
        """Settle a conflict by saving the edits in new files, and opening what the other program saved."""
        with self._lock:
            notes = save_copy(self.copy, kinds, self._beside(name))[1]
            self._start_from(self.theirs or self.copy.as_saved)
        return notes

    def combine(self, kinds: Kinds) -> None:
        """Settle a conflict by typing the edits over what the other program saved. One undo restores any clashes."""
        with self._lock:
            if theirs := self.theirs:
                cells, clashes = merged(self.copy, theirs, kinds)
                agreed = {spot: text for spot, text in cells.items() if spot not in clashes}
                self._start_from(theirs.with_cells(cells))
                self._undo.extend({s: theirs.text_at(s) for s in each} for each in (agreed, clashes) if each)

    def look_at_the_disk(self, kinds: Kinds) -> None:
        with self._lock:
            if self.theirs and not self.copy.edits:
                self._start_from(self.theirs)
            known = (self.theirs or self.copy).documents.values()
            if all(content_of(each.path) == each.content for each in known if each.path and each.path in self.paths):
                self.trouble = ""
                return
            tables = {name: each.path for name, each in self.copy.documents.items()}
            how = ReadOptions.among({"sheet": self.copy.sheet, "encoding": self.copy.encoding, **tables})
            try:
                on_disk = WorkingCopy.opened(self.copy.documents[UNITS] if self.title else self._path, kinds, how)
            except WaroddsError as error:
                self.trouble = str(error)
            else:
                self.trouble = ""
                self._compare(replace(on_disk, provenance=self.copy.provenance), kinds)

    def close(self) -> None:
        self._journal.close()

    @property
    def _path(self) -> Path:
        return Path(str(self.copy.documents[UNITS].path))

    @property
    def _place(self) -> str:
        """What tells one open roster from another."""
        tables = (f"{name} {each.path and each.path.resolve()}" for name, each in self.copy.documents.items())
        return "\n".join(
            [self.title or "", str(self.folder.resolve()), self.copy.sheet or "", *list(tables)[bool(self.title) :]]
        )

    def _type(self, cells: Cells) -> Cells:
        """It gives what would undo that."""
        old, new = self.copy, self.copy.with_cells(cells)
        before = {spot: old.text_at(spot) for spot in cells if old.text_at(spot) != new.text_at(spot)}
        if before:
            self._adopt(new)
            if self.theirs:
                self._weigh(self.theirs)
        return before

    def _compare(self, on_disk: WorkingCopy, kinds: Kinds) -> None:
        if _contents(on_disk) == _contents(self.copy) and on_disk.fingerprint == self.copy.as_saved.fingerprint:
            self.theirs = None
        elif not self.copy.edits:
            self._start_from(on_disk)
        else:
            self._kinds = kinds
            self._weigh(on_disk)
            self.theirs = on_disk

    def _weigh(self, theirs: WorkingCopy) -> None:
        try:
            self.merge = merged(self.copy, theirs, self._kinds)
        except InputError as error:
            self.merge = str(error)

    def _adopt(self, copy: WorkingCopy, *, have_rows_moved: bool = False) -> None:
        """An edit that cannot be kept in the journal is refused."""
        self._journal.keep(copy)
        self.state = copy, self.generation + have_rows_moved

    def _start_from(self, copy: WorkingCopy) -> None:
        self._adopt(copy, have_rows_moved=True)
        self.theirs = None
        self._undo.clear()
        self._redo.clear()

    def _move_to(self, saved: WorkingCopy) -> None:
        self.title = None
        self._start_from(saved)
        self._journal.close()
        self._journal = Journal(self._place)

    def _beside(self, name: str) -> Path:
        """The page may name a new spreadsheet in the roster's own folder, and nothing else."""
        is_plain = name.isprintable() and not name.startswith(".") and not {*name} & {*"/\\:"}
        if not (is_plain and name.lower().endswith(ENDINGS)):
            raise InputError(
                f"{quoted(name)} is not allowed. Give a name with no folder that ends in .xlsx, .csv or .tsv."
            )
        if os.path.lexists(path := self.folder / name):
            raise InputError(f"{name} exists already. Choose another name.")
        return path


def _contents(copy: WorkingCopy) -> list[bytes]:
    return [each.content for each in copy.documents.values()]
