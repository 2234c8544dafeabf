"""Whatever is wrong or in doubt is refused, with every problem and its remedy."""

import datetime
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest

from saving import BRUTE, HEADER, TROOPER, Raw, as_ods, as_text, as_xlsx, changed, rezipped, unzipped, zipped
from support import ROOT, WARODDS
from warodds import RosterError, ScenarioError, read_roster
from warodds import urban_war as uw

COUNTERS = "name,kind,armour,save,ap_range,ap_firepower,ap_to_hit\n"


def problems(read, content, **options):
    with pytest.raises(RosterError) as caught:
        read(content, **options)
    return caught.value


def test_all_problems_come_at_once_each_with_its_place(read, tmp_path):
    rows = [
        ["Title"],
        [*HEADER, "Size"],
        changed(TROOPER, sh=11, t=4.5, cd=None),
        changed(BRUTE, name="trooper", faction="Garrison", dam=4),
    ]
    error = problems(read, as_xlsx({"Units": rows}), name="own.xlsx")
    assert [(each.row, each.unit, each.column, each.value) for each in error.problems] == [
        (2, "", "Size", None),
        (3, "Trooper", "sh", "11"),
        (3, "Trooper", "t", "4.5"),
        (3, "Trooper", "cd", None),
        (4, "trooper", "name", "trooper"),
        (4, "trooper", "range", None),
        (4, "trooper", "shots", None),
    ]
    assert str(error).splitlines()[2] == (
        f"{tmp_path / 'own.xlsx'}, sheet 'Units', row 3, unit 'Trooper', column 'sh', value '11': "
        "Give a whole number from 1 to 10."
    )


@pytest.mark.parametrize(
    ("cells", "remedy"),
    [
        ({"sh": "-"}, "no value for none"),
        ({"sh": "four"}, "Give a whole number"),
        ({"sh": "3/4"}, "Give a whole number"),
        ({"sh": "04-Mar"}, "into a date"),
        ({"template": "01.05.2026"}, "into a date"),
        ({"range": "60 cm"}, "from 1 to 48"),
        ({"points": "1,200"}, "thousands or a fraction"),
        ({"points": "-5"}, "from 0 to"),
        ({"points": "=B2*2"}, "no saved value"),
        ({"commander": "maybe"}, "Give yes or no"),
        ({"name": None}, "It is missing"),
        ({"name": "Total War", "t": 40}, "from 1 to 10"),
    ],
)
def test_a_bad_cell(read, cells, remedy):
    (problem,) = problems(read, as_text([HEADER, changed(TROOPER, **cells)])).problems
    assert remedy in problem.remedy


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf\r\n,,\r\n", "it is empty"),
        (as_text([HEADER]), "no units"),
        (as_text([TROOPER, BRUTE]), "no row names the columns"),
        (b'{"units": [{"name": "Trooper"}]}', "no row names the columns"),
        (as_text([HEADER[:8] + HEADER[9:], TROOPER[:8] + TROOPER[9:]]), "column 'cd': This column is missing"),
        (as_text([changed(HEADER, commander="Comander"), TROOPER]), "Did you mean 'commander'"),
        (as_text([HEADER, TROOPER, HEADER[::-1], BRUTE[::-1]]), "Give each table its own sheet"),
        (as_text([HEADER, ["Smith", " J.", *TROOPER[1:]]]), "more cells than there are columns"),
        (as_text([HEADER, TROOPER[:3]]), "column 'as': It is missing"),
        (as_text([HEADER, TROOPER, BRUTE]).replace(b"no", b'"no'), "in row 2, a quote is not closed"),
        (f"{COUNTERS}Tank,hard,,,5,3,4".encode(), "column 'armour'.*not a soft unit"),
        (f"{COUNTERS}Foot,soft,2,5,5,3,4".encode(), "A soft unit has no armour"),
        (f"{COUNTERS}Tank,hard,2,5,5,3+,4".encode(), r"value '3\+'"),
        (f"{COUNTERS}Tank,hrad,2,5,5,3,4".encode(), "Did you mean 'hard'"),
        (b"%PDF-1.7", "it is a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an old Excel"),
        (zipped({"word/document.xml": ""}), "not a spreadsheet"),
        (as_xlsx({"S": [HEADER, TROOPER]})[:-200], "damaged"),
        (bytes(range(256)), "not text or a spreadsheet"),
    ],
    ids=range(20),
)
def test_a_bad_file(read, content, remedy):
    with pytest.raises(RosterError, match=f"(?s)own.csv.*{remedy}"):
        read(content)


def test_dates_errors_and_unsaved_formulas_in_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (HEADER, changed(TROOPER, template=datetime.date(2026, 5, 1), points="=4*5", sh="#DIV/0!")):
        workbook.active.append(row)
    workbook.save(tmp_path / "own.xlsx")
    with pytest.raises(
        RosterError, match=r"(?s)'=4\*5': The formula has no saved.*gave an error.*'2026-05-01': .* a date"
    ):
        read_roster(tmp_path / "own.xlsx")


def test_dates_and_unsaved_formulas_in_an_ods_file(read):
    date = Raw('<table:table-cell office:value-type="date" office:date-value="2026-05-01"/>')
    rows = [HEADER, changed(TROOPER, template=date, points=Raw('<table:table-cell table:formula="of:=4*5"/>'))]
    assert [each.remedy.split(".")[0][-14:] for each in problems(read, as_ods({"S": rows})).problems] == [
        "no saved value",
        "is into a date",
    ]


def test_a_name_that_pandas_lost_is_explained():
    with pytest.raises(RosterError, match="keep_default_na"):
        read_roster(pd.DataFrame([changed(TROOPER, name=None)], columns=HEADER))


@pytest.mark.parametrize("source", [None, 7, [TROOPER], "no\0where"])
def test_what_is_no_roster_at_all(source):
    with pytest.raises(RosterError):
        read_roster(source)


def test_a_scenario_gives_all_its_problems_at_once(tmp_path):
    text = (ROOT / "data" / "scenarios" / "skirmish" / "open.toml").read_text()
    for old, new in (
        ("width", "wide"),
        ("turn_limit = 20", "turn_limit = 2.5"),
        ('"solid"', "1979-05-27"),
        ("format", "version"),
    ):
        text = text.replace(old, new)
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(ScenarioError) as caught:
        uw.skirmish.explain(a="Trooper", b="Brute", scenario=tmp_path / "own.toml")
    assert [each.remedy.split(" is ")[0].split(" (")[0] for each in caught.value.problems] == [
        "the key 'version'",
        "in [table], the key 'wide'",
        "in [table], width",
        "in [victory], turn_limit: 2.5",
        "in obstacle 2, kind: datetime.date(1979, 5, 27)",
    ]


def sheet_of(rows):
    return rezipped(
        as_xlsx({"S": [HEADER, TROOPER]}), "xl/worksheets/sheet1.xml", b"</sheetData>", rows + b"</sheetData>"
    )


FILLED = '<table:table-cell table:number-columns-repeated="16000"><text:p>1</text:p></table:table-cell>'
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
OVERSIZED = {
    "a long text file": (lambda: b"a,b\n" * 2_000_000, "limit of 5 MB"),
    "a large file": (lambda: b"PK\x03\x04" + bytes(21_000_000), "limit of 20 MB"),
    "many rows": (lambda: as_text([HEADER] + [TROOPER] * 10_001), "10,000 filled rows"),
    "one long row": (lambda: b"a," * 2_000_000, "500,000 filled cells"),
    "a small archive of a huge sheet": (lambda: sheet_of(b" " * 300_000_000), "unpacked, it is over the limit"),
    "rows that span the sheet": (
        lambda: sheet_of(b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 100_000))),
        "too many cells",
    ),
    "millions of blank cells": (lambda: sheet_of(b"<row>" + b"<c/>" * 9_000_000 + b"</row>"), "too many cells"),
    "a far row": (lambda: sheet_of(b'<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>'), "too many cells"),
    "repeated cells": (
        lambda: as_ods(
            {"S": [Raw(f'<table:table-row table:number-rows-repeated="1000000">{FILLED}</table:table-row>')]}
        ),
        "500,000 filled cells",
    ),
    "nested entities": (
        lambda: zipped(
            unzipped(as_xlsx({"S": [HEADER]}))
            | {"xl/sharedStrings.xml": f'<!DOCTYPE s [<!ENTITY e0 "lol">{ENTITIES}]><sst>&e9;</sst>'}
        ),
        "damaged",
    ),
}


def under_a_memory_cap(*arguments):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (800_000_000,) * 2)

    return subprocess.run([*WARODDS, *arguments], capture_output=True, text=True, preexec_fn=cap, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on a process's memory")
class TestLimits:
    @pytest.mark.parametrize("name", OVERSIZED)
    def test_a_file_past_a_limit(self, tmp_path, name):
        build, remedy = OVERSIZED[name]
        (tmp_path / "big").write_bytes(build())
        run = under_a_memory_cap("roster", tmp_path / "big")
        assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
        assert remedy in run.stderr

    def test_a_file_with_no_end(self):
        assert "limit of 20 MB" in under_a_memory_cap("roster", "/dev/zero").stderr

    @pytest.mark.slow
    @pytest.mark.parametrize("save", [as_text, lambda rows: as_xlsx({"S": rows}), lambda rows: as_ods({"S": rows})])
    def test_the_largest_roster_is_read(self, tmp_path, save):
        (tmp_path / "big").write_bytes(save([HEADER, *(changed(TROOPER, name=f"U{n}") for n in range(9_999))]))
        assert under_a_memory_cap("roster", tmp_path / "big", "--format", "csv").stdout.count("\n") == 10_000

    @pytest.mark.parametrize(
        ("line", "remedy"),
        [
            ("uw melee --a-as all --b-as all --a-t all --b-t all --a-w all --b-w all", "1,000,000 cells; the limit"),
            (
                "naw air-campaign --firepower 6..12 --to-hit all --turns 15..20 --stack full+full --defence-dice all "
                "--formations 1..10",
                "the limit is 1 GB",
            ),
        ],
    )
    def test_a_sweep_past_a_limit(self, line, remedy):
        run = under_a_memory_cap("odds", *line.split())
        assert run.returncode == 2
        assert remedy in run.stderr


BARE = "name,points,as,sh,st,t,w,cd,sz,mv,cal,fs"
STATS = "3,4,4,4,1,6,2,4,0,0"


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (f'{BARE},notes\nA,20,{STATS},"elite\nB,20,{STATS},\nC,20,{STATS},moves 6"\n', "takes in the rows below"),
        (f'faction,{BARE}\nRed,A,20,{STATS}\n",B,20,{STATS}\n",C,20,{STATS}\n', "takes in the rows below"),
        (f"{BARE}\nA,12,5,{STATS}\n", "more cells than there are columns"),
        (f"{BARE},notes\nA,12,5,{STATS},\n", "more cells than there are columns"),
        (f"{BARE}\nA,10,{STATS}\nMedia,25,{STATS.replace('3', '44')}\n", "unit 'Media', column 'as'"),
        (f"{BARE}\nA,10,{STATS}\nTotal Carnage,50\n", "unit 'Total Carnage'"),
    ],
)
def test_what_would_silently_lose_or_shift_a_unit(read, text, remedy):
    assert remedy in str(problems(read, text.encode()))


def test_a_scripts_placeholder_value_and_a_metric_format_are_not_taken_at_face_value(read):
    def traps(workbook, sheet):
        sheet.write_formula("C2", "=D2*5")
        sheet.write("K2", 10, workbook.add_format({"num_format": '0 "cm"'}))

    assert [each.value for each in problems(read, as_xlsx({"S": [HEADER, TROOPER]}, traps)).problems] == [
        "=D2*5",
        "10 cm",
    ]


def test_a_large_sheet_matters_only_if_the_roster_is_on_it(read):
    log = [[turn] for turn in range(10_500)]
    assert read(as_xlsx({"Log": log, "Units": [HEADER, TROOPER]})).names == ["Trooper"]
    assert "10,000 filled rows" in str(problems(read, as_xlsx({"Units": [HEADER, TROOPER, *log]})))
    assert "the sheet '0' is not known" in str(problems(read, as_xlsx({"Units": [HEADER, TROOPER]}), sheet=0))
