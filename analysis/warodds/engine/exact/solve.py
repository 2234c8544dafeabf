"""The exact joint distribution of one situation."""

from collections import Counter

from warodds.engine.exact.chain import Chain
from warodds.engine.exact.walker import Walker
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight, Once
from warodds.engine.situation import Situation
from warodds.errors import InputError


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
