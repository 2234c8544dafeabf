"""The one exception family, and the wording that its messages share."""

from collections.abc import Iterable

LONGEST_QUOTE = 60
MOST_LISTED = 12


class WaroddsError(Exception):
    """Anything that warodds refuses. The message names the cause and what is allowed."""


class InputError(WaroddsError, ValueError):
    """An input, outcome or option has a name or value that is not allowed."""


class ForbiddenError(InputError):
    """Each input is fine alone, but the situation cannot arise. A sweep leaves such a cell out."""


class RosterError(InputError):
    """A roster file cannot be read."""


class ScenarioError(InputError):
    """A scenario or fire-plan file cannot be read."""


class OutputError(WaroddsError):
    """A result cannot be written where it was asked for."""


class RuleError(WaroddsError):
    """A question or one of its rules is defined wrongly."""


class CellsLeftOutWarning(UserWarning):
    """A sweep left out situations that cannot arise."""


def quoted(value: object) -> str:
    """A user's value on one short line."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def listed(names: Iterable[object], joiner: str = "or") -> str:
    """`a, b or c`."""
    *others, last = [str(name) for name in names] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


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
    shown = names if len(names) <= MOST_LISTED + 1 else [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"]
    return f"{kind} {quoted(name)} is not known.{hint}\nChoose from {listed(shown)}."
