"""One browser tab. It looks at the shared state several times a second, and redraws what has changed."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from nicegui import run, ui
from nicegui.element import Element

from warodds.errors import WaroddsError
from warodds.language import in_language, say
from warodds.workbench.bench import Bench
from warodds.workbench.jobs import Key, as_sentence
from warodds.workbench.shelf import Maker, Shelf

EVERY_SCREEN = ""


class Tab:
    """`screen` is the one in view, and `unit` the name of the one that it shows."""

    def __init__(self, bench: Bench, shelf: Shelf, screen: str, unit: str) -> None:
        self.bench, self._shelf, self.screen, self.unit = bench, shelf, screen, unit
        self.building = EVERY_SCREEN
        self._watchers: list[tuple[str, Element, Callable[[], object]]] = []

    def watch(self, owner: Element, look: Callable[[], object]) -> None:
        """Call `look` whenever the screen that is being built is in view, for as long as `owner` exists."""
        self._watchers.append((self.building, owner, look))
        look()

    def live(self, key: Callable[[], object], build: Callable[[], object], classes: str = "") -> Element:
        """A box that is built again whenever its `key` changes."""
        box, last = ui.element().classes(classes), [object()]

        def look() -> None:
            if (now := key()) != last[0]:
                last[0] = now
                box.clear()
                with box:
                    build()

        self.watch(box, look)
        return box

    def refresh(self) -> None:
        with in_language(self.bench.language):
            for screen, owner, look in list(self._watchers):
                if screen in (EVERY_SCREEN, self.screen) and not owner.is_deleted:
                    self.building = screen
                    look()
        self._watchers = [each for each in self._watchers if not each[1].is_deleted]

    def go(self, screen: str, unit: str | None = None) -> None:
        """So that Back returns."""
        self.screen, self.unit = screen, unit or self.unit
        ui.navigate.history.push("?" + urlencode({"screen": screen} | ({"unit": self.unit} if self.unit else {})))
        ui.run_javascript("document.querySelector('.screens').scrollTo(0, 0)")
        self.refresh()

    def change(self, action: Callable[[], object]) -> None:
        """Something quick that may be refused."""
        try:
            action()
        except WaroddsError as error:
            self.complain(str(error))
        self.bench.wake()
        self.refresh()

    async def slowly(self, action: Callable[[], Any]) -> Any:
        """Off the thread that serves the page."""
        language = self.bench.language

        def spoken() -> Any:
            with in_language(language):
                return action()

        try:
            return await run.io_bound(spoken)
        finally:
            self.bench.wake()

    def start(self, key: Key, title: str, work: Callable[..., Any], *arguments: object, alone: bool = False) -> None:
        """`work` is given the `Subject`, the `arguments` and a `Progress`."""
        if subject := self.bench.subject:
            self.bench.jobs.start(key, title, subject.edition, partial(work, subject, *arguments), alone=alone)
        else:
            self.complain(say("The roster cannot be read. Put that right first."))

    def needs(self, key: Key) -> bool:
        """Whether there is no such job yet for the roster as it now is."""
        job, edition = self.bench.jobs.get(key), self.bench.edition
        return edition is not None and not (job and job.edition == edition)

    def shelve(self, maker: Maker) -> str:
        """It gives a folder, whose files can be had for at least as long as what is being built is on the page."""
        marker = ui.element().classes("hidden")
        return self._shelf.put(maker, lambda: not marker.is_deleted)

    def complain(self, text: str) -> None:
        with ui.context.client.content:
            ui.notify(as_sentence(text), type="negative", multi_line=True, close_button=say("Close"), timeout=15_000)
