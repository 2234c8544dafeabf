"""Rules made at random, and their distributions by trying every face of every die in plain Python."""

from collections import Counter
from fractions import Fraction
from random import Random

HEAD = """\
from enum import IntEnum
from typing import NamedTuple
import math
ROW = [3, -1, 4, 1, -5, 9, 2]
GRID = {0: (1, 2, 3), 1: (300, -200, 70000), 2: (0, 0, 5)}
class Grade(IntEnum):
    LOW = 0
    MIDDLE = 2
    HIGH = 5
class Pair(NamedTuple):
    left: int
    right: int
    @property
    def gap(self):
        return self.left - self.right
def grade(n):
    if n > 3:
        return Grade.HIGH
    return Grade.MIDDLE if n > 0 else Grade.LOW
def countdown(dice, n, held):
    if n <= 0:
        return held
    if passes(dice, "down", 2, 2):
        return 1 + countdown(dice, n - 2, held)
    return countdown(dice, n - 1, held - 3)
"""
NAMES = "abc"
MOST_ROLLS = 4


class Writer:
    def __init__(self, seed):
        self.random, self.rolls, self.loops = Random(seed), 0, 0

    def pick(self, *options):
        """An option is a template, in which N is a number, T a test and V a variable."""
        parts = {"N": self.number, "T": self.test, "V": lambda: self.random.choice(NAMES)}
        pieces = self.random.choice(options).split("$")
        return pieces[0] + "".join(parts[piece[0]]() + piece[1:] for piece in pieces[1:])

    def roll(self):
        self.rolls += 1 + self.loops
        return self.pick(
            *("roll(dice, 'r', 3)", "roll(dice, 'r', 4, when=$V > 1)", "roll(dice, 'r', 1 + abs($V) % 3)"),
            *("successes(dice, 's', $V % 3, 2, 2)", "passes(dice, 'p', 3, $V)", "countdown(dice, $V % 3, $V)"),
        )

    def number(self):
        chance = self.random.random()
        if chance < 0.15 and self.rolls < MOST_ROLLS:
            return self.roll()
        if chance < 0.62:
            return self.pick("$V", "$V", "$V", "$V", "2", "-3", "1", "0", "127", "-129", "40000", "3 * 10**9")
        return self.pick(
            *("($N + $N)", "($N - $N)", "($V * $N % 100003)", "($N // 3)", "($N // ($V or -2))", "($N % ($V or 5))"),
            *("($N % 4)", "($N >> 1)", "($V & $N)", "($V | 5)", "($V ^ $V)", "(~$V)", "(-$N)", "abs($N)", "int($T)"),
            *("min($N, $N)", "max($N, $N, 1)", "($N if $T else $N)", "($N or $N)", "($N and $N)", "ROW[$N % 7]"),
            *("ROW[$N % 5 - 4]", "GRID[$N % 3][$N % 3]", "($V, $V, 7)[$N % 3]", "grade($N).value", "Pair($N, $V).gap"),
            *("math.ceil($N % 9 * 1.5)", "sum(x for x in ($V, $V, $V) if x > 1)", "sorted([$V, $V, $N])[1]"),
            *("len([x for x in held if x != $V])", "held[$N % 3]", "max(($V, 1), ($V, 2))[1]", "2 ** ($N % 4)"),
            *("divmod($N, 7)[1]", "sum(range($N % 4))", "{0: $V, 1: 6}.get($N % 3, 9)", "(lambda x: x - $V)($N)"),
            "len(f'{$V % 11}')",
        )

    def test(self):
        return self.pick(
            *("$N < $N", "$N >= $N", "$V == $N", "$V != $N", "0 < $V <= $N", "$V in (1, 2, -3)", "$V", "not $V"),
            *("($V > 1 and $T)", "($V < 2 or $T)", "grade($V) is Grade.HIGH", "any(x > 2 for x in ($V, $V))"),
            *("all(x for x in held)", "($V, $V) == (1, $V)", "$V not in held"),
        )

    def block(self, depth, in_loop):
        return [f"    {line}" for _ in range(self.random.randint(1, 3)) for line in self.statement(depth, in_loop)]

    def loop(self, heading, depth):
        self.loops += 1
        lines = [*heading, *self.block(depth - 1, True)]
        self.loops -= 1
        return lines + (["else:", *self.block(0, False)] if self.random.random() < 0.2 else [])

    def statement(self, depth, in_loop):
        chance = self.random.random() if depth else 1
        if chance < 0.25:
            otherwise = ["else:", *self.block(depth - 1, in_loop)] if self.random.random() < 0.5 else []
            return [f"if {self.test()}:", *self.block(depth - 1, in_loop), *otherwise]
        if chance < 0.35:
            return self.loop([self.pick("for _ in range(2):", "for $V in range($V % 3):", "for $V in (2, $V):")], depth)
        if chance < 0.43:
            lap = f"lap{depth}"
            heading = self.pick(f"while {lap} < 2 and $T:", f"while {lap} < $V % 3:")
            return self.loop([f"{lap} = 0", heading, f"    {lap} += 1"], depth)
        if chance < 0.55:
            return [f"if {self.test()}:", "    " + self.pick("return $N, $V", *["break", "continue"] * 2 * in_loop)]
        return [self.pick("$V = $N", "$V = $N", "$V += $N", "$V, $V = $N, $V", "held[$N % 3] = $N", "held[0] -= $V")]


def random_rule(seed):
    """The source of `play(dice, given)`, which gives two whole numbers."""
    writer = Writer(seed)
    body = [line for _ in range(3) for line in writer.block(2, False)]
    start = "    a, b, c, held = roll(dice, 'a', 4), roll(dice, 'b', 3) - 2, given.size, [0, 1, 2]"
    return "\n".join([HEAD, "def play(dice, given):", start, *body, "    return a + b - c, sum(held)"])


def by_enumeration(source, given, most=20_000):
    """With primitives of its own, which read their faces off a list. None if there are over `most` lists."""

    def roll(faces, label, sides, when=True):
        if not when:
            return 0
        if len(faces["sides"]) == len(faces["shown"]):
            faces["shown"].append(1)
        faces["sides"].append(sides)
        return faces["shown"][len(faces["sides"]) - 1]

    def successes(faces, label, count, sides, need):
        return sum(roll(faces, label, sides) >= need for _ in range(count))

    names = {
        "roll": roll,
        "successes": successes,
        "passes": lambda faces, _, sides, need: roll(faces, _, sides) >= need,
    }
    exec(source, names)
    chances, shown = Counter(), []
    for _ in range(most):
        result, chance = names["play"]({"shown": shown, "sides": (sides := [])}, given), Fraction(1)
        for each in sides:
            chance /= each
        chances[result] += chance
        while shown and shown[-1] == sides[len(shown) - 1]:
            shown.pop()
        if not shown:
            return chances
        shown[-1] += 1
    return None
