"""Whom to fire at. Fire is valued as the share of a target that it should destroy, times that target's menace."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.damage import hits_to_eliminate
from warodds.games.nations_at_war.rules.firefight.choices import Order
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    attack_on,
    defence_of,
    enemies_of,
    hex_of,
    profile_of,
    strength_of,
    who,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import (
    ABSENT,
    Action,
    Doctrine,
    Gun,
    Piece,
)
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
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
        hits_a_turn(piece.face.ap, D6 if piece.is_aa else piece.face.ap.to_hit),
        hits_a_turn(piece.face.he, piece.face.he.to_hit),
    )
    return (
        HARMLESS
        + hard_share * to_hard
        + (1 - hard_share) * to_soft
        + hits_a_turn(piece.face.assault, piece.face.assault.to_hit)
    )


@rule
def size_up(fight: Fight) -> None:
    fight.memory.looked_at[0], fight.memory.looked_at[1] = 0, 0
    for number in (A, B):
        side, enemies, hard = fight.state.sides[number], fight.state.sides[1 - number], 0
        for piece in side.pieces[: fight.forces[number].count]:
            hard += piece.hard and piece.sides > 0
        for enemy in enemies.pieces[: fight.forces[1 - number].count]:
            fight.memory.menace[who(enemy)] = menace_of(enemy, hard / max(size_of(side.standing), 1))


@rule
def worth_of_a_hit(fight: Fight, target: Piece) -> float:
    holds = HOLDS_THE_OBJECTIVE if hex_of(fight, target).objective and not target.disrupted else 1.0
    return (
        fight.memory.menace[who(target)]
        * holds
        * (LEADS if target.hq else 1.0)
        / hits_to_eliminate(strength_of(target))
    )


@rule
def promise(fight: Fight, firer: Piece, target: Piece, moving: bool) -> float:
    """It leaves out wrecks and smoke in the way, which are slower to check."""
    if not terrain_allows_sight(fight.board, firer.hex, target.hex):
        return 0.0
    attack = attack_on(fight, firer, target, moving)
    if attack.firepower <= hex_of(fight, target).improved:
        return 0.0
    hits, spared = sixths(attack), target.disrupted and profile_of(fight, firer).doctrine == Doctrine.SUPPRESS
    defence = defence_of(fight, target, hex_of(fight, target).hill, False)
    saves = defence.dice * min(max(D6 + 1 - defence.save, 0), D6) + D6 * defence.improved
    return hits * hits / (hits + saves) * worth_of_a_hit(fight, target) * (ALREADY_SILENT if spared else 1.0)


@rule
def best_shot(fight: Fight, firer: Piece, among: int, moving: bool, at_least: float) -> Shot:
    """The enemy of `among` that promises most, if that is over `at_least`."""
    enemies, best = enemies_of(fight, firer), Shot(NOBODY, at_least)
    while among:
        enemy, among = enemies.pieces[first_of(among)], rest_of(among)
        offered = promise(fight, firer, enemy, moving)
        if offered > best.promise and sees(fight, hex_of(fight, firer), hex_of(fight, enemy)):
            best = Shot(enemy.index, offered)
    return best


@rule
def is_on_air_watch(fight: Fight, piece: Piece) -> bool:
    """A side sets aside one AA unit for each enemy aircraft."""
    group = fight.state.sides[piece.side]
    earlier = group.flak & group.standing & (alone(piece) - 1)
    return piece.is_aa and size_of(earlier) < size_of(fight.state.sides[1 - piece.side].aircraft)


@rule
def saves_its_shot(fight: Fight, piece: Piece) -> bool:
    return fight.state.sides[1 - piece.side].air_due != 0 and is_on_air_watch(fight, piece)


@rule
def opportunity_fire(fight: Fight, units: int) -> Order:
    """The best shot that any of them has at the enemies that have just entered a hex."""
    side, order, best = fight.state.sides[fight.state.side], Order(Action.PASS, first_of(units), ABSENT, 0), 0.0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        if not saves_its_shot(fight, piece):
            shot = best_shot(fight, piece, fight.state.activation.movers, False, best)
            if shot.piece != NOBODY:
                order, best = Order(Action.FIRE, piece.index, shot.piece, 0), shot.promise
    return order


@rule
def fire_at(piece: Piece, target: int) -> Order:
    return (
        Order(Action.PASS, piece.index, ABSENT, 0) if target == NOBODY else Order(Action.FIRE, piece.index, target, 0)
    )
