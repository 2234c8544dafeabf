"""What `diff` tells people."""

from collections.abc import Iterator

from warodds.balance import Difference
from warodds.errors import listed
from warodds.publish.balance import figures, sentences, tables
from warodds.publish.balance.factions import faction_changes, faction_name
from warodds.publish.balance.sentences import Row, records
from warodds.publish.blocks import Block, Paragraph, Table, paragraphs

NOISE = "within noise"


def difference_blocks(result: Difference) -> list[Block]:
    shown = [table for table in _tables(result) if table.rows]
    basis = [*sentences.basis_lines(result.old), *sentences.changed_rulings(result.old, result.new)]
    return [
        Paragraph([_count_of_changes(result)], strong=True),
        *paragraphs(faction_changes(result), list(_list_changes(result))),
        *shown,
        Paragraph([*_notes(result, shown), *basis]),
    ]


def _list_changes(result: Difference) -> Iterator[str]:
    def named(row: Row) -> str:
        old, new = (figures.portion(row[each]) for each in ("old_picked", "new_picked"))
        return f"{row['name']} (from {old} of them to {new})"

    for change, heading in (("enters", "Into the strong lists"), ("leaves", "Out of the strong lists")):
        if rows := list(records(result.lists[result.lists["change"] == change])):
            yield f"{heading}: {listed(map(named, rows), 'and')}."
    if len(result.lists) and result.lists["change"].isna().all():
        yield "No unit enters or leaves the strong lists, beyond noise."


def _notable_units(result: Difference) -> Iterator[Row]:
    return records(result.units[result.units["changed"] | result.units["edit"].notna()])


def _tables(result: Difference) -> Iterator[Table]:
    yield tables.table_of("Fair points", map(_price_change, _notable_units(result)), 2)
    options = (row for row in records(result.options) if row["changed"] or not figures.is_blank(row["edit"]))
    yield tables.table_of("Options, with changes in points", map(_option_change, options), 3)
    are_few = len(result.factions) <= tables.MOST_ROWS
    pairs = (row for row in records(result.factions) if are_few or row["changed"] or figures.is_blank(row["change"]))
    yield tables.table_of("Faction against faction, with changes in percentage points", map(_faction_change, pairs), 2)
    matchups = sorted((row for row in records(result.matchups) if row["changed"]), key=lambda row: -abs(row["change"]))
    yield tables.table_of("Matchups, with changes in percentage points", map(_matchup_change, matchups), 2)


def _notes(result: Difference, shown: list[Table]) -> Iterator[str]:
    yield from (
        f"{row['name']}: {row['reason']}" for row in _notable_units(result) if not figures.is_blank(row["reason"])
    )
    kept = "Units whose stats are unchanged keep their doctrines."
    if result.old.players:
        kept = "The same players play both."
    if result.old.players != result.new.players:
        kept = "The table or its scenarios changed, so the players trained on."
    yield f"New prices are on the old scale. {kept}"
    if (result.old.is_long or result.new.is_long) and result.matchups.empty:
        yield "In so long a roster, matchups and factions are compared only with --every-matchup."
    if result.new.army and len(result.matchups):
        yield "Matchups are between armies of one kind, which ignore the game's rules for a legal army."
    if len(result.factions):
        yield "A faction's score is the average of its units' matchups against the other's."
    if any(row[-2] == NOISE for table in shown for row in table.rows):
        yield (
            f"A change is within noise if it is under {result.smallest_change:.0%}, "
            "or if chance could explain it among so many comparisons."
        )


def _count_of_changes(result: Difference) -> str:
    prices = result.units[result.units["changed"] | result.units["change"].notna()]
    compared = {"prices": prices, "options": result.options, "matchups": result.matchups}
    compared["pairs of factions"] = result.factions.dropna(subset="change")
    counts = (
        f"{rows['changed'].sum()} of {len(rows)} {name}"
        for name, rows in compared.items()
        if len(rows) or name == "prices"
    )
    return f"Changed beyond noise: {listed(counts, 'and')}."


def _change_text(row: Row, text: str) -> str:
    if row["changed"] or figures.is_blank(row["change"]):
        return text
    return "none" if row["low"] == row["high"] == 0 else NOISE


def _price_change(row: Row) -> dict[str, str]:
    return {
        **{"unit": row["name"], "edit": figures.text_or_blank(row["edit"])},
        **{age: figures.points(row[f"{age}_fair_points"]) for age in ("old", "new")},
        **{
            "change": _change_text(row, figures.change(row["change"], 1)),
            "95% interval": figures.change_range(row["low"], row["high"], 1),
        },
    }


def _option_change(row: Row) -> dict[str, str]:
    names = {"unit": row["unit"], "option": row["option"], "edit": figures.text_or_blank(row["edit"])}
    points = {name.removesuffix("_fair_points"): row[name] for name in ("old_fair_points", "new_fair_points")}
    interval = {"95% interval": figures.point_range(row["low"], row["high"], 10)}
    return (
        names
        | {n: figures.points(p, 10) for n, p in points.items()}
        | {"change": _change_text(row, figures.points(row["change"], 10))}
        | interval
    )


def _matchup_change(row: Row) -> dict[str, str]:
    return {"unit": row["a"], "against": row["b"]} | _score_change(row, 0)


def _faction_change(row: Row) -> dict[str, str]:
    return {"faction": faction_name(row["a"]), "against": faction_name(row["b"])} | _score_change(row, 1)


def _score_change(row: Row, decimals: int) -> dict[str, str]:
    return {
        **{f"{age} score": figures.score(row[f"{age}_score"]) for age in ("old", "new")},
        "change": _change_text(row, figures.change(row["change"], decimals)),
        "95% interval": figures.change_range(row["low"], row["high"], decimals),
    }
