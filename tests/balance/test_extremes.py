"""No unit is hopeless or unbeatable for want of a better doctrine, whether its own or its opponents'."""

import numpy as np
import pandas as pd
import pytest

from long_rosters import brawl_at_range, fight_by, long_roster
from pricing import by_name, counters, edited
from warodds import read_roster
from warodds.balance import balance, diff, price
from warodds.balance.arguments import given_in
from warodds.balance.options import read_options
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.revision import Revision, priced_afresh
from warodds.battles.setup import BattleSetup

GAME = brawl_at_range()
SETTINGS = {"game": GAME, "seed": 1, "workers": 1, "effort": "quick", "scenario": "near", "armies": "pure"}
NOTHING = 1e-4
SHY = 30
"""A unit with so many wounds is of no use unless it advances, which is not what its profile suggests."""


def roster_with(shy, count=5):
    roster = long_roster(max(count, 5), factions=1)[:count]
    return roster.assign(wounds=np.where(np.arange(count) < shy, SHY, roster["wounds"]))


def played(unit, scenario, doctrine):
    return NOTHING if unit.wounds == SHY and doctrine != "advance" else 1


@pytest.fixture
def fought(monkeypatch):
    def by(roster, play=played):
        worth = dict(zip(roster["name"], roster["points"], strict=True))
        fight_by(monkeypatch, lambda unit, scenario: worth[unit.base_unit.name], play=play)
        return roster

    return by


def assert_true_prices(result, within=0.06):
    assert result.units["fair_points"].tolist() == pytest.approx(result.units["points"].tolist(), rel=within)


@pytest.mark.parametrize("armies", ["pure", "mixed"])
@pytest.mark.parametrize(("shy", "count"), [(1, 5), (4, 5), (1, 2)], ids=["hopeless", "unbeatable", "both"])
def test_a_unit_is_judged_once_all_have_their_best_doctrines(fought, shy, count, armies):
    result = price(fought(roster_with(shy, count)), **SETTINGS | {"armies": armies})
    assert_true_prices(result)
    assert result.basis.doctrines["Brawler 0"] == {"near": "advance"}


def test_so_it_is_in_a_long_roster(fought):
    result = price(fought(roster_with(3, 125)), **SETTINGS)
    assert result.units["reason"].isna().all()
    assert by_name(result)[:3].tolist() == pytest.approx(result.units["points"][:3].tolist(), rel=0.2)


def test_a_doctrine_that_was_asked_for_is_kept(fought):
    reasons = price(fought(roster_with(1)), **SETTINGS, tactics="hold").units["reason"]
    assert [each.split(".")[0] for each in reasons.dropna()] == ["Hopeless"]


@pytest.mark.parametrize(("worth", "fate"), [(NOTHING, "Hopeless"), (1 / NOTHING, "Unbeatable")])
def test_a_unit_that_no_doctrine_changes_is_still_found_out(fought, worth, fate):
    roster = fought(roster_with(1), lambda unit, *rest: worth if unit.name == "Brawler 4" else played(unit, *rest))
    assert by_name(price(roster, **SETTINGS), "reason").dropna().str.split(".").str[0].to_dict() == {"Brawler 4": fate}


def test_no_variant_says_that_it_never_breaks_even(fought):
    """Far apart, it is worth so little that at its usual price every doctrine loses every fight."""

    def play(unit, scenario, doctrine):
        return played(unit, scenario, doctrine) / (12 if scenario == 2 and unit.wounds == SHY else 1)

    result = balance(roster := fought(roster_with(1), play), **SETTINGS | {"scenario": "all"})
    own = result.variants.query("name == 'Brawler 0'").set_index("variant")["fair_points"]
    assert own["far"] == pytest.approx(roster["points"][0] / 12, rel=0.15)
    assert np.isnan(own["by-profile"])
    assert by_name(result, "range_low")["Brawler 0"] == own["far"]


def test_an_option_tries_its_own_doctrines(fought):
    roster = fought(roster_with(0))
    options = pd.DataFrame([{"unit": "Brawler 2", "option": "Nerves", "wounds": SHY - roster["wounds"][2]}])
    (row,) = price(read_roster(roster, game=GAME, options=options), **SETTINGS).options.itertuples()
    assert abs(row.fair_points) < 0.1 * roster["points"][2]


class TestAnEdit:
    """It leaves a unit that only those who advance can hurt, where all had been holding."""

    @pytest.fixture
    def rosters(self, monkeypatch):
        old = roster_with(0)
        worth = dict(zip(old["name"], old["points"], strict=True))
        fight_by(monkeypatch, lambda unit, scenario: worth[unit.name])
        job = BattleSetup.job

        def with_a_terror(setup, units, lineups, seed):
            meets_it = np.array([unit.wounds == SHY for unit in units])[lineups.unit].any(axis=2)[:, ::-1, None]
            is_scared = meets_it & (lineups.doctrine != setup.doctrines.index("advance"))
            return job(setup, units, lineups._replace(models=lineups.models * np.where(is_scared, NOTHING, 1)), seed)

        monkeypatch.setattr(BattleSetup, "job", with_a_terror)
        return old, edited(old, "Brawler 2", wounds=SHY)

    def test_diff_lets_the_others_answer_it(self, rosters):
        units = diff(*rosters, **SETTINGS).units
        assert units["new_fair_points"].tolist() == pytest.approx(units["old_fair_points"].tolist(), rel=0.08)

    def test_watch_never_calls_it_unbeatable(self, rosters):
        def draft(frame):
            roster = read_roster(frame, game=GAME)
            return Draft(roster, read_options(GAME, roster, given_in(SETTINGS)), {})

        old, new = map(draft, rosters)
        revision = Revision(priced_afresh(old, lambda *_: None), new)
        assert "Unbeatable" not in repr(revision.rough(lambda *_: None))
        assert len(revision.refined(lambda *_: None)[0].pricing.priced) == 5


@pytest.mark.slow
def test_flak_has_a_price_on_meeting():
    result = price(
        counters(["Wirbelwind", "M4A1 Sherman", "Panzer IV", "Tiger"]), scenario="meeting", effort="quick", seed=1
    )
    assert result.units["reason"].isna().all()
    assert by_name(result).idxmin() == "Wirbelwind"
