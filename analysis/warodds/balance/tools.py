"""The tools that find prices, and compare or tune them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Unpack

from warodds.balance.arguments import check_columns, game_and_roster, given_in, priced
from warodds.balance.changes.lists import list_changes
from warodds.balance.changes.matchups import MatchupChanges
from warodds.balance.changes.players import following, smallest_change
from warodds.balance.changes.prices import inherited_doctrines, option_changes, price_changes
from warodds.balance.list_search import find_lists
from warodds.balance.matchups import patterns
from warodds.balance.matchups.factions import faction_rows
from warodds.balance.matchups.field_scores import field_scores, scores_at_fair_points
from warodds.balance.matchups.free_extras import free_extra_rows
from warodds.balance.matchups.scores import NO_MATCHUPS, fair_matchups, play_matchups
from warodds.balance.matchups.standings import standings
from warodds.balance.options import PricingKeywords, read_options, read_points
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.summaries import basis_of, price_rows, trust_columns, variant_rows
from warodds.balance.prices.variants import price_variants
from warodds.balance.results import Balance, Difference, Prices, Tuning, are_mispriced, frame
from warodds.balance.teams.replies import thoroughness
from warodds.balance.teams.result import Lists, lists_of
from warodds.balance.teams.search import search_teams
from warodds.balance.tuning.search import Tuner, locked_stats
from warodds.balance.tuning.stat_values import stat_values as measure_stat_values
from warodds.balance.tuning.upgrades import Upgrades
from warodds.balance.workload import FACTIONS_SEARCHED, Workload
from warodds.errors import InputError, Problem, RosterError, listed
from warodds.game import Game, RosterSource
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

CHECK_SEED = 1
TUNING_TOLERANCE = 0.05


def balance(
    roster: RosterSource,
    *,
    combinations: str | Iterable[str] = (),
    stat_values: bool = False,
    every_matchup: bool = False,
    every_faction: bool = False,
    **keywords: Unpack[PricingKeywords],
) -> Balance:
    """Fair points with all that a designer needs to judge them: matchups, ranges, mixed teams and patterns.

    combinations: names such as `Warriors with Spears and Banner`, to price beside the options.
    stat_values: whether to find what +1 in each stat and each special rule are worth, which takes longer.
    every_matchup: whether a long roster too has its matchups played, and all that follows from them.
    every_faction: whether a long roster too has teams searched for in every faction, and not only the strongest.

    The other keywords are in `PricingKeywords`.
    """
    game, roster = game_and_roster(keywords.get("game"), roster)
    asked = {"stat_values": stat_values, "every_matchup": every_matchup, "every_faction": every_faction}
    return balance_and_lists(game, _with_combinations(roster, combinations), given_in(keywords), **asked)[0]


def balance_and_lists(
    game: Game,
    roster: Roster[Any],
    given: Mapping[str, Any],
    *,
    stat_values: bool = False,
    every_matchup: bool = False,
    every_faction: bool = False,
    with_lists: bool = False,
) -> tuple[Balance, Lists | None]:
    """The lists come of the same search as the teams, which is shorter than that of `lists`."""

    def fights(work: Workload) -> float:
        usual = work.balance(stat_values=stat_values, every_matchup=every_matchup, every_faction=every_faction)
        return usual + with_lists * work.picks(1, every_faction=every_faction)

    with priced(roster, read_options(game, roster, given), fights) as pricing:
        upgrades = Upgrades(pricing)
        ranked = standings(pricing, pricing.listed_points, "standings")
        searched = list(ranked)[: None if every_faction else FACTIONS_SEARCHED]
        teams = search_teams(pricing, upgrades, pricing.options.budget, searched or None)  # it may refuse the budget
        variants, rows = price_variants(pricing), price_rows(pricing)
        for unit in pricing.priced:
            rows[unit] |= trust_columns(pricing, unit, variants)
        own = fair = NO_MATCHUPS
        factions = {}
        if every_matchup or not pricing.is_long:
            own = play_matchups(pricing, pricing.listed_points, "matchups")
            is_listed = any(unit.points is not None for unit in pricing.priced)
            fair = fair_matchups(pricing) if is_listed else own
            factions = faction_rows(own, pricing.listed_points[pricing.fighters])
            scores = (
                field_scores(pricing, pricing.listed_points, "scores", own)
                if is_listed
                else scores_at_fair_points(pricing, own)
            )
            for row, unit in enumerate(pricing.priced):
                rows[unit] |= scores.columns(row)
        result = Balance(
            basis=basis_of(pricing),
            units=frame("units", rows.values()),
            options=frame("options", upgrades.rows().values()),
            variants=frame("variants", variant_rows(pricing, variants)),
            matchups=frame("matchups", own.rows()),
            fair_matchups=frame("matchups", fair.rows()),
            lopsided=frame("matchups", patterns.lopsided(pricing, fair)),
            cycles=frame("cycles", patterns.cycles(pricing, fair)),
            dominated=frame("dominated", patterns.dominated(pricing, own)),
            budget=teams.budget,
            teams=frame("teams", teams.teams),
            commanders=frame("commanders", teams.leaders),
            factions=frame("factions", (row | teams.head_to_head.get(pair, {}) for pair, row in factions.items())),
            stat_values=frame("stat_values", measure_stat_values(pricing) if stat_values else []),
            standings=frame("standings", ranked.values()),
            factions_not_searched=len(ranked) - len(searched),
            free_extras=frame("free_extras", free_extra_rows(pricing)),
        )
        return result, lists_of(teams.contest, thoroughness(pricing.options)) if with_lists and teams.contest else None


def price(
    roster: RosterSource,
    *,
    combinations: str | Iterable[str] = (),
    **keywords: Unpack[PricingKeywords],
) -> Prices:
    """The fair points and verdicts of `balance`, and nothing else.

    roster: a roster, a file, a DataFrame, or the name of a bundled roster.
    combinations: names such as `Warriors with Spears and Banner`, to price beside the options.

    The keywords are in `PricingKeywords`.
    """
    game, roster = game_and_roster(keywords.get("game"), roster)
    return _prices(game, _with_combinations(roster, combinations), given_in(keywords))


def check(
    roster: RosterSource,
    **keywords: Unpack[PricingKeywords],
) -> Prices:
    """`price`, with seed 1 by default, so that a build cannot pass one day and fail the next. See `flagged`."""
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    if all(unit.points is None for unit in roster):
        raise InputError(f"{roster}: it has no points to check. Give it some with rebalance.")
    check_columns(roster)
    if skipped := _skipped_options(roster):
        raise RosterError([each._replace(remedy=f"{each.remedy} So the list cannot be checked.") for each in skipped])
    prices = _prices(game, roster, {"seed": CHECK_SEED} | given)
    if prices.units["verdict"].isin(["priced", "unpriced"]).all() and not are_mispriced(prices.units).any():
        reasons = " ".join(f"{row.name}: {row.reason}" for row in prices.units.dropna(subset="reason")[:3].itertuples())
        raise InputError(f"{roster}: no unit that has points can be priced, so nothing was checked. {reasons}")
    return prices


def tune(
    roster: RosterSource,
    unit: str,
    *,
    points: float | None = None,
    lock: str | Iterable[str] | None = None,
    **keywords: Unpack[PricingKeywords],
) -> Tuning:
    """The smallest changes of stats that make a unit worth a price.

    unit: its name.
    points: what it should be worth. By default, its own points.
    lock: the stats to keep as they are.

    The other keywords are in `PricingKeywords`, but the tolerance is 5% by default.
    """
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    chosen, settings = roster[unit], read_options(game, roster, {"tolerance": TUNING_TOLERANCE} | given)
    if chosen.listing.option:
        raise InputError(f"unit: {chosen} is an option, whose changes are in its own row. Tune {chosen.base_unit}.")
    if points is None and not chosen.points:
        raise InputError(f"points: {chosen} has none in {roster}. Say what it should be worth.")
    if settings.anchor == chosen.name:
        raise InputError(f"anchor: {chosen} would be worth its points whatever its stats. Choose another unit.")
    target, locked = (
        read_points("points", chosen.points if points is None else points),
        locked_stats(chosen, lock or ()),
    )
    check_columns(roster)
    _check_priced(chosen, chosen.why_it_cannot_fight())
    if unplayed := chosen.listing.unplayed:
        raise InputError(f"unit: {chosen} cannot be tuned while {listed(unplayed, 'and')} is not played.")
    with priced(roster, settings, Workload.tuning) as pricing:
        _check_priced(chosen, pricing.reasons[chosen])
        tuner, fair = Tuner(pricing, chosen, target, locked), float(pricing.prices.fair[pricing.kind_of[chosen]])
        suggestions = frame("suggestions", tuner.suggestions())
    return Tuning(basis_of(pricing), chosen.name, target, fair, tuner.already_fits, locked, suggestions)


def diff(
    old: RosterSource,
    new: "RosterSource | None" = None,
    *,
    new_game: Game | None = None,
    every_matchup: bool = False,
    lists: bool = False,
    **keywords: Unpack[PricingKeywords],
) -> Difference:
    """What an edit, a house rule or a change of ruling does to prices, matchups and factions.

    new: the edited roster. By default it is `old` again.
    new_game: the game after the change, such as `game.with_rules(...)`. By default it is `game`.
    every_matchup: whether a long roster too has its matchups and factions compared.
    lists: whether to find which units enter or leave the strong lists, which takes several times as long.

    The other keywords are in `PricingKeywords`. A ruling given as a pair, `(old, new)`, changes too.
    """
    given = given_in(keywords)
    game, old = game_and_roster(keywords.get("game") or (new_game and new_game.original), old)
    new_game, new = game_and_roster(new_game or game, old if new is None else new)
    if game.name != new_game.name:
        raise InputError(f"new_game: it is {new_game.name}, but the old game is {game.name}. Give two of one game.")
    earlier, later = _before_and_after(game, given)
    first = read_options(game, old, earlier)
    anchor = first.anchor if first.army_points and first.anchor in new else None  # it also sets the armies' size
    second = read_options(new_game, new, later | {"seed": first.seed, "anchor": anchor})
    first, second = (replace(each, mixed=first.mixed or second.mixed) for each in (first, second))

    def fights(work: Workload) -> float:
        return work.scored_prices(every_matchup=every_matchup) + (work.lists() - work.prices() if lists else 0)

    later_fights = fights(Workload(new, second))
    with priced(old, first, lambda work: fights(work) + later_fights) as before:
        second = following(first, second)
        runner = replace(before.runner, setup=second.setup)
        after = Pricing(new, second, runner, inherited_doctrines(before, new, second.setup))
        units = price_changes(before, after)
        has_matchups = every_matchup or not (before.is_long or after.is_long)
        matchups = MatchupChanges(before, after, units) if has_matchups else None
        options = frame("option_changes", option_changes(before, after, units))
        picks = frame("list_changes", _list_changes(before, after) if lists else [])
    tables = frame("price_changes", units), frame("matchup_changes", matchups.of_units() if matchups else [])
    factions = frame("matchup_changes", matchups.of_factions() if matchups else [])
    bases, smallest = (basis_of(before), basis_of(after)), smallest_change(before, after)
    return Difference(*bases, *tables, options=options, factions=factions, smallest_change=smallest, lists=picks)


def _list_changes(before: Pricing, after: Pricing) -> Iterator[dict[str, Any]]:
    """Both have the old roster's budget."""
    old = find_lists(before, Upgrades(before), with_pairs=False)
    return list_changes(old.units, find_lists(after, Upgrades(after), with_pairs=False, budget=old.budget).units)


def _with_combinations(roster: Roster[Any], names: str | Iterable[str]) -> Roster[Any]:
    units = [roster[name] for name in ([names] if isinstance(names, str) else names)]
    for unit in (each for each in units if not each.listing.option):
        raise InputError(f"combination: {unit} is a plain unit. Name its options too, as in '{unit} with A and B'.")
    return roster.including(units)


def _prices(game: Game, roster: Roster[Any], given: Mapping[str, Any]) -> Prices:
    with priced(roster, read_options(game, roster, given), Workload.prices) as pricing:
        options = frame("options", Upgrades(pricing).rows().values())
        return Prices(basis_of(pricing), frame("prices", price_rows(pricing).values()), options=options)


def _skipped_options(roster: Roster[Any]) -> list[Problem]:
    """The problems of those rows in the table of options that gave no option."""
    read = {(line.table.source, line.table.sheet.name, line.number) for line in roster.origin.option_lines.values()}
    tables = (table for table in roster.origin.tables if table.form.name == "options")
    rows = {(each.source, each.sheet.name, row) for each in tables for row in each.sheet.rows if row > each.number}
    return [each for each in roster.problems if (each.file, each.sheet, each.row) in rows - read]


def _check_priced(unit: Unit, reason: str | None) -> None:
    if reason:
        raise InputError(f"unit: {unit} cannot be priced, so it cannot be tuned. {reason}")


def _before_and_after(game: Game, options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    earlier, later = dict(options), dict(options)
    for name in options.keys() & game.battle_rules.settings.keys():
        values = options[name].split(",") if isinstance(options[name], str) else options[name]
        if isinstance(values, list | tuple):
            if len(values) not in (1, 2):
                raise InputError(f"{name}: give one value for both rosters, or two for the old and the new.")
            earlier[name], later[name] = values[0], values[-1]
    return earlier, later
