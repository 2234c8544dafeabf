"""A number that may be rolled for, such as attacks or damage: `3`, `D3` or `2d6+1`."""

import re
from typing import NamedTuple

from warodds.engine import readings
from warodds.engine.dice import Dice, note, rule
from warodds.engine.stream import MOST_SIDES
from warodds.errors import InputError, quoted

MOST_DICE, LARGEST_BONUS = 100, 1000
ALLOWED = (
    f"a whole number up to {LARGEST_BONUS:,}, or up to {MOST_DICE} dice as in d3 or 2d6+1; only d66 is read as digits"
)
D66 = 66
"""Not a number of sides: two d6, read as tens and units."""
OTHER_DIGIT_DICE = {33, 36, 44, 63, 88, 333, 666, 888}
EXPRESSION = re.compile(r"(?:(\d{1,4})\+)?(\d{0,3})[dkw](\d{1,4})([+-]\d{1,4})?")


class DiceExpression(NamedTuple):
    """`dice` of `sides`, plus `bonus`."""

    dice: int
    sides: int
    bonus: int

    @property
    def least(self) -> int:
        return max(self.dice * self._lowest_face + self.bonus, 0)

    @property
    def most(self) -> int:
        return max(self.dice * self.sides + self.bonus, 0)

    @property
    def mean(self) -> float:
        """Roughly, where a penalty can take a roll below 0."""
        return max(self.dice * (self.sides + self._lowest_face) / 2 + self.bonus, 0)

    @property
    def _lowest_face(self) -> int:
        return 11 if self.sides == D66 else 1

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"


def expression_in(typed: str) -> DiceExpression | None:
    text = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().lower().replace("\N{MINUS SIGN}", "-"))
    if match := EXPRESSION.fullmatch(text):
        amount = DiceExpression(int(match[2] or 1), int(match[3]), int(match[1] or 0) + int(match[4] or 0))
        fits = 1 <= amount.dice <= MOST_DICE and 1 <= amount.sides <= MOST_SIDES and abs(amount.bonus) <= LARGEST_BONUS
        return amount if fits and amount.sides not in OTHER_DIGIT_DICE else None
    plain = re.fullmatch(r"\+?(\d{1,4})(?:\.0*)?\+?", text)
    return DiceExpression(0, 1, int(plain[1])) if plain and int(plain[1]) <= LARGEST_BONUS else None


def as_expression(amount: DiceExpression | int | str) -> DiceExpression:
    expression = amount if isinstance(amount, DiceExpression) else expression_in(str(amount))
    if expression is None:
        raise InputError(f"roll_amount: {quoted(amount)} is not allowed. Give {ALLOWED}.")
    return expression


def roll_amount(dice: Dice, label: str, amount: DiceExpression | int | str, times: int = 1, when: bool = True) -> int:
    """The sum of `times` rolls of an `Amount`, or of one written out, such as `"d3"`. No roll gives less than 0."""
    amount = as_expression(amount)
    if amount.dice + amount.bonus < 0:
        return sum(rolled_for(dice, label, amount, 1, when) for _ in range(times))
    return rolled_for(dice, label, amount, times, when)


@rule
def rolled_for(dice: Dice, label: str, amount: DiceExpression, times: int, when: bool) -> int:
    sides = 6 if amount.sides == D66 else amount.sides
    faces: int = dice.throw(readings.TOTAL, label, ((times * amount.dice, sides),), (), when)
    if amount.sides == D66:
        faces = 10 * faces + dice.throw(readings.TOTAL, label, ((times * amount.dice, sides),), (), when)
        note(dice, "As tens and units, that is {}.", (faces,), when=faces > 0)
    total = max(faces + times * amount.bonus, 0) if when else 0
    note(dice, "With {:+}, that makes {}.", (times * amount.bonus, total), when=faces > 0 and amount.bonus != 0)
    return total
