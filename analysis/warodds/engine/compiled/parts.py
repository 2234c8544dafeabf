"""Compiling the functions that a kernel calls, only as far as LLVM's own language, and then the kernel as a whole.

Numba would optimise each one, with all that it calls, and make machine code that nothing runs. The kernel then does
both again.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import compiler, ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NoPythonSupportedFeatureValidation


class PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Its callees join it only when a kernel asks for it. Numba would copy them into every caller up the chain."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.callees: dict[Any, None] = {}

    def add_linking_library(self, library: Any) -> None:
        library._ensure_finalized()
        self.callees[library] = None

    def _get_module_for_linking(self) -> Any:
        """A function is linked in only if it is wanted by then, so callers come before their callees."""
        own, *others = map(JITCodeLibrary._get_module_for_linking, reversed(_callees_first(self, {})))
        whole = own.clone()
        for module in others:
            whole.link_in(module, preserve=True)
        return whole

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


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    for callee in getattr(library, "callees", ()):
        if callee not in found:
            _callees_first(callee, found)
    found[library] = None
    return found


class KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Once it knows every caller of a function, LLVM can drop its status and pass its arguments in registers.

        One round is enough. Numba has another for reference counts, and a kernel has none.
        """
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        library = KernelLibrary(target.codegen(), "kernel")
        library.enable_object_caching()
        super().__init__(typing, target, library, *others)


@register_pass(mutates_CFG=False, analysis_only=False)
class IndexFromTheStart(FunctionPass):  # type: ignore[misc]
    """Numba tests every signed index, in case it counts from the end. In a bundled rule none does."""

    _name = "warodds_index_from_the_start"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            if isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem":
                holder, index, *value = signature.args
                if isinstance(holder, types.Array) and isinstance(index, types.Integer):
                    del state.calltypes[node]  # it refuses to overwrite
                    state.calltypes[node] = signature.replace(args=(holder, types.uintp, *value))
        return True


class PartCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, PartLibrary(target.codegen(), "part"), *others)

    def define_pipelines(self) -> Any:
        """Where a house rule could lead to any index, each is checked, and may count from the end."""
        (pipeline,) = super().define_pipelines()
        if not self.state.flags.boundscheck:
            pipeline.add_pass_after(IndexFromTheStart, NoPythonSupportedFeatureValidation)
            pipeline.finalize()
        return [pipeline]


def ignoring_literals(dispatcher: Any) -> None:
    """Numba would compile a function afresh for each constant that it is called with. LLVM folds those anyway."""
    template_for = dispatcher.get_call_template

    def general_template(arguments: Any, keywords: Any) -> Any:
        return template_for(list(map(_general, arguments)), {name: _general(each) for name, each in keywords.items()})

    dispatcher.get_call_template = general_template


def _general(kind: Any) -> Any:
    return kind.literal_type if isinstance(kind, types.Literal) else kind
