"""The search for each faction's strongest teams. Luck helps winners, so they are scored again on fresh fights."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.draws import Real
from warodds.balance.matchups import Matchups, bouts_for_a_pair
from warodds.balance.study import Study
from warodds.balance.teams import Market, Team
from warodds.balance.uncertainty import reach, standard_error
from warodds.engine.intervals import chance_interval

FIRST_MIXES = 40
GENERATIONS = ((64, 8, 24), (128, 6, 18), (256, 4, 8), (384, 5, 0), (768, 3, 0))
"""The fights for each team, how many teams are kept, and how many changed copies of them join the next generation."""
ESCORT_FIGHTS = 384
EXPLOIT = 0.6

Row = dict[str, Any]


class TeamFindings(NamedTuple):
    budget: float | None
    teams: list[Row]
    commanders: list[Row]
    factions: list[Row]


def study_teams(study: Study, listed: Matchups, budget: float | None) -> TeamFindings:
    if not study.priced:
        return TeamFindings(budget, [], [], [])
    market = Market(study, budget)
    if not (stocks := market.factions()):
        return TeamFindings(market.budget or None, [], [], [])
    rankings = _search(study, market, stocks)
    confirmed = [_confirmed(study, market, ranking[: GENERATIONS[-1][1]]) for ranking in rankings]
    teams = sorted((row for rows in confirmed for row in rows.values()), key=lambda row: -row["score"])
    commanders = [row for each in zip(stocks, rankings, strict=True) for row in _commanders(study, market, *each)]
    champions = [max(rows, key=lambda team: rows[team]["score"]) for rows in confirmed]
    return TeamFindings(market.budget, teams, commanders, _factions(study, market, listed, stocks, champions))


class _Recruiter:
    """Makes teams from one faction's stock."""

    def __init__(self, market: Market, stock: Sequence[int], generator: np.random.Generator) -> None:
        self._market, self._stock, self._generator = market, stock, generator
        self.troops = [row for row in stock if row not in market.demoted]

    def first_generation(self) -> list[Team]:
        pure = [self.filled([row], [row]) for row in self._stock]
        picks = (self._generator.permutation(self._stock)[: 2 + number % 2].tolist() for number in range(FIRST_MIXES))
        return list(dict.fromkeys([*pure, *(self.filled([], pick) for pick in picks)]))

    def changed(self, team: Team) -> Team:
        return self.with_added(team, [int(self._generator.choice(self._stock))])

    def with_added(self, team: Team, added: list[int]) -> Team:
        """Others leave at random to make room, and what is then left is spent on more of the same."""
        kept = self._generator.permutation(team).tolist()
        while kept and not self._market.allows(kept + added):
            kept.pop()
        return self.filled(kept + added, list(team))

    def filled(self, team: list[int], from_rows: list[int]) -> Team:
        """Any change that is left buys whatever else fits, short of a commander."""
        for rows in (dict.fromkeys(from_rows), self.troops):
            while fitting := [row for row in rows if self._market.allows([*team, row])]:
                team.append(fitting[self._generator.integers(len(fitting))])
        return tuple(sorted(team))


def _search(study: Study, market: Market, stocks: Sequence[Sequence[int]]) -> list[list[Team]]:
    """For each faction, every team that was tried: those that lasted longest first, and then by score."""
    draws = study.draws("team search")
    recruiters = [_Recruiter(market, stock, draws.generator) for stock in stocks]
    living = [recruiter.first_generation() for recruiter in recruiters]
    rankings: list[list[Team]] = [[] for _ in stocks]
    for number, (fights, kept, offspring) in enumerate(GENERATIONS):
        everyone = [team for teams in living for team in teams]
        scores = dict(zip(everyone, market.scores(everyone, fights, draws.then(number)).mean(axis=1), strict=True))
        for faction, recruiter in enumerate(recruiters):
            ranked = sorted(living[faction], key=lambda team: -scores[team])
            rankings[faction] = list(dict.fromkeys(ranked + rankings[faction]))
            parents = ranked[:kept]
            children = (recruiter.changed(parents[child % len(parents)]) for child in range(offspring))
            living[faction] = list(dict.fromkeys([*parents, *children]))
    return rankings


def _estimate(blocks: Real, name: str, prefix: str = "", least: float = 0) -> Row:
    mean, margin = blocks.mean(), reach() * standard_error(blocks)
    return {name: mean, f"{prefix}low": max(mean - margin, least), f"{prefix}high": min(mean + margin, 1)}


def _faction(study: Study, market: Market, team: Sequence[int]) -> str | None:
    return study.arena.faction(market.units[team[0]])


def _confirmed(study: Study, market: Market, teams: Sequence[Team]) -> dict[Team, Row]:
    scores = market.scores(teams, study.options.trials / 2, study.draws("team confirmation"))
    rows = {}
    for team, blocks in zip(teams, scores, strict=True):
        row = {"faction": _faction(study, market, team), "team": market.text(team), "points": market.cost(team)}
        estimate = _estimate(blocks, "score")
        rows[team] = row | estimate | {"exploit": bool(estimate["low"] > EXPLOIT)}
    return rows


def _commanders(study: Study, market: Market, stock: Sequence[int], ranking: Sequence[Team]) -> Iterator[Row]:
    """Each commander's best team, played with its command and without, beside the best team that has no commander."""
    leaderless = next((team for team in ranking if not market.demoted.keys() & set(team)), None)
    if leaderless is None:
        return
    draws = study.draws("commanders")
    recruiter = _Recruiter(market, stock, draws.generator)
    for commander in (row for row in stock if row in market.demoted):
        escorted = [recruiter.filled([commander], [row]) for row in recruiter.troops]
        found = [team for team in ranking if commander in team and set(team) & set(recruiter.troops)][:3]
        teams = list(dict.fromkeys([*found, recruiter.with_added(leaderless, [commander]), *escorted]))
        led = teams[market.scores(teams, ESCORT_FIGHTS, draws.then("escorts")).mean(axis=1).argmax()]
        demoted = tuple(market.demoted.get(row, row) for row in led)
        with_it, as_ordinary, without = market.scores([led, demoted, leaderless], study.options.trials / 2, draws)
        yield {
            **{"commander": market.units[commander].name, "team": market.text(led), "score": with_it.mean()},
            **_estimate(with_it - as_ordinary, "command_adds", least=-1),
            **{"team_without": market.text(leaderless), "score_without": without.mean()},
        }


def _factions(
    study: Study, market: Market, listed: Matchups, stocks: Sequence[Sequence[int]], champions: Sequence[Team]
) -> list[Row]:
    """Two views of each pair: the average of their units' matchups, and their strongest teams head to head."""
    pairs = np.array(list(combinations(range(len(stocks)), 2)), np.int64).reshape(-1, 2)
    bouts = bouts_for_a_pair(study.options.trials, len(stocks))
    rows = []
    for (a, b), best in zip(pairs, market.head_to_head(champions, pairs, bouts, study.draws("factions")), strict=True):
        scores = listed.score[np.ix_(market.rows_in_study[list(stocks[a])], market.rows_in_study[list(stocks[b])])]
        rows.append(
            {"a": _faction(study, market, stocks[a]), "b": _faction(study, market, stocks[b])}
            | _counted(scores.mean(), scores.size * listed.fights, "")
            | _counted(best, 2 * bouts, "best_")
        )
    return rows


def _counted(score: float, fights: int, prefix: str) -> Row:
    low, high = chance_interval(score * fights, fights)
    return {f"{prefix}score": score, f"{prefix}low": low, f"{prefix}high": high}
