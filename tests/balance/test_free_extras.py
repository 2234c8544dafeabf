"""What comes free with a large enough army."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import sharing
from long_rosters import brawl_at_range, fight_by, long_roster
from pricing import QUICK, TANKS, counters
from warodds import nations_at_war as naw
from warodds import read_roster
from warodds.balance import balance
from warodds.balance.options import read_options
from warodds.battles.battle_rules import FreeExtra
from warodds.battles.setup import BattleSetup, Lineups
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.printouts import balance_printout

ROSTER = long_roster(8, factions=2)
TRUTH = dict(zip(ROSTER["name"], ROSTER["points"], strict=True))
DRUMMER = FreeExtra(
    name="drummer", rule="A drummer joins {count} units.", comes_at=lambda inputs: 7, withhold=lambda side: None
)


@pytest.fixture
def study(monkeypatch):
    """A side of seven units or more is stronger by a factor, unless it goes without its drummer."""

    def with_extra(factor, extra=DRUMMER, **keywords):
        fight_by(monkeypatch, lambda unit, scenario: TRUTH[unit.name])
        plain, game = BattleSetup.job, brawl_at_range()

        def job(setup, units, lineups, seed):
            counts = lineups.models.sum(axis=2)
            deprived.extend(counts[np.broadcast_to(lineups.goes_without, counts.shape) == 1])
            has_it = (counts >= 7) & (lineups.goes_without == 0)
            return plain(setup, units, lineups._replace(models=lineups.models * factor ** has_it[..., None]), seed)

        monkeypatch.setattr(BattleSetup, "job", job)
        rules = replace(game.battle_rules, free_extras=(extra,))
        monkeypatch.setattr(type(game), "battle_rules", property(lambda game: rules))
        settings = {"seed": 1, "workers": 1, "tactics": "advance", "effort": "quick", "scenario": "near"}
        return balance(ROSTER, game=game, **settings | {"trials": 6000} | keywords)

    with_extra.deprived = deprived = []
    return with_extra


@pytest.mark.parametrize("armies", ["pure", "mixed"])
@pytest.mark.parametrize("budget", [None, 2500])
def test_it_is_measured_in_armies_of_just_its_size(study, armies, budget):
    """A twentieth more strength gains 1.05 ** 4 / (1 + 1.05 ** 4) - 1/2, which is 4.9 percentage points."""
    result = study(1.05, armies=armies, budget=budget)
    (row,) = result.free_extras.itertuples()
    assert set(study.deprived) == {7}
    assert row.score_adds == pytest.approx(0.045, abs=0.008)  # a little less, since sides are not quite even
    assert row.fair_points / row.army_points == pytest.approx(0.05, abs=0.012)
    assert row.score_low < row.score_adds < row.score_high < row.score_low + 0.02
    assert row.low < row.fair_points < row.high
    (finding,) = (line for line in other_findings(result) if line.startswith("A drummer joins 7 units. It is worth"))
    assert f"adds {100 * row.score_adds:.1f} percentage points" in finding
    assert balance_printout(result, "free_extras").records[0]["fair_points"] == row.fair_points


@pytest.mark.parametrize(("factor", "words"), [(1.0, "within the noise"), (0.9, "The army is worse for it, by")])
def test_one_that_does_no_good_is_not_said_to_be_worth_points(study, factor, words):
    assert [line for line in other_findings(study(factor, trials=1000)) if "drummer" in line and words in line]


@pytest.mark.parametrize(
    "changes", [{"comes_at": lambda inputs: None}, {"comes_at": lambda inputs: 41}, {"counts": lambda unit: False}]
)
def test_one_that_no_army_gets_has_no_row(study, changes):
    assert study(1.05, replace(DRUMMER, **changes), trials=200).free_extras.empty


@pytest.mark.parametrize("side", [0, 1])
def test_a_firefight_side_without_its_second_hq_plays_as_in_a_scenario_that_gives_it_one_formation(tmp_path, side):
    roster, (extra,) = read_roster("white-star-rising"), naw.game.battle_rules.free_extras
    text = Path(QUICK["scenario"]).read_text().replace("formation_size = 40", "")
    for name, more in (("usual", ""), ("one", f"[{'ab'[side]}]\nformation_size = 7\n")):
        (tmp_path / f"{name}.toml").write_text(text + more)
    usual, one = (
        read_options(naw.game, roster, {"scenario": tmp_path / f"{name}.toml"}).setup for name in ("usual", "one")
    )
    zeros = np.zeros((200, 2, 1), np.int64)
    lineups = partial(Lineups, zeros[:, 0, 0], np.arange(200), zeros, zeros, zeros + 7)

    def endings(setup, **goes_without):
        return setup.job([roster["Tiger"]], lineups(**goes_without), 1)().tolist()

    withholding = usual.withholding(extra)
    assert (usual.counts_for(extra), one.counts_for(extra)) == ([7], [None])
    assert endings(withholding, goes_without=np.eye(2, dtype=np.int64)[side]) == endings(one) != endings(usual)
    assert endings(withholding) == endings(usual)


@pytest.mark.slow
def test_a_second_hq_is_priced_for_the_bundled_counters():
    with sharing.fights():
        result = balance(counters([*TANKS, "Barrage 4-5"]), seed=1, effort="quick", scenario="hamlet")
    (row,) = result.free_extras.itertuples()
    assert (row.name, row.count) == ("second HQ", 7)
    assert row.score_high - row.score_low < 0.08
    assert any("comes free once a side has 7 ground counters" in line for line in other_findings(result))
