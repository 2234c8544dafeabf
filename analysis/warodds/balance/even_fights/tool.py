"""`even`, for any game's battle."""

from collections.abc import Mapping
from math import ceil
from typing import Literal

from warodds.balance.even_fights.candidates import Candidates
from warodds.balance.even_fights.fights import Fights
from warodds.balance.even_fights.result import EvenFight
from warodds.engine.workers import Progress
from warodds.game import Game, known_game
from warodds.questions.effort import EFFORTS, read_effort
from warodds.questions.sampling import Sampling, read_sampling
from warodds.questions.sweeps import LeftOut, Sweep, SweepCell
from warodds.rosters.units import Unit


def even(
    game: Game | str,
    /,
    *,
    vary: str | Unit,
    effort: Literal["quick", "normal", "thorough"] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **inputs: object,
) -> EvenFight:
    """How many of a unit side B needs for an even fight.

    game: a game, or the name of one.
    vary: the unit. Its count in `b`, if it has one, is only a first guess.
    trials: fights for each count that is shown. The default is the battle's, at normal effort.
    effort, seed, workers, progress: as for `price`.
    inputs: those of the game's battle, with one value each. Without `b`, side B has nothing but `vary`.
    """
    found = known_game(game)
    return find_even_fight(found, vary, inputs, even_sampling(found, effort, trials, seed, workers), progress)


def even_sampling(game: Game, effort: object, trials: object, seed: object, workers: object) -> Sampling:
    usual = ceil(game.battle.default_trials * EFFORTS[read_effort(effort)])
    return read_sampling(trials, None, seed, workers, default_trials=usual)


def find_even_fight(
    game: Game, vary: object, inputs: Mapping[str, object], sampling: Sampling, progress: Progress | None
) -> EvenFight:
    candidates = Candidates(game, vary, inputs)
    fought = Fights(game.battle, candidates, sampling, progress).around_even()
    sweep = Sweep(
        game.battle,
        {"count": [*fought]},
        [SweepCell({"count": count}, odds) for count, odds in fought.items()],
        [LeftOut({"count": count}, reason) for count, reason in sorted(candidates.refused.items())],
    )
    typed = str(candidates.typed) if candidates.typed else None
    return EvenFight(candidates.unit.name, typed, min(candidates.inputs), max(candidates.inputs), sweep)
