"""Pricing the bundled counters on two workers, and what flak gains from there being aircraft."""

import time

import numpy as np

from warodds import nations_at_war as naw
from warodds import read_roster
from warodds.balance import price

ROSTER = "white-star-rising"
FLAK = ["M16", "Crusader AA", "Wirbelwind"]


def main():
    started = time.perf_counter()
    naw.firefight.simulate(a="Tiger", b="Tiger", a_tactics="stand", b_tactics="stand", trials=1)
    ready = time.perf_counter()
    units = price(ROSTER, workers=2, seed=1).units.set_index("name")
    print(f"Priced in {time.perf_counter() - ready:.0f} s, after {ready - started:.0f} s to get the kernel.")
    margins = units["high"] / units["fair_points"] - 1
    print(f"Median interval {margins.median():.1%}; widest {margins.max():.1%}, for {margins.idxmax()}.")
    counters = read_roster(ROSTER).to_frame()
    grounded = price(counters.query("kind != 'aircraft'"), workers=2, seed=1).units.set_index("name")
    gains = np.log(units["fair_points"] / grounded["fair_points"])
    others = gains[counters.query("kind in ['soft', 'hard']")["name"]].mean()
    for name in FLAK:
        print(f"With aircraft in the roster, {name} gains {np.expm1(gains[name] - others):.0%} on other ground units.")


if __name__ == "__main__":
    main()
