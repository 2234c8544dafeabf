"""A step function as an absorbing Markov chain."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from warodds.engine.exact.solver import Solver
from warodds.engine.exact.weights import Weighted
from warodds.engine.faults import OutOfReachError, located, running_a_rule
from warodds.engine.procedures import Steps

MOST_STATES = 200_000
STATES_AT_ONCE = 2000
SOURCE = -1

Timed = dict[int, tuple[Fraction, Fraction]]
"""For each state: the chance of getting there, and that chance times the mean steps that it takes."""


def explored(solver: Solver, steps: Steps, situations: Sequence[Any]) -> list["Chain"]:
    """The chain of each situation. The states that they all reach after one more step are worked out together."""
    with running_a_rule():
        chains = [Chain(solver, steps, prepared) for prepared in situations]
        while waiting := [(chain, number) for chain in chains for number in chain.next_states()]:
            for first in range(0, len(waiting), STATES_AT_ONCE):
                batch = waiting[first : first + STATES_AT_ONCE]
                calls = [(chain.prepared, chain.states[number]) for chain, number in batch]
                moves = solver.distributions(steps.step, calls, are_steps=True)
                for (chain, number), move in zip(batch, moves, strict=True):
                    chain.add_move(number, move)
    return chains


class Chain:
    """States are numbered as they are met, since numbers hash much faster than nested tuples."""

    def __init__(self, solver: Solver, steps: Steps, prepared: Any) -> None:
        self._solver, self._steps, self.prepared = solver, steps, prepared
        self._limit, self._depth, self._explored = steps.most_steps(prepared), 0, 0
        self._numbers: dict[Any, int] = {}
        self.states: list[Any] = []
        self._finished: list[bool] = []
        self._moves: dict[int, Weighted] = {}
        self._number(steps.first_state(prepared))

    def __len__(self) -> int:
        return len(self.states)

    def next_states(self) -> list[int]:
        """Those that are new since the last call, and from which another step can be taken."""
        if self._depth == self._limit:
            return []
        first, self._explored, self._depth = self._explored, len(self.states), self._depth + 1
        return [number for number in range(first, self._explored) if not self._finished[number]]

    def add_move(self, number: int, move: Weighted) -> None:
        self._moves[number] = Weighted(tuple(map(self._number, move.results)), move.weights, move.total)

    def last_states(self) -> dict[Any, int]:
        """The weight of each state in which the chain can stop."""
        weights = self._absorbed() if self._limit is None else self._after(self._limit)
        return {self.states[number]: weight for number, weight in weights.items()}

    def mean_steps(self, counts: Callable[[Any], bool]) -> Fraction:
        """Among the runs whose last state `counts`."""
        chances = self._timed_absorption() if self._limit is None else self._timed_steps(self._limit)
        kept = [pair for number, pair in chances.items() if counts(self.states[number])]
        return Fraction(sum(steps for _, steps in kept)) / sum(chance for chance, _ in kept)

    def _number(self, state: Any) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            if number == MOST_STATES:
                rule = located(self._steps.step)
                raise OutOfReachError(f"{rule} has over {MOST_STATES:,} states. Simulate it instead.")
            self.states.append(state)
            self._finished.append(self._steps.finished(self.prepared, state))
        return number

    def _move(self, number: int) -> Weighted:
        """Where one step leads. A finished state stays as it is."""
        return Weighted((number,), (1,), 1) if self._finished[number] else self._moves[number]

    def _after(self, limit: int) -> dict[int, int]:
        weights = {0: 1}
        for _ in range(limit):
            moves = {number: self._move(number) for number in weights}
            common = lcm(*{move.total for move in moves.values()})
            before, weights = weights, defaultdict(int)
            self._solver.spend(50 * len(moves), self._steps.step)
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
            raise OutOfReachError(f"{located(self._steps.step)} can never finish from {self.states[number]}.")
        self._solver.spend(10 * len(exits) * len(sources[number]), self._steps.step)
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

    def _timed_move(self, number: int) -> Timed:
        results, weights, total = self._moves[number]
        return {target: (Fraction(weight, total),) * 2 for target, weight in zip(results, weights, strict=True)}

    def _timed_steps(self, limit: int) -> Timed:
        reached: Timed = {0: (Fraction(1), Fraction(0))}
        for _ in range(limit):
            going = {number: reached.pop(number) for number in list(reached) if not self._finished[number]}
            for number, way in going.items():
                _add_ways(reached, way, self._timed_move(number))
        return reached

    def _timed_absorption(self) -> Timed:
        """As `_absorbed`, but each edge carries its steps as well as its chance."""
        order = self._upstream_first()
        onward = {SOURCE: {0: (Fraction(1), Fraction(0))}} | {number: self._timed_move(number) for number in order}
        for number in order:
            exits = onward.pop(number)
            stays, steps = exits.pop(number, (Fraction(0), Fraction(0)))
            leaving: Timed = {}
            _add_ways(leaving, (1 / (1 - stays), steps / (1 - stays) ** 2), exits)
            for edges in onward.values():
                if number in edges:
                    _add_ways(edges, edges.pop(number), leaving)
        return onward[SOURCE]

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


def _add_ways(ways: Timed, first: tuple[Fraction, Fraction], then: Timed) -> None:
    for target, (chance, steps) in then.items():
        old_chance, old_steps = ways.get(target, (0, 0))
        ways[target] = old_chance + first[0] * chance, old_steps + first[0] * steps + first[1] * chance
