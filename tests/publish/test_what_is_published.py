"""One quick report and its cards, from a workbook with hidden rows and namesakes, in a private folder."""

import json
import re
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

from support import URBAN_WAR_HEADER
from warodds.cli.main import main
from warodds.publish.report import manifest

STATS = [3, 4, 4, 4, 1, 6, 2, 4, 0, 0, 24, 4, 1]
SHEETS = {
    "Units": [
        [*URBAN_WAR_HEADER.split(","), "faction", "points", "special"],
        ["Scout", *STATS, "Kingdom", 20],
        ["Scout", 3, 6, *STATS[2:], "Empire", 24],
        ["Secret Dragon", *STATS, "Empire", 99],
        ["Spy", *STATS, "Kingdom", 30, "Secret Aim"],
    ],
    "Special": [
        ["rule", "who", "test", "effect"],
        ["Keen", "self", "shoot", "+1"],
        ["Secret Aim", "self", "shoot", "+2"],
    ],
    "Options": [
        ["unit", "option", "points", "special"],
        ["Scout (Kingdom)", "Sights", 2, "Keen"],
        ["Scout (Empire)", "Secret Sights", 2, "Keen"],
        ["Secret Dragon", "Wings", 2, "Keen"],
    ],
}
HIDDEN = {"Units": 4, "Special": 3, "Options": 3}
SCOUTS = ["Scout (Kingdom)", "Scout (Empire)"]
NOT_TO_BE_SEEN = re.compile(r"secret|\bspy|\bwings|my-private-folder", re.IGNORECASE)


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in SHEETS.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        sheet.row_dimensions[HIDDEN[title]].hidden = True
    book.save(path := tmp_path_factory.mktemp("my-private-folder") / "own.xlsx")
    return path


@pytest.fixture(scope="module")
def folder(workbook):
    """So few trials would put most of a simulated chart's cells out."""
    line = "report --hidden omit --effort quick --trials 200 --seed 1 --workers 1 -o"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("warodds.publish.report.pictures.PICTURE_KINDS", ("svg",))
        assert main([*line.split(), str(workbook.parent / "out"), str(workbook)]) == 0
    return workbook.parent / "out"


def text_of(pdf):
    reader = PdfReader(pdf)
    return " ".join([*" ".join(page.extract_text() for page in reader.pages).split(), str(reader.metadata)])


def cells_of(chart):
    return re.findall(r">([\d.]+)%</text>", chart.read_text(encoding="utf-8"))


@pytest.mark.parametrize(("command", "output"), [("report", "out"), ("cards", "cards.pdf")])
def test_it_asks_before_it_publishes_hidden_rows(cli, workbook, tmp_path, command, output):
    run = cli(command, workbook, "-o", tmp_path / output)
    question = run.err.splitlines()[-1]
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert all(each in question for each in ("Secret Dragon", "Secret Sights", "Secret Aim", "'Spy'"))
    assert all(f"--hidden {answer}" in question for answer in ("include", "omit"))


def test_cards_include_or_omit_hidden_rows_and_keep_namesakes_apart(cli, workbook, tmp_path):
    for answer in ("include", "omit"):
        assert cli("cards --hidden", answer, workbook, "-o", tmp_path / f"{answer}.pdf").status == 0
    whole, text = text_of(tmp_path / "include.pdf"), text_of(tmp_path / "omit.pdf")
    assert all(name in whole for name in ("Secret Dragon", "Secret Sights", "Secret Aim", "Wings"))
    assert (NOT_TO_BE_SEEN.findall(text), "Option Sights" in text) == ([], True)
    # SH 4 hits on 6+ and SH 6 on 4+, and half of the hits wound.
    assert re.search(r"Scout \(Kingdom\) against .*? Scout \(Empire\) (\S+)", text)[1] == "25%"
    assert re.search(r"Scout \(Empire\) against .*? Scout \(Kingdom\) (\S+)", text)[1] == "35%"


def test_omitting_every_unit_is_refused(cli, workbook, tmp_path):
    book = openpyxl.load_workbook(workbook)
    book["Units"].row_dimensions.group(2, 5, hidden=True)
    book.save(tmp_path / "own.xlsx")
    assert "no unit is left" in cli("cards --hidden omit", tmp_path / "own.xlsx", "-o", tmp_path / "cards.pdf").err


@pytest.mark.slow
@pytest.mark.xdist_group("quick report")
class TestTheReport:
    def test_no_file_has_a_hidden_row_or_a_folder(self, folder):
        texts = [re.sub(r'base64,[^"]*', "", path.read_text(encoding="utf-8")) for path in folder.rglob("*.*")]
        assert len(texts) > 15
        assert NOT_TO_BE_SEEN.findall(" ".join(texts)) == []

    def test_namesakes_have_their_own_rows_entries_and_odds(self, folder):
        shots = pd.read_csv(folder / "charts" / "own-shooting.csv").query("cover == 'none'")
        assert dict(zip(shots["attacker"], shots["probability"], strict=True)) == {SCOUTS[0]: 0.25, SCOUTS[1]: 0.35}
        page = (folder / "index.html").read_text(encoding="utf-8")
        assert re.findall(r"<h4>(.*?)</h4>", page) == SCOUTS
        assert all(f'<a href="#own.scout-{side.lower()}">Scout ({side})</a>' in page for side in ("Kingdom", "Empire"))
        explorer = (folder / "explorer.html").read_text(encoding="utf-8")
        (game,) = json.loads(re.search(r'id="tables">(.*?)</script>', explorer)[1])["games"]
        assert game["topics"][0]["inputs"][0]["labels"] == [*SCOUTS, "Scout (Kingdom) with Sights"]

    def test_charts_and_sentences_give_the_exact_figures_however_few_the_trials(self, folder):
        # A wound needs 6, plus T less ST. A natural 1 fails and a natural 10 passes.
        stats = range(1, 11)
        tenths = [min(max(5 + st - t, 1), 9) for st in stats for t in stats]
        assert cells_of(folder / "charts" / "urban-war-wound.svg")[:100] == [f"{each}0" for each in tenths]
        table = pd.read_csv(folder / "charts" / "urban-war-wound.csv").query("charge == 'no'")
        assert table["probability"].tolist() == [float(Fraction(each, 10)) for each in tenths]
        assert (table["simulated"] != table["probability"]).any()
        assert set(table["trials"]) == {200}
        page = (folder / "index.html").read_text(encoding="utf-8")
        assert "from 62% to 54% at short range, and to 31% at extreme range" in page
        assert "one attack in the open kills 35% of the time" in page
        shown = re.findall(r">(\d+)%</td>", page.partition('id="urban-war-wound"')[2])
        assert shown[:100] == [f"{each}0" for each in tenths]

    def test_every_csv_file_has_the_mark_that_excel_needs(self, folder):
        assert {path.read_bytes()[:3] for path in folder.rglob("*.csv")} == {b"\xef\xbb\xbf"}

    def test_its_effort_reaches_the_prices(self, folder):
        assert set(pd.read_csv(folder / "charts" / "own-prices.csv")["effort"]) == {"quick"}

    def test_any_file_of_it_that_is_edited_stops_the_next_report_at_once(self, cli, folder, workbook, monkeypatch):
        monkeypatch.setattr(manifest, "_digest", lambda content: "edited")
        monkeypatch.setattr(manifest, "MOST_NAMED", 100)
        run = cli("report --hidden omit -o", folder, workbook)
        assert all(f"{path} has been edited" in run.err for path in folder.rglob("[!.]*.*"))
        assert "Starting" not in run.err
