"""A counter's attack and defence as they stand, and the two things that it can do. The line of hexes is assumed."""

from warodds.games.nations_at_war.rules.attacks import Attack, Defence, band_at, in_reach, net_of
from warodds.games.nations_at_war.rules.damage import Result, Strength, after_hits, result_of_hits
from warodds.games.nations_at_war.rules.direct_fire import aimed, direct_hits, unit_defence
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Gun, Piece
from warodds.rules import Dice, note, rule


@rule
def hexes_between(one: Piece, other: Piece) -> int:
    return abs(one.hex - other.hex)


@rule
def strength_of(piece: Piece) -> Strength:
    return Strength(piece.sides, piece.disrupted)


@rule
def is_steady(piece: Piece) -> bool:
    return piece.sides > 0 and not piece.disrupted


@rule
def on_objective(fight: Firefight, piece: Piece) -> bool:
    return fight.objective_first <= piece.hex <= fight.objective_last


@rule
def is_contested(fight: Firefight, piece: Piece) -> bool:
    enemies, contested = fight.groups[1 - piece.side], False
    for enemy in enemies.pieces[: enemies.count]:
        contested |= is_steady(enemy) and hexes_between(piece, enemy) == 1
    return contested


@rule
def gun_against(firer: Piece, target: Piece) -> Gun:
    return firer.ap if target.armour > 0 else firer.he


@rule
def attack_on(fight: Firefight, firer: Piece, target: Piece, hexes: int, moving: bool) -> Attack:
    """AP against a hard target and HE against a soft one, from the side of the counter that is up."""
    gun = gun_against(firer, target)
    if hexes > fight.sight or not in_reach(hexes, gun.range):
        return Attack(0, 6)
    reduced = firer.sides < firer.full_sides
    printed = Attack(gun.reduced_firepower, gun.reduced_to_hit) if reduced else Attack(gun.firepower, gun.to_hit)
    return aimed(printed, firer.leadership, band_at(hexes, gun.range), moving, firer.is_aa and target.armour > 0)


@rule
def defence_of(fight: Firefight, piece: Piece) -> Defence:
    group = fight.groups[piece.side]
    at_start = piece.hex == group.start
    terrain = group.terrain if at_start else fight.terrain
    return unit_defence(piece.armour, piece.save, terrain, 0, piece.concealed, at_start and group.improved)


@rule
def take_up_position(fight: Firefight, piece: Piece, hex_number: int, concealed: bool) -> None:
    """Its defence is kept with it, since every enemy weighs that whenever it picks a target."""
    piece.hex, piece.concealed = hex_number, concealed
    piece.defence_dice, piece.defence_save, piece.improved = defence_of(fight, piece)


@rule
def movement_points(move: int, firing: bool) -> int:
    """What a counter may spend on moving, if it fires too or if it does not. Half for firing is assumed."""
    return move // 2 if firing else move


@rule
def full_move(fight: Firefight, piece: Piece) -> int:
    """Assumed: a counter that can move at all can enter one hex."""
    points = movement_points(piece.move, False)
    return max(points // fight.move_cost, 1) if points > 0 else 0


@rule
def half_move(fight: Firefight, piece: Piece) -> int:
    return max(movement_points(piece.move, True), 0) // fight.move_cost


@rule
def move_forward(dice: Dice, fight: Firefight, piece: Piece, hexes: int) -> None:
    take_up_position(fight, piece, piece.hex + hexes * fight.groups[piece.side].forward, False)
    note(dice, "{:name} advances {} to hex {}.", (piece.who, hexes, piece.hex))


@rule
def fire_on(dice: Dice, fight: Firefight, firer: Piece, target: Piece, moving: bool) -> None:
    hexes = hexes_between(firer, target)
    note(dice, "{:name} fires AP at {:name}, range {}.", (firer.who, target.who, hexes), when=target.armour > 0)
    note(dice, "{:name} fires HE at {:name}, range {}.", (firer.who, target.who, hexes), when=target.armour == 0)
    if firer.concealed:
        take_up_position(fight, firer, firer.hex, False)
    hits = direct_hits(dice, attack_on(fight, firer, target, hexes, moving), False)
    net_hits = net_of(dice, hits, defence_of(fight, target))
    result = result_of_hits(strength_of(target), net_hits)
    note(dice, "{:name} is {}.", (target.who, result), when=result != Result.NONE)
    target.sides, target.disrupted = after_hits(strength_of(target), net_hits)
    fight.groups[target.side].standing -= target.sides == 0
