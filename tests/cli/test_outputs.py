"""`-o` never writes over a file that the command reads, and over a designer's other work only with --force."""

import csv
import shutil
from pathlib import Path

import openpyxl
import pytest

from saving import BRUTE, HEADER, TROOPER, as_ods, as_text, as_xlsx, changed
from warodds import read_roster
from warodds.engine.jobs import FightJob
from warodds.workspace import neighbours

TABLE = [HEADER, TROOPER, BRUTE]
HOUSE_RULE = """
from warodds.rules import replaces
from output_test_numbers import NEED

@replaces("urban-war", "cover_need")
def flat(cover):
    return NEED
"""
PLAY = FightJob.__call__
ODDS = "odds uw hit --sh 5"
SHOT = "uw shot --attacker Trooper --defender Brute"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(FightJob, "__call__", lambda job: pytest.fail("it fought before it refused"))
    texts = {
        "weapons.csv": "name,range,dam\nRifle,24,4\n",
        "special.csv": "rule,test,effect\nKeen,shoot,+1\n",
        "options.csv": "unit,option,points,t\nTrooper,Plate,5,+1\n",
        "games.csv": "a,b,winner\nTrooper,Brute,a\n",
        "house.py": HOUSE_RULE,
        "output_test_numbers.py": "NEED = 7\n",
        "ground.toml": cli("scenario open").out,
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    for name in ("units.csv", "other.csv", "units.svg", "units.pdf"):  # a roster is known by its content
        Path(name).write_bytes(as_text(TABLE))
    shutil.copy("ground.toml", "ground.txt")
    yield
    neighbours.forget()


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        *(f"roster units.csv --{name} {name}.csv --force -o {name}.csv" for name in ("weapons", "special", "options")),
        *(
            f"diff units.csv --new-{name} {name}.csv --force -o {name}.csv"
            for name in ("weapons", "special", "options")
        ),
        "roster units.csv -o units.csv",
        "roster units.csv --force -o not-yet/../units.csv",
        f"odds {SHOT} --roster units.csv --special special.csv --force -o special.csv",
        f"{ODDS} --rules house.py --format table --force -o house.py",
        f"{ODDS} --rules house.py --format table --force -o output_test_numbers.py",
        "diff units.csv other.csv --force -o other.csv",
        "diff units.csv --new-rules house.py --format json --force -o house.py",
        "check units.csv --scenario open,ground.toml --format json --force -o ground.toml",
        "rebalance units.csv --scenario ground.txt --force -o ground.txt",
        "playtests units.csv games.csv --force -o games.csv",
        "formula units.csv --apply other.csv --force -o other.csv",
        "formula units.svg -o units.svg",
        f"chart {SHOT} --roster units.svg -o units.svg",
        "explain uw skirmish --a Trooper --b Brute --roster units.svg -o units.svg",
        "even uw --a Trooper --vary Brute --roster units.svg -o units.svg",
        "cards units.pdf -o units.pdf",
    ],
)
def test_a_file_that_is_read_is_never_written(cli, line):
    before, run = contents(), cli(line)
    assert (run.status, "is what this command reads" in run.err) == (2, True), run.err
    assert contents() == before


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_nor_through_a_link(cli, link):
    link(Path("link.csv"), "weapons.csv")
    assert "is what this command reads" in cli("roster units.csv --weapons weapons.csv --force -o link.csv").err


OWN_WORK = {
    "list.csv": as_text(TABLE),
    "list.txt": as_text(TABLE, "\t", encoding="utf-16"),
    "semicolons.txt": as_text(TABLE, ";"),
    "list.dat": as_text(TABLE),
    "list": as_text(TABLE),
    "own-game.csv": b"nome;attacchi\nOrco;2\n",
    "list.xlsx": as_xlsx({"Units": TABLE}),
    "list.ods": as_ods({"Units": TABLE}),
    "rules.py": b"BONUS = 1\n",
}


@pytest.mark.parametrize("name", OWN_WORK)
@pytest.mark.parametrize("command", [ODDS, "roster urban-war-sample"])
def test_other_work_is_replaced_only_with_force(cli, name, command):
    Path(name).write_bytes(OWN_WORK[name])
    run = cli(f"{command} --format csv -o {name}")
    assert (run.status, "--force" in run.err, Path(name).read_bytes()) == (2, True, OWN_WORK[name])
    assert cli(f"{command} --format csv --force -o {name}").status == 0
    assert Path(name).read_bytes() != OWN_WORK[name]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "txt", "json", "md", "tex"])
@pytest.mark.parametrize("command", [ODDS, "list", "odds uw melee --a-as 3 --b-as 3 --show steps"])
def test_a_command_can_be_run_again(cli, command, ending):
    Path(f"result.{ending}").touch()
    assert [cli(f"{command} -o result.{ending}").status for _ in range(2)] == [0, 0]


def test_a_result_that_was_worked_on_or_is_a_list_is_kept(cli):
    assert cli(f"{ODDS} -o result.xlsx").status == 0
    openpyxl.load_workbook("result.xlsx").save("result.xlsx")
    assert cli(f"{ODDS} -o result.xlsx").status == 2
    for name in ("list.csv", "list.xlsx"):
        assert [cli(f"roster units.csv -o {name}").status for _ in range(2)] == [0, 2]


def test_a_csv_file_has_the_mark_that_excel_needs_and_its_text_stays_text(cli):
    names = ["Żołnierz", "=1+1", "@home", "-x"]
    Path("units.csv").write_bytes(as_text([HEADER, *(changed(TROOPER, name=name) for name in names)]))
    printed = cli("roster units.csv --format csv").out
    assert cli("roster units.csv -o result.csv").status == 0
    assert Path("result.csv").read_bytes() == b"\xef\xbb\xbf" + printed.encode()
    assert [row["name"] for row in csv.DictReader(printed.splitlines())] == ["Żołnierz", "'=1+1", "'@home", "'-x"]
    assert read_roster("result.csv").names == names


@pytest.mark.parametrize("command", ["balance", "balance --show options", "check", "diff --edges natural,table"])
def test_the_result_of_fights_is_known_for_one(cli, monkeypatch, command):
    monkeypatch.setattr(FightJob, "__call__", PLAY)
    line = f"{command} units.csv --effort quick --scenario open --tactics rush --workers 1 --seed 1 -o result.csv"
    assert cli(line).status != 2
    assert cli(f"{ODDS} -o result.csv").status == 0
