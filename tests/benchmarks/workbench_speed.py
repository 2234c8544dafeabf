"""The workbench in Chromium: rough prices beside `watch`, and then how a long roster scrolls, edits and uses memory.

    PYTHONPATH=tests python tests/benchmarks/workbench_speed.py [WARCRY]

WARCRY is a folder with units.csv and weapons.csv. Memory is read from /proc, so that part needs Linux.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import expect, sync_playwright
from watch_speed import BEFORE, ENVIRONMENT, next_of

from support import EXAMPLES, WARODDS
from warodds.bundled import data_folder
from workbenches import Tab, running

SKILLS, MARKSMAN = "56789", 5
EDITS, EVERY = 200, 50
FRAMES = """async () => {
    const scrolls = each => each.scrollHeight > 30000 && ['auto', 'scroll'].includes(getComputedStyle(each).overflowY);
    const view = [...document.querySelectorAll('.sheet *')].find(each => scrolls(each) && each.clientHeight < 2000);
    const gaps = [];
    for (let last = performance.now(), top = 0; top < view.scrollHeight; top += 160) {
        view.scrollTop = top;
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
        last = performance.now();
    }
    view.scrollTop = 0;
    return gaps;
}"""


def watched(roster, text):
    """Seconds from each save to its rough prices."""
    with subprocess.Popen(
        [*WARODDS, "watch", roster, "--format", "json"], stdout=subprocess.PIPE, text=True, env=ENVIRONMENT
    ) as watch:
        try:
            next_of(watch, "prices")
            for skill in SKILLS:
                started = perf_counter()
                roster.write_text(text.replace(BEFORE, f"{BEFORE[:-2]}{skill},"))
                next_of(watch, "rough")
                yield perf_counter() - started
                next_of(watch, "refined")
        finally:
            watch.kill()


def typed(browser, roster):
    """Seconds from each Enter to its rough prices on the page."""
    with running(roster.parent, roster) as process:
        tab = Tab(browser, process.address)
        expect(tab.cell(MARKSMAN, "name")).to_have_text("Marksman")
        for skill in SKILLS:
            tab.stands()
            tab.cell(MARKSMAN, "sh").click()
            tab.page.keyboard.type(skill)
            started = perf_counter()
            tab.page.keyboard.press("Enter")
            tab.page.wait_for_function("document.querySelector('[data-prices=shown] .rough')", polling=10)
            yield perf_counter() - started
        tab.context.close()


def megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1000


def edit(tab, row, column, value):
    """Seconds until the server has answered."""
    tab.cell(row, column).click()
    tab.page.keyboard.type(str(value))
    started = perf_counter()
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_function("!document.querySelector('.unanswered')", polling=10)
    return perf_counter() - started


def spread(figures, unit):
    high = quantiles(figures, n=20)[-1]
    return f"median {median(figures):.0f} {unit}, 95th percentile {high:.0f}, worst {max(figures):.0f}"


def many_edits(browser, folder, arguments, column, values, *, priced_every):
    """Memory is read once the prices have caught up, which they may do after every edit."""
    started = perf_counter()
    with running(folder, *arguments) as process:
        tab = Tab(browser, process.address)
        tab.cell(2, column).wait_for()
        print(f"  the grid is up in {perf_counter() - started:.1f} s", flush=True)
        is_long = priced_every > 1
        if is_long:
            print(f"  scrolling while it prices, a frame: {spread(tab.page.evaluate(FRAMES), 'ms')}")
            answers = [1000 * edit(tab, 2, column, values[number % 2]) for number in range(20)]
            print(f"  an edit while it prices: {spread(answers, 'ms')}")
        tab.stands()
        if is_long:
            print(f"  priced after {perf_counter() - started:.0f} s")
            print(f"  scrolling then, a frame: {spread(tab.page.evaluate(FRAMES), 'ms')}")
        answers, heap = [], tab.context.new_cdp_session(tab.page)
        for number in range(EDITS + 1):
            if number % EVERY == 0:
                heap.send("HeapProfiler.collectGarbage")
                used = heap.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                print(
                    f"  after {number} edits: {megabytes(process):.0f} MB in the server, {used:.0f} MB in the page",
                    flush=True,
                )
            if number < EDITS:
                answers.append(1000 * edit(tab, 2 + number % 6, column, values[(number // 6 + 2) % len(values)]))
                if (number + 1) % priced_every == 0:
                    tab.stands()
        print(f"  an edit is answered in: {spread(answers, 'ms')}")
        tab.context.close()


def main(warcry=None):
    text = (data_folder() / "rosters" / "urban-war-sample.csv").read_text(encoding="utf-8")
    with TemporaryDirectory() as above, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        (folder := Path(above, "work")).mkdir()
        (roster := folder / "units.csv").write_text(text)
        watch = median(watched(roster, text))
        roster.write_text(text)
        page = median(typed(browser, roster))
        print(f"Rough prices: watch {watch:.2f} s, the page {page:.2f} s, ratio {page / watch:.2f}")
        print("The warband example at quick effort, priced in full after every edit:")
        warband = [EXAMPLES / "warband.csv", "--rules", EXAMPLES / "warband.py", "--effort", "quick"]
        many_edits(browser, folder, warband, "move", range(4, 15), priced_every=1)
        if warcry:
            print(f"Warcry at quick effort, priced in full after every {EVERY} edits:")
            files = [Path(warcry, "units.csv").resolve(), "--weapons", Path(warcry, "weapons.csv").resolve()]
            arguments = [*files, "--rules", EXAMPLES / "warcry.py", "--effort", "quick"]
            many_edits(browser, folder, arguments, "wounds", range(8, 19), priced_every=EVERY)


if __name__ == "__main__":
    main(*sys.argv[1:])
