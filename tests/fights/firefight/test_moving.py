"""What a step costs in a firefight, who may take it, and the opportunity fire that it draws."""

import pytest

from hex_staging import NO_HQS, Field, state
from warodds.games.nations_at_war.rules.firefight.moving import (
    can_pay,
    cost_for,
    is_closer_to_seen_enemy,
    movement_points,
)
from warodds.games.nations_at_war.rules.firefight.pieces import has_room_for

OPEN = ". . . . . . / . . . . . ."
MISS, DISRUPT = "1 1 1", "6 1 1  1"


@pytest.mark.parametrize(
    ("start", "end", "soft", "hard", "hard_with_a_wreck"),
    [
        (".", ".", 1, 1, 2),
        (".", "c", 1, 2, 3),
        (".", "r", 1, 2, 3),
        (".", "w", 1, 2, 3),
        (".", "t", 1, 2, 3),
        (".", "~=", 1, 1, 2),
        (".", "h", 2, 2, 3),
        (".", "wh", 2, 3, 4),
        ("h", "h", 1, 1, 2),
        ("h", ".", 1, 1, 2),
        ("=", "wh=", 1, 1, 1),
        ("t=", "~=", 1, 1, 1),
        (".", "w=", 1, 2, 3),
        ("=", "w", 1, 2, 3),
    ],
)
def test_movement_costs(start, end, soft, hard, hard_with_a_wreck):
    field = Field(f"{start} {end} . .", "Tank 0201, Foot 0301", "Tank 0401")

    def costs():
        return [cost_for(field.fight, each, field.hex("0101"), field.hex("0201")) for each in field.a[::-1]]

    assert costs() == [soft, hard]
    field.eliminate(field.a[0])
    assert costs() == [soft, hard_with_a_wreck]


def test_one_hex_is_always_a_legal_move_and_half_a_move_allows_fire():
    assert [can_pay(1, 3, 1), can_pay(3, 3, 2), can_pay(3, 4, 2), can_pay(0, 1, 1)] == [True, True, False, False]
    assert [movement_points(move, True) for move in (1, 3, 4, 5)] == [0, 1, 2, 2]


def test_a_hex_has_room_for_two_units_and_one_hq_of_one_side():
    # The first and the fourth have the HQs, and 0601 is an enemy's.
    a = "Tank 0101, Tank 0301, Tank 0301, Tank 0201, Tank 0401"
    field = Field(". . . . . . ~ ~=", a, "Tank 0601", "formation_size = 3")

    def open_to(units):
        return [column for column in range(2, 9) if has_room_for(field.fight, field.hex(f"0{column}01"), 0, units)]

    assert open_to(0b00001) == [4, 5, 8]
    assert open_to(0b10000) == [2, 4, 5, 8]
    assert open_to(0b00110) == [3, 5, 8]


@pytest.mark.parametrize(("between", "barred"), [(".", ["0301"]), ("w", [])])
def test_a_disrupted_unit_cannot_step_closer_to_an_enemy_that_it_sees(between, barred):
    field = Field(f". . . {between} . / . . . . .", "Foot 0201", "Tank 0501")
    steps = ["0101", "0301", "0102", "0202"]
    assert [
        to for to in steps if is_closer_to_seen_enemy(field.fight, field.a[0], field.hex("0201"), field.hex(to))
    ] == barred


def test_each_hex_entered_draws_one_firer_who_is_then_done():
    field = Field(OPEN, "Tank 0101", "Tank 0601, Tank 0601", NO_HQS)
    field.order(field.a, "0201", MISS)
    assert sorted(piece.done for piece in field.b) == [False, True]
    field.administer()
    assert len(field.order(field.a, "0301 0401 0501", f"{MISS}  {MISS}").pools("attack")) == 2
    assert field.where(*field.a) == "0501"
    assert all(piece.done for piece in field.a + field.b)


@pytest.mark.parametrize(("mark", "rolls"), [("done", ""), ("disrupted", ""), ("out_of_command", MISS)])
def test_the_firer_must_be_good_and_not_done_but_need_not_be_in_command(mark, rolls):
    field = Field(OPEN, "Tank 0101", "Tank 0601", NO_HQS)
    field.b[0].set(**{mark: True})
    assert field.order(field.a, "0201", rolls).pools("attack") == [(3, 4)] * bool(rolls)


def test_opportunity_fire_needs_sight():
    field = Field(". . w . . .", "Tank 0101", "Tank 0601", NO_HQS)
    assert field.order(field.a, "0201").rolls == []


def test_a_mover_is_not_concealed_by_the_woods_that_it_enters():
    field = Field(". w . . . .", "Tank 0101", "Tank 0601", NO_HQS)
    assert field.order(field.a, "0201", "6 1 1  6 6").pools("defence") == [(2, 5)]


def test_a_disrupted_mover_stops_and_its_partner_goes_on():
    field = Field(OPEN, "Tank 0101, Tank 0101", "Tank 0601", NO_HQS)
    field.order(field.a, "0201 0301 0401", DISRUPT)
    assert {state(piece): field.where(piece) for piece in field.a} == {"disrupted": "0201", "full": "0401"}


@pytest.mark.parametrize(("path", "attacks"), [("0201 0301", [(3, 4)]), ("0201 0301 0401", [])])
def test_after_half_a_move_a_unit_fires_at_one_worse(path, attacks):
    field = Field(OPEN, "Tank 0101", "Tank 0601", NO_HQS)
    field.b[0].done = True
    assert field.order(field.a, path, MISS * len(attacks), move=5).pools("attack") == attacks  # at reduced range


@pytest.mark.parametrize(("ruling", "rolls"), [({}, "1 1 1 1 1"), ({"idle_units": "done"}, "")])
def test_a_unit_that_did_nothing_stays_ready_unless_the_ruling_says_it_is_done(ruling, rolls):
    field = Field(". w . . . .", "Tank 0101", "Tank 0601", **ruling)
    field.activate("B")
    assert len(field.order(field.a, "0201", rolls).pools("attack")) == bool(rolls)


def test_an_activation_readies_only_its_own_formation_and_administration_everyone():
    field = Field(". . w . .", "Tank 0101, Tank 0201", "Tank 0501", "formation_size = 1")
    for piece in field.a + field.b:
        piece.done = True
    field.activate("A")
    assert [piece.done for piece in field.a + field.b] == [False, True, True]
    field.administer()
    assert not any(piece.done for piece in field.a + field.b)
