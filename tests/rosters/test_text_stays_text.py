"""No name in a CSV file runs as a formula, and each reads back as it was."""

import csv

import pytest

from saving import HEADER, TROOPER, as_text, as_xlsx, changed

STORED = {
    **{"=1+1": "'=1+1", "+1 Archers": "'+1 Archers", "-Raider-": "'-Raider-", "@SUM(1)": "'@SUM(1)", "-2+3": "'-2+3"},
    **{"+1": "+1", "-2": "-2", "'Ard Boyz": "'Ard Boyz", "'=odd": "''=odd", "'+1": "''+1", "A=B": "A=B"},
}


def first_cells(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[0] for row in csv.reader(file, delimiter=separator)][1:]


@pytest.mark.parametrize(("target", "separator"), [("new.csv", ","), ("new.tsv", "\t")])
def test_in_a_new_file(read, tmp_path, target, separator):
    roster = read(as_xlsx({"S": [HEADER, *(changed(TROOPER, name=name, fs=-2) for name in STORED)]}), "own.xlsx")
    written = roster.save(tmp_path / target)
    assert first_cells(tmp_path / target, separator) == list(STORED.values())
    assert [(unit.name, unit.fs) for unit in written] == [(name, -2) for name in STORED]


@pytest.mark.parametrize(("name", "stored"), STORED.items())
def test_in_a_changed_cell(read, tmp_path, name, stored):
    assert read(as_text([HEADER, TROOPER])).save(tmp_path / "new.csv", {"Trooper": {"name": name}}).names == [name]
    assert first_cells(tmp_path / "new.csv") == [stored]
