"""`audit`."""

from collections.abc import Iterator
from typing import Any, Unpack

import numpy as np
import pandas as pd

from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.auditing.fights import COST_OF_SEARCH, Searched, fight_with_search
from warodds.balance.auditing.gains import kind_gains, mean_gain, worth_of
from warodds.balance.auditing.result import FIGURES, SCENARIO_COLUMNS, UNIT_COLUMNS, Audit
from warodds.balance.options import PricingKeywords, read_options
from warodds.balance.prices.pricing import Pricing
from warodds.balance.prices.summaries import basis_of
from warodds.balance.workload import check_searched_fights
from warodds.errors import InputError
from warodds.game import RosterSource
from warodds.questions.effort import EFFORTS

FIGHTS = 1280


def audit(roster: RosterSource, **keywords: Unpack[PricingKeywords]) -> Audit:
    """Whether a price is the unit's or the player's: how much search beats the usual play by, and with which units.

    The keywords are in `PricingKeywords`, but `trials` is the fights with search in all: 1,280 at normal effort.
    """
    given = given_in(keywords)
    game, roster = game_and_roster(keywords.get("game"), roster)
    if not game.battle_rules.lists_choices:
        raise InputError(
            f"{game.title} cannot be audited: its battle lists no choices to search, as a TableBattle does."
        )
    asked = read_options(game, roster, given)
    if asked.is_searching:
        raise InputError("tactics: an audit sets search against the other tactics. Name one of those, or none.")
    fights = asked.trials if asked.were_trials_given else round(FIGHTS * EFFORTS[asked.effort])
    check_searched_fights("trials", fights, asked.workers, "Give fewer.")
    options = read_options(game, roster, given | {"trials": None, "seed": asked.seed})
    with priced(roster, options, lambda work: work.prices() + fights * COST_OF_SEARCH) as pricing:
        if not pricing.priced:
            raise InputError(f"{roster}: no unit can be priced. {roster.units[0]}: {pricing.reasons[roster.units[0]]}")
        searched = fight_with_search(pricing, fights)
    gain = mean_gain(searched.gain)
    units = pd.DataFrame(_unit_rows(pricing, searched), columns=UNIT_COLUMNS)
    return Audit(
        basis_of(pricing),
        score=0.5 + gain.mean,
        low=0.5 + gain.low,
        high=0.5 + gain.high,
        worth=worth_of(gain.mean, float(pricing.search.own_slopes[pricing.kinds].mean())),
        fights=searched.gain.size,
        scenarios=pd.DataFrame(_scenario_rows(pricing, searched), columns=SCENARIO_COLUMNS),
        units=units.sort_values("gain", ascending=False, kind="stable", ignore_index=True),
    )


def _scenario_rows(pricing: Pricing, searched: Searched) -> Iterator[tuple[Any, ...]]:
    for number, name in enumerate(pricing.setup.scenarios):
        gains = searched.gain[searched.scenario == number]
        yield name, *(0.5 + each for each in mean_gain(gains)), gains.size


def _unit_rows(pricing: Pricing, searched: Searched) -> Iterator[dict[str, Any]]:
    gains, fielded = kind_gains(searched, len(pricing.field)), np.unique(searched.kind[searched.share > 0])
    for unit in pricing.roster:
        row = {"name": unit.name, "faction": unit.faction, "clear": False, "reason": pricing.reasons[unit]}
        if row["reason"]:
            yield row
            continue
        kind = pricing.kind_of[unit]
        row["fair_points"] = fair = float(pricing.prices.fair[kind])
        if kind not in fielded:
            yield row | {"reason": "It was in none of the audit's fights. More trials would reach it."}
            continue
        gain = gains.of(kind)
        points = (fair * worth_of(each, pricing.search.own_slopes[kind]) for each in gain)
        yield row | dict(zip(FIGURES, (*gain, *points), strict=True)) | {"clear": bool(gains.clear[kind])}
