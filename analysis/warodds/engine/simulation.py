"""Monte Carlo: which kernel counts the trials of a situation."""

import warnings
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

import numba

from warodds.engine.columns.running import Runner
from warodds.engine.columns.trials import Trials, trials_of
from warodds.engine.compiled.fights import FightCounter, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.exact.solve import solved_if_quick
from warodds.engine.faults import running_a_rule
from warodds.engine.procedures import Fight
from warodds.engine.resolution import Joint, Resolution
from warodds.engine.workers import Counting, available_cores, share_out
from warodds.errors import RuleWarning


def with_steps(situation: Resolution, trials: int, seed: int) -> Joint:
    """The same trials of `Steps` again, each with its number of steps after its outcomes."""
    cell = partial(_counting, Trials(situation, with_steps=True))
    return share_out([cell], range(trials), seed, available_cores(), None)[0]


class Counters:
    """What counts the trials of each situation of one question."""

    def __init__(self) -> None:
        self._kernel: Callable[..., FightKernel] = cache(FightKernel)
        self._notes: set[str] = set()

    def of(self, situation: Resolution) -> Counting:
        if isinstance(procedure := situation.procedure, Fight):
            record = procedure.lay_out(situation.prepared)
            return FightCounter(self._kernel(procedure.fight, type(record)), record, situation.domains)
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
