"""The legal choices: every unit that may go next, every attack, and a few purposeful moves out of the endless many."""

from warodds.battles.ground.measuring import Point
from warodds.battles.ground.places import place_of
from warodds.battles.ground.terrain import cover_from, pieces_between
from warodds.battles.table.deployment import list_deployments
from warodds.battles.table.destinations import STAY, find_moves, nearest_among
from warodds.battles.table.places import gaps_to
from warodds.battles.table.state import ADVANCES, RUSHES, Phase, Table
from warodds.battles.table.volleys import ALL, count_of, member_of, members_in
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import WIDE, bits, first_of, lane, lanes, put_lanes, rest_of
from warodds.players.choices import Verb, offer

A_GROUP = (1 << WIDE) - 1


@rule
def list_choices(table: Table) -> None:
    """Moves come first, so that to stay is the first choice of all."""
    state, choices, troops = table.state, table.choices, table.state.troops[table.state.side]
    choices.count = 0
    if state.active == NOBODY:
        for first in range(0, table.sides[state.side].count, WIDE):
            offer(choices, Verb.ACTIVATE, troops.ready >> first & A_GROUP, first, 0)
        return
    if state.phase == Phase.DEPLOYING:
        list_deployments(table)
        return
    here, radius = place_of(troops, state.active), lane(troops.radius, state.active)
    if not table.survey.still_holds:
        for first in range(0, table.sides[1 - state.side].count, WIDE):
            put_lanes(table.survey.gaps, first, gaps_to(table, 1 - state.side, first, here, radius))
        table.survey.nearest = nearest_among(table, state.troops[1 - state.side].standing)
        find_moves(table, here)
    offer(choices, Verb.MOVE, STAY | table.moves[ADVANCES].legal, 0, ADVANCES)
    offer(choices, Verb.MOVE, table.moves[RUSHES].legal, 0, RUSHES)
    if state.phase == Phase.ACTING:
        list_attacks(table, here)


@rule
def list_attacks(table: Table, here: Point) -> None:
    """A lone model picks a weapon and a target. A squad picks a target that any of its weapons can attack."""
    state, table.survey.covered = table.state, 0
    for weapon in range(1 if table.rules.has_squads else table.sides[state.side].units[state.active].weapons.count):
        for first in range(0, table.sides[1 - state.side].count, WIDE):
            if table.rules.has_squads:
                targets, means = in_range_of_squad(table, first), ALL
            else:
                targets, means = in_range(table, state.active, weapon, first), weapon
            if targets and not state.troops[state.side].contacts[state.active]:
                targets = in_sight(table, here, targets)
            offer(table.choices, Verb.ATTACK, targets >> first, first, means)


@rule
def in_range_of_squad(table: Table, first: int) -> int:
    side, unit, targets = table.state.side, table.state.active, 0
    for number in range(members_in(table, side, unit)):
        member = member_of(table, side, unit, number)
        weapons = table.sides[side].units[member].weapons
        left = weapons.in_contact if table.state.troops[side].contacts[unit] else weapons.from_afar
        while left:
            weapon, left = first_of(left), rest_of(left)
            targets |= in_range(table, member, weapon, first) if count_of(table, side, unit, member, weapon) else 0
    return targets


@rule
def in_range(table: Table, member: int, weapon: int, first: int) -> int:
    """An engaged unit must attack an enemy that it is engaged with.

    A free unit can attack one that is engaged with a friend only from near.
    """
    state, weapons = table.state, table.sides[table.state.side].units[member].weapons
    least, most, gaps = weapons.least[weapon], weapons.most[weapon], lanes(table.survey.gaps, first)
    contacts = state.troops[state.side].contacts[state.active]
    if contacts:
        return 0 if least else contacts & A_GROUP << first
    is_ranged = 1.0 if most > table.rules.engagement else 0.0
    reach = lanes(table.forces[1 - state.side].range_change, first) * is_ranged + float(most)
    targets = bits((gaps <= reach) & (gaps > (least if least else -1))) << first
    return targets & (
        ~state.troops[1 - state.side].engaged | (0 if least else bits(gaps <= table.rules.into_melee) << first)
    )


@rule
def in_sight(table: Table, here: Point, targets: int) -> int:
    """It also notes which are in cover."""
    state, terrain, left = table.state, table.ground.terrain, targets
    cover = cover_from(terrain, here, lane(state.troops[state.side].radius, state.active))
    while left:
        target, left = first_of(left), rest_of(left)
        between = pieces_between(terrain, here, place_of(state.troops[1 - state.side], target), 0.0)
        targets &= ~((between & terrain.hides != 0) << target)
        table.survey.covered |= (between & cover != 0) << target
    return targets
