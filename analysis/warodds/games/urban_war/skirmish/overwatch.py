"""The reference sheet's reactions to an enemy's action. That trying spends the order is assumed.

The third one, evading a template, is part of firing it.
"""

from warodds.games.urban_war.rules.command import passes_command
from warodds.games.urban_war.rules.shooting import reacts_in_time
from warodds.games.urban_war.rules.skirmish.close_combat import charge_home
from warodds.games.urban_war.rules.skirmish.models import aim_at, can_charge, can_fire_at, in_melee, is_alive, nerve_of
from warodds.games.urban_war.rules.skirmish.moving import spend_order
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import in_sight, place
from warodds.games.urban_war.skirmish.firing import fire_at
from warodds.games.urban_war.tactics.aiming import is_safe_shot
from warodds.games.urban_war.tactics.doctrines import seeks_melee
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
    if seeks_melee(watcher) and can_charge(fight, watcher, actor):
        intercept(dice, fight, watcher, actor)
    elif watcher.shots > 0 and can_fire_at(watcher, actor) and has_clear_shot(fight, watcher, actor):
        disruption_shot(dice, fight, watcher, actor)


@rule
def has_clear_shot(fight: Skirmish, watcher: Model, actor: Model) -> bool:
    return in_sight(fight, place(watcher), place(actor)) and is_safe_shot(fight, watcher, actor)


@rule
def intercept(dice: Dice, fight: Skirmish, watcher: Model, actor: Model) -> None:
    spend_order(dice, fight, watcher)
    note(dice, "{:name}, on overwatch, tries to intercept {:name}.", (watcher.who, actor.who))
    if passes_command(dice, "intercept test", nerve_of(fight, watcher), 0, fight.edges):
        charge_home(dice, fight, watcher, actor)


@rule
def disruption_shot(dice: Dice, fight: Skirmish, watcher: Model, actor: Model) -> None:
    spend_order(dice, fight, watcher)
    note(dice, "{:name}, on overwatch, reacts to {:name}.", (watcher.who, actor.who))
    if reacts_in_time(dice, nerve_of(fight, watcher), aim_at(watcher, actor, False, False).band, fight.edges):
        fire_at(dice, fight, watcher, actor, False)
