"""Dice that change a rule's rolls by their labels, so that special rules need no word in the rule itself.

A trace calls the methods of `TweakedDice` as they are, so those have no `if` on a number that may be unknown.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from warodds.engine import readings
from warodds.engine.amounts import DiceExpression, rolled_for
from warodds.engine.bags import Drawn, draw
from warodds.engine.dice import Dice, body_of, calling, note
from warodds.engine.events import RollKind
from warodds.engine.pools import graded
from warodds.engine.readings import Pool, Reading
from warodds.engine.rolls import exploding, exploding_successes, rerolled, rerolled_successes
from warodds.engine.tracing.values import OneOf, chosen
from warodds.engine.tracing.wholes import Number, Whole, larger, smaller, span, where
from warodds.engine.tweaked_readings import BONUS, Counting, counted, summed, with_bonus
from warodds.engine.working import named


class Tweak(NamedTuple):
    """All that special rules do to one roll. Each number's working names the rules behind it.

    `on_one` and `on_best` are the successes that such a natural face adds, and `more_each` those that a success adds.
    """

    modifier: int = 0
    verdict: int = 0
    rerolls: int = 0
    on_one: int = 0
    on_best: int = 0
    more_each: int = 0


PLAIN = Tweak()


class Form(Enum):
    """How a roll is read, which decides what can change it."""

    POOL = "a count of successes"
    TEST = "a single test"
    SUM = "a sum, with no number to reach"
    KEPT = "a sum of dice that it picks, rerolls or explodes for itself"
    REPEATED = "a pool that rerolls or explodes for itself"
    AMOUNT = "an amount"
    OTHER = "neither a test, a count of successes nor a sum"


class Naturals(NamedTuple):
    """On a die of these sides, every need is held from `lowest` to `highest`. No die has 0 sides."""

    sides: int = 0
    lowest: int | None = None
    highest: int | None = None

    def held(self, need: Number, sides: Number, *, can_miss: bool = False) -> Number:
        """A need that `can_miss` is for a better grade, which no face is sure of."""
        held = need
        if self.lowest is not None:
            held = _moved(held, larger(held, self.lowest), f"as {self.lowest - 1} always fails")
        if self.highest is not None and not can_miss:
            held = _moved(held, smaller(held, self.highest), f"as {self.highest} always passes")
        return where(sides == self.sides, held, need) if self.sides else need


class Labels(Protocol):
    """A game's rolls."""

    @property
    def naturals(self) -> Naturals: ...

    def place_of(self, label: str, form: Form, sides: Any) -> int | None:
        """That of its tweak, if it has one."""


FORMS = {
    readings.SUCCESSES: (Form.POOL, RollKind.POOL),
    readings.PASSES: (Form.TEST, RollKind.TEST),
    readings.TOTAL_PASSES: (Form.TEST, RollKind.TOTAL),
    readings.TOTAL_WITHIN: (Form.TEST, RollKind.LOW_TOTAL),
    readings.FACE: (Form.SUM, RollKind.FACE),
    readings.TOTAL: (Form.SUM, RollKind.SUM),
    readings.HIGHEST: (Form.KEPT, RollKind.HIGHEST),
    readings.LOWEST: (Form.KEPT, RollKind.LOWEST),
}


class TweakedDice(NamedTuple):
    """Where a rule `may_owe` successes, a pool of fewer than no dice has none."""

    dice: Dice
    labels: Labels
    tweaks: tuple[Tweak, ...]
    may_owe: bool = False

    def throw(self, reading: Reading, label: str, pools: Sequence[Pool], arguments: Sequence[int], when: bool) -> Any:
        form, kind = FORMS.get(reading, (Form.OTHER, RollKind.FACE))
        tweak = self.tweak_of(label, form, pools[0][1] if pools else 0)
        pools = [(self.at_least_none(count), sides) for count, sides in pools]
        if kind in (RollKind.POOL, RollKind.TEST):
            return self.throw_counted(kind, label, pools[0], arguments, tweak, when)
        if form is Form.OTHER or _is_plain(tweak):
            return self.dice.throw(reading, label, pools, arguments, when)
        if form is Form.KEPT:
            return self.dice.throw(with_bonus(reading), label, pools, (*arguments, tweak.modifier), when)
        how, pools = (pools[0][1], tweak.verdict, tweak.rerolls), _pools(pools[0], tweak)
        if form is Form.SUM:
            return self.dice.throw(with_bonus(summed(kind)), label, pools, (*how, 0, tweak.modifier), when)
        need = arguments[0] - tweak.modifier if kind is RollKind.TOTAL else arguments[0] + tweak.modifier
        return self.dice.throw(summed(kind), label, pools, (*how, need), when)

    def throw_counted(
        self, kind: RollKind, label: str, pool: Pool, needs: Sequence[int], tweak: Tweak, when: bool
    ) -> Any:
        """The modifier is for the last need. The others are natural faces."""
        count, sides = pool
        how = Counting(sides, tweak.verdict, where(tweak.verdict > 0, count, 0), *tweak[2:])
        needs = [
            *(self.labels.naturals.held(each, sides, can_miss=True) for each in needs[:-1]),
            self.need(needs[-1], sides, tweak),
        ]
        return self.dice.throw(counted(len(needs), kind), label, _pools(pool, tweak), (*how, *needs), when)

    def note(self, text: str, values: tuple[Any, ...]) -> None:
        self.dice.note(text, values)

    def follow(self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
        return self.dice.follow(_on_tweaked_dice(function), (self[1:], *arguments), keywords)

    def tweak_of(self, label: Any, form: Form, sides: Any) -> Tweak:
        if isinstance(label, OneOf):
            tweak: Tweak = chosen(label.index, [self.tweak_of(each, form, sides) for each in label.values])
            return tweak
        place = self.labels.place_of(label, form, sides) if self.tweaks else None
        return PLAIN if place is None else self.tweaks[place]

    def at_least_none(self, count: Number) -> Number:
        return larger(count, 0) if self.may_owe else count

    def need(self, need: Number, sides: Number, tweak: Tweak) -> Number:
        return self.labels.naturals.held(need if _is_nought(tweak.modifier) else need - tweak.modifier, sides)


def are_tweaked(dice: object) -> bool:
    return isinstance(dice, TweakedDice)


def tweaked(dice: Dice, labels: Labels | None, tweaks: tuple[Tweak, ...]) -> Dice:
    """The dice themselves, if nothing is changed."""
    if labels is None:
        return dice
    if all(map(_is_plain, tweaks)):
        return TweakedDice(dice, labels, ()) if labels.naturals.sides else dice
    may_owe = not all(_is_nought(number) for each in tweaks for number in (each.on_one, each.on_best, each.more_each))
    return TweakedDice(dice, labels, tweaks, may_owe)


def _is_nought(number: Number) -> bool:
    return span(number) == (0, 0)


def _is_plain(tweak: Tweak) -> bool:
    return all(map(_is_nought, tweak))


def _pools(pool: Pool, tweak: Tweak) -> list[Pool]:
    count, sides = where(tweak.verdict > 0, 0, pool[0]), pool[1]
    return [(count, sides), (0 if _is_nought(tweak.rerolls) else count, sides)]


def _moved(need: Number, held: Number, reason: str) -> Number:
    """So that the working still adds up."""
    if isinstance(held, Whole) or not isinstance(need, int):
        return need if isinstance(need, float) else held
    return need if held == need else need + named(reason, held - need)


@lru_cache(maxsize=256)
def _on_tweaked_dice(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same rule, given the other parts of `TweakedDice` after its dice."""
    played = STAND_INS.get(function, function)

    def followed(dice: Dice, parts: Any, /, *arguments: Any, **keywords: Any) -> Any:
        return played(TweakedDice(dice, *parts), *arguments, **keywords)

    return calling(function, followed)


# A primitive that is made of several throws is changed as a whole, by one of these. A trace follows them as it does
# any rule.


def _graded(dice: TweakedDice, label: str, count: int, sides: int, needs: Sequence[int], when: bool = True) -> Any:
    if len(needs) == 0:
        return graded(dice.dice, label, count, sides, needs, when)
    tweak = dice.tweak_of(label, Form.POOL, sides)
    return dice.throw_counted(RollKind.FACE, label, (dice.at_least_none(count), sides), tuple(needs), tweak, when)


def _rerolled_successes(
    dice: TweakedDice, label: str, count: int, sides: int, need: int, up_to: int, when: bool = True
) -> int:
    """A die that passes thanks to a modifier is kept."""
    changed = dice.need(need, sides, dice.tweak_of(label, Form.REPEATED, sides))
    up_to = min(up_to, changed - 1) if up_to < need else up_to
    return rerolled_successes(dice.dice, label, dice.at_least_none(count), sides, changed, up_to, when)


def _exploding_successes(
    dice: TweakedDice, label: str, count: int, sides: int, need: int, depth: int, when: bool = True
) -> int:
    need = dice.need(need, sides, dice.tweak_of(label, Form.REPEATED, sides))
    return exploding_successes(dice.dice, label, dice.at_least_none(count), sides, need, depth, when)


def _rerolled(dice: TweakedDice, label: str, sides: int, up_to: int, when: bool = True) -> int:
    return _with_modifier(dice, label, sides, rerolled(dice.dice, label, sides, up_to, when))


def _exploding(dice: TweakedDice, label: str, sides: int, depth: int, when: bool = True) -> int:
    return _with_modifier(dice, label, sides, exploding(dice.dice, label, sides, depth, when))


def _with_modifier(dice: TweakedDice, label: str, sides: int, total: int) -> int:
    bonus = dice.tweak_of(label, Form.KEPT, sides).modifier
    if bonus and total:
        total = max(total + bonus, 0)
        note(dice.dice, BONUS, (bonus, bonus, total))
    return total


def _draw(dice: TweakedDice, label: str, bag: tuple[int, ...], when: bool = True) -> Drawn:
    dice.tweak_of(label, Form.OTHER, 0)
    return draw(dice.dice, label, bag, when)


def _rolled_for(dice: TweakedDice, label: str, amount: DiceExpression, times: int, when: bool) -> int:
    dice.tweak_of(label, Form.AMOUNT, 0)
    return rolled_for(dice.dice, label, amount, dice.at_least_none(times), when)


STAND_INS: dict[Any, Callable[..., Any]] = {
    body_of(graded): _graded,
    body_of(rerolled_successes): _rerolled_successes,
    body_of(exploding_successes): _exploding_successes,
    body_of(rerolled): _rerolled,
    body_of(exploding): _exploding,
    body_of(draw): _draw,
    body_of(rolled_for): _rolled_for,
}
