import csv

import pytest

from support import ROOT, URBAN_WAR_HEADER
from warodds import RosterError, read_roster

TROOPER = "Trooper,3,4,4,4,1,6,2,4,0,0,24,4,1"
COUNTERS = "name,kind,armour,save,ap_range,ap_firepower,ap_to_hit"


@pytest.mark.parametrize(("name", "game"), [("urban-war-sample", "urban-war"), ("white-star-rising", "nations-at-war")])
def test_a_bundled_roster_is_read_cell_for_cell(name, game):
    roster = read_roster(name)
    with (ROOT / "data" / "rosters" / f"{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert roster.game == game
    for unit, row in zip(roster, rows, strict=True):
        shown = {True: "yes", False: "no"}
        found = {k: shown[v] if isinstance(v, bool) else str(v) for k, v in unit.columns().items() if v is not None}
        assert found == {column: cell for column, cell in row.items() if cell}


def test_order_case_blank_rows_and_a_byte_order_mark_do_not_matter(tmp_path):
    header, row = (",".join(reversed(line.split(","))) for line in (URBAN_WAR_HEADER.upper(), TROOPER))
    path = tmp_path / "own.csv"
    path.write_text(f"{header},Notes\r\n\r\n{row},tough\r\n", encoding="utf-8-sig")
    roster = read_roster(path)
    assert (roster["trooper"].cd, roster["Trooper"].range, roster.ignored_columns) == (6, 24, ("Notes",))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "there are no units"),
        (URBAN_WAR_HEADER.encode(), "there are no units"),
        (b"\xff\xfe\x00a", "not a CSV file in UTF-8"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER}".replace(",", ";").encode(), "separated by commas"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER}".replace(",cd", ",x").encode(), "needs a column for cd"),
        (f"{URBAN_WAR_HEADER},size\n{TROOPER},2".encode(), "two columns for sz"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER}\n\n{TROOPER.upper()}".encode(), "row 4: the name 'TROOPER' is in row 2 too"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER.replace('3', '11')}".encode(), r"row 2 \('Trooper'\): as: 11 is not allowed"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER.replace('6', '')}".encode(), r"cd \(a whole number from 1 to 10\) must be"),
        (f"{URBAN_WAR_HEADER}\n{TROOPER[:-1]}".encode(), "shots .* must be given, as it has a weapon"),
        (f"{URBAN_WAR_HEADER}\nJ. Smith,{TROOPER}".encode(), "more cells than columns"),
        (f"{COUNTERS}\nTank,hard,,,5,3,4".encode(), "armour .* must be given"),
        (f"{COUNTERS}\nFoot,soft,2,5,5,3,4".encode(), "not allowed for a soft unit"),
        (f"{COUNTERS}\nTank,hard,2,5,,3,4".encode(), "ap_range .* must be given"),
        (f"{COUNTERS}\nTank,hrad,2,5,5,3,4".encode(), "Did you mean 'hard'"),
    ],
)
def test_a_bad_roster_is_refused_with_its_place(tmp_path, content, problem):
    path = tmp_path / "own.csv"
    path.write_bytes(content)
    with pytest.raises(RosterError, match=f"own.csv.*{problem}"):
        read_roster(path)
