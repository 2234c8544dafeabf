"""The report, the cards and the formula, each from one button. They are of the roster as it stands, saved or not."""

import io
import zipfile
from collections.abc import Callable, Mapping
from typing import Any

from nicegui import ui

from warodds.balance import Formula, formula
from warodds.engine.workers import Progress
from warodds.errors import quoted, some_of
from warodds.language import phrase, say
from warodds.publish.balance.calculator import calculator
from warodds.publish.balance.formula import accuracy, formula_blocks, formula_printout
from warodds.publish.balance.formula_chart import formula_chart
from warodds.publish.cards.document import cards_pdf
from warodds.publish.hidden import to_publish
from warodds.publish.report.plan import EXPLORER, PAGE, ReportPlan
from warodds.publish.report.writer import report_files
from warodds.questions.effort import EFFORTS, read_effort
from warodds.questions.sampling import DEFAULT_TRIALS, read_sampling
from warodds.rosters.roster import Roster
from warodds.workbench.bench import Subject
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button, card, text
from warodds.workbench.screens.tab import Tab

STEPS = 1000
ARCHIVE, CALCULATOR = "report.zip", "formula.xlsx"

Work = Callable[[Subject, Roster[Any], Progress], Any]


class PublishingScreen:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        with box("pair"):
            hint = say(
                "Prices, matchups and the main odds as web pages, to send to playtesters. It takes a few minutes."
            )
            with card(say("Report"), hint):
                self._offer("report", say("Make the report"), _report, self._report)
            with card(say("Cards"), say("A sheet of odds for the game, and a card for each unit, to print.")):
                self._offer("cards", say("Make the cards"), _cards, self._cards)
        hint = say(
            "A points formula for the rulebook, so that players can price units of their own. It takes a few minutes."
        )
        with card(say("Formula"), hint):
            self._offer("formula", say("Find the formula"), _formula, self._formula)

    def _offer(self, name: str, label: str, work: Work, show: Callable[[Any], None]) -> None:
        def start(hidden: str | None) -> None:
            self._tab.start(key(), phrase("Working out"), published, hidden, alone=True)

        def published(subject: Subject, hidden: str | None, progress: Progress) -> Any:
            return work(subject, to_publish(subject.roster, hidden), progress)

        def ask() -> None:
            subject = self._tab.bench.subject
            if not (hidden := (*subject.roster.hidden, *subject.roster.hidden_equipment) if subject else ()):
                start(None)
                return
            with parts.dialog(say("Publish the hidden rows too?")) as dialog:
                text(say("The workbook hides {names}.", names=some_of(map(quoted, hidden))))
                with box("toolbar"):
                    button(say("Leave them out"), lambda: start("omit"), main=True).on_click(dialog.close)
                    button(say("Include them"), lambda: start("include")).on_click(dialog.close)

        def key() -> tuple[str, str]:
            return name, self._tab.bench.language

        parts.job_panel(self._tab, key, show, ask, lambda: button(label, ask, main=True).classes("start"))

    def _report(self, files: Mapping[str, bytes]) -> None:
        folder = self._tab.shelve(lambda name: _zipped(files) if name == ARCHIVE else files.get(name))
        with box("toolbar"):
            parts.link_button(say("Open the report"), f"{folder}/{PAGE}", "open_in_new", main=True)
            parts.link_button(say("Open the explorer"), f"{folder}/{EXPLORER}", "open_in_new")
            parts.link_button(ARCHIVE, f"{folder}/{ARCHIVE}")

    def _cards(self, by_paper: Mapping[str, bytes]) -> None:
        folder = self._tab.shelve(by_paper.get)
        with box("toolbar"):
            parts.link_button("A4", f"{folder}/cards-a4.pdf", main=True)
            parts.link_button("US Letter", f"{folder}/cards-letter.pdf")

    def _formula(self, result: Formula) -> None:
        text(accuracy(result), "headline")
        with box("pair"):
            parts.blocks(formula_blocks(result))
            charts = parts.chart(self._tab, "formula", lambda: formula_chart(result), accuracy(result))
        folder = self._tab.shelve(lambda name: calculator(result) if name == CALCULATOR else None)
        with box("toolbar"):
            parts.link_button(say("Calculator for a spreadsheet"), f"{folder}/{CALCULATOR}", main=True)
            parts.link_button(say("PDF for print"), f"{charts}/formula.pdf")
        with ui.expansion(say("All the numbers")).props("dense"):
            parts.blocks(formula_printout(result).blocks)


def _report(subject: Subject, roster: Roster[Any], progress: Progress) -> dict[str, bytes]:
    """Its prices have the page's settings."""
    keywords = {name: value for name, value in subject.keywords.items() if name != "game"}
    effort = read_effort(keywords.get("effort"))
    usual = round(DEFAULT_TRIALS * EFFORTS[effort])
    sampling = read_sampling(
        keywords.get("trials"), None, keywords["seed"], keywords.get("workers"), default_trials=usual
    )
    plan = ReportPlan([roster], subject.games, sampling, effort, keywords)
    plan.shares.on_progress = lambda: progress(int(STEPS * plan.shares.standing().share), STEPS)
    return report_files(plan)


def _cards(subject: Subject, roster: Roster[Any], progress: Progress) -> dict[str, bytes]:
    return {f"cards-{paper}.pdf": cards_pdf([roster], subject.games, paper, progress) for paper in ("a4", "letter")}


def _formula(subject: Subject, roster: Roster[Any], progress: Progress) -> Formula:
    keywords: dict[str, Any] = {name: value for name, value in subject.keywords.items() if name != "tolerance"}
    return formula(roster, progress=progress, **keywords)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(f"report/{name}", each)
    return content.getvalue()
