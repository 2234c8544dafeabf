"""Which fights are played, and that a job plays them as the questions do."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from warodds import RuleError, read_roster
from warodds.balance.fighting.draws import BLOCKS, Draws
from warodds.balance.fighting.pairings import equal_points
from warodds.battles.setup import BattleSetup, Lineups
from warodds.game import known_game

# Each team is in the order in which it acts.
CASES = {
    "urban-war": ("streets", {"Sergeant": 1, "Trooper": 4}, {"Warlord": 1, "Stalker": 5}, "advance", "rush"),
    "nations-at-war": ("assault", {"Tiger": 2, "Panzer IV": 6}, {"M10": 3, "US Infantry": 4}, "advance", "stand"),
}


def staged(game, trials):
    scenario, a, b, *tactics = CASES[game]
    game = known_game(game)
    setup = BattleSetup(game.battle_rules, list(game.battle.inputs.declared["scenario"].every()), {})
    roster = read_roster(game.unit.bundled_roster)
    same = [[[0, 1], [2, 3]], [[setup.doctrines.index(each)] * 2 for each in tactics], [[*a.values()], [*b.values()]]]
    lineups = Lineups(
        np.full(trials, setup.scenarios.index(scenario)),
        np.arange(trials),
        *(np.array([each] * trials) for each in same),
    )
    return setup.job([roster[name] for name in (*a, *b)], lineups, 7)


@pytest.mark.parametrize("game", CASES)
def test_a_job_plays_the_very_fights_of_the_question(game):
    scenario, a, b, a_tactics, b_tactics = CASES[game]
    question = known_game(game).battle
    run = question.simulate(a=a, b=b, scenario=scenario, a_tactics=a_tactics, b_tactics=b_tactics, trials=400, seed=7)
    expected = run.to_frame(joint=True)
    endings = pickle.loads(pickle.dumps(staged(game, 400)))()
    assert (
        Counter(map(tuple, endings[:, 1:4].tolist()))
        == expected.groupby(["a_left", "b_left", "turns"])["count"].sum().to_dict()
    )
    assert len(expected) > 10


@pytest.mark.parametrize("game", CASES)
def test_a_fight_ends_alike_whatever_was_fought_before_it(game):
    game, dice, fights = known_game(game), np.random.default_rng(1), 150
    setup = BattleSetup(game.battle_rules, list(game.battle.inputs.declared["scenario"].every()), {})
    units = read_roster(game.unit.bundled_roster).units
    kinds, models = dice.integers(len(units), size=(fights, 2, 3)), dice.integers(1, 4, size=(fights, 2, 3))
    kinds[..., 0] = dice.choice([place for place, unit in enumerate(units) if not unit.is_support], size=(fights, 2))
    doctrines = np.array([[dice.choice(setup.options(units[kind])) for kind in kinds.ravel()]]).reshape(kinds.shape)
    scenarios, with_extras = dice.integers(len(setup.scenarios), size=fights), np.zeros((fights, 2), int)
    lineups = Lineups(scenarios, np.arange(fights), kinds, doctrines, models, with_extras)
    alone = [setup.job(units, Lineups(*(each[[fight]] for each in lineups)), 7)()[0] for fight in range(fights)]
    assert np.array_equal(setup.job(units, lineups, 7)(), alone)


def test_a_job_gives_the_same_endings_in_plain_python(tmp_path):
    job = staged("nations-at-war", 3)
    (tmp_path / "job").write_bytes(pickle.dumps(job))
    program = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))().tolist())"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program, tmp_path / "job"], env=environment, text=True)
    assert printed.strip() == str(job().tolist())


def test_a_worker_with_another_version_refuses_the_job():
    with pytest.raises(RuleError, match="Install the same one"):
        replace(staged("nations-at-war", 1), version="0")()


@pytest.mark.parametrize("most", [40, 12])
@pytest.mark.parametrize("ratio", [1, 1.02, 1.5, 4.9, 9.17, 11.9])
def test_neither_side_gains_from_rounding_or_from_the_limit(ratio, most):
    lots = Draws(1, "any").lots(np.arange(BLOCKS * 2000), 2000)
    dear, cheap = equal_points(np.full(len(lots.size), np.log(ratio)), np.full(len(lots.size), most), lots)
    assert (cheap / dear).mean() == pytest.approx(ratio, rel=0.002)
    assert np.abs(cheap - dear * ratio).max() < 1
    assert cheap.max() <= most
    assert 1 <= dear.min() <= dear.max() <= 8
    assert ratio * 8 > most - ratio or set(dear) == set(range(2, 9))
    swapped = equal_points(np.full(len(dear), -np.log(ratio)), np.full(len(dear), most), lots)
    assert ratio == 1 or np.array_equal(swapped, (cheap, dear))


def test_a_unit_that_costs_nothing_gets_the_most_models():
    lots = Draws(1, "any").lots(np.arange(BLOCKS), 1)
    dear, cheap = equal_points(np.full(BLOCKS, 25.0), np.full(BLOCKS, 40), lots)
    assert (set(dear), set(cheap)) == ({1}, {40})
