"""Prices that borrow strength, against fights whose true prices are known."""

import json

import numpy as np
import pytest

from long_rosters import GAME, ODD, fight_by, long_roster
from pricing import by_name, edited
from warodds import InputError, PriceWarning, plot, read_roster
from warodds.balance import balance, diff, formula, price, rebalance, tune
from warodds.balance.arguments import game_and_roster, given_in, priced
from warodds.balance.options import read_options
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.results import prices_of
from warodds.balance.repricing.revision import Revision, priced_afresh
from warodds.balance.workload import Workload
from warodds.publish.balance.formula import formula_printout
from warodds.publish.balance.printouts import balance_printout, difference_printout, rebalance_printout
from warodds.publish.blocks import Paragraph, Table
from warodds.publish.report.plan import ReportPlan
from warodds.publish.report.writer import write_report
from warodds.questions.sampling import read_sampling

SETTINGS = {"game": GAME, "seed": 1, "workers": 1, "armies": "mixed", "tactics": "advance"}
FEW = SETTINGS | {"effort": "quick"}


@pytest.fixture
def fought(monkeypatch):
    """Makes each unit worth its points in a roster, times any `factor`, and gives the sizes of the jobs."""

    def by(roster, factor=lambda unit, scenario: 1):
        worth = dict(zip(roster["name"], roster["points"], strict=True))
        return fight_by(monkeypatch, lambda unit, scenario: worth[unit.name] * factor(unit, scenario))

    return by


def roster_and_options(frame, settings=SETTINGS):
    game, roster = game_and_roster(GAME, frame)
    return roster, read_options(game, roster, given_in(settings))


def covered(units, truth):
    """Whether each interval holds the truth, once that is on the scale of the prices."""
    scaled = np.asarray(truth) * np.median(units["fair_points"].to_numpy() / truth)
    return (units["low"].to_numpy() <= scaled) & (scaled <= units["high"].to_numpy())


def text_of(printout):
    return " ".join(line for block in printout.blocks if isinstance(block, Paragraph) for line in block.lines)


def first_table(printout):
    return next(block for block in printout.blocks if isinstance(block, Table))


@pytest.mark.parametrize(
    ("armies", "own", "worst"), [("mixed", 0.01, 0.016), ("mixed", 0.04, 0.028), ("pure", 0.02, 0.016)]
)
def test_intervals_allow_for_the_shrinking(fought, armies, own, worst):
    """Alone, a unit's 500 fights would leave an error of 2.8% in mixed armies, and of 1.7% in pure ones."""
    fought(roster := long_roster(500, own))
    units = price(roster, **SETTINGS | {"armies": armies, "trials": 500}).units
    assert 0.915 < covered(units, roster["points"]).mean() < 0.99
    assert np.log(units["fair_points"] / roster["points"]).std() < worst


@pytest.mark.slow
@pytest.mark.parametrize("effort", ["quick", "normal"])
@pytest.mark.parametrize("own", [0.01, 0.03, 0.1])
def test_intervals_hold_the_truth_over_many_rosters_of_a_thousand(fought, own, effort):
    shares = []
    for seed in range(4):
        fought(roster := long_roster(1100, own, seed=seed))
        shares.append(covered(price(roster, **SETTINGS | {"seed": seed, "effort": effort}).units, roster["points"]))
    is_cautious = (own, effort) == (0.01, "quick")  # noise of 6% cannot show that units stray by so little
    assert 0.925 < np.mean(shares) < (1 if is_cautious else 0.985)


def test_a_unit_that_is_unlike_its_stats_keeps_its_own_price(fought):
    fought(roster := long_roster(400, own=0.01))
    result = price(roster, **SETTINGS | {"trials": 600})
    odd, others = result.units[: len(ODD)], result.units[len(ODD) :]
    assert odd["fair_points"].tolist() == pytest.approx(odd["points"].tolist(), rel=0.08)
    assert odd["borrowed"].max() < 0.1 < 0.6 < others["borrowed"].median()
    assert result.basis.borrowed == pytest.approx(result.units["borrowed"].median())


def test_a_unit_that_the_last_batch_moves_far_fights_on_alone(fought):
    """Its worth doubles once the rough prices are found, so one straight step would miss."""
    fought(roster := long_roster(200))
    with priced(*roster_and_options(roster), Workload.prices) as pricing:
        jobs = fought(roster, lambda unit, scenario: 2 if unit.name == "Brawler 9" else 1)
        solution = pricing.search.solve(pricing.runner, 3000, pricing.draws("again"))
    gains, kind = solution.log_prices - pricing.search.log_prices, pricing.kind_of[pricing.roster["Brawler 9"]]
    assert solution.settled.all()
    assert np.exp(gains[kind] - np.median(gains)) == pytest.approx(2, rel=0.04)
    assert 200 * 3000 < sum(jobs) < 1.1 * 200 * 3000


def test_listed_points_set_only_the_scale(fought):
    fought(roster := long_roster(130))
    ratios = by_name(price(roster, **FEW)) / by_name(price(roster.assign(points=roster["points"][::-1].array), **FEW))
    assert ratios.to_numpy() == pytest.approx(ratios.iloc[0])


def test_the_fights_do_not_grow_with_the_roster_unless_trials_are_asked_for(fought):
    totals = []
    for count, more in ((150, {}), (300, {}), (300, {"trials": 1000})):
        jobs = fought(roster := long_roster(count))
        totals.append((price(roster, **FEW | more).basis.trials, sum(jobs)))
    assert [trials for trials, _ in totals] == [420, 210, 1000]
    assert totals[1][1] < 1.2 * totals[0][1] < 300_000 < totals[2][1]


def test_a_roster_of_120_borrows_nothing(fought):
    fought(roster := long_roster(120))
    result = price(roster, **FEW | {"trials": 100})
    assert result.basis.borrowed is None
    assert result.units["borrowed"].isna().all()


@pytest.mark.parametrize("armies", ["pure", "mixed"])
def test_the_hopeless_and_the_unbeatable_are_found_and_bend_no_other_price(fought, armies):
    extremes = {"Brawler 7": 1e-4, "Brawler 8": 1e4}
    fought(roster := long_roster(160), lambda unit, scenario: extremes.get(unit.name, 1))
    units = price(roster, **SETTINGS | {"armies": armies, "trials": 1000}).units
    assert [reason.split(".")[0] for reason in units["reason"].dropna()] == ["Hopeless", "Unbeatable"]
    assert covered(units.drop([7, 8]), roster["points"].drop([7, 8])).mean() > 0.89


def test_workers_change_no_number(fought):
    fought(roster := long_roster(130))
    assert by_name(price(roster, **FEW)).equals(by_name(price(roster, **FEW | {"workers": 3})))


class TestBalance:
    @pytest.fixture(scope="class")
    @classmethod
    def truth(cls):
        return long_roster(200, factions=10)

    @pytest.fixture(scope="class")
    @classmethod
    def result(cls, truth):
        """Fliers are worth more the further apart the sides start, and Gang 3 pays a fifth too little."""
        worth = dict(zip(truth["name"], truth["points"], strict=True))
        listed = truth.assign(points=truth["points"] * np.where(truth["faction"] == "Gang 3", 0.8, 1))
        with pytest.MonkeyPatch.context() as patch:
            fight_by(patch, lambda unit, scenario: worth[unit.name] * 1.3 ** (unit.flies * (scenario - 1)))
            return balance(listed, **SETTINGS | {"trials": 1500})

    def test_each_scenario_has_prices_of_its_own(self, result, truth):
        far = result.variants[result.variants["variant"] == "far"]
        assert covered(far, truth["points"] * 1.3 ** truth["flies"]).mean() > 0.89
        assert np.log(far["high"] / far["low"]).median() / 2 < 0.06

    def test_factions_are_ranked_and_the_strongest_are_searched(self, result):
        first = result.standings.iloc[0]
        assert (first["faction"], first["units"], first["clear"]) == ("Gang 3", 20, True)
        assert first["score"] == pytest.approx(1.25**4 / (1 + 1.25**4) * 0.9 + 0.05, abs=0.04)
        assert set(result.teams["faction"]) == set(result.standings["faction"][:3])
        assert result.factions_not_searched == 7

    def test_the_printout_is_short_and_says_what_it_leaves_out(self, result):
        printout = balance_printout(result)
        assert len(first_table(printout).rows) == 30
        for words in ("Rows left off: 170", "--every-matchup", "the other 7", "smooth function of the stats"):
            assert words in text_of(printout)
        assert len(first_table(balance_printout(result, "units")).rows) == len(printout.records) == 200
        assert len(json.dumps(printout.document)) < 2000 * 200

    def test_the_chart_has_the_widest_gaps(self, result):
        names = [label.get_text() for label in plot.prices(result).get_yticklabels()]
        assert len(names) == 30
        assert names[0] == by_name(result, "gap").idxmin()
        with pytest.raises(InputError, match="every_matchup"):
            plot.matchups(result)


def test_a_scenario_that_orders_prices_quite_otherwise_is_still_covered(fought):
    """There, a unit is worth the square of what it is worth elsewhere."""
    roster = long_roster(300, factions=1)
    fought(roster, lambda unit, scenario: (unit.points / 100) ** (scenario == 2))
    variants = balance(roster, **SETTINGS | {"trials": 600}).variants
    assert covered(variants[variants["variant"] == "far"], roster["points"] ** 2).mean() > 0.89


@pytest.mark.slow
@pytest.mark.usefixtures("no_png")
def test_a_report_takes_a_long_roster(fought, tmp_path):
    fought(roster := long_roster(160))
    sampling = read_sampling(10_000, None, 1, 1)
    plan = ReportPlan([read_roster(roster, game=GAME)], {GAME.name: GAME}, sampling, "quick")
    page = write_report(plan, tmp_path).read_text()
    for words in ("390 fights a unit", "smooth function of the stats", "matchups are not played", "Brawler 159"):
        assert words in page


def test_matchups_and_every_faction_come_on_request(fought):
    fought(roster := long_roster(122, factions=4))
    result = balance(roster, every_matchup=True, every_faction=True, **FEW)
    assert (len(result.matchups), len(result.factions), result.teams["faction"].nunique()) == (122 * 121, 6, 4)
    assert result.units["score"].between(0.3, 0.7).all()


@pytest.mark.slow
def test_a_formula_prints_only_its_largest_errors(fought):
    fought(roster := long_roster(130))
    assert "Rows left off: 100" in text_of(formula_printout(formula(roster, neighbours=40, **FEW)))


def test_a_watch_carries_prices_over_a_renaming_and_gives_no_rough_ones(fought):
    """The new name sorts last, so every kind has another number."""
    fought(roster := long_roster(130))
    frames = roster, roster.replace({"Brawler 0": "Zealot"}), edited(roster, "Brawler 9", move=20)
    first, renamed, faster = (Draft(*roster_and_options(each, FEW), {}) for each in frames)
    last = priced_afresh(first, lambda done, planned: None)
    jobs = fought(roster)
    _, result = Revision(last, renamed).refined(lambda done, planned: None)
    columns = ["fair_points", "low", "borrowed"]
    assert result.prices.units[columns].to_numpy() == pytest.approx(prices_of(last).units[columns].to_numpy())
    assert not jobs
    assert Revision(last, faster).needs_fights
    assert not Revision(last, faster).has_rough_answer


def test_diff_finds_the_edited_unit_alone(fought):
    roster = long_roster(150)
    wounds = roster["wounds"][9]
    fought(roster, lambda unit, scenario: 1.3 if unit.name == "Brawler 9" and unit.wounds != wounds else 1)
    result = diff(roster, edited(roster, "Brawler 9", wounds=wounds + 10), **SETTINGS | {"trials": 1000})
    (row,) = result.units[result.units["changed"]].itertuples()
    assert (row.name, row.change) == ("Brawler 9", pytest.approx(0.3, abs=0.08))
    assert "--every-matchup" in text_of(difference_printout(result))


def test_rebalance_evens_the_factions_and_sums_up_its_notes(fought):
    fought(roster := long_roster(150, factions=3))
    with pytest.warns(PriceWarning) as notes:
        result = rebalance(roster.assign(points=roster["points"][::-1].array), step=20, **FEW)
    assert len(notes) == 11
    assert "more such notes" in str(notes[-1].message)
    assert result.standings["score"].tolist() == pytest.approx([0.5] * 3, abs=0.05)
    assert "factions' scores" in text_of(rebalance_printout(result))


def test_tune_confirms_an_edit_without_pricing_the_roster_again(fought):
    roster = long_roster(150)
    unit = roster.iloc[roster["wounds"].argmin()]
    jobs = fought(roster, lambda each, scenario: np.sqrt(each.wounds / unit.wounds) if each.name == unit["name"] else 1)
    target = unit.points * np.sqrt((unit.wounds + 3) / unit.wounds)
    best = tune(roster, unit["name"], points=target, lock="attacks,skill,move", **SETTINGS).suggestions.iloc[0]
    assert best["confirmed"]
    assert best["fair_points"] == pytest.approx(unit.points * np.sqrt(best["stats"]["wounds"] / unit.wounds), rel=0.06)
    assert sum(jobs) < 1_100_000  # the roster takes 600,000
