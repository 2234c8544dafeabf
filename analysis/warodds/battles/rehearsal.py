"""The tactics called `best`: each unit takes the doctrine that does best in a short rehearsal of this very fight.

No fixed way of reading a profile suits every enemy and table, and one that switches on a stat can make a better unit
play worse. The rehearsal has a seed of its own, so the same question always gets the same doctrines.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import compress
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from warodds.battles.battle_rules import BattleRules, Plan, Plans
from warodds.battles.doctrines import Course, Flags, race
from warodds.battles.engagement import Engagement, engaged, lay_out, mustered
from warodds.battles.victory import SCORE_OF_A, A, B, TieBreak
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.jobs import FightJob
from warodds.engine.records import copy_into

SEED = 2**64 - 1
UNIT_FIGHTS = 8000
TRIALS = (128, 1000)
ROUNDS = (1 / 8, 1 / 8, 1 / 4, 1 / 2)
BLOCKS = 32

Asked = tuple[IntEnum | None, IntEnum | None]


def rehearsed(rules: BattleRules, engagement: Engagement, asked: Asked) -> Plans:
    """In a symmetric scenario, neither side may gain from being called A."""
    inputs, teams = engagement.inputs, engagement.teams
    seats = [(team.signature, -1 if each is None else each) for team, each in zip(teams, asked, strict=True)]
    symmetric = inputs.symmetric and inputs.tie_break not in (TieBreak.A, TieBreak.B)
    if symmetric and seats[A] > seats[B]:
        return rehearsed(rules, engaged(rules, inputs, teams[::-1], engagement.plans), asked[::-1])[::-1]
    is_mirror = symmetric and seats[A] == seats[B] and len(teams[A].kinds) == len(teams[B].kinds)
    rehearsal = Rehearsal(rules, engagement, asked, is_mirror=is_mirror)
    safest = rehearsal.safest_plans()
    a = rehearsal.refined(A, safest)
    return a, a if is_mirror else rehearsal.refined(B, safest)


class Rehearsal:
    """Every pair of plans rolls the same dice. In a mirror, a pair meets only one way round."""

    def __init__(self, rules: BattleRules, engagement: Engagement, asked: Asked, *, is_mirror: bool) -> None:
        self._rules, self._engagement, self._asked, self._is_mirror = rules, engagement, asked, is_mirror
        usual = min(UNIT_FIGHTS // sum(map(len, engagement.teams)), TRIALS[1])
        trials = max(int(usual * engagement.inputs.rehearsal_share), TRIALS[0])
        self._course = Course([BLOCKS * ceil(trials * share / BLOCKS) for share in ROUNDS], 0.25 / sqrt(trials))
        self._options = [rules.playbook.options(*seat) for seat in zip(engagement.teams, asked, strict=True)]
        self._record = lay_out(rules, engagement._replace(plans=(self._options[A][0], self._options[B][0])))
        self._sides = rules.layout.sides(self._record)
        self._mustered = cache(lambda side, plan: mustered(rules, type(self._sides[A]), side, engagement, plan))
        self._kernel = FightKernel(rules.fight, type(self._record))
        self._scores_in = cache(self._play_round)

    def safest_plans(self) -> Plans:
        """Each side takes the plan whose worst result is best. Against named tactics, that is simply the best reply."""
        a, b = self._options
        return self._best(A, a, b), self._best(B, b, a)

    def refined(self, side: int, plans: Plans) -> Plan:
        """In a mixed team, each kind of unit then tries the other doctrines while the rest keep theirs."""
        plan, kinds, playbook = plans[side], self._engagement.teams[side].kinds, self._rules.playbook
        for index, unit in enumerate(kinds if self._asked[side] is None and len(kinds) > 1 else ()):
            doctrines = dict.fromkeys([plan[index], *(playbook.playable(unit, each) for each in playbook.doctrines)])
            plan = self._best(
                side, [(*plan[:index], each, *plan[index + 1 :]) for each in doctrines], [plans[1 - side]]
            )
        return plan

    def _best(self, side: int, options: Sequence[Plan], replies: Sequence[Plan]) -> Plan:
        """The first option has the head start. Each stops meeting a reply that is unlikely to be its worst."""
        scores, threats = np.zeros((len(options), BLOCKS)), [replies] * len(options)

        def standings(running: Flags, fights: float, number: int) -> NDArray[np.float64]:
            for place in np.flatnonzero(running).tolist():
                results = np.array([self._so_far(side, options[place], each, number) for each in threats[place]])
                scores[place] = results[worst := results.sum(axis=1).argmin()]
                could_be_worse = self._course.could_gain(results[worst] - results)
                threats[place] = list(compress(threats[place], could_be_worse | (np.arange(len(results)) == worst)))
            return scores

        ranking = race(np.full(len(options), True), np.arange(len(options)) == 0, self._course, standings)
        return options[int(ranking.best)]

    def _so_far(self, side: int, own: Plan, reply: Plan, number: int) -> NDArray[np.float64]:
        if self._is_mirror:
            if own == reply:
                return np.full(BLOCKS, 0.5)
            side = A if own < reply else B
        plans = (own, reply) if side == A else (reply, own)
        blocks = np.concatenate([self._scores_in(plans, each) for each in range(number + 1)]).mean(axis=0)
        return np.asarray(blocks if side == A else 1 - blocks)

    def _play_round(self, plans: Plans, number: int) -> NDArray[np.float64]:
        """A's score in each trial, with a column for each block."""
        first, last = (int(sum(self._course.rounds[:end])) for end in (number, number + 1))
        for side in (A, B):
            copy_into(self._record, self._sides[side], self._mustered(side, plans[side]))
        job = FightJob(self._kernel, self._rules.ending_bounds, Batch.unedited(self._record, range(first, last), SEED))
        return np.take(SCORE_OF_A, job()[:, 0]).reshape(-1, BLOCKS)
