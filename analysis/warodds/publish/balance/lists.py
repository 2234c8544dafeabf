"""What `lists` prints, and what `rebalance` says of the best list."""

from collections.abc import Iterator

from warodds.balance import Lists, Rebalance
from warodds.balance.teams.final_scores import EXPLOIT
from warodds.language import all_of, counted, phrase, say
from warodds.publish.balance import figures, sentences
from warodds.publish.balance.documents import document_of, records_of
from warodds.publish.balance.factions import faction_name
from warodds.publish.balance.sentences import Row, records, some
from warodds.publish.balance.tables import score_cells, table_of
from warodds.publish.blocks import Block, Paragraph, Printout, Table, paragraphs
from warodds.questions import numbers

MOST_ROWS, MOST_NAMED = 30, 4
STRONGEST = phrase("The strongest list found at {budget} points is {team}, which scores {score} against the field.")
BEST_REPLY = phrase("The best reply found at {budget} points to {against} is {team}, which scores {score}.")
UNSETTLED = phrase("New lists were still winning after {rounds} rounds of replies, so the mix is rough.")
NO_PAIR = phrase("Of {count} pairs of units that were tried, none is clearly worth more together than apart.")
A_PAIR = phrase("{a} and {b} are worth more together than apart, by {effect} percentage points of score.")
NOT_SEARCHED = phrase("Only the strongest factions were searched. Factions left out: {count}.")
PLACES = {"always": phrase("nearly all"), "sometimes": phrase("some"), "never": phrase("none")}
NOTES = {
    "lists": phrase(
        "Score: wins plus half the draws, against random armies of the same points. The mix: how often to bring each "
        "list so that no list that was found beats you. Every unit plays as it does for the prices."
    ),
    "replies": phrase("Score: wins plus half the draws. Every unit plays as it does for the prices."),
    "units": phrase(
        "A list is strong if it is within 3 percentage points of its faction's best, and 10 of the best of all. "
        "At its turning price, the best list with a unit is as good as the best without it."
    ),
    "pairs": phrase(
        "Together adds: the percentage points of score that one unit adds beside the other, over what it adds "
        "without it, at fair points. These are the likeliest pairs, measured again on fresh fights."
    ),
}


def lists_printout(result: Lists, show: str | None = None) -> Printout:
    """`show` names one table for people, who then get it whole, and for CSV."""
    blocks: list[Block] = [Paragraph([headline(result)], strong=True), *paragraphs(findings(result))]
    for name, table, notes in tables(result, whole=bool(show)):
        blocks += [table, *paragraphs(notes)] if show in (None, name) else []
    rows = records_of(getattr(result, show or "lists"), result.basis)
    return Printout([*blocks, Paragraph(sentences.basis_lines(result.basis))], document_of(result), rows)


def headline(result: Lists) -> str:
    best = max(records(result.lists), key=lambda row: row["score"])
    told = {"budget": figures.own_points(result.budget), "team": best["team"], "score": scored(best)}
    return say(BEST_REPLY, against=result.against, **told) if result.against else say(STRONGEST, **told)


def findings(result: Lists) -> list[str]:
    lines = [] if result.against else [*_on_the_mix(result)]
    lines += [*_on_units(result), *_on_pairs(result)]
    if unplayed := list(dict.fromkeys(result.lists["not_played"].dropna())):
        lines.append(say("Not played: {names}.", names=some(unplayed)))
    return lines + [say(NOT_SEARCHED, count=result.factions_not_searched)] * bool(result.factions_not_searched)


def tables(result: Lists, *, whole: bool = False) -> Iterator[tuple[str, Table, list[str]]]:
    """Each with its name, and the notes that go under it."""
    if result.against:
        table = table_of(say("The best replies"), map(_reply_cells, records(result.lists)), 2)
        yield "lists", table, [say(NOTES["replies"])]
    else:
        table = table_of(say("The strong lists"), map(_list_cells, records(result.lists)), 2)
        yield "lists", table, [say(NOTES["lists"])]
    if whole or (len(result.factions) > 1 and not result.against):
        yield "factions", table_of(say("Each faction's place"), map(_faction_cells, records(result.factions)), 2), []
    units = result.units if whole else result.units.dropna(subset="picked")
    shown = units if whole or len(units) <= MOST_ROWS else units[:MOST_ROWS]
    notes = [say(NOTES["units"]), *sentences.unit_notes(result.units.assign(caveat=None), some)]
    notes += [say("Rows left off: {count}.", count=len(units) - len(shown))] * (len(shown) < len(units))
    yield "units", table_of(say("What the strong lists pick"), map(_unit_cells, records(shown)), 2), notes
    if whole or result.pairs["clear"].any():
        table = table_of(say("Pairs of units"), map(_pair_cells, records(result.pairs)), 2)
        yield "pairs", table, [say(NOTES["pairs"])]


def _on_the_mix(result: Lists) -> Iterator[str]:
    """Only what holds at the low end of its interval, since shares move from run to run."""
    mix = list(records(result.lists[result.lists["share"] > 0]))
    if mix[0]["share_low"] > 0.5:
        yield (
            say("Nothing that was found beats {team}.", team=mix[0]["team"])
            if len(mix) == 1
            else say("The mix that is left is mostly {team}.", team=mix[0]["team"])
        )
    else:
        yield say("No one list is safe. The mix that is left has {count} lists.", count=len(mix))
    if not result.settled:
        yield say(UNSETTLED, rounds=result.rounds)
    behind = result.factions[(result.factions["mix_high"] < 0.47) & (result.factions["share_high"] < 0.05)]
    if len(behind):
        named = (f"{faction_name(row['faction'])} ({figures.score(row['against_mix'])})" for row in records(behind))
        yield say("Left out of the mix, with the best score against it: {factions}.", factions=some(named))


def _on_units(result: Lists) -> Iterator[str]:
    def named(row: Row, sentence: str) -> str:
        if figures.is_blank(row["turning_points"]) or not row["turning_points"]:
            return str(row["name"])
        return say(sentence, name=row["name"], points=figures.points(row["turning_points"], row["points"]))

    gaps = (result.units["turning_points"] / result.units["points"] - 1).abs()
    farthest_first = result.units.loc[gaps.sort_values(ascending=False, kind="stable").index]
    for place, sentence, each in (
        ("always", phrase("In nearly every strong list: {names}."), phrase("{name} (would leave at {points})")),
        ("never", phrase("In no strong list: {names}."), phrase("{name} (would enter at {points})")),
    ):
        if len(own := farthest_first[farthest_first["place"] == place]):
            yield say(sentence, names=some(named(row, each) for row in records(own)))


def _on_pairs(result: Lists) -> Iterator[str]:
    for row in records(result.pairs[result.pairs["clear"].astype(bool)][:MOST_NAMED]):
        yield say(A_PAIR, a=row["a"], b=row["b"], effect=figures.points(100 * row["effect"], 100))
    if result.pairs_tried and not result.pairs["clear"].any():
        yield say(NO_PAIR, count=counted(result.pairs_tried))


def scored(row: Row) -> str:
    return f"{figures.score(row['score'])} ({figures.score_range(row['low'], row['high'])})"


def _reply_cells(row: Row) -> dict[str, str]:
    names = {say("list"): row["team"], say("faction"): figures.text_or_blank(row["faction"])}
    return names | {say("points"): figures.points(row["points"])} | score_cells(row, say("score"))


def _list_cells(row: Row) -> dict[str, str]:
    return _reply_cells(row) | _share_cells(row) | {say("against the mix"): figures.score(row["against_mix"])}


def _share_cells(row: Row) -> dict[str, str]:
    span = figures.score_range(row["share_low"], row["share_high"]) if row["share"] else figures.BLANK
    return {say("share of the mix"): figures.portion(row["share"]), say("95% interval") + " ": span}


def _faction_cells(row: Row) -> dict[str, str]:
    names = {say("faction"): faction_name(row["faction"]), say("its best reply"): row["team"]}
    score = {
        say("score"): figures.score(row["against_mix"]),
        say("95% interval"): figures.score_range(row["mix_low"], row["mix_high"]),
    }
    return names | score | _share_cells(row)


def _unit_cells(row: Row) -> dict[str, str]:
    return {
        say("unit"): row["name"],
        say("in strong lists"): say(PLACES[row["place"]]) if row["place"] in PLACES else figures.BLANK,
        say("picked"): figures.portion(row["picked"]),
        say("points"): figures.points(row["points"]),
        say("turning price"): figures.points(row["turning_points"], row["points"]),
        say("95% interval"): figures.point_range(row["low"], row["high"], row["points"]),
    }


def _pair_cells(row: Row) -> dict[str, str]:
    effect = figures.change(row["effect"], 1) if row["clear"] else say("within noise")
    span = figures.change_range(row["low"], row["high"], 1)
    return {say("unit"): row["a"], say("with"): row["b"], say("together adds"): effect, say("95% interval"): span}


def curb_lines(result: Rebalance) -> Iterator[str]:
    before, after = result.best_list, result.best_list_after
    if not before:
        return
    budget = figures.own_points(result.budget or 0)
    yield f"At the new points, the strongest list found at {budget} is {before['team']}."
    yield f"It scores {scored(before)} against the field."
    if before["not_played"]:
        yield f"No change is suggested, since it has rules that were not played: {before['not_played']}."
    elif after:
        yield f"To bring that down, {all_of(map(_change, records(result.changes)))}. The file has none of this."
        yield f"The strongest is then {after['team']}, which scores {scored(after)} on fresh fights."
    if (after or before)["exploit"]:
        yield f"No small changes were found that bring it under {numbers.share(EXPLOIT)}."


def _change(row: Row) -> str:
    if row["column"] == "max":
        return f"give {row['name']} a max of {row['new']:g}"
    return f"raise {row['name']} from {figures.own_points(row['old'])} to {figures.own_points(row['new'])}"
