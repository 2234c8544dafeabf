"""The engine on small rules that belong to no game."""

import sys
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import pytest

from support import plausible
from warodds import RuleError
from warodds.engine.compiled import kernels
from warodds.engine.dice import D6, passes, roll, rule, successes, total_passes
from warodds.engine.procedures import Once, Steps
from warodds.questions.inputs import Inputs, Number
from warodds.questions.outcomes import Count
from warodds.questions.question import Headline, Question

NEED = 4


class ToyInputs(Inputs):
    size = Number("a number", 0, 100, 3)


class Toy(NamedTuple):
    size: int


def toy(procedure, most=lambda toy: toy.size, inputs=ToyInputs):
    return Question(
        game="toy",
        name="toy",
        summary="",
        inputs=inputs,
        prepare=lambda inputs: Toy(inputs.size),
        procedure=procedure,
        outcomes=(Count("score", "the score", most),),
        headline=Headline("score", "Average score"),
    )


def assert_both_ways(question, chances, **inputs):
    exact, run = question.exact(**inputs), question.simulate(trials=200_000, seed=1, **inputs)
    for value, chance in chances.items():
        assert exact.probability("score", value) == chance
        assert plausible(run.joint[value,], run.trials, chance)


@rule
def pool(dice, toy):
    return successes(dice, "pool", toy.size, D6, NEED)


def test_a_large_pool_is_rolled_in_full():
    assert_both_ways(toy(Once(pool)), {20: Fraction(137846528820, 2**40), 0: Fraction(1, 2**40)}, size=40)


def test_a_rare_large_pool_is_not_capped():
    @rule
    def rarely_many(dice, toy):
        return successes(dice, "pool", 30 if passes(dice, "rare", 1000, 1000) else 1, D6, 1)

    assert_both_ways(toy(Once(rarely_many)), {30: Fraction(1, 1000), 1: Fraction(999, 1000)}, size=30)


def test_totals_of_large_dice_match_counting():
    @rule
    def three_d20(dice, toy):
        return total_passes(dice, "sum", 3, 20, toy.size)

    ways = sum(sum(faces) >= 40 for faces in product(range(1, 21), repeat=3))
    assert_both_ways(toy(Once(three_d20)), {1: Fraction(ways, 8000)}, size=40)


def walk(step, finished):
    return Steps(start=lambda toy: Toy(1), step=step, finished=finished, outcome=lambda toy, state: state.size)


@rule
def wander(dice, toy, state):
    return Toy(state.size + (1 if roll(dice, "step", D6) > 2 else -1))


def test_a_chain_with_cycles_is_solved():
    """The gambler's ruin, whose answer is (1 - r) / (1 - r^n) with r = 1/2."""
    question = toy(walk(wander, lambda toy, state: state.size == 0 or state.size == toy.size))
    assert_both_ways(question, {10: Fraction(512, 1023), 0: Fraction(511, 1023)}, size=10)


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_a_rule_that_never_ends_is_named(method):
    @rule
    def dither(dice, toy, state):
        return Toy(roll(dice, "again", 2))

    with pytest.raises(RuleError, match=r"the rule dither \(.*test_own_rules.py, line \d+\).* finish"):
        getattr(toy(walk(dither, lambda toy, state: state.size == 3)), method)()


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_an_undeclared_outcome_is_named_however_rare(method):
    @rule
    def overflows(dice, toy):
        return 9 if passes(dice, "rare", 1000, 1000) else 0

    with pytest.raises(RuleError, match=r"the rule overflows .* gave score = 9"):
        getattr(toy(Once(overflows)), method)(**({"seed": 1} if method == "simulate" else {}))


@pytest.mark.parametrize("name", ["seed", "trials", "value", "format"])
def test_a_reserved_input_name_is_refused_at_definition(name):
    with pytest.raises(RuleError, match=f"the name {name} is reserved"):
        toy(Once(pool), inputs=type("Clashing", (Inputs,), {name: Number("", 0, 1)}))


def test_an_edited_rule_is_never_served_from_the_cache(monkeypatch):
    question = toy(Once(pool))
    assert question.simulate(trials=1000, seed=1).probability("score", 3) < 0.2
    monkeypatch.setattr(sys.modules[pool.__module__], "NEED", 1)
    assert question.simulate(trials=1000, seed=1).probability("score", 3) == 1


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    """Gives a function that runs a small kernel as a new process would, and tells whether it had to compile."""
    monkeypatch.setenv("WARODDS_CACHE", str(tmp_path / "kernels"))
    compilations, link = [], kernels.link
    monkeypatch.setattr(kernels, "link", lambda *args, **options: compilations.append(1) or link(*args, **options))

    def run():
        monkeypatch.setattr(kernels, "_loaded", {})
        compilations.clear()
        return kernels.Kernel(lambda number: 6 * number, {}).entry_point((7,))(7), bool(compilations)

    return run


def test_a_kernel_comes_from_disk_unless_its_file_is_damaged(empty_cache, tmp_path):
    assert empty_cache() == (42, True)
    assert empty_cache() == (42, False)
    (path,) = (tmp_path / "kernels").iterdir()
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)
    assert empty_cache() == (42, True)
    assert empty_cache() == (42, False)


def test_a_cache_that_cannot_be_written_only_costs_time(empty_cache, tmp_path):
    (tmp_path / "kernels").write_text("a file in the way")
    assert [empty_cache(), empty_cache()] == [(42, True), (42, True)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("opened", ["kernels", "kernels/*"])
def test_a_cache_that_others_can_write_is_ignored(empty_cache, tmp_path, opened):
    empty_cache()
    (path,) = tmp_path.glob(opened)
    path.chmod(0o777)
    with pytest.warns(UserWarning, match="other users can write"):
        assert empty_cache() == (42, True)


def test_a_roll_that_is_not_made_may_have_no_sides():
    @rule
    def after_nothing(dice, toy):
        return roll(dice, "none", toy.size, when=False) + roll(dice, "die", 2) - 1

    assert_both_ways(toy(Once(after_nothing), lambda toy: 1), {1: Fraction(1, 2)}, size=0)


def test_a_count_serves_as_a_condition():
    @rule
    def if_any(dice, toy):
        return passes(dice, "then", 2, 2, when=successes(dice, "pool", toy.size, D6, NEED))

    assert_both_ways(toy(Once(if_any)), {1: Fraction(7, 16)}, size=3)


def test_tuples_of_two_kinds_with_equal_values_are_told_apart():
    class Other(NamedTuple):
        spare: int

        @property
        def size(self):
            return 1

    @rule
    def both(dice, toy):
        return pool(dice, toy) + pool(dice, Other(*toy))

    assert toy(Once(both), lambda toy: 4).exact(size=3).mean("score") == 2


def test_a_state_may_outgrow_its_yes_or_no_start():
    @rule
    def gather(dice, toy, state):
        return Toy(state.size + roll(dice, "die", 2))

    steps = Steps(lambda toy: Toy(False), gather, lambda toy, state: state.size > 1, lambda toy, state: state.size)
    assert_both_ways(toy(steps), {2: Fraction(3, 4), 3: Fraction(1, 4)})
