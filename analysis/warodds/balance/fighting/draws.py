"""The chance in a pricing: which fights are played, and with which dice. Each is a function of the fight's number."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Real = NDArray[np.float64]
Whole = NDArray[np.int64]

BLOCKS = 32
"""Every batch is this many independent blocks. Their scatter gives its intervals, whatever goes on inside them."""

IRRATIONAL_STEPS = np.sqrt([1.25, 2, 3]) + np.array([0.5, 0, 0])


class Lots(NamedTuple):
    """For each pairing, its block and four numbers that are uniform from 0 to 1."""

    block: Whole
    opponent: Real
    scenario: Real
    size: Real
    rounding: Real


class Draws:
    """One batch. Another `stage` with the same seed is fresh fights, and the same one is paired trials."""

    def __init__(self, seed: int, stage: str) -> None:
        self.generator = np.random.default_rng([seed, crc32(stage.encode())])
        self.dice = int(self.generator.integers(2**63))
        self._shifts = self.generator.random((4, BLOCKS))

    def then(self, stage: object) -> "Draws":
        """Fresh fights for one part of this stage."""
        return Draws(self.dice, str(stage))

    def lots(self, numbers: Whole, per_block: int) -> Lots:
        """Each block is a lattice shifted at random, so it is unbiased, and more even than independent draws."""
        block, place = np.divmod(numbers, per_block)
        steps = np.array([1 / per_block, *IRRATIONAL_STEPS])
        return Lots(block, *((self._shifts[:, block] + steps[:, None] * place) % 1))

    def uniforms(self, numbers: Whole, count: int) -> Real:
        """`count` rows of independent lots, with a column for each pairing. A counter finds any pairing's at once."""
        first, words = int(numbers.min()), -(-count // 4) * 4
        bits = np.random.Philox(key=self.dice, counter=first * words // 4)
        drawn = np.random.Generator(bits).random((int(numbers.max()) - first + 1, words))
        return np.asarray(drawn[numbers - first, :count].T)


def picked(lot: Real, choices: int | Whole) -> Whole:
    return np.asarray(lot * choices, np.int64)


def per_block(fights: float) -> int:
    """The pairings in each block that make at least this many fights in all. A pairing is two fights."""
    return max(int(np.ceil(fights / (2 * BLOCKS))), 1)
