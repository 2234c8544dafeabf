"""`lists`: a roster as competitive players will see it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Unpack

from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.options import Options, PricingKeywords, read_options
from warodds.balance.prices.pricing import Pricing
from warodds.balance.teams.competition import FOR_LISTS, compete, replies_to
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.replies import thoroughness
from warodds.balance.teams.result import Lists, lists_of
from warodds.balance.teams.search import Contest
from warodds.balance.tuning.upgrades import Upgrades
from warodds.balance.workload import Workload, strongest_factions
from warodds.battles.teams import Team
from warodds.errors import InputError
from warodds.game import RosterSource
from warodds.rosters.roster import Roster


def lists(
    roster: RosterSource,
    *,
    against: str | Mapping[str, int] | None = None,
    every_faction: bool = False,
    **keywords: Unpack[PricingKeywords],
) -> Lists:
    """The strongest legal lists, the mix of them that nothing beats, and the units and pairs that they rest on.

    against: a team, as in `"4 Tiger + Barrage 4-4"`, to find the best replies to in place of the mix.
    every_faction: whether a long roster too is searched in every faction, and not only the strongest.

    The other keywords are in `PricingKeywords`. Lists cost the roster's own points.
    """
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    if "tolerance" in given:
        raise InputError("tolerance: lists judges no prices. Leave it out.")
    options = read_options(game, roster, given)
    enemy = None if against is None else _typed_team(roster, options, against)
    with priced(roster, options, partial(Workload.lists, every_faction=every_faction)) as pricing:
        return find_lists(pricing, Upgrades(pricing), enemy, every_faction=every_faction)


def find_lists(
    pricing: Pricing,
    upgrades: Upgrades,
    enemy: Team[Any] | None = None,
    *,
    every_faction: bool = False,
    with_pairs: bool = True,
    budget: float | None = None,
) -> Lists:
    """With no budget and no `Army`, replies may cost what the `enemy` does."""
    options, roster = pricing.options, pricing.roster
    if not pricing.priced:
        raise InputError(f"{roster}: no unit can be priced. {roster.units[0]}: {pricing.reasons[roster.units[0]]}")
    budget, guests = options.budget or budget, enemy.kinds if enemy else ()
    market = Market(pricing, upgrades, budget, guests=guests)
    rows = tuple(sorted(map(market.units.index, enemy or ())))
    if enemy and not (budget or (options.army and options.army.points)) and market.points[list(rows)].all():
        market = Market(pricing, upgrades, enemy.points or market.cost(rows), guests=guests)
    if not (stocks := market.factions(None if every_faction else strongest_factions(pricing, pricing.listed_points))):
        raise InputError(f"{roster}: no legal list of {market.budget:g} points has an opponent. Give another budget.")
    depths = FOR_LISTS.times(thoroughness(options))
    outcome = replies_to(market, stocks, rows, 2 * depths.replies) if enemy else compete(market, stocks, depths)
    scores = FinalScores(market, options.trials, outcome.mix if enemy else None)
    contest = Contest(market, stocks, outcome, scores)
    return lists_of(contest, depths.replies, against=str(enemy) if enemy else None, with_pairs=with_pairs)


def _typed_team(roster: Roster[Any], options: Options, typed: object) -> Team[Any]:
    """It is read as `odds` reads a side, and must be one that each scenario can field."""
    inputs = options.setup.rules.inputs
    reader = inputs.declared["b"].within({"roster": roster})
    reader.name = "against"
    if reader.several(typed) is not None:
        raise InputError("against: give one list here. Several values make a sweep.")
    team: Team[Any] = reader.read(typed)
    for scenario in options.setup.scenario_named.values():
        inputs({"roster": roster, "a": team, "b": team, "scenario": scenario})
    return team
