"""Working out the figures of a game's sheet and cards."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

from warodds.engine.workers import Progress
from warodds.game import Game
from warodds.publish.grids import LEFT_OUT, Grid
from warodds.publish.matrices import Matrix, grid_matrix
from warodds.questions import numbers
from warodds.questions.results import ExactOdds
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.views.cards import Chances, SheetGrid


def sheet_matrix(game: Game, grid: SheetGrid) -> Matrix:
    question = game.question(grid.question)
    return grid_matrix(Grid(question.answer(grid.inputs), question.measure()))


class CardFigures:
    """A column and its mirror on the defenders' cards are worked out once."""

    def __init__(self, game: Game, roster: Roster[Any], progress: Progress | None) -> None:
        self._game, self._roster, self._progress = game, roster, progress
        self._by_attacker = cache(self._worked_out)

    def column(self, chances: Chances, unit: Unit, opponents: Sequence[Unit]) -> list[str]:
        texts = self._by_attacker(chances._replace(suffered=False))
        return [texts[(other, unit) if chances.suffered else (unit, other)] for other in opponents]

    def _worked_out(self, chances: Chances) -> dict[tuple[Unit, Unit], str]:
        question = self._game.question(chances.question)
        measure = question.measure(chances.show)

        @cache
        def text(odds: ExactOdds | str) -> str:
            return LEFT_OUT if isinstance(odds, str) else numbers.percent(odds.estimate(measure), 0)

        units = {"roster": self._roster, "attacker": chances.attackers, "defender": chances.defenders}
        _, cells = question.tabulate(units | dict(chances.situation), self._progress)
        return dict(zip(product(chances.attackers, chances.defenders), map(text, cells), strict=True))
