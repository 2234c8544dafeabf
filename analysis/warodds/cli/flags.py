"""A question's inputs as flags, and the options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from warodds.battles.teams import TeamInput
from warodds.cli.overwriting import force_option
from warodds.files import check_output
from warodds.language import ENGLISH, LANGUAGES
from warodds.publish.words import value_text
from warodds.questions.inputs import Bounded, Choice, Input, YesNo, sentence_case
from warodds.questions.measures import mean_steps
from warodds.questions.outcomes import STEPS
from warodds.questions.question import Question
from warodds.questions.sampling import DEFAULT_TRIALS
from warodds.rosters.by_name import RosterFile, RosterInputs, RosterOption, TableFile, UnitName

FORMATS = ("table", "json", "csv", "markdown", "latex", "xlsx")
UNITS = "Units by name (flags override what a roster fills in)"


class InputOption(click.Option):
    """Values stay text here: the engine reads them, so its errors are the same from Python."""

    def __init__(self, declared: Input[Any]) -> None:
        self.declared = declared
        flags = [f"--{name.replace('_', '-')}" for name in (declared.name, *declared.aliases)]
        alone: dict[str, Any] = {"is_flag": False, "flag_value": "yes"} if isinstance(declared, YesNo) else {}
        super().__init__(
            [*flags, declared.name], multiple=True, metavar=_metavar(declared), help=_help(declared), **alone
        )

    @property
    def section(self) -> str:
        if isinstance(self.declared, UnitName | RosterFile | RosterOption | TableFile):
            return UNITS
        return "Rulings" if self.declared.is_ruling else "Inputs"


class QuestionCommand(click.Command):
    """It calls `run(inputs, **options)`. Its help lists inputs, units, rulings and outcomes apart.

    A user's input may be older than an option of the same name. The input then has the flag, and the option keeps its
    default.
    """

    def __init__(
        self, question: Question, options: list[click.Parameter], run: Callable[..., None], **settings: Any
    ) -> None:
        self.question, self._run = question, run
        inputs = [InputOption(declared) for declared in question.inputs.declared.values()]
        taken = {spelling for each in inputs for spelling in (each.name, *each.opts)}
        self._displaced = [option for option in options if taken & {option.name, *option.opts}]
        kept = [option for option in options if option not in self._displaced]
        super().__init__(question.name, params=[*inputs, *kept], short_help=question.summary, **settings)

    def invoke(self, ctx: click.Context) -> None:
        """Click handles flags in the order typed, which sweeps keep. A repeated flag is a list."""
        declared = self.question.inputs.declared
        typed = {name: values for name, values in ctx.params.items() if name in declared and values}
        inputs = {name: values[0] if len(values) == 1 else list(values) for name, values in typed.items()}
        options = {name: value for name, value in ctx.params.items() if name not in declared}
        defaults = click.Command(None, params=self._displaced).make_context(None, []).params
        self._run(inputs, **options, **defaults)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Inputs": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                section = parameter.section if isinstance(parameter, InputOption) else "Options"
                sections.setdefault(section, []).append(record)
        if outcomes := self.outcome_records():
            sections["Outcomes"] = outcomes
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(sorted(records) if title == UNITS else records, col_max=34)

    def outcome_records(self) -> list[tuple[str, str]]:
        records = [(outcome.name, outcome.description) for outcome in self.question.outcomes]
        if mean_steps(self.question.outcomes, self.question.procedure, STEPS.name):
            records.append((STEPS.name, f"{STEPS.meaning}: only their average, with --show"))
        return records


def _metavar(declared: Input[Any]) -> str:
    if isinstance(declared, Bounded):
        return f"{declared.lowest}..{declared.highest}"
    kinds = (
        (YesNo, "[yes|no]"),
        (Choice, "CHOICE"),
        (UnitName, "NAME"),
        (RosterFile, "FILE"),
        (TableFile, "FILE"),
        (RosterOption, "NAME"),
        (TeamInput, "LIST"),
    )
    return next((metavar for kind, metavar in kinds if isinstance(declared, kind)), "TEXT")


def _help(declared: Input[Any]) -> str:
    allowed = f" Give {declared.allowed}." if _metavar(declared) in ("CHOICE", "LIST", "TEXT") else ""
    if declared.default is None:
        default = "required" if declared.required else "default: none"
    else:
        default = f"default: {value_text(declared.plain(declared.default))}"
    return f"{sentence_case(declared.meaning)}.{allowed}  [{default}]"


def format_options(*, to_file: bool = True) -> list[click.Parameter]:
    """`deliver` reads these. A command that has its own -o can only print."""
    default = "by FILE's ending, or table" if to_file else "table"
    how = click.Option(["--format"], type=click.Choice(FORMATS), help=f"How to print.  [default: {default}]")
    where = click.Option(
        ["-o", "--output", "destination"],
        type=Path,
        metavar="FILE",
        callback=checked_output,
        help="Write the result here.",
    )
    return [how, where, force_option()] if to_file else [how]


def checked_output(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path:
        check_output(path)
    return path


def language_option() -> click.Option:
    text = f"The language of the words and figures.  [default: {ENGLISH}]"
    return click.Option(["--lang"], type=click.Choice(LANGUAGES, case_sensitive=False), default=ENGLISH, help=text)


def chart_options() -> list[click.Parameter]:
    kinds = "distribution, bars, heatmap or lines.  [default: the first of those that suits the sweep]"
    return [
        click.Option(["--kind"], metavar="KIND", help=kinds),
        click.Option(["--at-least"], is_flag=True, help="In a distribution, the chance of each value or more."),
        *look_options(),
        language_option(),
    ]


def look_options() -> list[click.Parameter]:
    return [
        click.Option(["--title"], metavar="TEXT", help="In place of the title that is built from the inputs."),
        click.Option(["--theme"], metavar="NAME", help="screen, dark, or print for greyscale.  [default: screen]"),
        click.Option(["--width"], metavar="LENGTH", help="As in 85mm, 12cm or 3.5in.  [default: to fit]"),
        click.Option(["--height"], metavar="LENGTH", help="Likewise.  [default: to fit]"),
        click.Option(["--dpi"], metavar="N", help="Dots to the inch of a PNG.  [default: 150]"),
    ]


def roster_options() -> list[click.Parameter]:
    return [
        click.Option([f"--{name}"], metavar=_metavar(declared), help=f"{sentence_case(declared.meaning)}.")
        for name, declared in RosterInputs.declared.items()
    ]


def hidden_option() -> click.Option:
    text = "Whether to publish what a workbook has in hidden rows or sheets.  [default: stop, and ask]"
    return click.Option(["--hidden"], type=click.Choice(["include", "omit"], case_sensitive=False), help=text)


def sampling_options(default_trials: int = DEFAULT_TRIALS) -> list[click.Parameter]:
    return [
        click.Option(["--trials"], metavar="N", help=f"Trials for each cell.  [default: {default_trials:,}]"),
        click.Option(["--seed"], metavar="N", help="Repeat a run.  [default: one is chosen and reported]"),
        click.Option(["--workers"], metavar="N", help="Threads; they never change the counts.  [default: all cores]"),
    ]


def answer_options(question: Question) -> list[click.Parameter]:
    return [
        click.Option(
            ["--show"],
            metavar="WHAT",
            help="The figure to show: OUTCOME=VALUE or 'OUTCOME>=VALUE' for a chance; a yes/no outcome alone for its "
            f"chance, or a count alone for its average.  [default: {question.headline.measure}]",
        ),
        click.Option(
            ["--given"], metavar="WHAT", multiple=True, help="Assume that OUTCOME=VALUE or 'OUTCOME>=VALUE' holds."
        ),
        click.Option(
            ["--simulate"],
            is_flag=True,
            hidden=not question.has_exact_form,
            help="Roll the dice, in place of working the odds out exactly.",
        ),
        click.Option(
            ["--precision"],
            metavar="P",
            help="In place of --trials, run until every 95% interval is within P either way, as in 0.001.",
        ),
        *sampling_options(question.default_trials),
    ]
