"""Simulated answers: how many trials to run."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

from warodds.engine.procedures import Fight
from warodds.engine.resolution import Joint
from warodds.engine.simulation import Counters
from warodds.engine.workers import Progress, share_out
from warodds.errors import ForbiddenError, InputError
from warodds.questions.measures import Condition
from warodds.questions.results import SimulatedOdds
from warodds.questions.sampling import MOST_TRIALS, Sampling, check_trials
from warodds.questions.situation import Situation

FIRST_ROUND = 10_000
SEARCH_FOR_CONDITION = 10_000_000


def simulate(
    situations: Sequence[Situation], sampling: Sampling, conditions: tuple[Condition, ...], progress: Progress | None
) -> list[SimulatedOdds]:
    """Every situation gets the same trials, so cells differ by their inputs and not by their luck."""
    distinct = list({situation.prepared: situation for situation in situations}.values())
    counters = Counters()
    joints: dict[object, Joint] = {situation.prepared: Counter() for situation in distinct}

    def odds_of(situation: Situation) -> SimulatedOdds:
        joint, parts = joints[situation.prepared].copy(), list[Joint]()
        if situation.by_scenario:
            joint, parts = _taken_apart(joint, len(situation.parts))
        return SimulatedOdds(situation, joint, (), done, sampling.seed, parts)

    cells = [
        partial(counters.in_turn, each.parts) if each.by_scenario else partial(counters.of, each) for each in distinct
    ]
    is_fight = isinstance(distinct[0].procedure, Fight)
    done, planned = 0, sampling.trials or FIRST_ROUND
    while done < planned:
        added = share_out(cells, range(done, planned), sampling.seed, sampling.workers, progress)
        for situation, joint in zip(distinct, added, strict=True):
            joints[situation.prepared].update(joint)
        done = planned
        if sampling.precision:
            planned = max(_trials_for(sampling.precision, odds_of(each), conditions) for each in distinct)
            check_trials(replace(sampling, trials=planned), len(distinct), of_fights=is_fight)
    return [odds_of(situation) for situation in situations]


def _taken_apart(numbered: Joint, scenarios: int) -> tuple[Joint, list[Joint]]:
    """The counts of all the scenarios together, and those of each."""
    pooled: Joint = Counter()
    parts: list[Joint] = [Counter() for _ in range(scenarios)]
    for codes, count in numbered.items():
        pooled[codes[:-1]] += count
        parts[codes[-1]][codes[:-1]] = count
    return pooled, parts


def _trials_for(precision: float, odds: SimulatedOdds, conditions: tuple[Condition, ...]) -> int:
    """The plan rests on the counts alone, never on timing, so a seed still decides everything."""
    margin = None
    with suppress(ForbiddenError):
        margin = odds.restricted(conditions).widest_margin()
    if margin is None:
        return odds.trials * 10 if odds.trials < SEARCH_FOR_CONDITION else odds.trials
    if margin <= precision:
        return odds.trials
    needed = ceil(odds.trials * (margin / precision) ** 2 * 1.02)
    if odds.trials >= SEARCH_FOR_CONDITION and needed > MOST_TRIALS:
        raise InputError(f"precision: {precision} would take over {MOST_TRIALS:,} trials here. Ask for less.")
    return min(needed, odds.trials * 100)  # an early margin is a rough guide, above all for a rare outcome
