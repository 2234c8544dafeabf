"""The tools. Each takes a roster, or anything that `read_roster` reads, and the options of `options.py`."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from warodds.balance import changes, patterns
from warodds.balance.matchups import play_matchups, scores_against_the_field
from warodds.balance.options import Options, read_options, read_points
from warodds.balance.results import Balance, Difference, Prices, Rebalance, Tuning, frame
from warodds.balance.stat_values import stat_values as measure_stat_values
from warodds.balance.study import Study, refereed
from warodds.balance.summaries import basis_of, price_rows, trust_columns, variant_rows
from warodds.balance.team_search import study_teams
from warodds.balance.tuning import Tuner
from warodds.balance.variants import price_variants
from warodds.balance.workload import Workload
from warodds.errors import InputError, PriceWarning, unknown_name
from warodds.files import check_folder
from warodds.games.catalogue import GAMES, read_roster
from warodds.games.rosters.headings import column_named
from warodds.games.rosters.roster import Roster
from warodds.games.rosters.units import Unit
from warodds.games.rosters.writing import check_target

CHECK_SEED = 1
TUNING_TOLERANCE = 0.05
COARSE_ROUNDING = 0.03


def balance(roster: Any, *, budget: float | None = None, stat_values: bool = False, **options: Any) -> Balance:
    """Fair points with all that a designer needs to judge them: matchups, ranges, mixed teams and patterns."""
    roster = _roster(roster)
    budget = None if budget is None else read_points("budget", budget)
    with _studied(roster, read_options(roster, options), lambda work: work.balance(stat_values=stat_values)) as study:
        fair = play_matchups(study, study.fair_points, "fair matchups")
        has_points = any(unit.points is not None for unit in study.priced)
        listed = play_matchups(study, study.listed_points, "matchups") if has_points else fair
        teams, variants, rows = study_teams(study, listed, budget), price_variants(study), price_rows(study)
        for unit, score in zip(study.priced, scores_against_the_field(study, listed), strict=True):
            rows[unit] |= {"score": score} | trust_columns(study, unit, variants)
        return Balance(
            basis=basis_of(study),
            units=frame("units", rows.values()),
            variants=frame("variants", variant_rows(study, variants)),
            matchups=frame("matchups", listed.rows()),
            fair_matchups=frame("matchups", fair.rows()),
            lopsided=frame("matchups", patterns.lopsided(fair)),
            cycles=frame("cycles", patterns.cycles(study, fair)),
            dominated=frame("dominated", patterns.dominated(study, listed)),
            budget=teams.budget,
            teams=frame("teams", teams.teams),
            commanders=frame("commanders", teams.commanders),
            factions=frame("factions", teams.factions),
            stat_values=frame("stat_values", measure_stat_values(study) if stat_values else []),
        )


def price(roster: Any, **options: Any) -> Prices:
    """The fair points and verdicts of `balance`, and nothing else."""
    roster = _roster(roster)
    with _studied(roster, read_options(roster, options), Workload.prices) as study:
        return Prices(basis_of(study), frame("prices", price_rows(study).values()))


def check(roster: Any, **options: Any) -> Prices:
    """`price` with a fixed seed, so that a build cannot pass one day and fail the next. See `flagged` in the result."""
    roster = _roster(roster)
    if all(unit.points is None for unit in roster):
        raise InputError(f"{roster}: it has no points to check. Give it some with rebalance.")
    prices = price(roster, **{"seed": CHECK_SEED} | _given(options))
    if prices.flagged.empty and not (prices.units["verdict"] == "fair").any():
        reasons = " ".join(f"{row.name}: {row.reason}" for row in prices.units.dropna(subset="reason")[:3].itertuples())
        raise InputError(f"{roster}: no unit that has points can be priced, so nothing was checked. {reasons}")
    return prices


def rebalance(
    roster: Any, output: str | PathLike[str] | None = None, *, step: float = 1, overwrite: bool = False, **options: Any
) -> Rebalance:
    """Round the fair points to `step`, score them on fresh fights, and write them to `output` if there is one."""
    roster, step = _roster(roster), read_points("step", step)
    if output is not None:
        check_target(Path(output), roster.origin, overwrite=overwrite)
        check_folder(Path(output).parent)
    with _studied(roster, read_options(roster, options), Workload.scored_prices) as study:
        if not study.priced:
            raise InputError(f"{roster}: no unit can be priced. {roster.units[0]}: {study.reasons[roster.units[0]]}")
        points = {unit: _rounded(fair, step) for unit, fair in zip(study.priced, study.fair_points, strict=True)}
        scores = scores_against_the_field(study, play_matchups(study, np.array([*points.values()]), "rounded"))
    rows: dict[Unit, dict[str, Any]] = {
        unit: row | {"old_points": unit.points} for unit, row in price_rows(study).items()
    }
    for (unit, rounded), score in zip(points.items(), scores, strict=True):
        rows[unit] |= {"points": rounded, "rounding": rounded / rows[unit]["fair_points"] - 1, "score": score}
    edits = {unit.name: {"points": rounded} for unit, rounded in points.items()}
    written = None if output is None else roster.save(output, edits, overwrite=overwrite)
    for text in (text for row in rows.values() for text in _doubts(row)):
        warnings.warn(text, PriceWarning, stacklevel=2)
    return Rebalance(basis_of(study), frame("rebalanced", rows.values()), step, written)


def tune(
    roster: Any, unit: str, *, points: float | None = None, lock: str | Iterable[str] | None = None, **options: Any
) -> Tuning:
    """The smallest changes of stats that make `unit` worth `points`, or its own points. `lock` names stats to keep."""
    roster = _roster(roster)
    chosen, settings = roster[unit], read_options(roster, {"tolerance": TUNING_TOLERANCE} | _given(options))
    if points is None and not chosen.points:
        raise InputError(f"points: {chosen} has none in {roster}. Say what it should be worth.")
    if settings.anchor == chosen.name:
        raise InputError(f"anchor: {chosen} would be worth its points whatever its stats. Choose another unit.")
    target, locked = (
        read_points("points", chosen.points if points is None else points),
        _locked(chosen, settings, lock or ()),
    )
    _check_priced(chosen, settings.arena.obstacle(chosen))
    with _studied(roster, settings, Workload.tuning) as study:
        _check_priced(chosen, study.reasons[chosen])
        tuner, fair = Tuner(study, chosen, target, locked), float(study.prices.fair[study.kind_of[chosen]])
        suggestions = frame("suggestions", tuner.suggestions())
    return Tuning(basis_of(study), chosen.name, target, fair, tuner.already_fits, locked, suggestions)


def diff(old: Any, new: Any = None, **options: Any) -> Difference:
    """What changed from roster `old` to `new`. A ruling given as a pair, `(old, new)`, changes too."""
    old = _roster(old)
    new = old if new is None else _roster(new)
    if old.game != new.game:
        raise InputError(f"{old} is a roster for {old.game}, and {new} for {new.game}. Give two of one game.")
    earlier, later = _before_and_after(old, _given(options))
    first = read_options(old, earlier)
    second = read_options(new, later | {"seed": first.seed, "anchor": None})
    later_fights = Workload(new, second).scored_prices()
    with _studied(old, first, lambda work: work.scored_prices() + later_fights) as before:
        referee = replace(before.referee, arena=second.arena)
        after = Study(new, second, referee, changes.inherited_doctrines(before, new, second.arena))
        units, matchups = changes.price_changes(before, after), list(changes.matchup_changes(before, after))
    return Difference(
        basis_of(before), basis_of(after), frame("price_changes", units), frame("matchup_changes", matchups)
    )


@contextmanager
def _studied(roster: Roster[Any], options: Options, fights: Callable[[Workload], float]) -> Iterator[Study]:
    with refereed(options, fights(Workload(roster, options))) as referee:
        yield Study(roster, options, referee)


def _roster(source: Any) -> Roster[Any]:
    return source if isinstance(source, Roster) else read_roster(source)


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _rounded(fair: float, step: float) -> float:
    """Never to nothing."""
    exact_step = Decimal(repr(step))
    return float(max((Decimal(fair) / exact_step).to_integral_value(ROUND_HALF_UP), Decimal(1)) * exact_step)


def _doubts(row: Mapping[str, Any]) -> Iterator[str]:
    if row.get("reason"):
        yield f"{row['name']} is left as it was. {row['reason']}"
    if abs(row.get("rounding", 0)) > COARSE_ROUNDING:
        moved = f"{row['name']} from {row['fair_points']:.3g} to {row['points']:g}, by {abs(row['rounding']):.1%}"
        yield f"rounding moves {moved}. A smaller step would come closer."
    if row.get("caveat"):
        yield f"{row['name']}: {row['caveat']}"


def _check_priced(unit: Unit, reason: str | None) -> None:
    if reason:
        raise InputError(f"unit: {unit} cannot be priced, so it cannot be tuned. {reason}")


def _locked(unit: Unit, options: Options, lock: str | Iterable[str]) -> list[str]:
    stats = [stat.column for stat in options.arena.stats]
    names = [name.strip() for part in ([lock] if isinstance(lock, str) else lock) for name in str(part).split(",")]
    columns = {name: column_named(name, type(unit)) for name in names}
    for name, column in columns.items():
        if column not in stats:
            raise InputError(unknown_name("lock: the stat", name, stats))
    return [stat for stat in stats if stat in columns.values()]


def _before_and_after(roster: Roster[Any], options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    earlier, later = dict(options), dict(options)
    for name in options.keys() & GAMES[roster.game].battle_settings.keys():
        values = options[name].split(",") if isinstance(options[name], str) else options[name]
        if isinstance(values, list | tuple):
            if len(values) not in (1, 2):
                raise InputError(f"{name}: give one value for both rosters, or two for the old and the new.")
            earlier[name], later[name] = values[0], values[-1]
    return earlier, later
