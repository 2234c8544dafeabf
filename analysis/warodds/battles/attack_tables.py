"""The odds of a designer's attack rule, as tables for a fight to look up. `attack_odds.py` has their layout.

A fight draws from them, so any rule that has an answer can fight, and editing it compiles nothing. Each case is worked
out once, and only when a fight needs it. Cases that differ only in what the rule never reads are one case.
"""

import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_odds import FIRST_KIND, KIND_WORDS
from warodds.battles.attacks import OUTCOMES, Armament, AttackRule, AttackSituation, Strike
from warodds.engine.dice import Dice
from warodds.engine.exact.dependence import unread_parts
from warodds.engine.exact.solve import LARGEST_BATCH
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, located
from warodds.engine.lookups import LOTS, as_entries
from warodds.engine.resolution import Joint, Resolution, leaves
from warodds.engine.tracing.values import rebuilt
from warodds.errors import RuleError, RuleWarning
from warodds.questions.inputs import numbers_of
from warodds.rosters.lists.weapons_table import MOST_WEAPONS
from warodds.rosters.units import Unit

TRIALS_FOR_A_TABLE = 1_000_000
LEAST_CAP = 64
NONE = -1

Whole = NDArray[np.int64]


class Row(NamedTuple):
    """An attacker with one weapon. Its tables cover the distances beyond `least`, up to `most`."""

    attacker: Any
    weapon: Any
    least: int
    most: int


class Column(NamedTuple):
    """A target. Damage is counted up to `cap`, which many targets share though their health differs."""

    defender: Any
    cap: int


class AttackTables:
    def __init__(self, attack: AttackRule) -> None:
        self._attack, self._solver, self._is_exact = attack, Solver(), True
        self._examples: list[Strike] = []
        self._ranges: list[tuple[Any, Any]] = []
        self._unread: list[bool] = []
        self._distributions: dict[tuple[int, ...], int] = {}
        self._entries: list[Whole] = []
        self._lock = Lock()
        self._forget_cases()

    def for_fights(self, units: Sequence[Unit], kinds: Whole) -> Whole:
        """`kinds` has places in `units`, by fight, side and kind. Where a side has fewer kinds, it repeats one."""
        with self._lock:
            return self._for_fights(units, kinds)

    def _for_fights(self, units: Sequence[Unit], kinds: Whole) -> Whole:
        present = np.flatnonzero(np.bincount(kinds.ravel()))
        own = np.full((len(units), KIND_WORDS), NONE)
        own[present] = self._numbers_for([units[each] for each in present.tolist()])
        column, rows = own[:, 0], own[:, 1 : 1 + max((own[:, 1:] != NONE).sum(axis=1).max(), 1)]
        meets = np.zeros((len(self._rows) + 1, len(self._columns)), bool)  # the last row is for no weapon
        meets[rows[kinds].reshape(*kinds.shape[:2], -1, 1), column[kinds[:, ::-1, None, :]]] = True
        return self._laid_out(own, meets[:-1])

    def for_teams(self, a: Sequence[Unit], b: Sequence[Unit]) -> Whole:
        """Side B's kinds are numbered after side A's."""
        width = np.arange(max(len(a), len(b)))
        return self.for_fights([*a, *b], np.array([[width % len(a), len(a) + width % len(b)]]))

    def mean_damage(self, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> NDArray[np.float64]:
        """By attacker, weapon and unhurt defender: that of one attack from the nearest range, standing, in the open."""
        own = self._numbers_for([*attackers, *defenders])
        rows, row = np.unique(own[: len(attackers), 1:], return_inverse=True)
        healths = [unit.stat(self._attack.health) for unit in defenders]
        targets, target = np.unique([own[len(attackers) :, 0], healths], axis=1, return_inverse=True)
        means, armed = np.zeros((len(rows), targets.shape[1])), rows[rows != NONE].tolist()
        for place, (column, health) in enumerate(targets.T.tolist()):
            entries = (self._entries[table[0]] for table in self._tables_for([(each, column) for each in armed]))
            means[rows != NONE, place] = [np.minimum(each[::2], health) @ _chances(each) for each in entries]
        return np.asarray(means[row.reshape(len(attackers), -1)][..., target.ravel()])

    def _forget_cases(self) -> None:
        self._rows: dict[Row, int] = {}
        self._columns: dict[Column, int] = {}
        self._numbers: dict[Unit, list[int]] = {}
        self._tables: dict[tuple[int, int], Whole] = {}

    def _numbers_for(self, units: Sequence[Unit]) -> Whole:
        """For each unit, the number of its column and those of its rows."""
        if new := [unit for unit in units if unit not in self._numbers]:
            self._find_what_is_read(new)
        for unit in (unit for unit in units if unit not in self._numbers):
            strikes = [self._plainest(_strike(unit, each, unit, self._attack)) for each in self._armaments(unit)]
            spans = (each[2:] if self._steps[0] else (0, 1) for each in self._attack.armaments(unit))
            rows = [Row(each.attacker, each.weapon, *span) for each, span in zip(strikes, spans, strict=False)]
            column = self._columns.setdefault(Column(strikes[0].defender, strikes[0].health), len(self._columns))
            numbers = [self._rows.setdefault(row, len(self._rows)) for row in rows]
            self._numbers[unit] = [column, *numbers, *[NONE] * (MOST_WEAPONS - len(rows))]
        return np.array([self._numbers[unit] for unit in units])

    def _armaments(self, unit: Unit) -> list[Armament]:
        """Its column is read off a `Strike`, and that needs some weapon even if the unit is unarmed."""
        return self._attack.armaments(unit) or [Armament("", self._examples[0].weapon if self._examples else (), 0, 1)]

    def _find_what_is_read(self, new: Sequence[Unit]) -> None:
        """That is looked into again whenever a unit has a stat beyond all those seen."""
        armed = [(unit, each) for unit in new for each in self._attack.armaments(unit)]
        strikes = [_strike(unit, armament, unit, self._attack) for unit, armament in armed]
        far = [
            each._replace(situation=AttackSituation(own.most, True, True, True))
            for each, (_, own) in zip(strikes, armed, strict=True)
        ]
        if not (examples := [*self._examples, *strikes, *far]):
            self._steps = (0, 0, 0, 0)
            return
        examples += [_strike(unit, Armament("", examples[0].weapon, 0, 1), unit, self._attack) for unit in new]
        columns = list(zip(*map(leaves, examples), strict=True))
        ranges = [(min(each), max(each)) for each in columns]
        if ranges != self._ranges:
            extremes = (own.index(end) for own, ends in zip(columns, ranges, strict=True) for end in ends)
            self._examples, self._ranges = [examples[each] for each in sorted({0, *extremes})], ranges
            if (unread := unread_parts(self._attack.procedure.resolve, self._examples)) != self._unread:
                self._unread = unread
                self._forget_cases()
            distance, cover, moved, charging = (not each for each in _refilled(examples[0], iter(unread)).situation)
            self._steps = (
                distance << (cover + moved + charging),
                cover << (moved + charging),
                moved << charging,
                charging,
            )

    def _plainest(self, strike: Strike) -> Strike:
        """With one and the same value in each part that the rule never reads."""
        if not self._examples:
            return strike
        parts = zip(leaves(strike), leaves(self._examples[0]), self._unread, strict=True)
        return Strike._make(_refilled(strike, (usual if unread else own for own, usual, unread in parts)))

    def _situations(self, row: Row) -> Iterator[AttackSituation]:
        """In the order of a table. One that cannot arise is given the odds of the nearest that can."""
        flags = ((False, True) if step else (False,) for step in self._steps[1:])
        for distance, (cover, moved, charging) in product(range(1, row.most + 1), product(*flags)):
            is_charge = charging and distance <= self._attack.contact and not row.least
            yield AttackSituation(max(distance, row.least + 1), cover, moved or is_charge, is_charge)

    def _tables_for(self, pairs: Sequence[tuple[int, int]]) -> list[Whole]:
        """Each has the number of a distribution for each situation."""
        if new := [pair for pair in pairs if pair not in self._tables]:
            rows, columns = list(self._rows), list(self._columns)
            situations = {row: list(self._situations(rows[row])) for row in {row for row, _ in new}}
            strikes = (
                Strike(*rows[row][:2], columns[column].defender, situation, columns[column].cap)
                for row, column in new
                for situation in situations[row]
            )
            numbers = chain.from_iterable(map(self._solved, iter(lambda: list(islice(strikes, LARGEST_BATCH)), [])))
            self._tables |= {pair: np.fromiter(numbers, np.int64, len(situations[pair[0]])) for pair in new}
        return [self._tables[pair] for pair in pairs]

    def _solved(self, strikes: Sequence[Strike]) -> list[int]:
        procedure = self._attack.procedure
        if self._is_exact:
            try:
                found = self._solver.distributions(procedure.resolve, [(each,) for each in strikes])
            except OutOfReachError:
                self._is_exact, trials = False, f"{TRIALS_FOR_A_TABLE:,} trials of each attack"
                text = f"{located(procedure.resolve)} has no exact answer, so battles go by {trials}."
                warnings.warn(text, RuleWarning, stacklevel=1)
            else:
                if worst := min(
                    0, *(result[0] for each in {id(each): each for each in found}.values() for result in each[0])
                ):
                    raise RuleError(
                        f"{located(procedure.resolve)} gave {worst} damage. Give 0 or more, as with max(damage, 0)."
                    )
                distinct = {
                    id(each): (Resolution(procedure, OUTCOMES, own), each)
                    for own, each in zip(strikes, found, strict=True)
                }
                numbers = {key: self._number_of(own.joint_of(*each[:2])) for key, (own, each) in distinct.items()}
                return [numbers[id(each)] for each in found]
        from warodds.engine.simulation import Counters

        counters = Counters()
        cells = (counters.of(Resolution(procedure, OUTCOMES, each)) for each in strikes)
        return [self._number_of(cell.count(0, 0, TRIALS_FOR_A_TABLE)) for cell in cells]

    def _number_of(self, joint: Joint) -> int:
        entries = tuple(as_entries({damage: weight for (damage, _), weight in sorted(joint.items()) if weight}))
        if self._distributions.setdefault(entries, len(self._entries)) == len(self._entries):
            self._entries.append(np.array(entries, np.int64))
        return self._distributions[entries]

    def _laid_out(self, own: Whole, meets: NDArray[np.bool_]) -> Whole:
        """Only the rows, columns, tables and distributions that are in use."""
        tables = self._tables_for([(row, column) for row, column in np.argwhere(meets).tolist()])
        needed, distribution = np.unique(np.concatenate([own[:0, 0], *tables]), return_inverse=True)
        entries = [self._entries[each] for each in needed.tolist()]
        has_row, has_column = meets.any(axis=1), meets.any(axis=0)
        index, first_row = np.zeros((has_row.sum(), has_column.sum()), np.int64), FIRST_KIND + own.size
        index[meets[has_row][:, has_column]] = first_row + index.size + _starts(tables)
        row_places = np.append(first_row + (has_row.cumsum() - 1) * index.shape[1], 0)
        kinds = np.column_stack([(has_column.cumsum() - 1)[own[:, 0]], row_places[own[:, 1:]]])
        places = (first_row + index.size + len(distribution) + _starts(entries))[distribution]
        return np.concatenate([self._steps, kinds.ravel(), index.ravel(), places, *entries], dtype=np.int64)


def attack_in_full(
    attack: AttackRule,
    units: Sequence[Unit],
    dice: Dice,
    attacker: int,
    weapon: int,
    defender: int,
    situation: AttackSituation,
) -> int:
    """What the tables stand for, die by die."""
    strike = _strike(units[attacker], attack.armaments(units[attacker])[weapon], units[defender], attack)
    return int(attack.procedure.play(dice, strike._replace(situation=situation))[0])


def _strike(attacker: Unit, armament: Armament, defender: Unit, attack: AttackRule) -> Strike:
    cap = max(LEAST_CAP, 1 << (defender.stat(attack.health) - 1).bit_length())
    return Strike(numbers_of(attacker), armament.numbers, numbers_of(defender), AttackSituation(), cap)


def _refilled(shape: Any, values: Iterator[Any]) -> Any:
    return rebuilt(shape, [_refilled(each, values) for each in shape]) if isinstance(shape, tuple) else next(values)


def _chances(entries: Whole) -> NDArray[np.float64]:
    return np.diff(entries[1::2], prepend=0) / LOTS


def _starts(parts: Sequence[Whole]) -> Whole:
    lengths = np.fromiter(map(len, parts), np.int64, len(parts))
    return np.asarray(lengths.cumsum() - lengths)
