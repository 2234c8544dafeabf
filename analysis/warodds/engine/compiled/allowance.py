"""How much of a designer's compiled fight is played in plain Python too, to see that both give the same."""

FIRST_THROWS = 3000
"""In the first matchup. The nth gets an nth of this."""
SETTING_UP = 10
"""A fight counts as this many throws more, since it may make none."""
FIRST_SECONDS, SHARE_OF_TIME = 2.0, 0.1
"""Python plays a skirmish thousands of times more slowly, so throws alone would let the check outlast a pricing."""


class Allowance:
    """Seconds are of one thread's processor time, so a busy machine compares no less."""

    def __init__(self) -> None:
        self._matchups: set[int] = set()
        self._throws, self._seconds = 0, FIRST_SECONDS

    @property
    def is_left(self) -> bool:
        return self._throws > 0 and self._seconds > 0

    def earn(self, matchup: int, compiled_seconds: float) -> None:
        self._seconds += SHARE_OF_TIME * compiled_seconds
        if matchup not in self._matchups:
            self._matchups.add(matchup)
            self._throws += FIRST_THROWS // len(self._matchups) + 1

    def spend(self, throws: int, seconds: float) -> None:
        self._throws -= throws + SETTING_UP
        self._seconds -= seconds
