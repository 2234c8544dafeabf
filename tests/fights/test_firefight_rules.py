"""Firefights on scripted dice. Side A's formation is chit 1 and side B's is chit 2, after any End Turn chits."""

import pytest

from staging import write_file
from warodds import ForbiddenError
from warodds import nations_at_war as naw


@pytest.fixture
def play(tmp_path):
    def play(a, b, rolls, *, turns=1, extra="", end_turns=0, victory="condition = 'elimination'", **inputs):
        scenario = write_file(
            tmp_path,
            f"""
            question = "firefight"
            distance = 5
            terrain = "clear"
            end_turns = {end_turns}
            victory = {{ {victory}, turn_limit = {turns}, tie_break = "share-left" }}
            {extra}
            """,
        )
        tactics = {"a_tactics": "stand", "b_tactics": "stand"} | inputs
        told = naw.firefight.explain(a=a, b=b, scenario=scenario, rolls=rolls, **tactics)
        assert told.unused_rolls == ()
        return told

    return play


def attacks(told):
    return [(len(roll.faces), roll.need) for roll in told.rolls if roll.label == "attack"]


def test_the_chit_drawn_first_fires_first(play):
    assert attacks(play("Tiger", "M10", "1  1 1 1  1  1 1 1")) == [(3, 3), (3, 4)]
    assert attacks(play("Tiger", "M10", "2  1 1 1  1  1 1 1")) == [(3, 4), (3, 3)]


def test_the_last_end_turn_chit_ends_the_turn(play):
    assert attacks(play("Tiger", "M10", "1 2", end_turns=2)) == []
    assert attacks(play("Tiger", "M10", "2  1 1 1  1", end_turns=1)) == [(3, 3)]


def test_a_large_side_has_several_chits_and_a_dead_formation_none(play):
    told = play("Tiger", "2 M18", "1  6 6 6 1  1  1 1 1  1    1  1 1 1  1  1 1 1", turns=2, extra="formation_size = 1")
    assert [roll.sides for roll in told.rolls if roll.label == "which chit"] == [3, 2, 1, 2, 1]


def test_ap_is_for_hard_targets_and_he_for_soft(play):
    assert attacks(play("Firefly", "Tiger", "1  1 1 1 1  1  1 1 1", distance=4))[0] == (4, 4)
    assert attacks(play("Firefly", "German Infantry", "1  1 1  1  1", distance=3))[0] == (2, 5)


def test_a_unit_that_cannot_reach_closes_the_range(play):
    told = play("US Infantry", "German Infantry", "1 1", distance=20)
    assert {"  A1 US Infantry advances 3 to hex 3.", "  B1 German Infantry advances 3 to hex 17."} <= set(told.lines())


def test_a_half_move_allows_fire_at_one_worse(play):
    told = play("Panther", "M10", "1  1 1 1 1  1  1 1 1", distance=8, a_tactics="advance")
    assert "  A1 Panther advances 2 to hex 2." in told.lines()
    assert attacks(told)[0] == (4, 5)


@pytest.mark.parametrize(("doctrine", "hexes"), [("stand", 2), ("advance", 2), ("rush", 3)])
def test_only_a_rush_walks_into_sight_without_firing(play, doctrine, hexes):
    """The M18 has three hexes to go before it sees anything, and can fire after moving one."""
    woods = {"distance": 6, "extra": "sight = 3\nmove_cost = 2", "end_turns": 1}
    told = play("M18", "Tiger", "2 1", a_tactics=doctrine, **woods)
    assert f"  A1 M18 advances {hexes} to hex {hexes}." in told.lines()
    assert attacks(told) == []


def test_a_disrupted_unit_cannot_fire_until_it_rallies(play):
    disrupt = "1  6 1 1 1  1"
    assert attacks(play("Tiger", "M18", f"{disrupt}  4 4")) == [(3, 3)]
    assert attacks(play("Tiger", "M18", f"{disrupt}  4 3  1 1 1")) == [(3, 3), (3, 4)]


def test_an_hq_helps_a_rally_and_adds_dice(play):
    told = play("Tiger", "M18", "1  6 1 1 1  1  4 5  1 1 1 1 1", extra="b = { leadership = 2 }")
    assert attacks(told) == [(3, 3), (5, 4)]


def test_a_reduced_unit_fires_its_reduced_values_and_loses_the_tie_break(play):
    told = play("Tiger", "M18", "1  6 6 1 1  1  1 1  1 1")
    assert attacks(told)[1] == (2, 4)
    assert told.outcomes == {"winner": "a", "a_left": 1, "b_left": 1, "turns": 1, "by_tie_break": 1}


def test_three_net_hits_eliminate_a_unit_and_two_an_aa_unit(play):
    assert play("Tiger", "M18", "1  6 6 6 1").outcomes["b_left"] == 0
    assert play("Tiger", "M16", "1  6 6 1 1").outcomes == {
        "winner": "a",
        "a_left": 1,
        "b_left": 0,
        "turns": 1,
        "by_tie_break": 0,
    }


def test_concealment_lasts_until_the_unit_fires(play):
    def armour_dice(rolls):
        told = play("Tiger", "M18", rolls, extra="b = { concealed = true }")
        return next(len(roll.faces) for roll in told.rolls if roll.label == "defence")

    assert armour_dice("1  6 1 1 6 1  1  1 1 1") == 2
    assert armour_dice("2  1 1 1  1  6 1 1 6") == 1


def test_nobody_fires_past_the_limit_of_sight(play):
    assert attacks(play("Tiger", "King Tiger", "1 1", distance=12, extra="sight = 3")) == []


def hold_the_middle(play, rolls, **inputs):
    victory = "condition = 'objective', hold_turns = 2"
    return play("M18", "German Infantry", rolls, victory=victory, extra="sight = 1\nobjective.at = 'middle'", **inputs)


def test_the_objective_must_be_held_for_turns_running(play):
    told = hold_the_middle(play, "1 1  1 1  1 1  1 1", turns=9, distance=36)
    assert (told.outcomes["winner"], told.outcomes["turns"], told.outcomes["by_tie_break"]) == ("a", 4, 0)


def test_an_enemy_in_the_next_hex_contests_the_objective(play):
    assert "holds the objective" in repr(hold_the_middle(play, "1 1", turns=2, turn_limit=1, distance=10))
    assert "holds the objective" not in repr(hold_the_middle(play, "1 1", turns=2, turn_limit=1, distance=8))


def test_nobody_scores_for_sitting_in_their_own_starting_hex(play):
    victory = "condition = 'objective', hold_turns = 1"
    told = play("US Infantry", "German Infantry", "1 1", victory=victory, distance=40, extra="objective.at = 'b'")
    assert told.outcomes["by_tie_break"] == 1


def test_a_counter_that_lacks_what_a_firefight_needs_is_refused(tmp_path):
    roster = tmp_path / "own.csv"
    roster.write_text("name,kind,he_range,he_firepower,he_to_hit\nFoot,soft,2,2,5")
    with pytest.raises(ForbiddenError, match="needs move and reduced_he_firepower for Foot"):
        naw.firefight.explain(roster=roster, a="Foot", b="Foot")
    with pytest.raises(ForbiddenError, match="Stuka is an aircraft"):
        naw.firefight.explain(a="Stuka", b="M10")
