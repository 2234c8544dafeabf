"""One name in two factions."""

import json

import pytest

from saving import BRUTE, HEADER, TROOPER, as_text, as_xlsx, changed
from warodds import InputError, RosterError

KINGDOM = changed(TROOPER, name="Scout", faction="Kingdom")
HORDE = changed(TROOPER, name="Scout", faction="Horde", st=7, points=30)
TABLE = [HEADER, KINGDOM, BRUTE, HORDE]


def test_they_are_told_apart_by_faction(read):
    roster = read(as_text(TABLE))
    assert roster.names == ["Scout (Kingdom)", "Brute", "Scout (Horde)"]
    assert [roster[name].points for name in ("scout (kingdom)", "Scout(Horde)", "Brute (Swarm)")] == [20, 30, 55.5]
    assert "Brute (Horde)" not in roster
    with pytest.raises(InputError, match=r"more than one faction. Give 'Scout \(Kingdom\)' or 'Scout \(Horde\)'"):
        roster["Scout"]


def test_a_faction_is_one_however_its_letters_are_cased(read):
    rows = [
        changed(TROOPER, name=f"U{n}", faction=each) for n, each in enumerate(["red", "Red", "Red.", "Red", "Reds"])
    ]
    roster = read(as_text([HEADER, *rows]))
    assert [unit.faction for unit in roster] == ["Red", "Red", "Red", "Red", "Reds"]
    assert roster.notes == ("took another spelling for 'Red': rows 2 ('red') and 4 ('Red.').",)
    assert [unit.faction for unit in read("name,side,kind\nA,Axis,soft\nB,AXIS,soft")] == ["Axis", "Axis"]


def test_counters_are_told_apart_by_side(read):
    assert read("name,side,kind\nHQ,Axis,soft\nHQ,Allies,soft").names == ["HQ (Axis)", "HQ (Allies)"]


def test_commands_take_the_faction_and_json_keeps_it_apart(cli, tmp_path):
    (path := tmp_path / "own.csv").write_bytes(as_text(TABLE))
    units = json.loads(cli("roster --format json", path).out)["units"]
    assert [(each["name"], each["faction"]) for each in units[::2]] == [("Scout", "Kingdom"), ("Scout", "Horde")]
    assert cli("odds uw wound --t 7 --roster", path, "--attacker", "Scout (Horde)").out.startswith(
        "Chance to wound: 50"
    )
    assert "'Scout (Kingdom)' or 'Scout (Horde)'" in cli("odds uw wound --t 7 --attacker Scout --roster", path).err


def test_only_the_one_that_is_named_is_changed(read, tmp_path):
    read(as_text(TABLE)).save(tmp_path / "new.csv", {"Scout (Horde)": {"points": 31}})
    assert (tmp_path / "new.csv").read_bytes() == as_text([*TABLE[:3], changed(HORDE, points=31)])


def test_an_option_goes_by_its_units_faction(read):
    options = [["unit", "option", "points"], ["Scout (Horde)", "Bow", 2], ["Brute (Swarm)", "Hide", 4]]
    roster = read(as_xlsx({"Units": TABLE, "Options": options}))
    assert [unit.name for unit in roster.options] == ["Scout (Horde) with Bow", "Brute with Hide"]
    assert roster["Scout with Bow"] is roster["Scout with Bow (Horde)"] is roster.options[0]


@pytest.mark.parametrize("cells", [{"faction": "kingdom"}, {"faction": None}, {"name": "Scout (Kingdom)"}])
def test_names_that_no_faction_tells_apart_are_refused(read, cells):
    with pytest.raises(RosterError, match=r"row 5.*Row 2 has this name too"):
        read(as_text([*TABLE, changed(KINGDOM, **cells)]))
