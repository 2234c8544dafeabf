"""Corners of Python where a trace could differ from the language. Each is compared with plain enumeration."""

import textwrap
import warnings
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

import pytest

from random_rules import by_enumeration
from warodds import RuleError, RuleWarning, rules
from warodds.engine.columns.trials import Trials
from warodds.engine.tracing import built_ins
from warodds.rules import Count, Die, Inputs, Once, Question, Steps, roll, roll_amount, roll_faces, rule

PRELUDE = """
import bisect, enum, itertools, math, operator, typing
import numpy as np
Status = enum.IntFlag("Status", "BURNING STUNNED PRONE")
TRUTHS = np.array([True, False, True])
BYTES, WIDE = np.array([0, 200, 100], np.uint8), np.array([0, 1, 5])
class Wrapping(int):
    def __add__(self, other):
        return (int(self) + other) % 4
WRAPPING = Wrapping(3), Wrapping(1)
class Pair(typing.NamedTuple):
    a: int
    b: int
    def __lt__(self, other):
        return self.b < other.b
def play(dice, given):
    def d(sides):
        return roll(dice, "die", sides)
"""
TRACED = {
    "spilling over": "hits = [d(6), 0, 0]\nfor i, n in enumerate(hits):\n if n > 2 and i < 2: hits[i + 1] += n - 2\n"
    "return hits[2]",
    "zip": "a = [d(3), 0]\nfor x, y in zip(a, (1, 2)): a[1] = x + y\nreturn a[1]",
    "reversed": "a = [0, d(3)]\nfor x in reversed(a): a[0] = x + 1\nreturn a[0]",
    "items": "hp, total = {'a': d(3), 'b': 0}, 0\nfor _, n in hp.items():\n hp['b'] = 3\n total += n\nreturn total",
    "a generator beside a change": "out = []\nfor x in (2 * n for n in [d(3), d(2)]): out.append(x)\nreturn sum(out)",
    "flags": "s = Status.BURNING | Status.STUNNED if d(2) == 1 else Status.PRONE\n"
    "return (Status.BURNING in s) + 2 * int(~s)",
    "NumPy's booleans": "return (1 if ~TRUTHS[d(3) - 1] else 0) + 2 * int(TRUTHS[d(3) - 1] + TRUTHS[0])",
    "an order of its own": "return int(Pair(d(3), d(3)) < Pair(2, 3))",
    "combinations": "return sum(a == b for a, b in itertools.combinations([d(4) for _ in range(4)], 2))",
    "NumPy's bytes": "face = d(2)\nreturn int(BYTES[face] + BYTES[face]) // 3",
    "NumPy's comparisons": "return int((WIDE[d(2)] > 0) + (WIDE[d(2)] > 1))",
    "NumPy's numbers as dice": "total = 0\nfor _ in range(WIDE[d(2)]): total += WIDE[d(WIDE[1] + 1)]\nreturn total",
    "a number with operators of its own": "return WRAPPING[d(2) - 1] + d(3)",
    "the sign of zero": "return int(2 + math.copysign(1, 0.0 if d(2) == 1 else -0.0))",
    "the sign of zero in a table": "return len(str((0.0, -0.0, 0.0)[d(3) - 1]))",
    "text of a face": "return len(f'{d(12)}') + len(str(d(2) > 1))",
    "a product": "return math.prod(d(3) for _ in range(3))",
    "a dictionary from zip": "return dict(zip((1, 2, 3), (5, 7, 9)))[d(3)]",
}
NOT_TRACED = {
    "a lazy generator": "hp, n = [1, 1, 1], 0\nfor i in (i for i, left in enumerate(hp) if left):\n n += 1\n"
    " hp[2] = d(2) - 1\nreturn n",
    "a lazy view": "hp, n = {'a': 1, 'b': 1}, 0\nfor _ in (k for k, left in hp.items() if left):\n n += 1\n"
    " hp['b'] = d(2) - 1\nreturn n",
    "a growing list": "q = [d(3)]\nfor i, x in enumerate(q):\n if x == 3 and i < 2: q.append(d(3))\nreturn sum(q)",
    "a changing chain": "a, n = [1, 1], 0\nfor x in itertools.chain(a):\n n += x\n a[1] = d(3)\nreturn n",
    "an iterator on two branches": "pairs, r = itertools.pairwise(range(3)), [d(3), d(3), d(3)]\n"
    "if r[0] == 1: return sum(r[i] == r[j] for i, j in pairs)\nreturn sum(r[i] < r[j] for i, j in pairs)",
    "zip twice": "z = zip([d(3)], [1])\nreturn sum(a for a, _ in z) + sum(b for _, b in z)",
    "is False": "r = d(3)\nhit = False if r == 1 else r - 2\nreturn 9 if hit is False else 1",
    "isinstance": "r = d(3)\nreturn int(isinstance(False if r == 1 else r - 2, bool))",
    "text of True or 1": "return len(str(True if d(2) == 1 else 1))",
    "text of the larger": "return len('%s' % (max(d(2) > 1, d(2) - 1) & True,))",
    "text of a sorted list": "return len(repr(sorted([d(2) > 1, 2])))",
    "insort": "a = [1, 5]\nif d(2) == 1: bisect.insort(a, 3)\nreturn len(a)",
    "setitem": "a = [1]\nif d(2) == 1: operator.setitem(a, 0, 3)\nreturn a[0]",
}


def asked(procedure):
    return Question(name="toy", inputs=Inputs, procedure=procedure, outcomes=[Count("n", "", 100)])


@pytest.mark.filterwarnings("ignore:overflow encountered")
@pytest.mark.parametrize("name", TRACED | NOT_TRACED)
def test_a_rule_means_what_python_means(name):
    source = PRELUDE + textwrap.indent((TRACED | NOT_TRACED)[name], "    ")
    exec(source, names := dict(vars(rules), __name__="mine"))
    exact, expected = asked(Once(names["play"])).exact(), by_enumeration(source, None)
    assert {n: exact.probability("n", n) for n in expected} == expected
    why_slow = Trials(exact.situation).why_slow
    assert (why_slow == "") == (name in TRACED)
    assert "other results than its trace" not in why_slow  # a pilot would miss it on a rare branch


def test_false_and_zero_from_another_rule_stay_apart():
    @rule
    def tested(dice):
        return False if roll(dice, "die", 3) == 1 else 0

    assert asked(Once(lambda dice, _: int(tested(dice) is False))).exact().mean("n") == Fraction(1, 3)


def test_a_float_is_held_within_its_limits():
    question = asked(Once(lambda dice, _: int(4 * rules.clamp(roll(dice, "die", 4) / 4, 0.5, 0.75))))
    assert [question.exact().probability("n", n) for n in (2, 3)] == [Fraction(1, 2)] * 2


SHOTS = [0]


@rule
def with_heat(dice):
    return roll(dice, "shot", 2) + SHOTS[0]


@pytest.mark.filterwarnings("ignore::warodds.RuleWarning")
def test_what_a_trial_does_to_a_global_lasts_for_that_trial_alone():
    def play(dice, _):
        first = with_heat(dice)
        SHOTS[0] += 10
        return first + with_heat(dice)

    question = asked(Once(play))
    assert question.exact().mean("n") == 13
    assert {n for (n,) in question.simulate(trials=200, seed=1).joint} == {12, 13, 14}
    assert [question.explain(rolls=[1, 2]).outcomes["n"] for _ in range(2)] == [13, 13]
    assert SHOTS == [0]


class Morale(IntEnum):
    STEADY = 0
    SHAKEN = 1


class State(NamedTuple):
    morale: int
    total: int


def waver(dice, _, state):
    morale = Morale.SHAKEN if roll(dice, "morale", 2) == 1 else Morale.STEADY
    return State(morale, state.total + 1 + 2 * (state.morale is Morale.SHAKEN))


def wavering(limit, start=State(0, 0)):  # noqa: B008
    return asked(Steps(lambda _: start, waver, lambda _, __: False, lambda _, state: state.total, lambda _: limit))


def test_a_field_that_starts_as_zero_keeps_its_later_enumeration():
    assert wavering(3).exact().mean("n") == 3 + 2 * 2 * Fraction(1, 2)


def test_a_limit_below_zero_takes_no_steps():
    assert wavering(-1).exact().mean("n") == wavering(-1).simulate(trials=10, seed=1).mean("n") == 0


def test_a_limit_or_a_state_of_the_wrong_sort_is_named():
    for run in (wavering(1.5).exact, wavering(1.5).simulate):
        with pytest.raises(RuleError, match="a limit is a whole number"):
            run()
    with pytest.raises(RuleError, match="a state is a NamedTuple"):
        wavering(1, [0, 0]).exact()


def test_a_loop_in_a_helper_inside_a_rule():
    @rule
    def play(dice, _):
        def burst():
            shots = 0
            while shots < 2 and roll(dice, "burst", 2) == 2:
                shots += 1
            return shots

        return burst()

    assert asked(Once(play)).exact().mean("n") == Fraction(1, 2) + Fraction(1, 4)


def test_a_roll_may_pick_the_amount_or_the_die():
    def play(dice, _):
        critical = roll(dice, "critical", 2) == 2
        damage = roll_amount(dice, "damage", "D3" if critical else 1)
        return damage + roll_faces(dice, "bonus", 1, RED if critical else BLUE)

    with warnings.catch_warnings(action="error", category=RuleWarning):
        assert asked(Once(play)).exact().mean("n") == Fraction(2 + 3 + 1 + 1, 2)
        assert asked(Once(play)).simulate(trials=10_000, seed=1).mean("n") == pytest.approx(3.5, abs=0.1)


RED, BLUE = Die(2, 4), Die(0, 2)


def test_a_trace_that_differs_from_python_is_dropped(monkeypatch):
    monkeypatch.setitem(built_ins.STAND_INS, abs, lambda _, number: number)
    question = asked(Once(lambda dice, _: 5 + abs(roll(dice, "die", 3) - 3)))
    assert question.exact().mean("n") == 6
    with pytest.warns(RuleWarning, match="other results than its trace"):
        assert question.simulate(trials=2000, seed=1).mean("n") == pytest.approx(6, abs=0.1)
