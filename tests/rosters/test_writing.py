"""Writing a roster back changes the chosen cells and nothing else, and a failed write loses nothing."""

import errno
import itertools
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from saving import BRUTE, HEADER, TROOPER, as_ods, as_text, as_xlsx, changed, rezipped, rows_of, unzipped
from support import REFERENCE
from warodds import InputError, OutputError, RosterWarning, read_roster
from warodds.files import write_together
from warodds.publish.report.manifest import replace_files

TABLE = [HEADER, TROOPER, BRUTE]
DEARER = {"Trooper": {"points": 22.5}}
SHEET = "xl/worksheets/sheet2.xml"


@pytest.mark.parametrize("path", sorted((REFERENCE / "as-saved").iterdir()), ids=lambda path: path.name)
def test_with_no_change_the_file_is_the_same(path, tmp_path):
    read_roster(path).save(tmp_path / path.name, {"Trooper": {"points": 20}})
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "encoding", "old", "new"),
    [
        ("excel-unicode-text.txt", "utf-16-le", "Garrison\t20\t", "Garrison\t22.5\t"),
        ("italian-excel-cp1252.csv", "cp1252", ";20,0;", ";22,5;"),
        ("polish-excel-cp1250.csv", "cp1250", ";20;", ";22,5;"),
        ("title-notes-and-gaps.csv", "utf-8", ",20,", ",22.5,"),
        ("typed-from-cards.csv", "utf-8", ",20 pts,", ",22.5 pts,"),
    ],
)
def test_in_a_text_file_only_the_cell_changes(tmp_path, name, encoding, old, new):
    source = REFERENCE / "as-saved" / name
    assert read_roster(source).save(tmp_path / name, DEARER)["Trooper"].points == 22.5
    assert (tmp_path / name).read_bytes() == source.read_bytes().replace(old.encode(encoding), new.encode(encoding))


def test_quotes_mixed_line_ends_and_cells_of_several_lines_are_kept(read, tmp_path):
    text = '{header},notes\r\n"Trooper" , Garrison,"{points}",3,4,4,4,1,6,2,"{mv}""",0,0,24,4,1,,no,"a,\n""b"""\n\n'
    roster = read(text.format(header=",".join(HEADER), points=20, mv=4).encode())
    roster.save(tmp_path / "new.csv", {"trooper": {"Cost": 25, "mv": 5}})
    assert (tmp_path / "new.csv").read_bytes() == text.format(header=",".join(HEADER), points=25, mv=5).encode()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_column_that_the_file_lacks_is_added_and_any_cell_can_change(read, tmp_path, suffix):
    rows = [row[:2] + row[3:] for row in TABLE]
    roster = read(as_text(rows) if suffix == "csv" else as_xlsx({"S": rows}), f"own.{suffix}")
    changes = {"points": 9, "name": '=1+1, "Jr"', "commander": True, "range": None, "dam": None, "shots": None}
    roster.save(tmp_path / f"new.{suffix}", {"Trooper": changes, "Brute": {"range": 12, "dam": 3, "shots": 1}})
    assert rows_of(read_roster(tmp_path / f"new.{suffix}")) == [
        changed(TROOPER, **changes | {"commander": "yes"}),
        changed(BRUTE, points=None, range=12, dam=3, shots=1),
    ]


def designers_workbook():
    def decorate(workbook, sheet):
        sheet.write("C2", 20, workbook.add_format({"bold": True, "bg_color": "yellow"}))
        sheet.write("A4", "Total")
        sheet.write_formula("C4", "=SUM(C2:C3)", None, 75.5)
        sheet.write_formula("D3", "=D2+2", None, 5)
        sheet.write_comment("A2", "the baseline")
        sheet.conditional_format("C2:C3", {"type": "data_bar"})
        chart = workbook.add_chart({"type": "bar"})
        chart.add_series({"values": "=Units!$C$2:$C$3"})
        sheet.insert_chart("U2", chart)

    return as_xlsx({"Notes": [["keep me"]], "Units": TABLE}, decorate)


def test_in_a_workbook_everything_else_stays(read, tmp_path):
    content = designers_workbook()
    read(content, "own.xlsx").save(tmp_path / "new.xlsx", DEARER)
    before, after = unzipped(content), unzipped((tmp_path / "new.xlsx").read_bytes())
    assert before | {SHEET: None} == after | {SHEET: None}
    assert after[SHEET].split(b"?>")[1].strip() == before[SHEET].split(b"?>")[1].strip().replace(
        b'"1"><v>20<', b'"1"><v>22.5<'
    ).replace(b"<v>75.5</v>", b"")
    saved, typed = (openpyxl.load_workbook(tmp_path / "new.xlsx", data_only=only)["Units"] for only in (True, False))
    assert (saved["C2"].value, saved["C2"].font.bold) == (22.5, True)
    assert (saved["D3"].value, typed["D3"].value, typed["C4"].value) == (5, "=D2+2", "=SUM(C2:C3)")


def test_replacing_a_shared_formula_leaves_the_others_working(read, tmp_path):
    def formulas(workbook, sheet):
        sheet.write_formula("C2", "=D2*7", None, 21)
        sheet.write_formula("C3", "=D3*7", None, 35)

    content = rezipped(
        as_xlsx({"A": [], "S": TABLE}, formulas), SHEET, b"<f>D2*7", b'<f t="shared" ref="C2:C3" si="0">D2*7'
    )
    content = rezipped(content, SHEET, b"<f>D3*7</f>", b'<f t="shared" si="0"/>')
    content = rezipped(content, "xl/workbook.xml", b' fullCalcOnLoad="1"', b"")
    assert read(content, "own.xlsx").save(tmp_path / "new.xlsx", DEARER)["Brute"].points == 35
    workbook = openpyxl.load_workbook(tmp_path / "new.xlsx")
    assert (workbook["S"]["C2"].value, workbook["S"]["C3"].value) == (22.5, "=D3*7")
    assert b'fullCalcOnLoad="1"' in unzipped((tmp_path / "new.xlsx").read_bytes())["xl/workbook.xml"]


def test_an_ods_file_is_offered_xlsx(read, tmp_path):
    roster = read(as_ods({"Notes": [["keep me"]], "Units": [["Title"], *TABLE]}), "own.ods")
    with pytest.raises(OutputError, match=r"new\.xlsx instead"):
        roster.save(tmp_path / "new.ods", DEARER)
    with pytest.warns(RosterWarning, match="no formulas or formatting"):
        roster.save(tmp_path / "new.xlsx", DEARER)
    workbook = openpyxl.load_workbook(tmp_path / "new.xlsx")
    assert (workbook["Notes"]["A1"].value, workbook["Units"]["A1"].value, workbook["Units"]["C3"].value) == (
        "keep me",
        "Title",
        22.5,
    )


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_dataframe_can_be_saved(tmp_path, suffix):
    frame = pd.DataFrame([changed(TROOPER, name="=1+1"), BRUTE], columns=HEADER)
    assert read_roster(frame).save(tmp_path / f"new.{suffix}").names == ["=1+1", "Brute"]


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"Troper": {"points": 1}}, InputError, "Did you mean 'Trooper'"),
        ({"Trooper": {"pionts": 1}}, InputError, "Did you mean 'points'"),
        ({"Trooper": {"sh": 11}}, InputError, "for Trooper, sh: 11 is not allowed"),
        ({"Trooper": 22}, InputError, "with its new values"),
        ({"Trooper": {"sh": None}}, OutputError, "would not load again"),
        ({"Trooper": {"name": "brute", "faction": "Swarm"}}, OutputError, "would not load again"),
        ({"Trooper": {"name": "Żołnierz"}}, OutputError, "does not exist in cp1252"),
    ],
)
def test_a_change_that_cannot_stand_writes_nothing(read, tmp_path, changes, error, words):
    roster = read(as_text([*TABLE, changed(TROOPER, name="Niccolò")], encoding="cp1252"), encoding="cp1252")
    with pytest.raises(error, match=words):
        roster.save(tmp_path / "new.csv", changes)
    assert [path.name for path in tmp_path.iterdir()] == ["own.csv"]


def test_a_file_is_overwritten_only_on_request_and_only_if_nobody_has_changed_it(read, tmp_path):
    roster, path = read(as_text(TABLE)), tmp_path / "own.csv"
    path.chmod(0o640)
    with pytest.raises(OutputError, match="exists already"):
        roster.save(path, DEARER)
    roster.save(path, DEARER, overwrite=True)
    with pytest.raises(OutputError, match="has changed since it was read"):
        roster.save(path, {"Brute": {"points": 1}}, overwrite=True)
    assert (read_roster(path)["Trooper"].points, path.stat().st_mode & 0o777) == (22.5, 0o640)


@pytest.mark.parametrize("game", ["uw", "nations-at-war"])
@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv"])
def test_a_starter_roster_loads_and_explains_every_column(cli, tmp_path, game, suffix):
    path = tmp_path / f"roster.{suffix}"
    assert cli("init", game, "-o", path).status == 0
    roster = read_roster(path)
    text = str(list(openpyxl.load_workbook(path)["Columns"].values)) if suffix == "xlsx" else path.read_text("utf-8")
    assert len(roster) >= 3
    assert all(roster.units[0].column(name).meaning in text for name in roster.units[0].column_order)
    assert "--force" in cli("init", game, "-o", path).err
    assert cli("init --force", game, "-o", path).status == 0


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_on_the_last_file_leaves_all_the_earlier_ones(tmp_path, monkeypatch, failure):
    files = {tmp_path / name: b"old" for name in "abc"}
    write_together(files)
    outcomes = iter([None, None, failure])

    def fsync(descriptor):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OutputError if isinstance(failure, OSError) else KeyboardInterrupt):
        write_together(dict.fromkeys(files, b"new"))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "It is open in Excel"), KeyboardInterrupt()])
@pytest.mark.parametrize("name", ["units.csv", "new.csv"])
@pytest.mark.parametrize("failing", [0, 1])
def test_a_list_of_several_files_is_written_whole_or_not_at_all(read, tmp_path, monkeypatch, failure, name, failing):
    (tmp_path / "options.csv").write_text("unit,option,points,t\nTrooper,Plate,5,+1\n")
    roster = read(as_text(TABLE), "units.csv", options=tmp_path / "options.csv")
    before, move, moves = {path: path.read_bytes() for path in tmp_path.iterdir()}, os.replace, itertools.count()

    def replace(old, new):
        if next(moves) == failing:
            raise failure
        move(old, new)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OutputError if isinstance(failure, OSError) else KeyboardInterrupt):
        roster.save(tmp_path / name, DEARER | {"Trooper with Plate": {"points": 7}}, overwrite=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_that_cannot_be_put_back_is_not_thrown_away(tmp_path, monkeypatch):
    write_together({tmp_path / "a": b"old", tmp_path / "b": b"older"})
    move, moves = os.replace, itertools.count()
    monkeypatch.setattr(Path, "replace", lambda old, new: move(old if next(moves) == 0 else tmp_path / "gone", new))
    with pytest.raises(OutputError, match=r"a was written already\. Its old content is in") as refusal:
        write_together({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert Path(str(refusal.value).rpartition(" in ")[2][:-1]).read_bytes() == b"old"


@pytest.mark.parametrize("table", ["options", "special"])
def test_a_table_beside_a_copy_never_replaces_one_that_was_read(read, tmp_path, table):
    texts = {"options": "unit,option,points,t\nTrooper,Plate,5,+1\n", "special": "rule,test,effect\nKeen,shoot,+1\n"}
    files = {name: tmp_path / ("new-options.csv" if name == table else f"{name}.csv") for name in texts}
    for name, file in files.items():
        file.write_text(texts[name])
    with pytest.raises(OutputError, match=f"new-options.csv holds the roster's {table}"):
        read(as_text(TABLE), **files).save(tmp_path / "new.csv", {"Trooper with Plate": {"points": 7}}, overwrite=True)
    assert (files[table].read_text(), (tmp_path / "new.csv").exists()) == (texts[table], False)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_namesakes_and_their_options_are_written_to_their_own_rows(read, tmp_path, suffix):
    options = "unit,faction,option,points,t\nTrooper,Swarm,Plate,5,+1\nTrooper (Garrison),,Plate,6,+1\n"
    (tmp_path / "options.csv").write_text(options)
    text = as_text([HEADER, TROOPER, changed(TROOPER, faction="Swarm")])
    changes = {"Trooper (Swarm)": {"points": 9}, "Trooper (Garrison) with Plate": {"points": 2}}
    read(text, options=tmp_path / "options.csv").save(tmp_path / f"new.{suffix}", changes)
    assert rows_of(read_roster(tmp_path / f"new.{suffix}")) == [TROOPER, changed(TROOPER, faction="Swarm", points=9)]
    assert (tmp_path / "new-options.csv").read_text() == options.replace("6", "2")


KILLED_WHILE_WRITING = """
import os, signal, sys, warodds
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.SIGKILL)
warodds.read_roster(sys.argv[1]).save(sys.argv[1], {"Trooper": {"points": 1}}, overwrite=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_process_leaves_the_file_whole(tmp_path):
    (tmp_path / "own.csv").write_bytes(as_text(TABLE))
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path / "own.csv"]).returncode == -9
    assert (tmp_path / "own.csv").read_bytes() == as_text(TABLE)


def test_a_report_removes_only_its_own_unchanged_files(tmp_path):
    replace_files(tmp_path, {"index.html": b"1", "charts/old.svg": b"1", "charts/edited.svg": b"1"})
    for name in ("edited.svg", "mine.svg"):
        (tmp_path / "charts" / name).write_bytes(b"mine")
    replace_files(tmp_path, {"index.html": b"2", "charts/new.svg": b"2"})
    assert sorted(path.name for path in (tmp_path / "charts").iterdir()) == ["edited.svg", "mine.svg", "new.svg"]
    with pytest.raises(OutputError, match=r"mine\.svg is not from a warodds report"):
        replace_files(tmp_path, {"index.html": b"3", "charts/mine.svg": b"3"})
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_a_report_does_not_replace_somebody_elses_page(cli, tmp_path):
    (tmp_path / "index.html").write_text("my site")
    assert (cli("report -o", tmp_path).status, (tmp_path / "index.html").read_text()) == (2, "my site")


def test_names_cannot_steer_a_path(cli, tmp_path):
    folder = tmp_path / "mój folder" / "città"
    folder.mkdir(parents=True)
    names = ["../../escape", "/tmp/escape", "C:\\escape"]
    (folder / "...csv").write_bytes(as_text([HEADER, *(changed(TROOPER, name=name, faction=name) for name in names)]))
    assert cli("report --effort quick --trials 100 --seed 1 -o", folder / "out", folder / "...csv").status == 0
    outside = [path for path in tmp_path.rglob("*") if path.is_file() and folder / "out" not in path.parents]
    assert outside == [folder / "...csv"]
    assert not any("escape" in path.name for path in (folder / "out").rglob("*"))


@pytest.mark.parametrize(
    ("old", "value", "new"), [("\u20131", 2, "2"), ("\u20131", -2, "-2"), ("+2", 3, "+3"), ("+2", -1, "-1")]
)
def test_a_new_number_replaces_the_old_sign(read, tmp_path, old, value, new):
    def file(fs):
        return as_text([HEADER, changed(TROOPER, fs=fs)], "\t").replace(b"Trooper", b'"Mad" Max')

    read(file(old), "own.tsv").save(tmp_path / "new.tsv", {'"Mad" Max': {"fs": value}})
    assert (tmp_path / "new.tsv").read_bytes() == file(new)


def test_a_merged_cell_or_a_sheet_too_wide_for_text_is_refused(read, tmp_path):
    def awkward(workbook, sheet):
        sheet.merge_range("Q3:R3", "", workbook.add_format())
        sheet.write("XFD100000", "x")

    roster = read(as_xlsx({"S": TABLE}, awkward), "own.xlsx")
    with pytest.raises(OutputError, match="R3 is merged"):
        roster.save(tmp_path / "new.xlsx", {"Brute": {"commander": True}})
    with pytest.raises(OutputError, match="too far for a text file"):
        roster.save(tmp_path / "new.csv")
