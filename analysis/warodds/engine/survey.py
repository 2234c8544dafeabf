"""What a rule rolls and what it reads, found before any unit is known."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from warodds.engine.dice import Dice, calling
from warodds.engine.faults import TooManyDiceError, running_a_rule
from warodds.engine.resolution import leaves
from warodds.engine.rolled import MOST_ROLLS, RolledDice
from warodds.engine.stream import Stream
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.traces import PATIENCE, Outputs, Slot, filled, traced
from warodds.engine.tweaks import PLAIN, Form, Naturals, TweakedDice
from warodds.errors import WaroddsError

TRIALS, ROLLS_A_TRIAL, SMALL = 400, 2000, 6


class Survey:
    """Of `function(dice, *arguments)`, for all the arguments that fit a pattern.

    `rolls` has each label, with every form and die that it is rolled with. A die of 0 sides is one that varies.
    A rule that cannot be traced is played some hundreds of times instead, and is taken to read everything.
    """

    naturals = Naturals()

    def __init__(self, function: Callable[..., Any], pattern: tuple[Any, ...]) -> None:
        self.rolls: dict[str, set[tuple[Form, int]]] = {}
        self.is_whole, self._read = False, pattern

        def watched(dice: Dice, *arguments: Any) -> Any:
            return function(TweakedDice(dice, self, (PLAIN,)), *arguments)

        with suppress(UntraceableError, TooManyDiceError):
            trace = traced(calling(function, watched), pattern, PATIENCE[0])
            needed, inputs = set(trace.program.needed_for(Outputs(trace.result).nodes)), iter(trace.inputs)
            self._read, self.is_whole = filled(pattern, lambda _: next(inputs) in needed or None), True
        random = Random(0)
        for trial in range(0 if self.is_whole else TRIALS):
            dice = RolledDice(Stream(0, trial), record=False)
            dice.throws = MOST_ROLLS - ROLLS_A_TRIAL
            with suppress(WaroddsError, ValueError), running_a_rule():  # such a unit may be one that cannot exist
                watched(dice, *filled(pattern, lambda slot: _any_in(slot, random)))

    def place_of(self, label: str, form: Form, sides: Any) -> None:
        if isinstance(label, str):
            self.rolls.setdefault(label, set()).add((form, int(sides) if isinstance(sides, int) else 0))

    def reads(self, argument: int, field: str) -> bool:
        return any(each is not None for each in leaves(getattr(self._read[argument], field)))


def _any_in(slot: Slot, random: Random) -> Any:
    """Mostly a small number, as most stats are."""
    low, high = slot.span
    return slot.kind(random.choice([low, random.randint(low, min(high, low + SMALL)), random.randint(low, high)]))
