"""The workbench as a designer uses it. Its figures are compared with those of the command line."""

import csv
import io
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from support import EXAMPLES
from workbenches import Tab, running

pytestmark = pytest.mark.slow

QUICK = ("--effort", "quick", "--seed", "5")
WARBAND = ("warband.csv", "--rules", "warband.py", *QUICK)
ARCHER = 3
STRUCK = "text-decoration-line", "line-through"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    for name in ("warband.csv", "warband.py"):
        shutil.copy(EXAMPLES / name, work)
    monkeypatch.chdir(work)
    return work


@pytest.fixture
def open_tab(browser):
    tabs = []
    yield lambda process, **settings: tabs.append(Tab(browser, process.address, **settings)) or tabs[-1]
    for tab in tabs:
        tab.context.close()
        assert [each for each in tab.faults if "net::ERR" not in each and "WebSocket" not in each] == []


def printed(cli, command, *arguments):
    return json.loads(cli(command, *arguments, "--format", "json").out)


def numbers(text):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", text)]


def assert_prices(tab, units):
    """The page rounds each to three figures, or to two where its interval is wide."""
    for row, unit in enumerate(units, start=2):
        shown = [
            each
            for column in ("fair", "interval", "range")
            for each in re.findall(r"[\d.]+", tab.cell(row, column).inner_text())
        ]
        exact = [unit[key] for key in ("fair_points", "low", "high", "range_low", "range_high")]
        assert shown == [f"{each:.{len(text.partition('.')[2])}f}" for each, text in zip(exact, shown, strict=True)]
        assert tab.cell(row, "verdict").inner_text().startswith(unit["verdict"])


def test_edit_reprice_undo_save_and_reopen(folder, open_tab, cli):
    original = (folder / "warband.csv").read_text()
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.stands()
        before = printed(cli, "balance", *WARBAND)["units"]
        assert_prices(tab, before)
        expect(tab.page.locator(".columns .bar")).to_have_count(6)

        tab.page.evaluate("""() => { window.seen = []; new MutationObserver(() => {
            const cell = document.querySelector('[row-id="3"] [col-id="fair"]');
            const isEdited = document.querySelector('.unanswered, .unsaved') != null;
            seen.push([cell.textContent, getComputedStyle(cell).textDecorationLine, isEdited]);
        }).observe(document.body, {subtree: true, childList: true, attributes: true}); }""")
        old = tab.cell(ARCHER, "fair").inner_text()
        tab.type(ARCHER, "skill", "5+")
        tab.shows("skill 4 to 5")
        tab.stands()
        assert all(
            look == STRUCK[1] for text, look, is_edited in tab.page.evaluate("seen") if is_edited and text == old
        )
        assert (folder / "warband.csv").read_text() == original

        tab.page.keyboard.press("Control+z")
        expect(tab.cell(ARCHER, "skill")).to_have_text("4+")
        expect(tab.cell(ARCHER, "fair")).to_have_text(old)
        tab.page.keyboard.press("Control+y")
        tab.unsaved(1)
        tab.page.keyboard.press("Control+s")
        tab.unsaved(0)
        assert (folder / "warband.csv").read_text() == original.replace("12,1,4+", "12,1,5+")
        tab.stands()
        after = printed(cli, "balance", *WARBAND)["units"]
        assert_prices(tab, after)

        tab.press("Apply all fair points")
        for row, unit in enumerate(after, start=2):
            expect(tab.cell(row, "points")).to_have_text(str(round(unit["fair_points"])))
        tab.press("Undo")
        tab.unsaved(0)
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        expect(tab.cell(ARCHER, "skill")).to_have_text("5+")
        tab.unsaved(0)
    assert sorted(each.name for each in folder.iterdir()) == ["warband.csv", "warband.py"]


def test_the_grid_works_like_a_spreadsheet_and_two_tabs_agree(folder, open_tab):
    with running(folder, *WARBAND) as process:
        tab, other = open_tab(process), open_tab(process)
        tab.stands()
        tab.type(ARCHER, "wounds", "many")
        for each in (tab, other):
            expect(each.cell(ARCHER, "fair")).to_contain_text("wounds: Give a whole number from 1 to")
            expect(each.cell(2, "fair")).to_have_css(*STRUCK)
        tab.press("Save")
        tab.shows("It was not saved")
        tab.page.keyboard.press("Escape")
        other.press("Undo")
        expect(tab.cell(ARCHER, "wounds")).to_have_text("1")

        tab.paste(
            7, "name", 'Troll\tHorde\t44\t3\t4+\t5+\t5\t6\t\r\n"Wolf ""Rider"""\tHorde\t15\t2\t4+\t6+\t1\t12\t\r\n'
        )
        expect(other.cell(8, "name")).to_have_text('Wolf "Rider"')
        tab.paste(2, "reach", "1\t2")
        tab.shows("more columns than there are")
        tab.cell(2, "name").click()
        tab.press("Copy the row")
        expect(tab.cell(9, "name")).to_have_text("Spearman copy")
        tab.cell(3, "name").click()
        tab.page.keyboard.press("ArrowDown")
        expect(tab.page.locator('.ag-row-selected [col-id="c0"]')).to_have_text("Knight")
        tab.press("Delete the row")
        expect(other.cell(4, "name")).to_have_count(0)

        tab.choose("Faction", "Horde")
        tab.page.locator(".ag-header-cell").get_by_text("points", exact=True).click()

        def in_order():
            rows = tab.page.locator('.ag-cell[col-id="c0"]').evaluate_all(
                "all => all.map(each => [each.getBoundingClientRect().top, each.textContent])"
            )
            return [name for _, name in sorted(rows)]

        expect(tab.page.locator('.ag-row[row-index="2"] [col-id="c0"]')).to_have_text('Wolf "Rider"')
        assert in_order() == ["Raider", "Slinger", 'Wolf "Rider"', "Troll", ""]
        tab.paste(8, "move", "11\n7")
        expect(other.cell(7, "move")).to_have_text("7")
        tab.press("Save")
        other.unsaved(0)
    rows = {
        row["name"]: row["move"]
        for row in csv.DictReader(io.StringIO((folder / "warband.csv").read_text()))
        if row["name"]
    }
    assert rows == {
        "Spearman": "6",
        "Archer": "6",
        "Raider": "8",
        "Slinger": "8",
        "Troll": "7",
        'Wolf "Rider"': "11",
        "Spearman copy": "6",
    }


def test_fast_typing_loses_no_key_and_reaches_no_other_row(folder, open_tab):
    def keys(text, delay):
        for key in text:
            tab.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key), delay=delay)

    original = (folder / "warband.csv").read_text()
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.cell(2, "name").wait_for()
        tab.page.locator(".ag-header-cell").get_by_text("name", exact=True).click()
        tab.choose("Faction", "Horde")
        expect(tab.cell(2, "name")).to_have_count(0)
        tab.cell(5, "faction").click()
        keys("Kingdom\t77\t3\n", 60)
        tab.page.get_by_label("Find").fill("ogre")
        expect(tab.cell(6, "name")).to_have_count(0)
        tab.cell(8, "name").click()
        keys("Bat\nImp\nAnt\n", 0)
        expect(tab.cell(10, "verdict")).to_have_text("no stats, so not a unit")
        tab.type(10, "attacks", "3")
        expect(tab.cell(10, "fair")).to_have_text("Still to fill in: skill, armour, wounds, move.")
        for row, delay in ((8, 0), (9, 20), (10, 60)):
            tab.cell(row, "faction").click()
            keys("Horde\t44\t3\t4+\t5+\t5\t10\n", delay)
        tab.page.keyboard.press("Control+s")
        tab.unsaved(0)
    added = "".join(f"{name},Horde,44,3,4+,5+,5,10,\n" for name in ("Bat", "Imp", "Ant"))
    assert (folder / "warband.csv").read_text() == original.replace("Horde,8,2", "Kingdom,77,3") + added


def test_outside_saves_a_conflict_a_reload_and_a_killed_process(folder, open_tab):
    file = folder / "warband.csv"
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        expect(tab.cell(2, "points")).to_have_text("10")
        file.write_text(file.read_text().replace("Kingdom,10", "Kingdom,11"))
        expect(tab.cell(2, "points")).to_have_text("11")
        tab.type(ARCHER, "points", "18")
        tab.type(4, "move", "12")
        tab.unsaved(2)
        tab.page.reload()
        expect(tab.cell(4, "move")).to_have_text("12")
        tab.stands()
        (folder / "warband.py").write_text((rules := (folder / "warband.py").read_text()) + "\n1 / 0\n")
        tab.shows("ZeroDivisionError")
        expect(tab.cell(2, "fair")).to_have_css(*STRUCK)
        (folder / "warband.py").write_text(rules)
        tab.stands()
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.unsaved(2)
        heading, *rows = (
            file.read_text().replace("Kingdom,12", "Kingdom,20").replace("Horde,40", "Horde,35").splitlines()
        )
        file.write_text(theirs := "\n".join([heading, *sorted(rows), ""]))
        expect(tab.page.get_by_role("alertdialog").get_by_role("row").last).to_have_text("Archer Kingdompoints2018")
        tab.press("Save")
        tab.shows("Say first what to do")
        assert file.read_text() == theirs
        tab.press("Keep both")
        expect(tab.cell(2, "name")).to_have_text("Archer")
        tab.press("Save")
        tab.unsaved(0)
    assert file.read_text() == theirs.replace("Kingdom,20", "Kingdom,18").replace("2,10,", "2,12,")


def test_an_outside_save_keeps_the_sort_and_the_search_though_columns_move(folder, open_tab):
    def name_in_row(place):
        return tab.page.locator(f'.ag-row[row-index="{place}"] [col-id="c0"]')

    file = folder / "warband.csv"
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.page.get_by_label("Find").fill("horde")
        tab.page.locator(".ag-header-cell").get_by_text("points", exact=True).click()
        expect(name_in_row(1)).to_have_text("Slinger")
        rows = csv.reader(file.read_text().replace("Horde,40", "Horde,1").splitlines())
        file.write_text("".join(",".join([name, *reversed(others)]) + "\n" for name, *others in rows))
        for place, name in enumerate(["Ogre", "Raider", "Slinger", ""]):
            expect(name_in_row(place)).to_have_text(name)
        expect(tab.page.get_by_label("Find")).to_have_value("horde")


def test_settings_are_changed_with_the_mouse_when_the_anchor_is_renamed(folder, open_tab, cli):
    with running(folder, *WARBAND, "--anchor", "Spearman") as process:
        tab = open_tab(process)
        tab.type(2, "name", "Pikeman")
        tab.stands("broken")
        tab.press("Settings")
        tab.choose("Anchor unit", "Knight")
        tab.page.get_by_label("Seed").fill("6")
        tab.press("Apply")
        tab.stands()
        tab.press("Save")
        tab.unsaved(0)
        tab.stands()
        same = (*WARBAND[:-1], "6", "--anchor", "Knight")
        assert_prices(tab, printed(cli, "balance", *same)["units"])


def test_a_unit_its_tuning_and_the_best_reply(folder, open_tab, cli):
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.stands()
        tab.cell(ARCHER, "fair").click()
        tab.shows("Watch them fight")
        whole = printed(cli, "balance", *WARBAND)
        shown = dict(each.split("\n") for each in tab.page.locator(".row-bar").all_inner_texts())
        for row in (each for each in whole["matchups"] if each["a"] == "Archer"):
            assert numbers(shown[row["b"]])[0] == pytest.approx(100 * row["score"], abs=0.501)
        for row in (each for each in whole["variants"] if (each["name"], each["varies"]) == ("Archer", "scenario")):
            assert shown[f"Scenario: {row['variant']}"] == f"{row['fair_points']:.1f}"

        tab.page.get_by_label("To be worth").fill("14")
        tab.press("Suggest changes")
        tab.shows("then worth")
        suggestions = printed(cli, "tune", *WARBAND, "--unit", "Archer", "--points", "14")["suggestions"]
        assert tab.page.locator(".suggestion strong").all_inner_texts() == [each["change"] for each in suggestions]
        tab.press("Apply")
        tab.shows("have changed since this was worked out")
        expect(tab.page.locator("[inert] .suggestion")).to_have_count(len(suggestions))
        tab.page.go_back()
        for column, value in suggestions[0]["stats"].items():
            expect(tab.cell(ARCHER, column)).to_have_text(f"{value:g}")
        tab.press("Undo")

        tab.go("Fight")
        tab.shows("Legal")
        team(tab, "A", "4 Archer + Ogre")
        expect(tab.page.locator(".side-A .total")).to_have_text(
            re.compile("Not legal: a list has one faction.88 points")
        )
        team(tab, "A", "4 Archer + Knight")
        tab.press("Find the best reply to it")
        tab.press("Field it as B")
        best = max(
            printed(cli, "lists", *WARBAND, "--against", "4 Archer + Knight")["lists"], key=lambda row: row["score"]
        )
        expect(tab.page.locator(".side-B .total strong")).to_have_text(f"{best['points']} points")
        members = zip(
            *(tab.page.locator(f".side-B .member .{each}").all_inner_texts() for each in ("name", "count")), strict=True
        )
        assert {name: int(count) for name, count in members} == best["units"]


def team(tab, side, text):
    card = tab.page.locator(f".team.side-{side}")
    card.get_by_role("button", name="Empty the list").click()
    expect(card.locator(".member")).to_have_count(0)
    card.get_by_role("combobox").fill(text)
    card.get_by_role("combobox").press("Enter")
    expect(card.locator(".member")).to_have_count(text.count("+") + 1)
    tab.page.keyboard.press("Escape")


def test_a_fight_on_a_table_of_ones_own_is_replayed_as_explain_tells_it(folder, open_tab, cli):
    files = ("--rules", EXAMPLES / "warcry.py", "--weapons", EXAMPLES / "warcry_weapons.csv")
    a, b = "Marsh Warden + 2 Bog Archer", "Ash Prophet + 3 Stoker"
    same = (*files, "--roster", EXAMPLES / "warcry_units.csv", "--a", a, "--b", b, "--seed", "5")
    same += ("--a-tactics", "script", "--b-tactics", "script")
    with running(folder, EXAMPLES / "warcry_units.csv", *files, *QUICK, "--tactics", "script") as process:
        tab = open_tab(process, width=820, height=1180, has_touch=True, color_scheme="dark")
        tab.go("Fight")
        tab.shows("Legal")
        team(tab, "A", a)
        team(tab, "B", b)
        tab.press("Fight it out")
        tab.page.locator(".board").wait_for()
        said = cli("why warcry", *same, "--effort", "quick").out
        assert tab.page.locator(".headline").first.inner_text() in " ".join(said.split())
        tab.press("Another")
        events = printed(cli, "explain warcry battle", *same, "--trial", "1")["events"]
        notes, dice, counter = [], [], tab.page.locator(".controls .count")
        expect(tab.page.get_by_label("Fight number")).to_have_value("1")
        tab.page.locator('.stage[data-trial="1"]').wait_for()
        for step in range(1, (last := int(numbers(counter.inner_text())[1])) + 1):
            expect(counter).to_have_text(f"{step} / {last}")
            notes += tab.page.locator(".story > div > p").all_inner_texts()
            dice += map(int, tab.page.locator(".die").all_inner_texts())
            tab.page.locator(".controls").get_by_role("button", name="Next").tap()
        assert notes == [each["note"] for each in events if not each.get("note", ":").endswith(":")]
        assert dice == [face for each in events for face in each.get("faces", ())]
        fallen = {note.split()[0] for note in notes if note.endswith(" is killed.")}
        assert fallen == set(tab.page.locator(".token.fallen").evaluate_all("all => all.map(each => each.dataset.tag)"))
        assert fallen
        expect(tab.page.locator(".chart.dark img")).to_be_visible()
        for screen in ("Roster", "Unit", "Fight", "Odds", "Publish"):
            tab.go(screen)
            tab.page.locator(f".{screen.lower()}-screen .card").first.wait_for()
            assert tab.page.evaluate(
                "[document.body, document.querySelector('.screens')].every(each => each.scrollWidth <= innerWidth)"
            )


def test_odds_downloads_and_what_is_published(folder, open_tab, cli):
    with running(folder, *WARBAND) as process:
        tab = open_tab(process)
        tab.go("Odds")
        tab.pick("attacker", "Knight")
        tab.pick("defender", "Ogre")
        tab.fill("times", "3")
        same = ("--rules", "warband.py", "--roster", "warband.csv", "--times", "3")
        tab.shows(cli("odds warband attack --attacker Knight --defender Ogre", *same).out.splitlines()[0])
        tab.choose("Down the side", "Defender")
        tab.choose("Across the top", "Attacker")
        expect(tab.page.locator(".headline")).to_have_count(0)
        expect(tab.page.locator('[data-input="attacker"]')).to_contain_text("Spearman, Archer")
        tab.page.wait_for_function("document.querySelector('.chart.screen img')?.naturalWidth > 0")
        swept = cli("odds warband attack --defender all --attacker all --format csv", *same).out
        assert tab.download("CSV").decode("utf-8-sig") == swept
        assert tab.download("PDF for print").startswith(b"%PDF")

        tab.go("Publish")
        tab.press("Make the cards")
        cli("cards warband.csv --rules warband.py -o ../cards.pdf")
        assert tab.download("A4") == (folder.parent / "cards.pdf").read_bytes()
        tab.press("Find the formula")
        tab.page.locator(".publish-screen").get_by_role("button", name="Cancel").click()
        tab.shows("This was stopped.")
        tab.press("Run again")
        tab.press("Make the report")
        tab.shows("Calculator for a spreadsheet")
        assert tab.page.locator(".publish-screen .headline").inner_text() in " ".join(
            cli("formula", *WARBAND).out.split()
        )
        assert zipfile.is_zipfile(io.BytesIO(tab.download("Calculator for a spreadsheet")))
        tab.shows("Open the report")
        assert "report/index.html" in zipfile.ZipFile(io.BytesIO(tab.download("report.zip"))).namelist()
        with tab.context.expect_page() as opened:
            tab.page.get_by_role("link", name="Open the report").click()
        expect(opened.value.locator("body")).to_contain_text("Archer")
    assert sorted(each.name for each in folder.iterdir()) == ["warband.csv", "warband.py"]


def test_with_no_roster_it_offers_rosters_and_speaks_three_languages(folder, open_tab, cli):
    with running(folder, "--rules", "warband.py", *QUICK) as process:
        tab = open_tab(process)
        tab.page.get_by_text("urban-war-army-list").click()
        tab.stands("working")
        tab.page.locator("footer").get_by_role("button", name="Cancel").click()
        tab.stands("stopped")
        tab.page.get_by_role("tab", name="Weapons").click()
        tab.type(3, "dam", "5")
        tab.unsaved(1)
        tab.press("Save")
        tab.page.get_by_label("File name").fill("mine.xlsx")
        tab.page.get_by_label("File name").press("Enter")
        tab.unsaved(0)
        weapons = {each["name"]: each["meaning"] for each in printed(cli, "roster mine.xlsx")["weapons"]}
        assert "5" in weapons["Rifle"]
        tab.menu("More", "Open another roster")
        tab.page.get_by_text("A starter roster").first.click()
        expect(tab.cell(2, "name")).to_have_text("Example 1")
        tab.stands()
        english = set(tab.page.locator("body").inner_text().splitlines())
        for menu, name, word in (
            ("Language and colours", "Italiano", "I costi sono aggiornati."),
            ("Lingua e colori", "Polski", "Koszty są aktualne."),
        ):
            tab.menu(menu, name)
            tab.shows(word)
            assert re.fullmatch(r"\d+,\d+", tab.cell(2, "fair").inner_text())
            assert not [
                line
                for line in english & {*tab.page.locator("body").inner_text().splitlines()}
                if len(line.split()) > 2
            ]
