"""All that special rules do to one attack, as plain numbers, and the rules that play those.

Every attack of a game has changes of one shape, so one trace serves them all. Each number's working names its rules.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warodds.engine.dice import D6, Dice, note, rule, successes
from warodds.engine.tracing.values import rebuilt
from warodds.engine.tweaks import PLAIN, Form, Naturals, Tweak, tweaked
from warodds.rosters.special.standing import shifted


class Shift(NamedTuple):
    """A stat `is_set` to the number, or else has it added."""

    is_set: int = 0
    number: int = 0


class Stat(NamedTuple):
    """One of a unit's or a weapon's numbers: what a narration calls it, and its least value."""

    title: str
    floor: int


class Save(NamedTuple):
    """The roll against each wound. There is none if its `need` is 0."""

    need: int = 0
    sides: int = D6
    tweak: Tweak = PLAIN


class Changes(NamedTuple):
    """The first three have a `Shift` for each of the numbers. `more_wounds` are added for each that is dealt.

    With extra successes, a rule `may_owe`: it can give less than no damage. `ignored` is only for a narration.
    """

    attacker: tuple[Shift, ...] = ()
    weapon: tuple[Shift, ...] = ()
    defender: tuple[Shift, ...] = ()
    tweaks: tuple[Tweak, ...] = ()
    save: Save = Save()
    more_wounds: int = 0
    ignores_cover: int = 0
    may_owe: bool = False
    ignored: int = 0


class OnlyRoll:
    """The labels of a rule that makes one roll."""

    naturals = Naturals()

    def place_of(self, label: str, form: Form, sides: Any) -> int:
        return 0


ONLY_ROLL = OnlyRoll()


@rule
def with_shifts(dice: Dice, numbers: Any, shifts: Sequence[Shift], stats: Sequence[Stat]) -> Any:
    if len(shifts) == 0:
        return numbers
    values = []
    for place in range(len(shifts)):
        value, (is_set, number) = numbers[place], shifts[place]
        if is_set or number:
            value = shifted(value, is_set, number, stats[place].floor)
            note(dice, "{}: {}, by {:by}", (stats[place].title, value, is_set), when=is_set != 0)
            note(dice, "{}: {:+}, by {:by}", (stats[place].title, number, number), when=is_set == 0)
        values.append(value)
    return rebuilt(numbers, values)


@rule
def as_it_stands(dice: Dice, situation: Any, changes: Changes) -> Any:
    """The situation that the attack rule is given."""
    note(dice, "{:by}.", (changes.ignored,), when=changes.ignored != 0)
    note(dice, "cover: ignored, by {:by}", (changes.ignores_cover,), when=changes.ignores_cover != 0)
    return situation._replace(cover=situation.cover and changes.ignores_cover == 0)


@rule
def as_dealt(dice: Dice, wounds: int, changes: Changes) -> int:
    """From what a rule gave."""
    wounds = max(wounds, 0) if changes.may_owe else wounds
    if changes.more_wounds:
        note(dice, "wounds: {} for each, by {:by}", (1 + changes.more_wounds, changes.more_wounds), when=wounds > 0)
        return wounds * (1 + changes.more_wounds)
    return wounds


def has_saves(changes: Changes) -> bool:
    return changes.save.need > 0


@rule
def unsaved(dice: Dice, changes: Changes, wounds: int) -> int:
    if not has_saves(changes):
        return wounds
    need, sides, tweak = changes.save
    return wounds - successes(tweaked(dice, ONLY_ROLL, (tweak,)), "wound save", wounds, sides, need)
