"""What must hold of any game: each that is registered, and each example."""

import ast
import re
import runpy
from collections import Counter

import pytest

from staging import score, score_error
from support import EXAMPLES, ROOT
from warodds import read_roster
from warodds.game import bundled_games
from warodds.house_rules import summary_of

pytestmark = pytest.mark.usefixtures("shared_fights")

SOURCE = ROOT / "analysis" / "warodds"
GAMES = [(game, game.unit.bundled_roster) for game in bundled_games()]
ROSTERS = [path for path in sorted(EXAMPLES.glob("*.csv")) if path.with_suffix(".py").exists()]
GAMES += [(runpy.run_path(str(path.with_suffix(".py")))["game"], path) for path in ROSTERS]
EVEN = 4.5


@pytest.fixture(params=GAMES, ids=lambda entry: entry[0].name)
def entry(request):
    return request.param


@pytest.fixture
def game(entry):
    return entry[0]


@pytest.fixture
def roster(entry):
    game, path = entry
    return read_roster(path, game=game, weapons=game.weapon and path.with_stem(f"{path.stem}_weapons"))


@pytest.fixture
def fighters(roster):
    """The first, a middle one and the last."""
    units = [unit for unit in roster if not (unit.why_it_cannot_fight() or unit.is_support)]
    return units[0], units[len(units) // 2], units[-1]


@pytest.mark.slow
def test_mirrors_are_even(game, roster, fighters):
    for seed, (unit, count) in enumerate(zip(fighters, (5, 2, 1), strict=True)):
        run = game.battle.simulate(roster=roster, a={unit: count}, b={unit: count}, trials=10_000, seed=seed)
        assert abs(score(run) - 0.5) < EVEN * score_error(run), unit


def test_swapping_the_sides_swaps_the_answer(game, roster, fighters):
    one, other = {fighters[0]: 3}, {fighters[1]: 3}
    first = game.battle.simulate(roster=roster, a=one, b=other, trials=10_000, seed=1)
    second = game.battle.simulate(roster=roster, a=other, b=one, trials=10_000, seed=2)
    assert abs(score(first) + score(second) - 1) < EVEN * score_error(first, second)


def test_nobody_is_killed_twice(game, roster, fighters):
    """Outcomes beyond a team's size are refused by the engine, so it is the ends that are checked."""
    to_the_death = {"urban-war": "open", "nations-at-war": "meeting"}
    fight = {"scenario": "elimination" if game.battle_rules.has_players else to_the_death.get(game.name)}
    run = game.battle.simulate(roster=roster, a={fighters[2]: 9}, b={fighters[0]: 2}, trials=5000, seed=1, **fight)
    frame = run.to_frame(joint=True).query("by_tie_break == 0")
    assert (frame.query("winner == 'a'")[["a_left", "b_left"]].astype(bool) == [True, False]).all(axis=None)
    assert (frame.query("winner == 'b'")[["a_left", "b_left"]].astype(bool) == [False, True]).all(axis=None)
    assert run.probability("b_left", 0) > 0


def test_no_attack_goes_on_past_a_kill(game, roster):
    """A target is gone exactly when the harm done is the most that can be done to it."""
    (attack, *_) = (each for each in game.questions if each.name in ("attack", "shot", "fire"))
    harm, gone = {"attack": ("damage", "killed"), "shot": ("wounds", "killed"), "fire": ("damage", "eliminated")}[
        attack.name
    ]
    fatal = {}
    for cell in attack.answer({"roster": roster, "attacker": "all", "defender": "all"}).cells:
        frame = cell.odds.to_frame(joint=True)
        fatal.setdefault(cell.place["defender"], set()).update(frame[frame[gone] > 0][harm])
    assert max(map(len, fatal.values())) == 1


def test_narrated_fights_are_the_simulated_ones(game, roster, fighters):
    teams = {"roster": roster, "a": {fighters[0]: 4}, "b": {fighters[1]: 3}, "seed": 5}
    told = [game.battle.explain(trial=trial, **teams) for trial in range(8)]
    counted = game.battle.simulate(trials=8, **teams).to_frame(joint=True)
    expected = counted.set_index(list(told[0].outcomes))["count"].to_dict()
    assert Counter(tuple(each.outcomes.values()) for each in told) == expected
    assert all(len(each.rolls) > 3 and each.lines() for each in told)


def test_a_starter_roster_opens(game, cli, tmp_path):
    rules = [] if game in bundled_games() else ["--rules", EXAMPLES / f"{game.name.replace('-', '_')}.py"]
    for name in ("start.xlsx", "start.csv"):
        assert cli(f"init {game.name} -o", tmp_path / name, *rules).status == 0
        beside = ["--weapons", tmp_path / "start-weapons.csv"] if game.weapon and name == "start.csv" else []
        assert f"units for {game.title}" in cli("roster", tmp_path / name, *rules, *beside).out


@pytest.mark.parametrize("bundled", bundled_games(), ids=lambda game: game.name)
def test_bundled_rules_say_where_they_come_from(bundled):
    source = re.compile("reference sheet|Polish account|base rule|assumed", re.IGNORECASE)
    folder = SOURCE / "games" / bundled.name.replace("-", "_") / "rules"
    for path in folder.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        has_rules = any(isinstance(node, ast.FunctionDef) for node in tree.body) and path.stem != "trail"
        assert not has_rules or source.search(ast.get_docstring(tree)), path
    assert all(source.search(summary_of(bundled.steps[name])) for name in bundled.steps)


def test_tactics_roll_no_dice():
    """`test_choices.py` checks that they leave a fight's state alone. The line battle's have no memory to write."""
    paths = [*SOURCE.glob("games/*/tactics/**/*.py"), *SOURCE.glob("battles/*/tactics.py")]
    assert len(paths) > 5
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_store = isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
            assert not (is_store and "battles" in path.parts), path
            assert not (isinstance(node, ast.arg) and node.arg == "dice"), path


def test_no_code_outside_a_games_folder_names_it():
    """The public modules that promise 1 holds in place are the exception, and docstrings may give examples."""
    names = {word for game in bundled_games() for word in (game.name, game.title, game.unit.bundled_roster)}
    for path in SOURCE.rglob("*.py"):
        if "games" not in path.relative_to(SOURCE).parts:
            tree = ast.parse(path.read_bytes())
            docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
            texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
            assert not [text for text in texts if any(name in str(text) for name in names)], path
