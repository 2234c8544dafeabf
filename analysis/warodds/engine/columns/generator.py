"""The dice of a simulation, in plain Python. `vectors.py` and `kernel.py` roll the same ones, so any trial can be told.

A pass runs a program once for a column of trials, each in its lane. Eight xoshiro256++ generators (Blackman and Vigna)
are seeded afresh for each pass, and each draw takes 16 bits a lane from them. Multiplying those by the sides gives a
face, and what is left gives the next. The few values that would favour some faces are drawn again (Lemire's method), so
there is no bias at all.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from warodds.engine.stream import GAMMA, LEAP, TRIAL_GAMMA, WORD_MASK, mix, seed_key

LANES = 2048
"""Few enough for a program's live columns to stay in the processor's nearest cache."""
GENERATORS, STATE_WORDS = 8, 4
LANES_A_WORD = 4
LANES_A_ROW = GENERATORS * LANES_A_WORD
BITS = 16
VALUES = 1 << BITS
MOST_FACES_A_DRAW, MOST_REDRAWN, LARGEST_SMALL_DIE = 3, 350, 127


def faces_a_draw(sides: int) -> int:
    """As many as leave few lanes to be drawn again."""
    counts = range(MOST_FACES_A_DRAW if sides <= LARGEST_SMALL_DIE else 1, 1, -1)
    return next((count for count in counts if VALUES % sides**count <= MOST_REDRAWN), 1)


def block_key(seed: int, block: int) -> int:
    return mix(seed_key(seed) + block * TRIAL_GAMMA)


def pass_key(key: int, number: int) -> int:
    return mix(key + number * GAMMA)


def xoshiro(a: int, b: int, c: int, d: int) -> Iterator[int]:
    while True:
        total = (a + d) & WORD_MASK
        yield ((total << 23 | total >> 41) + a) & WORD_MASK
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, c ^ (b << 17 & WORD_MASK), (d << 45 | d >> 19) & WORD_MASK


class Lane:
    """One lane's draws in one pass."""

    def __init__(self, key: int, lane: int) -> None:
        row, place = divmod(lane, LANES_A_ROW)
        generator, self._part = divmod(place, LANES_A_WORD)
        state = (mix(key + (word * GENERATORS + generator + 1) * GAMMA) for word in range(STATE_WORDS))
        self._words = islice(xoshiro(*state), row, None, LANES // LANES_A_ROW)
        self._key, self._lane, self._seen = key, lane, list[int]()

    def faces(self, draw: int, count: int, sides: int) -> list[int]:
        self._seen += islice(self._words, max(draw + 1 - len(self._seen), 0))
        bits, counter = self._seen[draw] >> BITS * self._part, self._key + ((draw + 1) * LANES + self._lane) * GAMMA
        while True:
            faces, rest = [], bits % VALUES
            for _ in range(count):
                face, rest = divmod(rest * sides, VALUES)
                faces.append(face + 1)
            if rest >= VALUES % sides**count:
                return faces
            bits = mix(counter := counter + LEAP)


class FairDice:
    """The faces in `script`, and then as many more as plain Python asks for, all without bias."""

    def __init__(self, key: int, trial: int, script: Sequence[int] = ()) -> None:
        self._counter, self.script = mix(key - (trial + 1) * TRIAL_GAMMA), list(reversed(script))

    def faces(self, label: str, count: int, sides: int, room: int = 0) -> list[int]:
        return [self.script.pop() if self.script else self._face(sides) for _ in range(count)]

    def _face(self, sides: int) -> int:
        while True:
            self._counter += GAMMA
            if (word := mix(self._counter)) >= (WORD_MASK + 1) % sides:
                return word % sides + 1
