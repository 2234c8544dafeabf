"""A counter as it stands: where it is, who is with it, and its attack and defence by the base rules."""

from warodds.battles.trail import Mark
from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.attacks import Attack, Defence, band_at, in_reach
from warodds.games.nations_at_war.rules.damage import Stack, Strength
from warodds.games.nations_at_war.rules.direct_fire import aimed, unit_defence
from warodds.games.nations_at_war.rules.firefight.board import Hex, conceals, distance, holds_enemy_of, neighbour
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Firefight, Group, Gun, Piece
from warodds.games.nations_at_war.rules.hexes import SIDES
from warodds.rules import D6, Dice, note, rule

RECON_SIGHT = 4


@rule
def alone(piece: Piece) -> int:
    """The set of just this counter."""
    return 1 << piece.index


@rule
def hex_of(fight: Firefight, piece: Piece) -> Hex:
    return fight.board.hexes[piece.hex]


@rule
def hexes_between(fight: Firefight, one: Piece, other: Piece) -> int:
    return distance(fight.board, one.hex, other.hex)


@rule
def strength_of(piece: Piece) -> Strength:
    return Strength(piece.sides, piece.disrupted)


@rule
def pair_of(group: Group, units: int) -> tuple[Piece, Piece]:
    """One or two counters, with any that has an HQ first."""
    first, second = group.pieces[first_of(units)], group.pieces[first_of(rest_of(units) | 1 << ABSENT)]
    return (second, first) if second.has_hq else (first, second)


@rule
def pair_in(fight: Firefight, place: Hex) -> tuple[Piece, Piece]:
    return pair_of(fight.groups[place.side], place.units)


@rule
def stack_in(fight: Firefight, place: Hex) -> Stack:
    first, second = pair_in(fight, place)
    return Stack(strength_of(first), strength_of(second), first.has_hq, fight.odd_hit, fight.hq_loss)


@rule
def set_hq(group: Group, piece: Piece, has_hq: bool) -> None:
    piece.has_hq = has_hq
    group.with_hqs = group.with_hqs & ~alone(piece) | int(has_hq) << piece.index


@rule
def leadership_of(fight: Firefight, piece: Piece) -> int:
    """That of an HQ with it, which is one less when reduced."""
    if not piece.has_hq:
        return 0
    group = fight.groups[piece.side]
    return max(group.leadership - (group.formations[piece.formation].hq_sides == 1), 0)


@rule
def is_next_to_good_enemy(fight: Firefight, piece: Piece) -> bool:
    for direction in range(SIDES):
        place = neighbour(fight.board, hex_of(fight, piece), direction)
        if holds_enemy_of(place, piece.side):
            first, second = pair_in(fight, place)
            if not (first.disrupted and second.disrupted):
                return True
    return False


@rule
def is_spotted_by_recon(fight: Firefight, piece: Piece) -> bool:
    enemies = fight.groups[1 - piece.side]
    scouts = enemies.recon & enemies.standing
    while scouts:
        scout, scouts = enemies.pieces[first_of(scouts)], rest_of(scouts)
        is_able = not (scout.disrupted or scout.out_of_command) and hexes_between(fight, scout, piece) <= RECON_SIGHT
        if is_able and sees(fight.board, hex_of(fight, scout), hex_of(fight, piece)):
            return True
    return False


@rule
def is_concealed(fight: Firefight, piece: Piece) -> bool:
    """From the base rules. A counter is done from its first step, so one that is moving is never concealed."""
    if piece.done or not conceals(hex_of(fight, piece), piece.hard):
        return False
    return not (is_next_to_good_enemy(fight, piece) or is_spotted_by_recon(fight, piece))


@rule
def gun_against(firer: Piece, target: Piece) -> Gun:
    return firer.ap if target.hard else firer.he


@rule
def face_up(piece: Piece, gun: Gun) -> Attack:
    if piece.sides < piece.full_sides:
        return Attack(gun.reduced_firepower, gun.reduced_to_hit)
    return Attack(gun.firepower, gun.to_hit)


@rule
def attack_on(firer: Piece, target: Piece, leadership: int, hexes: int, moving: bool) -> Attack:
    """AP against a hard target and HE against a soft one."""
    gun = gun_against(firer, target)
    if not in_reach(hexes, gun.range):
        return Attack(0, D6)
    return aimed(face_up(firer, gun), leadership, band_at(hexes, gun.range), moving, firer.is_aa and target.hard)


@rule
def defence_of(piece: Piece, place: Hex, from_below: bool, concealed: bool) -> Defence:
    """Against direct fire. A wreck gives a die, and so does a hill against fire from ground level."""
    extra_dice = int(place.wreck) + int(from_below)
    return unit_defence(piece.armour, piece.save, place.terrain, extra_dice, concealed, place.improved)


@rule
def leave_mark(dice: Dice, mark: Mark, who: int, place: Hex) -> None:
    """For the picture of a narrated fight."""
    note(dice, "", (mark, who, place.q, place.r))


@rule
def put_down(dice: Dice, fight: Firefight, piece: Piece, place: Hex) -> None:
    """Its saves, in sixths, are kept with it, since every enemy weighs them whenever it picks a target."""
    place.side, place.units, piece.hex = piece.side, place.units | alone(piece), place.number
    fight.groups[piece.side].on_objective += place.objective
    defence = defence_of(piece, place, place.hill, False)
    piece.saves = defence.dice * min(max(D6 + 1 - defence.save, 0), D6) + D6 * defence.improved
    leave_mark(dice, Mark.STANDS, piece.who, place)


@rule
def pick_up(fight: Firefight, piece: Piece) -> None:
    place = hex_of(fight, piece)
    place.units &= ~alone(piece)
    fight.groups[piece.side].on_objective -= place.objective
