"""The exact joint distributions of some situations of one question."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from time import perf_counter

from warodds.engine.exact.chain import explored
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, located, running_a_rule
from warodds.engine.procedures import Fight, Once, Steps
from warodds.engine.resolution import Joint, Resolution
from warodds.errors import InputError

MOST_GIGABYTES, MOST_HOURS = 1, 1
QUICK_WORK = 2e6
BYTES_AN_ENTRY = 200
SAMPLED_CELLS, SAMPLE_SECONDS = 16, 2
FIRST_BATCH, LARGEST_BATCH, ROWS_IN_A_BATCH = 16, 2048, 40_000


def solve(situations: Sequence[Resolution], solver: Solver) -> Iterator[Joint]:
    """In batches, which share one trace and much of their working, and which grow while their answers are small."""
    done, size = 0, FIRST_BATCH
    while batch := situations[done : done + size]:
        rows = 0
        for joint, work in _solved(batch, solver):
            rows += work
            yield joint
        done, size = done + size, max(min(ROWS_IN_A_BATCH * size // rows, 8 * size, LARGEST_BATCH), 1)


def _solved(batch: Sequence[Resolution], solver: Solver) -> Iterator[tuple[Joint, int]]:
    procedure = batch[0].procedure
    if isinstance(procedure, Fight):
        raise InputError(f"{located(procedure.fight)} has no exact answer: use simulate.")
    if isinstance(procedure, Once):
        prepared = [each.prepared for each in batch]
        found = procedure.in_bulk(prepared) or solver.distributions(procedure.resolve, [(each,) for each in prepared])
        for situation, (results, weights, _) in zip(batch, found, strict=True):
            yield situation.joint_of(results, weights), len(results)
        return
    for situation, chain in zip(batch, explored(solver, procedure, [each.prepared for each in batch]), strict=True):
        with running_a_rule():
            last_states = chain.last_states()
            outcomes = [procedure.outcome(situation.prepared, state) for state in last_states]
        yield situation.joint_of(outcomes, list(last_states.values())), 10 * len(chain)


def solved_mean_steps(situation: Resolution, counts: Callable[[tuple[int, ...]], bool]) -> Fraction:
    """Among the runs whose outcomes `counts` accepts."""
    steps, prepared = situation.procedure, situation.prepared
    assert isinstance(steps, Steps)
    (chain,) = explored(Solver(), steps, [prepared])
    with running_a_rule():
        return chain.mean_steps(lambda state: counts(situation.codes_of(steps.outcome(prepared, state))))


def solved_if_quick(situation: Resolution) -> Joint | None:
    """A fault in the rule is still raised."""
    if isinstance(situation.procedure, Once | Steps):
        with suppress(OutOfReachError):
            return next(solve([situation], Solver(QUICK_WORK)))
    return None


def check_size(situations: Sequence[Resolution], solver: Solver) -> None:
    """Refuse at once a sweep that would not fit or would take hours, going by a few cells from all through it."""
    if len(situations) < SAMPLED_CELLS * 10:
        return
    sample, chosen, started = list[Joint](), Random(0).sample(situations, SAMPLED_CELLS), perf_counter()
    while len(sample) < SAMPLED_CELLS and (not sample or perf_counter() - started < SAMPLE_SECONDS):
        sample += solve(chosen[len(sample) : 4 * len(sample) or 1], solver)
    seconds = (perf_counter() - started) / len(sample) * len(situations)
    size = sum(BYTES_AN_ENTRY + weight.bit_length() // 8 for joint in sample for weight in joint.values())
    size *= len(situations) // len(sample)
    for needed, limit, unit in ((size / 1e9, MOST_GIGABYTES, "GB"), (seconds / 3600, MOST_HOURS, "h")):
        if needed > limit:
            raise InputError(
                f"the exact answers for {len(situations):,} cells would take about {needed:.2g} {unit}, and the limit "
                f"is {limit} {unit}. Sweep about {float(f'{len(situations) * limit / needed:.1g}'):,.0f} at most."
            )
