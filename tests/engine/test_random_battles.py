"""Random `Battle` code gives the same counts, or the same error, compiled and in plain Python."""

import runpy
import warnings
from collections import Counter

import numba
import pandas as pd
import pytest

from random_battles import NUMBER, RARE, ROLLS, TEST, WHOLE, random_case, source_of
from warodds import RuleError, RuleWarning

CASES_IN_A_GAME = 20
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def fought(game, case):
    """The counts or the error, and the notes on what was left to plain Python."""
    units = {"name": ["One", "Two"], "case": case, "skill": [2, 5], "mood": ["wild", "low"], "blow": ["d3+1", "2"]}
    roster = pd.DataFrame(units | {"traits": ["sharp", "bonus 2"]})
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", RuleWarning)
        try:
            run = game.battle.simulate(
                roster=roster, a="One + 5 Two", b="3 Two + 3 One", trials=80, seed=case, workers=1
            )
        except RuleError as error:
            return str(error), []
    return run.joint, [str(each.message) for each in notes]


def compared(cases, folder, monkeypatch):
    """How many cases were compiled throughout, were partly played in Python, and were errors."""
    (folder / "game.py").write_text(source_of(cases))
    game, found = runpy.run_path(str(folder / "game.py"))["game"], Counter()
    for number, case in enumerate(cases):
        compiled, notes = fought(game, number)
        with monkeypatch.context() as patch:
            patch.setattr(numba.config, "DISABLE_JIT", True)
            assert compiled == fought(game, number)[0], case
        assert all("game.py, line" in note and "at all" not in note for note in notes), case
        found["error" if isinstance(compiled, str) else "partly" if notes else "compiled"] += 1
    return found


def cases_of(game):
    return [random_case(CASES_IN_A_GAME * game + number) for number in range(CASES_IN_A_GAME)]


@pytest.mark.parametrize("games", [range(2), pytest.param(range(2, 12), marks=pytest.mark.slow)])
def test_compiled_code_means_what_it_means_in_python(games, tmp_path, monkeypatch):
    found = sum((compared(cases_of(game), tmp_path, monkeypatch) for game in games), Counter())
    assert found["compiled"] > found.total() / 2
    assert found["partly"]
    assert found["error"]


@pytest.mark.slow
def test_every_primitive_compiles(tmp_path, monkeypatch):
    cases = [random_case(seed, f"w = {template}") for seed, template in enumerate(ROLLS)]
    assert compared(cases, tmp_path, monkeypatch) == {"compiled": len(cases)}


@pytest.mark.slow
def test_every_expression_of_the_generator_compiles(tmp_path, monkeypatch):
    cases = [random_case(seed, f"x = {template}") for seed, template in enumerate(WHOLE + NUMBER + TEST)]
    assert compared(cases, tmp_path, monkeypatch) == {"compiled": len(cases)}


@pytest.mark.slow
def test_every_mistake_and_oddity_is_as_in_python(tmp_path, monkeypatch):
    cases = [random_case(seed, template) for seed, template in enumerate(RARE)]
    assert compared(cases, tmp_path, monkeypatch).keys() == {"compiled", "partly", "error"}
