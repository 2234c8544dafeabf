"""Getting a function's machine code: from memory, from disk or from the compiler."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from warodds.engine.compiled import cache
from warodds.engine.compiled.linker import Replacements, describe_type, fingerprint, link
from warodds.engine.stream import WORD_MASK

_loaded: dict[str, Any] = {}


class Kernel:
    """`function` and all that it calls, with `replacements` swapped in."""

    def __init__(self, function: Callable[..., int], replacements: Replacements) -> None:
        self._function, self._replacements = function, replacements
        self.fingerprint = fingerprint(function, replacements)

    def entry_point(self, arguments: tuple[Any, ...]) -> Callable[..., int]:
        """The machine code for arguments like these. Calling it directly skips numba's slow look at their types."""
        key = self._key(arguments)
        if key not in _loaded:
            with global_compiler_lock:
                if key not in _loaded:
                    _loaded[key] = cache.load(key) or self._compile(key, arguments)
        entry_point: Callable[..., int] = _loaded[key].entry_point
        return entry_point

    def is_compiled(self, arguments: tuple[Any, ...]) -> bool:
        return (key := self._key(arguments)) in _loaded or cache.has(key)

    def _key(self, arguments: tuple[Any, ...]) -> str:
        return sha256(repr((cache.toolchain(), self.fingerprint, _shape(arguments))).encode()).hexdigest()[:32]

    def _compile(self, key: str, arguments: tuple[Any, ...]) -> Any:
        dispatcher, signature = link(self._function, self._replacements, key), tuple(map(numba.typeof, arguments))
        dispatcher.compile(signature)
        cache.save(key, dispatcher.overloads[signature])
        return dispatcher.overloads[signature]


def signed(word: int) -> int:
    """A kernel's words wrap round."""
    return word - WORD_MASK - 1 if word > WORD_MASK >> 1 else word


def _shape(value: Any) -> object:
    """All that numba's type for a value depends on."""
    if isinstance(value, tuple):
        return describe_type(type(value)), [_shape(member) for member in value]
    if isinstance(value, np.ndarray):
        return _layout(value.dtype), value.ndim, value.flags.c_contiguous
    return describe_type(type(value))


@lru_cache(maxsize=64)
def _layout(dtype: np.dtype[Any]) -> str:
    """A fight's record has hundreds of fields, and every job asks."""
    return sha256(repr(dtype.descr).encode()).hexdigest()
