"""Marks that a narrated fight leaves for its picture. They have no text, and cost a simulation nothing."""

from enum import IntEnum

from warodds.engine import Dice, note, rule
from warodds.games.urban_war.skirmish.state import Model


class Mark(IntEnum):
    STANDS = 0
    FALLS = 1


@rule
def leave_mark(dice: Dice, mark: Mark, model: Model) -> None:
    note(dice, "", (mark, model.who, model.x, model.y))
