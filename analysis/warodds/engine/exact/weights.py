"""Distributions as whole-number weights, which add and multiply far faster than fractions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import comb, gcd, prod
from operator import sub
from typing import Any, NamedTuple

from warodds.engine.faults import TooManyDiceError

MOST_WORK = 100_000_000


def afford(steps: float, dice: str) -> None:
    if steps > MOST_WORK:
        raise TooManyDiceError(f"{dice} are too many for an exact answer. Simulate it instead.")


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
def total(count: int, sides: int) -> Weighted:
    return weighted(_sums(count, sides))


@lru_cache(maxsize=4096)
def pool(count: int, sides: int, need: int) -> Weighted:
    """How many of `count` dice reach `need`."""
    afford(count**2, f"{count:,} dice")
    good = min(max(sides + 1 - need, 0), sides)
    bad = sides - good
    return weighted({hits: comb(count, hits) * good**hits * bad ** (count - hits) for hits in range(count + 1)})


@lru_cache(maxsize=4096)
def total_reaches(count: int, sides: int, need: int, passing: bool = True) -> Weighted:
    """`passing` if the sum of `count` dice reaches `need`, and else its opposite."""
    good = sum(weight for subtotal, weight in _sums(count, sides).items() if subtotal >= need)
    return weighted({not passing: sides**count - good, passing: good})


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> dict[int, int]:
    afford(count**2 * sides, f"{count:,} dice of {sides} sides")
    ways = [1]
    for _ in range(count):  # each die adds up a window of the ways so far
        running = [0] * sides + list(accumulate([*ways, *[0] * (sides - 1)]))
        ways = [after - before for before, after in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))


@lru_cache(maxsize=4096)
def counts(count: int, sides: int, needs: tuple[int, ...]) -> Weighted:
    """How many dice reach each need. They are dealt out to the grades between the needs, from the best down."""
    bounds = sorted({min(max(need, 1), sides + 1) for need in needs}, reverse=True)
    afford(comb(count + len(bounds), count) * max(count / 5, 10), f"{count:,} dice")
    dealing: dict[tuple[int, ...], int] = {(0,): 1}
    for above, bound in pairwise([sides + 1, *bounds]):
        dealing = {
            (*dealt, dealt[-1] + more): weight * comb(count - dealt[-1], more) * (above - bound) ** more
            for dealt, weight in dealing.items()
            for more in range(count - dealt[-1] + 1 if above > bound else 1)
        }
    places = [1 + bounds.index(min(max(need, 1), sides + 1)) for need in needs]
    below = min(bounds, default=sides + 1) - 1
    return weighted(
        {
            tuple(dealt[place] for place in places): weight * below ** (count - dealt[-1])
            for dealt, weight in dealing.items()
        }
    )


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


def newly_ahead(before: int, after: int, others: int, pairs: int) -> int:
    """Going down through the faces, a pool's dice from rank `before` to `after` turn up, and the other's to `others`.

    Those that pair with a die that has not turned up yet win their pairs.
    """
    return max(min(after, pairs) - max(before, others), 0)


@lru_cache(maxsize=1024)
def unbeaten(count: int, scores: tuple[int, ...], against: int, other_scores: tuple[int, ...]) -> Weighted:
    """How many dice of each pool beat all of the other's, and 0. At most one pool has any."""
    afford(len({*scores, *other_scores}) * (count + against) ** 2, f"{count} dice against {against}")
    ways: Counter[tuple[int, int]] = Counter()
    for side, (size, own, rivals, theirs) in enumerate(
        [(count, scores, against, other_scores), (against, other_scores, count, scores)]
    ):
        lower = 0
        for best in sorted({0, *theirs}):
            at_most = sum(score <= best for score in theirs) ** rivals
            above = sum(score > best for score in own)
            for standing in range(1, size + 1):
                arranged = comb(size, standing) * above**standing * (len(own) - above) ** (size - standing)
                ways[(0, standing) if side else (standing, 0)] += (at_most - lower) * arranged
            lower = at_most
    ways[0, 0] = len(scores) ** count * len(other_scores) ** against - ways.total()
    return weighted(ways)


def die_by_die(dice: Sequence[Mapping[Any, int]], start: Any, step: Callable[[Any, Any], Any]) -> Weighted:
    """For a reading that takes in one die at a time. Each die is the number of its faces that show each value."""
    states, work = {start: 1}, 0
    for done, die in enumerate(dice):
        work += 20 * len(states) * len(die)
        afford(work + 20 * len(states) * len(die) * (len(dice) - done - 1), f"{len(dice):,} dice")
        before, states = states, Counter()
        for (state, weight), (value, ways) in product(before.items(), die.items()):
            states[step(state, value)] += weight * ways
    return weighted(states)


def face_by_face(pools: Sequence[tuple[int, int]], start: Any, step: Callable[..., Any]) -> Weighted:
    """For a reading that takes in how many dice of each pool show each face, from the highest down."""
    dealing, work = {((0,) * len(pools), start): 1}, 0
    for face in range(max(sides for _, sides in pools), 0, -1):
        before, dealing = dealing, Counter()
        options = {
            dealt: [_dealings(own, count, face, sides) for own, (count, sides) in zip(dealt, pools, strict=True)]
            for dealt, _ in before
        }
        steps = 20 * sum(prod(map(len, options[dealt])) for dealt, _ in before)
        afford((work := work + steps) + steps * max(face - 2, 0), f"{sum(count for count, _ in pools):,} dice")
        for (dealt, state), weight in before.items():
            for choice in product(*options[dealt]):
                now, ways = zip(*choice, strict=True)
                dealing[now, step(state, face, list(map(sub, now, dealt)))] += weight * prod(ways)
    return weighted({state: weight for (_, state), weight in dealing.items()})


def _dealings(dealt: int, count: int, face: int, sides: int) -> list[tuple[int, int]]:
    """How many dice may have a face once this one is dealt, each with its number of ways."""
    if not 1 < face <= sides:
        return [(count if face == 1 else dealt, 1)]
    return [(dealt + more, comb(count - dealt, more)) for more in range(count - dealt + 1)]
