"""Scripted dice, with what a player at the table would say."""

import pytest

from warodds import InputError
from warodds import nations_at_war as naw
from warodds import urban_war as uw


def labels(narration):
    assert narration.unused_rolls == ()
    return [roll.label for roll in narration.rolls]


def test_each_die_is_shown_with_its_number_and_modifiers():
    told = uw.shot.explain(sh=6, band="medium", moved=True, size=4, dam=5, t=4, w=2, rolls="7,5,9,2,1,3")
    assert told.lines() == [
        "to hit: d10 for 5+ (10 - 6 SH - 1 large target + 2 moved), rolls 7, passes",
        "damage: d10 for 5+ (6 - 5 strength + 4 T), rolls 5, passes",
        "shock test: 2d10 for 10+ (15 - 5 CD), rolls 9 + 2 = 11, passes",
        "morale test: 2d10 for 10+ (15 - 5 CD), rolls 1 + 3 = 4, fails",
        "Result: hits 1, wounds 1, killed 0, shock 0, panic 1",
    ]


def test_a_cap_is_part_of_the_working():
    assert "2+ (10 - 10 SH + 2 never below 2)" in repr(uw.hit.explain(sh=10, rolls=[1]))


def test_no_die_is_shown_that_nobody_would_roll():
    assert labels(uw.shot.explain(sh=5, dam=4, t=4, cover="solid", rolls=[1])) == ["to hit"]
    assert labels(uw.shot.explain(sh=5, dam=4, t=4, overwatch=True, rolls=[1, 2])) == ["disruption test"]
    assert labels(naw.barrage.explain(mission="4-5", terrain="city", hq=True, rolls=[1])) == ["call"]
    assert labels(naw.air_strike.explain(firepower=4, to_hit=4, aa_firepower=2, rolls=[6, 6, 1, 1, 1])) == [
        "flak",
        "defence",
    ]


def test_the_higher_first_strike_kills_before_the_reply():
    told = uw.melee.explain(a_as=5, b_as=5, b_fs=1, rolls=[6, 6])
    assert told.lines()[1] == "  B strikes at A."
    assert told.outcomes == {"winner": "b", "a_left": 0, "b_left": 1}


def test_a_pool_shows_where_its_dice_come_from():
    told = naw.fire.explain(
        firepower=2, to_hit=6, moving=True, leadership=1, armour=1, defence_dice=3, rolls="6 1 1 2 3"
    )
    assert told.lines()[:2] == [
        "attack: 2d6 (2 firepower + 1 leadership - 1 for a number above 6) "
        "for 6+ (6 printed + 1 moving - 1 never above 6), rolls 6 1, 1 of 2 passes",
        "defence: 3d6 (1 armour + 3 extra - 1 over the limit of 2 bonus dice) for 6+, rolls 1 2 3, 0 of 3 pass",
    ]


@pytest.mark.parametrize(
    ("rolls", "problem"),
    [("7", "the roll 'damage' needs 1 more d10"), ("11", "a d10 shows 1 to 10"), ("7,x", "Give the faces in order")],
)
def test_bad_rolls_are_refused(rolls, problem):
    with pytest.raises(InputError, match=problem):
        uw.shot.explain(sh=5, dam=4, t=4, rolls=rolls)
