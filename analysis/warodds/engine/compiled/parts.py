"""Compiling the functions that a kernel calls, only as far as LLVM's own language.

Numba would optimise each one, with all that it calls, and make machine code that nothing runs. The kernel then does
both again.
"""

from typing import Any

from numba.core import compiler
from numba.core.codegen import JITCodeLibrary


class PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @property
    def codegen(self) -> "PartLibrary":
        """Numba asks it to tie the machine code to a Python module, and there is none to tie."""
        return self

    def set_env(self, name: str, environment: object) -> None:
        pass


class PartCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, PartLibrary(target.codegen(), "part"), *others)
