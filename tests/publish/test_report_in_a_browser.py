"""The report in headless Chromium: on a phone, on A4 paper, and by keyboard."""

import io
import re
import unicodedata
from contextlib import contextmanager
from functools import partial

import pytest
from pypdf import PdfReader

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

PHONE = {"width": 390, "height": 844}
PAPER = {"width": 703, "height": 1017}  # A4 less the page's margins
UNFOLD = "document.querySelectorAll('details').forEach(fold => { fold.open = true; })"
FIGURES = """selector => [...document.querySelectorAll(selector)]
    .map(row => [...row.querySelectorAll(".figure")].map(cell => cell.textContent).join(""))"""
TEXTS = "selector => [...document.querySelectorAll(selector)].map(each => each.textContent)"
STICKING_OUT = """selector => [...document.querySelectorAll(selector)]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1 || each.scrollWidth > each.clientWidth + 1)
    .map(each => each.outerHTML.slice(0, 100))"""
SCROLLED = """boxes => boxes.map(box => {
    box.scrollLeft = box.scrollWidth;
    const cells = box.querySelector("tbody tr").cells, frame = box.getBoundingClientRect();
    const [first, last] = [cells[0], cells[cells.length - 1]].map(cell => cell.getBoundingClientRect());
    return {
        name: box.ariaLabel,
        hidden: box.scrollWidth - box.clientWidth,
        says_so: getComputedStyle(box.querySelector(".more")).visibility === "visible",
        holds_first: Math.abs(first.left - frame.left) < 1,
        shows_last: last.right <= frame.right + 1 && last.left >= first.right - 1,
    };
})"""


@contextmanager
def opened(browser, report, viewport, *, scripts):
    with browser.new_context(viewport=viewport, java_script_enabled=scripts, offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.goto((report / "index.html").as_uri())
        yield page
    assert faults == []


def squeezed(text):
    """Lines break at spaces, and the typeface may join letters."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def printed(page):
    """The text of each sheet. Charts keep their room but are not drawn, since they are slow to read back."""
    page.eval_on_selector_all("img", "all => all.forEach(one => { one.style.visibility = 'hidden'; })")
    return [squeezed(sheet.extract_text()) for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]


def test_a_phone_without_scripts_opens_on_findings_and_cuts_nothing_off(browser, report):
    with opened(browser, report, PHONE, scripts=False) as page:
        assert page.locator("header").bounding_box()["height"] < PHONE["height"] / 3
        assert all(each.bounding_box()["height"] < PHONE["height"] for each in page.locator(".summaries > *").all())

        link = page.locator(".prices .wide tbody a").last
        entry = page.locator(f"[id='{link.get_attribute('href')[1:]}']")
        assert not entry.is_visible()
        link.press("Enter")
        entry.wait_for()
        assert entry.inner_text().startswith(link.inner_text())
        assert 0 <= entry.bounding_box()["y"] < PHONE["height"] / 2

        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 100)")
        assert page.evaluate(TEXTS, "a[href='explorer.html']")

        page.evaluate(UNFOLD)
        page.screenshot()  # the sign that a table scrolls comes with the next frame
        assert page.evaluate(STICKING_OUT, "html, .picture, img, h2, h3, p, li, summary, dl") == []
        tables = page.eval_on_selector_all(".wide", SCROLLED)
        wide = [table for table in tables if table["hidden"] > 1]
        assert wide
        assert [
            table for table in wide if not (table["says_so"] and table["holds_first"] and table["shows_last"])
        ] == []
        assert [table for table in tables if table["says_so"] and not table["hidden"]] == []

        page.locator(".enlarge input").first.press("Space")
        assert page.locator("img").first.bounding_box()["width"] > PHONE["width"]
        assert page.evaluate(STICKING_OUT, "html") == []


def test_a4_without_scripts_holds_every_figure_of_every_table(browser, report):
    with opened(browser, report, PAPER, scripts=False) as page:
        text = "".join(printed(page))
        rows = page.evaluate(FIGURES, ":is(.wide:not(.screen), .paper) tbody tr")
        assert len(rows) > len(page.evaluate(TEXTS, ".prices .wide tbody tr")) == len(page.evaluate(TEXTS, "h4")) > 0
        assert [row for row in rows if squeezed(row) not in text] == []
        whole, parts = (sorted(page.evaluate(TEXTS, each)) for each in (".wide.screen td", ".paper td"))
        assert whole == parts
        page.emulate_media(media="print")
        assert page.evaluate(STICKING_OUT, "html, .wide, .paper, table, .picture, img") == []


def test_tables_sort_by_keyboard_and_repeat_their_headings_in_print(browser, report):
    with opened(browser, report, PAPER, scripts=True) as page:
        table = page.locator(".prices .wide table").first
        column = table.locator("thead th").count() - 2  # a range of prices, which would sort otherwise as text
        heading = table.locator("thead th").nth(column)
        cells = partial(
            table.evaluate, f"table => [...table.tBodies[0].rows].map(row => row.cells[{column}].innerText)"
        )
        as_given = cells()
        heading.locator("button").focus()
        for order in ("ascending", "descending"):
            page.keyboard.press("Enter")
            found = (re.search(r"-?[\d.]+", text.replace(",", ".")) for text in cells())
            figures = [float(each[0]) for each in found if each]
            assert len(set(figures)) > 1
            assert figures == sorted(figures, reverse=order == "descending")
            assert heading.get_attribute("aria-sort") == order
        page.keyboard.press("Space")
        assert cells() == as_given

        headings = squeezed("".join(table.locator("thead .figure").all_text_contents()))
        table.evaluate("""table => {
            while (table.rows.length < 100) table.tBodies[0].append(table.rows[1].cloneNode(true));
            document.body.replaceChildren(table);
        }""")
        sheets = printed(page)
        assert len(sheets) > 1
        assert all(headings in sheet for sheet in sheets)
