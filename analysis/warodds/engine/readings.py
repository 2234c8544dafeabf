"""The ways of reading dice once they are rolled. Every primitive is one of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from warodds.engine.events import Note, Roll, RollKind
from warodds.engine.exact import weights
from warodds.engine.exact.weights import Weighted
from warodds.engine.faults import BadRollError
from warodds.engine.stream import A_POOL, MOST_SIDES, ONE_DIE, TWO_DICE
from warodds.engine.tracing.operations import YES_OR_NO, Span
from warodds.engine.tracing.wholes import Number, Whole, larger, ranked, smaller, where

Pool = tuple[int, int]
"""How many dice, and their sides."""
Faces = Sequence[Sequence[Number]]
"""Those of each pool. Where the count hangs on an earlier roll, a die that is not rolled shows 0."""
Sizes = Sequence[tuple[Span, Span]]
Events = list[Roll | Note]


def as_they_fell(rolls: list[Roll], *arguments: int) -> Events:
    return [*rolls]


@dataclass(frozen=True, eq=False)
class Reading:
    """Each function takes the pools and then the reading's own arguments.

    `read` gives the result from the faces. It has no `if` on a number, so that a trace can run it too. `weights` gives
    the same result's distribution, `bounds` its range, and `nothing` is the result of a roll that is not made.

    Where the second pool is for rerolls, `again` gives how many of its dice are rolled, from the faces of the first.
    """

    read: Callable[..., Any]
    weights: Callable[..., Weighted]
    bounds: Callable[..., Sequence[Span]]
    nothing: Any = 0
    tell: Callable[..., Events] = as_they_fell
    room: int = A_POOL
    again: Callable[..., int] | None = None

    @cached_property
    def blanks(self) -> tuple[int, ...]:
        return self.parts(self.nothing)

    def parts(self, result: Any) -> tuple[Any, ...]:
        return result if isinstance(self.nothing, tuple) else (result,)


def check_throw(label: str, pools: Sequence[Pool], arguments: Sequence[int]) -> None:
    for count, sides in pools:
        if hasattr(sides, "faces"):
            raise BadRollError(
                f"the roll {label!r} takes a number of sides, and not {sides!r}. A Die goes with roll_faces, "
                "keep_highest, keep_lowest, highest_of, lowest_of and unbeaten."
            )
        if count < 0 or not 1 <= sides <= MOST_SIDES or count % 1 or sides % 1:
            raise BadRollError(
                f"the roll {label!r} asks for {count} dice of {sides} sides. "
                f"A pool has 0 or more dice, and a die 1 to {MOST_SIDES} sides."
            )
    for number in arguments:
        if isinstance(number, float):
            raise BadRollError(f"the roll {label!r} was given {number}. Use // to divide whole numbers.")


def reaching(faces: Sequence[Number], need: Number) -> Number:
    need = larger(need, 1)
    return sum(face >= need for face in faces)


def lowest_first(faces: Sequence[Number], keep: int) -> list[Number]:
    """A die that is not rolled comes last, and is still 0."""
    top = max((face.span[1] if isinstance(face, Whole) else face for face in faces), default=0) + 1
    turned = ranked([where(face > 0, top - face, 0) for face in faces], keep)
    return [where(face > 0, top - face, 0) for face in turned]


def _most(number: Number) -> int:
    return number.span[1] if isinstance(number, Whole) else int(number)


def _told_as(kind: RollKind) -> Callable[..., Events]:
    return lambda rolls, need, *_: [rolls[0]._replace(kind=kind, need=need)]


def _count_bounds(sizes: Sizes, *needs: Span) -> list[Span]:
    ((count, sides),) = sizes
    return [(count[0] if need[1] <= 1 else 0, count[1] if need[0] <= sides[1] else 0) for need in needs]


def _total_bounds(sizes: Sizes, keep: Span | None = None) -> list[Span]:
    ((count, sides),) = sizes
    return [(min(count[0], (keep or count)[0]), min(count[1], (keep or count)[1]) * sides[1])]


def _kept(order: Callable[[Sequence[Number], int], list[Number]], kind: RollKind, sign: int) -> Reading:
    def read(faces: Faces, keep: Number) -> Number:
        return sum(where(place < keep, face, 0) for place, face in enumerate(order(faces[0], _most(keep))))

    def tell(rolls: list[Roll], keep: int) -> Events:
        return [
            rolls[0]._replace(kind=RollKind.SUM) if keep >= rolls[0].size else rolls[0]._replace(kind=kind, need=keep)
        ]

    return Reading(read, lambda pools, keep: weights.kept_total(*pools[0], sign * keep), _total_bounds, tell=tell)


def _pairs(faces: Faces, bonus: Number) -> tuple[Number, Number]:
    pairs, wins, losses = min(map(len, faces)), 0, 0
    for own, other in zip(ranked(faces[0], pairs), ranked(faces[1], pairs), strict=True):
        is_a_pair = smaller(own, other) > 0
        wins, losses = wins + (is_a_pair & (own + bonus > other)), losses + (is_a_pair & (own + bonus < other))
    return wins, losses


def told_with_against(rolls: list[Roll], *arguments: int) -> Events:
    own, other = (roll._replace(result=sum(roll.faces)) for roll in rolls)
    return [own, other._replace(label="against")]


TOTAL = Reading(
    lambda faces: sum(faces[0]),
    lambda pools: weights.total(*pools[0]),
    _total_bounds,
    tell=lambda rolls: [rolls[0]._replace(kind=RollKind.SUM)],
)
FACE = replace(TOTAL, tell=as_they_fell, room=ONE_DIE)
SUCCESSES = Reading(
    lambda faces, need: reaching(faces[0], need),
    lambda pools, need: weights.pool(*pools[0], need),
    _count_bounds,
    tell=_told_as(RollKind.POOL),
)
PASSES = Reading(
    lambda faces, need: faces[0][0] >= need,
    lambda pools, need: weights.total_reaches(*pools[0], need),
    _count_bounds,
    nothing=False,
    tell=_told_as(RollKind.TEST),
    room=ONE_DIE,
)
TOTAL_PASSES = Reading(
    lambda faces, need: sum(faces[0]) >= need,
    lambda pools, need: weights.total_reaches(*pools[0], need),
    lambda sizes, need: [YES_OR_NO],
    nothing=False,
    tell=_told_as(RollKind.TOTAL),
    room=TWO_DICE,
)
TOTAL_WITHIN = replace(
    TOTAL_PASSES,
    read=lambda faces, most: sum(faces[0]) <= most,
    weights=lambda pools, most: weights.total_reaches(*pools[0], most + 1, passing=False),
    tell=_told_as(RollKind.LOW_TOTAL),
)
HIGHEST = _kept(ranked, RollKind.HIGHEST, 1)
LOWEST = _kept(lowest_first, RollKind.LOWEST, -1)
PAIRS = Reading(
    _pairs,
    lambda pools, bonus: weights.pairings(pools[0][0], *pools[1], bonus),
    lambda sizes, bonus: [(0, min(count[1] for count, _ in sizes))] * 2,
    nothing=(0, 0),
    tell=told_with_against,
)
"""Two pools are paired off from the highest down: the pairs that the first wins, with its bonus, and loses."""


@cache
def counts(needs: int, *, told_by_first: bool) -> Reading:
    """How many dice of one pool reach each of several numbers."""
    return Reading(
        lambda faces, *each: tuple(reaching(faces[0], need) for need in each),
        lambda pools, *each: weights.counts(*pools[0], each),
        _count_bounds,
        nothing=(0,) * needs,
        tell=_told_as(RollKind.POOL) if told_by_first else as_they_fell,
    )
