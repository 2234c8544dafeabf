"""Fire on the map: bands, concealment, hills and wrecks. A Tank has one die of armour."""

import pytest

from hex_staging import NO_HQS, Field, state


def defence_dice(field, target=0):
    played = field.fire(field.a[0], field.b[target], "6 ...")
    return sum(dice for dice, _ in played.pools("defence"))


@pytest.mark.parametrize(("hexes", "need"), [(3, 3), (4, 4), (6, 4), (7, 5), (12, 5)])
def test_the_distance_gives_the_band(hexes, need):
    field = Field(". " * 13, "Tank 0101", f"Tank {1 + hexes:02}01", NO_HQS)
    assert field.fire(field.a[0], field.b[0], "1 1 1").pools("attack") == [(3, need)]
    assert field.a[0].done


def test_nobody_fires_beyond_double_range_or_out_of_sight():
    assert Field(". " * 14, "Tank 0101", "Tank 1401").activate("A").rolls == []
    assert Field(". w .", "Tank 0101", "Tank 0301").activate("A").rolls == []


def test_ap_is_for_hard_targets_he_for_soft_and_a_reduced_unit_turns_over():
    field = Field(". . . . .", "Tank 0101", "Tank 0501, Foot 0501", NO_HQS)
    pools = []
    for sides in (2, 1):
        field.a[0].sides = sides
        pools += [field.fire(field.a[0], target, "...").pools("attack")[0][0] for target in field.b]
    assert pools == [3, 2, 2, 1]


@pytest.mark.parametrize(
    ("rolls", "result"), [("6 1 1  1", "disrupted"), ("6 6 1  1", "reduced-disrupted"), ("6 6 6  1", "eliminated")]
)
def test_fire_strikes_one_unit_of_a_stack(rolls, result):
    field = Field(". . . . .", "Tank 0101", "Tank 0501, Tank 0501", NO_HQS)
    field.fire(field.a[0], field.b[1], rolls)
    assert [state(piece) for piece in field.b] == ["full", result]


@pytest.mark.parametrize(
    ("terrain", "soft", "hard"),
    [(".", (0, 0), (1, 1)), ("c", (2, 1), (1, 1)), ("r", (2, 1), (3, 2)), ("w", (2, 1), (3, 2)), ("t", (3, 2), (3, 2))],
)
def test_terrain_conceals_a_unit_until_it_is_done(terrain, soft, hard):
    def dice(unit, done):
        field = Field(f". . . {terrain}", "Tank 0101", f"{unit} 0401", NO_HQS)
        field.b[0].done = done
        return defence_dice(field)

    assert [(dice(unit, False), dice(unit, True)) for unit in ("Foot", "Tank")] == [soft, hard]


@pytest.mark.parametrize(("disrupted", "dice"), [(False, 1), (True, 2)])
def test_only_a_good_enemy_next_to_it_reveals_a_unit(disrupted, dice):
    field = Field(". . . w", "Tank 0101, Foot 0301", "Foot 0401", NO_HQS)
    field.a[1].disrupted = disrupted
    assert defence_dice(field) == dice


@pytest.mark.parametrize(
    ("watcher", "marks", "between", "dice"),
    [
        ("Scout 0701", {}, ".", 1),
        ("Scout 0701", {"done": True}, ".", 1),
        ("Scout 0801", {}, ".", 2),
        ("Scout 0701", {"disrupted": True}, ".", 2),
        ("Scout 0701", {"out_of_command": True}, ".", 2),
        ("Scout 0701", {}, "w", 2),
        ("Tank 0701", {}, ".", 2),
    ],
)
def test_a_good_recon_unit_in_command_reveals_what_it_sees_within_four_hexes(watcher, marks, between, dice):
    field = Field(f". . w . {between} . . .", f"Tank 0101, {watcher}", "Foot 0301", NO_HQS)
    field.a[1].set(**marks)
    assert defence_dice(field) == dice


@pytest.mark.parametrize(("drawn", "dice"), [(". . h", 1), ("h . h", 0), ("h . .", 0)])
def test_a_hill_gives_a_die_only_against_fire_from_ground_level(drawn, dice):
    assert defence_dice(Field(drawn, "Tank 0101", "Foot 0301", NO_HQS)) == dice


@pytest.mark.parametrize(("lost", "concealed", "done"), [("Tank", 2, 1), ("Flak", 2, 1), ("Foot", 0, 0)])
def test_a_hard_unit_s_wreck_conceals_and_gives_a_die(lost, concealed, done):
    for is_done, dice in ((False, concealed), (True, done)):
        field = Field(". . .", "Tank 0101", f"{lost} 0301, Veteran 0301", NO_HQS)
        field.eliminate(field.b[0])
        field.b[1].done = is_done
        assert defence_dice(field, target=1) == dice


def test_two_wrecks_in_a_hex_count_as_one():
    field = Field(". . . .", "Tank 0101", "Tank 0301, Tank 0301, Foot 0401", NO_HQS)
    field.eliminate(field.b[0])
    field.eliminate(field.b[1])
    field.a[0].done = True
    field.order([field.b[2]], "0301")
    assert defence_dice(field, target=2) == 1


def test_a_hard_unit_has_at_most_two_bonus_dice():
    assert defence_dice(Field(". . wh", "Tank 0101", "Tank 0301", NO_HQS)) == 3


def test_an_improved_position_cancels_a_hit():
    field = Field(". . i", "Tank 0101", "Foot 0301", NO_HQS)
    field.fire(field.a[0], field.b[0], "6 6")
    assert state(field.b[0]) == "disrupted"
