"""What each doctrine does with its choices."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY, is_last_chance
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.pieces import (
    attack_on,
    full_move,
    gun_against,
    half_move,
    hexes_between,
    on_objective,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.state import Doctrine, Firefight, Piece
from warodds.rules import rule

FAR = 1000
ALREADY_SILENT = 0.3
"""What `suppress` thinks a disrupted target is worth, beside one that can still fire."""


class MoveAndFire(NamedTuple):
    hexes: int
    target: int


@rule
def promise(fight: Firefight, firer: Piece, target: Piece, hexes: int, moving: bool) -> float:
    """Roughly the net hits to expect, as a share of those that the target can still take."""
    attack = attack_on(fight, firer, target, hexes, moving)
    hits = attack.firepower * (7 - attack.to_hit)
    saves = target.defence_dice * min(max(7 - target.defence_save, 0), 6) + 6 * target.improved
    if attack.firepower <= target.improved:
        return 0.0
    worth = ALREADY_SILENT if target.disrupted and firer.doctrine == Doctrine.SUPPRESS else 1.0
    return worth * hits * hits / ((hits + saves) * hits_to_eliminate(strength_of(target)))


@rule
def best_target(fight: Firefight, firer: Piece, after_hexes: int) -> int:
    enemies, chosen, best = fight.groups[1 - firer.side], NOBODY, 0.0
    for enemy in enemies.pieces[: enemies.count]:
        if enemy.sides > 0:
            offered = promise(fight, firer, enemy, hexes_between(firer, enemy) - after_hexes, after_hexes > 0)
            if offered > best:
                chosen, best = enemy.index, offered
    return chosen


@rule
def room_ahead(fight: Firefight, piece: Piece) -> int:
    """A counter may come next to the enemy, but not enter or pass its hex."""
    enemies, nearest = fight.groups[1 - piece.side], FAR
    for enemy in enemies.pieces[: enemies.count]:
        nearest = min(nearest, hexes_between(piece, enemy) if enemy.sides > 0 else FAR)
    return nearest - 1


@rule
def hexes_to_range(fight: Firefight, piece: Piece, halves: int) -> int:
    """How far to go to have some enemy within this many halves of the printed range."""
    enemies, least = fight.groups[1 - piece.side], FAR
    for enemy in enemies.pieces[: enemies.count]:
        printed = gun_against(piece, enemy).range
        if enemy.sides > 0 and printed > 0:
            is_aa_at_hard = piece.is_aa and enemy.armour > 0  # it gains nothing by going nearer than its range
            wanted = printed if is_aa_at_hard else max(printed * halves // 2, 1)
            least = min(least, hexes_between(piece, enemy) - min(wanted, fight.sight))
    return 0 if least == FAR else max(least, 0)


@rule
def hexes_to_objective(fight: Firefight, piece: Piece) -> int:
    ahead = fight.objective_first - piece.hex if piece.side == 0 else piece.hex - fight.objective_last
    return max(ahead, 0)


@rule
def hexes_to_contest(fight: Firefight, piece: Piece) -> int:
    """The way to the enemy on the objective, if this is the last chance to get there in time, and else 0."""
    if fight.victory.holder != 1 - piece.side or full_move(fight, piece) == 0:
        return 0
    hexes = room_ahead(fight, piece)
    return hexes if is_last_chance(fight.victory, piece.side, -(-hexes // full_move(fight, piece))) else 0


@rule
def hexes_wanted(fight: Firefight, piece: Piece, has_target: bool) -> int:
    closes = piece.doctrine == Doctrine.ADVANCE or piece.doctrine == Doctrine.RUSH
    if fight.victory.by_objective:
        if on_objective(fight, piece) and (has_target or fight.groups[piece.side].can_score):
            return 0
        if hexes_to_objective(fight, piece) > 0 and (closes or not has_target):
            return hexes_to_objective(fight, piece)
    if closes:
        return hexes_to_range(fight, piece, 1)
    return 0 if has_target else max(hexes_to_range(fight, piece, 2), 1)


@rule
def choose(fight: Firefight, piece: Piece) -> MoveAndFire:
    """A counter that moves no more than half of its allowance may still fire, as a moving unit."""
    target, urgent = best_target(fight, piece, 0), hexes_to_contest(fight, piece)
    wanted = urgent if urgent > 0 else hexes_wanted(fight, piece, target != NOBODY)
    hexes = min(wanted, room_ahead(fight, piece), full_move(fight, piece)) if wanted > 0 else 0
    if hexes == 0:
        return MoveAndFire(0, target)
    firing_move = min(hexes, half_move(fight, piece))
    hurries = urgent > 0 or piece.doctrine == Doctrine.RUSH
    if firing_move > 0 and (firing_move == hexes or not hurries):
        on_the_move = best_target(fight, piece, firing_move)
        if on_the_move != NOBODY:
            return MoveAndFire(firing_move, on_the_move)
    if not hurries and not fight.victory.by_objective and wanted > half_move(fight, piece):
        hexes = min(hexes, wanted - half_move(fight, piece))  # so as to arrive firing, and not give away the first shot
    return MoveAndFire(hexes, NOBODY)
