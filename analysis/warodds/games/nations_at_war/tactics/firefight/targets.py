"""Whom to fire at. Fire is valued as the share of a target that it should destroy, times that target's value."""

from typing import NamedTuple

from warodds.battles.victory import NOBODY, A, B
from warodds.engine.lanes import (
    WIDE,
    Lanes,
    among,
    bits,
    everywhere,
    first_of,
    greater,
    greatest_of,
    lane,
    lanes,
    put_lanes,
    rest_of,
    size_of,
    where,
)
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE, ROW
from warodds.games.nations_at_war.rules.firefight.choices import Order
from warodds.games.nations_at_war.rules.firefight.fire import can_fire_on
from warodds.games.nations_at_war.rules.firefight.pieces import (
    alone,
    enemies_of,
    hex_of,
    hexes_between,
    leadership_of,
    profile_of,
    side_of,
)
from warodds.games.nations_at_war.rules.firefight.sight import terrain_allows_sight
from warodds.games.nations_at_war.rules.firefight.state import ABSENT, Action, Doctrine, Gun, Piece
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.rules import D6, rule

HARMLESS, FOR_WORTH = 0.3, 0.0025
TELLING_RANGE = 5
"""A shorter gun is often out of range."""
WRECK_COVER = 2
UNSEEN = 1000.0
BARRED = -1e6
ALREADY_SILENT = 0.3
"""What `suppress` thinks a disrupted target is worth, beside one that can still fire."""
# The share of a target's value that a hit takes, by what it does; and what multiplies that.
TO_DISRUPT = 0.3
TO_REDUCE = 0.51
TO_DISRUPT_AGAIN = 0.22
TO_FINISH = 0.47
LEADS = 1.5
HOLDS_THE_OBJECTIVE = 1.9
EACH_TURN_HELD = 1.4
IS_READY = 1.4
# What a save cancels, and the sixths of one that a point of cover gives.
FOR_SAVES = 2.0
SOFT_SAVES = 0.54
HARD_SAVES = 0.94
PATIENCE = 0.02
"""Opportunity fire is held if it promises less than this share of the firer's own value."""


class Bands(NamedTuple):
    """What a gun is worth in each band of its `range`."""

    range: int
    reduced: float
    normal: float
    extended: float


@rule
def bands_of(fight: Fight, firer: Piece, at_hard: bool, moving: bool, times: float) -> Bands:
    """Roughly its hits, `times` a factor."""
    gun, is_flak = firer.face.ap if at_hard else firer.face.he, firer.is_aa & at_hard
    pip = (gun.firepower + leadership_of(fight, firer)) * times * (gun.firepower > 0) / D6
    pips = 1 if is_flak else D6 + 1 - gun.to_hit - moving
    near, far = pip * (pips + (not is_flak)), pip * max(pips - 1, 0.4) * (not is_flak)
    return Bands(gun.range, near, pip * max(pips, 0.5), far)


@rule
def at_ranges(bands: Bands, hexes: Lanes) -> Lanes:
    in_range = where(hexes <= bands.range // 2, bands.reduced, bands.normal)
    return where(hexes <= bands.range, in_range, where(hexes <= 2 * bands.range, bands.extended, 0.0))


class Shot(NamedTuple):
    piece: int
    promise: float


@rule
def sixths(attack: Attack) -> int:
    """The hits to expect, in sixths."""
    return attack.firepower * (D6 + 1 - attack.to_hit)


@rule
def hits_a_turn(gun: Gun, to_hit: int) -> float:
    return gun.firepower * (D6 + 1 - to_hit) / D6 * min(max(gun.range, 1) / TELLING_RANGE, 1.0)


@rule
def size_up(fight: Fight) -> None:
    """A unit's value is mostly the hits that it deals in a turn to the enemy's mix of hard and soft units."""
    memory = fight.memory
    memory.looked_at[0], memory.looked_at[1], memory.judged_at, memory.strength, memory.quiet_from = 0, 0, 0, 0, 0
    for number in (A, B):
        side, hard = fight.state.sides[number], 0.0
        for piece in side.pieces[: fight.forces[number].count]:
            hard += (piece.hard and piece.sides > 0) / size_of(side.standing)
        appraisal = memory.appraisals[1 - number]
        appraisal.hard = 0
        for enemy in fight.state.sides[1 - number].pieces[: fight.forces[1 - number].count]:
            appraisal.looks[enemy.index], appraisal.hard = -1, appraisal.hard | int(enemy.hard) << enemy.index
            ap, he, assault = enemy.face.ap, enemy.face.he, enemy.face.assault
            fire = hard * hits_a_turn(ap, D6 if enemy.is_aa else ap.to_hit) + (1 - hard) * hits_a_turn(he, he.to_hit)
            others = HARMLESS + FOR_WORTH * profile_of(fight, enemy).worth
            appraisal.values[enemy.index] = fire + hits_a_turn(assault, assault.to_hit) + others


@rule
def value_of(fight: Fight, piece: Piece) -> float:
    return fight.memory.appraisals[piece.side].values[piece.index]


@rule
def worth_of_a_hit(fight: Fight, target: Piece) -> float:
    victory, holds = fight.state.victory, hex_of(fight, target).objective & (not target.disrupted)
    if_good, if_disrupted = (TO_DISRUPT, TO_REDUCE) if target.sides > 1 else (TO_DISRUPT_AGAIN, TO_FINISH)
    worth = value_of(fight, target) * (if_disrupted if target.disrupted else if_good) * (LEADS if target.hq else 1.0)
    urgency = EACH_TURN_HELD * victory.held_for * (victory.holder == target.side)
    return worth * (HOLDS_THE_OBJECTIVE + urgency if holds else 1.0)


@rule
def cover_of(fight: Fight, piece: Piece, number: int) -> float:
    return lane(fight.board.cover, ROW * piece.hard + number) + WRECK_COVER * fight.state.wrecks[number]


@rule
def saves_of(fight: Fight, target: Piece) -> float:
    """Roughly the hits that it cancels."""
    profile, cover = profile_of(fight, target), cover_of(fight, target, target.hex)
    if_hard = (profile.armour + HARD_SAVES * cover) * (D6 + 1 - profile.save)
    return FOR_SAVES * (if_hard if target.hard else SOFT_SAVES * cover) / D6 + 1e-3


@rule
def net(hits: Lanes, saves: Lanes) -> Lanes:
    """Roughly what gets through."""
    return hits * hits / (hits + saves)


@rule
def appraise(fight: Fight, target: Piece) -> None:
    appraisal, held_for = fight.memory.appraisals[target.side], fight.state.victory.held_for
    looks = (((held_for * ROW + target.hex) * 4 + target.sides) * 4 + target.hq) * 2 + target.disrupted
    if appraisal.looks[target.index] != looks:
        appraisal.looks[target.index], appraisal.saves[target.index] = looks, saves_of(fight, target)
        appraisal.prizes[target.index] = worth_of_a_hit(fight, target)


@rule
def best_shot(fight: Fight, firer: Piece, targets: int, moving: bool, at_least: float) -> Shot:
    """The one of those enemies that promises most, if that is over `at_least`."""
    enemies, appraisal, offers = enemies_of(fight, firer), fight.memory.appraisals[1 - firer.side], fight.memory.offers
    seen, silent = 0, 0
    while targets:
        index, targets = first_of(targets), rest_of(targets)
        seen |= int(terrain_allows_sight(fight.board, firer.hex, enemies.pieces[index].hex)) << index
    if seen == 0:
        return Shot(NOBODY, 0.0)
    units = seen
    while units:
        enemy, units = enemies.pieces[first_of(units)], rest_of(units)
        appraise(fight, enemy)
        offers[enemy.index], silent = hexes_between(fight, firer, enemy), silent | int(enemy.disrupted) << enemy.index
    he, ap = bands_of(fight, firer, False, moving, 1.0), bands_of(fight, firer, True, moving, 1.0)
    count = fight.forces[1 - firer.side].count
    silent *= profile_of(fight, firer).doctrine == Doctrine.SUPPRESS
    for first in range(0, count, WIDE):
        hexes = lanes(offers, first)
        hits = where(among(appraisal.hard >> first), at_ranges(ap, hexes), at_ranges(he, hexes))
        times = where(among(enemies.done >> first), 1.0, IS_READY) * where(among(silent >> first), ALREADY_SILENT, 1.0)
        is_seen = among(seen >> first)
        saves = where(is_seen, lanes(appraisal.saves, first), 1.0)
        put_lanes(offers, first, where(is_seen, net(hits, saves) * lanes(appraisal.prizes, first) * times, 0.0))
    while True:
        target, promise = take_best_offer(fight, count, at_least)
        if target == NOWHERE or can_fire_on(fight, firer, enemies.pieces[target], moving):
            return Shot(target, promise * (target != NOWHERE))


@rule
def take_best_offer(fight: Fight, count: int, at_least: float) -> tuple[int, float]:
    """Its place among so many, or NOWHERE if none is over `at_least`; and the offer, which is then struck out."""
    offers, most, chosen = fight.memory.offers, everywhere(BARRED), ROW
    for first in range(0, count, WIDE):
        most = greater(most, lanes(offers, first))
    best = greatest_of(most)
    if best <= max(at_least, BARRED / 2):
        return NOWHERE, at_least
    for first in range(0, count, WIDE):
        found = bits(lanes(offers, first) >= best)
        chosen = min(chosen, first + first_of(found) if found else ROW)
    offers[chosen] = BARRED
    return chosen, best


@rule
def fire_at(piece: Piece, target: int) -> Order:
    """Or, at NOBODY, do nothing."""
    return Order(Action.PASS if target == NOBODY else Action.FIRE, piece.index, ABSENT if target < 0 else target, 0)


@rule
def is_on_air_watch(fight: Fight, piece: Piece) -> bool:
    """A side sets aside one AA unit for each enemy aircraft."""
    earlier = side_of(fight, piece).flak & side_of(fight, piece).standing & (alone(piece) - 1)
    return piece.is_aa and size_of(earlier) < size_of(enemies_of(fight, piece).aircraft)


@rule
def saves_its_shot(fight: Fight, piece: Piece) -> bool:
    return enemies_of(fight, piece).air_due != 0 and is_on_air_watch(fight, piece)


@rule
def opportunity_fire(fight: Fight, units: int, is_patient: bool) -> Order:
    """That of the first of them with a shot at the movers. One that `is_patient` waits for better than a poor one."""
    side = fight.state.sides[fight.state.side]
    while True:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        movers = 0 if saves_its_shot(fight, piece) else fight.state.activation.movers
        target = best_shot(fight, piece, movers, False, is_patient * PATIENCE * value_of(fight, piece)).piece
        if target != NOBODY or units == 0:
            return fire_at(piece, target)
