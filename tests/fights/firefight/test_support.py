"""Barrages, smoke, air strikes and flak on the map."""

import pytest

from hex_staging import NO_HQS, Field, order, state
from warodds.battles.trail import Mark, trail_of
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import Action, Decision
from warodds.games.nations_at_war.rules.firefight.support import call_mission

OPEN = "/".join([". . . . . . ."] * 5)
AROUND_0403 = ["0302", "0402", "0303", "0503", "0304", "0404"]


def call(field, label, rolls):
    return field.run(call_mission, field.a[0], field.a[-1], field.hex(label), rolls=rolls)


def aim(field, label):
    return order(Action.AIM, field.a[-1], where=field.hex(label).number)


def sortie(field, label, rolls, *orders):
    field.let_fly(field.a[-1])
    return field.play(rolls, aim(field, label), *orders)


def bombed(played):
    return [f"{q + r // 2 + 1:02}{r + 1:02}" for mark, _, q, r in trail_of(played.notes) if mark == Mark.BOMBS]


def test_one_call_strikes_seven_hexes_whoever_holds_them():
    b = ", ".join(f"Foot {label}" for label in ["0403", *AROUND_0403[1:], "0603", "0502", "0401"])
    field = Field(OPEN, "Foot 0101, Foot 0302, Barrage", b, NO_HQS)
    call(field, "0403", "2" + "  6 1" * 7)
    assert [piece.disrupted for piece in field.a[:2] + field.b] == [False] + [True] * 7 + [False] * 3


def test_a_hex_rolls_once_for_its_stack_with_dice_for_terrain_a_wreck_and_a_hard_unit_but_not_a_hill():
    field = Field(". . th .", "Foot 0101, Barrage", "Tank 0301, Tank 0301, Foot 0401", NO_HQS)
    field.eliminate(field.b[0])
    field.a[0].done = True
    field.order([field.b[2]], "0301")
    assert call(field, "0301", "2  6 6  1 1 1 1").pools("defence") == [(4, 5)]
    assert [state(piece) for piece in field.b[1:]] == ["disrupted", "disrupted"]


@pytest.mark.parametrize(
    ("spotters", "settings", "command", "calls"),
    [
        ("Foot 0101", "", "", [2, 2, 1, 0]),
        ("Foot 0101", NO_HQS, "1 1", [0]),
        ("Scout 0101", NO_HQS, "1 1", [2, 2, 1, 0]),
        ("Scout 0101", NO_HQS, "6 6", [0]),
        ("Tank 0101, Scout 0101", "", "", [4, 1, 0]),
    ],
)
def test_an_hq_or_a_recon_unit_in_command_calls_two_missions_and_a_failed_call_spends_one(
    spotters, settings, command, calls
):
    field = Field(". . . . . .", spotters + ", Barrage" * 5, "Tank 0601", settings)
    field.fight.state.turn = 1  # the last, so there is nothing to save them for
    assert [len(field.activate("A", f"{command} ...").pools("call")) for _ in calls] == calls


def test_a_disrupted_recon_unit_calls_none_and_no_one_calls_on_what_it_cannot_see():
    field = Field(". . . . . .", "Scout 0101, Barrage", "Tank 0601", NO_HQS)
    field.a[0].disrupted = True
    assert field.activate("A", "1 1  6 6").pools("call") == []
    assert Field(". w . . . .", "Tank 0101, Barrage", "Tank 0601").activate("A").rolls == []


def test_missions_come_before_fire_and_the_spotter_may_still_act():
    field = Field(". . . . . .", "Tank 0101, Barrage", "Tank 0601")
    field.fight.state.turn = 1
    assert [roll.label for roll in field.activate("A", "...").rolls] == ["call", "attack"]


@pytest.mark.parametrize(("face", "blocked"), [(1, [False] * 3), (2, [True, True, False])])
def test_smoke_blocks_sight_into_and_through_seven_hexes_until_the_second_administration(face, blocked):
    field = Field(OPEN.replace(".", "h"), "Foot 0101, Smoke", "Foot 0403", NO_HQS)
    call(field, "0403", str(face))
    lines = [("0103", "0703"), ("0102", "0602"), ("0403", "0503"), *(("0101", each) for each in AROUND_0403)]
    for expected in blocked:
        assert {not sees(field.fight, field.hex(one), field.hex(other)) for one, other in lines} == {expected}
        assert sees(field.fight, field.hex("0101"), field.hex("0701"))
        field.administer()
    assert state(field.b[0]) == "full"


def test_smoke_does_not_hinder_an_assault_an_aircraft_or_flak():
    field = Field(". . . .", "Foot 0201, Plane, Smoke", "Flak 0301", NO_HQS)
    call(field, "0301", "2")
    played = field.turn("Aair  1 1  6  1 1 1  6  End End")
    assert (played.pools("flak"), played.pools("attack")) == ([(2, 3)], [(3, 4)])
    assert field.order(field.a[:1], rolls="...", assaults="0301").pools("attack") == [(3, 3), (2, 4)]


@pytest.mark.parametrize(("done", "dice"), [(False, 2), (True, 1)])
def test_an_air_strike_counts_concealment_but_not_armour_or_a_hill(done, dice):
    field = Field(". . wh", "Foot 0101, Plane", "Tank 0301", NO_HQS)
    field.b[0].done = done
    assert sortie(field, "0301", "3  6 ...").pools("defence") == [(dice, 5)]


@pytest.mark.parametrize(
    ("own", "enemy", "hit"),
    [
        (["0303"], ["0503"], ["0303"]),
        (["0303", "0404"], [], ["0303", "0404"]),
        (["0101"], AROUND_0403[:4], AROUND_0403[4:]),
        (["0101"], AROUND_0403, AROUND_0403),
    ],
)
def test_by_doctrine_a_stray_is_sent_to_the_attacker_s_units_else_an_empty_hex_else_any(own, enemy, hit):
    a, b = (", ".join(f"Foot {label}" for label in labels) for labels in (own, ["0403", *enemy]))
    assert bombed(sortie(Field(OPEN, f"{a}, Plane", b, NO_HQS), "0403", "1 ..."))[0] in hit


def test_a_defender_that_must_take_a_stray_sends_it_where_it_does_least():
    ring = ", ".join(f"{'Foot' if label == '0503' else 'Tank'} {label}" for label in ["0403", *AROUND_0403])
    assert bombed(sortie(Field(OPEN, "Tank 0101, Plane", ring, NO_HQS), "0403", "1 ...")) == ["0503"]


@pytest.mark.parametrize("label", AROUND_0403)
def test_the_defender_chooses_any_neighbouring_hex_for_a_stray(label):
    field = Field(OPEN, "Foot 0303, Plane", "Foot 0403", NO_HQS)
    assert bombed(sortie(field, "0403", "1 ...", aim(field, label))) == [label]


def test_a_stray_is_the_defender_s_decision_and_stays_beside_the_target_and_on_the_map():
    field = Field(". . . / . . .", "Foot 0301, Plane", "Foot 0101", NO_HQS)
    field.let_fly(field.a[-1])
    field.step("1", aim(field, "0101"))
    allowed = [to for to in range(-1, field.board.count + 1) if field.allows(order(Action.AIM, field.a[-1], where=to))]
    assert allowed == [field.hex("0201").number, field.hex("0102").number]
    assert (field.fight.state.side, field.fight.state.decision) == (1, Decision.STRAY)
    assert not field.allows(order(Action.PASS, field.a[-1]))


def test_a_stray_attacks_at_full_strength():
    field = Field(". . / . .", "Foot 0201, Plane", "Foot 0101", NO_HQS)
    sortie(field, "0101", "1  6 6 6  6")
    assert [state(field.a[0]), state(field.b[0])] == ["eliminated", "full"]


def smoky(label, b):
    field = Field(". . . . . . .", "Foot 0101, Smoke, Plane", b, NO_HQS, air_in_smoke="blocked")
    field.run(call_mission, field.a[0], field.a[1], field.hex(label), rolls="6")
    return field


def test_by_ruling_smoke_turns_an_aircraft_back_with_no_flak_and_it_flies_again():
    field = smoky("0301", "Tank 0401, Flak 0501")
    assert sortie(field, "0401", "").rolls == []
    assert "Aair" in field.turn("End End").cups[0]


@pytest.mark.parametrize(("smoke", "flak"), [("0701", []), ("0101", [(2, 4)])])
def test_by_ruling_flak_does_not_fire_out_of_smoke(smoke, flak):
    played = sortie(smoky(smoke, "Tank 0401, Flak 0601"), "0401", "...")
    assert played.pools("flak") == flak


def test_by_ruling_a_stray_into_smoke_hits_nothing_and_an_aircraft_prefers_a_clear_hex():
    field = smoky("0301", "Tank 0401, Foot 0501")
    assert sortie(field, "0501", "1 6", aim(field, "0401")).pools("attack") == []
    field.let_fly(field.a[-1])
    assert bombed(field.play("6 ...")) == ["0501"]


def test_flak_may_hold_its_fire_and_is_then_not_done():
    field = Field(". . . .", "Foot 0101, Plane", "Flak 0401", NO_HQS)
    assert sortie(field, "0401", "6 ...", order(Action.PASS, field.b[0])).pools("flak") == []
    assert not field.b[0].done


@pytest.mark.parametrize(("hexes", "flak"), [(0, [(2, 3)]), (1, [(2, 3)]), (2, [(2, 4)]), (4, [(2, 5)]), (5, [])])
def test_flak_s_distance_to_the_hex_first_chosen_gives_its_band(hexes, flak):
    field = Field(". w . . . . . .", "Foot 0801, Plane", f"Tank 0101, Flak 0{1 + hexes}01", NO_HQS)
    assert sortie(field, "0101", "...").pools("flak") == flak


@pytest.mark.parametrize(("guns", "shots"), [(1, 1), (2, 2), (3, 2)])
def test_one_aa_unit_fires_at_a_sortie_and_is_then_done_until_administration(guns, shots):
    b = ", ".join(["Flak 0501", "Flak 0501", "Flak 0401"][:guns])
    field = Field(". . w . .", "Foot 0101, Plane, Plane", b, NO_HQS)
    miss, bombs = "1 1", "6  1 1 1  6"
    rolls = f"Aair {miss} {bombs}  Aair {miss if shots == 2 else ''} {bombs}"
    assert len(field.turn(f"{rolls}  End End").pools("flak")) == shots
    assert len(field.turn(f"Aair {miss} {bombs}  A1 1 1  End  B1 ...").pools("flak")) == 1


def test_a_disrupted_aa_unit_fires_no_flak():
    field = Field(". . w . .", "Foot 0101, Plane", "Flak 0501", NO_HQS)
    field.b[0].disrupted = True
    assert field.turn("Aair  6  1 1 1  6  End End").pools("flak") == []


@pytest.mark.parametrize(("ruling", "bombs"), [("presses-on", "6  1 1 1  6"), ("aborts", "")])
def test_a_damaged_aircraft_follows_the_ruling_and_comes_back(ruling, bombs):
    field = Field(". . w . .", "Foot 0101, Plane", "Flak 0501", damaged_aircraft=ruling)
    assert len(field.turn(f"Aair  6 1  1  4  {bombs}  A1 B1").pools("attack")) == bool(bombs)
    assert "Aair" in field.turn("A1 B1").cups[0]
