"""Small rosters for the balance tools, and a game whose true prices are known."""

from concurrent.futures import Executor, Future
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd

from warodds import nations_at_war as naw
from warodds import read_roster
from warodds.publish.report.balance import priced_of, worth_listings

TANKS = ["M4A1 Sherman", "M5 Stuart", "Panzer IV", "Tiger"]
QUICK = {"trials": 2000, "seed": 1, "scenario": str(Path(__file__).with_name("close-range.toml"))}
ROUGH = QUICK | {"effort": "quick"}
FOUR_FIGHTERS = """\
name,faction,points,move,toughness,wounds,hero,flies,weapons
Warden,Fen,175,4,5,22,yes,no,Long Blade
Archer,Fen,90,4,3,10,no,no,"Knife, Bow"
Prophet,Cult,150,5,4,20,yes,no,"Staff, Firebrand"
Stoker,Cult,60,5,3,8,no,no,Cleaver
"""
"""For the example of Warcry, with its weapons."""


def units_of(roster, names=None, **columns):
    """Some of a bundled roster as a DataFrame, with whole columns replaced."""
    frame = read_roster(roster).to_frame().astype(object).set_index("name", drop=False)
    return frame.loc[names or frame.index].reset_index(drop=True).assign(**columns)


def counters(names=TANKS, **columns):
    return units_of("white-star-rising", names, **columns)


def stats_but(*free):
    """For `lock`, where a test needs no search of the others."""
    return [stat.column for stat in read_roster("white-star-rising")["Tiger"].stats if stat.column not in free]


def with_copy(frame, of, name, **changes):
    return pd.concat([frame, frame[frame["name"] == of].assign(name=name, **changes)], ignore_index=True)


def edited(frame, name, **changes):
    frame = frame.astype(object)
    for column, value in changes.items():
        frame.loc[frame["name"] == name, column] = value
    return frame


def with_changes(rebalanced):
    """The roster that `rebalance` wrote, as a DataFrame with the further changes that it suggests."""
    frame = rebalanced.roster.to_frame().assign(max=None)
    for change in rebalanced.changes.itertuples():
        frame = edited(frame, change.name, **{change.column: change.new})
    return frame


def by_name(result, column="fair_points"):
    return result.units.set_index("name")[column]


class Counting(Executor):
    """Runs each job at once, and counts the fights."""

    fights = 0

    def submit(self, function, job):
        self.fights += len(job)
        future = Future()
        future.set_result(function(job))
        return future


class Wrestling:
    """A unit is its strength. A side wins with odds of (its total strength / the other's) ** 4, on one doctrine."""

    scenarios, doctrines, most_units = ["ring"], ["grapple"], np.array([40])
    rules, is_bundled = SimpleNamespace(fights_in_a_job=4096, stays_put=lambda unit: False, pricing_trials=2000), False

    def options(self, unit):
        return [0]

    def identity(self, unit):
        return unit

    def job(self, units, lineups, seed):
        a, b = (np.array(units)[lineups.unit] * lineups.models).sum(axis=2).T ** 4.0
        luck = np.random.default_rng(seed).random(lineups.trial.max() + 1)[lineups.trial]
        endings = np.zeros((len(luck), 5), int)
        endings[:, 0] = luck > a / (a + b)
        return _Job(endings)


class _Job(list):
    def __init__(self, endings):
        super().__init__(endings[:, 0])
        self._endings = endings

    def __call__(self):
        return self._endings


def worths_in_tanks(result, roster="white-star-rising"):
    """The cells of the report's tables on artillery, aircraft and flak, by unit and heading."""
    roster, cells = read_roster(roster), {}
    for section in naw.game.views.roster_sections(roster, "own"):
        for listed in worth_listings(section, priced_of(naw.game, roster, result)):
            for row in listed.table.rows:
                cells.setdefault(row[0], {}).update(zip(listed.table.header, row, strict=True))
    return cells
