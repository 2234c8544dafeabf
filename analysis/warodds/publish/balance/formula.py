"""What `formula` prints."""

from collections.abc import Iterator
from typing import Any

from warodds.balance import Formula
from warodds.balance.formulas import wording
from warodds.balance.formulas.model import Model
from warodds.balance.formulas.result import key_of
from warodds.balance.formulas.traits import Trait
from warodds.errors import listed
from warodds.language import counted, say
from warodds.publish.balance import figures, formula_by_hand, sentences
from warodds.publish.balance.documents import document_of, records_of
from warodds.publish.balance.sentences import Row, records
from warodds.publish.balance.tables import most_notable, table_of
from warodds.publish.blocks import Block, Paragraph, Printout, Table
from warodds.questions import numbers

WORST_SHOWN = 3
GOOD_ENOUGH = 0.1


def formula_printout(result: Formula) -> Printout:
    blocks: list[Block] = [
        Paragraph([f"{result.basis.roster}: {accuracy(result)}", *_warning(result)], strong=True),
        *formula_blocks(result),
        *([_applied(result)] if result.applied_to else []),
        *_own(result),
        Paragraph(list(_worst(result))),
        _forms(result),
        Paragraph([_method(result), *sentences.basis_lines(result.basis)]),
    ]
    return Printout(blocks, document_of(result, "rule"), records_of(result.units, result.basis))


def accuracy(result: Formula) -> str:
    held = result.held_out
    return say(
        "On {count} units that it was not fitted to, the formula is within {median} of the fought price for half, "
        "and within {most} for nine in ten.",
        count=counted(int(held["neighbours"])),
        median=_error(held["median_error"]),
        most=_error(held["p90_error"]),
    )


def formula_blocks(result: Formula) -> list[Block]:
    """All that a rulebook prints."""
    model = result.rule.model
    step = "whole ones, and at least 1" if model.step == 1 else f"steps of {model.step:g}, and at least one"
    rounding = " ".join(filter(None, [wording.skipping(model), f"Round the points to {step}."]))
    not_covered = [f"Not covered: {listed(result.not_covered, 'and')}."] * bool(result.not_covered)
    meanings = [f"{name} {meaning}." for name, meaning in result.meanings.items()]
    if model.reads_odds:
        no_term = f"No term of their own: {listed(result.no_effect, 'and')}. Each counts only if it changes a mean."
        alone = (
            f"The {each.constant:g} under the root is for being there at all."
            for each in model.threats
            if not each.needs
        )
        return [
            Paragraph([f"points = {wording.in_one_line(model)}"], strong=True),
            Table("", ["term", "holds for"], [[each.name, _range(each)] for each in result.rule.asked_for], 2),
            Paragraph([*meanings, *alone, rounding, *[no_term] * bool(result.no_effect), *not_covered]),
            *formula_by_hand.blocks(result),
        ]
    how = "Add up the column." if model.is_sum else "Multiply down each column."
    how += f" Add up the {wording.ADDED} one." * (bool(model.additions) and not model.is_sum)
    no_effect = [f"Too little effect for a term: {listed(result.no_effect, 'and')}."] * bool(result.no_effect)
    return [
        Paragraph([_outline(model)], strong=True),
        _terms(result),
        Paragraph([f"{how} {rounding}", *meanings, *no_effect, *not_covered]),
    ]


def _outline(model: Model) -> str:
    if model.is_sum:
        return "points = the sum of the costs"
    return wording.outline(model) if model.threats or model.additions else "points = the product of the factors"


def _terms(result: Formula) -> Table:
    model = result.rule.model
    parts = () if model.is_sum else model.parts
    added = ["cost" if model.is_sum else wording.ADDED] * (model.is_sum or bool(model.additions))

    def row(trait: Trait) -> list[str]:
        factors = (wording.factors_text(each for each in part.factors if each.trait == trait) for part in parts)
        additions = wording.additions_text(each for each in model.additions if each.trait == trait)
        return [trait.name, _range(trait), *factors, *[additions] * len(added)]

    start = ["start with", "", *map(wording.start_text, model.parts), *[""] * (len(added) - model.is_sum)]
    header = ["stat", "holds for", *(part.name for part in parts), *added]
    return Table("", header, [start, *map(row, result.rule.asked_for)], len(header))


def _range(trait: Trait) -> str:
    if trait.is_mark:
        return "yes or no"
    span = numbers.span(f"{trait.low:g}", f"{trait.high:g}") if trait.high > trait.low else f"{trait.low:g}"
    return span + ", or none" * trait.may_lack


def _warning(result: Formula) -> list[str]:
    is_poor = result.held_out["median_error"] > GOOD_ENOUGH
    return ["That is rough. Take it as a first guess, and price each new unit by fights."] * is_poor


def _applied(result: Formula) -> Table:
    def cells(row: Row) -> dict[str, str]:
        return _unit_cells(result, row) | {"": "see note" * (not figures.is_blank(row["caveat"]))}

    return table_of(f"{result.applied_to}, by the formula", map(cells, records(result.units)), 1)


def _own(result: Formula) -> Iterator[Block]:
    def cells(row: Row) -> dict[str, str]:
        fought = {"fought": figures.points(row["fair_points"]), "error": figures.change(row["error"])}
        return _unit_cells(result, row) | fought

    shown = most_notable(result.own_units, result.basis, "formula_points")
    yield table_of("The roster, which was part of the fit", map(cells, records(shown)), 1)
    if left_off := len(result.own_units) - len(shown):
        yield Paragraph([f"These are the largest errors either way. Rows left off: {left_off}. JSON has them all."])


def _unit_cells(result: Formula, row: Row) -> dict[str, str]:
    measured = {each.name: key_of(each.name) for each in result.rule.asked_for if each.is_from_odds}
    columns = measured | {"points": "points", "formula": "formula_points"}
    return {"unit": row["name"]} | {heading: figures.own_points(row[column]) for heading, column in columns.items()}


def _worst(result: Formula) -> Iterator[str]:
    def ranked(table: Any) -> list[Row]:
        return sorted(records(table.dropna(subset="error")), key=lambda row: -abs(row["error"]))[:WORST_SHOWN]

    own = (f"{row['name']} ({figures.change(row['error'])})" for row in ranked(result.own_units))
    yield f"An error is the formula's points against the fought ones. The roster's largest: {listed(own, 'and')}."
    yield "Of the invented units, it fits these worst:"
    for row in ranked(result.neighbours):
        points = f"{figures.own_points(row['formula_points'])} for {figures.points(row['fair_points'])}"
        yield f"  {row['like']}, but {row['changes']}: {points} ({figures.change(row['error'])})"
    noted: dict[str, list[str]] = {}
    for table in (result.own_units, *[result.units] * bool(result.applied_to)):
        for row in records(table.dropna(subset="caveat")):
            noted.setdefault(row["caveat"], []).append(row["name"])
    yield from (f"{listed(dict.fromkeys(names), 'and')}: {caveat}" for caveat, names in noted.items())


def _forms(result: Formula) -> Table:
    rows = (
        {"form": row["form"] + " (chosen)" * row["chosen"], "terms": str(row["terms"])}
        | {"median error": _error(row["median_error"]), "nine in ten within": _error(row["p90_error"])}
        for row in records(result.forms)
    )
    return table_of("The best of each form, and the shortest that is nearly as good", rows, 1)


def _method(result: Formula) -> str:
    lost = f", and {result.never_even} more never broke even" * bool(result.never_even)
    return (
        f"{len(result.neighbours):,} invented units were priced against the roster{lost}. Errors are after rounding. "
        f"The dice alone would give a median error of {_error(result.held_out['median_noise'])}."
    )


def _error(share: float) -> str:
    return figures.change(share, 1).removeprefix("+")
