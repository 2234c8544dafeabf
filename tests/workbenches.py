"""A running workbench, and a tab on it that is worked as a user would."""

import os
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from support import WARODDS

PATIENCE = 300_000
"""In milliseconds. It is only ever reached by a test that fails."""
expect.set_options(timeout=60_000)


@contextmanager
def running(folder, *arguments, **environment):
    """It works in `folder`, and keeps its state in the one above. It gives the process, which has an `address`."""
    own = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    own |= {"XDG_STATE_HOME": str(folder.parent / f"{folder.name}-state"), **environment}
    command = [*WARODDS, "workbench", *map(str, arguments), *["--no-browser"] * ("BROWSER" not in environment)]
    with (
        (folder.parent / f"{folder.name}.log").open("a+") as log,
        subprocess.Popen(command, cwd=folder, env=own, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            process.address = process.stdout.readline().strip()
            assert process.address, log.seek(0) or log.read()
            yield process
        finally:
            process.kill()
        log.seek(0)
        assert "Traceback" not in (said := log.read()), said


class Tab:
    """Rows go by their numbers in the sheet, and columns by their headings."""

    def __init__(self, browser, address, width=1366, height=800, **settings):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **settings)
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page, self.faults, self.requests = self.context.new_page(), [], []
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)

    def cell(self, row, column):
        """`fair`, `interval`, `range` and `verdict` are the prices."""
        if column not in ("fair", "interval", "range", "verdict", "why"):
            heading = self.page.locator(".ag-header-cell").filter(has=self.page.get_by_text(column, exact=True))
            column = heading.first.get_attribute("col-id")
        return self.page.locator(f'.ag-row[row-id="{row}"] [col-id="{column}"]')

    def type(self, row, column, text):
        self.cell(row, column).click()
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def paste(self, row, column, text):
        self.cell(row, column).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).first.click()

    def go(self, screen):
        self.page.locator(".navigation").get_by_role("button", name=screen, exact=True).click()

    def choose(self, label, option):
        self.page.locator(".q-select:visible").filter(has=self.page.get_by_text(label, exact=True)).first.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def pick(self, name, option):
        """An input of the question on the screen of odds."""
        self.page.locator(f'[data-input="{name}"] .q-field').click()
        self.page.get_by_role("option", name=option, exact=True).click()
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def fill(self, name, text):
        """In one step, since a list of choices that has just closed may take the focus back between two."""
        typing = "(field, text) => { field.focus(); field.select(); document.execCommand('insertText', false, text); }"
        self.page.locator(f'[data-input="{name}"] input').evaluate(typing, text)

    def menu(self, button, item):
        self.press(button)
        self.page.locator(".q-menu").get_by_text(item, exact=True).click()

    def shows(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible(timeout=PATIENCE)

    def unsaved(self, count):
        expect(self.page.locator(".file span")).to_have_text(f"Unsaved cells: {count}" if count else "Saved")

    def stands(self, standing="done"):
        self.page.locator(f'[data-standing="{standing}"]').wait_for(timeout=PATIENCE)

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name, exact=True).click()
        return download.value.path().read_bytes()
