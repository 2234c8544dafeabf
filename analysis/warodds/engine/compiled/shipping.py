"""Pickling rules for a process that has warodds, but none of a designer's files."""

import io
import sys
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from warodds.engine.references import is_installed

_lock = Lock()


def with_own_code(value: object) -> bytes:
    content = io.BytesIO()
    with _lock:  # cloudpickle keeps one list of such modules for the whole process
        pickler = _Pickler(content)
        try:
            pickler.dump(value)
        finally:
            for module in pickler.own_modules:
                cloudpickle.unregister_pickle_by_value(module)
    return content.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.own_modules: set[ModuleType] = set()

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, ModuleType | FunctionType | type):
            module = sys.modules.get(value.__name__ if isinstance(value, ModuleType) else value.__module__)
            if module and module not in self.own_modules and not is_installed(module):
                cloudpickle.register_pickle_by_value(module)
                self.own_modules.add(module)
        return super().reducer_override(value)
