"""Makes the manual's pictures. It needs Chromium, and takes several minutes."""

import io
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from conftest import QUIETLY
from manual import TUTORIAL, commands, tutorial_workbench_arguments, type_tutorial_files
from support import ROOT, WARODDS, program
from workbenches import Tab, running

PICTURES = ROOT / "docs" / "pictures"


def keep(name, picture):
    """A palette makes the file about a third of the size."""
    few_colours = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few_colours.save(PICTURES / name, optimize=True)
    print(PICTURES / name)


def workbench_after(edit, browser, folder, arguments, height):
    """The roster screen, once an edit of one cell has been priced."""
    with running(folder, *arguments) as process:
        tab = Tab(browser, process.address, height=height)
        tab.stands()
        row, column, text = edit
        tab.type(row, column, text)
        tab.shows(f"to {text}")
        tab.stands()
        tab.page.mouse.move(0, 0)
        return Image.open(io.BytesIO(tab.page.screenshot(animations="disabled")))


def tutorial(browser, folder):
    type_tutorial_files(folder)
    for arguments, _ in commands(TUTORIAL):
        if "-o" in arguments:
            drawn = [each.replace(".svg", ".png") for each in arguments]
            subprocess.run([*WARODDS, *drawn], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    with Image.open(folder / "fight.png") as fight:
        first_two_rounds = fight.crop((0, 0, fight.width, round(fight.width * 0.552)))
    first_two_rounds.thumbnail((1366, 1366), Image.Resampling.LANCZOS)
    keep("tutorial-fight.png", first_two_rounds)
    edit = (6, "wounds", "12")
    keep("tutorial-workbench.png", workbench_after(edit, browser, folder, tutorial_workbench_arguments(), 720))


def army_list(browser, folder):
    keep("workbench.png", workbench_after((3, "sh", "6"), browser, folder, ["urban-war-army-list"], 800))


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIETLY)
        for draw in (tutorial, army_list):
            (work := Path(scratch) / draw.__name__).mkdir()
            draw(chromium, work)
