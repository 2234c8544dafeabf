"""All that a house rule or another game is written with.

>>> from warodds.rules import D6, Count, Inputs, Number, Once, Question, keep_highest, rule
>>> class Pool(Inputs):
...     size = Number("dice rolled", 1, 10)
>>> @rule
... def best_die(dice, pool):
...     return keep_highest(dice, "pool", pool.size, D6)
>>> best = Question(name="best", inputs=Pool, procedure=Once(best_die), outcomes=[Count("face", "the best face", 6)])
>>> best.exact(size=2).probability("face", 6)
Fraction(11, 36)
"""

from warodds.battles.attacks import AttackSituation
from warodds.battles.line.battle import LineBattle
from warodds.battles.own.battle import Battle
from warodds.battles.special.rolls import Rolls
from warodds.battles.table.battle import TableBattle
from warodds.battles.table.parts import Actions, Melee, Morale, Orders
from warodds.battles.wounds import Wounds
from warodds.engine.amounts import roll_amount
from warodds.engine.bags import draw, draw_hand
from warodds.engine.custom_dice import Die, roll_faces, unbeaten
from warodds.engine.dice import D6, D10, Dice, note, passes, roll, rule, successes, total_passes, total_within
from warodds.engine.pools import best_set, graded, highest_of, lowest_of, uncancelled
from warodds.engine.procedures import Once, Steps
from warodds.engine.records import Record
from warodds.engine.rolls import (
    exploding,
    exploding_successes,
    keep_highest,
    keep_lowest,
    opposed,
    rerolled,
    rerolled_successes,
    roll_total,
)
from warodds.engine.working import clamp, named
from warodds.game import Game, replaces
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Choice, Inputs, Number, OptionalNumber, Ruling, YesNo
from warodds.questions.outcomes import Category, Count, Event
from warodds.questions.question import Headline, Question
from warodds.rosters.army import Army, Per
from warodds.rosters.keywords import Keywords
from warodds.rosters.units import Text, Unit
from warodds.rosters.weapons import Weapon

__all__ = [
    "D6",
    "D10",
    "Actions",
    "Amount",
    "Army",
    "AttackSituation",
    "Battle",
    "Category",
    "Choice",
    "Count",
    "Dice",
    "Die",
    "Event",
    "Game",
    "Headline",
    "Inputs",
    "Keywords",
    "LineBattle",
    "Melee",
    "Morale",
    "Number",
    "Once",
    "OptionalNumber",
    "Orders",
    "Per",
    "Question",
    "Record",
    "Rolls",
    "Ruling",
    "Steps",
    "TableBattle",
    "Text",
    "Unit",
    "Weapon",
    "Wounds",
    "YesNo",
    "best_set",
    "clamp",
    "draw",
    "draw_hand",
    "exploding",
    "exploding_successes",
    "graded",
    "highest_of",
    "keep_highest",
    "keep_lowest",
    "lowest_of",
    "named",
    "note",
    "opposed",
    "passes",
    "replaces",
    "rerolled",
    "rerolled_successes",
    "roll",
    "roll_amount",
    "roll_faces",
    "roll_total",
    "rule",
    "successes",
    "total_passes",
    "total_within",
    "unbeaten",
    "uncancelled",
]
