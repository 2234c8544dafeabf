"""Exact sweeps through the public API beside icepool, with every fraction compared."""

import sys
from statistics import median

import icepool_baseline as baseline
from simulation_speed import timed

from other_games import AS_LISTS, CASES, chances_of, exact_chances
from warodds import RuleError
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
    other_games()


def other_games():
    """Each side answers once, since a second answer would come from its caches."""
    print("\n| Question | icepool, s | warodds, s |\n|---|--:|--:|")
    for name, (question, peer) in CASES.items():
        (their_seconds, theirs), (our_seconds, ours) = timed(peer), timed(exact_chances, question)
        if ours != chances_of(theirs):
            sys.exit(f"warodds and icepool disagree on {name}")
        print(f"| {name} | {their_seconds:.3f} | {our_seconds:.3f} |")
    print("\n| As a list, in place of | Seconds | Result |\n|---|--:|---|")
    for primitive, (question, _) in AS_LISTS.items():
        print(f"| {primitive} | {{:.1f}} | {{}} |".format(*timed(answered_or_refused, question)))


def answered_or_refused(question):
    try:
        return question.exact().method
    except RuleError:
        return "refused"


if __name__ == "__main__":
    main()
