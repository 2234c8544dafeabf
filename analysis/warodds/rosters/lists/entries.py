"""The names in a cell that lists weapons or special rules, however they are set apart."""

import re
from collections.abc import Container, Iterator, Sequence

from warodds.rosters.names import COUNTED
from warodds.sheets import notation
from warodds.sheets.cells import Cell

COMMAS = re.compile(r"[,;](?![^()]*\))")
BARS = re.compile(r"[|•·](?![^()]*\))")
JOINERS = re.compile(r"/|&| \+ | (?:and|e|i) ")
BRACKETED = re.compile(r"\s*(?:\[([^\[\]]*)\]|\{([^{}]*)\}|<([^<>]*)>|\(([^()]*)\))[\s,;]*")
QUOTED = re.compile(r"(['\"])(.+)\1")
BULLET = re.compile(r"^[-*\N{EN DASH}] ")
PARAMETER = re.compile(r"(?<=[ :(\[])[+-]?(?:x|\d+)\W*$")
MOST_LINES = 5


def entry_key(name: str) -> str:
    """The same for a table's `Stealth(X)` and for a unit's `Stealth 2`."""
    return notation.words(PARAMETER.sub("", notation.folded(name[:200]))).replace(" ", "")


def names_in(cell: Cell, known: Container[str]) -> list[str]:
    """`known` has each name that the list defines, in lower case and as its `entry_key`. Such a name is never split."""
    if cell.text.casefold() in known:
        return [cell.text]
    parts = (part for group in _groups(cell.typed) for part in COMMAS.split(group))
    names = (name for part in parts for name in _split(part.strip(), known))
    return [name for name in names if not notation.is_nothing(name)]


def is_known(name: str, known: Container[str]) -> bool:
    """With or without a count, as in `6 Rifle`."""
    counted = filter(None, (form.fullmatch(name[:200]) for form in COUNTED))
    return any(entry_key(each) in known for each in (name, *(found["name"] for found in counted)))


def _groups(text: str) -> list[str]:
    """What is in the brackets, if all of it is: `[Fearless] [Stealth(2)]`."""
    if BRACKETED.sub("", text):
        return [text]
    return ["".join(insides) for insides in BRACKETED.findall(text)]


def _split(part: str, known: Container[str]) -> Iterator[str]:
    if (whole := part.replace("\n", " ")).casefold() in known:
        yield whole
        return
    for piece in BARS.split(QUOTED.sub(r"\2", part) if QUOTED.fullmatch(part) else part):
        for name in _by_lines([BULLET.sub("", line.strip()) for line in piece.strip().splitlines()], known):
            joined = [each.strip() for each in JOINERS.split(name)]
            is_several = entry_key(name) not in known and all(is_known(each, known) for each in joined)
            yield from joined if is_several else [name]


def _by_lines(lines: Sequence[str], known: Container[str]) -> Iterator[str]:
    """One to a line, but for a name that was only broken to fit its cell."""
    start = 0
    while start < len(lines):
        ends = range(min(len(lines), start + MOST_LINES), start, -1)
        end = next((end for end in ends if entry_key(" ".join(lines[start:end])) in known), start + 1)
        while end < len(lines) and _runs_on(lines[start], lines[end]) and entry_key(lines[end]) not in known:
            end += 1
        yield " ".join(lines[start:end])
        start = end


def _runs_on(first: str, line: str) -> bool:
    return line.startswith("(") or (line[:1].islower() and first[:1].isupper())
