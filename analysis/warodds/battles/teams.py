"""Teams, typed as `4 Trooper + Sergeant`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Generic, TypeVar

from warodds.errors import InputError, quoted
from warodds.questions.inputs import Bounded, YesNo, whole_number
from warodds.rosters.by_name import FromRoster
from warodds.rosters.lists.limits import past_their_limits
from warodds.rosters.units import Unit

GameUnit = TypeVar("GameUnit", bound=Unit)

MOST_UNITS = 40
COUNTED = re.compile(r"(\d{1,4})(?:\.\.(\d{1,4}))?(?:\s*[x*\N{MULTIPLICATION SIGN}]\s+|\s+)(.+)", re.DOTALL)


def standing(unit: Unit) -> tuple[tuple[float, ...], tuple[str, ...]]:
    """Units with larger printed values come first, so they act first and any HQ is with them."""
    values = unit.plain_values()
    stats = (name for name in unit.column_order if name != "points" and isinstance(unit.column(name), Bounded | YesNo))
    numbers = [-float(values.get(name, 0)) for name in stats]
    return (sum(numbers), *numbers), unit.listing.figures


@dataclass(frozen=True)
class Team(Generic[GameUnit]):
    """Each kind of unit with its count, ordered by profile, so that no name or typing changes a fight."""

    entries: tuple[tuple[GameUnit, int], ...]

    @property
    def kinds(self) -> tuple[GameUnit, ...]:
        return tuple(unit for unit, _ in self.entries)

    @property
    def provenance(self) -> str:
        return self.kinds[0].provenance

    @property
    def signature(self) -> list[tuple[tuple[float, ...], tuple[str, ...]]]:
        """The same for two teams that differ only in names."""
        return [each for unit, count in self.entries for each in [standing(unit)] * count]

    @property
    def not_played(self) -> list[str]:
        """A team is fielded as it was typed, even past its list's limits."""
        unread = [f"{name} of {unit}" for unit in self.kinds for name in unit.listing.unplayed]
        return unread + [f"the limit on {unit}" for unit in past_their_limits(dict(self.entries))]

    def __iter__(self) -> Iterator[GameUnit]:
        return (unit for unit, count in self.entries for _ in range(count))

    def __len__(self) -> int:
        return sum(count for _, count in self.entries)

    def __str__(self) -> str:
        return " + ".join(unit.name if count == 1 else f"{count} {unit}" for unit, count in self.entries)


class TeamInput(FromRoster[GameUnit, Team[GameUnit]]):
    """A unit's exact name wins over reading a count or a `+` in it. `2..6 Trooper` and `4 all` are sweeps."""

    def __init__(self, kind: type[GameUnit], meaning: str, most: int = MOST_UNITS, *, mixed: bool = True) -> None:
        super().__init__(kind, meaning, required=True)
        self.most, self.mixed = most, mixed
        example = "units, as in '4 Trooper + Sergeant'" if mixed else "units of one kind, as in '4 Trooper'"
        self.allowed = f"1 to {most:,} {example}"

    def read(self, raw: object) -> Team[GameUnit]:
        if isinstance(raw, Mapping):
            return self._team(raw, ((self._unit(name), whole_number(count)) for name, count in raw.items()))
        if isinstance(raw, self._kind):
            return self._team(raw, [(raw, 1)])
        if not isinstance(raw, str):
            raise self.refusal(raw)
        return self._teams(raw)[0]

    def several_in_text(self, text: str) -> list[Team[GameUnit]] | None:
        teams = self._teams(text)
        return teams if len(teams) > 1 else None

    def _teams(self, text: str) -> list[Team[GameUnit]]:
        terms = list(self._terms(text))
        if sum(len(term) > 1 for term in terms) > 2:
            raise InputError(f"{self.name}: {quoted(text)} sweeps more than two parts of a team. Sweep fewer.")
        return [self._team(text, entries) for entries in product(*terms)]

    def _terms(self, text: str) -> Iterator[list[tuple[GameUnit, int]]]:
        """What each part may be. The longest run of parts that names a unit is taken first."""
        parts = text.split("+")
        if len(parts) > 4 * MOST_UNITS:
            raise self.refusal(text)
        while parts:
            runs = ((length, self._term("+".join(parts[:length]))) for length in range(len(parts), 0, -1))
            length, options = next(((length, options) for length, options in runs if options), (0, []))
            if not options:
                if "," in parts[0]:
                    raise self.refusal(text, " Join units with +, and repeat the flag to sweep.")
                counted = COUNTED.fullmatch(parts[0].strip())
                self._unit(counted[3] if counted else parts[0].strip())
                raise self.refusal(text)
            yield options
            parts = parts[length:]

    def _term(self, text: str) -> list[tuple[GameUnit, int]]:
        if unit := self._roster.find(text):
            return [(unit, 1)]
        counted = COUNTED.fullmatch(text.strip())
        first, last, name = (int(counted[1]), int(counted[2] or counted[1]), counted[3]) if counted else (1, 1, text)
        unit = self._roster.find(name)
        units = [unit] if unit else self._roster.units if name.strip().lower() == "all" else []
        return list(product(units, range(first, min(last, max(first, self.most + 1)) + 1)))

    def _team(self, raw: object, entries: Iterable[tuple[GameUnit, int | None]]) -> Team[GameUnit]:
        counts: Counter[GameUnit] = Counter()
        for unit, count in entries:
            if count is None or count < 0:
                raise self.refusal(raw)
            counts[unit] += count
        if not 1 <= counts.total() <= self.most or (len(+counts) > 1 and not self.mixed):
            raise self.refusal(raw)
        return Team(tuple(sorted((+counts).items(), key=lambda entry: (standing(entry[0]), entry[0].name))))
