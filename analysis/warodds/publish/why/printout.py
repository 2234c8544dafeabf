"""The tables of `why`."""

from collections.abc import Callable, Iterator

import pandas as pd

from warodds.balance import Why
from warodds.language import phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.documents import document_of, plain
from warodds.publish.balance.sentences import Row, records
from warodds.publish.balance.tables import table_of
from warodds.publish.blocks import Block, Paragraph, Printout, Table, paragraphs
from warodds.publish.captions import house_rules_column
from warodds.publish.why import sentences
from warodds.publish.why.sentences import amount
from warodds.questions.situation import teams_in

MOST_ROUNDS = 12
NOTES = {
    "units": phrase(
        "Figures are for an average fight, and for all the units of a kind together. Idle: activations in which it did "
        "not move, attack or hold an objective."
    ),
    "sides": phrase("This battle shows only how many each side has left, so damage is in units."),
    "weapons": phrase("Used: the share of its bearers that attack with it at least once."),
    "rules": phrase("Times: the attacks and tests in which it applied. One that is always in force has no count."),
    "rounds": phrase(
        "Decided: over, or the winner's chance is 90% or more from then on. Ahead: in the score, or else in the share "
        "of its strength that is left."
    ),
    "scenarios": phrase(
        "Going first and side A's place: the score of whichever list has it. An edge of over 5 percentage points, "
        "beyond the noise, is unfair."
    ),
}


def why_printout(result: Why, show: str | None = None) -> Printout:
    """`show` names one table for people, who then get it whole, and for CSV."""
    blocks: list[Block] = [Paragraph([sentences.headline(result)], strong=True), Paragraph(sentences.findings(result))]
    for name, table, notes in tables(result, whole=bool(show)):
        blocks += [table, *paragraphs(notes)] if show == name or (table.rows and not show) else []
    first = result.odds[0]
    situation = first.situation
    inputs = {name: value for name, value in first.inputs.items() if name not in ("a", "b") or not result.is_review}
    run = {"trials": result.trials, "seed": first.seed}
    stated = {"game": situation.game, **situation.stated_roster, "inputs": inputs, "rulings": first.rulings, **run}
    stated["house_rules"] = [each._asdict() for each in situation.house_rules]
    stated["not_played"] = list(dict.fromkeys(name for each in result.odds for name in each.situation.not_played))
    stated |= {} if result.is_review else {"tactics": situation.tactics, **teams_in([situation])}
    settings = first.rulings | run | house_rules_column(situation.house_rules) | situation.stated_roster
    rows = [row | settings for row in plain(getattr(result, show or ("scenarios" if result.is_review else "units")))]
    document = stated | document_of(result, "odds", "places")
    return Printout([*blocks, Paragraph(sentences.footer(result))], document, rows)


def tables(result: Why, *, whole: bool = False) -> Iterator[tuple[str, Table, list[str]]]:
    """Each with its name, and the notes that go under it."""

    def table(title: str, frame: pd.DataFrame, cells: Callable[[Row], dict[str, str]], text_columns: int) -> Table:
        rows = list(map(cells, records(frame)))
        filled = {heading for row in rows for heading, cell in row.items() if cell != figures.BLANK}
        return table_of(
            title, ({name: cell for name, cell in row.items() if name in filled} for row in rows), text_columns
        )

    by_side = result.units["activations"].isna().all()
    yield (
        "units",
        table(say("Unit by unit"), result.units, _unit_cells, 2),
        [say(NOTES["sides" if by_side else "units"])],
    )
    damage = result.damage if whole or len(result.units) > 2 else result.damage[:0]
    damage = damage if whole else damage[damage["damage"] >= damage["damage"].sum() / 50]
    yield "damage", table(say("Who hurts whom"), damage, _damage_cells, 3), []
    yield "weapons", table(say("Weapons"), result.weapons, _weapon_cells, 3), [say(NOTES["weapons"])]
    yield "rules", table(say("Special rules"), result.rules, _rule_cells, 3), [say(NOTES["rules"])]
    rounds = result.rounds if whole else _main_rounds(result.rounds)
    yield "rounds", table(say("After each round"), rounds, _round_cells(result), 1), [say(NOTES["rounds"])]
    yield "endings", table(say("How it ends"), result.endings, _ending_cells, 1), []
    yield (
        "scenarios",
        table(say("By scenario"), result.scenarios, _scenario_cells(result), 1),
        [say(NOTES["scenarios"])],
    )


def _main_rounds(rounds: pd.DataFrame) -> pd.DataFrame:
    """Of many, every few."""
    shown = sentences.usual_rounds(rounds)
    return shown[::-1][:: -(-len(shown) // MOST_ROUNDS)][::-1]


def _named(row: Row) -> dict[str, str]:
    return {say("side"): row["side"].upper(), say("unit"): row["name"]}


def _unit_cells(row: Row) -> dict[str, str]:
    return _named(row) | {
        say("count"): str(row["count"]),
        say("points"): figures.own_points(row["points"]),
        say("damage dealt"): amount(row["damage_dealt"]),
        say("damage taken"): amount(row["damage_taken"]),
        say("from friends"): amount(row["friendly_fire"]) if row["friendly_fire"] >= 0.005 else figures.BLANK,
        say("survives"): figures.score(row["survival"]) if row["damage_taken"] or row["activations"] else figures.BLANK,
        say("on objectives"): figures.score(row["on_objective"]),
        say("idle"): figures.score(row["idle"]),
    }


def _damage_cells(row: Row) -> dict[str, str]:
    return _named(row) | {
        say("target"): f"{row['target_side'].upper()} {row['target']}",
        say("damage"): amount(row["damage"]),
    }


def _weapon_cells(row: Row) -> dict[str, str]:
    used = {
        say("attacks"): amount(row["attacks"]),
        say("damage"): amount(row["damage"]),
        say("used"): figures.score(row["used"]),
    }
    return _named(row) | {say("weapon"): row["weapon"]} | used


def _rule_cells(row: Row) -> dict[str, str]:
    return _named(row) | {say("rule"): row["rule"], say("times"): amount(row["times"])}


def _round_cells(result: Why) -> Callable[[Row], dict[str, str]]:
    """In a pool of scenarios, some may have no score."""
    has_score = result.rounds[["a_score", "b_score"]].to_numpy().any()

    def cells(row: Row) -> dict[str, str]:
        shares = {say("decided"): "decided", say("over"): "over"}
        for name, heading in (("ahead", phrase("{side} ahead")), ("left", phrase("{side} has left"))):
            shares |= {say(heading, side=side.upper()): f"{side}_{name}" for side in "ab"}
        scores = {say("{side}'s score", side=side.upper()): amount(row[f"{side}_score"]) for side in "ab" if has_score}
        return (
            {say("round"): str(row["round"])}
            | {heading: figures.score(row[name]) for heading, name in shares.items()}
            | scores
        )

    return cells


def _ending_cells(row: Row) -> dict[str, str]:
    results = {say("{side} wins", side=side.upper()): figures.score(row[side]) for side in "ab"}
    return {
        say("ending"): say(sentences.ENDINGS[row["ending"]]),
        say("fights"): figures.portion(row["share"]),
        **results,
        say("draws"): figures.score(row["draw"]),
        say("rounds"): amount(row["rounds"]),
    }


def _scenario_cells(result: Why) -> Callable[[Row], dict[str, str]]:
    def cells(row: Row) -> dict[str, str]:
        return {
            say("scenario"): row["scenario"],
            **({} if result.is_review else {say("{side}'s score", side="A"): figures.score(row["score"])}),
            say("going first"): figures.score(row["first_player"]),
            say("95% interval"): figures.score_range(row["first_low"], row["first_high"]),
            say("A's place"): figures.score(row["side_a"]),
            say("95% interval") + " ": figures.score_range(row["side_low"], row["side_high"]),
            say("rounds"): amount(row["length"]),
            say("decided by half-time"): figures.score(row["decided_by_half"]),
            say("comebacks"): figures.score(row["comebacks"]),
            say("tie-break"): figures.score(row["by_tie_break"]),
        }

    return cells
