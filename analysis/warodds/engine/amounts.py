"""A number that may be rolled for, such as attacks or damage: `3`, `D3` or `2d6+1`."""

import re
from typing import Any, NamedTuple

from warodds.engine import readings
from warodds.engine.dice import Dice, note
from warodds.engine.inputs import Input, whole_number
from warodds.engine.stream import MOST_SIDES
from warodds.errors import InputError, RuleError

MOST_DICE, LARGEST_BONUS = 100, 1000
EXPRESSION = re.compile(r"(?:(\d{1,4})\+)?(\d{0,3})[dkw](\d{1,4})([+-]\d{1,4})?")


class DiceExpression(NamedTuple):
    """`dice` of `sides`, plus `bonus`."""

    dice: int
    sides: int
    bonus: int

    @property
    def least(self) -> int:
        return max(self.dice + self.bonus, 0)

    @property
    def most(self) -> int:
        return max(self.dice * self.sides + self.bonus, 0)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"


class Amount(Input[DiceExpression]):
    """A whole number or a dice expression, required unless it has a default."""

    allowed = f"a whole number up to {LARGEST_BONUS:,}, or up to {MOST_DICE} dice as in d3 or 2d6+1"

    def __init__(self, meaning: str, default: int | str | None = None, **options: Any) -> None:
        try:
            super().__init__(
                meaning, None if default is None else self.read(default), required=default is None, **options
            )
        except InputError as error:
            raise RuleError(f"the default of the amount {meaning!r}{error}") from error

    def read(self, raw: object) -> DiceExpression:
        text = re.sub(r"\s*([+-])\s*", r"\1", str(raw).strip().lower().replace("\N{MINUS SIGN}", "-"))
        if match := EXPRESSION.fullmatch(text):
            amount = DiceExpression(int(match[2] or 1), int(match[3]), int(match[1] or 0) + int(match[4] or 0))
            if 1 <= amount.dice <= MOST_DICE and 1 <= amount.sides <= MOST_SIDES and abs(amount.bonus) <= LARGEST_BONUS:
                return amount
        elif (number := whole_number(raw)) is not None and 0 <= number <= LARGEST_BONUS:
            return DiceExpression(0, 1, number)
        raise self.refusal(raw)

    def several(self, raw: object) -> list[DiceExpression] | None:
        return None if isinstance(raw, DiceExpression) else super().several(raw)

    def several_in_text(self, text: str) -> list[DiceExpression] | None:
        if (ends := re.fullmatch(r"\s*(\d{1,4})\.\.(\d{1,4})\s*", text)) and int(ends[1]) <= int(ends[2]):
            return self.several(range(int(ends[1]), int(ends[2]) + 1))
        return super().several_in_text(text)


def as_expression(amount: DiceExpression | int | str) -> DiceExpression:
    return amount if isinstance(amount, DiceExpression) else Amount("roll_amount").read(amount)


def roll_amount(dice: Dice, label: str, amount: DiceExpression | int | str, times: int = 1, when: bool = True) -> int:
    """The sum of `times` rolls of an `Amount`, or of one written out, such as `"d3"`. No roll gives less than 0."""
    amount = as_expression(amount)
    if amount.dice + amount.bonus < 0:
        return sum(_rolled(dice, label, amount, 1, when) for _ in range(times))
    return _rolled(dice, label, amount, times, when)


def _rolled(dice: Dice, label: str, amount: DiceExpression, times: int, when: bool) -> int:
    faces: int = dice.throw(readings.TOTAL, label, ((times * amount.dice, amount.sides),), (), when)
    total = max(faces + times * amount.bonus, 0) if when else 0
    note(dice, "With {:+}, that makes {}.", (times * amount.bonus, total), when=faces > 0 and amount.bonus != 0)
    return total
