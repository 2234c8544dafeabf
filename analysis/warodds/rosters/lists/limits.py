"""How many models of a unit an army may have: `min` and `max`, or `limit`, or `unique`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from warodds.questions.inputs import OptionalNumber, YesNo
from warodds.rosters.listing import Limits
from warodds.rosters.lists.tables import Line
from warodds.rosters.spellings import Spelling
from warodds.rosters.units import Unit
from warodds.sheets import notation

SPELLINGS = {
    "min": Spelling("minimum, min models, minimo", notation.OR_MORE),
    "max": Spelling("maximum, max models, massimo, maksimum"),
    "limit": Spelling("limits, limite"),
    "unique": Spelling("unico, unikalny, unikat"),
}
LEAST, MOST = OptionalNumber("the fewest models", 0, 1000), OptionalNumber("the most models", 1, 1000)
UNIQUE = YesNo("whether there is one at most")
LIMIT = re.compile(
    rf"(?:(\d{{1,3}}) ?(?:[{re.escape(notation.DASHES)}]|to|\.\.) ?|max\.? ?)?(\d{{1,3}})|(\d{{1,3}}) ?\+"
)
UNIQUE_WORDS = {"unique", "unico", "unica", "unikalny", "unikalna", "unikat"}
NO_LIMIT = {"any", "unlimited", "no limit"}


def limits_in(line: Line, *, is_unique: bool = False) -> Limits:
    """None at all, if the line is then spoilt. It `is_unique` if its special rules say so."""
    least, most = _limit(line)
    lows = {each for each in (least, line.value("min", LEAST)) if each and each > 1}
    stated = most, most_in(line), 1 if line.value("unique", UNIQUE) or is_unique else None
    highs = {each for each in stated if each is not None}
    if len(lows) > 1 or len(highs) > 1 or (highs and max(lows, default=1) > min(highs)):
        line.fault(next(name for name in SPELLINGS if line.cells(name)), "Its limits contradict each other.")
    return Limits() if line.spoilt else Limits(max(lows, default=1), min(highs, default=None))


def most_in(line: Line, column: OptionalNumber = MOST) -> int | None:
    if (match := LIMIT.fullmatch(_typed_most(line))) and match[1] == "0" and int(match[2]):
        return int(match[2])
    most: int | None = None if has_no_most(line) else line.value("max", column)
    return most


def has_no_most(line: Line) -> bool:
    """Whether it says so in words, such as `any`."""
    return _typed_most(line) in NO_LIMIT


def _typed_most(line: Line) -> str:
    return " ".join(notation.folded(cell.text) for cell in line.cells("max"))


def _limit(line: Line) -> tuple[int | None, int | None]:
    text = notation.folded(line.text("limit"))
    if text == "unique":
        return None, 1
    if (match := LIMIT.fullmatch(text)) and int(match[2] or 1):
        return int(match[1] or match[3] or 0), int(match[2]) if match[2] else None
    if text and text not in NO_LIMIT:
        line.fault("limit", "Give a range such as 0-1, or a least number such as 3+.")
    return None, None


def past_their_limits(army: Mapping[Any, int]) -> list[Unit]:
    """The units and options of which an army has too many models, or too few."""
    totals: Counter[Unit] = Counter()
    for unit, count in army.items():
        totals[unit.base_unit] += count
    options = [unit for unit, count in army.items() if (own := unit.listing.option) and count > (own.most or count)]
    limits = ((unit, count, unit.listing.limits) for unit, count in totals.items())
    return [unit for unit, count, (least, most) in limits if not least <= count <= (most or count)] + options
