"""Squad games, staged so that their odds can be worked out by hand.

Nobody has a `move`, so a unit's one choice is whether to attack, or a hero's whether to join. The random player takes
each half of the time.
"""

from fractions import Fraction

import pytest

from squad_games import bound, face_to_face, keeps_its_nerve
from support import plausible
from table_games import Arm, Profile
from warodds.rules import Melee, Morale

TRIALS = 20_000
HALF = Fraction(1, 2)
OGRE = Profile("Ogre", (Arm("Club", 3),), charge=12, armour=5)
MOB = Profile("Mob", models=4, nerve=5, fear=1)
"""It is hit on 4+, and fails two tests in three."""
FAILS = Fraction(2, 3)
BOTH_SIDES = ((12, 2), (12, 14))


def assert_chance(table, a, b, outcome, value, chance, player="random"):
    run = table.simulate(a, b, player, trials=TRIALS)
    assert plausible(round(run.probability(outcome, value) * TRIALS), TRIALS, chance)


@pytest.mark.parametrize(
    ("morale", "chance"),
    [
        (Morale(keeps_its_nerve), Fraction(3 + 1, 8) * FAILS),  # two hits or three halve it
        (Morale(keeps_its_nerve, bonus="fear"), Fraction(1, 8) * FAILS),  # with two left, two hits only tie
        (Morale(keeps_its_nerve, routs=False), 0),
    ],
)
def test_a_squad_routs_from_one_charge(morale, chance):
    assert_chance(face_to_face(OGRE, MOB, morale=morale), "Ogre", "Mob", "b_left", 0, HALF * chance)


def test_a_shaken_squad_fails_its_next_test():
    """Each of two chargers kills one of four on 4+. A second loss halves it, and it may be shaken by the first."""
    ogre = OGRE._replace(weapons=(Arm("Club"),))
    table = face_to_face(ogre, MOB, near=BOTH_SIDES, morale=Morale(keeps_its_nerve), turns="whole-side")
    assert_chance(table, "2 Ogre", "Mob", "b_left", 0, HALF**4 * (FAILS + (1 - FAILS) * FAILS))


def test_a_hero_tests_for_its_squad_and_routs_with_it():
    """Three hits leave two of five. The hero is out of reach unless it joins, and passes on 3+."""
    hero, places = Profile("Chief", hero=True, nerve=3, base=3), [(12, 8), (12, 22)]
    table = face_to_face(OGRE, MOB, hero, far=places, morale=Morale(keeps_its_nerve), joins="hero")
    in_reach = HALF  # either of the two may be deployed in front
    assert_chance(table, "Ogre", "Mob + Chief", "b_left", 0, in_reach * HALF * HALF * Fraction(1, 8) * Fraction(1, 3))


PIKES = Profile("Pikes", (Arm("Pike", carried=2, first=True),), models=2)
ONE_PIKE, TWO_PIKES = Fraction(1, 3), 1 - Fraction(2, 3) ** 2
"""The chance that they kill an ogre."""


@pytest.mark.parametrize(
    ("melee", "chance"),
    [
        (Melee(lasts=False, first="first"), TWO_PIKES),
        (Melee(lasts=False), Fraction(1, 8) * TWO_PIKES + Fraction(3, 8) * ONE_PIKE),
        (Melee(lasts=False, strikes_back=False), 0),
    ],
)
def test_the_survivors_strike_back_or_all_strike_first(melee, chance):
    assert_chance(face_to_face(OGRE, PIKES, melee=melee), "Ogre", "Pikes", "a_left", 0, HALF * chance)


@pytest.mark.parametrize(("tires", "second"), [(False, TWO_PIKES), (True, 1 - Fraction(5, 6) ** 2)])
def test_a_squad_that_has_struck_back_is_fatigued(tires, second):
    table = face_to_face(OGRE._replace(weapons=()), PIKES, near=BOTH_SIDES, melee=Melee(lasts=False, tires=tires))
    assert_chance(table.but(reads=("fatigued",)), "2 Ogre", "Pikes", "a_left", 0, HALF * TWO_PIKES * HALF * second)


TROLLS = Profile("Trolls", models=2, health=3)


@pytest.mark.parametrize(
    ("weapons", "chance"),
    [
        ([Arm("Bow", 1, 2, 12, carried=4)], Fraction(4 + 1, 16)),  # three hits of four
        ([Arm("Bow", 1, 2, 12, carried=4, lumps=True)], Fraction(1, 16)),  # two hits for each troll
        ([Arm("Bow", 1, 3, 12), Arm("Sling", 1, 3, 4, carried=4), Arm("Axe", 1, 3, carried=4)], 0),  # one reaches
        # The bolt must kill one, and then three arrows of four the other. If it came last, four arrows would do less.
        ([Arm("Bow", 1, 1, 12, carried=4), Arm("Bolt", 1, 3, 12, lumps=True)], HALF * Fraction(4 + 1, 16)),
    ],
)
def test_a_volley_is_all_the_weapons_that_reach(weapons, chance):
    table = face_to_face(Profile("Archers", tuple(weapons), models=4), TROLLS)
    assert_chance(table, "Archers", "Trolls", "b_left", 0, HALF * chance)


@pytest.mark.parametrize(("first", "chance"), [("b", HALF * HALF * FAILS), ("a", 0)])
def test_a_squad_that_is_shot_to_half_may_lose_its_objective_unless_it_has_yet_to_act(first, chance):
    archer, pair = Profile("Archer", (Arm("Bow", range=12),)), MOB._replace(models=2)
    table = face_to_face(archer, pair, morale=Morale(keeps_its_nerve))
    keys = {"initiative": first, "objective": [{"x": 12, "y": 10}], "scoring": {"each_objective": 1}}
    assert_chance(table.but(scenario=table.scenario | keys), "Archer", "Mob", "b_score", 0, chance)


def test_an_extra_move_lengthens_a_charge():
    """The gap is 5, so it needs 3 or 4 of D3+1. The script takes any charge that it has at a harmless post."""
    table = face_to_face(OGRE._replace(charge=2, bounds=True), Profile("Post"), far=[(12, 7.9)], extra_move=bound)
    assert_chance(table, "Ogre", "Post", "b_left", 0, Fraction(2, 3) * Fraction(7, 8), "script")
