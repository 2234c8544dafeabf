"""What a grid shows of a table: its columns, and its rows with their marks, problems and prices."""

from collections.abc import Iterable
from typing import Any

from warodds.balance.repricing.details import price_range
from warodds.balance.repricing.results import Worth
from warodds.errors import Problem
from warodds.language import say
from warodds.publish.balance import figures
from warodds.publish.balance.tables import verdict_text
from warodds.publish.balance.watching import interval_text, worth_text
from warodds.questions.inputs import Bounded, Input, sentence_case
from warodds.rosters.editing.panes import Pane, Rows
from warodds.rosters.editing.working_copy import WorkingCopy
from warodds.rosters.origin import UNITS
from warodds.sheets.cells import column_letter
from warodds.workbench.bench import Snapshot
from warodds.workbench.pictures import LOOKS
from warodds.workbench.repricer import Shown

Record = dict[str, Any]

PRICED = (UNITS, "options")
LETTER_PIXELS, PADDING, NARROWEST, WIDEST = 7.2, 22, 44, 260
ROUGHLY = "\N{ALMOST EQUAL TO} "


def records_of(number: int, rows: Rows, copy: WorkingCopy, snapshot: Snapshot, shown: Shown) -> dict[int, Record]:
    """For some `rows` of the pane of that `number`, and a blank one after them, to type a new row in.

    `snapshot` and `shown` may be older than `copy`. `why` has a row's problems, and `tips` those of each cell.
    """
    pane = snapshot.panes[number]
    records: dict[int, Record] = {
        row: {"id": str(row), "why": "", "marks": {}} | {f"c{place}": text for place, text in texts.items()}
        for row, texts in (rows | {pane.next_row(copy): dict[int, str]()}).items()
    }
    records[max(records)]["isNew"] = True
    for spot in (each for each in copy.edits if each[:2] == (pane.file, pane.sheet) and each.row in records):
        records[spot.row]["marks"][f"c{spot.column}"] = "edited"
    problems: dict[int, list[tuple[int | None, Problem]]] = {}
    for row, place, problem in pane.problems_among(snapshot.problems):
        problems.setdefault(row, []).append((place, problem))
    for row, record in records.items():
        if row in problems:
            _mark(record, pane, problems[row])
        name = snapshot.names.get((number, row), "")
        if worth := shown.worths.get(name):
            record |= _price_cells(name, worth, shown.rough, (shown.variants or {}).get(name))
        elif not name and record["marks"] and pane.table == UNITS and snapshot.copy is copy and snapshot.draft:
            record["verdict"] = say("no stats, so not a unit")
    return records


def _mark(record: Record, pane: Pane, problems: Iterable[tuple[int | None, Problem]]) -> None:
    """Several blank cells, as in a row that is being typed, are only named."""
    said, blank, record["tips"] = list[str](), dict[str, str](), {}
    for place, problem in problems:
        remedy = _remedy(pane, place, problem.remedy)
        line = f"{problem.column}: {remedy}" if problem.column else remedy
        if place is not None:
            record["marks"][f"c{place}"], record["tips"][f"c{place}"] = "bad", remedy
        if place is not None and f"c{place}" not in record:
            blank[pane.headings[place]] = line
        else:
            said.append(line)
    to_fill = [say("Still to fill in: {columns}.", columns=", ".join(blank))] if len(blank) > 1 else blank.values()
    record["why"] = " ".join([*said, *to_fill])


def _remedy(pane: Pane, place: int | None, remedy: str) -> str:
    """The reader speaks English. Its commonest remedy is put in the page's language."""
    declared = pane.known.get(pane.columns.get(-1 if place is None else place, ""))
    return remedy.replace(f"Give {declared.allowed}.", _what_to_give(declared)) if declared else remedy


def _what_to_give(declared: Input[Any]) -> str:
    if isinstance(declared, Bounded) and declared.allowed.startswith("a whole number from"):
        return say("Give a whole number from {low} to {high}.", low=declared.lowest, high=declared.highest)
    return say("Give {allowed}.", allowed=declared.allowed)


def _price_cells(name: str, worth: Worth, rough: frozenset[str] | None, variants: list[Record] | None) -> Record:
    """A rough price has no verdict. While there are rough ones, any other is old."""
    cells = {"fair": worth_text(worth), "interval": interval_text(worth)}
    if worth.fair_points is None:
        cells = {"fair": figures.BLANK, "interval": ""}
    if rough is not None:
        state = "rough" if name in rough else "old"
        return cells | {
            "fair": ROUGHLY * (name in rough) + cells["fair"],
            "verdict": say("rough") * (name in rough),
            "state": state,
        }
    if variants and worth.fair_points:
        cells["range"] = figures.point_range(*price_range(worth.fair_points, variants), worth.fair_points)
    verdict = verdict_text(worth._asdict() | {"verdict": worth.standing})
    remark = " ".join(filter(None, [worth.reason, worth.caveat]))
    return cells | {
        "verdict": verdict + " *" * bool(remark),
        "look": LOOKS.get(worth.verdict, ""),
        "remark": remark,
        "state": "current",
    }


def columns_of(pane: Pane, rows: Rows, has_problems: bool) -> list[Record]:
    places = sorted({*pane.headings, *(place for row in rows.values() for place in row)})
    naming = {place for column in ("name", "unit", "option", "rule") for place in pane.places(column)}
    number = {"colId": "id", "headerName": "", "width": 44, "pinned": "left", "type": "rowNumber"}
    cells = [_column(pane, place, rows) | ({"pinned": "left"} if place in naming else {}) for place in places]
    if pane.table not in PRICED:
        return [number, *cells, *[{"colId": "why", "headerName": "", "width": 400, "type": "why"}] * has_problems]
    hints = {
        "fair": say("The points at which it is neither a bargain nor a waste. Click a figure to see why."),
        "interval": say("How far more fights could move that figure."),
        "range": say("Its lowest and highest worth over scenarios, army sizes and tactics."),
        "verdict": say("Its points against its worth. A star marks a remark: point at it to read it."),
    }
    titles = {
        "fair": say("fair points"),
        "interval": say("95% interval"),
        "range": say("range"),
        "verdict": say("verdict"),
    }
    widths = {"fair": 92, "interval": 108, "range": 108, "verdict": 132}
    prices = (name for name in titles if name != "range" or pane.table == UNITS)
    return [
        number,
        *cells,
        *(
            {"colId": n, "headerName": titles[n], "headerTooltip": hints[n], "width": widths[n], "type": n}
            for n in prices
        ),
    ]


def _letters(text: str) -> float:
    """How many of the usual width it is as wide as."""
    return len(text) + 0.6 * sum(each.isupper() or each in "mw" for each in text)


def _column(pane: Pane, place: int, rows: Rows) -> Record:
    heading, declared = pane.headings.get(place, column_letter(place)), pane.known.get(pane.columns.get(place, ""))
    texts = {row[place] for row in rows.values() if place in row}
    letters = max(len(heading) + 1, *map(_letters, texts), 0 if texts else 8)
    hint = f"{sentence_case(declared.meaning)}. {_what_to_give(declared)}" if declared else ""
    return {
        "colId": f"c{place}",
        "headerName": heading,
        "headerTooltip": hint if place in pane.columns else say("This column is not played."),
        "width": round(min(max(letters * LETTER_PIXELS + PADDING, NARROWEST), WIDEST)),
        "type": "cell",
    }
