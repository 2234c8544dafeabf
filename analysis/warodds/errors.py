"""The one exception family, and the wording that its messages share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

LONGEST_QUOTE = 60
MOST_LISTED = 12
MOST_PROBLEMS = 500


class WaroddsError(Exception):
    """Anything that warodds refuses. The message names the cause and what is allowed."""


class InputError(WaroddsError, ValueError):
    """An input, outcome or option has a name or value that is not allowed."""


class ForbiddenError(InputError):
    """Each input is fine alone, but the situation cannot arise. A sweep leaves such a cell out."""

    wording: tuple[str, Mapping[str, object]] | None = None
    """The message as the catalogues have it, and what fills it in."""


class Problem(NamedTuple):
    """One thing that is wrong in a file. Whatever does not apply is empty, and `value` is None for a blank cell."""

    file: str
    remedy: str
    sheet: str = ""
    row: int | None = None
    unit: str = ""
    column: str = ""
    value: str | None = None

    def __str__(self) -> str:
        parts = {"sheet": self.sheet, "row": self.row, "unit": self.unit, "column": self.column, "value": self.value}
        place = [f"{name} {quoted(part)}" for name, part in parts.items() if part]
        return f"{', '.join([self.file, *place])}: {self.remedy}"


class ProblemsError(InputError):
    """A file has problems. `problems` lists every one."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(tuple(problems))
        self.problems = tuple(problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS]]
        more = len(self.problems) - len(lines)
        heading = [f"there are {len(self.problems):,} problems."] if len(lines) > 1 else []
        return "\n".join([*heading, *lines, *([f"And {more:,} more."] if more else [])])


class RosterError(ProblemsError):
    """A roster, or a log of games played with it, cannot be read."""


class ScenarioError(ProblemsError):
    """A scenario or fire-plan file cannot be read."""


class FileError(InputError):
    """A file as a whole cannot be read. Whoever asked for it names it, in one of the two errors above."""


class OutputError(WaroddsError):
    """A result cannot be written where it was asked for."""


class RuleError(WaroddsError):
    """A question or one of its rules is defined wrongly."""


class CellsLeftOutWarning(UserWarning):
    """A sweep left out situations that cannot arise."""


class RosterWarning(UserWarning):
    """Something in a roster was skipped, left unused or not carried over."""


class RuleWarning(UserWarning):
    """A rule gets its answer by a slow way, or is not used."""


class PriceWarning(UserWarning):
    """A price that was written should not be taken at face value."""


def quoted(value: object) -> str:
    """A user's value on one short line."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def listed(names: Iterable[object], joiner: str = "or") -> str:
    """`a, b or c`."""
    *others, last = [str(name) for name in names] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def some_of(names: Iterable[str], joiner: str = "and", most: int = MOST_LISTED) -> str:
    """`a, b and 30 more`."""
    every = list(names)
    return listed(every if len(every) <= most + 1 else [*every[:most], f"{len(every) - most:,} more"], joiner)


def closest(name: object, known: Iterable[str]) -> str | None:
    """The known name that a misspelt or shortened one most likely means."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in known}
    folded = str(name).casefold()
    containing = [candidate for candidate in by_folded if len(folded) > 2 and folded in candidate]
    matches = sorted(containing, key=len) or get_close_matches(folded, by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """Two lines: what was not recognised with the likeliest meaning, then the choices."""
    names = list(known)
    guess = closest(name, names)
    hint = f" Did you mean {guess!r}?" if guess else ""
    return f"{kind} {quoted(name)} is not known.{hint}\nChoose from {some_of(names, 'or')}."
