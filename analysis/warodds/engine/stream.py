"""The random stream, in plain Python. `compiled/primitives.py` draws the same dice, so any trial can be replayed.

A trial's state is a hash of (seed, trial index), which makes counts independent of how trials are shared out. Each
primitive moves the state on once, whether or not its roll is made, and takes splitmix64 words from there. A word is
read as a 53-bit fraction: multiplied by the sides, its whole part is a face and the rest serves the next die. One word
serves at most 10^8 combinations of faces, so no event among its dice is off by more than 10^8 / 2^53, about 1e-8.
"""

GAMMA = 0x9E3779B97F4A7C15
LEAP = 0xD1B54A32D192ED03  # between the words of one large pool
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
WORD_MASK = 2**64 - 1
FRACTION_BITS = 53
FRACTION_MASK = 2**FRACTION_BITS - 1


def mix(word: int) -> int:
    """The splitmix64 finaliser (Steele, Lea and Flood, 2014, with Stafford's constants)."""
    word &= WORD_MASK
    word = (word ^ word >> 30) * FIRST_MULTIPLIER & WORD_MASK
    word = (word ^ word >> 27) * SECOND_MULTIPLIER & WORD_MASK
    return word ^ word >> 31


def seed_key(seed: int) -> int:
    return mix(seed + GAMMA)


def starts_word(index: int, sides: int) -> bool:
    """Whether the die at `index` in a pool takes a fresh word: eight small dice share one, or two large dice."""
    return index & (7 if sides <= 10 else 1) == 0


class Stream:
    """The faces of one trial."""

    def __init__(self, seed: int, trial: int) -> None:
        self._state = mix(seed_key(seed) + trial * GAMMA)
        self.largest_pool = 0

    def faces(self, label: str, count: int, sides: int) -> list[int]:
        self._state = (self._state + GAMMA) & WORD_MASK
        self.largest_pool = max(self.largest_pool, count)
        faces, fraction = [], 0
        for index in range(count):
            if starts_word(index, sides):
                fraction = mix(self._state + index * LEAP) & FRACTION_MASK
            scaled = fraction * sides
            faces.append((scaled >> FRACTION_BITS) + 1)
            fraction = scaled & FRACTION_MASK
        return faces
