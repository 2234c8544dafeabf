"""Addresses within the page, and the links that lead from a unit's name to its own place."""

import re
from collections.abc import Container, Iterable
from itertools import count

LONGEST_KEY = 40


def free_key(name: str, taken: Container[str], otherwise: str) -> str:
    """A form of the name that is safe in a path and an address, and is not taken."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:LONGEST_KEY] or otherwise
    return next(key for number in count(1) if (key := stem if number == 1 else f"{stem}-{number}") not in taken)


class UnitLinks:
    """A roster's key has no full stop, so `roster.unit` is the address of no section or chart."""

    def __init__(self, roster_key: str = "", names: Iterable[str] = ()) -> None:
        by_key: dict[str, str] = {}
        for name in names:
            by_key[free_key(name, by_key, "unit")] = name
        self.anchors = {name: f"{roster_key}.{key}" for key, name in by_key.items()}
        # In a sentence, a name such as `A` or `50` is more often a word or a figure.
        distinct = [name for name in self.anchors if len(name) > 1 and any(map(str.isalpha, name))]
        longest_first = "|".join(map(re.escape, sorted(distinct, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)({longest_first})(?!\w)")

    def spans(self, text: str) -> list[tuple[str, str]]:
        """The text in pieces, each with the anchor that it leads to, if any."""
        if text in self.anchors:
            return [(text, self.anchors[text])]
        pieces = enumerate(self._names.split(text))
        return [(piece, self.anchors[piece] if place % 2 else "") for place, piece in pieces if piece]
