"""Each part of a roster's balance as a table for people."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from warodds.balance import Balance, Basis, Prices
from warodds.game import known_game
from warodds.language import all_of, phrase, say, term
from warodds.publish.balance import figures
from warodds.publish.balance.factions import ahead, faction_name, most_uneven_first
from warodds.publish.balance.sentences import Row, records
from warodds.publish.blocks import Table
from warodds.publish.grids import margin_in_points
from warodds.publish.words import reading_text, ruling_name
from warodds.questions import numbers

MOST_ROWS = 10
LARGEST_GRID = 30
NOTABLE = 15
VERDICTS = (
    *(phrase("under-costed"), phrase("fair"), phrase("over-costed")),
    *(phrase("priced"), phrase("unpriced"), phrase("unjudged")),
)
TRUST = (phrase("robust"), phrase("situational"))
OTHER_PLAY = {
    "by-profile": phrase("by profile"),
    "second-best": phrase("second best"),
    "script": phrase("the script"),
    "retrained": phrase("trained again"),
}


def table_of(title: str, rows: Iterable[dict[str, str]], text_columns: int) -> Table:
    """Each row has its cells by heading. A heading that comes twice has a space after it the second time."""
    listed = list(rows)
    header = [heading.rstrip() for heading in listed[0]] if listed else [say("none found")]
    return Table(title, header, [list(row.values()) for row in listed], text_columns)


def fair_cells(row: Row, heading: str, like: float | None = None) -> dict[str, str]:
    """Rounded as the price `like` is, which by default is its own."""
    like = like or row["fair_points"]
    span = figures.point_range(row["low"], row["high"], like)
    return {heading: figures.points(row["fair_points"], like), say("95% interval"): span}


def score_cells(row: Row, heading: str, prefix: str = "") -> dict[str, str]:
    span = figures.score_range(row[f"{prefix}low"], row[f"{prefix}high"])
    return {heading: figures.score(row[f"{prefix}score"]), say("95% interval") + " " * bool(prefix): span}


def prices(result: Prices) -> Table:
    return table_of("", (_verdict_cells(row) | _price_cells(result, row) for row in records(result.units)), 2)


def _verdict_cells(row: Row) -> dict[str, str]:
    return {say("unit"): row["name"], say("verdict"): verdict_text(row)}


def verdict_text(row: Row) -> str:
    return say("{verdict}, borderline", verdict=say(row["verdict"])) if row["borderline"] else say(row["verdict"])


def _price_cells(result: Prices, row: Row) -> dict[str, str]:
    fair = fair_cells(row, say("fair points"))
    if result.units["points"].isna().all():
        return fair
    return {say("points"): figures.own_points(row["points"]), **fair, say("gap"): figures.change(row["gap"])}


def units(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        trust = {say("trust"): say(row["trust"]) if row["trust"] in TRUST else figures.BLANK}
        span = figures.point_range(row["range_low"], row["range_high"], row["fair_points"])
        return _verdict_cells(row) | trust | _price_cells(result, row) | {say("range"): span} | score(row)

    def score(row: Row) -> dict[str, str]:
        return {say("score"): figures.score(row["score"])} if has_scores else {}

    def only_cells(row: Row) -> dict[str, str]:
        return _verdict_cells(row) | _price_cells(result, row) | score(row)

    has_scores = not (result.basis.is_long and result.matchups.empty)
    if not has_scores and result.variants.empty:
        return prices(result)
    if not has_scores:
        return table_of(
            say("Fair points, with their range over scenarios, army sizes and tactics"),
            map(cells, records(result.units)),
            3,
        )
    if result.variants.empty and not result.matchups.empty:
        return table_of(say("Fair points, and the score against the field"), map(only_cells, records(result.units)), 2)
    title = say("Fair points, with their range over scenarios, army sizes and tactics, and the score against the field")
    return table_of(title, map(cells, records(result.units)), 3)


def most_notable(units: pd.DataFrame, basis: Basis, points: str = "points") -> pd.DataFrame:
    """All of a short roster. Of a long one, the widest gaps either way, or else the cheapest and the dearest."""
    if not basis.is_long:
        return units
    has_gaps = (gaps := units[points] / units["fair_points"]).notna().any()
    ranked = (gaps if has_gaps else units["fair_points"]).dropna().sort_values(kind="stable").index
    return units.loc[ranked[:NOTABLE].append(ranked[-NOTABLE:]).unique()]


def option_cells(row: Row, heading: str = "") -> dict[str, str]:
    fair, low, high = (figures.option_points(row[name], row) for name in ("fair_points", "low", "high"))
    return {
        heading or say("fair points"): fair,
        say("95% interval"): fair if fair == figures.BLANK else numbers.span(low, high),
    }


def options(result: Prices) -> Table:
    def cells(row: Row) -> dict[str, str]:
        names = {say("unit"): row["unit"], say("option"): row["option"], say("verdict"): verdict_text(row)}
        gap = {say("gap"): figures.change(row["gap"])} if result.options["gap"].notna().any() else {}
        extra = {say("extra points"): figures.own_points(row["points"])}
        return names | extra | option_cells(row, say("fair extra points")) | gap

    return table_of(say("Options, with the points that each adds to its unit"), map(cells, records(result.options)), 3)


def _grid(frame: Any, row: str, column: str, columns: Sequence[str], text: Callable[[Row], str]) -> list[list[str]]:
    cells = {(each[row], each[column]): text(each) for each in records(frame)}
    return [[name, *(cells.get((name, other), figures.BLANK) for other in columns)] for name in frame[row].unique()]


def matchups(result: Balance) -> Table:
    """Columns are numbered, since names would make them too wide."""
    names = list(result.matchups["a"].unique())
    grid = _grid(result.matchups, "a", "b", names, lambda row: figures.score(row["score"]))
    rows = [[f"{number} {name}", *cells] for number, (name, *cells) in enumerate(grid, start=1)]
    reading = matchup_reading(result)
    title = f"{matchup_title(result)}. {reading} {matchup_margin(result)}".strip()
    return Table(title, [say("unit"), *map(str, range(1, len(rows) + 1))], rows)


def matchup_title(result: Balance) -> str:
    own = result.units["points"].notna().any()
    return say("Matchups at the roster's own points") if own else say("Matchups at fair points")


def matchup_reading(result: Balance) -> str:
    pure = say("These are armies of one kind, whatever the limits.") if result.basis.armies == "mixed" else ""
    pure = say("These are armies of one kind, which ignore the rules for a legal army.") if result.basis.army else pure
    return " ".join(filter(None, [say("The row's score against the column."), pure]))


def matchup_margin(result: Balance) -> str:
    return margin_in_points((result.matchups["high"] - result.matchups["score"]).max()) if len(result.matchups) else ""


def variants(result: Balance) -> Table:
    """A scenario may have the name of another variant, so columns go by what they vary too."""
    fair = dict(zip(result.units["name"], result.units["fair_points"], strict=True))
    keyed = result.variants.assign(key=result.variants["varies"] + " " + result.variants["variant"])
    headings = {row["key"]: variant_heading(result.basis, row) for row in records(keyed.drop_duplicates("key"))}
    rows = _grid(
        keyed, "name", "key", list(headings), lambda row: figures.points(row["fair_points"], fair[row["name"]])
    )
    title = say("Fair points in each scenario alone, in smaller and larger armies, and under other tactics")
    return Table(title, [say("unit"), *headings.values()], rows)


def variant_heading(basis: Basis, row: Row) -> str:
    varies, name = row["varies"], row["variant"]
    if varies == "size":
        return say("armies of {count}", count=figures.units(row["mean_units"]))
    if varies == "skill":
        return term("Skill", name)
    if varies in ("tactics", "player"):
        return say(OTHER_PLAY[name])
    declared = known_game(basis.game).battle_rules.settings.get(varies)
    return f"{ruling_name(varies)}: {reading_text(name, declared)}" if declared else str(name)


def free_extras(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        return {
            say("extra"): row["name"],
            say("comes with"): say("{count} units", count=row["count"]),
            **option_cells(row),
            say("adds to the score"): figures.change(row["score_adds"], 1) if row["clear"] else say("within noise"),
            say("95% interval") + " ": figures.change_range(row["score_low"], row["score_high"], 1),
        }

    return table_of(say("What comes free with a larger army"), map(cells, records(result.free_extras)), 2)


def doctrines(result: Balance) -> Table:
    played, scenarios = result.basis.doctrines, result.basis.scenarios
    rows = [[name, *(term("Doctrine", each) for each in played[name].values())] for name in played]
    return Table(say("Doctrines played"), [say("unit"), *scenarios], rows, 1 + len(scenarios))


def lopsided(result: Balance) -> Table:
    rows = (
        {say("unit"): row["a"], say("against"): row["b"]} | score_cells(row, say("score"))
        for row in records(result.lopsided)
    )
    return table_of(say("Lopsided even at fair points, so no price cures them"), rows, 2)


def cycles(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        links = {(a, b): figures.score(row[f"{a}_against_{b}"]) for a, b in zip("abc", "bca", strict=True)}
        scores = {say("{a} beats {b}", a=a.upper(), b=b.upper()): score for (a, b), score in links.items()}
        return {name.upper(): row[name] for name in "abc"} | scores

    return table_of(say("The strongest counter cycles at fair points"), map(cells, records(result.cycles)), 3)


def dominated(result: Balance) -> Table:
    groups = result.dominated.groupby("unit", sort=False)["by"]
    rows = ({say("unit"): str(unit), say("dominated by"): all_of(by)} for unit, by in groups)
    return table_of(say("Dominated: another unit is no dearer, and no worse against anything"), rows, 2)


def teams(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        names = {say("list"): row["team"], say("faction"): figures.text_or_blank(row["faction"])}
        names[""] = say("exploit") if row["exploit"] else ""
        share = {say("share of the mix"): figures.portion(row["share"])}
        return names | {say("points"): figures.points(row["points"])} | score_cells(row, say("score")) | share

    budget = figures.own_points(result.budget or 0)
    title = say("The strongest lists found at {budget} points, against armies of one kind", budget=budget)
    if result.basis.armies == "mixed":
        title = say("The strongest lists found at {budget} points, against mixed armies", budget=budget)
    return table_of(title, map(cells, records(result.teams)), 3)


def commanders(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        return {
            say("commander"): row["commander"],
            say("its best list"): row["team"],
            say("score"): figures.score(row["score"]),
            say("95% interval") + " ": figures.score_range(row["score_low"], row["score_high"]),
            say("command adds"): figures.change(row["command_adds"], 1) if row["clear"] else say("within noise"),
            say("95% interval"): figures.change_range(row["low"], row["high"], 1),
            say("best with no commander"): figures.score(row["score_without"]),
        }

    return table_of(say("What a commander adds to a list's score"), map(cells, records(result.commanders)), 2)


def factions(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        names = {say("faction"): faction_name(row["a"]), say("against"): faction_name(row["b"])}
        names |= {say("ahead"): ahead(row), say("ahead in best lists"): ahead(row, "best_")}
        return names | score_cells(row, say("average matchup")) | score_cells(row, say("best lists"), "best_")

    return table_of(say("Faction against faction"), map(cells, most_uneven_first(result)), 4)


def standings(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        lead = say("ahead") if row["score"] > 0.5 else say("behind")
        names = {say("faction"): faction_name(row["faction"]), "": lead if row["clear"] else ""}
        return names | {say("units"): str(row["units"])} | score_cells(row, say("score"))

    return table_of(say("Each faction against the field, strongest first"), map(cells, records(result.standings)), 2)


def stat_values(result: Balance) -> Table:
    fair = dict(zip(result.units["name"], result.units["fair_points"], strict=True))

    def text(row: Row) -> str:
        worth = "?" if _may_be_nothing(row) else figures.points(row["points"], fair[row["unit"]] / 10)
        return worth + ("*" if row["change"] < 0 else "")

    values = result.stat_values[~result.stat_values["is_rule"].astype(bool)]
    stats = list(values["stat"].unique())
    title = "Points for +1 in a stat. A ? is within its noise. Starred, it is for -1, as +1 is not allowed"
    return Table(title, ["unit", *stats], _grid(values, "unit", "stat", stats, text))


def rule_values(result: Balance) -> Table:
    def cells(row: Row) -> dict[str, str]:
        noise = {say("fair points"): say("within noise")} if _may_be_nothing(row) else {}
        return {"unit": row["unit"], "rule": row["stat"]} | option_cells(row | {"fair_points": row["points"]}) | noise

    rules = (row for row in records(result.stat_values) if row["is_rule"])
    return table_of("What each special rule adds to a unit's price", map(cells, rules), 2)


def _may_be_nothing(row: Row) -> bool:
    """A change that altered no fight has an interval of no width, and is known to be worth 0."""
    return bool(row["low"] <= 0 <= row["high"] and row["low"] < row["high"])


def left_off_line(count: int) -> str:
    return say("Rows left off: {count}. The balance command gives them all.", count=count)


IN_THE_OVERVIEW = (
    *(options, matchups, lopsided, cycles, dominated),
    *(teams, commanders, free_extras, factions, standings, stat_values),
)
TABLES = {table.__name__: table for table in (units, variants, doctrines, *IN_THE_OVERVIEW)}


def overview(result: Balance) -> Iterator[tuple[str, Table, int]]:
    """The tables after the prices, each with its name and the number of rows that were left off."""
    for name in (table.__name__ for table in IN_THE_OVERVIEW if len(getattr(result, table.__name__))):
        table = TABLES[name](result)
        whole = name in ("options", "stat_values") and not result.basis.is_long
        whole |= name == "matchups" and len(table.rows) <= LARGEST_GRID
        rows = table.rows if whole else table.rows[: 0 if name == "matchups" else MOST_ROWS]
        yield name, table._replace(rows=rows), len(table.rows) - len(rows)
    if result.stat_values["is_rule"].any():
        yield "stat_values", rule_values(result), 0
