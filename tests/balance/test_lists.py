"""`lists` finds what trying every list would, in a game whose chances are known."""

import json

import numpy as np
import pandas as pd
import pytest

from contests import PAPER, PLAIN, ROCK, SCISSORS, SMALL, best_mix, chance, every_list, roster_of
from pricing import Counting, with_changes
from support import EXAMPLES
from warodds import balance
from warodds.balance.arguments import priced
from warodds.balance.options import read_options
from warodds.balance.teams.equilibrium import equilibrium
from warodds.balance.teams.market import Market
from warodds.balance.teams.synergy import pair_rows
from warodds.balance.tuning.upgrades import Upgrades
from warodds.balance.workload import Workload
from warodds.errors import InputError
from warodds.publish.balance.lists import findings

BARGAIN = [("Giant", 20, 26), ("Knight", 15, 15), ("Squire", 10, 11), ("Page", 10, 6), ("Duke", 25, 20)]
"""Two Giants and a Squire have a might of 63. No other list has over 59."""
CIRCLE = [
    ("Rock", 10, 10, ROCK, 0, "Stone"),
    ("Paper", 10, 10, PAPER, 0, "Pulp"),
    ("Scissors", 10, 10, SCISSORS, 0, "Steel"),
    ("Sponge", 10, 5, 0, 0, "Sea"),
]
OTHERS = [("Guard", 12, 12, 0, 0), ("Levy", 8, 8, 0, 0), ("Brute", 15, 15, 0, 0)]
PAIRED = [("Gun", 10, 9, 0, 1), ("Spotter", 10, 7, 0, 2), *OTHERS]
UNPAIRED = [("Gun", 10, 9, 0, 0), ("Spotter", 10, 7, 0, 0), *OTHERS]
BRIEF = {"trials": 2000, "workers": 1}


def lists(rows, game=SMALL, seed=1, **more):
    return balance.lists(roster_of(game, *rows), game=game, seed=seed, **BRIEF | more)


def rows_of(table):
    return table.to_dict("records")


@pytest.fixture(scope="module")
def bargain():
    return lists(BARGAIN)


@pytest.fixture(scope="module")
def circle():
    return lists(CIRCLE)


def test_the_equilibrium_of_a_lopsided_circle():
    """Where rock gains twice as much against scissors, paper is half of the mix."""
    leads = np.array([[0, -1, 2], [1, 0, -1], [-2, 1, 0]]) / 10
    assert equilibrium(leads) == pytest.approx([0.25, 0.5, 0.25])


def test_it_finds_the_one_list_that_nothing_beats(bargain):
    ((best, _),) = best_mix(BARGAIN)
    first = rows_of(bargain.lists)[0]
    assert first["units"] == best == {"Giant": 2, "Squire": 1}
    assert (first["points"], bargain.settled) == (50, True)
    assert first["share"] > 0.9


def test_it_says_what_every_strong_list_has_and_what_none_has(bargain):
    places = bargain.units.set_index("name")["place"]
    assert (places["Giant"], places["Duke"], places["Page"]) == ("always", "never", "never")


def test_a_unit_turns_at_about_the_price_at_which_the_best_lists_tie(bargain):
    """With no Giant the best might is 55, so two Giants could cost 50 * (63 / 55 - 1) / 2 = 3.6 more each."""
    turning = bargain.units.set_index("name")["turning_points"]
    assert turning["Giant"] == pytest.approx(23.6, abs=1.2)
    assert 0 < turning["Duke"] < 25


def test_a_circle_leaves_a_third_to_each_and_nothing_to_a_weak_faction(circle):
    shares = circle.factions.set_index("faction")["share"]
    assert shares[["Stone", "Pulp", "Steel"]].tolist() == pytest.approx([1 / 3] * 3, abs=0.08)
    assert shares["Sea"] == 0
    assert circle.lists["share"].sum() == pytest.approx(1)
    assert circle.factions.set_index("faction").loc["Sea", "against_mix"] == pytest.approx(
        np.mean([chance(CIRCLE, {"Sponge": 5}, {name: 5}) for name in ("Rock", "Paper", "Scissors")]), abs=0.02
    )


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 12))])
def test_no_list_at_all_beats_the_mix_of_a_random_roster(seed):
    random = np.random.default_rng(seed)
    rows = [
        (name, points, round(points * random.uniform(0.85, 1.15)), int(random.integers(4)), int(random.integers(3)))
        for name, points in zip("ABCDEF", random.integers(9, 22, 6).tolist(), strict=True)
    ]
    mix = rows_of(lists(rows, seed=seed).lists)
    against_it = [sum(row["share"] * chance(rows, each, row["units"]) for row in mix) for each in every_list(rows)]
    assert max(against_it) < 0.53


def test_the_best_reply_is_the_best_of_all_and_scores_as_it_should():
    rows, enemy = [row[:5] for row in CIRCLE], {"Rock": 3, "Paper": 2}
    found = lists(rows, against="3 Rock + 2 Paper")
    first = rows_of(found.lists)[0]
    assert first["units"] == max(every_list(rows), key=lambda each: chance(rows, each, enemy)) == {"Paper": 5}
    for row in rows_of(found.lists):
        assert row["score"] == pytest.approx(chance(rows, row["units"], enemy), abs=row["high"] - row["low"])


def test_a_score_holds_on_another_seed(bargain):
    one, other = rows_of(bargain.lists)[0], rows_of(lists(BARGAIN, seed=2).lists)[0]
    assert one["units"] == other["units"]
    assert one["score"] != other["score"]
    assert abs(one["score"] - other["score"]) < one["high"] - one["low"]


def test_a_planted_pair_is_named_alone():
    found = lists(PAIRED, PLAIN, budget=100)
    assert [{row["a"], row["b"]} for row in rows_of(found.pairs) if row["clear"]] == [{"Gun", "Spotter"}]
    assert found.pairs_tried == 10
    assert "are worth more together than apart" in " ".join(findings(found))


@pytest.mark.slow
def test_with_no_pair_planted_one_is_seldom_named():
    def pairs(seed):
        roster = roster_of(PLAIN, *UNPAIRED)
        with priced(
            roster, read_options(PLAIN, roster, {"budget": 100, "seed": seed, **BRIEF}), Workload.prices
        ) as found:
            market = Market(found, Upgrades(found), 100)
            return pair_rows(market, market.factions(), {}, depth=1)[0]

    named = [any(row["clear"] for row in pairs(seed)) for seed in range(60)]
    assert sum(named) <= 3


def test_workers_do_not_change_it(bargain):
    again = lists(BARGAIN, workers=2)
    pd.testing.assert_frame_equal(again.lists, bargain.lists)
    pd.testing.assert_frame_equal(again.units, bargain.units)


@pytest.mark.parametrize(
    ("asked", "refusal"),
    [({"against": "2 Gnome"}, "Gnome"), ({"against": "1..3 Giant"}, "one list"), ({"tolerance": 0.2}, "tolerance: ")],
)
def test_what_is_wrong_is_refused_before_any_fight(asked, refusal):
    with pytest.raises(InputError, match=refusal):
        lists(BARGAIN, **asked, executor=(counting := Counting()))
    assert counting.fights == 0


def test_diff_says_who_enters_and_who_leaves_only_when_asked():
    old, new = roster_of(SMALL, *BARGAIN), roster_of(SMALL, ("Giant", 30, 26), *BARGAIN[1:4], ("Duke", 25, 34))
    changes = balance.diff(old, new, game=SMALL, lists=True, seed=1, **BRIEF).lists.set_index("name")["change"]
    assert (changes["Giant"], changes["Duke"]) == ("leaves", "enters")
    assert pd.isna(changes["Page"])
    assert balance.diff(old, new, game=SMALL, seed=1, **BRIEF).lists.empty
    assert balance.diff(old, old, game=SMALL, lists=True, seed=1, **BRIEF).lists["change"].isna().all()


def test_rebalance_curbs_a_pair_that_fair_prices_leave_too_good(tmp_path):
    asked = {"game": PLAIN, "budget": 100, **BRIEF}
    told = balance.rebalance(roster_of(PLAIN, *PAIRED), tmp_path / "ring.csv", step=0.1, seed=1, **asked)
    assert told.best_list["units"].keys() >= {"Gun", "Spotter"}
    assert told.best_list["score"] > 0.65
    assert told.best_list_after["score"] < 0.62
    assert [unit.points for unit in told.roster] == told.units["points"].tolist()
    assert balance.lists(with_changes(told), seed=2, **asked).lists["score"].max() < 0.64


def test_rebalance_suggests_nothing_where_no_list_is_too_good():
    found = balance.rebalance(roster_of(PLAIN, *UNPAIRED), game=PLAIN, budget=100, seed=1, step=0.1, **BRIEF)
    assert 0.45 < found.best_list["score"] < 0.6
    assert (found.changes.empty, found.best_list_after) == (True, None)
    assert balance.rebalance(roster_of(PLAIN, *UNPAIRED), game=PLAIN, lists=False, seed=1, **BRIEF).best_list is None


def test_the_command_gives_the_json_of_the_design(cli):
    files = EXAMPLES / "warband.csv", "--rules", EXAMPLES / "warband.py"
    answer = json.loads(cli("lists --effort quick --seed 1 --format json", *files).out)
    assert answer["lists"][0].keys() >= {"faction", "units", "points", "score", "low", "high", "share"}
    assert answer["units"][0].keys() >= {"name", "picked"}
    assert answer["pairs"][0].keys() >= {"a", "b", "effect", "low", "high", "clear"}
    points = pd.read_csv(files[0]).set_index("name")
    for row in answer["lists"]:
        assert row["points"] == sum(points["points"][name] * count for name, count in row["units"].items())
        assert row["points"] <= answer["budget"]
        assert {points["faction"][name] for name in row["units"]} == {row["faction"]}
