"""What a counter does when its turn comes."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE
from warodds.games.nations_at_war.rules.firefight.moving import Movers, movers_of
from warodds.games.nations_at_war.rules.firefight.pieces import alone, hex_of
from warodds.games.nations_at_war.rules.firefight.state import Firefight, IdleUnits, Piece
from warodds.games.nations_at_war.tactics.firefight.aims import aim_of, nearest_enemy
from warodds.games.nations_at_war.tactics.firefight.routes import Move, best_move, step_into_cover
from warodds.games.nations_at_war.tactics.firefight.storming import best_attempt
from warodds.games.nations_at_war.tactics.firefight.targets import best_shot, saves_its_shot
from warodds.rules import rule


class Order(NamedTuple):
    """`units` make the `move`, and then attack any hex in the direction `storms`. With neither, `target` is shot."""

    units: int
    move: Move
    storms: int
    way_out: int
    target: int


@rule
def with_its_twin(fight: Firefight, piece: Piece, waiting: int) -> Movers:
    """Like counters that share a hex move together, so as to draw opportunity fire once and assault in strength."""
    group, others = fight.groups[piece.side], hex_of(fight, piece).units & waiting
    if others:
        other = group.pieces[first_of(others)]
        if other.profile == piece.profile and not (
            other.disrupted or other.done or other.out_of_command or other.is_aa
        ):
            return movers_of(group, alone(piece) | others)
    return movers_of(group, alone(piece))


@rule
def order_for(fight: Firefight, piece: Piece, waiting: int) -> Order:
    """`waiting` is the rest of its formation that has yet to act."""
    single, enemies = movers_of(fight.groups[piece.side], alone(piece)), fight.groups[1 - piece.side]
    if piece.disrupted:
        return Order(single.units, step_into_cover(fight, piece, single), NOWHERE, NOWHERE, NOBODY)
    movers, is_saving = with_its_twin(fight, piece, waiting), saves_its_shot(fight, piece)
    is_saving &= fight.idle_units == IdleUnits.READY
    shot = best_shot(fight, piece, enemies.standing, False, 0.0)
    attempt = best_attempt(fight, piece, movers, shot.promise * size_of(movers.units))
    if attempt.move.end != NOWHERE and not is_saving:
        return Order(movers.units, attempt.move, attempt.direction, attempt.way_out, NOBODY)
    quarry = nearest_enemy(fight, piece) if shot.piece == NOBODY else enemies.pieces[shot.piece]
    aim, move = aim_of(fight, piece, quarry, shot.piece != NOBODY), Move(0, 0, 0, piece.hex)
    while aim.goal != NOWHERE:
        move = best_move(fight, piece, movers, aim, quarry)
        if move.steps > 0 or movers.units == single.units:
            break
        movers = single  # there may be room for one
    return Order(
        movers.units if move.steps else single.units, move, NOWHERE, NOWHERE, NOBODY if is_saving else shot.piece
    )
