"""Pools that are read as a whole: by grade, by their best dice, for matches, or against another pool."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from warodds.engine import readings
from warodds.engine.custom_dice import Die, Ranking, numbered
from warodds.engine.dice import Dice, note, rule
from warodds.engine.exact import weights
from warodds.engine.faults import BadRollError
from warodds.engine.readings import Faces, Pool, Reading, Sizes, lowest_first, told_with_against
from warodds.engine.tracing.wholes import Number, ranked, smaller, span, where

MOST_KEPT = 100


class Match(NamedTuple):
    """The largest set of equal faces, the higher of two that tie, and how many sets of two or more there are."""

    size: int
    face: int
    sets: int


@rule
def graded(dice: Dice, label: str, count: int, sides: int, needs: Sequence[int], when: bool = True) -> tuple[int, ...]:
    """How many dice fall in each grade, best first, and then the rest. `(6, 3)` gives criticals, hits and misses."""
    reached = dice.throw(readings.counts(len(needs), told_by_first=False), label, ((count, sides),), needs, when)
    grades, better = [], 0
    for at_least in (*reached, count if when else 0):  # a die takes the first grade that it reaches
        grades.append(max(at_least - better, 0))
        better = max(at_least, better)
    note(dice, grades_text(len(needs)), (*needs, *grades), when=when and count > 0)
    return tuple(grades)


def grades_text(needs: int) -> str:
    grades = "".join(f"{{{needs + place}}} at {{{place}:need}}, " for place in range(needs))
    return f"By grade: {grades}{{{2 * needs}}} below."


def highest_of(
    dice: Dice, label: str, pools: Mapping[int | Die, int], keep: int = 1, when: bool = True
) -> tuple[int, ...]:
    """The highest `keep` faces of mixed dice, best first. `{6: 2, 8: 1}` is 2d6 and a d8. A missing die is 0."""
    return _kept_of(dice, label, pools, keep, True, when)


def lowest_of(
    dice: Dice, label: str, pools: Mapping[int | Die, int], keep: int = 1, when: bool = True
) -> tuple[int, ...]:
    """The lowest `keep` faces of mixed dice, lowest first."""
    return _kept_of(dice, label, pools, keep, False, when)


def _kept_of(
    dice: Dice, label: str, pools: Mapping[int | Die, int], keep: int, highest: bool, when: bool
) -> tuple[int, ...]:
    sizes = [(count, len(die.faces) if isinstance(die, Die) else die) for die, count in pools.items()]
    kept: tuple[int, ...] = dice.throw(_best(keep, tuple(pools), highest=highest), label, sizes, (), when)
    note(dice, "Keeps" + " {}" * len(kept) + ".", kept, when=when)
    return kept


@lru_cache(maxsize=256)
def _best(keep: int, dice: Sequence[int | Die], *, highest: bool) -> Reading:
    if not 1 <= keep <= MOST_KEPT:
        raise BadRollError(f"mixed dice keep 1 to {MOST_KEPT} faces, not {keep}.")
    if any(isinstance(die, Die) for die in dice):
        ranking = Ranking(list(map(numbered, dice)), highest=highest)
        within = [(min(ranking.values), max(ranking.values))] * keep
        tell, weigh = ranking.told, lru_cache(maxsize=1024)(lambda pools: ranking.ways(pools, keep, tuple))
        return Reading(lambda faces: ranking.kept(faces, keep), weigh, lambda sizes: within, (0,) * keep, tell)
    order = ranked if highest else lowest_first

    def kept(faces: Sequence[Number]) -> tuple[Number, ...]:
        return (*order(faces, keep), *[0] * keep)[:keep]

    @lru_cache(maxsize=1024)
    def ways(pools: Sequence[Pool]) -> weights.Weighted:
        each_die = [Counter(range(1, sides + 1)) for count, sides in pools for _ in range(count)]
        return weights.die_by_die(each_die, (0,) * keep, lambda held, face: kept((*held, face)))

    def bounds(sizes: Sizes) -> list[tuple[int, int]]:
        fewest, most = sum(count[0] for count, _ in sizes), max((sides[1] for _, sides in sizes), default=0)
        return [(int(place < fewest), most) for place in range(keep)]

    return Reading(lambda faces: kept([face for pool in faces for face in pool]), ways, bounds, (0,) * keep)


def best_set(dice: Dice, label: str, count: int, sides: int, when: bool = True) -> Match:
    """The largest set of equal faces in a pool."""
    match = Match(*dice.throw(BEST_SET, label, ((count, sides),), (), when))
    note(dice, "The best set is {} showing {}.", (match.size, match.face), when=match.size > 0)
    return match


def uncancelled(
    dice: Dice,
    label: str,
    count: int,
    against: int,
    sides: int,
    need: int = 1,
    same_face: bool = False,
    when: bool = True,
) -> int:
    """How many dice of `need` or more are left, once each die `against` has cancelled one that shows no more than it.

    With `same_face`, it cancels only one that shows the same.
    """
    left: int = dice.throw(UNCANCELLED, label, ((count, sides), (against, sides)), (need, same_face), when)[0]
    note(dice, "Dice of {}+ that are not cancelled: {}.", (need, left), when=when)
    return left


def _face_by_face(step: Callable[..., Any], nothing: tuple[int, ...], **more: Any) -> Reading:
    """From the highest face down, `step(state, face, how many of each pool show it, *arguments)` gives the next."""

    def read(faces: Faces, *arguments: Number) -> Any:
        state, top = nothing, max((span(face)[1] for pool in faces for face in pool), default=0)
        for face in range(top, 0, -1):
            state = step(state, face, [sum(each == face for each in pool) for pool in faces], *arguments)
        return state

    @lru_cache(maxsize=1024)
    def ways(pools: Sequence[Pool], *arguments: int) -> weights.Weighted:
        return weights.face_by_face(pools, nothing, lambda state, face, shown: step(state, face, shown, *arguments))

    return Reading(read, ways, nothing=nothing, **more)


def _with_a_set(best: tuple[Number, ...], face: int, shown: Sequence[Number]) -> tuple[Number, ...]:
    (size, height, sets), (count,) = best, shown
    return where(count > size, count, size), where(count > size, face, height), sets + (count > 1)


def _after_cancelling(state: tuple[Number, ...], face: int, shown: Sequence[Number], need: Number, same: Number) -> Any:
    (left, spare), own = state, where(face >= need, shown[0], 0)
    cancelled = smaller(own, spare + shown[1])
    return left + own - cancelled, where(same != 0, 0, spare + shown[1] - cancelled)


def _set_bounds(sizes: Sizes) -> list[tuple[int, int]]:
    ((count, sides),) = sizes
    return [(min(count[0], 1), count[1]), (min(count[0], 1), sides[1]), (0, count[1] // 2)]


BEST_SET = _face_by_face(_with_a_set, (0, 0, 0), bounds=_set_bounds)
UNCANCELLED = _face_by_face(
    _after_cancelling, (0, 0), bounds=lambda sizes, *_: [(0, count[1]) for count, _ in sizes], tell=told_with_against
)
