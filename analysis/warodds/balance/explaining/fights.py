"""Fighting a matchup with somebody listening."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.fighting.draws import Real, Whole
from warodds.battles.battle_rules import BattleRules
from warodds.battles.engagement import Engagement, lay_out
from warodds.battles.tally import Cells, Tally, joined, tally_of
from warodds.battles.victory import SCORE_OF_A, Ending
from warodds.engine.compiled.fights import Batch, FightKernel, outcomes_of
from warodds.engine.compiled.log import Log
from warodds.engine.workers import run_jobs
from warodds.players.player import Tactics
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Tabletop

SIGNALS = 1 << 17
"""A job is about so many."""
FIRST_FIGHTS, MOST_FIGHTS, SEARCHED_FIGHTS = 16, 20_000, 4
CELLS_ACROSS, LONGEST_LINE = 32, 400


class Bout(NamedTuple):
    """Some trials of one engagement. Its `ground` is None where it has no table or map."""

    scenario: str
    engagement: Engagement
    trials: range
    ground: Tabletop | HexMap | None = None


class Fought(NamedTuple):
    """`endings` has a row for each fight."""

    bout: Bout
    endings: Whole
    tally: Tally

    @property
    def scores(self) -> Real:
        """Side A's."""
        return np.take(SCORE_OF_A, self.outcome("winner"))

    def outcome(self, name: str) -> Whole:
        return self.endings[:, Ending._fields.index(name)]


def cells_of(ground: Tabletop | HexMap | None) -> Cells:
    """A hex is a cell. With no ground, places lie along a line."""
    if isinstance(ground, HexMap):
        return Cells(-float(len(ground.rows)), 0.0, 1.0, len(ground.rows) + len(ground.rows[0]), len(ground.rows))
    if ground is None:
        return Cells(-LONGEST_LINE / 2, 0.0, 1.0, LONGEST_LINE, 1)
    size = max(ground.width, ground.depth) / CELLS_ACROSS
    return Cells(0.0, 0.0, size, int(np.ceil(ground.width / size)), int(np.ceil(ground.depth / size)))


def fight(
    rules: BattleRules, bouts: Sequence[Bout], seed: int, workers: int, report: Callable[[float], object]
) -> list[Fought]:
    """A few fights of each show how many fit in a job. `report` is given the share that is done."""
    records = [lay_out(rules, each.engagement) for each in bouts]
    kernel = FightKernel(rules.fight, type(records[0]))

    def job(place: int, trials: range, room: int) -> tuple[Whole, Tally, int]:
        log = Log(room)
        codes = kernel.codes(rules.ending_bounds, Batch.unedited(records[place], trials, seed)._replace(log=log))
        if log.has_overflowed:
            return job(place, trials, 2 * len(log))
        cells = cells_of(bouts[place].ground)
        return outcomes_of(codes, rules.ending_bounds), tally_of(log.signals, len(trials), cells), len(log)

    firsts = [each.trials[: SEARCHED_FIGHTS if _is_searched(each) else FIRST_FIGHTS] for each in bouts]
    jobs = [partial(job, place, trials, SIGNALS) for place, trials in enumerate(firsts)]
    parts: list[list[Any]] = [[each] for each in run_jobs(jobs, workers, lambda done: report(0))]
    jobs = []
    for place, (bout, first) in enumerate(zip(bouts, firsts, strict=True)):
        size = len(first) if _is_searched(bout) else min(SIGNALS * len(first) // parts[place][0][2] + 1, MOST_FIGHTS)
        starts = range(len(first), len(bout.trials), size)
        jobs += (partial(job, place, bout.trials[start : start + size], 2 * SIGNALS) for start in starts)
    for each, part in zip(jobs, run_jobs(jobs, workers, lambda done: report(done / len(jobs))), strict=True):
        parts[each.args[0]].append(part)
    return [
        Fought(bout, np.concatenate([each[0] for each in own]), joined([each[1] for each in own]))
        for bout, own in zip(bouts, parts, strict=True)
    ]


def _is_searched(bout: Bout) -> bool:
    return any(each.tactics == Tactics.SEARCH for each in bout.engagement.players)
