"""What the results say, and that every table says the same. The fights are those of the example game."""

import json
import runpy
from statistics import geometric_mean, mean
from types import SimpleNamespace

import numpy as np
import pytest

from pricing import by_name, edited, with_copy
from support import EXAMPLES
from warodds import plot, read_roster
from warodds.balance import Difference, balance, diff
from warodds.balance.matchups.patterns import cycles
from warodds.balance.matchups.scores import Matchups
from warodds.balance.prices.gaps import is_borderline
from warodds.publish.balance import tables
from warodds.publish.balance.printouts import balance_printout, difference_printout
from warodds.publish.formats import as_json, as_markdown

GAME = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
UNITS = edited(read_roster(EXAMPLES / "warband.csv", game=GAME).to_frame(), "Archer", points=8)  # far too cheap
CHEAP = {"game": GAME, "trials": 2000, "seed": 1, "scenario": "usual", "tactics": "advance"}
HORDE, KINGDOM = ["Raider", "Slinger", "Ogre"], ["Spearman", "Archer", "Knight"]


@pytest.fixture(scope="module")
def study():
    return balance(UNITS, **CHEAP)


def average_matchup(result, ours, theirs):
    return mean(result.matchups.set_index(["a", "b"])["score"][a, b] for a in ours for b in theirs)


@pytest.mark.parametrize(
    ("points", "low", "high", "expected"),
    [
        (89, 97, 103, True),  # -8% to -14%, and under-costed
        (92, 97, 103, True),  # -5% to -11%, and fair
        (112, 97, 103, True),
        (108, 97, 103, True),
        (85, 97, 103, False),
        (95, 97, 103, False),
        (115, 97, 103, False),
        (100, 80, 125, True),
        (110.5, 100, 100, True),
        (112, 100, 100, False),
        (None, 80, 125, False),
    ],
)
def test_a_unit_worth_100_is_borderline_on_either_side_of_the_tolerance(points, low, high, expected):
    assert is_borderline(points, 100, low, high, 0.1) is expected


def test_chart_table_and_json_give_one_gap(study):
    own = UNITS.set_index("name")["points"]
    expected = ((own - by_name(study)) / by_name(study)).to_dict()
    assert min(expected.values()) < -0.15 < 0.15 < max(expected.values()), "the conventions must differ here"
    document = json.loads(as_json(balance_printout(study).document))
    assert {unit["name"]: unit["gap"] for unit in document["units"]} == pytest.approx(expected)
    assert all(unit["gap"] < 0 for unit in document["units"] if unit["verdict"] == "under-costed")

    table, ax = tables.units(study), plot.prices(study)
    printed = {row[0]: row[table.header.index("gap")] for row in table.rows}
    assert {name: float(text[:-1]) / 100 for name, text in printed.items()} == pytest.approx(expected, abs=0.005)
    names = [label.get_text() for label in ax.get_yticklabels()]
    fair = {row[0]: row[table.header.index("fair points")] for row in table.rows}
    assert [text.get_text() for text in ax.texts] == [f"costs {own[name]:g}, worth {fair[name]}" for name in names]

    ticks = [float(label.get_text()[:-1]) / 100 for label in ax.get_xticklabels()]
    scale = np.polyfit(ax.get_xticks(), ticks, 1)  # as a reader reads it
    dots = np.polyval(scale, ax.containers[0].lines[0].get_xdata().astype(float))
    assert dict(zip(names, dots, strict=True)) == pytest.approx(expected)
    band = ax.patches[0].get_bbox().intervalx
    assert np.polyval(scale, band) == pytest.approx([-0.1, 0.1])


def test_the_gap_of_a_units_opponents_is_their_geometric_mean(study):
    ratios = by_name(study, "points") / by_name(study)
    expected = {name: geometric_mean(ratios.drop(name)) - 1 for name in ratios.index}
    assert by_name(study, "opponents_gap").to_dict() == pytest.approx(expected)


def test_in_mixed_armies_a_units_allies_and_opponents_are_told_apart():
    """The Knight's only ally is the Spearman, and its only opponent the Raider."""
    roster = UNITS[UNITS["name"].isin(["Spearman", "Knight", "Raider"])].assign(points=[6, 30, 11])
    result = balance(roster, armies="mixed", field="enemies", **CHEAP | {"trials": 200})
    gaps, knight = by_name(result, "gap"), result.units.set_index("name").loc["Knight"]
    assert (knight["allies_gap"], knight["opponents_gap"]) == pytest.approx((gaps["Spearman"], gaps["Raider"]))
    assert 0 < knight["army_share"] < 1 == by_name(result, "army_share")["Raider"]


def test_a_team_has_one_score_in_every_table(monkeypatch):
    """The Archer counts as a leader that, without its leadership, hits less often."""

    def without_leadership(unit):
        return unit.with_stats({"skill": 6}) if unit.name == "Archer" else None

    monkeypatch.setattr(GAME.unit, "without_leadership", without_leadership)
    result = balance(UNITS[UNITS["name"] != "Ogre"], **CHEAP)
    teams, (led,) = result.teams.query("faction == 'Kingdom'"), result.commanders.itertuples()
    best = teams[teams["team"].str.contains("Archer")].iloc[0]
    assert (led.team, led.score, led.score_low, led.score_high) == tuple(best[["team", "score", "low", "high"]])
    assert led.clear
    without = teams[~teams["team"].str.contains("Archer")].iloc[0]
    assert (led.team_without, led.score_without) == (without["team"], without["score"])
    strongest = result.teams.groupby("faction")["team"].first()
    assert list(result.factions.loc[0, ["a_team", "b_team"]]) == list(strongest[["Horde", "Kingdom"]])


def test_chance_alone_closes_no_cycle_among_many_equal_units():
    units, fights = read_roster(UNITS, game=GAME).units[:1] * 100, 100
    pricing = SimpleNamespace(unplayed=lambda unit: (), field=SimpleNamespace(support=()))
    surplus = np.triu(np.random.default_rng(1).binomial(fights, 0.5, (100, 100)) / fights - 0.5, 1)
    assert cycles(pricing, Matchups(units, np.arange(100), 0.5 + surplus - surplus.T, fights)) == []
    surplus[0, 1], surplus[1, 2], surplus[0, 2] = 0.3, 0.3, -0.3
    assert len(cycles(pricing, Matchups(units, np.arange(100), 0.5 + surplus - surplus.T, fights))) == 1


def test_diff_and_balance_agree_on_factions(study):
    result = diff(UNITS, edited(UNITS, "Ogre", points=20), **CHEAP)
    (row,) = result.factions.itertuples()
    assert (row.a, row.b, row.changed) == ("Horde", "Kingdom", True)
    assert row.old_score == pytest.approx(average_matchup(study, HORDE, KINGDOM))
    assert row.old_score == pytest.approx(study.factions["score"].item())
    ogre = result.matchups[result.matchups["a"].isin(KINGDOM) & (result.matchups["b"] == "Ogre")]
    assert row.change == pytest.approx(-ogre["change"].sum() / 9)
    # Only those three of the nine matchups differ, and their errors are independent.
    assert row.high - row.change == pytest.approx(np.linalg.norm(ogre["high"] - ogre["change"]) / 9)
    printout = difference_printout(result)
    assert json.loads(as_json(printout.document))["factions"][0]["changed"] is True
    assert f"Horde against Kingdom: the average matchup rises from {row.old_score:.0%}" in as_markdown(printout.blocks)
    assert Difference(result.old, result.new, result.units, result.matchups).factions.empty


def test_a_unit_that_is_added_moves_its_faction_and_a_new_faction_has_no_change():
    """A Giant for one point wins every fight, so a quarter of the Horde's matchups become wins."""
    new = with_copy(with_copy(UNITS, "Ogre", "Giant", wounds=5, points=1), "Raider", "Wolf", faction="Wild")
    result = diff(UNITS, new, **CHEAP)
    rows = result.factions.set_index(["a", "b"])
    row = rows.loc["Horde", "Kingdom"]
    assert row["new_score"] == pytest.approx(3 / 4 * row["old_score"] + 1 / 4, abs=1e-3)
    assert row["changed"]
    assert not result.matchups["changed"].any()
    assert rows.loc[("Horde", "Wild"), ["old_score", "change"]].isna().all()
    assert rows.loc[("Horde", "Wild"), "new_score"] > 0
