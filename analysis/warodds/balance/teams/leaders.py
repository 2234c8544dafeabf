"""What a unit that helps its friends adds to a team. A game says which those are, by `Unit.without_leadership`."""

from collections.abc import Iterator, Sequence
from typing import Any

from warodds.balance.fighting.uncertainty import score_columns
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.market import Market, Team
from warodds.balance.teams.recruiting import Recruiter

ESCORT_FIGHTS = 384


Row = dict[str, Any]


def leader_rows(pricing: Pricing, market: Market, stock: Sequence[int], ranking: Sequence[Team]) -> Iterator[Row]:
    """Each leader's best team, played with its leadership and without, beside the best team that has no leader."""
    leaderless = next((team for team in ranking if not market.demoted.keys() & set(team)), None)
    if leaderless is None:
        return
    draws = pricing.draws("commanders")
    recruiter = Recruiter(market, stock, draws.generator)
    for leader in (row for row in stock if row in market.demoted):
        escorted = [recruiter.filled(market.addition([], leader), [row]) for row in recruiter.troops]
        found = [team for team in ranking if leader in team and set(team) & set(recruiter.troops)][:3]
        teams = list(dict.fromkeys([*found, recruiter.with_added(leaderless, leader), *escorted]))
        led = teams[market.scores(teams, ESCORT_FIGHTS, draws.then("escorts")).mean(axis=1).argmax()]
        demoted = tuple(market.demoted.get(row, row) for row in led)
        with_it, as_ordinary, without = market.scores([led, demoted, leaderless], pricing.options.trials / 2, draws)
        yield {
            **{"commander": market.units[leader].name, "team": market.text(led), "score": with_it.mean()},
            **score_columns(with_it - as_ordinary, "command_adds", least=-1),
            **{"team_without": market.text(leaderless), "score_without": without.mean()},
        }
