"""What the workbench says of each unit is what `balance` says."""

import runpy

import numpy as np
import pandas as pd
import pytest

from support import EXAMPLES
from warodds import read_roster
from warodds.balance import balance
from warodds.balance.matchups.scores import matchups_of
from warodds.balance.options import read_options
from warodds.balance.repricing import details
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.revision import Revision, priced_afresh

OPTIONS = {"seed": 4, "effort": "quick"}


def quietly(done, planned):
    pass


@pytest.fixture(scope="module")
def game():
    return runpy.run_path(str(EXAMPLES / "warband.py"))["game"]


def draft(game, **points):
    table = pd.read_csv(EXAMPLES / "warband.csv")
    roster = read_roster(table.assign(points=table["name"].map(points).fillna(table["points"])), game=game)
    return Draft(roster, read_options(game, roster, OPTIONS), {})


@pytest.fixture(scope="module")
def first(game):
    return priced_afresh(draft(game), quietly)


@pytest.mark.parametrize("points", [{}, {"Archer": 25, "Spearman": 13, "Knight": 50}])
def test_ranges_and_matchups_are_those_of_balance_even_with_no_new_fights(game, first, points):
    later = draft(game, **points)
    revision = Revision(first, later)
    assert not revision.needs_fights
    priced, whole = revision.refined(quietly)[0], balance(later.roster, game=game, **OPTIONS)
    variants = details.Variants(first, quietly).rows(priced)
    found = [details.price_range(row.fair_points, variants[row.name]) for row in whole.units.itertuples()]
    np.testing.assert_allclose(found, whole.units[["range_low", "range_high"]], rtol=0.01 if points else 1e-9)
    pd.testing.assert_frame_equal(pd.DataFrame(details.matchups(priced, "Archer", quietly)), whole.matchups)


def test_one_units_matchups_agree_with_its_rows_among_all(first):
    every = {row["b"]: row for row in details.matchups(first, "Raider", quietly) if row["a"] == "Raider"}
    with details._fighting_on(first, quietly, 1) as pricing:
        alone = matchups_of(pricing, pricing.listed_points, pricing.roster["Raider"])
    assert [row["b"] for row in alone] == list(every)
    assert all(row["low"] < every[row["b"]]["high"] and every[row["b"]]["low"] < row["high"] for row in alone)


def test_an_example_of_a_matchup_is_at_equal_points(first):
    assert details.example_teams(first, "Archer", "Spearman") == ({"Archer": 5}, {"Spearman": 6})
    assert details.example_teams(first, "Ogre", "Raider") == ({"Ogre": 2}, {"Raider": 10})
