"""What a log of games shows, in sentences."""

from collections.abc import Iterator
from math import isfinite

import pandas as pd

from warodds.balance import Playtests
from warodds.balance.playtesting.prediction import Prediction
from warodds.battles.inputs import BEST
from warodds.errors import listed
from warodds.game import known_game
from warodds.publish.balance import figures
from warodds.publish.balance.players import player_lines
from warodds.publish.balance.sentences import Row, effort_line, house_rules_in, records, some
from warodds.publish.captions import rulings_line

OUTCOMES = {
    "as-expected": "So it called about as many as it should.",
    "worse": "That is fewer than luck explains: the players, or something that the model has wrong, must matter.",
    "better": "That is more than luck explains: an edge counts for more at your table than in the model.",
}
HIDDEN = "Its own score hides that, because of the company it kept, its opponents or its players."
TOGETHER = "They mostly come and go together."
MEANINGS = (
    "An effect is the points that a unit was worth at the table, less its fair points. The intervals hold for all "
    "units at once. More games are those that it still needs, in lists built around it. "
    "A score is wins plus half of draws."
)
NAME_THEM = "The log cannot tell which. Name the players in player_a and player_b before you change any points."
PLAYERS_NAMED = "The players' strength is allowed for."
NO_PLAYERS = "No players are named, so a unit that the better player favours will look stronger."


def headline(result: Playtests) -> str:
    units, flagged, games = result.units, result.flagged, _counted(result.games, "game")
    if not result.games:
        return "No games yet. Add a row for each one that you play."
    if flagged["or_its_player"].any():
        return f"In {games}, {len(flagged)} of {len(units)} units, or their players, did not play as modelled."
    if len(flagged):
        return f"In {games}, {len(flagged)} of {len(units)} units did not play as modelled."
    if len(result.unexplained):
        return f"In {games} something did not play as modelled, but they cannot show what."
    if not units["settled"].any():
        return f"{games} {'is' if result.games == 1 else 'are'} too few to tell whether any unit plays as modelled."
    if units["settled"].all():
        return f"In {games}, all {len(units)} units played as modelled."
    return f"In {games}, {units['settled'].sum()} of {len(units)} units played as modelled. The rest are in doubt."


def findings(result: Playtests) -> Iterator[str]:
    for row in records(result.flagged):
        is_hidden = (row["score"] > row["expected"]) != (row["effect"] > 0)
        yield _flag_line(row) + f" {HIDDEN}" * is_hidden
    for row in records(result.unexplained):
        yield (
            f"{row['name']} may be {row['direction']} than modelled, or the cause may be {listed(row['rivals'])}. "
            "These games cannot tell them apart."
        )
    if result.flagged["or_its_player"].any():
        yield NAME_THEM
    elif len(result.flagged):
        yield "Check that the rules were played as modelled, and then change the points or the stats."
    yield from _enough_lines(result)


def _flag_line(row: Row) -> str:
    subject = f"{row['name']} (the unit, or whoever plays it)" if row["or_its_player"] else row["name"]
    line = f"{subject} is {row['verdict']} at the table: {signed(row['effect'], row)} points ({signed_range(row)})."
    if figures.is_blank(row["fair_points"]):
        return line
    fair, played = (rounded(row["fair_points"] + each, row) for each in (0, row["effect"]))
    costs = "" if figures.is_blank(row["points"]) else f" It costs {figures.own_points(row['points'])}."
    return f"{line} It played like {played} points, where the model says {fair}.{costs}"


def _enough_lines(result: Playtests) -> Iterator[str]:
    priced = result.units.dropna(subset="fair_points").sort_values("fair_points")
    size = f"out by {result.detect * 100:g}% of its worth"
    for row in records(priced.iloc[len(priced) // 2 :][:1]):
        size += f" ({rounded(result.detect * row['fair_points'], row)} points for {row['name']})"
    waiting = result.units["more_games"][result.units["more_games"] > 0]
    if waiting.empty:
        if result.units["settled"].all():
            yield f"There are enough games to show a unit that is {size}."
        return
    if isfinite(result.more_games):
        more = _counted(int(result.more_games), "more game")
        yield f"To show whether a typical unit in doubt is {size} would take about {more} like these."
    else:
        yield f"More games like these would hardly show whether a typical unit in doubt is {size}."
    if len(result.next_games) and isfinite(around := waiting.quantile(0.5, interpolation="lower")):
        yield f"In lists built around a unit, as below, it takes about {around:,.0f} for each."


def prediction_lines(prediction: Prediction) -> Iterator[str]:
    called, decided, span = prediction.called, prediction.decided, f"{prediction.low:,} to {prediction.high:,}"
    if decided:
        yield (
            f"The model's favourite won {called:,} of {_counted(decided, 'game')}, leaving aside draws and toss-ups. "
            f"A coin toss would get {decided / 2:,g}, and the model expects {prediction.expected:,.0f} ({span})."
        )
        coin = "It beats a coin toss." if prediction.beats_a_coin else "It has not been shown to beat a coin toss."
        yield f"{OUTCOMES[prediction.verdict]} {coin}"
    else:
        yield "No game had both a favourite and a winner, so the model has called none."
    if prediction.draws or prediction.expected_draws >= 1:
        yield f"Draws: {prediction.draws:,}, where the model expects {prediction.expected_draws:,.1f}."


def unit_notes(result: Playtests) -> Iterator[str]:
    units, said = result.units, set()
    for row in records(units):
        group = frozenset([row["name"], *row["confounded_with"]])
        if len(group) > 1 and group not in said:
            said.add(group)
            yield f"{row['name']} cannot be told apart from {some(row['confounded_with'])}. {TOGETHER}"
    for caveat, names in units.groupby("caveat", sort=False)["name"]:
        yield f"{some(names)}: {caveat}"
    yield from _unplayed_lines(result.log)
    if result.not_fielded:
        yield f"Not in any game: {some(result.not_fielded)}."


def _unplayed_lines(log: pd.DataFrame) -> Iterator[str]:
    if len(rows := log.dropna(subset="not_played")):
        where = f"{'row' if len(rows) == 1 else 'rows'} {some(map(str, rows['row']))}"
        yield f"In {where}, the model leaves out {some(dict.fromkeys(', '.join(rows['not_played']).split(', ')))}."


def footer(result: Playtests) -> Iterator[str]:
    basis = result.basis
    if result.games:
        yield MEANINGS
        yield PLAYERS_NAMED if len(result.players) else NO_PLAYERS
    if result.log["scenario"].isna().any():
        evenly = ", each as likely as another" * (len(result.usual_scenarios) > 1)
        yield f"Games that name no scenario are taken to be in the scenario {listed(result.usual_scenarios)}{evenly}."
    yield " ".join(filter(None, [basis.assumed, basis.left_out, basis.provenance]))
    if basis.unplayed_columns:
        yield f"Columns that hold numbers and are not played: {listed(basis.unplayed_columns, 'and')}."
    yield from player_lines(basis)
    method = [
        f"Every unit plays {basis.tactics} where it can." if basis.tactics != BEST and not basis.players else "",
        f"Both sides play as {basis.skill}s." if basis.skill else "",
        rulings_line(basis.rulings, known_game(basis.game).battle_rules.settings, house_rules_in(basis)),
        f"Simulated: {basis.trials:,} fights a unit and a matchup, seed {basis.seed}.",
        effort_line(basis),
    ]
    yield " ".join(filter(None, method))


def rounded(points: float, row: Row) -> str:
    """To about a fiftieth of the unit's worth, since no log gives more."""
    worth = abs(row["low"]) if figures.is_blank(row["fair_points"]) else row["fair_points"]
    return figures.points(points, 5 * worth)


def signed(points: float, row: Row) -> str:
    text = rounded(points, row)
    return f"+{text}" if float(text) > 0 else text


def signed_range(row: Row) -> str:
    return f"{signed(row['low'], row)} to {signed(row['high'], row)}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
