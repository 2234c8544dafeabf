"""Counting trials of a traced rule on the kernel."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warodds.engine.columns import kernel
from warodds.engine.columns.assembly import Assembly
from warodds.engine.columns.generator import LANES, VALUES, block_key, pass_key
from warodds.engine.columns.kernel import ALL_DONE, NOWHERE
from warodds.engine.columns.plans import MOST_TURNS, Carried
from warodds.engine.columns.replay import BLOCK
from warodds.engine.columns.trials import Trials
from warodds.engine.compiled.kernels import signed
from warodds.engine.procedures import MOST_STEPS, Steps
from warodds.engine.resolution import Joint
from warodds.engine.tracing.operations import YES_OR_NO
from warodds.engine.tracing.wholes import operand, whole

MOST_LISTED = 1 << 20


class Runner:
    """One situation's program, ready for any thread to run."""

    def __init__(self, trials: Trials) -> None:
        assert trials.traced
        plan, lowering, self.tally = trials.traced
        self.trials, self.is_steps = trials, plan.pattern is not None
        self.grain = BLOCK if self.is_steps else LANES
        ended, left, carried = whole(plan.ended, YES_OR_NO, bool), whole(plan.left, YES_OR_NO, bool), list(plan.carried)
        if self.is_steps:
            turns = whole(plan.program.given((0, MOST_TURNS)), (0, MOST_TURNS), int)
            ended, left = ended & (turns > 0), left & (turns > 0)
            carried.append(Carried(turns.node, operand(turns - ended), 0))
        kept = [(self.tally.code, self.tally.width), *[(operand(ended), 8)] * self.is_steps]
        self.can_leave = left is not False
        self.assembly = Assembly(lowering, carried, kept + [(operand(left), 8)] * self.can_leave)
        self.starts = [each.start for each in plan.carried]
        self.known: dict[int, tuple[int, ...]] = {}
        self.run_passes = kernel.compiled()

    def count(self, seed: int, first: int, count: int) -> Joint:
        run = Run(self, seed)
        if not self.is_steps:
            run.once(first, first + count)
            return run.joint()
        for block in range(first // BLOCK, -(-(first + count) // BLOCK)):
            run.steps(block, min(first + count - block * BLOCK, BLOCK))
        if first % BLOCK:  # a lane must play its earlier trials first, and those have been counted already
            return run.joint() - self.count(seed, first - first % BLOCK, first % BLOCK)
        return run.joint()


class Run:
    """One thread's memory and counts. Passes that the kernel cannot tally whole are tallied here."""

    def __init__(self, runner: Runner, seed: int) -> None:
        self._runner, self._seed, assembly = runner, seed, runner.assembly
        self._memory, self._tally = assembly.memory(), np.zeros(VALUES, np.uint32)
        self._codes, self._by_python, self._listed = Counter[int](), Counter[tuple[int, ...]](), list[Any]()
        self._inputs, self._kept = (
            [assembly.view(self._memory, each) for each in own] for own in (assembly.inputs, assembly.kept)
        )
        self._is_wide = runner.tally.width > 16
        counted, turns = (assembly.kept[1].offset, assembly.thens[-1].offset) if runner.is_steps else (NOWHERE, NOWHERE)
        left = assembly.kept[-1].offset if runner.can_leave else NOWHERE
        self._places = np.array([assembly.carrying, assembly.kept[0].offset, runner.tally.width, counted, left, turns])

    def once(self, first: int, end: int) -> None:
        key = block_key(self._seed, 0)
        while first < end:
            number, lane = divmod(first, LANES)
            whole_passes = 0 if lane or self._is_wide else (end - first) // LANES
            reached = self._passes(key, number, number + max(whole_passes, 1), tallied=whole_passes > 0)
            if whole_passes and reached == number + whole_passes:
                first = reached * LANES
                continue
            trials = (reached if whole_passes else number) * LANES + np.arange(LANES)
            self._tally_here(pass_key(key, trials[0].item() // LANES), trials, (trials >= first) & (trials < end))
            first = trials[-1].item() + 1

    def steps(self, block: int, size: int) -> None:
        """The first `size` trials of a block. Lane 0 plays trials 0, LANES, 2 * LANES and so on."""
        lanes, key, number = np.arange(LANES), block_key(self._seed, block), 0
        quotas = -(-(size - lanes) // LANES)
        for column, start in zip(self._inputs, [*self._runner.starts, quotas], strict=True):
            np.copyto(column, np.asarray(start), casting="unsafe")
        turns_left = self._runner.assembly.view(self._memory, self._runner.assembly.thens[-1])
        checked, deadline = quotas, MOST_STEPS
        while not number or turns_left.any():
            last = number + 1 if self._is_wide else deadline
            reached = self._passes(key, number, last, tallied=not self._is_wide)
            if self._is_wide or reached not in (last, ALL_DONE):
                number = number if self._is_wide else reached
                trials = block * BLOCK + (quotas - self._inputs[-1]) * LANES + lanes
                self._tally_here(pass_key(key, number), trials, self._kept[1] != 0)
                last = number + 1
            if (number := last) == deadline:
                self._refuse_endless((turns_left == checked) & (turns_left > 0))
                checked, deadline = turns_left.copy(), deadline + MOST_STEPS

    def _refuse_endless(self, stuck: NDArray[np.bool_]) -> None:
        situation = self._runner.trials.situation
        if (
            stuck.any()
            and isinstance(situation.procedure, Steps)
            and situation.procedure.limit(situation.prepared) is None
        ):
            raise situation.procedure.endless(self._runner.trials.state_from(self._carried(int(stuck.argmax()))))

    def _carried(self, lane: int) -> Sequence[int]:
        return [int(column[lane]) for column in self._inputs[: len(self._runner.starts)]]

    def _passes(self, key: int, first: int, last: int, *, tallied: bool) -> int:
        places, memory = self._places.copy(), self._memory
        places[1] = places[1] if tallied else NOWHERE
        views = memory, memory.view(np.uint16), memory.view(np.int64)
        return self._runner.run_passes(
            *views, self._runner.assembly.rows.ravel(), self._tally, places, signed(key), first, last
        )

    def _tally_here(self, key: int, trials: NDArray[np.int64], counted: NDArray[np.bool_]) -> None:
        left = counted & (self._kept[-1] != 0) & self._runner.can_leave
        self._listed.append(self._kept[0][counted & ~left])
        if len(self._listed) * LANES > MOST_LISTED:
            self._count_listed()
        for lane in np.flatnonzero(left).tolist():
            self._by_python[self._runner.trials.finished(self._seed, int(trials[lane]), key, self._carried(lane))] += 1

    def _count_listed(self) -> None:
        if self._listed:
            self._add(*np.unique(np.concatenate(self._listed), return_counts=True))
            self._listed.clear()

    def _add(self, codes: Any, counts: Any) -> None:
        size = 1 << self._runner.tally.width
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
            self._codes[code % size] += count

    def joint(self) -> Joint:
        runner, counts = self._runner, self._tally
        if runner.tally.width == 8 and not runner.is_steps:
            counts = counts.reshape(256, 256).sum(axis=0) + counts.reshape(256, 256).sum(axis=1)
        self._add(seen := np.flatnonzero(counts), counts[seen])
        self._count_listed()
        if new := [code for code in self._codes if code not in runner.known]:
            runner.known.update(zip(new, map(runner.trials.codes_of, runner.tally.results(new)), strict=True))
        for code, count in self._codes.items():
            self._by_python[runner.known[code]] += count
        return self._by_python
