"""For a rule that cannot be traced: dice that run it once for each way in which they can fall."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import lcm
from random import Random
from typing import Any

from warodds.engine.exact.evaluation import Budget, TooLargeError
from warodds.engine.exact.weights import Weighted, weighted
from warodds.engine.faults import OutOfReachError, located
from warodds.engine.readings import Pool, Reading, check_throw
from warodds.engine.surroundings import surroundings_of
from warodds.engine.tracing.values import identity
from warodds.errors import RuleError

MOST_FORKS = 1000
MOST_PATHS = 2_000_000
PATHS_BEFORE_COUNTING = 5000
PROBES = 20_000
WORK_A_FORK = 100

Follow = Callable[[Callable[..., Any], tuple[Any, ...], Mapping[str, Any]], Weighted]
"""The distribution of another rule that this one calls."""


def walked(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: Mapping[str, Any],
    follow: Follow | None,
    budget: Budget,
) -> Weighted:
    """Results that are equal and yet can be told apart, such as True and 1, stay apart."""
    dice = WalkingDice(function, follow, budget)
    found: defaultdict[tuple[Any, int], int] = defaultdict(int)
    results = {}
    with surroundings_of(function).kept() as restore:

        def run(dice: WalkingDice) -> tuple[Any, bool]:
            return function(dice, *arguments, **keywords), restore()

        for path in range(MOST_PATHS):
            if path == PATHS_BEFORE_COUNTING:
                _refuse_too_many(run, ProbingDice(function, follow, budget))
            result, has_changed = run(dice)
            if has_changed and follow:  # so what another rule gives may hang on more than its arguments
                return walked(function, arguments, keywords, None, budget)
            try:
                found[key := identity(result), dice.total] += dice.weight
            except TypeError as error:
                raise RuleError(f"{located(function)} gave {result!r}. Return numbers or tuples of them.") from error
            results[key] = result
            if not dice.next_path():
                by_key = _over_common_total(found)
                return by_key._replace(results=tuple(map(results.get, by_key.results)))
    raise TooLargeError


def _refuse_too_many(run: Callable[["ProbingDice"], object], dice: "ProbingDice") -> None:
    """Knuth's estimate: the product of the forks' widths along a random path is, on average, the number of paths."""
    paths = 0
    for _ in range(PROBES):
        dice.paths = 1
        run(dice)
        paths += dice.paths
        if paths > MOST_PATHS * PROBES:
            raise TooLargeError


def _over_common_total(found: Mapping[tuple[Any, int], int]) -> Weighted:
    common = lcm(*{total for _, total in found})
    merged: defaultdict[Any, int] = defaultdict(int)
    for (result, total), weight in found.items():
        merged[result] += weight * (common // total)
    return weighted(merged)


class WalkingDice:
    """Each run of the rule follows one path. `next_path` turns the deepest fork that has a branch left."""

    def __init__(self, function: Callable[..., Any], follow: Follow | None, budget: Budget) -> None:
        self._function, self._follow, self._budget = function, follow, budget
        self._taken: list[int] = []
        self._widths: list[int] = []
        self._depth = 0
        self.weight = self.total = 1

    def next_path(self) -> bool:
        self._budget.spend(WORK_A_FORK * self._depth)
        self._depth = 0
        self.weight = self.total = 1
        while self._taken and self._taken[-1] + 1 == self._widths[-1]:
            self._taken.pop()
            self._widths.pop()
        if self._taken:
            self._taken[-1] += 1
        return bool(self._taken)

    def throw(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[int], when: bool) -> Any:
        if not when:
            return reading.nothing
        check_throw(label, pools, arguments)
        return self._choose(reading.weights(tuple([(int(n), int(sides)) for n, sides in pools]), *map(int, arguments)))

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        pass

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        if not self._follow:
            return function(self, *arguments, **keywords)
        return self._choose(self._follow(function, arguments, keywords))

    def _choose(self, fork: Weighted) -> Any:
        if fork.total == 1:
            return fork.results[0]
        if self._depth == len(self._taken):
            if self._depth == MOST_FORKS:
                raise OutOfReachError(f"{located(self._function)} may roll for ever. Write what repeats as Steps.")
            self._taken.append(0)
            self._widths.append(len(fork.results))
        branch = self._taken[self._depth]
        self._depth += 1
        self.weight *= fork.weights[branch]
        self.total *= fork.total
        return fork.results[branch]


class ProbingDice(WalkingDice):
    def __init__(self, function: Callable[..., Any], follow: Follow | None, budget: Budget) -> None:
        super().__init__(function, follow, budget)
        self.paths, self._random = 1, Random(0).random

    def _choose(self, fork: Weighted) -> Any:
        self.paths *= len(fork.results)
        if self.paths > MOST_PATHS * PROBES:
            raise TooLargeError
        return fork.results[int(self._random() * len(fork.results))]
