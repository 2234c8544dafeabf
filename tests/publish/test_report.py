import re
from html import escape, unescape

import pandas as pd
import pytest

from support import AWKWARD_NAMES, URBAN_WAR_HEADER, write_roster
from warodds import urban_war as uw
from warodds.publish.report.agreement import agreement_of, paired


def words_of(page):
    return unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", "", page, flags=re.S))


def assert_every_link_has_one_target(page):
    anchors = re.findall(r' id="([^"]*)"', page)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(anchors)


def test_the_page_stands_alone(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert all(source.startswith("data:") for source in re.findall(r'src="([^"]*)"', page))
    assert not re.search(r"https?://|<script src|@import", page)
    assert_every_link_has_one_target(page)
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
        *(f"white-star-rising-{key}" for key in ("kills-at-1", "kills-at-10", "survival", "sorties")),
    } <= stems


def test_the_data_is_exact_and_is_checked_a_million_times_a_cell(report):
    table = pd.read_csv(report / "charts" / "urban-war-hit.csv")
    cell = table.query("sh == 5 and band == 'medium' and moved == 'yes'").iloc[0]
    assert (len(table), cell["trials"], cell["edges"], cell["exact"]) == (120, 10**6, "natural", 0.4)
    assert cell["probability"] == 0.4
    assert 0 < abs(cell["simulated"] - 0.4) < 0.003


def test_the_page_gives_findings_rulings_and_the_check(report):
    page = words_of((report / "index.html").read_text(encoding="utf-8"))
    # Standing, the ten values of SH hit on 2, 3, ..., 9, 9, 9 faces: 62%. Moving at extreme range: 31%.
    assert "from 62% to 54% at short range, and to 31% at extreme range" in page
    assert "nothing is harder to damage than King Tiger" in page
    assert "presses on, aborts" in page
    assert "illustrative" in page
    assert "They agree." in page


def page_of(report, key):
    return re.search(f'<article id="{key}">.*?</article>', (report / "index.html").read_text(encoding="utf-8"), re.S)[0]


def cells_of(markup):
    rows = re.findall("<tr>.*?</tr>", markup, re.S)
    return [[words_of(cell).strip() for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.S)] for row in rows]


def test_a_roster_opens_with_its_chart_and_three_things_to_do_both_ways(report):
    opening = page_of(report, "the-start").partition("</section>")[0]
    assert opening.index('class="bars"') < opening.index("Most worth doing")
    things = [words_of(each) for each in re.findall("<li>.*?</li>", opening, re.S)]
    prices = pd.read_csv(report / "charts" / "urban-war-army-list-prices.csv").set_index("name")
    assert len(things) == 3
    for name, advice in ((prices["gap"].idxmin(), "Raise it."), (prices["gap"].idxmax(), "Lower it.")):
        assert any(each.startswith(f"{name}:") and advice in each for each in things)
    mispriced = int(re.search(r"10%: (\d+) of", opening)[1])
    assert int(re.search(r"More of these: (\d+)", opening)[1]) >= mispriced - 3
    assert all(said in opening for said in ("illustrative", "fights a unit"))


@pytest.mark.parametrize("roster", ["urban-war-army-list", "white-star-rising"])
def test_a_price_is_rounded_alike_wherever_it_stands(report, roster):
    charted = {row[0]: row[-1] for row in cells_of(page_of(report, "the-start"))}
    header, *rows = cells_of(page_of(report, f"{roster}-balance").partition("</table>")[0])
    entries = dict(
        re.findall(r"<h4>(.*?)</h4>\s*<p><strong>.*?[Ww]orth ([\d.]*\d)", page_of(report, f"{roster}-units"))
    )
    assert len(rows) > 10
    assert all(row[header.index("fair points")] == charted[row[0]] == entries[row[0]] for row in rows)


def test_balance_says_what_prices_rest_on(report):
    page = page_of(report, "urban-war-army-list-balance")
    landmarks = ["Gap: points against worth", "fair extra points", 'id="urban-war-army-list-matchups"']
    landmarks += ["Other findings", "Scenarios: close, open", "are assumed", "fights a unit"]
    places = [page.index(landmark) for landmark in landmarks]
    assert places == sorted(places)


def test_artillery_aircraft_and_flak_have_one_page(report):
    page = page_of(report, "white-star-rising-support")
    worths = {row[0]: row[1] for row in cells_of(page.partition("</table>")[0])}
    assert [worths[name] for name in ("Barrage 4-4", "Stuka", "M16")] == ["one mission", "aircraft", "flak gun"]
    survival = cells_of(page.partition("<h5>Normal range</h5>")[2].partition("</table>")[0])
    assert survival[0][1:] == ["M16", "Crusader AA", "Wirbelwind"]
    # Two dice at 5+. Against three saves at 6, one hit is left in 575 of 1,944 and two in 125. At 5+, 44 and 8 of 243.
    # Two hits bring it down, and one does so half the time.
    assert survival[1:] == [["P-47", *["88%"] * 3], ["Typhoon", *["79%"] * 3], ["Stuka", *["79%"] * 3]]
    assert page.count("<figure") == page.count("<figcaption")
    missions = pd.read_csv(report / "charts" / "white-star-rising-support-missions.csv")
    # In the open every hit gets through: called 5 times in 6, then four dice at a half.
    assert missions.query("mission == '4-4' and terrain == 'clear' and hard == 'no'")["exact"].item() == pytest.approx(
        5 / 3
    )


def test_no_raw_key_is_shown(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    read = " ".join([words_of(page), *re.findall(r'alt="([^"]*)"', page)])
    assert re.findall(r"\w+_\w+|urban-war|white-star|presses-on|any-hit", read) == []


def test_every_chart_is_on_a_page_with_its_names_and_a_caption(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    figures = dict(re.findall(r'<figure id="([^"]*)">(.*?)</figure>', page, re.S))
    assert set(figures) == {path.stem for path in (report / "charts").glob("*.svg")}
    assert all("<figcaption>" in each for each in figures.values())
    # A natural 1 fails and a natural 10 passes.
    wounds = [cell for row in cells_of(figures["urban-war-wound"]) for cell in row if cell.endswith("%")]
    assert (len(wounds), min(wounds), max(wounds)) == (200, "10%", "90%")
    header, *rows = cells_of(figures["urban-war-army-list-matchups"])
    assert header[1:] == [row[0] for row in rows]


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
    run = cli("report --effort quick --trials 2000 --seed 1 -o", tmp_path / "out", awkward, unarmed)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert run.status == 0
    assert f'comes from <a href="#roster.b-a-b-b">{escape(AWKWARD_NAMES[0])}</a>:' in page
    assert all(f"<h4>{escape(name)}</h4>" in page for name in AWKWARD_NAMES)
    assert_every_link_has_one_target(page)
    assert "<b>" not in page
    assert "\n'=1+1," in (tmp_path / "out" / "charts" / "roster-melee.csv").read_text(encoding="utf-8")
    assert (tmp_path / "out" / "charts" / "roster-2-melee.svg").exists()


def test_a_roster_too_large_to_chart_is_refused_by_name(tmp_path, cli):
    roster = write_roster(tmp_path / "big.csv", [f"Unit {number}" for number in range(151)])
    assert "big.csv: it has 151 units, and a report takes 150" in cli("report -o", tmp_path / "out", roster).err
