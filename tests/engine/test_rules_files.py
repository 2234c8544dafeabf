"""A designer's file, from Python and from the command line."""

import json
import os
import runpy
import subprocess

import nbformat
import pandas as pd
import pytest
from scipy.stats import binom

from support import FALSE_ALARM, REFERENCE, ROOT, WARODDS, plausible

RISK = ROOT / "docs" / "risk.py"
HEAD = "from warodds.rules import *\nclass Given(Inputs):\n    size = Number('dice', 1, 9, 2)\n"
TAIL = "\ntoy = Question(name='toy', inputs=Given, procedure=Once(play), outcomes=[Count('n', 'score', 9)])\n"


def own_file(folder, body, tail=TAIL):
    """The rule's definition is on line 5."""
    (folder / "mine.py").write_text(f"{HEAD}@rule\ndef play(dice, given):\n    {body}{tail}")
    return folder / "mine.py"


def test_risk_matches_all_100_published_cells():
    battle, table = runpy.run_path(RISK)["battle"], pd.read_csv(REFERENCE / "risk-osborne-2003.csv")
    armies, won = {"attackers": range(1, 11), "defenders": range(1, 11)}, "outcome == 'conquered' and value == 1"
    exact = battle.sweep(**armies, fractions=True).query(won).merge(table)
    assert len(exact) == 100
    assert [float(round(chance, 3)) for chance in exact["probability"]] == exact["attacker_wins"].tolist()
    # Each cell has its own seed, so that the number inside their 95% intervals is binomial.
    inside = 0
    for seed, row in enumerate(exact.itertuples()):
        run = battle.simulate(attackers=row.attackers, defenders=row.defenders, trials=100_000, seed=seed)
        low, high = run.interval("conquered")
        inside += low - 0.0005 <= row.attacker_wins <= high + 0.0005
        assert plausible(round(run.probability("conquered") * run.trials), run.trials, row.probability)
    assert binom.cdf(inside, 100, 0.95) > FALSE_ALARM


def test_the_tutorial_and_the_notebook_show_the_very_file():
    source = RISK.read_text()
    assert f"```python\n{source}```" in (ROOT / "docs" / "risk.md").read_text()
    assert source.strip() in [cell.source for cell in nbformat.read(ROOT / "notebooks" / "risk.ipynb", 4).cells]


@pytest.mark.parametrize(
    "line", ["--rules {} odds house toy", "odds --rules={} house toy", "odds house toy --rules {}"]
)
def test_the_flag_may_come_anywhere(cli, tmp_path, line):
    path = own_file(tmp_path, "return successes(dice, 'pool', given.size, D6, 4)")
    assert cli(line.format(path)).out.startswith("Average score: 1")
    assert "the game 'house' is not known" in cli("odds house toy").err


def test_a_house_rule_joins_a_bundled_game(cli, tmp_path):
    path = own_file(tmp_path, "return 1", TAIL.replace("name=", "game='urban-war', name="))
    games = json.loads(cli("list --format json --rules", path, "--rules", RISK).out)["games"]
    assert [(game["game"], game["questions"][-1]) for game in games[::2]] == [("urban-war", "toy"), ("risk", "battle")]
    assert cli("odds uw toy --rules", path).status == 0


def test_an_edit_takes_effect_and_compiles_nothing(tmp_path):
    """Each run is a new process on one cache. The edits keep the file's length and date."""

    def mean(need, helper):
        tail = f"\nNEED = {need}\nimport numba\n@numba.njit\ndef bonus():\n    return {helper}{TAIL}"
        path = own_file(tmp_path, "return successes(dice, 'pool', 2, D6, NEED) + bonus()", tail)
        os.utime(path, (10**9, 10**9))
        flags = "odds house toy --simulate --trials 1000 --seed 1 --format json --rules"
        line = [*WARODDS, *flags.split(), path]
        printed = subprocess.check_output(line, env=os.environ | {"WARODDS_CACHE": str(tmp_path / "cache")})
        return sum(row["value"] * row["probability"] for row in json.loads(printed)["rows"])

    def kernels():
        return {path.name: path.stat().st_mtime_ns for path in (tmp_path / "cache").iterdir()}

    assert mean(1, 0) == 2
    before = kernels()
    assert (mean(7, 0), mean(7, 5), kernels(), len(before)) == (0, 5, before, 1)


RARELY_STUCK = "n = 0\n    stuck = passes(dice, 'a', 1000, 1000)\n    while stuck:\n        n = 1 - n\n    return n"
RARELY_ENDLESS = (
    "return again(dice, 3 if passes(dice, 'a', 1000, 1000) else 4)\n"
    "@rule\ndef again(dice, n):\n    return 0 if n == 0 else max(again(dice, n - 2), roll(dice, 'b', 6))"
)


@pytest.mark.parametrize(
    ("body", "flags", "message"),
    [
        ("return 2.5 if passes(dice, 'a', 1000, 1000) else 1", "--simulate", "gave n = 2.5"),
        (RARELY_STUCK, "", "line 8) may never end"),
        (RARELY_STUCK, "--simulate", "line 8) may never end"),
        ("while roll(dice, 'a', 6) > 1:\n        pass\n    return 1", "", "line 4) may roll for ever"),
        ("return roll(dice, 'a', 12)", "", "line 4) gave n = 10"),
        ("return -roll(dice, 'a', 6)", "--simulate", "line 4) gave n = -"),
        ("return [1]", "", "line 4) gave [1]"),
        ("return 1, 2", "", "but the outcomes are n"),
        ("pass", "", "gave n = None"),
        ("return roll(dice, 'a', 0)", "", "line 6): the roll 'a' asks for 1 dice of 0 sides"),
        ("return exploding(dice, 'a', 2, 99)", "--simulate", "line 6): a die explodes to a depth of 0 to 50"),
        ("return given.sise", "", "line 6, in play: AttributeError"),
        ("return passes(dice, 'a', 6, 7 / 2)", "", "line 6): the roll 'a' was given 3.5"),
        ("return 9 // (roll(dice, 'a', 1000) - 1)", "--simulate", "division"),
        ("return 1 + play(dice, given) if passes(dice, 'a', 6, 6) else 0", "", "may call itself for ever"),
        (RARELY_ENDLESS, "--simulate", "may call itself for ever"),
        ("if roll(dice, 'a', 1000) + roll(dice, 'b', 9) > 2:\n        return 1", "--simulate", "None"),
        ("return 1 +", "", "line 6: invalid syntax"),
    ],
)
def test_a_faulty_rule_is_pointed_at(cli, tmp_path, body, flags, message):
    run = cli(f"odds house toy {flags} {flags and '--seed 1'} --rules", own_file(tmp_path, body))
    assert run.status == 2
    assert message in run.err
    assert "mine.py" in run.err
    assert len(run.err.splitlines()) <= 3


@pytest.mark.parametrize(
    ("tail", "message"),
    [
        ("", "defines no question"),
        (TAIL.replace("Once(play)", "play"), "procedure must be Once"),
        (TAIL.replace("Once(play)", "Once(lambda dice: 1)"), "must take (dice, inputs)"),
        ("\nimport random\n@rule\ndef cheat(dice):\n    return random.randint(1, 6)", "draws random numbers itself"),
        (TAIL.replace("'toy'", "'My Toy'"), "lower-case words"),
        (TAIL.replace("'n'", "'seed'"), "the name seed is reserved"),
        (TAIL.replace("name='toy'", "game='urban-war', name='hit'"), "has a question called hit already"),
    ],
)
def test_a_faulty_file_is_refused(cli, tmp_path, tail, message):
    assert message in cli("list --rules", own_file(tmp_path, "return 1", tail)).err
    assert "cannot read" in cli("list --rules", tmp_path / "missing.py").err


def test_a_loop_that_ends_is_left_alone(cli, tmp_path):
    body = "left, n = 3, 0\n    while left:\n        left, n = left - 1, n + passes(dice, 'a', 6, 1)\n    return n"
    assert all(
        cli(f"odds house toy {flags} --rules", own_file(tmp_path, body)).out.startswith("Average score: 3")
        for flags in ("", "--simulate")
    )
