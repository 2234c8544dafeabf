"""The options that every pricing takes, checked."""

import math
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass
from enum import IntEnum
from numbers import Real
from typing import Any

from warodds.battles.inputs import BEST, Skill
from warodds.battles.setup import BattleSetup
from warodds.engine.workers import Progress
from warodds.errors import InputError, PriceWarning, quoted, unknown_name
from warodds.game import Game
from warodds.questions.inputs import Choice, Input, label_of
from warodds.questions.sampling import read_sampling
from warodds.rosters.roster import Roster

NAMES = (
    *("scenario", "field", "armies", "tactics", "skill", "anchor", "tolerance"),
    *("trials", "seed", "workers", "executor", "progress"),
)
TOLERANCE = 0.1
FEWEST_TRIALS = 100


class Opponents(IntEnum):
    ALL = 0
    ENEMIES = 1


class Armies(IntEnum):
    AUTO = 0
    PURE = 1
    MIXED = 2


@dataclass(frozen=True)
class Options:
    """`tactics` is `best` or a doctrine's name, and `anchor` a unit's name."""

    game: Game
    setup: BattleSetup
    field: Opponents
    mixed: bool
    tactics: str
    anchor: str | None
    tolerance: float
    trials: int
    seed: int
    workers: int
    executor: Executor | None
    progress: Progress


def read_options(game: Game, roster: Roster[Any], given: Mapping[str, Any]) -> Options:
    """An option that is None is not given."""
    rules, given = game.battle_rules, {name: value for name, value in given.items() if value is not None}
    declared, settings = rules.inputs.declared, rules.settings
    for name in given:
        if name not in (*NAMES, *settings):
            raise InputError(unknown_name(f"for {game.title}, the option", name, [*NAMES, *settings]))
    sampling = read_sampling(
        given.get("trials"), None, given.get("seed"), given.get("workers"), default_trials=rules.pricing_trials
    )
    if (sampling.trials or 0) < FEWEST_TRIALS:
        raise InputError(f"trials: {sampling.trials} is too few for an interval. Give {FEWEST_TRIALS} or more.")
    if not isinstance(given.get("executor"), Executor | None):
        raise InputError(f"executor: {quoted(given['executor'])} is not a concurrent.futures.Executor.")
    tactics = _named(declared["a_tactics"], "tactics").read(given.get("tactics", BEST))
    armies = _named(Choice("", Armies), "armies").read(given.get("armies", Armies.AUTO))
    skill = _named(Choice("", Skill), "skill").read(given.get("skill", Skill.VETERAN))
    if "skill" in given and not rules.has_skill:
        warnings.warn(
            f"skill: {game.title} is played in only one way, so this changes nothing.", PriceWarning, stacklevel=3
        )
    return Options(
        game=game,
        setup=BattleSetup(
            rules,
            _read_scenarios(declared["scenario"], given.get("scenario", rules.priced_in)),
            {name: each.read(given[name]) for name, each in settings.items() if name in given},
            skill if rules.has_skill else None,
        ),
        field=_named(Choice("", Opponents), "field").read(given.get("field", Opponents.ALL)),
        mixed=armies == Armies.MIXED or (armies == Armies.AUTO and roster.needs_company),
        tactics=BEST if tactics == BEST else label_of(tactics),
        anchor=roster[given["anchor"]].name if "anchor" in given else None,
        tolerance=read_tolerance(given.get("tolerance", TOLERANCE)),
        trials=sampling.trials or 0,
        seed=sampling.seed,
        workers=sampling.workers,
        executor=given.get("executor"),
        progress=given.get("progress", lambda done, planned: None),
    )


def read_tolerance(raw: object) -> float:
    """`10%` or 0.1. Nobody wants 100% or more, so a bare 10 is a percentage too."""
    text = str(raw).strip()
    number = _number(text.removesuffix("%") if isinstance(raw, str) else raw)
    share = number / 100 if text.endswith("%") or number >= 1 else number
    if not 0 <= share < 1:
        raise InputError(f"tolerance: {quoted(raw)} is not allowed. Give a share below 100%, as in 10% or 0.1.")
    return share


def read_points(name: str, raw: object) -> float:
    points = _number(raw)
    if not 0.001 <= points <= 1e9:
        raise InputError(f"{name}: {quoted(raw)} is not allowed. Give a number of points from 0.001 to 1,000,000,000.")
    return int(points) if points.is_integer() else points


def _number(raw: object) -> float:
    try:
        return float(raw) if isinstance(raw, str | Real) and not isinstance(raw, bool) else math.nan
    except (ValueError, OverflowError):
        return math.nan


def _read_scenarios(declared: Input[Any], raw: object) -> list[Any]:
    return list(
        {declared.plain(scenario): scenario for scenario in declared.several(raw) or [declared.read(raw)]}.values()
    )


def _named(declared: Input[Any], name: str) -> Input[Any]:
    renamed = copy(declared)
    renamed.name = name
    return renamed
