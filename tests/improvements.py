"""What a free unit or a better stat does to a random team's score, at the default tactics."""

from collections import Counter
from random import Random
from typing import NamedTuple

from staging import score, score_error
from warodds import read_roster

FIRST_LOOK, SECOND_LOOK = 2000, 20_000
NOISE = 3
"""In standard errors of the second look, which makes 1.5 percentage points."""
ROSTERS = {"urban-war": ("urban-war-sample", "urban-war-army-list"), "nations-at-war": ("white-star-rising",)}


class Case(NamedTuple):
    scenario: str
    team: str
    enemy: str
    change: str
    gain: float
    error: float

    @property
    def is_loss(self):
        return self.gain < -NOISE * self.error


def priced_scenarios(game):
    rules = game.battle_rules
    declared = rules.inputs.declared["scenario"]
    return [str(declared.plain(each)) for each in declared.several(rules.priced_in)]


def random_team(random, roster, size):
    """Of up to four kinds, the first of which can fight alone."""
    able = [unit for unit in roster if not unit.why_it_cannot_fight()]
    kinds = [random.choice([unit for unit in able if not unit.is_support]), *random.sample(able, random.randint(0, 3))]
    return Counter([kinds[0], *random.choices(kinds, [1 if unit.is_support else 3 for unit in kinds], k=size - 1)])


def improved(random, roster, team):
    if random.random() < 0.5:
        extra = random.choice([unit for unit in roster if not unit.why_it_cannot_fight()])
        return f"a free {extra}", team + Counter([extra])
    steps = [(unit, stat) for unit in team for stat in unit.stats if stat.better and unit.stat(stat.column)]
    for unit, stat in random.sample(steps, len(steps)):
        value = unit.stat(stat.column) + stat.better * stat.stride
        if better := unit.with_stats({stat.column: value}):
            others = {each: count for each, count in team.items() if each is not unit}
            return f"{unit} with {stat.column} {value}", others | {better: team[unit]}
    return improved(random, roster, team)


def case(game, seed):
    """Scenarios take turns. The enemy is the team's mirror, unless a random team makes a fair fight of it."""
    random, scenarios = Random(f"{game.name} {seed}"), priced_scenarios(game)
    roster, scenario = read_roster(random.choice(ROSTERS[game.name])), scenarios[seed % len(scenarios)]
    team = random_team(random, roster, size := random.randint(2, 9))
    change, better = improved(random, roster, team)

    def fought(a, b, trials, **tactics):
        setting = {"roster": roster, "scenario": scenario, "trials": trials, "workers": 1}
        return game.battle.simulate(a=dict(a), b=dict(b), seed=random.getrandbits(32), **setting, **tactics)

    rivals = (random_team(random, roster, max(size + random.randint(-1, 1), 1)) for _ in range(3))
    advancing = {"a_tactics": "advance", "b_tactics": "advance"}
    enemy = next((each for each in rivals if 0.25 < score(fought(team, each, 200, **advancing)) < 0.75), team)
    for trials in (FIRST_LOOK, SECOND_LOOK):
        before, after = fought(team, enemy, trials), fought(better, enemy, trials)
        gain, error = score(after) - score(before), score_error(before, after)
        if gain > 1.5 * error:
            break
    return Case(scenario, before.inputs["a"], before.inputs["b"], change, gain, error)
