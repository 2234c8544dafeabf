"""Column names in two rows, such as `AP` over `Range` and `Firepower`, with `Name` in the upper row alone."""

from collections.abc import Callable, Iterator

from warodds.sheets import notation
from warodds.sheets.cells import Cell, Row, Sheet


def stacks_around(sheet: Sheet, number: int, column_named: Callable[[str], str | None]) -> Iterator[tuple[int, Row]]:
    """That row joined to the one above, and to the one below, where they may be headings. Each has its lower row."""
    for lower in (number, number + 1):
        rows = sheet.rows.get(lower - 1), sheet.rows.get(lower)
        if rows[0] and rows[1] and (joined := _joined(rows[0], rows[1], column_named)):
            yield lower, joined


def is_of_measures(row: Row) -> bool:
    """A row such as `(in)`, `(pts)`, which says more of the headings above it and names no column."""
    return all(_measure_in(cell.text) for cell in row.values() if not cell.merged)


def _joined(upper: Row, lower: Row, column_named: Callable[[str], str | None]) -> Row | None:
    """A title reaches over the columns to its right, as far as the next. A row with a number in it is no heading."""
    if any(cell.text.lstrip("+-")[:1].isdigit() for cell in (*upper.values(), *lower.values())):
        return None
    joined, title = {}, ""
    for place in sorted({*upper, *lower}):
        above, below = (row[place].text if place in row else "" for row in (upper, lower))
        title = (above or title) if below and below != above else ""
        if not title:
            text = below or above
        elif above and _measure_in(below):
            text = f"{above} ({_measure_in(below)})"
        elif notation.is_set_aside(title):
            text = f"{below} {notation.SET_ASIDE}"
        elif column_named(both := f"{title} {below}"):
            text = both
        elif column_named(above) and not column_named(below) and (place + 1 in upper or place + 1 not in lower):
            return None
        else:
            text = below
        joined[place] = Cell(text)
    return joined


def _measure_in(text: str) -> str:
    unit = text.strip("()[]. ")
    return unit if notation.folded(unit) in {*notation.LENGTHS, "pts"} else ""
