"""What `balance`, `check`, `rebalance`, `tune` and `diff` print."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import pandas as pd

from warodds.balance import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.balance.prices.gaps import gap
from warodds.balance.workload import MOST_UNITS_IN_MATCHUPS
from warodds.errors import listed
from warodds.publish.balance import definitions, figures, sentences, tables
from warodds.publish.balance.differences import difference_blocks
from warodds.publish.balance.documents import document_of, records_of, table_records
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.lists import curb_lines
from warodds.publish.balance.sentences import Row, records
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import what_to_do
from warodds.publish.blocks import Block, Paragraph, Printout, Table, paragraphs
from warodds.publish.captions import house_rules_column

Result = TypeVar("Result", bound=Prices | Rebalance)


def balance_printout(result: Balance, show: str | None = None) -> Printout:
    """`show` names one table for people and for CSV. JSON always has them all."""
    blocks = list(_one_table(result, show) if show else _overview(result))
    name, basis = show or "units", result.basis
    rows = records_of(_doctrine_rows(basis), basis) if name == "doctrines" else table_records(result, name)
    return Printout([*blocks, Paragraph(sentences.basis_lines(result.basis))], document_of(result), rows)


def _one_table(result: Balance, name: str) -> Iterator[Block]:
    yield tables.TABLES[name](result)
    yield from paragraphs(definitions.of_table(result, name), score_notes(result, most=None) if name == "units" else [])
    if name == "stat_values" and result.stat_values["is_rule"].any():
        yield tables.rule_values(result)


def _overview(result: Balance) -> Iterator[Block]:
    yield Paragraph([f"{result.basis.roster}: {sentences.headline(result)}"], strong=True)
    yield from paragraphs(what_to_do(result), other_findings(result))
    yield from _notable(result, tables.units, "--show units")
    yield from paragraphs(definitions.of_prices(result), score_notes(result), sentences.price_notes(result))
    for name, table, left_off in tables.overview(result):
        if table.rows:
            yield table
        more = f"Rows left off: {left_off}. To see them, give --show {name.replace('_', '-')}."
        yield from paragraphs(definitions.of_table(result, name) + [more] * bool(left_off))
    yield from paragraphs(list(_not_played(result)))


def _notable(result: Result, table: Callable[[Result], Table], remedy: str, points: str = "points") -> Iterator[Block]:
    shown = tables.most_notable(result.units, result.basis, points)
    yield table(replace(result, units=shown))
    if left_off := len(result.units) - len(shown):
        which = "widest gaps either way" if shown[points].notna().any() else "cheapest and the dearest"
        yield Paragraph([f"These are the {which}. Rows left off: {left_off}. To see them, give {remedy}."])


def _not_played(result: Balance) -> Iterator[str]:
    if result.basis.is_long and result.matchups.empty:
        yield (
            "In so long a roster, matchups are not played, so there are no scores for units or pairs of factions, "
            f"and no lopsided pairs or cycles. For up to {MOST_UNITS_IN_MATCHUPS:,} units, --every-matchup plays them."
        )
    if left_out := result.factions_not_searched:
        yield f"Lists were sought in the strongest factions only. --every-faction searches the other {left_out} too."


def _doctrine_rows(basis: Basis) -> pd.DataFrame:
    rows = [(name, *played) for name, by_scenario in basis.doctrines.items() for played in by_scenario.items()]
    return pd.DataFrame(rows, columns=["name", "scenario", "doctrine"])


def prices_printout(result: Prices, outcome: str = "") -> Printout:
    blocks: list[Block] = [
        Paragraph([f"{outcome}{result.basis.roster}. {sentences.headline(result)}"], strong=True),
        *paragraphs(what_to_do(result, most=None)),
        *_notable(result, tables.prices, "--format csv"),
        *([tables.options(result)] if len(result.options) else []),
        *paragraphs([*definitions.of_prices(result), *definitions.of_table(result, "options")]),
        *paragraphs(sentences.price_notes(result)),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    return Printout(
        blocks, document_of(result) | {"passed": result.flagged.empty}, records_of(_with_options(result), result.basis)
    )


def _with_options(result: Prices | Rebalance) -> pd.DataFrame:
    """For CSV, where options follow the units."""
    options = [row | {"name": f"{row['unit']} with {row['option']}"} for row in records(result.options)]
    return pd.DataFrame([*records(result.units), *options], columns=result.units.columns)


def check_printout(result: Prices) -> Printout:
    return prices_printout(result, "Passed: " if result.flagged.empty else "Failed: ")


def rebalance_printout(result: Rebalance) -> Printout:
    def cells(row: Row) -> dict[str, str]:
        was = None if figures.is_blank(row["rounding"]) else gap(row["old_points"], row["fair_points"])
        gaps = {"gap was": figures.change(was)} if had_points else {}
        after = gaps | {"gap now": figures.change(row["rounding"], 1)}
        after |= {} if result.basis.is_long else {"score": figures.score(row["score"])}
        return {"unit": row["name"]} | was_and_now(row) | tables.fair_cells(row, "fair points") | after

    def option_cells(row: Row) -> dict[str, str]:
        return {"unit": row["unit"], "option": row["option"]} | was_and_now(row) | tables.option_cells(row)

    def was_and_now(row: Row) -> dict[str, str]:
        return {"was": figures.own_points(row["old_points"]), "now": figures.own_points(row["points"])}

    had_points = result.units["old_points"].notna().any()
    written, step = f"Wrote {result.roster}. " if result.roster else "", figures.own_points(result.step)
    whose, scores = ("factions' ", result.standings["score"]) if result.basis.is_long else ("", result.units["score"])
    headline = f"{written}Points are rounded to steps of {step}."
    if len(scores):
        span = f"from {figures.score(scores.min())} to {figures.score(scores.max())}"
        headline = f"{written}After rounding to steps of {step}, {whose}scores against the field run {span}."
    if not any(_is_moved(row) for table in (result.units, result.options) for row in records(table)):
        headline = f"No price changed. {headline}"
    score = "Score: its wins plus half its draws against the field, at the new points."
    blocks: list[Block] = [
        Paragraph([headline], strong=True),
        *paragraphs(list(_moves(result)), list(curb_lines(result))),
        *_notable(
            result, lambda own: tables.table_of("", map(cells, records(own.units)), 1), "--format csv", "old_points"
        ),
        *([tables.table_of("Options", map(option_cells, records(result.options)), 2)] if len(result.options) else []),
        Paragraph(
            [definitions.GAP, *([] if result.basis.is_long else [score]), *definitions.of_options(result.options)]
        ),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    document = document_of(result, "roster") | {"output": str(result.roster)}
    return Printout(blocks, document, records_of(_with_options(result), result.basis))


def _is_moved(row: Row) -> bool:
    return not figures.is_blank(row["points"]) and row["points"] != row["old_points"]


def _moves(result: Rebalance) -> Iterator[str]:
    """Units first, since a few points are a large share of an option. Among each, the widest gap leads."""
    rows = [
        row
        for table in (result.units, result.options)
        for row in sorted(records(table), key=lambda row: -abs(gap(row["old_points"], row["fair_points"]) or 0))
    ]
    for verb, sign in (("Raised", 1), ("Lowered", -1)):
        if moved := [row for row in rows if sign * (row["points"] - row["old_points"]) > 0]:
            yield f"{verb}: {sentences.some(map(_move, moved))}."


def _move(row: Row) -> str:
    was, now = (figures.own_points(row[name]) for name in ("old_points", "points"))
    return f"{sentences.name_of(row)} from {was} to {now}"


def tuning_printout(result: Tuning) -> Printout:
    blocks: list[Block] = [Paragraph(list(_tuning_lines(result)), strong=True)]
    rows = [
        {"change": row["change"], "steps": str(row["steps"])} | tables.fair_cells(row, "then worth")
        for row in records(result.suggestions)
    ]
    blocks += [tables.table_of("", rows, 1)] if rows else []
    locked = [f"Kept as they are: {listed(result.locked, 'and')}."] if result.locked else []
    blocks.append(Paragraph([*locked, *sentences.basis_lines(result.basis)]))
    return Printout(blocks, document_of(result), records_of(result.suggestions.drop(columns="stats"), result.basis))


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
    old = result.old
    heading = {"game": old.game, "seed": old.seed, "house_rules": result.new.house_rules}
    later = {f"new_{name}": text for name, text in house_rules_column(sentences.house_rules_in(result.new)).items()}
    rows = [row | later for row in records_of(result.units, old)]
    return Printout(difference_blocks(result), heading | document_of(result), rows)
