"""Monte Carlo: which kernel counts the trials of a situation."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import cast

import numba

from warodds.engine.columns.running import Runner
from warodds.engine.columns.trials import Trials, trials_of
from warodds.engine.compiled.fights import FightCounter, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.exact.solve import solved_if_quick
from warodds.engine.faults import running_a_rule
from warodds.engine.procedures import Fight, whose_turn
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
        if isinstance(situation.procedure, Fight):
            return self._of_fight(situation)
        trials = trials_of(situation)
        if trials.why_slow and trials.why_slow not in self._notes:
            self._notes.add(trials.why_slow)
            warnings.warn(f"{trials.why_slow}. So it runs in plain Python, which is slow.", RuleWarning, stacklevel=1)
        may_fail = trials.traced and any(guard.error for guard in trials.traced.plan.program.guards)
        if may_fail and not is_bundled(situation.procedure.main_rule):
            solved_if_quick(situation)  # which finds a fault however seldom a trial would meet it
        return _counting(trials)

    def in_turn(self, fights: Sequence[Resolution]) -> Counting:
        return InTurn(list(map(self._of_fight, fights)))

    def _of_fight(self, situation: Resolution) -> FightCounter:
        procedure = cast(Fight, situation.procedure)
        record = procedure.lay_out(situation.prepared)
        return FightCounter(self._kernel(procedure.fight, type(record)), record, situation.domains)


class InTurn:
    """Fights that take the trials in turn. The number of the one that played follows each trial's outcomes."""

    grain = 1

    def __init__(self, fights: Sequence[FightCounter]) -> None:
        self._fights = fights

    def count(self, seed: int, first: int, count: int) -> Joint:
        joint: Joint = Counter()
        every = len(self._fights)
        for start in range(first, first + min(count, every)):
            number, trials = whose_turn(seed, start, every), range(start, first + count, every)
            joint.update({(*codes, number): n for codes, n in self._fights[number].count_of(seed, trials).items()})
        return joint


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
