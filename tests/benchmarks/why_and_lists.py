"""`why` beside `odds`, and `lists` beside `balance`, as whole commands. Then what `rebalance` does about the best list.

Usage: why_and_lists.py [times | curbs]
"""

import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from warodds import PriceWarning, balance

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
WARBAND = ["--rules", EXAMPLES / "warband.py"]
WARCRY = ["--rules", EXAMPLES / "warcry.py", "--weapons", EXAMPLES / "warcry_weapons.csv"]
MATCHUPS = {
    "uw skirmish": ["--a", "4 Trooper + Sergeant", "--b", "6 Stalker"],
    "naw firefight": ["--a", "3 Tiger + Barrage 4-4", "--b", "7 M4A1 Sherman"],
    "warband battle": [*WARBAND, "--roster", EXAMPLES / "warband.csv", "--a", "6 Spearman", "--b", "7 Raider"],
    "warcry battle": [*WARCRY, "--roster", EXAMPLES / "warcry_units.csv", "--a", "7 Stoker", "--b", "5 Bog Archer"],
}
ROSTERS = ("urban-war-sample", "urban-war-army-list", "white-star-rising")


def seconds(*arguments):
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "warodds", *arguments, "--seed", "1"], check=True, capture_output=True)
    return perf_counter() - start


def times():
    print("| Of | Usual command, s | New one, s | Ratio |\n|---|--:|--:|--:|")
    for question, flags in MATCHUPS.items():
        game, battle = question.split()
        seconds("why", game, *flags, "--trials", "10")  # it compiles, and trains
        odds, why = seconds("odds", game, battle, *flags), seconds("why", game, *flags)
        print(f"| `{question}`: `odds`, `why` | {odds:.1f} | {why:.1f} | {why / odds:.2f} |", flush=True)
    for roster in ROSTERS:
        usual, lists = seconds("balance", roster), seconds("lists", roster)
        print(f"| `{roster}`: `balance`, `lists` | {usual:.1f} | {lists:.1f} | {lists / usual:.2f} |", flush=True)


def curbs():
    """The changed roster is searched again, on another seed."""
    warnings.simplefilter("ignore", PriceWarning)
    with TemporaryDirectory() as folder:
        start = perf_counter()
        found = balance.rebalance("white-star-rising", Path(folder) / "new.csv", budget=400, seed=1)
        print(f"`rebalance` took {perf_counter() - start:.0f} s.\n{found.changes.to_string()}")
    changed = found.roster.to_frame().assign(max=None).set_index("name")
    for change in found.changes.itertuples():
        changed.loc[change.name, change.column] = change.new
    again = balance.lists(changed.reset_index(), budget=400, seed=2).lists.nlargest(1, "score").iloc[0]
    for title, best in (("Before", found.best_list), ("After", found.best_list_after), ("On another seed", again)):
        if best is not None:
            print(f"{title}: {best['score']:.1%} ({best['low']:.1%} to {best['high']:.1%}), {best['team']}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("times", "curbs"):
        {"times": times, "curbs": curbs}[part]()
