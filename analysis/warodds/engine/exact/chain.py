"""A step function as an absorbing Markov chain."""

from collections import defaultdict
from fractions import Fraction
from math import lcm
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
        onward = {SOURCE: {0: Fraction(1)}} | {number: self._chances(number) for number in order}
        sources: defaultdict[int, set[int]] = defaultdict(set)
        for number, chances in onward.items():
            for target in chances:
                sources[target].add(number)
        for number in order:
            self._cut_out(number, onward, sources)
        ends = onward[SOURCE]
        common = lcm(*(chance.denominator for chance in ends.values()))
        return {number: chance.numerator * (common // chance.denominator) for number, chance in ends.items()}

    def _chances(self, number: int) -> dict[int, Fraction]:
        targets, weights, total = self._move(number)
        return {target: Fraction(weight, total) for target, weight in zip(targets, weights, strict=True)}

    def _cut_out(self, number: int, onward: dict[int, dict[int, Fraction]], sources: dict[int, set[int]]) -> None:
        exits = onward.pop(number)
        leaving = 1 - exits.pop(number, 0)
        if not leaving:
            raise RuleError(f"{located(self._steps.step)} can never finish from {self._states[number]}.")
        for source in sources.pop(number) & onward.keys():
            chances = onward[source]
            through = chances.pop(number) / leaving
            for target, chance in exits.items():
                chances[target] = chances.get(target, 0) + through * chance
                sources[target].add(source)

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
