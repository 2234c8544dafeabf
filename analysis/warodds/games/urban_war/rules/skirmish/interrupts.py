"""What may interrupt a move: overwatch, from the reference sheet, and lingering templates.

Assumed: that a move is looked at in sixteen places, that trying to react spends the order, and all that a lingering
template does.
"""

from warodds.battles.ground.measuring import Point, within
from warodds.battles.ground.places import ROUNDING, place_of
from warodds.battles.ground.routes import LAST_STEP, length_of
from warodds.battles.ground.terrain import meets_any
from warodds.battles.happenings import Happening
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, bits, first_of, lane, lanes, rest_of
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.bands import band_at
from warodds.games.urban_war.rules.command import passes_command
from warodds.games.urban_war.rules.shooting import Cover, reacts_in_time
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, scene_of
from warodds.games.urban_war.rules.skirmish.close_combat import fight_exchange
from warodds.games.urban_war.rules.skirmish.gunfire import fire, line_in_hand, take_hits
from warodds.games.urban_war.rules.skirmish.models import (
    charge_reach,
    enemy_of,
    gap_between,
    nerve_of,
    opposing,
    place,
    put,
)
from warodds.games.urban_war.rules.skirmish.moving import follow, spend_order
from warodds.games.urban_war.rules.skirmish.state import Activation, Choice, Deed, Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_for
from warodds.games.urban_war.rules.special import Check, intercept_scene
from warodds.rules import Dice, note, rule


@rule
def spot_at(action: Activation, step: int) -> Point:
    return Point(lane(action.xs, step), lane(action.ys, step))


@rule
def all_steps(action: Activation) -> Point:
    return Point(lanes(action.xs, 0), lanes(action.ys, 0))


@rule
def steps_within(action: Activation, centre: Point, limit: float) -> int:
    return bits(within(all_steps(action), centre, limit + ROUNDING))


@rule
def advance(dice: Dice, fight: Skirmish, model: Model, step: int) -> None:
    action, whole = fight.state.action, length_of(fight.state.action.route)
    follow(dice, fight, model, action.route, whole * (action.step / LAST_STEP), whole * (step / LAST_STEP))
    if action.step < step < LAST_STEP and action.route.legs:
        note(dice, "{:name} has gone {:.1f} inches.", (model.who, whole * step / LAST_STEP))
        put(dice, fight, model, spot_at(action, step))
    action.step = step


@rule
def find_openings(fight: Skirmish, mover: Model, last: int) -> int:
    """The set of the enemies that could react to the move, from where it has reached up to step `last`."""
    action, enemies, terrain = fight.state.action, opposing(fight, mover), fight.ground.terrain
    left, found, ahead = enemies.overwatch & ~enemies.shocked & ~enemies.engaged, 0, (2 << last) - (1 << action.step)
    while left:
        watcher, left = enemy_of(fight, mover, first_of(left)), rest_of(left)
        post = place(fight, watcher)
        steps = ahead & steps_within(action, post, max(float(watcher.range), charge_reach(fight, watcher)))
        steps &= ~bits(meets_any(terrain, terrain.hides, all_steps(action), post)) if steps else 0
        action.openings[watcher.index], found = steps, found | (watcher.bit if steps else 0)
    return found


@rule
def react(dice: Dice, fight: Skirmish, mover: Model, choice: Choice) -> None:
    """A disruption shot or an intercept. The third reaction, to evade, is part of a shot."""
    watcher = enemy_of(fight, mover, choice.unit)
    advance(dice, fight, mover, choice.step)
    spend_order(dice, fight, watcher)
    line, nerve = line_in_hand(fight, watcher, place(fight, mover)), nerve_of(fight, watcher)
    if choice.deed == Deed.INTERCEPT:
        note(dice, "{:name}, on overwatch, tries to intercept {:name}.", (watcher.who, mover.who))
        tweak = tweak_for(dice, fight, watcher, mover, Check.INTERCEPT, intercept_scene(line.inches, mover.size))
        if passes_command(dice, "intercept test", nerve, 0, tweak, fight.edges):
            fight_exchange(dice, fight, watcher, mover, True)
            fight.state.action.deed = Deed.PASS
    else:
        note(dice, "{:name}, on overwatch, reacts to {:name}.", (watcher.who, mover.who))
        tweak = tweak_for(dice, fight, watcher, mover, Check.DISRUPTION, scene_of(mover, line, choice.gun))
        if reacts_in_time(dice, nerve, band_at(line.inches), tweak, fight.edges):
            fire(dice, fight, watcher, mover, choice.gun)


@rule
def next_marker(fight: Skirmish) -> tuple[int, int, int]:
    """The next step at which the move enters a lingering template or ends under one, and who left that: side and model.

    With none, that is the last step and NOBODY.
    """
    action, found = fight.state.action, (WIDE, 0, NOBODY)
    for side in (1 - action.side, action.side):
        troops = fight.state.troops[side]
        left = troops.markers.standing & ~action.met[side]
        while left:
            index, left = first_of(left), rest_of(left)
            radius = fight.sides[side].models[index].arms[troops.markers.guns[index]].template
            under = steps_within(action, place_of(troops.markers, index), radius)
            meets = under & (~(under << 1 | 1) | 1 << LAST_STEP) & -(1 << action.step)
            if meets and first_of(meets) < found[0]:
                found = first_of(meets), side, index
    return min(found[0], LAST_STEP), found[1], found[2]


@rule
def meet_marker(dice: Dice, fight: Skirmish, model: Model, shooter: Model) -> None:
    """One hit from the weapon that left it, with no cover."""
    note(dice, "{:name} is under the template that {:name} left.", (model.who, shooter.who))
    fight.state.action.met[shooter.side] |= shooter.bit
    line = LineOfFire(gap_between(place(fight, shooter), place(fight, model)), Cover.NONE, True, False, False)
    gun = fight.state.troops[shooter.side].markers.guns[shooter.index]
    signal(dice, Happening.ATTACKS, shooter.who, gun, 0)
    take_hits(dice, fight, shooter, model, line, gun, 1)
