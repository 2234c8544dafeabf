"""What a table needs on the page: a number to sort each figure by, and parts that fit across a sheet of paper."""

import re
from typing import NamedTuple

from warodds.language import localised, say
from warodds.publish.blocks import Table, columns_that_fit

PAPER_CHARACTERS = 96  # across A4 at the size that report.css prints tables, in the widest of the usual typefaces
LONGEST_WORD = 16
NUDGES = {"<": -1e-6, ">": 1e-6}
BEYOND_ANY = 1e300


class Listing(NamedTuple):
    """The first `unit_columns` of the table name units. `notes` go under it."""

    table: Table
    unit_columns: int = 0
    notes: tuple[str, ...] = ()


def sort_key(figure: str) -> str:
    """The first number in a figure as this language writes it, or nothing if it has none."""
    if figure == say("no limit"):
        return f"{BEYOND_ANY:g}"
    if figure.startswith(say("under {chance}", chance="")):  # intervals sort by their lower ends
        return "0"
    found = re.search(r"([<>]?)([-+]?\d+(?:\.\d+)?(?:e[-+]\d+)?)", figure.replace(localised("."), "."))
    return f"{float(found[2]) + NUDGES.get(found[1], 0):.12g}" if found else ""


def has_long_word(text: str) -> bool:
    """Such a cell may break anywhere. Others break only between words, so that no figure is split."""
    return any(len(word) > LONGEST_WORD for word in text.split())


def paper_parts(table: Table) -> list[list[int]]:
    """The columns of each part. Each repeats the first, and they are about as wide, so that none is left alone."""

    def within(width: int) -> list[list[int]]:
        return list(columns_that_fit(table._replace(text_columns=1), width, _narrowest))

    fewest = len(within(PAPER_CHARACTERS))
    widths = range(PAPER_CHARACTERS // 2 if fewest > 1 else PAPER_CHARACTERS, PAPER_CHARACTERS + 1, 2)
    return next(parts for parts in map(within, widths) if len(parts) == fewest)


def _narrowest(text: str) -> int:
    return min(max(map(len, text.split()), default=0), LONGEST_WORD)
