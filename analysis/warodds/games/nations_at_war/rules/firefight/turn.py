"""The turn of the base rules: chits are drawn, and then comes administration. Who holds the objective is assumed."""

from warodds.battles.happenings import Happening, tell_standing, turns_held
from warodds.battles.teams import MOST_UNITS
from warodds.battles.turns import has_next_turn
from warodds.battles.victory import A, B, Remains, score_objective
from warodds.engine.lanes import first_of, rest_of, size_of
from warodds.engine.signals import is_heard, signal
from warodds.games.nations_at_war.rules.chits import END_TURN, MOST_CHITS, can_draw, draw_chit
from warodds.games.nations_at_war.rules.firefight.command import check_command, place_hq, place_sub_hqs, rally
from warodds.games.nations_at_war.rules.firefight.cup import AIRCRAFT, fill_cup, return_kept_chits
from warodds.games.nations_at_war.rules.firefight.pieces import hex_of, is_next_to_good_enemy, who
from warodds.games.nations_at_war.rules.firefight.state import REDUCED_HQ, Decision, Firefight, IdleUnits, Side, State
from warodds.games.nations_at_war.rules.firefight.support import age_smoke, find_spotters
from warodds.rules import Dice, note, rule


@rule
def ask(state: State, side: int, decision: Decision, able: int) -> bool:
    state.side, state.decision, state.able = side, decision, able
    return able != 0


@rule
def awaits_decision(state: State) -> bool:
    """Whether anything is left to decide for the chit that was drawn. The most pressing thing is asked."""
    move, sortie, active = state.activation, state.sortie, state.activation.side
    for side in (A, B):
        if state.sides[side].weapons_forfeit > 0:
            return ask(state, 1 - side, Decision.WEAPON_LOST, state.sides[side].weapons)
    if sortie.awaits != Decision.NONE:
        able = sortie.gunners if sortie.awaits == Decision.FLAK else 1 << sortie.aircraft
        return ask(state, active if sortie.awaits == Decision.SORTIE else 1 - active, sortie.awaits, able)
    return (
        ask(state, 1 - active, Decision.OPPORTUNITY_FIRE, move.watchers)
        or ask(state, active, Decision.FIRE_ON_THE_MOVE, move.firers)
        or ask(state, active, Decision.MISSIONS, move.spotters)
        or ask(state, active, Decision.ORDERS, move.waiting & state.sides[active].standing)
    )


@rule
def move_on(dice: Dice, fight: Firefight) -> None:
    state = fight.state
    while state.sides[A].standing and state.sides[B].standing:
        if awaits_decision(state):
            return
        return_kept_chits(state)
        if can_draw(state.draw):
            draw(dice, fight)
            continue
        if state.turn > 0:
            administer(dice, fight)
        if not has_next_turn(state.victory, state.turn):
            break
        state.turn, state.drawn = state.turn + 1, 0
        note(dice, "Turn {}:", (state.turn,))
        fill_cup(dice, fight)
    state.is_over = True


@rule
def draw(dice: Dice, fight: Firefight) -> None:
    state, owner = fight.state, draw_chit(dice, fight.state.draw)
    state.drawn += 1
    if owner >= AIRCRAFT:
        state.activation.side, state.sortie.aircraft = divmod(owner - AIRCRAFT, MOST_UNITS)
        state.sides[state.activation.side].air_due &= ~(1 << state.sortie.aircraft)
        state.sortie.awaits = Decision.SORTIE
    elif owner != END_TURN:
        activate(dice, fight, owner // MOST_UNITS, owner % MOST_UNITS)


@rule
def activate(dice: Dice, fight: Firefight, active: int, formation: int) -> None:
    """Command and rallies. Missions are called next, and then the units act."""
    side, activation = fight.state.sides[active], fight.state.activation
    units = side.formations[formation]
    note(dice, "It is formation {} of side {:side}.", (formation + 1, active))
    tell_activation(dice, side, active, units if is_heard(dice) else 0)
    side.undrawn &= ~(1 << formation)
    side.done = side.done | units if fight.idle_units == IdleUnits.DONE else side.done & ~units
    check_command(dice, fight, side, formation)
    rally(dice, fight, side, units)
    activation.side, activation.waiting = active, units & ~side.out_of_command
    activation.spotters = find_spotters(side, activation.waiting)


@rule
def tell_activation(dice: Dice, side: Side, number: int, units: int) -> None:
    signal(dice, Happening.GOES_FIRST, number, 0, 0)
    while units:
        signal(dice, Happening.ACTS, who(side.pieces[first_of(units)]), 0, 0)
        units = rest_of(units)


@rule
def administer(dice: Dice, fight: Firefight) -> None:
    if fight.victory.by_objective:
        score_objective(dice, fight.state.victory, holds_objective(fight, A), holds_objective(fight, B))
    if fight.state.has_smoke:
        age_smoke(fight)
    for number in (A, B):
        side = fight.state.sides[number]
        side.done = 0
        for formation in range(side.formation_count if fight.forces[number].has_hqs else 0):
            place_hq(dice, fight, side, formation, REDUCED_HQ)
        place_sub_hqs(dice, fight, side)


@rule
def good_on_objective(fight: Firefight, side: Side) -> int:
    units, found = side.standing if side.on_objective > 0 else 0, 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        found |= int(hex_of(fight, piece).objective and not piece.disrupted) << piece.index
    return found


@rule
def holds_objective(fight: Firefight, number: int) -> bool:
    """With no good enemy on it. An enemy hex cannot simply be entered, so being next to the holder contests it too."""
    side = fight.state.sides[number]
    is_free = fight.forces[number].can_score and good_on_objective(fight, fight.state.sides[1 - number]) == 0
    units = good_on_objective(fight, side) if is_free else 0
    while units:
        piece, units = side.pieces[first_of(units)], rest_of(units)
        if not is_next_to_good_enemy(fight, piece):
            return True
    return False


@rule
def chit_number(state: State) -> int:
    """It differs for each chit that is drawn in a fight."""
    return state.turn * MOST_CHITS + state.drawn


@rule
def occasion(fight: Firefight) -> int:
    """Each chit is one, and so is each mission that is called on it."""
    state, side = fight.state, fight.state.sides[fight.state.activation.side]
    missions = size_of(side.barrages | side.smoke) if state.activation.spotters else 0
    return chit_number(state) * MOST_UNITS + missions


@rule
def remains(fight: Firefight, number: int) -> Remains:
    """Only the units on the map count, each by its worth."""
    side = fight.state.sides[number]
    return Remains(size_of(side.standing), side.strength, side.full_strength)


@rule
def census(dice: Dice, fight: Firefight) -> None:
    for side in fight.state.sides:
        units = side.standing
        while units:
            piece, units = side.pieces[first_of(units)], rest_of(units)
            signal(dice, Happening.REMAINS, who(piece), hex_of(fight, piece).objective, 0)
    for number in (A, B):
        tell_standing(dice, number, remains(fight, number), turns_held(fight.state.victory, number))
