"""A table or a scenario that cannot be played is refused, with its cause. Any other is played as it is written."""

from itertools import product

import pytest

from table_games import RAID, RUINS, SITUATION, SOLDIERS, Profile, TableGame, attack_rule, both, game_of, roster_of
from table_referee import judge
from warodds import ForbiddenError, InputError, RuleError, ScenarioError
from warodds.rules import Actions, TableBattle

ATTACK = attack_rule(SITUATION, has_weapons=True)


def game_with(attack=ATTACK, **arguments):
    return game_of(TableBattle(**{"health": "health", "move": "move"} | arguments), attack)


def duel(game, **inputs):
    inputs = {"roster": roster_of(game, SOLDIERS), "a": "Raider", "b": "Rifleman", **both("script")} | inputs
    return game.battle.simulate(trials=50, seed=1, workers=1, **inputs)


BAD_ARGUMENTS = [
    ("health", ["hits", "points", "flies"], "is not known"),
    ("health", ["move"], "never below 1"),
    ("move", ["speed", "flies"], "is not known"),
    ("reach", ["move"], "each has its own range"),
    ("flies", ["wings"], "is not known"),
    ("base", [0, -1, 12.5, None, True, float("nan")], "from 0.01 to 12"),
    ("base", ["32mm"], "is not known"),
    ("size", [30, "30x22", (30,), (30, 22, 1), (11, 30), (30, 241), ("30", "22")], "each from 12 to 240"),
    ("rounds", [0, 101, 2.5, None], "from 1 to 100"),
    ("activation", [2, Actions, "two"], "Give Actions"),
    ("turns", ["igougo", None], "alternating or whole-side"),
    ("engagement", [0, 0.5, 13], "from 1 to 12"),
    ("disengage", [-1, 1.5, False], "from 0 to 240"),
    ("into_melee", [-1, None], "from 0 to 1,000"),
    ("scenarios", [[], {}, [RAID], [3], {"raid": 3}], "give a list of names"),
    ("scenarios", [["objective"]], "Did you mean 'objectives'"),
    ("scenarios", [["missing.toml"]], "missing.toml: it cannot be read"),
    ("scenarios", [["objectives"] * 2, {"all": RAID}, {"My Map": RAID}], "a name of its own"),
    ("scenarios", [{"raid": {}}], "raid: deployment .* must be given"),
    ("health", [None, ["health"]], "column"),
    ("move", [None], "column"),
    ("scenarios", [None, 3], "give a list of names"),
]


@pytest.mark.parametrize(
    ("name", "value", "cause"), [(name, value, cause) for name, values, cause in BAD_ARGUMENTS for value in values]
)
def test_a_bad_argument_is_named_as_the_game_is_made(name, value, cause):
    with pytest.raises(RuleError, match=f"^{name}: .*{cause}"):
        game_with(**{name: value})


@pytest.mark.parametrize("count", [0, 9, 1.5, True, None])
def test_actions_are_from_one_to_eight(count):
    with pytest.raises(RuleError, match=r"Actions: .* from 1 to 8"):
        Actions(count)


def test_a_table_needs_an_attack_rule():
    with pytest.raises(RuleError, match="Give the Game attack="):
        game_of(TableBattle(health="health", move="move"), None, has_weapons=False)


@pytest.mark.parametrize("size", list(product([12, 13, 22.5, 36, 240], repeat=2)))
def test_with_only_health_and_move_named_it_plays_both_ready_made_scenarios_at_any_size(size):
    game = game_with(size=size)
    assert duel(game, scenario="elimination").mean("a_score") == 0
    assert duel(game, a="3 Drone", turn_limit=15).mean("a_score") > 0


@pytest.mark.parametrize(
    ("inputs", "error", "cause"),
    [
        ({"a_tactics": "rush"}, InputError, "Give best, script, random, learned or search"),
        ({"scenario": "streets"}, InputError, "Choose from objectives, elimination or a .toml file"),
        ({"a": "41 Raider"}, InputError, "1 to 40 units"),
        ({"a": "22 Raider"}, ForbiddenError, "22 on bases .* too many for the open ground of a table of 12 by 12"),
    ],
)
def test_a_fight_that_cannot_be_had_is_refused(inputs, error, cause):
    with pytest.raises(error, match=cause):
        duel(game_with(size=(12, 12)), **inputs)


@pytest.mark.parametrize(
    ("size", "base", "solid", "count"), [(12, 8, [], 1), (24, 2, [[2, 22]], 21), (12, 0.7, [], 40)]
)
def test_bases_find_room_or_the_fight_is_refused(size, base, solid, count):
    obstacles = [{"kind": "blocking", "x": span, "y": span} for span in solid]
    keys = {"symmetric": True, "deployment": {"a": {"x": [1, 1], "y": [0, 0]}}, "obstacle": obstacles}
    table = TableGame(SOLDIERS, keys | {"victory": {"turn_limit": 1}}, {"size": (size, size), "base": base})
    try:
        told = table.explain({"Raider": count}, {"Raider": count}, seed=1)
    except (ForbiddenError, RuleError):
        assert base > 1
    else:
        assert judge(table, told)


def pieces(*areas, kind="blocking"):
    return RUINS | {"obstacle": [{"kind": kind, "x": x, "y": y} for x, y in areas]}


def objectives(*places):
    return RAID | {"objective": [dict(zip(("x", "y", "radius"), each, strict=False)) for each in places]}


def scoring(**keys):
    return RAID | {"scoring": RAID["scoring"] | keys}


ZONE = RUINS["deployment"]["a"]
BAD_SCENARIOS = [
    (RAID | {"question": "skirmish"}, "it is for 'skirmish'"),
    (RAID | {"format": 2}, "Upgrade warodds"),
    (RAID | {"objectives": []}, "the key 'objectives' is not known"),
    (RAID | {"table": {"width": 48}}, "depth .* must be given"),
    (
        {"symmetric": True, "deployment": {"a": {"x": [0, 5], "y": [0, 1]}}, "table": {"width": 11, "depth": 20}},
        "12 inches",
    ),
    (RAID | {"symmetric": False}, "either symmetric = true or a zone for b"),
    (RAID | {"deployment": {"a": ZONE, "b": ZONE}}, "and not both"),
    (RAID | {"initiative": "a"}, "cannot give one side the initiative"),
    (RAID | {"initiative": "first"}, "Give a, b or roll"),
    (RAID | {"deployment": {"a": []}}, "a list of up to 8"),
    (RAID | {"deployment": {"a": [ZONE] * 9}}, "a list of up to 8"),
    (RAID | {"deployment": {"a": ZONE | {"x": [42, 6]}}}, "in rising order"),
    (RAID | {"deployment": {"a": ZONE | {"x": [6, 49]}}}, "zone a, .* runs off the table"),
    (pieces() | {"deployment": {"a": ZONE | {"y": [1, 17.5]}}}, "zones must be more than 1 inch apart"),
    (RAID | {"victory": {"turn_limit": 0}}, "from 1 to 100"),
    (RAID | {"victory": {"turn_limit": 3, "rounds": 4}}, "given twice"),
    (RAID | {"victory": {"tie_break": "points"}}, "share-left, units-left, draw, a or b"),
    (RAID | {"victory": {"condition": "objective"}}, "the key 'condition' is not known"),
    (pieces(([10, 12], [10, 12]), kind="lava"), "blocking, wall, cover, difficult or woods"),
    (pieces(([10, 12], [10, 10])), "has no thickness"),
    (pieces(([40, 50], [10, 12]), kind="woods"), "obstacle 1, .* runs off the table"),
    (
        pieces(*[([n, n + 1], [10, 11]) for n in range(17)], kind="cover"),
        "34 obstacles, counting copies. The limit is 32",
    ),
    (
        pieces(([10, 12], [10, 12]), ([12.5, 14], [10, 12]), kind="wall"),
        "leave 1 inch between obstacle 1 and obstacle 2",
    ),
    (pieces(([22, 25], [16, 19])), "the opposite copy of obstacle 1"),
    (pieces(([10, 12], [6, 8])), "touches a deployment zone"),
    (pieces(([0, 48], [10, 11])), "cut the table in two"),
    (pieces(([0.5, 5], [10, 11])), "must touch the table's edge or leave 1 inch"),
    (objectives(), "give both or neither"),
    (RUINS | {"objective": RAID["objective"]}, "give both or neither"),
    (RAID | {"scoring": {"more_removed": 1}}, "give both or neither"),
    (objectives((24,)), "y .* must be given"),
    (objectives((49, 18)), "must be on the table"),
    (objectives((12, 13)), "outside blocking obstacles"),
    (objectives((24, 18, 0.5)), "radius must be at least 1 inch"),
    (objectives((24, 18), (19, 18)), "overlap"),
    (objectives((22, 18)), "x = 22, y = 18 and x = 26, y = 18 overlap"),
    (objectives(*[(x, 8, 1) for x in (2, 6, 10, 14)]), "8 objectives, counting copies. The limit is 6"),
    (objectives((24, 18)) | {"scoring": {"two_objectives": 1}}, "can never score"),
    (RUINS | {"scoring": {}}, "nothing scores"),
    (scoring(each_objective=21), "from 0 to 20"),
    (scoring(more_removed=-1), "from 0 to 20"),
    (scoring(when="never"), "each-round or at-the-end"),
    (scoring(objectives="kept"), "held or stay-taken"),
    (scoring(control="most"), "majority or alone"),
    (scoring(each_objectives=1), "Did you mean 'each_objective'"),
    (objectives((7, 18, 2), (41, 18, 4)), "x = 7, y = 18"),
    (RAID | {"victory": {"tie_break": "a"}}, "symmetric"),
]


@pytest.mark.parametrize(("keys", "cause"), BAD_SCENARIOS, ids=[cause for _, cause in BAD_SCENARIOS])
def test_a_bad_scenario_is_refused_with_its_name_and_the_cause(keys, cause):
    with pytest.raises(RuleError, match=f"field: .*{cause}"):
        game_with(size=(48, 36), scenarios={"field": keys})


FILE = """
question = "battle"
symmetric = true

[deployment]
a = { x = [6, 42], y = [1, 6] }

[scoring]
each_objective = 1

[[objective]]
x = 20
y = 12
"""
SAME_KEYS = pieces() | {"objective": [{"x": 20, "y": 12}], "scoring": {"each_objective": 1}}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_file_plays_as_its_keys_do_whether_the_game_or_the_fight_names_it(tmp_path, encoding, newline):
    (path := tmp_path / "hill.toml").write_text(FILE, encoding, newline=newline)
    written = duel(game_with(size=(48, 36), scenarios={"hill": SAME_KEYS})).joint
    assert duel(game_with(size=(48, 36), scenarios=[path]), scenario="hill").joint == written
    assert duel(game_with(size=(48, 36)), scenario=path).joint == written
    assert duel(game_with(size=(48, 36))).joint != written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it names no question"),
        (FILE.replace("true", "yes please"), "it is not valid TOML"),
        (FILE.replace("[[objective]]", "[objective]"), "tables in double brackets"),
        (FILE.replace("x = 20", "x = 50"), "must be on the table"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, cause):
    (tmp_path / "hill.toml").write_text(text)
    with pytest.raises(ScenarioError, match=f"hill.toml: .*{cause}"):
        duel(game_with(size=(48, 36)), scenario=tmp_path / "hill.toml")


def test_a_base_is_judged_by_the_units_that_fight():
    table = TableGame(
        (Profile("Imp", health=1), Profile("Titan", health=13)), {"deployment": NEAR_AND_FAR}, {"base": "health"}
    )
    assert table.explain("9 Imp", "9 Imp", seed=1, turn_limit=1).outcomes["winner"] == "draw"
    with pytest.raises(ForbiddenError, match="base: 13, for Titan, is not allowed"):
        table.explain("Imp", "Titan", seed=1)


def test_a_base_may_be_a_function_of_the_unit():
    arguments = {"base": lambda unit: unit.health / 25.4}
    table = TableGame((Profile("Man", health=32),), {"deployment": NEAR_AND_FAR}, arguments)
    inputs = table.explain("Man", "Man", seed=1, turn_limit=1).situation.values
    assert table.game.views.tabletops["battle"](inputs).bases == ([pytest.approx(1.2598, abs=1e-4)],) * 2


NEAR_AND_FAR = {"a": {"x": [4, 32], "y": [1, 5]}, "b": {"x": [4, 32], "y": [31, 35]}}


def test_one_large_base_does_not_limit_the_armies_that_lack_it():
    units = (Profile("Imp", health=1), Profile("Titan", health=6))
    table = TableGame(units, {"deployment": NEAR_AND_FAR}, {"base": "health"})
    assert table.explain("Titan + 20 Imp", "30 Imp", seed=1, turn_limit=1).outcomes["b_left"] == 30
    assert table.but(units=(*units, Profile("Sprite", health=1))).setup().most_units.tolist() == [40]
