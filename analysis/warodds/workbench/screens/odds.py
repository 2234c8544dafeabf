"""Any question of the game: a distribution, or a chart over one or two of its inputs."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from warodds.errors import InputError
from warodds.language import phrase, say, term
from warodds.publish import formats
from warodds.publish.answers import answer_printout
from warodds.publish.blocks import Paragraph
from warodds.publish.captions import measure_title
from warodds.publish.charts.odds import odds_chart
from warodds.publish.grids import Grid
from warodds.publish.words import input_name, input_title, value_text
from warodds.publish.workbook import as_workbook
from warodds.questions.inputs import Bounded, Input, YesNo, sentence_case
from warodds.questions.question import Question
from warodds.questions.sweeps import Sweep
from warodds.rosters.by_name import UnitName
from warodds.workbench import asking
from warodds.workbench.asking import Asked, Typed
from warodds.workbench.bench import Subject
from warodds.workbench.jobs import Key
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button, text
from warodds.workbench.screens.tab import Tab


class OddsScreen:
    """An exact answer follows each change. One that needs fights waits for its button."""

    def __init__(self, tab: Tab) -> None:
        self._tab, self._bench = tab, tab.bench
        self._typed_here: Asked | None = None
        self._form_version = 0
        with box("asking") as whole:
            tab.watch(whole, self._keep_up)
            with ui.element("section").classes("card"):
                tab.live(self._form_key, self._form, "stack")
            with ui.element("section").classes("card"):
                parts.job_panel(tab, self._key, self._answer, self._ask, self._before)

    @property
    def _asked(self) -> Asked | None:
        return self._bench.choices.get("asked")

    def _key(self) -> Key:
        return "odds", *(self._asked.key if self._asked else ())

    def _form_key(self) -> object:
        """Typing in this tab does not rebuild the form under the user's hands. A change in another tab does."""
        if self._asked is not self._typed_here:
            self._typed_here, self._form_version = self._asked, self._form_version + 1
        return self._form_version, list(self._bench.snapshot.names.values()), self._bench.edition is None

    def _keep_up(self) -> None:
        if not (subject := self._bench.subject):
            return
        names = [each.name for each in subject.game.questions]
        if not self._asked or self._asked.question not in names:
            self._open(subject, next((each.question for each in subject.game.views.topics(subject.roster)), names[0]))
        elif subject.game.question(self._asked.question).has_exact_form and self._tab.needs(self._key()):
            self._ask()

    def _open(self, subject: Subject, name: str) -> None:
        earlier = self._bench.choices.setdefault("asked before", {})
        if self._asked:
            earlier[self._asked.question] = self._asked
        self._bench.choices["asked"] = earlier.get(name) or asking.first_asked(subject.game.question(name), subject)

    def _set(self, *, rebuild: bool = False, **changes: Any) -> None:
        if self._asked:
            self._bench.choices["asked"] = asked = replace(self._asked, **changes)
            self._typed_here = None if rebuild else asked

    def _set_value(self, name: str, value: Any) -> None:
        if self._asked:
            typed: Typed = tuple(value) if isinstance(value, list) else (value or "").strip()
            self._set(values={key: each for key, each in {**self._asked.values, name: typed}.items() if each})

    def _form(self) -> None:
        subject, asked = self._bench.subject, self._asked
        if not (subject and asked and asked.question in (names := [each.name for each in subject.game.questions])):
            return
        question = subject.game.question(asked.question)
        titles = {name: sentence_case(term("question", name).replace("-", " ")) for name in names}
        parts.choice(say("Question"), titles, question.name, lambda name: self._open(subject, name))
        text(say(question.summary), "hint")
        inputs = asking.form_inputs(question)
        shown = asked.show or question.headline.measure
        offered = {each: _measure_title(question, each) for each in dict.fromkeys([*asking.measures(question), shown])}
        parts.choice(
            say("Figure to show"), offered, shown, lambda show: self._set(show=show or ""), new_value_mode="add-unique"
        )
        with box("fields"):
            for place, label in enumerate((say("Down the side"), say("Across the top"))):
                free = {
                    name: _label(each)
                    for name, each in inputs.items()
                    if each.sweepable and name != asked.axes[1 - place]
                }
                choose = partial(self._sweep, subject, place)
                parts.choice(label, {"": say("nothing")} | free, asked.axes[place], choose)
        first = [
            name for name, each in inputs.items() if name in (*asked.axes, *asked.values) or isinstance(each, UnitName)
        ]
        rulings = [name for name, each in inputs.items() if each.is_ruling and name not in first]
        with box("fields"):
            for name in dict.fromkeys([*first, *(each for each in inputs if each not in rulings)]):
                self._control(subject, asked, name, inputs[name])
        with ui.expansion(say("Rulings and more")).props("dense"), box("fields"):
            for name in rulings:
                self._control(subject, asked, name, inputs[name])
            given = parts.field(say("Assuming that"), asked.given, lambda typed: self._set(given=typed)).classes(
                "whole"
            )
            given.props("debounce=600 stack-label").props["placeholder"] = question.headline.measure
            parts.field(say("Trials, to roll the dice"), asked.trials, lambda typed: self._set(trials=typed)).props(
                "debounce=600"
            ).classes("whole")

    def _sweep(self, subject: Subject, place: int, name: str) -> None:
        """An input that is no longer swept goes back to what it first had."""
        if not (asked := self._asked):
            return
        question = subject.game.question(asked.question)
        axes, values = list(asked.axes), dict(asked.values)
        if values.pop(old := axes[place], None) and (first := asking.first_asked(question, subject).values.get(old)):
            values[old] = first
        if declared := asking.form_inputs(question).get(name):
            values[name] = asking.whole_axis(declared, asking.options_of(declared, subject, self._bench.given))
        axes[place] = name
        self._set(axes=tuple(axes), values=values, rebuild=True)

    def _control(self, subject: Subject, asked: Asked, name: str, declared: Input[Any]) -> None:
        """Left empty, it shows in grey what the answer took for it."""

        def show_what_was_taken() -> None:
            job = self._bench.jobs.get(self._key())
            if job and job.result and job is not last[0]:
                last[0], taken = job, (job.result.inputs | job.result.rulings).get(declared.name)
                hint.set_text("" if taken is None or name in self._typed_names else value_text(taken, declared))

        value, is_swept = asked.values.get(name), name in asked.axes
        options, last = asking.options_of(declared, subject, self._bench.given), [object()]
        is_short = isinstance(declared, Bounded | YesNo) or (options is not None and not isinstance(declared, UnitName))
        with box("input" + " whole" * (is_swept or not is_short)) as owner:
            text(_label(declared), "hint", "span")
            control = self._picker(name, declared, options, value, is_swept=is_swept)
            control.props["aria-label"] = _label(declared)
            hint = ui.label().classes("taken")
        owner.props["data-input"] = name
        owner.props["title"] = f"{input_name(declared.name)}: {declared.meaning}. {sentence_case(declared.allowed)}."
        self._tab.watch(owner, show_what_was_taken)

    @property
    def _typed_names(self) -> Collection[str]:
        return self._asked.values if self._asked else ()

    def _picker(
        self, name: str, declared: Input[Any], options: list[str] | None, value: Typed | None, *, is_swept: bool
    ) -> ui.input | ui.select:
        keep = partial(self._set_value, name)
        if options is None:
            return parts.field(None, str(value or ""), keep).props("debounce=500")
        words = {each: say(each) if isinstance(declared, YesNo) else value_text(each, declared) for each in options}
        picked = [each for each in ([value] if isinstance(value, str) else value or ()) if each in words]
        if is_swept:
            return parts.choice(None, words, picked, keep, multiple=True)
        is_long = isinstance(declared, UnitName)
        return parts.choice(None, words, next(iter(picked), None), keep, clearable=True, with_input=is_long)

    def _before(self) -> None:
        subject, asked = self._bench.subject, self._asked
        if subject and asked and not subject.game.question(asked.question).has_exact_form:
            text(say("This question is answered by playing many fights."), "empty")
            button(say("Work it out"), self._ask, "casino", main=True).classes("centred")

    def _ask(self) -> None:
        if asked := self._asked:
            self._tab.start(self._key(), phrase("Working out"), asking.answer, asked, self._bench.given, alone=True)

    def _answer(self, sweep: Sweep) -> None:
        def numbers(file: str) -> bytes | None:
            if file == f"{name}.csv":
                return formats.as_csv(list(answer_printout(sweep, show).records)).encode(
                    formats.CSV_FILE_ENCODING, "replace"
                )
            return as_workbook(answer_printout(sweep, show)) if file == f"{name}.xlsx" else None

        name, show = sweep.question.name, (self._asked.show if self._asked else "") or None
        first, *others = answer_printout(sweep, show).blocks
        headline = first.lines if isinstance(first, Paragraph) else [name]
        for line in () if sweep.axes else headline:
            text(line, "headline large")
        if sweep.left_out:
            text(sweep.left_out_notice(), "hint")
        measure = sweep.question.measure(show, whole_outcome=not sweep.axes)
        charts, tables = (
            parts.chart(self._tab, name, lambda: odds_chart(Grid(sweep, measure)), headline[0]),
            self._tab.shelve(numbers),
        )
        with box("toolbar"):
            parts.link_button(say("PDF for print"), f"{charts}/{name}.pdf")
            for folder, kind in ((charts, "svg"), (charts, "png"), (tables, "csv"), (tables, "xlsx")):
                parts.link_button(kind.upper(), f"{folder}/{name}.{kind}")
        with ui.expansion(say("All the numbers")).props("dense"):
            parts.blocks(others)


def _label(declared: Input[Any]) -> str:
    return input_title(declared) if declared.sweepable else input_name(declared.name)


def _measure_title(question: Question, show: str) -> str:
    try:
        return measure_title(question, question.measure(show))
    except InputError:
        return show
