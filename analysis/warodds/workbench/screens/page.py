"""The frame round every screen: the bar at the top, and news of the prices and the files."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from nicegui import ui

from warodds.language import LANGUAGES, phrase, say
from warodds.publish.balance.sentences import trials_line
from warodds.workbench.bench import Bench
from warodds.workbench.screens import parts
from warodds.workbench.screens.fight import FightScreen
from warodds.workbench.screens.odds import OddsScreen
from warodds.workbench.screens.parts import box, button, icon_button, text
from warodds.workbench.screens.publishing import PublishingScreen
from warodds.workbench.screens.roster import RosterScreen
from warodds.workbench.screens.saving import Saver
from warodds.workbench.screens.settings import settings_dialog
from warodds.workbench.screens.tab import Tab
from warodds.workbench.screens.unit import UnitScreen
from warodds.workbench.screens.welcome import welcome
from warodds.workbench.shelf import Shelf
from warodds.workbench.studio import Studio

LOOK_SECONDS = 0.06
LANGUAGE_NAMES = dict(zip(LANGUAGES, ("English", "Italiano", "Polski"), strict=True))
SCREENS: dict[str, tuple[str, str, Callable[[Tab], object]]] = {
    "roster": (phrase("Roster"), "table_chart", RosterScreen),
    "unit": (phrase("Unit"), "person", UnitScreen),
    "fight": (phrase("Fight"), "sports_martial_arts", FightScreen),
    "odds": (phrase("Odds"), "bar_chart", OddsScreen),
    "publish": (phrase("Publish"), "print", PublishingScreen),
}
HEAD = '<link rel="stylesheet" href="static/workbench.css"><script src="static/workbench.js"></script>'


def build_page(studio: Studio, shelf: Shelf) -> None:
    """Every tab loads again when the language or the open roster changes."""

    def keep_up() -> None:
        if (studio.bench, studio.language) != (bench, language):
            timer.cancel()
            ui.navigate.reload()
        elif tab:
            tab.refresh()
        dark.set_value(studio.is_dark)

    bench, language = studio.bench, studio.language
    ui.add_head_html(HEAD)
    ui.run_javascript(f"document.documentElement.lang = '{language}'")
    ui.colors(primary="#1f6f8b")
    dark = ui.dark_mode(studio.is_dark)
    tab = bench and Tab(bench, shelf, *_place(ui.context.client.request.url.query))
    with ui.element("header").classes("top"):
        text("warodds", "brand", "span")
        if tab:
            _bar(tab, studio)
        else:
            box("grow")
        _looks(studio)
    if tab:
        _body(tab)
    else:
        welcome(studio)
    timer = ui.timer(LOOK_SECONDS, keep_up)


def _place(query: str) -> tuple[str, str]:
    asked = dict(parse_qsl(query.removeprefix("?")))
    return asked["screen"] if asked.get("screen") in SCREENS else "roster", asked.get("unit", "")


def _bar(tab: Tab, studio: Studio) -> None:
    def navigation() -> None:
        for name, (title, icon, _) in SCREENS.items():
            made = ui.button(say(title), icon=icon, color=None, on_click=lambda name=name: tab.go(name))
            made.props("flat no-caps" + " aria-current=page" * (name == tab.screen))

    def file() -> None:
        ui.page_title(f"{desk.name} \N{MIDDLE DOT} warodds")
        text(desk.name, tag="strong")
        if desk.copy.edits:
            text(say("Unsaved cells: {count}", count=len(desk.copy.edits)), "unsaved", "span")
        else:
            text(say("No file of your own yet") if desk.title else say("Saved"), tag="span")

    def keep_up() -> None:
        undo.set_enabled(desk.can_undo)
        redo.set_enabled(desk.can_redo)
        save.set_enabled(bool(desk.copy.edits) or not desk.can_save_in_place)

    def returned(query: object) -> None:
        tab.screen, tab.unit = _place(str(query))

    desk, saver = tab.bench.desk, Saver(tab)
    tab.live(lambda: tab.screen, navigation, "navigation").props("role=navigation")
    tab.live(lambda: (desk.name, len(desk.copy.edits)), file, "file")
    undo = icon_button(say("Undo"), lambda: tab.change(desk.undo), "undo")
    redo = icon_button(say("Redo"), lambda: tab.change(desk.redo), "redo")
    save = button(say("Save"), saver.save, "save", main=True)
    with icon_button(say("More"), None, "more_vert"), ui.menu():
        ui.menu_item(say("Settings"), lambda: settings_dialog(tab))
        ui.menu_item(say("Price afresh"), tab.bench.price_afresh)
        ui.menu_item(say("Save under another name"), saver.save_as)
        ui.menu_item(say("Discard the unsaved edits"), lambda: tab.change(desk.revert))
        if studio.has_offers:
            ui.menu_item(say("Open another roster"), studio.close)
    tab.watch(save, keep_up)
    ui.on("undo", lambda: tab.change(desk.undo))
    ui.on("redo", lambda: tab.change(desk.redo))
    ui.on("save", saver.save)
    ui.on("returned", lambda event: returned(event.args))


def _looks(studio: Studio) -> None:
    themes = {None: say("Light or dark as the system is"), False: say("Light"), True: say("Dark")}
    with icon_button(say("Language and colours"), None, "translate"), ui.menu():
        for code, name in LANGUAGE_NAMES.items():
            ui.menu_item(name, lambda code=code: setattr(studio, "language", code))
        ui.separator()
        for is_dark, name in themes.items():
            ui.menu_item(name, lambda is_dark=is_dark: setattr(studio, "is_dark", is_dark))


def _body(tab: Tab) -> None:
    def show() -> None:
        """A screen is built when it is first looked at."""
        if tab.screen not in screens:
            tab.building = tab.screen
            with main, box(f"screen {tab.screen}-screen") as screens[tab.screen]:
                SCREENS[tab.screen][2](tab)
        for name, screen in screens.items():
            screen.set_visibility(name == tab.screen)

    bench, desk, screens = tab.bench, tab.bench.desk, dict[str, ui.element]()
    with box("screens") as main:
        tab.live(lambda: (desk.theirs, desk.merge), Saver(tab).conflict, "stack")
        tab.live(lambda: _troubles(bench), lambda: _show_troubles(tab), "stack")
    with ui.element("footer").classes("status"):
        tab.live(lambda: _standing(bench), lambda: _status(tab), "grow")
    tab.watch(main, show)
    if desk.was_recovered and desk.copy.edits:
        ui.notify(say("Your unsaved edits from last time are back."), type="info")
    if folder := desk.damaged_journal:
        news = say("Your unsaved edits from last time cannot be read. What is left is in {folder}.", folder=folder)
        ui.notify(news, type="warning", multi_line=True, close_button=say("Close"), timeout=0)
    desk.was_recovered, desk.damaged_journal = False, None


def _troubles(bench: Bench) -> list[str]:
    return list(filter(None, [bench.desk.trouble, bench.snapshot.trouble, bench.repricer.problem]))


def _show_troubles(tab: Tab) -> None:
    snapshot = tab.bench.snapshot
    for trouble in _troubles(tab.bench):
        with parts.notice(trouble, "error"):
            if snapshot.unsuited_flag and trouble == snapshot.trouble:
                button(say("Settings"), lambda: settings_dialog(tab))


def _standing(bench: Bench) -> str:
    if bench.has_stopped:
        return "broken" if bench.is_broken else "stopped"
    return "done" if bench.has_prices and bench.repricer.shown.variants is not None else "working"


def _status(tab: Tab) -> None:
    bench, repricer = tab.bench, tab.bench.repricer
    standing, prices = _standing(bench), repricer.shown.prices
    with box("standing").props(f"data-standing={standing}"):
        if standing == "working":
            parts.progress(tab, lambda: repricer.tracker, repricer.cancel)
        elif standing == "done" and prices:
            ui.icon("check_circle").classes("fair")
            basis = prices.basis
            line = f"{say('Prices are up to date.')} {trials_line(basis)} {say(basis.provenance)}"
            text(line, tag="span").props["title"] = line
        elif standing == "broken":
            ui.icon("error_outline").classes("dear")
            text(say("No new prices until the marked problems are put right."), tag="span")
        else:
            text(say("Pricing has stopped."), tag="span")
            button(say("Go on"), repricer.resume).props("dense flat", remove="outline")
