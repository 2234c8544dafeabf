"""Sub-HQs and support weapons: in a roster, and in a firefight."""

import pytest

from hex_staging import NO_HQS, ROSTER, Field, order
from warodds import RosterError, read_roster
from warodds import nations_at_war as naw
from warodds.games.nations_at_war.rules.firefight.state import Action, Decision
from warodds.games.nations_at_war.rules.firefight.turn import activate
from warodds.publish.captions import narration_footer

OPEN = ". . . . . . ."
HIDDEN = ". " * 14 + "w ."
HEADER = "name,kind,move,armour,ap_range,ap_firepower,ap_to_hit,assault_firepower,assault_to_hit\n"


def with_deputy(drawn, first, third, enemy, extra=""):
    """The HQ is with the first of three tanks, and the sub-HQ with the third."""
    field = Field(drawn, f"Tank {first}, Tank {first}, Tank {third}, Deputy{extra}", f"Tank {enemy}")
    field.fight.state.turn = 1  # the last, so there is nothing to save missions for
    return field


def test_a_sub_hq_calls_two_missions_on_what_only_it_sees():
    field = with_deputy(". w . . . . .", "0101", "0301", "0701", ", Barrage" * 3)
    assert [len(field.activate("A", "...").pools("call")) for _ in range(2)] == [2, 1]


@pytest.mark.parametrize(("command", "calls"), [("1 1", 1), ("6 6", 0)])
def test_a_sub_hq_out_of_command_calls_none(command, calls):
    field = with_deputy(". w" + " ." * 11, "0101", "1001", "1301", ", Barrage")
    assert len(field.activate("A", f"{command} ...").pools("call")) == calls


@pytest.mark.parametrize(("deputy", "far", "rolls"), [("0901", "1301", 0), ("0901", "1401", 1), ("1001", "1101", 2)])
def test_a_sub_hq_within_twice_the_command_range_passes_orders_on(deputy, far, rolls):
    field = with_deputy(HIDDEN, "0101", deputy, "1601", f", Foot {far}")
    assert len(field.activate("A", "...").pools("command")) == rolls


def test_a_sub_hq_leads_as_a_reduced_hq_and_is_lost_for_good_at_its_first_reduction():
    field = with_deputy(OPEN, "0101", "0201", "0701")
    assert field.fire(field.a[2], field.b[0], "...").pools("attack") == [(4, 4)]
    field.fire(field.b[0], field.a[2], "6 ...")
    field.administer()
    assert [piece.has_hq for piece in field.a[:3]] == [True, False, False]


def test_a_lost_hq_returns_in_place_of_a_sub_hq():
    field = with_deputy(HIDDEN, "0101", "0301", "1601")
    for piece in field.a[1::-1]:
        field.eliminate(piece)
    assert len(field.activate("A", "...").pools("command")) == 1
    field.administer()
    assert field.activate("A").rolls == []


def test_a_sub_hq_with_no_hex_of_its_own_joins_once_there_is_one():
    field = Field(HIDDEN, "Tank 0101, Tank 0201, Deputy", "Tank 1601")  # they start together
    assert not field.a[1].has_hq
    field.administer()
    assert field.a[1].has_hq


def test_infantry_takes_one_weapon_each_which_adds_dice_range_and_the_better_number_on_both_faces():
    field = Field(OPEN, "Tank 0101, Foot 0101, HMG, Bazooka", "Tank 0301, Foot 0401", NO_HQS)
    assert [field.fire(field.a[1], each, "...").pools("attack") for each in field.b] == [[(2, 5)], [(4, 4)]]
    assert field.fire(field.a[0], field.b[1], "...").pools("attack") == [(2, 3)]
    field.a[1].sides = 1
    assert field.fire(field.a[1], field.b[1], "...").pools("attack") == [(3, 4)]
    field = Field(OPEN, "Foot 0101, Bazooka", "Tank 0301", NO_HQS)
    assert field.fire(field.a[0], field.b[0], "...").pools("attack") == [(3, 3)]


def test_a_weapon_adds_its_dice_to_an_assault():
    field = Field(OPEN, "Foot 0101, HMG", "Foot 0201", NO_HQS)
    assert field.order(field.a[:1], rolls="...", assaults="0201").pools("attack") == [(4, 4), (3, 4)]


def test_an_assigned_weapon_is_lost_with_its_unit_and_none_is_placed_later():
    field = Field(OPEN, "Foot 0101, Foot 0201, HMG", "Foot 0401", NO_HQS)
    assert field.eliminate(field.a[0]).rolls == []
    assert field.activate("A", "...").pools("attack") == [(2, 4)]


def pooled(a, b="Tank 0701"):
    return Field(OPEN, a, b, NO_HQS, support_weapons="pooled")


@pytest.mark.parametrize(("enemy", "attack"), [("Tank 0301", (3, 3)), ("Foot 0401", (4, 4))])
def test_a_pooled_weapon_is_placed_when_it_is_wanted(enemy, attack):
    assert pooled("Foot 0101, HMG, Bazooka", enemy).activate("A", "...").pools("attack") == [attack]


def test_it_stays_in_the_pool_until_then_and_may_be_placed_for_opportunity_fire():
    field = pooled("Foot 0101, Bazooka", "Tank 0601")
    assert field.activate("A", "1 1").pools("attack") == []
    assert field.fight.state.sides[0].weapons
    assert field.order(field.b, "0501 0401 0301", "...").pools("attack")[0][0] == 3


def test_only_infantry_with_no_weapon_takes_one_and_only_from_the_pool():
    field = pooled("Tank 0101, Foot 0101, Foot 0201, HMG, Bazooka")
    tank, first, second, hmg, bazooka = field.a
    field.run(activate, 0, 0, rolls="...")
    field.step("", order(Action.ARM, first, hmg))
    pairs = (tank, bazooka), (first, bazooka), (second, hmg), (second, tank), (second, bazooka)
    assert [field.allows(order(Action.ARM, *pair)) for pair in pairs] == [False] * 4 + [True]


@pytest.mark.parametrize(("faces", "left"), [("2 3 4", 2), ("1 3 4", 1), ("2 2 4", 1), ("2 3 3", 1), ("1 2", 0)])
def test_each_infantry_loss_costs_a_pooled_weapon_on_a_one_less_the_earlier_losses(faces, left):
    field = pooled("Tank 0101, Tank 0101, Foot 0201, Foot 0201, Foot 0301, HMG, Bazooka")
    assert field.eliminate(field.a[0]).rolls == []
    for piece, face in zip(field.a[2:5], [*faces.split(), ""], strict=False):
        field.eliminate(piece, face)
        field.play("")
    assert field.fight.state.sides[0].weapons.bit_count() == left


def test_the_enemy_chooses_which_weapon_is_lost():
    for lost in (2, 3):
        field = pooled("Tank 0101, Foot 0201, HMG, Bazooka")
        field.eliminate(field.a[1], "1")
        assert not field.allows(order(Action.REMOVE, field.a[0]))
        assert (field.fight.state.side, field.fight.state.decision) == (1, Decision.WEAPON_LOST)
        field.play("", order(Action.REMOVE, field.a[lost]))
        assert field.fight.state.sides[0].weapons == 1 << field.a[5 - lost].index


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Deputy,sub-hq,3,,,,,,", "A sub-HQ has no figures"),
        ("Gun,support-weapon,,,,,,,", "A support weapon needs an attack"),
        ("Gun,support-weapon,,2,2,1,4,,", "only the attacks that it adds to"),
        ("Gun,support-weapon,,,2,1,,,", "other ap_ values"),
    ],
)
def test_a_figure_that_would_not_be_played_is_refused(tmp_path, row, complaint):
    (tmp_path / "own.csv").write_text(HEADER + row)
    with pytest.raises(RosterError, match=complaint):
        read_roster(tmp_path / "own.csv", game=naw.game)


@pytest.mark.parametrize(
    ("team", "remark"),
    [("Tank + HMG", "more support weapons than infantry"), ("Tank + Deputy", "more sub-HQs than units"), ("", "")],
)
def test_an_attachment_with_nobody_to_join_is_remarked_on(tmp_path, team, remark):
    (tmp_path / "own.csv").write_text(ROSTER)
    inputs = {"roster": tmp_path / "own.csv", "scenario": "meeting", "a_tactics": "stand", "b_tactics": "stand"}
    told = naw.firefight.explain(a=team or "Tank + Foot + HMG + Deputy", b="Tank", turn_limit=1, seed=1, **inputs)
    footer = " ".join(narration_footer(told))
    assert remark in footer if team else "has more" not in footer
