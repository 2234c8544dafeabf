"""Melee, from the reference sheet: blows, their order, and the morale of the loser."""

from enum import IntEnum
from typing import NamedTuple

from warodds.engine.working import total
from warodds.games.urban_war.rules.command import Nerve, keeps_nerve, passes_command
from warodds.games.urban_war.rules.damage import damage_need, wounds_lost
from warodds.games.urban_war.rules.prospects import Prospect, d10_chance, prospect_of
from warodds.games.urban_war.rules.special import Tweak, passing
from warodds.games.urban_war.rules.targets import Edges, d10_need
from warodds.rules import Dice, named, note, rule

CHARGE_FIRST_STRIKE = 3


class FirstStrikeTies(IntEnum):
    SIMULTANEOUS = 0
    ACTIVE = 1


class Blows(NamedTuple):
    """One model's attack on another: the weapon's label and figures, and what special rules do to each roll."""

    weapon: int
    strikes: int
    strength: int
    to_hit: Tweak
    damage: Tweak
    save: Tweak
    morale: Tweak


class Fighter(NamedTuple):
    """A profile in melee. `who` numbers the model, so that a narration can name it. Special rules add `haste` to FS."""

    who: int
    assault: int
    toughness: int
    first_strike: int
    haste: int
    nerve: Nerve
    blows: Blows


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
    blows = striker.blows
    return (
        melee_need(striker.assault, victim.assault, charging, panicked, blows.to_hit.modifier, edges),
        damage_need(blows.strength, victim.toughness, charging, blows.damage.modifier, edges),
    )


@rule
def blow_prospect(blows: Blows, assault: int, defence: int, toughness: int, charging: bool, edges: Edges) -> Prospect:
    """Of a steady model. `defence` is its victim's AS."""
    to_hit = melee_need(assault, defence, charging, False, blows.to_hit.modifier, edges)
    to_damage = damage_need(blows.strength, toughness, charging, blows.damage.modifier, edges)
    return prospect_of(blows.strikes, d10_chance(to_hit, blows.to_hit), to_damage, blows.damage, blows.save)


@rule
def blow_wounds(
    dice: Dice, striker: Fighter, victim: Fighter, charging: bool, panicked: bool, edges: Edges, left: int
) -> int:
    """How many the victim loses, of those that it has `left`."""
    blows, (to_hit, to_damage) = striker.blows, blow_needs(striker, victim, charging, panicked, edges)
    note(dice, "{:name} strikes at {:name}.", (striker.who, victim.who), when=blows.weapon == 0)
    note(dice, "{:name} strikes at {:name} with {:label}.", (striker.who, victim.who, blows.weapon), blows.weapon != 0)
    hits = passing(dice, "to hit", blows.strikes, to_hit, blows.to_hit)
    return wounds_lost(dice, hits, to_damage, left, blows.damage, blows.save)


@rule
def activated(dice: Dice, who: int, nerve: Nerve, rally: Tweak, health: Health, edges: Edges) -> Health:
    """From the reference sheet. A model that activates loses its shock marker, and tries to rally."""
    note(dice, "{:name} is panicked and tries to rally.", (who,), when=health.panicked)
    panicked = health.panicked and not passes_command(dice, "rally test", nerve, 0, rally, edges)
    return Health(health.wounds_left, shocked=False, panicked=panicked)


@rule
def first_strike_of(dice: Dice, fighter: Fighter) -> int:
    first_strike = named("FS", fighter.first_strike) + fighter.haste
    note(dice, "{:name} has FS {:working}.", (fighter.who, first_strike), when=fighter.haste != 0)
    return first_strike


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
    """`healths` and the result give the active one first."""
    taken, dealt, _, _ = trade_blows(dice, active, other, healths, charging, ties, edges)
    return after_blows(dice, active, other, healths, taken, dealt, edges)


@rule
def trade_blows(
    dice: Dice,
    active: Fighter,
    other: Fighter,
    healths: tuple[Health, Health],
    charging: bool,
    ties: FirstStrikeTies,
    edges: Edges,
) -> tuple[int, int, bool, bool]:
    """The higher FS strikes first, as on the reference sheet. It gives the wounds taken and dealt, and who struck."""
    own, enemy = healths
    lead = first_strike_of(dice, active) + (CHARGE_FIRST_STRIKE if charging else 0) - first_strike_of(dice, other)
    together = lead == 0 and ties == FirstStrikeTies.SIMULTANEOUS
    replies = not enemy.shocked

    taken, dealt = 0, 0
    if replies and lead < 0:
        taken = blow_wounds(dice, other, active, False, enemy.panicked, edges, own.wounds_left)
    strikes = own.wounds_left > taken
    if strikes:
        dealt = blow_wounds(dice, active, other, charging, own.panicked, edges, enemy.wounds_left)
    replies = replies and (lead < 0 or together or enemy.wounds_left > dealt)
    if replies and lead >= 0:
        taken = blow_wounds(dice, other, active, False, enemy.panicked, edges, own.wounds_left)
    return taken, dealt, strikes, replies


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
    morale = other.blows.morale if active_wounded else active.blows.morale
    tests = active_wounded != other_wounded and min(own_left, enemy_left) > 0 and not loser_health.panicked
    note(dice, "{:name} lost the combat.", (loser.who,), when=tests)
    panics = tests and not keeps_nerve(dice, loser.nerve, 0, morale, edges)
    return (
        Health(own_left, own.shocked, own.panicked or (panics and active_wounded)),
        Health(enemy_left, enemy.shocked, enemy.panicked or (panics and other_wounded)),
    )
