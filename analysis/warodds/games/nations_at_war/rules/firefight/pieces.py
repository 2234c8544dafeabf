"""A counter as it stands: where it is, who is with it, and its attack and defence by the base rules."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark, stands_at
from warodds.battles.victory import B
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.engine.records import widened
from warodds.games.nations_at_war.rules.attacks import Attack, Defence, band_at, in_reach
from warodds.games.nations_at_war.rules.damage import Stack, Strength
from warodds.games.nations_at_war.rules.direct_fire import aimed, unit_defence
from warodds.games.nations_at_war.rules.firefight.board import Hex, distance
from warodds.games.nations_at_war.rules.firefight.sight import sees
from warodds.games.nations_at_war.rules.firefight.state import (
    ABSENT,
    FULL_HQ,
    NO_HQ,
    Firefight,
    Gun,
    Kind,
    Piece,
    Profile,
    Side,
)
from warodds.games.nations_at_war.rules.terrain import terrain_conceals
from warodds.rules import D6, Dice, note, rule

RECON_SIGHT = 4
MOST_IN_A_HEX = 2


@rule
def alone(piece: Piece) -> int:
    """The set of just this counter."""
    return 1 << piece.index


@rule
def who(piece: Piece) -> int:
    """Its number in a narration."""
    return piece.side * MOST_UNITS + piece.index


@rule
def profile_of(fight: Firefight, piece: Piece) -> Profile:
    return fight.forces[piece.side].profiles[piece.index]


@rule
def side_of(fight: Firefight, piece: Piece) -> Side:
    return fight.state.sides[piece.side]


@rule
def enemies_of(fight: Firefight, piece: Piece) -> Side:
    return fight.state.sides[1 - piece.side]


@rule
def hex_of(fight: Firefight, piece: Piece) -> Hex:
    return fight.board.hexes[piece.hex]


@rule
def hexes_between(fight: Firefight, one: Piece, other: Piece) -> int:
    return distance(fight.board, one.hex, other.hex)


@rule
def holds_enemy_of(fight: Firefight, place: Hex, side: int) -> bool:
    return fight.state.sides[1 - side].crowd[place.number] > 0


@rule
def has_room_for(fight: Firefight, place: Hex, side: int, units: int) -> bool:
    """A hex holds at most two units and one HQ, even in passing."""
    together = fight.state.stacks[place.number] | units
    is_open = (not place.water) & (not holds_enemy_of(fight, place, side))
    return is_open & (size_of(together) <= MOST_IN_A_HEX) & (size_of(together & fight.state.sides[side].with_hqs) <= 1)


@rule
def strength_of(piece: Piece) -> Strength:
    return Strength(piece.sides, piece.disrupted)


@rule
def pair_of(side: Side, units: int) -> tuple[Piece, Piece]:
    """One or two counters, with any that has an HQ first."""
    first, second = side.pieces[first_of(units)], side.pieces[first_of(rest_of(units) | 1 << ABSENT)]
    return (second, first) if second.hq else (first, second)


@rule
def pair_in(fight: Firefight, place: Hex) -> tuple[Piece, Piece]:
    sides = fight.state.sides
    return pair_of(sides[int(sides[B].crowd[place.number] > 0)], fight.state.stacks[place.number])


@rule
def stack_in(fight: Firefight, place: Hex) -> Stack:
    first, second = pair_in(fight, place)
    return Stack(strength_of(first), strength_of(second), first.hq != NO_HQ, fight.odd_hit, fight.hq_loss)


@rule
def set_hq(side: Side, piece: Piece, hq: int) -> None:
    piece.hq, side.with_hqs = hq, side.with_hqs & ~alone(piece) | int(hq != NO_HQ) << piece.index


@rule
def leadership_of(fight: Firefight, piece: Piece) -> int:
    """That of an HQ with it, which is one less when reduced. Assumed: so is a sub-HQ's."""
    return max(fight.forces[piece.side].leadership - (piece.hq != FULL_HQ), 0) * (piece.hq != NO_HQ)


@rule
def is_next_to_good_enemy(fight: Firefight, piece: Piece) -> bool:
    for number in hex_of(fight, piece).neighbours:
        if enemies_of(fight, piece).crowd[number] > 0:
            first, second = pair_in(fight, fight.board.hexes[number])
            if not (first.disrupted and second.disrupted):
                return True
    return False


@rule
def is_spotted_by_recon(fight: Firefight, piece: Piece) -> bool:
    enemies = enemies_of(fight, piece)
    scouts = enemies.recon & enemies.standing & ~enemies.out_of_command
    while scouts:
        scout, scouts = enemies.pieces[first_of(scouts)], rest_of(scouts)
        is_able = not scout.disrupted and hexes_between(fight, scout, piece) <= RECON_SIGHT
        if is_able and sees(fight, hex_of(fight, scout), hex_of(fight, piece)):
            return True
    return False


@rule
def is_concealed(fight: Firefight, piece: Piece) -> bool:
    """From the base rules. A counter is done from its first step, so one that is moving is never concealed."""
    place = hex_of(fight, piece)
    conceals = terrain_conceals(place.terrain, piece.hard) or place.camouflaged or fight.state.wrecks[piece.hex] > 0
    if side_of(fight, piece).done & alone(piece) or not conceals:
        return False
    return not (is_next_to_good_enemy(fight, piece) or is_spotted_by_recon(fight, piece))


@rule
def gun_against(firer: Piece, target: Piece) -> Gun:
    """AP against a hard target and HE against a soft one."""
    return firer.face.ap if target.hard else firer.face.he


@rule
def printed(gun: Gun) -> Attack:
    return Attack(widened(gun.firepower), widened(gun.to_hit))


@rule
def attack_on(fight: Firefight, firer: Piece, target: Piece, moving: bool) -> Attack:
    """It has no dice if the target is out of range."""
    gun, hexes = gun_against(firer, target), hexes_between(fight, firer, target)
    if not in_reach(hexes, gun.range):
        return Attack(0, D6)
    band = band_at(hexes, gun.range)
    return aimed(printed(gun), leadership_of(fight, firer), band, moving, firer.is_aa and target.hard)


@rule
def defence_of(fight: Firefight, piece: Piece, from_below: bool, concealed: bool) -> Defence:
    """Against direct fire. A wreck gives a die, and so does a hill against fire from ground level."""
    profile, place = profile_of(fight, piece), hex_of(fight, piece)
    extra_dice = fight.state.wrecks[piece.hex] + int(from_below)
    return unit_defence(profile.armour, profile.save, place.terrain, extra_dice, concealed, place.improved)


@rule
def strengthen(gun: Gun, weapon: Gun) -> None:
    """Assumed: a support weapon adds its dice, and the attack has the longer range and the better number to hit."""
    if weapon.firepower > 0:
        gun.to_hit = min(gun.to_hit, weapon.to_hit) if gun.firepower > 0 else weapon.to_hit
        gun.range, gun.firepower = max(gun.range, weapon.range), gun.firepower + weapon.firepower


@rule
def turn_face_up(fight: Firefight, piece: Piece) -> None:
    profile = profile_of(fight, piece)
    piece.face = profile.reduced if piece.sides < profile.sides else profile.full
    if piece.weapon != ABSENT:
        weapon = fight.forces[piece.side].profiles[piece.weapon].full
        strengthen(piece.face.ap, weapon.ap)
        strengthen(piece.face.he, weapon.he)
        strengthen(piece.face.assault, weapon.assault)


@rule
def may_take_a_weapon(piece: Piece) -> bool:
    """Only infantry does. Assumed: it has one at most."""
    return not piece.hard and piece.weapon == ABSENT


@rule
def take_weapon(dice: Dice, fight: Firefight, piece: Piece, weapon: int) -> None:
    note(dice, "{:name} takes {:name}.", (who(piece), piece.side * MOST_UNITS + weapon))
    side_of(fight, piece).weapons &= ~(1 << weapon)
    piece.weapon = weapon
    turn_face_up(fight, piece)


@rule
def set_sides(fight: Firefight, piece: Piece, sides: int) -> None:
    """A reduced unit keeps half of its worth."""
    profile = profile_of(fight, piece)
    side_of(fight, piece).strength += profile.worth * (sides - piece.sides) * (2 if profile.sides == 1 else 1)
    piece.sides = sides
    turn_face_up(fight, piece)


@rule
def refresh(fight: Firefight, side: int, index: int) -> Piece:
    """As it is before the fight. A blank counter counts as hard."""
    piece, profile = fight.state.sides[side].pieces[index], fight.forces[side].profiles[index]
    piece.side, piece.index, piece.sides, piece.disrupted = side, index, profile.sides, profile.sides == 0
    piece.hard, piece.is_aa = profile.armour > 0 or index == ABSENT, profile.kind == Kind.AA
    piece.formation, piece.hex, piece.hq, piece.weapon, piece.calls, piece.spent = 0, 0, NO_HQ, ABSENT, 0, 0
    piece.face = profile.full
    return piece


@rule
def clear_map(fight: Firefight) -> None:
    state = fight.state
    state.clutter_count, state.has_smoke = 0, False
    for number in range(fight.board.count + 1):
        state.stacks[number], state.smoke[number], state.wrecks[number] = 0, 0, 0
        state.sides[0].crowd[number], state.sides[1].crowd[number] = 0, 0


@rule
def leave_mark(dice: Dice, mark: Mark, number: int, place: Hex) -> None:
    """For the picture of a narrated fight."""
    note(dice, "", (mark, number, place.q, place.r))


@rule
def put_down(dice: Dice, fight: Firefight, piece: Piece, place: Hex) -> None:
    piece.hex = place.number
    fight.state.stacks[piece.hex] |= alone(piece)
    side_of(fight, piece).crowd[piece.hex] += 1
    side_of(fight, piece).on_objective += place.objective
    stands_at(dice, who(piece), place.q, place.r)


@rule
def pick_up(fight: Firefight, piece: Piece) -> None:
    fight.state.stacks[piece.hex] &= ~alone(piece)
    side_of(fight, piece).crowd[piece.hex] -= 1
    side_of(fight, piece).on_objective -= hex_of(fight, piece).objective


@rule
def shift(dice: Dice, fight: Firefight, side: Side, units: int, place: Hex) -> None:
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        pick_up(fight, piece)
        put_down(dice, fight, piece, place)
