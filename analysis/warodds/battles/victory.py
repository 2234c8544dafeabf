"""How a fight ends. What units cost never enters into it."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from warodds.battles.scenarios import Settings
from warodds.engine.dice import Dice, note, rule
from warodds.engine.records import Record
from warodds.questions.inputs import Choice, Number

A, B = 0, 1
NOBODY = -1
TURN_LIMIT = (1, 100)


class Winner(IntEnum):
    A = A
    B = B
    DRAW = 2


SCORE_OF_A = (1.0, 0.0, 0.5)
"""For each `Winner`."""


class Goal(IntEnum):
    ELIMINATION = 0
    OBJECTIVE = 1


class TieBreak(IntEnum):
    SHARE_LEFT = 0
    UNITS_LEFT = 1
    DRAW = 2
    A = 3
    B = 4


class VictorySettings(Settings):
    condition = Choice("wiping out the enemy always wins; so may holding the objective", Goal)
    hold_turns = Number("turns running for which the objective must be held", *TURN_LIMIT, 3)
    turn_limit = Number("the last turn", *TURN_LIMIT)
    tie_break = Choice("who wins at the turn limit", TieBreak)

    def objective_clashes(self, has_objective: bool) -> Iterator[str]:
        if (self.condition == Goal.OBJECTIVE) != has_objective:
            yield 'an [objective] and condition = "objective" go together: give both or neither.'
        elif has_objective and self.hold_turns > self.turn_limit:
            yield f"in [victory], hold_turns is {self.hold_turns}, which cannot happen in {self.turn_limit} turns."


class Victory(Record):
    by_objective: bool
    hold_turns: int
    turn_limit: int
    tie_break: TieBreak

    holder: int
    held_for: int


class Remains(NamedTuple):
    """What is left of a side. Strength is counted in wounds, or in a worth that follows from the stats."""

    units: int
    strength: int
    full_strength: int


class Ending(NamedTuple):
    winner: Winner
    a_left: int
    b_left: int
    turns: int
    by_tie_break: bool


class ScoredEnding(NamedTuple):
    """Of a battle that can be won on points."""

    ending: Ending
    a_score: int
    b_score: int


@rule
def won_on_objective(victory: Victory) -> bool:
    return victory.held_for >= victory.hold_turns


@rule
def is_last_chance(victory: Victory, side: int, turns_away: int) -> bool:
    """Whether a unit that is this many turns from the objective must set off now, to stop the enemy winning by it."""
    return victory.holder == 1 - side and turns_away == victory.hold_turns - victory.held_for


@rule
def score_objective(dice: Dice, victory: Victory, a_there: bool, b_there: bool) -> None:
    """At the end of a turn, a side holds the objective if it is there and the enemy is not."""
    holder = NOBODY if a_there == b_there else A if a_there else B
    victory.held_for = 0 if holder == NOBODY else victory.held_for + 1 if holder == victory.holder else 1
    victory.holder = holder
    if holder != NOBODY:
        note(dice, "Side {:side} holds the objective: turn {} of {}.", (holder, victory.held_for, victory.hold_turns))


@rule
def larger(a: int, b: int) -> Winner:
    return Winner.DRAW if a == b else Winner.A if a > b else Winner.B


@rule
def tie_break_winner(tie_break: TieBreak, a: Remains, b: Remains) -> Winner:
    if tie_break == TieBreak.SHARE_LEFT:
        return larger(a.strength * b.full_strength, b.strength * a.full_strength)
    if tie_break == TieBreak.UNITS_LEFT:
        return larger(a.units, b.units)
    return Winner.DRAW if tie_break == TieBreak.DRAW else Winner.A if tie_break == TieBreak.A else Winner.B


@rule
def ending(dice: Dice, victory: Victory, a: Remains, b: Remains, turns: int) -> Ending:
    if a.units == 0 or b.units == 0:
        return Ending(larger(a.units, b.units), a.units, b.units, turns, False)
    if won_on_objective(victory):
        return Ending(Winner.A if victory.holder == A else Winner.B, a.units, b.units, turns, False)
    note(dice, "That was the last turn, so the tie-break decides.")
    return Ending(tie_break_winner(victory.tie_break, a, b), a.units, b.units, turns, True)


@rule
def ending_on_points(dice: Dice, victory: Victory, a: Remains, b: Remains, turns: int, lead: int) -> Ending:
    """After the last turn, when A has scored `lead` more than B."""
    if lead != 0:
        note(dice, "That was the last turn, so the higher score wins.")
        return Ending(larger(lead, 0), a.units, b.units, turns, False)
    note(dice, "That was the last turn, and the scores are equal, so the tie-break decides.")
    return Ending(tie_break_winner(victory.tie_break, a, b), a.units, b.units, turns, True)
