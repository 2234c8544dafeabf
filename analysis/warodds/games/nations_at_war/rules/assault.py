"""The dice of an assault or overrun, by the base rules."""

from typing import NamedTuple

from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.damage import Damage, HqLoss, OddHit, Stack, Strength, damage_to_stack
from warodds.games.nations_at_war.rules.direct_fire import direct_hits
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.rules import D6, Dice, named, note, rule

OVERRUN_TIMES = 3

Strike = tuple[Damage, Strength, Strength]


class Fighter(NamedTuple):
    """`attack` is from the side of the counter that is up. An absent unit has no sides, and counts as hard."""

    strength: Strength
    attack: Attack
    augmented: bool
    hard: bool


class Party(NamedTuple):
    """One side's units in an assault. Any HQ is with the first."""

    first: Fighter
    second: Fighter
    leadership: int
    hq: bool


class Assault(NamedTuple):
    a: Party
    b: Party
    terrain: Terrain
    improved: bool
    overrun: bool
    odd_hit: OddHit
    hq_loss: HqLoss


@rule
def reduced_assault_dice(firepower: int) -> int:
    """For a counter whose reduced side is not given."""
    return max(firepower - 1, 1)


@rule
def assault_pool(assault: Assault, unit: Fighter, leadership: int, attacking: bool) -> Attack:
    """That infantry has its bonus against armour in defence too, but not in an overrun, is assumed."""
    if unit.strength.sides == 0 or unit.attack.firepower == 0:
        return Attack(0, D6)
    if unit.strength.disrupted:
        return Attack(named("firepower", unit.attack.firepower), named("disrupted", D6))
    enemy = assault.b if attacking else assault.a
    stalks_armour = not unit.hard and enemy.first.hard and enemy.second.hard and not assault.overrun
    extra = (OVERRUN_TIMES - 1) * unit.attack.firepower if assault.overrun and attacking else 0
    pool = named("firepower", unit.attack.firepower) + named("overrun", extra) + named("leadership", leadership)
    return Attack(
        pool + named("against armour in a city", stalks_armour and assault.terrain == Terrain.CITY),
        named("printed", unit.attack.to_hit) - named("against armour", stalks_armour),
    )


@rule
def assault_pools(assault: Assault, attacking: bool) -> tuple[Attack, Attack]:
    """Assumed: the first good unit adds the leadership."""
    party = assault.a if attacking else assault.b
    passed_on = party.leadership if party.first.strength.disrupted else 0
    return (
        assault_pool(assault, party.first, party.leadership, attacking),
        assault_pool(assault, party.second, passed_on, attacking),
    )


@rule
def assault_hits(dice: Dice, assault: Assault, attacking: bool) -> int:
    party = assault.a if attacking else assault.b
    note(dice, "The attackers roll." if attacking else "The defenders roll.")
    first, second = assault_pools(assault, attacking)
    hits = direct_hits(dice, first, party.first.augmented and not party.first.strength.disrupted)
    return hits + direct_hits(dice, second, party.second.augmented and not party.second.strength.disrupted)


@rule
def stack_of_party(assault: Assault, party: Party) -> Stack:
    return Stack(party.first.strength, party.second.strength, party.hq, assault.odd_hit, assault.hq_loss)


@rule
def exchange_blows(dice: Dice, assault: Assault) -> tuple[Strike, Strike]:
    """What each side suffers. Both roll at once, and there are no defence dice."""
    on_b, on_a = assault_hits(dice, assault, True), assault_hits(dice, assault, False)
    note(dice, "The improved position cancels a hit.", when=assault.improved and on_b > 0)
    return (
        damage_to_stack(dice, stack_of_party(assault, assault.a), on_a, on_a),
        damage_to_stack(dice, stack_of_party(assault, assault.b), on_b, max(on_b - assault.improved, 0)),
    )


@rule
def must_retreat(assault: Assault, on_a: Damage, on_b: Damage) -> bool:
    """Whether any defenders that survive give up the hex. That surplus hits count is assumed."""
    return not assault.overrun and on_b.net_hits > on_a.net_hits
