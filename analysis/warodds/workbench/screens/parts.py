"""What several screens are made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader
from nicegui import ui
from nicegui.element import Element

from warodds.language import counted, say
from warodds.publish.blocks import Block
from warodds.publish.charts.files import FORMATS, chart_bytes
from warodds.publish.charts.frame import Chart, Look, figure_of
from warodds.publish.charts.style import THEMES
from warodds.publish.pages import as_html, templates
from warodds.workbench.jobs import Key, Tracker, as_sentence
from warodds.workbench.screens.tab import Tab

PICKED = "event => { const found = event.target.closest('[data-pick]'); if (found) emit(found.dataset.pick); }"
PRINT_DOTS = 300


@cache
def _templates() -> Environment:
    return templates().overlay(loader=PackageLoader("warodds.workbench"))


def markup(template: str, macro: str, *arguments: object) -> str:
    """Its templates escape all that they are given."""
    return str(getattr(_templates().get_template(f"{template}.html").module, macro)(*arguments))


def drawn(macro: str, *arguments: object, on_pick: Callable[[str], object] | None = None) -> Element:
    element = ui.html(markup("pictures", macro, *arguments), sanitize=False)
    if on_pick:
        element.on("click", lambda event: on_pick(str(event.args)), js_handler=PICKED)
    return element


def blocks(printed: Sequence[Block]) -> Element:
    return ui.html(as_html(printed), sanitize=False).classes("printout")


def box(classes: str) -> Element:
    return ui.element().classes(classes)


def text(words: str, classes: str = "", tag: str = "p") -> Element:
    element = ui.label(words).classes(classes)
    element.tag = tag
    return element


@contextmanager
def card(title: str, hint: str = "", classes: str = "") -> Iterator[Element]:
    """It gives its heading's row, for any buttons."""
    with ui.element("section").classes(f"card {classes}"):
        with box("card-head") as head:
            text(title, tag="h2")
        if hint:
            text(hint, "hint")
        yield head


def button(label: str, action: Callable[..., Any] | None, icon: str | None = None, *, main: bool = False) -> ui.button:
    look = "unelevated" if main else "outline"
    return ui.button(label, on_click=action, icon=icon, color=None).props(f"no-caps {look}").classes("main" * main)


def icon_button(label: str, action: Callable[..., Any] | None, icon: str) -> ui.button:
    made = ui.button(on_click=action, icon=icon, color=None).props("flat round dense")
    made.props["aria-label"] = made.props["title"] = label
    return made


def link_button(label: str, address: str, icon: str = "download", *, main: bool = False) -> ui.button:
    """One that downloads, unless it has another icon."""
    made = button(label, None, icon, main=main)
    made.props["href"] = address + "?download=1" * (icon == "download")
    return made.props("download" if icon == "download" else "target=_blank")


def choice(
    label: str | None,
    options: Sequence[Any] | Mapping[Any, str],
    value: Any,
    on_change: Callable[[Any], object],
    **more: Any,
) -> ui.select:
    known = dict(options) if isinstance(options, Mapping) else list(options)
    select = ui.select(known, label=label, value=value, on_change=lambda event: on_change(event.value), **more)
    return select.props("outlined dense options-dense")


def field(label: str | None, value: str, on_change: Callable[[str], object] = lambda typed: None) -> ui.input:
    return ui.input(label, value=value, on_change=lambda event: on_change(event.value or "")).props("outlined dense")


def notice(words: str, look: str = "warning") -> Element:
    with box(f"notice {look}").props("role=status") as made:
        ui.icon({"warning": "history", "error": "error_outline", "info": "info_outline"}[look])
        text(as_sentence(words))
    return made


def chart(tab: Tab, name: str, make: Callable[[], Chart], title: str) -> str:
    """In the page's theme. It gives the folder in which `name.pdf`, `.svg` and `.png` have it for print."""

    def picture(file: str) -> bytes | None:
        stem, _, kind = file.rpartition(".")
        if kind not in FORMATS or stem not in (name, *THEMES):
            return None
        theme = stem if stem in THEMES else "print" if kind == "pdf" else "screen"
        return chart_bytes(figure_of(make(), Look(theme)), kind, PRINT_DOTS)

    drawn("chart", folder := tab.shelve(picture), title).classes("chart-box")
    return folder


def progress(tab: Tab, tracker: Callable[[], Tracker | None], cancel: Callable[[], None]) -> None:
    with box("progress").props("role=status") as owner:
        label = ui.label()
        with box("meter") as meter:
            fill = ui.element("i")
        button(say("Cancel"), lambda: tab.change(cancel)).props("dense flat", remove="outline")
    last: list[object] = [None]

    def look() -> None:
        now = tracker()
        share, left = (now.share, now.seconds_left) if now else (None, None)
        words = (say(now.title) if now else say("Getting ready")) + (
            f" \N{MIDDLE DOT} {_time_to_go(left)}" if left else ""
        )
        if (state := (words, share and round(share * 50))) != last[0]:
            last[0] = state
            label.set_text(words)
            meter.classes(replace="meter" if share else "meter waiting")
            fill.style(f"width: {share or 0.3:.0%}")

    tab.watch(owner, look)


def _time_to_go(seconds: float) -> str:
    if seconds < 100:
        return say("about {count} s to go", count=5 * max(round(seconds / 5), 1))
    return say("about {count} min to go", count=counted(round(seconds / 60)))


def job_panel(
    tab: Tab,
    key: Callable[[], Key],
    show: Callable[[Any], object],
    again: Callable[[], object],
    before: Callable[[], object] = lambda: None,
    also: Callable[[], object] = lambda: None,
) -> None:
    """A job's progress, and then its result or problem. `before` stands in until it starts.

    It is drawn again when `also` changes. The result for an older roster is dimmed, and none of its buttons works.
    """
    bench = tab.bench

    def state() -> object:
        job = bench.jobs.get(key())
        return key(), job, job and (job.is_running, job.edition == bench.edition), also()

    def build() -> None:
        job = bench.jobs.get(key())
        if job is None:
            before()
        elif job.is_running:
            progress(tab, lambda: job.tracker, job.tracker.cancel)
        elif job.problem and job.edition == bench.edition:
            notice(job.problem, "error")
        elif job.result is None:
            with notice(say("This was stopped."), "info"):
                button(say("Run again"), again)
        elif job.edition == bench.edition:
            show(job.result)
        else:
            with notice(say("The roster, rules or settings have changed since this was worked out.")):
                button(say("Run again"), again)
            with box("stale stack").props("inert"):
                show(job.result)

    tab.live(state, build, "stack")


@contextmanager
def dialog(title: str, *, wide: bool = False) -> Iterator[ui.dialog]:
    """It opens at once, and is gone when it closes."""
    with (
        ui.context.client.content,
        ui.dialog(value=True) as made,
        card(title, classes="dialog" + " wide" * wide) as head,
    ):
        with head:
            icon_button(say("Close"), made.close, "close")
        yield made
    made.on("hide", made.delete)
