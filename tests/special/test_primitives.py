"""What a row does to each kind of roll. Pools are checked against a plain count of every way that they can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from fray import LINE, Arm, game_of, with_rule
from warodds import RosterWarning, RuleError
from warodds.engine.exact.evaluation import Budget
from warodds.engine.exact.solver import Solver
from warodds.engine.exact.walker import walked
from warodds.engine.rolled import RolledDice, Script
from warodds.engine.tweaked_readings import BEST, FAIL, FAILURES, ONES, PASS
from warodds.engine.tweaks import Naturals, Tweak, tweaked
from warodds.rules import (
    D6,
    Amount,
    Die,
    Rolls,
    best_set,
    draw,
    exploding,
    exploding_successes,
    graded,
    keep_highest,
    opposed,
    passes,
    rerolled,
    rerolled_successes,
    roll,
    roll_amount,
    roll_faces,
    roll_total,
    rule,
    successes,
    total_passes,
    total_within,
)

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")

ATTACKS = {"attacker": "Bearer", "defender": "Other", "weapon": "Sword"}
PRIMITIVES = {
    "passes": lambda dice: passes(dice, "it", D6, 4) + 0,
    "graded": lambda dice: 10 * (grades := graded(dice, "it", 1, D6, (6, 4)))[0] + grades[1],
    "misses": lambda dice: graded(dice, "it", 2, D6, [6, 4])[2],
    "total_passes": lambda dice: total_passes(dice, "it", 2, D6, 10) + 0,
    "total_within": lambda dice: total_within(dice, "it", 2, D6, 4) + 0,
    "roll": lambda dice: roll(dice, "it", D6),
    "roll_total": lambda dice: roll_total(dice, "it", 2, D6),
    "unrolled": lambda dice: roll(dice, "it", D6, when=passes(dice, "coin", 2, 2)),
    "keep_highest": lambda dice: keep_highest(dice, "it", 2, D6),
    "rerolled": lambda dice: rerolled(dice, "it", D6, 1),
    "exploding": lambda dice: exploding(dice, "it", D6, 1),
    "rerolled_successes": lambda dice: rerolled_successes(dice, "it", 1, D6, 4, up_to=3),
    "exploding_successes": lambda dice: exploding_successes(dice, "it", 1, D6, 4, 1),
    "roll_amount": lambda dice: roll_amount(dice, "it", "d3"),
    "draw": lambda dice: draw(dice, "it", (1, 2)).kind,
    "opposed": lambda dice: opposed(dice, "it", 1, 1, D6).wins,
    "best_set": lambda dice: best_set(dice, "it", 2, D6).size,
    "roll_faces": lambda dice: roll_faces(dice, "it", 1, Die(0, 1, 2)),
}


def game_with(name, *, is_traced=True, rolls=None):
    primitive = PRIMITIVES[name]

    @rule
    def attack(dice, attacker, weapon, defender, situation):
        return primitive(dice)

    @rule
    def untraceable(dice, attacker, weapon, defender, situation):
        try:
            return attack(dice, attacker, weapon, defender, situation)
        finally:
            list(iter([].copy, []))

    return game_of(attack if is_traced else untraceable, LINE, rolls)


@pytest.mark.parametrize("is_traced", [True, False])
@pytest.mark.parametrize(
    ("name", "effect", "mean"),
    [
        ("passes", "+1", "2/3"),
        ("passes", "reroll", "3/4"),
        ("passes", "reroll 6s", "5/12"),
        ("passes", "pass", "1"),
        ("passes", "fail", "0"),
        ("graded", "+1", "13/6"),
        ("graded", "-3", "10/6"),  # a better grade is a natural face
        ("graded", "1 more on 6", "13/6"),
        ("graded", "reroll", "3"),
        ("graded", "pass", "1"),
        ("misses", "2 more on 6", "1"),
        ("misses", "fail", "2"),
        ("total_passes", "+1", "10/36"),
        ("total_passes", "reroll", "11/36"),
        ("total_passes", "reroll 1s", "294/1296"),  # each of 4, 5 and 6 then shows 7 times in 36, and 6 pairs pass
        ("total_passes", "pass", "1"),
        ("total_within", "+1", "10/36"),
        ("total_within", "reroll 6s", "294/1296"),
        ("total_within", "fail", "0"),
        ("roll", "+2", "11/2"),
        ("roll", "-2", "10/6"),
        ("roll", "reroll 1s", "47/12"),
        ("roll_total", "+1", "8"),
        ("roll_total", "reroll 6s", "37/6"),
        ("unrolled", "+2", "11/4"),
        ("keep_highest", "+1", "197/36"),
        ("rerolled", "+1", "59/12"),
        ("exploding", "-1", "37/12"),
        ("rerolled_successes", "+1", "8/9"),
        ("exploding_successes", "+1", "7/9"),
    ],
)
def test_against_a_mean_worked_out_by_hand(name, effect, mean, is_traced):
    game = game_with(name, is_traced=is_traced)
    roster = with_rule(f"self | it | {effect} |", game)
    assert game.battle_rules.terms._surveys[0].is_whole == is_traced
    assert game.attack.exact(roster=roster, **ATTACKS).mean("damage") == Fraction(mean)
    assert game.attack.explain(roster=roster, **ATTACKS, seed=1).lines()


@pytest.mark.parametrize(
    ("name", "mean"), [("graded", "10/6"), ("passes", "1/6"), ("rerolled_successes", "1/4"), ("total_passes", "0")]
)
def test_a_natural_face_is_for_each_die_that_has_a_need(name, mean):
    game = game_with(name, rolls=Rolls(always_passes=6))
    assert game.attack.exact(roster=with_rule("self | it | -9 |", game), **ATTACKS).mean("damage") == Fraction(mean)


@pytest.mark.parametrize(
    ("name", "effect", "reason"),
    [
        ("passes", "1 more on 6", "is a single test"),
        ("total_passes", "wounds 2", "is a single test"),
        ("roll", "reroll", "no number to reach"),
        ("keep_highest", "reroll 1s", "takes only"),
        ("exploding", "pass", "takes only"),
        ("rerolled_successes", "reroll", "rerolls or explodes for itself"),
        ("roll_amount", "+1", "Change the stat"),
        *((name, "+1", "No row can change it") for name in ("draw", "opposed", "best_set", "roll_faces")),
    ],
)
def test_an_effect_that_cannot_apply_says_why(name, effect, reason):
    with pytest.warns(RosterWarning):
        roster = with_rule(f"self | it | {effect} |", game_with(name))
    assert reason in roster.problems[0].remedy
    assert roster["Bearer"].listing.unplayed == ("Knack",)


@pytest.mark.parametrize(("effect", "mean"), [("+1", "3"), ("-2", "1/3"), ("set 5", "5")])
def test_an_amount_is_changed_as_a_stat_even_under_the_same_name(effect, mean):
    class Club(Arm):
        damage = Amount("of each blow", "d3")

    @rule
    def attack(dice, attacker, weapon, defender, situation):
        return roll_amount(dice, "damage", weapon.damage)

    game = game_of(attack, LINE, None, Club)
    roster = with_rule(f"self | damage | {effect} |", game)
    assert game.attack.exact(roster=roster, **ATTACKS).mean("damage") == Fraction(mean)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("self | wound | +1 |", "2/3"),
        ("enemy | wound | save 5+ |", "1/3"),
        ("enemy | wound | save 5+ | / enemy | wound save | +1 |", "1/4"),
        ("self | skill | +1 |", "2/3"),
        ("self | skill stat | +1 |", "1/3"),
    ],
)
def test_a_word_that_means_several_things_is_the_roll_if_it_can_be(text, mean):
    @rule
    def attack(dice, attacker, weapon, defender, situation):
        return successes(dice, "wound", 2 * successes(dice, "skill", 1, D6, attacker.skill), D6, 4)

    game = game_of(attack, LINE, None)
    assert game.attack.exact(roster=with_rule(text, game), **ATTACKS).mean("damage") == Fraction(mean)


def test_a_label_that_no_roll_has_is_refused_as_the_defenders():
    with pytest.raises(RuleError, match=r"'blok'.*Did you mean 'block'"):
        with_rule("self | to hit | +1 |", game_of(rolls=Rolls(defenders=["blok"])))


@pytest.mark.parametrize(
    "given", [{"defenders": "block"}, {"die": 1}, {"always_passes": 7}, {"always_passes": 3, "always_fails": 3}]
)
def test_rolls_are_checked(given):
    with pytest.raises(RuleError, match=next(iter(given))):
        Rolls(**given)


class OneRoll:
    naturals = Naturals()

    def place_of(self, label, form, sides):
        return 0


ONE_ROLL = OneRoll()


@rule
def pool(dice, count, needs, tweak):
    return graded(tweaked(dice, ONE_ROLL, (tweak,)), "it", count, 4, needs)


def literally(count, needs, tweak):
    """Each way that a pool of d4 can fall, as at a table: its faces, and its criticals, hits and misses."""
    best, need, worth = needs[0], needs[1] - tweak.modifier, 1 + tweak.more_each
    if tweak.verdict:
        yield (), ((0, count * worth, 0) if tweak.verdict == PASS else (0, 0, count))
        return
    picked = {1} if tweak.rerolls & ONES else set()
    picked |= {4} if tweak.rerolls & BEST else set()
    picked |= set(range(1, min(best, need))) if tweak.rerolls & FAILURES else set()
    for first in product(range(1, 5), repeat=count):
        kept = [face for face in first if face not in picked]
        for second in product(range(1, 5), repeat=count - len(kept)):
            faces = [*kept, *second]
            criticals, hits = sum(face >= best for face in faces), sum(need <= face < best for face in faces)
            extra = faces.count(1) * tweak.on_one + faces.count(4) * tweak.on_best
            yield first + second, (criticals * worth, hits * worth + extra, count - criticals - hits)


def test_one_reading_is_the_same_as_rolling_and_rerolling():
    random, cases = Random(1), []
    for _ in range(60):
        verdict, extras = random.choice([0, 0, 0, 0, PASS, FAIL]), (random.randint(-2, 2), random.randint(-2, 2))
        tweak = Tweak(random.randint(-2, 2), verdict, random.randrange(8), *extras, random.choice([0, 0, 2]))
        cases.append((random.randint(0, 3), (random.randint(3, 5), random.randint(1, 5)), tweak))
    for case, traced in zip(cases, Solver().distributions(pool, cases), strict=True):
        expected = Counter()
        for faces, result in literally(*case):
            expected[result] += Fraction(1, 4 ** len(faces))
            script = Script(faces)
            assert (pool(RolledDice(script, record=False), *case), script.unused) == (result, [])
        for found in (traced, walked(pool, case, {}, None, Budget(1e6))):
            assert {each: Fraction(weight, found.total) for each, weight in zip(*found[:2], strict=True)} == expected
