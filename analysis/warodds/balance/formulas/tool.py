"""`formula`."""

from concurrent.futures import Executor
from typing import Literal

from warodds.balance.arguments import Scenarios, Setting, game_and_roster, options_among, priced
from warodds.balance.formulas.derivation import derive_formula
from warodds.balance.formulas.fights import planned_fights
from warodds.balance.formulas.result import Formula
from warodds.balance.options import read_options, read_points
from warodds.battles.inputs import BEST
from warodds.engine.workers import Progress
from warodds.game import Game, RosterSource
from warodds.questions.sampling import check_fights, read_option

SEED = 1
NEIGHBOURS = 300
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 40, 5000


def formula(
    roster: RosterSource,
    *,
    neighbours: int = NEIGHBOURS,
    step: float | None = None,
    game: Game | str | None = None,
    scenario: Scenarios | None = None,
    field: Literal["all", "enemies"] = "all",
    armies: Literal["auto", "pure", "mixed"] = "auto",
    tactics: str = BEST,
    skill: Literal["veteran", "novice"] | None = None,
    anchor: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **rulings: Setting,
) -> Formula:
    """A points formula for units like the roster's. Its `apply` prices another roster.

    neighbours: how many units to invent and price. A quarter of them are kept back to test the formula.
    step: its points are rounded to multiples of this. By default that is 1, or finer if a unit is worth under 10.

    The other arguments are those of `price`, but the seed is 1 by default, so that a roster keeps its formula.
    """
    given = options_among(locals())
    game, roster = game_and_roster(game, roster)
    count = read_option("neighbours", neighbours, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS)
    step, options = (
        None if step is None else read_points("step", step),
        read_options(game, roster, {"seed": SEED} | given),
    )
    check_fights(round(fights := planned_fights(options, count)))
    with priced(roster, options, lambda work: work.prices() + fights) as pricing:
        return derive_formula(pricing, count, step)
