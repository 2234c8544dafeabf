"""Mistakes that a veteran would not make."""

import pytest

from hex_geometry import hexes_apart
from hex_staging import NO_HQS, Field
from warodds import nations_at_war as naw

OBJECTIVE = 'condition = "objective", hold_turns = 3, turn_limit = 12, tie_break = "share-left"'
TO_THE_END = 'condition = "elimination", turn_limit = 12, tie_break = "share-left"'


def first_turn(drawn, a, b, settings="", victory=TO_THE_END):
    field = Field(drawn, a, b, settings, victory)
    field.fight.state.turn = 1
    field.fight.state.sides[1].undrawn = 1
    return field


def apart(field, one, other):
    return hexes_apart(*(divmod(piece.hex, field.board.columns)[::-1] for piece in (one, other)))


def test_an_hq_does_not_drive_ahead_of_its_infantry():
    field = first_turn(". " * 16 + "w .", "Heavy 0101, Foot 0101, Foot 0201", "Tank 1801")
    for piece in field.a[1:]:
        piece.move = 2
    for _ in range(3):
        field.activate("A", "...")
        assert min(apart(field, field.a[0], friend) for friend in field.a[1:]) <= 2
    assert field.a[0].hex > 3


def test_an_hq_leaves_an_open_bridge_to_another_unit():
    drawn = ". . w ~ . . . . . / . . . ~=o . . . w . / . . . ~ . . . . ."
    field = first_turn(drawn, "Heavy 0202, Light 0202", "Heavy 0902", victory=OBJECTIVE)
    field.activate("A", "...")
    assert field.where(field.a[1]) == "0402" != field.where(field.a[0])


def test_light_tanks_do_not_cross_a_crest_in_front_of_heavy_ones_that_are_ready():
    drawn = "/".join([". . . h . . . . ."] * 3)
    field = first_turn(drawn, "Light 0201, Light 0203", "Heavy 0801, Heavy 0802, Heavy 0803")
    assert field.activate("A", "...").pools("attack") == []
    assert all(piece.hex % 9 < 3 for piece in field.a)


def test_a_very_poor_opportunity_shot_is_held_for_a_better_one():
    field = first_turn(". " * 10 + "w .", "Light 0101", "Heavy 1201", NO_HQS)
    field.a[0].sides = 1
    assert field.order(field.b, "1101", "...").pools("attack") == []
    assert field.order(field.b, "1001", "...").pools("attack") == [(2, 6)]


@pytest.mark.slow
def test_a_long_fight_in_the_hamlet_seldom_passes_without_a_barrage():
    teams = "3 Panther + 2 German Infantry", "4 M4A1 Sherman"
    setting = {"scenario": "hamlet", "a_tactics": "stand", "b_tactics": "stand"}
    sides = [dict.fromkeys("ab", f"{team} + 2 Barrage 4-5") for team in teams]
    told = [naw.firefight.explain(seed=seed, **setting, **each) for each in sides for seed in range(20)]
    are_silent = [" calls " not in str(each) for each in told if each.outcomes["turns"] >= 7]
    assert len(are_silent) >= 8
    assert sum(are_silent) <= len(are_silent) / 5
