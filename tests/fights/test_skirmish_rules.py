"""Each rule of the whole turn, on scripted dice. A script fails if it has a die too many or too few."""

from math import dist

import pytest

from staging import (
    FAIL,
    KILL,
    MISS,
    PASS,
    SPENT,
    UNARMED,
    WATCHING,
    Told,
    acts,
    at,
    choice_of,
    gives_orders,
    play,
    status,
    table,
)
from warodds.battles.ground.routes import length_of
from warodds.battles.ground.scenario import Initiative
from warodds.battles.victory import NOBODY
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.skirmish.casualties import suffer
from warodds.games.urban_war.rules.skirmish.state import Deed, Doctrine, Phase

GRENADES = {"template": 2.5}
WOUND_FAILS = [10, 1]


def where(model):
    return pytest.approx(model.at)


def standing(fight):
    return [troops.standing.bit_count() for troops in fight.state.troops]


def whole_turn(fight, *rolls):
    fight.state.set(phase=Phase.ORDERS)
    return play(fight, *rolls, until=lambda state: False)


def test_a_model_in_contact_cannot_take_overwatch():
    fight = table([at(10, 10), at(40, 10, foe=0)], [at(40, 11, foe=1), at(10, 38, **UNARMED)])
    gives_orders(fight)
    assert [status(fight, 0, index).order for index in (0, 1)] == ["overwatch", "snap_fire"]


def test_unused_overwatch_is_removed_with_the_new_orders():
    fight = table([at(10, 10, **WATCHING)], [at(10, 20)])
    gives_orders(fight)
    assert status(fight).order == "snap_fire"


def test_initiative_is_rolled_again_on_a_tie_and_the_sides_alternate():
    fight = table([at(10, 10), at(20, 10), at(30, 10)], [at(10, 20)], initiative=Initiative.ROLL)
    told = whole_turn(fight, 5, 5, 3, 8, *[MISS] * 4)
    assert [note.split()[0] for note in told.notes if "shoots" in note] == ["B1", "A1", "A2", "A3"]


def test_a_run_is_twice_mv_plus_cal_and_has_no_shot():
    fight = table([at(10, 0, calibre=1, spare_actions=0, doctrine=Doctrine.RUSH)], [at(10, 20)])
    acts(fight)
    assert where(status(fight)) == (10, 9)


@pytest.mark.parametrize(("doctrine", "y", "need"), [(Doctrine.HOLD, 0, 5), (Doctrine.ADVANCE, 4, 7)])
def test_a_shot_after_a_move_takes_the_penalty_of_its_band(doctrine, y, need):
    fight = table([at(10, 0, doctrine=doctrine)], [at(10, 20)])
    assert acts(fight, MISS).rolls == [("to hit", need)]
    assert where(status(fight)) == (10, y)


def test_a_large_target_is_easier_to_hit():
    assert acts(table([at(10, 0)], [at(10, 20, size=4)]), MISS).rolls == [("to hit", 4)]


def test_a_charge_strikes_first_with_its_bonuses():
    fight = table([at(10, 0, **UNARMED)], [at(10, 9, first_strike=2)])
    assert acts(fight, 5, 5).rolls == [("to hit", 5), ("damage", 5)]
    assert (where(status(fight)), standing(fight), status(fight).foes) == ((10, 8), [1, 0], [])


def test_an_enemy_past_the_reach_of_a_charge_is_only_approached():
    fight = table([at(10, 0, **UNARMED)], [at(10, 9.1)])
    assert acts(fight).notes == ["A1 runs 7.1 inches."]


def test_a_model_in_contact_fights_and_does_not_shoot():
    fight = table([at(10, 10, foe=0)], [at(10, 11, foe=0), at(10, 20)])
    assert acts(fight, MISS, MISS).notes == ["A1 strikes at B1.", "B1 strikes at A1."]


def test_a_lost_combat_brings_a_morale_test():
    fight = table([at(10, 10, foe=0)], [at(10, 11, foe=0, wounds=3)])
    assert acts(fight, KILL, MISS, FAIL).rolls[-1] == ("morale test", 10)
    assert (status(fight, 1).wounds, status(fight, 1).panicked) == (2, True)


def test_the_survivor_of_two_attackers_fights_on():
    fight = table([at(10, 10, foe=0, first_strike=1)], [at(10, 11, foe=0), at(11, 10, foe=0)])
    acts(fight, KILL)
    assert (status(fight).foes, status(fight, 1, 1).foes) == ([1], [0])


@pytest.mark.parametrize(("test", "y", "foe"), [(PASS, 5, []), (FAIL, 10, [0])])
def test_the_enemy_strikes_at_a_break_off_whether_it_works_or_not(test, y, foe):
    fight = table([at(10, 10, foe=0, calibre=1, spare_actions=0)], [at(10, 11, foe=0)])
    told = acts(fight, test, MISS, choices=[choice_of(Deed.BREAK_OFF, goal=(10, 0))])
    assert told.rolls == [("break-off test", 9), ("to hit", 6)]
    assert (where(status(fight)), status(fight).foes, status(fight, 1).foes) == ((10, y), foe, foe)


def test_a_shocked_enemy_lets_a_model_break_off_unharmed():
    fight = table([at(10, 10, foe=0, doctrine=Doctrine.KEEP_AWAY), at(20, 10)], [at(10, 11, foe=0, shocked=True)])
    assert acts(fight, PASS).rolls == [("break-off test", 10)]


def test_a_parting_blow_can_kill():
    fight = table([at(10, 10, foe=0)], [at(10, 11, foe=0)])
    acts(fight, PASS, KILL, choices=[choice_of(Deed.BREAK_OFF, goal=(10, 0))])
    assert (standing(fight)[0], where(status(fight))) == (0, (10, 10))


def test_a_disruption_shot_needs_its_test_and_comes_before_the_enemys_own():
    fight = table([at(10, 0)], [at(10, 20, **WATCHING)])
    assert acts(fight, PASS, KILL).rolls == [("disruption test", 11), ("to hit", 5), ("damage", 6)]
    assert standing(fight)[0] == 0


def test_trying_a_reaction_spends_the_order():
    fight = table([at(10, 0)], [at(10, 10, **WATCHING)])
    assert acts(fight, FAIL, MISS).rolls == [("disruption test", 10), ("to hit", 5)]
    assert status(fight, 1).order is None


def test_an_intercept_is_a_charge_that_ends_the_enemys_action():
    fight = table([at(10, 0)], [at(10, 8, **UNARMED | WATCHING)])
    assert acts(fight, PASS, MISS, MISS).rolls == [("intercept test", 10), ("to hit", 5), ("to hit", 6)]
    assert (where(status(fight, 1)), status(fight).foes) == ((10, 1), [0])


def test_a_failed_intercept_goes_nowhere():
    fight = table([at(10, 0)], [at(10, 8, **UNARMED | WATCHING)])
    acts(fight, FAIL, MISS)
    assert (where(status(fight, 1)), status(fight, 1).order) == ((10, 8), None)


def test_shock_from_a_disruption_shot_stops_a_charge():
    fight = table([at(10, 0, **UNARMED)], [at(10, 8, **WATCHING)])
    acts(fight, PASS, WOUND_FAILS, FAIL)
    assert (where(status(fight)), status(fight).foes, status(fight).shocked) == ((10, 6), [], True)


@pytest.mark.parametrize("order", ["overwatch", "snap_fire"])
def test_an_unspent_order_can_be_spent_to_evade_a_template(order):
    fight = table([at(10, 0, **GRENADES)], [at(10, 20, range=12, order=order)])
    assert acts(fight, PASS, 10).rolls == [("evade test", 10), ("to hit", 5)]
    assert (dist((10, 20), status(fight, 1).at), status(fight, 1).order) == (4, None)


def test_a_failed_evade_still_spends_the_order():
    fight = table([at(10, 0, **GRENADES)], [at(10, 20, range=12)])
    acts(fight, FAIL, MISS)
    assert (where(status(fight, 1)), status(fight, 1).order) == ((10, 20), None)


def test_one_hit_strikes_every_model_under_the_template_and_no_other():
    fight = table([at(10, 0, **GRENADES)], [at(10, 20, **SPENT), at(12, 20.1, **SPENT), at(15, 21, **SPENT)])
    told = acts(fight, 10, 1, PASS, 1, PASS)
    assert [note for note in told.notes if "under" in note] == [
        "B1 is under the template.",
        "B2 is under the template.",
    ]


def test_those_killed_by_one_template_do_not_test_for_each_other():
    fight = table([at(10, 0, **GRENADES)], [at(10, 20, **SPENT), at(12, 20.1, **SPENT), at(15, 21, **SPENT)])
    assert [label for label, _ in acts(fight, 10, 10, 10, PASS, PASS).rolls].count("morale test") == 2


def test_a_second_charger_finds_its_own_place_in_base_contact():
    fight = table([at(10, 2, **UNARMED), at(10, 7, foe=0)], [at(10, 8, foe=1)])
    acts(fight, MISS, MISS)
    charger = status(fight).at
    assert (dist(charger, (10, 8)), dist(charger, (10, 7))) == pytest.approx((1, 1), abs=0.001)


def test_a_template_hits_friends_too():
    fight = table([at(10, 0, **GRENADES), at(11, 20, **SPENT)], [at(10, 20, **SPENT)])
    acts(fight, 10, 10, 10, choices=[choice_of(Deed.MOVE, goal=(10, 0)), choice_of(Deed.SHOOT, target=0, gun=0)])
    assert standing(fight) == [1, 0]


def test_a_template_at_an_unseen_target_is_speculative_fire():
    fight = table([at(10, 0, **GRENADES)], [at(10, 20, **SPENT)], buildings=[(10, 10)])
    assert acts(fight, MISS).rolls == [("to hit", 6)]


def test_a_building_blocks_direct_fire_and_is_walked_round():
    fight = table([at(10, 0)], [at(10, 20)], buildings=[(10, 10)])
    assert acts(fight).rolls == []
    fight = table([at(10, 7, move=20)], [at(50, 50)], buildings=[(10, 10)])
    acts(fight, choices=[choice_of(Deed.MOVE, goal=(10, 13))])
    covered = length_of(fight.state.action.route)
    assert (where(status(fight)), covered) == ((10, 13), pytest.approx(2 * dist((0, 0), (2.4, 0.6)) + 4.8))


@pytest.mark.parametrize(
    ("walls", "save"),
    [
        ([("fragile", 10, 19)], 8),
        ([("solid", 10, 19)], 6),
        ([("fragile", 10, 19), ("solid", 10, 12)], 6),
        ([("solid", 10, 1.3)], 6),
        ([("solid", 10, 1.25)], None),
        ([("solid", 20, 19)], None),
    ],
)
def test_cover_is_the_best_wall_in_the_way_unless_it_is_within_an_inch_of_the_shooter(walls, save):
    told = acts(table([at(10, 0)], [at(10, 20, **UNARMED)], walls), 10, *([1] if save else []), 10)
    assert dict(told.rolls).get("cover save") == save


@pytest.mark.parametrize(("test", "target"), [(PASS, "B2"), (FAIL, "B1")])
def test_any_target_but_the_nearest_takes_a_test(test, target):
    fight = table([at(10, 0)], [at(10, 10, toughness=9, **UNARMED), at(20, 10, **UNARMED)])
    told = acts(fight, test, MISS)
    assert told.rolls[0] == ("target selection", 10)
    assert told.notes[-1].startswith(f"A1 shoots at {target}")


def test_a_primary_target_in_cover_is_easier_to_pass_over():
    fight = table([at(10, 0)], [at(10, 10, **UNARMED), at(25, 10, **UNARMED)], [("solid", 10, 9)])
    assert acts(fight, PASS, MISS).rolls[0] == ("target selection", 8)


def test_a_hidden_or_engaged_enemy_is_not_the_primary_target():
    enemies = [at(10, 10, **UNARMED), at(20, 1, foe=1), at(25, 10, **UNARMED)]
    fight = table([at(10, 0), at(21, 1, foe=1)], enemies, buildings=[(10, 6)])
    assert acts(fight, MISS).notes[0].startswith("A1 shoots at B3")


def test_a_hit_that_does_not_kill_brings_a_shock_test_once():
    fight = table([at(10, 0)], [at(10, 20)])
    assert acts(fight, WOUND_FAILS, FAIL).rolls[-1] == ("shock test", 10)
    assert status(fight, 1).shocked
    assert acts(fight, WOUND_FAILS).rolls[-1] == ("damage", 6)


def test_a_shocked_model_only_walks_and_then_recovers():
    fight = table([at(10, 0, shocked=True, calibre=2, doctrine=Doctrine.ADVANCE)], [at(10, 8)])
    assert acts(fight).rolls == []
    assert (where(status(fight)), status(fight).shocked, status(fight).spare_actions) == ((10, 4), False, 2)


def test_a_shocked_model_may_fight_on_but_does_not_strike_back():
    assert len(acts(table([at(10, 10, foe=0, shocked=True)], [at(10, 11, foe=0)]), MISS, MISS).rolls) == 2
    assert len(acts(table([at(10, 10, foe=0)], [at(10, 11, foe=0, shocked=True)]), MISS).rolls) == 1


def test_a_shocked_model_on_overwatch_can_only_evade():
    assert acts(table([at(10, 0)], [at(10, 10, shocked=True, **WATCHING)]), MISS).rolls == [("to hit", 5)]
    fight = table([at(10, 0, **GRENADES)], [at(10, 10, shocked=True, **WATCHING)])
    assert acts(fight, PASS, MISS).rolls[0] == ("evade test", 10)
    assert not status(fight, 1).shocked


def test_losing_half_of_the_wounds_brings_a_morale_test():
    fight = table([at(10, 0)], [at(10, 20, wounds=4)])
    assert acts(fight, KILL, PASS).rolls[-1] == ("shock test", 10)
    assert acts(fight, KILL, PASS, FAIL).rolls[-1] == ("morale test", 10)
    assert status(fight, 1).panicked


def test_a_death_shakes_friends_within_9_inches_who_are_not_in_melee():
    friends = [at(10, 10), at(10, 19), at(10, 19.1), at(15, 15, foe=1)]
    fight = table([at(10, 0), at(16, 15, foe=3)], friends)
    acts(fight, KILL, FAIL)
    assert [status(fight, 1, index).panicked for index in (1, 2, 3)] == [True, False, False]


@pytest.mark.parametrize(("test", "need"), [(PASS, 5), (FAIL, 7)])
def test_a_panicked_model_tries_to_rally_and_shoots_at_minus_2_if_it_fails(test, need):
    fight = table([at(10, 0, panicked=True)], [at(10, 20)])
    assert acts(fight, test, MISS).rolls == [("rally test", 10), ("to hit", need)]


def test_a_panicked_model_does_not_charge():
    fight = table([at(10, 0, panicked=True, **UNARMED)], [at(10, 6)])
    assert acts(fight, FAIL).rolls == [("rally test", 10)]
    assert status(fight).foes == []


@pytest.mark.parametrize(
    ("commander", "need"),
    [(at(19, 0), 9), (at(19.1, 0), 10), (at(19, 0, panicked=True), 10)],
)
def test_a_steady_commander_within_9_inches_adds_one_to_cd(commander, need):
    fight = table([at(10, 0, panicked=True), commander | {"commander": True}], [at(10, 20)])
    assert acts(fight, PASS, MISS).rolls[0] == ("rally test", need)


def test_a_dead_commander_helps_nobody():
    fight = table([at(10, 0, panicked=True), at(19, 0, commander=True)], [at(10, 20)])
    Told(suffer, fight, fight.sides[0].models[1], Health(0, False, False))
    fight.state.troops[0].set(fallen=0)
    assert acts(fight, PASS, MISS).rolls[0] == ("rally test", 10)


def test_a_commander_is_helped_neither_by_itself_nor_by_another():
    fight = table([at(10, 0)], [at(10, 20, commander=True), at(12, 21, commander=True)])
    assert acts(fight, WOUND_FAILS, PASS).rolls[-1] == ("shock test", 10)


def test_each_point_of_cal_is_one_supplementary_action_in_the_game():
    fight = table([at(10, 0, calibre=2)], [at(10, 20)])
    assert [len(acts(fight, *[MISS] * shots).rolls) for shots in (2, 2, 1)] == [2, 2, 1]


@pytest.mark.parametrize(
    ("enemy", "holder"), [(at(10, 50), 0), (at(12, 10, foe=0), NOBODY), (at(12, 10, foe=0, panicked=True), 0)]
)
def test_the_objective_is_held_only_if_no_steady_enemy_is_on_it(enemy, holder):
    engaged = "foe" in enemy
    fight = table([at(11, 10, **UNARMED)], [enemy | UNARMED], objective=(10, 10, 3))
    rally = [FAIL] if enemy.get("panicked") else []
    whole_turn(fight, *([MISS, MISS, *rally, MISS, MISS] if engaged else []))
    assert fight.state.victory.holder == holder
