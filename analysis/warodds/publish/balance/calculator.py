"""A formula as a workbook that works out the points of whatever is typed into it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from warodds.balance import Formula
from warodds.balance.formulas.model import EPSILON, Model, Part, Shape, Term
from warodds.balance.formulas.traits import Trait
from warodds.balance.formulas.yardstick import DISTANCES
from warodds.publish.balance import sentences
from warodds.publish.balance.formula import accuracy, formula_blocks
from warodds.publish.blocks import Paragraph
from warodds.publish.workbook import page_of
from warodds.sheets.xlsx_new import BOLD, Calculated, CellStyle, Entry, Page, workbook_of

SPARE_ROWS = 50
HEADINGS = ("name", "points", "check")
UNREADABLE, OUTSIDE = "a stat is missing or not readable", "outside the tested range"
YES, NO = ("yes", "y", "x", "1", "true"), ("no", "n", "0", "false")
HELP = (
    "On the Calculator sheet, type a unit into any row. Give stats as plain numbers, and yes for a special rule.",
    "The check column says when a stat is outside the range that was tested.",
)
FIGURES_HELP = "Damage and staying power are typed in, and do not follow a change of stats. Find them as said below."
WORKING = CellStyle(num_format="0.00")


def calculator(result: Formula) -> bytes:
    model = result.rule.model
    about = [
        Paragraph([accuracy(result), *HELP, *[FIGURES_HELP] * model.reads_odds]),
        *formula_blocks(result),
        Paragraph(sentences.basis_lines(result.basis)),
    ]
    return workbook_of(
        [
            Page("Calculator", _entries(result), frozen="D2", widths={HEADINGS.index("check"): len(UNREADABLE)}),
            page_of("Formula", about),
        ]
    )


def _entries(result: Formula) -> Iterator[Entry]:
    """Each cell also holds its value, for programs that do not calculate."""
    model, scope, units, _ = result.rule
    traits = result.rule.asked_for
    scope = replace(scope, traits={each.name: each for each in traits})
    headings = [*HEADINGS, *(each.name for each in traits), *(part.name for part in model.parts), "note"]
    yield from (Entry(0, column, heading, BOLD) for column, heading in enumerate(headings))
    shown = np.flatnonzero(result.units["formula_points"].notna()).tolist()
    table, rows = scope.table([units[place] for place in shown]), result.units.iloc[shown].to_dict("records")
    parts = np.array([part.value(table) for part in model.parts]).T
    for place, row in enumerate(rows):
        is_outside = any(scope.outside(units[shown[place]]))
        yield Entry(1 + place, 0, row["name"])
        yield from _Row(model, traits, 1 + place).calculated(row["formula_points"], OUTSIDE * is_outside, *parts[place])
        for column, trait in enumerate(traits, len(HEADINGS)):
            if not np.isnan(value := table[trait.name].iloc[place]):
                yield Entry(1 + place, column, YES[0] if trait.is_mark else value)
        if isinstance(row["caveat"], str):
            yield Entry(1 + place, len(headings) - 1, row["caveat"])
    for number in range(1 + len(rows), 1 + len(rows) + SPARE_ROWS):
        yield from _Row(model, traits, number).calculated(*[""] * (2 + len(model.parts)))


class _Row:
    """The formulas of one row. They name cells, and never hold a user's text."""

    def __init__(self, model: Model, traits: Sequence[Trait], number: int) -> None:
        self._model, self._number, self._first_part = model, number, len(HEADINGS) + len(traits)
        self._cells = {trait: self._cell(column) for column, trait in enumerate(traits, len(HEADINGS))}
        self._stats = f"{self._cell(len(HEADINGS))}:{self._cell(self._first_part - 1)}"

    def calculated(self, *values: float | str) -> Iterator[Entry]:
        """`values` are the points, the check, and each part."""
        check = self._cell(HEADINGS.index("check"))
        is_unready = f'OR(COUNTA({self._stats})=0,{check}="{UNREADABLE}")'
        points, *parts = (
            f'IF({is_unready},"",{each})' for each in (self._points(), *map(self._product, self._model.parts))
        )
        yield Entry(self._number, 1, Calculated(points, values[0]), BOLD, widens=False)
        yield Entry(self._number, 2, Calculated(self._check(), values[1]), widens=False)
        for column, (part, value) in enumerate(zip(parts, values[2:], strict=True), self._first_part):
            yield Entry(self._number, column, Calculated(part, value), WORKING, widens=False)

    def _cell(self, column: int) -> str:
        return str(xl_rowcol_to_cell(self._number, column))

    def _points(self) -> str:
        model = self._model
        main, *threats = (self._cell(self._first_part + place) for place in range(len(model.parts)))
        exact = main + f"*SQRT({'+'.join(threats)})" * bool(threats)
        exact += "".join(f"+{self._where_it_counts(t, f'{t.number:g}*{self._measure(t)}', 0)}" for t in model.additions)
        return f"ROUND(MAX(ROUND(({exact})/{model.step:g}+{EPSILON:.9f},0),1)*{model.step:g},9)"

    def _product(self, part: Part) -> str:
        product = "*".join([f"{part.constant:g}", *map(self._factor, part.factors)])
        return f"IF({self._held(part.needs)},{product},0)" if part.needs else product

    def _factor(self, term: Term) -> str:
        powers = {
            Shape.HELD: f"{term.number:g}",
            Shape.POWER: f"({self._value(term.trait)}/{term.trait.typical or 1:g})^({term.number:g})",
        }
        return self._where_it_counts(term, powers.get(term.shape, f"{term.number:g}^{self._measure(term)}"), 1)

    def _measure(self, term: Term) -> str:
        steps = f"({self._value(term.trait)}{-term.trait.typical:+g})/{term.trait.stride}"
        return {Shape.HELD: "1", Shape.STEPS_OVER: f"MAX({steps},0)"}.get(term.shape, f"({steps})")

    def _where_it_counts(self, term: Term, value: str, otherwise: int) -> str:
        is_conditional = term.trait.may_lack or term.shape == Shape.HELD
        return f"IF({self._held(term.trait)},{value},{otherwise})" if is_conditional else value

    def _held(self, trait: Trait) -> str:
        cell = self._cells[trait]
        if trait.is_mark:
            return self._is_among(trait, YES)
        return (
            f"AND(ISNUMBER({cell}),{cell}<>0)"
            if trait.threshold is None
            else f"{self._value(trait)}>{trait.threshold:g}"
        )

    def _value(self, trait: Trait) -> str:
        cell = self._cells[trait]
        return cell if trait.default is None else f"IF(ISNUMBER({cell}),{cell},{trait.default:g})"

    def _is_among(self, trait: Trait, words: Sequence[str]) -> str:
        quoted = ",".join(f'"{word}"' for word in words)
        return f'ISNUMBER(MATCH(LOWER(TRIM({self._cells[trait]}&"")),{{{quoted}}},0))'

    def _is_outside(self, trait: Trait) -> str:
        cell = self._cells[trait]
        is_given = self._held(trait) if trait.may_lack else f"ISNUMBER({cell})"
        return f"AND({is_given},OR({cell}<{trait.low:g},{cell}>{trait.high:g}))"

    def _check(self) -> str:
        def is_readable(trait: Trait, cell: str) -> str:
            if trait.is_mark:
                return f'OR({self._is_among(trait, YES + NO)},TRIM({cell})="")'
            if damage := next((each for each in self._cells if each.name == DISTANCES.get(trait.name)), None):
                return f'OR({self._held(trait)},AND(NOT({self._held(damage)}),OR({cell}=0,TRIM({cell})="")))'
            return (
                f'OR(ISNUMBER({cell}),TRIM({cell})="")'
                if trait.may_lack or trait.default is not None
                else f"ISNUMBER({cell})"
            )

        readable = ",".join(is_readable(trait, cell) for trait, cell in self._cells.items())
        outside = ",".join(self._is_outside(trait) for trait in self._cells if not trait.is_mark)
        verdict = f'IF(AND({readable}),IF(OR({outside or 0}),"{OUTSIDE}",""),"{UNREADABLE}")'
        return f'IF(COUNTA({self._stats})=0,"",{verdict})'
