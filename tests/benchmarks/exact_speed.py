"""Exact sweeps through the public API beside icepool, with every fraction compared."""

import sys
from statistics import median

import icepool_baseline as baseline
from simulation_speed import timed

from warodds import nations_at_war as naw
from warodds import urban_war as uw

ROUNDS = 5
RESULTS = ["none", "disrupted", "reduced", "eliminated"]
BARRAGE_OUTCOMES = ["arrived", "hits", "net_hits", "damage", "result", "eliminated"]
SWEEPS = [
    (naw.barrage, baseline.barrage, baseline.BARRAGES, {}, BARRAGE_OUTCOMES),
    (uw.melee, baseline.melee, baseline.MELEES, {"a_w": 3, "b_w": 3}, ["a_left", "b_left"]),
]


def check(frame, theirs, axes, outcomes):
    ours = {}
    for row in frame[frame["outcome"].isin(outcomes) & (frame["probability"] > 0)].to_dict("records"):
        cell = ours.setdefault(tuple(row[name] for name in axes), [{} for _ in outcomes])
        value = RESULTS.index(row["value"]) if row["outcome"] == "result" else row["value"]
        cell[outcomes.index(row["outcome"])][value] = row["probability"]
    if ours != theirs:
        sys.exit("warodds and icepool disagree")


def main():
    print("| Sweep | Cells | icepool, s | warodds, s | Ratio |\n|---|--:|--:|--:|--:|")
    for question, in_icepool, axes, fixed, outcomes in SWEEPS:
        rounds = []
        for _ in range(ROUNDS):
            their_seconds, theirs = timed(baseline.sweep, in_icepool, axes)
            our_seconds, frame = timed(question.sweep, fractions=True, **axes, **fixed)
            check(frame, theirs, axes, outcomes)
            rounds.append((their_seconds, our_seconds, their_seconds / our_seconds))
        their_seconds, our_seconds, ratio = map(median, zip(*rounds, strict=True))
        print(f"| {question.name} | {len(theirs)} | {their_seconds:.2f} | {our_seconds:.2f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
