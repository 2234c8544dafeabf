"""Units that no price suits: they win with one model against a full army, or lose with a full army against one."""

import numpy as np

from warodds.balance.fighting.challenges import Challengers, challenge
from warodds.balance.fighting.draws import Draws, Real, Whole
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.runner import FightRunner

FIGHTS = 64
CLEARLY = 0.1
"""How far beyond one half such a score must be. The search for prices decides the closer cases."""
ANY_PRICE = 100.0


def extremes(runner: FightRunner, field: Field, suspects: Whole, draws: Draws) -> tuple[Whole, Whole]:
    """The hopeless kinds and the unbeatable ones, among the `suspects`.

    Beside either, ordinary units look like the other. So only the plainest cases are given, and the caller asks again
    without them. Where those are the whole field, as with two units, they are of both sorts.
    """
    shortfall = 0.5 - _scores_at(-ANY_PRICE, runner, field, suspects, draws)
    excess = _scores_at(ANY_PRICE, runner, field, suspects, draws) - 0.5
    worst = max(shortfall.max(initial=0), excess.max(initial=0))
    hopeless, unbeatable = (suspects[gap > max(worst - CLEARLY, CLEARLY)] for gap in (shortfall, excess))
    if len(hopeless) + len(unbeatable) == len(field.playing):
        return hopeless, unbeatable
    return (hopeless, unbeatable[:0]) if shortfall.max() >= excess.max() else (hopeless[:0], unbeatable)


def _scores_at(log_price: float, runner: FightRunner, field: Field, kinds: Whole, draws: Draws) -> Real:
    everyone = Challengers(field.entrants, np.arange(len(field)), np.full(len(field), log_price)).only(kinds)
    return np.asarray(challenge(runner, field, np.zeros(len(field)), everyone, FIGHTS, draws).mean(axis=1))
