"""The explorer in headless Chromium."""

import random
import re
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

import armed
from pricing import counters, edited
from support import AWKWARD_NAMES, EVERY_QUESTION, write_roster
from warodds import ForbiddenError, read_roster
from warodds.game import known_games
from warodds.language import in_language
from warodds.publish.explorer.page import explorer_page
from warodds.publish.report.plan import PAGE
from warodds.questions.inputs import NO, YES, Length
from warodds.rules import Event, Inputs, Number, Once, Question, roll
from warodds.views.explorer import Topic

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
ASKS = {"overwatch": ("hit", {"overwatch": True}), "air-strike-flak": ("air-strike", {})}
NAMES = [*AWKWARD_NAMES, "</script><!--", "a&b=c #1+$&"]

on_a_phone = pytest.mark.parametrize("visit", ["phone"], indirect=True)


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


def tables_of(page):
    rows = "[...table.tBodies[0].rows].map(row => [...row.cells].map(cell => cell.innerText))"
    return dict(page.evaluate(f"[...document.querySelectorAll('#outcomes table')].map(table => [table.id, {rows}])"))


def reasons(page):
    return page.locator("#reasons p").all_inner_texts()


def follow(page, link):
    """What the controls then hold, and what was refused."""
    script = """async link => {
        await new Promise(done => { addEventListener('hashchange', done, {once: true}); location.hash = link });
        return [...document.querySelectorAll('#stale:not([hidden]) li')].map(each => each.innerText);
    }"""
    refused = page.evaluate(script, link)
    return shown(page), refused


def shown(page):
    """By `1-sh` and the like."""
    held = "each => [each.id.replace('input-', ''), each.type == 'checkbox' ? each.checked : each.value]"
    return dict(page.evaluate(f"[...document.querySelectorAll('select, input')].map({held})"))


def written(folder, rosters, games=None):
    (folder / "explorer.html").write_text(explorer_page(rosters, games or known_games()), encoding="utf-8")
    return folder / "explorer.html"


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    rosters = {name: read_roster(name) for name in ("urban-war-army-list", "white-star-rising")}
    return written(tmp_path_factory.mktemp("bundled"), rosters)


def swaps(page):
    return page.locator("#swaps p").all_inner_texts()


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
    except ForbiddenError as error:
        odds = str(error)
    if isinstance(odds, str):
        assert (headlines(page), page.locator("#outcomes table").count(), reasons(page)) == (["-"], 0, [odds])
        return 0
    assert_shows(headlines(page)[0], odds.estimate(question.measure()).value)
    tables = tables_of(page)
    for outcome in question.outcomes:
        rows = tables.get(f"outcome-{outcome.name}", [])
        assert not rows or len(rows) == sum(map(bool, odds.marginal(outcome).values()))
        for label, text in rows:
            figure = odds.at_least if cumulative and outcome.ordered else odds.probability
            assert_shows(text, figure(outcome.name, label.removesuffix(" or more")))
    return 1


def at_random(page, dice):
    sizes = page.eval_on_selector_all("#inputs :is(select, input)", "all => all.map(one => [one.id, one.length])")
    menus = [(name, dice.randrange(size)) for name, size in sizes if size]
    return menus + [(name, dice.random() < 0.3) for name, size in sizes if not size]


def set_by_hand(page, wanted):
    """It shows that the controls can be reached, but takes many times as long."""
    for name, value in wanted:
        if isinstance(value, bool):
            page.set_checked(f"#{name}", value)
        else:
            page.select_option(f"#{name}", index=value)


def set_at_once(page, wanted):
    script = """wanted => wanted.forEach(([id, value]) => {
        const control = document.getElementById(id);
        control[control.length ? 'selectedIndex' : 'checked'] = value;
        control.dispatchEvent(new Event('change'));
    })"""
    page.evaluate(script, wanted)


def test_every_question_agrees_with_the_engine(visit, bundled):
    page, dice, compared = visit(bundled), random.Random(1), 0
    for game in range(2):
        page.select_option("#game", index=game)
        for topic in range(page.locator("#topic option").count()):
            page.select_option("#topic", index=topic)
            for turn in range(4):
                wanted = at_random(page, dice)
                if page.locator("#at-least").is_visible():
                    wanted.append(("at-least", turn % 2 == 1))
                (set_by_hand if turn == 0 else set_at_once)(page, wanted)
                compared += assert_agrees_with_the_engine(page)
                assert fits_the_screen(page)
    assert compared >= 40


def test_by_keyboard_alone_and_then_from_the_link(visit, bundled):
    page = visit(bundled)
    for key in ["Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "Tab", "Space", "Tab", "Tab", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "input-2-sh"
    assert headlines(page) == ["60.0%", "80.0%"]  # SH 5 and SH 7, from the printed table
    first, second = (figure.bounding_box() for figure in page.locator("#figures strong").all())
    assert (first["y"], fits_the_screen(page)) == (second["y"], True)
    shared = visit(bundled, "#" + urlsplit(page.url).fragment)
    assert shared.locator("main").inner_text() == page.locator("main").inner_text()
    assert not shared.locator("#stale").is_visible()


def test_every_control_has_a_name_and_the_odds_stay_in_view(visit, bundled):
    page = visit(bundled, "#game=white-star-rising&question=barrage&compare=yes")
    named = "each => each.every(one => one.ariaLabel || [...one.labels].some(label => label.innerText.trim()))"
    assert page.eval_on_selector_all("select, input", named)
    page.locator("#input-2-stack").focus()
    assert 0 <= page.locator("#figures").bounding_box()["y"] < page.locator("#input-2-stack").bounding_box()["y"]


def test_a_link_that_names_what_is_not_there_says_so(visit, bundled):
    page = visit(bundled, "#question=hit&sh=99&band=%3Cimg%20src%3Dx%3E&%zz")
    assert page.locator("#stale code").all_inner_texts() == ["sh=99", "band=<img src=x>", "%zz"]
    page.evaluate("location.hash = 'question=wound&st=6&t=4'")
    page.locator("#stale").wait_for(state="hidden")
    assert headlines(page) == ["70.0%"]


@pytest.fixture(scope="module")
def with_an_unarmed_unit(tmp_path_factory):
    units = edited(
        counters(["M10", "Tiger"]),
        "M10",
        ap_range=None,
        ap_firepower=None,
        ap_to_hit=None,
        reduced_ap_firepower=None,
        reduced_ap_to_hit=None,
    )
    return written(tmp_path_factory.mktemp("unarmed"), {"own": read_roster(units)})


def test_it_opens_on_an_answer_and_reads_a_bare_plus(visit, with_an_unarmed_unit):
    assert headlines(visit(with_an_unarmed_unit)) != ["-"]
    page = visit(with_an_unarmed_unit, "#question=barrage&stack=full+full")
    assert page.input_value("#input-1-stack") == "full+full"


@pytest.fixture(scope="module")
def in_polish(tmp_path_factory):
    folder = tmp_path_factory.mktemp("polish")
    with in_language("pl"):
        return written(folder, {"own": read_roster(write_roster(folder / "own.csv", NAMES))})


def test_awkward_names_in_polish(visit, in_polish):
    page, names = visit(in_polish), NAMES
    assert page.locator("#input-1-attacker option").all_text_contents() == names
    page.select_option("#input-1-attacker", index=len(names) - 1)
    page.check("#compare")
    page.reload()
    assert page.input_value("#input-2-attacker") == names[-1]
    assert (headlines(page), fits_the_screen(page)) == (["25,0%"] * 2, True)


@on_a_phone
def test_a_reason_is_in_the_pages_language_and_names_are_text(visit, in_polish):
    page = visit(in_polish)
    for name in NAMES:
        held, refused = follow(page, urlencode({"attacker": f" {name.upper()}", "band": "extreme"}))
        assert (held["1-attacker"], refused) == (name, [])
    (reason,) = reasons(page)
    assert NAMES[-1] in reason
    assert held["1-band"] in reason
    assert not re.search("extreme|out of range", reason)


@on_a_phone
def test_each_situation_gives_its_own_reason_and_hides_no_control(visit, bundled):
    page = visit(bundled, "#attacker=Militia&band=long&2.moved&2.overwatch")
    assert [each.split(" \N{EN DASH} ") for each in reasons(page)] == [
        ["Situation 1", "band: long is out of range; Militia cannot reach past 24 inches."],
        ["Situation 2", "overwatch cannot go with moved: a model on overwatch has not moved."],
    ]
    assert fits_the_screen(page)
    page.wait_for_function("() => document.documentElement.style.getPropertyValue('--headline')")
    page.set_viewport_size({"width": 360, "height": 450})
    page.locator("#input-1-attacker").evaluate("each => each.scrollIntoView()")
    headline = page.locator("#headline").bounding_box()
    assert headline["y"] + headline["height"] <= page.locator("#input-1-attacker").bounding_box()["y"]
    follow(page, "attacker=Militia")
    assert reasons(page) == []
    assert page.get_by_role("link").get_attribute("href") == PAGE


@on_a_phone
def test_what_was_set_outlasts_the_question_and_the_game(visit, bundled):
    page = visit(bundled, "#game=naw&attacker=Tiger&2.terrain=city")

    def after(**chosen):
        for name, label in chosen.items():
            page.select_option(f"#{name}" if name in ("game", "topic") else f"#input-1-{name}", label=label)
        return shown(page)

    page.check("#input-2-concealed")
    fire = after(defender="M10", terrain="rough")
    assault = {"1-attacker": "Tiger", "2-attacker": "Tiger", "1-defender": "M10", "1-terrain": "rough"}
    assert after(topic="An assault").items() >= (assault | {"2-terrain": "city"}).items()
    strike = after(topic="An air strike", attacker="Stuka")
    assert strike.items() >= {"1-terrain": "rough", "1-concealed": False, "2-concealed": True}.items()
    flak = after(topic="Flak")
    assert flak["1-defender"] == "Stuka" != flak["2-defender"]
    page.select_option("#game", index=0)
    assert after(game=fire["game"]) == flak
    assert after(topic="Direct fire") == fire


@on_a_phone
def test_no_question_swaps_anything_but_a_unit_that_it_cannot_take_and_then_it_says_so(visit, bundled):
    page, dice, told = visit(bundled), random.Random(1), 0
    offered = "all => Object.fromEntries(all.map(one => [one.id.slice(6), [...one.options].map(each => each.text)]))"
    for game in range(2):
        page.select_option("#game", index=game)
        for old, new in permutations(range(page.locator("#topic option").count()), 2):
            set_at_once(page, [("topic", old)])
            set_at_once(page, at_random(page, dice))
            before = shown(page)
            set_at_once(page, [("topic", new)])
            after, menus = shown(page), page.eval_on_selector_all("#inputs select", offered)
            for name in (name for name in before.keys() & after.keys() - {"topic"} if before[name] != after[name]):
                assert (game, name) in {(1, "1-attacker"), (1, "1-defender")}
                assert before[name] not in menus[name] or "Flak" in (before["topic"], after["topic"])
                assert any(line.endswith(f": changed from {before[name]} to {after[name]}.") for line in swaps(page))
                told += 1
    assert told >= 10


@on_a_phone
def test_flak_keeps_its_gun_its_target_and_its_range_and_the_page_says_what_it_left_aside(visit, bundled):
    page = visit(bundled, "#game=naw&question=air-strike&attacker=Stuka&aa=Wirbelwind&aa_band=extended&terrain=city")
    assert swaps(page) == []
    page.select_option("#topic", label="Flak")
    assert shown(page).items() >= {"1-attacker": "Wirbelwind", "1-defender": "Stuka", "1-band": "extended"}.items()
    assert swaps(page)[-1].endswith(": city is not used in this question.")
    assert (len(swaps(page)), fits_the_screen(page)) == (3, True)
    page.select_option("#input-1-band", "normal")
    assert swaps(page) == []


@on_a_phone
def test_another_roster_says_what_it_swapped_and_which_inputs_it_has_no_room_for(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("warodds.publish.explorer.tables.MOST_CELLS", 60)
    lists = {"few": ["One", "Two"], "more": ["One", "Three", "Four", "Five"]}
    rosters = {key: read_roster(write_roster(tmp_path / f"{key}.csv", names)) for key, names in lists.items()}
    page = visit(written(tmp_path, rosters), "#attacker=Two&cover=solid&2.attacker=One")
    page.select_option("#game", index=1)
    assert swaps(page)[0] == "Situation 1 \N{EN DASH} Shooter: changed from Two to One."
    assert [line.partition(": ")[2] for line in swaps(page)[1:]] == ["solid is not used in this question."]
    assert re.fullmatch(r"By default: .* short, .* none, .* no, .* no\.", page.inner_text("#held"))


SPELLINGS = {
    "game=UW&question=Melee_Hit&a-as=%2B6&B_AS=3.0&charge=TRUE&modifier=-1": (
        "game=urban-war-army-list&question=melee-hit&attacker_as=6&defender_as=3&charge=yes&modifier=-1"
    ),
    "game=urban_war&question=hit&overwatch&sh=7&sz=4&near-commander=y&AT_LEAST=1": (
        "question=overwatch&sh=7&size=4&near_commander=yes&at-least=yes"
    ),
    "game=naw&question=barrage&to-hit=4+&firepower=6%2B&stack=Full+%2B+FULL&hard=n&2.Terrain=CITY": (
        "game=white-star-rising&question=barrage&to_hit=4&firepower=6&stack=full%2Bfull&compare=yes&2.terrain=city"
    ),
    "roster=white-star-rising&question=air_strike&defender=m5++STUART&aa=m16": (
        "game=white-star-rising&question=air-strike-flak&defender=M5+Stuart&aa=M16"
    ),
}
REFUSALS = {
    "game=chess": "Choose from urban-war-army-list, white-star-rising.",
    "game=uw&roster=white-star-rising": "Choose from urban-war-army-list.",
    "question=skirmish": "no such value. Choose from shot, melee, hit,",
    "question=hit&sh=4,5": "no such value. Choose from 1..10.",
    "question=hit&sh": "no such value",
    "moved=": "Choose from no, yes.",
    "compare=maybe": "Choose from no, yes.",
    "question=overwatch&overwatch=no": "Choose from yes.",
    "distance=12": "no such input. Choose from attacker, defender, band,",
    "question=hit&cd=7": "no such input. Choose from sh, band,",
    "question=hit&overwatch&panicked": "no such input. Choose from sh, band, size, cd,",
    "question=hit&size=3&sz=4": "more than once",
    "game=uw&game=naw": "more than once",
    "compare=no&2.band=long": "turns comparing off",
}


@on_a_phone
def test_a_link_is_spelt_as_a_command_is_or_is_told_why_not(visit, bundled):
    page = visit(bundled)
    for loose, strict in SPELLINGS.items():
        held, refused = follow(page, strict)
        assert (refused, follow(page, loose)) == ([], (held, [])), loose
    for word in YES | NO:
        held, refused = follow(page, f"moved={word.upper()}")
        assert (held["1-moved"], refused) == (word in YES, [])
    for link, why in REFUSALS.items():
        _, (refusal,) = follow(page, link)
        assert refusal.startswith(link.rpartition("&")[2] + ": ")
        assert why in refusal


@on_a_phone
def test_a_designers_own_inputs_and_reasons(visit, tmp_path):
    class Dare(Inputs):
        compare = Number("the rival's nerve", 1, 3, 1, aliases=["rival"])
        gap = Length("the gap", 9)

        def check(self):
            if self.compare == 3:
                raise ForbiddenError("<b>{nobody}</b> dares.")

    class Leap(NamedTuple):
        lands: bool

    def leap(dice, given):
        return Leap(roll(dice, "leap", 6) > given.compare)

    dare = Question(name="dare", inputs=Dare, procedure=Once(leap), outcomes=[Event("lands", "it lands")])
    game = known_games()["urban-war"].changed(more=[dare])
    topic = Topic("dare", "A dare", "dare", {"compare": "all", "gap": [1, 2.5]})
    game.views = replace(game.views, topics=lambda roster: [topic])
    page = visit(written(tmp_path, {"own": read_roster("urban-war-sample")}, {game.name: game}), "#RIVAL=2&gap=2.50")
    assert (headlines(page), shown(page)["1-gap"]) == (["66.7%"], "2.5")
    page.select_option("#input-1-compare", "3")
    page.reload()
    assert (reasons(page), page.locator("#stale").is_visible()) == (["<b>{nobody}</b> dares."], False)


def test_the_report_that_it_links_to_fits(visit, report):
    assert fits_the_screen(visit(report / "index.html"))


def test_the_explorer_is_small(report):
    assert (report / "explorer.html").stat().st_size < 3_000_000


@on_a_phone
def test_a_designers_weapons_are_named_and_can_be_chosen(visit, tmp_path):
    path = written(tmp_path, {"brawl": armed.read(tmp_path)}, {"brawl": armed.game})
    page = visit(path, "#attacker=Smith&defender=Runner")
    assert page.inner_text("#figures").split() == ["13.2%", "exactly", "19/144", "Weapon", "\N{EN DASH}", "Mallets"]
    page.select_option("#topic", index=1)
    page.select_option("#input-1-attacker", "Warden")
    assert page.locator("#input-1-weapon option:not([hidden])").all_text_contents() == ["Dirk", "Longbow"]
    assert shown(page)["1-weapon"] == "Dirk"
    page.select_option("#input-1-weapon", "Longbow")
    assert page.inner_text("#figures .stated") == "Distance \N{EN DASH} 4"
    link = visit(path, "#question=weapon&attacker=Smith&weapon=Pike")
    assert "Smith has no Pike" in link.inner_text("#reasons")
