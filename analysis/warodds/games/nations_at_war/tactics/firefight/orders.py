"""What the doctrines choose."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.board import (
    NOWHERE,
)
from warodds.games.nations_at_war.rules.firefight.choices import Order, write_down
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    enemies_of,
    gun_against,
    hexes_between,
    may_take_a_weapon,
    profile_of,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import (
    ABSENT,
    Action,
    Choice,
    Decision,
    IdleUnits,
    Piece,
)
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.games.nations_at_war.tactics.firefight.aims import aim_of, nearest_enemy
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.routes import Move, best_move, step_into_cover
from warodds.games.nations_at_war.tactics.firefight.storming import best_attempt
from warodds.games.nations_at_war.tactics.firefight.support import best_gunner, call_for, hex_for_stray, hex_to_bomb
from warodds.games.nations_at_war.tactics.firefight.targets import best_shot, fire_at, opportunity_fire, saves_its_shot
from warodds.rules import rule


@rule
def with_its_twin(fight: Fight, piece: Piece) -> int:
    """Like counters that share a hex move together, so as to draw opportunity fire once and assault in strength."""
    side, others = side_of(fight, piece), fight.state.stacks[piece.hex] & fight.state.able & ~alone(piece)
    if others and not side.sub_hqs:
        other = side.pieces[first_of(others)]
        is_alike = profile_of(fight, other).likeness == profile_of(fight, piece).likeness
        if is_alike and not (other.disrupted or piece.disrupted or other.is_aa):
            return alone(piece) | others
    return alone(piece)


@rule
def move_along(piece: Piece, movers: int, path: int) -> Order:
    return Order(Action.MOVE, piece.index, first_of(movers & ~alone(piece) | 1 << ABSENT), path)


@rule
def weapon_for(fight: Fight, piece: Piece, targets: int) -> int:
    """The pooled weapon with the most dice against a target that is in sight and in its range, or the blank counter."""
    side, enemies, chosen, most = side_of(fight, piece), enemies_of(fight, piece), ABSENT, 0
    weapons = side.weapons if fight.support_weapons == SupportWeapons.POOLED and may_take_a_weapon(piece) else 0
    while weapons and not piece.disrupted:
        weapon, weapons, units = side.pieces[first_of(weapons)], rest_of(weapons), targets
        while units:
            enemy, units = enemies.pieces[first_of(units)], rest_of(units)
            gun, hexes = gun_against(weapon, enemy), hexes_between(fight, piece, enemy)
            dice = gun.firepower * in_reach(hexes, max(gun.range, gun_against(piece, enemy).range))
            dice += weapon.face.assault.firepower * (hexes <= profile_of(fight, piece).move)
            if dice > most and terrain_allows_sight(fight.board, piece.hex, enemy.hex):
                chosen, most = weapon.index, dice
    return chosen


@rule
def order_for(fight: Fight, piece: Piece) -> Order:
    single, enemies = alone(piece), enemies_of(fight, piece)
    if piece.disrupted:
        path = step_into_cover(fight, piece, single).path
        return move_along(piece, single, path) if path else fire_at(piece, NOBODY)
    movers, is_saving = with_its_twin(fight, piece), saves_its_shot(fight, piece)
    is_saving &= fight.idle_units == IdleUnits.READY
    shot = best_shot(fight, piece, enemies.standing, False, 0.0)
    attempt = best_attempt(fight, piece, movers, shot.promise * size_of(movers))
    if attempt.path and not is_saving:
        return move_along(piece, movers, attempt.path)
    quarry = nearest_enemy(fight, piece) if shot.piece == NOBODY else enemies.pieces[shot.piece]
    aim, move = aim_of(fight, piece, quarry, shot.piece != NOBODY), Move(0, 0, 0, piece.hex)
    while aim.goal != NOWHERE:
        move = best_move(fight, piece, movers, aim, quarry)
        if move.steps > 0 or movers == single:
            break
        movers = single  # there may be room for one
    return move_along(piece, movers, move.path) if move.steps else fire_at(piece, NOBODY if is_saving else shot.piece)


@rule
def decide(fight: Fight) -> Order:
    state, decision, first = fight.state, fight.state.decision, first_of(fight.state.able)
    side, enemies = state.sides[state.side], state.sides[1 - state.side]
    is_firing = decision == Decision.ORDERS or decision == Decision.OPPORTUNITY_FIRE
    units = state.able if side.weapons and is_firing else 0
    while units:
        targets = enemies.standing if decision == Decision.ORDERS else state.activation.movers
        weapon = weapon_for(fight, side.pieces[first_of(units)], targets)
        if weapon != ABSENT:
            return Order(Action.ARM, first_of(units), weapon, 0)
        units = rest_of(units)
    if decision == Decision.ORDERS:
        return order_for(fight, side.pieces[first])
    if decision == Decision.OPPORTUNITY_FIRE:
        return opportunity_fire(fight, state.able)
    if decision == Decision.FIRE_ON_THE_MOVE:
        return fire_at(side.pieces[first], best_shot(fight, side.pieces[first], enemies.standing, True, 0.0).piece)
    if decision == Decision.MISSIONS:
        return call_for(fight, False)
    if decision == Decision.FLAK:
        return Order(Action.FIRE, best_gunner(fight), ABSENT, 0)
    if decision == Decision.WEAPON_LOST:
        return Order(Action.REMOVE, first, ABSENT, 0)
    return Order(Action.AIM, first, ABSENT, hex_to_bomb(fight) if decision == Decision.SORTIE else hex_for_stray(fight))


@rule
def pick(fight: Fight, choice: Choice) -> None:
    write_down(choice, decide(fight))
