"""Bundled kernels do not check their indexes. Here they are compiled again with numba's checks, and fought hard.

Numba reads its settings once, so this file runs itself in a process of its own.
"""

import os
import runpy
import subprocess
import sys
import warnings
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from squad_games import host_game, squad_game
from table_games import random_game
from warodds import ForbiddenError, RuleWarning, read_roster
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine.compiled.kernels import Kernel
from warodds.questions.inputs import Choice

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SIZES = (1, 1, 2, 3, 7, 8, 9, 16, 17, 33, 40)
TRIALS = {"trials": 60, "workers": 1}


def names_of(declared):
    return list(map(declared.plain, declared.every()))


def battles(game, roster, random):
    """Every scenario, with teams from one unit to the most, and every doctrine, skill and ruling."""
    units, declared = list(read_roster(roster, game=game)), game.battle.inputs.declared
    choices = {name: list(each.every()) for name, each in declared.items() if isinstance(each, Choice)}
    choices |= {f"{side}_tactics": declared[f"{side}_tactics"].every() for side in "ab"}

    def team():
        kinds = random.sample(units, random.randint(1, 6))
        return " + ".join(random.choice(kinds).name for _ in range(random.choice(SIZES)))

    for scenario in names_of(declared["scenario"]) * 30:
        settings = {name: random.choice(list(every)) for name, every in choices.items()}
        if settings.pop("terrain", None) is not None and scenario == "meeting":  # the others draw their own maps
            settings |= {"terrain": random.choice(choices["terrain"]), "distance": random.choice([1, 2, 9, 30, 60])}
        if "search" in (settings["a_tactics"], settings["b_tactics"]):  # one such fight has thousands of rollouts
            settings["trials"] = 1
        yield game.battle, settings | {"roster": roster, "a": team(), "b": team(), "scenario": scenario}


def tables(random):
    """Random games, with teams from one unit to the most that fit. A few train a learner, and search."""
    for seed in range(120):
        table = random_game(seed)
        players = ["random", "script"] if seed % 40 else ["learned", "search"]
        sizes = SIZES if seed % 40 else (2, 17)
        inputs = {side: table.team(random, random.choice(sizes), exactly=True) for side in "ab"}
        inputs |= dict(zip(("a_tactics", "b_tactics"), random.sample(players, 2), strict=True))
        yield table.game.battle, table.inputs | inputs | ({} if seed % 40 else {"trials": 2})


def squad_tables(random):
    """Random mixes of parts, and a game with them all that has room for the largest teams."""
    pairs = (("random", "script"), ("script", "random"), ("learned", "search"))
    plans = [(squad_game(seed), pairs[seed % 2], random.choice(SIZES)) for seed in range(40)]
    plans += [(host_game(size % 2 == 1), pair, size) for size in SIZES for pair in pairs[:2]]
    for table, (a_tactics, b_tactics), size in [*plans, (host_game(), pairs[2], 17)]:
        teams = {"a": table.team(random, size, exactly=True), "b": table.team(random, random.choice(SIZES))}
        players = {"a_tactics": a_tactics, "b_tactics": b_tactics, "trials": 2 if b_tactics == "search" else 60}
        yield table.game.battle, table.inputs | teams | players


def fire_plans(random):
    for plan in names_of(naw.fire_plan.inputs.declared["plan"]) * 10:
        missions = f"{random.choice(SIZES)} x {random.choice(['4-5', '3-4'])}"
        yield (
            naw.fire_plan,
            {"plan": plan, "missions": missions, "turns": random.randint(1, 20), "spotters": random.randint(1, 10)},
        )


def columns(random):
    for _ in range(20):
        shot = {name: random.randint(1, 9) for name in ("sh", "dam", "t", "w")}
        yield uw.shot, shot | {"trials": 9000}
        yield uw.melee, {name: random.randint(1, 6) for name in ("a_as", "b_as", "a_w", "b_w")} | {"trials": 9000}
        yield naw.fire, {"firepower": random.randint(1, 9), "to_hit": random.randint(2, 6), "trials": 9000}


def situations(random):
    warband = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
    return {
        "skirmish": [*battles(uw.game, "urban-war-sample", random), *battles(uw.game, "urban-war-army-list", random)],
        "firefight": battles(naw.game, "white-star-rising", random),
        "fire plan": fire_plans(random),
        "line battle": battles(warband, EXAMPLES / "warband.csv", random),
        "table": chain(tables(random), squad_tables(random)),
        "columns": columns(random),
    }


def fight_with_checks(kernel):
    """A fight that leaves its kernel is played in plain Python, with a note: so a note is a failure too."""
    warnings.simplefilter("error", RuleWarning)
    calls, entry_point, played = [], Kernel.entry_point, 0

    def watched(self, arguments):
        def call(*given):
            calls[:] = [(entry_point(self, arguments), given)]
            return calls[0][0](*given)

        return call

    Kernel.entry_point = watched
    for seed, (question, inputs) in enumerate(planned := list(situations(Random(1))[kernel])):
        try:
            question.simulate(seed=seed, **TRIALS | inputs)
            played += 1
        except ForbiddenError:  # such as a team that does not fit on the table
            continue
    assert played > len(planned) / 2
    # A view that is too short lies on real memory, so only a kernel with checks could mind.
    ((call, given),), place = calls, 2 if kernel == "columns" else 7
    with pytest.raises(IndexError):
        call(*given[:place], given[place][:0], *given[place + 1 :])
    print(f"{kernel}: {played} situations")


@pytest.mark.slow
@pytest.mark.parametrize("kernel", ["skirmish", "firefight", "fire plan", "line battle", "table", "columns"])
def test_no_index_is_out_of_bounds(kernel):
    settings = {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run([sys.executable, __file__, kernel], env=os.environ | settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert f"{kernel}: " in run.stdout


if __name__ == "__main__":
    fight_with_checks(sys.argv[1])
