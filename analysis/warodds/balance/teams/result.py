"""What `lists` gives back, and how its tables are made from a competition."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from warodds.balance.fighting.draws import Real
from warodds.balance.fighting.uncertainty import resampled, score_columns
from warodds.balance.prices.summaries import basis_of
from warodds.balance.results import Basis, frame
from warodds.balance.teams.final_scores import FinalScores
from warodds.balance.teams.market import Market
from warodds.balance.teams.picks import Picks
from warodds.balance.teams.search import REPORTED, Contest
from warodds.balance.teams.shop import Team
from warodds.balance.teams.synergy import pair_rows
from warodds.display import Displayed
from warodds.language import all_of, phrase, say
from warodds.rosters.army import faction_key
from warodds.rosters.units import Unit

NEARLY_EVERY = 0.9
TURNING = {"turning_points", "low", "high"}
IS_NEEDED = phrase("No legal list is without it.")
IN_NO_LIST = phrase("No legal list at this budget has it.")
NOT_TRIED = phrase("It was not tried, since the search takes only the best buys of the strongest factions.")
A_TWIN = phrase("It is the same as {name}, which is no dearer.")
UNPLAYED = phrase("Not played: {names}. So it is given no price.")

Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Lists(Displayed):
    """A list's `score` is against the field, or `against` the team that was named. `share` is its part of the mix.

    The search for replies took so many `rounds`, and is `settled` if the last found none. In `units`, `picked` is the
    share of its faction's strong lists that have it, and `turning_points` the price at which it would enter or leave.
    `pairs` has the likeliest of the `pairs_tried`.
    """

    basis: Basis
    budget: float
    against: str | None
    rounds: int
    settled: bool
    lists: pd.DataFrame
    factions: pd.DataFrame
    units: pd.DataFrame
    pairs: pd.DataFrame
    pairs_tried: int
    factions_not_searched: int


def lists_of(contest: Contest, depth: float, *, against: str | None = None, with_pairs: bool = True) -> Lists:
    """With a team to play `against`, the contest's scores are against that."""
    market, stocks, outcome, scores = contest
    picks = Picks(market, stocks, outcome, depth)
    units = picks.rows()
    picked = {row: each["picked"] for row, each in units.items()}
    pairs, tried = pair_rows(market, stocks, picked, depth) if with_pairs and not against else ([], 0)
    in_mix = scores if against else FinalScores(market, market.pricing.options.trials / 2, outcome.mix, "in the mix")
    shares = _chances_of_being_best(market, picks, scores) if against else _shares(contest)
    best = [scores.ranked(ranking[:REPORTED])[0] for ranking in outcome.against_field if ranking]
    teams = scores.ranked([*shares, *best, *(ranking[0] for ranking in picks.ranked)])
    in_mix.blocks(teams)
    rows = [
        scores.row(team) | shares.get(team, _share(np.zeros(1), 0.0)) | _against_mix(in_mix, team) for team in teams
    ]
    factions = list(_faction_rows(contest, picks, in_mix, shares))
    return Lists(
        basis_of(market.pricing),
        market.budget,
        against,
        outcome.rounds,
        outcome.is_settled,
        frame("lists", rows if against else sorted(rows, key=lambda row: -row["share"])),
        frame("list_factions", sorted(factions, key=lambda row: (-row["share"], -row["against_mix"]))),
        frame("picks", sorted(_unit_rows(market, units), key=lambda row: -row.get("picked", -1))),
        frame("pairs", pairs),
        tried,
        len(market.factions()) - len(stocks),
    )


def _share(others: Real, share: float) -> Row:
    low, high = np.quantile(others.clip(0, 1), [0.025, 0.975]).tolist()
    share = min(share, 1.0)
    return {"share": share, "share_low": min(low, share), "share_high": max(high, share)}


def _shares(contest: Contest) -> dict[Team, Row]:
    (teams, shares), others = contest.outcome.mix, contest.outcome.resampled
    return {team: _share(own, float(share)) for team, share, own in zip(teams, shares, others.T, strict=True)}


def _chances_of_being_best(market: Market, picks: Picks, scores: FinalScores) -> dict[Team, Row]:
    """Of each faction's best few replies. Those that tie share the chance."""
    teams = [team for ranking in picks.ranked for team in islice(market.distinct(ranking), REPORTED)]
    others = resampled(np.array(scores.blocks(teams)).T)
    is_best = others == others.max(axis=1, keepdims=True)
    chances = (is_best / is_best.sum(axis=1, keepdims=True)).mean(axis=0)
    return {team: {"share": float(chance)} for team, chance in zip(teams, chances, strict=True)}


def _against_mix(scores: FinalScores, team: Team) -> Row:
    return score_columns(scores.blocks([team])[0], "against_mix", "mix_")


def _faction_rows(contest: Contest, picks: Picks, in_mix: FinalScores, shares: Mapping[Team, Row]) -> Iterator[Row]:
    market, stocks, outcome, _ = contest
    for stock, ranking, strong in zip(stocks, picks.ranked, picks.strong, strict=True):
        is_own = np.array([market.first_fighter(team) in stock for team in shares])
        share = {"share": sum(row["share"] for row, own in zip(shares.values(), is_own, strict=True) if own)}
        share = share if outcome.is_reply else _share(outcome.resampled[:, is_own].sum(axis=1), share["share"])
        best = {"team": market.text(ranking[0]), "strong_lists": len(strong), **_against_mix(in_mix, ranking[0])}
        yield {"faction": market.faction_of(stock), **share, **best}


def _unit_rows(market: Market, found: Mapping[int, Row]) -> Iterator[Row]:
    roster, rows = market.pricing.roster, {unit: row for row, unit in enumerate(market.units)}
    twins = {(market.likeness(row), faction_key(market.units[row])): row for row in found}
    for unit in (*roster, *(each for each in roster.options if each in rows)):
        named, row = {"name": unit.name, "faction": unit.faction, "points": unit.points}, rows.get(unit)
        if row is None or not market.affordable[row]:
            reason = (
                say(IN_NO_LIST) if row is not None and market.points[row] else market.pricing.reasons[unit.base_unit]
            )
            yield named | {"reason": reason} | ({} if row is None else {"picked": 0.0})
        elif (twin := twins.get((market.likeness(row), faction_key(unit)))) is None:
            yield named | {"reason": say(NOT_TRIED)}
        else:
            yield named | {"points": market.points[row], **_figures(market, unit, row, twin, found[twin])}


def _figures(market: Market, unit: Unit, row: int, twin: int, found: Row) -> Row:
    picked = found["picked"] * (market.points[row] <= market.points[twin])
    place = {"picked": picked, "place": "always" if picked >= NEARLY_EVERY else "sometimes" if picked else "never"}
    if unplayed := market.pricing.unplayed(unit):
        return place | {"reason": say(UNPLAYED, names=all_of(unplayed))}
    if row != twin:
        return place | {"turning_points": market.points[twin], "reason": say(A_TWIN, name=market.units[twin])}
    if "turning_points" in found and place["place"] != "sometimes":  # noise must not put it on the wrong side
        nearer = max if picked else min
        found = found | {key: nearer(found[key], market.points[row]) for key in found.keys() & TURNING}
    return found | place | {"reason": say(IS_NEEDED) if found.get("is_needed") else None}
