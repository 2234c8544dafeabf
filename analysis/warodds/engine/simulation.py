"""Monte Carlo: how many trials to run, and which kernel runs them."""

import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

import numba

from warodds.engine.columns.running import Runner
from warodds.engine.columns.trials import Trials, trials_of
from warodds.engine.compiled.fights import FightCounter, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.exact.solve import solved_if_quick
from warodds.engine.faults import running_a_rule
from warodds.engine.measures import Condition
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight
from warodds.engine.results import SimulatedOdds
from warodds.engine.sampling import MOST_TRIALS, Progress, Sampling, available_cores, check_trials
from warodds.engine.situation import Situation
from warodds.engine.workers import Counting, share_out
from warodds.errors import ForbiddenError, InputError, RuleWarning

FIRST_ROUND = 10_000
SEARCH_FOR_CONDITION = 10_000_000


def simulate(
    situations: Sequence[Situation], sampling: Sampling, conditions: tuple[Condition, ...], progress: Progress | None
) -> list[SimulatedOdds]:
    """Every situation gets the same trials, so cells differ by their inputs and not by their luck."""
    distinct = list({situation.prepared: situation for situation in situations}.values())
    counters = Counters(distinct[0])
    joints: dict[object, Joint] = {situation.prepared: Counter() for situation in distinct}

    def odds_of(situation: Situation) -> SimulatedOdds:
        return SimulatedOdds(situation, joints[situation.prepared].copy(), (), done, sampling.seed)

    cells = [partial(counters.of, situation) for situation in distinct]
    is_fight = isinstance(distinct[0].procedure, Fight)
    done, planned = 0, sampling.trials or FIRST_ROUND
    while done < planned:
        added = share_out(cells, range(done, planned), sampling.seed, sampling.workers, progress)
        for situation, joint in zip(distinct, added, strict=True):
            joints[situation.prepared].update(joint)
        done = planned
        if sampling.precision:
            planned = max(_trials_for(sampling.precision, odds_of(each), conditions) for each in distinct)
            check_trials(replace(sampling, trials=planned), len(distinct), of_fights=is_fight)
    return [odds_of(situation) for situation in situations]


def rehearse(situations: Sequence[Situation], trials: int, seed: int) -> list[SimulatedOdds]:
    """A short run on the calling thread, for a question that tries its options out while it is being prepared."""
    counters = Counters(situations[0])
    return [SimulatedOdds(each, counters.of(each).count(seed, 0, trials), (), trials, seed) for each in situations]


def with_steps(situation: Situation, trials: int, seed: int) -> Joint:
    """The same trials of `Steps` again, each with its number of steps after its outcomes."""
    cell = partial(_counting, Trials(situation, with_steps=True))
    return share_out([cell], range(trials), seed, available_cores(), None)[0]


def _trials_for(precision: float, odds: SimulatedOdds, conditions: tuple[Condition, ...]) -> int:
    """The plan rests on the counts alone, never on timing, so a seed still decides everything."""
    margin = None
    with suppress(ForbiddenError):
        margin = odds.restricted(conditions).widest_margin()
    if margin is None:
        return odds.trials * 10 if odds.trials < SEARCH_FOR_CONDITION else odds.trials
    if margin <= precision:
        return odds.trials
    needed = ceil(odds.trials * (margin / precision) ** 2 * 1.02)
    if odds.trials >= SEARCH_FOR_CONDITION and needed > MOST_TRIALS:
        raise InputError(f"precision: {precision} would take over {MOST_TRIALS:,} trials here. Ask for less.")
    return min(needed, odds.trials * 100)  # an early margin is a rough guide, above all for a rare outcome


class Counters:
    """What counts the trials of each situation of one question."""

    def __init__(self, first: Situation) -> None:
        procedure = first.procedure
        self._kernel = FightKernel(procedure.fight) if isinstance(procedure, Fight) else None
        self._notes: set[str] = set()

    def of(self, situation: Situation) -> Counting:
        if self._kernel:
            return FightCounter(self._kernel, situation)
        trials = trials_of(situation)
        if trials.why_slow and trials.why_slow not in self._notes:
            self._notes.add(trials.why_slow)
            warnings.warn(f"{trials.why_slow}. So it runs in plain Python, which is slow.", RuleWarning, stacklevel=1)
        may_fail = trials.traced and any(guard.error for guard in trials.traced.plan.program.guards)
        if may_fail and not is_bundled(situation.procedure.main_rule):
            solved_if_quick(situation)  # which finds a fault however seldom a trial would meet it
        return _counting(trials)


def _counting(trials: Trials) -> Counting:
    return Runner(trials) if trials.traced and not numba.config.DISABLE_JIT else InPython(trials)


class InPython:
    grain = 1

    def __init__(self, trials: Trials) -> None:
        self._trials = trials

    def count(self, seed: int, first: int, count: int) -> Joint:
        trials = self._trials
        with running_a_rule():
            if not trials.rolls_dice:
                return Counter({trials.in_python(trials.source(seed, first)): count})
            return Counter(trials.in_python(trials.source(seed, trial)) for trial in range(first, first + count))
