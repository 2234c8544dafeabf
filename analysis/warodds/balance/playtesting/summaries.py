"""A comparison as rows."""

from collections.abc import Iterator, Sequence
from math import expm1, inf, log1p, sqrt
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from warodds.balance.playtesting.chances import Chances
from warodds.balance.playtesting.comparison import Comparison
from warodds.balance.playtesting.confounding import A_HABIT
from warodds.balance.playtesting.effects import Effect, reach_for
from warodds.balance.playtesting.likelihood import PLAYER_SPREAD
from warodds.balance.playtesting.planning import NEARLY_EVEN, games_for, information_needed
from warodds.balance.playtesting.valuation import listed_points
from warodds.battles.teams import Team
from warodds.battles.victory import A, B
from warodds.errors import listed
from warodds.questions.inputs import label_of
from warodds.rosters.units import Unit

FEW_UNNAMED = 0.1
"""In a larger share of a unit's games, an unnamed player's skill could pass for its effect."""

Row = dict[str, Any]


class Standing(NamedTuple):
    """What the log says of a unit. It is `lacking` some information until it is settled, and `gains` some a game."""

    effect: Effect
    verdict: str
    lacking: float
    gains: float


def standings(comparison: Comparison, detect: float) -> dict[Unit, Standing]:
    return {unit: _standing(comparison, place, detect) for place, unit in enumerate(comparison.units)}


def _standing(comparison: Comparison, unit: int, detect: float) -> Standing:
    """More of the same would not part two units that keep together, but those of a game or two met by chance."""
    effects, evidence = comparison.effects, comparison.effects.evidence_on(unit)
    effect, is_flagged = effects.of(unit), effects.stands_out(unit)
    known, alone = (
        evidence.information(effects.overall, [unit], free).item() for free in (effects.allowed_for(unit), ())
    )
    is_settled = is_flagged or max(-effect.low, effect.high) <= log1p(detect)
    lacking = 0 if is_settled else max(information_needed(detect, effects.reach) - known, 0)
    if _confounded_with(comparison, unit):
        known = alone if np.count_nonzero(evidence.leads[:, unit]) < A_HABIT else 0
    verdict = "as-modelled" if not is_flagged else "stronger" if effect.size > 0 else "weaker"
    return Standing(effect, verdict, lacking, known / len(comparison.games))


def games_like_these(comparison: Comparison, found: dict[Unit, Standing]) -> float:
    """For the median of the units that are not settled."""
    waiting = (each for unit, each in found.items() if each.lacking and not unit.listing.unplayed)
    games = sorted(games_for(each.lacking, each.gains) for each in waiting)
    return games[(len(games) - 1) // 2] if games else 0 if found else inf


def unit_rows(comparison: Comparison, found: dict[Unit, Standing]) -> Iterator[Row]:
    for place, (unit, standing) in enumerate(found.items()):
        worth, is_flagged = comparison.valuation.worth(unit), standing.verdict != "as-modelled"
        in_a_game = (comparison.slope * comparison.trial_teams.share_of(unit)) ** 2 * NEARLY_EVEN
        alike = _confounded_with(comparison, place) if standing.lacking else []
        yield {
            **{"name": unit.name, "points": listed_points(unit), "fair_points": comparison.valuation.fair.get(unit)},
            **{
                name: worth * expm1(each) for name, each in zip(("effect", "low", "high"), standing.effect, strict=True)
            },
            **_record(comparison, comparison.effects.evidence.shares[..., place] > 0),
            "verdict": standing.verdict,
            "settled": is_flagged or not (standing.lacking or unit.listing.unplayed),
            "more_games": None if unit.listing.unplayed and not is_flagged else games_for(standing.lacking, in_a_game),
            "confounded_with": alike,
            "or_its_player": is_flagged and _has_unnamed_players(comparison, unit),
            "faction": unit.faction,
            "not_played": ", ".join(unit.listing.unplayed) or None,
            "caveat": " ".join(_caveats(comparison, unit)) or None,
        }


def _record(comparison: Comparison, sides: Any) -> Row:
    """Of whoever was on these sides, by game."""
    expected = np.array([comparison.chances[game.matchup].score for game in comparison.games])
    means = (float(np.column_stack([each, 1 - each])[sides].mean()) for each in (comparison.scores, expected))
    return {"games": int(sides.any(axis=1).sum()), **dict(zip(("score", "expected"), means, strict=True))}


def _confounded_with(comparison: Comparison, unit: int) -> list[str]:
    effects, factors = comparison.effects, set(comparison.effects.alike[unit])
    for doubt in effects.doubts:
        factors.update(doubt.rivals if doubt.unit == unit else [doubt.unit] if unit in doubt.rivals else [])
    return _names(comparison, sorted(factors))


def _names(comparison: Comparison, factors: Sequence[int]) -> list[str]:
    names = [*(unit.name for unit in comparison.units), *comparison.players]
    return [names[each] for each in factors]


def _players_of(comparison: Comparison, unit: Unit) -> list[str | None]:
    """One for each side that fielded it."""
    seats = ((game, side) for game in comparison.games for side in (A, B))
    return [game.players[side] for game, side in seats if unit in game.matchup.teams[side].kinds]


def _has_unnamed_players(comparison: Comparison, unit: Unit) -> bool:
    players = _players_of(comparison, unit)
    return players.count(None) > FEW_UNNAMED * len(players)


def _caveats(comparison: Comparison, unit: Unit) -> Iterator[str]:
    players = set(_players_of(comparison, unit))
    if unit.listing.unplayed:
        yield f"The model does not play {listed(unit.listing.unplayed, 'and')}, so it cannot vouch for this unit."
    if unit not in comparison.valuation.fair:
        yield f"It has no fair points, so its effect is reckoned on {comparison.valuation.worth(unit):.3g}."
    if not comparison.effects.evidence.leads[:, comparison.units.index(unit)].any():
        yield "Both sides always had as much of it, so the games say nothing of it."
    if len(players) == 1 and None not in players and len(comparison.players) > 1:
        yield f"Fielded only by {players.pop()}, whose knack would look like an effect. Swap armies."


def unexplained_rows(comparison: Comparison) -> Iterator[Row]:
    for unit, size, rivals in comparison.effects.doubts:
        direction = "stronger" if size > 0 else "weaker"
        yield {"name": comparison.units[unit].name, "direction": direction, "rivals": _names(comparison, rivals)}


def log_rows(comparison: Comparison) -> Iterator[Row]:
    for game in comparison.games:
        (a, b), chances = game.matchup.teams, comparison.chances[game.matchup]
        yield {
            **{"row": game.row, "date": game.date, "a": str(a), "b": str(b), "scenario": game.matchup.scenario},
            **{"player_a": game.players[A], "player_b": game.players[B], "winner": label_of(game.winner)},
            **_chance_columns(chances),
            "chance_of_result": chances[game.winner],
            "not_played": ", ".join(dict.fromkeys([*a.not_played, *b.not_played])) or None,
            "notes": game.notes,
        }


def player_rows(comparison: Comparison) -> Iterator[Row]:
    """`strength` is the score in an even game against an average player."""
    effects = comparison.effects
    free = {each for each in effects.free if each < len(comparison.units)}
    fit = effects.evidence.fit(free)
    for factor, name in enumerate(comparison.players, start=len(comparison.units)):
        margin = reach_for(1) / sqrt(effects.evidence.information(fit, [factor], free).item() + PLAYER_SPREAD**-2)
        ends = expit(fit.effects[factor] + np.array([0, -margin, margin])).tolist()
        seats = np.array([[each == name for each in game.players] for game in comparison.games])
        yield {"name": name, **_record(comparison, seats), **dict(zip(("strength", "low", "high"), ends, strict=True))}


def next_game_rows(comparison: Comparison, found: dict[Unit, Standing]) -> Iterator[Row]:
    """No game can vouch for a unit whose rules are not played, so none is spent on it."""
    waiting = [*(unit for unit, each in found.items() if each.lacking), *comparison.unseen]
    for matchup, unit, chances in comparison.next_games([each for each in waiting if not each.listing.unplayed]):
        a, b = matchup.teams
        teams = {"a": str(a), "b": str(b), "points_a": _listed_total(a), "points_b": _listed_total(b)}
        yield teams | {"scenario": matchup.scenario, "teaches": unit.name} | _chance_columns(chances)


def _listed_total(team: Team[Any]) -> float | None:
    points = [listed_points(unit) for unit in team]
    return None if None in points else sum(each or 0 for each in points)


def _chance_columns(chances: Chances) -> Row:
    return {"chance_a": chances.a, "chance_b": chances.b, "chance_draw": chances.draw}
