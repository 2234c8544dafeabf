"""Teams, typed as `4 Trooper + Sergeant`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Any, Generic, TypeVar

from warodds.errors import InputError, quoted
from warodds.language import say
from warodds.questions.inputs import Bounded, Choice, YesNo, whole_number
from warodds.questions.situation import JudgedTeam
from warodds.rosters.army import Army, how_many
from warodds.rosters.by_name import FromRoster
from warodds.rosters.lists.limits import past_their_limits
from warodds.rosters.names import COUNTED, by_plural, name_key
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

GameUnit = TypeVar("GameUnit", bound=Unit)

MOST_UNITS = 40


def standing(unit: Unit) -> tuple[tuple[float, ...], tuple[str, ...]]:
    """Better units come first, so they act first and any HQ is with them.

    That goes by their worth in a fight, where the game reckons one, and then by the sum of their printed values.
    """
    values, lower_is_better = unit.plain_values(), {stat.column for stat in unit.stats if stat.better < 0}
    columns = {name: unit.column(name) for name in unit.column_order if name != "points"}
    numbers = [
        float(values.get(name, each.highest + 1))
        if name in lower_is_better and isinstance(each, Bounded)
        else -float(values.get(name, 0))
        for name, each in columns.items()
        if isinstance(each, Bounded | YesNo)
    ]
    words = (str(values.get(name)) for name, each in columns.items() if isinstance(each, Choice))
    return (-unit.fighting_worth, sum(numbers), *numbers), (*unit.listing.figures, *words)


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

    @property
    def points(self) -> float | None:
        """None if any of its units has none."""
        costs = [None if unit.points is None else unit.points * count for unit, count in self.entries]
        return None if None in costs else round(sum(filter(None, costs)), 9)

    def __iter__(self) -> Iterator[GameUnit]:
        return (unit for unit, count in self.entries for _ in range(count))

    def __len__(self) -> int:
        return sum(count for _, count in self.entries)

    def __str__(self) -> str:
        return " + ".join(unit.name if count == 1 else f"{count} {unit}" for unit, count in self.entries)


def judged_teams(army: Army | None, values: Any) -> list[JudgedTeam]:
    """The two sides of a battle, which are fielded as they were typed."""
    teams: dict[str, Team[Any]] = {"a": values.a, "b": values.b}
    return [JudgedTeam(side, str(team), team.points, tuple(broken_by(army, team))) for side, team in teams.items()]


def broken_by(army: Army | None, team: Team[Any]) -> Iterator[str]:
    """The rules of the `Army`, which any game has in asking for one faction, and the limits of the list."""
    yield from (army or Army()).broken_by(dict(team.entries))
    for unit in past_their_limits(dict(team.entries)):
        least, most = (0, unit.listing.option.most) if unit.listing.option else unit.listing.limits
        yield say("{number} of {unit}", number=how_many(least * (least > 1), most), unit=unit)


def _counted(text: str) -> Iterator[tuple[range, str]]:
    """Each way to read it as counts and a name, first as a name alone."""
    yield range(1, 2), text
    for found in filter(None, (form.fullmatch(text) for form in COUNTED)):
        yield range(int(found["first"]), int(found["last"] or found["first"]) + 1), found["name"]


@lru_cache(maxsize=4)
def _by_plural(roster: Roster[GameUnit]) -> dict[str, GameUnit]:
    units = {name_key(unit.name): unit for unit in (*roster, *roster.options)}
    return {form: units[key] for form, key in by_plural(units).items()}


def _in_the_plural(roster: Roster[GameUnit], name: str) -> GameUnit | None:
    """Before a combination of options, it is the unit's own name that may be in the plural."""
    plurals, (own, _, picks) = _by_plural(roster), name_key(name).partition(" with ")
    return plurals.get(name_key(name)) or (roster.find(f"{plurals[own]} with {picks}") if own in plurals else None)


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
            raise InputError(f"{self.name}: {quoted(text)} sweeps more than two parts of a list. Sweep fewer.")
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
                if "," in parts[0] and " with " not in parts[0].partition(",")[0].casefold():
                    raise self.refusal(text, " Join units with +, and repeat the flag to sweep.")
                self._unit(min((name for _, name in _counted(parts[0].strip())), key=len))
                raise self.refusal(text)
            yield options
            parts = parts[length:]

    def _term(self, text: str) -> list[tuple[GameUnit, int]]:
        """A name as it stands in the roster wins over a plural."""
        for find in (self._roster.find, partial(_in_the_plural, self._roster)):
            for counts, name in _counted(text.strip()):
                units = [unit] if (unit := find(name)) else self._roster.units if name.lower() == "all" else []
                if units:
                    return list(product(units, counts[: self.most + 2]))
        return []

    def _team(self, raw: object, entries: Iterable[tuple[GameUnit, int | None]]) -> Team[GameUnit]:
        counts: Counter[GameUnit] = Counter()
        for unit, count in entries:
            if count is None or count < 0:
                raise self.refusal(raw)
            counts[unit] += count
        if not 1 <= counts.total() <= self.most or (len(+counts) > 1 and not self.mixed):
            raise self.refusal(raw)
        return Team(tuple(sorted((+counts).items(), key=lambda entry: (standing(entry[0]), entry[0].name))))
