"""The sequence of play: deployment, rounds and activations. `apply` carries out one of the listed choices."""

from math import ceil, sqrt

from warodds.battles.attack_odds import damage_dealt, weapon_name
from warodds.battles.attacks import AttackSituation
from warodds.battles.ground.measuring import Point, squared
from warodds.battles.ground.scenario import Initiative
from warodds.battles.table.choices import JUST
from warodds.battles.table.places import CLEARANCE, pieces_near, place_of, put, remove, units_within
from warodds.battles.table.scoring import score, settle_objectives
from warodds.battles.table.state import Table
from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark
from warodds.battles.victory import NOBODY, A, B
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import WIDE, lane, put_lanes
from warodds.engine.lookups import LOTS, lot_for
from warodds.players.choices import Verb

MOST_ACTIONS = 8
DEPLOYMENT, INITIATIVE, ATTACKS = range(3)
"""Each has its own run of lots."""
TRIES_IN_ZONE, MOST_TRIES = 24, 4096
SPREAD = 0.25
"""With each further try, a unit that finds no room may stand this much further from its zone."""


@rule
def lot_of(table: Table, purpose: int, event: int) -> int:
    return lot_for(table.state.luck, event * 3 + purpose)


@rule
def deploy(dice: Dice, table: Table, luck: int) -> None:
    state = table.state
    state.luck, state.round, state.is_over = luck, 0, False
    put_lanes(state.holders, 0, 0.0)
    for side in range(2):
        troops = state.troops[side]
        troops.standing, troops.ready, troops.engaged, troops.score, troops.removed = 0, 0, 0, 0, 0
        troops.on_objectives, troops.strength = 0, 0.0
        put_lanes(troops.present, 0, 0.0)
        put_lanes(troops.weight, 0, 0.0)
    note(dice, "Deployment:")
    is_turned = table.ground.symmetric and lot_of(table, INITIATIVE, 0) & 1 == 1
    for turn in range(2):
        side = turn ^ is_turned
        for unit in range(table.sides[side].count):
            deploy_unit(dice, table, side, unit, turn)
    begin_round(dice, table)


@rule
def deploy_unit(dice: Dice, table: Table, side: int, unit: int, end: int) -> None:
    """The zones of that end take the units in turn. Each stands at random in its own."""
    troops, profile, zones = table.state.troops[side], table.sides[side].units[unit], table.ground.deployment[end]
    zone = zones.zones[(unit + lot_of(table, DEPLOYMENT, end)) % zones.count]
    luck, spot, radius = lot_of(table, DEPLOYMENT, 2 + end * MOST_UNITS + unit), Point(0.0, 0.0), profile.radius
    troops.contacts[unit], troops.objective[unit], troops.health[unit], attempt = 0, NOBODY, 0, 0
    while attempt == 0 or not has_room(table, spot, radius):
        if attempt == MOST_TRIES:
            note(dice, "{:name} finds no room, and takes no part.", (who(side, unit),))
            return
        spread = min(max(attempt - TRIES_IN_ZONE, 0) * SPREAD, max(table.ground.width, table.ground.depth))
        x = zone.x - spread + (zone.width + 2 * spread) * lot_for(luck, 2 * attempt) / LOTS
        y = zone.y - spread + (zone.depth + 2 * spread) * lot_for(luck, 2 * attempt + 1) / LOTS
        spot = Point(min(max(x, radius), table.ground.width - radius), min(max(y, radius), table.ground.depth - radius))
        attempt += 1
    troops.standing, troops.health[unit] = troops.standing | 1 << unit, profile.health
    troops.strength += lane(table.forces[side].worth, unit)
    put(table, side, unit, spot)
    note(dice, "{:name} is at ({:.1f}, {:.1f}).", (who(side, unit), spot.x, spot.y))
    note(dice, "", (Mark.STANDS, who(side, unit), lane(troops.x, unit), lane(troops.y, unit)))


@rule
def has_room(table: Table, spot: Point, radius: float) -> bool:
    terrain = table.ground.terrain
    bases = units_within(table, A, spot, radius, JUST) | units_within(table, B, spot, radius, JUST)
    return not bases and not pieces_near(terrain, spot, 1.5 * CLEARANCE) & terrain.blocks


@rule
def who(side: int, unit: int) -> int:
    return side * MOST_UNITS + unit


@rule
def begin_round(dice: Dice, table: Table) -> None:
    """Where the sides alternate, they toss for the first activation of each round. Otherwise they toss once."""
    state, initiative = table.state, table.ground.initiative
    state.round += 1
    if table.rules.alternates or state.round == 1:
        state.first = (
            lot_of(table, INITIATIVE, state.round) & 1
            if initiative == Initiative.ROLL
            else int(initiative == Initiative.B)
        )
    for side in range(2):
        state.troops[side].ready = state.troops[side].standing
    state.side, state.active = state.first if state.troops[state.first].ready else 1 - state.first, NOBODY
    note(dice, "Round {}:", (state.round,))
    note(dice, "", (Mark.ROUND, state.round, 0, 0))
    note(dice, "Side {:side} goes first.", (state.side,))


@rule
def apply(dice: Dice, table: Table, choice: int) -> None:
    """The choices must have just been listed."""
    state, group, number = table.state, table.choices.groups[choice // WIDE], choice % WIDE
    table.moves.still_hold = False
    if group.verb == Verb.ACTIVATE:
        state.active, state.actions, state.moved, state.charging = (
            group.first + number,
            table.rules.actions,
            False,
            False,
        )
        state.troops[state.side].ready &= ~(1 << state.active)
        return
    if group.verb == Verb.ATTACK:
        attack(dice, table, group.first + number, group.means)
    elif number:
        move(dice, table, number)
    else:
        note(dice, "{:name} waits.", (who(state.side, state.active),), when=state.actions == table.rules.actions)
        state.actions = 0
    if not table.scoring.in_use and not state.troops[1 - state.side].standing:
        state.is_over = True
    elif state.actions == 0:
        end_activation(dice, table)


@rule
def move(dice: Dice, table: Table, number: int) -> None:
    """A unit that must move first and then attack does not attack after it disengages."""
    state, moves, troops = table.state, table.moves, table.state.troops[table.state.side]
    at, mover, inches = place_of(troops, state.active), who(state.side, state.active), 0.0
    for leg in range(moves.legs):
        end = Point(lane(moves.path_x, leg * WIDE + number), lane(moves.path_y, leg * WIDE + number))
        note(dice, "", (Mark.STANDS, mover, end.x, end.y), when=end != at)
        at, inches = end, inches + sqrt(squared(at, end))
    disengages = troops.contacts[state.active] != 0
    put(table, state.side, state.active, at)
    state.moved, state.charging = True, troops.contacts[state.active] != 0
    state.actions = 0 if disengages and table.rules.moves_first else state.actions - 1
    told = mover, inches, at.x, at.y
    note(dice, "{:name} disengages {:.1f}, to ({:.1f}, {:.1f}).", told, when=disengages)
    note(dice, "{:name} moves {:.1f} into contact, at ({:.1f}, {:.1f}).", told, when=state.charging)
    note(dice, "{:name} moves {:.1f}, to ({:.1f}, {:.1f}).", told, when=not (disengages or state.charging))


@rule
def situation_against(table: Table, target: int) -> AttackSituation:
    state = table.state
    distance = 1 if state.troops[state.side].contacts[state.active] else ceil(lane(table.survey.gaps, target))
    return AttackSituation(
        distance, table.survey.covered >> target & 1 == 1, state.moved, state.charging, 1, 1, 0, False, 0
    )


@rule
def attack(dice: Dice, table: Table, target: int, weapon: int) -> None:
    """Damage beyond the health that the target has left is lost."""
    state, side, enemies = table.state, table.state.side, table.state.troops[1 - table.state.side]
    attacker, defender, situation = who(side, state.active), who(1 - side, target), situation_against(table, target)
    told = attacker, defender, weapon_name(attacker, weapon), situation.distance
    note(dice, "{:name} attacks {:name}{:name}, {} away.", told, when=not situation.cover)
    note(dice, "{:name} attacks {:name}{:name}, {} away and in cover.", told, when=situation.cover)
    lot = lot_of(table, ATTACKS, (state.round * 2 * MOST_UNITS + attacker) * MOST_ACTIONS + state.actions - 1)
    kinds = table.sides[side].units[state.active].kind, table.sides[1 - side].units[target].kind
    health = int(lane(enemies.health, target))
    damage = min(damage_dealt(dice, table.tables, kinds[0], weapon, kinds[1], situation, lot), health)
    enemies.health[target], state.charging = health - damage, False
    state.actions = 0 if table.rules.moves_first else state.actions - 1
    worth = lane(table.forces[1 - side].worth, target)
    enemies.strength -= worth / 2 * (damage / table.sides[1 - side].units[target].health + (damage == health))
    note(dice, "", (Mark.ATTACKS, attacker, defender, damage))
    note(dice, "{:name} takes {}, and has {} left.", (defender, damage, health - damage), when=0 < damage < health)
    table.moves.still_hold = damage < health
    if damage == health:
        note(dice, "{:name} is killed.", (defender,))
        note(dice, "", (Mark.FALLS, defender, lane(enemies.x, target), lane(enemies.y, target)))
        state.troops[side].removed += int(100 * worth + 0.5)
        remove(table, 1 - side, target)


@rule
def end_activation(dice: Dice, table: Table) -> None:
    state = table.state
    own, other, state.active = state.troops[state.side].ready, state.troops[1 - state.side].ready, NOBODY
    if other and (table.rules.alternates or not own):
        state.side = 1 - state.side
    elif not own:
        end_round(dice, table)


@rule
def end_round(dice: Dice, table: Table) -> None:
    state = table.state
    state.is_over = state.round == table.victory.turn_limit
    if table.scoring.in_use:
        note(dice, "End of round {}:", (state.round,))
        settle_objectives(dice, table)
        if state.is_over or not table.scoring.at_the_end:
            score(dice, table)
    if not state.is_over:
        begin_round(dice, table)
