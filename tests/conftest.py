import gc
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

import kernels
import sharing
from support import program
from warodds.cli import progress
from warodds.cli.main import main
from warodds.publish.charts.files import chart_bytes

QUIETLY = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    kernels.prepare_this_process()


def pytest_collection_finish():
    """All that has been imported will stay, so the garbage collector need not go through it again."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _no_forecasts():
    """What a command prints must not depend on how busy the machine is."""
    progress.LONG_SECONDS = 10**6


@pytest.fixture(scope="module")
def shared_fights():
    with sharing.fights():
        yield


@pytest.fixture
def no_png(monkeypatch):
    """For a test that reads a report's words. It holds with `--workers 1`, when no other process draws."""
    monkeypatch.setattr(
        "warodds.publish.report.pictures.chart_bytes",
        lambda figure, suffix: b"" if suffix == "png" else chart_bytes(figure, suffix),
    )


@pytest.fixture(scope="session")
def report():
    """The default report, in a folder that held a file. Made once for a version of the code."""
    folder = sharing.folder_for_this_code() / "report"
    if not (folder / "index.html").exists():
        folder.mkdir(exist_ok=True)
        (folder / "mine.txt").write_text("kept")
        priced_once = patch("warodds.publish.report.pricing.balance_and_lists", sharing.balance_and_lists)
        with sharing.fights(), priced_once:
            assert main(["report", "--seed", "1", "-o", str(folder)]) == 0
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever reads the report is slow. So that workers end together, groups start first and `fights/` comes last.

    Groups are the longest jobs, and the tests of fights are many and short.
    The quick tests of a file stay on one worker, so that its fixtures and traces are made once.
    """
    for item in (item for item in items if "report" in item.fixturenames):
        item.add_marker(pytest.mark.slow)
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group("report"))
    for item in (item for item in items if not item.get_closest_marker("slow")):
        item.add_marker(pytest.mark.xdist_group(item.path.stem))
    items.sort(key=lambda item: (not item.get_closest_marker("xdist_group"), item.nodeid.startswith("tests/fights/")))


@pytest.fixture(scope="module")
def browser():
    """The headless shell draws pages as Chromium does, on half of the processor time."""
    from playwright.sync_api import sync_playwright

    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIETLY)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. Words after the first argument are passed on whole."""

    def run(line, *whole):
        status = main([*line.split(), *map(str, whole)])
        return Run(status, *capsys.readouterr())

    return run
