"""Legal teams that put as much of their worth as they can into one unit, and matchups between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp
from typing import Any

import numpy as np

from warodds.balance.fighting.quotas import Quotas
from warodds.balance.playtesting.matchups import Matchup, Staging
from warodds.balance.playtesting.valuation import Valuation
from warodds.battles.teams import Team, TeamInput
from warodds.battles.victory import A, B
from warodds.rosters.army import ROUNDING, Army, faction_key
from warodds.rosters.lists.limits import past_their_limits
from warodds.rosters.units import Unit

OPPONENTS = 4
SUPPORT_SHARE = 1 / 2
FURTHEST_HANDICAP = 0.7


class TrialTeams:
    """Teams keep to one faction, to the list's limits, and to any `army` or else to one leader.

    `budget` is in the model's points. The army's points are counted as players count them, in the roster's own.
    """

    def __init__(self, staging: Staging, valuation: Valuation, budget: float, scenario: str, army: Army | None) -> None:
        self._staging, self._valuation, self._budget, self._scenario = staging, valuation, budget, scenario
        units = (unit for unit in valuation.fair if not (unit.is_support or unit.listing.option))
        self._fighters = sorted(units, key=lambda unit: unit.name)
        self._cores: dict[Matchup, tuple[Unit, Unit]] = {}
        self._legal = army and _LegalTeams(army, valuation, staging.team_input)

    def matchups(self, units: Sequence[Unit]) -> list[Matchup]:
        """Each unit against several others at about equal worth, so that no one opponent decides its effect."""
        for number, unit in enumerate(units):
            for opponent in self._opponents(unit, number):
                dearest = max(self._worth_around(each, self._budget) for each in (unit, opponent))
                self._add((unit, opponent), (dearest, dearest))
        return list(self._cores)

    def evened(self, matchup: Matchup, lead: float) -> Iterator[Matchup]:
        """With one side or the other changed to make up for A's `lead` in log points. An even game teaches most."""
        a, b = map(self._valuation.of_team, matchup.teams)
        handicap = exp(float(np.clip(lead, -FURTHEST_HANDICAP, FURTHEST_HANDICAP)))
        for budgets in ((a / handicap, b), (a, b * handicap)):
            yield from self._add(self._cores[matchup], budgets)

    def share_of(self, unit: Unit) -> float:
        """Of a team that is built around it."""
        team = self._around(unit, self._budget)
        return dict(team.entries)[unit] * self._valuation.worth(unit) / self._valuation.of_team(team) if team else 0

    def _add(self, cores: tuple[Unit, Unit], budgets: tuple[float, float]) -> list[Matchup]:
        a, b = (self._around(cores[side], budgets[side]) for side in (A, B))
        if not (a and b) or (matchup := Matchup((a, b), self._scenario)) in self._cores:
            return []
        if Matchup((b, a), self._scenario) in self._cores or self._staging.why_not(matchup):
            return []
        self._cores[matchup] = cores
        return [matchup]

    def _opponents(self, unit: Unit, turn: int) -> list[Unit]:
        """Of other factions, if there are any, and wholly played, if any is."""
        others = [each for each in self._fighters if each is not unit.base_unit]
        others = [each for each in others if not each.listing.unplayed] or others
        others = [each for each in others if faction_key(each) != faction_key(unit)] or others
        return [others[(turn * OPPONENTS + step) % len(others)] for step in range(min(OPPONENTS, len(others)))]

    def _worth_around(self, core: Unit, budget: float) -> float:
        return self._valuation.of_team(team) if (team := self._around(core, budget)) else 0

    def _around(self, core: Unit, budget: float) -> Team[Any] | None:
        if self._legal:
            return self._staging.team_of(legal) if (legal := self._legal.around(core, budget)) else None
        worth, most = self._valuation.worth, self._staging.team_input.most
        wanted = max(round(budget * (SUPPORT_SHARE if core.is_support else 1) / worth(core)), 1)
        army = Counter({core: min(wanted, _most_of(core) or most, most - core.is_support)})
        is_short = army[core] < wanted or core.is_support
        army[core.base_unit] += max(core.base_unit.listing.limits.least - army[core], 0)
        if is_short and self._staging.team_input.mixed and (troops := self._troops_for(core)):
            left = round((budget - sum(worth(unit) * count for unit, count in army.items())) / worth(troops))
            if left > 0 or core.is_support:
                count = max(left, troops.listing.limits.least - army[troops], 1)
                army[troops] += min(count, (_most_of(troops) or most) - army[troops], most - army.total())
        is_legal = 0 < army.total() <= most and army[core] and not past_their_limits(+army)
        return (
            self._staging.team_of(+army) if is_legal and (len(+army) == 1 or self._staging.team_input.mixed) else None
        )

    def _troops_for(self, core: Unit) -> Unit | None:
        """Its faction's least limited unit, and of those the cheapest, which spends a budget most closely."""
        others = [each for each in self._fighters if each is not core and not each.is_leader]
        friends = [each for each in others if faction_key(each) == faction_key(core)]
        return min(
            friends or (others if core.is_support else []),
            key=lambda each: (bool(each.listing.unplayed), -(_most_of(each) or np.inf), self._valuation.worth(each)),
            default=None,
        )


class _LegalTeams:
    def __init__(self, army: Army, valuation: Valuation, team: TeamInput[Unit]) -> None:
        self._army, self._valuation, self._team = army, valuation, team
        self._factions: dict[str, list[Unit]] = {}
        for unit in (each for each in valuation.fair if not each.listing.option):
            self._factions.setdefault(faction_key(unit), []).append(unit)

    def around(self, core: Unit, budget: float) -> Counter[Unit] | None:
        """The least that is legal, then as many of the core as fit, and then the cheapest of its friends."""
        own = self._factions.get(faction_key(core), [])
        for friends in [own] if any(not each.is_support for each in own) else self._factions.values():
            units = [each for each in dict.fromkeys([core, core.base_unit, *friends]) if self._is_cheap_enough(each)]
            if core in units and core.base_unit in units and (team := self._filled(units, budget)):
                return None if self._army.broken_by(team) else team
        return None

    def _filled(self, units: Sequence[Unit], budget: float) -> Counter[Unit] | None:
        """Around the first of these."""
        family = np.array([units.index(unit.base_unit) for unit in units])
        quotas = Quotas(self._army, units, self._team.most, blocks=not self._team.mixed, family=family)
        worth, points = (np.array(list(map(each, units))) for each in (self._valuation.worth, self._points))
        dislike = worth * [1 + len(units) * bool(unit.listing.unplayed) for unit in units]
        dislike[0], most_points = 0, (self._army.points or np.inf) * ROUNDING
        if not (team := quotas.completed_within([0], np.arange(len(units)), points, most_points, dislike)):
            return None
        for row in np.argsort(dislike, kind="stable").tolist():
            share = SUPPORT_SHARE if units[row].is_support else 1
            while worth[team].sum() + worth[row] / 2 <= share * budget:
                grown = quotas.completed([*team, row], np.array([row]))
                if not grown or points[grown].sum() > most_points:
                    break
                team = grown
        return Counter(units[row] for row in team)

    def _points(self, unit: Unit) -> float:
        return self._valuation.worth(unit) if unit.points is None else unit.points

    def _is_cheap_enough(self, unit: Unit) -> bool:
        return self._points(unit) <= (self._army.points or np.inf) * (self._army.unit_share or 1) * ROUNDING


def _most_of(unit: Unit) -> int | None:
    limits, option = unit.base_unit.listing.limits, unit.listing.option
    caps = (limits.most or unit.usual_most, option and option.most, limits.least if unit.is_leader else None)
    return min(filter(None, caps), default=None)
