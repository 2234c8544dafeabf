"""No price is vouched for unless all of its unit was played."""

import json
import shutil

import pytest

from support import EXAMPLES, URBAN_WAR_HEADER

RULES = "--rules warband.py --effort quick"
TROOPS = "\n".join(
    [
        f"{URBAN_WAR_HEADER},points,special",
        "A,3,5,4,4,1,6,2,4,0,0,24,4,1,20,",
        "B,4,5,4,4,1,6,2,4,0,0,24,4,1,20,",
        "Troll,3,5,5,4,1,6,2,4,0,0,24,4,1,{points},Regenrate(4)",
    ]
)
SKIRMISH = "--special special.csv --scenario open --tactics hold --effort quick"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "special.csv").write_text("rule,who,test,effect\nRegenerate(X),self,wound,save X+")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("points", [20, 5, 90, ""])
def test_a_unit_with_a_misspelt_rule_gets_no_verdict_and_fails_the_check(cli, folder, points):
    (folder / "units.csv").write_text(TROOPS.format(points=points))
    run = cli(f"check units.csv {SKIRMISH} --anchor A")
    assert (run.status, run.out.startswith("Failed: units.csv. Not checked: Troll.")) == (1, True)
    assert "Troll: not judged, because the fights leave out Regenrate(4)." in run.out
    assert not any(words in run.out for words in ("Raise it", "Lower it", "Leave it"))
    document = json.loads(cli(f"check units.csv {SKIRMISH} --anchor A --format json").out)
    assert [unit["verdict"] for unit in document["units"]] == ["fair", "fair", "unjudged"]
    assert (document["passed"], document["units"][2]["gap"]) == (False, None)


def test_nor_is_it_tuned_or_dominated(cli, folder):
    (folder / "units.csv").write_text(TROOPS.format(points=90))
    assert "cannot be tuned while Regenrate(4) is not played" in cli(f"tune units.csv --unit Troll {SKIRMISH}").err
    document = json.loads(cli(f"balance units.csv {SKIRMISH} --format json").out)
    assert "Troll" not in {row["unit"] for row in document["dominated"]}


def test_nor_is_its_team_an_exploit(cli, folder):
    (folder / "units.csv").write_text(TROOPS.format(points=5))
    best = json.loads(cli(f"balance units.csv {SKIRMISH} --format json").out)["teams"][0]
    assert ("Troll" in best["units"], best["low"] > 0.6, best["exploit"]) == (True, True, False)
    (line,) = (each for each in cli(f"balance units.csv {SKIRMISH}").out.splitlines() if "strongest list found" in each)
    assert line.endswith("Not played: Regenrate(4).")


def test_an_option_that_was_not_wholly_read_fails_the_check(cli, folder):
    (folder / "units.csv").write_text(TROOPS.format(points=20).rpartition("\n")[0])
    (folder / "options.csv").write_text("unit,option,points,special\nA,Troll blood,0,Regenrate(4)")
    run = cli(f"check units.csv {SKIRMISH} --options options.csv")
    assert (run.status, "A with Troll blood: not judged" in run.out) == (1, True)
    (folder / "options.csv").write_text("unit,option,points,t\nZ,Armour,0,+1")
    run = cli(f"check units.csv {SKIRMISH} --options options.csv")
    assert (run.status, "So the list cannot be checked." in run.err) == (2, True)


@pytest.mark.parametrize(("points", "status"), [(500, 1), (1, 1), (0, 0), ("", 0)])
def test_a_hopeless_unit_passes_only_if_it_costs_nothing(cli, folder, points, status):
    rows = ["name,points,attacks,skill,armour,wounds,move,reach", "Titan,100,10,2,2,20,8,12", "Giant,95,10,2,2,18,8,12"]
    (folder / "units.csv").write_text("\n".join([*rows, f"Peasant,{points},1,6,7,1,4,"]))
    run = cli(f"check units.csv {RULES}")
    assert run.status == status
    assert ("Peasant: 500 points, worth under 2.5" in run.out) == (points == 500)


def test_a_stat_under_another_heading_stops_all_that_acts_on_prices(cli, folder):
    text = (folder / "warband.csv").read_text()
    (folder / "units.csv").write_text(text.replace("reach", "range"))
    for command in ("check units.csv", "rebalance units.csv -o new.csv", "tune units.csv --unit Archer"):
        run = cli(f"{command} {RULES}")
        assert (run.status, run.out) == (2, "")
        assert all(words in run.err for words in ("'range'", "no column for reach", "rename it", "(ignore)"))
    assert not (folder / "new.csv").exists()
    run = cli(f"balance units.csv {RULES}")
    assert (run.status, "Lower it" in run.out, "Archer: not judged" in run.out) == (0, False, True)
    (folder / "units.csv").write_text(text.replace("reach", "range (ignore)"))
    assert cli(f"rebalance units.csv -o new.csv {RULES}").status == 0


def test_rebalance_says_once_why_nothing_changed(cli, folder):
    rows = [
        "Name,Points,Attacks,Skill,Armour,Wounds,Move,Abilities",
        "Pike,10,1,4,5,1,6,Steady",
        "Ox,20,3,4,5,4,6,Slow",
    ]
    (folder / "units.csv").write_text("\n".join(rows))
    run = cli(f"rebalance units.csv -o new.csv {RULES}")
    assert run.out.startswith("No price changed.")
    assert run.err.count("left as") == 1
