"""`why`, for any game's battle."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any, Literal

import numpy as np
import pandas as pd

from warodds.balance.explaining import edges
from warodds.balance.explaining.course import Courses, courses_of, ending_rows, pooled, round_rows
from warodds.balance.explaining.deeds import Deeds
from warodds.balance.explaining.fights import Bout, Fought, cells_of, fight
from warodds.balance.explaining.mirrors import random_armies
from warodds.balance.explaining.result import COLUMNS, MAY_BE_BLANK, Places, Why
from warodds.balance.options import read_budget
from warodds.battles.engagement import engaged
from warodds.battles.pooling import PRICED
from warodds.engine.procedures import whose_turn
from warodds.engine.workers import Progress, run_jobs
from warodds.errors import ForbiddenError, InputError, listed
from warodds.game import Game, known_game, read_roster
from warodds.questions.effort import EFFORTS, read_effort
from warodds.questions.grid import read_grid
from warodds.questions.intervals import chance_interval
from warodds.questions.pooling import inputs_in
from warodds.questions.results import SimulatedOdds
from warodds.questions.sampling import Sampling, read_sampling
from warodds.questions.situation import Situation

MOST_TRIALS = 1_000_000
SWAPPED_SHARE, BRIEF_REHEARSAL, PREPARING = 1 / 3, 1 / 16, 0.3
"""The last is the share of the work that comes before the fights, to say how long is left."""
OWN_TO_A_TEAM = ("", "_tactics", "_skill")
STEPS = 1000

Row = dict[str, Any]


def why(
    game: Game | str,
    /,
    *,
    budget: float | None = None,
    effort: Literal["quick", "normal", "thorough"] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **inputs: object,
) -> Why:
    """Why a matchup goes as it does. With no teams, whether the scenarios are fair, and when they are decided.

    game: a game, or the name of one.
    budget: with no teams, the points of the armies. By default it is the `Army`'s, or about six typical units.
    trials: fights in all. The default is the battle's, at normal effort, and they are those that `simulate` plays.
    effort, seed, workers, progress: as for `price`.
    inputs: those of the game's battle, with one value each.
    """
    found = known_game(game)
    return explain(found, inputs, budget, effort, read_sampling(trials, None, seed, workers), progress)


def explain(
    game: Game,
    given: Mapping[str, object],
    budget: object,
    effort: object,
    sampling: Sampling,
    progress: Progress | None,
) -> Why:
    matchups, is_review = _matchups(game, given, budget, sampling.seed)
    usual = min(filter(None, [game.battle.default_trials, game.battle.fewer_trials(matchups[0])]))
    trials = ceil(usual * EFFORTS[read_effort(effort)]) if sampling.are_usual else sampling.trials or 0
    scenarios = len(inputs_in(matchups[0]))
    least = scenarios * len(matchups)
    if not (sampling.are_usual or least <= trials <= MOST_TRIALS):
        raise InputError(f"trials: {trials:,} is not allowed here. Give {least} to {MOST_TRIALS:,}.")

    def report(share: float) -> None:
        if progress:
            progress(int(STEPS * share), STEPS)

    situations = game.battle.situations(matchups, sampling, lambda done, planned: report(PREPARING * done / planned))
    share = max(trials // len(matchups), scenarios)
    bouts = [
        Bout(str(part.inputs["scenario"]), part.prepared, own, _ground(game, part))
        for number, situation in enumerate(situations)
        for place, part in enumerate(situation.parts)
        for own in [_turns_of(range(number * share, (number + 1) * share), sampling.seed, place, scenarios)]
    ]
    jobs = [partial(_swapped, game, each) for each in bouts if not is_review]
    swaps = list(filter(None, run_jobs(jobs, sampling.workers, lambda done: None)))
    everything = fight(
        game.battle_rules,
        bouts + swaps,
        sampling.seed,
        sampling.workers,
        lambda done: report(PREPARING + (1 - PREPARING) * done),
    )
    fought, swapped = everything[: len(bouts)], {each.bout.scenario: each for each in everything[len(bouts) :]}
    odds = [
        _odds(each, fought[number * scenarios : (number + 1) * scenarios], sampling)
        for number, each in enumerate(situations)
    ]
    return _result(game, fought, swapped, odds, is_review=is_review)


def _matchups(game: Game, given: Mapping[str, object], budget: object, seed: int) -> tuple[list[Any], bool]:
    """The inputs of each, and whether they are mirrors for a review."""
    grid, inputs = read_grid(game.battle.inputs, given), game.battle.inputs
    if grid.swept:
        raise InputError(f"{listed(grid.swept, 'and')}: give one value here. To pool scenarios, join them with +.")
    if len(teams := {"a", "b"} & {*grid.fixed}) == 1:
        raise InputError(f"{({'a', 'b'} - teams).pop()}: give both lists, or neither for a review of the scenarios.")
    if teams and budget is not None:
        raise InputError("budget sizes the armies of a review. Leave it out, or leave out the lists.")
    if teams:
        return [inputs(grid.fixed)], False
    if not (roster := grid.fixed.get("roster") or (game.unit.bundled_roster and read_roster(game.unit.bundled_roster))):
        raise InputError("roster: a review draws its armies from one. Give it.")
    declared: Any = inputs.declared["scenario"]
    scenarios = declared.each_of(grid.fixed.get("scenario", PRICED))
    armies = random_armies(game, roster, scenarios, None if budget is None else read_budget(game, budget), seed)
    matchups = [inputs({"roster": roster, **grid.fixed, "a": each, "b": each}) for each in armies]
    in_scenarios: list[Any] = [each for matchup in matchups for each in inputs_in(matchup)]
    for each in in_scenarios:
        each.rehearsal_share = BRIEF_REHEARSAL
    return matchups, True


def _turns_of(trials: range, seed: int, place: int, scenarios: int) -> range:
    """Those of the scenario at that place."""
    return next(
        trials[first::scenarios] for first in range(scenarios) if whose_turn(seed, trials[first], scenarios) == place
    )


def _ground(game: Game, situation: Situation) -> Any:
    draw = game.views.tabletops.get(situation.question)
    return draw and draw(situation.values)


def _swapped(game: Game, bout: Bout) -> Bout | None:
    """Each team in the other's place, on other dice. There is none where a team does not fit there."""
    inputs, teams, plans, _, players = bout.engagement
    names = {f"{one}{end}": f"{other}{end}" for one, other in ("ab", "ba") for end in OWN_TO_A_TEAM}
    with suppress(ForbiddenError):
        other = type(inputs)({names.get(name, name): value for name, value in inputs.given.items()})
        if inputs.symmetric and not game.battle_rules.has_players:  # so it need not rehearse again
            swapped = engaged(game.battle_rules, other, teams[::-1], plans[::-1])._replace(players=players[::-1])
        else:
            swapped = game.battle.situation(other).prepared
        return Bout(bout.scenario, swapped, range(MOST_TRIALS, MOST_TRIALS + ceil(SWAPPED_SHARE * len(bout.trials))))
    return None


def _odds(situation: Situation, fought: Sequence[Fought], sampling: Sampling) -> SimulatedOdds:
    def joint(endings: Any) -> Counter[tuple[int, ...]]:
        sizes = endings.max(axis=0) - endings.min(axis=0) + 1
        codes = np.ravel_multi_index(tuple((endings - endings.min(axis=0)).T), sizes)
        _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
        return Counter(dict(zip(map(tuple, endings[firsts].tolist()), counts.tolist(), strict=True)))

    parts = [joint(each.endings) for each in fought]
    whole = sum(parts, Counter())
    return SimulatedOdds(situation, whole, (), whole.total(), sampling.seed, parts if situation.by_scenario else [])


def _result(
    game: Game, fought: Sequence[Fought], swapped: Mapping[str, Fought], odds: list[SimulatedOdds], *, is_review: bool
) -> Why:
    by_scenario: dict[str, list[Fought]] = {}
    for each in fought:
        by_scenario.setdefault(each.bout.scenario, []).append(each)
    comparisons = 2 * (len(by_scenario) + (len(by_scenario) > 1))

    def edges_in(own: Sequence[Fought]) -> tuple[Row, Row]:
        """In a mirror, the two teams are one."""
        if is_review:
            first = ([np.where(each.tally.first, 1 - each.scores, each.scores)[each.tally.first >= 0]] for each in own)
            return edges.edge(first, comparisons), edges.edge(([each.scores] for each in own), comparisons)
        pairs = [(each, swapped.get(each.bout.scenario)) for each in own]
        first_player = edges.edge((edges.going_first(*each) for each in pairs), comparisons)
        return first_player, edges.edge((edges.in_place_a(*each) for each in pairs), comparisons)

    rounds = max(max(int(each.tally.lengths.max()) for each in fought), 1)
    courses = {name: courses_of(own, rounds) for name, own in by_scenario.items()}
    whole, deeds = pooled(list(courses.values())), None if is_review else Deeds(game.battle_rules, fought)
    first_player, side_a = edges_in(fought)
    return Why(
        a=None if is_review else str(odds[0].inputs["a"]),
        b=None if is_review else str(odds[0].inputs["b"]),
        armies=[str(each.inputs["a"]) for each in odds if is_review],
        **_summary(whole),
        first_player=first_player,
        side_a=side_a,
        units=_frame("units", deeds.unit_rows() if deeds else []),
        damage=_frame("damage", deeds.damage_rows() if deeds else []),
        weapons=_frame("weapons", deeds.weapon_rows() if deeds else []),
        rules=_frame("rules", deeds.rule_rows() if deeds else []),
        rounds=_frame("rounds", round_rows(whole)),
        endings=_frame("endings", ending_rows(whole)),
        scenarios=_frame(
            "scenarios", (_scenario_row(name, courses[name], own, *edges_in(own)) for name, own in by_scenario.items())
        ),
        odds=odds,
        places={name: _places(own) for name, own in by_scenario.items() if own[0].tally.places.any()},
    )


def _summary(courses: Courses) -> Row:
    """Draws only lessen the scatter, so the interval of a chance is never too narrow for a score."""
    low, high = chance_interval(float(courses.scores.sum()), len(courses.scores))
    timing = {"length": float(courses.lengths.mean()), "decided_by_half": courses.decided_by_half}
    return {"score": float(courses.scores.mean()), "low": low, "high": high, **timing, "comebacks": courses.comebacks}


def _scenario_row(name: str, courses: Courses, fought: Sequence[Fought], first: Row, side: Row) -> Row:
    by_tie_break = float(np.concatenate([each.outcome("by_tie_break") for each in fought]).mean())
    row = {"scenario": name, **_summary(courses), "by_tie_break": by_tie_break}
    for column, prefix, edge in (("first_player", "first_", first), ("side_a", "side_", side)):
        row |= {column if key == "score" else prefix + key: value for key, value in edge.items()}
    return row


def _places(fought: Sequence[Fought]) -> Places:
    ground, fights = fought[0].bout.ground, sum(len(each.endings) for each in fought)
    return Places(ground, cells_of(ground), np.sum([each.tally.places for each in fought], axis=0) / fights)


def _frame(table: str, rows: Iterable[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(list(rows), columns=COLUMNS[table].split())
    return frame.astype(dict.fromkeys(frame.columns.intersection(MAY_BE_BLANK.split()), float))
