"""The tutorial, followed word for word in an empty folder."""

import re
import subprocess

import pytest

from manual import TUTORIAL, commands, tutorial_workbench_arguments, type_tutorial_files
from support import WARODDS
from workbenches import Tab, running

FIGURE = r"(\d+(?:\.\d+)?)"
TROLL = 6


@pytest.fixture
def folder(tmp_path):
    (empty := tmp_path / "border").mkdir()
    type_tutorial_files(empty)
    return empty


def follow(folder, arguments, shown):
    """`...` stands for anything. The figures of a seeded run may move by a tenth, as the players improve."""
    run = subprocess.run([*WARODDS, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    printed, shown = " ".join(run.stdout.split()), " ".join(shown.split())
    parts = [re.split(FIGURE, part.strip()) for part in shown.split("...")]
    if "--seed" not in arguments:
        parts = [["".join(part)] for part in parts]
    found = re.fullmatch(".*?".join(FIGURE.join(map(re.escape, part[::2])) for part in parts), printed)
    assert found, run.stdout
    expected = [float(figure) for part in parts for figure in part[1::2]]
    assert [float(figure) for figure in found.groups()] == pytest.approx(expected, rel=0.1), run.stdout


def test_the_steps_before_the_first_fight(folder):
    for arguments, shown in commands(TUTORIAL)[:3]:
        follow(folder, arguments, shown)


@pytest.mark.slow
def test_from_an_empty_folder_to_the_workbench(folder, browser):
    for arguments, shown in commands(TUTORIAL):
        follow(folder, arguments, shown)
    assert sorted(path.name for path in folder.iterdir()) == ["border.py", "fight.svg", "priced.csv", "units.csv"]

    with running(folder, *tutorial_workbench_arguments()) as process:
        tab = Tab(browser, process.address)
        tab.stands()
        tab.type(TROLL, "wounds", "12")
        tab.shows("wounds 6 to 12")
        tab.stands()
        assert tab.cell(TROLL, "verdict").inner_text().startswith("under-costed")
        tab.page.keyboard.press("Control+s")
        tab.unsaved(0)
        tab.context.close()
    assert (folder / "priced.csv").read_text().endswith(",5,1,4,4,5,12\n")
