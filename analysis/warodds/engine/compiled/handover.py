"""Where compiled code hands a trial over to plain Python, and how a note names that place."""

import dis
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any, NamedTuple
from zlib import crc32

from warodds.engine.tracing.bytecode import listing_of
from warodds.engine.tracing.program import UntraceableError

WHOLE_FUNCTION = -1
FAULT = "meets a value that only plain Python can settle"
"""The reason of a guard at which Python is expected to raise an error."""

Spot = tuple[int, int]
"""A function and one of its instructions. It names no line, so a kernel outlasts an edit that only moves lines."""


class Guard(NamedTuple):
    spot: Spot | None
    reason: str


class HandedOverError(Exception):
    """Its arguments are those of a `Guard`."""


def spot_in(code: CodeType, instruction: int) -> Spot:
    return crc32(code.co_qualname.encode() + code.co_code), instruction


def line_of(spot: Spot | None, functions: Iterable[Any]) -> str | None:
    for code in (code for function in functions for code in _with_inner(function.__code__)):
        if spot and spot_in(code, spot[1]) == spot:
            return f"{code.co_filename}, line {_line(code, spot[1])}"
    return None


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _line(code: CodeType, instruction: int) -> int:
    try:
        return listing_of(code).instructions[instruction].line
    except UntraceableError:  # the line of a `try` or `with` is the last before what it covers
        covered = min((each.start for each in vars(dis.Bytecode(code))["exception_entries"]), default=0)
        return max(
            (line for start, _, line in code.co_lines() if start < covered and line), default=code.co_firstlineno
        )
