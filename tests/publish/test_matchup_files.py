"""Matchups say what they rest on, which is not what the prices rest on."""

import matplotlib.pyplot as plt
import pytest
from scipy.stats import beta

from pricing import QUICK, counters
from warodds import plot
from warodds.balance import balance
from warodds.publish.balance.printouts import balance_printout


@pytest.fixture(scope="module")
def result():
    """Each of four units shares its 600 fights among three others."""
    units = counters(points=[60, 45, 130, 180]).assign(side=["Red", "Red", "Blue", "Blue"])
    return balance(units, **QUICK | {"armies": "mixed", "effort": "quick", "trials": 600})


def test_their_csv_has_their_own_armies_and_trials(result):
    def settings(name):
        return {(row["armies"], row["trials"]) for row in balance_printout(result, name).records}

    assert settings("units") == {("mixed", 600)}
    assert settings("matchups") == settings("factions") == {("pure", 200)}
    row = next(row for row in balance_printout(result, "matchups").records if 0 < row["score"] < 1)
    wins = row["score"] * row["trials"]
    assert row["low"] == pytest.approx(beta.ppf(0.025, wins, row["trials"] - wins + 1))


def test_so_does_their_chart(result):
    footer = " ".join(plot.matchups(result).figure.texts[-1].get_text().split())
    plt.close("all")
    assert all(words in footer for words in ("armies of one kind", "200 fights a pair"))
