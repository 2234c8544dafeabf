"""Rolls that special rules have changed, each as one `Reading`.

A second pool holds the dice for rerolls. So the exact odds take one step, however many rules bear on the roll.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import add
from typing import Any, NamedTuple

from warodds.engine.events import Note, Roll, RollKind
from warodds.engine.exact import weights
from warodds.engine.pools import grades_text
from warodds.engine.readings import Events, Faces, Pool, Reading, Sizes
from warodds.engine.tracing.operations import YES_OR_NO, Span
from warodds.engine.tracing.wholes import Number, larger, where

PASS, FAIL = 1, 2
FAILURES, ONES, BEST = 1, 2, 4
"""The dice that are rerolled, as bits. The best face is the highest."""
STRIDE = 64
BONUS = "With {:+}, by {:by}, that makes {}."

Score = tuple[Number, ...]


class Counting(NamedTuple):
    """The arguments of a pool that is counted, before its needs. With a `verdict`, its dice are `unrolled`."""

    sides: Number
    verdict: Number
    unrolled: Number
    rerolls: Number
    on_one: Number
    on_best: Number
    more_each: Number


def _split(arguments: Sequence[Number]) -> tuple[Counting, Sequence[Number]]:
    return Counting(*arguments[: len(Counting._fields)]), arguments[len(Counting._fields) :]


def _is_rerolled(face: Number, has_failed: Number, sides: Number, rerolls: Number) -> Number:
    reasons = ((FAILURES, has_failed), (ONES, face == 1), (BEST, face == sides))
    return (face > 0) & (sum(((rerolls & bit) != 0) & holds for bit, holds in reasons) > 0)


def _standing(faces: Faces, marks: Sequence[Number]) -> list[Number]:
    """The faces that count. A die that was picked up, or never rolled, shows 0."""
    (first, second), again = faces, sum(marks)
    kept = [where(mark, 0, face) for mark, face in zip(marks, first, strict=True)]
    return kept + [where(place < again, face, 0) for place, face in enumerate(second)]


def _score(face: Number, how: Counting, needs: Sequence[Number]) -> Score:
    """What one die adds to each grade, and then to the failures."""
    grades, better = [], False
    for need in needs:
        reaches = (face >= larger(need, 1)) | better
        grades.append((reaches - better) * (1 + how.more_each))
        better = reaches
    grades[-1] += (face == 1) * how.on_one + (face == how.sides) * how.on_best
    return *grades, (face > 0) - better


def _unrolled_score(how: Counting, grades: int) -> Score:
    passed = (how.verdict == PASS) * how.unrolled
    return *[0] * (grades - 1), passed * (1 + how.more_each), how.unrolled - passed


def _marks(first: Sequence[Number], *arguments: Number) -> list[Number]:
    how, needs = _split(arguments)
    return [_is_rerolled(face, _score(face, how, needs)[-1] > 0, how.sides, how.rerolls) for face in first]


@lru_cache(maxsize=2048)
def _power(die: tuple[tuple[Score, int], ...], count: int) -> dict[Score, int]:
    """The ways of each total score of `count` such dice."""
    if not count:
        return {(0,) * len(die[0][0]): 1}
    ways: dict[Score, int] = {}
    for total, weight in _power(die, count - 1).items():
        for score, faces in die:
            key = tuple(map(add, total, score))
            ways[key] = ways.get(key, 0) + weight * faces
    return ways


@lru_cache(maxsize=1024)
def _one_die(parts: int, *arguments: int) -> tuple[tuple[Score, int], ...]:
    """The weight of each score, as far as its first `parts`, out of the square of its sides."""
    how, needs = _split(arguments)
    marks, ways = _marks(range(1, how.sides + 1), *arguments), Counter[Score]()
    for face, mark in enumerate(marks, start=1):
        ways[_score(face, how, needs)[:parts]] += sum(marks) + how.sides * (not mark)
    found = weights.weighted(ways)
    return tuple(sorted(zip(found.results, found.weights, strict=True)))


@cache
def counted(grades: int, kind: RollKind) -> Reading:
    """A `TEST` gives whether its die passes, and a `POOL` its successes. `FACE` gives each grade, and the rest."""
    parts = grades + 1 if kind is RollKind.FACE else 1

    def result(score: Score) -> Any:
        return score if kind is RollKind.FACE else score[0] > 0 if kind is RollKind.TEST else score[0]

    def read(faces: Faces, *arguments: Number) -> Any:
        how, needs = _split(arguments)
        scores = [_score(face, how, needs) for face in _standing(faces, _marks(faces[0], *arguments))]
        return result(tuple(map(sum, zip(_unrolled_score(how, grades), *scores, strict=True))))

    @lru_cache(maxsize=16384)
    def ways(pools: Sequence[Pool], *arguments: int) -> weights.Weighted:
        count, die, found = pools[0][0], _one_die(parts, *arguments), Counter[Any]()
        weights.afford(count ** (1 + min(parts, len(die) - 1)) * len(die), f"{count:,} dice")
        for fewer in range(STRIDE, count, STRIDE):  # so that it never recurses far
            _power(die, fewer)
        start = _unrolled_score(_split(arguments)[0], grades)
        for score, weight in _power(die, count).items():
            found[result(tuple(map(add, score, start)))] += weight
        return weights.weighted(found)

    def bounds(sizes: Sizes, *arguments: Span) -> list[Span]:
        how, _ = _split(arguments)
        most, each = max(sizes[0][0][1], how.unrolled[1]), 1 + how.more_each[1]
        fewer, more = (pick(how.on_one[end], 0) + pick(how.on_best[end], 0) for end, pick in enumerate((min, max)))
        spans = [*[(0, most * each)] * (grades - 1), (most * fewer, most * (each + more)), (0, most)]
        return [YES_OR_NO] if kind is RollKind.TEST else spans[:parts]

    def tell(rolls: list[Roll], *arguments: int) -> Events:
        (how, needs), faces = _split(arguments), [each.faces for each in rolls]
        plain = how._replace(on_one=0, on_best=0, more_each=0)
        passed = [sum(not _score(face, plain, needs)[-1] for face in each) for each in faces]
        need = None if kind is RollKind.FACE else needs[0]
        told = [each._replace(kind=kind, need=need, result=own) for each, own in zip(rolls, passed, strict=True)]
        events = _with_rerolls(told, how.verdict if how.unrolled else 0, how.rerolls)
        standing = _standing(faces, _marks(faces[0], *arguments))
        for face, extra in ((1, how.on_one), (how.sides, how.on_best)):
            if extra and face in standing:
                events.append(Note("natural {}s: {:+}, by {:by}", (face, standing.count(face) * extra, extra)))
        if how.more_each and any(passed):
            events.append(Note("each success counts as {}, by {:by}", (1 + how.more_each, how.more_each)))
        if kind is RollKind.FACE and faces[0]:
            events.append(Note(grades_text(grades), (*needs, *read(faces, *arguments))))
        return events

    return Reading(read, ways, bounds, result((0,) * parts), tell, again=lambda *given: sum(_marks(*given)))


def _with_rerolls(rolls: Sequence[Roll], verdict: int, rerolls: int) -> Events:
    first, second = rolls
    if verdict:
        return [Note("{}: {} without a roll, by {:by}", (first.label, ("passes", "fails")[verdict == FAIL], verdict))]
    again: Events = [Note("reroll: by {:by}", (rerolls,)), second._replace(size=len(second.faces))]
    return [first, *again] if second.faces else [first]


@cache
def summed(kind: RollKind) -> Reading:
    """A `TOTAL` or a `LOW_TOTAL` is a test, and any other kind gives the sum. A test that fails is rerolled whole."""
    is_test = kind in (RollKind.TOTAL, RollKind.LOW_TOTAL)

    def has_failed(total: Number, need: Number) -> Number:
        return is_test and (total < need if kind is RollKind.TOTAL else total > need)

    def result(total: Number, verdict: Number, need: Number) -> Number:
        return where(verdict > 0, verdict == PASS, has_failed(total, need) == 0) if is_test else total

    def marks(first: Sequence[Number], sides: Number, verdict: Number, rerolls: Number, need: Number) -> list[Number]:
        failed = has_failed(sum(first), need)
        return [_is_rerolled(face, failed, sides, rerolls) for face in first]

    def read(faces: Faces, sides: Number, verdict: Number, rerolls: Number, need: Number) -> Number:
        return result(sum(_standing(faces, marks(faces[0], sides, verdict, rerolls, need))), verdict, need)

    @lru_cache(maxsize=1024)
    def ways(pools: Sequence[Pool], sides: int, verdict: int, rerolls: int, need: int) -> weights.Weighted:
        count, found = pools[0][0], Counter[Any]()
        picked = {face: _is_rerolled(face, False, sides, rerolls) for face in range(1, sides + 1)}
        die = {(face, face * (not mark), int(mark)): 1 for face, mark in picked.items()}
        firsts = weights.die_by_die([die] * count, (0, 0, 0), lambda a, b: tuple(map(add, a, b)))
        for (first, kept, again), weight in zip(firsts.results, firsts.weights, strict=True):
            held, rolled = (0, count) if rerolls & FAILURES and has_failed(first, need) else (kept, again)
            sums = weights.total(rolled, sides)
            for more, share in zip(sums.results, sums.weights, strict=True):
                found[result(held + more, verdict, need)] += weight * share * (sides**count // sums.total)
        return weights.weighted(found)

    def bounds(sizes: Sizes, *_: Span) -> list[Span]:
        count, sides = sizes[0]
        return [YES_OR_NO if is_test else (count[0], count[1] * sides[1])]

    def tell(rolls: list[Roll], sides: int, verdict: int, rerolls: int, need: int) -> Events:
        first, second = (each._replace(kind=kind, result=sum(each.faces)) for each in rolls)
        own, total = marks(first.faces, sides, verdict, rerolls, need), first.result
        final = sum(_standing([first.faces, second.faces], own))
        if is_test:
            first = first._replace(need=need, result=result(total, 0, need))
            second = second._replace(need=need, result=result(final, 0, need))
        if all(own) or not any(own):
            return _with_rerolls([first, second], verdict, rerolls)
        some = second._replace(kind=RollKind.FACE, need=None, result=sum(second.faces))
        ending = (", and fails", ", and passes")[second.result] if is_test else ""
        return [*_with_rerolls([first, some], verdict, rerolls), Note("That makes {}{}.", (final, ending))]

    return Reading(read, ways, bounds, False if is_test else 0, tell, again=lambda *given: sum(marks(*given)))


@cache
def with_bonus(reading: Reading) -> Reading:
    """A sum, with one more argument that is added to it. It is never below 0, and a roll of no dice gets nothing."""

    def added(total: Number, bonus: Number) -> Number:
        return where(total > 0, larger(total + bonus, 0), 0)

    def ways(pools: Sequence[Pool], *arguments: int) -> weights.Weighted:
        plain, found = reading.weights(pools, *arguments[:-1]), Counter[int]()
        for total, weight in zip(plain.results, plain.weights, strict=True):
            found[added(total, arguments[-1])] += weight
        return weights.weighted(found)

    def bounds(sizes: Sizes, *arguments: Span) -> list[Span]:
        ((low, high),), bonus = reading.bounds(sizes, *arguments[:-1]), arguments[-1]
        return [(max(low + bonus[0], 0) if low else 0, max(high + bonus[1], 0))]

    def tell(rolls: list[Roll], *arguments: int) -> Events:
        *own, bonus = arguments
        total = reading.read([each.faces for each in rolls], *own)
        events = reading.tell([each._replace(result=total) for each in rolls], *own)
        return events + [Note(BONUS, (bonus, bonus, added(total, bonus)))] * bool(bonus and total)

    def without_bonus(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given: function(*given[:-1])

    return replace(
        reading,
        read=lambda *given: added(reading.read(*given[:-1]), given[-1]),
        weights=ways,
        bounds=bounds,
        tell=tell,
        again=reading.again and without_bonus(reading.again),
    )
