"""Rules files that are run again when they change, with the neighbours that they import."""

import ast
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path

from warodds.cli.catalogue import Catalogue
from warodds.cli.own_rules import blaming, read_rules


class LiveRules:
    """`meanings` has the code of each file as it was last run, without its comments and layout."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths, self._folders = paths, {path.resolve().parent for path in paths}
        self.files, self.meanings = list(paths), dict[str, object]()
        self._contents: dict[Path, bytes | None] = {}
        self._catalogue: Catalogue | None = None

    def catalogue(self) -> Catalogue:
        contents = {file: _content(file) for file in self.files}
        if self._catalogue and contents == self._contents:
            return self._catalogue
        # If a run fails, any neighbour may be at fault.
        self._catalogue, self.files = (
            None,
            [*self.paths, *(file for each in self._folders for file in each.glob("*.py"))],
        )
        self.files += contents.keys() - self.files
        with blaming(self.paths), self._importing_afresh():
            self._catalogue = Catalogue(list(map(read_rules, self.paths)))
        own = {path.resolve() for path in self.paths}
        self.files = [*self.paths, *(file for file in self._neighbours().values() if file not in own)]
        self._contents = {file: contents.get(file) or _content(file) for file in self.files}
        self.meanings = {_shown(file): _meaning(content) for file, content in self._contents.items()}
        return self._catalogue

    @contextmanager
    def _importing_afresh(self) -> Iterator[None]:
        """Python's cache of a file can miss an edit within the same second, so none is written."""
        for name in self._neighbours():
            del sys.modules[name]
        invalidate_caches()
        was, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            yield
        finally:
            sys.dont_write_bytecode = was

    def _neighbours(self) -> dict[str, Path]:
        """The modules that were found by their names in the files' folders, unlike a library installed below one."""
        homes = {each for folder in self._folders for each in folder.glob("*")}
        names = {each.stem for each in homes} - {"warodds", "__main__"}
        modules = ((name, each) for name, each in list(sys.modules.items()) if name.partition(".")[0] in names)
        files = {name: Path(getattr(module, "__file__", None) or "") for name, module in modules}
        return {name: file for name, file in files.items() if _home(name, file) in homes}


def _home(name: str, file: Path) -> Path | None:
    """The file or package that the first part of a module's name stands for."""
    return next((each for each in (file, *file.parents) if each.stem == name.partition(".")[0]), None)


def _content(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:
        return None


def _meaning(content: bytes | None) -> object:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(ast.parse(content or b""))
    except (SyntaxError, ValueError):
        return content


def _shown(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
