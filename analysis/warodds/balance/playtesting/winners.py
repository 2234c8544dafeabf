"""Who won, as people type it: a side, a draw, a player, a team, its faction, or the scores."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from warodds.balance.playtesting.columns import PLAYER_WORDS, PLAYERS, SIDES, column_named
from warodds.battles.battle_rules import Teams
from warodds.battles.teams import Team
from warodds.battles.victory import Winner
from warodds.errors import listed
from warodds.rosters.values import CellError
from warodds.sheets.notation import POINTS, AmbiguousNumberError, folded, typed_number, words

DRAWS = {"draw", "drawn", "d", "tie", "tied", "x", "=", "pareggio", "pari", "patta", "remis"}
WINS = re.compile(r"(?:vince|ha vinto|vittoria(?: di)?|wygrywa|wygrala?) (.+)|(.+) (?:wins?|won|victory|vince|wygrywa)")
SCORE = r"\d{1,9}(?:[.,]\d{1,2})?"
SCORED_IN = {*POINTS, "vp", "vps", "pv", "pz"}
BOTH_SCORES = re.compile(rf"({SCORE}) *[-:\N{{EN DASH}}] *({SCORE})")
GIVE = "Give A, B or draw, or the winner's name or list as it stands in this row."


def read_winner(
    text: str, teams: Teams | None, players: tuple[str | None, ...], team_in: Callable[[str], Team[Any] | None]
) -> Winner | None:
    """Every reading of it must agree. None if the `teams` could not be read, and it may be one of them."""
    wins = WINS.fullmatch(folded(text).rstrip(".!"))
    for typed in (text, *([wins[1] or wins[2]] if wins else [])):
        readings = dict[str, Winner](
            [*_as_a_word(typed, players), *(_as_a_team(typed, teams, team_in(typed)) if teams else ())]
        )
        if len(set(readings.values())) > 1:
            raise CellError(f"It may mean {listed(readings)}. {_way_out(readings)}")
        if readings:
            return next(iter(readings.values()))
    if scores := BOTH_SCORES.fullmatch(text):
        return winner_by(*map(read_score, scores.groups()))
    if teams or not team_in(text):
        raise CellError(f"It names neither side. {GIVE}")
    return None


def read_score(text: str) -> float:
    with suppress(AmbiguousNumberError):
        if (score := typed_number(text, SCORED_IN, decimal_mark="")) is not None:
            return score
    raise CellError("Give this side's score as a number, with no mark for thousands or footnotes.")


def winner_by(a: float, b: float) -> Winner:
    return Winner.DRAW if a == b else Winner.A if a > b else Winner.B


def _way_out(readings: dict[str, Winner]) -> str:
    return "Give 'draw', 'side A' or 'side B'." if Winner.DRAW in readings.values() else "Give 'side A' or 'side B'."


def _as_a_word(text: str, players: tuple[str | None, ...]) -> Iterator[tuple[str, Winner]]:
    """`Player 1` is only ever a name. `Player A` is a side, unless it might be a name too."""
    word, column = folded(text).rstrip(".!"), column_named(text)
    is_lettered = not any(map(str.isdigit, word)) and not any(column_named(each or "") for each in players)
    if word in DRAWS:
        yield "a draw", Winner.DRAW
    for side, player in enumerate(players):
        if column == SIDES[side] or word == str(side + 1) or (column == PLAYERS[side] and is_lettered):
            yield f"side {SIDES[side].upper()}", Winner(side)
        if player and folded(player).rstrip(".!") in (word, *(f"{each} {word}" for each in PLAYER_WORDS.split())):
            yield f"the player of side {SIDES[side].upper()}", Winner(side)


def _as_a_team(text: str, teams: Teams, typed: Team[Any] | None) -> Iterator[tuple[str, Winner]]:
    """A unit's name alone stands for a team of that one kind, unless some team is just that one model."""
    for side, team in enumerate(teams):
        is_kind = typed is not None and len(typed) == 1 and typed not in teams and typed.kinds == team.kinds
        if typed == team or is_kind:
            yield f"the list of side {SIDES[side].upper()}", Winner(side)
        if words(text) and {words(unit.faction) for unit in team.kinds if unit.faction} == {words(text)}:
            yield f"the faction of side {SIDES[side].upper()}", Winner(side)
