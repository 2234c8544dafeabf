"""Whom to fire at. Fire is valued as the share of a target that it should destroy, times that target's menace."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    attack_on,
    hex_of,
    hexes_between,
    leadership_of,
    strength_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import Doctrine, Firefight, Gun, Piece
from warodds.rules import D6, rule

ALREADY_SILENT = 0.3
"""What `suppress` thinks a disrupted target is worth, beside one that can still fire."""
HOLDS_THE_OBJECTIVE = 2.0
LEADS = 1.3
HARMLESS = 0.3
TELLING_RANGE = 5
"""A shorter gun is often out of range."""


class Shot(NamedTuple):
    piece: int
    promise: float


@rule
def sixths(attack: Attack) -> int:
    """The hits to expect, in sixths."""
    return attack.firepower * (D6 + 1 - attack.to_hit)


@rule
def hits_a_turn(gun: Gun, to_hit: int) -> float:
    return sixths(Attack(gun.firepower, to_hit)) / D6 * min(max(gun.range, 1) / TELLING_RANGE, 1.0)


@rule
def menace_of(piece: Piece, hard_share: float) -> float:
    """Roughly the hits that it deals in a turn, to a side that has this share of hard units."""
    to_hard, to_soft = (
        hits_a_turn(piece.ap, D6 if piece.is_aa else piece.ap.to_hit),
        hits_a_turn(piece.he, piece.he.to_hit),
    )
    return (
        HARMLESS + hard_share * to_hard + (1 - hard_share) * to_soft + hits_a_turn(piece.assault, piece.assault.to_hit)
    )


@rule
def worth_of_a_hit(fight: Firefight, target: Piece) -> float:
    holds = HOLDS_THE_OBJECTIVE if hex_of(fight, target).objective and not target.disrupted else 1.0
    return target.menace * holds * (LEADS if target.has_hq else 1.0) / hits_to_eliminate(strength_of(target))


@rule
def promise(fight: Firefight, firer: Piece, target: Piece, leadership: int, moving: bool) -> float:
    """It leaves out wrecks and smoke in the way, which are slower to check."""
    if not terrain_allows_sight(fight.board, firer.hex, target.hex):
        return 0.0
    attack = attack_on(firer, target, leadership, hexes_between(fight, firer, target), moving)
    if attack.firepower <= hex_of(fight, target).improved:
        return 0.0
    hits, spared = sixths(attack), target.disrupted and firer.doctrine == Doctrine.SUPPRESS
    return hits * hits / (hits + target.saves) * worth_of_a_hit(fight, target) * (ALREADY_SILENT if spared else 1.0)


@rule
def best_shot(fight: Firefight, firer: Piece, among: int, moving: bool, at_least: float) -> Shot:
    """The enemy of `among` that promises most, if that is over `at_least`."""
    enemies, leadership, best = fight.groups[1 - firer.side], leadership_of(fight, firer), Shot(NOBODY, at_least)
    while among:
        enemy, among = enemies.pieces[first_of(among)], rest_of(among)
        offered = promise(fight, firer, enemy, leadership, moving)
        if offered > best.promise and sees(fight.board, hex_of(fight, firer), hex_of(fight, enemy)):
            best = Shot(enemy.index, offered)
    return best


@rule
def is_on_air_watch(fight: Firefight, piece: Piece) -> bool:
    """A side sets aside one AA unit for each enemy aircraft."""
    group = fight.groups[piece.side]
    earlier = group.flak & group.standing & (alone(piece) - 1)
    return piece.is_aa and size_of(earlier) < size_of(fight.groups[1 - piece.side].aircraft)


@rule
def saves_its_shot(fight: Firefight, piece: Piece) -> bool:
    return fight.groups[1 - piece.side].air_due != 0 and is_on_air_watch(fight, piece)


@rule
def opportunity_fire(fight: Firefight, side: int, movers: int, at: int) -> tuple[int, int]:
    """Who of `side` fires at the enemies that have just entered hex `at`, and at which of them."""
    group, firer, best = fight.groups[side], NOBODY, Shot(NOBODY, 0.0)
    units = group.standing
    while units:
        piece, units = group.pieces[first_of(units)], rest_of(units)
        is_able = terrain_allows_sight(fight.board, at, piece.hex) & (not piece.done) & (not piece.disrupted)
        if is_able and not saves_its_shot(fight, piece):
            shot = best_shot(fight, piece, movers, False, best.promise)
            if shot.piece != NOBODY:
                firer, best = piece.index, shot
    return firer, best.piece
