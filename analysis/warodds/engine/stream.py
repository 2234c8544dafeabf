"""The random stream of a fight, in plain Python. `compiled/primitives.py` draws the same, so any can be replayed.

Every word is splitmix64's mix of a counter, made from the seed, the trial's number and the word's place in the trial.
Counts are therefore independent of how trials are shared out. A word is read as a 53-bit fraction: multiplied by the
sides, its whole part is a face, and the rest serves the next die. One word serves at most 10^8 combinations of faces,
so no event among its dice is off by more than 10^8 / 2^53, about 1e-8.

Each primitive reserves room for its first few dice in the current word, whether or not its roll is made. That room is
known when a rule is compiled, so successive rolls share one mix. Further dice of a pool take words of their own.
"""

MOST_SIDES = 1000
GAMMA = 0x9E3779B97F4A7C15
TRIAL_GAMMA = 0xDB4F0B9175AE2165  # between trials
LEAP = 0xD1B54A32D192ED03  # between the words of one large pool
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
WORD_MASK = 2**64 - 1
FRACTION_BITS = 53
FRACTION_MASK = 2**FRACTION_BITS - 1
MOST_COMBINATIONS = 10**8
ONE_DIE, TWO_DICE, A_POOL = 1, 2, 4
"""The room that a primitive asks for."""


def mix(word: int) -> int:
    """The splitmix64 finaliser (Steele, Lea and Flood, 2014, with Stafford's constants)."""
    word &= WORD_MASK
    word = (word ^ word >> 30) * FIRST_MULTIPLIER & WORD_MASK
    word = (word ^ word >> 27) * SECOND_MULTIPLIER & WORD_MASK
    return word ^ word >> 31


def seed_key(seed: int) -> int:
    return mix(seed + GAMMA)


def usable(sides: int) -> int:
    """A roll that is not made may name any sides, even 0, and must not spoil the word for the next."""
    return min(max(sides, 1), MOST_SIDES)


def sharing(room: int, sides: int) -> int:
    """How many of a roll's dice come from the current word."""
    return room if sides <= 10 else min(room, 2)


def combinations(shared: int, sides: int) -> int:
    return sides if shared == 1 else sides * sides if shared == 2 else sides * sides * sides * sides


def starts_word(beyond: int, sides: int) -> bool:
    """Whether a die this far beyond the shared ones takes a fresh word: eight small dice have one, or two large."""
    return beyond >= 0 and beyond & (7 if sides <= 10 else 1) == 0


def leaps(used: int, index: int) -> int:
    """Rolls that share a word differ in how much of it was `used` before them, which keeps their own words apart."""
    return (used << 32) + index


class Stream:
    """The faces of one trial."""

    def __init__(self, seed: int, trial: int) -> None:
        self._state, self._used = seed_key(seed) + trial * TRIAL_GAMMA, 1

    def lot(self) -> int:
        """A whole word's fraction, of FRACTION_BITS."""
        self._state, self._used = self._state + GAMMA, MOST_COMBINATIONS
        return mix(self._state) & int(FRACTION_MASK)

    def faces(self, label: str, count: int, sides: int, room: int) -> list[int]:
        sides = usable(sides)
        shared = sharing(room, sides)
        if self._used * combinations(shared, sides) > MOST_COMBINATIONS:
            self._state, self._used = self._state + GAMMA, 1
        faces, scaled = [], mix(self._state) * self._used
        for index in range(count):
            if starts_word(index - shared, sides):
                scaled = mix(self._state + leaps(self._used, index) * LEAP)
            scaled = (scaled & FRACTION_MASK) * sides
            faces.append((scaled >> FRACTION_BITS) + 1)
        self._used *= combinations(shared, sides)
        return faces
