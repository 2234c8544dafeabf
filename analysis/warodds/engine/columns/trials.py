"""The trials of one situation: traced if they can be, and in plain Python if not. It needs no numerical library."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from warodds.engine.columns.generator import LANES, FairDice
from warodds.engine.columns.lowering import Lowering
from warodds.engine.columns.plans import Plan, plan_for
from warodds.engine.columns.replay import Played, faces_of_trial, lane_roller, played
from warodds.engine.columns.tallies import Tally
from warodds.engine.dice import is_bundled
from warodds.engine.faults import located, running_a_rule
from warodds.engine.procedures import Once, Steps
from warodds.engine.resolution import Resolution
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import seed_key
from warodds.engine.surroundings import Surroundings, surroundings_of
from warodds.engine.tracing.playing import DISAGREES
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.traces import PATIENCE

PILOT_PASSES, PILOT_WORK, FEWEST_PASSES = 200, 60_000, 8
MOST_REMEMBERED = 16


class Traced(NamedTuple):
    plan: Plan
    lowering: Lowering
    tally: Tally


class Trials:
    """`with_steps` adds the number of steps to each trial's outcomes, and leaves its dice as they are."""

    def __init__(self, situation: Resolution, *, with_steps: bool = False) -> None:
        procedure = situation.procedure
        assert isinstance(procedure, Once | Steps)
        self.situation, self._procedure, self._with_steps = situation, procedure, with_steps
        self.traced: Traced | None = None
        self.why_slow = ""
        with running_a_rule():
            self.rolls_dice = isinstance(procedure, Once) or procedure.rolls_dice(situation.prepared)
            try:
                self.traced = self._lowered(self._checked_plan()) if self.rolls_dice else None
            except UntraceableError as error:
                self.why_slow = f"{error.place or located(procedure.main_rule)} {error.reason}"

    def source(self, seed: int, trial: int) -> FairDice:
        return FairDice(seed_key(seed), trial, faces_of_trial(*self.traced[:2], seed, trial) if self.traced else ())

    def in_python(self, source: FairDice) -> tuple[int, ...]:
        prepared = self.situation.prepared
        with self._surroundings.kept():
            if isinstance(self._procedure, Steps):
                return self._played_on(source, self._procedure.start(prepared), 0)
            return self.codes_of(self._procedure.resolve(RolledDice(source, record=False), prepared))

    @cached_property
    def _surroundings(self) -> Surroundings:
        return surroundings_of(self._procedure.main_rule, *vars(self._procedure).values())

    def finished(self, seed: int, trial: int, key: int, carried: Sequence[int]) -> tuple[int, ...]:
        """A trial that left the program in the pass with this key. Python gives its outcome, or its error."""
        assert self.traced
        plan, lowering, _ = self.traced
        faces = played(plan, lowering.steps, carried, lane_roller(lowering, key, trial % LANES)).faces
        source = FairDice(seed_key(seed), trial, faces)
        with running_a_rule(), self._surroundings.kept():
            return (
                self.in_python(source) if plan.pattern is None else self._played_on(source, *plan.state_from(carried))
            )

    def state_from(self, carried: Sequence[int]) -> Any:
        return self.traced and self.traced.plan.state_from(carried)[0]

    def codes_of(self, result: Any) -> tuple[int, ...]:
        return (*self.situation.codes_of(result[0]), result[1]) if self._with_steps else self.situation.codes_of(result)

    def _played_on(self, source: FairDice, state: Any, taken: int) -> tuple[int, ...]:
        steps, prepared = self._procedure, self.situation.prepared
        assert isinstance(steps, Steps)
        state, taken = steps.play_on(RolledDice(source, record=False), prepared, state, taken)
        outcome = steps.outcome(prepared, state)
        return self.codes_of((outcome, taken) if self._with_steps else outcome)

    def _lowered(self, plan: Plan) -> Traced:
        """All that could refuse the plan happens here, so that a narration and a simulation agree on how it runs."""
        return Traced(plan, Lowering(plan), Tally(plan))

    def _checked_plan(self) -> Plan:
        """A loop with no last lap is followed four times as far as any of a few trials goes."""
        for patience, more in zip(PATIENCE, [*PATIENCE[1:], None], strict=True):
            plan = self._plan(patience)
            if is_bundled(self._procedure.main_rule) and not plan.program.is_cut_short:
                return plan
            if not any(step.guard and step.guard.is_cut for step in self._piloted(plan)):
                with suppress(UntraceableError):
                    plan = self._plan(more) if more and plan.program.is_cut_short else plan
                return plan
        raise UntraceableError(f"often goes round a loop, or calls itself, over {PATIENCE[-1]:,} times")

    def _plan(self, patience: int) -> Plan:
        return plan_for(self._procedure, self.situation.prepared, patience, with_steps=self._with_steps)

    def _piloted(self, plan: Plan) -> list[Played]:
        """A few passes. Each trial among them must end as it does in Python, or the rule hides something."""
        dice, passes, faces = FairDice(0, 0), list[Played](), list[int]()
        carried: Sequence[int] = [each.start for each in plan.carried]
        for _ in range(max(min(PILOT_WORK // (len(plan.program.steps) + 1), PILOT_PASSES), FEWEST_PASSES)):
            passes.append(step := played(plan, plan.program.steps, carried, lambda _, __, *pool: dice.faces("", *pool)))
            faces, carried = faces + step.faces, step.carried
            if step.ended and not step.guard and not self._agrees(step, FairDice(0, 0, faces)):
                raise UntraceableError(DISAGREES)
            faces = [] if step.ended else faces
        return passes

    def _agrees(self, step: Played, source: FairDice) -> bool:
        return self.in_python(source) == self.codes_of(step.result()) and not source.script


_remembered: dict[object, Trials] = {}


def trials_of(situation: Resolution) -> Trials:
    """Bundled rules cannot be edited, so their last few traces are kept."""
    if not is_bundled(situation.procedure.main_rule):
        return Trials(situation)
    key = situation.procedure, situation.prepared
    trials = _remembered[key] = _remembered.get(key) or Trials(situation)
    for oldest in list(_remembered)[:-MOST_REMEMBERED]:
        _remembered.pop(oldest, None)
    return trials
