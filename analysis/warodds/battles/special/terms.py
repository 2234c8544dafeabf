"""What a designer's game offers to the table of special rules. Its rolls are found from its rules."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, cast

from warodds.battles.special.rolls import Rolls
from warodds.engine.amounts import DiceExpression
from warodds.engine.survey import Survey
from warodds.engine.tracing.traces import pattern_of
from warodds.engine.tweaks import Form
from warodds.errors import RuleError, listed, unknown_name
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Bounded, Choice, Input, OptionalNumber, YesNo
from warodds.rosters.keywords import Keywords
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.special.rows import (
    ALWAYS,
    ATTACKER,
    CHARGING,
    DEFENDER,
    IN_MELEE,
    MOVED,
    SHOOTING,
    Deed,
    Kind,
    Row,
    Subject,
    When,
    Who,
)
from warodds.rosters.special.terms import SlipError, Terms
from warodds.rosters.units import Columns, Unit
from warodds.rosters.weapons import LONGEST_MELEE
from warodds.sheets.notation import words

MOST_ROLLS = 10
LARGE_KEYWORD, LARGE_AMOUNT = 100, DiceExpression(3, 12, 20)
"""As far as a survey goes."""
RANGES = ("range", "min_range")
FOR_A_TEST = (Deed.ADD, Deed.REROLL, Deed.REROLL_FACE, Deed.PASS, Deed.FAIL)
TAKES = {
    Form.POOL: ((*FOR_A_TEST, Deed.EXTRA, Deed.WOUNDS), ""),
    Form.TEST: (FOR_A_TEST, "It takes +N, -N, reroll, reroll 1s or 6s, pass or fail."),
    Form.SUM: ((Deed.ADD, Deed.REROLL_FACE), "It takes +N, -N, or reroll 1s or 6s."),
    Form.KEPT: ((Deed.ADD,), "It takes only +N or -N."),
    Form.REPEATED: ((Deed.ADD,), "It takes only +N or -N."),
    Form.AMOUNT: ((), "Change the stat that it is rolled for."),
    Form.OTHER: ((), "No row can change it."),
}
QUALIFIERS = {Kind.ROLL: "{} roll", Kind.WOUND: "{} save", Kind.STAT: "{} stat", Kind.WEAPON_STAT: "weapon {}"}


class Parts(NamedTuple):
    """Of a game. `situation` is a pattern for its attack rule's last argument. The three lists are as in `BattleRules`.

    `named` has the stats that any function given to the battle may read.
    """

    unit: type[Unit]
    rolls: Rolls
    situation: Any
    unit_rules: Sequence[Callable[..., int]]
    health: str
    tires: bool
    own_stats: Collection[str]
    stats_against: Collection[str]
    ground_stats: Collection[str]
    plays_auras: bool
    named: Collection[object]


class GameTerms(Terms):
    """Its rules are not looked into until a table of special rules is read."""

    def __init__(self, attack: Callable[..., Any], parts: Parts, *, is_house_ruled: bool = False) -> None:
        self._is_house_ruled = is_house_ruled
        self.attack, self.parts, self.weapon = attack, parts, weapon_class_of(parts.unit)
        self.naturals, self.has_starts = parts.rolls.naturals, bool(self.weapon)
        in_a_situation = ["charging", "moved", "target in cover", *["fatigued"] * parts.tires]
        self.conditions = ["shooting", "melee", *in_a_situation * self.has_starts]
        self.stats = dict(_paths(parts.unit))

    @cached_property
    def subjects(self) -> dict[str, list[Subject]]:  # type: ignore[override]
        """Where one word means several things, each has a longer name too: `save roll`, `save stat`."""
        found: dict[str, list[Subject]] = {}
        for subject in filter(lambda each: words(each.name), self._every_subject()):
            found.setdefault(words(subject.name), []).append(subject)
        shared = ((name, each) for name, several in found.items() if len(several) > 1 for each in several)
        return {QUALIFIERS[each.kind].format(name): [each] for name, each in shared} | found

    def with_attack(self, attack: Callable[..., Any]) -> "GameTerms":
        """For the attack rule as any house rules leave it."""
        return self if attack is self.attack else GameTerms(attack, self.parts, is_house_ruled=True)

    def place_of(self, label: str, form: Form, sides: Any) -> int | None:
        return self.places.get(label)

    @cached_property
    def places(self) -> dict[str, int]:
        """That of each roll's tweak."""
        return dict(zip(self._rolls, range(MOST_ROLLS), strict=False))

    def rolls_of_unit_rule(self, number: int) -> Collection[str]:
        """Their labels."""
        return self._surveys[1 + number].rolls

    def floor_of(self, column: Input[Any]) -> int:
        """No modifier takes a stat below 0, unless its column may be. Nor does one take a model's last wound."""
        if column is self.parts.unit.column(self.parts.health):
            return 1
        return min(int(column.lowest), 0) if isinstance(column, Bounded) else 0

    def check(self, row: Row) -> None:
        subject = row.subject
        if row.who == Who.FRIENDS:
            self._check_for_friends(row)
            row = row._replace(who=Who.SELF)
        if row.deed == Deed.IGNORE_GROUND:
            self._check_ground(row)
        elif row.deed == Deed.IGNORE_COVER and not self.weapon:
            raise SlipError("effect", "An attack rule is told of cover only in a game with weapons.")
        elif row.deed == Deed.IGNORE_COVER and (subject.owners not in (ATTACKER, DEFENDER) or subject.is_standing):
            raise SlipError("test", "Give the roll of an attack that cover changes.")
        elif subject.is_stat:
            self._check_stat(row)
        elif subject.kind == Kind.ROLL:
            self._check_roll(row)
        elif row.deed == Deed.EXTRA:
            raise SlipError("effect", "A wound is either saved or not, so no natural face can add to that.")
        if not _can_hold(row.when, is_missile=True) and not _can_hold(row.when, is_missile=False):
            raise SlipError("when", f"This is never true of {subject.name}.")

    def can_play(self, row: Row) -> bool:
        """One that may have been read in other terms."""
        subject = row.subject
        for own in self.subjects.get(words(subject.name), ()):
            if own._replace(owners=subject.owners) == subject:
                with suppress(SlipError):
                    self.check(row._replace(subject=own))
                    return True
        return False

    def works_on(self, row: Row, *, is_missile: bool) -> bool:
        if row.who == Who.FRIENDS:
            return False
        if row.subject.is_standing:
            return row.subject.kind == Kind.WEAPON_STAT and row.who == Who.SELF and is_missile
        return bool(row.owner(ATTACKER)) and _can_hold(row.when, is_missile=is_missile)

    def _check_for_friends(self, row: Row) -> None:
        subject = row.subject
        if not self.parts.plays_auras:
            raise SlipError("who", "Only a TableBattle plays rules for friends. Give self or enemy.")
        is_rolled_for = subject.owners or (subject.kind == Kind.STAT and self._is_read_alone(subject.name))
        if subject.is_standing or (subject.is_stat and not is_rolled_for):
            raise SlipError(
                "who", f"Friends can change only what is read as dice are rolled, and not {subject.column}."
            )

    def _check_ground(self, row: Row) -> None:
        if not (moves := self.parts.ground_stats):
            raise SlipError("effect", "The game's battle has no difficult ground.")
        if row.subject.kind != Kind.STAT or row.subject.column not in moves:
            raise SlipError("test", f"Difficult ground slows {listed(moves, 'and')}. Give one of those.")
        if row.who != Who.SELF or row.when != ALWAYS:
            raise SlipError("effect", "Difficult ground is ignored only for self, and with no condition.")

    def _check_roll(self, row: Row) -> None:
        label = row.subject.name
        if label not in self.places:
            raise SlipError("test", f"Rows can change a game's first {MOST_ROLLS} rolls: {listed(self.places, 'and')}.")
        for form in sorted({form for form, _ in self._rolls[label]}, key=list(Form).index):
            if row.deed < Deed.IGNORE_RULE and row.deed not in TAKES[form][0]:
                raise SlipError("effect", f"The roll {label} is {form.value}. {TAKES[form][1]}")
        if row.deed == Deed.WOUNDS and row.subject.owners != ATTACKER:
            raise SlipError("effect", "wounds goes only with the test wound, or with a roll of the attacker's.")
        if not row.subject.owners and (row.who != Who.SELF or row.when != ALWAYS):
            column = "when" if row.who == Who.SELF else "who"
            raise SlipError(column, f"{label} is rolled outside any attack, so give self, and no condition.")

    def _check_stat(self, row: Row) -> None:
        subject, name = row.subject, row.subject.column
        if subject.kind == Kind.STAT and name == self.parts.unit.squad_column:
            raise SlipError("test", "No row can change the size of a squad. Make that an option.")
        if row.deed == Deed.SET and row.number < subject.floor:
            raise SlipError("effect", f"{name} is never below {subject.floor}.")
        if subject.is_standing:
            self._check_standing(row)
        elif not subject.owners and (row.who != Who.SELF or row.when != ALWAYS or row.ignored):
            raise SlipError("test", f"The attack rule does not read {name}, so give self, a number and no condition.")
        elif not subject.owners and not (subject.kind == Kind.STAT and self._is_read_elsewhere(subject.name)):
            raise SlipError("test", f"Neither the game's rules nor its battle read {name}, so this changes nothing.")

    def _check_standing(self, row: Row) -> None:
        name, is_against = row.subject.column, row.subject.column in self.parts.stats_against
        implied = SHOOTING if name in RANGES else (IN_MELEE | CHARGING | MOVED) * is_against
        if row.ignored or row.when._replace(needs=row.when.needs & ~implied) != ALWAYS:
            reason = f"The battle reads {name} once, before any attack"
            raise SlipError("effect" if row.ignored else "when", f"{reason}, so give a number and no condition.")
        if row.who == Who.ENEMY and not is_against:
            others = f" It plays that only for {listed(self.parts.stats_against, 'and')}." * bool(
                self.parts.stats_against
            )
            raise SlipError("who", f"The battle cannot change an enemy's {name}.{others}")
        if row.who == Who.ENEMY and (row.deed != Deed.ADD or (name in RANGES and row.number > 0)):
            raise SlipError("effect", f"An enemy's {name} takes only {'-N' if name in RANGES else '+N or -N'}.")

    def _is_read_elsewhere(self, field: str) -> bool:
        return field in self.parts.named or self._is_read_alone(field)

    def _is_read_alone(self, field: str) -> bool:
        """By a rule for one unit."""
        return any(each.reads(0, field) for each in self._surveys[1:])

    @cached_property
    def _surveys(self) -> list[Survey]:
        """That of the attack rule comes first."""
        unit, weapon = _pattern(self.parts.unit), [_pattern(self.weapon)] if self.weapon else []
        attack = Survey(self.attack, (unit, *weapon, unit, self.parts.situation))
        return [attack, *(Survey(each, (unit,)) for each in self.parts.unit_rules)]

    @cached_property
    def _rolls(self) -> dict[str, set[tuple[Form, int]]]:
        rolls: dict[str, set[tuple[Form, int]]] = {}
        for label, forms in (each for survey in self._surveys for each in survey.rolls.items()):
            rolls.setdefault(label, set()).update(forms)
        return rolls

    def _every_subject(self) -> Iterator[Subject]:
        attack, defenders = self._surveys[0], self.parts.rolls.defenders
        unknown = [each for each in defenders if each not in attack.rolls]
        if unknown and attack.is_whole and not self._is_house_ruled:
            raise RuleError(unknown_name("defenders: in the attack rule, the roll", unknown[0], attack.rolls))
        for label, forms in self._rolls.items():
            owner = (DEFENDER if label in defenders else ATTACKER) * (label in attack.rolls)
            first, *others = {sides for _, sides in forms}
            thing = f"rolls {label}" if label.startswith("to ") else f"{label} rolls"
            yield Subject(label, Kind.ROLL, thing, owner, 0 if others else first)
        yield Subject("wound", Kind.WOUND, "saves against wounds", DEFENDER, self.parts.rolls.die)
        for key, column in _stats_of(self.parts.unit):
            owners = ATTACKER * attack.reads(0, key) + DEFENDER * attack.reads(2 if self.weapon else 1, key)
            yield self._stat(key, column, Kind.STAT, owners, is_standing=column.name in self.parts.own_stats)
        for key, column in _stats_of(self.weapon) if self.weapon else ():
            yield self._stat(key, column, Kind.WEAPON_STAT, ATTACKER * attack.reads(1, key), is_standing=key in RANGES)

    def _stat(self, key: str, column: Input[Any], kind: Kind, owners: int, *, is_standing: bool) -> Subject:
        thing = column.name.replace("_", " ")
        return Subject(key, kind, thing, owners, better=0, floor=self.floor_of(column), is_standing=is_standing)


def _can_hold(when: When, *, is_missile: bool) -> bool:
    needs = when.needs | (SHOOTING if is_missile else IN_MELEE) | (MOVED if when.needs & CHARGING else 0)
    has_room = all(max(band.beyond, 0) < band.within for band in (when.distance, when.start))
    is_in_reach = is_missile or when.distance.beyond < LONGEST_MELEE
    return has_room and is_in_reach and not needs & when.bars and needs & (SHOOTING | IN_MELEE) != SHOOTING | IN_MELEE


def _stats_of(kind: type[Columns]) -> list[tuple[str, Input[Any]]]:
    return [(key, each) for key, each in kind.declared.items() if each.held_as in (int, DiceExpression)]


def _paths(unit: type[Unit]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Of all that a condition may name. A column wins over a keyword of its name."""
    for key, each in unit.declared.items():
        if isinstance(each, Keywords):
            yield from ((words(word), (key, word)) for word in cast(Any, each.default)._fields)
    yield from ((words(each.name), (key,)) for key, each in unit.declared.items() if each.held_as in (int, bool))


def _pattern(kind: type[Columns]) -> Any:
    """One that the numbers of every row fit."""
    return kind._held_as()._make(_pattern_for(each) for each in kind.declared.values() if each.held_as)


def _pattern_for(column: Input[Any]) -> Any:
    if isinstance(column, Keywords):
        usual: Any = column.default
        least = (False if isinstance(each, bool) else min(each, 0) for each in usual)
        most = (True if isinstance(each, bool) else max(each, LARGE_KEYWORD) for each in usual)
        return pattern_of([usual._make(least), usual._make(most)])
    if isinstance(column, Amount):
        return pattern_of([DiceExpression(0, 1, 0), LARGE_AMOUNT])
    if isinstance(column, Choice):
        return pattern_of(list(column.members.values()))
    if isinstance(column, Bounded) and column.held_as is int:
        blank = [0] * isinstance(column, OptionalNumber)
        return pattern_of([int(column.lowest), int(column.highest), *blank])
    return pattern_of([False, True]) if isinstance(column, YesNo) else column.default or 0
