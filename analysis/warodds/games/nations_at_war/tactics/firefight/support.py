"""Where to call barrages and smoke, what to bomb, and who fires flak."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE, Hex, neighbour, within_one
from warodds.games.nations_at_war.rules.firefight.pieces import hex_of, hexes_between, leadership_of, pair_in
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.games.nations_at_war.rules.firefight.support import COVERED, can_fire_flak, flak_from
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.games.nations_at_war.rules.terrain import terrain_dice
from warodds.games.nations_at_war.tactics.firefight.targets import promise, sixths, worth_of_a_hit
from warodds.rules import rule

FOR_EACH_DIE = 0.7
"""Roughly what a defence die leaves of a barrage or an air strike."""
UNDER_FLAK, BESIDE_FRIENDS = 0.7, 0.8
IN_CONTACT = 8
"""A barrage on an enemy further off than this mostly disrupts units that will have rallied before it matters."""
AT_CLOSE_QUARTERS = 2
"""Smoke as near as this would hide the enemy's assault."""
CLEARLY_OUTGUNNED = 4.0
TIE = 1e-9


@rule
def worth_striking(fight: Firefight, place: Hex) -> float:
    first, second = pair_in(fight, place)
    worth = max(worth_of_a_hit(fight, first), worth_of_a_hit(fight, second if second.sides > 0 else first))
    for _ in range(terrain_dice(place.terrain, False) + place.wreck + 2 * place.improved):
        worth *= FOR_EACH_DIE
    return worth


@rule
def worth_blinding(fight: Firefight, spotter: Piece, place: Hex) -> float:
    """The fire that the enemies in a hex could bring on the spotter's side, less what it could bring on them."""
    group, enemies = fight.groups[spotter.side], fight.groups[1 - spotter.side]
    worth, units = 0.0, place.units if place.smoke == 0 else 0
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        friends, theirs, ours = group.standing, 0.0, 0.0
        while friends:
            friend, friends = group.pieces[first_of(friends)], rest_of(friends)
            theirs = max(theirs, promise(fight, enemy, friend, leadership_of(fight, enemy), False))
            ours += 0.0 if friend.disrupted else promise(fight, friend, enemy, 0, False)
        worth += (0.0 if enemy.disrupted else theirs) - CLEARLY_OUTGUNNED * ours / size_of(enemies.standing)
    return worth


@rule
def worth_of_mission(fight: Firefight, spotter: Piece, aimed_at: Hex, is_smoke: bool) -> float:
    """A spotter never calls one on its own side."""
    worth = 0.0
    for which in range(COVERED):
        place = within_one(fight.board, aimed_at, which)
        if place.units and place.side == spotter.side:
            return 0.0
        if place.units:
            worth += worth_blinding(fight, spotter, place) if is_smoke else worth_striking(fight, place)
    return worth


@rule
def is_time_for(fight: Firefight, spotter: Piece, enemy: Piece, is_smoke: bool) -> bool:
    if is_smoke:
        is_apart = hexes_between(fight, spotter, enemy) > AT_CLOSE_QUARTERS
        return is_apart and worth_blinding(fight, spotter, hex_of(fight, enemy)) > 0
    is_late = 2 * (fight.victory.turn_limit - fight.turn) <= size_of(fight.groups[spotter.side].barrages)
    return is_late or hexes_between(fight, spotter, enemy) <= IN_CONTACT or hex_of(fight, enemy).objective


@rule
def hex_for_mission(fight: Firefight, spotter: Piece, is_smoke: bool) -> int:
    """The best that it sees, on or next to an enemy."""
    board, enemies, chosen, most = fight.board, fight.groups[1 - spotter.side], NOWHERE, 0.0
    units = enemies.standing
    while units:
        enemy = enemies.pieces[first_of(units)]
        units &= ~hex_of(fight, enemy).units
        for which in range(COVERED if is_time_for(fight, spotter, enemy, is_smoke) else 0):
            place = within_one(board, hex_of(fight, enemy), which)
            if terrain_allows_sight(board, spotter.hex, place.number):
                worth = worth_of_mission(fight, spotter, place, is_smoke)
                worth += TIE * (which == SIDES) - TIE * TIE**0.5 * place.rank[spotter.side] if worth > 0 else 0.0
                if worth > most and sees(board, hex_of(fight, spotter), place):
                    chosen, most = place.number, worth
    return chosen


@rule
def gunner_against(fight: Firefight, aircraft: Piece, aimed_at: Hex) -> int:
    group, chosen, most = fight.groups[1 - aircraft.side], NOBODY, 0
    guns = group.flak & group.standing
    while guns:
        gun, guns = group.pieces[first_of(guns)], rest_of(guns)
        if can_fire_flak(fight.board, gun, aimed_at):
            hits = sixths(flak_from(fight.board, gun, aircraft, aimed_at).gun)
            if hits > most:
                chosen, most = gun.index, hits
    return chosen


@rule
def hex_to_bomb(fight: Firefight, aircraft: Piece) -> Hex:
    enemies, chosen, most = fight.groups[1 - aircraft.side], 0, -1.0
    units = enemies.standing
    while units:
        place = hex_of(fight, enemies.pieces[first_of(units)])
        units &= ~place.units
        worth = worth_striking(fight, place) * (1.0 if gunner_against(fight, aircraft, place) == NOBODY else UNDER_FLAK)
        is_beside_friends = False
        for direction in range(SIDES):
            beside = neighbour(fight.board, place, direction)
            is_beside_friends |= beside.units != 0 and beside.side == aircraft.side
        worth *= BESIDE_FRIENDS if is_beside_friends else 1.0
        if worth > most:
            chosen, most = place.number, worth
    return fight.board.hexes[chosen]
