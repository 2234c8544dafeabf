"""The explorer in headless Chromium."""

import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import sync_playwright

from pricing import counters, edited
from support import AWKWARD_NAMES, EVERY_QUESTION, program, write_roster
from warodds import ForbiddenError, read_roster
from warodds.game import known_games
from warodds.language import in_language
from warodds.publish.explorer.page import explorer_page

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
QUIETLY = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
ASKS = {"overwatch": ("hit", {"overwatch": True}), "air-strike-flak": ("air-strike", {})}


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIETLY)


@pytest.fixture(params=SCREENS)
def visit(browser, request):
    """Opens a file. Afterwards, no page may have asked for anything else, or have had an error."""
    context, faults, files = browser.new_context(viewport=SCREENS[request.param], offline=True), [], set()
    context.on("request", lambda asked: asked.url.partition("#")[0] in files or faults.append(asked.url[:80]))

    def open_page(path, address=""):
        files.add(path.as_uri())
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    context.close()
    assert [fault for fault in faults if not fault.startswith("data:")] == []


def headlines(page):
    return page.locator("#figures strong").all_inner_texts()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def rows_of(page, table):
    return page.eval_on_selector_all(
        f"#{table} tbody tr", "rows => rows.map(row => [...row.cells].map(cell => cell.innerText))"
    )


def assert_shows(text, chance):
    if chance in (0, 1) or not 0.001 <= chance <= 0.999:
        assert text == {0: "0%", 1: "100%"}.get(chance, "<0.1%" if chance < 0.5 else ">99.9%")
    else:
        assert text == f"{(chance * 1000 * 2 + 1) // 2 / 10:.1f}%"


def assert_agrees_with_the_engine(page):
    inputs = dict(parse_qsl(urlsplit(page.url).fragment))
    name, fixed = ASKS.get(inputs["question"], (inputs["question"], {}))
    question, cumulative = EVERY_QUESTION[name], "at-least" in inputs
    fixed = fixed | {"roster": inputs["game"]} if "attacker" in inputs else fixed
    try:
        odds = question.exact(
            **fixed, **{key: value for key, value in inputs.items() if key in question.inputs.declared}
        )
    except ForbiddenError:
        assert (headlines(page), page.locator("#outcomes table").count()) == (["-"], 0)
        return 0
    assert_shows(headlines(page)[0], odds.estimate(question.measure()).value)
    for outcome in question.outcomes:
        rows = rows_of(page, f"outcome-{outcome.name}")
        assert not rows or len(rows) == sum(map(bool, odds.marginal(outcome).values()))
        for label, text in rows:
            figure = odds.at_least if cumulative and outcome.ordered else odds.probability
            assert_shows(text, figure(outcome.name, label.removesuffix(" or more")))
    return 1


def test_every_question_agrees_with_the_engine(visit, report):
    page, dice, compared = visit(report / "explorer.html"), random.Random(1), 0
    for game in range(2):
        page.select_option("#game", index=game)
        for topic in range(page.locator("#topic option").count()):
            page.select_option("#topic", index=topic)
            for turn in range(4):
                for menu in page.locator("#inputs select").all():
                    menu.select_option(index=dice.randrange(menu.locator("option").count()))
                for box in page.locator("#inputs input").all():
                    box.set_checked(dice.random() < 0.3)
                if page.locator("#at-least").is_visible():
                    page.set_checked("#at-least", turn % 2 == 1)
                compared += assert_agrees_with_the_engine(page)
                assert fits_the_screen(page)
    assert compared >= 40


def test_by_keyboard_alone_and_then_from_the_link(visit, report):
    page = visit(report / "explorer.html")
    for key in ["Tab", "Tab", "ArrowDown", "ArrowDown", "Tab", "Space", "Tab", "Tab", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "input-2-sh"
    assert headlines(page) == ["60.0%", "80.0%"]  # SH 5 and SH 7, from the printed table
    first, second = (figure.bounding_box() for figure in page.locator("#figures strong").all())
    assert (first["y"], fits_the_screen(page)) == (second["y"], True)
    shared = visit(report / "explorer.html", "#" + urlsplit(page.url).fragment)
    assert shared.locator("main").inner_text() == page.locator("main").inner_text()
    assert not shared.locator("#stale").is_visible()


def test_every_control_has_a_name_and_the_odds_stay_in_view(visit, report):
    page = visit(report / "explorer.html", "#game=white-star-rising&question=barrage&compare=yes")
    named = "each => each.every(one => one.ariaLabel || [...one.labels].some(label => label.innerText.trim()))"
    assert page.eval_on_selector_all("select, input", named)
    page.locator("#input-2-stack").focus()
    assert 0 <= page.locator("#figures").bounding_box()["y"] < page.locator("#input-2-stack").bounding_box()["y"]


def test_a_link_that_names_what_is_not_there_says_so(visit, report):
    page = visit(report / "explorer.html", "#question=hit&sh=99&band=%3Cimg%20src%3Dx%3E&%zz")
    assert "sh=99, band=<img src=x>" in page.locator("#stale").inner_text()
    page.evaluate("location.hash = 'question=wound&st=6&t=4'")
    page.locator("#stale").wait_for(state="hidden")
    assert headlines(page) == ["70.0%"]


def test_it_opens_on_an_answer_and_reads_a_bare_plus(visit, tmp_path):
    units = edited(
        counters(["M10", "Tiger"]),
        "M10",
        ap_range=None,
        ap_firepower=None,
        ap_to_hit=None,
        reduced_ap_firepower=None,
        reduced_ap_to_hit=None,
    )
    (tmp_path / "explorer.html").write_text(explorer_page({"own": read_roster(units)}, known_games()), encoding="utf-8")
    assert headlines(visit(tmp_path / "explorer.html")) != ["-"]
    page = visit(tmp_path / "explorer.html", "#question=barrage&stack=full+full")
    assert page.input_value("#input-1-stack") == "full+full"


def test_awkward_names_in_polish(visit, tmp_path):
    names = [*AWKWARD_NAMES, "</script><!--", "a&b=c #1+$&"]
    with in_language("pl"):
        html = explorer_page({"own": read_roster(write_roster(tmp_path / "own.csv", names))}, known_games())
    (tmp_path / "explorer.html").write_text(html, encoding="utf-8")
    page = visit(tmp_path / "explorer.html")
    assert page.locator("#input-1-attacker option").all_text_contents() == names
    page.select_option("#input-1-attacker", index=len(names) - 1)
    page.check("#compare")
    page.reload()
    assert page.input_value("#input-2-attacker") == names[-1]
    assert (headlines(page), fits_the_screen(page)) == (["25,0%"] * 2, True)


def test_the_explorer_is_small(report):
    assert (report / "explorer.html").stat().st_size < 3_000_000
