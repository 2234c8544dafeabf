"""The formulas of the bundled rosters and the examples: their lengths, and their errors on held-out units.

    python tests/benchmarks/formula_error.py [FOLDER] [--only NAME ...]

FOLDER has Warcry's units.csv and weapons.csv. Nothing is fitted to their points. A game with attack tables
gets a formula of each kind, from the same fights. Seconds are of CPU, with the kernel compiled.
"""

import argparse
import runpy
import warnings
from pathlib import Path
from time import process_time

import pandas as pd

from warodds import PriceWarning, read_roster
from warodds.balance.arguments import game_and_roster, priced
from warodds.balance.formulas.derivation import derive_formula, priced_neighbours
from warodds.balance.formulas.result import Reads
from warodds.balance.options import read_options

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
QUICKLY = {"effort": "quick", "trials": 2400}
ROUGHLY = {"effort": "quick", "trials": 800, "tactics": "script", "scenario": "age_of_fantasy_3", "armies": "pure"}


def example(rules, units, **tables):
    game = runpy.run_path(str(EXAMPLES / f"{rules}.py"))["game"]
    return game, read_roster(units, game=game, **tables)


def age_of_fantasy():
    units, weapons, special = (EXAMPLES / f"age_of_fantasy_{each}.csv" for each in ("units", "weapons", "special"))
    return example("age_of_fantasy", units, weapons=weapons, special=special)


def warcry(folder):
    units = pd.read_csv(folder / "units.csv").sample(100, random_state=1)
    return example("warcry", units, weapons=folder / "weapons.csv")


def runs(folder):
    """By name: how to get the game and roster, the neighbours, and any options."""
    for name, neighbours in (("urban-war-sample", 300), ("urban-war-army-list", 400), ("white-star-rising", 400)):
        yield name, lambda name=name: game_and_roster(None, name), neighbours, {}
    for name in ("book_of_war", "warband"):
        yield name, lambda name=name: example(name, EXAMPLES / f"{name}.csv"), 300, {}
    yield "age_of_fantasy", age_of_fantasy, 200, ROUGHLY
    if folder:
        yield "warcry", lambda: warcry(folder), 300, QUICKLY


def measure(name, game, roster, neighbours, given):
    options = read_options(game, roster, {"seed": 1} | given)
    options.setup.smallest_job(next(unit for unit in roster if not unit.is_support))()  # so that no compiling is timed
    start = process_time()
    with priced(roster, options, lambda work: work.prices()) as pricing:
        sample = priced_neighbours(pricing, neighbours)
    fighting = process_time() - start
    for reads in Reads if options.setup.tables else [Reads.STATS]:
        start = process_time()
        result = derive_formula(pricing, sample, None, reads)
        errors = [result.held_out[each] for each in ("median_error", "p90_error", "median_noise")]
        shares = " | ".join(f"{each:.1%}" for each in (*errors, result.units["error"].abs().median()))
        seconds = fighting + process_time() - start
        print(f"| `{name}` | {result.reads} | {result.rule.model.length} | {shares} | {seconds:.0f} |", flush=True)
        yield f"{name}:\n{result.formula}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+")
    asked, formulas = parser.parse_args(), []
    warnings.simplefilter("ignore", PriceWarning)
    print("| Roster | Reads | Terms | Median error | 90th percentile | The dice alone | On the roster | Seconds |")
    for name, load, neighbours, given in runs(asked.folder):
        if name in (asked.only or [name]):
            formulas += measure(name, *load(), neighbours, given)
    print("", *formulas, sep="\n\n")
