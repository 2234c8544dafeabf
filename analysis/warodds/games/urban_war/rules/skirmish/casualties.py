"""Wounds, deaths, and the morale tests that the reference sheet has follow them."""

from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of
from warodds.games.urban_war.rules.command import keeps_nerve
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.skirmish.models import in_melee, is_alive, nerve_of
from warodds.games.urban_war.rules.skirmish.state import Model, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import OFF_THE_TABLE, models_within, place
from warodds.games.urban_war.rules.skirmish.trail import leave_mark
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_of
from warodds.games.urban_war.rules.special import ALONE, Check
from warodds.rules import Dice, note, rule

SIGHT_OF_DEATH = 9.0


@rule
def suffer(dice: Dice, model: Model, health: Health) -> None:
    """Record what an attack or a test left. A death is followed up by `fall`, once the whole attack is over."""
    wounded = 0 < health.wounds_left < model.wounds_left
    note(dice, "{:name} is wounded, and has {} left.", (model.who, health.wounds_left), when=wounded)
    note(dice, "{:name} is shocked.", (model.who,), when=health.shocked and not model.shocked)
    note(dice, "{:name} panics.", (model.who,), when=health.panicked and not model.panicked)
    model.wounds_left, model.shocked, model.panicked = health


@rule
def leave_melee(fight: Skirmish, model: Model) -> None:
    """Whoever was fighting `model` turns to another attacker, or is free."""
    if not in_melee(model):
        return
    model.foe = NOBODY
    friends, enemies = fight.sides[model.side], fight.sides[1 - model.side]
    for enemy in enemies.models[: enemies.count]:
        if enemy.foe == model.index:
            enemy.foe = NOBODY
            for friend in friends.models[: friends.count]:
                if friend.foe == enemy.index:
                    enemy.foe = friend.index


@rule
def fall(dice: Dice, fight: Skirmish, model: Model) -> None:
    """Remove a dead model. Each friend within 9 inches tests its morale, unless in melee."""
    note(dice, "{:name} is killed.", (model.who,))
    leave_mark(dice, Mark.FALLS, model)
    side = fight.sides[model.side]
    side.standing -= 1
    side.xs[model.index] = OFF_THE_TABLE
    side.commanders &= ~(1 << model.index)
    side.helpers &= ~(1 << model.index)
    model.order = Order.SPENT
    leave_melee(fight, model)
    witnesses = models_within(side, place(model), SIGHT_OF_DEATH)
    while witnesses:
        friend, witnesses = side.models[first_of(witnesses)], rest_of(witnesses)
        if is_alive(friend) & (not friend.panicked) & (not in_melee(friend)):
            note(dice, "{:name} sees a friend die.", (friend.who,))
            tweak = tweak_of(fight, friend, friend, Check.MORALE, ALONE)
            holds = keeps_nerve(dice, nerve_of(fight, friend), 0, tweak, fight.edges)
            suffer(dice, friend, Health(friend.wounds_left, friend.shocked, not holds))
