"""The branches of one call. Each waits until the others have caught up, and those at the same place become one."""

from typing import Any

from warodds.engine.tracing.bytecode import Listing
from warodds.engine.tracing.paths import Junction, Path
from warodds.engine.tracing.values import NOTHING, merged, substituted
from warodds.engine.tracing.wholes import Whole, span, where, whole


class Branch:
    __slots__ = ("path", "place", "stack", "variables")

    def __init__(self, path: Path, place: int, stack: list[Any], variables: dict[str, Any]) -> None:
        self.path, self.place, self.stack, self.variables = path, place, stack, variables

    def copy(self, path: Path) -> "Branch":
        return Branch(path, self.place, self.stack.copy(), self.variables.copy())


class Meeting:
    """Branches are merged as they come, which keeps few values alive at once."""

    def __init__(self, first: Branch) -> None:
        self._branch, self._junction = first, Junction(first.path)
        self._known = first.path

    def add(self, branch: Branch) -> None:
        test, held = self._junction.join(branch.path), self._branch
        everywhere = self._junction.is_everywhere

        def joined(new: Any, old: Any) -> Any:
            if new is old:
                return new
            a, b = branch.path.narrowed(new, deep=True), self._known.narrowed(old, deep=True)
            return merged(test, a, b, everywhere=everywhere)

        held.stack = [joined(*pair) for pair in zip(branch.stack, held.stack, strict=True)]
        for name in branch.variables | held.variables:
            held.variables[name] = joined(branch.variables.get(name, NOTHING), held.variables.get(name, NOTHING))
        self._known = self._junction.base

    def branch(self) -> Branch:
        self._branch.path = self._junction.whole()
        return self._branch


def meet(meetings: dict[int, Meeting], branch: Branch) -> None:
    if branch.place in meetings:
        meetings[branch.place].add(branch)
    else:
        meetings[branch.place] = Meeting(branch)


class Laps:
    """How often a loop has gone round, and how often that hung on the dice."""

    def __init__(self, head: int) -> None:
        self.head, self.all, self.by_chance = head, 0, 0
        self._path: Path | None = None
        self._variables: dict[str, Any] = {}

    def count(self, branch: Branch) -> None:
        self.all += 1
        if self._path and branch.path is not self._path:
            self.by_chance += 1
            self._blank_those_that_left(branch)
        self._path, self._variables = branch.path, branch.variables.copy()

    def _blank_those_that_left(self, branch: Branch) -> None:
        """Or their numbers would go on changing, widening the ranges and multiplying the states of an exact answer."""

        def blanked(value: Any) -> Any:
            value = branch.path.narrowed(value)
            if not isinstance(value, Whole):
                return value
            low = span(value)[0]
            kept = where(branch.path.taken, value, low, everywhere=True)
            return whole(kept.node, value.span, value.kind) if isinstance(kept, Whole) else kept

        for name, value in branch.variables.items():
            if value is not self._variables.get(name) and isinstance(value, Whole | tuple):
                branch.variables[name] = substituted(value, blanked) if _holds_no_list(value) else value


def _holds_no_list(value: Any) -> bool:
    return all(map(_holds_no_list, value)) if isinstance(value, tuple) else not isinstance(value, list)


class Schedule:
    """The earliest branch goes first. One that jumps back waits until the rest have finished that lap."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._ahead: dict[int, Meeting] = {}
        self._behind: dict[int, Meeting] = {}
        self._laps: dict[int, Laps] = {}

    def __bool__(self) -> bool:
        return bool(self._ahead or self._behind)

    def send(self, branch: Branch, place: int) -> None:
        meetings, branch.place = self._behind if place < branch.place else self._ahead, place
        meet(meetings, branch)

    def next(self) -> tuple[Branch, Laps | None]:
        """With the laps so far, if it is starting another."""
        ends = self._listing.loops
        head = min(self._behind, key=self._order, default=None)
        if head is None or min(self._ahead, default=ends[head] + 1) <= ends[head]:
            branch = self._ahead.pop(min(self._ahead)).branch()
            self._laps = {end: laps for end, laps in self._laps.items() if laps.head <= branch.place <= end}
            return branch, None
        branch = self._behind.pop(head).branch()
        if self._is_a_for(head):
            return branch, None
        for other in [other for other in self._behind if ends[other] == ends[head] and not self._is_a_for(other)]:
            if other > head:
                meet(self._ahead, self._behind.pop(other).branch())
        laps = self._laps.setdefault(ends[head], Laps(head))
        laps.head = min(laps.head, head)
        laps.count(branch)
        return branch, laps

    def _order(self, head: int) -> tuple[int, int, int]:
        """Inner loops first. A `while` may have two heads, its test and its body, and then the test goes first."""
        end = self._listing.loops[head]
        fors = [other for other, last in self._listing.loops.items() if last == end and self._is_a_for(other)]
        return end, -sum((other <= head) + (other < head) for other in fors), head

    def _is_a_for(self, head: int) -> bool:
        return self._listing.instructions[head].name == "next_item"
