import pytest
from playwright.sync_api import sync_playwright

from support import program

QUIETLY = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    """The headless shell draws pages as Chromium does, on half of the processor time."""
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIETLY)
