"""A situation as a program that a lane runs once for each trial or, for `Steps`, once for each step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any

from warodds.engine.columns.generator import FairDice
from warodds.engine.dice import Dice
from warodds.engine.faults import running_a_rule
from warodds.engine.procedures import MOST_STEPS, Once, Steps
from warodds.engine.resolution import leaves
from warodds.engine.rolled import RolledDice
from warodds.engine.tracing.program import Node, Operand, Program, Throw, UntraceableError, span_of
from warodds.engine.tracing.traces import Outputs, Slot, filled, pattern_of, slot_values, traced
from warodds.engine.tracing.values import NOTHING, Maybe, rebuilt, with_presence
from warodds.engine.tracing.wholes import IntOrBool, Number, Whole, negated, operand, span, where, whole

MOST_TURNS = 127
"""The trials of `Steps` that a lane plays one after another, which a byte can count."""
PILOT_TRIALS, PILOT_STEPS = 16, 400
MOST_WIDENINGS = 3
MOST_DICE = 50_000
ABSENT = Maybe(False, NOTHING)


@dataclass(frozen=True)
class Carried:
    """A number that a lane keeps from one pass to the next."""

    now: Node
    then: Operand
    start: int


@dataclass(frozen=True)
class Plan:
    """`outputs` hold where a trial has `ended`, unless it has `left` the program, for plain Python to finish."""

    program: Program
    outputs: Outputs
    left: Operand
    ended: Operand = 1
    carried: Sequence[Carried] = field(default_factory=list)
    pattern: Any = None

    @property
    def counts_steps(self) -> bool:
        return bool(self.pattern[1].span[1])

    def state_from(self, values: Sequence[int]) -> tuple[Any, int]:
        """The state of `Steps` and the steps taken, from the carried numbers."""
        each = iter(values)
        state, taken = filled(self.pattern, lambda slot: (int if slot.kind is IntOrBool else slot.kind)(next(each)))
        return state, taken


def plan_for(procedure: Once | Steps, prepared: Any, patience: int, *, with_steps: bool = False) -> Plan:
    """`with_steps` adds the number of steps to the outputs."""
    if isinstance(procedure, Steps):
        plan = _steps_plan(procedure, prepared, patience, with_steps)
    else:
        trace = traced(lambda dice: procedure.resolve(dice, prepared), (), patience)
        plan = Plan(trace.program, Outputs(trace.result), operand(_any_guard(trace.program)))
    throws = (step for step in plan.program.steps if isinstance(step, Throw))
    if sum(span_of(count)[1] for throw in throws for count, _ in throw.pools) > MOST_DICE:
        raise UntraceableError(f"may roll over {MOST_DICE:,} dice")
    return plan


def _as_number(value: Operand) -> Number:
    return whole(value, span_of(value), bool)


def _any_guard(program: Program) -> Number:
    return reduce(or_, (_as_number(guard.condition) for guard in program.guards), False)


def _steps_plan(steps: Steps, prepared: Any, patience: int, with_steps: bool) -> Plan:
    """The state's ranges are guessed from a few trials, and widened. A trial that passes them leaves the program."""
    start, limit = steps.start(prepared), steps.most_steps(prepared)
    counts = limit is not None or with_steps

    def one_step(dice: Dice, state: Any, taken: int) -> tuple[Any, Any, Any]:
        after = steps.step(dice, prepared, state)
        if taken + 1 == limit or steps.finished(prepared, after):
            return True, ABSENT, (steps.outcome(prepared, after), taken + 1 if with_steps else 0)
        return False, (after, taken + counts), ABSENT

    taken_so_far = Slot((0, (MOST_STEPS if limit is None else limit) - 1 if counts else 0), int)
    pattern = pattern_of(_piloted(steps, prepared)), taken_so_far
    for widenings in range(MOST_WIDENINGS + 1):
        trace = traced(one_step, pattern, patience)
        ended, (goes_on, after), (_, result) = _parts(trace.result)
        if after is NOTHING or widenings == MOST_WIDENINGS:
            break
        if (wider := _widened(pattern[0], after[0], generously=widenings > 0)) == pattern[0]:
            break
        pattern = wider, taken_so_far
    after = (start, 0) if after is NOTHING else after
    _guard_ranges(trace.program, pattern, after, goes_on)
    left = _any_guard(trace.program)
    restarts, firsts = ended | left, [int(first) for (first,) in slot_values(pattern, [(start, 0)])]
    thens = (
        operand(where(restarts, first, then))
        for (then,), first in zip(slot_values(pattern, [after]), firsts, strict=True)
    )
    outcome, taken = (None, 0) if result is NOTHING else result
    outputs = Outputs((outcome, taken) if with_steps else outcome)
    carried = list(map(Carried, trace.inputs, thens, firsts))
    return Plan(trace.program, outputs, operand(left), operand(restarts), carried, pattern)


def _parts(result: Any) -> tuple[Number, tuple[Number, Any], tuple[Number, Any]]:
    ended, after, outcome = result or (True, NOTHING, NOTHING)
    return ended, with_presence(after), with_presence(outcome)


def _piloted(steps: Steps, prepared: Any) -> list[Any]:
    """Some states from which a step is taken. The seed is fixed, so a situation always gets the same program."""
    dice, limit, states = RolledDice(FairDice(0, 0), record=False), steps.most_steps(prepared), list[Any]()
    with running_a_rule():
        for _ in range(PILOT_TRIALS):
            state, taken = steps.start(prepared), 0
            while taken != limit and len(states) < PILOT_STEPS and not steps.finished(prepared, state):
                states.append(state)
                state, taken = steps.step(dice, prepared, state), taken + 1
    return states


def _widened(pattern: Any, state: Any, *, generously: bool) -> Any:
    if isinstance(pattern, tuple):
        if not isinstance(state, tuple) or len(state) != len(pattern):
            raise UntraceableError("gives a state that has another shape than the first")
        return rebuilt(pattern, [_widened(*pair, generously=generously) for pair in zip(pattern, state, strict=True)])
    if not isinstance(pattern, Slot):
        return pattern_of([pattern, state])
    exact = pattern_of([*map(pattern.kind, pattern.span), state])
    return pattern_of([state], pattern) if generously else exact


def _guard_ranges(program: Program, pattern: Any, state: Any, goes_on: Number) -> None:
    _widened(pattern, state, generously=False)  # which refuses another shape
    for slot, value in zip(leaves(pattern), leaves(state), strict=True):
        if isinstance(slot, Slot) and (span(value)[0] < slot.span[0] or span(value)[1] > slot.span[1]):
            outside = goes_on & negated((value >= slot.span[0]) & (value <= slot.span[1]))
            if isinstance(outside, Whole) or outside:
                program.guard(operand(outside))
