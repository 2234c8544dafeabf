"""The reference sheet's reactions to an enemy's action. That trying spends the order is assumed.

The third one, evading a template, is part of firing it.
"""

from warodds.battles.ground.measuring import inches
from warodds.games.urban_war.rules.bands import band_at
from warodds.games.urban_war.rules.command import passes_command
from warodds.games.urban_war.rules.shooting import reacts_in_time
from warodds.games.urban_war.rules.skirmish.attacks import LineOfFire, Stance, line_of_fire, scene_of
from warodds.games.urban_war.rules.skirmish.close_combat import charge_home
from warodds.games.urban_war.rules.skirmish.models import can_charge, can_fire_at, in_melee, is_alive, nerve_of
from warodds.games.urban_war.rules.skirmish.moving import spend_order
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import place
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import NO_WEAPON, Check, intercept_scene
from warodds.games.urban_war.skirmish.firing import fire_at
from warodds.games.urban_war.tactics.aiming import deadliest_gun
from warodds.games.urban_war.tactics.charges import would_charge
from warodds.rules import Dice, note, rule


@rule
def survives_reactions(dice: Dice, fight: Skirmish, actor: Model) -> bool:
    """Each enemy on overwatch may react once `actor` has moved. Gives whether the action can go on."""
    watchers = fight.sides[1 - actor.side]
    if watchers.on_overwatch == 0:
        return True
    for watcher in watchers.models[: watchers.count]:
        if not is_alive(actor) or in_melee(actor):
            break
        if watcher.order == Order.OVERWATCH and not watcher.shocked and not in_melee(watcher):
            react(dice, fight, watcher, actor)
    return is_alive(actor) and not in_melee(actor) and not actor.shocked


@rule
def react(dice: Dice, fight: Skirmish, watcher: Model, actor: Model) -> None:
    if can_charge(fight, watcher, actor) and would_charge(fight, watcher, actor):
        intercept(dice, fight, watcher, actor)
    elif watcher.guns > 0 and can_fire_at(watcher, actor):
        line = line_of_fire(fight, watcher, actor, Stance.OVERWATCH)
        gun = deadliest_gun(fight, watcher, actor, line) if line.is_seen else NO_WEAPON
        if gun != NO_WEAPON:
            disruption_shot(dice, fight, watcher, actor, line, gun)


@rule
def intercept(dice: Dice, fight: Skirmish, watcher: Model, actor: Model) -> None:
    spend_order(dice, fight, watcher)
    note(dice, "{:name}, on overwatch, tries to intercept {:name}.", (watcher.who, actor.who))
    scene = intercept_scene(inches(place(watcher), place(actor)), actor.size)
    tweak = tweak_of(fight, watcher, actor, Check.INTERCEPT, scene)
    if passes_command(dice, "intercept test", nerve_of(fight, watcher), 0, tweak, fight.edges):
        charge_home(dice, fight, watcher, actor)


@rule
def disruption_shot(dice: Dice, fight: Skirmish, watcher: Model, actor: Model, line: LineOfFire, gun: int) -> None:
    spend_order(dice, fight, watcher)
    note(dice, "{:name}, on overwatch, reacts to {:name}.", (watcher.who, actor.who))
    tweak = tweak_of(fight, watcher, actor, Check.DISRUPTION, scene_of(actor, line, gun))
    if reacts_in_time(dice, nerve_of(fight, watcher), band_at(line.inches), tweak, fight.edges):
        fire_at(dice, fight, watcher, actor, line, gun)
