"""Distributions as whole-number weights, which add and multiply far faster than fractions."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, product
from math import comb, gcd
from typing import Any, NamedTuple

from warodds.engine.dice import calling_rule, newly_ahead
from warodds.errors import RuleError

MOST_WORK = 100_000_000


def afford(steps: float, dice: str) -> None:
    if steps > MOST_WORK:
        raise RuleError(f"{calling_rule()}: {dice} are too many for an exact answer. Simulate it instead.")


class Weighted(NamedTuple):
    """Each result has the chance `weight / total`. Results that cannot happen are left out."""

    results: tuple[Any, ...]
    weights: tuple[int, ...]
    total: int


def weighted(weights: Mapping[Any, int]) -> Weighted:
    possible = {result: weight for result, weight in weights.items() if weight}
    common = gcd(*possible.values())
    reduced = tuple(weight // common for weight in possible.values())
    return Weighted(tuple(possible), reduced, sum(reduced))


@lru_cache(maxsize=4096)
def faces(sides: int) -> Weighted:
    return weighted(dict.fromkeys(range(1, sides + 1), 1))


@lru_cache(maxsize=4096)
def pool(count: int, sides: int, need: int) -> Weighted:
    """How many of `count` dice reach `need`."""
    afford(count**2, f"{count:,} dice")
    good = min(max(sides + 1 - need, 0), sides)
    bad = sides - good
    return weighted({hits: comb(count, hits) * good**hits * bad ** (count - hits) for hits in range(count + 1)})


@lru_cache(maxsize=4096)
def total_reaches(count: int, sides: int, need: int) -> Weighted:
    """Whether the sum of `count` dice reaches `need`."""
    good = sum(weight for subtotal, weight in _sums(count, sides).items() if subtotal >= need)
    return weighted({False: sides**count - good, True: good})


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> dict[int, int]:
    afford(count**2 * sides, f"{count:,} dice of {sides} sides")
    ways = [1]
    for _ in range(count):  # each die adds up a window of the ways so far
        running = [0] * sides + list(accumulate([*ways, *[0] * (sides - 1)]))
        ways = [after - before for before, after in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))


@lru_cache(maxsize=4096)
def two_counts(count: int, sides: int, need: int, other: int) -> Weighted:
    afford(count**3 / 10, f"{count:,} dice")
    top, upper = (min(max(sides + 1 - bound, 0), sides) for bound in (max(need, other), min(need, other)))
    ways = {}
    for many in range(count + 1):
        for few in range(many + 1):
            arranged = comb(count, many) * comb(many, few) * (sides - upper) ** (count - many)
            ways[(few, many) if need > other else (many, few)] = arranged * top**few * (upper - top) ** (many - few)
    return weighted(ways)


@lru_cache(maxsize=4096)
def kept_total(count: int, sides: int, keep: int) -> Weighted:
    """Faces are dealt out from the best down, until all the dice that are kept have one."""
    if abs(keep) >= count or keep == 0:
        return weighted(_sums(count if keep else 0, sides))
    afford(count * (keep * sides) ** 2 / 4, f"{abs(keep)} of {count} dice of {sides} sides")
    totals: Counter[int] = Counter()
    dealing = Counter({(0, 0): 1})
    for worse in reversed(range(sides)):
        face = worse + 1 if keep > 0 else sides - worse
        before, dealing = dealing, Counter()
        for (dealt, total), weight in before.items():
            for more in range(count - dealt + 1):
                ways = weight * comb(count - dealt, more)
                if dealt + more < abs(keep):
                    dealing[dealt + more, total + more * face] += ways
                else:
                    totals[total + (abs(keep) - dealt) * face] += ways * worse ** (count - dealt - more)
    return weighted(dict(sorted(totals.items())))


@lru_cache(maxsize=4096)
def pairings(count: int, against: int, sides: int, bonus: int) -> Weighted:
    """Values are dealt out to both pools from the highest down."""
    afford(sides * (count * against * min(count, against)) ** 2 / 100, f"{count} dice against {against}")
    pairs, dealing = min(count, against), Counter({(0, 0, 0, 0): 1})
    for value in sorted({*range(1, sides + 1), *range(1 + bonus, sides + 1 + bonus)}, reverse=True):
        before, dealing = dealing, Counter()
        for (own, other, wins, losses), weight in before.items():
            for (own_now, own_ways), (other_now, other_ways) in product(
                _dealings(own, count, value - bonus, sides), _dealings(other, against, value, sides)
            ):
                won, lost = newly_ahead(own, own_now, other_now, pairs), newly_ahead(other, other_now, own_now, pairs)
                dealing[own_now, other_now, wins + won, losses + lost] += weight * own_ways * other_ways
    return weighted({(wins, losses): weight for (_, _, wins, losses), weight in dealing.items()})


def _dealings(dealt: int, count: int, face: int, sides: int) -> list[tuple[int, int]]:
    """How many dice may have a face once this one is dealt, each with its number of ways."""
    if not 1 < face <= sides:
        return [(count if face == 1 else dealt, 1)]
    return [(dealt + more, comb(count - dealt, more)) for more in range(count - dealt + 1)]
