"""Rules files that are run again when they change, with the neighbours that they import."""

import ast
import warnings
from collections.abc import Sequence
from pathlib import Path

from warodds.workspace import neighbours
from warodds.workspace.catalogue import Catalogue
from warodds.workspace.rules_files import blaming, read_rules
from warodds.workspace.saves import content_of


class LiveRules:
    """`meanings` has the code of each file as it was last run, without its comments and layout.

    A rule may import a neighbour only once it is played, so `meanings` can grow until the files are next run.
    """

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths, self.meanings = paths, dict[str, object]()
        self._contents = dict[Path, bytes | None].fromkeys(paths)
        self._imported_late: set[Path] = set()
        self._catalogue: Catalogue | None = None

    @property
    def files(self) -> list[Path]:
        self._take_in_late_imports()
        return list(self._contents)

    @property
    def is_outdated(self) -> bool:
        return any(content_of(file) != self._contents[file] for file in self.files)

    def catalogue(self) -> Catalogue:
        if self._catalogue and not self.is_outdated:
            return self._catalogue
        contents = {file: content_of(file) for file in (*self.paths, *sorted(self._imported_late))}
        # If a run fails, any neighbour may be at fault.
        suspects = (file for path in self.paths for file in path.resolve().parent.glob("*.py"))
        self._catalogue, self._contents = None, dict.fromkeys([*self._contents, *suspects])
        neighbours.forget()
        with blaming(self.paths):
            catalogue = Catalogue(list(map(read_rules, self.paths)))
        self._catalogue, self._contents, self.meanings = catalogue, {}, {}
        self._add(contents | self._new_imports())
        return catalogue

    def _take_in_late_imports(self) -> None:
        new = self._new_imports()
        self._imported_late.update(new if self._catalogue else ())
        self._add(new)

    def _new_imports(self) -> dict[Path, bytes | None]:
        known = {*self._contents, *(path.resolve() for path in self.paths)}
        return {file: content for file, content in dict(neighbours.sources).items() if file not in known}

    def _add(self, contents: dict[Path, bytes | None]) -> None:
        self._contents |= contents
        if self._catalogue:
            self.meanings.update({_shown(file): _meaning(content) for file, content in contents.items()})


def _meaning(content: bytes | None) -> object:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(content or b""))
    except (SyntaxError, ValueError):
        return content


def _shown(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
