from fractions import Fraction

import pytest

from support import write_roster
from warodds import CellsLeftOutWarning, ForbiddenError, InputError, read_roster
from warodds import nations_at_war as naw
from warodds import urban_war as uw

# What each question should take from the bundled rosters, read off the CSV files.
FILLED = [
    (uw.hit, {"attacker": "Sergeant", "defender": "Brute"}, {"sh": 5, "cd": 7, "cal": 2, "range": 24, "size": 4}),
    (uw.hit, {"attacker": "Sergeant"}, {"near_commander": False}),
    (
        uw.shot,
        {"attacker": "gunner", "defender": "WARLORD"},
        {"sh": 4, "dam": 5, "shots": 3, "t": 5, "w": 2, "target_cd": 8, "target_cal": 3},
    ),
    (uw.melee_hit, {"attacker": "Duellist", "defender": "Militia"}, {"attacker_as": 7, "defender_as": 2}),
    (uw.wound, {"attacker": "Brute", "defender": "Warlord"}, {"st": 7, "t": 5}),
    (uw.command, {"unit": "Warlord"}, {"cd": 8, "cal": 3}),
    (uw.reach, {"attacker": "Duellist", "action": "run"}, {"mv": 5, "cal": 2, "cd": 7}),
    (
        uw.melee,
        {"attacker": "Duellist", "defender": "Brute"},
        {"a_as": 7, "a_st": 5, "a_fs": 4, "a_cal": 2, "b_t": 6, "b_w": 3, "b_fs": 1, "b_cd": 7},
    ),
    (
        naw.fire,
        {"attacker": "Tiger", "defender": "M26 Pershing"},
        {"firepower": 3, "to_hit": 3, "range": 7, "armour": 3, "save": 5, "aa_gun": False, "target": "full"},
    ),
    (naw.fire, {"attacker": "Firefly", "defender": "US Infantry"}, {"firepower": 2, "to_hit": 5, "armour": 0}),
    (naw.fire, {"attacker": "M16", "defender": "Wirbelwind"}, {"firepower": 2, "aa_gun": True, "target": "aa"}),
    (naw.barrage, {"mission": "1 x 4-5", "defender": "Tiger"}, {"firepower": 4, "to_hit": 5, "hard": True}),
    (naw.barrage, {"mission": "3-6", "defender": "US Infantry"}, {"hard": False, "stack": "full"}),
    (naw.barrage, {"attacker": "Barrage 4-5"}, {"firepower": 4, "to_hit": 5}),
    (
        naw.assault,
        {"attacker": "US Paratroops", "defender": "King Tiger"},
        {"a_firepower": 3, "a_augmented": True, "a_hard": False, "b_reduced_firepower": 2, "b_hard": True},
    ),
    (naw.assault, {"attacker": "M16", "defender": "M10"}, {"a_stack": "aa", "a_to_hit": 3, "b_to_hit": 5}),
    (naw.flak, {"aa": "M16", "defender": "P-47"}, {"firepower": 2, "to_hit": 5, "range": 2, "armour": 3, "save": 5}),
    (
        naw.air_strike,
        {"attacker": "Typhoon", "aa": "Wirbelwind", "defender": "Wirbelwind", "distance": 4},
        {"firepower": 5, "to_hit": 4, "aa_firepower": 2, "aa_band": "extended", "stack": "aa"},
    ),
    (naw.air_campaign, {"attacker": "P-47", "aa": "M16", "turns": 1}, {"firepower": 4, "save": 5, "aa_to_hit": 5}),
]


@pytest.mark.parametrize(("question", "given", "filled"), FILLED)
def test_a_roster_fills_the_inputs(question, given, filled):
    assert filled.items() <= question.exact(**given).inputs.items()


def test_a_flag_overrides_the_roster():
    assert uw.shot.exact(attacker="Trooper", defender="Trooper", sh=8, t=2).probability("killed") == Fraction(63, 100)


@pytest.mark.parametrize(
    ("inches", "band"), [(0, "short"), (12, "short"), (12.01, "medium"), (36, "long"), (48, "extreme")]
)
def test_inches_pick_the_band(inches, band):
    assert uw.hit.exact(sh=5, distance=inches).inputs["band"] == band


@pytest.mark.parametrize(
    ("hexes", "band"), [(3, "reduced"), (4, "normal"), (7, "normal"), (8, "extended"), (14, "extended")]
)
def test_hexes_pick_the_band(hexes, band):
    assert naw.fire.exact(attacker="Tiger", defender="M10", distance=hexes).inputs["band"] == band


@pytest.mark.parametrize(
    ("question", "inputs", "reason"),
    [
        (uw.hit, {"sh": 5, "distance": 48.5}, "cannot reach past 48 inches"),
        (uw.hit, {"attacker": "Trooper", "distance": 25}, "Trooper cannot reach past 24 inches"),
        (uw.hit, {"attacker": "Ganger", "band": "medium"}, "Ganger cannot reach past 12 inches"),
        (uw.shot, {"attacker": "Brute", "t": 4}, "Brute has no ranged weapon"),
        (naw.fire, {"attacker": "Tiger", "defender": "M10", "distance": 15}, "Tiger cannot reach past 14 hexes"),
        (naw.fire, {"attacker": "Tiger", "defender": "US Infantry", "distance": 11}, "past 10 hexes"),
        (naw.fire, {"attacker": "Stuka"}, "the kind of Stuka is aircraft"),
        (naw.barrage, {"attacker": "Smoke"}, "Smoke makes no attack"),
        (naw.barrage, {"attacker": "Tiger"}, "it must be mission"),
        (naw.air_strike, {"attacker": "Stuka", "aa": "Tiger"}, "it must be aa"),
    ],
)
def test_what_cannot_happen_is_refused(question, inputs, reason):
    with pytest.raises(ForbiddenError, match=reason):
        question.exact(**inputs)


def test_a_sweep_over_a_roster_leaves_out_those_that_cannot_shoot():
    with pytest.warns(CellsLeftOutWarning, match="Left out 2 of 12 cells"):
        frame = uw.hit.sweep(attacker="all")
    assert [cell["inputs"]["attacker"] for cell in frame.attrs["left_out"]] == ["Stalker", "Brute"]


def test_a_name_is_never_split_or_taken_for_a_keyword(tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["Smith, J.", "all", "1..3"])
    for name in ("Smith, J.", "all", "1..3"):
        assert uw.hit.exact(roster=roster, attacker=name).inputs["attacker"] == name


def test_a_roster_of_the_other_game_is_refused():
    with pytest.raises(InputError, match="for nations-at-war, not urban-war"):
        uw.hit.exact(roster=read_roster("white-star-rising"), attacker="Tiger")
