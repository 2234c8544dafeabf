"""Distributions as whole-number weights, which add and multiply far faster than fractions."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import comb, gcd
from typing import Any, NamedTuple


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
    good = min(max(sides + 1 - need, 0), sides)
    bad = sides - good
    return weighted({hits: comb(count, hits) * good**hits * bad ** (count - hits) for hits in range(count + 1)})


@lru_cache(maxsize=4096)
def total_reaches(count: int, sides: int, need: int) -> Weighted:
    """Whether the sum of `count` dice reaches `need`."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for subtotal, weight in before.items():
            for face in range(1, sides + 1):
                ways[subtotal + face] += weight
    good = sum(weight for subtotal, weight in ways.items() if subtotal >= need)
    return weighted({False: sides**count - good, True: good})
