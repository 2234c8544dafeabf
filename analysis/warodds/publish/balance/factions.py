"""Faction against faction, in sentences and tables. A lead that is within its noise names no winner."""

from collections.abc import Iterator

from warodds.balance import Balance, Difference
from warodds.language import phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import Row, records

MOST_PAIRS = 6
STANDINGS = phrase(
    "Uneven against the field beyond noise: {uneven} of {all} factions. Scores run from {weakest} to {strongest}."
)


def faction_name(name: str | None) -> str:
    return figures.text_or(name, say("(no faction)"))


def most_uneven_first(result: Balance) -> list[Row]:
    return sorted(records(result.factions), key=lambda row: (not row["clear"], -abs(row["score"] - 0.5)))


def ahead(row: Row, prefix: str = "") -> str:
    """On average, or with the prefix `best_`, between their best teams."""
    if figures.is_blank(row[f"{prefix}score"]):
        return figures.BLANK
    return faction_name(row["a" if row[f"{prefix}score"] > 0.5 else "b"]) if row[f"{prefix}clear"] else say("neither")


def faction_findings(result: Balance) -> Iterator[str]:
    if result.standings["clear"].any():
        ends = {
            end: f"{faction_name(row['faction'])} ({figures.score(row['score'])})"
            for end, row in zip(("strongest", "weakest"), records(result.standings.iloc[[0, -1]]), strict=True)
        }
        counts = {"uneven": int(result.standings["clear"].sum()), "all": len(result.standings)}
        yield say(STANDINGS, **counts, **ends)
    rows = most_uneven_first(result)
    shown = rows if len(rows) <= MOST_PAIRS else [row for row in rows[:MOST_PAIRS] if row["clear"]]
    yield from (" ".join([_on_average(row), *_with_best_teams(row)]) for row in shown)
    if len(shown) < len(rows):
        counts = {"uneven": sum(row["clear"] for row in rows), "all": len(rows)}
        yield say("Uneven beyond noise: {uneven} of {all} pairs of factions.", **counts)


def _on_average(row: Row) -> str:
    a, b, score, low, high = (row[name] for name in ("a", "b", "score", "low", "high"))
    if row["clear"] and score < 0.5:
        a, b, score, low, high = b, a, 1 - score, 1 - high, 1 - low
    names = {"a": faction_name(a), "b": faction_name(b)}
    if not row["clear"]:
        return say("{a} against {b}: even in the average matchup, within its noise.", **names)
    sentence = phrase("{a} against {b}: ahead, with {score} ({interval}) in the average matchup.")
    return say(sentence, score=figures.score(score), interval=figures.score_range(low, high), **names)


def _with_best_teams(row: Row) -> Iterator[str]:
    if figures.is_blank(row["best_score"]):
        return
    if row["best_clear"]:
        score = figures.score(max(row["best_score"], 1 - row["best_score"]))
        yield say("Between their best lists, {score} for {name}.", name=ahead(row, "best_"), score=score)
    else:
        yield say("Their best lists are even, within the noise.")


def faction_changes(result: Difference) -> list[str]:
    """Each is told of the faction that gained."""
    changed = sorted((row for row in records(result.factions) if row["changed"]), key=lambda row: -abs(row["change"]))
    lines = []
    for row in changed[:MOST_PAIRS]:
        a, b, old, new = (row[name] for name in ("a", "b", "old_score", "new_score"))
        if new < old:
            a, b, old, new = b, a, 1 - old, 1 - new
        scores = f"from {figures.score(old)} to {figures.score(new)}"
        lines.append(f"{faction_name(a)} against {faction_name(b)}: the average matchup rises {scores}.")
    return lines
