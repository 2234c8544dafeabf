"""Corners of the rules that random games seldom reach. Each is staged, and the referee judges it."""

from collections import Counter

import pytest

from squad_games import face_to_face, keeps_its_nerve
from staging import score
from table_games import Arm, Profile
from table_referee import judge
from warodds.rules import Melee, Morale

OGRE = Profile("Ogre", (Arm("Club", 6),), health=5, charge=12, armour=2)


def seen_in(table, a, b, fights=12):
    return sum((judge(table, table.explain(a, b, "random", seed=seed)) for seed in range(fights)), Counter())


def test_a_lone_model_that_strikes_first_does_not_strike_back_with_another_weapon():
    """The pike is the better against an unhurt ogre, and the knives against what the pike leaves."""
    guard = Profile("Guard", (Arm("Pike", 1, 4, first=True), Arm("Knives", 3)), health=12)
    seen = seen_in(face_to_face(OGRE, guard, models=None, melee=Melee(first="first", lasts=False)), "Ogre", "Guard")
    assert seen["strikes first"]
    assert not seen["strikes back"]


def test_a_squad_in_contact_uses_no_weapon_with_a_least_range_however_wide_contact_is():
    crew = Profile("Crew", (Arm("Mortar", 2, 1, 24, 1, carried=2),), health=9, models=2)
    seen = seen_in(face_to_face(OGRE, crew, engagement=3, melee=Melee()), "Ogre", "Crew")
    assert seen["charge"]
    assert not seen["strikes back"]


def test_nobody_is_deployed_in_contact_where_no_melee_lasts():
    table = face_to_face(OGRE, far=[(12, 4.5)], engagement=3, melee=Melee(lasts=False))
    assert seen_in(table, "Ogre", "Ogre")["steps back"]


@pytest.mark.parametrize("move", [0, 1])
def test_only_a_unit_that_can_move_follows_up(move):
    post = Profile("Post", (Arm("Spikes", 6, 3),), health=12, move=move)
    seen = seen_in(face_to_face(OGRE, post, melee=Melee(lasts=False, follow_up=3)), "2 Ogre", "Post")
    assert seen["death"]
    assert bool(seen["target follows up"]) == bool(move)


@pytest.mark.parametrize(("base", "models"), [(1, 6), (3, 2)])
def test_a_hero_that_is_left_in_a_melee_neither_leaves_it_nor_grows_into_its_enemy(base, models):
    chief, mob = Profile("Chief", health=12, base=base, hero=True), Profile("Mob", models=models, armour=2)
    table = face_to_face(OGRE, chief, mob, joins="hero", rounds=3)
    assert seen_in(table, "Ogre", "Mob + Chief")["hero is left"]


def test_lumps_are_told_under_their_own_name_though_they_are_listed_last():
    archers = Profile("Archers", (Arm("Bow", 1, 1, 12, carried=4), Arm("Bolt", 1, 3, 12, lumps=True)), models=4)
    assert seen_in(face_to_face(archers, OGRE), "Archers", "Ogre", 6)["several weapons"]


def test_a_fight_to_the_death_goes_on_while_a_whole_side_is_in_reserve():
    ghoul = Profile("Ghoul", ambush=9)
    table = face_to_face(OGRE._replace(weapons=(Arm("Glare", 0),)), ghoul, reserves="ambush", rounds=3)
    seen = seen_in(table, "Ogre", "Ghoul")
    assert seen["arrives"]
    assert not seen["wiped out"]


def test_a_short_gun_does_not_make_the_script_forget_the_long_ones():
    rifles = Profile("Rifles", (Arm("Rifle", 1, 1, 24, carried=6),), models=6, move=6)
    flamers = rifles._replace(name="Flamers", weapons=(*rifles.weapons, Arm("Flamer", 5, 1, 8)))
    table = face_to_face(rifles, flamers, near=((24, 2),), far=((24, 24),), rounds=4, size=(48, 36))
    plain, better = (score(table.simulate(a, "Rifles", trials=4000)) for a in ("Rifles", "Flamers"))
    assert better > plain - 0.03


def test_a_unit_that_never_arrives_is_lost():
    table = face_to_face(OGRE, Profile("Ghoul", health=3, ambush=9), reserves="ambush", rounds=1)
    fights = (table.explain("Ogre", "Ghoul", "random", seed=seed) for seed in range(8))
    endings = {(told.outcomes["winner"], told.outcomes["b_left"]) for told in fights if "in reserve" in str(told)}
    assert endings == {("a", 0)}


def test_a_unit_that_arrived_counts_for_its_objective_in_the_next_round_though_it_never_moves():
    table = face_to_face(OGRE._replace(charge=0), Profile("Mole", ambush=1), models=None, reserves="ambush", rounds=3)
    keys = {"objective": [{"x": 12, "y": 16, "radius": 4}], "scoring": {"each_objective": 1}}
    seen = seen_in(table.but(scenario=table.scenario | keys), "Ogre", "Mole", 24)
    assert seen["arrived on objective"]
    assert seen["held"]


def test_a_squad_that_is_braver_than_its_hero_tests_for_itself():
    coward, mob = Profile("Coward", nerve=6, hero=True), Profile("Mob", models=10, nerve=2)
    table = face_to_face(OGRE, coward, mob, joins="hero", morale=Morale(keeps_its_nerve), rounds=2)
    assert seen_in(table, "Ogre", "Mob + Coward")["squad tests for its hero"]
