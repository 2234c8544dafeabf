"""All that balancing knows of a game: how to stage many different fights, and a few facts about its units."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from warodds.engine.inputs import Plain, label_of
from warodds.engine.records import word_offset, words_of
from warodds.engine.variations import Variations
from warodds.errors import ForbiddenError
from warodds.games.fights.battles import Muster
from warodds.games.fights.teams import MOST_UNITS, Team
from warodds.games.fights.victory import TURN_LIMIT, A, B, Winner
from warodds.games.game import Game
from warodds.games.rosters.reading import bundled_roster
from warodds.games.rosters.units import Unit

GameUnit = TypeVar("GameUnit", bound=Unit)
Whole = NDArray[np.int64]

ENDING_BOUNDS = ((0, len(Winner)), (0, MOST_UNITS + 1), (0, MOST_UNITS + 1), (0, TURN_LIMIT[1] + 1), (0, 2))


class Stat(NamedTuple):
    """A column that a designer may change. `better` is 1, -1, or 0 for neither. Tuning moves it by `stride`."""

    column: str
    better: int = 1
    stride: int = 1


class Lineups(NamedTuple):
    """For each fight, its scenario and the number of its dice. The rest are indexed by fight, side and kind of unit."""

    scenario: Whole
    trial: Whole
    unit: Whole
    doctrine: Whole
    models: Whole


class Arena(ABC, Generic[GameUnit]):
    """One game's battle in some scenarios, under some settings."""

    game: ClassVar[Game]
    muster: ClassVar[Muster]
    stats: ClassVar[tuple[Stat, ...]]
    default_trials: ClassVar[int]
    fights_in_a_job: ClassVar[int]
    assumed: ClassVar[str]
    left_out: ClassVar[str]

    def __init__(self, scenarios: Sequence[Any], settings: Mapping[str, Any]) -> None:
        anyone = Team(((bundled_roster(self.game.unit).units[0], 1),))
        given = {"a": anyone, "b": anyone, **settings}
        self._inputs: list[Any] = [self.game.battle.inputs(given | {"scenario": each}) for each in scenarios]
        self.scenarios = [str(scenario) for scenario in scenarios]
        self.doctrines = [label_of(doctrine) for doctrine in self._inputs[0].playbook.doctrines]
        self._series = os.urandom(8).hex()
        self._members: dict[tuple[GameUnit, int], Whole] = {}
        self._lay_out_parts()

    @abstractmethod
    def faction(self, unit: GameUnit) -> str | None: ...

    def obstacle(self, unit: GameUnit) -> str | None:
        """Why the unit cannot take part, if it cannot."""
        return None

    def caveat(self, unit: GameUnit) -> str | None:
        """What the unit is for that these fights leave out."""
        return None

    def without_command(self, unit: GameUnit) -> GameUnit | None:
        """A commander as an ordinary unit, and None for anyone else."""
        return None

    def is_sensible(self, unit: GameUnit, changed: GameUnit) -> bool:
        """Whether a designer might make this change."""
        return True

    def value(self, unit: GameUnit, column: str) -> Any:
        """A stat as it is played, or None where the unit has no such thing."""
        return unit.columns()[column]

    def changed(self, unit: GameUnit, values: Mapping[str, Any]) -> GameUnit | None:
        """A copy with other stats, or None if the game has no such unit."""
        for column, value in values.items():
            declared: Any = unit.column(column)
            if not declared.lowest <= value <= declared.highest:
                return None
        copy = type(unit)({**unit.given, **values})
        return None if any(copy.clashes()) else copy

    @property
    def settings(self) -> dict[str, Plain]:
        """Every ruling in force, and whatever overrides the scenarios."""
        inputs, declared = self._inputs[0], self.game.battle_settings
        stated = [name for name, each in declared.items() if each.is_ruling or name in inputs.given]
        return {name: inputs.plain_values()[name] for name in stated}

    def options(self, unit: GameUnit, asked: int | None = None) -> list[int]:
        """The doctrines that a unit can follow, the one that suits its profile first; or the nearest to `asked`."""
        playbook = self._inputs[0].playbook
        plans = playbook.options(Team(((unit, 1),)), None if asked is None else playbook.doctrines[asked])
        return [int(doctrine) for (doctrine,) in plans]

    def identity(self, unit: GameUnit) -> bytes:
        """The same for two units that no fight can tell apart."""
        return self._member(unit, 0).tobytes()

    def job(self, units: Sequence[GameUnit], lineups: Lineups, seed: int) -> Variations:
        """Calling it gives an `Ending` for each fight. It can be pickled, and needs no file."""
        cast, places = np.unique(lineups.unit * len(self.doctrines) + lineups.doctrine, return_inverse=True)
        members = [self._member(units[each // len(self.doctrines)], each % len(self.doctrines)) for each in cast]
        parts = np.concatenate([self._parts, *members])
        edits = self._edits(lineups, len(self._parts) + places.reshape(lineups.unit.shape) * len(members[0]))
        fight = self.game.battle.procedure.main_rule
        return Variations(fight, self._record, ENDING_BOUNDS, parts, edits, lineups.trial, seed, self._series)

    def _edits(self, lineups: Lineups, sources: Whole) -> NDArray[np.int32]:
        def rows(*columns: Any) -> Any:
            return np.stack(np.broadcast_arrays(*columns), axis=-1).reshape(len(lineups.trial), -1, 4)

        ground, heading, member = self._lengths
        scenario, counts = lineups.scenario, lineups.models
        headings = self._headings[scenario[:, None], [A, B], counts.sum(axis=2)]
        first_members = self._sides[:, None] + heading + (counts.cumsum(axis=2) - counts) * member
        edits = [rows(0, self._grounds[scenario], ground, 1), rows(self._sides, headings, heading, 1)]
        return np.concatenate([*edits, rows(first_members, sources, member, counts)], axis=1, dtype=np.int32)

    def _member(self, unit: GameUnit, doctrine: int) -> Whole:
        if (unit, doctrine) not in self._members:
            member = self._member_record().set(doctrine=doctrine)
            self.muster.enlist(member, unit)
            self._members[unit, doctrine] = words_of(member)
        return self._members[unit, doctrine]

    def _lay_out_parts(self) -> None:
        """Each scenario's ground, and the heading of each side at each size that fits."""
        fight = self.muster.ground(self._inputs[0])
        sides = self.muster.sides(fight)
        member = self.muster.members(sides[A])[0]
        self._record, self._member_record = type(fight), type(member)
        self._sides = np.array([word_offset(fight, side) for side in sides])
        self._lengths = ground, heading, _ = self._sides[A], word_offset(sides[A], member), len(words_of(member))
        headings = np.array([self._side_headings(inputs, type(sides[A]), heading) for inputs in self._inputs])
        grounds = np.array([words_of(self.muster.ground(inputs))[:ground] for inputs in self._inputs])
        self._parts = np.concatenate([grounds.ravel(), headings.ravel()])
        self._grounds = np.arange(len(grounds)) * ground
        self._headings = grounds.size + np.arange(headings.size, step=heading).reshape(headings.shape[:-1])
        self.most_units: Whole = headings.any(axis=-1).sum(axis=-1).min(axis=-1)
        self.fingerprint = sha256(self._parts.tobytes()).hexdigest()

    def _side_headings(self, inputs: Any, side_record: Any, length: int) -> Whole:
        headings = np.zeros((2, MOST_UNITS + 1, length), np.int64)
        for number in (A, B):
            side = side_record()
            for count in range(1, MOST_UNITS + 1):
                try:
                    self.muster.form_up(side, number, count, inputs)
                except ForbiddenError:
                    break
                headings[number, count] = words_of(side)[:length]
        return headings
