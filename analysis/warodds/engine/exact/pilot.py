"""Before a trace of a designer's rule is believed, a few of its trials are compared with plain Python."""

from collections.abc import Callable, Sequence
from typing import Any

from warodds.engine.columns.generator import FairDice
from warodds.engine.faults import running_a_rule
from warodds.engine.rolled import RolledDice
from warodds.engine.tracing.playing import DISAGREES, Playing
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.traces import Outputs, Trace, slot_values
from warodds.errors import WaroddsError

MOST_TRIALS, WORK = 32, 2000


def check_trace(rule: Callable[..., Any], calls: Sequence[tuple[Any, ...]], trace: Trace, outputs: Outputs) -> None:
    dice, steps, work = FairDice(0, 0), trace.program.steps, 0
    for trial in range(MOST_TRIALS):
        call = calls[-1 - trial * len(calls) // MOST_TRIALS]
        given = (int(value) for (value,) in slot_values(trace.pattern, [call]))
        played = Playing(steps, dict(zip(trace.inputs, given, strict=True)), lambda _, __, *pool: dice.faces("", *pool))
        if not played.guard and not _agrees(rule, call, played.faces, outputs.value_from(played.of(outputs.nodes))):
            raise UntraceableError(DISAGREES)
        if (work := work + len(steps) + len(played.faces)) > WORK:
            return


def _agrees(rule: Callable[..., Any], call: tuple[Any, ...], faces: Sequence[int], result: Any) -> bool:
    source = FairDice(0, 0, faces)
    try:
        with running_a_rule():
            return bool(rule(RolledDice(source, record=False), *call) == result) and not source.script
    except WaroddsError:
        return False
