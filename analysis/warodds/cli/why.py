"""`why`. It imports the numerical libraries only once it runs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from warodds.cli.battles import BattleTool, Shown
from warodds.cli.progress import progress_bar
from warodds.game import Game
from warodds.questions.sampling import read_sampling

TABLES = ("units", "damage", "weapons", "rules", "rounds", "endings", "scenarios")


def _why(game: Game, inputs: Mapping[str, object], flags: Mapping[str, Any]) -> Shown:
    from warodds.balance.explaining.tool import explain
    from warodds.publish.why.printout import why_printout

    def chart() -> Any:
        from warodds.publish.why.chart import why_chart

        return why_chart(result)

    sampling = read_sampling(flags["trials"], None, flags["seed"], flags["workers"])
    with progress_bar("Fighting") as progress:
        result = explain(game, inputs, flags["budget"], flags["effort"], sampling, progress)
    return partial(why_printout, result, flags["show"]), chart


def _options() -> list[click.Parameter]:
    budget = "With no lists, the points of the armies.  [default: the Army's, or about six typical units]"
    show = f"Print one table whole: {', '.join(TABLES)}."
    return [
        click.Option(["--budget"], metavar="POINTS", help=budget),
        click.Option(["--show"], type=click.Choice(TABLES), metavar="TABLE", help=show),
    ]


why_group = BattleTool(
    "why",
    "Explain a matchup from many fights, or review the scenarios.",
    "It tells what each unit does, when the fight is decided, and what going first is worth. With no lists, legal "
    "armies fight their own mirrors. Each input takes one value.",
    "[--a LIST --b LIST] [OPTIONS]",
    _options,
    {
        "a": "Side A, as in '4 Trooper + Sergeant'.  [default: none, for a review of the scenarios]",
        "b": "Side B, likewise.",
        "destination": "Also draw the fights in a .svg, .png or .pdf file; with another ending, write it all there.",
    },
    _why,
).group
