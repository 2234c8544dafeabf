"""What comes before the fights that count: doctrines, rough prices and slopes.

It has a seed of its own, so at one effort a roster gets the same doctrines whatever the seed and trials, and intervals
need cover only the dice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from warodds.balance.fighting.challenges import Challengers
from warodds.balance.fighting.draws import Draws, Whole
from warodds.balance.fighting.field import Doctrines, Field
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.options import is_long, share_of_fights
from warodds.balance.prices.doctrines import rank_doctrines, tried_in_company, worth_finding
from warodds.balance.prices.long_rosters import WARM_UP, LongSearch
from warodds.balance.prices.mixed import MixedSearch
from warodds.balance.prices.solver import Search
from warodds.battles.doctrines import Course, Ranking
from warodds.rosters.army import faction_key

SEED = 2**64 - 1
HEAD_START = 0.005
QUALIFYING = Course((64,), HEAD_START, worth_finding=-2 * HEAD_START)
"""Only a doctrine that is clearly worse drops out. One that ties may differ once the others play their best."""
ROUNDS = (128, 128, 128, 128, 128, 128, 256, 256)
ROUGH_SLOPES, SLOPES = 1 / 10, 2 / 5
"""As shares of the game's usual trials."""
MOST_REMEMBERED = 16

stage = partial(Draws, SEED)

AnySearch = TypeVar("AnySearch", bound=Search)
AnyMixed = TypeVar("AnyMixed", bound=MixedSearch)


@dataclass(frozen=True)
class Preparation:
    search: Search
    second_best: Whole


_remembered: dict[object, Preparation] = {}


def prepare(runner: FightRunner, field: Field, fixed: Mapping[int, Sequence[int]], *, mixed: bool) -> Preparation:
    """`fixed` gives the doctrines of the kinds that may not choose. The last few results are remembered."""
    setup = runner.setup
    if not setup.is_bundled or field.size or field.quotas:
        return _prepare(runner, field, fixed, mixed)
    profiles = tuple(
        (setup.identity(each), mixed and (faction_key(each), each.listing.limits)) for each in field.entrants.units
    )
    doctrines = field.doctrines_are, repr(sorted(fixed.items()))
    key = (setup.fingerprint, runner.effort, profiles, field.meets.tobytes(), doctrines)
    preparation = _remembered.pop(key, None) or _prepare(runner, field, fixed, mixed)
    _remembered[key] = preparation
    for oldest in list(_remembered)[:-MOST_REMEMBERED]:
        _remembered.pop(oldest, None)
    return preparation


def _prepare(runner: FightRunner, field: Field, fixed: Mapping[int, Sequence[int]], mixed: bool) -> Preparation:
    """If a kind drops out, all starts again without it, so the others get the prices of a roster that lacks it."""
    doctrines = np.array([fixed.get(kind, row) for kind, row in enumerate(field.entrants.doctrines)])
    if is_long(len(field)):
        return _prepared_long(runner, LongSearch.of(runner, field.following(doctrines), mixed=mixed), fixed)
    start = Search.start(field.following(doctrines)).screened(runner, stage("extremes"))
    while not (prepared := _searched(runner, start, fixed, mixed)).search.has_field_of(start):
        start = replace(
            start, field=replace(start.field, meets=prepared.search.field.meets), fates=prepared.search.fates
        )
    return prepared


def _searched(runner: FightRunner, start: Search, fixed: Mapping[int, Sequence[int]], mixed: bool) -> Preparation:
    """Doctrines are chosen twice, because the best one depends on the prices and on what the others play.

    That is done in armies of one kind even for mixed ones, where a small share of the points would hide the difference.
    """
    trials, free = runner.usual_trials, np.setdiff1d(start.field.playing, list(fixed))
    if not (search := start.warmed_up(runner, 6, stage("warm-up"))).has_field_of(start):
        return Preparation(search, search.field.entrants.doctrines)
    search, qualified = _raced(runner, search, free, QUALIFYING)
    search = search.warmed_up(runner, 1, stage("again")).settled(runner, ROUGH_SLOPES * trials, stage("rough"))
    if not search.has_field_of(start):
        return Preparation(search, search.field.entrants.doctrines)
    search, ranking = _raced(runner, search, free, unit_race(runner), qualified)
    second_best = search.field.entrants.doctrines.copy()
    second_best[free] = ranking.second_best
    if not (search := _after_the_race(runner, search)).has_field_of(start):
        return Preparation(search, second_best)
    if mixed and len(search.field.playing):
        search = MixedSearch.after(search).warmed_up(runner, 3, stage("mixed"))
        search = _with_company_doctrines(runner, search.settled(runner, ROUGH_SLOPES * trials, stage("mixed")), fixed)
    search = search.settled(runner, SLOPES * trials, stage("slopes"))
    return Preparation(search.without_flat(runner, stage("extremes")), second_best)


def _prepared_long(runner: FightRunner, start: LongSearch, fixed: Mapping[int, Sequence[int]]) -> Preparation:
    """Doctrines are chosen once, by a race that is as much shorter as the last batch is."""
    if start.field.fixed_counts:  # what legal armies cannot show is left as armies of one kind find it
        start = replace(replace(start, mixed=False).warmed_up(runner, len(WARM_UP), stage("pure")), mixed=True)
    rough = start.warmed_up(runner, len(WARM_UP), stage("warm-up"))
    search = rough.screened(runner, stage("extremes"))
    second_best, has_doctrines = search.field.entrants.doctrines.copy(), len(runner.setup.doctrines) > 1
    if has_doctrines:
        share = min(share_of_fights(len(search.field), runner.effort) / runner.usual_trials, 1)
        hurried, free = replace(runner, effort=share * runner.effort), np.setdiff1d(search.field.playing, list(fixed))
        search, ranking = _raced(hurried, search, free, unit_race(hurried))
        second_best[free], search = ranking.second_best, _after_the_race(runner, search)
        search = _with_company_doctrines(hurried, search, fixed) if search.mixed else search
    if has_doctrines or not search.has_field_of(rough):
        search = search.warmed_up(runner, len(WARM_UP), stage("again"))
    return Preparation(search.without_flat(runner, stage("extremes")), second_best)


def _after_the_race(runner: FightRunner, search: AnySearch) -> AnySearch:
    """A kind that looked unbeatable, but was spared until the rest had their doctrines, is judged now."""
    if search.field.doctrines_are != Doctrines.GUESSED or len(runner.setup.doctrines) == 1:
        return search
    return replace(search, field=replace(search.field, doctrines_are=Doctrines.CHOSEN)).screened(
        runner, stage("extremes")
    )


def unit_race(runner: FightRunner) -> Course:
    return Course(ROUNDS, HEAD_START, worth_finding(runner), last_margin=1)


def _with_company_doctrines(runner: FightRunner, search: AnyMixed, fixed: Mapping[int, object]) -> AnyMixed:
    field, doctrines = search.field, search.field.entrants.doctrines.copy()
    free = np.setdiff1d(field.playing, list(fixed))
    contenders = Challengers(field.entrants, np.arange(len(field)), search.log_prices).only(free)
    doctrines[free] = tried_in_company(runner, search, contenders, stage("company"))
    return replace(search, field=field.following(doctrines))


def _raced(
    runner: FightRunner, search: AnySearch, kinds: Whole, course: Course, after: Ranking | None = None
) -> tuple[AnySearch, Ranking]:
    field, doctrines = search.field, search.field.entrants.doctrines.copy()
    contenders = Challengers(field.entrants, np.arange(len(field)), search.log_prices).only(kinds)
    ranking = rank_doctrines(
        runner, field, search.log_prices, contenders, course, stage(f"race {course.rounds}"), after
    )
    doctrines[kinds] = ranking.best
    return replace(search, field=field.following(doctrines)), ranking
