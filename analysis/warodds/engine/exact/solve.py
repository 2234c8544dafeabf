"""The exact joint distribution of one situation."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from warodds.engine.exact.chain import Chain
from warodds.engine.exact.walker import Walker
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight, Once
from warodds.engine.situation import Situation
from warodds.errors import InputError

MOST_BYTES = 1e9
BYTES_AN_ENTRY = 200
SAMPLED_CELLS = 16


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


def check_memory(situations: Sequence[Situation], walker: Walker) -> None:
    """Refuse at once a sweep whose answers would not fit, going by a few cells from all through it."""
    if len(situations) < SAMPLED_CELLS * 10:
        return
    sample = [solve(situation, walker) for situation in Random(0).sample(situations, SAMPLED_CELLS)]
    each = sum(BYTES_AN_ENTRY + weight.bit_length() // 8 for joint in sample for weight in joint.values()) / len(sample)
    if each * len(situations) > MOST_BYTES:
        raise InputError(
            f"the exact answers for {len(situations):,} cells would take about {each * len(situations) / 1e9:.0f} GB, "
            f"and the limit is {MOST_BYTES / 1e9:.0f} GB. Sweep about {round(MOST_BYTES / each, -2):,.0f} at most."
        )
