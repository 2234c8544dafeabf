"""Marks that a narrated fight leaves for its picture. They have no text, and cost a simulation nothing."""

from warodds.battles.trail import Mark
from warodds.games.urban_war.rules.skirmish.state import Model
from warodds.rules import Dice, note, rule


@rule
def leave_mark(dice: Dice, mark: Mark, model: Model) -> None:
    note(dice, "", (mark, model.who, model.x, model.y))
