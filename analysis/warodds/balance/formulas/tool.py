"""`formula`."""

from typing import Literal, Unpack

from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.formulas.derivation import derive_formula, priced_neighbours
from warodds.balance.formulas.fights import planned_fights
from warodds.balance.formulas.result import Formula, Reads
from warodds.balance.options import Options, PricingKeywords, read_options, read_points
from warodds.errors import InputError
from warodds.game import RosterSource
from warodds.questions.inputs import Choice
from warodds.questions.sampling import check_fights, read_option

SEED = 1
NEIGHBOURS = 300
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 40, 5000


def formula(
    roster: RosterSource,
    *,
    neighbours: int = NEIGHBOURS,
    step: float | None = None,
    reads: Literal["odds", "stats"] | None = None,
    **keywords: Unpack[PricingKeywords],
) -> Formula:
    """A points formula for units like the roster's. Its `apply` prices another roster.

    neighbours: how many units to invent and price. A quarter of them are kept back to test the formula.
    step: its points are rounded to multiples of this. By default that is 1, or finer if a unit is worth under 10.
    reads: `odds` builds it from a unit's mean damage and staying power, and `stats` from the columns alone. By default
        it is `odds` for a `TableBattle`, and for a `LineBattle` with weapons.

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
    source = _what_it_reads(reads, options)
    check_fights(round(fights := planned_fights(options, count)))
    with priced(roster, options, lambda work: work.prices() + fights) as pricing:
        return derive_formula(pricing, priced_neighbours(pricing, count), step, source)


def _what_it_reads(asked: str | None, options: Options) -> Reads:
    """Where a unit's row says all there is to it, a formula of stats is short enough, and needs no odds."""
    rules, has_tables = options.setup.rules, options.setup.tables is not None
    if asked is None:
        return Reads.ODDS if has_tables and (rules.has_weapons or rules.has_players) else Reads.STATS
    choice = Choice("", Reads)
    choice.name = "reads"
    reads: Reads = choice.read(asked)
    if reads == Reads.ODDS and not has_tables:
        raise InputError(
            f"reads: odds needs a TableBattle or a LineBattle, and {options.game.title} has a battle of its own. "
            "Give stats, or leave it out."
        )
    return reads
