"""The PDF: each sheet on a page of its own, and cards in two columns, framed for cutting out."""

import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from reportlab.lib.colors import white
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    KeepInFrame,
    KeepTogether,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Spacer,
)

from warodds.engine.workers import Progress
from warodds.errors import InputError
from warodds.game import Game
from warodds.language import language, say
from warodds.publish.captions import rulings_line
from warodds.publish.cards.content import CardFigures, sheet_matrix
from warodds.publish.cards.typesetting import (
    FONT,
    HEADING,
    RULE,
    SMALL,
    STRIPE,
    TITLE,
    grid_table,
    table,
    text_width,
    words,
)
from warodds.publish.grids import LEFT_OUT
from warodds.publish.profiles import list_lines, profile_lines
from warodds.publish.words import value_text
from warodds.questions.question import Question
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.version import __version__
from warodds.views.cards import Chances, Versus

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN, GUTTER, INSET = 12 * mm, 6 * mm, 3
LEAST_COLUMN, LEAST_NAMES = 24, 60
MOST_UNITS = 150
LONGEST_REPEAT = 120
"""Letters of a name in the headings that repeat in each column. The top of the card has it whole."""


def cards_pdf(
    rosters: Sequence[Roster[Any]], games: Mapping[str, Game], paper: str, progress: Progress | None = None
) -> bytes:
    """The same rosters always give the same bytes."""
    for roster in rosters:
        tables = games[roster.game].views.card_tables(roster)
        if any(len(each.opponents) > MOST_UNITS for each in tables):
            raise InputError(f"{roster}: it has {len(roster)} units, and cards take {MOST_UNITS}. Split it by faction.")
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    column = (width - GUTTER) / 2
    story: list[Any] = []
    for roster in rosters:
        game = games[roster.game]
        pages = {"sheet": [_sheet(game, width, height)]} if game.views.sheet() else {}
        for template, content in (pages | {"cards": list(_cards(game, roster, column, progress))}).items():
            story += [NextPageTemplate(template), PageBreak(), *content] if story else content
    file = io.BytesIO()
    about = {"title": say("Odds cards"), "author": "", "creator": "warodds", "subject": "", "lang": language()}
    document = BaseDocTemplate(file, pagesize=PAPERS[paper], invariant=True, initialFontName=FONT, **about)
    columns = [Frame(MARGIN + left, MARGIN, column, height, 0, 0, 0, 0) for left in (0, column + GUTTER)]
    templates = [
        PageTemplate("sheet", [Frame(MARGIN, MARGIN, width, height, 0, 0, 0, 0)]),
        PageTemplate("cards", columns),
    ]
    document.addPageTemplates(templates if games[rosters[0].game].views.sheet() else templates[::-1])
    document.build(story)
    return file.getvalue()


def questions_shown(game: Game, roster: Roster[Any]) -> list[Question]:
    tables = game.views.card_tables(roster)
    columns = (chances for table in tables for group in table.groups.values() for chances in group.values())
    names = [*(each.question for each in columns), *(grid.question for grid in game.views.sheet())]
    return list(map(game.question, dict.fromkeys(names)))


def _method(questions: Sequence[Question], game: Game) -> str:
    rulings = {
        name: each for question in questions for name, each in question.inputs.declared.items() if each.is_ruling
    }
    in_force = {name: ruling.plain(ruling.default) for name, ruling in rulings.items()}
    return f"{rulings_line(in_force, rulings, game.battle.house_rules)} {say('Exact.')} warodds {__version__}".strip()


def _sheet(game: Game, width: float, height: float) -> Any:
    plan, column = game.views.sheet(), (width - GUTTER) / 2
    grids = [grid_table(grid.title, sheet_matrix(game, grid), column) for grid in plan]
    rows = [[left, "", right] for left, right in zip_longest(grids[::2], grids[1::2], fillvalue="")]
    spacing: list[Any] = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")]
    spacing += [("BOTTOMPADDING", (0, 0), (-1, -1), 14), ("VALIGN", (0, 0), (-1, -1), "BOTTOM")]
    title = words(say("{game}: the odds", game=game.title), TITLE, bold=True)
    method = _method([game.question(grid.question) for grid in plan], game)
    footer = say("No other modifier applies. Darker is likelier.") + f" {method}"
    page = [title, Spacer(0, 12), table(rows, [column, GUTTER, column], spacing), words(footer, SMALL)]
    return KeepInFrame(width, height, page, mode="shrink")


def _cards(game: Game, roster: Roster[Any], width: float, progress: Progress | None) -> Iterator[Any]:
    every_table, figures = game.views.card_tables(roster), CardFigures(game, roster, progress)
    method = f"{say(roster.provenance)} {_method(questions_shown(game, roster), game)}".strip()
    for unit in roster:
        own = [_filled(unit, each, figures) for each in every_table if unit in each.units]
        own = [each for each in own if each.opponents and each.groups]
        cost = None if unit.points is None else say("points: {points}", points=value_text(unit.points))
        about = [" \N{MIDDLE DOT} ".join(filter(None, [unit.faction, cost])), *profile_lines(game, unit)]
        about += list_lines(roster, unit)
        head = [words(unit.name, HEADING + 1, bold=True), *(words(line) for line in about if line)]
        has_dash = any(
            each.keeps_empty_columns or any(LEFT_OUT in texts for texts in _texts(unit, each, figures)) for each in own
        )
        readings = [*dict.fromkeys(each.reading for each in own), *[say("A dash: no attack reaches.")] * has_dash]
        foot = " ".join([*readings, method])
        tables = (_versus_table(unit, each, figures, width) for each in own)
        yield KeepTogether([_boxed(head, width, "ABOVE"), *tables, _boxed([words(foot, SMALL)], width, "BELOW")])
        yield Spacer(0, GUTTER / 2)


def _filled(unit: Unit, versus: Versus, figures: CardFigures) -> Versus:
    """As it is on this unit's card: without the unit's own row, nor any columns of dashes that it does not keep."""
    opponents = [other for other in versus.opponents if other is not unit]

    def is_kept(chances: Chances) -> bool:
        return versus.keeps_empty_columns or set(figures.column(chances, unit, opponents)) != {LEFT_OUT}

    groups = {
        title: kept
        for title, group in versus.groups.items()
        if (kept := {heading: chances for heading, chances in group.items() if is_kept(chances)})
    }
    return versus._replace(opponents=opponents, groups=groups)


def _texts(unit: Unit, versus: Versus, figures: CardFigures) -> list[list[str]]:
    """By column."""
    return [figures.column(each, unit, versus.opponents) for group in versus.groups.values() for each in group.values()]


def _sides() -> list[Any]:
    return [
        *(("LINEBEFORE", (0, 0), (0, -1), 0.5, RULE), ("LINEAFTER", (-1, 0), (-1, -1), 0.5, RULE)),
        ("LEFTPADDING", (0, 0), (0, -1), INSET),
    ]


def _boxed(content: Sequence[Any], width: float, closed: str) -> Any:
    """A box that is longer than a column runs on into the next."""
    padding = [(f"{side}PADDING", (0, 0), (-1, -1), INSET) for side in ("TOP", "BOTTOM", "RIGHT")]
    return table(
        [[content]], [width], [*_sides(), *padding, (f"LINE{closed}", (0, 0), (-1, -1), 0.5, RULE)], splitInRow=1
    )


def _versus_table(unit: Unit, versus: Versus, figures: CardFigures, width: float) -> Any:
    """If it runs on into the next column, its headings repeat there, with the unit's name."""
    columns = [(heading, chances) for group in versus.groups.values() for heading, chances in group.items()]
    name = unit.name[:LONGEST_REPEAT] + "\N{HORIZONTAL ELLIPSIS}" * (len(unit.name) > LONGEST_REPEAT)
    titles: list[Any] = [words(say("{name} against", name=name), SMALL)]
    commands: list[Any] = [("SPAN", (0, 0), (0, 1)), ("LINEBELOW", (0, 1), (-1, 1), 0.5, RULE)]
    for title, group in versus.groups.items():
        first, last = len(titles), len(titles) + len(group) - 1
        commands += [("SPAN", (first, 0), (last, 0)), ("LINEBEFORE", (first, 0), (first, -1), 0.25, RULE)]
        titles += [words(title, SMALL, bold=True, centred=True), *[""] * (len(group) - 1)]
    headings = ["", *(words(heading, SMALL, centred=True) for heading, _ in columns)]
    texts = zip(*_texts(unit, versus, figures), strict=True)
    rows: list[list[Any]] = [[words(other.name), *own] for other, own in zip(versus.opponents, texts, strict=True)]
    widths = [_column_width(heading, [row[place] for row in rows]) for place, (heading, _) in enumerate(columns, 1)]
    spare = min((width - LEAST_NAMES - 20 - sum(widths)) / len(widths), 16)
    widths = [each + max(spare, 0) for each in widths]
    commands += [("ROWBACKGROUNDS", (0, 2), (-1, -1), [white, STRIPE]), ("LINEABOVE", (0, 0), (-1, 0), 0.25, RULE)]
    return table(
        [titles, headings, *rows], [width - sum(widths), *widths], [*_sides(), *commands], repeatRows=2, splitInRow=1
    )


def _column_width(heading: str, figures: Sequence[str]) -> float:
    longest_word = max(text_width(word, SMALL) for word in heading.split())
    return max(longest_word, *map(text_width, figures), LEAST_COLUMN - 6) + 3
