"""The Book of War example against its author's simulator and prices, and its speed.

Give it a folder with `roster.csv`, `wins-basic.csv` and `prices.csv`. They are his data, so warodds does not ship them.
"""

import runpy
import sys
import warnings
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from scipy.stats import chi2
from simulation_speed import timed

from warodds import RosterWarning, read_roster
from warodds import nations_at_war as naw
from warodds.balance import price

game = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "examples" / "book_of_war.py"))["game"]
BUDGETS = range(50, 100)
GAMES_A_BUDGET = 4000
LEAST_P, PRICE_GAP, MEDIAN_GAP = 0.001, 0.03, 0.06


def armies(budget, a, b):
    cheaper, dearer = sorted((a.points, b.points))
    budget = dearer + cheaper // 2 if dearer > budget else budget
    return tuple(int(budget / unit.points + 0.5) for unit in (a, b))


def wins(roster, a, b, seeds):
    """Side A's share, over every budget."""
    won = 0
    for (own, other), budgets in Counter(armies(budget, a, b) for budget in BUDGETS).items():
        run = game.battle.simulate(
            roster=roster, a={a: own}, b={b: other}, trials=budgets * GAMES_A_BUDGET, seed=next(seeds)
        )
        won += run.probability("winner", "a") * budgets
    return won / len(BUDGETS)


def fit_of_win_rates(roster, table):
    seeds = iter(range(10**6))
    ours = np.array([wins(roster, roster[row.a], roster[row.b], seeds) for row in table.itertuples()])
    gaps = table["a_wins"] / table["games"] - ours
    statistic = (gaps**2 / (ours * (1 - ours) * (1 / table["games"] + 1 / (len(BUDGETS) * GAMES_A_BUDGET)))).sum()
    return statistic, chi2.sf(statistic, len(table)), gaps.abs().max()


def gaps(units, expected):
    fair = price(units, game=game, seed=1, trials=100_000).units.set_index("name")["fair_points"]
    return (fair / expected - 1).abs().dropna()


def speed(roster):
    """On one thread, with armies of a middling budget: a median over pairs, beside a bundled fight."""
    rates = []
    for a, b in zip(roster.units[:12], [*roster.units[5:12], *roster.units[:5]], strict=True):
        teams = dict(
            zip("ab", ({unit: count} for unit, count in zip((a, b), armies(75, a, b), strict=True)), strict=True)
        )
        rates.append(10**6 / timed(game.battle.simulate, roster=roster, trials=10**6, seed=1, workers=1, **teams)[0])
    tanks = {
        "a": "8 Panzer IV",
        "b": "8 M4A3E8 Sherman",
        "a_tactics": "stand",
        "b_tactics": "stand",
        "scenario": "meeting",
        "seed": 1,
        "workers": 1,
    }
    naw.firefight.simulate(trials=1, **tanks)
    return median(rates), 10**5 / timed(naw.firefight.simulate, trials=10**5, **tanks)[0]


def main(folder):
    warnings.simplefilter("ignore", RosterWarning)
    roster, units = read_roster(folder / "roster.csv", game=game), pd.read_csv(folder / "roster.csv")
    table, prices = pd.read_csv(folder / "wins-basic.csv"), pd.read_csv(folder / "prices.csv", index_col="name")
    statistic, p, widest = fit_of_win_rates(roster, table)
    print(f"Win rates: chi-square {statistic:.1f} on {len(table)} pairs, p = {p:.2f}; largest difference {widest:.2%}")
    basic = gaps(units.query("set == 'basic'"), prices["fair_basic"])
    print(f"Prices of the basic {len(basic)} against fair_basic: largest difference {basic.max():.1%}")
    independent, published = gaps(units, prices["fair_all"]), gaps(units, prices["published"])
    print(f"Prices of all {len(independent)} against fair_all: largest difference {independent.max():.1%}")
    print(f"Prices of all {len(published)} against those published: median difference {published.median():.1%}")
    rate, bundled = speed(roster)
    print(
        f"Games a second on one thread: {round(rate, -4):,.0f}, which is {rate / bundled:.1f} times a firefight's rate"
    )
    if p < LEAST_P or basic.max() > PRICE_GAP or published.median() > MEDIAN_GAP:
        sys.exit("the example does not match Book of War")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
