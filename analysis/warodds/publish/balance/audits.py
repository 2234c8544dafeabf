"""What `audit` prints."""

from collections.abc import Iterator
from dataclasses import replace

from warodds.balance import Audit
from warodds.publish.balance import figures, sentences
from warodds.publish.balance.documents import document_of, records_of
from warodds.publish.balance.sentences import Row, records
from warodds.publish.balance.tables import table_of
from warodds.publish.blocks import Block, Paragraph, Printout, paragraphs

MOST_ROWS = 30
DEFINITIONS = [
    "Search plays one side, and tries each promising choice by playing the fight out from there many times. The other "
    "side plays as it does for the prices. Both have fair points.",
    "Gain: the percentage points of score that search adds to an army of that unit. Worth: the points on one such unit "
    "that would add as much. Few fights bear on each unit, so each is drawn towards the typical gain.",
    "A price would move only by as much as its unit gains more or less than the others do.",
]


def audit_printout(result: Audit, show: str | None = None) -> Printout:
    """`show` names one table for people, who then get it whole, and for CSV."""
    units = result.units.dropna(subset="gain")
    shown = units if show or len(units) <= MOST_ROWS else units[units["clear"] | (units.index < MOST_ROWS)]
    tables = {
        "scenarios": table_of("Search against the usual play", map(_scenario_cells, records(result.scenarios)), 1),
        "units": table_of("What each unit gains from search", map(_unit_cells, records(shown)), 1),
    }
    left_off = len(units) - len(shown)
    notes = [f"Rows left off: {left_off}. To see them, give --show units."] * bool(left_off)
    blocks: list[Block] = [
        Paragraph([_headline(result)], strong=True),
        Paragraph(list(_findings(result))),
        *(table for name, table in tables.items() if show in (None, name)),
        *paragraphs(notes, sentences.unit_notes(result.units.assign(caveat=None), sentences.some), DEFINITIONS),
        Paragraph([*sentences.basis_lines(result.basis), f"Search played {result.fights:,} fights."]),
    ]
    rows = records_of(getattr(result, show or "units"), replace(result.basis, trials=result.fights))
    return Printout(blocks, document_of(result), rows)


def _headline(result: Audit) -> str:
    span = figures.score_range(result.low, result.high)
    scored = f"{result.basis.roster}: search scores {figures.score(result.score)} ({span}) against the usual play"
    if result.low <= 0.5:
        return f"{scored}, which is not clearly better."
    return f"{scored}. That is worth {figures.score(result.worth)} more points."


def _findings(result: Audit) -> Iterator[str]:
    clear, typical = result.units[result.units["clear"]], result.units["gain"].median()
    if len(more := clear["name"][clear["gain"] > typical]):
        yield f"Better players would get more out of {sentences.some(more)} than the price allows for."
    if len(less := clear["name"][clear["gain"] < typical][::-1]):
        yield f"Better play helps {sentences.some(less)} less than the rest, so the price may be too high for experts."
    if clear.empty:
        margin = 100 * (result.units["high"] - result.units["low"]).median() / 2
        yield (
            "No unit clearly gains more or less than the others, so no price is shown to rest on how it is played. "
            f"A unit's gain is known to about ±{margin:.0f} percentage points; more trials would narrow that."
        )


def _scenario_cells(row: Row) -> dict[str, str]:
    return {
        "scenario": row["scenario"],
        "score": figures.score(row["score"]),
        "95% interval": figures.score_range(row["low"], row["high"]),
        "fights": f"{row['fights']:,}",
    }


def _unit_cells(row: Row) -> dict[str, str]:
    def worth(name: str) -> str:
        text = figures.points(row[name], row["fair_points"])
        return text if text.startswith("-") else f"+{text}"

    gain, low, high = (figures.change(row[name]).removesuffix("%") for name in ("gain", "low", "high"))
    return {
        "unit": row["name"],
        "fair points": figures.points(row["fair_points"]),
        "gain": gain,
        "95% interval": f"{low} to {high}",
        "worth": worth("gain_points"),
        "95% interval ": f"{worth('points_low')} to {worth('points_high')}",
    }
