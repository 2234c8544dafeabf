"""Melee, from the reference sheet: blows, their order, and the morale of the loser."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.urban_war.rules.command import Nerve, keeps_nerve, passes_command
from warodds.games.urban_war.rules.damage import damage_need, wounds_lost
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import D10, Dice, named, note, passes, rule

CHARGE_FIRST_STRIKE = 3


class FirstStrikeTies(IntEnum):
    SIMULTANEOUS = 0
    ACTIVE = 1


class Fighter(NamedTuple):
    """A profile in melee. `who` numbers the model, so that a narration can name it."""

    who: int
    assault: int
    strength: int
    toughness: int
    first_strike: int
    nerve: Nerve


class Health(NamedTuple):
    wounds_left: int
    shocked: bool
    panicked: bool


class MeleeModifiers(NamedTuple):
    charging: int
    panicked: int
    modifier: int


@rule
def melee_need(attacker: int, defender: int, charging: bool, panicked: bool, modifier: int, edges: Edges) -> int:
    """The number that a blow needs on a d10. `attacker` and `defender` are AS values. From the reference sheet."""
    modifiers = MeleeModifiers(charging=1 if charging else 0, panicked=-2 if panicked else 0, modifier=modifier)
    return d10_need(6 - named("own AS", attacker) + named("enemy AS", defender), total(modifiers), edges)


@rule
def blow_needs(striker: Fighter, victim: Fighter, charging: bool, panicked: bool, edges: Edges) -> tuple[int, int]:
    """The numbers to hit and to damage."""
    return (
        melee_need(striker.assault, victim.assault, charging, panicked, 0, edges),
        damage_need(striker.strength, victim.toughness, charging, 0, edges),
    )


@rule
def can_hurt(striker: Fighter, victim: Fighter, edges: Edges) -> bool:
    """Whether a steady model's blow could ever cost a wound, without a charge."""
    to_hit, to_damage = blow_needs(striker, victim, False, False, edges)
    return to_hit <= D10 and to_damage <= D10


@rule
def blow_wounds(
    dice: Dice,
    striker: Fighter,
    victim: Fighter,
    charging: bool,
    panicked: bool,
    edges: Edges,
    left: int,
    when: bool = True,
) -> int:
    """How many the victim loses, of those that it has `left`. One blow is assumed."""
    to_hit, to_damage = blow_needs(striker, victim, charging, panicked, edges)
    note(dice, "{:name} strikes at {:name}.", (striker.who, victim.who), when=when)
    return wounds_lost(dice, int(passes(dice, "to hit", D10, to_hit, when=when)), to_damage, left)


@rule
def activated(dice: Dice, who: int, nerve: Nerve, health: Health, edges: Edges) -> Health:
    """From the reference sheet. A model that activates loses its shock marker, and tries to rally."""
    note(dice, "{:name} is panicked and tries to rally.", (who,), when=health.panicked)
    rallies = passes_command(dice, "rally test", nerve, 0, edges, when=health.panicked)
    return Health(health.wounds_left, shocked=False, panicked=health.panicked and not rallies)


@rule
def exchange(
    dice: Dice,
    active: Fighter,
    other: Fighter,
    healths: tuple[Health, Health],
    charging: bool,
    ties: FirstStrikeTies,
    edges: Edges,
) -> tuple[Health, Health]:
    """The higher FS strikes first, as on the reference sheet; that each has one blow is assumed.

    `healths` and the result give the active model first.
    """
    own, enemy = healths
    lead = active.first_strike + (CHARGE_FIRST_STRIKE if charging else 0) - other.first_strike
    together = lead == 0 and ties == FirstStrikeTies.SIMULTANEOUS
    replies = not enemy.shocked

    struck_first = blow_wounds(
        dice, other, active, False, enemy.panicked, edges, own.wounds_left, when=replies and lead < 0
    )
    wounds = blow_wounds(
        dice, active, other, charging, own.panicked, edges, enemy.wounds_left, when=own.wounds_left > struck_first
    )
    can_reply = replies and lead >= 0 and (together or enemy.wounds_left > wounds)
    struck_back = blow_wounds(dice, other, active, False, enemy.panicked, edges, own.wounds_left, when=can_reply)

    return after_blows(dice, active, other, healths, max(struck_first, struck_back), wounds, edges)


@rule
def after_blows(
    dice: Dice,
    active: Fighter,
    other: Fighter,
    healths: tuple[Health, Health],
    active_wounds: int,
    other_wounds: int,
    edges: Edges,
) -> tuple[Health, Health]:
    """Assumed: if both survive and only one was wounded, that one lost the combat. It then tests its morale."""
    own, enemy = healths
    own_left, enemy_left = own.wounds_left - active_wounds, enemy.wounds_left - other_wounds
    active_wounded, other_wounded = active_wounds > 0, other_wounds > 0
    loser, loser_health = (active, own) if active_wounded else (other, enemy)
    tests = active_wounded != other_wounded and min(own_left, enemy_left) > 0 and not loser_health.panicked
    note(dice, "{:name} lost the combat.", (loser.who,), when=tests)
    panics = tests and not keeps_nerve(dice, loser.nerve, edges)
    return (
        Health(own_left, own.shocked, own.panicked or (panics and active_wounded)),
        Health(enemy_left, enemy.shocked, enemy.panicked or (panics and other_wounded)),
    )
