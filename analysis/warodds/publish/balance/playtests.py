"""What `playtests` prints."""

from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from warodds.balance import Playtests
from warodds.balance.playtesting.confounding import A_HABIT
from warodds.publish.balance import figures, playtest_findings
from warodds.publish.balance.documents import document_of, plain
from warodds.publish.balance.playtest_findings import signed, signed_range
from warodds.publish.balance.sentences import Row, house_rules_in, records
from warodds.publish.balance.tables import table_of
from warodds.publish.blocks import Block, Paragraph, Printout, Table
from warodds.publish.captions import house_rules_column

MOST_GAMES_SHOWN, SURPRISES = 20, 5
EVERY_GAME = "The games, with the model's chances"
IN_BRIEF, IN_FULL = ("a", "b", "scenario"), ("date", "a", "b", "scenario", "player_a", "player_b", "notes")
WINNERS = {"a": "A", "b": "B", "draw": "draw"}


def playtests_printout(result: Playtests, show: str | None = None) -> Printout:
    """`show` names one table for people and for CSV. JSON always has them all."""
    blocks = [TABLES[show](result)] if show else list(_overview(result))
    footer = Paragraph(list(playtest_findings.footer(result)))
    return Printout([*blocks, footer], _document(result), _csv(getattr(result, show or "units"), result))


def _overview(result: Playtests) -> Iterator[Block]:
    yield Paragraph([f"{result.source}: {playtest_findings.headline(result)}"], strong=True)
    if result.prediction:
        if findings := list(playtest_findings.findings(result)):
            yield Paragraph(findings)
        yield Paragraph(list(playtest_findings.prediction_lines(result.prediction)))
        yield _units(result)
        if notes := list(playtest_findings.unit_notes(result)):
            yield Paragraph(notes)
    if len(result.players):
        yield _players(result)
    if len(result.next_games):
        yield _next_games(result)
    if result.games > MOST_GAMES_SHOWN:
        yield _games("The greatest surprises", result.log.nsmallest(SURPRISES, "chance_of_result"), IN_BRIEF)
        yield Paragraph([f"To see all {result.games:,} games, give --show log."])
    elif result.games:
        yield _games(EVERY_GAME, result.log, IN_BRIEF)


def _units(result: Playtests) -> Table:
    def cells(row: Row) -> dict[str, str]:
        return {
            **{"unit": row["name"], "verdict": _verdict(row), "games": str(row["games"])},
            **{"scored": _share(row["score"]), "expected": figures.score(row["expected"])},
            **{"points": figures.own_points(row["points"]), "fair points": figures.points(row["fair_points"])},
            **{"effect": signed(row["effect"], row), "95% interval": signed_range(row)},
            "more games": f"{row['more_games']:,.0f}" if 0 < row["more_games"] < float("inf") else figures.BLANK,
        }

    return table_of("Units, with effects in points", map(cells, records(result.units)), 2)


def _verdict(row: Row) -> str:
    if row["or_its_player"]:
        return f"{row['verdict']}, or its player is"
    if row["settled"]:
        return str(row["verdict"]).replace("-", " ")
    if not figures.is_blank(row["not_played"]):
        return "not wholly played"
    return "not told apart" if row["confounded_with"] and row["games"] >= A_HABIT else "too few to tell"


def _players(result: Playtests) -> Table:
    def cells(row: Row) -> dict[str, str]:
        return {
            **{"player": row["name"], "games": str(row["games"])},
            **{"scored": _share(row["score"]), "expected": figures.score(row["expected"])},
            **{
                "strength": figures.score(row["strength"]),
                "95% interval": figures.score_range(row["low"], row["high"]),
            },
        }

    title = "Players, whose strength is their score in an even game against an average one"
    return table_of(title, map(cells, records(result.players)), 1)


def _next_games(result: Playtests) -> Table:
    def cells(row: Row) -> dict[str, str]:
        points = {f"{side.upper()}'s points": row[f"points_{side}"] for side in "ab"}
        return {
            **{"a": row["a"], "b": row["b"], "scenario": row["scenario"], "tests": row["teaches"]},
            **{name: figures.own_points(each) for name, each in points.items() if has_points},
            "A wins": figures.score(row["chance_a"]),
        }

    has_points = result.next_games["points_a"].notna().any()
    title = (
        "The games that would teach the most: near even in the model, whatever the points. Repeat them, swapping armies"
    )
    return table_of(title, map(cells, records(result.next_games)), 4)


def _log(result: Playtests) -> Table:
    return _games(EVERY_GAME, result.log, IN_FULL)


def _games(title: str, log: pd.DataFrame, columns: Sequence[str]) -> Table:
    """Columns that the log leaves blank are left out."""
    texts = [name for name in columns if log[name].notna().any()]
    chances = {"A wins": "chance_a", "B wins": "chance_b"} | (
        {"draw": "chance_draw"} if log["chance_draw"].any() else {}
    )

    def cells(row: Row) -> dict[str, str]:
        return {
            "row": str(row["row"]),
            **{name.replace("_", " "): figures.text_or_blank(row[name]) for name in texts},
            "winner": WINNERS[row["winner"]],
            **{heading: figures.score(row[name]) for heading, name in chances.items()},
        }

    return table_of(title, map(cells, records(log)), len(texts) + 2)


def _share(observed: float) -> str:
    """Unlike a simulated share, that of real games can be all or none."""
    return f"{observed:.0%}"


TABLES: dict[str, Callable[[Playtests], Table]] = {
    "units": _units,
    "log": _log,
    "players": _players,
    "next_games": _next_games,
}


def _document(result: Playtests) -> Row:
    return {name: value for name, value in document_of(result).items() if name != "tolerance"}


def _csv(table: pd.DataFrame, result: Playtests) -> list[Row]:
    basis = result.basis
    run = basis.rulings | {"trials": basis.trials, "seed": basis.seed} | house_rules_column(house_rules_in(basis))
    flat = ({n: "; ".join(v) if isinstance(v, list) else v for n, v in row.items()} for row in plain(table))
    return [row | {name: value for name, value in run.items() if name not in row} for row in flat]
