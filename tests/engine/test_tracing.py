"""What a rule may do, what happens where it cannot be traced, and faults that few trials meet."""

import warnings
from collections import Counter
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np
import pytest

from support import plausible
from warodds import InputError, RuleError, RuleWarning
from warodds import urban_war as uw
from warodds.engine.columns.replay import BLOCK
from warodds.engine.columns.running import Runner
from warodds.engine.columns.trials import Trials
from warodds.engine.exact import solver
from warodds.rules import D6, Count, Event, Inputs, Once, Question, Steps, passes, roll, roll_total, rule

TABLE = np.array([[1, 2], [3, 4]])
SEEN = []


def asked(function, most=100, least=0):
    procedure = function if isinstance(function, Steps) else Once(rule(function))
    return Question(name="toy", inputs=Inputs, procedure=procedure, outcomes=[Count("n", "", most, least)])


def assert_fits(question, chances, trials=100_000):
    run = question.simulate(trials=trials, seed=1)
    assert all(plausible(run.joint[n,], trials, chance) for n, chance in chances.items()), run
    told = Counter((question.explain(seed=1, trial=trial).outcomes["n"],) for trial in range(12))
    assert told == question.simulate(trials=12, seed=1).joint


def assert_exact(question, chances):
    exact = question.exact()
    assert {n: exact.probability("n", n) for n in chances} == chances


def rarely(dice):
    return roll_total(dice, "rare", 4, D6) == 24


def unset(dice, _):
    if not rarely(dice):
        result = 1
    return result


def past_the_end(dice, _):
    return TABLE[0, 1 + rarely(dice)]


def missing_key(dice, _):
    return {False: 1}[rarely(dice)]


def by_zero(dice, _):
    return 5 // (1 - rarely(dice))


def raised(dice, _):
    if rarely(dice):
        raise ValueError("not here")
    return 1


def negative_pool(dice, _):
    return roll_total(dice, "pool", 1 - 2 * rarely(dice), D6)


@pytest.mark.parametrize(
    ("function", "line", "words"),
    [
        (unset, 3, "UnboundLocalError"),
        (past_the_end, 1, "IndexError"),
        (missing_key, 1, "KeyError"),
        (by_zero, 1, "ZeroDivisionError"),
        (raised, 2, "ValueError: not here"),
        (negative_pool, 1, "asks for -1 dice"),
    ],
)
@pytest.mark.parametrize("trials", [None, 1])
def test_a_fault_in_one_trial_of_1296_is_an_error_with_its_line(function, line, words, trials):
    question = asked(function)
    with pytest.raises(RuleError, match=rf"test_tracing.py, line {function.__code__.co_firstlineno + line}\b.*{words}"):
        question.simulate(trials=trials, seed=1) if trials else question.exact()


def test_a_fault_is_met_by_a_trial_where_no_exact_working_can_find_it(monkeypatch):
    monkeypatch.setattr("warodds.engine.simulation.solved_if_quick", lambda situation: None)
    with pytest.raises(RuleError, match="IndexError: index 2 is out of bounds"):
        asked(past_the_end).simulate(seed=1)


def test_a_faulty_branch_that_cannot_be_reached_is_no_error():
    def careful(dice, _):
        a, b = roll(dice, "a", D6), roll(dice, "b", D6)
        if a + b == 12 and a < 6:
            return undefined  # noqa: F821
        return TABLE[0][(a + b) - (b + a + 1) + a // 6 + 1] + 6 // (max(a, b) - min(a, b) + 1)

    chances = {8: Fraction(1, 36), 7: Fraction(5, 36)}
    assert_exact(asked(careful), chances)
    assert_fits(asked(careful), chances)


def test_a_negative_power_is_what_python_gives():
    halved = asked(lambda dice, _: int(10 * 2 ** (0 - rarely(dice))))
    assert_exact(halved, {5: Fraction(1, 1296)})
    assert_fits(halved, {5: 1 / 1296, 10: 1295 / 1296}, 10**6)


def test_numbers_past_64_bits_are_pythons():
    huge = asked(lambda dice, _: (1 + 2**40 * rarely(dice)) ** 2 > 2**70)
    assert_exact(huge, {1: Fraction(1, 1296)})
    with pytest.warns(RuleWarning, match=r"test_tracing.py, line \d+\) has numbers that may pass 64 bits"):
        assert_fits(huge, {1: 1 / 1296}, 30_000)


def with_a_set(dice, _):
    return len({roll(dice, "a", 2), roll(dice, "b", 2)})


def with_a_try(dice, _):
    try:
        return (1,)[roll(dice, "a", 2) - 1]
    except IndexError:
        return 2


def with_a_global(dice, _):
    SEEN.append(face := roll(dice, "a", 2))
    return face


def with_next(dice, _):
    return next(n + 1 for n in range(2) if n or passes(dice, "a", 2, 2))


@pytest.mark.parametrize("function", [with_a_set, with_a_try, with_a_global, with_next])
def test_a_rule_that_cannot_be_traced_still_gets_every_answer_with_a_note(function):
    chances = {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert_exact(asked(function), chances)
    with pytest.warns(RuleWarning, match=rf"{function.__name__} \(.*test_tracing.py, line \d+\).*plain Python"):
        assert_fits(asked(function), chances, 4000)


def until_a_six(dice, _):
    rolls = 1
    while roll(dice, "a", D6) < 6:
        rolls += 1
    return min(rolls, 100)


def test_a_loop_with_no_last_lap_is_simulated_whole(monkeypatch):
    assert_fits(asked(until_a_six), {n: (5 / 6) ** (n - 1) / 6 for n in (1, 20, 40)})
    monkeypatch.setattr("warodds.engine.columns.trials.PATIENCE", (24, 25))
    monkeypatch.setattr("warodds.engine.columns.trials.Trials._piloted", lambda *_: [])
    assert_fits(asked(until_a_six), {n: (5 / 6) ** (n - 1) / 6 for n in (1, 26, 27, 28, 35)}, 50_000)


@rule
def slay(dice, attacks, left):
    if attacks == 0:
        return 0
    if not passes(dice, "hit", 2, 2):
        return slay(dice, attacks - 1, left)
    if left == 1:
        return 1 + slay(dice, attacks - 1, 2)
    return slay(dice, attacks - 1, left - 1)


def test_a_rule_that_calls_itself_from_several_branches():
    """Every second hit slays, so ten models fall to 20 or 21 hits."""
    chances = {0: Fraction(41, 2**40), 10: Fraction(comb(40, 20) + comb(40, 21), 2**40), 20: Fraction(1, 2**40)}
    assert_exact(asked(lambda dice, _: slay(dice, 40, 2)), chances)
    assert_fits(asked(lambda dice, _: slay(dice, 40, 2)), chances)


def stops_early(dice, _):
    return any(passes(dice, "a", 2, 2) for _ in range(3)) + roll(dice, "b", 1)


def kept_in_lists(dice, _):
    hits, bins = [], {"low": 0, "high": 0}
    for face in [roll(dice, "a", 3) for _ in range(roll(dice, "count", 2))]:
        bins["high" if face == 3 else "low"] += 1
        if face > 1:
            hits.append(face)
    return 10 * bins["high"] + max(hits, default=0)


@pytest.mark.parametrize(
    ("function", "chances"),
    [
        (stops_early, {1: Fraction(1, 8), 2: Fraction(7, 8)}),
        (kept_in_lists, {0: Fraction(2, 9), 2: Fraction(1, 3), 13: Fraction(7, 18), 23: Fraction(1, 18)}),
        (lambda dice, _: Fraction(roll(dice, "a", 4), 2).numerator, {1: Fraction(1, 2), 3: Fraction(1, 4)}),
        (lambda dice, _: TABLE[roll(dice, "a", 2) - 1].sum(), {3: Fraction(1, 2), 7: Fraction(1, 2)}),
        (lambda dice, _: 1 if ~passes(dice, "a", 6, 6) else 0, {1: 1}),
    ],
)
def test_ordinary_python_is_traced(function, chances, monkeypatch):
    monkeypatch.setattr(solver, "walked", lambda *_: pytest.fail("the rule was not traced"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # of ~ on a boolean
        assert_exact(asked(function), chances)
        assert_fits(asked(function), chances)


def test_outcomes_too_many_for_a_table_of_counts():
    wide = asked(lambda dice, _: 1000 * roll(dice, "a", 999) - roll(dice, "b", 999), 999_999)
    run = wide.simulate(trials=300_000, seed=1)
    assert run.total == 300_000
    assert run.mean("n") == pytest.approx(499_500, abs=5 * 288_400 / 300_000**0.5)


class Walk(NamedTuple):
    place: int
    furthest: int


def leaping():
    """It seldom leaps, so the range that is guessed for its state falls short."""

    @rule
    def step(dice, _, now):
        place = now.place * 3 + 1 if passes(dice, "leap", 50, 50) else now.place - 1
        return Walk(min(place, 900), max(now.furthest, place))

    return Steps(
        lambda _: Walk(2, 2), step, lambda _, now: now.place == 0, lambda _, now: min(now.furthest, 100), lambda _: 30
    )


def test_steps_whose_state_passes_its_guessed_range():
    question = asked(leaping())
    exact = question.exact()
    assert_fits(question, {n: exact.probability("n", n) for (n,) in exact.joint}, 400_000)
    trials = Trials(exact.situation)
    assert trials.traced.plan.left != 0
    told = Counter(trials.in_python(trials.source(3, trial)) for trial in range(4000, 5500))
    assert told == Runner(trials).count(3, 4000, 1500)


@pytest.mark.parametrize("trial", [2047, 2048, BLOCK - 1, BLOCK, 10**13 - 1])
def test_any_trial_of_steps_is_told_as_it_was_simulated(trial):
    inputs = {"a_as": 5, "b_as": 4, "a_w": 3, "b_w": 3}
    trials = Trials(uw.melee.exact(**inputs).situation)
    ((_, *left),) = Runner(trials).count(9, trial, 1)
    assert list(uw.melee.explain(seed=9, trial=trial, **inputs).outcomes.values())[1:] == left


def ruin(limit=None):
    step = rule(lambda dice, _, now: (now[0] + (1 if passes(dice, "a", 2, 2) else -1),))
    steps = Steps(lambda _: (3,), step, lambda _, now: now[0] in (0, 10), lambda _, now: now[0] == 10, lambda _: limit)
    return Question(name="ruin", inputs=Inputs, procedure=steps, outcomes=[Event("won", "")])


def test_mean_steps_are_the_gamblers():
    """From k towards 0 or n, a fair walk takes k(n - k) steps, and (n^2 - k^2) / 3 if it reaches n."""
    exact, run = ruin().exact(), ruin().simulate(trials=300_000, seed=1)
    assert (exact.mean("steps"), exact.given("won").mean("steps")) == (21, Fraction(91, 3))
    for odds, mean in ((run, 21), (run.given("won"), 91 / 3)):
        low, high = odds.mean_interval("steps")
        assert abs(odds.mean("steps") - mean) < 1.5 * (high - low) < 1
    assert ruin(limit=4).exact().mean("steps") == 4 - Fraction(1, 8)
    told = [ruin().explain(seed=1, trial=trial) for trial in range(20)]
    assert ruin().simulate(trials=20, seed=1).mean("steps") == sum(len(each.rolls) for each in told) / 20


def test_mean_steps_on_the_command_line(cli, tmp_path):
    """With one wound each, an exchange goes on unless either blow kills, at 1/2 to hit and 1/2 to wound."""
    line = "odds uw melee --a-as 4 --b-as 4 --show steps"
    assert cli(line).out.startswith("Average steps taken: 2.29 (exactly 16/7)")
    assert '"fraction": "16/7"' in cli(f"{line} --format json").out
    assert cli(f"{line} --a-t 4,5 --simulate --trials 1000").status == 0
    assert "no distribution" in cli(line.replace("odds", "chart"), "-o", tmp_path / "a.svg").err
    with pytest.raises(InputError, match="the outcome 'steps' is not known"):
        uw.hit.exact(sh=5).mean("steps")
