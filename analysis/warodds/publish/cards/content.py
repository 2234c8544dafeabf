"""Working out the figures of a game's sheet and cards."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any

from warodds.engine.workers import Progress
from warodds.game import Game
from warodds.publish.grids import LEFT_OUT, Grid
from warodds.publish.matrices import Matrix, grid_matrix
from warodds.questions import numbers
from warodds.questions.measures import Mean
from warodds.questions.results import ExactOdds
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.views.cards import Chances, SheetGrid


def sheet_matrix(game: Game, grid: SheetGrid) -> Matrix:
    question = game.question(grid.question)
    return grid_matrix(Grid(question.answer(grid.inputs), question.measure()))


class CardFigures:
    """A sweep is worked out once, for all the figures that it gives and for their mirrors on the defenders' cards."""

    def __init__(self, game: Game, roster: Roster[Any], progress: Progress | None) -> None:
        self._game, self._roster, self._progress = game, roster, progress
        self._by_attacker, self._cells = cache(self._worked_out), lru_cache(maxsize=4)(self._tabulated)

    def column(self, chances: Chances, unit: Unit, opponents: Sequence[Unit]) -> list[str]:
        texts = self._by_attacker(chances._replace(suffered=False))
        return [texts[(other, unit) if chances.suffered else (unit, other)] for other in opponents]

    def _worked_out(self, chances: Chances) -> dict[tuple[Unit, Unit], str]:
        measure = self._game.question(chances.question).measure(chances.show)
        is_mean = isinstance(measure, Mean)

        @cache
        def text(odds: ExactOdds | str) -> str:
            if isinstance(odds, str):
                return LEFT_OUT
            figure = odds.estimate(measure)
            return numbers.short_average(figure) if is_mean else numbers.percent(figure, 0)

        cells = self._cells(chances._replace(show=""))
        return dict(zip(product(chances.attackers, chances.defenders), map(text, cells), strict=True))

    def _tabulated(self, chances: Chances) -> list[ExactOdds | str]:
        units = {"roster": self._roster, "attacker": chances.attackers, "defender": chances.defenders}
        return self._game.question(chances.question).tabulate(units | dict(chances.situation), self._progress)[1]
