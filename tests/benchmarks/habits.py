"""What each of a veteran's habits is worth against a novice.

With `search`, it changes one weight at a time, for as long as that wins against a veteran.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np

from warodds import read_roster
from warodds import urban_war as uw
from warodds.battles.engagement import lay_out
from warodds.battles.inputs import Skill
from warodds.battles.victory import SCORE_OF_A
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.jobs import FightJob
from warodds.games.urban_war.questions.skirmish import SKIRMISH
from warodds.games.urban_war.rules.skirmish.state import Habits, Skirmish
from warodds.games.urban_war.tactics.skills import VETERAN
from warodds.questions.grid import read_grid

SCENARIOS, SIZES = ("open", "streets", "close", "square"), (4, 8)
MIRRORS = {
    unit.name: [{"a": {unit: count}, "b": {unit: count}} for count in SIZES] for unit in read_roster("urban-war-sample")
}
ARMIES = {
    "Garrison": "6 Trooper + Sergeant + Medic + Marksman",
    "Raiders": "7 Ganger + 2 Duellist + Grenadier + Warlord",
    "Swarm": "5 Stalker + 2 Spitter + Lurker + Brute",
}
MIXED = {
    name: [{"a": team, "b": other, "roster": "urban-war-army-list"} for other in ARMIES.values() if other != team]
    for name, team in ARMIES.items()
}
MATCHES = MIRRORS | MIXED
KERNEL = FightKernel(SKIRMISH.fight, Skirmish)
HABITS = {
    "Order": ["picks_order"],
    "Targets": ["by_threat", "fresh_target"],
    "Ground": ["fears_guns", "fears_charge"],
    "Company": ["fears_alone", "fears_blast", "keeps_company"],
    "Charges": ["fears_reply", "long_melee", "fresh_victim", "seeks_reach"],
    "Calibre": ["spare_shot", "saves_spare"],
}
WEIGHTS = [name for name, value in Habits()._asdict().items() if isinstance(value, float)]


class Matches:
    """Each profile against itself, and mixed armies against each other. Doctrines are rehearsed once."""

    def __init__(self, enemy_skill):
        cases = (case for each in MATCHES.values() for case in product(SCENARIOS, each))
        inputs = (teams | {"scenario": scenario, "b_skill": enemy_skill} for scenario, teams in cases)
        values = (uw.skirmish.inputs(read_grid(uw.skirmish.inputs, each).fixed) for each in inputs)
        with ThreadPoolExecutor() as pool:
            self._records = [lay_out(SKIRMISH, each) for each in pool.map(uw.skirmish.prepare, values)]

    def scores(self, habits, trials, seed):
        """A row for each of MATCHES, with the score in each of its fights."""

        def play(number):
            record = self._records[number]
            record.sides[0].set(habits=habits)
            batch = Batch.unedited(record, range(number * trials, (number + 1) * trials), seed)
            return np.take(SCORE_OF_A, FightJob(KERNEL, SKIRMISH.ending_bounds, batch)()[:, 0])

        with ThreadPoolExecutor() as pool:
            return np.reshape(list(pool.map(play, range(len(self._records)))), (len(MATCHES), -1))

    def gains(self, habits, changes, trials, seed):
        """For each change, what it adds to the score, and the standard error of that."""
        before = self.scores(habits, trials, seed)
        for change in changes:
            gain = self.scores(habits._replace(**change), trials, seed) - before
            yield change, gain.mean(), gain.std() / np.sqrt(gain.size)


def others_of(habits, name):
    return [{name: round(getattr(habits, name) * times, 2)} for times in (0.5, 1.5)]


def searched(habits, mirrors):
    """A change must win by two standard errors, and again on fresh dice."""
    for number, name in enumerate(WEIGHTS * 2):
        change, gain, error = max(mirrors.gains(habits, others_of(habits, name), 300, number), key=lambda each: each[1])
        if gain > 2 * error and next(mirrors.gains(habits, [change], 300, 100 + number))[1] > 0:
            habits = habits._replace(**change)
            print(f"  {change} gains {gain:.2%}", flush=True)
    return habits


if __name__ == "__main__":
    if "search" in sys.argv:
        print(searched(VETERAN, Matches(Skill.VETERAN)))
        sys.exit()
    novices = Matches(Skill.NOVICE)
    print("A veteran's score against a novice, in mirrors")
    for name, scores in zip(MIRRORS, novices.scores(VETERAN, 500, 1000), strict=False):
        print(f"  {name:10} {scores.mean():.1%}")
    print("What is lost without each habit, in percentage points, with 95% margins")
    dropped = [{name: getattr(Habits(), name) for name in names} for names in HABITS.values()]
    for name, (_, gain, error) in zip(HABITS, novices.gains(VETERAN, dropped, 400, 1001), strict=True):
        print(f"  {name:10} {-100 * gain:5.2f} +-{196 * error:.2f}")
