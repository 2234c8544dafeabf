"""Damage in a fight follows the designer's rule. Each attack is staged so that its odds can be worked out by hand."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

from support import plausible
from table_games import SITUATION, Arm, Profile, TableGame, attack_rule, game_of, roster_of
from warodds import RuleError, RuleWarning
from warodds.engine.exact.sieve import Sieve
from warodds.rules import D6, Actions, LineBattle, replaces, roll, rule, successes

TRIALS = 4000
BOW, AXE, MORTAR = Arm("Bow", 3, 1, 9), Arm("Axe", 2, 2), Arm("Mortar", 4, 1, 20, 10)
HEDGE = {"kind": "cover", "x": [0, 24], "y": [5, 5.5]}
TARGETS = tuple(Profile(f"Dummy {'ABCD'[health - 1]}", health=health, armour=3) for health in range(1, 5))


def range_of(weapons, gap, move=0, obstacles=(), attack=None, reads=SITUATION, **arguments):
    """One round, in which a unit faces a dummy whose base is `gap` away. A die hits it on 3+, unless modified."""
    places = {side: {"x": [12, 12], "y": [y, y]} for side, y in (("a", 2), ("b", 3 + gap))}
    scenario = {"deployment": places, "initiative": "a", "obstacle": list(obstacles), "victory": {"turn_limit": 1}}
    units = (Profile("Hero", tuple(weapons), move=move), *TARGETS)
    return TableGame(units, scenario, {"size": (24, 24), **arguments}, reads, attack=attack)


def assert_hits(simulate, dice, sixths, damage=1):
    """Each of the `dice` hits on so many faces. A dummy is killed if the damage reaches its health."""
    chance = Fraction(sixths, 6)
    for target in TARGETS:
        enough = (hits for hits in range(dice + 1) if hits * damage >= target.health)
        killed = sum(comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in enough)
        run = simulate(a="Hero", b=target.name, trials=TRIALS, seed=target.health)
        assert plausible(round(run.probability("b_left", 0) * TRIALS), TRIALS, killed), target.name


ATTACKS = {
    "at the end of short range": (range_of([BOW], 6), 3, 4),
    "just into long range": (range_of([BOW], 6.25), 3, 3),
    "at the end of its range": (range_of([BOW], 9), 3, 3),
    "out of range": (range_of([BOW], 9.25), 0, 0),
    "at the least range": (range_of([MORTAR], 10), 0, 0),
    "past the least range": (range_of([MORTAR], 10.25), 4, 3),
    "in cover": (range_of([BOW], 5, obstacles=[HEDGE]), 3, 3),
    "in cover at long range": (range_of([BOW], 8, obstacles=[HEDGE]), 3, 2),
    "over its own cover": (range_of([BOW], 5, obstacles=[HEDGE | {"y": [3.25, 3.4]}]), 3, 4),
    "through difficult ground": (range_of([BOW], 5, obstacles=[HEDGE | {"kind": "difficult"}]), 3, 4),
    "out of sight": (range_of([BOW], 5, obstacles=[HEDGE | {"kind": "blocking", "x": [9, 15]}]), 0, 0),
    "after moving": (range_of([BOW], 10, move=2), 3, 2),
    "after moving, where only that is read": (range_of([BOW], 10, move=2, reads=("moved",)), 3, 3),
    "in cover, where that is not read": (range_of([BOW], 8, obstacles=[HEDGE], reads=("distance", "moved")), 3, 3),
    "standing in contact": (range_of([AXE], 0.5), 2, 4, 2),
    "charging": (range_of([AXE], 4, move=4), 3, 3, 2),
    "charging, where only that is read": (range_of([AXE], 4, move=4, reads=("charging",)), 3, 4, 2),
    "only the first blow is a charge": (range_of([AXE], 4, 4, reads=("charging",), activation=Actions(3)), 5, 4, 2),
    "twice": (range_of([BOW], 5, activation=Actions(2)), 6, 4),
    "with the one weapon that reaches": (range_of([AXE, BOW, MORTAR], 12), 4, 3),
    "with the one weapon for that range": (range_of([MORTAR, AXE, BOW], 3), 3, 4),
    "with the better weapon": (range_of([Arm("Sling", 1, 1, 9), BOW, Arm("Dart", 2, 1, 9)], 3), 3, 4),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_an_attack_on_a_table_has_the_odds_of_the_rule(name):
    table, *odds = ATTACKS[name]
    assert_hits(table.simulate, *odds)


@pytest.mark.parametrize(("gap", "sixths"), [(6, 4), (7, 3), (9.5, 0)])
def test_so_has_one_in_a_game_without_weapons(gap, sixths):
    table = range_of([BOW], gap)
    units = (table.units[0], *(each._replace(weapons=(Arm("", 0),)) for each in TARGETS))
    assert_hits(table.but(units=units, has_weapons=False).simulate, 3, sixths)


@pytest.mark.parametrize(
    ("weapons", "distance", "move", "odds"),
    [
        ([BOW], 6, 0, (3, 4)),
        ([BOW], 8, 0, (3, 3)),
        ([MORTAR], 10, 0, (0, 0)),
        ([AXE, BOW, MORTAR], 12, 0, (4, 3)),
        ([BOW], 10, 2, (3, 2)),
        ([AXE], 4, 4, (3, 3, 2)),
    ],
)
def test_so_has_one_in_a_line_battle(weapons, distance, move, odds):
    line = LineBattle(health="health", move="move", turn_limit=1)
    game = game_of(line, attack_rule(SITUATION, has_weapons=True))
    roster = roster_of(game, (Profile("Hero", tuple(weapons), move=move), *TARGETS))
    assert_hits(lambda **inputs: game.battle.simulate(roster=roster, distance=distance, workers=1, **inputs), *odds)


def test_a_house_rule_changes_the_attack_and_leaves_the_original():
    table = range_of([BOW], 5)

    @replaces(table.game, "with_a_weapon")
    def only_sixes(dice, attacker, weapon, defender, situation):
        return successes(dice, "to hit", weapon.attacks, D6, 6)

    changed, script = table.game.with_rules(only_sixes).battle, {"a_tactics": "script", "b_tactics": "script"}
    assert_hits(table.simulate, 3, 4)
    assert_hits(lambda **inputs: changed.simulate(roster=table.roster, workers=1, **script, **inputs), 3, 1)
    assert_hits(table.simulate, 3, 4)
    assert [each.need for each in changed.explain(roster=table.roster, a="Hero", b="Dummy D", **script).rolls] == [6]


@pytest.mark.slow
def test_a_rule_with_no_exact_answer_is_rolled_and_says_so():
    @rule
    def until_a_miss(dice, attacker, weapon, defender, situation):
        hits = 0
        while roll(dice, "to hit", D6) >= defender.armour:
            hits += 1
        return hits

    with pytest.warns(RuleWarning, match="until_a_miss .* has no exact answer"):
        run = range_of([AXE], 0.5, attack=until_a_miss).simulate("Hero", "Dummy C", trials=TRIALS)
    assert plausible(round(run.probability("b_left", 0) * TRIALS), TRIALS, Fraction(2, 3) ** 3)


@rule
def heals(dice, attacker, weapon, defender, situation):
    return roll(dice, "damage", D6) - 3


@rule
def halves(dice, attacker, weapon, defender, situation):
    return roll(dice, "damage", D6) / 2


@rule
def divides_by_zero(dice, attacker, weapon, defender, situation):
    return 6 // abs(situation.distance - 5)


@rule
def reads_a_price(dice, attacker, weapon, defender, situation):
    return attacker.points


@rule
def forgets_cover(dice, attacker, weapon, defender, situation):
    return None if situation.cover else 1


@pytest.mark.parametrize(
    ("attack", "message"),
    [
        (heals, "heals .* gave -2 damage"),
        (halves, r"halves .* gave damage = 0\.5"),
        (divides_by_zero, r"line \d+, in divides_by_zero: ZeroDivisionError"),
        (reads_a_price, "in reads_a_price: .* 'points'"),
        (forgets_cover, "something other than a whole number"),
    ],
)
def test_a_faulty_rule_is_reported(attack, message):
    with pytest.raises(RuleError, match=message):
        range_of([BOW], 5, obstacles=[HEDGE], attack=attack).simulate("Hero", "Dummy A", trials=1)


def test_a_rule_is_never_worked_out_for_units_that_do_not_meet():
    @rule
    def fails_on_equal_armour(dice, attacker, weapon, defender, situation):
        return 1 // abs(attacker.armour - defender.armour)

    units = tuple(Profile(name, (BOW,), armour=armour) for name, armour in (("Ash", 1), ("Elm", 2), ("Fir", 3)))
    table = range_of([], 5, attack=fails_on_equal_armour).but(units=units)
    ash, elm, fir = np.eye(3, dtype=int)
    assert table.scores(np.array([ash, elm]), np.array([elm, fir])).tolist() == [1, 1]
    with pytest.raises(RuleError, match="ZeroDivisionError"):
        table.scores(np.array([ash + elm]), np.array([elm]))


def test_a_rule_is_worked_out_once_for_each_distinct_case(monkeypatch):
    """Of 24 profiles, the dice can tell apart two weapons, and four needs: three armours, with or without cover."""
    cases, solve = [], Sieve.distributions
    monkeypatch.setattr(Sieve, "distributions", lambda own, rows: cases.extend(rows) or solve(own, rows))
    units = tuple(
        Profile(f"Unit {chr(65 + n)}", (Arm(f"Bow {chr(65 + n)}", 1 + n % 2, 1, 5 + n),), 1 + n, n % 7, 2 + n % 3)
        for n in range(24)
    )
    table = range_of([], 5, reads=("cover",)).but(units=units)
    setup, everyone = table.setup(), np.ones((1, 24), int)
    for _ in range(2):
        table.endings(everyone, everyone, setup=setup)
        assert len(cases) == 2 * 4
