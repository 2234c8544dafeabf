import re
from html import escape

import pandas as pd
import pytest

from support import AWKWARD_NAMES, URBAN_WAR_HEADER, write_roster
from warodds import urban_war as uw
from warodds.publish.report.agreement import agreement_of, paired


def test_the_page_stands_alone(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert all(source.startswith("data:") for source in re.findall(r'src="([^"]*)"', page))
    assert not re.search(r"https?://|<script|@import", page)
    assert (report / "mine.txt").read_text() == "kept"


def test_every_chart_comes_as_svg_png_and_csv(report):
    stems = {path.stem for path in (report / "charts").iterdir()}
    links = set(re.findall(r'href="(charts/[^"]*)"', (report / "index.html").read_text(encoding="utf-8")))
    assert links == {f"charts/{stem}.{suffix}" for stem in stems for suffix in ("svg", "png", "csv")}
    assert all((report / link).stat().st_size for link in links)
    assert {
        *(
            f"urban-war-{key}"
            for key in ("hit", "melee-hit", "wound", "command", "army-list-shooting", "army-list-melee")
        ),
        *(f"nations-at-war-{key}" for key in ("barrage-hits", "aircraft-survives", "aircraft-attacks", "strikes")),
        *(f"white-star-rising-{key}" for key in ("kills-at-1", "kills-at-10", "flak", "sorties")),
    } <= stems


def test_the_data_is_simulated_a_million_times_a_cell(report):
    table = pd.read_csv(report / "charts" / "urban-war-hit.csv")
    cell = table.query("sh == 5 and band == 'medium' and moved == 'yes'").iloc[0]
    assert (len(table), cell["trials"], cell["edges"], cell["exact"]) == (120, 10**6, "natural", 0.4)
    assert 0 < abs(cell["probability"] - 0.4) < 0.003


def test_the_page_gives_findings_rulings_and_the_check(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    # Standing, the ten values of SH hit on 2, 3, ..., 9, 9, 9 faces: 62%. Moving at extreme range: 31%.
    assert "from 62% to 54% at short range, and to 31% at extreme range" in page
    assert "nothing is harder to damage than King Tiger" in page
    assert "presses-on, aborts" in page
    assert "illustrative" in page
    assert "They agree." in page


def test_the_page_opens_with_balance_and_says_what_prices_rest_on(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    landmarks = ["What to do", "Grenadier: 30 points, worth", 'id="urban-war-army-list-prices"']
    landmarks += ['id="urban-war-army-list-matchups"', "Gap: points against worth"]
    landmarks += ["What the prices rest on", "Scenarios: close, open", "are assumed", "Fire support: white-star-rising"]
    places = [page.index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    assert page.index("<h2>") == page.index("<h2>Balance")
    missions = pd.read_csv(report / "charts" / "white-star-rising-support-missions.csv")
    # In the open every hit gets through: called 5 times in 6, then four dice at a half.
    assert missions.query("mission == '4-4' and terrain == 'clear' and hard == 'no'")["exact"].item() == pytest.approx(
        5 / 3
    )


def test_a_cell_shows_0_if_and_only_if_it_cannot_happen(report):
    stem = report / "charts" / "white-star-rising-kills-at-1"
    cells = re.findall(r">([^<]*%)</text>", stem.with_suffix(".svg").read_text(encoding="utf-8"))
    impossible = (pd.read_csv(stem.with_suffix(".csv"))["exact"] == 0).sum()
    assert cells.count("0%") - 1 == impossible > 20  # one is on the colour bar
    assert "decided 0%" not in (report / "index.html").read_text(encoding="utf-8")


def test_the_check_fails_when_one_cell_is_off():
    exact = uw.hit.sweep(sh="all")
    simulated = uw.hit.sweep(sh="all", trials=10**5, seed=1)
    assert agreement_of([paired(simulated, exact)]).holds
    exact.loc[8:9, "probability"] += [0.01, -0.01]
    assert not agreement_of([paired(simulated, exact)]).holds


def test_the_check_fails_when_the_impossible_happens_once():
    pairs = pd.DataFrame({"count": [1], "low": [0.0], "high": [1e-5], "exact": [0.0], "trials": [10**6]})
    assert not agreement_of([pairs]).holds


@pytest.mark.slow
def test_odd_rosters_make_a_report(tmp_path, cli):
    (tmp_path / "other").mkdir()
    awkward = write_roster(tmp_path / "<Ż>.csv", AWKWARD_NAMES)
    awkward.write_text(awkward.read_text(encoding="utf-8").replace(",3,4,", ",9,9,", 1), encoding="utf-8")
    unarmed = tmp_path / "other" / "<Ż>.csv"
    unarmed.write_text(f"{URBAN_WAR_HEADER}\nFists,3,4,4,4,1,6,2,4,0,0,,,")
    run = cli("report --trials 2000 --seed 1 -o", tmp_path / "out", awkward, unarmed)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert run.status == 0
    assert f"comes from {escape(AWKWARD_NAMES[0])}:" in page
    assert "<b>" not in page
    assert "\n'=1+1," in (tmp_path / "out" / "charts" / "roster-melee.csv").read_text(encoding="utf-8")
    assert (tmp_path / "out" / "charts" / "roster-2-melee.svg").exists()


def test_a_roster_too_large_to_chart_is_refused_by_name(tmp_path, cli):
    roster = write_roster(tmp_path / "big.csv", [f"Unit {number}" for number in range(151)])
    assert "big.csv: it has 151 units, and a report takes 150" in cli("report -o", tmp_path / "out", roster).err
