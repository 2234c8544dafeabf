"""Teams, scenario files, and fights on the command line."""

import csv
import io
import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from staging import write_file, write_units
from support import ROOT, write_roster
from warodds import ForbiddenError, InputError, ScenarioError
from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.battles.ground.measuring import Point
from warodds.battles.ground.terrain import in_sight
from warodds.publish.captions import tactics_lines
from warodds.publish.charts.tabletop.paths import paths_of
from warodds.questions.grid import read_grid

NAMED = {"a_tactics": "hold", "b_tactics": "rush"}
QUESTIONS = {"skirmish": uw.skirmish, "firefight": naw.firefight, "fire-plan": naw.fire_plan}
BUNDLED = sorted(path for question in QUESTIONS for path in (ROOT / "data" / "scenarios" / question).glob("*.toml"))


def team(text, **inputs):
    grid = read_grid(uw.skirmish.inputs, {"a": text, **inputs})
    return grid.axes().get("a") or str(grid.fixed["a"])


def narrate(question, file):
    if question == "fire-plan":
        return naw.fire_plan.explain(plan=file, seed=1)
    unit = "Trooper" if question == "skirmish" else "M10"
    return QUESTIONS[question].explain(a=unit, b=unit, a_tactics="rush", b_tactics="rush", scenario=file, seed=1)


@pytest.mark.parametrize(
    "typed",
    [
        "4 Trooper + Sergeant",
        "sergeant+4x trooper",
        "3 Trooper + 1 x Sergeant + Trooper",
        {"Trooper": 4, "Sergeant": 1, "Brute": 0},
    ],
)
def test_ways_to_write_one_team(typed):
    assert team(typed) == "Sergeant + 4 Trooper"


def test_an_exact_name_wins_over_counts_and_plus_signs(tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["88 Flak", "Flak", "Gun+Crew", "Gun", "Smith, J."])
    assert len(read_grid(uw.skirmish.inputs, {"roster": roster, "a": "88 Flak"}).fixed["a"]) == 1
    assert team("2 88 Flak + 3 Gun+Crew + Gun + Smith, J.", roster=roster) == "2 88 Flak + Gun + 3 Gun+Crew + Smith, J."


def test_renaming_a_unit_changes_no_fight(tmp_path):
    roster = write_units(tmp_path / "r.csv", Aaa={"shots": 3}, Zzz={"shots": 3}, Militia={"sh": 3})
    runs = [
        uw.skirmish.simulate(roster=roster, a=f"2 {name} + 4 Militia", b="9 Militia", trials=500, seed=1, **NAMED)
        for name in ("Aaa", "Zzz")
    ]
    assert runs[0].joint == runs[1].joint


def test_support_that_cannot_be_used_is_remarked_on(cli):
    shown = cli("odds naw fire-plan --turns 1 --trials 10").out
    assert "At most 2 of 3 missions can be called in time. The chit of aircraft 1 P-47 joins" in shown


def test_teams_can_be_swept():
    assert team("1..3 Brute + Warlord") == ["Warlord + Brute", "Warlord + 2 Brute", "Warlord + 3 Brute"]
    assert team("4 all")[:2] == ["4 Militia", "4 Trooper"]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("41 Trooper", "Give 1 to 40 units"),
        ("30 Trooper + 11 Brute", "Give 1 to 40 units"),
        ("0 Trooper", "Give 1 to 40 units"),
        ("4 Troper", "Did you mean 'Trooper'"),
        ("4 Trooper +", "is not known"),
        ({"Trooper": 1.5}, "is not allowed"),
        (4, "is not allowed"),
    ],
)
def test_a_bad_team_is_refused(typed, problem):
    with pytest.raises(InputError, match=problem):
        team(typed)


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_copy_of_a_bundled_scenario_plays_the_same(path, cli, tmp_path):
    copy = tmp_path / "mine, copied.toml"
    copy.write_text(cli("scenario", path.stem).out.replace("\n", "\r\n"), encoding="utf-8-sig")
    assert narrate(path.parent.name, copy).lines() == narrate(path.parent.name, path.stem).lines()


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_example_in_the_manual_plays(name, tmp_path):
    (text,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / f"{name}.md").read_text(), re.DOTALL)
    assert narrate(name, write_file(tmp_path, text)).rolls


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (
            "open",
            "turn_limit",
            "turnlimit",
            r"in \[victory\], the key 'turnlimit' is not known. Did you mean 'turn_limit'",
        ),
        ("open", "turn_limit = 20", "", "turn_limit .* must be given"),
        ("open", "turn_limit = 20", "turn_limit = 0", "turn_limit: 0 is not allowed"),
        ("open", "format = 1", "format = 2", "Upgrade warodds"),
        ("open", '"skirmish"', '"firefight"', "it is for 'firefight'"),
        ("open", "width = 48", "width = ", "not valid TOML.*line"),
        ("open", "width = 48", "width = 20", "runs off the table"),
        ("open", "x = [12, 18]", "x = [18, 12]", "in obstacle 1, x: .* rising order"),
        ("open", '"solid"', '"soild"', "Did you mean 'solid'"),
        ("open", "symmetric = true", "", "either symmetric = true or a zone for b"),
        (
            "open",
            "y = [20, 26]",
            "y = [8, 26]\n[[obstacle]]\nkind='blocking'\nx=[9,20]\ny=[20,22]",
            "leave 1 inch between obstacle 4 and obstacle 5",
        ),
        ("open", "x = [4, 9]\ny = [20, 26]", "x = [0, 48]\ny = [23, 25]", "cut the table in two"),
        ("open", 'condition = "elimination"', 'condition = "objective"', "go together"),
        ("square", "x = 18", "x = 17", "centre of a symmetric table"),
        ("meeting", '"clear"', '"swamp"', "terrain: 'swamp' is not allowed"),
        ("village", '"2 x 4-5"', '"2 x 4-7"', "missions: '2 x 4-7' is not allowed"),
        ("village", 'at = "north"   # or', 'at = "target"   # or', "two hexes at 'target'"),
        ("village", "[flak]", '[flak]\nrange = 2\nband = "normal"', "band fixes what range would work out"),
        ("tank-hunt", 'band = "extended"', "range = 2", "add at, or give band"),
        ("village", 'at = "target"', 'at = "north-west"', 'at = "target"'),
        ("village", 'stack = "aa"', 'stack = "full"', "must have an enemy aa unit"),
        ("village", '"P-47"', '"P-48"', "Did you mean 'P-47'"),
        ("village", '"P-47"', '"Tiger"', "the kind of Tiger is hard, not aircraft"),
        ("village", 'unit = "P-47"', "firepower = 3", "give a unit's name, or firepower, to_hit, armour and save"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_place(tmp_path, name, old, new, problem):
    path = next(path for path in BUNDLED if path.stem == name)
    assert old in path.read_text()
    with pytest.raises(ScenarioError, match=rf"file-0\.toml: .*{problem}"):
        narrate(path.parent.name, write_file(tmp_path, path.read_text().replace(old, new, 1)))


def test_an_unknown_scenario_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'streets'"):
        narrate("skirmish", "street")


def test_a_team_too_large_for_its_zone_is_refused(tmp_path):
    text = (ROOT / "data" / "scenarios" / "skirmish" / "open.toml").read_text().replace("[10, 38]", "[10, 11]")
    with pytest.raises(ForbiddenError, match="20 models do not fit"):
        uw.skirmish.explain(a="20 Trooper", b="Brute", scenario=write_file(tmp_path, text), **NAMED)


def test_a_fight_has_no_exact_answer_and_its_sweep_simulates():
    with pytest.raises(InputError, match="no exact answer"):
        naw.fire_plan.exact()
    assert naw.fire_plan.sweep(turns=[1, 2], seed=1).attrs["trials"] == 200_000


def test_precision_works_for_a_fight():
    low, high = naw.firefight.simulate(a="Tiger", b="2 M10", precision=0.01, seed=1).interval("winner", "a")
    assert high - low <= 0.02


def test_the_result_states_the_tactics_and_the_share_of_tie_breaks(cli):
    line = "odds uw skirmish --a Ganger --b Stalker --seed 1 --a-tactics hold --b-tactics hold"
    line += " --turn-limit 1 --scenario streets --trials 100"
    shown = cli(line).out
    assert "Fights decided by the tie-break: >9" in shown
    assert "Tactics of side A: Ganger (hold).\nTactics of side B: Stalker (stalk)." in shown
    assert "Fights decided by the tie-break: >9" in cli(line, "--edges", "all").out
    document = json.loads(cli(line, "--format", "json").out)
    assert document["tactics"] == [{"inputs": {}, "a": {"Ganger": "hold"}, "b": {"Stalker": "stalk"}}]
    assert next(csv.DictReader(io.StringIO(cli(line, "--format", "csv").out)))["tactics_of_b"] == "Stalker stalk"


def test_the_picture_shows_every_model(cli, tmp_path):
    run = cli(
        "explain uw skirmish --b-tactics rush --a-tactics hold --seed 1 --a",
        "3 Trooper",
        "--b",
        "2 Brute",
        "-o",
        tmp_path / "f.svg",
    )
    words = {text.text for text in ElementTree.parse(tmp_path / "f.svg").iter("{http://www.w3.org/2000/svg}text")}
    assert "Turn 1:" in run.out
    assert {"A1", "A2", "A3", "B1", "B2", "Killed here"} <= words


@pytest.mark.parametrize("scenario", ["streets", "close", "square"])
@pytest.mark.parametrize("tactics", ["keep-away", "stalk"])
def test_paths_stay_on_the_table_and_out_of_buildings_and_casualties_add_up(scenario, tactics):
    for seed in range(8):
        told = uw.skirmish.explain(
            a="4 Grenadier",
            b="3 Ganger + 3 Stalker",
            a_tactics=tactics,
            b_tactics="advance",
            scenario=scenario,
            seed=seed,
        )
        fight, paths = uw.skirmish.procedure.lay_out(told.situation.prepared), paths_of(told).values()
        assert sum(path.fell for path in paths) == 10 - told.outcomes["a_left"] - told.outcomes["b_left"]
        for points in (path.points for path in paths):
            assert all(0 <= x <= fight.ground.width and 0 <= y <= fight.ground.depth for x, y in points)
            assert all(in_sight(fight.ground.terrain, Point(*one), Point(*other)) for one, other in pairwise(points))


def test_the_footer_names_each_player_or_doctrine_once():
    pooled = {"a": {"Thug": "learned/script", "Urchin": "learned/script"}, "b": {"Thug": "script"}}
    assert tactics_lines([pooled]) == [
        "Playing side A: the learner and the script, each in some of the fights.",
        "Playing side B: the script.",
    ]
    cells = [{"a": {"Trooper": "hold/advance", "Brute": "rush"}}, {"a": {"Trooper": "advance", "Brute": "rush"}}]
    assert tactics_lines(cells) == ["Tactics of side A: Trooper (hold/advance), Brute (rush)."]
