"""What sheets and cards hold, and how it is worked out. Every figure is exact."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from warodds.engine import Question
from warodds.engine.results import ExactOdds
from warodds.engine.sampling import Progress
from warodds.games.rosters.roster import Roster
from warodds.games.rosters.units import Unit
from warodds.publish import numbers
from warodds.publish.grids import LEFT_OUT, Grid
from warodds.publish.matrices import Matrix, grid_matrix

Chances = Mapping[tuple[Unit, Unit], str]
"""By the unit whose card it is, and its opponent."""


class SheetGrid(NamedTuple):
    title: str
    matrix: Matrix


class Versus(NamedTuple):
    """One table on the card of each of `units`. `groups` has, under each title, the chances under each heading."""

    units: Sequence[Unit]
    opponents: Sequence[Unit]
    groups: Mapping[str, Mapping[str, Chances]]
    reading: str


def sheet_grid(title: str, question: Question, show: str | None = None, **inputs: object) -> SheetGrid:
    return SheetGrid(title, grid_matrix(Grid(question.answer(inputs), question.measure(show))))


def chances(
    question: Question,
    show: str,
    roster: Roster[Any],
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    progress: Progress | None,
    **situation: object,
) -> Chances:
    """For the attackers' cards."""
    if not attackers or not defenders:
        return {}
    measure = question.measure(show)

    @cache
    def text(odds: ExactOdds | None) -> str:
        return LEFT_OUT if odds is None else numbers.percent(odds.estimate(measure), 0)

    inputs = {"roster": roster, "attacker": attackers, "defender": defenders, **situation}
    _, cells = question.tabulate(inputs, progress)
    return dict(zip(product(attackers, defenders), map(text, cells), strict=True))


def suffered(attacks: Chances) -> Chances:
    """The same chances, for the defenders' cards."""
    return {(defender, attacker): text for (attacker, defender), text in attacks.items()}
