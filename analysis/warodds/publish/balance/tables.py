"""Each part of a balance study as tables for people."""

from collections.abc import Callable, Iterator
from typing import Any

from warodds.balance import Balance, Prices
from warodds.errors import listed
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import records
from warodds.publish.blocks import Table

Row = dict[str, Any]
MOST_ROWS = 10
LARGEST_GRID = 30


def fair_cells(row: Row) -> list[str]:
    return [figures.points(row["fair_points"]), figures.point_range(row["low"], row["high"], row["fair_points"])]


def _score_cells(row: Row, prefix: str = "") -> list[str]:
    return [figures.score(row[f"{prefix}score"]), figures.score_range(row[f"{prefix}low"], row[f"{prefix}high"])]


def prices(result: Prices) -> Table:
    header = ["unit", "verdict", "points", "fair", "95% interval", "gap"]
    rows = [
        [row["name"], row["verdict"], figures.own_points(row["points"]), *fair_cells(row), _gap(row)]
        for row in records(result.units)
    ]
    return Table("", header, rows, text_columns=2)


def _gap(row: Row) -> str:
    return figures.change(row["points"] / row["fair_points"] - 1)


def units(result: Balance) -> Table:
    table, has_points = prices(result), result.units["points"].notna().any()
    header, rows = [*table.header[:2], "trust", *table.header[2:], "range", "score"], []
    for cells, row in zip(table.rows, records(result.units), strict=True):
        span = figures.point_range(row["range_low"], row["range_high"], row["fair_points"])
        rows.append([*cells[:2], figures.text_or_blank(row["trust"]), *cells[2:], span, figures.score(row["score"])])
    kept = [column for column, name in enumerate(header) if has_points or name not in ("points", "gap")]
    title = "Fair points, with their range over scenarios and tactics, and the score against the field"
    return Table(title, [header[column] for column in kept], [[row[column] for column in kept] for row in rows], 3)


def _grid(title: str, frame: Any, row: str, column: str, text: Callable[[Row], str]) -> Table:
    cells = {(each[row], each[column]): text(each) for each in records(frame)}
    rows, columns = frame[row].unique(), frame[column].unique() if column != "b" else frame[row].unique()
    lines = [[name, *(cells.get((name, other), figures.BLANK) for other in columns)] for name in rows]
    return Table(title, ["unit", *columns], lines)


def matchups(result: Balance) -> Table:
    """Columns are numbered, since names would make them too wide."""
    which = "the roster's own" if result.units["points"].notna().any() else "fair"
    title = f"Matchups at {which} points: the row's score against the column, to within {matchup_margin(result)}"
    grid = _grid(title, result.matchups, "a", "b", lambda row: figures.score(row["score"]))
    rows = [[f"{number} {name}", *cells] for number, (name, *cells) in enumerate(grid.rows, start=1)]
    return Table(title, ["unit", *map(str, range(1, len(rows) + 1))], rows)


def matchup_margin(result: Balance) -> str:
    return f"{(result.matchups['high'] - result.matchups['score']).max() * 100:.1f} percentage points"


def variants(result: Balance) -> Table:
    title = "Fair points in each scenario alone, and under other tactics"
    return _grid(title, result.variants, "name", "variant", lambda row: figures.points(row["fair_points"]))


def doctrines(result: Balance) -> Table:
    rows = [[name, *played.values()] for name, played in result.basis.doctrines.items()]
    return Table("Doctrines played", ["unit", *result.basis.scenarios], rows, 1 + len(result.basis.scenarios))


def lopsided(result: Balance) -> Table:
    rows = [[row["a"], row["b"], *_score_cells(row)] for row in records(result.lopsided)]
    return Table(
        "Lopsided even at fair points, so no price cures them", ["unit", "against", "score", "95% interval"], rows, 2
    )


def cycles(result: Balance) -> Table:
    links = ("a_against_b", "b_against_c", "c_against_a")
    rows = [
        [*(row[name] for name in "abc"), *(figures.score(row[each]) for each in links)]
        for row in records(result.cycles)
    ]
    return Table(
        "The strongest counter cycles at fair points", ["A", "B", "C", "A beats B", "B beats C", "C beats A"], rows, 3
    )


def dominated(result: Balance) -> Table:
    rows = [[str(unit), listed(by, "and")] for unit, by in result.dominated.groupby("unit", sort=False)["by"]]
    return Table("Dominated: another unit is no dearer, and no worse against anything", ["unit", "by"], rows, 2)


def teams(result: Balance) -> Table:
    title = f"The strongest teams found at {figures.own_points(result.budget or 0)} points, against armies of one kind"
    rows = [
        [
            row["team"],
            figures.text_or_blank(row["faction"]),
            "exploit" * row["exploit"],
            figures.points(row["points"]),
            *_score_cells(row),
        ]
        for row in records(result.teams)
    ]
    return Table(title, ["team", "faction", "", "points", "score", "95% interval"], rows, 3)


def commanders(result: Balance) -> Table:
    header = ["commander", "its best team", "score", "command adds", "95% interval", "best with no commander"]
    rows = [
        [
            row["commander"],
            row["team"],
            figures.score(row["score"]),
            figures.change(row["command_adds"], 1),
            figures.change_range(row["low"], row["high"], 1),
            figures.score(row["score_without"]),
        ]
        for row in records(result.commanders)
    ]
    return Table("What a commander adds to a team's score", header, rows, 2)


def factions(result: Balance) -> Table:
    header = ["faction", "against", "average matchup", "95% interval", "best teams", "95% interval"]
    rows = [
        [
            figures.text_or_blank(row["a"]),
            figures.text_or_blank(row["b"]),
            *_score_cells(row),
            *_score_cells(row, "best_"),
        ]
        for row in records(result.factions)
    ]
    return Table("Faction against faction", header, rows, 2)


def stat_values(result: Balance) -> Table:
    fair = dict(zip(result.units["name"], result.units["fair_points"], strict=True))

    def text(row: Row) -> str:
        worth = figures.points(row["points"], fair[row["unit"]] / 10)
        return (f"({worth})" if row["low"] <= 0 <= row["high"] else worth) + ("*" if row["change"] < 0 else "")

    title = "Points for +1 in a stat. In brackets, it may be 0. Starred, it is for -1, as +1 is not allowed"
    return _grid(title, result.stat_values, "unit", "stat", text)


TABLES: dict[str, Callable[[Balance], Table]] = {
    each.__name__: each
    for each in (
        units,
        matchups,
        variants,
        doctrines,
        lopsided,
        cycles,
        dominated,
        teams,
        commanders,
        factions,
        stat_values,
    )
}


def overview(result: Balance) -> Iterator[tuple[str, Table, int]]:
    """The tables after the prices, each with its name and the number of rows that were left off."""
    for name in ("matchups", "lopsided", "cycles", "dominated", "teams", "commanders", "factions", "stat_values"):
        if len(getattr(result, name)):
            table = TABLES[name](result)
            whole = name == "stat_values" or (name == "matchups" and len(table.rows) <= LARGEST_GRID)
            rows = table.rows if whole else table.rows[: 0 if name == "matchups" else MOST_ROWS]
            yield name, table._replace(rows=rows), len(table.rows) - len(rows)
