"""What a game offers to the table of special rules."""

from collections.abc import Mapping, Sequence

from warodds.rosters.special.rows import Row, Subject


class SlipError(Exception):
    """Its arguments are a column and a remedy."""


class Terms:
    """The words that a game has, of the one vocabulary.

    subjects: what each word for `test` may mean. A row takes the first that it can be played with.
    conditions: those of `CONDITIONS` that can arise. If it `has_starts`, so can `from within N` and `from beyond N`.
    stats: the path of each that a condition may name.
    other_words: more ways to spell any of those.
    limits_auras: whether a faction may have only `MOST_AURAS` rules for friends, as where attacks are tabled.
    """

    subjects: Mapping[str, Sequence[Subject]]
    conditions: Sequence[str]
    stats: Mapping[str, tuple[str, ...]] = {}
    has_starts = False
    limits_auras = True
    other_words: Mapping[str, str] = {}

    def check(self, row: Row) -> None:
        """Raises a `SlipError` if the game cannot play it."""
        raise NotImplementedError

    def works_on(self, row: Row, *, is_missile: bool) -> bool:
        """Whether it can hold in an attack with such a weapon."""
        raise NotImplementedError
