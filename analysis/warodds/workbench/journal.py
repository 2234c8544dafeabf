"""Unsaved edits, kept on disk as they are typed, with the files that they were typed over."""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from itertools import chain, count

from filelock import FileLock, Timeout
from platformdirs import user_state_path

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
        root = user_state_path("warodds", appauthor=False) / "workbench"
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = sha256(os.fsencode(place)).hexdigest()[:24]
        left = sorted(each.parent for each in root.glob(f"{key}-*/{EDITS}"))
        for folder in chain(left, (root / f"{key}-{number}" for number in count())):
            self._folder, self._lock = folder, FileLock(f"{folder}.lock", thread_local=False)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                continue
            return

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
        else:
            (self._folder / EDITS).unlink(missing_ok=True)
        for path in (each for each in self._folder.glob("*") if each.name not in (EDITS, *files.values())):
            path.unlink()

    def recovered(self, on_disk: WorkingCopy, kinds: Sequence[type[Unit]]) -> WorkingCopy | None:
        """The working copy that was last kept, if it had edits. Its files may be older than those on disk."""
        if not (self._folder / EDITS).exists():
            return None
        kept = json.loads((self._folder / EDITS).read_bytes())
        documents: dict[str, Document] = {
            name: reopened(document, (self._folder / kept["files"][name]).read_bytes(), kinds, on_disk.encoding)
            for name, document in on_disk.documents.items()
        }
        edits = {Spot(str(documents[table].path), *spot): text for table, *spot, text in kept["edits"]}
        return WorkingCopy(documents, on_disk.sheet, on_disk.encoding, on_disk.provenance, edits)

    def close(self) -> None:
        self._lock.release()
