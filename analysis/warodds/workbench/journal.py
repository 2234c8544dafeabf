"""Unsaved edits, kept on disk as they are typed, with the files that they were typed over."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from warodds.errors import OutputError
from warodds.files import write_whole
from warodds.rosters.editing.working_copy import Spot, WorkingCopy
from warodds.rosters.origin import Document
from warodds.rosters.reading import reopened
from warodds.rosters.units import Unit

FORMAT = 1
EDITS = "edits.json"


class Journal:
    """It lies in the user's own folder for the state of programs, under a digest of the roster's place.

    Two workbenches on one roster each hold a folder of their own. A new one takes over any that was left with edits.
    """

    def __init__(self, place: str) -> None:
        self.damaged: Path | None = None
        root = user_state_path("warodds", appauthor=False) / "workbench"
        key = sha256(os.fsencode(place)).hexdigest()[:24]
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            left = sorted(each.parent for each in root.glob(f"{key}-*/{EDITS}"))
            for folder in chain(left, (root / f"{key}-{number}" for number in count())):
                self._folder, self._lock = folder, FileLock(f"{folder}.lock", thread_local=False)
                with suppress(Timeout):
                    self._lock.acquire(timeout=0)
                    return
        except OSError as error:
            raise OutputError(
                f"unsaved edits cannot be kept in {root}: {error.strerror or error}. "
                "Make it writable, or on Linux set XDG_STATE_HOME to another folder."
            ) from error

    def keep(self, copy: WorkingCopy) -> None:
        """The files go first, so that whenever the process dies, the list of edits has all that it needs."""
        files = {name: sha256(each.content).hexdigest() for name, each in copy.documents.items()} if copy.edits else {}
        for name, digest in files.items():
            if not (self._folder / digest).exists():
                write_whole(self._folder / digest, copy.documents[name].content)
        if copy.edits:
            tables = {str(each.path): name for name, each in reversed([*copy.documents.items()])}
            edits = [[tables[spot.file], *spot[1:], text] for spot, text in copy.edits.items()]
            write_whole(self._folder / EDITS, json.dumps({"format": FORMAT, "files": files, "edits": edits}).encode())
        needed = {EDITS, *files.values()} if copy.edits else set()
        with suppress(OSError):  # what is left behind loses nothing
            for path in sorted(self._folder.glob("*"), key=lambda each: each.name != EDITS):
                if path.name not in needed:
                    path.unlink()

    def recovered(self, on_disk: WorkingCopy, kinds: Sequence[type[Unit]]) -> WorkingCopy | None:
        """The working copy that was last kept, if it had edits. Its files may be older than those on disk.

        A folder that cannot be read is moved out of the way, to `damaged`.
        """
        if not (self._folder / EDITS).exists():
            return None
        try:
            return self._read(on_disk, kinds)
        except (OSError, ValueError, LookupError, TypeError):
            self.damaged = self._folder
            with suppress(OSError):
                self.damaged = self._folder.rename(self._folder.with_name(f"damaged-{token_hex(6)}"))
            return None

    def close(self) -> None:
        self._lock.release()

    def _read(self, on_disk: WorkingCopy, kinds: Sequence[type[Unit]]) -> WorkingCopy:
        kept, documents = json.loads((self._folder / EDITS).read_bytes()), dict[str, Document]()
        for name, document in on_disk.documents.items():
            content = (self._folder / (digest := kept["files"][name])).read_bytes()
            if kept["format"] != FORMAT or sha256(content).hexdigest() != digest:
                raise ValueError(name)
            documents[name] = reopened(document, content, kinds, on_disk.encoding)
        edits = {Spot(str(documents[table].path), *spot): text for table, *spot, text in kept["edits"]}
        return replace(on_disk, documents=documents).with_cells(edits)
