"""What a unit wishes for, in the circumstances."""

from warodds.battles.victory import NOBODY
from warodds.engine.lanes import WIDE, Lanes, everywhere, first_of, lane, lanes, put_lanes, rest_of, size_of
from warodds.games.nations_at_war.rules.firefight.board import NOWHERE
from warodds.games.nations_at_war.rules.firefight.pieces import alone, hex_of, profile_of, side_of
from warodds.games.nations_at_war.rules.firefight.state import Doctrine, Piece, Profile, Side
from warodds.games.nations_at_war.rules.firefight.turn import chit_number
from warodds.games.nations_at_war.tactics.firefight.memory import Fight
from warodds.games.nations_at_war.tactics.firefight.weights import When, Wishes
from warodds.rules import rule


@rule
def four_wishes(fight: Fight, first: int) -> tuple[float, float, float, float]:
    noted = fight.memory.wishes
    return lane(noted, first), lane(noted, first + 1), lane(noted, first + 2), lane(noted, first + 3)


@rule
def by_name(fight: Fight, weights: Lanes) -> Wishes:
    put_lanes(fight.memory.wishes, 0, weights)
    return Wishes(*(four_wishes(fight, 0) + four_wishes(fight, 4) + four_wishes(fight, 8) + four_wishes(fight, 12)))


@rule
def swayed(fight: Fight, wishes: Lanes, circumstance: When, extent: float) -> Lanes:
    """By a circumstance that holds to an extent from 0 to 1."""
    return wishes * ((lanes(fight.weights, WIDE * circumstance.value) - 1) * everywhere(extent) + 1)


@rule
def take_stock(fight: Fight, side: int) -> None:
    """The side's mood: the wishes that follow from the course of the fight."""
    state, victory, memory = fight.state, fight.state.victory, fight.memory
    own, enemies, memory.judged_at, memory.focus = state.sides[side], state.sides[1 - side], chit_number(state), NOBODY
    if own.strength + enemies.strength != memory.strength:
        memory.strength, memory.quiet_from = own.strength + enemies.strength, state.turn
    lead, late = 3 * (own.strength - enemies.strength) / memory.strength, state.turn / victory.turn_limit
    is_ahead = own.strength * enemies.full_strength > enemies.strength * own.full_strength
    held = min(victory.held_for / max(victory.hold_turns - 1, 1), 1.0) * (victory.holder == 1 - side)
    mood = swayed(fight, lanes(fight.weights, 0), When.NO_OBJECTIVE, not victory.by_objective)
    mood = swayed(fight, swayed(fight, mood, When.THEY_HOLD, enemies.on_objective > 0), When.LAST_CHANCE, held * held)
    mood = swayed(fight, mood, When.STRONGER if lead > 0 else When.WEAKER, min(abs(lead), 1.0))
    mood = swayed(fight, mood, When.LATE, late)
    mood = swayed(fight, mood, When.BEHIND, late * (fight.forces[1 - side].defends or not is_ahead))
    mood = swayed(fight, mood, When.ENEMY_TO_ACT, size_of(enemies.undrawn) / enemies.formation_count)
    put_lanes(memory.mood, 0, mood)


@rule
def wishes_of(fight: Fight, piece: Piece, quarry: Piece) -> Lanes:
    side, profile, wishes = side_of(fight, piece), profile_of(fight, piece), lanes(fight.memory.mood, 0)
    is_posted, best = hex_of(fight, piece).objective, fight.forces[piece.side].profiles[first_of(side.standing)]
    is_held = side.on_objective > is_posted and holder_among(fight, side, side.standing & ~alone(piece)) != NOWHERE
    wishes = swayed(fight, swayed(fight, wishes, When.WE_HOLD, is_held), When.POSTED, is_posted)
    wishes = swayed(fight, wishes, When.ADVANCING, profile.doctrine == Doctrine.ADVANCE)
    wishes = swayed(fight, wishes, When.RUSHING, profile.doctrine == Doctrine.RUSH)
    wishes = swayed(fight, swayed(fight, wishes, When.LEADING, piece.hq > 0), When.DISRUPTED, piece.disrupted)
    wishes = swayed(fight, wishes, When.SPOTTING, ((piece.hq > 0) | profile.recon) & (side.barrages != 0))
    wishes = swayed(fight, swayed(fight, wishes, When.ON_FOOT, not piece.hard), When.ANTI_AIRCRAFT, piece.is_aa)
    wishes = swayed(fight, wishes, When.STALKED if piece.hard else When.STALKING, piece.hard != quarry.hard)
    return swayed(fight, wishes, When.LESSER, 1 - profile.worth / best.worth)


@rule
def holder_among(fight: Fight, side: Side, units: int) -> int:
    """The hex of the first that is good and on the objective, or NOWHERE."""
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        if hex_of(fight, piece).objective and not piece.disrupted:
            return piece.hex
    return NOWHERE


@rule
def closes(profile: Profile) -> bool:
    return profile.doctrine >= Doctrine.ADVANCE.value
