"""Wounds, deaths, and the morale tests that the reference sheet has follow them."""

from warodds.battles.ground.places import place_of, those_within
from warodds.battles.happenings import Happening
from warodds.battles.trail import falls_at
from warodds.engine.lanes import first_of, rest_of
from warodds.engine.signals import signal
from warodds.games.urban_war.rules.command import keeps_nerve
from warodds.games.urban_war.rules.melee import Health
from warodds.games.urban_war.rules.skirmish.models import health_of, nerve_of, opposing, own, place
from warodds.games.urban_war.rules.skirmish.state import Model, Skirmish
from warodds.games.urban_war.rules.skirmish.tweaks import tweak_for
from warodds.games.urban_war.rules.special import ALONE, Check
from warodds.rules import Dice, note, rule

SIGHT_OF_DEATH = 9.0


@rule
def suffer(dice: Dice, fight: Skirmish, model: Model, health: Health) -> None:
    """Record what an attack left. Friends `mourn` a death once the whole attack is over."""
    troops, before, spot = own(fight, model), health_of(fight, model), place(fight, model)
    wounded = 0 < health.wounds_left < before.wounds_left
    note(dice, "{:name} is wounded, and has {} left.", (model.who, health.wounds_left), when=wounded)
    note(dice, "{:name} is shocked.", (model.who,), when=health.shocked and not before.shocked)
    note(dice, "{:name} panics.", (model.who,), when=health.panicked and not before.panicked)
    signal(dice, Happening.HURT, model.who, before.wounds_left - health.wounds_left, 0)
    troops.wounds[model.index] = health.wounds_left
    troops.shocked |= model.bit if health.shocked else 0
    troops.panicked |= model.bit if health.panicked else 0
    if health.wounds_left == 0:
        note(dice, "{:name} is killed.", (model.who,))
        falls_at(dice, model.who, spot.x, spot.y)
        troops.standing, troops.fallen = troops.standing & ~model.bit, troops.fallen | model.bit
        troops.snap_fire, troops.overwatch = troops.snap_fire & ~model.bit, troops.overwatch & ~model.bit
        leave_melee(fight, model)


@rule
def leave_melee(fight: Skirmish, model: Model) -> None:
    troops, enemies = own(fight, model), opposing(fight, model)
    foes, troops.contacts[model.index], troops.engaged = troops.contacts[model.index], 0, troops.engaged & ~model.bit
    while foes:
        foe, foes = first_of(foes), rest_of(foes)
        enemies.contacts[foe] &= ~model.bit
        enemies.engaged &= ~(0 if enemies.contacts[foe] else 1 << foe)


@rule
def mourn(dice: Dice, fight: Skirmish, side: int) -> None:
    """For each of the fallen, every friend within 9 inches tests its morale, unless in melee."""
    troops = fight.state.troops[side]
    while troops.fallen:
        spot, troops.fallen = place_of(troops, first_of(troops.fallen)), rest_of(troops.fallen)
        witnesses = those_within(troops, spot, SIGHT_OF_DEATH) & ~troops.panicked & ~troops.engaged
        while witnesses:
            friend, witnesses = fight.sides[side].models[first_of(witnesses)], rest_of(witnesses)
            note(dice, "{:name} sees a friend die.", (friend.who,))
            tweak = tweak_for(dice, fight, friend, friend, Check.MORALE, ALONE)
            holds = keeps_nerve(dice, nerve_of(fight, friend), 0, tweak, fight.edges)
            note(dice, "{:name} panics.", (friend.who,), when=not holds)
            troops.panicked |= 0 if holds else friend.bit
