"""In place no formula is lost, a copy says which it replaced, and no saved value is left out of date."""

import subprocess
import warnings

import openpyxl
import pytest

from saving import BRUTE, HEADER, TROOPER, Raw, as_ods, as_text, as_xlsx, rezipped
from support import program
from warodds import OutputError, RosterWarning, read_roster
from warodds.engine.jobs import FightJob

TABLE = [HEADER, TROOPER, BRUTE]
DEARER = {"Trooper": {"points": 30}}
SAVED = 77


def workbook(units=None, army=None, table=TABLE):
    """Each sheet's formulas are by address, with their saved values. The units are an Excel table, called Men."""

    def fill(book, sheet):
        sheet.add_table("A1:R3", {"name": "Men", "columns": [{"header": name} for name in HEADER]})
        for name, meaning in {"Prices": "Units!$C$2:$C$3", "Skill": "Units!$E$2", "Twice": "Prices*2"}.items():
            book.define_name(name, f"={meaning}")
        for target, formulas in ((sheet, units), (book.worksheets()[0], army)):
            for address, (formula, value) in (formulas or {}).items():
                target.write_formula(address, formula, None, value)

    return as_xlsx({"Bob's army": [], "Units": table}, fill)


def cells(path, sheet, *, saved):
    return openpyxl.load_workbook(path, data_only=saved)[sheet]


def notes_of(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RosterWarning)
        action()
    return " ".join(str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("formula", "is_outdated"),
    [
        *((f"=SUM(Units!{cells})", True) for cells in ("C2", "$C$2", "c1:c9", "C:C", "2:2", "A1:Z9", "D3:B2")),
        *((f"=SUM(Units!{cells})", False) for cells in ("C3", "D2", "C5:C9", "D:F", "3:3")),
        *((f"=SUM({name})", True) for name in ("Prices", "twice", "Men[points]", "Men[[name]:[as]]", "Men[#All]")),
        *((f"=SUM({name})", False) for name in ("Skill", "Men[sh]", "Men[[#Data],[as]:[t]]", "C2", "[1]Units!C2")),
        ("=B5*2", True),
        ("=SUM('Bob''s army'!B4:B6)", True),
        ("=Units!C4", True),
        ('="Units!C2"', False),
        ('=INDIRECT("Units!C"&2)', True),
        ("=OFFSET(Units!A1,1,2)", True),
        ("=SUM(Units!A1:INDEX(Units!D:D,2))", True),
        ("=SUM('Bob''s army:Units'!C2)", True),
        ("=A1+1", False),
    ],
)
def test_a_saved_value_goes_if_it_may_depend_on_a_changed_cell(read, tmp_path, formula, is_outdated):
    content = workbook({"C4": ("=SUM(C2:C3)", 75.5)}, {"A1": (formula, SAVED), "B5": ("=Units!C4+1", 76.5)})
    read(content, "own.xlsx").save(tmp_path / "own.xlsx", DEARER, overwrite=True)
    saved, typed = (cells(tmp_path / "own.xlsx", "Bob's army", saved=each)["A1"].value for each in (True, False))
    assert (saved, typed) == (None if is_outdated else SAVED, formula)


def test_a_spreadsheet_then_shows_the_new_totals_and_the_file_reads_again(read, tmp_path):
    content = workbook({"C4": ("=SUM(C2:C3)", 75.5)}, {"A1": ("=4*Units!C2", 80), "A2": ("=A1+Units!C4", 155.5)})
    path = tmp_path / "own.xlsx"
    notes = notes_of(lambda: read(content, "own.xlsx").save(path, {"Brute": {"points": 50}}, overwrite=True))
    assert "saved values in Bob's army!A2 and Units!C4." in notes
    read_roster(path).save(path, DEARER, overwrite=True)
    assert [unit.points for unit in read_roster(path)] == [30, 50]
    subprocess.run([program("ssconvert"), path, tmp_path / "army.csv", "-O", 'sheet="Bob\'s army"'], check=True)
    assert (tmp_path / "army.csv").read_text().split() == ["120", "200"]


FORMULAS_IN_THE_LIST = [
    ({"C2": ("=D2*7", 21), "C3": ("=D3*7", 35)}, DEARER, "Units!C2"),
    ({"C3": ("=C2*2", 40)}, DEARER | {"Brute": {"points": 40}}, "Units!C3"),
    ({"D3": ("=C2/4", 5), "E3": ("=D3-4", 1)}, DEARER, "Units!D3 and Units!E3"),
    ({"D2": ("=Men[[#This Row],[points]]-17", 3), "D3": ("=Men[[#This Row],[points]]-50.5", 5)}, DEARER, "Units!D2"),
]


@pytest.mark.parametrize(("formulas", "changes", "named"), FORMULAS_IN_THE_LIST)
def test_a_formula_of_the_list_is_replaced_only_in_a_copy_which_says_so(read, tmp_path, formulas, changes, named):
    roster = read(content := workbook(formulas), "own.xlsx")
    with pytest.raises(OutputError, match=f"would lose its formulas in {named}. Write to another file"):
        roster.save(tmp_path / "own.xlsx", changes, overwrite=True)
    assert (tmp_path / "own.xlsx").read_bytes() == content
    assert f"in place of the formulas in {named}." in notes_of(lambda: roster.save(tmp_path / "new.xlsx", changes))
    typed = cells(tmp_path / "new.xlsx", "Units", saved=False)
    for address, (formula, value) in formulas.items():
        assert typed[address].value == (formula if address not in named else 30 if address == "C2" else value)


def test_a_formula_that_others_borrow_is_followed_into_each(read, tmp_path):
    part, content = "xl/worksheets/sheet2.xml", workbook({"T2": ("=C2*2", 40), "T3": ("=C3*2", 111)})
    content = rezipped(content, part, b"<f>C2*2", b'<f t="shared" ref="T2:T3" si="0">C2*2')
    content = rezipped(content, part, b"<f>C3*2</f>", b'<f t="shared" si="0"/>')
    read(content, "own.xlsx").save(tmp_path / "new.xlsx", {"Brute": {"points": 9}})
    assert [cell.value for cell in cells(tmp_path / "new.xlsx", "Units", saved=True)["T"]] == [None, 40, None]


def test_a_workbook_of_options_keeps_its_formulas_too(read, tmp_path):
    rows = [["unit", "option", "points", "t"], ["Trooper", "Plate", None, 1]]
    content = as_xlsx({"Options": rows}, lambda _, sheet: sheet.write_formula("C2", "=D2*5", None, 5))
    (tmp_path / "options.xlsx").write_bytes(content)
    roster, changes = read(as_text(TABLE), options=tmp_path / "options.xlsx"), {"Trooper with Plate": {"points": 7}}
    with pytest.raises(OutputError, match=r"options\.xlsx would lose its formulas in Options!C2"):
        roster.save(tmp_path / "own.csv", changes, overwrite=True)
    assert "formulas in Options!C2" in notes_of(lambda: roster.save(tmp_path / "new.csv", changes))
    assert (tmp_path / "options.xlsx").read_bytes() == content


def test_rebalance_refuses_before_any_fight(cli, tmp_path, monkeypatch):
    (path := tmp_path / "own.xlsx").write_bytes(workbook({"C2": ("=D2*7", 21), "C3": ("=D3*7", 35)}))
    monkeypatch.setattr(FightJob, "__call__", lambda job: pytest.fail("it fought"))
    run = cli("rebalance --force --workers 1 -o", path, path)
    assert (run.status, "would lose its formulas in Units!C2:C3" in run.err) == (2, True)


def ods_formula(formula, value):
    kind = f'office:value-type="float" office:value="{value}"'
    return Raw(f'<table:table-cell table:formula="of:{formula}" {kind}><text:p>{value}</text:p></table:table-cell>')


def test_a_copy_with_values_only_has_no_old_total(read, tmp_path):
    content = workbook({"C4": ("=SUM(C2:C3)", 75.5), "T2": ("=C2*4", 80), "T3": ("=C3*4", 222)})
    read(content, "own.xlsx").save(tmp_path / "new.csv", DEARER)
    _, trooper, brute, total = (line.split(",") for line in (tmp_path / "new.csv").read_text("utf-8").splitlines())
    assert (trooper[-1], brute[-1], total[2]) == ("", "222", "85.5")
    sheets = {
        "Army": [["4 Trooper", ods_formula("=4*[$Units.C2]", 80)]],
        "Units": [*TABLE, ["Total", None, ods_formula("=SUM([.C2:.C3])", 75.5)]],
    }
    read(as_ods(sheets), "own.ods").save(tmp_path / "new.xlsx", DEARER)
    book = openpyxl.load_workbook(tmp_path / "new.xlsx")
    assert (book["Army"]["B1"].value, book["Units"]["C4"].value) == (None, 85.5)


def test_an_ods_file_by_another_name_is_not_flattened_in_place(read, tmp_path):
    with pytest.raises(OutputError, match="would keep only its values"):
        read(as_ods({"Units": TABLE}), "own.xlsx").save(tmp_path / "own.xlsx", DEARER, overwrite=True)


def test_a_typed_total_is_named_or_else_follows_its_units(read, tmp_path):
    roster = read(as_text([*TABLE, [None, None, 75.5], ["Total", None, 75.5]]))
    notes = notes_of(lambda: roster.save(tmp_path / "new.csv", DEARER))
    assert (tmp_path / "new.csv").read_text().splitlines()[3:] == [",,85.5", "Total,,75.5"]
    assert "the total in C5 stays as typed. The sum is now 85.5." in notes
