"""Who has a chit in the cup, and the hold-back of the base rules."""

from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B
from warodds.engine.lanes import first_of, rest_of
from warodds.games.nations_at_war.rules.chits import END_TURN, put_in, refill
from warodds.games.nations_at_war.rules.firefight.state import Firefight, Group
from warodds.rules import Dice, note, rule

AIRCRAFT = 2 * MOST_UNITS
"""An aircraft's chit is this more than its number among both sides' counters."""


@rule
def chits_to_keep(end_turns: int, group: Group, enemies: Group) -> int:
    """Assumed: where both sides missed a formation each keeps one, and with under two chits none is kept."""
    if group.undrawn == 0 or end_turns < 2:
        return 0
    return 1 if enemies.undrawn else end_turns - 1


@rule
def fill_cup(dice: Dice, fight: Firefight) -> None:
    a, b = fight.groups[A], fight.groups[B]
    a.kept, b.kept = chits_to_keep(fight.draw.end_turns, a, b), chits_to_keep(fight.draw.end_turns, b, a)
    refill(fight.draw, a.kept + b.kept)
    for side in (A, B):
        group = fight.groups[side]
        note(
            dice,
            "Side {:side} missed a formation. End Turn chits kept out: {}.",
            (side, group.kept),
            when=group.kept > 0,
        )
        group.missed, group.undrawn = group.undrawn, 0
        for number in range(group.formation_count):
            if group.formations[number].units:
                group.undrawn |= 1 << number
                put_in(fight.draw, side * MOST_UNITS + number, True)
        group.air_due = due = group.aircraft if fight.turn >= group.aircraft_turn else 0
        while due:
            put_in(fight.draw, AIRCRAFT + side * MOST_UNITS + first_of(due), False)
            due = rest_of(due)


@rule
def return_kept_chits(fight: Firefight) -> None:
    """Once the formations that a side missed have activated or been destroyed."""
    for group in fight.groups:
        while group.kept > 0 and group.missed & group.undrawn == 0:
            group.kept -= 1
            put_in(fight.draw, END_TURN, False)
