"""What each effort costs, and how far its prices are from the thorough ones."""

from time import perf_counter

import numpy as np

from warodds.balance import price


def timed(roster, effort, seed):
    counts, started = [0], perf_counter()
    units = price(roster, effort=effort, seed=seed, progress=lambda done, planned: counts.append(done)).units
    return units, counts[-1], perf_counter() - started


if __name__ == "__main__":
    print("| Roster | Effort | Fights | Seconds | Median interval | From thorough, median | At most |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for roster in ("urban-war-sample", "white-star-rising"):
        price(roster, effort="quick", tactics="stand", trials=100)  # loads the kernel
        runs = {effort: timed(roster, effort, seed) for seed, effort in enumerate(("quick", "normal", "thorough"), 1)}
        for effort, (units, fights, seconds) in runs.items():
            ratios = np.log(units["fair_points"] / runs["thorough"][0]["fair_points"])
            misses, margin = np.expm1(abs(ratios - ratios.median())), (units["high"] / units["fair_points"] - 1)
            figures = (
                f"{fights:,} | {seconds:.1f} | ±{margin.median():.1%} | {misses.median():.1%} | {misses.max():.0%}"
            )
            print(f"| `{roster}` | {effort} | {figures} |")
