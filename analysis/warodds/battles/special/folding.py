"""From the rows that two units have to the `Changes` of one attack.

That takes three steps, each of which drops what it has used. So the attack tables do each only for what differs.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import floor, isfinite
from typing import Any, NamedTuple

from warodds.battles.special.changes import Changes, Save, Shift, Stat
from warodds.battles.special.terms import MOST_ROLLS, RANGES, GameTerms
from warodds.engine.tweaked_readings import BEST, FAIL, FAILURES, ONES, PASS
from warodds.engine.tweaks import PLAIN, Tweak
from warodds.engine.working import clamp, named
from warodds.errors import InputError
from warodds.rosters.listing import Equipment
from warodds.rosters.special.rows import (
    ALWAYS,
    ATTACKER,
    CHARGING,
    DEFENDER,
    FATIGUED,
    IN_MELEE,
    MOVED,
    SHOOTING,
    TARGET_IN_COVER,
    Band,
    Deed,
    Kind,
    Row,
    When,
    Who,
)
from warodds.rosters.special.rules import SpecialRule, special_rules
from warodds.rosters.special.standing import rules_with
from warodds.rosters.units import Columns, Unit
from warodds.rosters.weapons import is_missile

FLAGS = {"cover": TARGET_IN_COVER, "moved": MOVED, "charging": CHARGING, "fatigued": FATIGUED}
KINDS_OF_ATTACK = SHOOTING | IN_MELEE


class NamedRow(NamedTuple):
    """A row, with the `name` and `family` of its rule. Once the two units are known, so is its `owner`."""

    row: Row
    name: str
    family: str
    owner: int = 0


Rows = tuple[NamedRow, ...]


class SpecialPlay:
    """A game with no `terms` plays no rows. `contact` is how far a melee reaches in a game with no weapons."""

    def __init__(self, terms: GameTerms | None, contact: int) -> None:
        self.terms, self._contact, self._checked = terms, contact, set[SpecialRule]()
        unit, weapon = (terms.parts.unit, terms.weapon) if terms else (None, None)
        self._kinds = unit, weapon, unit
        self.stats = [self._stats(kind, whose) for kind, whose in zip(self._kinds, ("", "", "target's "), strict=True)]
        attacker, arm, defender = ((Shift(),) * len(each) for each in self.stats)
        self.plain = (
            Changes(attacker, arm, defender, (PLAIN,) * MOST_ROLLS, Save(0, terms.parts.rolls.die))
            if terms
            else Changes()
        )

    def rows_of(self, unit: Unit, weapon: Equipment | None) -> Rows:
        """Those that bear on its attacks with that weapon, or else on attacks at it. With no weapons, on both."""
        roles = [ATTACKER] if weapon else [DEFENDER] if self._kinds[1] else [ATTACKER, DEFENDER]
        return tuple(each for each in self._rows_of(rules_with(unit, weapon)) if any(map(each.row.owner, roles)))

    def stats_tested(self, rows: Rows) -> set[str]:
        return {stat.path[0] for each in rows for stat in each.row.when.stats}

    def conditions_read(self, rows: Rows) -> Iterator[str]:
        """The parts of a situation that may make a difference, besides its distances."""
        for row in (each.row for each in rows):
            bits = row.when.needs | row.when.bars | CHARGING * (row.when.start != Band())
            bits |= TARGET_IN_COVER * (row.deed == Deed.IGNORE_COVER)
            yield from (name for name, bit in FLAGS.items() if bits & bit)

    def edges(self, rows: Rows) -> tuple[set[int], set[int]]:
        """The distances past which a row begins or ceases to hold, and likewise the gaps at which a charge began."""
        starts = _ends(each.row.when.start for each in rows)
        return _ends(each.row.when.distance for each in rows) | starts, starts

    def between(self, attackers: Rows, defenders: Rows, attacker: Any, weapon: Any, defender: Any) -> Rows:
        """Those that may hold for these numbers, with only the conditions left that a situation settles."""
        numbers, alive = {ATTACKER: attacker, DEFENDER: defender}, []
        settled, kind = (KINDS_OF_ATTACK, SHOOTING if is_missile(weapon) else IN_MELEE) if weapon else (0, 0)
        for role, rows in ((ATTACKER, attackers), (DEFENDER, defenders)):
            for row, name, family, _ in rows:
                needs, bars, distance, start, stats = row.when
                needs |= SHOOTING * (row.subject.kind == Kind.WEAPON_STAT and row.subject.name in RANGES)
                is_met = kind & (needs | bars) == needs & settled and all(
                    each.holds(numbers[each.owner]) for each in stats
                )
                if is_met and (owner := row.owner(role)):
                    when = When(needs & ~settled, bars & ~settled, distance, start)
                    alive.append(NamedRow(row._replace(when=when), name, family, owner))
        return tuple(alive)

    def folded(self, alive: Rows, situation: Any) -> Changes:
        """Cover that is ignored is none to the other rows either."""
        if not alive:
            return self.plain
        held = self._holding(alive, situation)
        if ignoring := [each for each in held if each.row.deed == Deed.IGNORE_COVER and situation.cover]:
            held = self._holding(alive, situation._replace(cover=False))
        return self._changes(held)._replace(ignores_cover=_credited(ignoring, 1))

    def applied(self, attackers: Rows, defenders: Rows, situation: Any) -> list[tuple[int, str]]:
        """The role and name of each rule that bears on an attack. One that ignores something needs it to be there."""
        everyone = self._holding(attackers + defenders, situation)
        if ignores_cover := situation.cover and bool(_doing(everyone, Deed.IGNORE_COVER)):
            everyone = self._holding(attackers + defenders, situation := situation._replace(cover=False))
        present = {(each.family, each.row.subject, each.owner) for each in everyone}
        ignored = {(each.row.ignored, each.row.subject, each.owner) for each in everyone}

        def matters(each: NamedRow) -> bool:
            if each.row.deed == Deed.IGNORE_COVER:
                return ignores_cover
            if each.row.ignored:
                return (each.row.ignored, each.row.subject, each.owner) in present
            return (each.family, each.row.subject, each.owner) not in ignored

        roles = (ATTACKER, attackers), (DEFENDER, defenders)
        return [(role, each.name) for role, rows in roles for each in self._holding(rows, situation) if matters(each)]

    def applied_alone(self, unit: Unit, number: int) -> list[str]:
        """The names of those that change a roll of that rule for one unit, counted among those that the game has."""
        labels = self.terms.rolls_of_unit_rule(number) if self.terms else ()
        return [each.name for each in self._on_own_rolls(unit) if each.row.subject.name in labels]

    def alone(self, unit: Unit) -> Changes:
        """To the rolls of a rule for one unit. Its stats are those of `played_numbers`."""
        return self._changes(own) if (own := self._on_own_rolls(unit)) else self.plain

    def _on_own_rolls(self, unit: Unit) -> list[NamedRow]:
        rows = (each for each in self._rows_of(unit.listing.special) if each.row.subject.kind == Kind.ROLL)
        return [each for each in rows if each.row.who == Who.SELF and each.row.when == ALWAYS]

    def _rows_of(self, rules: Iterable[Equipment]) -> Iterator[NamedRow]:
        for rule in special_rules(rules):
            if rule not in self._checked:
                self._check(rule)
            yield from (NamedRow(row, rule.name, rule.family) for row in rule.rows if row.who != Who.FRIENDS)

    def _check(self, rule: SpecialRule) -> None:
        """Its roster may have been read for another game with the same units, or without a house rule."""
        for row in rule.rows:
            if not (self.terms and self.terms.can_play(row)):
                raise InputError(
                    f"{rule.name} changes {row.subject.thing}, which these rules cannot play as the roster was read. "
                    "A house rule must keep the labels and dice of the rolls that special rules change. "
                    "Otherwise read it again, and if two games share a Unit class, give each its own subclass."
                )
        self._checked.add(rule)

    def _holding(self, alive: Rows, situation: Any) -> list[NamedRow]:
        holds = sum(bit for name, bit in FLAGS.items() if getattr(situation, name))
        holds |= IN_MELEE if situation.distance <= self._contact else SHOOTING
        start = situation.charged_from if situation.charging else situation.distance
        return [
            each
            for each in alive
            if holds & ((when := each.row.when).needs | when.bars) == when.needs
            and when.distance.has(situation.distance)
            and when.start.has(start)
        ]

    def _changes(self, held: Sequence[NamedRow]) -> Changes:
        assert self.terms
        ignorers = {(each.row.ignored, each.row.subject, each.owner): each for each in held if each.row.ignored}
        grouped, ignored = dict[tuple[Kind, str, int], list[NamedRow]](), dict[str, None]()
        for each in (each for each in held if each.row.deed < Deed.IGNORE_RULE):
            if by := ignorers.get((each.family, each.row.subject, each.owner)):
                ignored[f"{each.name} is ignored, by {by.name}"] = None
            else:
                grouped.setdefault((each.row.subject.kind, each.row.subject.name, each.owner), []).append(each)
        changes = self.plain._replace(ignored=sum(named(text, 1) for text in ignored))
        for (kind, name, owner), rows in grouped.items():
            if kind == Kind.WOUND:
                changes = changes._replace(save=self._save(rows), more_wounds=_tweak(rows).more_each)
            elif kind == Kind.ROLL:
                tweaks = _with(changes.tweaks, self.terms.places[name], tweak := _tweak(rows))
                changes = changes._replace(tweaks=tweaks, may_owe=changes.may_owe or any(tweak[3:]))
            else:
                part = 1 if kind == Kind.WEAPON_STAT else 0 if owner == ATTACKER else 2
                place = _fields(self._kinds[part]).index(name)
                changes = Changes._make(_with(changes, part, _with(changes[part], place, _shift(rows))))
        return changes

    def _save(self, rows: Sequence[NamedRow]) -> Save:
        """Only the best is rolled. Other effects change that one."""
        assert self.terms
        tweak, sides = _tweak(rows), self.plain.save.sides
        best = min(_doing(rows, Deed.SAVE), key=lambda each: each.row.number, default=None)
        if not best and tweak.verdict != PASS:
            return self.plain.save
        need = self.terms.naturals.held(named(best.name, best.row.number) - tweak.modifier, sides) if best else 1
        return Save(clamp(need, 1, sides + 1), sides, Tweak(verdict=tweak.verdict, rerolls=tweak.rerolls))

    def _stats(self, kind: type[Columns] | None, whose: str) -> tuple[Stat, ...]:
        columns = [kind.declared[key] for key in _fields(kind)] if kind else []
        return tuple(Stat(whose + each.name, self.terms.floor_of(each) if self.terms else 0) for each in columns)


def _fields(kind: type[Columns] | None) -> tuple[str, ...]:
    return tuple(kind._held_as()._fields) if kind else ()


def _ends(bands: Iterable[Band]) -> set[int]:
    return {floor(end) for band in bands for end in band if isfinite(end)}


def _with(values: Any, place: int, value: Any) -> tuple[Any, ...]:
    return (*values[:place], value, *values[place + 1 :])


def _doing(rows: Iterable[NamedRow], deed: Deed) -> list[NamedRow]:
    return [each for each in rows if each.row.deed == deed]


def _added_up(rows: Iterable[NamedRow]) -> int:
    return sum(named(each.name, each.row.number) for each in rows)


def _credited(rows: Sequence[NamedRow], number: int) -> int:
    """To the first of the rows, or 0 if there is none."""
    return named(rows[0].name, number) if rows else 0


def _shift(rows: Sequence[NamedRow]) -> Shift:
    """A stat that is set stays so, whatever is added. Of several settings, the lowest holds."""
    if settings := sorted(_doing(rows, Deed.SET), key=lambda each: each.row.number):
        return Shift(_credited(settings, 1), _added_up(settings[:1]))
    return Shift(0, _added_up(rows))


def _tweak(rows: Sequence[NamedRow]) -> Tweak:
    """Modifiers and extra successes add up. `fail` beats `pass`, and the most `wounds` hold."""

    def on(deed: Deed, *, is_one: bool) -> list[NamedRow]:
        return [each for each in _doing(rows, deed) if (each.row.face == 1) == is_one]

    most = sorted(_doing(rows, Deed.WOUNDS), key=lambda each: -each.row.number)
    faces = _credited(on(Deed.REROLL_FACE, is_one=True), ONES) + _credited(on(Deed.REROLL_FACE, is_one=False), BEST)
    return Tweak(
        modifier=_added_up(_doing(rows, Deed.ADD)),
        verdict=_credited(_doing(rows, Deed.FAIL), FAIL) or _credited(_doing(rows, Deed.PASS), PASS),
        rerolls=_credited(_doing(rows, Deed.REROLL), FAILURES) + faces,
        on_one=_added_up(on(Deed.EXTRA, is_one=True)),
        on_best=_added_up(on(Deed.EXTRA, is_one=False)),
        more_each=_credited(most, most[0].row.number - 1) if most else 0,
    )
