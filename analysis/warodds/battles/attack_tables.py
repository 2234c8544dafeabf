"""The odds of a designer's attack rule, as tables for a fight to look up. `attack_odds.py` has their layout.

A fight draws from them, so any rule that has an answer can fight, and editing it compiles nothing. Units that differ
only in what the rule never reads share a row or a column, and a table is worked out only when a fight needs it.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_cases import Leaf, Solutions, TracedAgainError, refilled
from warodds.battles.attack_layout import Axes, Shelf, Whole
from warodds.battles.attack_odds import AURAS, HEADER_WORDS, KIND_WORDS
from warodds.battles.attack_pairs import NONE, Column, Pairs, Row
from warodds.battles.attack_variants import Variants
from warodds.battles.attacks import LONGEST_CHARGE, MOST_UNIT_RULES, AttackRule, AttackSituation, Strike, UnitRoll
from warodds.battles.columns import highest_in
from warodds.engine.dice import Dice, body_of
from warodds.engine.lookups import as_entries
from warodds.engine.references import functions_reached_by, names_in
from warodds.engine.resolution import leaves
from warodds.questions.inputs import numbers_of
from warodds.rosters.lists.weapons_table import MOST_WEAPONS
from warodds.rosters.units import Unit

LEAST_CAP, LEAST_CAP_FOR_SQUADS = 64, 1024
DEFENDERS_AT_ONCE = 64
EVERY_INCH = range(1, 1 << 30)
NUMBERS = ("attacker", "weapon", "defender", "health")


class Shape(NamedTuple):
    """What can make a difference. `read` is None if any number may, and `tested` has the stats that conditions name."""

    axes: Axes
    read: frozenset[Leaf] | None
    tested: frozenset[str]
    situation: AttackSituation


class AttackTables:
    def __init__(self, attack: AttackRule) -> None:
        self._attack, self._distributions, self._lock = attack, Shelf(), Lock()
        self._strikes = Solutions(attack.procedure, Strike, self._kept)
        self._unit_rules = [each and Solutions(each, UnitRoll, self._kept) for each in attack.unit_procedures]
        self._nothing = self._kept({0: 1})
        self._armaments: dict[Unit, list[Any]] = {}
        self._unit_odds: dict[Unit, list[int]] = {}
        self._special: set[Any] = set()
        self._shape: Shape | None = None

    def for_fights(self, units: Sequence[Unit], kinds: Whole) -> Whole:
        """`kinds` has places in `units`, by fight, side and kind. Where a side has fewer kinds, it repeats one."""
        variants = Variants(units, kinds)
        words = self._for_kinds(variants.units, variants.kinds)
        if auras := variants.laid_out(len(words)):
            words[AURAS] = len(words)
            return np.append(words, auras)
        return words

    def _for_kinds(self, units: Sequence[Unit], kinds: Whole) -> Whole:
        present = np.flatnonzero(np.bincount(kinds.ravel()))
        fielded, own = [units[each] for each in present.tolist()], np.full((len(units), 1 + MOST_WEAPONS), NONE)

        def meetings(numbers: Whole) -> tuple[Whole, Whole]:
            own[present] = numbers
            met = np.zeros((len(units), numbers[:, 0].max() + 1), bool)
            met[kinds[..., None], own[kinds[:, ::-1, None, :], 0]] = True
            meets = np.zeros((numbers[:, 1:].max() + 2, met.shape[1]), bool)  # the last row is for no weapon
            unit, column = np.nonzero(met)
            meets[own[unit, 1 : 1 + (numbers[:, 1:] != NONE).sum(axis=1).max()], column[:, None]] = True
            return np.nonzero(meets[:-1])  # type: ignore[return-value]

        with self._lock:
            _, rows, columns, tables = self._worked_out(fielded, meetings)
            unit_odds = np.full((len(units), MOST_UNIT_RULES), self._nothing)
            unit_odds[present, : len(self._unit_rules)] = self._odds_of_unit_rules(fielded)
            furthest = max((each.most for unit in fielded for each in self._armaments[unit]), default=1)
            return self._laid_out(own, unit_odds, rows, columns, tables, furthest)

    def for_teams(self, a: Sequence[Unit], b: Sequence[Unit]) -> Whole:
        """Side B's kinds are numbered after side A's."""
        return self.for_fights(*one_fight(a, b))

    def mean_damage(self, attackers: Sequence[Unit], defenders: Sequence[Unit], beyond: int = 0) -> NDArray[np.float64]:
        """By attacker, weapon and unhurt defender: that of one attack from the nearest range, standing, in the open.

        A squad is whole, and uses all that it has of the weapon. One that can is fired from `beyond` so many inches.
        """
        return self._mean_damage(attackers, defenders, beyond)

    def unit_damage(self, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> NDArray[np.float64]:
        """By attacker, reach (in contact, or from afar) and defender: a squad's with all its weapons, or else the best.

        A squad's is the sum of its weapons' means, up to the defender's full health.
        """
        reaches = []
        for use, beyond in (("in_contact", 0), ("from_afar", self._attack.contact)):
            means = self._mean_damage(attackers, defenders, beyond)
            means *= self._by_weapon(attackers, use)[..., None]
            reaches.append(means.sum(axis=1) if self._attack.models else means.max(axis=1))
        return np.asarray(np.minimum(np.stack(reaches, axis=1), list(map(self._attack.full_health, defenders))))

    def _mean_damage(self, attackers: Sequence[Unit], defenders: Sequence[Unit], beyond: int) -> NDArray[np.float64]:
        def meetings(numbers: Whole) -> tuple[Whole, Whole]:
            rows, columns = np.setdiff1d(numbers[: len(attackers), 1:], NONE), np.unique(numbers[len(attackers) :, 0])
            return np.repeat(rows, len(columns)), np.tile(columns, len(rows))

        with self._lock:
            own, *_ = self._worked_out([*attackers, *defenders], meetings)
            means, rows = np.zeros((len(attackers), MOST_WEAPONS, len(defenders))), own[: len(attackers), 1:]
            if (armed := rows != NONE).any():
                store, counts = self._pairs.store, self._by_weapon(attackers, "carried")[armed]
                reach = np.minimum(beyond + 1, self._by_weapon(attackers, "most")[armed])
                bands = np.array(list(map(store.axes.band, reach.tolist())))
                targets, healths = np.array([(each.squad_size, self._attack.full_health(each)) for each in defenders]).T
                for some in (slice(at, at + DEFENDERS_AT_ONCE) for at in range(0, len(defenders), DEFENDERS_AT_ONCE)):
                    tables = self._pairs.tables_for(rows[armed][:, None], own[len(attackers) :, 0][some])
                    cases = np.broadcast_arrays(tables, bands[:, None], counts[:, None], targets[some], healths[some])
                    means[armed, some] = store.mean_damage(*(each.ravel() for each in cases)).reshape(tables.shape)
            return means

    def _kept(self, weights: dict[int, int]) -> int:
        return self._distributions.number(np.array(as_entries(weights)))

    def _by_weapon(self, units: Sequence[Unit], figure: str) -> Whole:
        figures = np.zeros((len(units), MOST_WEAPONS), np.int64)
        for row, unit in zip(figures, units, strict=True):
            row[: len(self._armaments[unit])] = [getattr(each, figure) for each in self._armaments[unit]]
        return figures

    def _worked_out(
        self, units: Sequence[Unit], meetings: Callable[[Whole], tuple[Whole, Whole]]
    ) -> tuple[Whole, Whole, Whole, Whole]:
        """Each unit's column and rows; and the rows and columns that meet, with their tables.

        It begins again if new units, or what special rules make of them, bring more of the rule into play.
        """
        is_stale = bool(new := [unit for unit in units if unit not in self._armaments])
        for unit in new:
            self._admit(unit)
        while True:
            if is_stale and (shape := self._shape_now()) != self._shape:
                self._shape, self._numbers = shape, dict[Unit, list[int]]()
                self._pairs = Pairs(self._attack.special, self._strikes, shape.axes, self._distributions)
            own = np.array([self._numbers.get(unit) or self._numbered(unit) for unit in units])
            rows, columns = meetings(own)
            is_stale = self._pairs.fold(rows, columns)
            with suppress(TracedAgainError):
                if not is_stale or self._shape_now() == self._shape:
                    return own, rows, columns, self._pairs.tables_for(rows, columns)

    def _admit(self, unit: Unit) -> None:
        """Its numbers, and the ends of all the situations that it may be in, are among those that the trace serves."""
        attack, fields = self._attack, self._strikes.fields
        self._armaments[unit] = armaments = attack.armaments(unit)
        own = {"attacker": numbers_of(unit), "defender": numbers_of(unit), "health": attack.health_of(unit)}
        for name, value in (own | {"most": _cap(attack, unit), "changes": attack.special.plain}).items():
            fields[name].number(value)
        targets, hurt = unit.squad_size + bool(attack.models), attack.health_of(unit) - 1
        fields["situation"].number(AttackSituation())
        fields["situation"].number(AttackSituation(1, True, True, True, 1, targets, hurt, attack.tires, LONGEST_CHARGE))
        self._special.add(attack.special.rows_of(unit, None))
        for each in armaments:
            fields["weapon"].number(each.numbers)
            fields["situation"].number(AttackSituation(each.most, count=each.carried))
            self._special.add(attack.special.rows_of(unit, each.weapon))

    def _shape_now(self) -> Shape:
        attack, special = self._attack, list(filter(None, self._special))
        read = self._strikes.leaves_read() if self._strikes.fields["weapon"].values else set()
        if read is None:
            reads = _named_in(attack)
        else:
            reads = AttackSituation._make(("situation", place) in read for place in range(len(AttackSituation._fields)))
        edges = [attack.special.edges(each) for each in special]
        distances, gaps = ({edge + 1 for each in edges for edge in each[part]} for part in range(2))
        cover, moved, charging, fatigued = (
            bool(getattr(reads, name)) or any(name in attack.special.conditions_read(each) for each in special)
            for name in ("cover", "moved", "charging", "fatigued")
        )
        axes = Axes(
            EVERY_INCH if reads.distance else sorted({1, *distances, *[attack.contact + 1] * bool(special)}),
            range(1, LONGEST_CHARGE + 1) if reads.charged_from else sorted({1, *gaps}) * charging,
            cover,
            moved,
            fatigued and attack.tires,
            bool(reads.count or reads.targets or reads.hurt),
            attack.contact,
        )
        tested = {name for each in special for name in (*attack.special.stats_tested(each), "range", "min_range")}
        numbers = None if read is None else frozenset(leaf for leaf in read if leaf[0] in NUMBERS)
        return Shape(axes, numbers, frozenset(tested), reads)

    def _numbered(self, unit: Unit) -> list[int]:
        """Its column, and a row for each weapon."""
        assert self._shape
        attack, pairs, (axes, _, tested, reads) = self._attack, self._pairs, self._shape
        numbers, health = numbers_of(unit), attack.health_of(unit)
        column = Column(
            self._plainest("defender", numbers),
            self._plainest("health", health),
            self._strikes.fields["most"].number(_cap(attack, unit)),
            unit.squad_size + 1 if reads.targets and attack.models else 1,
            health if reads.hurt else 1,
            pairs.side(attack.special.rows_of(unit, None), _among(tested, numbers)),
        )
        attacker = self._plainest("attacker", numbers)
        rows = [
            Row(
                attacker,
                self._plainest("weapon", each.numbers),
                each.carried if reads.count else 1,
                axes.band(each.least + 1),
                axes.band(each.most),
                pairs.side(attack.special.rows_of(unit, each.weapon), _among(tested, numbers, each.numbers)),
            )
            for each in self._armaments[unit]
        ]
        own = [pairs.columns.number(column), *map(pairs.rows.number, rows), *[NONE] * (MOST_WEAPONS - len(rows))]
        return self._numbers.setdefault(unit, own)

    def _plainest(self, name: str, value: Any) -> int:
        """Its number, once each part that nothing reads has one and the same value."""
        assert self._shape
        field, (_, read, tested, _) = self._strikes.fields[name], self._shape
        if read is not None:
            pairs = enumerate(zip(leaves(value), leaves(field.values[0]), strict=True))
            plain = refilled(value, (own if (name, place) in read else usual for place, (own, usual) in pairs))
            kept = {stat: getattr(value, stat) for stat in tested.intersection(getattr(value, "_fields", ()))}
            value = plain._replace(**kept) if kept else plain
        return field.number(value)

    def _odds_of_unit_rules(self, units: Sequence[Unit]) -> list[list[int]]:
        if new := [unit for unit in units if unit not in self._unit_odds]:
            rolls = [self._attack.unit_roll(unit) for unit in new if self._unit_rules]
            odds = [each.solved_each(rolls) if each else [self._nothing] * len(new) for each in self._unit_rules]
            self._unit_odds |= {unit: [each[place] for each in odds] for place, unit in enumerate(new)}
        return [self._unit_odds[unit] for unit in units]

    def _laid_out(
        self, own: Whole, unit_odds: Whole, rows: Whole, columns: Whole, tables: Whole, furthest: int
    ) -> Whole:
        """The header, the body, the index by row and column, the unit rules' odds, the kinds, and the maps."""
        body, places = self._pairs.store.body(tables)
        row_ranks, column_ranks = (
            np.append(np.bincount(each, minlength=own.max() + 1) > 0, False).cumsum() - 1 for each in (rows, columns)
        )
        index, first_row = np.zeros((row_ranks[-1] + 1, column_ranks[-1] + 1), np.int64), HEADER_WORDS + len(body)
        index[row_ranks[rows], column_ranks[columns]] = places
        needed, which = np.unique(unit_odds, return_inverse=True)
        entries, starts = self._distributions.gathered(needed)
        kinds = np.column_stack(
            [
                column_ranks[own[:, 0]],
                first_row + row_ranks[own[:, 1:]] * index.shape[1],
                first_row + index.size + starts[which].reshape(unit_odds.shape),
            ]
        )
        first_kind = first_row + index.size + len(entries)
        header, maps = self._pairs.store.axes.header(first_kind, first_kind + len(own) * KIND_WORDS, furthest)
        return np.concatenate([header, [0], body, index.ravel(), entries, kinds.ravel(), np.array(maps, np.int64)])


def one_fight(a: Sequence[Unit], b: Sequence[Unit]) -> tuple[list[Unit], Whole]:
    """Its units and kinds."""
    width = np.arange(max(len(a), len(b)))
    return [*a, *b], np.array([[width % len(a), len(a) + width % len(b)]])


def attack_in_full(attack: AttackRule, units: Sequence[Unit], dice: Dice, kind: int, number: int, *target: Any) -> int:
    """What the tables stand for, die by die: a weapon against a `target` in some situation, or else a unit rule."""
    if not target:
        procedure = attack.unit_procedures[number] if number < len(attack.unit_procedures) else None
        return int(procedure.play(dice, attack.unit_roll(units[kind]))) if procedure else 0
    defender, situation = units[target[0]], target[1]
    strike = attack.strike(units[kind], attack.armaments(units[kind])[number], defender, situation)
    return int(attack.procedure.play(dice, strike._replace(most=_cap(attack, defender))))


def _cap(attack: AttackRule, defender: Unit) -> int:
    """Damage is counted up to this, which many targets share. The toughest of heroes may have joined a squad."""
    health = attack.full_health(defender) + (highest_in(type(defender), attack.health) if attack.models else 0)
    return max(LEAST_CAP_FOR_SQUADS if attack.models else LEAST_CAP, 1 << (health - 1).bit_length())


def _named_in(attack: AttackRule) -> AttackSituation:
    """What a rule that has no trace is taken to read. The parts with many values count only where it names them."""
    names = {name for each in functions_reached_by(attack.function) for name in names_in(body_of(each).__code__)}
    names = {*names, "distance", "cover", "moved", "charging", "fatigued"} if attack.has_weapons else {"distance"}
    return AttackSituation._make(
        name in names or (name == "hurt" and bool(attack.models)) for name in AttackSituation._fields
    )


def _among(stats: Collection[str], *numbers: Any) -> tuple[Any, ...]:
    return tuple(getattr(each, stat, None) for each in numbers for stat in sorted(stats))
