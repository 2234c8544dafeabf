"""Monte Carlo: how many trials to run, and which kernel runs them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from time import perf_counter

import numba

from warodds.engine.compiled.kernels import Kernel, SpoiltTrialError
from warodds.engine.compiled.linker import calls_itself
from warodds.engine.compiled.loops import loop_for
from warodds.engine.compiled.primitives import ANY_POOL, capacity_for, replacements
from warodds.engine.dice import is_bundled
from warodds.engine.measures import Condition
from warodds.engine.outcomes import Joint
from warodds.engine.procedures import Fight, located
from warodds.engine.results import SimulatedOdds
from warodds.engine.rolled import RolledDice
from warodds.engine.sampling import MOST_TRIALS, Progress, Sampling, check_trials
from warodds.engine.situation import Situation
from warodds.engine.stream import Stream
from warodds.engine.workers import share_out
from warodds.errors import ForbiddenError, InputError, RuleError

FIRST_ROUND = 10_000
SEARCH_FOR_CONDITION = 10_000_000
PROBES = 3
COMPARED_TRIALS, COMPARING_SECONDS = 300, 0.2
MOST_PROBED_CELLS = 32


def simulate(
    situations: Sequence[Situation], sampling: Sampling, conditions: tuple[Condition, ...], progress: Progress | None
) -> list[SimulatedOdds]:
    """Every situation gets the same trials, so cells differ by their inputs and not by their luck."""
    distinct = list({situation.prepared: situation for situation in situations}.values())
    roller = Roller(distinct, sampling.seed)
    joints: dict[object, Joint] = {situation.prepared: Counter() for situation in distinct}

    def odds_of(situation: Situation) -> SimulatedOdds:
        return SimulatedOdds(situation, joints[situation.prepared].copy(), (), done, sampling.seed)

    is_fight = isinstance(distinct[0].procedure, Fight)
    done, planned = 0, sampling.trials or FIRST_ROUND
    while done < planned:
        added = share_out(roller.run, distinct, range(done, planned), sampling.workers, progress)
        for situation, joint in zip(distinct, added, strict=True):
            joints[situation.prepared].update(joint)
        done = planned
        if sampling.precision:
            planned = max(_trials_for(sampling.precision, odds_of(each), conditions) for each in distinct)
            check_trials(replace(sampling, trials=planned), len(distinct), of_fights=is_fight)
    return [odds_of(situation) for situation in situations]


def rehearse(situations: Sequence[Situation], trials: int, seed: int) -> list[SimulatedOdds]:
    """A short run on the calling thread, for a question that tries its options out while it is being prepared."""
    roller = Roller(situations, seed)
    return [SimulatedOdds(each, roller.run(each, 0, trials), (), trials, seed) for each in situations]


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


def replay(situation: Situation, seed: int, trial: int) -> tuple[tuple[int, ...], int]:
    """One trial in plain Python: its outcome codes, and the largest pool that it rolled."""
    stream = Stream(seed, trial)
    result = situation.procedure.play(RolledDice(stream, record=False), situation.prepared)
    return situation.codes_of(result), stream.largest_pool


class Roller:
    """Runs blocks of trials on the smallest kernel that holds their pools.

    A few trials in Python suggest the size. If a later trial needs more, the block runs again on a larger kernel, which
    rolls the same faces.
    """

    def __init__(self, situations: Sequence[Situation], seed: int) -> None:
        self._seed, self._in_python = seed, bool(numba.config.DISABLE_JIT)
        procedure = situations[0].procedure
        if isinstance(procedure, Fight):
            self._kernel = Kernel(procedure, ANY_POOL)
            return
        probed = situations[:: -ceil(len(situations) / MOST_PROBED_CELLS)]
        self._largest_pool = max(replay(each, seed, trial)[1] for each in probed for trial in range(PROBES))
        self._kernel = Kernel(procedure, capacity_for(self._largest_pool))
        if not is_bundled(procedure.main_rule):
            self._in_python |= calls_itself(loop_for(procedure), replacements(ANY_POOL))
            self._compare_with_python(probed)

    def _compare_with_python(self, situations: Sequence[Situation]) -> None:
        """Numba reads a few expressions, such as `~flag` and `2**-1`, otherwise than Python does."""
        trials = max(COMPARED_TRIALS // len(situations), PROBES)
        for situation in situations:
            deadline, replayed = perf_counter() + COMPARING_SECONDS / len(situations), Counter[tuple[int, ...]]()
            while replayed.total() < trials and (not replayed or perf_counter() < deadline):
                replayed[replay(situation, self._seed, replayed.total())[0]] += 1
            if self.run(situation, 0, replayed.total()) != replayed:
                rule = located(situation.procedure.main_rule)
                raise RuleError(
                    f"{rule} gives other results compiled than in Python. Keep to whole numbers, and use not for ~."
                )

    def run(self, situation: Situation, first: int, count: int) -> Joint:
        if self._in_python:
            return Counter(replay(situation, self._seed, trial)[0] for trial in range(first, first + count))
        if not situation.procedure.rolls_dice(situation.prepared):
            return Counter({replay(situation, self._seed, first)[0]: count})
        while True:
            kernel = self._kernel
            try:
                return kernel.run(situation, self._seed, first, count)
            except SpoiltTrialError as spoilt:
                self._grow(kernel, situation, spoilt.trial)

    def _grow(self, kernel: Kernel, situation: Situation, trial: int) -> None:
        pool = replay(situation, self._seed, trial)[1]  # raises the precise error if the rule itself is at fault
        if not 0 < kernel.capacity < pool:
            rule = located(situation.procedure.main_rule)
            raise RuleError(f"{rule} behaves differently when compiled, in trial {trial} of seed {self._seed}.")
        self._largest_pool = max(self._largest_pool, pool)
        self._kernel = Kernel(situation.procedure, capacity_for(self._largest_pool))
