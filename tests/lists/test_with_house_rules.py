"""A special rule and a house rule that bear on one roll are both played, or the two are refused."""

from fractions import Fraction
from itertools import product

import pytest

from army_lists import army_list
from staging import NO_WEAPON, duelling_ground
from support import plausible
from warodds import RuleError
from warodds import urban_war as uw
from warodds.balance import price
from warodds.rules import (
    D6,
    D10,
    keep_highest,
    passes,
    replaces,
    rerolled,
    roll,
    roll_total,
    successes,
    total_passes,
    total_within,
)

ATTACKS = {"attacker": "Bearer", "defender": "Other"}
damage, morale = replaces("urban-war", "wounds_from_hits"), replaces("urban-war", "passes_morale")


@damage
def tens_count_twice(dice, hits, need):
    wounds = 0
    for _ in range(hits):
        face = roll(dice, "damage", D10)
        wounds += (face >= need) + (face == 10)
    return wounds


@damage
def harder(dice, hits, need):
    return uw.steps.wounds_from_hits(dice, hits, need + 2)


@damage
def one_wound_at_most(dice, hits, need):
    return min(successes(dice, "damage", hits, D10, need), 1)


@damage
def with_armour(dice, hits, need):
    return successes(dice, "armour", successes(dice, "damage", hits, D10, need), D6, 4)


@damage
def always_scratches(dice, hits, need):
    return 1 + successes(dice, "damage", hits, D10, need)


@damage
def imports_late(dice, hits, need):
    from warodds.rules import successes

    return successes(dice, "damage", hits, D10, need)


@morale
def best_two_of_three(dice, need):
    return keep_highest(dice, "morale test", 3, D10, 2) >= need


@morale
def rerolls_already(dice, need):
    return rerolled(dice, "morale test", D10, 2) + 5 >= need


def bearing(*rows, shots=1, other=None):
    """It always hits, and wounds on 6+."""
    special = [f"Knack | {row}" for row in ("self | shoot | pass |", "self | melee | pass |", *rows)]
    return army_list(special, Bearer={"special": "Knack", "shots": shots}, Other={"w": 2} | (other or {}))


# With tens that count twice a die causes no wound on 1 to 5, one on 6 to 9, and two on a 10.
@pytest.mark.parametrize(
    ("house_rule", "effect", "shots", "chance_of_two_wounds"),
    [
        (tens_count_twice, "+0", 1, "1/10"),
        (tens_count_twice, "reroll 1s", 1, "11/100"),
        (tens_count_twice, "reroll 1s", 2, f"{10_000 - 45 * 45 - 2 * 45 * 44}/10000"),
        (tens_count_twice, "reroll", 1, "15/100"),
        (tens_count_twice, "reroll", 2, f"{10_000 - 25 * 25 - 2 * 25 * 60}/10000"),
        (tens_count_twice, "wounds 2", 1, "1/2"),
        (tens_count_twice, "fail", 2, "0"),
        (harder, "reroll 1s", 2, f"{33 * 33}/10000"),
        (harder, "+1", 2, "16/100"),
        (harder, "pass", 2, "1"),
        (one_wound_at_most, "reroll 1s", 3, "0"),
        (one_wound_at_most, "fail", 3, "0"),
    ],
)
def test_both_are_played_in_a_shot(house_rule, effect, shots, chance_of_two_wounds):
    shot, roster = uw.game.with_rules(house_rule).shot, bearing(f"self | damage | {effect} |", shots=shots)
    assert shot.exact(roster=roster, **ATTACKS).probability("killed") == Fraction(chance_of_two_wounds)
    run = shot.simulate(roster=roster, **ATTACKS, trials=200_000, seed=1, workers=1)
    assert plausible(round(run.probability("killed") * run.trials), run.trials, Fraction(chance_of_two_wounds))


def test_the_rerolled_hit_is_the_one_that_failed():
    """A 10 and a failure give two wounds from two hits, and yet one die is to be rerolled."""
    roster = bearing("self | damage | reroll |", shots=2, other={"w": 4})
    odds = uw.game.with_rules(tens_count_twice).shot.exact(roster=roster, **ATTACKS)
    assert odds.probability("killed") == Fraction(15, 100) ** 2


def test_both_are_played_in_a_blow_and_a_melee():
    game, roster = uw.game.with_rules(harder), bearing("self | damage | reroll 1s |", other={"w": 1})
    assert game.wound.exact(roster=roster, **ATTACKS).probability("wound") == Fraction(33, 100)
    odds = game.melee.exact(roster=roster, **ATTACKS, exchanges=1, fs_ties="active")
    assert odds.probability("winner", "a") == Fraction(33, 100)


def test_a_melee_is_no_stalemate_if_the_house_rule_can_wound():
    hopeless = {"a_as": 4, "b_as": 4, "a_st": 1, "b_st": 1, "a_t": 10, "b_t": 10, "edges": "formula"}
    assert uw.melee.exact(**hopeless).probability("winner", "unresolved") == 1
    assert uw.game.with_rules(tens_count_twice).melee.exact(**hopeless).probability("winner", "unresolved") == 0


@pytest.mark.parametrize(
    ("house_rule", "dice", "is_passed"),
    [
        (lambda dice, need: total_passes(dice, "morale", 3, D10, need + 5), 3, lambda total: total >= 15),
        (lambda dice, need: total_within(dice, "morale", 2, D10, need), 2, lambda total: total <= 10),
        (lambda dice, need: roll_total(dice, "morale", 2, D10) > need, 2, lambda total: total > 10),
        (lambda dice, need: passes(dice, "morale", D10, need - 3), 1, lambda total: total >= 7),
        (lambda dice, need: uw.steps.passes_morale(dice, need + 2), 2, lambda total: total >= 12),
    ],
)
def test_each_die_of_a_morale_test_has_its_one_rerolled_once(house_rule, dice, is_passed):
    chance = 0
    for faces in (each for each in product(range(1, 11), repeat=dice) if is_passed(sum(each))):
        chance += Fraction(11 ** sum(face > 1 for face in faces), 100**dice)
    game, roster = uw.game.with_rules(morale(house_rule)), bearing("self | morale | reroll 1s |")
    assert game.command.exact(roster=roster, attacker="Bearer").probability("passed") == chance


@pytest.mark.parametrize(
    ("effect", "chance"), [("reroll 1s", "11/100"), ("reroll", "19/100"), ("+1", "2/10"), ("pass", "1"), ("fail", "0")]
)
def test_two_house_rules_and_a_special_rule_meet_in_one_test(effect, chance):
    need = replaces("uw", "command_need")(lambda command, calibre, near_commander, modifier, edges: 10 - modifier)
    game = uw.game.with_rules(need, morale(lambda dice, need: passes(dice, "morale", D10, need)))
    odds = game.command.exact(roster=bearing(f"self | morale | {effect} |"), attacker="Bearer")
    assert odds.probability("passed") == Fraction(chance)


UNCLEAR = [
    (tens_count_twice, "self | damage | pass |", "how many a pass causes"),
    (one_wound_at_most, "self | damage | reroll |", "takes several hits together"),
    (one_wound_at_most, "self | damage | pass |", "takes several hits together"),
    (with_armour, "self | damage | reroll 1s |", "several labels or sizes"),
    (with_armour, "self | damage | pass |", "several labels or sizes"),
    (always_scratches, "self | damage | fail |", "what a failure is"),
    (always_scratches, "self | damage | reroll |", "what a failure is"),
    (imports_late, "self | damage | reroll 1s |", "imported at the top"),
    (best_two_of_three, "enemy | command | reroll 1s |", "must roll only by"),
    (rerolls_already, "enemy | morale | reroll 1s |", "must roll only by"),
]


@pytest.mark.parametrize(("house_rule", "row", "reason"), UNCLEAR)
def test_what_is_unclear_is_refused_before_any_die_is_rolled(house_rule, row, reason):
    game, roster = uw.game.with_rules(house_rule), bearing(row, shots=2)
    for ask in (
        lambda: game.shot.exact(roster=roster, **ATTACKS),
        lambda: game.shot.sweep(roster=roster, attacker="all", defender="Other"),
        lambda: game.skirmish.explain(roster=roster, a="Other", b="Bearer", seed=1),
        lambda: price(roster, game=game, workers=1),
    ):
        with pytest.raises(RuleError, match=f"Knack cannot be played with .*{house_rule.__name__}.*{reason}"):
            ask()
    assert 0 < game.shot.exact(roster=roster, attacker="Other", defender="Other").probability("wounds", 0) < 1


@pytest.mark.slow
@pytest.mark.filterwarnings("error::warodds.RuleWarning")
def test_both_are_played_in_a_compiled_skirmish(tmp_path):
    game = uw.game.with_rules(tens_count_twice, morale(lambda dice, need: total_passes(dice, "morale", 3, D6, need)))
    for effect, chance in (("+0", 0.1), ("reroll 1s", 0.11), ("reroll", 0.15)):
        roster = bearing(f"self | damage | {effect} |", other=NO_WEAPON)
        ground = {"scenario": duelling_ground(tmp_path, 22), "a_tactics": "hold", "b_tactics": "rush"}
        run = game.skirmish.simulate(roster=roster, a="Bearer", b="Other", trials=200_000, seed=1, workers=1, **ground)
        assert plausible(round(run.probability("b_left", 0) * run.trials), run.trials, chance)
