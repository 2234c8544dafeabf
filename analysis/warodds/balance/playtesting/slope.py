"""How steeply a side's log-odds rise with the log of its points.

Large armies leave less to luck, so the slope is measured on the log's own games, and not on those of the pricing.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil, log

import numpy as np
import scipy
from scipy.special import expit

from warodds.balance.fighting.draws import Draws
from warodds.balance.playtesting.chances import Chances, Fights
from warodds.balance.playtesting.matchups import Doctrines, Matchup, Staging
from warodds.balance.playtesting.valuation import Valuation
from warodds.battles.engagement import Engagement
from warodds.battles.victory import A, B

MOST_MATCHUPS, VARIANTS, FIGHTS = 32, 4, 400
THINNED = 0.1
CONTESTED = 3.0
"""In log-odds. A walkover stays one with a model fewer, and so shows no slope."""
FLATTEST, STEEPEST = 0.5, 200.0


def contested(chances: Mapping[Matchup, Chances]) -> list[Matchup]:
    return [matchup for matchup, each in chances.items() if abs(each.log_odds) < CONTESTED]


def measure_slope(
    fights: Fights, valuation: Valuation, fought: Mapping[Matchup, tuple[Engagement, Chances]], draws: Draws
) -> float:
    """Each matchup is fought again with one side or the other a little smaller, and the same doctrines."""
    ordered = sorted(fought, key=lambda each: draws.then(each).dice)[:MOST_MATCHUPS]
    pairs = [(old, new) for old in ordered for new in _variants(fights.staging, old, draws.then(old).generator)]
    planned = {new: fights.staging.planned(new, _doctrines_of(fought[old][0])) for old, new in pairs}
    after = fights.as_planned(planned, dict.fromkeys(planned, FIGHTS))
    step = np.array([_log_ratio(valuation, new) - _log_ratio(valuation, old) for old, new in pairs])
    before, score = np.array([fought[old][1].log_odds for old, _ in pairs]), [after[new].score for _, new in pairs]

    def unexplained(slope: float) -> float:
        return float(step @ (score - expit(before + slope * step)))

    if unexplained(FLATTEST) <= 0:
        return FLATTEST
    return STEEPEST if unexplained(STEEPEST) >= 0 else float(scipy.optimize.brentq(unexplained, FLATTEST, STEEPEST))


def _variants(staging: Staging, matchup: Matchup, generator: np.random.Generator) -> Iterator[Matchup]:
    """A side of one model cannot be thinned, so it is doubled."""
    for side in (A, B) * (VARIANTS // 2):
        models = list(matchup.teams[side])
        if len(models) == 1 and staging.team_input.most == 1:
            return
        kept = generator.permutation(len(models))[ceil(THINNED * len(models)) :] if len(models) > 1 else [0, 0]
        team = staging.team_of(Counter(models[place] for place in kept))
        variant = matchup._replace(teams=(team, matchup.teams[B]) if side == A else (matchup.teams[A], team))
        if not staging.why_not(variant):
            yield variant


def _doctrines_of(engagement: Engagement) -> Doctrines:
    return lambda side, unit: engagement.plans[side][engagement.teams[side].kinds.index(unit)]


def _log_ratio(valuation: Valuation, matchup: Matchup) -> float:
    return log(valuation.of_team(matchup.teams[A]) / valuation.of_team(matchup.teams[B]))
