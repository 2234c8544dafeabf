"""The one score of each team that is reported."""

from collections.abc import Iterable, Sequence
from typing import Any

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import score_columns
from warodds.balance.teams.market import Market, Mix
from warodds.balance.teams.shop import Team

EXPLOIT = 0.6


class FinalScores:
    """Luck helps a search's winners, so these are fresh fights. All teams get the same ones, so they compare."""

    def __init__(self, market: Market, fights: float, against: Mix | None = None, stage: str = "confirmation") -> None:
        self._market, self._fights, self._against = market, fights, against
        self._draws = market.pricing.draws(f"team {stage}")
        self._known: dict[Team, Real] = {}

    def blocks(self, teams: Sequence[Team]) -> list[Real]:
        """Each team's score in each block."""
        if new := [team for team in dict.fromkeys(teams) if team not in self._known]:
            self._known |= zip(new, self._market.scores(new, self._fights, self._draws, self._against), strict=True)
        return [self._known[team] for team in teams]

    def of(self, team: Team) -> float:
        return float(self.blocks([team])[0].mean())

    def ranked(self, teams: Iterable[Team]) -> list[Team]:
        distinct = list(dict.fromkeys(teams))
        self.blocks(distinct)
        return sorted(distinct, key=lambda team: -self.of(team))

    def row(self, team: Team) -> dict[str, Any]:
        market, army = self._market, self._market.army(team)
        unplayed = dict.fromkeys(name for unit in army for name in market.pricing.unplayed(unit))
        estimate = score_columns(self.blocks([team])[0], "score")
        return {
            **{"faction": market.faction_of(team), "team": market.text(team), "points": market.cost(team)},
            **estimate,
            "exploit": bool(estimate["low"] > EXPLOIT) and not (unplayed or self._against),
            "not_played": ", ".join(unplayed) or None,
            "units": {unit.name: count for unit, count in army.items()},
        }
