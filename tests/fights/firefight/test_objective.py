"""Who holds a firefight's objective. Every turn ends before anyone acts."""

import pytest

from hex_staging import Field
from warodds.battles.victory import NOBODY, A, B, won_on_objective

VICTORY = 'condition = "objective", hold_turns = 2, turn_limit = 2, tie_break = "draw"'


def field_with(a, b, drawn=". o . o ."):
    return Field(drawn, a, b, "end_turns = 1", VICTORY)


def holder_after_a_turn(field):
    field.turn("End")
    return field.fight.state.victory.holder


@pytest.mark.parametrize(
    ("a", "b", "holder"),
    [
        ("0201", "0501", A),
        ("0101", "0401", B),
        ("0101", "0501", NOBODY),
        ("0201", "0401", NOBODY),
        ("0201", "0301", NOBODY),
    ],
)
def test_a_side_holds_it_from_one_of_its_hexes_with_no_enemy_on_it_or_next_to_the_holder(a, b, holder):
    assert holder_after_a_turn(field_with(f"Foot {a}", f"Foot {b}")) == holder


def test_a_disrupted_unit_neither_holds_nor_contests_it():
    field = field_with("Foot 0201", "Foot 0301")
    field.b[0].disrupted = True
    assert holder_after_a_turn(field) == A
    field.a[0].disrupted = True
    assert holder_after_a_turn(field) == NOBODY


def test_it_must_be_held_for_turns_running():
    field, won = field_with("Foot 0201", "Foot 0501"), []
    for disrupted in (False, True, False, False):
        field.a[0].disrupted = disrupted
        field.turn("End")
        won.append(won_on_objective(field.fight.state.victory))
    assert won == [False, False, False, True]


def test_nobody_scores_for_sitting_where_they_started():
    assert holder_after_a_turn(field_with("Foot 0101", "Foot 0301", ". . ob")) == NOBODY
    assert holder_after_a_turn(field_with("Foot 0301", "Foot 0101", ". . ob")) == A


def test_an_enemy_on_another_of_its_hexes_denies_it_even_if_that_enemy_cannot_score():
    assert holder_after_a_turn(field_with("Foot 0201, Foot 0501", "Foot 0401")) == NOBODY
    assert holder_after_a_turn(field_with("Foot 0101", "Foot 0301", "ob b ob")) == NOBODY
