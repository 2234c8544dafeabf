"""`formula`."""

from typing import Unpack

from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.formulas.derivation import derive_formula
from warodds.balance.formulas.fights import planned_fights
from warodds.balance.formulas.result import Formula
from warodds.balance.options import PricingKeywords, read_options, read_points
from warodds.errors import InputError
from warodds.game import RosterSource
from warodds.questions.sampling import check_fights, read_option

SEED = 1
NEIGHBOURS = 300
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 40, 5000


def formula(
    roster: RosterSource,
    *,
    neighbours: int = NEIGHBOURS,
    step: float | None = None,
    **keywords: Unpack[PricingKeywords],
) -> Formula:
    """A points formula for units like the roster's. Its `apply` prices another roster.

    neighbours: how many units to invent and price. A quarter of them are kept back to test the formula.
    step: its points are rounded to multiples of this. By default that is 1, or finer if a unit is worth under 10.

    The other keywords are in `PricingKeywords`, but the seed is 1 by default, so that a roster keeps its formula.
    """
    if "tolerance" in keywords:
        raise InputError("tolerance: formula judges no prices. Leave it out.")
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    count = read_option("neighbours", neighbours, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS)
    step, options = (
        None if step is None else read_points("step", step),
        read_options(game, roster, {"seed": SEED} | given),
    )
    check_fights(round(fights := planned_fights(options, count)))
    with priced(roster, options, lambda work: work.prices() + fights) as pricing:
        return derive_formula(pricing, count, step)
