"""The modules that a designer's rules import from their own folder, at the top of a file or inside a rule."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from warodds.files import note_input

sources: dict[Path, bytes] = {}
"""What each was imported from, even if that then failed."""


@contextmanager
def importable_beside(files: Sequence[Path]) -> Iterator[None]:
    search_path, finder = sys.path[:], _Finder({path.resolve().parent for path in files})
    sys.path += [str(path.resolve().parent) for path in files]
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        sys.path[:] = search_path


def forget() -> None:
    """Each is read again when it is next imported."""
    modules = list(sys.modules.items())
    own = {name.partition(".")[0] for name, module in modules if isinstance(getattr(module, "__loader__", 0), _Loader)}
    for name in (name for name, _ in modules if name.partition(".")[0] in own):
        del sys.modules[name]
    sources.clear()
    invalidate_caches()


class _Finder:
    def __init__(self, folders: set[Path]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Only what is found by its name in a folder, unlike a library that is installed below one."""
        first = name.partition(".")[0]
        homes = [home for folder in self._folders for home in (folder / first, folder / f"{first}.py") if home.exists()]
        spec = PathFinder.find_spec(name, path, target) if homes and first != "warodds" else None
        if not spec or not isinstance(spec.loader, SourceFileLoader):
            return None
        if not any(Path(spec.loader.path).absolute().is_relative_to(home) for home in homes):
            return None
        spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """From the source each time: Python's own cache of a file can miss an edit within the same second."""
        note_input(file := Path(self.path).absolute())
        sources[file] = content = self.get_data(self.path)
        return self.source_to_code(content, self.path)
