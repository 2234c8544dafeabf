"""What a unit that helps its friends adds to a team. A game says which those are, by `Unit.without_leadership`."""

from collections.abc import Iterator, Sequence
from typing import Any

from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.uncertainty import reach, score_columns, standard_error
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.market import Market, Team
from warodds.balance.teams.recruiting import Recruiter

ESCORT_FIGHTS = 384


Row = dict[str, Any]


def contenders(market: Market, stock: Sequence[int], ranking: Sequence[Team], draws: Draws) -> Iterator[Team]:
    """The search's best team with no leader, and a good team for each leader, which the search may have dropped."""
    leaderless = _leaderless(market, ranking)
    if leaderless is None:
        return
    yield leaderless
    recruiter = Recruiter(market, stock, draws.generator)
    for leader in (row for row in stock if row in market.demoted):
        escorted = [recruiter.filled(market.addition([], leader), [row]) for row in recruiter.troops]
        found = [team for team in ranking if leader in team and set(team) & set(recruiter.troops)][:3]
        teams = list(dict.fromkeys([*found, recruiter.with_added(leaderless, leader), *escorted]))
        yield teams[market.scores(teams, ESCORT_FIGHTS, draws.then("escorts")).mean(axis=1).argmax()]


def leader_rows(market: Market, stock: Sequence[int], finalists: Sequence[Team], scores: FinalScores) -> Iterator[Row]:
    """Each leader's best team, played with its leadership and without, beside the best team that has no leader.

    `finalists` are the faction's, strongest first.
    """
    leaderless = _leaderless(market, finalists)
    if leaderless is None:
        return
    for leader in (row for row in stock if row in market.demoted):
        led = next(team for team in finalists if leader in team)
        demoted = tuple(market.demoted.get(row, row) for row in led)
        with_it, as_ordinary, without = scores.blocks([led, demoted, leaderless])
        adds = with_it - as_ordinary
        yield {
            **{"commander": market.units[leader].name, "team": market.text(led)},
            **score_columns(with_it, "score", "score_"),
            **score_columns(adds, "command_adds", least=-1),
            **{"team_without": market.text(leaderless), "score_without": without.mean()},
            "clear": bool(abs(adds.mean()) > reach(len(market.demoted)) * standard_error(adds)),
        }


def _leaderless(market: Market, teams: Sequence[Team]) -> Team | None:
    return next((team for team in teams if not market.demoted.keys() & set(team)), None)
