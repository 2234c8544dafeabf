"""Who has a chit in the cup, and the hold-back of the base rules."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B
from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.chits import END_TURN, put_in, refill
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Side, State
from warodds.rules import Dice, note, rule

AIRCRAFT = 2 * MOST_UNITS
"""An aircraft's chit is this more than its number among both sides' counters."""


@rule
def chits_to_keep(end_turns: int, side: Side, enemies: Side) -> int:
    """Assumed: where both sides missed a formation each keeps one, and with under two chits none is kept."""
    if side.undrawn == 0 or end_turns < 2:
        return 0
    return 1 if enemies.undrawn else end_turns - 1


@rule
def fill_cup(dice: Dice, fight: Firefight) -> None:
    draw, a, b = fight.state.draw, fight.state.sides[A], fight.state.sides[B]
    a.kept, b.kept = chits_to_keep(fight.end_turns, a, b), chits_to_keep(fight.end_turns, b, a)
    refill(draw, fight.end_turns, a.kept + b.kept)
    for number in (A, B):
        side = fight.state.sides[number]
        if side.kept > 0:
            note(dice, "Side {:side} missed a formation. End Turn chits kept out: {}.", (number, side.kept))
        side.missed, side.undrawn = side.undrawn, 0
        for formation in range(side.formation_count):
            if side.formations[formation]:
                side.undrawn |= 1 << formation
                put_in(draw, number * MOST_UNITS + formation, True)
        side.air_due = due = side.aircraft if fight.state.turn >= fight.forces[number].aircraft_turn else 0
        while due:
            put_in(draw, AIRCRAFT + number * MOST_UNITS + first_of(due), False)
            due = rest_of(due)


@rule
def return_kept_chits(state: State) -> None:
    """Once the formations that a side missed have activated or been destroyed."""
    for side in state.sides:
        while side.kept > 0 and side.missed & side.undrawn == 0:
            side.kept -= 1
            put_in(state.draw, END_TURN, False)
