"""The shapes that a question's rules can take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import unwrap
from numbers import Real
from types import FunctionType
from typing import Any

from warodds.engine.dice import Dice, is_bundled
from warodds.engine.exact.weights import Weighted
from warodds.engine.faults import OutOfReachError, located
from warodds.engine.guards import with_bounded_loops
from warodds.engine.records import Record, kinds_within
from warodds.engine.surroundings import Surroundings, surroundings_of
from warodds.errors import RuleError

MOST_STEPS = 100_000


@dataclass(frozen=True)
class Once:
    """One call of `resolve(dice, prepared)` gives the outcomes."""

    resolve: Callable[[Dice, Any], Any]

    def __post_init__(self) -> None:
        check_parameters(self.resolve, "dice", "inputs")

    @property
    def main_rule(self) -> Callable[..., Any]:
        return self.resolve

    def play(self, dice: Dice, prepared: Any) -> Any:
        with surroundings_of(self.resolve).kept():
            return self.resolve(dice, prepared)

    def in_bulk(self, prepared: Sequence[Any]) -> Sequence[Weighted] | None:
        """The exact distributions for many cells, where a subclass knows a quicker way than one trace for them all."""
        return None


@dataclass(frozen=True)
class Steps:
    """`step(dice, prepared, state)` repeats from `start(prepared)` until `finished`, or `limit(prepared)` times.

    The state is a NamedTuple of whole numbers, booleans and enumerations. `outcome` reads the last one.
    """

    start: Callable[[Any], Any]
    step: Callable[[Dice, Any, Any], Any]
    finished: Callable[[Any, Any], bool]
    outcome: Callable[[Any, Any], Any]
    limit: Callable[[Any], int | None] = lambda prepared: None
    step_name: str = "Step"

    def __post_init__(self) -> None:
        check_parameters(self.step, "dice", "inputs", "state")
        for function in (self.start, self.limit):
            check_parameters(function, "inputs")
        for reader in (self.finished, self.outcome):
            check_parameters(reader, "inputs", "state")

    @property
    def main_rule(self) -> Callable[..., Any]:
        return self.step

    def first_state(self, prepared: Any) -> Any:
        state = self.start(prepared)
        if isinstance(state, list | dict | set):
            raise RuleError(f"{located(self.start)} gives a {type(state).__name__}, but a state is a NamedTuple.")
        return state

    def most_steps(self, prepared: Any) -> int | None:
        limit = self.limit(prepared)
        if limit is not None and not (isinstance(limit, Real) and limit % 1 == 0):
            raise RuleError(f"{located(self.limit)} gives {limit!r}, but a limit is a whole number or None.")
        return None if limit is None else max(int(limit), 0)

    def rolls_dice(self, prepared: Any) -> bool:
        """False where it is over before the first step."""
        return self.most_steps(prepared) != 0 and not self.finished(prepared, self.start(prepared))

    def play(self, dice: Dice, prepared: Any) -> Any:
        with surroundings_of(self.step, *vars(self).values()).kept():
            return self.outcome(prepared, self.play_on(dice, prepared, self.start(prepared), 0)[0])

    def play_on(self, dice: Dice, prepared: Any, state: Any, taken: int) -> tuple[Any, int]:
        """From `state`, after `taken` steps, to the last state and the steps taken in all."""
        limit = self.most_steps(prepared)
        while taken != limit and not self.finished(prepared, state):
            taken += 1
            if limit is None and taken > MOST_STEPS:
                raise self.endless(state)
            dice.note(self.step_name + " {}:", (taken,))
            state = self.step(dice, prepared, state)
        return state, taken

    def endless(self, state: Any) -> RuleError:
        return OutOfReachError(f"{located(self.step)} had not finished after {MOST_STEPS:,} steps, at {state}.")


@dataclass(frozen=True)
class Fight:
    """`fight(dice, state)` plays on the `Record` that `lay_out(prepared)` builds. It has no exact form.

    One record serves many trials, so `fight` must begin by resetting whatever it changes. `narrated` plays as
    `fight` does, where that would be too slow in plain Python.
    """

    lay_out: Callable[[Any], Record]
    fight: Callable[[Dice, Any], Any]
    narrated: Callable[[Dice, Any], Any] | None = None

    @property
    def main_rule(self) -> Callable[..., Any]:
        return self.fight

    def play(self, dice: Dice, prepared: Any) -> Any:
        record = self.lay_out(prepared)
        with surroundings_of_fight(self.fight, type(record)).kept():
            return (self.narrated or self.fight)(dice, record)


Procedure = Once | Steps | Fight


def whose_turn(seed: int, trial: int, fights: int) -> int:
    """Which of several fights that share the trials plays this one. The seed says which begins."""
    return (seed + trial) % fights


def surroundings_of_fight(fight: Callable[[Dice, Any], Any], record: type[Record]) -> Surroundings:
    """Each `while` of the designer's is given its limit too, as in a function that is marked `@rule`."""
    found = surroundings_of(fight, *([] if is_bundled(fight) else kinds_within(record)))
    for function in found.functions:
        with_bounded_loops(function)
    return found


def check_parameters(function: Any, *names: str) -> None:
    body = unwrap(function)
    if not isinstance(body, FunctionType):
        raise RuleError(f"{function!r} is not a function of ({', '.join(names)}).")
    if not 0 <= body.__code__.co_argcount - len(names) <= len(body.__defaults__ or ()):
        raise RuleError(f"{located(body)} must take ({', '.join(names)}).")
