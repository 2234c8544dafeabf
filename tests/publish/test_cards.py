import re

import pytest
from pypdf import PdfReader

from pricing import counters
from support import AWKWARD_NAMES, URBAN_WAR_HEADER, write_roster
from warodds import read_roster


@pytest.fixture
def pages(cli, tmp_path):
    def make(*arguments):
        run = cli("cards -o", tmp_path / "cards.pdf", *arguments)
        assert (run.status, run.err) == (0, "")
        return PdfReader(tmp_path / "cards.pdf").pages

    return make


def text_of(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_each_game_has_a_one_page_sheet(pages, tmp_path, paper, size):
    counters().to_csv(tmp_path / "tanks.csv", index=False)
    printed = pages(write_roster(tmp_path / "own.csv", ["One"]), tmp_path / "tanks.csv", "--paper", paper)
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in printed} == {size}
    sheets = [text for text in (page.extract_text() for page in printed) if ": the odds" in text]
    assert [("Exact." in text, "Is " in text) for text in sheets] == [(True, False)] * 2


def test_each_bundled_unit_has_a_card(pages):
    text = text_of(pages())
    assert all(
        f"{name} against" in text
        for roster in ("urban-war-army-list", "white-star-rising")
        for name in read_roster(roster).names
        if name != "Smoke"
    )
    assert "Smoke If it arrives, it blocks sight" in text
    # Five calls in six arrive, and four dice all miss 5+ in 16 of 81. A tank in the open would add a defence die.
    assert re.search(r"Barrage 4-5 against .*? US Infantry (\S+)", text)[1] == "67%"
    # The second of the worked assaults: 449/486 in a city.
    assert re.search(r"US Paratroops against Takes its hex .*? Panzer IV \S+ (\S+)", text)[1] == "92%"


def test_figures_worked_out_by_hand(pages):
    text = text_of(pages("urban-war-sample"))
    assert "Nations at War" not in text
    # Moved, at medium range: SH 1 to 10, less 2, needs 10.
    assert "medium 10% 10% 20% 30% 40% 50% 60% 70% 80% 90%" in text
    # The Trooper hits on 6+ and wounds T 3 on 5+, and solid cover saves half. The Militia hits and wounds on 7+.
    assert re.search(r"Trooper against .*? Militia (\S+ \S+ \S+ \S+ \S+)", text)[1] == "30% 30% 15% 16% 16%"


@pytest.mark.parametrize("lang", ["en", "it", "pl"])
def test_names_are_printed_as_typed(pages, tmp_path, lang):
    text = text_of(pages(write_roster(tmp_path / "own.csv", AWKWARD_NAMES), "--lang", lang))
    assert all(text.count(name) >= len(AWKWARD_NAMES) for name in AWKWARD_NAMES)


def test_a_weapon_of_under_twelve_inches_has_its_figures(pages, tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["One", "Two"], "3,4,4,4,1,6,2,4,0,0,8,4,1")
    assert "Two 25% - 13% 25% -" in text_of(pages(roster))


def test_a_lone_unit_and_the_same_bytes_twice(pages, tmp_path):
    roster = write_roster(tmp_path / "own.csv", ["Alone"])
    assert len(pages(roster)) == 2
    first = (tmp_path / "cards.pdf").read_bytes()
    pages(roster)
    assert (tmp_path / "cards.pdf").read_bytes() == first


@pytest.mark.slow
def test_sixty_long_names_run_on_and_lose_no_row(pages, tmp_path):
    names = [f"Grand Marshal of the Outer Reaches, Wing{number}X" for number in range(60)]
    text = text_of(pages(write_roster(tmp_path / "own.csv", names)))
    assert all(text.count(name) >= 61 for name in names)


def numbered_words(count):
    return [f"w{number}x" for number in range(count)]


@pytest.mark.parametrize("count", [900, 1000, 1050, 1100, 3000])
def test_a_long_rule_runs_on_and_loses_no_word(pages, tmp_path, count):
    """The shorter ones end near the foot of a column, where the table after them has no room to start."""
    units = f"{URBAN_WAR_HEADER},special\nOne,3,4,4,4,1,6,2,4,0,0,24,4,1,Keen\nTwo,3,4,4,4,1,6,2,4,0,0,24,4,1,"
    (tmp_path / "units.csv").write_text(units)
    (tmp_path / "special.csv").write_text(
        f"rule,who,test,effect,text\nKeen,self,shoot,+1,{' '.join(numbered_words(count))}"
    )
    text = text_of(pages(tmp_path / "units.csv", "--special", tmp_path / "special.csv"))
    assert re.findall(r"w\d+x", text) == numbered_words(count)
    assert "Two 30% 30% 15% 25% 25%" in text  # with the rule it hits on 5+, and either wounds on 6+


@pytest.mark.parametrize("count", [240, 260, 1500])
def test_a_long_name_is_whole_on_its_own_card_and_beside_its_figures_on_another(pages, tmp_path, count):
    text = text_of(pages(write_roster(tmp_path / "own.csv", ["One", " ".join(numbered_words(count))])))
    assert all(text.count(word) == 2 for word in numbered_words(count)[50:])
    assert text.count("25% 25% 13% 25% 25%") == 2


def test_cards_are_only_ever_a_pdf(cli, tmp_path):
    assert "ends in .pdf" in cli("cards -o", tmp_path / "units.csv").err
