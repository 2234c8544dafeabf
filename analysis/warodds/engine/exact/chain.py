"""A step function as an absorbing Markov chain."""

from collections import defaultdict
from math import gcd, lcm
from typing import Any

from warodds.engine.exact.walker import Walker
from warodds.engine.exact.weights import Weighted
from warodds.engine.procedures import Steps, located
from warodds.errors import RuleError

MOST_STATES = 200_000
SOURCE = -1


class Chain:
    """States are numbered as they are met, since numbers hash much faster than nested tuples."""

    def __init__(self, walker: Walker, steps: Steps, prepared: Any) -> None:
        self._walker, self._steps, self._prepared = walker, steps, prepared
        self._numbers: dict[Any, int] = {}
        self._states: list[Any] = []
        self._finished: list[bool] = []
        self._moves: dict[int, Weighted] = {}
        self._number(steps.start(prepared))

    def last_states(self) -> dict[Any, int]:
        """The weight of each state in which the chain can stop."""
        limit = self._steps.limit(self._prepared)
        weights = self._absorbed() if limit is None else self._after(limit)
        return {self._states[number]: weight for number, weight in weights.items()}

    def _number(self, state: Any) -> int:
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            if number == MOST_STATES:
                raise RuleError(f"{located(self._steps.step)} has over {MOST_STATES:,} states. Simulate it instead.")
            self._states.append(state)
            self._finished.append(self._steps.finished(self._prepared, state))
        return number

    def _move(self, number: int) -> Weighted:
        """Where one step leads. A finished state stays as it is."""
        if self._finished[number]:
            return Weighted((number,), (1,), 1)
        if number not in self._moves:
            move = self._walker.distribution(self._steps.step, (self._prepared, self._states[number]))
            self._moves[number] = move._replace(results=tuple(map(self._number, move.results)))
        return self._moves[number]

    def _after(self, limit: int) -> dict[int, int]:
        weights = {0: 1}
        for _ in range(limit):
            moves = {number: self._move(number) for number in weights}
            common = lcm(*{move.total for move in moves.values()})
            before, weights = weights, defaultdict(int)
            for number, move in moves.items():
                scaled = before[number] * (common // move.total)
                for target, weight in zip(move.results, move.weights, strict=True):
                    weights[target] += scaled * weight
        return weights

    def _absorbed(self) -> dict[int, int]:
        """Gaussian elimination on the graph: cut out each unfinished state until the start leads straight to ends."""
        order = self._upstream_first()
        onward = {SOURCE: {0: 1}} | {number: dict(zip(*self._move(number)[:2], strict=True)) for number in order}
        sources: defaultdict[int, set[int]] = defaultdict(set)
        for number, weights in onward.items():
            for target in weights:
                sources[target].add(number)
        for number in order:
            self._cut_out(number, onward, sources)
        return onward[SOURCE]

    def _cut_out(self, number: int, onward: dict[int, dict[int, int]], sources: dict[int, set[int]]) -> None:
        """Only the ratios of a state's weights matter, so a step back to the same state can simply be dropped."""
        exits = onward.pop(number)
        exits.pop(number, None)
        if not exits:
            raise RuleError(f"{located(self._steps.step)} can never finish from {self._states[number]}.")
        leaving = sum(exits.values())
        for source in sources.pop(number) & onward.keys():
            through = onward[source].pop(number)
            common = gcd(through, leaving)
            through, scale = through // common, leaving // common
            weights = {target: weight * scale for target, weight in onward[source].items()}
            for target, weight in exits.items():
                weights[target] = weights.get(target, 0) + through * weight
                sources[target].add(source)
            common = gcd(*weights.values())
            onward[source] = {target: weight // common for target, weight in weights.items()} if common > 1 else weights

    def _upstream_first(self) -> list[int]:
        """Unfinished states in reverse depth-first order, in which cutting one out adds few new edges."""
        order: list[int] = []
        seen, trail = {0}, [(0, iter(self._move(0).results))]
        while trail:
            number, targets = trail[-1]
            target = next((target for target in targets if target not in seen), None)
            if target is None:
                order.append(number)
                trail.pop()
            else:
                seen.add(target)
                trail.append((target, iter(self._move(target).results)))
        return [number for number in reversed(order) if not self._finished[number]]
