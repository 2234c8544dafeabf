"""The size of the armies behind prices, against fights whose true prices are known."""

import json

import numpy as np
import pytest

from long_rosters import GAME, brawl_at_range, fight_by, long_roster
from pricing import by_name
from warodds import InputError
from warodds.balance import balance, price
from warodds.battles.setup import BattleSetup
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.printouts import balance_printout
from warodds.publish.balance.sentences import basis_lines
from warodds.rules import Army, Per

SETTINGS = {"game": GAME, "seed": 1, "workers": 1, "tactics": "advance", "effort": "quick"}
ONE_SCENARIO = SETTINGS | {"scenario": "near"}
BOTH_ARMIES = pytest.mark.parametrize("armies", ["pure", "mixed"])
ROSTER = long_roster(10, factions=2)
TRUTH = dict(zip(ROSTER["name"], ROSTER["points"], strict=True))
MEDIAN = ROSTER["points"].median()


def true_worth(unit, scenario):
    return TRUTH[unit.name]


@pytest.fixture
def sides(monkeypatch):
    """The units and true points of each side in each job."""
    fight_by(monkeypatch, true_worth)
    seen, job = [], BattleSetup.job

    def watched(setup, units, lineups, seed):
        points = np.array([TRUTH[unit.name] for unit in units])[lineups.unit] * lineups.models
        seen.append(np.stack([lineups.models.sum(axis=2), points.sum(axis=2)], axis=-1).reshape(-1, 2))
        return job(setup, units, lineups, seed)

    monkeypatch.setattr(BattleSetup, "job", watched)
    return seen


@BOTH_ARMIES
@pytest.mark.parametrize("units", [6, 12, 22])
def test_a_budget_is_spent_and_the_result_says_on_what(sides, armies, units):
    basis = price(ROSTER, armies=armies, budget=units * MEDIAN, **SETTINGS).basis
    counts, points = np.concatenate(sides[-3:]).T
    assert points.mean() == pytest.approx(units * MEDIAN, rel=0.02)
    assert basis.mean_points == pytest.approx(points.mean(), rel=0.02)
    assert basis.mean_units == pytest.approx(counts.mean(), rel=0.1)
    assert f"On average a side has {round(basis.mean_units)} units" in " ".join(basis_lines(basis))


@BOTH_ARMIES
def test_armies_that_have_no_room_for_the_budget_say_so(sides, armies):
    result = price(ROSTER, armies=armies, budget=5000, **SETTINGS)
    counts, points = np.concatenate(sides[-3:]).T
    assert counts.max() == 40
    assert points.mean() < 4500
    assert "of the 5,000 points" in " ".join(basis_lines(result.basis))
    assert "cannot spend 5,000 points" in by_name(result, "caveat")["Brawler 1"]


@BOTH_ARMIES
def test_a_budget_that_no_army_can_spend_is_refused_before_any_fight(sides, armies):
    with pytest.raises(InputError, match=r"no army can spend 20,000 points\. A side has 40 units at most"):
        price(ROSTER, armies=armies, budget=20_000, **SETTINGS)
    assert not sides
    with pytest.raises(InputError, match="no army can spend 20,000 points"):
        price(ROSTER.drop(columns="points"), armies=armies, budget=20_000, **SETTINGS)


@BOTH_ARMIES
@pytest.mark.parametrize("units", [16, 24, 40])
def test_the_fit_holds_in_large_armies_whose_fights_are_all_but_certain(monkeypatch, armies, units):
    """At 40 units, 5% more strength wins eleven fights in twelve."""
    fight_by(monkeypatch, true_worth, power=lambda count: 8 * np.sqrt(count))
    found = price(ROSTER.assign(max=[*[None] * 8, 1, 2]), armies=armies, budget=units * MEDIAN, **SETTINGS).units
    errors, margins = np.log(found["fair_points"] / found["points"]), np.log(found["high"] / found["fair_points"])
    assert (errors.abs() < 2 * margins).all()
    assert margins.median() < 0.005


class TestVariantsOfSize:
    @pytest.fixture
    def study(self, monkeypatch):
        """Brawler 4 is worth the more, the more enemies there are. It is at its points against eight."""
        fight_by(monkeypatch, true_worth)

        def job(setup, units, lineups, seed):
            each = np.array([TRUTH[unit.name] for unit in units])[lineups.unit]
            grows = np.array([unit.name == "Brawler 4" for unit in units])[lineups.unit]
            enemies = (each * lineups.models).sum(axis=2)[:, ::-1, None] / MEDIAN
            return plain(setup, units, lineups._replace(models=lineups.models * (enemies / 8) ** (grows / 2)), seed)

        plain = BattleSetup.job
        monkeypatch.setattr(BattleSetup, "job", job)
        return lambda **keywords: balance(ROSTER, **ONE_SCENARIO | {"trials": 6000} | keywords)

    @BOTH_ARMIES
    def test_a_price_that_grows_with_the_armies_is_situational_and_named(self, study, armies):
        result = study(armies=armies, budget=8 * MEDIAN)
        sizes = result.variants.query("varies == 'size' and name == 'Brawler 4'").set_index("variant")
        assert sizes["mean_points"].to_dict() == pytest.approx({"smaller": 4 * MEDIAN, "larger": 16 * MEDIAN}, rel=0.05)
        expected = {"smaller": TRUTH["Brawler 4"] / 2**0.5, "larger": TRUTH["Brawler 4"] * 2**0.5}
        assert sizes["fair_points"].to_dict() == pytest.approx(expected, rel=0.08)
        assert [by_name(result, end)["Brawler 4"] for end in ("range_low", "range_high")] == list(sizes["fair_points"])
        assert result.units.query("trust == 'situational'")["name"].tolist() == ["Brawler 4"]
        (finding,) = (line for line in other_findings(result) if "size" in line)
        assert finding.startswith("The price of Brawler 4 depends on the size of the armies")
        assert "also" not in finding

    @BOTH_ARMIES
    def test_with_no_budget_they_are_about_half_and_double_the_usual_armies(self, study, armies):
        result = study(armies=armies, trials=500)
        sizes = result.variants.groupby("variant")["mean_points"].first() / result.basis.mean_points
        assert sizes[["smaller", "larger"]].tolist() == pytest.approx([0.5, 2], rel=0.1)

    def test_they_are_in_the_table_and_in_data(self, study):
        printout = balance_printout(study(armies="mixed", budget=8 * MEDIAN, trials=500), "variants")
        counts = {row["variant"]: row["mean_units"] for row in printout.records}
        assert printout.blocks[0].header[1:3] == [f"armies of {round(counts[each])}" for each in ("smaller", "larger")]
        assert json.loads(json.dumps(printout.document, allow_nan=False))["variants"][0]["varies"] == "size"

    @pytest.mark.parametrize(
        ("army", "expected"),
        [
            (Army(points=800, units=(2, Per(90))), {"smaller": 400, "larger": 1600}),
            (Army(points=800, units=(6, Per(90))), {"larger": 1600}),
            (Army(points=4000, units=(2, 8)), {}),
        ],
        ids=["counts that grow", "no legal small game", "no room to differ"],
    )
    def test_an_armys_counts_are_those_of_a_game_of_that_size(self, study, army, expected):
        sizes = study(game=brawl_at_range(army), trials=300).variants.query("varies == 'size'")
        assert sizes.groupby("variant")["mean_points"].first().to_dict() == pytest.approx(expected, rel=0.1)


@BOTH_ARMIES
@pytest.mark.slow
def test_a_scenarios_intervals_hold_its_true_prices_though_it_shares_the_main_fights(monkeypatch, armies):
    """Prices differ between scenarios by up to a half, and points decide fights more surely in large armies."""
    swings = dict(zip(TRUTH, [0, 0, 0, 0.02, -0.05, 0.1, -0.15, 0.25, -0.4, 0], strict=True))

    def worth(name, scenario):
        return TRUTH[name] * np.exp(swings[name] * (scenario - 1))

    fight_by(monkeypatch, lambda unit, scenario: worth(unit.name, scenario), power=lambda count: 2 * np.sqrt(count))
    covered = []
    for seed in range(6):
        result = balance(ROSTER, armies=armies, anchor="Brawler 2", **SETTINGS | {"seed": seed})
        for row in result.variants.query("varies == 'scenario' and name != 'Brawler 2'").itertuples():
            covered.append(row.low <= worth(row.name, result.basis.scenarios.index(row.variant)) <= row.high)
    assert len(covered) == 6 * 3 * 9
    assert 0.9 < np.mean(covered) < 0.995
