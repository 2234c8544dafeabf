"""`even`. It imports the numerical libraries only once it runs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from warodds.cli.battles import BattleTool, Shown
from warodds.cli.progress import progress_bar
from warodds.game import Game


def _even(game: Game, inputs: Mapping[str, object], flags: Mapping[str, Any]) -> Shown:
    from warodds.balance.even_fights.tool import even_sampling, find_even_fight
    from warodds.publish.balance.even_fights import even_printout

    def chart() -> Any:
        from warodds.publish.balance.even_chart import even_chart

        return even_chart(result)

    sampling, vary = (
        even_sampling(game, flags["effort"], flags["trials"], flags["seed"], flags["workers"]),
        flags["vary"],
    )
    with progress_bar("Fighting") as progress:
        result = find_even_fight(game, vary[0] if len(vary) == 1 else vary, inputs, sampling, progress)
    return partial(even_printout, result), chart


even_group = BattleTool(
    "even",
    "Find how many of a unit side B needs for an even fight.",
    "It gives side B's score, which is its wins plus half the draws, for the counts around the one nearest to 50%. "
    "Each input takes one value.",
    "--a LIST [--b LIST] --vary UNIT [OPTIONS]",
    lambda: [
        click.Option(
            ["--vary"], metavar="UNIT", multiple=True, required=True, help="The unit whose count on side B is sought."
        )
    ],
    {
        "b": "The rest of side B. A count of the unit in --vary is only a first guess.  [default: no other units]",
        "destination": "Also draw the scores in a .svg, .png or .pdf file; with another ending, write it all there.",
    },
    _even,
).group
