"""The rules, and not the doctrines, say what a side may choose."""

import pytest

from hex_staging import NO_HQS, Field, order
from warodds.games.nations_at_war.rules.firefight.choices import Order, list_choices
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, REDUCED_HQ, Action, Decision
from warodds.games.nations_at_war.rules.firefight.turn import activate, awaits_decision

OPEN = ". . . . . . . / . . . . . . ."


def activated(field, rolls=""):
    field.run(activate, 0, 0, rolls=rolls)
    return field


def may_move(drawn, a, b, path, move, *, movers=1, **marks):
    field = Field(drawn, a, b, NO_HQS)
    for piece in field.a:
        piece.set(move=move, **marks)
    field.let_act(*field.a)
    return field.allows(field.move(field.a[:movers], path))


@pytest.mark.parametrize(
    ("drawn", "unit", "path", "least"),
    [
        (". w w . . .", "Tank", "0201 0301", 4),
        (". w w . . .", "Foot", "0201 0301", 2),
        ("= w= w= . . .", "Tank", "0201 0301", 2),
        (". wh . . . .", "Tank", "0201", 1),
    ],
)
def test_a_move_needs_its_points(drawn, unit, path, least):
    assert [may_move(drawn, f"{unit} 0101", "Tank 0601", path, move) for move in (least - 1, least)] == [False, True]


def test_nobody_passes_through_water_or_a_full_hex_or_leaves_the_map():
    assert not may_move(". ~ . .", "Tank 0101", "Tank 0401", "0201 0301", 9)
    assert not may_move(OPEN, "Tank 0101, Foot 0201, Foot 0201", "Tank 0701", "0201 0301", 9)
    assert may_move(OPEN, "Tank 0101, Foot 0201", "Tank 0701", "0201 0301", 9)
    field = Field(OPEN, "Tank 0101", "Tank 0701")
    field.a[0].move = 9
    field.let_act(*field.a)
    assert [path for path in range(-1, 9) if field.allows(order(Action.MOVE, field.a[0], where=path))] == [1, 2]


def test_two_move_together_only_from_one_hex_and_if_each_can_pay():
    assert may_move(". w w .", "Foot 0101, Foot 0101", "Tank 0401", "0201 0301", 2, movers=2)
    assert not may_move(". w w .", "Foot 0101, Tank 0101", "Tank 0401", "0201 0301", 2, movers=2)
    assert not may_move(OPEN, "Foot 0101, Foot 0102", "Tank 0701", "0201", 2, movers=2)
    assert not may_move(OPEN, "Foot 0101, Foot 0101, Foot 0201", "Tank 0701", "0201", 2, movers=2)


@pytest.mark.parametrize(
    ("drawn", "a", "b", "path", "move", "allowed"),
    [
        (OPEN, "Foot", "Foot 0301", "0201 0301", 2, True),
        (OPEN, "Foot", "Foot 0301", "0201 0301", 1, False),
        (OPEN, "Tank", "Foot 0201", "0201 0301", 3, True),
        (OPEN, "Tank", "Foot 0201", "0201 0301", 2, False),
        (OPEN, "Foot", "Foot 0201", "0201 0301", 9, False),
        (OPEN, "Tank", "Tank 0201", "0201 0301", 9, False),
        (". c . .", "Tank", "Foot 0201", "0201 0301", 9, False),
        (OPEN, "Tank", "Foot 0201, Foot 0301", "0201 0301", 9, False),
    ],
)
def test_an_enemy_hex_is_entered_only_by_one_assault_or_overrun(drawn, a, b, path, move, allowed):
    assert may_move(drawn, f"{a} 0101", b, path, move) == allowed


@pytest.mark.parametrize(
    ("drawn", "enemy", "path", "allowed"),
    [
        (OPEN, "0701", "0201 0101", True),
        (OPEN, "0701", "0401", False),
        (OPEN, "0701", "0201 0301", False),
        (". . . . w . .", "0701", "0401", True),
        (OPEN, "0401", "0401", False),
    ],
)
def test_a_disrupted_unit_moves_but_never_towards_an_enemy_in_sight(drawn, enemy, path, allowed):
    assert may_move(drawn, "Foot 0301", f"Foot {enemy}", path, 3, disrupted=True) == allowed


@pytest.mark.parametrize(
    ("drawn", "enemy", "rolls", "allowed"),
    [
        (OPEN, "Foot 0501", "1 1", True),
        (OPEN, "Foot 0601", "1 1", False),
        (OPEN, "Tank 0401", "1 1", False),
        (". w .", "Foot 0301", "1 1", False),
    ],
)
def test_fire_needs_range_and_sight(drawn, enemy, rolls, allowed):
    field = activated(Field(drawn, "Foot 0101", enemy, NO_HQS), rolls)
    assert field.allows(order(Action.FIRE, field.a[0], field.b[0])) == allowed


def test_only_a_good_unit_in_command_of_the_active_formation_fires_and_only_once_and_at_a_unit():
    a = "Tank 0101, Tank 0101, Tank 0201, Tank 0701, Tank 0301, Tank 0301, Tank 0302"
    field = Field(OPEN, a, "Tank 0502, Foot 0502, Plane")
    field.a[2].disrupted = True
    field.eliminate(field.b[1])
    activated(field, "6 6  6 6")
    assert [field.allows(order(Action.FIRE, piece, field.b[0])) for piece in field.a] == [True, True] + [False] * 5
    assert [field.allows(order(Action.FIRE, field.a[0], target)) for target in field.b] == [True, False, False]
    field.step("...", order(Action.FIRE, field.a[1], field.b[0]))
    assert [field.allows(order(Action.FIRE, piece, field.b[0])) for piece in field.a[:2]] == [True, False]


@pytest.mark.parametrize(("unit", "other"), [(-1, ABSENT), (ABSENT, ABSENT), (99, 0), (0, -1), (0, 99)])
def test_a_choice_that_names_no_counter_is_refused(unit, other):
    field = activated(Field(OPEN, "Tank 0101", "Tank 0701"))
    assert not any(field.allows(Order(action, unit, other, 1)) for action in Action)


def test_missions_come_before_any_action_and_a_spotter_has_two_calls():
    field = activated(Field(". . . . w . .", "Tank 0101, Foot 0101" + ", Barrage" * 3, "Tank 0401"))
    tank, foot, *missions = field.a

    def call(spotter, mission, label="0401"):
        return order(Action.CALL, spotter, mission, field.hex(label).number)

    assert not field.allows(order(Action.FIRE, tank, field.b[0]))
    calls = call(tank, missions[0]), call(foot, missions[0]), call(tank, foot), call(tank, missions[0], "0601")
    assert list(map(field.allows, calls)) == [True, False, False, False]
    field.step("1", call(tank, missions[0]))
    assert [field.allows(call(tank, each)) for each in missions] == [False, True, True]
    field.step("1", call(tank, missions[1]))
    assert (field.allows(call(tank, missions[2])), field.allows(order(Action.FIRE, tank, field.b[0]))) == (False, True)


def test_a_side_that_calls_no_more_missions_cannot_go_back_to_them():
    field = activated(Field(OPEN, "Tank 0101, Scout 0101, Barrage", "Tank 0401"))
    field.step("", order(Action.PASS, field.a[0]))
    assert not field.allows(order(Action.CALL, field.a[1], field.a[2], field.b[0].hex))


def test_opportunity_fire_is_the_enemy_s_decision_at_each_hex_and_only_at_a_mover():
    field = Field(OPEN, "Tank 0101, Tank 0102", "Tank 0701", NO_HQS)
    field.a[0].move = 2
    field.let_act(field.a[0])
    field.step("", field.move(field.a[:1], "0201 0301"))
    assert [field.allows(order(Action.FIRE, field.b[0], target)) for target in field.a] == [True, False]
    assert (field.fight.state.side, field.fight.state.decision) == (1, Decision.OPPORTUNITY_FIRE)
    field.step("", order(Action.PASS, field.b[0]))
    assert (field.where(field.a[0]), field.b[0].done) == ("0301", False)
    assert field.step("1 1 1", order(Action.FIRE, field.b[0], field.a[0])).pools("attack") == [(3, 4)]


def test_after_half_a_move_a_unit_may_fire_or_not_but_moves_no_further():
    field = Field(OPEN, "Tank 0101", "Tank 0701", NO_HQS)
    field.a[0].move, field.b[0].done = 4, True
    field.let_act(*field.a)
    field.step("", field.move(field.a, "0201"))
    orders = order(Action.FIRE, *field.a, *field.b), order(Action.PASS, *field.a), field.move(field.a, "0301")
    assert list(map(field.allows, orders)) == [True, True, False]


@pytest.mark.parametrize(("attack", "allowed"), [("1 1", True), ("6 1  1", False)])
def test_a_recon_unit_that_its_own_barrage_disrupts_calls_no_more(attack, allowed):
    field = activated(Field(OPEN, "Scout 0101, Barrage, Barrage", "Tank 0701", NO_HQS), "1 1")
    scout, first, second = field.a
    field.step(f"2  {attack}", order(Action.CALL, scout, first, scout.hex))
    assert field.allows(order(Action.CALL, scout, second, field.b[0].hex)) == allowed


@pytest.mark.parametrize(("escape", "allowed"), [(2, True), (1, False)])
def test_nor_does_a_unit_that_loses_its_hq_to_it(escape, allowed):
    field = activated(Field(OPEN, "Foot 0101, Barrage, Barrage", "Tank 0701"))
    foot, first, second = field.a
    foot.hq = REDUCED_HQ
    field.step(f"2  6 1  {escape}", order(Action.CALL, foot, first, foot.hex))
    assert field.allows(order(Action.CALL, foot, second, field.b[0].hex)) == allowed


def test_the_action_of_a_unit_lost_to_its_own_barrage_does_not_pass_to_the_enemy():
    field = activated(Field(OPEN, "Tank 0101, Foot 0401, Barrage", "Tank 0701, Tank 0702, Plane"))
    tank, foot, barrage = field.a
    foot.set(sides=1)
    field.play("2  6 6", order(Action.CALL, tank, barrage, foot.hex), order(Action.PASS, tank))
    field.let_fly(field.b[2])
    field.step("3  1", order(Action.AIM, field.b[2], where=field.hex("0302").number))
    assert not awaits_decision(field.fight.state)


def test_a_sortie_is_listed_against_the_enemy_s_hexes_and_a_stray_against_the_neighbouring_ones():
    field = Field(OPEN, "Tank 0101, Plane", "Tank 0701, Tank 0502")

    def listed():
        assert awaits_decision(field.fight.state)
        list_choices(field.fight, choices := field.fight.choices)
        return {f"{field.board.hexes[each.where].label:04}" for each in choices.listed[: choices.count]}

    field.let_fly(field.a[1])
    assert listed() == {"0701", "0502"}
    field.step("1", order(Action.AIM, field.a[1], where=field.b[0].hex))
    assert listed() == {"0601", "0602", "0702"}
