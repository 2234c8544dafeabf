"""What `@rule` does to a designer's function, against mistakes that would otherwise hang or give a wrong number."""

import ast
import dis
import inspect
import linecache
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from warodds.errors import RuleError

MOST_TURNS = 1_000_000
ENDLESS_LOOP = "_warodds_endless_loop"


def refuse_other_chance(function: FunctionType) -> None:
    """An exact answer would take one draw from `random` for a certainty."""
    code = function.__code__
    for value in map(function.__globals__.get, code.co_names):
        homes = {
            getattr(value, "__name__", None) if inspect.ismodule(value) else None,
            type(getattr(value, "__self__", 0)).__module__,
        }
        if homes & {"random", "numpy.random"} or ("numpy" in homes and "random" in code.co_names):
            place = f"the rule {code.co_name} ({code.co_filename}, line {code.co_firstlineno})"
            raise RuleError(f"{place} draws random numbers itself. Use roll(dice, label, sides) and its like.")


def gives_a_value(function: FunctionType) -> bool:
    """False if it returns, but only ever None."""
    steps = pairwise(dis.get_instructions(function))
    ends = [now if now.opname == "RETURN_CONST" else before for before, now in steps if "RETURN" in now.opname]
    return not ends or any("CONST" not in each.opname or each.argval is not None for each in ends)


def with_bounded_loops(function: FunctionType) -> Any:
    """Each `while` gets a counter, if the source can be found: so that one with no end is an error and not a hang."""
    code = function.__code__
    if ENDLESS_LOOP in code.co_names or not _has_a_while(code):
        return function
    linecache.checkcache(code.co_filename)
    try:
        tree = ast.parse("".join(inspect.findsource(function)[0]))
    except (OSError, SyntaxError):
        return function
    definitions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == code.co_name)
    definition = next((node for node in definitions if _first_line(node) == code.co_firstlineno), None)
    loops = [node for node in ast.walk(definition) if isinstance(node, ast.While)] if definition else []
    if definition is None or not loops:
        return function
    for number, loop in enumerate(loops):
        place = f"the rule {code.co_name} ({code.co_filename}, line {loop.lineno})"
        message = f"{place} may never end: its loop has gone round {MOST_TURNS:,} times."
        counter = f"_warodds_turns_{number}"
        loop.body[:0] = _at(loop, f"{counter} += 1\nif {counter} > {MOST_TURNS}: raise {ENDLESS_LOOP}({message!r})")
        holders = [
            node for node in ast.walk(definition) if isinstance(node, ast.FunctionDef) and loop in ast.walk(node)
        ]
        holders[-1].body[:0] = _at(holders[-1], f"{counter} = 0")
    function.__globals__[ENDLESS_LOOP] = RuleError
    function.__code__ = _compiled(definition, code)
    return function


@lru_cache(maxsize=1024)
def _has_a_while(code: CodeType) -> bool:
    """It saves reading the source. Any other loop goes back to the start of a `for`."""
    steps = list(dis.get_instructions(code))
    fors = {each.offset for each in steps if each.opname == "FOR_ITER"}
    goes_back = any("BACKWARD" in each.opname and each.argval not in fors for each in steps)
    return goes_back or any(_has_a_while(each) for each in code.co_consts if isinstance(each, CodeType))


def _first_line(node: ast.FunctionDef) -> int:
    return min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])


def _at(place: ast.AST, source: str) -> list[ast.stmt]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree.body


def _compiled(definition: ast.FunctionDef, like: CodeType) -> CodeType:
    """Inside a function that has its free variables, so that it closes over the same ones."""
    outer: Any = _at(definition, f"def outer({', '.join(like.co_freevars)}): pass")[0]
    outer.body = (
        [definition] if like.co_name in like.co_freevars else [*_at(definition, f"global {like.co_name}"), definition]
    )
    code = compile(ast.Module([outer], []), like.co_filename, "exec")
    for name in ("outer", like.co_name):
        code = next(each for each in code.co_consts if isinstance(each, CodeType) and each.co_name == name)
    return code
