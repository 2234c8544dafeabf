"""Command, rallies and HQs in a firefight."""

import pytest

from hex_staging import NO_HQS, Field, state

HIDDEN = ". . . . . . . . . . . w ."
OPEN = ". . . . . ."
ENEMY = "Tank 1301"
HIT, KILL = "6 1 1 1 1  1", "6 6 6 6 1  1"
"""By a Tank with an HQ, at a Tank that fails its save."""


def hqs(pieces):
    return [piece.has_hq for piece in pieces]


@pytest.mark.parametrize(("unit", "reach"), [("Foot", 4), ("Scout", 8)])
def test_an_hq_commands_four_hexes_and_recon_at_eight(unit, reach):
    assert Field(HIDDEN, f"Tank 0101, {unit} {1 + reach:02}01", ENEMY).activate("A").rolls == []
    beyond = Field(HIDDEN, f"Tank 0101, {unit} {2 + reach:02}01", ENEMY)
    assert beyond.activate("A", "4 4").pools("command") == [(2, 7)]
    assert [piece.out_of_command for piece in beyond.a] == [False, True]


def test_a_scenario_sets_the_command_range():
    field = Field(HIDDEN, "Tank 0101, Tank 0201, Foot 0301", ENEMY, "a.command_range = 1")
    field.activate("A", "6 6")
    assert [piece.out_of_command for piece in field.a] == [False, False, True]


@pytest.mark.parametrize(("rolls", "out"), [("4 3  5 4", [False] * 3), ("4 4  5 5", [True] * 3)])
def test_with_no_hq_each_hex_rolls_once_against_its_best_morale(rolls, out):
    field = Field(HIDDEN, "Tank 0101, Foot 0201, Veteran 0201", ENEMY, NO_HQS)
    assert field.activate("A", rolls).pools("command") == [(2, 7), (2, 9)]
    assert [piece.out_of_command for piece in field.a] == out


def test_a_unit_out_of_command_may_rally_but_not_fire_until_it_is_back_in():
    field = Field(OPEN, "Tank 0101", "Tank 0301", NO_HQS)
    field.a[0].disrupted = True
    assert field.activate("A", "6 6  1 1").pools("attack") == []
    assert state(field.a[0]) == "full"
    assert len(field.activate("A", "1 1  1 1 1").pools("attack")) == 1


def test_a_unit_that_rallies_may_fire_and_one_that_fails_may_not():
    field = Field(OPEN, "Tank 0101", "Tank 0301", NO_HQS)
    field.a[0].disrupted = True
    assert field.activate("A", "1 1  4 4").pools("attack") == []
    assert len(field.activate("A", "1 1  4 3  1 1 1").pools("attack")) == 1


def test_an_hq_helps_both_units_in_its_hex_to_rally_and_no_other():
    field = Field(HIDDEN, "Tank 0101, Tank 0101, Tank 0201", ENEMY)
    for piece in field.a:
        piece.disrupted = True
    field.activate("A", "4 5  4 5  4 4")
    assert [state(piece) for piece in field.a] == ["full", "full", "disrupted"]


def test_an_hq_adds_its_leadership_to_one_unit_s_fire():
    field = Field(OPEN, "Tank 0101, Tank 0101", "Tank 0601")
    assert field.fire(field.a[0], field.b[0], "1 1 1 1 1").pools("attack") == [(5, 4)]
    assert field.fire(field.a[1], field.b[0], "1 1 1").pools("attack") == [(3, 4)]


def test_a_hit_on_either_unit_risks_the_hq_which_is_reduced_and_then_eliminated():
    field = Field(OPEN, "Tank 0101, Tank 0101", "Tank 0601")
    field.fire(field.b[0], field.a[1], f"{HIT}  1")
    assert field.fire(field.a[0], field.b[0], "1 1 1 1").pools("attack") == [(4, 4)]
    field.fire(field.b[0], field.a[1], f"{HIT}  1")
    assert hqs(field.a) == [False, False]


def test_an_hq_passes_to_the_other_unit_in_its_hex():
    field = Field(OPEN, "Tank 0101, Tank 0201, Tank 0101", "Tank 0601")
    field.fire(field.b[0], field.a[0], f"{KILL}  2")
    assert hqs(field.a) == [False, False, True]
    assert field.fire(field.a[2], field.b[0], "1 1 1 1 1").pools("attack") == [(5, 4)]


@pytest.mark.parametrize(("hq_loss", "escape"), [("simple", "6"), ("full", "")])
def test_an_hq_left_alone_is_lost_and_returns_reduced_with_a_unit_of_its_kind(hq_loss, escape):
    field = Field(OPEN, "Tank 0101, Foot 0201, Flak 0301", "Tank 0601", hq_loss=hq_loss)
    field.fire(field.b[0], field.a[0], f"{KILL}  {escape}")
    assert hqs(field.a) == [False, False, False]
    field.administer()
    assert hqs(field.a) == [False, False, True]
    field.a[2].disrupted = True
    assert field.activate("A", "4 5").pools("rally") == [(2, 8)]


def test_a_lost_hq_stays_away_with_no_unit_of_its_kind():
    field = Field(OPEN, "Tank 0101, Foot 0201", "Tank 0601")
    field.eliminate(field.a[0])
    field.administer()
    assert hqs(field.a) == [False, False]


def test_a_lost_hq_does_not_return_to_a_hex_that_has_one():
    # The formations are the first three and the last two.
    field = Field(OPEN, "Tank 0101, Tank 0201, Tank 0301, Tank 0201, Tank 0401", "Tank 0601", "formation_size = 3")
    field.eliminate(field.a[0])
    field.administer()
    assert hqs(field.a) == [False, False, True, True, False]
