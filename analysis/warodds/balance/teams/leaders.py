"""What a unit that helps its friends adds to a team. A game says which those are, by `Unit.without_leadership`."""

from collections.abc import Iterator, Sequence
from typing import Any

from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.uncertainty import reach, score_columns, standard_error
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.shop import Team

ESCORT_FIGHTS = 384


Row = dict[str, Any]


def contenders(market: Market, stock: Sequence[int], ranking: Sequence[Team], draws: Draws) -> Iterator[Team]:
    """The search's best team with no leader, and a good team for each leader, which the search may have dropped."""
    leaderless, recruiter = _leaderless(market, ranking), Recruiter(market, stock, draws.generator)
    if not recruiter.troops:
        return
    yield from [leaderless] if leaderless else []
    for leader in (row for row in stock if row in market.demoted):
        escorted = [recruiter.filled(market.addition([], leader), [row]) for row in recruiter.troops]
        found = [team for team in ranking if leader in team and set(team) & set(recruiter.troops)][:3]
        tried = dict.fromkeys([*found, recruiter.with_added(leaderless or ranking[0], leader), *escorted])
        if teams := [team for team in tried if leader in team]:
            yield teams[market.scores(teams, ESCORT_FIGHTS, draws.then("escorts")).mean(axis=1).argmax()]


def leader_rows(market: Market, stock: Sequence[int], finalists: Sequence[Team], scores: FinalScores) -> Iterator[Row]:
    """Each leader's best team, played with its leadership and without, beside the best team that has no leader.

    `finalists` are the faction's, strongest first. Where an `Army` asks for a leader, no team is without one.
    """
    leaderless = _leaderless(market, finalists)
    if not any(market.fights[row] and row not in market.demoted for row in stock):
        return
    for leader in (row for row in stock if row in market.demoted and any(row in team for team in finalists)):
        led = next(team for team in finalists if leader in team)
        with_it, as_ordinary = scores.blocks([led, tuple(market.demoted.get(row, row) for row in led)])
        without = leaderless and {
            "team_without": market.text(leaderless),
            "score_without": scores.blocks([leaderless])[0].mean(),
        }
        adds = with_it - as_ordinary
        yield {
            **{"commander": market.units[leader].name, "team": market.text(led)},
            **score_columns(with_it, "score", "score_"),
            **score_columns(adds, "command_adds", least=-1),
            **(without or {}),
            "clear": bool(abs(adds.mean()) > reach(len(market.demoted)) * standard_error(adds)),
        }


def _leaderless(market: Market, teams: Sequence[Team]) -> Team | None:
    return next((team for team in teams if not market.demoted.keys() & set(team)), None)
