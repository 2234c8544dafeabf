"""LaTeX, xlsx, files and notebooks."""

import re
import subprocess
from html import escape

import openpyxl
import pytest
from pypdf import PdfReader

from support import AWKWARD_NAMES, WARODDS, program, write_roster
from warodds import read_roster
from warodds import urban_war as uw

NAMES = [*AWKWARD_NAMES, "a--b ~^\\ 'q' #1", "*star", "50%", "007"]
WOUNDS = "odds uw wound --attacker all --defender all --roster"


@pytest.fixture
def roster(tmp_path):
    return write_roster(tmp_path / "own.csv", NAMES)


def test_latex_compiles_and_shows_each_name_as_typed(cli, roster, tmp_path):
    pdflatex = program("pdflatex")
    assert cli(WOUNDS, roster, "-o", tmp_path / "table.tex").status == 0
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}"
    (tmp_path / "book.tex").write_text(preamble + r"\begin{document}\input{table}\end{document}")
    subprocess.run([pdflatex, "-halt-on-error", "book.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = "".join("".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages).split())
    assert "Overfull" not in (tmp_path / "book.log").read_text(errors="replace")
    assert [name for name in NAMES if text.count(name.replace(" ", "")) < 2] == []
    assert text.count("50.0%") == len(NAMES) ** 2


@pytest.mark.parametrize("preamble", ["", r"\usepackage[T1]{fontenc}\usepackage{lmodern}"])
def test_latex_compiles_with_any_letter(cli, tmp_path, preamble):
    names = ["T ≥ 5", "Жуков Їжак Ёж", "Ωμέγα", "Mąż", "虎"]
    cli(WOUNDS, write_roster(tmp_path / "own.csv", names), "-o", tmp_path / "table.tex")
    assert "Жуков Їжак Ёж &" in (tmp_path / "table.tex").read_text(encoding="utf-8")
    (tmp_path / "book.tex").write_text(
        rf"\documentclass{{article}}{preamble}\begin{{document}}\input{{table}}\end{{document}}"
    )
    subprocess.run([program("pdflatex"), "-halt-on-error", "book.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert "Missing character" not in (tmp_path / "book.log").read_text(errors="replace")
    (page,) = PdfReader(tmp_path / "book.pdf").pages
    assert any("WNCYR" in font.get_object().get("/BaseFont", "") for font in page["/Resources"]["/Font"].values())
    assert all(text in page.extract_text() for text in ("≥", "[U+864E]"))


@pytest.mark.parametrize(
    "line",
    [
        "naw fire --attacker all --defender all",
        "uw reach --action run --mv all --cal all --lang it",
        "uw hit --sh all --modifier all",
        "naw barrage --mission 4-5",
    ],
)
def test_large_latex_tables_stay_on_the_page(cli, tmp_path, line):
    pdflatex = program("pdflatex")
    cli(f"odds {line} -o", tmp_path / "table.tex")
    (tmp_path / "book.tex").write_text(r"\documentclass{article}\begin{document}\input{table}\end{document}")
    log = subprocess.check_output([pdflatex, "-halt-on-error", "book.tex"], cwd=tmp_path, text=True, errors="replace")
    assert all(float(points) < 20 for points in re.findall(r"Overfull .*?([\d.]+)pt too", log))


def test_latex_escapes():
    from warodds.publish.blocks import Table
    from warodds.publish.latex import as_latex

    lines = as_latex([Table("", ["a", "b"], [["[$x_1$]", "<0.1%"]])]).splitlines()
    assert r"\begin{tabular}{lr}" in lines
    assert r"{[}\$x\_1\${]} & \textless{}0.1\% \\" in lines


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_xlsx_has_names_as_text_and_figures_as_numbers(cli, roster, tmp_path, lang):
    assert cli(f"{WOUNDS}", roster, "--lang", lang, "-o", tmp_path / "odds.xlsx").status == 0
    tables, data = openpyxl.load_workbook(tmp_path / "odds.xlsx").worksheets
    assert {cell.data_type for sheet in (tables, data) for row in sheet for cell in row} == {"s", "n"}
    assert [cell.value for cell in tables[3][1:]] == [cell.value for cell in tables["A"][3 : 3 + len(NAMES)]] == NAMES
    assert (tables["B4"].value, tables["B4"].number_format) == (0.5, "0.0%")
    assert [cell.value for cell in data[2][:6]] == [NAMES[0], NAMES[0], "wound", 0, 0.5, "1/2"]


def test_xlsx_can_be_redirected_and_keeps_a_long_seed(tmp_path):
    with (tmp_path / "odds.xlsx").open("wb") as file:
        line = f"odds uw hit --sh 5 --simulate --trials 10 --seed {2**64 - 1} --format xlsx"
        subprocess.run([*WARODDS, *line.split()], stdout=file, check=True)
    assert openpyxl.load_workbook(tmp_path / "odds.xlsx")["Data"][2][-1].value == str(2**64 - 1)


@pytest.mark.parametrize(
    ("name", "start"), [("a.md", "**Chance"), ("a.JSON", "{"), ("a.txt", "Chance"), ("a.csv", "\ufeffoutcome")]
)
def test_a_files_ending_picks_the_format(cli, tmp_path, name, start):
    assert cli("odds uw hit --sh 5 -o", tmp_path / name).out.strip() == str(tmp_path / name)
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_result_never_replaces_the_roster_that_it_came_from(cli, roster):
    original = roster.read_bytes()
    for line in ("roster", "balance", "check", "diff", "odds uw hit --sh 5 --roster"):
        assert "is what this command reads" in cli(line, roster, "-o", roster).err
    assert "names no format" in cli("roster", roster, "-o", roster.with_suffix(".doc")).err
    assert roster.read_bytes() == original


def test_results_show_as_tables_in_jupyter(roster):
    odds = uw.shot.exact(roster=roster, attacker=NAMES[0], defender="$x_1$")
    for result in (odds, odds.given(killed=0), read_roster(roster)):
        html = result._repr_html_()
        assert "<table" in html
        assert escape(NAMES[0]) in html
        assert "<b>" not in html
    assert "25.0%" in odds._repr_html_()  # SH 4 hits on 6+, and DAM 4 wounds T 4 on 6+
    assert "to hit: d10" in uw.hit.explain(sh=5, rolls=[7])._repr_html_()
