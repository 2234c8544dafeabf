"""Dice with faces of their own: numbers, or symbols."""

from collections import Counter, namedtuple
from collections.abc import Callable, Sequence
from functools import lru_cache
from keyword import iskeyword
from numbers import Integral
from operator import add
from typing import Any, NamedTuple, cast

from warodds.engine.dice import Dice, note
from warodds.engine.events import Note, Roll
from warodds.engine.exact import weights
from warodds.engine.faults import BadRollError
from warodds.engine.readings import Events, Faces, Pool, Reading, Sizes, lowest_first, told_with_against
from warodds.engine.stream import MOST_SIDES
from warodds.engine.tracing.values import rebuilt
from warodds.engine.tracing.wholes import Number, larger, looked_up, ranked, span, where
from warodds.errors import RuleError

BLANK = "blank"


class Die:
    """`Die(2, 3, 3, 4, 4, 5)`, or `Die("", "hit", "hit hit", "hit surge")`. An empty face shows `blank`."""

    def __init__(self, *faces: int | str) -> None:
        self.faces = faces
        self.is_numbered = all(isinstance(face, Integral) for face in faces)
        if not 1 <= len(faces) <= MOST_SIDES or not (self.is_numbered or all(isinstance(f, str) for f in faces)):
            raise RuleError(f"a Die has 1 to {MOST_SIDES} faces, all whole numbers or all words, and not {faces!r}.")
        shown = [] if self.is_numbered else [str(face).split() or [BLANK] for face in faces]
        symbols = list(dict.fromkeys(symbol for face in shown for symbol in face))
        if odd := [each for each in symbols if not each.isidentifier() or iskeyword(each) or each[0] == "_"]:
            raise RuleError(f"{odd[0]!r} cannot be a symbol on a Die. Give one word, of letters, digits and _.")
        self.none = namedtuple("Symbols", symbols)._make([0] * len(symbols))  # type: ignore[attr-defined]
        self.amounts = (
            [(int(face),) for face in faces] if self.is_numbered else [tuple(map(f.count, symbols)) for f in shown]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Die) and other.faces == self.faces

    def __hash__(self) -> int:
        return hash(self.faces)

    def __repr__(self) -> str:
        return f"Die{self.faces!r}"


class Unbeaten(NamedTuple):
    """How many dice of each pool beat every die of the other."""

    own: int
    other: int


def roll_faces(dice: Dice, label: str, count: int, die: Die, when: bool = True) -> Any:
    """The sum of `count` numbered dice or, for symbols, a NamedTuple of how many there are of each."""
    totals = dice.throw(_added_up(die), label, ((count, len(die.faces)),), (), when)
    return totals[0] if die.is_numbered else rebuilt(die.none, totals)


def unbeaten(
    dice: Dice, label: str, count: int, die: Die | int, against: int, other: Die | int, when: bool = True
) -> Unbeaten:
    """Two pools meet, and a die stands if it shows more than 0 and than every die of the other."""
    first, second = numbered(die), numbered(other)
    pools = (count, len(first.faces)), (against, len(second.faces))
    standing = Unbeaten(*dice.throw(_standing(first, second), label, pools, (), when))
    note(dice, "Dice that beat all of the other side's: {} against {}.", standing, when=when)
    return standing


@lru_cache(maxsize=256)
def numbered(die: Die | int) -> Die:
    die = die if isinstance(die, Die) else Die(*range(1, die + 1))
    if not die.is_numbered:
        raise BadRollError(f"only numbers can be compared, and {die!r} has symbols. Count those with roll_faces.")
    return die


def _shown(die: Die, roll: Roll) -> Events:
    if not roll.faces or die.faces == tuple(range(1, len(die.faces) + 1)):
        return [roll]
    names = ("+".join(str(die.faces[face - 1]).split()) or BLANK for face in roll.faces)
    return [roll, Note("Those faces show {}.", (", ".join(names),))]


def _values(die: Die, faces: Sequence[Number], symbol: int = 0) -> list[Number]:
    table = (0, *(amounts[symbol] for amounts in die.amounts))
    return [looked_up(face, table) for face in faces]


@lru_cache(maxsize=256)
def _added_up(die: Die) -> Reading:
    nothing = (0,) * len(die.amounts[0])

    def bounds(sizes: Sizes) -> list[tuple[int, int]]:
        ends = [[count * amount for count in sizes[0][0] for amount in each] for each in zip(*die.amounts, strict=True)]
        return [(min(each), max(each)) for each in ends]

    @lru_cache(maxsize=1024)
    def ways(pools: Sequence[tuple[int, int]]) -> weights.Weighted:
        return weights.die_by_die([Counter(die.amounts)] * pools[0][0], nothing, lambda a, b: tuple(map(add, a, b)))

    def read(faces: Faces) -> tuple[Number, ...]:
        return tuple(sum(_values(die, faces[0], symbol)) for symbol in range(len(nothing)))

    return Reading(read, ways, bounds, nothing, lambda rolls: _shown(die, rolls[0]))


class Ranking:
    """The values of numbered dice, ranked from 1. So a die that is not rolled, which is 0, stands apart from them."""

    def __init__(self, dice: Sequence[Die], *, highest: bool) -> None:
        self._dice, self._order = dice, ranked if highest else lowest_first
        self.values = (0, *sorted({value for die in dice for (value,) in die.amounts}))
        self._ranks = [(0, *(self.values.index(value, 1) for (value,) in die.amounts)) for die in dice]

    def kept(self, faces: Faces, keep: int) -> tuple[Number, ...]:
        ranks = [looked_up(face, table) for pool, table in zip(faces, self._ranks, strict=True) for face in pool]
        return self._as_values(self._first(ranks, keep))

    def ways(self, pools: Sequence[Pool], keep: int, read: Callable[[Any], Any]) -> weights.Weighted:
        """Of what is read from the values kept."""
        each_die = [
            Counter(table[1:]) for (count, _), table in zip(pools, self._ranks, strict=True) for _ in range(count)
        ]
        found = weights.die_by_die(each_die, (0,) * keep, lambda held, rank: self._first((*held, rank), keep))
        results: Counter[Any] = Counter()
        for ranks, weight in zip(found.results, found.weights, strict=True):
            results[read(self._as_values(ranks))] += weight
        return weights.weighted(results)

    def told(self, rolls: list[Roll], *_: int) -> Events:
        plain = (roll._replace(result=sum(roll.faces)) for roll in rolls)
        return [event for die, roll in zip(self._dice, plain, strict=True) for event in _shown(die, roll)]

    def _first(self, ranks: Sequence[Number], keep: int) -> tuple[Number, ...]:
        return (*self._order(ranks, keep), *[0] * keep)[:keep]

    def _as_values(self, ranks: Sequence[Number]) -> tuple[Number, ...]:
        return tuple(looked_up(rank, self.values) for rank in ranks)


def kept_total(dice: Dice, label: str, count: int, die: Die, keep: int, highest: bool, when: bool) -> int:
    total: int = dice.throw(_kept_total(die, highest), label, ((count, len(die.faces)),), (max(keep, 0),), when)
    note(dice, "The dice that are kept make {}.", (total,), when=when)
    return total


@lru_cache(maxsize=256)
def _kept_total(die: Die, highest: bool) -> Reading:
    ranking = Ranking([numbered(die)], highest=highest)

    def read(faces: Faces, keep: Number) -> Number:
        kept = ranking.kept(faces, min(span(keep)[1], len(faces[0])))
        return sum(where(place < keep, value, 0) for place, value in enumerate(kept))

    def bounds(sizes: Sizes, keep: tuple[int, int]) -> list[tuple[int, int]]:
        most = min(sizes[0][0][1], keep[1])
        return [(most * min(ranking.values), most * max(ranking.values))]

    ways = lru_cache(maxsize=1024)(lambda pools, keep: ranking.ways(pools, min(keep, pools[0][0]), sum))
    return Reading(read, ways, bounds, tell=ranking.told)


@lru_cache(maxsize=256)
def _standing(die: Die, other: Die) -> Reading:
    def read(faces: Faces) -> tuple[Number, Number]:
        own, theirs = _values(die, faces[0]), _values(other, faces[1])
        own_best, their_best = (larger(sum(ranked(each, 1)), 0) for each in (own, theirs))
        return sum(value > their_best for value in own), sum(value > own_best for value in theirs)

    def tell(rolls: list[Roll]) -> Events:
        first, second = cast(list[Roll], told_with_against(rolls))
        return _shown(die, first) + _shown(other, second)

    scores = [tuple(max(value, 0) for (value,) in each.amounts) for each in (die, other)]
    return Reading(
        read,
        lambda pools: weights.unbeaten(pools[0][0], scores[0], pools[1][0], scores[1]),
        lambda sizes: [(0, count[1]) for count, _ in sizes],
        nothing=(0, 0),
        tell=tell,
    )
