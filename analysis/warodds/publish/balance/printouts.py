"""What `balance`, `check`, `rebalance`, `tune` and `diff` print."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from math import isfinite
from typing import Any

import pandas as pd

from warodds.balance import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.errors import listed
from warodds.publish.balance import figures, sentences, tables
from warodds.publish.balance.sentences import records
from warodds.publish.blocks import Block, Paragraph, Printout, Table

Row = dict[str, Any]


def balance_printout(result: Balance, show: str | None = None) -> Printout:
    """`show` names one table for people and for CSV. JSON always has them all."""
    blocks = [tables.TABLES[show](result)] if show else list(_overview(result))
    table = _doctrine_rows(result.basis) if show == "doctrines" else getattr(result, show or "units")
    return Printout(
        [*blocks, Paragraph(sentences.basis_lines(result.basis))], _document(result), _csv(table, result.basis)
    )


def _overview(result: Balance) -> Iterator[Block]:
    headline, *others = sentences.findings(result)
    yield Paragraph([f"{result.basis.roster}: {headline}"], strong=True)
    yield from [Paragraph(others), tables.units(result), *_notes(result.units)]
    for name, table, left_off in tables.overview(result):
        if table.rows:
            yield table
        if left_off:
            yield Paragraph([f"{left_off} rows are left off. To see them, give --show {name.replace('_', '-')}."])


def _doctrine_rows(basis: Basis) -> pd.DataFrame:
    rows = [(name, *played) for name, by_scenario in basis.doctrines.items() for played in by_scenario.items()]
    return pd.DataFrame(rows, columns=["name", "scenario", "doctrine"])


def check_printout(result: Prices) -> Printout:
    outcome = "Failed" if len(result.flagged) else "Passed"
    blocks: list[Block] = [
        Paragraph([f"{outcome}: {result.basis.roster}. {sentences.headline(result)}"], strong=True),
        tables.prices(result),
        *_notes(result.units),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    return Printout(blocks, _document(result) | {"passed": result.flagged.empty}, _csv(result.units, result.basis))


def rebalance_printout(result: Rebalance) -> Printout:
    rows = [
        [
            row["name"],
            figures.own_points(row["old_points"]),
            figures.own_points(row["points"]),
            *tables.fair_cells(row),
            figures.change(row["rounding"], 1),
            figures.score(row["score"]),
        ]
        for row in records(result.units)
    ]
    scores = result.units["score"]
    headline = (
        f"Wrote {result.roster}. After rounding to steps of {figures.own_points(result.step)}, "
        f"scores against the field run from {figures.score(scores.min())} to {figures.score(scores.max())}."
    )
    blocks: list[Block] = [
        Paragraph([headline], strong=True),
        Table("", ["unit", "was", "now", "fair", "95% interval", "rounding", "score"], rows),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    document = _document(result, "roster") | {"output": str(result.roster)}
    return Printout(blocks, document, _csv(result.units, result.basis))


def tuning_printout(result: Tuning) -> Printout:
    blocks: list[Block] = [Paragraph(list(_tuning_lines(result)), strong=True)]
    if rows := [[row["change"], str(row["steps"]), *tables.fair_cells(row)] for row in records(result.suggestions)]:
        blocks.append(Table("", ["change", "steps", "then worth", "95% interval"], rows))
    locked = [f"Kept as they are: {listed(result.locked, 'and')}."] if result.locked else []
    blocks.append(Paragraph([*locked, *sentences.basis_lines(result.basis)]))
    return Printout(blocks, _document(result), _csv(result.suggestions.drop(columns="stats"), result.basis))


def _tuning_lines(result: Tuning) -> Iterator[str]:
    goal = f"within {result.basis.tolerance * 100:g}% of {figures.own_points(result.points)}"
    yield f"{result.unit} is worth {figures.points(result.fair_points)} as it stands."
    if result.already_fits:
        yield f"That is {goal} already."
    elif result.suggestions["confirmed"].any():
        yield f"On fresh fights, each of these changes brings it {goal}."
    else:
        yield f"No change was found that brings it {goal}." + " This came nearest." * len(result.suggestions)


def difference_printout(result: Difference) -> Printout:
    units, matchups = result.units, result.matchups[result.matchups["changed"].astype(bool)]
    moved, notable = (
        int(units["changed"].sum()),
        units[units["changed"] | units["edit"].notna() | units["change"].isna()],
    )
    notable = notable[notable["edit"].notna() | notable[["old_fair_points", "new_fair_points"]].notna().any(axis=1)]
    prices, pairs = f"{moved} of {units['change'].count()}", f"{len(matchups)} of {len(result.matchups)}"
    headline = f"Changed beyond noise: {prices} prices, and {pairs} matchups."
    changes = [_price_changes(notable), _matchup_changes(matchups)]
    notes = ["New prices are on the old scale. Units whose stats are unchanged keep their doctrines."]
    blocks: list[Block] = [
        Paragraph([headline], strong=True),
        *(table for table in changes if table.rows),
        Paragraph([*notes, *sentences.basis_lines(result.old), *sentences.changed_rulings(result.old, result.new)]),
    ]
    return Printout(
        blocks, {"game": result.old.game, "seed": result.old.seed} | _document(result), _csv(units, result.old)
    )


def _price_changes(units: pd.DataFrame) -> Table:
    rows = [
        [
            row["name"],
            figures.text_or_blank(row["edit"]),
            "yes" if row["changed"] else "no",
            figures.points(row["old_fair_points"]),
            figures.points(row["new_fair_points"]),
            figures.change(row["change"], 1),
            figures.change_range(row["low"], row["high"], 1),
        ]
        for row in records(units)
    ]
    return Table("Fair points", ["unit", "edit", "beyond noise", "old", "new", "change", "95% interval"], rows, 3)


def _matchup_changes(matchups: pd.DataFrame) -> Table:
    rows = [
        [
            row["a"],
            row["b"],
            figures.score(row["old_score"]),
            figures.score(row["new_score"]),
            figures.change(row["change"]),
            figures.change_range(row["low"], row["high"]),
        ]
        for row in sorted(records(matchups), key=lambda row: -abs(row["change"]))
    ]
    return Table(
        "Matchups, with changes in percentage points",
        ["unit", "against", "old score", "new score", "change", "95% interval"],
        rows,
        2,
    )


def _notes(units: pd.DataFrame) -> list[Block]:
    return [Paragraph(notes)] if (notes := sentences.unit_notes(units)) else []


def _document(result: Any, *left_out: str) -> Row:
    """Every field of a result, with those of its basis first."""
    document = asdict(result.basis) if hasattr(result, "basis") else {}
    for name in (each.name for each in fields(result) if each.name not in ("basis", *left_out)):
        value = getattr(result, name)
        document[name] = (
            _rows(value) if isinstance(value, pd.DataFrame) else asdict(value) if isinstance(value, Basis) else value
        )
    return document


def _rows(table: pd.DataFrame) -> list[Row]:
    """JSON has no NaN or infinity, so both are null."""

    def plain(value: Any) -> Any:
        if not isinstance(value, float):
            return value
        return None if not isfinite(value) else int(value) if value.is_integer() else value

    return [{name: plain(value) for name, value in row.items()} for row in records(table)]


def _csv(table: pd.DataFrame, basis: Basis) -> list[Row]:
    return [row | basis.rulings | {"trials": basis.trials, "seed": basis.seed} for row in _rows(table)]
