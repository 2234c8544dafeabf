"""Workbooks as other programs save them, and text that xlsx must escape."""

import re
import tempfile

import openpyxl
import pytest

from saving import BRUTE, HEADER, ODS_TYPE, TROOPER, as_text, as_xlsx, changed, rezipped, rows_of, unzipped, zipped
from warodds import OutputError, RosterError, read_roster

TABLE = [HEADER, TROOPER, BRUTE]
SHEET = "xl/worksheets/sheet1.xml"
DEARER = {"Trooper": {"points": 22}}


def respelt(parts, *pairs):
    for old, new in pairs:
        assert any(old in data for data in parts.values()), old
        parts = {name: data.replace(old, new) for name, data in parts.items()}
    return parts


def strict(parts):
    usual, own = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    spaces = [(usual + b"%s/2006/" % name, own + b"%s/" % name) for name in (b"spreadsheetml", b"officeDocument")]
    return respelt(parts, *spaces, (b"<workbook ", b'<workbook conformance="strict" '))


def main_part_elsewhere(parts):
    parts = respelt(parts, (b"xl/workbook.xml", b"xl/main.xml"))
    return {name.replace("workbook.xml", "main.xml"): data for name, data in parts.items()}


def backslashes(parts):
    parts = respelt(parts, (b'Target="worksheets/', b'Target="worksheets\\'), (b'Target="xl/', b'Target="xl\\'))
    return {name.replace("/", "\\"): data for name, data in parts.items()}


@pytest.mark.parametrize("dialect", [strict, main_part_elsewhere, backslashes])
def test_a_dialect_is_read_and_written_back_as_it_is(read, tmp_path, dialect):
    parts = dialect(unzipped(as_xlsx({"Units": TABLE}, lambda _, sheet: sheet.write_formula("D3", "=D2+2", None, 5))))
    roster = read(zipped(parts), "own.xlsx")
    assert rows_of(roster) == TABLE[1:]
    roster.save(tmp_path / "new.xlsx", DEARER)
    assert rows_of(read_roster(tmp_path / "new.xlsx")) == [changed(TROOPER, points=22), BRUTE]
    after = unzipped((tmp_path / "new.xlsx").read_bytes())
    assert [name.replace("\\", "/") for name in parts if after[name] != parts[name]] == [SHEET]


@pytest.mark.parametrize(
    ("old", "stored", "referred"),
    [
        ("styles.xml", "looks.xml", "looks.xml"),
        ("sheet1.xml", "Sheet1.xml", "sheet1.xml"),
        ("sheet1.xml", "my sheet.xml", "my%20sheet.xml"),
        ("sharedStrings.xml", "SharedStrings.xml", "sharedStrings.xml"),
    ],
)
def test_parts_may_have_other_names(read, tmp_path, old, stored, referred):
    def styled(workbook, sheet):
        sheet.write("C2", TROOPER[2], workbook.add_format({"align": "center"}))

    parts = respelt(unzipped(as_xlsx({"Units": TABLE}, styled)), (old.encode(), referred.encode()))
    roster = read(zipped({name.replace(old, stored): data for name, data in parts.items()}), "own.xlsx")
    assert rows_of(roster) == TABLE[1:]
    assert rows_of(roster.save(tmp_path / "new.xlsx", DEARER)) == [changed(TROOPER, points=22), BRUTE]


def test_a_document_of_another_kind_is_no_workbook(read):
    parts = respelt(unzipped(as_xlsx({"Units": TABLE})), (b"<workbook ", b"<document "), (b"</workbook", b"</document"))
    with pytest.raises(RosterError, match="not a spreadsheet"):
        read(zipped(parts), "own.docx")


def test_shared_formulas_in_cells_with_no_address(read, tmp_path):
    def formulas(workbook, sheet):
        for row, value in ((2, 21), (3, 35)):
            sheet.write_formula(f"C{row}", f"=D{row}*7", None, value)

    rows = [HEADER[:13], TROOPER[:13], BRUTE[:13]]
    parts = respelt(
        unzipped(as_xlsx({"S": rows}, formulas)),
        (b"<f>D2*7", b'<f t="shared" ref="C2:C3" si="0">D2*7'),
        (b"<f>D3*7</f>", b'<f t="shared" si="0"/>'),
    )
    parts[SHEET] = re.sub(rb' r="\w+"', b"", parts[SHEET])
    roster = read(zipped(parts), "own.xlsx")
    assert [unit.points for unit in roster] == [21, 35]
    roster.save(tmp_path / "new.xlsx", DEARER)
    sheet = openpyxl.load_workbook(tmp_path / "new.xlsx")["S"]
    assert (sheet["C2"].value, sheet["C3"].value) == (22, "=D3*7")


@pytest.mark.parametrize("unit", ["Trooper", "Brute"])
@pytest.mark.parametrize("kind", [b"array", b"dataTable"])
def test_no_cell_of_an_array_formula_can_be_changed(read, tmp_path, unit, kind):
    content = as_xlsx({"S": TABLE}, lambda _, sheet: sheet.write_array_formula("C2:C3", "{=D2:D3*7}", None, 21))
    roster = read(rezipped(content, SHEET, b't="array"', b't="%s"' % kind), "own.xlsx")
    with pytest.raises(OutputError, match="has a formula that fills C2:C3"):
        roster.save(tmp_path / "new.xlsx", {unit: {"points": 9}})
    assert roster.save(tmp_path / "new.xlsx", {unit: {"as": 9}})[unit].columns()["as"] == 9


def test_columns_added_beside_a_table_join_it(read, tmp_path):
    names, *units = ([row[0], *row[3:13]] for row in TABLE)

    def tables(workbook, sheet):
        sheet.add_table(0, 0, 2, 10, {"columns": [{"header": name} for name in names], "data": units})
        sheet.add_table("A8:A9")

    roster = read(as_xlsx({"S": []}, tables), "own.xlsx")
    roster.save(tmp_path / "new.xlsx", {"Trooper": {"points": 22, "faction": "Garrison"}})
    own, other = openpyxl.load_workbook(tmp_path / "new.xlsx")["S"].tables.values()
    assert (own.ref, own.autoFilter.ref, other.ref) == ("A1:M3", "A1:M3", "A8:A9")
    assert [(each.id, each.name) for each in own.tableColumns] == list(enumerate([*names, "points", "faction"], 1))


@pytest.mark.parametrize("inside", ["content.xml", "encrypted-package"])
def test_an_ods_file_with_a_password_is_called_that(read, inside):
    entry = f'<manifest:file-entry manifest:full-path="{inside}"><manifest:encryption-data/></manifest:file-entry>'
    parts = {"mimetype": ODS_TYPE, "META-INF/manifest.xml": entry, inside: bytes(range(256))}
    with pytest.raises(RosterError, match="protected by a password"):
        read(zipped(parts), "own.ods")


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("Heavy_x000D_\nTrooper", "Heavy Trooper"),
        ("Mk_x005F_x0041_", "Mk_x0041_"),
        ("Mk_x005F_x005F_2", "Mk_x005F_2"),
        ("box005F_2", "box005F_2"),
        ("Ace _xD83D__xDE00_", "Ace \N{GRINNING FACE}"),
    ],
)
def test_escapes_are_read(read, stored, name):
    content = rezipped(as_xlsx({"S": TABLE}), "xl/sharedStrings.xml", b"Trooper", stored.encode())
    assert read(content, "own.xlsx").names[0] == name


@pytest.mark.parametrize(
    ("content", "source"), [(as_xlsx({"S": TABLE}), "own.xlsx"), (as_text(TABLE), "own.csv")], ids=["patched", "new"]
)
@pytest.mark.parametrize(
    ("name", "stored"),
    [("Mk_x0041_", b"Mk_x005F_x0041_"), ("Bell\x07", b"Bell_x0007_"), ("<r><t>b</t></r>", b"&lt;t&gt;b&lt;/t&gt;")],
)
def test_escapes_are_written(read, tmp_path, content, source, name, stored):
    assert read(content, source).save(tmp_path / "new.xlsx", {"Trooper": {"name": name}}).names[0] == name
    assert stored in b"".join(unzipped((tmp_path / "new.xlsx").read_bytes()).values())


@pytest.mark.parametrize("line", ["init uw", "odds uw hit --sh all"])
def test_a_workbook_needs_no_temporary_folder_and_repeats_its_bytes(cli, monkeypatch, tmp_path, line):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert [cli(line, "-o", tmp_path / name).status for name in ("a.xlsx", "b.xlsx")] == [0, 0]
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()


@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_notes_with_commas_do_not_hide_the_separator(read, separator):
    notes = b"Notes, by me, on Monday\r\nsee, also, this\r\nand, this, too\r\n" * 3
    assert rows_of(read(as_text([HEADER, TROOPER], separator) + notes)) == [TROOPER]
