"""Compiling the functions that a kernel calls, only as far as LLVM's own language.

Numba would optimise each one, with all that it calls, and make machine code that nothing runs. The kernel then does
both again.
"""

from typing import Any

from numba.core import compiler, ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.errors import TypingError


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

    def compile_extra(self, function: Any) -> Any:
        compiled = super().compile_extra(function)
        _refuse_lost_fractions(compiled.type_annotation.blocks, compiled.type_annotation.typemap)
        return compiled


def _refuse_lost_fractions(blocks: Any, kinds: Any) -> None:
    """Numba would round a float down to fit a field of whole numbers. In Python, a record refuses it."""
    for block in blocks.values():
        for store in block.find_insts((ir.SetAttr, ir.SetItem, ir.StaticSetItem)):
            holder = kinds[store.target.name]
            held = holder.typeof(store.attr) if isinstance(store, ir.SetAttr) else getattr(holder, "dtype", None)
            if isinstance(kinds[store.value.name], types.Float) and isinstance(held, types.Integer):
                raise TypingError("a float is put into a field of whole numbers.", store.loc)


def ignoring_literals(dispatcher: Any) -> None:
    """Numba would compile a function afresh for each constant that it is called with. LLVM folds those anyway."""
    template_for = dispatcher.get_call_template

    def general_template(arguments: Any, keywords: Any) -> Any:
        return template_for(list(map(_general, arguments)), {name: _general(each) for name, each in keywords.items()})

    dispatcher.get_call_template = general_template


def _general(kind: Any) -> Any:
    return kind.literal_type if isinstance(kind, types.Literal) else kind
