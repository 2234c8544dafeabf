"""A fight that names no scenario is fought in all those that prices rest on, and the answer shows each."""

import csv
import io
import json
import pickle
import runpy
from collections import Counter
from xml.etree import ElementTree

import pytest

from pricing import by_name, counters
from support import ROOT
from warodds import InputError, balance
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.errors import ForbiddenError

TABLES = ["close", "open", "square", "streets"]
MAPS = ["bocage", "farmland", "hamlet", "ridge", "river"]
FIGHT = {"a": "3 Trooper", "b": "3 Stalker", "a_tactics": "hold", "b_tactics": "rush", "seed": 4}
LINE = "uw skirmish --a Trooper+Trooper --b Stalker+Stalker --a-tactics hold --b-tactics rush --seed 4"
EXAMPLES = ROOT / "docs" / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["game"]


def own_table(cli, path, old, new):
    text = cli("scenario open").out
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


def test_king_tigers_do_not_sweep_away_their_fair_points_in_shermans():
    """On the uniform map they shoot from out of reach, which no priced map allows for long."""
    fair = by_name(balance.price(counters(["King Tiger", "M4A1 Sherman"]), effort="quick", seed=1))
    tiger, sherman = fair["King Tiger"], fair["M4A1 Sherman"]
    fight = {"a": "3 King Tiger", "b": {"M4A1 Sherman": round(3 * tiger / sherman)}, "trials": 5000, "seed": 1}
    assert 0.3 < naw.firefight.simulate(**fight).probability("winner", "a") < 0.7


def test_each_battle_is_fought_where_it_is_priced():
    warband, warcry = example("warband"), example("warcry")
    fighters = {"roster": EXAMPLES / "warcry_units.csv", "weapons": EXAMPLES / "warcry_weapons.csv"}
    for game, unit, tactics, files in (
        (uw.game, "Trooper", "hold", {}),
        (naw.game, "Tiger", "stand", {}),
        (warband, "Archer", "hold", {"roster": EXAMPLES / "warband.csv"}),
        (warcry, "Stoker", "script", fighters),
    ):
        run = game.battle.simulate(a=unit, b=unit, a_tactics=tactics, b_tactics=tactics, trials=62, seed=1, **files)
        declared = game.battle_rules.inputs.declared["scenario"]
        assert list(run.by_scenario) == list(map(declared.plain, declared.several(game.battle_rules.priced_in)))
        trials = [each.trials for each in run.by_scenario.values()]
        assert (sum(trials), max(trials) - min(trials) <= 1, len(trials) > 1) == (62, True, True)
        assert sum((each.joint for each in run.by_scenario.values()), Counter()) == run.joint


def test_a_distance_or_a_terrain_means_the_uniform_map():
    tanks = {"a": "Tiger", "b": "M10", "a_tactics": "stand", "b_tactics": "stand", "trials": 200, "seed": 1}
    assert list(naw.firefight.simulate(**tanks).by_scenario) == MAPS
    for ground in ({"distance": 4}, {"terrain": "woods"}):
        run = naw.firefight.simulate(**tanks, **ground)
        assert (run.inputs["scenario"], run.by_scenario) == ("meeting", {})
        assert run.joint == naw.firefight.simulate(**tanks, **ground, scenario="meeting").joint
    with pytest.raises(ForbiddenError, match="draws its own map"):
        naw.firefight.simulate(**tanks, distance=4, scenario="ridge+river")
    with pytest.raises(
        ForbiddenError, match=r"That is in the scenario ridge\. To fight in the others, give scenario woods"
    ):
        naw.firefight.simulate(**tanks, distance=4, scenario="woods+ridge")


def test_explain_tells_the_very_trial_and_names_its_scenario():
    run = uw.skirmish.simulate(trials=10, **FIGHT)
    told = [uw.skirmish.explain(trial=trial, **FIGHT) for trial in range(10)]
    assert [each.situation.inputs["scenario"] for each in told] == (TABLES * 3)[:10]
    for first, (name, own) in enumerate(run.by_scenario.items()):
        counted = own.to_frame(joint=True).set_index(list(told[0].outcomes))["count"].to_dict()
        assert Counter(tuple(each.outcomes.values()) for each in told[first::4]) == counted
        assert str(told[first]).startswith(f"Scenario: {name}\n")
    assert uw.skirmish.explain(trial=7, scenario="streets", **FIGHT).lines() == told[7].lines()
    for seed in range(1, 4):  # so that a first trial is not always in the first scenario
        (name,) = uw.skirmish.simulate(trials=1, **FIGHT | {"seed": seed}).by_scenario
        assert uw.skirmish.explain(**FIGHT | {"seed": seed}).situation.inputs["scenario"] == name == TABLES[seed]


def test_the_picture_is_of_the_trials_own_table(cli, tmp_path):
    pooled, named = tmp_path / "pooled.svg", tmp_path / "named.svg"
    assert "scenario streets" in cli(f"explain {LINE} --trial 3 -o", pooled).out
    cli(f"explain {LINE} --trial 3 --scenario streets -o", named)
    shapes = [len(list(ElementTree.parse(each).iter("{http://www.w3.org/2000/svg}path"))) for each in (pooled, named)]
    assert shapes[0] == shapes[1]


def test_given_rolls_are_for_one_scenario():
    inputs = {"roster": EXAMPLES / "warband.csv", "a": "Archer", "b": "Archer", "turn_limit": 1, "rolls": [1] * 40}
    battle = example("warband").battle
    assert battle.explain(**inputs).situation.inputs["scenario"] == "usual"
    with pytest.raises(InputError, match="give one of near or far"):
        battle.explain(**inputs, scenario="near+far")


def test_neither_workers_nor_rounds_change_a_count():
    one, three = (uw.skirmish.simulate(trials=2001, workers=workers, **FIGHT) for workers in (1, 3))
    assert [each.joint for each in one.by_scenario.values()] == [each.joint for each in three.by_scenario.values()]
    precise = uw.skirmish.simulate(precision=0.009, **FIGHT)
    assert precise.trials > 10_000  # so it took more than one round
    assert precise.joint == uw.skirmish.simulate(trials=precise.trials, **FIGHT).joint


def test_each_scenario_has_the_tactics_that_it_has_alone(cli):
    battle, files = (
        example("warband").battle,
        ("--rules", EXAMPLES / "warband.py", "--roster", EXAMPLES / "warband.csv"),
    )
    fight = {"roster": files[-1], "a": "6 Archer", "b": "3 Knight", "b_tactics": "advance", "trials": 3}
    run = battle.simulate(**fight)
    alone = {name: battle.simulate(scenario=name, **fight).tactics for name in ("near", "usual", "far")}
    assert {name: each.tactics for name, each in run.by_scenario.items()} == alone
    assert run.tactics == {"a": {"Archer": "hold/keep-away"}, "b": {"Knight": "advance"}}
    text = cli("odds warband battle --b-tactics advance --trials 3 --a", "6 Archer", "--b", "3 Knight", *files).out
    assert " ".join(["a Archer", *(each["a"]["Archer"] for each in alone.values())]) in " ".join(text.split())


def test_a_condition_holds_in_each_scenario_and_a_result_can_be_kept():
    run = pickle.loads(pickle.dumps(uw.skirmish.simulate(trials=400, **FIGHT)))
    won = run.given(winner="a")
    assert [each.total for each in won.by_scenario.values()] == [
        round(each.probability("winner", "a") * 100) for each in run.by_scenario.values()
    ]
    assert list(uw.skirmish.simulate(trials=2, **FIGHT).by_scenario) == TABLES[:2]


def test_scenarios_of_different_lengths_and_uneven_sides_can_be_pooled(cli, tmp_path):
    short = own_table(cli, tmp_path / "short.toml", "turn_limit = 20", "turn_limit = 1")
    run = uw.skirmish.simulate(scenario=f"{short}+open", trials=200, **FIGHT)
    assert (run.inputs["scenario"], "turn_limit" in run.inputs) == ("short.toml+open", False)
    assert run.by_scenario["short.toml"].probability("turns", 1) == 1
    assert run.at_least("turns", 2) > 0.4
    line = "odds naw firefight --a Tiger --b M10 --a-tactics stand --b-tactics stand --trials 10"
    assert "not placed alike in assault." in cli(line, "--scenario", "ridge+assault").out
    assert "not placed alike" not in cli(line).out


def test_every_format_has_each_scenario(cli, tmp_path):
    run = uw.skirmish.simulate(**FIGHT | {"a": "2 Trooper", "b": "2 Stalker"}, trials=400)
    wins = {
        name: (each.probability("winner", "a"), *each.interval("winner", "a")) for name, each in run.by_scenario.items()
    }
    line = f"{LINE} --trials 400"
    document = json.loads(cli(f"odds {line} --format json").out)
    assert document["rows"][0]["probability"] == run.probability("winner", "a")
    for entry in document["scenarios"]:
        for figures in (entry, entry["rows"][0]):
            assert (figures["probability"], figures["low"], figures["high"]) == wins[entry["scenario"]]
    again = uw.skirmish.simulate(**document["inputs"], trials=400, seed=4)
    assert (again.joint, [each["scenario"] for each in document["scenarios"]]) == (run.joint, TABLES)

    rows = [
        row for row in csv.DictReader(io.StringIO(cli(f"odds {line} --format csv").out)) if row["outcome"] == "winner"
    ]
    assert len(rows) == 3
    assert {name: float(rows[0][f"probability_in_{name}"]) for name in TABLES} == {n: w[0] for n, w in wins.items()}

    cli(f"chart {line} -o", tmp_path / "wins.svg")
    words = " ".join(" ".join(ElementTree.parse(tmp_path / "wins.svg").getroot().itertext()).split())
    text = " ".join(cli(f"odds {line}").out.split())
    for name, (chance, *_) in wins.items():
        assert f"{name} {chance:.0%}" in text
        assert f"{name} {chance:.0%} (" in words


def test_a_sweep_is_pooled_in_each_cell(cli):
    frame = uw.skirmish.sweep(**FIGHT | {"b": "2..3 Stalker"}, trials=400)
    cell = frame.query("b == '3 Stalker' and outcome == 'winner' and value == 'a'")
    assert cell["probability"].item() == uw.skirmish.simulate(trials=400, **FIGHT).probability("winner", "a")
    assert [each["scenario"] for each in frame.attrs["scenarios"]] == TABLES * 2
    assert "By scenario\nedges" in cli(f"odds {LINE} --trials 40 --edges all").out
    assert "In streets\nedges \\ fs_ties" in cli(f"odds {LINE} --trials 40 --edges all --fs-ties all").out
    swept = uw.skirmish.sweep(**FIGHT, scenario="open+close,streets", trials=40)
    assert list(swept["scenario"].unique()) == ["open+close", "streets"]


def test_an_even_fight_is_found_over_the_same_scenarios(cli):
    found = balance.even("uw", vary="Stalker", trials=400, **FIGHT)
    assert list(found.by_scenario) == TABLES
    for count, score in found.scores.items():
        assert score.value == pytest.approx(sum(each[count].value for each in found.by_scenario.values()) / 4)
    line = "even uw --a Trooper --vary Stalker --a-tactics hold --b-tactics rush --trials 40 --seed 1"
    assert "By scenario\nStalker  close  open  square  streets" in cli(line).out
    assert {"scenario", "score", "low", "high"} < json.loads(cli(line, "--format", "json").out)["scenarios"][0].keys()
