"""Each primitive against counting every way in which the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from support import plausible
from warodds.rules import (
    Count,
    Inputs,
    Number,
    Once,
    Question,
    exploding,
    exploding_successes,
    keep_highest,
    keep_lowest,
    opposed,
    rerolled,
    rerolled_successes,
    roll_total,
    rule,
)


class Numbers(Inputs):
    size = Number("dice", 0, 100)
    sides = Number("sides", 1, 1000)
    x = Number("a parameter", -10, 60, 0)
    y = Number("another", -10, 60, 0)


def question(function):
    return Question(name="toy", inputs=Numbers, procedure=Once(rule(function)), outcomes=[Count("n", "n", 3000)])


def pairs_code(dice, n):
    wins, ties, losses = opposed(dice, "a", n.size, n.x, n.sides, bonus=n.y)
    return 100 * wins + 10 * ties + losses


def counted_pairs(faces, size, sides, x, y):
    own, other = sorted(faces[:size], reverse=True), sorted(faces[size:], reverse=True)
    return sum(100 if a + y > b else 10 if a + y == b else 1 for a, b in zip(own, other, strict=False))


def chain(faces, sides):
    """The faces of one exploding die that really are rolled."""
    return faces[: next((place + 1 for place, face in enumerate(faces) if face < sides), len(faces))]


def counted_explosions(faces, size, sides, x, y):
    return sum(face >= x for die in range(size) for face in chain(faces[die::size], sides))


def counted_rerolls(faces, size, sides, x, y):
    return sum((second if first <= y else first) >= x for first, second in zip(faces[:size], faces[size:], strict=True))


# The question, how many dice could ever be needed, what they come to, and cases of (size, sides, x, y).
PRIMITIVES = {
    "total": (
        question(lambda dice, n: roll_total(dice, "a", n.size, n.sides)),
        lambda size, x, y: size,
        lambda faces, *_: sum(faces),
        [(0, 6, 0, 0), (3, 1, 0, 0), (5, 4, 0, 0), (3, 20, 0, 0), (1, 1000, 0, 0)],
    ),
    "highest": (
        question(lambda dice, n: keep_highest(dice, "a", n.size, n.sides, keep=n.x)),
        lambda size, x, y: size,
        lambda faces, size, sides, x, y: sum(sorted(faces, reverse=True)[:x]),
        [(4, 6, 3, 0), (2, 100, 1, 0), (3, 4, 0, 0), (2, 6, 5, 0)],
    ),
    "lowest": (
        question(lambda dice, n: keep_lowest(dice, "a", n.size, n.sides, keep=n.x)),
        lambda size, x, y: size,
        lambda faces, size, sides, x, y: sum(sorted(faces)[:x]),
        [(4, 6, 2, 0), (3, 20, 1, 0), (3, 4, 0, 0)],
    ),
    "opposed": (
        question(pairs_code),
        lambda size, x, y: size + x,
        counted_pairs,
        [(3, 6, 2, 0), (2, 4, 4, 1), (4, 4, 2, -2), (1, 20, 1, 3), (2, 6, 0, 0), (2, 3, 2, 7)],
    ),
    "rerolled": (
        question(lambda dice, n: rerolled(dice, "a", n.sides, n.x)),
        lambda size, x, y: 2,
        lambda faces, size, sides, x, y: faces[faces[0] <= x],
        [(1, 6, 2, 0), (1, 20, 0, 0), (1, 6, 6, 0)],
    ),
    "rerolled pool": (
        question(lambda dice, n: rerolled_successes(dice, "a", n.size, n.sides, n.x, n.y)),
        lambda size, x, y: 2 * size,
        counted_rerolls,
        [(3, 6, 4, 1), (3, 6, 5, 4), (3, 4, 2, 3), (2, 12, 13, 0)],
    ),
    "exploding": (
        question(lambda dice, n: exploding(dice, "a", n.sides, n.x)),
        lambda size, x, y: x + 1,
        lambda faces, size, sides, x, y: sum(chain(faces, sides)),
        [(1, 6, 3, 0), (1, 6, 0, 0), (1, 1, 4, 0), (1, 2, 10, 0)],
    ),
    "exploding pool": (
        question(lambda dice, n: exploding_successes(dice, "a", n.size, n.sides, n.x, n.y)),
        lambda size, x, y: size * (y + 1),
        counted_explosions,
        [(2, 6, 5, 2), (3, 3, 2, 2), (4, 4, 4, 0)],
    ),
}


@pytest.mark.parametrize("name", PRIMITIVES)
def test_exact_compiled_and_narrated_dice_match_counting(name):
    toy, dice_needed, result, cases = PRIMITIVES[name]
    for size, sides, x, y in cases:
        every_way = list(product(range(1, sides + 1), repeat=dice_needed(size, x, y)))
        ways = Counter(result(faces, size, sides, x, y) for faces in every_way)
        inputs = {"size": size, "sides": sides, "x": x, "y": y}
        exact, run = toy.exact(**inputs), toy.simulate(trials=100_000, seed=1, **inputs)
        assert {n: exact.probability("n", n) for (n,) in exact.joint} == {
            n: Fraction(count, len(every_way)) for n, count in ways.items()
        }
        assert {n for (n,) in run.joint} <= ways.keys()
        assert all(plausible(run.joint[n,], run.trials, count / len(every_way)) for n, count in ways.items())
        short = toy.simulate(trials=15, seed=2, **inputs)
        assert short.joint == Counter((toy.explain(seed=2, trial=n, **inputs).outcomes["n"],) for n in range(15))


def test_large_pools_are_neither_slow_to_work_out_nor_capped():
    best = PRIMITIVES["highest"][0]
    assert best.exact(size=100, sides=6, x=1).probability("n", 6) == 1 - Fraction(5, 6) ** 100
    run = best.simulate(size=40, sides=100, x=1, trials=20_000, seed=1)
    assert plausible(run.joint[100,], run.trials, 1 - 0.99**40)
    # Each die scores half a success, and earns another one time in six.
    expected = 20 * Fraction(1, 2) * sum(Fraction(1, 6) ** depth for depth in range(4))
    assert PRIMITIVES["exploding pool"][0].exact(size=20, sides=6, x=4, y=3).mean("n") == expected


def test_kept_dice_are_narrated():
    told = PRIMITIVES["highest"][0].explain(size=4, sides=6, x=3, rolls=[2, 6, 1, 5])
    assert told.lines()[0] == "a: 4d6, rolls 2 6 1 5, keeps the highest 3 for 13"
    assert PRIMITIVES["total"][0].explain(size=2, sides=6, rolls=[2, 6]).lines()[0] == "a: 2d6, rolls 2 + 6 = 8"
