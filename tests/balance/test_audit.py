"""An audit finds what search gains, where, and with which units."""

import json
import runpy
from types import SimpleNamespace

import numpy as np
import pytest

from pricing import FOUR_FIGHTERS, Counting
from support import EXAMPLES
from warodds import balance, read_roster
from warodds.balance.auditing.fights import fight_with_search
from warodds.balance.auditing.gains import kind_gains, mean_gain, worth_of
from warodds.balance.fighting.draws import Draws
from warodds.balance.fighting.field import Field
from warodds.balance.fighting.pairings import Entrants
from warodds.balance.fighting.runner import FightRunner
from warodds.errors import InputError

KINDS = 12
SIDE_A_EDGE = (0.15, -0.1)
"""In each of two scenarios. It must not be taken for a gain."""


class Wrestling:
    """All kinds are as strong. Search adds its kind's gain to the chance of winning, and more in the second ring."""

    scenarios, doctrines, most_units = ["ring", "mud"], ["grapple"], np.array([40, 40])
    rules = SimpleNamespace(fights_in_a_job=4096)

    def __init__(self, gains, in_the_mud=0.0, searching=None):
        self.gains, self.in_the_mud, self.searching = np.array(gains), in_the_mud, searching

    def with_search(self, side):
        return Wrestling(self.gains, self.in_the_mud, side)

    def job(self, units, lineups, seed):
        chance = 0.5 + np.take(SIDE_A_EDGE, lineups.scenario)
        if (side := self.searching) is not None:
            chance += (1 - 2 * side) * (self.gains[lineups.unit[:, side, 0]] + self.in_the_mud * lineups.scenario)
        endings = np.zeros((len(chance), 5), int)
        endings[:, 0] = np.random.default_rng([seed, lineups.trial[0]]).random(len(chance)) > chance
        return Job(endings)


class Job(list):
    def __call__(self):
        return np.array(self)


def searched(setup, fights, seed):
    field = Field(Entrants(tuple(range(KINDS)), np.zeros((KINDS, 2), int)), ~np.eye(KINDS, dtype=bool), np.arange(2))
    pricing = SimpleNamespace(
        runner=FightRunner(setup, Counting(), 1),
        field=field,
        search=SimpleNamespace(log_prices=np.zeros(KINDS)),
        options=SimpleNamespace(mixed=False),
        draws=lambda stage: Draws(seed, stage),
    )
    return fight_with_search(pricing, fights)


def test_each_scenario_has_its_own_gain_whichever_side_it_favours():
    found = searched(Wrestling([0.05] * KINDS, in_the_mud=0.12), 12_800, 1)
    ring, mud = (mean_gain(found.gain[found.scenario == number]) for number in range(2))
    assert ring.mean == pytest.approx(0.05, abs=0.025)
    assert mud.mean == pytest.approx(0.17, abs=0.025)
    assert 0.02 < ring.high - ring.low < 0.03  # 3.92 times the root of a quarter over 6,400 is 0.0245


def test_a_kind_that_is_played_badly_is_named_and_seldom_another():
    setup = Wrestling([0.3] + [0.05] * (KINDS - 1))
    named = np.array([kind_gains(searched(setup, 3200, seed), KINDS).clear for seed in range(20)])
    assert named[:, 0].all()
    assert named[:, 1:].sum() <= 3


@pytest.mark.slow
def test_where_all_gain_alike_a_kind_is_seldom_named():
    named = [kind_gains(searched(Wrestling([0.1] * KINDS), 640, seed), KINDS).clear.any() for seed in range(100)]
    assert sum(named) <= 5


@pytest.mark.slow
def test_intervals_hold_the_true_gains():
    held = []
    for seed in range(60):
        truth = np.random.default_rng(seed).normal(0.1, 0.07, KINDS)
        gains = kind_gains(searched(Wrestling(truth), 1280, seed), KINDS)
        held += [gains.of(kind).low < truth[kind] < gains.of(kind).high for kind in range(KINDS)]
    assert 0.92 < np.mean(held) < 0.98


def test_a_gain_is_worth_the_points_that_would_gain_as_much():
    """Where the odds of winning are the ratio of points to the fourth power, the slope is 1."""
    assert worth_of(1.2**4 / (1 + 1.2**4) - 0.5, 1) == pytest.approx(0.2)
    assert worth_of(0, 1) == 0


def test_a_battle_that_lists_no_choices_is_refused():
    game = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
    with pytest.raises(InputError, match="lists no choices"):
        balance.audit(read_roster(EXAMPLES / "warband.csv", game=game), game=game)


@pytest.mark.parametrize(("asked", "refusal"), [({"tactics": "search"}, "tactics: "), ({"trials": 10**8}, "12 hours")])
def test_what_cannot_be_audited_is_refused_at_once(asked, refusal):
    with pytest.raises(InputError, match=refusal):
        balance.audit("urban-war-sample", **asked, executor=(counting := Counting()))
    assert counting.fights == 0


@pytest.mark.slow
def test_search_beats_random_play_on_a_table_in_every_scenario(cli, tmp_path):
    (roster := tmp_path / "four.csv").write_text(FOUR_FIGHTERS)
    files = "--rules", EXAMPLES / "warcry.py", "--weapons", EXAMPLES / "warcry_weapons.csv"
    flags = "--tactics random --budget 400 --effort quick --trials 128 --seed 1 --format json"
    answer = json.loads(cli(f"audit {flags}", roster, *files).out)
    assert [row["scenario"] for row in answer["scenarios"]] == ["hold", "majority", "reaper"]
    assert all(0.5 < row["low"] < row["score"] <= row["high"] <= 1 for row in answer["scenarios"])
    assert sum(row["fights"] for row in answer["scenarios"]) == answer["fights"] == 128
    assert sorted(row["name"] for row in answer["units"]) == ["Archer", "Prophet", "Stoker", "Warden"]
    assert all(0 < row["low"] < row["gain"] <= row["high"] and row["gain_points"] > 0 for row in answer["units"])
