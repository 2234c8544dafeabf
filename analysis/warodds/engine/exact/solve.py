"""The exact joint distribution of one situation."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import perf_counter

from warodds.engine.exact.chain import Chain
from warodds.engine.exact.walker import Walker
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight, Once, Steps
from warodds.engine.situation import Situation
from warodds.errors import InputError, RuleError

MOST_GIGABYTES, MOST_HOURS = 1, 1
QUICK_PATHS = 20_000
BYTES_AN_ENTRY = 200
SAMPLED_CELLS, SAMPLE_SECONDS = 16, 2


def solve(situation: Situation, walker: Walker) -> Joint:
    procedure, prepared = situation.procedure, situation.prepared
    if isinstance(procedure, Once):
        results, weights, _ = walker.distribution(procedure.resolve, (prepared,))
        pairs = list(zip(results, weights, strict=True))
    elif isinstance(procedure, Fight):
        raise InputError(f"{situation.question} has no exact answer: use simulate.")
    else:
        last_states = Chain(walker, procedure, prepared).last_states()
        pairs = [(procedure.outcome(prepared, state), weight) for state, weight in last_states.items()]
    joint: Joint = Counter()
    for result, weight in pairs:
        joint[situation.codes_of(result)] += weight
    return joint


def solved_if_quick(situation: Situation) -> Joint | None:
    if isinstance(situation.procedure, Once | Steps):
        with suppress(RuleError):
            return solve(situation, Walker(most_paths=QUICK_PATHS))
    return None


def check_size(situations: Sequence[Situation], walker: Walker) -> None:
    """Refuse at once a sweep that would not fit or would take hours, going by a few cells from all through it."""
    if len(situations) < SAMPLED_CELLS * 10:
        return
    sample, started = [], perf_counter()
    for situation in Random(0).sample(situations, SAMPLED_CELLS):
        sample.append(solve(situation, walker))
        if perf_counter() - started > SAMPLE_SECONDS:
            break
    seconds = (perf_counter() - started) / len(sample) * len({situation.prepared for situation in situations})
    size = sum(BYTES_AN_ENTRY + weight.bit_length() // 8 for joint in sample for weight in joint.values())
    size *= len(situations) // len(sample)
    for needed, limit, unit in ((size / 1e9, MOST_GIGABYTES, "GB"), (seconds / 3600, MOST_HOURS, "h")):
        if needed > limit:
            raise InputError(
                f"the exact answers for {len(situations):,} cells would take about {needed:.2g} {unit}, and the limit "
                f"is {limit} {unit}. Sweep about {float(f'{len(situations) * limit / needed:.1g}'):,.0f} at most."
            )
