"""The explorer in headless Chromium."""

import random
import re
import subprocess
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

import armed
from pricing import counters, edited
from support import AWKWARD_NAMES, EVERY_QUESTION, EXAMPLES, write_roster
from warodds import ForbiddenError, read_roster
from warodds.game import known_games
from warodds.language import in_language
from warodds.publish.explorer.page import explorer_page
from warodds.publish.report.plan import PAGE
from warodds.questions.inputs import NO, YES, Length
from warodds.rules import Event, Inputs, Number, Once, Question, roll
from warodds.views.explorer import Topic
from warodds.workspace.catalogue import Catalogue
from warodds.workspace.rules_files import read_rules

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
ASKS = {"overwatch": ("hit", {"overwatch": True}), "air-strike-flak": ("air-strike", {})}
NAMES = [*AWKWARD_NAMES, "</script><!--", "a&b=c #1+$&"]
SAME = "The two situations are the same."
EXTENDED = "extended (up to twice the printed range)"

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
        (reason,) = reasons(page)
        assert (headlines(page), page.locator("#outcomes table").count()) == (["-"], 0)
        assert odds.partition(": ")[2].lower().startswith(reason.lower())
        return 0
    assert_shows(headlines(page)[0], odds.estimate(question.measure()).value)
    tables = tables_of(page)
    for outcome in question.outcomes:
        rows = tables.get(f"outcome-{outcome.name}", [])
        assert not rows or len(rows) == sum(map(bool, odds.marginal(outcome).values()))
        values = [outcome.value_of(code) for code, weight in odds.marginal(outcome).items() if weight]
        for (label, text), value in zip(rows, values, strict=False):
            figure = odds.at_least if cumulative and outcome.ordered else odds.probability
            assert_shows(text, figure(outcome.name, value))
            assert outcome.name == "winner" or label.removesuffix(" or more") == str(value).replace("-", " ")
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
    for key in [*["Tab"] * 4, "ArrowDown", "ArrowDown", "Tab", "Space", "Tab", "Tab", "ArrowDown", "ArrowDown"]:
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
    assert held["1-band"].partition(" (")[0] in reason
    assert not re.search("extreme|out of range", reason)


@on_a_phone
def test_each_situation_gives_its_own_reason_and_hides_no_control(visit, bundled):
    page = visit(bundled, "#attacker=Militia&band=long&2.moved&2.overwatch")
    assert [each.split(" \N{EN DASH} ") for each in reasons(page)] == [
        ["Situation 1", "Long is out of range; Militia cannot reach past 24 inches."],
        ["Situation 2", "A model on overwatch has not moved."],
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
    assert shown(page).items() >= {"1-attacker": "Wirbelwind", "1-defender": "Stuka", "1-band": EXTENDED}.items()
    assert swaps(page)[-1].endswith(": city is not used in this question.")
    assert (len(swaps(page)), fits_the_screen(page)) == (3, True)
    page.select_option("#input-1-band", index=1)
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
    assert re.fullmatch(r"By default: .* short \(up to 12 inches\), .* none, .* no, .* no\.", page.inner_text("#held"))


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
    "game=uw&roster=white-star-rising": "another game than the link names. Choose from urban-war-army-list.",
    "roster=urban-war-sample": "no such roster",
    "question=skirmish": "Only the command line answers this question. Choose from shot, melee, hit,",
    "question=barrage": "belongs to Nations at War: white-star-rising, which a link opens with game=white-star-rising.",
    "question=dance": "This page has no such question.",
    "question=hit&sh=4,5": "one value at a time. Choose from 1..10. Shown instead: 5.",
    "question=hit&sh=11": "no such value. Choose from 1..10.",
    "question=hit&sh": "It needs a value.",
    "attacker=Tiger": "belongs to Nations at War",
    "attacker=Tigger": "The roster urban-war-army-list has no such unit.",
    "game=naw&question=air-strike&attacker=Tiger": "The roster has this unit, but the page does not offer it here.",
    "colour=red": "The question has no such input. Choose from attacker (Shooter), defender (Target),",
    "moved=": "Choose from no, yes.",
    "compare=maybe": "Choose from no, yes.",
    "question=overwatch&overwatch=no": "Choose from yes.",
    "distance=12": "The command line takes this input",
    "question=hit&cd=7": "on the page does not. Choose from sh (Shooter's SH), band",
    "question=hit&overwatch&panicked": "size (Target's SZ), cd (",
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
    _, (_, *others) = follow(page, "game=chess&question=barrage&firepower=4")
    assert [each.partition(": ")[2] for each in others] == ["It depends on game=chess, which was not found."] * 2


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


@on_a_phone
def test_an_answer_names_its_roster_its_weapon_and_its_rules_and_marks_what_differs(visit, bundled):
    page = visit(bundled, "#attacker=Marksman&defender=Brute&band=medium&2.moved")
    assert page.inner_text("#headline #roster") == "Roster: urban-war-army-list"
    assert shown(page)["1-band"] == "medium (over 12, up to 24 inches)"
    assert page.locator("#figures .weapons").all_inner_texts() == ["Weapon: Long rifle"] * 2
    assert page.locator("#figures .applied").all_inner_texts() == [
        "Rules that applied: Deadeye, Regenerate(8)",
        "Rules that applied: Regenerate(8)",
    ]
    apart = page.locator("#account .sides > div").last.locator(".notApplied dd").all_inner_texts()
    assert [each.partition(":")[0] for each in apart] == ["Deadeye", "Stealth(2)", "Piercing(2)"]
    assert apart[0] == "Deadeye: Rerolls misses when it has not moved."
    assert page.locator("mark:visible").all_inner_texts() == ["Deadeye", "differs", "Deadeye", "Deadeye"]
    assert page.locator(".input:has(mark:visible) label[for]").all_inner_texts() == ["Shooter has moved"]
    page.uncheck("#input-2-moved")
    assert (page.locator("mark:visible").count(), page.inner_text("#figures > small")) == (0, SAME)
    follow(page, "question=wound")
    assert (page.inner_text("#roster"), page.is_visible("#account")) == ("No roster: you set the stats", False)


@on_a_phone
def test_a_melee_is_told_by_the_units_names(visit, bundled):
    page = visit(bundled, "#question=melee&attacker=Stalker&defender=Duellist")
    assert page.inner_text("#headline h2") == "Chance that Stalker wins"
    assert [name for name, _ in tables_of(page)["outcome-winner"]] == ["Stalker", "Duellist"]
    assert page.inner_text("#outcome-b_left caption") == "Wounds that Duellist has left"
    follow(page, "question=melee&attacker=Militia&defender=Militia")
    winners = [name for name, _ in tables_of(page)["outcome-winner"]]
    assert winners == ["Militia (attacker)", "Militia (defender)", "both die"]


CUT_OFF = """() => {
    const faults = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const node = texts.currentNode, parent = node.parentElement, range = document.createRange();
        if (!node.data.trim() || parent.closest('select') || !parent.checkVisibility()) continue;
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        const box = parent.closest('.menu, button, td, th, div, body').getBoundingClientRect();
        const fits = text.left >= box.left - 1 && text.right <= Math.min(box.right, innerWidth) + 1;
        if (!fits || parseFloat(getComputedStyle(parent).fontSize) < 10) faults.push(node.data);
    }
    for (const menu of document.querySelectorAll('select')) {
        const box = menu.getBoundingClientRect(), around = menu.closest('div').getBoundingClientRect();
        if (menu.previousSibling.innerText != menu.value || box.bottom > around.bottom + 1) faults.push(menu.id);
    }
    return faults;
}"""


def test_no_text_is_small_or_cut_off_or_a_raw_key(visit, bundled):
    page, dice = visit(bundled, "#compare=yes"), random.Random(2)
    page.click("summary")
    for game in range(2):
        page.select_option("#game", index=game)
        for topic in range(page.locator("#topic option").count()):
            page.select_option("#topic", index=topic)
            for _ in range(4):
                set_at_once(page, at_random(page, dice))
                assert page.evaluate(CUT_OFF) == []
                told = page.locator("#headline, #situation, #odds, #rulings, footer").all_inner_texts()
                assert not re.search(r"[a-z]_[a-z]|[{}]|undefined|\bB\b|^[ab]\t", "\n".join(told), re.MULTILINE)


def test_long_names_are_whole(visit, tmp_path):
    names = ["Veteran Heavy Weapons Sergeant of the Seventh Garrison with Plate", "Panzerkampfwagen" * 3]
    path = written(tmp_path, {"own": read_roster(write_roster(tmp_path / f"{'long-name-' * 8}.csv", names))})
    page = visit(path, "#" + urlencode({"question": "melee", "defender": names[1], "2.attacker": names[1]}))
    assert page.locator("#inputs .menu > span").all_inner_texts() == [names[0], *[names[1]] * 3]
    assert (page.evaluate(CUT_OFF), fits_the_screen(page)) == ([], True)


def test_a_warning_stays_in_view_until_it_is_closed(visit, bundled):
    page = visit(bundled)
    page.evaluate("scrollTo(0, 400)")
    follow(page, "attacker=Tigger&compare=yes")
    for top in (400, 0, 10_000):
        page.evaluate("top => scrollTo(0, top)", top)
        box = page.locator("#stale").bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= page.viewport_size["height"]
    assert page.evaluate(CUT_OFF) == []
    page.click("#stale button")
    assert not page.is_visible("#stale")


@on_a_phone
@pytest.mark.parametrize("has_a_clipboard", [True, False])
def test_the_link_and_the_command_can_be_copied(visit, bundled, has_a_clipboard):
    def pasted_after(button):
        page.click(button)
        page.locator(f"{button} + [role=status]", has_text="Copied.").wait_for()
        page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        page.keyboard.press("Control+V")
        return page.locator("textarea").last.input_value()

    page = visit(bundled, "#game=naw&attacker=m5+stuart&defender=Tiger&colour=red")
    if not has_a_clipboard:
        page.evaluate("delete Navigator.prototype.clipboard")
    page.click("#stale button")
    assert pasted_after("#copy-link") == (
        f"{bundled.as_uri()}#game=white-star-rising&question=fire&attacker=M5+Stuart&defender=Tiger&band=normal"
        "&terrain=clear&moving=no&concealed=no"
    )
    assert pasted_after("#commands button") == (
        'warodds odds naw fire --roster white-star-rising --attacker "M5 Stuart" --defender Tiger --band normal '
        "--terrain clear --moving no --concealed no"
    )


def words_of(command):
    """As a real shell reads them."""
    script = f'warodds() {{ printf "%s\\0" "$@"; }}; {command}'
    return subprocess.run(["sh", "-c", script], capture_output=True, check=True, text=True).stdout.split("\0")[:-1]


def assert_each_command_gives_the_figure(page, cli, times):
    dice = random.Random(3)
    for game in range(page.locator("#game option").count()):
        set_at_once(page, [("game", game)])
        for topic in range(page.locator("#topic option").count()):
            set_at_once(page, [("topic", topic)])
            commands = {}
            for _ in range(times * 30):
                set_at_once(page, at_random(page, dice))
                commands |= {each: headlines(page)[0] for each in page.locator(".command").all_inner_texts()}
                if len(commands) == times:
                    break
            assert len(commands) == times
            for command, figure in commands.items():
                status, out, _ = cli("", *words_of(command))
                printed = out.partition(": ")[2].split()[0]
                assert status == 0, command
                assert figure in (printed, f"{printed}.00"), command


@on_a_phone
def test_every_questions_command_gives_the_same_figure(visit, bundled, cli):
    assert_each_command_gives_the_figure(visit(bundled), cli, 15)


@on_a_phone
@pytest.mark.parametrize("lang", ["en", "pl"])
def test_a_command_quotes_any_name(visit, tmp_path, cli, monkeypatch, lang):
    names = [*NAMES, "it's `id`", 'The "Big" One!', "--rules", "back\\slash", "all"]
    roster = read_roster(write_roster(tmp_path / "-my $units.csv", [each.replace('"', '""') for each in names]))
    with in_language(lang):
        page = visit(written(tmp_path, {"own": roster}), "#question=melee")
    monkeypatch.chdir(tmp_path)
    for place, name in enumerate(names):
        set_at_once(page, [("input-1-attacker", place)])
        status, out, _ = cli("", *words_of(page.inner_text(".command")))
        assert (status, name in out, headlines(page)[0] in out) == (0, True, True)
    assert str(tmp_path) not in page.content()


@on_a_phone
@pytest.mark.parametrize(
    ("rules", "units", "tables"),
    [
        (["warband.py"], "warband.csv", {}),
        (
            ["ambush.py"],
            "ambush_veterans.csv",
            {name: f"ambush_{name}.csv" for name in ("weapons", "special")},
        ),
        (
            ["age_of_fantasy.py"],
            "age_of_fantasy_units.csv",
            {name: f"age_of_fantasy_{name}.csv" for name in ("weapons", "special", "options")},
        ),
        (["nothing_is_easy.py"], "urban-war-sample", {}),
    ],
)
def test_a_designers_commands_name_their_files(visit, tmp_path, cli, monkeypatch, rules, units, tables):
    monkeypatch.chdir(EXAMPLES)
    catalogue = Catalogue([read_rules(EXAMPLES / each) for each in rules])
    roster = catalogue.roster(units, tables)
    page = visit(
        written(tmp_path, {"own": replace(roster, units=roster.units[:4], options=roster.options[:1])}, catalogue.games)
    )
    assert all(each in page.inner_text("#commands p") for each in (*rules, *tables.values()))
    assert_each_command_gives_the_figure(page, cli, 5)


def test_the_report_that_it_links_to_fits(visit, report):
    assert fits_the_screen(visit(report / "index.html"))


def test_the_explorer_is_small(report):
    assert (report / "explorer.html").stat().st_size < 3_000_000


@on_a_phone
def test_a_designers_weapons_are_named_and_can_be_chosen(visit, tmp_path):
    path = written(tmp_path, {"brawl": armed.read(tmp_path)}, {"brawl": armed.game})
    page = visit(path, "#attacker=Smith&defender=Runner")
    assert page.inner_text("#figures").split() == ["13.2%", "exactly", "19/144", "Weapon:", "Mallets"]
    page.select_option("#topic", index=1)
    page.select_option("#input-1-attacker", "Warden")
    assert page.locator("#input-1-weapon option:not([hidden])").all_text_contents() == ["Dirk", "Longbow"]
    assert shown(page)["1-weapon"] == "Dirk"
    page.select_option("#input-1-weapon", "Longbow")
    assert page.inner_text("#figures .stated") == "Distance \N{EN DASH} 4"
    link = visit(path, "#question=weapon&attacker=Smith&weapon=Pike")
    assert "Smith has no Pike" in link.inner_text("#reasons")
