"""The formula of each bundled roster and of Book of War: its errors on held-out units, and how long it takes."""

import runpy
from pathlib import Path
from time import perf_counter

from warodds.balance import formula, price

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
BOOK_OF_WAR = runpy.run_path(str(EXAMPLES / "book_of_war.py"))["game"]
RUNS = [
    *(("urban-war-sample", None, count) for count in (300, 400)),
    *((EXAMPLES / "book_of_war.csv", BOOK_OF_WAR, count) for count in (300, 400)),
    ("urban-war-army-list", None, 400),
    ("white-star-rising", None, 400),
]

print(
    "| Roster | Neighbours | Median error | 90th percentile | The dice alone | Median on the roster itself | Seconds |"
)
for roster, game, neighbours in RUNS:
    price(roster, game=game, trials=100, turn_limit=1)  # so that no compiling is timed
    start = perf_counter()
    result = formula(roster, game=game, neighbours=neighbours)
    errors = [result.held_out[name] for name in ("median_error", "p90_error", "median_noise")]
    shares = " | ".join(f"{each:.1%}" for each in (*errors, result.units["error"].abs().median()))
    print(f"| `{Path(roster).name}` | {neighbours} | {shares} | {perf_counter() - start:.0f} |", flush=True)
