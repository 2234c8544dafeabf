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
    "Category",
    "Choice",
    "Count",
    "Dice",
    "Event",
    "Headline",
    "Inputs",
    "Number",
    "Once",
    "Question",
    "Ruling",
    "Steps",
    "YesNo",
    "clamp",
    "exploding",
    "exploding_successes",
    "keep_highest",
    "keep_lowest",
    "named",
    "note",
    "opposed",
    "passes",
    "rerolled",
    "rerolled_successes",
    "roll",
    "roll_total",
    "rule",
    "successes",
    "total_passes",
    "total_within",
]
