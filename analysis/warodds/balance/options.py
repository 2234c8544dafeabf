"""The options that every pricing takes, checked."""

import math
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass
from enum import IntEnum
from numbers import Real
from os import PathLike
from typing import Any, Literal, TypedDict

from warodds.battles.inputs import BEST, SEARCH, Skill
from warodds.battles.setup import BattleSetup, Play
from warodds.engine.workers import Progress
from warodds.errors import InputError, PriceWarning, RuleError, quoted, unknown_name
from warodds.game import Game
from warodds.questions.effort import EFFORTS, read_effort
from warodds.questions.inputs import Choice, Input, label_of
from warodds.questions.sampling import read_sampling
from warodds.rosters.army import Army
from warodds.rosters.roster import Roster

TOLERANCE = 0.1
FEWEST_TRIALS = 100
LONGEST_SHORT_ROSTER = 120
"""In different units. A longer one borrows strength from a smooth function of the stats."""
LONG_ROSTER_FIGHTS = 500_000


class PricingKeywords(TypedDict, total=False):
    """The keywords of every tool that prices a roster. One that is None is not given.

    game: a game of your own, or one with house rules. By default it is the one that the roster's columns fit.
    scenario: one or several, by name or as files. By default it is all of the game's.
    field: whether a unit is priced against all others, which is the default, or against those of other factions.
    armies: of one kind, or legal mixed ones. By default they are mixed in a game with an `Army`, and for a roster with
        a limit, an aura, support or options.
    budget: the points of the armies that prices are fought with, and of the teams that are searched for. By default
        it is the `Army`'s. With none, armies are of many sizes, and a team has about six typical units.
    tactics: one doctrine for every unit. By default each has its `best`. A battle that lists choices also has
        `random` and `search`, and a table `script` and `learned`.
    skill: how well both sides are played, in a game that tells those apart. By default they are veterans.
    anchor: the name of a unit that keeps its points, and so sets the scale.
    tolerance: the gap that is still fair, as 0.1 or `"10%"`, which is the default.
    effort: `quick` has an eighth of the usual trials and shorter searches, and `thorough` four times as much of both.
    trials: fights for each unit in the last batch. The default depends on the game and the effort, and is lower in
        a roster of over 120 different units.
    seed: repeats a run, within one version. By default one is chosen and reported.
    workers: how many threads. They never change the numbers.
    executor: where to fight, in place of threads.
    progress: is called now and then with the fights played and planned.
    rulings: the game's own, and `turn_limit` and `tie_break`. Each may also be a keyword itself.
    """

    game: Game | str | None
    scenario: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    field: Literal["all", "enemies"] | None
    armies: Literal["auto", "pure", "mixed"] | None
    budget: float | None
    tactics: str | None
    skill: Literal["veteran", "novice"] | None
    anchor: str | None
    tolerance: float | str | None
    effort: Literal["quick", "normal", "thorough"] | None
    trials: int | None
    seed: int | None
    workers: int | None
    executor: Executor | None
    progress: Progress | None
    rulings: Mapping[str, object] | None


NAMES = tuple(PricingKeywords.__annotations__)


class Opponents(IntEnum):
    ALL = 0
    ENEMIES = 1


class Armies(IntEnum):
    AUTO = 0
    PURE = 1
    MIXED = 2


@dataclass(frozen=True)
class Options:
    """`tactics` is `best` or a doctrine's name, and `anchor` a unit's name. `setup.play` says who plays."""

    game: Game
    setup: BattleSetup
    field: Opponents
    mixed: bool
    tactics: str
    anchor: str | None
    tolerance: float
    effort: str
    trials: int
    seed: int
    workers: int
    executor: Executor | None
    progress: Progress
    were_trials_given: bool
    budget: float | None = None

    @property
    def army(self) -> Army | None:
        """The game's, at this budget."""
        return self.game.army and self.game.army.at(self.budget)

    @property
    def army_in_force(self) -> Army | None:
        """Armies of one kind ignore it."""
        return self.army if self.mixed else None

    @property
    def army_points(self) -> float | None:
        """Of the armies that prices are fought with, unless they are of many sizes."""
        return self.army_in_force.points if self.army_in_force else self.budget

    @property
    def usual_trials(self) -> int:
        """The game's, at this effort. The searches that lead up to the last batch are sized by it."""
        return usual_trials(self.game, self.effort)

    @property
    def is_searching(self) -> bool:
        return self.setup.rules.lists_choices and self.setup.play.tactics == SEARCH

    def trials_among(self, kinds: int) -> int:
        """For each of so many. Unless trials were asked for, those of a long roster share a fixed number of fights."""
        if self.were_trials_given or not is_long(kinds):
            return self.trials
        return min(self.trials, share_of_fights(kinds, EFFORTS[self.effort]))


def is_long(kinds: int) -> bool:
    return kinds > LONGEST_SHORT_ROSTER


def share_of_fights(kinds: int, effort: float) -> int:
    """To two figures."""
    return max(int(float(f"{LONG_ROSTER_FIGHTS * effort / kinds:.2g}")), FEWEST_TRIALS)


def usual_trials(game: Game, effort: str) -> int:
    return round(game.battle_rules.pricing_trials * EFFORTS[effort])


def read_options(game: Game, roster: Roster[Any], given: Mapping[str, Any]) -> Options:
    """An option that is None is not given."""
    rules, given = game.battle_rules, {name: value for name, value in given.items() if value is not None}
    declared, settings = rules.inputs.declared, rules.settings
    for name in given:
        if name not in (*NAMES, *settings):
            raise InputError(unknown_name(f"for {game.title}, the option", name, [*NAMES, *settings]))
    effort = read_effort(given.get("effort"))
    sampling = read_sampling(
        given.get("trials"), None, given.get("seed"), given.get("workers"), default_trials=usual_trials(game, effort)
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
            Play(roster.units, str(declared["a_tactics"].plain(tactics)), EFFORTS[effort], sampling.workers),
        ),
        field=_named(Choice("", Opponents), "field").read(given.get("field", Opponents.ALL)),
        mixed=armies == Armies.MIXED or (armies == Armies.AUTO and (roster.needs_company or game.army is not None)),
        tactics=BEST if isinstance(tactics, str) or rules.has_players else label_of(tactics),
        anchor=roster[given["anchor"]].name if "anchor" in given else None,
        tolerance=read_tolerance(given.get("tolerance", TOLERANCE)),
        effort=effort,
        trials=sampling.trials or 0,
        seed=sampling.seed,
        workers=sampling.workers,
        executor=given.get("executor"),
        progress=given.get("progress", lambda done, planned: None),
        budget=read_budget(game, given["budget"]) if "budget" in given else None,
        were_trials_given="trials" in given,
    )


def check_numbers(given: Mapping[str, Any]) -> None:
    """For a command whose other options must wait for a roster that can be read."""
    read_sampling(given.get("trials"), None, given.get("seed"), given.get("workers"))
    read_tolerance(TOLERANCE if given.get("tolerance") is None else given["tolerance"])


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


def read_budget(game: Game, raw: object) -> float:
    budget = read_points("budget", raw)
    try:
        _ = game.army and game.army.at(budget)
    except RuleError as error:
        raise InputError(f"budget: no army of that size is legal. {error}") from None
    return budget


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
