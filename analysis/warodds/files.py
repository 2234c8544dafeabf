"""Writing files so that nothing is lost: to a full disk, to Ctrl-C, or by writing over what a command reads."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from warodds.errors import OutputError


class _Command(NamedTuple):
    inputs: set[Path]
    outputs: set[Path]


_commands: list[_Command] = []


@contextmanager
def inputs_kept() -> Iterator[None]:
    """Meanwhile no file is both read and written. Whichever of the two comes to light second is refused."""
    _commands.append(_Command(set(), set()))
    try:
        yield
    finally:
        _commands.pop()


def note_input(path: Path) -> None:
    """Whatever opens a user's file says so here."""
    for command in _commands:
        _keep_apart([path], command.outputs)
        command.inputs.add(path)


def check_output(path: Path) -> None:
    """Refuse a file that cannot be written, or that the command reads, before the long work and not after it."""
    check_file(path)
    for command in _commands:
        _keep_apart(command.inputs, [path])
        command.outputs.add(path)


def check_file(path: Path) -> None:
    check_folder(path.parent)
    with _blaming(path):
        _check_writable(path)


def check_folder(folder: Path) -> None:
    existing = next(path for path in (folder, *folder.resolve().parents) if os.path.lexists(path))
    if not existing.is_dir():
        raise OutputError(f"cannot write in {folder}: {existing} is not a folder.")
    if not os.access(existing, os.W_OK):
        raise OutputError(f"cannot write in {folder}: there is no permission to write in {existing}.")


def is_same_file(one: Path | None, other: Path | None) -> bool:
    return (identity := _identity(one)) is not None and identity == _identity(other)


def write_whole(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes], *, even_inputs: bool = False) -> None:
    """All of them or none. Each is written beside its place, and only then are they moved in, in order."""
    for command in () if even_inputs else _commands:
        _keep_apart(command.inputs, contents)
    files = [_Replacement(path) for path in contents]
    try:
        for file in files:
            file.prepare(contents[file.path], may_be_undone=len(files) > 1)
        _move_in(files)
    finally:
        for file in files:
            file.clear_away()


class _Replacement:
    def __init__(self, path: Path) -> None:
        self.path, self._target = path, Path(os.path.realpath(path))  # through a link, not over it
        self._new, self._old = (self._target.parent / f".warodds-{os.urandom(6).hex()}.part" for _ in range(2))
        self._leftovers = {self._new, self._old}

    def prepare(self, content: bytes, *, may_be_undone: bool) -> None:
        with _blaming(self.path):
            _check_writable(self._target)
            self._target.parent.mkdir(parents=True, exist_ok=True)
            with self._new.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if self._target.exists():
                if may_be_undone:
                    shutil.copyfile(self._target, self._old)
                with suppress(OSError):  # some file systems have no permissions
                    shutil.copymode(self._target, self._new)
                    shutil.copystat(self._target, self._old)

    def move_in(self) -> None:
        with _blaming(self.path):
            self._new.replace(self._target)

    def undo(self) -> str:
        """It gives what the user must know, if that fails too."""
        try:
            if self._new.exists():  # it was never moved in
                return ""
            if self._old.exists():
                self._old.replace(self._target)
            else:
                self._target.unlink()
        except OSError:
            self._leftovers.remove(self._old)
            return f" {self.path} was written already." + f" Its old content is in {self._old}." * self._old.exists()
        return ""

    def clear_away(self) -> None:
        for path in self._leftovers:
            with suppress(OSError):
                path.unlink()


def _move_in(files: list[_Replacement]) -> None:
    try:
        for file in files:
            file.move_in()
    except BaseException as error:
        if len(files) > 1 and (failures := "".join([file.undo() for file in files])):
            raise OutputError(f"{error}{failures}".strip()) from error
        raise


def _keep_apart(inputs: Iterable[Path], outputs: Collection[Path]) -> None:
    existing = {identity: path for path in outputs if (identity := _identity(path))}
    for identity in map(_identity, list(inputs) if existing else ()):
        if identity in existing:
            raise OutputError(f"{existing[identity]} is what this command reads. Write the result to another file.")


def _identity(path: Path | None) -> tuple[int, int] | None:
    """The same by any link or spelling, even one through a folder that is yet to be made."""
    with suppress(OSError, ValueError):
        if path is not None:
            status = Path(os.path.realpath(path)).stat()
            return status.st_dev, status.st_ino
    return None


def _check_writable(target: Path) -> None:
    if target.exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}.") from error
