"""How often `playtests` flags a unit of urban-war-sample wrongly, and how often it names one with twice its wounds."""

import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

from playtest_logs import Judge, played, random_pool, true_chances
from pricing import edited
from warodds import read_roster, urban_war

MATCHUPS, BUDGET, TRIALS = 80, 180, 4000
NULL_LOGS, SECRET_LOGS = 400, 100
SECRETS = ("Trooper", "Ganger", "Brute", "Gunner")

generator, roster = np.random.default_rng(1), read_roster("urban-war-sample")
pool = random_pool(roster, MATCHUPS, BUDGET, generator)
judge = Judge(roster, pool, seed=1)
chances = true_chances(urban_war.skirmish, roster, pool.teams, trials=TRIALS)


def flags(chances, games, logs, *, unequal=False, named=False, among=None):
    made = (played(pool, chances, games, generator, unequal=unequal, among=among) for _ in range(logs))
    return [judge.flagged(*each, named=named) for each in made]


for games, unequal, named in ((12, 0, 0), (50, 0, 0), (200, 0, 0), (50, 1, 1), (200, 1, 1), (200, 1, 0)):
    rate = np.mean([bool(each) for each in flags(chances, games, NULL_LOGS, unequal=unequal, named=named)])
    players = f"unequal players, {'named' if named else 'not named'}" if unequal else "equal players"
    print(f"As modelled, {games} games, {players}: {rate:.1%} of logs flag a unit", flush=True)

for name in SECRETS:
    secret, changed = edited(roster.to_frame(), name, w=2 * roster[name].w), chances.copy()
    rows = [row for row, teams in enumerate(pool.teams) if name in " ".join(teams)]
    changed[rows] = true_chances(urban_war.skirmish, secret, [pool.teams[row] for row in rows], trials=TRIALS)
    print(f"Twice the wounds of {name} move a side's chance by {np.abs(changed - chances)[rows, 0].mean():.0%}")
    share = f"in {len(rows) / MATCHUPS:.0%} of 200 games"
    cases = {"in all 200 games": (False, rows), share: (False, None), f"{share}, unequal players": (True, None)}
    for case, (unequal, among) in cases.items():
        found = flags(changed, 200, SECRET_LOGS, unequal=unequal, named=unequal, among=among)
        right, wrong = np.mean([[each.get(name, False), bool(each.keys() - {name})] for each in found], axis=0)
        print(f"{name} with twice its wounds, {case}: named in {right:.0%} of logs, another in {wrong:.0%}", flush=True)
