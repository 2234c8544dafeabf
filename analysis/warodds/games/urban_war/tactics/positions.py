"""Where a model goes. Sixteen spots are weighed at once: the shot from each, the danger, and the way still to go."""

from math import ceil, inf
from typing import NamedTuple

from warodds.battles.ground.measuring import Point, crosses, inches, spot_behind, squared, towards, within
from warodds.battles.ground.places import gaps_to_nearest, nearest_of, place_of, spot_in, those_within, with_spot
from warodds.battles.ground.routes import CORNER_ROOM, plan_route, points_along, route_length
from warodds.battles.ground.terrain import cover_each_way, cover_from, meets_any, piece, pieces_between, pieces_near
from warodds.battles.victory import is_last_chance
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    as_in_first,
    bits,
    everywhere,
    first_of,
    greater,
    greatest_of,
    least_of,
    lesser,
    rest_of,
    root,
    size_of,
    where,
)
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.movement import Action
from warodds.games.urban_war.rules.shooting import Cover
from warodds.games.urban_war.rules.skirmish.actions import STAND_OFF
from warodds.games.urban_war.rules.skirmish.attacks import line_of_fire
from warodds.games.urban_war.rules.skirmish.choices import is_in
from warodds.games.urban_war.rules.skirmish.models import (
    allowance,
    charge_reach,
    enemy_of,
    holds_ground,
    in_melee,
    is_crowded,
    objective,
    opposing,
    own,
    place,
    seen_among,
)
from warodds.games.urban_war.rules.skirmish.moving import ELBOW_ROOM
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Model, Skirmish
from warodds.games.urban_war.tactics.aiming import ALWAYS, UNSEEN, charge_value, is_fresh, is_leader, shot_value
from warodds.games.urban_war.tactics.matchups import appraisal, loss, matchup, shot_share
from warodds.rules import rule

BEHIND_WALL = 0.6
ONE_STEP = 3.0
"""A wall this near to the enemy is no shelter: it need only step up to it."""
FAN = ((-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (0.7, 0.7), (0.7, -0.7), (1.6, 1.2), (1.6, -1.2))
"""Spots ahead and to the side, in walks."""
IN_COMPANY = 4.0
HASTE, NO_ATTACK = 0.3, 0.15
"""What each idle turn adds to a model's hurry; and the turns that a spot with no attack counts as losing."""
STAYING, ON_THE_WAY = 1, 0b1110
"""Sets of spots."""


class Exchange(NamedTuple):
    """With one enemy, at each spot: the value of a shot, the danger, and whether a gun or a charge would reach."""

    shot: Lanes
    danger: Lanes
    in_range: Lanes
    in_reach: Lanes


@rule
def nearest_enemy(fight: Skirmish, model: Model) -> Model:
    enemies = opposing(fight, model)
    return enemy_of(fight, model, nearest_of(enemies, enemies.standing, place(fight, model)))


@rule
def reach_of(fight: Skirmish, model: Model) -> float:
    return max(float(model.range), charge_reach(fight, model))


@rule
def danger_zone(enemy: Model) -> float:
    """Of its gun. At short range a move costs a shot little, so it may walk up first."""
    return float(enemy.range + (enemy.move if enemy.range <= BAND_INCHES else 0))


@rule
def must_contest(fight: Skirmish, model: Model) -> bool:
    """Whether only a run would still reach the objective in time to stop the enemy winning by it."""
    victory, (centre, radius) = fight.state.victory, objective(fight)
    if victory.holder != 1 - model.side or model.doctrine == Doctrine.STAND or holds_ground(fight, own(fight, model)):
        return False
    runs = (inches(place(fight, model), centre) - radius) / allowance(fight, model, Action.RUN)
    return is_last_chance(victory, model.side, ceil(runs))


@rule
def goal_of(fight: Skirmish, model: Model, threat: Point) -> tuple[Point, float]:
    """With how near is near enough. An escort's is just behind the nearest friend that escorts nobody."""
    troops, side, friends = own(fight, model), fight.sides[model.side], 0
    for friend in side.models[: side.count if model.doctrine == Doctrine.ESCORT else 0]:
        friends |= troops.standing & friend.bit if friend.doctrine != Doctrine.ESCORT else 0
    if friends:
        nearest = place_of(troops, nearest_of(troops, friends, place(fight, model)))
        return towards(nearest, threat, -ELBOW_ROOM), ELBOW_ROOM
    centre, radius = objective(fight)
    return (centre, radius - 0.1) if fight.victory.by_objective else (threat, STAND_OFF)


@rule
def walls_in_reach(fight: Skirmish, start: Point, threat: Point, allowed: float) -> int:
    terrain = fight.ground.terrain
    return terrain.covers & pieces_near(terrain, start, allowed + BEHIND_WALL) & ~pieces_near(terrain, threat, ONE_STEP)


@rule
def cover_behind(fight: Skirmish, model: Model, number: int, threat: Point) -> Point:
    """The nearest free place behind a wall. Where there is none, the model's own."""
    start, wall = place(fight, model), piece(fight.ground.terrain, number)
    for shift in (0.0, ELBOW_ROOM, -ELBOW_ROOM):
        spot = spot_behind(wall, start, threat, BEHIND_WALL, shift)
        if crosses(wall, threat, spot) and not is_crowded(fight, model, spot):
            return spot
    return start


@rule
def find_spots(
    fight: Skirmish, model: Model, enemy: Model, goal: Point, short: float, furthest: float
) -> tuple[Point, Lanes]:
    """Where it stands, three on the way to its goal, the FAN, and behind walls; with those that it can go to."""
    route, ground, terrain = fight.memory.route, fight.ground, fight.ground.terrain
    start, threat, walk = place(fight, model), place(fight, enemy), allowance(fight, model, Action.MOVE)
    plan_route(terrain, route, start, goal, furthest)
    clear = inches(start, threat) - max(danger_zone(enemy), charge_reach(fight, enemy)) - 0.1  # and out of reach
    lengths = where(among(2), walk, where(among(4), furthest, where(among(8), clear if clear > 0 else walk / 2, 0.0)))
    spots = points_along(route, lesser(lengths, furthest if route.legs > 1 else inches(start, goal) - short))
    ahead = towards(start, Point(route.stops[1].x, route.stops[1].y) if route.legs else threat, walk)
    along, up, count = ahead.x - start.x, ahead.y - start.y, 4
    for forward, aside in FAN:
        spot = Point(start.x + forward * along - aside * up, start.y + forward * up + aside * along)
        spots, count = with_spot(spots, 1 << count, spot), count + 1
    seeks_cover = enemy.guns > 0 and fight.sides[model.side].habits.fears_guns > 0
    walls = walls_in_reach(fight, start, threat, furthest) if seeks_cover else 0
    while walls and count < WIDE:
        spots = with_spot(spots, 1 << count, cover_behind(fight, model, first_of(walls), threat))
        walls, count = rest_of(walls), count + 1
    is_open = (abs(2 * spots.x - ground.width) <= ground.width) & (abs(2 * spots.y - ground.depth) <= ground.depth)
    is_open = is_open & within(spots, start, furthest + 1e-3) & ~meets_any(terrain, terrain.blocks, spots, start)
    return spots, among(STAYING) | ((is_open | among(ON_THE_WAY)) & ~within(spots, start, 0.3))


@rule
def exchange_at(fight: Skirmish, model: Model, enemy: Model, spots: Point, near: int) -> Exchange:
    """Only the walls that are `near`, or now between the two, are looked at.

    An enemy with no other target must turn on this model, which is what a veteran `fears_alone`.
    """
    habits, terrain, there = fight.sides[model.side].habits, fight.ground.terrain, place(fight, enemy)
    gaps, is_seen = root(squared(spots, there)), ~meets_any(terrain, terrain.hides, spots, there)
    in_range = (is_seen | among(-model.has_indirect)) & (gaps <= model.range) & (gaps > model.template)
    in_reach, shot, start = is_seen & (gaps <= charge_reach(fight, model)), everywhere(0.0), place(fight, model)
    if in_melee(fight, enemy) or not (enemy.has_indirect or model.has_indirect or bits(is_seen)):
        return Exchange(shot, shot, in_range, in_reach)
    ours, theirs, gap = matchup(fight, model, enemy), matchup(fight, enemy, model), inches(start, there)
    walls = (near | pieces_between(terrain, start, there, 0.0)) & terrain.covers
    shelter, hindrance, from_enemy = everywhere(1.0), everywhere(1.0), cover_from(terrain, there, 0.0) if walls else 0
    for grade, members in ((Cover.FRAGILE, walls & ~terrain.solid), (Cover.SOLID, walls & terrain.solid)):
        covered, hindered = cover_each_way(terrain, members, spots, 0.0, there, from_enemy)
        shelter = where(covered, theirs.cover[grade.value], shelter)
        hindrance = where(hindered, ours.cover[grade.value], hindrance)
    if bits(in_range):
        standing, moved = shot_value(fight, model, enemy, gap, False), shot_value(fight, model, enemy, gap - 2, True)
        shot = where(in_range, where(among(STAYING), standing, moved) * where(is_seen, 1.0, UNSEEN) * hindrance, 0.0)
    fire = habits.fears_guns * loss(fight, model, shot_share(fight, enemy, model, gap, False))
    fire_at = where(gaps <= danger_zone(enemy), shelter * fire, 0.0)
    charge = where(gaps <= charge_reach(fight, enemy), habits.fears_charge * loss(fight, model, theirs.charge), 0.0)
    danger = where(is_seen, greater(fire_at, charge), fire_at * (UNSEEN if enemy.has_indirect else habits.fears_hidden))
    others = those_within(own(fight, model), there, reach_of(fight, enemy)) & ~model.bit if bits(danger > 0.0) else 0
    weight = 1 + habits.fears_alone * (seen_among(fight, own(fight, model), others, there) == 0)
    return Exchange(shot, danger * (weight * (1 + habits.fears_fresh * is_fresh(fight, enemy))), in_range, in_reach)


@rule
def has_only_to_run(fight: Skirmish, model: Model, nearest: Model, goal: Point, run: float) -> bool:
    """Whether it has no gun, and either no caution or no terrain on the way to shelter it from one."""
    start, terrain, style = place(fight, model), fight.ground.terrain, fight.sides[model.side].styles[model.doctrine]
    if model.guns or style.caution == 0 or not nearest.guns:
        return not model.guns and style.caution == 0
    return not pieces_between(terrain, start, towards(start, goal, run), 2.0) & (terrain.covers | terrain.hides)


@rule
def best_spot(fight: Skirmish, model: Model, nearest: Model) -> tuple[Point, float, float]:
    """With its value, and the value of doing nothing. A doctrine's `caution` weighs the danger."""
    side, troops, action, start = fight.sides[model.side], own(fight, model), fight.state.action, place(fight, model)
    habits, found, caution = side.habits, appraisal(fight, model), side.styles[model.doctrine].caution
    walk, run = allowance(fight, model, Action.MOVE), allowance(fight, model, Action.RUN)
    (goal, short), furthest = goal_of(fight, model, place(fight, nearest)), walk if action.was_shocked else run
    horizon, terrain = max(reach_of(fight, model), reach_of(fight, nearest)), fight.ground.terrain
    is_far = not within(start, place(fight, nearest), horizon + run)
    if not within(start, goal, run + short) and (is_far or has_only_to_run(fight, model, nearest, goal, run)):
        return goal, 0.0, 0.0
    spots, is_open = find_spots(fight, model, nearest, goal, short if short == STAND_OFF else short / 2, furthest)
    shot, danger, in_range, in_reach = everywhere(0.0), everywhere(0.0), among(0), among(0)
    left, near = opposing(fight, model).standing, pieces_near(terrain, start, furthest)
    weighed = 1 + (model.guns > 0) + (near & terrain.hides != 0)  # more would be slow, and add little
    for number in range(min(weighed, size_of(left))):
        enemy = enemy_of(fight, model, nearest_of(opposing(fight, model), left, start)) if number else nearest
        left &= ~enemy.bit
        if number == 0 or within(start, place(fight, enemy), max(horizon, reach_of(fight, enemy)) + walk):
            each = exchange_at(fight, model, enemy, spots, near)
            shot, danger = greater(shot, each.shot), danger + each.danger
            in_range, in_reach = in_range | each.in_range, in_reach | each.in_reach
    has_spare = troops.spare_actions[model.index] > 0 and not (action.is_supplementary or action.was_shocked)
    shot = shot * where(within(spots, start, walk + 1e-3), 1.0 - action.was_shocked, habits.spare_shot * has_spare)
    charge = max(charge_value(fight, model, nearest), 0.0) if model.guns and bits(in_reach) else found.offence
    value = where(in_reach, charge * habits.seeks_reach * (1 + has_spare), 0.0)
    if found.blast > 0 or is_leader(model):
        apart = gaps_to_nearest(troops, troops.standing & ~model.bit, spots)
        danger = danger * where(apart <= found.blast, 1 + habits.fears_blast, 1.0)
        value = value - greater(apart - IN_COMPANY, 0.0) * (habits.keeps_company * is_leader(model) * found.worth / run)
    to_go = greater(route_length(terrain, start, spots, goal, 0.0, CORNER_ROOM) - short, 0.0) / run
    value = value - cost_of_delay(fight, model, where(is_open, to_go, 99.0), in_range | in_reach)
    value = value - danger * caution - under_markers(fight, spots) * found.worth
    idle, value = greatest_of(as_in_first(value)), where(is_open, value + shot, -inf)
    return spot_in(spots, first_of(bits(value >= greatest_of(value)))), greatest_of(value), idle


@rule
def cost_of_delay(fight: Skirmish, model: Model, to_go: Lanes, can_attack: Lanes) -> Lanes:
    """Each turn's run `to_go` costs its doctrine's `drive` in turns of offence, twice over for an objective.

    It costs more if the model is idle. From where it can attack, only the share that it `presses` on with counts, and
    to advance a walk is enough.
    """
    style, behind = fight.sides[model.side].styles[model.doctrine], to_go - least_of(to_go)
    haste = 1 + HASTE * fight.memory.plans[model.who].idle
    drive = style.drive * haste * haste * appraisal(fight, model).offence * (1 + fight.victory.by_objective)
    walks = model.doctrine == Doctrine.ADVANCE and not fight.state.action.was_shocked
    pressing = greater(behind - 0.5 * walks, 0.0) * style.presses
    lost = where(can_attack, pressing, behind + where(to_go > 0.0, NO_ATTACK, 0.0))
    return lost * drive + behind * (ALWAYS * must_contest(fight, model))


@rule
def under_markers(fight: Skirmish, spots: Point) -> Lanes:
    """How many lingering templates each is under."""
    found = everywhere(0.0)
    for side in range(2):
        markers = fight.state.troops[side].markers
        left = markers.standing
        while left:
            index, left = first_of(left), rest_of(left)
            is_under = within(spots, place_of(markers, index), fight.sides[side].models[index].template + 0.01)
            found = found + where(is_under, 1.0, 0.0)
    return found


@rule
def is_settled(fight: Skirmish, model: Model, nearest: Model) -> bool:
    """Whether it can simply stand and shoot: it has no wish to press on, no charge to fear, and no better cover."""
    state, plan, start = fight.state, fight.memory.plans[model.who], place(fight, model)
    if fight.sides[model.side].styles[model.doctrine].presses > 0 or must_contest(fight, model):
        return False
    markers = state.troops[0].markers.standing | state.troops[1].markers.standing
    reach = charge_reach(fight, nearest if model.doctrine == Doctrine.KEEP_AWAY else model)
    if markers or model.template > 0 or (within(start, place(fight, nearest), reach) and not in_melee(fight, nearest)):
        return False
    enemy = enemy_of(fight, model, plan.target) if is_in(plan.target, opposing(fight, model).standing) else nearest
    line = line_of_fire(fight, place(fight, enemy), start, False, False)
    if not (line.is_seen and line.inches <= model.range):
        return False
    is_content = plan.stood or line.cover != Cover.NONE or enemy.guns == 0
    return is_content or not walls_in_reach(fight, start, place(fight, enemy), model.move - BEHIND_WALL)
