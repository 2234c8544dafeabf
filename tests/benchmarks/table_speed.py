"""Learned fights of Warcry a second on one core, beside those of a prototype. Both play the same armies.

    python tests/benchmarks/table_speed.py FOLDER PROTOTYPE.py

FOLDER has Warcry's units.csv and weapons.csv. The prototype is a sketch in numba with a linear learner, whose bases and
walls block nothing.
"""

import importlib.util
import os
import runpy
import sys
import tempfile
from pathlib import Path
from time import process_time

import numpy as np

os.environ["NUMBA_CACHE_DIR"] = str(Path(tempfile.gettempdir()) / "warodds-prototype")

from warodds import read_roster
from warodds.battles.setup import BattleSetup, Lineups, Play
from warodds.rosters.weapons import weapons_of

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "warcry.py"
FIGHTS, REPEATS, KINDS = 4000, 5, 5


def prototype_at(path):
    spec = importlib.util.spec_from_file_location("prototype", path)
    sys.modules["prototype"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def as_in_prototype(unit):
    weapons = [(w.min_range, w.range, w.attacks, w.strength, w.damage, w.critical) for w in weapons_of(unit)]
    return unit.points, unit.move, unit.toughness, unit.wounds, unit.flies, weapons


def lineups_of(armies):
    """From a unit for each slot, or -1."""
    unit, models = np.zeros((2, *armies.shape[:2], KINDS), np.int64)
    for place in np.ndindex(armies.shape[:2]):
        kinds, counts = np.unique(armies[place][armies[place] >= 0], return_counts=True)
        unit[place][: len(kinds)], models[place][: len(kinds)] = kinds, counts
    return Lineups(np.zeros(len(armies), np.int64), np.arange(len(armies)), unit, 0 * unit, models)


def seconds(work):
    started = process_time()
    work()
    return process_time() - started


def main(folder, path):
    game, prototype = runpy.run_path(EXAMPLE)["game"], prototype_at(path)
    units = read_roster(folder / "units.csv", weapons=folder / "weapons.csv", game=game).units
    points, kinds = np.array([unit.points for unit in units], float), prototype.tabulate([*map(as_in_prototype, units)])
    armies = prototype.muster(points, np.full(2 * FIGHTS, 1000.0), 1).reshape(FIGHTS, 2, -1)
    learner, seeds = prototype.train(kinds, points, True, prototype.LINEAR, 8000, seed=1), np.arange(FIGHTS)
    runs = {"prototype": lambda: prototype.play(kinds, armies, seeds, True, learner, learner)}
    for scenario in game.battle.inputs.declared["scenario"].every():
        setup = BattleSetup(game.battle_rules, [scenario], {}, play=Play(units, "learned"))
        runs[str(scenario)] = setup.job(units, lineups_of(armies), 1)
    least = np.min([[seconds(work) for work in runs.values()] for _ in range(REPEATS)], axis=0)
    print(f"{(armies >= 0).sum(axis=2).mean():.1f} fighters a side")
    for name, time in zip(runs, least, strict=True):
        print(f"{name:10} {FIGHTS / time:8,.0f} fights a second {least[0] / time:5.1f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
