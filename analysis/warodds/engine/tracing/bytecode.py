"""A function's bytecode as a few instructions that are the same in every version of Python.

The tracer reads bytecode, and not source, because a rule typed at a prompt has no source, and because `if`, `and`,
`or`, loops and early returns are all just jumps there.
"""

import dis
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.values import NOTHING

NEWEST_PYTHON = (3, 15)
VERSION = sys.version_info[:2]
JUMPS = ("jump", "jump_if", "jump_unless", "next_item")
FUNCTION_PARTS = {8: "cells", 4: "", 16: "", 2: "keyword_defaults", 1: "defaults"}

Move = tuple[str, Any]

IGNORED = {"NOP", "RESUME", "PRECALL", "EXTENDED_ARG", "NOT_TAKEN", "COPY_FREE_VARS", "CACHE"}
PLAIN: dict[str, list[Move]] = {
    **{name: [] for name in IGNORED},
    "PUSH_NULL": [("push", NOTHING)],
    "RETURN_GENERATOR": [("push", None)],
    "LOAD_ASSERTION_ERROR": [("push", AssertionError)],
    "RETURN_VALUE": [("finish", None)],
    "YIELD_VALUE": [("give", None)],
    "TO_BOOL": [("unary", "bool")],
    "UNARY_NOT": [("unary", "not")],
    "UNARY_NEGATIVE": [("unary", "-")],
    "UNARY_POSITIVE": [("unary", "+")],
    "UNARY_INVERT": [("unary", "~")],
    "LIST_TO_TUPLE": [("unary", "tuple")],
    "BINARY_SUBSCR": [("binary", "[]")],
    "BINARY_SLICE": [("build", (slice, 2)), ("binary", "[]")],
    "STORE_SUBSCR": [("store_item", None)],
    "FORMAT_SIMPLE": [("unary", "text")],
    "FORMAT_WITH_SPEC": [("binary", "format")],
    "GET_ITER": [("iterate", None)] + [("push", None), ("swap", 2)] * (VERSION >= (3, 15)),
}
WITH_ITS_ARGUMENT = {
    **dict.fromkeys(["LOAD_FAST", "LOAD_FAST_CHECK", "LOAD_FAST_BORROW", "LOAD_CLOSURE"], "load"),
    **dict.fromkeys(["JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"], "jump"),
    **{"LOAD_CONST": "push", "LOAD_SMALL_INT": "push", "STORE_FAST": "store", "LOAD_FAST_AND_CLEAR": "set_aside"},
    **{"MAKE_CELL": "make_cell", "LOAD_DEREF": "load_shared", "STORE_DEREF": "store_shared"},
    **{"COPY": "copy", "SWAP": "swap", "UNPACK_SEQUENCE": "unpack", "UNPACK_EX": "unpack_starred"},
    **{"LIST_APPEND": "append", "LIST_EXTEND": "extend", "MAP_ADD": "add_entry", "DICT_MERGE": "add_entries"},
    **{"DICT_UPDATE": "add_entries", "FOR_ITER": "next_item", "RAISE_VARARGS": "fail"},
    "STORE_ATTR": "store_attribute",
}
BUILT = {"BUILD_TUPLE": tuple, "BUILD_LIST": list, "BUILD_SET": set, "BUILD_SLICE": slice, "BUILD_STRING": str}
INTRINSICS = {"INTRINSIC_LIST_TO_TUPLE": "tuple", "INTRINSIC_UNARY_POSITIVE": "+"}
CONVERSIONS = ("", "str", "repr", "ascii")
UNSUPPORTED = {"STORE_GLOBAL": "changes a global", "MATCH": "matches a pattern", "IMPORT": "imports inside a function"}
UNSUPPORTED |= {"STORE_SLICE": "assigns to a slice", "DELETE": "deletes something", "SET_": "makes a set"}


class Instruction(NamedTuple):
    """`name` is a method of a `Frame`. A jump's argument is the number of another instruction."""

    name: str
    argument: Any
    line: int


class Listing(NamedTuple):
    """`loops` gives the last instruction of the loop that starts at each head."""

    instructions: Sequence[Instruction]
    joins: frozenset[int]
    loops: dict[int, int]
    self_calls: int


@lru_cache(maxsize=512)
def listing_of(code: CodeType) -> Listing:
    if VERSION > NEWEST_PYTHON:
        raise UntraceableError("runs on a Python that is newer than this warodds")
    originals = list(dis.get_instructions(code))
    if any(each.opname == "PUSH_EXC_INFO" for each in originals):
        raise UntraceableError("has a try or with statement")
    starts, instructions = {}, list[Instruction]()
    for place, each in enumerate(originals):
        starts[each.offset], line = len(instructions), each.positions and each.positions.lineno
        moves = _moves(each, code, originals[min(place + 1, len(originals) - 1)])
        instructions += [Instruction(*move, line or code.co_firstlineno) for move in moves]
    instructions = [
        each._replace(argument=starts[each.argument]) if each.name in JUMPS else each for each in instructions
    ]
    jumps = [(place, each.argument) for place, each in enumerate(instructions) if each.name in JUMPS]
    loads = ("load_global", "load_shared")
    self_calls = sum(each.name in loads and each.argument == code.co_name for each in instructions)
    return Listing(instructions, frozenset(target for _, target in jumps), _loops(jumps), self_calls)


def _loops(jumps: Sequence[tuple[int, int]]) -> dict[int, int]:
    """An inner loop may jump straight to the outer one's head, so a loop lasts at least as long as those inside it."""
    ends = {head: place for place, head in jumps if head <= place}
    for head in sorted(ends, reverse=True):
        ends[head] = max(end for inner, end in ends.items() if head <= inner <= ends[head])
    return ends


def _moves(each: dis.Instruction, code: CodeType, following: dis.Instruction) -> list[Move]:
    name, value, number = each.opname, each.argval, each.arg or 0
    if name in PLAIN:
        return PLAIN[name]
    if name in WITH_ITS_ARGUMENT:
        return [(WITH_ITS_ARGUMENT[name], value)]
    if name in BUILT:
        return [("build", (BUILT[name], number))]
    if name in ("POP_TOP", "END_FOR", "POP_ITER"):
        return [("pop", -dis.stack_effect(each.opcode))]
    if name.count("_FAST") == 2:
        return [
            ("store" if half.startswith("STORE") else "load", own)
            for half, own in zip(_halves(name), value, strict=True)
        ]
    if "JUMP" in name:
        return list(_conditional_jump(name, value))
    return _call_moves(each, code) or _other_moves(each, following)


def _halves(name: str) -> tuple[str, str]:
    return name, name[max(name.rfind("LOAD"), name.rfind("STORE")) :]


def _conditional_jump(name: str, target: int) -> Iterator[Move]:
    if name.endswith("NONE"):
        yield from [("push", None), ("binary", "is")]
    if keeps := name.endswith("OR_POP"):
        yield "copy", 1
    yield "jump_unless" if "FALSE" in name or "NOT_NONE" in name else "jump_if", target
    if keeps:
        yield "pop", 1


def _call_moves(each: dis.Instruction, code: CodeType) -> list[Move]:
    """A function has an empty slot beside it on the stack. Which side does not matter here."""
    name, value, number = each.opname, each.argval, each.arg or 0
    slot: list[Move] = [("push", NOTHING)]
    match name:
        case "LOAD_GLOBAL":
            return [*slot * (number & 1), ("load_global", value)]
        case "LOAD_ATTR" | "LOAD_METHOD":
            return [("attribute", value), *slot * (name == "LOAD_METHOD" or (VERSION >= (3, 12) and number & 1))]
        case "KW_NAMES":
            return [("name_keywords", code.co_consts[number])]
        case "CALL":
            return [("call", number)]
        case "CALL_KW":
            return [("name_keywords", None), ("call", number)]
        case "CALL_FUNCTION_EX":
            return [*slot * (VERSION < (3, 14) and not number & 1), ("call_unpacked", None)]
        case "MAKE_FUNCTION":
            parts = [part for bit, part in FUNCTION_PARTS.items() if number & bit]
            return [("make_function", None), *(("set_part", part) for part in parts)]
        case "SET_FUNCTION_ATTRIBUTE":
            return [("set_part", FUNCTION_PARTS[number])]
    return []


def _other_moves(each: dis.Instruction, following: dis.Instruction) -> list[Move]:
    name, value, number = each.opname, each.argval, each.arg or 0
    match name:
        case "BINARY_OP":
            return [("binary", each.argrepr)]
        case "COMPARE_OP":
            return [("binary", value), *[("unary", "bool")] * each.argrepr.startswith("bool")]
        case "IS_OP" | "CONTAINS_OP":
            return [("binary", "is" if name == "IS_OP" else "in"), *[("unary", "not")] * number]
        case "RETURN_CONST":
            return [("push", value), ("finish", None)]
        case (
            "LOAD_COMMON_CONSTANT"
        ):  # Python asks whether `any` is its own, to take a short cut that is better not taken
            constant = getattr(dis, "_common_constants")[number]  # noqa: B009
            return [("push", object() if callable(constant) and following.opname == "IS_OP" else constant)]
        case "DELETE_FAST":
            return [("load", value), ("set_aside", value), ("pop", 2)]
        case "BUILD_MAP":
            return [("build", (dict, 2 * number))]
        case "BUILD_CONST_KEY_MAP":
            return [("build_with_keys", number)]
        case "CALL_INTRINSIC_1" if each.argrepr in INTRINSICS:
            return [("unary", INTRINSICS[each.argrepr])]
        case "CONVERT_VALUE":
            return [("unary", CONVERSIONS[number])]
        case "FORMAT_VALUE":
            converted = [("swap", 2), ("unary", CONVERSIONS[number & 3]), ("swap", 2)] * bool(number & 3)
            return [*[("push", "")] * (not number & 4), *converted, ("binary", "format")]
    reason = next((text for start, text in UNSUPPORTED.items() if name.startswith(start)), "uses a rare part of Python")
    return [("refuse", reason)]
