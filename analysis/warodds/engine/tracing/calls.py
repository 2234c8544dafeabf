"""Calling things from a rule that is being traced."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from inspect import CO_GENERATOR
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from warodds.engine import dice, tweaks
from warodds.engine.custom_dice import Die
from warodds.engine.tracing import built_ins, containers, iterators, operators, wholes
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.tracer import Tracer
from warodds.engine.tracing.values import (
    NOTHING,
    PLAIN,
    Closure,
    Function,
    Generator,
    OneOf,
    SharedVariable,
    bound,
    is_known,
    rebuilt,
    with_presence,
)

LIBRARIES = sys.stdlib_module_names | {"numpy", "scipy", "pandas"}
PURE_MODULES = {"math", "operator", "_operator", "fractions", "decimal", "bisect", "_bisect", "itertools", "statistics"}
PURE_MODULES |= {"numpy", "enum"}
PURE_BUILT_INS = {round, pow, float, str, repr, isinstance, type, chr, ord, set, frozenset, dict, getattr, hasattr, bin}
PURE_BUILT_INS |= {min, max, sorted, int, map, filter}
READING_METHODS = {"get", "keys", "values", "items", "index", "copy", "sum", "min", "max", "item", "tolist"}
CHANGING_METHODS = {"pop", "insert", "reverse", "clear", "remove", "sort", "update", "setdefault"}
CHANGING_FUNCTIONS = re.compile(r"insort.*|(set|del)item|i(add|concat|mul|sub|or|and)|at|put.*|place|copyto|fill_.*")
"""Those of the pure modules that change an argument."""


def code_of(callee: Any) -> CodeType | None:
    callee = _unwrapped(callee)
    return callee.function.code if isinstance(callee, Closure) else getattr(callee, "__code__", None)


def _unwrapped(callee: Any) -> Any:
    """What `@rule` or numba was given."""
    if type(callee).__module__.startswith("numba."):
        return getattr(callee, "py_func", callee)
    return dice.body_of(callee)


def call(tracer: Tracer, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    if isinstance(callee, OneOf):
        return tracer.for_each(callee, lambda each: call(tracer, each, arguments, keywords))
    if isinstance(callee, Closure):
        return _traced(tracer, callee.function, arguments, keywords)
    if isinstance(callee, partial):
        return call(tracer, callee.func, [*callee.args, *arguments], {**callee.keywords, **keywords})
    callee = _unwrapped(callee)
    if isinstance(callee, FunctionType) and tweaks.are_tweaked(arguments[0] if arguments else keywords.get("dice")):
        callee = tweaks.STAND_INS.get(callee, callee)
    if isinstance(callee, FunctionType | type | BuiltinMethodType) and "key" not in keywords:
        stand_in = None if _is_method(callee) else built_ins.STAND_INS.get(callee)
        if stand_in:
            return tracer.natively(partial(stand_in, tracer), *arguments, **keywords)
    if _takes_any_value(tracer, callee):
        return tracer.natively(callee, *arguments, **keywords)
    if isinstance(callee, MethodType) and _is_traced(callee.__func__):
        return call(tracer, callee.__func__, [callee.__self__, *arguments], keywords)
    if _is_traced(callee):
        if dice.is_bundled(callee) and is_known((arguments, keywords)):
            return tracer.natively(callee, *arguments, **keywords)
        if dice.is_bundled(callee) and (choices := list(filter(_needs_branches, [*arguments, *keywords.values()]))):
            return tracer.for_each(choices[0], partial(_call_with, tracer, callee, arguments, keywords, choices[0]))
        return _traced(tracer, _function_of(callee), arguments, keywords)
    if _is_method(callee) and isinstance(callee.__self__, list | tuple | dict):
        return _container_method(tracer, callee, arguments, keywords)
    return _tabulated(tracer, callee, arguments, keywords)


def _call_with(
    tracer: Tracer, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any], choice: OneOf, chosen: Any
) -> Any:
    """A roll must know its die, so each die that a rule may have picked gets a branch."""
    named = {name: chosen if each is choice else each for name, each in keywords.items()}
    return call(tracer, callee, [chosen if each is choice else each for each in arguments], named)


def _needs_branches(value: Any) -> bool:
    """It may be a die, or it is a number in some trials and a tuple or text in others."""
    values = value.values if isinstance(value, OneOf) else ()
    is_mixed = any(map(wholes.is_whole, values)) and any(isinstance(each, tuple | str) for each in values)
    return is_mixed or any(isinstance(each, Die) for each in values)


def _is_method(callee: Any) -> bool:
    return not isinstance(getattr(callee, "__self__", None), ModuleType | None)


def _is_traced(callee: Any) -> bool:
    return isinstance(callee, FunctionType) and (callee.__module__ or "").partition(".")[0] not in LIBRARIES


def _takes_any_value(tracer: Tracer, callee: Any) -> bool:
    """The primitives, and what only stores its arguments."""
    if isinstance(callee, type):
        is_plain_record = is_dataclass(callee) and not hasattr(callee, "__post_init__")
        return is_plain_record or (hasattr(callee, "_fields") and callee.__new__.__module__.startswith("namedtuple"))
    if isinstance(callee, MethodType):
        are_dice = callee.__self__ is tracer or tweaks.are_tweaked(callee.__self__)
        return are_dice or callee.__name__ in ("_replace", "_make", "_asdict")
    is_ours = callee is rebuilt or callee is tweaks.tweaked
    return isinstance(callee, FunctionType) and (callee.__module__ == dice.__name__ or is_ours)


def _function_of(function: FunctionType) -> Function:
    def contents(cell: Any) -> Any:
        try:
            return cell.cell_contents
        except ValueError:
            return NOTHING

    cells = [SharedVariable(contents(cell)) for cell in function.__closure__ or ()]
    return Function(
        function.__code__, function.__globals__, cells, function.__defaults__ or (), function.__kwdefaults__
    )


def _traced(tracer: Tracer, function: Function, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    variables = bound(function, arguments, dict(keywords))
    if variables is None:
        tracer.fail(TypeError(f"{function.code.co_name}() does not take these arguments"))
    variables.update(zip(function.code.co_freevars, function.cells, strict=True))
    return Generator(function, variables) if function.code.co_flags & CO_GENERATOR else tracer.run(function, variables)


def _container_method(tracer: Tracer, method: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    container, name = method.__self__, method.__name__
    if name in ("append", "extend") and len(arguments) == 1:
        return containers.extend(tracer, container, arguments if name == "append" else arguments[0])
    if name == "count" and len(arguments) == 1:
        matches = (
            (present, operators.binary(tracer, "==", each, *arguments))
            for present, each in map(with_presence, container)
        )
        return sum(present & operators.truth_of(tracer, same) for present, same in matches)
    if isinstance(container, list):
        containers.all_present(container)
    if name == "sort" and tracer.changing(container) is True and "key" not in keywords:
        container[:] = call(tracer, sorted, [container], keywords)
        return None
    if name in CHANGING_METHODS and tracer.changing(container) is True and is_known((arguments, keywords)):
        return tracer.natively(method, *arguments, **keywords)
    if name not in READING_METHODS:
        raise UntraceableError(f"uses {name} on a {type(container).__name__} in a way that hangs on a roll")
    found = tracer.tabulated(partial(method, **keywords), *arguments)
    return tracer.own(found) if name == "copy" else found


def _tabulated(tracer: Tracer, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    if not _is_pure(callee) or "out" in keywords:
        raise UntraceableError(f"calls {getattr(callee, '__name__', type(callee).__name__)}, which cannot be followed")
    names, count = list(keywords), len(arguments)

    def called(*values: Any) -> Any:
        return callee(*values[:count], **dict(zip(names, values[count:], strict=True)))

    if isinstance(callee, type) and issubclass(callee, Exception) and not is_known(arguments):
        return callee("what went wrong depends on the dice.")
    given = [iterators.read_now(tracer, each) for each in arguments]
    if isinstance(callee, type) and issubclass(callee, Iterator):
        if not is_known(given):
            raise UntraceableError(f"calls {callee.__name__} on rolls, which cannot be followed")
        made = partial(tracer.tabulated, called, *given, *keywords.values())
        return iterators.watched(tracer, lambda: containers.listed(tracer, made()), arguments)
    result = tracer.tabulated(called, *given, *keywords.values())
    return tracer.own(result) if callee in (dict, sorted) and isinstance(result, dict | list) else result


def _is_pure(callee: Callable[..., Any]) -> bool:
    """Whether it gives the same for the same arguments, and does nothing else."""
    if CHANGING_FUNCTIONS.fullmatch(getattr(callee, "__name__", "")) and not hasattr(callee, "cache_info"):
        return False
    if _is_method(callee):
        owner = callee.__self__  # type: ignore[attr-defined]
        if type(owner).__name__ == "ndarray":
            return callee.__name__ in READING_METHODS
        return isinstance(owner, PLAIN) or type(owner).__module__ in ("fractions", "decimal", "numpy")
    if isinstance(callee, type) and issubclass(callee, Enum | Exception):
        return True
    module = getattr(callee, "__module__", None) or type(callee).__module__
    is_cached = type(callee).__name__ == "_lru_cache_wrapper"
    return (
        is_cached
        or module in PURE_MODULES
        or module.startswith("warodds.")
        or any(callee is each for each in PURE_BUILT_INS)
    )
