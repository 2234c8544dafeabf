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

from warodds.engine import (
    D6,
    D10,
    Category,
    Choice,
    Count,
    Dice,
    Event,
    Headline,
    Inputs,
    Number,
    Once,
    Question,
    Ruling,
    Steps,
    YesNo,
    clamp,
    named,
    note,
    passes,
    roll,
    rule,
    successes,
    total_passes,
    total_within,
)
from warodds.engine.amounts import Amount, roll_amount
from warodds.engine.bags import draw, draw_hand
from warodds.engine.custom_dice import Die, roll_faces, unbeaten
from warodds.engine.pools import best_set, graded, highest_of, lowest_of, uncancelled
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

__all__ = [
    "D6",
    "D10",
    "Amount",
    "Category",
    "Choice",
    "Count",
    "Dice",
    "Die",
    "Event",
    "Headline",
    "Inputs",
    "Number",
    "Once",
    "Question",
    "Ruling",
    "Steps",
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
