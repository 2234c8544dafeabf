"""The balance tools on a table, with weapons and an Army. `tests/cli/test_watch.py` has `watch`."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from distributed import LocalCluster

from pricing import FOUR_FIGHTERS
from support import EXAMPLES, WARODDS
from warodds import read_roster
from warodds.balance import price
from warodds.balance.options import read_options
from warodds.balance.prices.terms import terms_of
from warodds.publish.balance.players import player_lines
from warodds.workspace import neighbours
from warodds.workspace.rules_files import read_rules

TABLES = "--weapons warcry_weapons.csv --rules warcry.py"
FLAGS = f"{TABLES} --seed 1 --effort quick --budget 600 --format json"
HOLD = f"{FLAGS} --scenario hold"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("warcry.py", "warcry_weapons.csv"):
        shutil.copy(EXAMPLES / name, tmp_path)
    Path("units.csv").write_text(FOUR_FIGHTERS)
    yield
    neighbours.forget()


@pytest.fixture
def answer(cli):
    def run(line):
        done = cli(line)
        assert done.status in (0, 1), done.err
        return json.loads(done.out)

    return run


def example():
    (game,) = read_rules(Path("warcry.py")).games
    return game, read_roster("units.csv", game=game, weapons="warcry_weapons.csv")


def named(rows):
    return {row["name"]: row for row in rows}


SIZES = {("size", "smaller"), ("size", "larger")}


def variants_of(document):
    return {(row["varies"], row["variant"]) for row in document["variants"]}


@pytest.mark.slow
def test_a_range_covers_each_scenario_the_script_and_another_training(answer):
    result = answer(f"balance units.csv {FLAGS} --scenario hold --scenario reaper --trials 600")
    scenarios = {("scenario", "hold"), ("scenario", "reaper")}
    assert variants_of(result) == scenarios | SIZES | {("player", "script"), ("player", "retrained")}
    for unit in result["units"]:
        fair = [row["fair_points"] for row in result["variants"] if row["name"] == unit["name"]]
        assert len(set(fair)) == 6
        assert (unit["range_low"], unit["range_high"]) == (
            min(*fair, unit["fair_points"]),
            max(*fair, unit["fair_points"]),
        )
    hold = result["players"]["hold"]
    assert (hold["player"], hold["checks"]["beats_script"]) == ("learned", True)
    assert hold["checks"]["against_script"]["low"] > 0.5


@pytest.mark.parametrize(("tactics", "variants"), [("script", set()), ("random", {("player", "script")})])
def test_a_player_that_is_asked_for_plays_and_no_learner_is_tried(answer, tactics, variants):
    result = answer(f"balance units.csv {HOLD} --trials 100 --tactics {tactics}")
    assert (result["tactics"], result["players"]) == (tactics, {"hold": {"player": tactics, "checks": None}})
    assert variants_of(result) == variants | SIZES


def test_the_result_says_who_played_and_why():
    game, roster = example()
    basis = price(roster, game=game, scenario="hold", tactics="script", effort="quick", trials=100, seed=1).basis
    assert list(player_lines(basis)) == ["The script plays both sides, as was asked."]
    shares = {"against_script": 0.7, "stalls": 0.4, "script_stalls": 0.1, "with_extra_unit": 0.8}
    checks = {name: {"share": share} for name, share in shares.items()}
    checks |= dict.fromkeys(("beats_script", "fights_it_out", "gains_from_extra_unit"), True)
    players = {
        "hold": {"player": "learned", "checks": checks},
        "duel": {"player": "script", "checks": checks | {"fights_it_out": False}},
    }
    assert list(player_lines(replace(basis, tactics="best", players=players))) == [
        "In hold the learner plays, since it passed its three checks: "
        "70% against the script, 80% with an extra unit, and no more stalling.",
        "In duel the script plays, since the learner failed a check: "
        "it stalls in 40% of fights, and the script in 10%.",
    ]
    assert "In duel the learner failed" in list(player_lines(replace(basis, tactics="learned", players=players)))[-1]


def test_search_is_refused_at_once_where_it_would_take_days(cli):
    run = cli(f"balance units.csv {TABLES} --tactics search --workers 1 --trials 100000")
    assert (run.status, run.out) == (2, "")
    assert "days, and the limit is 12 hours" in run.err


@pytest.mark.slow
def test_search_checks_a_short_roster(answer):
    searched, usual = (answer(f"check units.csv {HOLD} --trials 100 --tactics {each}") for each in ("search", "best"))
    assert searched["players"]["hold"]["player"] == "search"
    for own, other in zip(searched["units"], usual["units"], strict=True):
        assert own["fair_points"] == pytest.approx(other["fair_points"], rel=0.35)
    assert searched["units"] != usual["units"]


def test_the_smooth_function_knows_what_the_attack_rule_does():
    """The weapons have the same numbers in both games, but in the second a 6 is an ordinary hit."""
    game, roster = example()
    Path("warcry.py").write_text(Path("warcry.py").read_text().replace("weapon.critical", "weapon.damage"))
    usual, other = (terms_of(read_options(*each, {}).setup, each[1].units) for each in ((game, roster), example()))
    is_alike = (usual.values == other.values).all(axis=0)[usual.order == 1]
    assert is_alike.any()
    assert not is_alike.all()


@pytest.mark.slow
class TestTools:
    def test_diff_keeps_its_players_after_an_edit_of_a_unit(self, answer):
        Path("new.csv").write_text(FOUR_FIGHTERS.replace("5,3,8", "5,3,14"))
        result = answer(f"diff units.csv new.csv {HOLD}")
        assert result["old"]["players"] == result["new"]["players"] != answer(f"check new.csv {HOLD}")["players"]
        assert named(result["units"])["Stoker"]["change"] > 0.1
        assert result["smallest_change"] == 0.01

    def test_diff_trains_on_after_an_edit_of_a_scenario_and_allows_for_that(self, cli, answer):
        Path("later.py").write_text(Path("warcry.py").read_text().replace("rounds=4", "rounds=3"))
        result = answer(f"diff units.csv --new-rules later.py {HOLD}")
        assert result["old"]["players"] != result["new"]["players"]
        assert result["smallest_change"] == 0.04
        assert all(abs(row["change"]) >= 0.04 for row in result["units"] if row["changed"])

    def test_a_rebalanced_roster_has_the_same_players_and_passes_check(self, answer):
        before = answer(f"rebalance units.csv -o priced.csv {HOLD}")
        after = answer(f"check priced.csv {HOLD} --seed 2")
        assert after["passed"]
        assert after["players"] == before["players"]

    def test_tune_may_change_a_weapon_alone(self, answer):
        fair = named(answer(f"check units.csv {HOLD}")["units"])["Stoker"]["fair_points"]
        result = answer(f"tune units.csv {HOLD} --unit Stoker --points {1.2 * fair} --lock move,toughness,wounds")
        assert result["suggestions"][0]["confirmed"]
        assert result["suggestions"][0]["change"].startswith("Cleaver")

    def test_a_formula_fits_the_roster(self, answer):
        result = answer(f"formula units.csv {HOLD} --neighbours 40")
        assert (result["reads"], "staying power" in result["formula"]) == ("odds", True)
        assert max(abs(row["error"]) for row in result["units"]) < 0.2

    def test_playtests_foretell_a_walkover_and_say_who_played(self, cli, answer):
        Path("games.csv").write_text("a,b,winner\nWarden + 6 Archer,Prophet + 2 Stoker,A\n")
        line = f"playtests units.csv games.csv {HOLD}"
        assert answer(line)["log"][0]["chance_a"] > 0.8
        assert "In hold the learner plays" in cli(line.replace("json", "table")).out

    @pytest.mark.usefixtures("no_png")
    def test_the_report_says_who_played(self, cli):
        assert cli(f"report units.csv {TABLES} --seed 1 --effort quick --trials 300 --workers 1 -o out").status == 0
        page = Path("out/index.html").read_text()
        for words in ("In hold the learner plays", "In reaper the ", "trained again", "A legal army has"):
            assert words in page
        assert "Doctrines played" not in page

    def test_a_cluster_gives_the_numbers_of_threads(self):
        command = [*WARODDS, *f"check units.csv {HOLD} --trials 300".split()]
        settings = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        on_threads = subprocess.run(command, capture_output=True, check=False).stdout
        with LocalCluster(processes=True, **settings) as local:
            command += ["--scheduler", local.scheduler_address]
            assert subprocess.run(command, capture_output=True, check=False).stdout == on_threads
        assert json.loads(on_threads)["players"]["hold"]["player"] == "learned"


@pytest.mark.slow
def test_a_gun_that_cannot_move_is_priced_in_company_though_an_army_of_them_could_never_win(cli, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    weapons = tmp_path / "age_of_fantasy_weapons.csv"
    weapons.write_text(weapons.read_text().replace("Boulder,36,2", "Boulder,12,4"))
    tables = " ".join(f"--{each} age_of_fantasy_{each}.csv" for each in ("weapons", "special"))
    flags = "--rules age_of_fantasy.py --tactics script --effort quick --scenario age_of_fantasy_3 --format json"
    units = named(json.loads(cli(f"check age_of_fantasy_units.csv {tables} {flags}").out)["units"])
    assert 0 < units["Stone Thrower"]["low"] < units["Stone Thrower"]["high"] < units["Bog Giant"]["low"]


def test_a_hero_of_two_models_cannot_join_so_its_price_is_not_vouched_for(cli, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    roster = tmp_path / "age_of_fantasy_units.csv"
    roster.write_text(roster.read_text().replace("Reeve,Marsh League,50,1,", "Reeve,Marsh League,50,2,"))
    tables = " ".join(f"--{each} age_of_fantasy_{each}.csv" for each in ("weapons", "special"))
    flags = "--rules age_of_fantasy.py --tactics script --effort quick --scenario age_of_fantasy_3 --format json"
    units = named(json.loads(cli(f"check {roster.name} {tables} {flags} --trials 200").out)["units"])
    assert [name for name, unit in units.items() if unit["not_played"]] == ["Reeve"]
    assert "only a lone model" in units["Reeve"]["not_played"]
    assert units["Reeve"]["verdict"] == "unjudged"
