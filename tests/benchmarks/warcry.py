"""Prices every fighter of Warcry, and compares them with the published points. Nothing is fitted to those.

    python tests/benchmarks/warcry.py FOLDER

FOLDER has units.csv, weapons.csv and changes.csv. Each command runs on two workers, with its kernel compiled and no
player trained.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from timed_prices import priced, run, seconds_for_urban_war

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "warcry.py"
TOUGHNESS = {3: 0.35, 4: 0.45, 5: 0.2}
COMPILING = [
    *("odds", "warcry", "battle", "--rules", EXAMPLE, "--roster", EXAMPLE.with_name("warcry_units.csv")),
    *("--weapons", EXAMPLE.with_name("warcry_weapons.csv"), "--a", "Stoker", "--b", "Stoker", "--trials", "1"),
    *("--a-tactics", "script", "--b-tactics", "script"),
]


def regression_gaps(units, weapons):
    """Those of least squares on the published points themselves, with no simulation."""

    def terms(unit):
        own = weapons.loc[[name.strip() for name in unit.weapons.split(",")]]
        hits = sum(share * (2 + np.sign(own.strength - each)) for each, share in TOUGHNESS.items())
        damage, is_missile = own.attacks * (own.critical + hits * own.damage) / 6, own["range"] > 3
        logs = np.log([unit.wounds, unit.toughness, unit.move, 0.1 + damage.max()])
        missile = max((damage * np.sqrt(own["range"]))[is_missile], default=0)
        return 1, *logs, missile, max(own["range"][~is_missile], default=0), unit.hero == "yes", unit.flies == "yes"

    basis, logs = np.array([terms(unit) for unit in units.itertuples()], float), np.log(units["points"])
    return logs - basis @ np.linalg.lstsq(basis, logs, rcond=None)[0]


def auc(gaps, changes):
    fell, rose = (
        gaps[changes.index[side]].to_numpy() for side in (changes.new < changes.old, changes.new > changes.old)
    )
    return (1 + np.sign(fell[:, None] - rose).mean()) / 2


def main(folder):
    run(*COMPILING)
    result, seconds, megabytes = priced(
        "balance", folder / "units.csv", "--weapons", folder / "weapons.csv", "--rules", EXAMPLE
    )
    yardstick = seconds_for_urban_war()
    fair = pd.DataFrame(result["units"]).set_index(["name", "faction"])
    print(f"{fair['fair_points'].count():,} fighters priced in {seconds:.0f} s, and at most {megabytes:.0f} MB.")
    print(f"That is {seconds / yardstick:.1f} times the {yardstick:.0f} s of urban-war-army-list.")
    print(f"The median interval is {(np.sqrt(fair['high'] / fair['low']) - 1).median():.1%} either way.")
    print("Players:", json.dumps(result["players"]))
    units, changes = (
        pd.read_csv(folder / f"{name}.csv", index_col=["name", "faction"]) for name in ("units", "changes")
    )
    gaps = np.log(units["points"] / fair["fair_points"]).loc[units.index]
    fitted = regression_gaps(units, pd.read_csv(folder / "weapons.csv", index_col="name"))
    for name, each in {"Fought": gaps, "Regression": fitted}.items():
        ranks = units["points"].corr(units["points"] / np.exp(each), method="spearman")
        print(
            f"{name}: median gap {each.abs().median():.1%}, rank correlation {ranks:.3f}, AUC {auc(each, changes):.3f}"
        )
    sorts = {
        "cost": pd.qcut(units["points"], 4),
        "move": pd.cut(units["move"], [0, 3, 4, 5, 7, 12]),
        **{name: units[name] for name in ("hero", "flies")},
        "two weapons": units["weapons"].str.contains(","),
    }
    for name, sort in sorts.items():
        medians = gaps.groupby(sort, observed=True).median()
        print(f"Published over fair, by {name}:", ", ".join(f"{key} {gap:+.0%}" for key, gap in medians.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
