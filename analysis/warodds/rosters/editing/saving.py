"""Writing a working copy's cells into its files, or into new ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from warodds.rosters.editing.working_copy import WorkingCopy
from warodds.rosters.edits import Revision, cells_read, revisions_of
from warodds.rosters.files import Files, check_places
from warodds.rosters.origin import UNITS
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.sheets.addresses import Address


def save_copy(copy: WorkingCopy, kinds: Sequence[type[Unit]], path: Path | None) -> tuple[WorkingCopy, list[str]]:
    """With no `path`, the files that have edits are patched in place. With one, every table goes to a new file.

    It gives what is then on disk, and notes for the user.
    """
    roster = copy.roster(kinds)
    origin, revisions = roster.origin, _revisions(copy, roster)
    rewritten = [name for name in origin.others if path or revisions[name].values]
    target = path or Path(str(origin.path))
    check_places(target, origin, rewritten, overwrite=path is None, remedy="move that file")
    files = Files(origin, target, revisions, copy.totals(kinds, roster), rewritten)
    written = files.write(roster.reread, lambda each: _meaning(each) == _meaning(roster)).origin
    documents = written.documents | {name: copy.documents[name] for name in origin.others if name not in rewritten}
    sheet = copy.sheet and (written.header.sheet.name or None)
    return WorkingCopy(documents, sheet, written.encoding), list(files.notes())


def outdated_formulas(copy: WorkingCopy, roster: Roster[Any]) -> set[Address]:
    """The cells that the roster reads, and whose formulas a spreadsheet would now work out differently."""
    outdated = set()
    for revision in set(_revisions(copy, roster).values()):
        read, typed = cells_read(roster.origin, revision.document), set(revision.values)
        if typed and any(revision.cell_at(each).formula for each in read):
            revision.follow_formulas(read)
            outdated |= revision.replaced - typed
    return outdated


def _revisions(copy: WorkingCopy, roster: Roster[Any]) -> dict[str, Revision]:
    revisions = revisions_of(roster.origin)
    by_file = {str(copy.documents[name].path): each for name, each in revisions.items()}
    for spot in copy.edits:
        by_file.get(spot.file, revisions[UNITS]).values[Address(*spot[1:])] = copy.value_at(spot)
    return revisions


def _meaning(roster: Roster[Any]) -> list[object]:
    return [(unit.columns(), unit.listing.figures, unit.listing.unplayed) for unit in (*roster, *roster.options)]
