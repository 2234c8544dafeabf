"""Which weapons and special rules the explorer names, and the roster and files that an answer is put down to.

What should apply is read off the tables of special rules.
"""

import io
import json
import re
from dataclasses import replace

import pandas as pd
import pytest

from support import EXAMPLES, write_roster
from warodds import read_roster
from warodds import urban_war as uw
from warodds.game import known_games
from warodds.publish.captions import footer_lines
from warodds.publish.explorer.commands import command_for
from warodds.publish.explorer.page import explorer_page
from warodds.workspace.rules_files import read_rules

ARMY_LIST, URBAN_WAR = "urban-war-army-list", known_games()["urban-war"]


def told(game, roster, key, **given):
    """For each unit: its weapons, then the rules that applied, then the others."""
    (topic,), seen = (each for each in game.views.topics(roster) if each.key == key), []
    game.question(topic.question).tabulate(
        {"roster": roster, **given}, seen=lambda *cell: seen.append(topic.parts(*cell))
    )
    (parts,) = seen
    return [" | ".join(", ".join(names) for names in part[1:]).strip() for part in parts]


@pytest.mark.parametrize(
    ("attacker", "defender", "given", "expected"),
    [
        ("Marksman", "Lurker", {}, ["Long rifle | Deadeye | Stealth(2), Piercing(2)", "|  | Stealth(3), Pounce"]),
        (
            "Marksman",
            "Lurker",
            {"band": "medium", "moved": True, "cover": "solid"},
            ["Long rifle | Piercing(2) | Deadeye, Stealth(2)", "| Stealth(3) | Pounce"],
        ),
        ("Trooper with Flamer", "Warlord", {"cover": "fragile"}, ["Flamer | Ignores cover |", "| Fearless |"]),
        ("Trooper with Flamer", "Medic", {}, ["Flamer |  | Ignores cover", "|  | Field surgeon"]),
        ("Walker", "Militia", {}, ["Machine gun |  | Fearless, Heavy", "|  |"]),
        ("Walker", "Warlord", {"moved": True}, ["Cannon | Deadly(2) | Fearless", "| Fearless |"]),
    ],
)
def test_a_shot(attacker, defender, given, expected):
    assert told(URBAN_WAR, read_roster(ARMY_LIST), "shot", attacker=attacker, defender=defender, **given) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "charge", "expected"),
    [
        ("Stalker", "Duellist", True, ["Claws | Pounce |", "Twin blades | Parry |"]),
        ("Stalker", "Brute", False, ["Claws |  | Pounce", "Maw | Regenerate(8) |"]),
        ("Warlord", "Stalker", True, ["Power maul | Fearless, Deadly(2) |", "Claws |  | Pounce"]),
        ("Marksman", "Militia", False, ["Bare hands |  | Deadeye, Stealth(2)", "Bare hands |  |"]),
    ],
)
def test_a_melee(attacker, defender, charge, expected):
    given = {"attacker": attacker, "defender": defender, "charge": charge}
    assert told(URBAN_WAR, read_roster(ARMY_LIST), "melee", **given) == expected


def test_a_charge_with_another_weapon_is_named_and_has_the_odds_of_the_command():
    weapons = pd.DataFrame({"name": ["Lance", "Sword"], "dam": ["ST", "ST+1"], "special": ["Impact", None]})
    special = pd.DataFrame([{"rule": "Impact", "who": "self", "test": "damage", "effect": "+4", "when": "charging"}])
    units = read_roster("urban-war-sample").to_frame().head(1).drop(columns=["range", "dam", "shots", "template"])
    roster = read_roster(units.assign(name="Knight", weapons="Lance, Sword"), weapons=weapons, special=special)
    given = {"attacker": "Knight", "defender": "Knight", "charge": True}
    assert told(URBAN_WAR, roster, "melee", **given) == ["Sword, Lance in the charge | Impact |", "Sword |  |"]
    _, (odds,) = uw.melee.tabulate({"roster": roster, **given})
    assert odds.probability("winner", "a") == uw.melee.exact(roster=roster, **given).probability("winner", "a")


def test_direct_fire_has_its_figures_and_its_hexes():
    game, roster = known_games()["nations-at-war"], read_roster("white-star-rising")
    given = {"attacker": "M4A1 Sherman", "defender": "Tiger", "band": "extended"}
    assert told(game, roster, "fire", **given) == ["AP, firepower 3, 5+ to hit, distance in hexes: 6\N{EN DASH}10 |  |"]


@pytest.fixture(scope="module")
def ambush(tmp_path_factory):
    """On a table, where a rule can shorten an enemy's range."""
    source = (EXAMPLES / "ambush.py").read_text(encoding="utf-8").replace("LineBattle", "TableBattle")
    (path := tmp_path_factory.mktemp("rules") / "copse.py").write_text(source.replace("ambush", "copse"), "utf-8")
    (game,) = read_rules(path).games
    more = [("Tough", "self", "wounds", "+1"), ("Keen", "self", "range", "+6"), ("Fog", "enemy", "range", "-2")]
    special = pd.concat(
        [pd.read_csv(EXAMPLES / "ambush_special.csv"), pd.DataFrame(more, columns=["rule", "who", "test", "effect"])]
    )
    rules = {"Archer": "Deadeye, Keen, Swift", "Thorn": "Barbed", "Shade": "Hidden(1), Stubborn, Tough, Fog"}
    units = pd.DataFrame({"name": list(rules), "special": list(rules.values())})
    units = units.assign(move=5, armour=5, wounds=2, weapons="Cudgel, Longbow")
    return game, read_roster(units, game=game, weapons=EXAMPLES / "ambush_weapons.csv", special=special)


@pytest.mark.parametrize(
    ("attacker", "given", "expected"),
    [
        ("Archer", {"distance": 10}, ["Longbow | Deadeye, Keen | Swift", "| Hidden(1), Stubborn, Tough, Fog |"]),
        (
            "Archer",
            {"distance": 9, "moved": True},
            ["Longbow | Keen | Deadeye, Swift", "| Stubborn, Tough, Fog | Hidden(1)"],
        ),
        ("Archer", {"distance": 1}, ["Cudgel |  | Deadeye, Keen, Swift", "| Stubborn, Tough | Hidden(1), Fog"]),
        ("Thorn", {"distance": 1}, ["Cudgel | Barbed |", "| Tough | Hidden(1), Stubborn, Fog"]),
    ],
)
def test_a_designers_attack(ambush, attacker, given, expected):
    assert told(*ambush, "attack", attacker=attacker, defender="Shade", **given) == expected


def test_with_no_weapons_a_longer_reach_applies_out_of_contact():
    (game,) = read_rules(EXAMPLES / "warband.py").games
    special = pd.DataFrame([{"rule": "Keen", "who": "self", "test": "reach", "effect": "+6"}])
    units = pd.read_csv(EXAMPLES / "warband.csv").head(1).assign(name="Archer", special="Keen")
    roster, pair = read_roster(units, game=game, special=special), {"attacker": "Archer", "defender": "Archer"}
    assert told(game, roster, "attack", **pair, distance=5) == ["| Keen |", "|  | Keen"]
    assert told(game, roster, "attack", **pair, distance=1) == ["|  | Keen"] * 2


def test_a_roster_that_is_in_no_file_has_no_command(ambush):
    game, roster = ambush
    page = explorer_page({"own": replace(roster, units=roster.units[:1])}, {game.name: game})
    command = json.loads(re.search(r'id="tables">(.*?)</script>', page)[1])["games"][0]["topics"][0]["command"]
    assert (command["start"], "in no file" in command["note"]) == ("", True)


def test_a_command_names_a_sheet_only_where_it_must(tmp_path):
    units = pd.read_csv(write_roster(tmp_path / "own.csv", ["One"]))
    for sheets, flags in ((["Old"], ""), (["Old", "New units"], ' --sheet "New units"')):
        with pd.ExcelWriter(tmp_path / "own.xlsx") as book:
            for sheet in sheets:
                units.to_excel(book, sheet_name=sheet, index=False)
        fixed = {"roster": read_roster(tmp_path / "own.xlsx", sheet=sheets[-1])}
        assert command_for(URBAN_WAR, uw.shot, fixed).start == f"warodds odds uw shot --roster own.xlsx{flags}"


def test_a_plain_answer_and_its_chart_name_their_roster(cli, tmp_path):
    line = "uw shot --attacker Marksman --defender Trooper"
    assert "roster urban-war-sample" in cli(f"odds {line}").out
    assert re.findall(r"roster [\w-]+", cli(f"odds {line} --roster {ARMY_LIST}").out) == [f"roster {ARMY_LIST}"]
    assert "roster" not in cli("odds uw hit --sh 5").out
    cli(f"chart {line} --band all -o", tmp_path / "shot.svg")
    assert "urban-war-sample" in (tmp_path / "shot.svg").read_text(encoding="utf-8")
    of_another = read_roster(ARMY_LIST)["Marksman"]
    assert "urban-war-sample" not in footer_lines(uw.shot.answer({"attacker": of_another, "defender": of_another}))[0]


@pytest.mark.parametrize(("flag", "roster"), [("", "urban-war-sample"), (f"--roster {ARMY_LIST}", ARMY_LIST)])
@pytest.mark.parametrize(
    "line",
    [
        "odds uw shot --attacker Marksman --defender Trooper",
        "odds uw shot --attacker Marksman --attacker Trooper --defender Trooper",
        "explain uw shot --attacker Marksman --defender Trooper --seed 1",
        "even uw --a Marksman --b Trooper --vary Trooper --trials 50 --scenario close --seed 1",
        "why uw --a Marksman --b Trooper --trials 50 --scenario close --seed 1",
    ],
)
def test_json_and_every_row_of_csv_name_the_roster(cli, line, flag, roster):
    assert json.loads(cli(f"{line} {flag} --format json").out)["roster"] == roster
    assert set(pd.read_csv(io.StringIO(cli(f"{line} {flag} --format csv").out))["roster"]) == {roster}


def test_an_answer_from_stats_alone_names_no_roster(cli):
    assert "roster" not in cli("odds uw hit --sh 5 --format json").out + cli("odds uw hit --sh 5 --format csv").out


@pytest.mark.parametrize("step", [1, -1])
def test_a_sweep_over_units_of_two_rosters_names_neither(step):
    attackers = ["Marksman", read_roster(ARMY_LIST)["Trooper"]][::step]
    sweep = uw.shot.answer({"attacker": attackers, "defender": "Trooper"})
    assert "roster" not in sweep.provenance()
    assert "roster" not in footer_lines(sweep)[0]
