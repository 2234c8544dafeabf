"""What the tools give back. Every table is a DataFrame, which has its columns even when it has no rows."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from warodds.display import Displayed
from warodds.questions.effort import NORMAL
from warodds.questions.inputs import Plain
from warodds.rosters.roster import Roster

PRICE_COLUMNS = (
    "name faction points fair_points low high verdict reason worth_over caveat not_played gap borderline worth_under"
)
COLUMNS = {
    "prices": PRICE_COLUMNS + " borrowed",
    "units": PRICE_COLUMNS.replace("verdict", "score verdict trust range_low range_high")
    + " score_low score_high army_share allies_gap opponents_gap borrowed",
    "options": "unit option points fair_points low high verdict reason caveat gap borderline"
    " not_played worth_over worth_under borrowed",
    "variants": "name varies variant fair_points low high mean_units mean_points",
    "free_extras": "name count fair_points low high score_adds score_low score_high clear army_points fights rule",
    "matchups": "a b score low high fights",
    "cycles": "a b c a_against_b b_against_c c_against_a",
    "dominated": "unit by evidence",
    "teams": "faction team points score low high exploit units share",
    "lists": "faction team points score low high share share_low share_high against_mix mix_low mix_high exploit"
    " not_played units",
    "list_factions": "faction share share_low share_high team against_mix mix_low mix_high strong_lists",
    "picks": "name faction points picked place turning_points low high edge edge_error reason",
    "pairs": "a b effect low high clear",
    "curbs": "name faction column old new",
    "list_changes": "name faction old_picked new_picked change",
    "commanders": "commander team score command_adds low high team_without score_without score_low score_high clear",
    "factions": "a b score low high best_score best_low best_high clear best_clear a_team b_team",
    "standings": "faction units score low high clear",
    "stat_values": "unit stat value change points low high is_rule",
    "rebalanced_options": "unit option old_points points fair_points low high reason caveat borrowed",
    "option_changes": "unit option edit old_fair_points new_fair_points change low high changed",
    "rebalanced": "name old_points points fair_points low high rounding score reason caveat faction",
    "suggestions": "change steps fair_points low high confirmed stats",
    "price_changes": "name edit old_fair_points new_fair_points change low high changed reason faction",
    "matchup_changes": "a b old_score new_score change low high changed",
}
MISPRICED = ("under-costed", "over-costed")
UNJUDGED = "unjudged"
MAY_BE_BLANK = (
    "points old_points fair_points low high score range_low range_high rounding worth_over worth_under gap allies_gap "
    "opponents_gap borrowed mean_units mean_points picked turning_points edge edge_error share_low share_high old new"
)


def frame(table: str, rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    result = pd.DataFrame(list(rows), columns=COLUMNS[table].split())
    return result.astype({name: float for name in result if name in MAY_BE_BLANK.split()})


def are_mispriced(table: pd.DataFrame) -> "pd.Series[bool]":
    """No price suits the unbeatable. A hopeless unit must be free, and a hopeless option must give its points back."""
    is_hopeless = table["points"] > table["worth_under"].clip(upper=0)
    is_extreme = (table["worth_over"].notna() | is_hopeless) & table["not_played"].isna()
    return table["verdict"].isin(MISPRICED) | is_extreme


def are_unchecked(table: pd.DataFrame) -> "pd.Series[bool]":
    """Those that were not wholly played, and those whose points have no fair ones to be held against."""
    has_no_price = (table["verdict"] == "unpriced") & table["points"].notna() & table["worth_under"].isna()
    return table["not_played"].notna() | (has_no_price & table["worth_over"].isna())


@dataclass(frozen=True)
class Basis:
    """What prices rest on. `scale` is `median`, `anchor` or `cheapest`; `doctrines` is by unit and scenario.

    `namesakes` has the `name` and `faction` of each unit that goes by both, as `Scout (Kingdom)` does. For a long
    roster, `borrowed` is the median weight in a price of a smooth function of the stats. For any other it is None.
    On a table, `players` has for each scenario its `player`, and the learner's `checks` if one was trained.
    `army_points` is the size that was asked for. A side really had `mean_units`, and cost `mean_points` in fair points.
    """

    game: str
    roster: str
    provenance: str
    scenarios: list[str]
    field: str
    scale: str
    anchor: str | None
    tolerance: float
    tactics: str
    doctrines: dict[str, dict[str, str]]
    rulings: dict[str, Plain]
    by_tie_break: float
    assumed: str
    left_out: str
    trials: int
    seed: int
    house_rules: list[dict[str, str]] = dataclasses.field(default_factory=list)
    armies: str = "pure"
    effort: str = NORMAL
    skill: str | None = None
    unplayed_columns: list[str] = dataclasses.field(default_factory=list)
    namesakes: dict[str, dict[str, str | None]] = dataclasses.field(default_factory=dict)
    army: dict[str, Any] | None = None
    army_points: float | None = None
    players: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)
    borrowed: float | None = None
    mean_units: float | None = None
    mean_points: float | None = None

    @property
    def is_long(self) -> bool:
        return self.borrowed is not None


@dataclass(frozen=True, eq=False)
class Prices(Displayed):
    """`options` are an army list's, with the points that each adds."""

    basis: Basis
    units: pd.DataFrame
    options: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "options", []), kw_only=True)

    @property
    def flagged(self) -> pd.DataFrame:
        """The units that fail `check`: the mispriced and the unchecked. Options follow, as `Trooper with Flamer`."""
        units, options = (each[are_mispriced(each) | are_unchecked(each)] for each in (self.units, self.options))
        named = [row | {"name": f"{row['unit']} with {row['option']}"} for row in options.to_dict("records")]
        if not named:
            return units
        whole = pd.DataFrame([*units.to_dict("records"), *named], columns=units.columns)
        return whole.set_axis([*units.index, *(len(self.units) + options.index)])


@dataclass(frozen=True, eq=False)
class Balance(Prices):
    """`matchups` are at the roster's own points, and `fair_matchups`, `lopsided` and `cycles` at the fair ones.

    A long roster has those, `factions` and each unit's score only on request. It has `standings`, and
    `factions_not_searched` counts the factions that `teams` leaves out. `free_extras` has the worth of whatever comes
    free with a large enough army.
    """

    variants: pd.DataFrame
    matchups: pd.DataFrame
    fair_matchups: pd.DataFrame
    lopsided: pd.DataFrame
    cycles: pd.DataFrame
    dominated: pd.DataFrame
    budget: float | None
    teams: pd.DataFrame
    commanders: pd.DataFrame
    factions: pd.DataFrame
    stat_values: pd.DataFrame
    standings: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "standings", []), kw_only=True)
    factions_not_searched: int = dataclasses.field(default=0, kw_only=True)
    free_extras: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "free_extras", []), kw_only=True)


@dataclass(frozen=True, eq=False)
class Rebalance(Displayed):
    """`roster` is what was written, if anything was. A long roster has `standings` in place of its units' scores.

    `best_list` is the strongest found at the new points, and `budget`. If it is an exploit, `changes` would bring the
    best down to `best_list_after`. They are not written.
    """

    basis: Basis
    units: pd.DataFrame
    step: float
    roster: Roster[Any] | None
    options: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "rebalanced_options", []), kw_only=True)
    standings: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "standings", []), kw_only=True)
    budget: float | None = dataclasses.field(default=None, kw_only=True)
    best_list: dict[str, Any] | None = dataclasses.field(default=None, kw_only=True)
    changes: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "curbs", []), kw_only=True)
    best_list_after: dict[str, Any] | None = dataclasses.field(default=None, kw_only=True)


@dataclass(frozen=True, eq=False)
class Tuning(Displayed):
    """`fair_points` is what the unit is worth as it stands. If it `already_fits`, there are no suggestions."""

    basis: Basis
    unit: str
    points: float
    fair_points: float
    already_fits: bool
    locked: list[str]
    suggestions: pd.DataFrame


@dataclass(frozen=True, eq=False)
class Difference(Displayed):
    """A row is `changed` if chance could not explain it, allowing for how many rows there are.

    A price must also have moved by `smallest_change`. On request, `lists` says who enters or leaves the strong lists.
    """

    old: Basis
    new: Basis
    units: pd.DataFrame
    matchups: pd.DataFrame
    options: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "option_changes", []), kw_only=True)
    factions: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "matchup_changes", []), kw_only=True)
    smallest_change: float = dataclasses.field(default=0.01, kw_only=True)
    lists: pd.DataFrame = dataclasses.field(default_factory=partial(frame, "list_changes", []), kw_only=True)
