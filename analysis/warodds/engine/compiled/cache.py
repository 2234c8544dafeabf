"""Compiled kernels on disk. A file that is missing, damaged or cannot be written only costs a compilation.

Numba's own cache is keyed on one source file's date, so it serves stale code after another file is edited. This one is
keyed on everything that went into the kernel, and checks each file before it loads machine code from it.
"""

import os
import pickle
import sys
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
CHECKSUM_BYTES = sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("WARODDS_CACHE") or user_cache_path("warodds", appauthor=False))


@cache
def toolchain() -> str:
    """All that shapes machine code besides the rules: versions, the processor, and this package's own tricks."""
    processor = registry.cpu_target.target_context.codegen().magic_tuple()
    engine = Path(__file__).parent.parent
    sources = [path.read_bytes() for path in [*sorted(engine.glob("compiled/*.py")), *engine.glob("stream.py")]]
    settings = sorted((name, value) for name, value in os.environ.items() if name.startswith("NUMBA_"))
    parts = (sys.version, numba.__version__, llvmlite.__version__, processor, settings, sources)
    return sha256(repr(parts).encode()).hexdigest()


def _checksum(key: str, payload: bytes) -> bytes:
    return sha256(key.encode() + payload).digest()


def load(key: str) -> Any | None:
    try:
        content = (cache_folder() / f"{key}.kernel").read_bytes()
        payload = content[CHECKSUM_BYTES:]
        if content[:CHECKSUM_BYTES] != _checksum(key, payload):
            return None
        context = registry.cpu_target.target_context
        context.refresh()
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))
    except Exception:  # unpickling can raise anything, and compiling again is always right
        return None


def save(key: str, compiled: Any) -> None:
    if compiled.library.has_dynamic_globals:  # it holds addresses that mean nothing to another process
        return
    with suppress(OutputError, OSError, pickle.PicklingError):
        payload = serialize.dumps(compiled._reduce())
        write_whole(cache_folder() / f"{key}.kernel", _checksum(key, payload) + payload)
        for path in sorted(cache_folder().glob("*.kernel"), key=lambda path: path.stat().st_mtime)[:-MOST_FILES]:
            path.unlink()
