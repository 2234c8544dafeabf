"""The sequence of play of the base rules: chits are drawn, and each formation rallies and acts.

How counters are dealt into formations, and who holds the objective, is assumed.
"""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.turns import turn_loop
from warodds.battles.victory import NOBODY, A, B, Remains, score_objective
from warodds.games.nations_at_war.rules.chits import END_TURN, can_draw, draw_chit, put_in, refill
from warodds.games.nations_at_war.rules.firefight.pieces import (
    fire_on,
    is_contested,
    is_steady,
    move_forward,
    on_objective,
    take_up_position,
)
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Piece
from warodds.games.nations_at_war.rules.morale import rallies
from warodds.games.nations_at_war.tactics.firefight import choose
from warodds.rules import Dice, note, rule


@rule
def deploy(dice: Dice, fight: Firefight) -> None:
    for side in (A, B):
        group = fight.groups[side]
        group.standing = group.count
        for index in range(group.count):
            piece = group.pieces[index]
            piece.who, piece.side, piece.index = side * MOST_UNITS + index, side, index
            piece.leadership = group.leadership if index < group.formations else 0  # each formation's first has the HQ
            piece.sides, piece.disrupted = piece.full_sides, False
            take_up_position(fight, piece, group.start, group.concealed)


@rule
def play_turn(dice: Dice, fight: Firefight) -> None:
    fill_cup(fight)
    while can_draw(fight.draw) and both_stand(fight):
        owner = draw_chit(dice, fight.draw)
        if owner != END_TURN:
            activate(dice, fight, owner // MOST_UNITS, owner % MOST_UNITS)
    if fight.victory.by_objective and both_stand(fight):
        score_objective(dice, fight.victory, holds_objective(fight, A), holds_objective(fight, B))


@rule
def fill_cup(fight: Firefight) -> None:
    """A side's counters are dealt round its formations. One that has lost them all has no chit."""
    refill(fight.draw)
    for side in (A, B):
        group = fight.groups[side]
        for formation in range(group.formations):
            for index in range(formation, group.count, group.formations):
                if group.pieces[index].sides > 0:
                    put_in(fight.draw, side * MOST_UNITS + formation, True)
                    break


@rule
def activate(dice: Dice, fight: Firefight, side: int, formation: int) -> None:
    group = fight.groups[side]
    note(dice, "It is formation {} of side {:side}.", (formation + 1, side))
    for index in range(formation, group.count, group.formations):
        piece = group.pieces[index]
        if piece.sides > 0 and both_stand(fight):
            if piece.disrupted:
                note(dice, "{:name} tries to rally.", (piece.who,))
                piece.disrupted = not rallies(dice, piece.morale, piece.leadership)
                note(dice, "{:name} rallies.", (piece.who,), when=not piece.disrupted)
            if not piece.disrupted:
                act(dice, fight, piece)


@rule
def act(dice: Dice, fight: Firefight, piece: Piece) -> None:
    hexes, target = choose(fight, piece)
    if hexes > 0:
        move_forward(dice, fight, piece, hexes)
    if target != NOBODY:
        fire_on(dice, fight, piece, fight.groups[1 - piece.side].pieces[target], hexes > 0)


@rule
def both_stand(fight: Firefight) -> bool:
    return fight.groups[A].standing > 0 and fight.groups[B].standing > 0


@rule
def holds_objective(fight: Firefight, side: int) -> bool:
    """No counter may enter an enemy's hex, so being next to it is enough to contest it."""
    group = fight.groups[side]
    if group.can_score:
        for piece in group.pieces[: group.count]:
            if is_steady(piece) and on_objective(fight, piece) and not is_contested(fight, piece):
                return True
    return False


@rule
def remains(fight: Firefight, side: int) -> Remains:
    group, left, full = fight.groups[side], 0, 0
    for piece in group.pieces[: group.count]:
        left, full = left + piece.sides, full + piece.full_sides
    return Remains(group.standing, left, full)


play_firefight = turn_loop(deploy, play_turn, both_stand, remains)
