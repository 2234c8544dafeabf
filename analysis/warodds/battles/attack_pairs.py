"""The table for each pair of a row and a column, worked out for many pairs at once."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from warodds.battles.attack_cases import Cases, Field, Leaf, Solutions, first_of_each_new, keys_of
from warodds.battles.attack_layout import Axes, Shelf, Store, Whole
from warodds.battles.attacks import AttackSituation
from warodds.battles.special.folding import SpecialPlay

NONE = -1
CASES_AT_ONCE = 50_000
BY_MODELS = [("situation", AttackSituation._fields.index(name)) for name in ("count", "targets", "hurt")]


class Row(NamedTuple):
    """An attacker with up to `counts` of one weapon, which reaches the bands from `first` to `last`.

    `attacker` and `weapon` are numbers in their fields. Its `side` is all that special rules know of it.
    """

    attacker: int
    weapon: int
    counts: int
    first: int
    last: int
    side: int


class Column(NamedTuple):
    """A target, which may have up to `targets` models, and be hurt in `hurts` ways."""

    defender: int
    health: int
    most: int
    targets: int
    hurts: int
    side: int


class Span(NamedTuple):
    """The distinct situations of a table, their numbers, and which of them each place in the table has."""

    situations: list[AttackSituation]
    numbers: Whole
    places: Whole


class Pairs:
    def __init__(self, special: SpecialPlay, strikes: Solutions, axes: Axes, distributions: Shelf) -> None:
        self._special, self._strikes, self.store = special, strikes, Store(axes, distributions)
        self.rows, self.columns, self._sides, self._alive = Field(), Field(), Field(), Field()
        self._tables = np.empty((0, 0), np.int64)
        self._between: dict[int, int] = {}
        self._blocks: dict[object, dict[bytes, int]] = {}
        self._span, self._changes = cache(self._span_of), cache(self._changes_in)

    def side(self, rows: Any, stats: tuple[Any, ...]) -> int:
        """The number for some rows of special rules, on a unit with those values of the stats that any row tests."""
        return self._sides.number((rows, stats))

    def fold(self, rows: Whole, columns: Whole) -> bool:
        """Make known all that special rules do to these pairs. It gives whether any of them lacks a table."""
        return bool(list(self._lacking(rows, columns)))

    def tables_for(self, rows: Whole, columns: Whole) -> Whole:
        for some_rows, some_columns, span, changes, which in list(self._lacking(*np.broadcast_arrays(rows, columns))):
            step = max(CASES_AT_ONCE // len(span.numbers), 1)
            for some in (slice(first, first + step) for first in range(0, len(which), step)):
                self._work_out(some_rows[some], some_columns[some], span, changes[which[some]])
        return self._tables[rows, columns]

    def _lacking(self, rows: Whole, columns: Whole) -> Iterator[tuple[Whole, Whole, Span, Whole, Whole]]:
        """The pairs with no table, by their span. Each has one of some lists of changes, by situation."""
        if (shape := (len(self.rows.values), len(self.columns.values))) != self._tables.shape:
            more = [(0, size - old) for size, old in zip(shape, self._tables.shape, strict=True)]
            self._tables = np.pad(self._tables, more, constant_values=NONE)
        if (is_new := self._tables[rows, columns] == NONE).any():
            rows, columns = np.divmod(np.unique(rows[is_new] * shape[1] + columns[is_new]), shape[1])
            row, alive = self._figures(self.rows, Row, rows), self._alive_between(rows, columns)
            for first, last in sorted(set(zip(row.first.tolist(), row.last.tolist(), strict=True))):
                some = (row.first == first) & (row.last == last)
                distinct, which = np.unique(alive[some], return_inverse=True)
                changes = np.array([self._changes(each, first, last) for each in distinct.tolist()])
                yield rows[some], columns[some], self._span(first, last), changes, which

    def _alive_between(self, rows: Whole, columns: Whole) -> Whole:
        """For each pair, the number of the rows of special rules that may still hold."""
        sides = self._figures(self.rows, Row, rows).side << 32 | self._figures(self.columns, Column, columns).side
        distinct, examples, which = np.unique(sides, return_index=True, return_inverse=True)
        fields = self._strikes.fields
        for key, row, column in zip(
            distinct.tolist(), rows[examples].tolist(), columns[examples].tolist(), strict=True
        ):
            if key not in self._between:
                own, target = self.rows.values[row], self.columns.values[column]
                alive = self._special.between(
                    self._sides.values[own.side][0],
                    self._sides.values[target.side][0],
                    fields["attacker"].values[own.attacker],
                    fields["weapon"].values[own.weapon],
                    fields["defender"].values[target.defender],
                )
                self._between[key] = self._alive.number(alive)
        return np.array(list(map(self._between.__getitem__, distinct.tolist())))[which]

    def _span_of(self, first: int, last: int) -> Span:
        distinct = Field()
        places = np.array(list(map(distinct.number, self.store.axes.situations(first, last))))
        numbers = np.array(list(map(self._strikes.fields["situation"].number, distinct.values)))
        return Span(distinct.values, numbers, places)

    def _changes_in(self, alive: int, first: int, last: int) -> list[int]:
        number, rows = self._strikes.fields["changes"].number, self._alive.values[alive]
        return [number(self._special.folded(rows, each)) for each in self._span(first, last).situations]

    def _work_out(self, rows: Whole, columns: Whole, span: Span, changes: Whole) -> None:
        row = self._figures(self.rows, Row, np.repeat(rows, len(span.numbers)))
        column = self._figures(self.columns, Column, np.repeat(columns, len(span.numbers)))
        numbers = {"attacker": row.attacker, "weapon": row.weapon, "defender": column.defender}
        numbers |= {"situation": np.tile(span.numbers, len(rows)), "changes": changes.ravel()}
        cases = Cases(numbers | {"health": column.health, "most": column.most})
        if self.store.axes.by_models:
            found = self._blocks_for(cases, np.column_stack([row.counts, column.targets, column.hurts]))
        else:
            found = self._strikes.solved(cases)
        self._tables[rows, columns] = list(map(self.store.tables.number, found.reshape(len(rows), -1)[:, span.places]))

    def _blocks_for(self, cases: Cases, sizes: Whole) -> Whole:
        """Cases that are alike for every count, number of targets and hurt have one block, which is filled in once."""
        blocks = np.empty(cases.size, np.int64)
        for part, some, settings, read in self._strikes.sorted(cases, BY_MODELS):
            own_sizes = np.where([each in read for each in BY_MODELS], sizes[some], 1)
            known, keys = self._blocks.setdefault(part, {}), keys_of(np.hstack([settings, own_sizes]))
            new = np.array(first_of_each_new(keys, known), np.int64)
            batches = own_sizes[new].prod(axis=1).cumsum() // CASES_AT_ONCE
            for batch in (new[batches == each] for each in np.unique(batches)):
                filled = self._filled_in(cases, some[batch], own_sizes[batch])
                known.update(zip(map(keys.__getitem__, batch.tolist()), filled, strict=True))
            blocks[some] = np.fromiter(map(known.__getitem__, keys), np.int64, len(keys))
        return blocks

    def _filled_in(self, cases: Cases, some: Whole, sizes: Whole) -> Collection[int]:
        lengths = sizes.prod(axis=1)
        starts, block = lengths.cumsum() - lengths, np.repeat(np.arange(len(some)), lengths)
        rest, hurt = np.divmod(np.arange(len(block)) - starts[block], sizes[block, 2])
        count, targets = np.divmod(rest, sizes[block, 1])
        varied: dict[Leaf, Whole] = dict(zip(BY_MODELS, (count + 1, targets + 1, hurt), strict=True))
        found = self._strikes.solved(Cases({name: each[some][block] for name, each in cases.numbers.items()}, varied))
        parts = zip(starts.tolist(), lengths.tolist(), sizes.tolist(), strict=True)
        return [self.store.block(found[start : start + length].reshape(size)) for start, length, size in parts]

    def _figures(self, field: Field, kind: Any, numbers: Whole) -> Any:
        """Rows or columns, with an array in each field."""
        return kind._make(field.leaf(place)[numbers] for place in range(len(kind._fields)))
