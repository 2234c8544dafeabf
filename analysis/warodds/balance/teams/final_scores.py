"""The one score of each team that is reported."""

from collections.abc import Iterable, Sequence

from warodds.balance.fighting.draws import Real
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.market import Market, Team


class FinalScores:
    """Luck helps a search's winners, so these are fresh fights. All teams get the same ones, so they compare."""

    def __init__(self, pricing: Pricing, market: Market) -> None:
        self._market, self._fights = market, pricing.options.trials / 2
        self._draws = pricing.draws("team confirmation")
        self._known: dict[Team, Real] = {}

    def blocks(self, teams: Sequence[Team]) -> list[Real]:
        """Each team's score in each block."""
        if new := [team for team in dict.fromkeys(teams) if team not in self._known]:
            self._known |= zip(new, self._market.scores(new, self._fights, self._draws), strict=True)
        return [self._known[team] for team in teams]

    def ranked(self, teams: Iterable[Team]) -> list[Team]:
        distinct = list(dict.fromkeys(teams))
        self.blocks(distinct)
        return sorted(distinct, key=lambda team: -self._known[team].mean())
