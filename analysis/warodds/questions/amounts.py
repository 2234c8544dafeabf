"""An input that may be rolled for."""

import re
from typing import Unpack

from warodds.engine.amounts import ALLOWED, DiceExpression, expression_in
from warodds.errors import InputError, RuleError
from warodds.questions.inputs import Input, Labels, whole_number


class Amount(Input[DiceExpression]):
    """A whole number or a dice expression, required unless it has a default."""

    allowed = ALLOWED
    held_as = DiceExpression

    def __init__(self, meaning: str, default: int | str | None = None, **labels: Unpack[Labels]) -> None:
        try:
            super().__init__(
                meaning, None if default is None else self.read(default), required=default is None, **labels
            )
        except InputError as error:
            raise RuleError(f"the default of the amount {meaning!r}{error}") from error

    def read(self, raw: object) -> DiceExpression:
        number = whole_number(raw)
        if (amount := expression_in(str(raw if number is None else number))) is None:
            raise self.refusal(raw)
        return amount

    def several(self, raw: object) -> list[DiceExpression] | None:
        return None if isinstance(raw, DiceExpression) else super().several(raw)

    def several_in_text(self, text: str) -> list[DiceExpression] | None:
        if (ends := re.fullmatch(r"\s*(\d{1,4})\.\.(\d{1,4})\s*", text)) and int(ends[1]) <= int(ends[2]):
            return self.several(range(int(ends[1]), int(ends[2]) + 1))
        return super().several_in_text(text)
