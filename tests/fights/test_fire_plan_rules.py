"""Fire plans on scripted dice."""

import pytest

from staging import write_file
from warodds import nations_at_war as naw

TARGET = "[[hex]]\nat = 'target'\n"
PLANE = "[[aircraft]]\nfirepower = 2\nto_hit = 4\narmour = 1\nsave = 6\n"
PLANE_DRAWN = "3"  # after the two End Turn chits


@pytest.fixture
def play(tmp_path):
    def play(text, rolls, turns=1, **inputs):
        plan = write_file(tmp_path, f"question = 'fire-plan'\nturns = {turns}\n{text}")
        told = naw.fire_plan.explain(plan=plan, rolls=rolls, **inputs)
        assert told.unused_rolls == ()
        return told

    return play


def calls_by_turn(told):
    return [turn.count("is called") for turn in repr(told).split("Turn ")[1:]]


def test_one_call_strikes_every_occupied_hex_with_its_own_dice_friends_included(play):
    hexes = TARGET + "[[hex]]\nat = 'north'\nterrain = 'woods'\n[[hex]]\nat = 'south'\nfriendly = true\nhard = true"
    told = play(hexes, "2   6 1   6 6 5   6 6 1", missions="2-5")
    assert [roll.label for roll in told.rolls] == ["call", "attack", "attack", "defence", "attack", "defence"]
    assert (told.outcomes["damage"], told.outcomes["friendly_damage"]) == (2, 2)


def test_a_spotter_calls_two_missions_a_turn_and_a_failed_call_spends_one(play):
    assert calls_by_turn(play(TARGET, "1 1 1 1 1", turns=4, missions="5 x 1-6")) == [2, 2, 1, 0]
    assert calls_by_turn(play(TARGET, "1 1 1 1 1", turns=2, missions="5 x 1-6", spotters=2)) == [4, 1]


def test_missions_are_fired_in_the_order_listed(play):
    told = play("missions = ['1 x 3-5', '1-4']\n" + TARGET, "6 1 1 1  6 1")
    assert [(len(roll.faces), roll.need) for roll in told.rolls if roll.label == "attack"] == [(3, 5), (1, 4)]


def test_damage_carries_over_and_firing_stops_when_nobody_is_left(play):
    told = play(TARGET, "6 6 6  6 6 1", turns=2, missions="4 x 2-5")
    assert (told.outcomes["cleared"], told.outcomes["damage"], told.outcomes["eliminated"]) == (1, 3, 1)


@pytest.mark.parametrize(("rally", "cleared"), [("4 3", 0), ("4 4", 1)])
def test_a_unit_that_rallies_between_turns_takes_a_hit_more(play, rally, cleared):
    assert play(TARGET, f"6 6 6  1  {rally}  6 6 1", turns=2, missions="3 x 2-5").outcomes["cleared"] == cleared


def test_smoke_blinds_the_spotter_until_its_second_administration_phase(play):
    told = play("smoke = { missions = 1 }\n" + TARGET, "1  6   1 1", turns=3, missions="3 x 1-6")
    assert (calls_by_turn(told), told.outcomes["smoke_turns"]) == ([2, 0, 2], 2)


def test_an_hq_that_is_reduced_twice_is_eliminated(play):
    assert play(TARGET + "hq = true", "6 6 1  6 6 6", missions="2 x 1-5").outcomes["hq_fate"] == "reduced"
    assert play(TARGET + "hq = true", "6 6 1  6 6 1", missions="2 x 1-5").outcomes["hq_fate"] == "eliminated"


def test_an_aircraft_waits_for_its_turn_and_its_chit_and_flies_until_it_is_spent(play):
    told = play(PLANE + "from_turn = 2\n" + TARGET, f"1 2   {PLANE_DRAWN} 3 4 1 1   6 6", turns=4)
    assert [turn.count("It strikes") for turn in repr(told).split("Turn ")[1:] if ":" in turn[:3]] == [0, 0, 1, 0]


def test_flak_can_drive_an_aircraft_off_unless_the_barrage_has_silenced_it(play):
    plan = "flak = { firepower = 1, to_hit = 5, at = 'target' }\n" + PLANE + TARGET + "stack = 'aa'"
    assert play(plan, f"{PLANE_DRAWN} 5 1 3").outcomes["aircraft_lost"] == 1
    told = play(plan, f"6 6 1  {PLANE_DRAWN} 3 1 1 1", missions="1-5")
    assert "flak" not in [roll.label for roll in told.rolls]


def test_a_stray_attack_finds_an_empty_hex_or_by_ruling_the_attackers_own_units(play):
    plan = PLANE + TARGET + "[[hex]]\nat = 'north'\n[[hex]]\nat = 'south'\nfriendly = true"
    assert play(plan, f"{PLANE_DRAWN} 1 1").outcomes["friendly_damage"] == 0
    told = play(plan, f"{PLANE_DRAWN} 1 6 6 6", stray_hex="occupied")
    assert (told.outcomes["damage"], told.outcomes["friendly_damage"]) == (0, 2)


def test_the_largest_plan_can_be_simulated(tmp_path):
    names = ["target", "north", "north-east", "south-east", "south", "south-west", "north-west"]
    hexes = "".join(
        f"[[hex]]\nat = '{name}'\nstack = 'full+full'\nhq = true\nfriendly = {str(index > 3).lower()}\n"
        for index, name in enumerate(names)
    )
    text = "question = 'fire-plan'\nturns = 20\nformations = 20\nmissions = ['40 x 12-2']\nsmoke = { missions = 40 }\n"
    run = naw.fire_plan.simulate(plan=write_file(tmp_path, text + PLANE * 8 + hexes), trials=1000, seed=1)
    assert run.probability("cleared") > 0.99
