"""Setting up: where each unit stands, which heroes join squads, and who waits in reserve."""

from warodds.battles.ground.measuring import Point
from warodds.battles.happenings import Happening
from warodds.battles.table.forces import join_forces
from warodds.battles.table.luck import DEPLOYMENT, INITIATIVE, lot_of, who
from warodds.battles.table.places import has_room, put, remove, units_within
from warodds.battles.table.squads import footprint, mark_numbers
from warodds.battles.table.state import Table
from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark, stands_at
from warodds.battles.victory import NOBODY
from warodds.engine.dice import Dice, note, rule
from warodds.engine.lanes import WIDE, first_of, lane, put_lanes, rest_of
from warodds.engine.lookups import LOTS, lot_for
from warodds.engine.signals import signal
from warodds.players.choices import Verb, offer

TRIES_IN_ZONE, MOST_TRIES = 24, 4096
SPREAD = 0.25
"""With each further try, a unit that finds no room may stand this much further from its zone."""
JOINING, RESERVING = 0, 1


@rule
def place_armies(dice: Dice, table: Table) -> None:
    for side in range(2):
        troops = table.state.troops[side]
        troops.standing, troops.ready, troops.engaged, troops.score, troops.removed = 0, 0, 0, 0, 0
        troops.waiting, troops.arrived, troops.undecided, troops.shaken, troops.fatigued = 0, 0, 0, 0, 0
        troops.wounded, troops.on_objectives, troops.strength = 0, 0, 0.0
        put_lanes(troops.present, 0, 0.0)
        put_lanes(troops.weight, 0, 0.0)
    note(dice, "Deployment:")
    is_turned = table.ground.symmetric and lot_of(table, INITIATIVE, 0) & 1 == 1
    table.state.has_first_end = int(is_turned)
    if is_turned:
        signal(dice, Happening.TURNED, 0, table.ground.width, table.ground.depth)
    for turn in range(2):
        side = turn ^ is_turned
        for unit in range(table.sides[side].count):
            place_unit(dice, table, side, unit, turn)


@rule
def place_unit(dice: Dice, table: Table, side: int, unit: int, end: int) -> None:
    """The zones of that end take the units in turn. Each stands at random in its own."""
    troops, profile, zones = table.state.troops[side], table.sides[side].units[unit], table.ground.deployment[end]
    zone = zones.zones[(unit + lot_of(table, DEPLOYMENT, end)) % zones.count]
    troops.contacts[unit], troops.objective[unit], troops.vigour[unit] = 0, NOBODY, 1.0
    troops.health[unit] = profile.health * profile.models
    troops.radius[unit] = footprint(table, side, unit)
    luck, spot, radius = (
        lot_of(table, DEPLOYMENT, 2 + end * MOST_UNITS + unit),
        Point(0.0, 0.0),
        lane(troops.radius, unit),
    )
    attempt = 0
    while attempt == 0 or not may_deploy_at(table, side, spot, radius):
        if attempt == MOST_TRIES:
            note(dice, "{:name} finds no room, and takes no part.", (who(side, unit),))
            troops.health[unit] = 0
            return
        spread = min(max(attempt - TRIES_IN_ZONE, 0) * SPREAD, max(table.ground.width, table.ground.depth))
        x = zone.x - spread + (zone.width + 2 * spread) * lot_for(luck, 2 * attempt) / LOTS
        y = zone.y - spread + (zone.depth + 2 * spread) * lot_for(luck, 2 * attempt + 1) / LOTS
        spot = Point(min(max(x, radius), table.ground.width - radius), min(max(y, radius), table.ground.depth - radius))
        attempt += 1
    troops.standing |= 1 << unit
    troops.undecided |= (profile.joins or profile.reserves > 0) << unit
    troops.strength += lane(table.forces[side].worth, unit)
    put(table, side, unit, spot)
    note(dice, "{:name} is at ({:.1f}, {:.1f}).", (who(side, unit), spot.x, spot.y))
    stands_at(dice, who(side, unit), lane(troops.x, unit), lane(troops.y, unit))
    mark_numbers(dice, table, side, unit)


@rule
def may_deploy_at(table: Table, side: int, spot: Point, radius: float) -> bool:
    """Where no melee lasts, nobody begins in one."""
    is_free = table.rules.melee_lasts or not units_within(table, 1 - side, spot, radius, table.rules.engagement)
    return is_free and has_room(table, spot, radius)


@rule
def next_to_decide(table: Table, side: int) -> int:
    """Heroes come first, while their squads are still on the table."""
    left = table.state.troops[side].undecided
    while left and not table.sides[side].units[first_of(left)].joins:
        left = rest_of(left)
    return first_of(left if left else table.state.troops[side].undecided)


@rule
def list_deployments(table: Table) -> None:
    """A hero may join a squad of several models that has none. To join itself is to stay as it is."""
    state, force, units = table.state, table.forces[table.state.side], table.sides[table.state.side].units
    squads, left = 1 << state.active, state.troops[state.side].standing if units[state.active].joins else 0
    while left:
        squad, left = first_of(left), rest_of(left)
        squads |= (units[squad].models > 1 and force.heroes[squad] == NOBODY) << squad
    for first in range(0, table.sides[state.side].count, WIDE):
        offer(table.choices, Verb.DEPLOY, squads >> first & ((1 << WIDE) - 1), first, JOINING)
    offer(table.choices, Verb.DEPLOY, int(lane(force.reserves, state.active) > 0), 0, RESERVING)


@rule
def deploy_as(dice: Dice, table: Table, means: int, squad: int) -> None:
    side, unit, troops = table.state.side, table.state.active, table.state.troops[table.state.side]
    if means == JOINING and squad == unit:
        return
    remove(table, side, unit)
    note(dice, "", (Mark.LEAVES, who(side, unit), 0, 0))
    if means == RESERVING:
        note(dice, "{:name} waits in reserve.", (who(side, unit),))
        troops.waiting |= 1 << unit
        return
    note(dice, "{:name} joins {:name}.", (who(side, unit), who(side, squad)))
    join_forces(table, side, squad, unit)
    troops.health[squad], troops.health[unit] = lane(table.forces[side].health, squad), 0
    if troops.objective[squad] != NOBODY:
        troops.weight[troops.objective[squad]] = lane(troops.weight, troops.objective[squad]) + lane(
            table.forces[side].worth, unit
        )
    mark_numbers(dice, table, side, squad)
