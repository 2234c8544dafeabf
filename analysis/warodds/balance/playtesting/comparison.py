"""A log beside the model: the fights that it takes, and the evidence that they give."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.playtesting.chances import Chances, Fights
from warodds.balance.playtesting.effects import Effects
from warodds.balance.playtesting.likelihood import Evidence
from warodds.balance.playtesting.log import Playtest
from warodds.balance.playtesting.matchups import Matchup, Staging
from warodds.balance.playtesting.planning import best_lessons
from warodds.balance.playtesting.slope import contested, measure_slope
from warodds.balance.playtesting.trial_teams import TrialTeams
from warodds.balance.playtesting.valuation import Valuation
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.shop import TYPICAL_MODELS
from warodds.battles.engagement import Engagement
from warodds.battles.victory import SCORE_OF_A, A, B
from warodds.rosters.units import Unit

FEWEST_FOR_A_SLOPE = 12
MOST_STUDIED, ROUGH_FIGHTS = 24, 256
SHORTLIST, SUGGESTED = 8, 5


class Comparison:
    """`units` are those that were fielded, in the roster's order, and `players` those who were named."""

    def __init__(self, games: Sequence[Playtest], pricing: Pricing, staging: Staging) -> None:
        self.games, self.pricing, self._staging = games, pricing, staging
        fielded = {unit for game in games for team in game.matchup.teams for unit in team.kinds}
        self.units: list[Unit] = [unit for unit in (*pricing.roster, *pricing.roster.options) if unit in fielded]
        self.players = sorted({name for game in games for name in game.players if name})
        self.valuation = Valuation(pricing, fielded)
        self._fights = Fights(staging, pricing.runner, pricing.draws("playtests"))
        self.chances = self._fights.in_full([game.matchup for game in games], pricing.options.trials)
        self.trial_teams = TrialTeams(
            staging, self.valuation, self._usual_worth(), self._usual_scenario(), pricing.options.army
        )
        self.unseen: list[Unit] = [unit for unit in pricing.priced if unit not in fielded]
        self.slope = self._slope()
        suspect = [place for place, unit in enumerate(self.units) if unit.listing.unplayed]
        self.effects = Effects(self._evidence(), suspect)

    def next_games(self, unsettled: Sequence[Unit]) -> list[tuple[Matchup, Unit, Chances]]:
        """Many matchups are fought roughly, and the few that promise most are then fought in full."""
        rough = dict(self._roughly(self.trial_teams.matchups(unsettled[:MOST_STUDIED])))
        evened = (new for old in rough for new in self.trial_teams.evened(old, rough[old].log_odds / self.slope))
        rough |= self._roughly(list(evened))
        suggested = (unit for matchup in rough for team in matchup.teams for unit in team.kinds)
        units = list(dict.fromkeys([*self.units, *suggested]))
        wanted = [place for place, unit in enumerate(units) if unit in unsettled]
        leads = {each: self.slope * np.subtract(*self._shares(each, units)) for each in rough}
        known = self.effects.evidence.information(self.effects.overall, range(len(self.units)), ())
        known = np.pad(known, (0, len(units) - len(self.units)))
        shortlist = [each.matchup for each in best_lessons(known, wanted, leads, rough, SHORTLIST)]
        chances = self._fights.in_full(shortlist, self.pricing.options.trials)
        lessons = best_lessons(known, wanted, leads, chances, SUGGESTED)
        return [(matchup, units[unit], chances[matchup]) for matchup, unit in lessons]

    @cached_property
    def scores(self) -> Real:
        return np.array([SCORE_OF_A[game.winner] for game in self.games])

    def _evidence(self) -> Evidence:
        games = self.games
        shares = np.array([self._shares(game.matchup, self.units) for game in games])
        seats = np.array([[(g.players[A] == name) - (g.players[B] == name) for name in self.players] for g in games])
        log_odds = np.array([self.chances[game.matchup].log_odds for game in games])
        shares, seats = shares.reshape(len(games), 2, len(self.units)), seats.reshape(len(games), len(self.players))
        return Evidence(shares, seats.astype(float), log_odds, self.scores, self.slope)

    def _shares(self, matchup: Matchup, units: Sequence[Unit]) -> Real:
        armies = (dict(team.entries) for team in matchup.teams)
        spent = np.array([[army.get(unit, 0) * self.valuation.worth(unit) for unit in units] for army in armies])
        return np.asarray(spent / spent.sum(axis=1, keepdims=True))

    def _slope(self) -> float:
        """A log with few close games is made up with matchups of its size."""
        parts = [part for each in self.chances for part in self._staging.in_each_scenario(each)]
        has_whole = all(part in self.chances for part in parts)
        chances = self.chances if has_whole else self._fights.in_full(parts, 2 * ROUGH_FIGHTS)
        fought = {each: (self._fights.rehearsed[each], chances[each]) for each in contested(chances)}
        if len(fought) < FEWEST_FOR_A_SLOPE:
            rough = self._roughly(self.trial_teams.matchups([*self.units, *self.unseen][:FEWEST_FOR_A_SLOPE]))
            fought |= {each: (self._planned(each), rough[each]) for each in contested(rough) or rough}
        return measure_slope(self._fights, self.valuation, fought, self.pricing.draws("slope"))

    def _roughly(self, matchups: Sequence[Matchup]) -> dict[Matchup, Chances]:
        planned = {each: self._planned(each) for each in matchups}
        return self._fights.as_planned(planned, dict.fromkeys(planned, ROUGH_FIGHTS))

    def _planned(self, matchup: Matchup) -> Engagement:
        return self._staging.planned(matchup, lambda side, unit: self.valuation.doctrine(unit, matchup.scenario))

    def _usual_worth(self) -> float:
        sides = [self.valuation.of_team(team) for game in self.games for team in game.matchup.teams]
        usual = self.pricing.options.army_points or TYPICAL_MODELS * self.valuation.typical
        return float(np.median(sides)) if sides else usual

    def _usual_scenario(self) -> str:
        played = Counter(sorted(game.matchup.scenario or self._staging.plainest for game in self.games))
        return max(played, key=played.__getitem__, default=self._staging.plainest)
