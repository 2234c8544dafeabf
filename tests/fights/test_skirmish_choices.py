"""What the skirmish's rules allow a player, whatever its doctrine, and what may interrupt a move."""

from math import dist

import pytest

from army_lists import army_list
from staging import FAIL, KILL, MISS, PASS, SPENT, UNARMED, WATCHING, acts, at, choice_of, play, status, table
from warodds.battles.ground.measuring import Point
from warodds.battles.ground.routes import Route, end_of, plan_route
from warodds.battles.ground.scenario import Span
from warodds.battles.ground.terrain import Ground, add_piece
from warodds.games.urban_war.rules.skirmish.state import Deed, Phase
from warodds.games.urban_war.skirmish.fight import SEQUENCE

WOUND_FAILS = [10, 1]
STAY = choice_of(Deed.MOVE, goal=(10, 0))


def reach(fight, phase, *rolls, choices=()):
    """Play A1's activation as far as a decision of that kind."""
    play(fight, *rolls, choices=[choice_of(Deed.ACTIVATE), *choices], until=lambda state: state.phase == phase)
    return fight


def listed(fight):
    SEQUENCE.list_choices(fight, fight.choices)
    return fight.choices.listed[: fight.choices.count]


def deeds(fight):
    return {each.deed.name.lower() for each in listed(fight)}


@pytest.mark.parametrize(
    ("own", "enemy", "allowed"),
    [
        ({}, at(10, 9), "move run charge"),
        ({}, at(10, 9.1), "move run"),
        ({}, at(16, 6), "move run"),
        ({"shocked": True}, at(10, 9), "move"),
        ({"panicked": True}, at(10, 9), "move run"),
        ({"foe": 0}, at(10, 1), "fight break_off"),
        ({"foe": 0, "shocked": True}, at(10, 1), "fight"),
    ],
)
def test_shock_panic_contact_reach_and_sight_limit_an_action(own, enemy, allowed):
    fight = table([at(10, 0, **own)], [enemy], buildings=[(13, 3)])
    assert deeds(reach(fight, Phase.ACTING, *[FAIL] * ("panicked" in own))) == set(allowed.split())


def test_only_a_model_with_a_snap_fire_order_activates():
    fight = table([at(10, 0, **SPENT), at(12, 0), at(14, 0, **WATCHING), at(16, 0)], [at(10, 20)])
    assert [each.unit for each in listed(fight)] == [1, 3]
    assert not any(SEQUENCE.is_legal(fight, choice_of(Deed.ACTIVATE, unit)) for unit in (-1, 0, 2, 4, 99))


def test_no_player_may_put_a_model_in_contact_on_overwatch():
    fight = table([at(10, 10), at(40, 10, foe=0)], [at(40, 11)])
    fight.state.set(phase=Phase.ORDERS)
    assert [each for each in range(8) if SEQUENCE.is_legal(fight, choice_of(Deed.ORDER, watchers=each))] == [0, 1]


@pytest.mark.parametrize(("own", "targets"), [({}, [0]), ({"template": 2}, [0, 1])])
def test_only_an_indirect_weapon_fires_speculatively_and_none_past_its_range_or_into_a_melee(own, targets):
    enemies = [at(10, 24), at(20, 10), at(10, 24.1), at(4, 10, foe=1)]
    fight = reach(table([at(10, 0, **own), at(3, 10)], enemies, buildings=[(15, 5)]), Phase.SHOOTING, choices=[STAY])
    assert [each.target for each in listed(fight) if each.deed == Deed.SHOOT] == targets


def test_after_a_failed_target_selection_it_is_the_primary_target_or_nothing():
    fight = reach(table([at(10, 0)], [at(10, 10), at(10, 20)]), Phase.SHOOTING, choices=[STAY])
    play(fight, FAIL, choices=[choice_of(Deed.SHOOT, target=1, gun=0)], until=lambda state: state.shot.targets == 1)
    assert [(each.deed, each.target) for each in listed(fight)] == [(Deed.PASS, -1), (Deed.SHOOT, 0)]


def test_no_goal_takes_a_move_past_its_allowance_or_off_the_table():
    fight = reach(table([at(10, 0)], [at(50, 50)]), Phase.ACTING)
    assert not any(SEQUENCE.is_legal(fight, choice_of(Deed.MOVE, goal=(10, y))) for y in (-1, 61, float("nan")))
    play(fight, choices=[choice_of(Deed.MOVE, goal=(10, 60))])
    assert status(fight).at == (10, 4)


def test_a_supplementary_action_may_be_any_action_or_none():
    fight = table([at(10, 0, calibre=1)], [at(10, 8)])
    play(fight, MISS, choices=[STAY], until=lambda state: state.action.is_supplementary)
    assert deeds(fight) == {"pass", "move", "run", "charge"}
    play(fight, choices=[choice_of(Deed.RUN, goal=(60, 0))])
    assert (status(fight).at, status(fight).spare_actions) == ((19, 0), 0)


def test_a_model_that_has_acted_may_evade_as_a_supplementary_action():
    fight = table([at(10, 0, template=2)], [at(10, 20, calibre=1, **SPENT)])
    told = acts(fight, PASS, 10, choices=[choice_of(Deed.EVADE, goal=(10, 30))])
    assert told.rolls == [("evade test", 9), ("to hit", 5)]
    assert (status(fight, 1).at, status(fight, 1).spare_actions) == ((10, 24), 0)


def street(watcher):
    """A1 runs 15 inches from behind one building to behind the next. B1 sees it only in the gap between them."""
    return table([at(12, 10, move=7, calibre=1, spare_actions=0)], [watcher], buildings=[(17, 13.5), (23, 13.5)])


CROSS = choice_of(Deed.RUN, goal=(27, 10))


def test_a_model_that_crosses_a_street_from_cover_to_cover_can_be_shot_only_on_the_way():
    fight = reach(street(at(20, 13.4, **WATCHING)), Phase.REACTING, choices=[CROSS])
    legal = [step for step in range(16) if SEQUENCE.is_legal(fight, choice_of(Deed.DISRUPT, gun=0, step=step))]
    assert [12 + step for step in legal] == [19, 20, 21]


@pytest.mark.parametrize(
    ("rolls", "x", "wounds"),
    [([PASS, KILL], 20, 0), ([PASS, WOUND_FAILS, FAIL], 20, 1), ([PASS, WOUND_FAILS, PASS], 27, 1), ([FAIL], 27, 1)],
)
def test_death_or_shock_stops_it_there(rolls, x, wounds):
    fight = street(at(20, 13.4, **WATCHING))
    acts(fight, *rolls, choices=[CROSS, choice_of(Deed.DISRUPT, gun=0, step=8)])
    assert (status(fight).at, status(fight).wounds) == (pytest.approx((x, 10)), wounds)


def test_so_does_an_intercept():
    fight = street(at(20, 13.4, **WATCHING | UNARMED))
    acts(fight, PASS, MISS, MISS, choices=[CROSS])
    assert 19 <= status(fight).at[0] <= 21
    assert (status(fight).foes, dist(status(fight).at, status(fight, 1).at)) == ([0], pytest.approx(1, abs=1e-4))


def test_the_doctrines_take_that_shot():
    assert acts(street(at(20, 30, **WATCHING)), FAIL, choices=[CROSS]).rolls == [("disruption test", 11)]


def test_a_second_watcher_cannot_go_back_to_where_the_model_was():
    fight = table([at(10, 0)], [at(10, 20, **WATCHING), at(12, 20, **WATCHING)])
    moves = [choice_of(Deed.RUN, goal=(10, 8)), choice_of(Deed.DISRUPT, gun=0, step=9)]
    play(fight, FAIL, choices=moves, until=lambda state: state.troops[1].overwatch == 2)
    assert {(each.unit, each.step) for each in listed(fight) if each.deed == Deed.DISRUPT} == {(1, 9), (1, 15)}


def test_a_charge_stops_where_its_model_panics():
    fight = table([at(10, 0, wounds=2, **UNARMED)], [at(10, 8, **WATCHING)])
    acts(fight, PASS, KILL, PASS, FAIL, choices=[choice_of(Deed.DISRUPT, gun=0, step=5)])
    assert (status(fight).at, status(fight).foes) == (pytest.approx((10, 2)), [])


def gassed(*others, hits=True):
    """A1 has fired a lingering template of 2 inches at B1, which stands unharmed at (10, 20)."""
    fight = table([at(10, 0, template=2, lingering=True)], [at(10, 20, **SPENT), *others])
    acts(fight, *([WOUND_FAILS, PASS] if hits else [MISS]), choices=[STAY, choice_of(Deed.SHOOT, target=0, gun=0)])
    return fight


@pytest.mark.parametrize(
    ("start", "goal", "rolls", "end"),
    [
        ((6, 20), (13.5, 20), [10, PASS], (8, 20)),
        ((6, 20), (13.5, 20), [1, FAIL], (8, 20)),
        ((6, 20), (13.5, 20), [1, PASS], (13.5, 20)),
        ((6, 22.1), (13.5, 22.1), [], (13.5, 22.1)),
    ],
)
def test_a_lingering_template_hits_a_model_that_enters_it_once(start, goal, rolls, end):
    fight = gassed(at(*start))
    assert (runs(fight, 1, goal, *rolls)[:1], status(fight, 1, 1).at) == (
        [("damage", 6)] * bool(rolls),
        pytest.approx(end),
    )


def runs(fight, index, goal, *rolls):
    fight.state.set(phase=Phase.ACTIVATING, side=1).troops[1].set(snap_fire=1 << index)
    return play(fight, *rolls, choices=[choice_of(Deed.RUN, index, goal)]).rolls


def test_it_hits_a_model_that_stays_under_it_and_not_one_that_leaves():
    assert runs(gassed(), 0, (10, 20), 10) == [("damage", 6)]
    assert runs(gassed(), 0, (10, 25)) == []


def test_one_from_overwatch_does_not_hit_its_target_twice():
    fight = table([at(10, 0)], [at(10, 20, template=2, lingering=True, **WATCHING)])
    choices = [choice_of(Deed.RUN, goal=(10, 8)), choice_of(Deed.DISRUPT, gun=0, step=15)]
    rolls = acts(fight, PASS, WOUND_FAILS, PASS, choices=choices).rolls
    assert ([label for label, _ in rolls].count("damage"), fight.state.troops[1].markers.standing) == (1, 1)


def test_it_does_not_linger_after_a_miss_or_into_the_next_turn():
    assert runs(gassed(hits=False), 0, (10, 20)) == []
    fight = gassed()
    fight.state.victory.set(turn_limit=2)
    play(fight, until=lambda state: state.turn == 2)
    assert runs(fight, 0, (10, 20)) == []


@pytest.mark.parametrize(("x", "across"), [(0, Span(0, 10)), (30, Span(20, 30))])
@pytest.mark.parametrize(("start", "goal"), [(5, 25), (25, 5)])
def test_a_building_that_touches_the_edge_is_rounded_on_the_table(x, across, start, goal):
    ground, route = Ground().set(width=30, depth=30), Route()
    add_piece(ground, across, Span(10, 20), ["blocks"])
    plan_route(ground.terrain, route, Point(x, start), Point(x, goal), 100.0)
    assert end_of(route) == (x, goal)
    assert all(0 <= stop.x <= 30 for stop in route.stops)


@pytest.mark.parametrize(("change", "gap", "allowed"), [("+2", 13, True), ("+2", 13.1, False), ("-1", 7.1, False)])
def test_a_rule_for_mv_sets_the_reach_of_an_intercept_before_the_model_has_ever_activated(change, gap, allowed):
    kit = army_list([f"Gait | self | mv | {change} |"], Watcher={"special": "Gait"})["Watcher"].kit
    fight = table([at(10, 0)], [at(10, gap, kit=kit)])
    fight.state.set(phase=Phase.ORDERS)
    orders = [choice_of(Deed.ORDER), choice_of(Deed.ORDER, watchers=1)]
    play(fight, choices=[*orders, STAY], until=lambda state: state.phase == Phase.REACTING)
    assert ("intercept" in deeds(fight)) == allowed
