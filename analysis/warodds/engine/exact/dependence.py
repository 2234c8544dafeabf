"""Which of its arguments can make a difference to a rule."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from warodds.engine.dice import body_of
from warodds.engine.faults import TooManyDiceError
from warodds.engine.resolution import leaves
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.traces import PATIENCE, Outputs, Slot, pattern_of, traced


def unread_parts(rule: Callable[..., Any], examples: Sequence[Any]) -> list[bool]:
    """For each plain value in the rule's one argument, whether it is sure to change nothing.

    That holds while every value keeps within the least and the greatest that it has among the `examples`. A loop that
    only the dice can end is followed 256 times.
    """
    with suppress(UntraceableError, TooManyDiceError):
        pattern = pattern_of([(each,) for each in examples])
        for patience in PATIENCE[:-1]:
            if not (trace := traced(body_of(rule), pattern, patience)).program.is_cut_short:
                break
        needed, inputs = set(trace.program.needed_for(Outputs(trace.result).nodes)), iter(trace.inputs)
        varies = (isinstance(each, Slot) and each.span[0] != each.span[1] for each in leaves(pattern))
        return [each and next(inputs) not in needed for each in varies]
    return [False] * len(leaves(examples[0]))
