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


def sizes(told, label):
    return [len(roll.faces) for roll in told.rolls if roll.label == label]


def test_flak_fires_at_the_first_aircraft_of_each_turn_only(play):
    miss = "3 1 1 6"  # on target, no hits, and ammunition left
    turn = f"{PLANE_DRAWN} 1 {miss}   {PLANE_DRAWN} {miss}  "
    told = play("flak = { firepower = 1, to_hit = 5 }\n" + PLANE * 2 + TARGET, turn * 2, turns=2)
    assert [roll.label for roll in told.rolls if roll.label in ("flak", "accuracy")] == [
        "flak",
        "accuracy",
        "accuracy",
    ] * 2


@pytest.mark.parametrize(
    ("gun", "at", "need"),
    [
        ("to_hit = 5, range = 1", "target", 4),
        ("to_hit = 5, range = 1", "north", 5),
        ("to_hit = 5, range = 2", "north", 4),
        ("unit = 'Wirbelwind'", "north", 4),
        ("unit = 'Wirbelwind', range = 1", "north", 5),
        ("unit = 'Wirbelwind', band = 'extended'", "target", 6),
        ("to_hit = 5", "target", 4),
        ("to_hit = 5", "north", 5),
    ],
)
def test_where_flak_stands_gives_its_band_unless_one_is_stated(play, gun, at, need):
    hexes = TARGET + ("" if at == "target" else f"[[hex]]\nat = '{at}'\n") + "stack = 'aa'"
    told = play(f"flak = {{ firepower = 1, {gun}, at = '{at}' }}\n" + PLANE + hexes, f"{PLANE_DRAWN} 1 1 6")
    assert [roll.need for roll in told.rolls if roll.label == "flak"] == [need]


@pytest.mark.parametrize(("at", "need"), [("north-east", 5), ("north-west", 5), ("south-east", 6), ("south", 6)])
def test_flak_measures_to_the_hex_that_the_aircraft_chose(play, at, need):
    flak = f"flak = {{ firepower = 1, to_hit = 5, range = 1, at = '{at}' }}\n"
    hexes = f"{TARGET}stack = 'reduced-disrupted'\n[[hex]]\nat = 'north'\n[[hex]]\nat = '{at}'\nstack = 'aa'"
    told = play(flak + PLANE + hexes, f"6 6 1 1   {PLANE_DRAWN} 1 1 6", missions="1-5")
    assert "makes for the north hex" in repr(told)
    assert [roll.need for roll in told.rolls if roll.label == "flak"] == [need]


@pytest.mark.parametrize(
    ("position", "rolls", "defences"),
    [
        # A barrage meets the hard unit's die, the next the wreck's, and the aircraft the wreck's and concealment.
        ("stack = 'aa-disrupted+full'", "6 6 6 1   6 6 1 5   3 3 6 1 5 5 6", [1, 1, 2]),
        ("stack = 'reduced-disrupted+full'\nhard = true", "6 6 6 1   6 6 1 5 5   3 3 6 1 5 5 6", [1, 2, 2]),
        ("stack = 'aa-disrupted+full'\nwreck = true", "6 6 6 1 1   6 6 1 5   3 3 6 1 5 5 6", [2, 1, 2]),
        ("stack = 'reduced-disrupted+full'", "6 6 6   6 1 1   3 3 6 1 6", []),
    ],
)
def test_a_hard_unit_leaves_the_hexs_one_wreck_which_gives_a_die_and_conceals(play, position, rolls, defences):
    assert sizes(play(PLANE + TARGET + position, rolls, missions="2 x 2-5"), "defence") == defences


def test_shelling_friends_and_flak_with_no_range_are_remarked_on(cli, tmp_path):
    text = "question = 'fire-plan'\nturns = 1\nflak = { firepower = 1, to_hit = 5, at = 'target' }\n" + PLANE + TARGET
    plan = write_file(tmp_path, text + "stack = 'aa'\n[[hex]]\nat = 'south'\nfriendly = true")
    shelled, spared = (
        cli(f"explain naw fire-plan --seed 1 --missions {each} --plan", plan).out for each in ("4-5", "none")
    )
    assert ("falls on them too" in shelled, "falls on them too" in spared) == (True, False)
    assert "[flak] table has no range" in spared


def test_no_bundled_plan_shells_its_own_side():
    assert not naw.fire_plan.sweep(plan="all", trials=1000, seed=1).query("outcome == 'friendly_damage'")["value"].any()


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


def test_by_ruling_smoke_turns_an_aircraft_back(play):
    plan = "smoke = { missions = 1 }\n" + PLANE + TARGET
    assert play(plan, f"6  {PLANE_DRAWN} 3 6 6 6").outcomes["damage"] == 2
    assert play(plan, f"6  {PLANE_DRAWN}", air_in_smoke="blocked").outcomes["damage"] == 0
