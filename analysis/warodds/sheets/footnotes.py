"""Footnote marks, which must never run into the number before them: 16 with a raised 1 is not 161."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
RAISE = str.maketrans(normalize("NFKC", RAISED), RAISED)
LOWERED = "₀₁₂₃₄₅₆₇₈₉"
LOWER = str.maketrans("0123456789", LOWERED)
FOOTNOTE = re.compile(r"\W*(?:\d+|[a-z])(?:\W+(?:\d+|[a-z]))*\W*")
"""What is raised as a mark, unlike the `st` of `1st`."""
MARK = re.compile(rf"(?<=\S) ?(?:(?:[{RAISED}{LOWERED}*†‡§]|\[(?:\d|[a-z])\])(?:[, ](?=[{RAISED}]))?)++(?!\w)")


class Run(NamedTuple):
    """A stretch of a cell's text, in one style."""

    text: str
    is_raised: bool = False
    is_struck: bool = False
    is_lowered: bool = False


def joined(runs: Iterable[Run]) -> str:
    """As plain text. A raised mark stays raised, and a number that is struck out stays apart from the new one."""
    styles = groupby((run for run in runs if run.text), key=lambda run: run._replace(text=""))
    parts = [style._replace(text="".join(run.text for run in own)) for style, own in styles]
    return "".join(map(_plain, parts)) if len(parts) > 1 else "".join(part.text for part in parts)


def _plain(run: Run) -> str:
    if run.is_raised and FOOTNOTE.fullmatch(run.text):
        return run.text.translate(RAISE)
    if run.is_lowered:
        return run.text.translate(LOWER)
    return f"\n{run.text}\n" if run.is_struck and any(map(str.isdigit, run.text)) else run.text


def without_marks(text: str) -> str:
    """`16¹`, `5*` and `4 [2]` as 16, 5 and 4."""
    return MARK.sub("", text) if len(text) < 1000 else text
