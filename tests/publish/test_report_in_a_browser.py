"""The report in headless Chromium: on a phone, on a laptop, on A4 paper, and by keyboard."""

import io
import re
import unicodedata
from contextlib import contextmanager
from functools import partial

import pytest
from PIL import Image
from pypdf import PdfReader

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 768}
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
CORNERED = """boxes => boxes.filter(box => {
    box.scrollTo(box.scrollWidth, box.scrollHeight);
    const frame = box.getBoundingClientRect();
    const ends = ["thead th:last-child", "tbody tr:last-child th", "tbody tr:last-child td:last-child"];
    return frame.height > innerHeight || ends.map(each => box.querySelector(each).getBoundingClientRect()).some(cell =>
        cell.left < frame.left - 1 || cell.right > frame.right + 1
        || cell.top < frame.top - 1 || cell.bottom > frame.bottom + 1);
}).map(box => box.ariaLabel)"""
SMALLEST_TYPE = """() => {
    const size = each => parseFloat(getComputedStyle(each).fontSize);
    const written = [...document.querySelectorAll("main *")]
        .filter(each => each.checkVisibility() && each.textContent.trim());
    const drawn = [...document.images].flatMap(image => {
        const svg = atob(image.src.split(",")[1]), scale = image.width / svg.match(/viewBox="0 0 ([\\d.]+)/)[1];
        return [...svg.matchAll(/font(?:-size)?: [^;"]*?([\\d.]+)px/g)].map(found => found[1] * scale);
    });
    return [written.map(size), drawn].map(sizes => sizes.length && sizes.reduce((a, b) => Math.min(a, b)));
}"""
PIXELS_A_POINT = 96 / 72


@contextmanager
def opened(browser, report, viewport, *, scripts, at=""):
    with browser.new_context(viewport=viewport, java_script_enabled=scripts, offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.goto((report / "index.html").as_uri() + at)
        yield page
    assert faults == []


def squeezed(text):
    """Lines break at spaces, and the typeface may join letters."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def printed(page):
    """The text of each sheet. Charts keep their room but are not drawn, since they are slow to read back."""
    page.eval_on_selector_all("img", "all => all.forEach(one => { one.style.visibility = 'hidden'; })")
    return [squeezed(sheet.extract_text()) for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_it_opens_on_a_chart_and_shows_one_page_at_a_time_without_scripts(browser, report, screen):
    with opened(browser, report, screen, scripts=False) as page:
        assert page.locator(".bars tbody tr").nth(9).bounding_box()["y"] < screen["height"]
        assert page.locator("article:visible").get_attribute("id") == "the-start"
        links = page.locator("nav a[href^='#']").all()
        assert len(links) == page.locator("article").count()
        for link in links:
            link.click()
            assert f"#{page.locator('article:visible').get_attribute('id')}" == link.get_attribute("href")
            assert page.evaluate("scrollY") == 0
        assert page.evaluate(TEXTS, "a[href='explorer.html']")


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_back_returns_from_a_units_entry(browser, report, screen):
    with opened(browser, report, screen, scripts=True, at="#white-star-rising-balance") as page:
        link = page.locator("#white-star-rising-balance li a").last
        link.scroll_into_view_if_needed()
        name, was, place = link.inner_text(), page.evaluate("scrollY"), link.bounding_box()["y"]
        entry = page.locator(f"[id='{link.get_attribute('href')[1:]}']")
        assert (was > screen["height"], entry.is_visible()) == (True, False)
        link.click()
        assert entry.inner_text().startswith(name)
        assert -1 <= entry.bounding_box()["y"] < screen["height"] - 100
        page.go_back()
        page.wait_for_timeout(500)
        assert (page.evaluate("scrollY"), entry.is_visible()) == (pytest.approx(was, abs=2), False)
        assert link.bounding_box()["y"] == pytest.approx(place, abs=2)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_nothing_is_cut_off_or_too_small_and_every_grid_keeps_both_names_in_view(browser, report, screen):
    with opened(browser, report, screen, scripts=False, at="#everything") as page:
        page.evaluate(UNFOLD)
        page.screenshot()  # the sign that a table scrolls comes with the next frame
        assert page.evaluate(STICKING_OUT, "html, nav, figure, img, h2, h3, h4, h5, p, li, summary, dl") == []
        assert min(page.evaluate(SMALLEST_TYPE)) >= 10
        assert page.eval_on_selector_all(".grid", CORNERED) == []
        tables = page.eval_on_selector_all(".wide, .grid", SCROLLED)
        wide = [table for table in tables if table["hidden"] > 1]
        assert wide or screen == LAPTOP
        assert [each for each in wide if not (each["says_so"] and each["holds_first"] and each["shows_last"])] == []
        assert [table for table in tables if table["says_so"] and not table["hidden"]] == []


def test_a_charts_links_download_its_files(browser, report):
    with opened(browser, report, LAPTOP, scripts=True, at="#urban-war") as page:
        for link in page.locator("#urban-war-hit .downloads a").all():
            with page.expect_download() as coming:
                link.click()
            saved, beside = coming.value.path(), report / "charts" / coming.value.suggested_filename
            assert beside.stem == "urban-war-hit"
            if beside.suffix == ".png":
                picture = Image.open(saved)
                assert (picture.width > 1000, len(set(picture.resize((40, 40)).tobytes())) > 50) == (True, True)
            else:
                assert saved.read_bytes() == beside.read_bytes()
        assert page.url.endswith("index.html#urban-war")


def test_a4_without_scripts_holds_every_figure_of_every_table(browser, report):
    with opened(browser, report, PAPER, scripts=False, at="#everything") as page:
        page.evaluate(UNFOLD)
        text = "".join(printed(page))
        rows = page.evaluate(FIGURES, ":is(.wide:not(.screen), .paper) tbody tr")
        assert len(rows) > len(page.evaluate(TEXTS, ".prices .wide tbody tr")) > len(page.evaluate(TEXTS, "h4")) > 0
        assert [row for row in rows if squeezed(row) not in text] == []
        whole, parts = (sorted(page.evaluate(TEXTS, each)) for each in (".wide.screen td", ".paper td"))
        assert whole == parts
        page.emulate_media(media="print")
        assert page.evaluate(STICKING_OUT, "html, .wide, .paper, .grid, table, figure, img") == []
        assert min(page.evaluate(SMALLEST_TYPE)) >= 6 * PIXELS_A_POINT


def test_a_page_prints_alone_on_a_few_sheets_and_strands_no_heading(browser, report):
    with opened(browser, report, PAPER, scripts=False) as page:
        for key in page.eval_on_selector_all("article", "all => all.map(each => each.id)"):
            page.goto(f"{(report / 'index.html').as_uri()}#{key}")
            headings = tuple(map(squeezed, page.evaluate(TEXTS, ":target :is(h2, h3, h4, h5, dt)")))
            sheets = [re.sub(rf"^{n}|{n}$", "", sheet) for n, sheet in enumerate(printed(page), 1)]
            assert len(sheets) <= (1 if key == "the-start" else 4), key
            assert [sheet[-60:] for sheet in sheets if sheet.endswith(headings)] == []


def test_tables_sort_by_keyboard_and_repeat_their_headings_in_print(browser, report):
    with opened(browser, report, PAPER, scripts=True, at="#urban-war-army-list-balance") as page:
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
