"""The engine knows no game. These are the names that a game's rules are written with."""

from warodds.engine.dice import D6, D10, Dice, note, passes, roll, rule, successes, total_passes, total_within
from warodds.engine.inputs import Choice, Input, Inputs, Length, Number, OptionalChoice, OptionalNumber, Ruling, YesNo
from warodds.engine.outcomes import Category, Count, Event
from warodds.engine.procedures import Fight, Once, Steps
from warodds.engine.question import Headline, Question
from warodds.engine.records import Record
from warodds.engine.working import clamp, named, total

__all__ = [
    "D6",
    "D10",
    "Category",
    "Choice",
    "Count",
    "Dice",
    "Event",
    "Fight",
    "Headline",
    "Input",
    "Inputs",
    "Length",
    "Number",
    "Once",
    "OptionalChoice",
    "OptionalNumber",
    "Question",
    "Record",
    "Ruling",
    "Steps",
    "YesNo",
    "clamp",
    "named",
    "note",
    "passes",
    "roll",
    "rule",
    "successes",
    "total",
    "total_passes",
    "total_within",
]
