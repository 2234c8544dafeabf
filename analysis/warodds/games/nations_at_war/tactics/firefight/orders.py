"""What the doctrines choose."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.games.nations_at_war.rules.attacks import in_reach
from warodds.games.nations_at_war.rules.firefight.board import route
from warodds.games.nations_at_war.rules.firefight.choices import Order, write_down
from warodds.games.nations_at_war.rules.firefight.fire import can_fire_on
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    enemies_of,
    gun_against,
    hex_of,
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
    Doctrine,
    IdleUnits,
    Piece,
)
from warodds.games.nations_at_war.rules.firefight.turn import chit_number
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.places import are_alike, look_around, nearest_among, weigh_hexes
from warodds.games.nations_at_war.tactics.firefight.routes import best_move
from warodds.games.nations_at_war.tactics.firefight.storming import best_attempt
from warodds.games.nations_at_war.tactics.firefight.support import best_gunner, call_for, hex_for_stray, hex_to_bomb
from warodds.games.nations_at_war.tactics.firefight.targets import (
    best_shot,
    cover_of,
    fire_at,
    opportunity_fire,
    saves_its_shot,
    value_of,
)
from warodds.games.nations_at_war.tactics.firefight.weights import When, Wishes
from warodds.games.nations_at_war.tactics.firefight.wishes import by_name, closes, swayed, take_stock, wishes_of
from warodds.rules import rule

# What multiplies the wish to stand ready: flak with an aircraft due; no enemy left to act; a shot in hand.
WATCHES_THE_SKY = 2.4
ALL_QUIET = 0.29
HOLDS_FIRE = 0.23
# A disrupted unit is as content as with a shot that promises so much, and so much more for each point of cover.
LIES_LOW = 0.07
LIES_LOW_IN_COVER = 0.12
SURELY, CONTENT = 1.1, Wishes._fields.index("content")
"""A tank that stands is at most so much harder to content than its side's mood, which saves working out its wishes."""
# What puts a unit's turn off, in points of worth.
FOR_A_STEP, FOR_AN_HQ, FOR_DISRUPTION = 75, 55, 50


@rule
def with_its_twin(fight: Fight, piece: Piece) -> int:
    """Like counters that share a hex move together, so as to draw opportunity fire once and assault in strength."""
    side, others = side_of(fight, piece), fight.state.stacks[piece.hex] & fight.state.able & ~alone(piece)
    if others and not side.sub_hqs:
        other = side.pieces[first_of(others)]
        if are_alike(fight, piece, other) and not (other.disrupted or piece.disrupted or other.is_aa):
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
def settle_for(fight: Fight, piece: Piece, target: int) -> Order:
    fight.memory.focus, fight.memory.focus_firer = target, piece.index
    return fire_at(piece, target)


@rule
def order_for(fight: Fight, piece: Piece) -> Order:
    """It fires or waits where it is, unless a move or an assault offers more. With a good shot it looks no further."""
    enemies, may_wait = enemies_of(fight, piece), fight.idle_units == IdleUnits.READY
    is_saving = saves_its_shot(fight, piece) and may_wait
    shot = best_shot(fight, piece, 0 if piece.disrupted or is_saving else enemies.standing, False, 0.0)
    is_posted = hex_of(fight, piece).objective & (side_of(fight, piece).on_objective <= 2) & (enemies.on_objective == 0)
    if is_posted and shot.piece == NOBODY and fight.forces[piece.side].can_score:
        return fire_at(piece, NOBODY)
    promised, cover = shot.promise / value_of(fight, piece), cover_of(fight, piece, piece.hex)
    ease = promised + piece.disrupted * (LIES_LOW + LIES_LOW_IN_COVER * cover)
    is_tank = piece.hard & (not piece.is_aa) & (not closes(profile_of(fight, piece)))
    if is_tank and ease > SURELY * lane(fight.memory.mood, CONTENT):
        return settle_for(fight, piece, shot.piece)
    quarry = nearest_among(fight, piece, enemies, enemies.standing if shot.piece == NOBODY else 1 << shot.piece)
    weights = wishes_of(fight, piece, quarry)
    is_far = hexes_between(fight, piece, quarry) > gun_against(piece, quarry).range
    if ease > by_name(fight, weights).content and not (is_far and closes(profile_of(fight, piece)) and promised > 0):
        return settle_for(fight, piece, shot.piece)
    look_around(fight, piece)
    wishes, movers = (
        by_name(fight, swayed(fight, weights, When.ENGAGED, fight.memory.engaged)),
        with_its_twin(fight, piece),
    )
    weigh_hexes(fight, piece, movers, quarry, wishes)
    waiting = wishes.ready * (WATCHES_THE_SKY if is_saving else 1.0 if enemies.undrawn else ALL_QUIET)
    staying = lane(fight.memory.merits, piece.hex) + max(wishes.fire * promised, waiting)
    wins_by_waiting = fight.forces[piece.side].defends and fight.state.victory.holder != 1 - piece.side
    keeps_cover = wins_by_waiting and not closes(profile_of(fight, piece))
    path, offered = (0, staying) if keeps_cover else best_move(fight, piece, movers, staying)
    path = best_attempt(fight, piece, movers, wishes, offered, cover * keeps_cover) or path
    holds_fire = wishes.fire * promised < HOLDS_FIRE * waiting and may_wait and enemies.undrawn != 0
    return move_along(piece, movers, path) if path else fire_at(piece, NOBODY if holds_fire else shot.piece)


@rule
def joins_in(fight: Fight, piece: Piece) -> bool:
    """Whether it fires at the good target that a like unit has just found, without a look at any other."""
    profile, firer = profile_of(fight, piece), side_of(fight, piece).pieces[fight.memory.focus_firer]
    target = enemies_of(fight, piece).pieces[fight.memory.focus]
    is_alike = are_alike(fight, piece, firer) & (profile.doctrine != Doctrine.SUPPRESS)
    is_as_near = hexes_between(fight, piece, target) <= hexes_between(fight, firer, target) + 1
    return is_alike & is_as_near & (target.sides > 0) and not piece.is_aa and can_fire_on(fight, piece, target, False)


@rule
def next_order(fight: Fight) -> Order:
    """The foremost and best units act first, and an HQ follows them."""
    side, units, least = fight.state.sides[fight.state.side], fight.state.able, 1 << 60
    if fight.memory.judged_at != chit_number(fight.state):
        take_stock(fight, fight.state.side)
    if fight.memory.focus != NOBODY and joins_in(fight, side.pieces[first_of(units)]):
        return fire_at(side.pieces[first_of(units)], fight.memory.focus)
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        delay = FOR_A_STEP * route(fight.board, fight.board.count, piece.hex, piece.hard)
        delay += FOR_AN_HQ * (piece.hq > 0) - FOR_DISRUPTION * piece.disrupted - profile_of(fight, piece).worth
        least = min(least, delay * 64 + piece.index)
    return order_for(fight, side.pieces[least & 63])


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
        return next_order(fight)
    if decision == Decision.OPPORTUNITY_FIRE:
        return opportunity_fire(fight, state.able, True)
    if decision == Decision.FIRE_ON_THE_MOVE:
        return fire_at(side.pieces[first], best_shot(fight, side.pieces[first], enemies.standing, True, 0.0).piece)
    if decision == Decision.MISSIONS:
        return call_for(fight, 1.0)
    if decision == Decision.FLAK:
        return Order(Action.FIRE, best_gunner(fight), ABSENT, 0)
    if decision == Decision.WEAPON_LOST:
        return Order(Action.REMOVE, first, ABSENT, 0)
    return Order(Action.AIM, first, ABSENT, hex_to_bomb(fight) if decision == Decision.SORTIE else hex_for_stray(fight))


@rule
def pick(fight: Fight, choice: Choice) -> None:
    write_down(choice, decide(fight))
