"""A program run for one lane in plain Python, to find the faces that a trial rolled."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from warodds.engine.columns.generator import LANES, FairDice, Lane, block_key, pass_key
from warodds.engine.columns.lowering import Lowering
from warodds.engine.columns.plans import MOST_TURNS, Plan
from warodds.engine.procedures import MOST_STEPS
from warodds.engine.tracing.playing import Playing, Roller
from warodds.engine.tracing.program import Guard, Node, Operand, Throw

BLOCK = LANES * MOST_TURNS
"""The trials of `Steps` that one run of the lanes plays. Stopping at a total would favour short trials."""


class Played(NamedTuple):
    """One pass."""

    faces: list[int]
    guard: Guard | None
    ended: bool
    carried: Sequence[int]
    result: Callable[[], Any]


def played(plan: Plan, steps: Sequence[Node | Throw | Guard], carried: Sequence[int], roll: Roller) -> Played:
    run = Playing(steps, {each.now: value for each, value in zip(plan.carried, carried, strict=True)}, roll)
    if run.guard:
        return Played(run.faces, run.guard, True, [each.start for each in plan.carried], lambda: None)
    thens, (ended,) = run.of([each.then for each in plan.carried]), run.of([plan.ended])
    return Played(run.faces, None, bool(ended), thens, lambda: plan.outputs.value_from(run.of(plan.outputs.nodes)))


def lane_roller(lowering: Lowering, key: int, lane: int) -> Roller:
    """A die that the kernel does not roll, since nothing hangs on it, is still told."""
    draws, others = Lane(key, lane), FairDice(key, lane)

    def face(die: Operand, sides: int) -> int:
        if not isinstance(die, Node):
            return die
        draw = lowering.draw_of[die]
        return draws.faces(draw.number, len(draw.faces), sides)[draw.faces.index(die)]

    def roll(throw: Throw, place: int, size: int, sides: int) -> Sequence[int]:
        if throw not in lowering.dice:
            return others.faces("", size, sides)
        return [face(die, sides) for die in lowering.dice[throw][place][:size]]

    return roll


def faces_of_trial(plan: Plan, lowering: Lowering, seed: int, trial: int) -> list[int]:
    """A lane plays its trials of `Steps` one after another, so the earlier ones are played too."""
    if plan.pattern is None:
        key = pass_key(block_key(seed, 0), trial // LANES)
        return played(plan, lowering.steps, (), lane_roller(lowering, key, trial % LANES)).faces
    key, (turn, lane) = block_key(seed, trial // BLOCK), divmod(trial % BLOCK, LANES)
    carried: Sequence[int] = [each.start for each in plan.carried]
    faces, taken = list[int](), 0
    for number in count():
        step = played(plan, lowering.steps, carried, lane_roller(lowering, pass_key(key, number), lane))
        faces += step.faces
        carried, taken = step.carried, taken + 1
        if (step.ended and not turn) or (taken > MOST_STEPS and not plan.counts_steps):
            break
        if step.ended:
            turn, faces, taken = turn - 1, [], 0
    return faces
