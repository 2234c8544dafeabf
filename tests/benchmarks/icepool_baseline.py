"""Two exact sweeps in icepool. Each gives the chances of the outcomes that vary, cell by cell."""

from functools import cache
from itertools import product

import icepool
from icepool import d6, d10

BARRAGES = {"firepower": range(1, 13), "to_hit": range(2, 7), "defence_dice": range(9)}
MELEES = {"a_as": range(1, 11), "b_as": range(1, 11)}


def barrage(firepower, to_hit, defence_dice):
    """Against one full-strength unit: (arrived, hits, net_hits, damage, result, eliminated)."""

    def outcomes(arrived, hits, saves):
        net = max(hits - saves, 0) * arrived
        return int(arrived), hits * arrived, net, min(net, 3), min(net, 3), int(net >= 3)

    return icepool.map(outcomes, d6 >= 2, firepower @ (d6 >= to_hit), defence_dice @ (d6 >= 5))


@cache
def _wounds(own, enemy, panicked):
    return (d10 >= min(max(6 - own + enemy + 2 * panicked, 2), 10)) & (d10 >= 6)


def melee(a_as, b_as):
    """Three wounds each, with blows at once and a morale test for the loser: (a_left, b_left)."""
    holds = 2 @ d10 >= 10

    def after_blows(state, a_wounded, b_wounded):
        a, b, a_panicked, b_panicked, a_active = state
        a, b = a - a_wounded, b - b_wounded
        if not (a and b):
            return a, b, False, False, False
        if a_wounded == b_wounded:
            return a, b, a_panicked, b_panicked, not a_active
        panics = (a, b, a_panicked or a_wounded, b_panicked or b_wounded, not a_active)
        return holds.map(lambda held: (a, b, a_panicked, b_panicked, not a_active) if held else panics)

    def blows(state):
        wounds = _wounds(b_as, a_as, state[3]), _wounds(a_as, b_as, state[2])
        return icepool.map(lambda a_wounded, b_wounded: after_blows(state, a_wounded, b_wounded), *wounds)

    def activation(a, b, a_panicked, b_panicked, a_active):
        state = (a, b, a_panicked, b_panicked, a_active)
        if not (a and b):
            return state
        if not (a_panicked if a_active else b_panicked):
            return blows(state)
        rallied = (a, b, a_panicked and not a_active, b_panicked and a_active, a_active)
        return holds.map(lambda held: blows(rallied if held else state))

    return icepool.Die([(3, 3, False, False, True)]).map(activation, star=True, repeat="inf").marginals[:2]


def sweep(question, axes):
    """For each cell, the chance of each value of each outcome."""
    answers = {cell: question(*cell) for cell in product(*axes.values())}
    return {
        cell: [dict(zip(each.outcomes(), each.probabilities(), strict=True)) for each in joint.marginals]
        for cell, joint in answers.items()
    }
