"""The exact odds of many attacks by squads, a weapon at a time.

In one trace of all a squad's weapons, each cell of a sweep would pay for every branch of the rule, six times over.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import lcm
from threading import Lock

from warodds.battles.attack_cases import Field, Solutions
from warodds.battles.attacks import AttackRule, Strike
from warodds.battles.volleys import MOST_DAMAGE, Run, most_hurt, outcomes_of, strike_of, targets_left
from warodds.engine.exact.weights import Weighted, weighted
from warodds.engine.faults import OutOfReachError

States = dict[tuple[int, int], int]
"""The weight of each pair of the targets when this attack began, and the damage so far."""


class SquadOdds:
    def __init__(self, attack: AttackRule) -> None:
        self._kept, self._lock = Field(), Lock()
        self._strikes = Solutions(
            attack.procedure, Strike, lambda each: self._kept.number(weighted(each)), may_roll=False
        )

    def of(self, runs: Sequence[Run]) -> list[Weighted] | None:
        """It is None where the rule has no exact answer."""
        with self._lock, suppress(OutOfReachError):
            states: list[States] = [{(0, 0): 1} for _ in runs]
            for made in range(max(run.times for run in runs)):
                states = list(map(_at_the_start, runs, states))
                for place in range(len(runs[0].volleys)):
                    if firing := [at for at, run in enumerate(runs) if made < run.times and run.volleys[place].count]:
                        self._strike(runs, states, firing, place)
            return list(map(_outcomes, runs, states))
        return None

    def _strike(self, runs: Sequence[Run], states: list[States], firing: Sequence[int], place: int) -> None:
        met = {(at, targets, most_hurt(runs[at], dealt)): None for at in firing for targets, dealt in states[at]}
        strikes = [
            strike_of(runs[at], runs[at].volleys[place], targets, hurt, max(runs[at].most, MOST_DAMAGE))
            for at, targets, hurt in met
        ]
        odds = dict(zip(met, map(self._kept.values.__getitem__, self._strikes.solved_each(strikes)), strict=True))
        for at in firing:
            run, after = runs[at], Counter[tuple[int, int]]()
            forks = [odds[at, targets, most_hurt(run, dealt)] for targets, dealt in states[at]]
            common = lcm(*(each.total for each in forks))
            for ((targets, dealt), weight), (results, weights, total) in zip(states[at].items(), forks, strict=True):
                share = weight * (common // total)
                for more, ways in zip(results, weights, strict=True):
                    after[targets, min(dealt + more, run.most)] += share * ways
            states[at] = after


def _at_the_start(run: Run, states: States) -> States:
    merged = Counter[tuple[int, int]]()
    for (_, dealt), weight in states.items():
        merged[targets_left(run, dealt), dealt] += weight
    return merged


def _outcomes(run: Run, states: States) -> Weighted:
    return weighted({outcomes_of(run, dealt): weight for (_, dealt), weight in _at_the_start(run, states).items()})
