"""Setting a side up. How counters are dealt into formations, and where they start, is assumed."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import clear_board
from warodds.games.nations_at_war.rules.firefight.command import place_hq
from warodds.games.nations_at_war.rules.firefight.moving import MOST_IN_A_HEX
from warodds.games.nations_at_war.rules.firefight.pieces import alone, put_down
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Firefight, Group, Piece
from warodds.games.nations_at_war.tactics.firefight.targets import menace_of
from warodds.rules import Dice, note, rule

HQ_SIDES = 2


@rule
def deploy(dice: Dice, fight: Firefight) -> None:
    note(dice, "Deployment:")
    fight.turn = 0
    clear_board(fight.board)
    for side in (A, B):
        group = fight.groups[side]
        muster(group, side)
        deal_formations(fight, group)
        take_up_positions(dice, fight, group)
    for side in (A, B):
        size_up(fight.groups[side], fight.groups[1 - side])


@rule
def size_up(group: Group, enemies: Group) -> None:
    hard = 0
    for piece in group.pieces[: group.count]:
        hard += piece.hard and piece.sides > 0
    for enemy in enemies.pieces[: enemies.count]:
        enemy.menace = menace_of(enemy, hard / max(size_of(group.standing), 1))


@rule
def refresh(piece: Piece, side: int, index: int) -> None:
    piece.who, piece.side, piece.index, piece.sides = side * MOST_UNITS + index, side, index, piece.full_sides
    piece.disrupted, piece.done, piece.out_of_command, piece.has_hq = piece.sides == 0, False, False, False


@rule
def muster(group: Group, side: int) -> None:
    group.standing, group.recon, group.flak, group.aircraft, group.barrages, group.smoke = 0, 0, 0, 0, 0, 0
    group.with_hqs, group.undrawn, group.on_objective = 0, 0, 0
    refresh(group.pieces[ABSENT], side, ABSENT)
    group.pieces[ABSENT].hard = True
    for index in range(group.count):
        piece = group.pieces[index]
        refresh(piece, side, index)
        if piece.full_sides > 0:
            group.standing |= alone(piece)
            group.recon |= int(piece.recon) << index
            group.flak |= int(piece.is_aa) << index
        elif piece.is_aircraft:
            group.aircraft |= alone(piece)
        elif piece.he.firepower > 0:
            group.barrages |= alone(piece)
        else:
            group.smoke |= alone(piece)


@rule
def deal_formations(fight: Firefight, group: Group) -> None:
    """As few as will do, and as equal. They take the counters in order, which keeps like ones together."""
    group.formation_count = -(-size_of(group.standing) // fight.formation_size)
    for formation in group.formations[: group.formation_count]:
        formation.units, formation.hq_sides = 0, 0
    units = group.standing
    for dealt in range(size_of(units)):
        piece, units = group.pieces[first_of(units)], rest_of(units)
        piece.formation = dealt * group.formation_count // size_of(group.standing)
        group.formations[piece.formation].units |= alone(piece)


@rule
def take_up_positions(dice: Dice, fight: Firefight, group: Group) -> None:
    """Two to a hex. Each formation begins a new hex if there is room, so that its HQ has one of its own."""
    slot, spare = 0, MOST_IN_A_HEX * group.start_count - size_of(group.standing)
    for formation in group.formations[: group.formation_count]:
        if slot % MOST_IN_A_HEX and spare > 0:
            slot, spare = slot + 1, spare - 1
        units, formation.hq_is_hard = formation.units, group.pieces[first_of(formation.units)].hard
        while units:
            piece, units = group.pieces[first_of(units)], rest_of(units)
            place, slot = fight.board.hexes[group.starts[slot // MOST_IN_A_HEX]], slot + 1
            put_down(dice, fight, piece, place)
            note(dice, "{:name}, of formation {}, is in hex {:04}.", (piece.who, piece.formation + 1, place.label))
        if group.has_hqs:
            place_hq(dice, fight, group, formation, HQ_SIDES)
            note(dice, "Its HQ is with {:name}.", (group.pieces[formation.hq_with].who,), when=formation.hq_sides > 0)
