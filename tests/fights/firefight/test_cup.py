"""The firefight's chit cup, and hold-back. Woods hide the sides from each other, so nobody rolls anything else."""

import pytest

from hex_staging import Field

APART = ". . w . ."


def field_with(a="Tank 0101", b="Tank 0501", settings=""):
    return Field(APART, a, b, f"formation_size = 1\n{settings}")


def test_a_turn_ends_at_the_last_end_turn_chit_or_the_last_formation():
    assert field_with().turn("End A1 End").cups[0] == ["A1", "B1", "End", "End"]
    assert field_with().turn("A1 End B1").cups[-1] == ["B1", "End"]


def test_nothing_is_kept_out_after_a_turn_in_which_everyone_activated():
    field = field_with()
    field.turn("A1 B1")
    assert field.turn("End End").cups[0] == ["A1", "B1", "End", "End"]


@pytest.mark.parametrize("end_turns", [2, 3, 4])
def test_a_side_that_missed_a_formation_keeps_all_but_one_end_turn_until_it_activates(end_turns):
    field = field_with(a="Tank 0101, Tank 0201", settings=f"end_turns = {end_turns}")
    field.turn("A1 B1" + " End" * end_turns)
    cups = field.turn("End A1 A2" + " End" * (end_turns - 1)).cups
    assert cups[:4] == [["A1", "A2", "B1", "End"], ["A1", "A2", "B1"], ["A2", "B1"], ["B1"] + ["End"] * (end_turns - 1)]


def test_the_chits_stay_out_until_every_missed_formation_has_activated():
    field = field_with(a="Tank 0101, Tank 0201")
    field.turn("B1 End End")
    assert field.turn("End A2 A1 End").cups[2:] == [["A1", "B1"], ["B1", "End"]]


@pytest.mark.parametrize("end_turns", [2, 3])
def test_where_both_sides_missed_one_each_keeps_one(end_turns):
    field, left_in = field_with(settings=f"end_turns = {end_turns}"), ["End"] * (end_turns - 2)
    field.turn("End " * end_turns)
    assert field.turn("B1 A1").cups == [["A1", "B1", *left_in], ["A1", "End", *left_in]]


def test_with_one_end_turn_chit_none_is_kept():
    field = field_with(settings="end_turns = 1")
    field.turn("End")
    assert field.turn("B1 End").cups[0] == ["A1", "B1", "End"]
    assert field.turn("End").cups == [["A1", "B1", "End"]]


def test_a_destroyed_formation_s_chit_leaves_at_once_and_frees_what_was_kept_for_it():
    field = Field(". . w . .", "Tank 0101", "Flak 0201, Flak 0501", "formation_size = 1")
    field.a[0].disrupted = True
    field.turn("A1 6 6  B2 End End")  # A fails to rally, and B misses its first formation
    cups = field.turn("End  A1 1 1  6 6 6 6 6  1  6  End").cups  # A rallies, and destroys it
    assert cups == [["A1", "B1", "B2", "End"], ["A1", "B1", "B2"], ["B2", "End"]]
    assert field.turn("A1 B2").cups[0] == ["A1", "B2", "End"]


def test_an_aircraft_joins_on_its_turn_and_does_not_prolong_one():
    field = field_with(a="Tank 0101, Plane", settings="a.aircraft_turn = 2")
    assert field.turn("A1 B1").cups[0] == ["A1", "B1", "End", "End"]
    assert field.turn("A1 B1").cups[0] == ["A1", "Aair", "B1", "End", "End"]


@pytest.mark.parametrize(("ammunition", "next_turn"), [(2, ["Aair"]), (1, [])])
def test_an_aircraft_that_returns_does_so_for_the_next_turn(ammunition, next_turn):
    field = Field(". . w . ti", "Tank 0101, Plane", "Tank 0501")
    assert field.turn(f"Aair 6  6 1 1  1 1 1  {ammunition}  A1 B1").cups[1] == ["A1", "B1", "End", "End"]
    assert field.turn("A1 B1").cups[0] == ["A1", *next_turn, "B1", "End", "End"]
