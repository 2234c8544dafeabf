"""How much to simulate: the options of a run, checked."""

import os
from dataclasses import dataclass
from typing import Any

from warodds.engine.workers import available_cores
from warodds.errors import InputError, quoted
from warodds.questions.inputs import OptionalNumber

DEFAULT_TRIALS = 1_000_000
MOST_TRIALS = 10**13
MOST_FIGHTS = 10**10
MOST_WORKERS = 1024
FINEST_PRECISION = 1e-6
CHOSEN_SEED_BYTES = 4  # short enough to type again, and far below the 2^53 that JSON readers keep whole


@dataclass(frozen=True)
class Sampling:
    """With a `precision`, `trials` is None: the run decides. They `are_usual` if neither was asked for."""

    trials: int | None
    precision: float | None
    seed: int
    workers: int
    are_usual: bool = False


def read_sampling(
    trials: object = None,
    precision: object = None,
    seed: object = None,
    workers: object = None,
    *,
    default_trials: int = DEFAULT_TRIALS,
) -> Sampling:
    if trials is not None and precision is not None:
        raise InputError("precision decides the number of trials: give trials or precision, not both.")
    return Sampling(
        trials=None if precision is not None else _read_trials(trials, default_trials),
        precision=None if precision is None else _read_precision(precision),
        seed=read_seed(seed),
        workers=available_cores() if workers is None else read_option("workers", workers, 1, MOST_WORKERS),
        are_usual=trials is None and precision is None,
    )


def check_trials(sampling: Sampling, cells: int, *, of_fights: bool) -> None:
    """Every fight has some outcome near even odds, so the trials that a precision needs are known beforehand."""
    if of_fights:
        check_fights(cells * (sampling.trials or (sampling.precision or 1) ** -2))
    elif cells * (sampling.trials or 0) > MOST_TRIALS:
        raise InputError(
            f"trials: {sampling.trials:,} for each of {cells:,} cells is over the limit of {MOST_TRIALS:,} in all."
        )


def check_fights(fights: float) -> None:
    if fights > MOST_FIGHTS:
        raise InputError(
            f"this needs about {float(f'{fights:.2g}'):,.0f} fights, and the limit is {MOST_FIGHTS:,}. "
            "Ask for fewer trials, or less precision."
        )


def read_seed(seed: object) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(CHOSEN_SEED_BYTES))
    return read_option("seed", seed, 0, 2**64 - 1)


def read_option(name: str, raw: object, lowest: int, highest: int) -> int:
    option = OptionalNumber("", lowest, highest)
    option.name = name
    return int(option.read(raw))


def _read_trials(raw: object, default: int) -> int:
    if raw is None:
        return default
    number = _as_float(raw) if isinstance(raw, str) else None  # so that 1e6 and 1_000_000 work
    return read_option("trials", raw if number is None else number, 1, MOST_TRIALS)


def _read_precision(raw: object) -> float:
    precision = _as_float(raw)
    if precision is None or not FINEST_PRECISION <= precision <= 0.5:
        raise InputError(
            f"precision: {quoted(raw)} is not allowed. Give a half-width from {FINEST_PRECISION:f} to 0.5; "
            "0.001 is a tenth of a percentage point."
        )
    return precision


def _as_float(raw: Any) -> float | None:
    try:
        return float(raw)
    except (TypeError, ValueError, OverflowError):
        return None
