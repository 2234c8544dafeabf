"""What `balance`, `check`, `rebalance`, `tune` and `diff` print."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from math import isfinite
from typing import Any

import pandas as pd

from warodds.balance import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.errors import listed
from warodds.publish.balance import figures, sentences, tables
from warodds.publish.balance.sentences import Row, records
from warodds.publish.blocks import Block, Paragraph, Printout
from warodds.publish.captions import house_rules_column
from warodds.publish.words import value_text


def balance_printout(result: Balance, show: str | None = None) -> Printout:
    """`show` names one table for people and for CSV. JSON always has them all."""
    blocks = [tables.TABLES[show](result)] if show else list(_overview(result))
    blocks += [tables.rule_values(result)] if show == "stat_values" and result.stat_values["is_rule"].any() else []
    table = _doctrine_rows(result.basis) if show == "doctrines" else getattr(result, show or "units")
    return Printout(
        [*blocks, Paragraph(sentences.basis_lines(result.basis))], _document(result), _csv(table, result.basis)
    )


def _overview(result: Balance) -> Iterator[Block]:
    headline, *others = sentences.findings(result)
    yield Paragraph([f"{result.basis.roster}: {headline}"], strong=True)
    yield from [Paragraph(others), tables.units(result), *_notes(result)]
    for name, table, left_off in tables.overview(result):
        if table.rows:
            yield table
        if left_off:
            yield Paragraph([f"{left_off} rows are left off. To see them, give --show {name.replace('_', '-')}."])


def _doctrine_rows(basis: Basis) -> pd.DataFrame:
    rows = [(name, *played) for name, by_scenario in basis.doctrines.items() for played in by_scenario.items()]
    return pd.DataFrame(rows, columns=["name", "scenario", "doctrine"])


def prices_printout(result: Prices, outcome: str = "") -> Printout:
    blocks: list[Block] = [
        Paragraph([f"{outcome}{result.basis.roster}. {sentences.headline(result)}"], strong=True),
        tables.prices(result),
        *([tables.options(result)] if len(result.options) else []),
        *_notes(result),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    return Printout(
        blocks, _document(result) | {"passed": result.flagged.empty}, _csv(_with_options(result), result.basis)
    )


def _with_options(result: Prices | Rebalance) -> pd.DataFrame:
    """For CSV, where options follow the units."""
    options = [row | {"name": f"{row['unit']} with {row['option']}"} for row in records(result.options)]
    return pd.DataFrame([*records(result.units), *options], columns=result.units.columns)


def check_printout(result: Prices) -> Printout:
    return prices_printout(result, "Passed: " if result.flagged.empty else "Failed: ")


def rebalance_printout(result: Rebalance) -> Printout:
    def cells(row: Row) -> dict[str, str]:
        after = {"rounding": figures.change(row["rounding"], 1), "score": figures.score(row["score"])}
        return {"unit": row["name"]} | was_and_now(row) | tables.fair_cells(row, "fair points") | after

    def option_cells(row: Row) -> dict[str, str]:
        return {"unit": row["unit"], "option": row["option"]} | was_and_now(row) | tables.option_cells(row)

    def was_and_now(row: Row) -> dict[str, str]:
        return {"was": figures.own_points(row["old_points"]), "now": figures.own_points(row["points"])}

    scores, written = result.units["score"], f"Wrote {result.roster}. " if result.roster else ""
    headline = (
        f"{written}After rounding to steps of {figures.own_points(result.step)}, "
        f"scores against the field run from {figures.score(scores.min())} to {figures.score(scores.max())}."
    )
    blocks: list[Block] = [
        Paragraph([headline], strong=True),
        tables.table_of("", map(cells, records(result.units)), 1),
        *([tables.table_of("Options", map(option_cells, records(result.options)), 2)] if len(result.options) else []),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    document = _document(result, "roster") | {"output": str(result.roster)}
    return Printout(blocks, document, _csv(_with_options(result), result.basis))


def tuning_printout(result: Tuning) -> Printout:
    blocks: list[Block] = [Paragraph(list(_tuning_lines(result)), strong=True)]
    rows = [
        {"change": row["change"], "steps": str(row["steps"])} | tables.fair_cells(row, "then worth")
        for row in records(result.suggestions)
    ]
    blocks += [tables.table_of("", rows, 1)] if rows else []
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
    units, old = result.units, result.old
    notable = list(records(units[units["changed"] | units["edit"].notna()]))
    matchups = sorted((row for row in records(result.matchups) if row["changed"]), key=lambda row: -abs(row["change"]))
    prices = f"{units['changed'].sum()} of {(units['changed'] | units['change'].notna()).sum()} prices"
    options = [row for row in records(result.options) if row["changed"] or not figures.is_blank(row["edit"])]
    prices += f", {result.options['changed'].sum()} of {len(result.options)} options" * bool(len(result.options))
    changes = [
        ("Fair points", list(map(_price_change, notable)), 3),
        ("Options, with changes in points", list(map(_option_change, options)), 4),
        ("Matchups, with changes in percentage points", list(map(_matchup_change, matchups)), 2),
    ]
    notes = [f"{row['name']}: {row['reason']}" for row in notable if not figures.is_blank(row["reason"])]
    notes.append("New prices are on the old scale. Units whose stats are unchanged keep their doctrines.")
    blocks: list[Block] = [
        Paragraph([f"Changed beyond noise: {prices}, and {len(matchups)} of {len(result.matchups)} matchups."], True),
        *(tables.table_of(title, rows, text_columns) for title, rows, text_columns in changes if rows),
        Paragraph([*notes, *sentences.basis_lines(old), *sentences.changed_rulings(old, result.new)]),
    ]
    heading = {"game": old.game, "seed": old.seed, "house_rules": result.new.house_rules}
    later = {f"new_{name}": text for name, text in house_rules_column(sentences.house_rules_in(result.new)).items()}
    return Printout(blocks, heading | _document(result), [row | later for row in _csv(units, old)])


def _price_change(row: Row) -> dict[str, str]:
    return {
        **{"unit": row["name"], "edit": figures.text_or_blank(row["edit"]), "changed": value_text(row["changed"])},
        **{age: figures.points(row[f"{age}_fair_points"]) for age in ("old", "new")},
        **{
            "change": figures.change(row["change"], 1),
            "95% interval": figures.change_range(row["low"], row["high"], 1),
        },
    }


def _option_change(row: Row) -> dict[str, str]:
    names = {"unit": row["unit"], "option": row["option"], "edit": figures.text_or_blank(row["edit"])}
    points = {name.removesuffix("_fair_points"): row[name] for name in ("old_fair_points", "new_fair_points", "change")}
    interval = {"95% interval": figures.point_range(row["low"], row["high"], 10)}
    return (
        names
        | {"changed": value_text(row["changed"])}
        | {n: figures.points(p, 10) for n, p in points.items()}
        | interval
    )


def _matchup_change(row: Row) -> dict[str, str]:
    return {
        **{"unit": row["a"], "against": row["b"]},
        **{f"{age} score": figures.score(row[f"{age}_score"]) for age in ("old", "new")},
        **{"change": figures.change(row["change"]), "95% interval": figures.change_range(row["low"], row["high"])},
    }


def _notes(result: Prices) -> list[Block]:
    return [Paragraph(notes)] if (notes := sentences.price_notes(result)) else []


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
    settings = basis.rulings | {
        "trials": basis.trials,
        "seed": basis.seed,
        "armies": basis.armies,
        "skill": basis.skill,
    }
    flat = table.drop(columns="units", errors="ignore")  # a team's text says the same
    return [row | settings | house_rules_column(sentences.house_rules_in(basis)) for row in _rows(flat)]
