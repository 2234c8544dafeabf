"""Units that no price suits: they win with one model against a full army, or lose with a full army against one."""

import numpy as np

from warodds.balance.challenges import Challengers, challenge
from warodds.balance.draws import Draws, Real, Whole
from warodds.balance.field import Field
from warodds.balance.referee import Referee

FIGHTS = 64
CLEARLY = 0.1
"""How far beyond one half such a score must be. The search for prices decides the closer cases."""
ANY_PRICE = 100.0


def extremes(referee: Referee, field: Field, draws: Draws) -> tuple[Whole, Whole]:
    """The hopeless kinds and the unbeatable ones.

    Beside either, ordinary units look like the other. So only the plainest cases are given, and the caller asks again
    without them. Where those are the whole field, as with two units, they are of both sorts.
    """
    playing = field.playing
    shortfall = 0.5 - _scores_at(-ANY_PRICE, referee, field, draws)
    excess = _scores_at(ANY_PRICE, referee, field, draws) - 0.5
    worst = max(shortfall.max(initial=0), excess.max(initial=0))
    hopeless, unbeatable = (playing[gap > max(worst - CLEARLY, CLEARLY)] for gap in (shortfall, excess))
    if len(hopeless) + len(unbeatable) == len(playing):
        return hopeless, unbeatable
    return (hopeless, unbeatable[:0]) if shortfall.max() >= excess.max() else (hopeless[:0], unbeatable)


def _scores_at(log_price: float, referee: Referee, field: Field, draws: Draws) -> Real:
    everyone = Challengers(field.cast, np.arange(len(field)), np.full(len(field), log_price)).only(field.playing)
    return np.asarray(challenge(referee, field, np.zeros(len(field)), everyone, FIGHTS, draws).mean(axis=1))
