"""Where to call barrages and smoke, what to bomb, and who fires flak."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import (
    COVERED,
    NOWHERE,
    Hex,
    within_one,
)
from warodds.games.nations_at_war.rules.firefight.choices import Order
from warodds.games.nations_at_war.rules.firefight.pieces import (
    hex_of,
    hexes_between,
    holds_enemy_of,
    pair_in,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import sees, terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import (
    ABSENT,
    Action,
    Piece,
)
from warodds.games.nations_at_war.rules.firefight.support import (
    flak_from,
    gunners_over,
    is_screened,
)
from warodds.games.nations_at_war.rules.terrain import terrain_dice
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.targets import promise, sixths, worth_of_a_hit
from warodds.rules import rule

FOR_EACH_DIE = 0.7
"""Roughly what a defence die leaves of a barrage or an air strike."""
UNDER_FLAK, BESIDE_FRIENDS = 0.7, 0.8
IN_CONTACT = 8
"""A barrage on an enemy further off than this mostly disrupts units that will have rallied before it matters."""
AT_CLOSE_QUARTERS = 2
"""Smoke as near as this would hide the enemy's assault."""
CLEARLY_OUTGUNNED = 4.0
TIE = 1e-9


@rule
def worth_striking(fight: Fight, place: Hex) -> float:
    first, second = pair_in(fight, place)
    worth = max(worth_of_a_hit(fight, first), worth_of_a_hit(fight, second if second.sides > 0 else first))
    for _ in range(terrain_dice(place.terrain, False) + fight.state.wrecks[place.number] + 2 * place.improved):
        worth *= FOR_EACH_DIE
    return worth


@rule
def worth_blinding(fight: Fight, spotter: Piece, place: Hex) -> float:
    """The fire that the enemies in a hex could bring on the spotter's side, less what it could bring on them."""
    group, enemies = fight.state.sides[spotter.side], fight.state.sides[1 - spotter.side]
    worth, units = 0.0, fight.state.stacks[place.number] if fight.state.smoke[place.number] == 0 else 0
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        friends, theirs, ours = group.standing, 0.0, 0.0
        while friends:
            friend, friends = group.pieces[first_of(friends)], rest_of(friends)
            theirs = max(theirs, promise(fight, enemy, friend, False))
            ours += 0.0 if friend.disrupted else promise(fight, friend, enemy, False)
        worth += (0.0 if enemy.disrupted else theirs) - CLEARLY_OUTGUNNED * ours / size_of(enemies.standing)
    return worth


@rule
def worth_of_mission(fight: Fight, spotter: Piece, aimed_at: Hex, is_smoke: bool) -> float:
    """A spotter never calls one on its own side."""
    worth = 0.0
    for which in range(COVERED):
        place = within_one(fight.board, aimed_at, which)
        if side_of(fight, spotter).crowd[place.number] > 0:
            return 0.0
        if fight.state.stacks[place.number]:
            worth += worth_blinding(fight, spotter, place) if is_smoke else worth_striking(fight, place)
    return worth


@rule
def is_time_for(fight: Fight, spotter: Piece, enemy: Piece, is_smoke: bool) -> bool:
    if is_smoke:
        is_apart = hexes_between(fight, spotter, enemy) > AT_CLOSE_QUARTERS
        return is_apart and worth_blinding(fight, spotter, hex_of(fight, enemy)) > 0
    is_late = 2 * (fight.state.victory.turn_limit - fight.state.turn) <= size_of(
        fight.state.sides[spotter.side].barrages
    )
    return is_late or hexes_between(fight, spotter, enemy) <= IN_CONTACT or hex_of(fight, enemy).objective


@rule
def hex_for_mission(fight: Fight, spotter: Piece, is_smoke: bool, is_eager: bool) -> int:
    """The best that it sees, on or next to an enemy."""
    board, enemies, chosen, most = fight.board, fight.state.sides[1 - spotter.side], NOWHERE, 0.0
    units = enemies.standing
    while units:
        enemy = enemies.pieces[first_of(units)]
        units &= ~fight.state.stacks[enemy.hex]
        for which in range(COVERED if is_eager or is_time_for(fight, spotter, enemy, is_smoke) else 0):
            place = within_one(board, hex_of(fight, enemy), which)
            if terrain_allows_sight(board, spotter.hex, place.number):
                worth = worth_of_mission(fight, spotter, place, is_smoke)
                worth += TIE * (which == 0) - TIE * TIE**0.5 * place.rank[spotter.side] if worth > 0 else 0.0
                if worth > most and sees(fight, hex_of(fight, spotter), place):
                    chosen, most = place.number, worth
    return chosen


@rule
def call_for(fight: Fight, is_eager: bool) -> Order:
    """Barrages come first, since smoke would hide their targets."""
    side, spotters = fight.state.sides[fight.state.side], fight.state.able
    while spotters:
        spotter, spotters = side.pieces[first_of(spotters)], rest_of(spotters)
        for missions, is_smoke in ((side.barrages, False), (side.smoke, True)):
            aimed_at = hex_for_mission(fight, spotter, is_smoke, is_eager) if missions else NOWHERE
            if aimed_at != NOWHERE:
                return Order(Action.CALL, spotter.index, first_of(missions), aimed_at)
    return Order(Action.PASS, first_of(fight.state.able), ABSENT, 0)


@rule
def best_gunner(fight: Fight) -> int:
    side, guns, chosen, most = fight.state.sides[fight.state.side], fight.state.able, NOBODY, -1
    while guns:
        gun, guns = side.pieces[first_of(guns)], rest_of(guns)
        if sixths(flak_from(fight, gun).gun) > most:
            chosen, most = gun.index, sixths(flak_from(fight, gun).gun)
    return chosen


@rule
def hex_to_bomb(fight: Fight) -> int:
    own, enemies, chosen, most = fight.state.sides[fight.state.side], fight.state.sides[1 - fight.state.side], 0, -1.0
    units = enemies.standing
    while units:
        place = hex_of(fight, enemies.pieces[first_of(units)])
        units &= ~fight.state.stacks[place.number]
        worth = worth_striking(fight, place) * (UNDER_FLAK if gunners_over(fight, enemies, place.number) else 1.0)
        is_beside_friends = False
        for number in place.neighbours:
            is_beside_friends |= own.crowd[number] > 0
        worth *= 0.0 if is_screened(fight, place.number) else BESIDE_FRIENDS if is_beside_friends else 1.0
        if worth > most:
            chosen, most = place.number, worth
    return chosen


@rule
def hex_for_stray(fight: Fight) -> int:
    """The defender's choice: the best of the attacker's hexes, or else an empty one, or else the least of its own."""
    side, chosen, most = fight.state.side, NOWHERE, 0.0
    for number in fight.board.hexes[fight.state.sortie.hex].neighbours:
        place = fight.board.hexes[number]
        worth = worth_striking(fight, place) if fight.state.stacks[number] else 0.0
        worth = (worth if holds_enemy_of(fight, place, side) else -worth) - TIE * place.rank[side]
        if number != fight.board.count and (chosen == NOWHERE or worth > most):
            chosen, most = number, worth
    return chosen
