"""Dice that try every branch of a rule."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import inf, lcm
from typing import Any

from warodds.engine.dice import check_pool
from warodds.engine.exact import weights
from warodds.engine.exact.weights import Weighted
from warodds.engine.procedures import located
from warodds.errors import RuleError

MOST_FORKS = 1000
MOST_PATHS = 2_000_000
MOST_REMEMBERED = 100_000


class Walker:
    """Works out the distribution of a rule's result, and remembers it for the same arguments."""

    def __init__(self, most_paths: float = inf) -> None:
        self._paths_left = most_paths
        self._known: dict[Any, Weighted] = {}

    def distribution(self, function: Callable[..., Any], arguments: tuple[Any, ...], **keywords: Any) -> Weighted:
        key = (function, arguments, tuple(keywords.items()), *map(type, arguments))  # A(2, 5) equals B(2, 5)
        try:
            known = self._known.get(key)
        except TypeError as error:
            raise RuleError(f"{located(function)} was given {arguments!r}. Pass numbers or tuples of them.") from error
        if known is None:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            known = self._known[key] = self._walk(getattr(function, "__wrapped__", function), arguments, keywords)
        return known

    def _walk(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Weighted:
        dice = WalkingDice(self, function)
        found: defaultdict[tuple[Any, int], int] = defaultdict(int)
        for _ in range(MOST_PATHS):
            self._paths_left -= 1
            if self._paths_left < 0:
                break
            try:
                result = function(dice, *arguments, **keywords)
            except RecursionError:
                raise RuleError(
                    f"{located(function)} may call itself for ever. Give it a depth, or use Steps."
                ) from None
            try:
                found[result, dice.total] += dice.weight
            except TypeError as error:
                raise RuleError(f"{located(function)} gave {result!r}. Return numbers or tuples of them.") from error
            if not dice.next_path():
                return _over_common_total(found)
        raise RuleError(f"{located(function)} has over {MOST_PATHS:,} branches. Split it into smaller rules.")


def _over_common_total(found: Mapping[tuple[Any, int], int]) -> Weighted:
    common = lcm(*{total for _, total in found})
    merged: defaultdict[Any, int] = defaultdict(int)
    for (result, total), weight in found.items():
        merged[result] += weight * (common // total)
    return weights.weighted(merged)


class WalkingDice:
    """Each run of the rule follows one path. `next_path` turns the deepest fork that has a branch left."""

    def __init__(self, walker: Walker, function: Callable[..., Any]) -> None:
        self._walker = walker
        self._function = function
        self._taken: list[int] = []
        self._widths: list[int] = []
        self._depth = 0
        self.weight = self.total = 1

    def next_path(self) -> bool:
        self._depth = 0
        self.weight = self.total = 1
        while self._taken and self._taken[-1] + 1 == self._widths[-1]:
            self._taken.pop()
            self._widths.pop()
        if self._taken:
            self._taken[-1] += 1
        return bool(self._taken)

    def roll(self, label: str, sides: int, when: bool) -> int:
        if not when:
            return 0
        check_pool(label, 1, sides)
        return int(self._choose(weights.faces(int(sides))))

    def passes(self, label: str, sides: int, need: int, when: bool) -> bool:
        return self.successes(label, 1, sides, need, when) == 1

    def successes(self, label: str, count: int, sides: int, need: int, when: bool) -> int:
        if not when:
            return 0
        check_pool(label, count, sides)
        return int(self._choose(weights.pool(int(count), int(sides), int(need))))

    def total_passes(self, label: str, count: int, sides: int, need: int, when: bool) -> bool:
        if not when:
            return False
        check_pool(label, count, sides)
        return bool(self._choose(weights.total_reaches(int(count), int(sides), int(need))))

    def total_within(self, label: str, count: int, sides: int, most: int, when: bool) -> bool:
        return when and not self.total_passes(label, count, sides, most + 1, when)

    def two_counts(self, label: str, count: int, sides: int, need: int, other: int, when: bool) -> Any:
        if not when:
            return 0, 0
        check_pool(label, count, sides)
        return self._choose(weights.two_counts(int(count), int(sides), int(need), int(other)))

    def kept_total(self, label: str, count: int, sides: int, keep: int, when: bool) -> int:
        if not when:
            return 0
        check_pool(label, count, sides)
        return int(self._choose(weights.kept_total(int(count), int(sides), int(keep))))

    def pairings(self, label: str, count: int, against: int, sides: int, bonus: int, when: bool) -> Any:
        if not when:
            return 0, 0
        check_pool(label, min(count, against), sides)
        return self._choose(weights.pairings(int(count), int(against), int(sides), int(bonus)))

    def next_word(self) -> None:
        pass

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        pass

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return self._choose(self._walker.distribution(function, arguments, **keywords))

    def _choose(self, fork: Weighted) -> Any:
        if fork.total == 1:
            return fork.results[0]
        if self._depth == len(self._taken):
            if self._depth == MOST_FORKS:
                raise RuleError(f"{located(self._function)} may roll for ever. Write what repeats as Steps.")
            self._taken.append(0)
            self._widths.append(len(fork.results))
        branch = self._taken[self._depth]
        self._depth += 1
        self.weight *= fork.weights[branch]
        self.total *= fork.total
        return fork.results[branch]
