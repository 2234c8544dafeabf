"""The search for the teams that do best against the field, or against a mix."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import sqrt

from warodds.balance.fighting.draws import BLOCKS, Draws, per_block
from warodds.balance.options import Options
from warodds.balance.teams.market import Market, Mix
from warodds.balance.teams.recruiting import Recruiter
from warodds.balance.teams.shop import Team
from warodds.questions.effort import EFFORTS

RANDOM_TEAMS = 30
FIRST, CLIMBING, LAST = [(64, 10, 20)], [(128, 8, 16), (192, 6, 12)], [(256, 5, 0), (512, 3, 0)]
"""The fights for each team, how many teams are kept, and how many changed copies of them join the next generation."""
DOUBT = 0.25
"""A team is ranked by its score, less this over the root of its fights. So luck does not oust a proven one."""


def thoroughness(options: Options) -> float:
    """What the effort, and any trials that were asked for, multiply a search's fights by."""
    return EFFORTS[options.effort] * sqrt(options.trials / options.usual_trials)


def fights_in_a_search(depth: float, stock: int) -> float:
    """Roughly, for one faction."""
    total, teams = 0.0, RANDOM_TEAMS + stock
    for fights, kept, offspring in _generations(depth):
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
    """For each stock, every team that was tried: those that lasted longest first, and then by score.

    It is a short evolution from pure teams, random ones and those that are `known`. `depth` multiplies its fights.
    """
    recruiters = [Recruiter(market, stock, draws.generator) for stock in stocks]
    living = [_first_generation(market, *each, known) for each in zip(recruiters, stocks, strict=True)]
    rankings: list[list[Team]] = [[] for _ in stocks]
    won, played = dict[Team, float](), Counter[Team]()
    for number, (fights, kept, offspring) in enumerate(_generations(depth)):
        everyone = list(dict.fromkeys(team for teams in living for team in teams))
        scores = market.scores(everyone, fights, draws.then(number), against).mean(axis=1)
        for team, score in zip(everyone, scores, strict=True):
            won[team], played[team] = won.get(team, 0) + score * fights, played[team] + fights
        for place, recruiter in enumerate(recruiters):
            ranked = sorted(living[place], key=lambda team: DOUBT / sqrt(played[team]) - won[team] / played[team])
            rankings[place], parents = list(dict.fromkeys(ranked + rankings[place])), ranked[:kept]
            children = (recruiter.changed(parents[child % len(parents)]) for child in range(offspring * bool(parents)))
            living[place] = list(dict.fromkeys([*parents, *children]))
    return rankings


def _first_generation(
    market: Market, recruiter: Recruiter, stock: Sequence[int], known: Collection[Team]
) -> list[Team]:
    own = [recruiter.mended(team) for team in known if market.fights[[row for row in team if row in stock]].any()]
    teams = [*own, *map(recruiter.pure, stock), *(recruiter.at_random() for _ in range(RANDOM_TEAMS))]
    return list(filter(None, dict.fromkeys(teams)))


def _generations(depth: float) -> Iterator[tuple[int, int, int]]:
    """A deeper search has more generations, and more fights in each."""
    for fights, kept, offspring in (*FIRST, *sorted(CLIMBING * max(round(sqrt(depth)), 1)), *LAST):
        yield 2 * BLOCKS * per_block(fights * sqrt(depth)), kept, round(offspring * min(sqrt(2 * depth), 1))
