"""A chart or a table names a user's file, and never its folders."""

import json

import pytest

from support import URBAN_WAR_HEADER
from warodds.balance import playtests

FIGHT = "uw skirmish --trials 20 --seed 1 --a Trooper --b Trooper"


@pytest.fixture
def folder(cli, tmp_path):
    for each in ("old", "new"):
        (tmp_path / "private" / each).mkdir(parents=True)
    for each, scenario in (("old", "close"), ("new", "open")):
        (tmp_path / "private" / each / "map.toml").write_text(cli("scenario", scenario).out, encoding="utf-8")
    return tmp_path / "private"


@pytest.mark.parametrize("output", ["chart.svg", "odds.md", "odds.tex"])
def test_tables_and_scenarios_go_by_their_files_names(cli, folder, output):
    (folder / "units.csv").write_text(f"{URBAN_WAR_HEADER},special\nTrooper,3,4,4,4,1,6,2,4,0,0,24,4,1,Keen")
    (folder / "rules.csv").write_text("rule,who,test,effect\nKeen,self,shoot,+1")
    files = ["--roster", folder / "units.csv", "--special", folder / "rules.csv", "--scenario", folder / "old/map.toml"]
    assert cli(f"{output.partition('.')[0]} {FIGHT}", *files, "-o", folder / output).status == 0
    text = (folder / output).read_text(encoding="utf-8")
    assert [name in text for name in ("units.csv", "rules.csv", "map.toml", "private")] == [True, True, True, False]


def test_two_scenarios_of_one_name_stay_apart(cli, folder):
    def rows(*scenarios):
        found = json.loads(cli(f"odds {FIGHT} --format json --scenario", ",".join(map(str, scenarios))).out)["rows"]
        return [row["inputs"]["scenario"] for row in found], [row["count"] for row in found]

    names, counts = rows(folder / "old/map.toml", folder / "new/map.toml")
    assert list(dict.fromkeys(names)) == ["map.toml", "map.toml (2)"]
    assert counts == rows("close", "open")[1]


def test_so_they_do_in_a_log(folder):
    (folder / "units.csv").write_text(
        f"{URBAN_WAR_HEADER}\nOne,3,4,4,4,1,6,2,4,0,0,24,4,1\nTwo,3,5,4,4,1,6,2,4,0,0,24,4,1"
    )
    games = (f"2 One,2 Two,a,{each}" for each in ("new/map.toml", "old/map.toml", "map", "new/map.toml"))
    (folder / "log.csv").write_text("\n".join(["a,b,winner,scenario", *games]))
    result = playtests(
        folder / "units.csv", folder / "log.csv", scenario=folder / "old/map.toml", effort="quick", seed=1
    )
    assert result.log["scenario"].tolist() == ["map.toml (2)", "map.toml", "map.toml", "map.toml (2)"]
