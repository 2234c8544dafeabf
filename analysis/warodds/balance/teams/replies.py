"""The search for the teams that do best against the field, or against a mix."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import ceil, sqrt

import numpy as np

from warodds.balance.fighting.draws import BLOCKS, Draws, per_block
from warodds.balance.options import Options
from warodds.balance.teams.forecast import Forecast
from warodds.balance.teams.market import Market, Mix
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.shop import Team
from warodds.questions.effort import EFFORTS

RANDOM_TEAMS = 30
FIRST, CLIMBING, LAST = [(64, 0, 32)], [(64, 4, 32), (64, 4, 32), (64, 6, 24)], [(64, 8, 0), (256, 4, 0), (512, 0, 0)]
"""The fights for each team; and then how many of the best, and how many new ones, make up the next generation."""
MOST_REPEATS, FOR_EACH_UNIT = 6, 4
"""A faction of few units has few teams, so a generation has at most so many new ones for each."""
LINEAGES, UNLIKE, STEPS, HOPE = 4, 0.7, 2, 1.0
"""New teams are so many steps from so many of the best, which differ by that share of the budget."""


def thoroughness(options: Options) -> float:
    """What the effort, and any trials that were asked for, multiply a search's fights by."""
    return EFFORTS[options.effort] * sqrt(options.trials / options.usual_trials)


def fights_in_a_search(depth: float, stock: int) -> float:
    """Roughly, for one faction."""
    total, teams = 0.0, _random_teams(depth) + stock
    for fights, kept, offspring in _generations(depth, stock):
        total, teams = total + fights * teams, kept + offspring
    return total


def best_replies(
    market: Market,
    stocks: Sequence[Sequence[int]],
    against: Mix | None,
    depth: float,
    draws: Draws,
    known: Collection[Team] = (),
) -> list[list[Team]]:
    """For each stock, every team that was tried, the best first.

    It is a short evolution from pure teams, random ones and those that are `known`. `depth` multiplies its fights.
    """
    recruiters = [Recruiter(market, stock, draws.generator) for stock in stocks]
    living = [_first_generation(market, *each, known, depth) for each in zip(recruiters, stocks, strict=True)]
    rankings: list[list[Team]] = [[] for _ in stocks]
    won, played = dict[Team, float](), Counter[Team]()
    for number, (fights, kept, offspring) in enumerate(_generations(depth, max(map(len, stocks), default=0))):
        everyone = list(dict.fromkeys(team for teams in living for team in teams))
        scores = market.scores(everyone, fights, draws.then(number), against).mean(axis=1)
        for team, score in zip(everyone, scores, strict=True):
            won[team], played[team] = won.get(team, 0) + score * fights, played[team] + fights
        for place, recruiter in enumerate(recruiters):
            if tried := list(dict.fromkeys(rankings[place] + living[place])):
                counts = np.array([played[team] for team in tried], float)
                forecast = Forecast(market, tried, np.array([won[team] for team in tried]) / counts, counts)
                rankings[place] = ranked = forecast.ranked(tried, -HOPE)
                living[place] = ranked[:kept] + _offspring(market, recruiter, ranked, forecast, offspring)
    return rankings


def _offspring(market: Market, recruiter: Recruiter, ranked: list[Team], forecast: Forecast, count: int) -> list[Team]:
    """A few changes to each of several unlike teams, so that one good sort does not crowd out a better."""
    tried, born = set(ranked), dict[Team, None]()
    parents = list(islice(market.distinct(ranked, by=UNLIKE), LINEAGES))
    founders = forecast.ranked([team for _ in range(count) if (team := recruiter.at_random())] or parents, HOPE)
    for parent in [*parents[:1], *parents, *founders[:1]] if count else ():
        family = [parent]
        for _ in range(STEPS):
            changed = (recruiter.changed(family[child % min(len(family), 2)]) for child in range(count // 3 + 1))
            family = forecast.ranked(list(dict.fromkeys([*family, *changed])), HOPE)
        new = (team for team in family if team not in tried and team not in born)
        born |= dict.fromkeys(islice(new, ceil(count / (len(parents) + 2))))
    return list(born)


def _first_generation(
    market: Market, recruiter: Recruiter, stock: Sequence[int], known: Collection[Team], depth: float
) -> list[Team]:
    own = [recruiter.mended(team) for team in known if market.fights[[row for row in team if row in stock]].any()]
    teams = [*own, *map(recruiter.pure, stock), *(recruiter.at_random() for _ in range(_random_teams(depth)))]
    return list(filter(None, dict.fromkeys(teams)))


def _generations(depth: float, stock: int) -> Iterator[tuple[int, int, int]]:
    """A deeper search has more generations, and past a point more fights in each."""
    repeats = _repeats(depth)
    for fights, kept, offspring in (*FIRST, *CLIMBING * repeats):
        yield _whole(fights * depth / repeats), kept, round(min(offspring, FOR_EACH_UNIT * stock) * min(sqrt(depth), 1))
    for fights, kept, offspring in LAST:
        yield _whole(fights * depth), kept, offspring


def _random_teams(depth: float) -> int:
    return round(RANDOM_TEAMS * _repeats(depth) * min(sqrt(depth), 1))


def _repeats(depth: float) -> int:
    return min(max(round(depth), 1), MOST_REPEATS)


def _whole(fights: float) -> int:
    return 2 * BLOCKS * per_block(fights)
