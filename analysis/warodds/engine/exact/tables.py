"""The joint distribution of a few of a program's values, for many cases at once.

Cases that are alike in all that those values depend on form a group, and share its rows. That is how the cells of a
sweep share their working.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate, chain, pairwise, repeat
from math import lcm
from operator import itemgetter, mul
from typing import Any

from warodds.engine.exact.weights import Weighted
from warodds.engine.tracing.program import Node

Column = Sequence[Any]


class WeightedRows:
    """Group `g` has the rows from `starts[g]` to `starts[g + 1]`. Only the ratios of its weights matter."""

    def __init__(self, groups: Sequence[int], starts: Sequence[int], weights: Column) -> None:
        self.groups, self.starts, self.weights = groups, starts, weights
        self.columns: dict[Node, Column] = {}
        self._may_repeat = False

    @classmethod
    def certain(cls, cases: int) -> "WeightedRows":
        return cls([0] * cases, [0, 1], [1])

    def __len__(self) -> int:
        return len(self.weights)

    def drop(self, node: Node) -> None:
        del self.columns[node]
        self._may_repeat = True

    def merge_equal_rows(self) -> None:
        if not self._may_repeat:
            return
        self._may_repeat, columns = False, list(self.columns.values())
        columns += [self._of_each_row(range(len(self.starts)))] if len(self.starts) > 2 or not columns else []
        totals: dict[Any, int] = {}
        so_far = totals.get
        for row, weight in zip(zip(*columns, strict=True) if columns[1:] else columns[0], self.weights, strict=True):
            totals[row] = so_far(row, 0) + weight
        if len(totals) < len(self):
            columns = list(zip(*totals, strict=True)) if columns[1:] else [list(totals)]
            self.columns, self.weights = dict(zip(self.columns, columns, strict=False)), list(totals.values())
            inner = (bisect_left(columns[-1], number) for number in range(1, len(self.starts) - 1))
            self.starts = [0, *inner, len(totals)]

    def bring_in(self, node: Node, by_case: Column) -> None:
        """A value that is fixed for each case. It splits the groups in which it differs."""
        groups, pairs = _numbered(list(zip(self.groups, by_case, strict=True)))
        if len(pairs) >= len(self.starts):
            self.merge_equal_rows()
            spans = [self._rows(group) for group, _ in pairs]
            self._keep(list(chain.from_iterable(spans)), groups, map(len, spans))
        self.columns[node] = self._of_each_row([value for _, value in pairs])

    def join(self, other: "WeightedRows", afford: Callable[[int], None]) -> None:
        """Take in an independent table: each row here, with each row there."""
        self.merge_equal_rows()
        other.merge_equal_rows()
        groups, pairs = _numbered(list(zip(self.groups, other.groups, strict=True)))
        spans = [(self._rows(own), other._rows(theirs)) for own, theirs in pairs]
        sizes = [len(own) * len(theirs) for own, theirs in spans]
        afford(sum(sizes))
        own_rows, their_rows = list[int](), list[int]()
        for own, theirs in spans:
            own_rows += list(own) * len(theirs)
            their_rows += chain.from_iterable(map(repeat, theirs, repeat(len(own))))
        take = _taker(their_rows)
        self._keep(own_rows, groups, sizes)
        self.weights = list(map(mul, self.weights, take(other.weights)))
        self.columns |= {node: take(column) for node, column in other.columns.items()}

    def branch(self, forks: Sequence[Weighted], afford: Callable[[int], None]) -> list[Any]:
        """Each row becomes one for each result of its fork. Gives those results."""
        distinct = {id(fork): fork for fork in forks}
        common = lcm(*(fork.total for fork in distinct.values()))
        scaled = {key: [weight * (common // fork.total) for weight in fork.weights] for key, fork in distinct.items()}
        widths = [len(fork.results) for fork in forks]
        afford(sum(widths))
        sizes = [sum(widths[first:end]) for first, end in pairwise(self.starts)]
        self._keep(list(chain.from_iterable(map(repeat, range(len(forks)), widths))), self.groups, sizes)
        self.weights = list(map(mul, self.weights, chain.from_iterable(map(scaled.__getitem__, map(id, forks)))))
        return list(chain.from_iterable(fork.results for fork in forks))

    def _rows(self, group: int) -> range:
        return range(self.starts[group], self.starts[group + 1])

    def _of_each_row(self, by_group: Column) -> Column:
        return list(chain.from_iterable(map(repeat, by_group, (end - first for first, end in pairwise(self.starts)))))

    def _keep(self, rows: Sequence[int], groups: Sequence[int], sizes: Any) -> None:
        take, self.groups = _taker(rows), groups
        self.starts = [0, *accumulate(sizes)]
        self.columns, self.weights = {node: take(column) for node, column in self.columns.items()}, take(self.weights)


def _numbered(keys: Sequence[Hashable]) -> tuple[list[int], list[Any]]:
    """The number of each key among the distinct ones, and those. Groups are always numbered so, as they are met."""
    distinct = list(dict.fromkeys(keys))
    numbers = dict(zip(distinct, range(len(distinct)), strict=True))
    return list(map(numbers.__getitem__, keys)), distinct


def _taker(rows: Sequence[int]) -> Callable[[Column], Column]:
    return itemgetter(*rows) if len(rows) > 1 else lambda column: [column[rows[0]]]
