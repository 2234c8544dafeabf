"""What every tool's result holds: its effort, its namesakes, and nothing of the user's folders."""

import json
import shutil

import pytest

from pricing import QUICK, Counting, by_name, counters
from support import EXAMPLES
from warodds import InputError
from warodds.balance import price
from warodds.balance.prices import preparation

RULES = "--rules warband.py --effort quick --seed 1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, own := tmp_path / "Secret project")
    monkeypatch.chdir(own)
    return own


@pytest.mark.slow
def test_each_effort_plays_several_times_the_fights_of_the_last_for_the_same_prices(monkeypatch):
    monkeypatch.setattr(preparation, "_remembered", {})
    executors = {effort: Counting() for effort in ("quick", "normal", "thorough")}
    settings = {"scenario": QUICK["scenario"], "seed": 1}
    results = [price(counters(), effort=effort, executor=each, **settings) for effort, each in executors.items()]
    quick, normal, thorough = (each.fights for each in executors.values())
    assert (normal / quick > 4, thorough / normal > 3) == (True, True)
    assert [(each.basis.effort, each.basis.trials) for each in results] == [
        *zip(executors, (1500, 12_000, 48_000), strict=True)
    ]
    assert by_name(results[0]).to_numpy() == pytest.approx(by_name(results[2]).to_numpy(), rel=0.1)
    with pytest.raises(InputError, match="Did you mean 'thorough'"):
        price(counters(), effort="through")


def test_rulings_may_be_given_together_or_as_keywords():
    settings = QUICK | {"effort": "quick"}
    together = price(counters(), rulings={"turn_limit": 3}, **settings)
    assert together.basis.rulings["turn_limit"] == 3
    assert together.units.equals(price(counters(), turn_limit=3, **settings).units)


@pytest.mark.parametrize("output_format", ["table", "json", "csv", "markdown"])
@pytest.mark.slow
def test_no_result_holds_the_folder(cli, folder, output_format):
    roster, log, options = (folder / name for name in ("warband.csv", "few.csv", "options.csv"))
    log.write_text("a,b,winner\n2 Ogre,6 Spearman,A")
    options.write_text("unit,option,points,wounds\nOgre,Fat,5,+1\nOgre,Odd,5,many")
    for command in (
        ["balance", roster],
        ["diff", roster, roster],
        ["playtests", roster, log],
        ["rebalance", roster, "--options", options, "-o", folder / "new.csv"],
        ["formula", roster, "--neighbours", 40, "--apply", roster],
    ):
        run = cli(
            f"{command[0]} --effort quick --trials 100 --format {output_format}",
            *command[1:],
            "--rules",
            folder / "warband.py",
        )
        assert (run.status, "Secret" in run.out) == (0, False), command[0]
    for command in (
        ["roster", roster],
        ["odds", "warband", "attack", "--attacker", "Ogre", "--defender", "Ogre", "--roster", roster],
    ):
        run = cli("", *command, "--options", options, "--format", output_format, "--rules", folder / "warband.py")
        assert (run.status, "Secret" in run.out) == (0, False), command[0]


def test_namesakes_go_by_faction_and_json_keeps_the_two_apart(cli, folder):
    text = (folder / "warband.csv").read_text()
    (folder / "units.csv").write_text(text.replace("Archer", "Scout").replace("Slinger", "Scout"))
    (folder / "alone.csv").write_text(text.replace("Archer", "Scout"))
    assert "Scout (Kingdom): 12 points" in cli(f"check units.csv {RULES}").out
    for command in ("balance units.csv", "rebalance units.csv -o new.csv", "diff alone.csv units.csv"):
        document = json.loads(cli(f"{command} {RULES} --format json").out)
        scouts = {unit["faction"]: unit for unit in document["units"] if unit["name"] == "Scout"}
        assert scouts.keys() == {"Kingdom", "Horde"}, command
    assert (scouts["Kingdom"]["edit"], scouts["Horde"]["edit"]) == (None, "added")
    assert (folder / "new.csv").read_text().count("\nScout,") == 2
