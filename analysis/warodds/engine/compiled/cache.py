"""Compiled kernels on disk. A file that is missing, damaged or cannot be written only costs a compilation.

Numba's own cache is keyed on one source file's date, so it serves stale code after another file is edited. This one is
keyed on everything that went into the kernel, and checks each file before it loads machine code from it.
"""

import os
import pickle
import stat
import sys
import warnings
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import compiler, registry, serialize
from platformdirs import user_cache_path

from warodds.errors import OutputError
from warodds.files import write_whole

MOST_FILES = 400
SOURCES = (
    *("compiled/**/*.py", "columns/vectors.py", "columns/generator.py", "tracing/bytecode.py", "tracing/values.py"),
    *("amounts.py", "bags.py", "custom_dice.py", "pools.py", "records.py", "references.py", "stream.py", "working.py"),
)
CHECKSUM_BYTES = sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("WARODDS_CACHE") or user_cache_path("warodds", appauthor=False))


@cache
def toolchain() -> str:
    """All that shapes machine code besides the rules: versions, the processor, and this package's own tricks."""
    processor = registry.cpu_target.target_context.codegen().magic_tuple()
    engine = Path(__file__).parent.parent
    sources = [path.read_bytes() for path in sorted(each for pattern in SOURCES for each in engine.glob(pattern))]
    settings = sorted((name, value) for name, value in os.environ.items() if name.startswith("NUMBA_"))
    parts = (sys.version, numba.__version__, llvmlite.__version__, processor, settings, sources)
    return sha256(repr(parts).encode()).hexdigest()


def _checksum(key: str, payload: bytes) -> bytes:
    return sha256(key.encode() + payload).digest()


def _others_can_write(status: os.stat_result) -> bool:
    if sys.platform == "win32":  # its permissions are not in the mode, and the usual folder is the user's own
        return False
    if status.st_uid not in (os.geteuid(), 0) or status.st_mode & stat.S_IWOTH:
        return True
    return bool(status.st_mode & stat.S_IWGRP) and not _is_own_group(status.st_gid)


def _is_own_group(number: int) -> bool:
    """Many systems give each user a group of their own, and let it write to all that they make."""
    import grp
    import pwd

    with suppress(KeyError):
        group, user = grp.getgrgid(number), pwd.getpwuid(os.geteuid()).pw_name
        return group.gr_name == user and set(group.gr_mem) <= {user}
    return False


def _trusted(status: os.stat_result, path: Path) -> bool:
    """A kernel is code, so whoever can write one can run anything as this user."""
    if unsafe := _others_can_write(status):
        remedy = "Make it private, or set WARODDS_CACHE to a folder that is."
        warnings.warn(f"other users can write to {path}, so that kernel cache is ignored. {remedy}", stacklevel=1)
    return not unsafe


def read(name: str) -> bytes | None:
    """What `write` was given, if its file is there, whole, and could not have been changed by another user."""
    path = cache_folder() / name
    with suppress(OSError):
        if _trusted(path.parent.stat(), path.parent):
            with path.open("rb") as file:
                content = file.read() if _trusted(os.fstat(file.fileno()), path) else b""
            payload = content[CHECKSUM_BYTES:]
            return payload if content[:CHECKSUM_BYTES] == _checksum(path.stem, payload) else None
    return None


def write(name: str, payload: bytes) -> None:
    """Only the newest files with its suffix are kept."""
    path = cache_folder() / name
    with suppress(OutputError, OSError):
        if can_keep():
            write_whole(path, _checksum(path.stem, payload) + payload)
            path.chmod(0o644)
            for old in sorted(path.parent.glob(f"*{path.suffix}"), key=lambda each: each.stat().st_mtime)[:-MOST_FILES]:
                old.unlink()


def load(key: str) -> Any | None:
    if (payload := read(f"{key}.kernel")) is None:
        return None
    try:
        context = registry.cpu_target.target_context
        context.refresh()
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))
    except Exception:  # unpickling can raise anything, and compiling again is always right
        return None


def can_keep() -> bool:
    with suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
        return os.access(cache_folder(), os.W_OK) and not _others_can_write(cache_folder().stat())
    return False


def has(key: str) -> bool:
    return (cache_folder() / f"{key}.kernel").exists()


def save(key: str, compiled: Any) -> None:
    if compiled.library.has_dynamic_globals:  # it holds addresses that mean nothing to another process
        return
    with suppress(pickle.PicklingError):
        write(f"{key}.kernel", serialize.dumps(compiled._reduce()))
