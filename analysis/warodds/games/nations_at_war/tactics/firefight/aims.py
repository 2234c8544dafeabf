"""Where each doctrine wants a counter to be."""

from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.board import (
    NOWHERE,
)
from warodds.games.nations_at_war.rules.firefight.pieces import (
    gun_against,
    hex_of,
    hexes_between,
    profile_of,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import (
    Doctrine,
    Piece,
)
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import Aim, cover_in, way
from warodds.games.nations_at_war.tactics.firefight.targets import is_on_air_watch, saves_its_shot
from warodds.rules import rule

FAR = 1000
GUARDING = 2
"""How near to an objective that its side holds a counter waits, and how near an AA unit comes to its ward."""
RESCUERS = 2
"""How many counters break off their fire to contest an objective that the enemy holds."""


@rule
def staying() -> Aim:
    return Aim(NOWHERE, 0, False, False)


@rule
def nearest_enemy(fight: Fight, piece: Piece) -> Piece:
    """Those that its gun is not made for come last."""
    enemies = fight.state.sides[1 - piece.side]
    units, nearest, least = enemies.standing, 0, 2 * FAR
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        is_unsuited = (gun_against(piece, enemy).firepower == 0) | (piece.is_aa & enemy.hard & (not enemy.is_aa))
        length = way(fight.board, enemy.hex, piece.hex, piece.hard) + FAR * is_unsuited
        if length < least:
            nearest, least = enemy.index, length
    return enemies.pieces[nearest]


@rule
def closes(fight: Fight, piece: Piece) -> bool:
    return profile_of(fight, piece).doctrine == Doctrine.ADVANCE or profile_of(fight, piece).doctrine == Doctrine.RUSH


@rule
def safe_range(fight: Fight, piece: Piece, quarry: Piece) -> int:
    """The nearest that armour comes to infantry: just out of its reach, if its own gun reaches further."""
    is_stalked = piece.hard and not quarry.hard and piece.face.he.range > quarry.face.ap.range
    return 2 * quarry.face.ap.range + 1 if is_stalked and profile_of(fight, piece).doctrine != Doctrine.RUSH else 1


@rule
def wanted_range(fight: Fight, piece: Piece, quarry: Piece) -> int:
    """An AA gun gains nothing against armour by going nearer than its range."""
    printed = gun_against(piece, quarry).range
    return max(
        printed // 2 if closes(fight, piece) and not (piece.is_aa and quarry.hard) else printed,
        safe_range(fight, piece, quarry),
    )


@rule
def range_suits(fight: Fight, piece: Piece, quarry: Piece, hexes: int) -> bool:
    """Extended range does, unless the quarry fires back at normal range, or could not even if it were closed to."""
    wanted, reply = wanted_range(fight, piece, quarry), gun_against(quarry, piece).range
    if hexes <= wanted:
        return hexes >= safe_range(fight, piece, quarry) or quarry.disrupted
    return not closes(fight, piece) and hexes > reply and in_reach(wanted, reply)


@rule
def is_rescuer(fight: Fight, piece: Piece) -> bool:
    board, group, nearer = fight.board, fight.state.sides[piece.side], 0
    own_way, units = way(board, board.count, piece.hex, piece.hard), group.standing
    while units:
        friend, units = group.pieces[first_of(units)], rest_of(units)
        length = way(board, board.count, friend.hex, friend.hard)
        nearer += (
            not friend.disrupted and length * profile_of(fight, piece).move < own_way * profile_of(fight, friend).move
        )
    return nearer < RESCUERS


@rule
def ward_of(fight: Fight, piece: Piece) -> Piece:
    """The friend that is most worth bombing."""
    group, ward, most = fight.state.sides[piece.side], piece, 0.0
    units = group.standing & ~group.flak
    while units:
        friend, units = group.pieces[first_of(units)], rest_of(units)
        if fight.memory.menace[who(friend)] > most:
            ward, most = friend, fight.memory.menace[who(friend)]
    return ward


@rule
def covering(fight: Fight, piece: Piece, ward: Piece) -> Aim:
    """To move is to be done, so while an aircraft is due, flak moves only if its ward is out of reach."""
    near_enough = piece.face.ap.range * (2 if saves_its_shot(fight, piece) else 1)
    return Aim(ward.hex, GUARDING, False, False) if hexes_between(fight, piece, ward) > near_enough else staying()


@rule
def lies_in_wait(fight: Fight, piece: Piece, quarry: Piece) -> bool:
    """An AA unit does not go looking for tanks, and infantry does not leave cover to walk at one that sees it."""
    if piece.is_aa:
        return quarry.hard and not quarry.is_aa
    is_watched = quarry.hard and terrain_allows_sight(fight.board, piece.hex, quarry.hex)
    return not piece.hard and is_watched and cover_in(fight, piece, hex_of(fight, piece)) > 1


@rule
def aim_of(fight: Fight, piece: Piece, quarry: Piece, has_shot: bool) -> Aim:
    group, objective, hurries = (
        fight.state.sides[piece.side],
        fight.board.count,
        profile_of(fight, piece).doctrine == Doctrine.RUSH,
    )
    holder = fight.state.victory.holder
    if hex_of(fight, piece).objective and fight.forces[piece.side].can_score and group.on_objective <= GUARDING:
        return staying()
    if holder == 1 - piece.side and is_rescuer(fight, piece):
        return Aim(objective, 0, False, True)
    if is_on_air_watch(fight, piece) and group.standing & ~group.flak:
        return covering(fight, piece, ward_of(fight, piece))
    if fight.forces[piece.side].can_score and group.on_objective == 0 and (closes(fight, piece) or not has_shot):
        return Aim(objective, 0, False, hurries)
    if not closes(fight, piece):
        if fight.forces[piece.side].defends or (holder != 1 - piece.side and lies_in_wait(fight, piece, quarry)):
            return staying()
        if holder == piece.side and not has_shot:
            return Aim(objective, GUARDING, False, False)
    if has_shot and range_suits(fight, piece, quarry, hexes_between(fight, piece, quarry)):
        return staying()
    return Aim(quarry.hex, wanted_range(fight, piece, quarry), True, hurries)
