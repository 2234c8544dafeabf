"""A battle under some settings, which turns line-ups into jobs. It is all that balancing knows of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_tables import AttackTables, check_room
from warodds.battles.battle_rules import BattleRules
from warodds.battles.inputs import Skill
from warodds.battles.teams import MOST_UNITS, Team
from warodds.battles.victory import A, B
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.jobs import FightJob
from warodds.engine.records import word_offset, words_of
from warodds.errors import ForbiddenError
from warodds.questions.inputs import Plain, label_of, numbers_of
from warodds.rosters.units import Unit

Whole = NDArray[np.int64]


class Lineups(NamedTuple):
    """For each fight, its scenario and the number of its dice. The rest are indexed by fight, side and kind of unit."""

    scenario: Whole
    trial: Whole
    unit: Whole
    doctrine: Whole
    models: Whole


class BattleSetup:
    """One game's battle in some scenarios, under some settings."""

    def __init__(
        self, rules: BattleRules, scenarios: Sequence[Any], settings: Mapping[str, Any], skill: Skill | None = None
    ) -> None:
        """`skill` is both sides', in a battle that has any."""
        self.rules, self._layout, self.skill, self._given = rules, rules.layout, skill, (scenarios, settings)
        given = {"a": Team(()), "b": Team(()), **settings} | (
            {} if skill is None else {"a_skill": skill, "b_skill": skill}
        )
        self._inputs = [rules.inputs(given | {"scenario": each}) for each in scenarios]
        self.scenarios = [str(rules.inputs.declared["scenario"].plain(each)) for each in scenarios]
        self.scenario_named = dict(zip(self.scenarios, scenarios, strict=True))
        self.doctrines = list(map(label_of, rules.playbook.doctrines))
        self._members: dict[tuple[Unit, int, int], Whole] = {}
        self._tables = AttackTables(rules) if rules.attack else None
        self._lay_out_parts()
        self._kernel = FightKernel(rules.fight, self._record)

    def played_with(self, skill: Skill) -> "BattleSetup":
        return BattleSetup(self.rules, *self._given, skill)

    def other_readings(self, ruling: str) -> dict[str, "BattleSetup"]:
        declared, (scenarios, settings) = self.rules.settings[ruling], self._given
        others = (each for each in declared.every() if declared.plain(each) != self.settings[ruling])
        return {
            str(declared.plain(each)): BattleSetup(self.rules, scenarios, {**settings, ruling: each}, self.skill)
            for each in others
        }

    @property
    def settings(self) -> dict[str, Plain]:
        """Every ruling in force, and whatever overrides the scenarios."""
        inputs = self._inputs[0]
        stated = [name for name, each in self.rules.settings.items() if each.is_ruling or name in inputs.given]
        return {name: inputs.plain_values()[name] for name in stated}

    @property
    def fingerprint(self) -> object:
        """Equal for two setups only if they play alike."""
        return self.rules, self._parts.tobytes()

    @property
    def is_bundled(self) -> bool:
        """Whether it will always play alike. A designer's rules may read something that changes."""
        return is_bundled(self.rules.fight) and not self.rules.attack

    def options(self, unit: Unit, asked: int | None = None) -> list[int]:
        """The doctrines that a unit can follow, the one that suits its profile first; or the nearest to `asked`."""
        playbook = self.rules.playbook
        plans = playbook.options(Team(((unit, 1),)), None if asked is None else playbook.doctrines[asked])
        return [playbook.doctrines.index(doctrine) for (doctrine,) in plans]

    def options_in_company(self, unit: Unit) -> list[int]:
        playbook = self.rules.playbook
        return [playbook.doctrines.index(each) for each in playbook.in_company if playbook.playable(unit, each) == each]

    def identity(self, unit: Unit) -> bytes:
        """The same for two units that no fight can tell apart."""
        return self._member(unit, 0, 0).tobytes() + (repr(numbers_of(unit)).encode() if self._tables else b"")

    def job(self, units: Sequence[Unit], lineups: Lineups, seed: int) -> FightJob:
        """Calling it gives an `Ending` for each fight. It can be pickled, and needs no file."""
        lineups = _present_first(lineups) if self._tables else lineups
        kinds = np.arange(lineups.unit.shape[-1]) * bool(self._tables)
        shape = len(units), len(self.doctrines), len(kinds)
        member = np.ravel_multi_index((lineups.unit, lineups.doctrine, kinds), shape)
        is_cast = np.bincount(member.ravel()) > 0
        cast, places = np.flatnonzero(is_cast), (is_cast.cumsum() - 1)[member]
        members = [self._member(units[unit], *others) for unit, *others in np.transpose(np.unravel_index(cast, shape))]
        parts = np.concatenate([self._parts, *members])
        edits = self._edits(lineups, len(self._parts) + places * len(members[0]))
        if self._tables:
            tables, more_edits = self._table_edits(self._tables, units, lineups, len(parts))
            parts, edits = np.concatenate([parts, tables]), [*edits, more_edits]
        batch = Batch(parts[:0], parts, np.concatenate(edits, axis=1, dtype=np.int32), lineups.trial, seed)
        return FightJob(self._kernel, self.rules.ending_bounds, batch)

    def smallest_job(self, unit: Unit) -> FightJob:
        """One fight of one against one, which needs the same kernel as any other."""
        zero, one = np.zeros(1, np.int64), np.ones((1, 2, 1), np.int64)
        return self.job([unit], Lineups(zero, zero, 0 * one, self.options(unit)[0] * one, one), 0)

    def _edits(self, lineups: Lineups, sources: Whole) -> list[Whole]:
        heading, member = self._lengths
        scenario, counts = lineups.scenario, lineups.models
        headings = self._headings[scenario[:, None], [A, B], counts.sum(axis=2)]
        copies = np.minimum(counts, 1) if self._layout.blocks else counts
        first_members = self._sides[:, None] + heading + (copies.cumsum(axis=2) - copies) * member
        return [
            self._grounds[scenario],
            _rows(self._sides, headings, heading, 1),
            _rows(first_members, sources, member, copies),
        ]

    def _table_edits(
        self, made: AttackTables, units: Sequence[Unit], lineups: Lineups, first: int
    ) -> tuple[Whole, Whole]:
        """The tables of the pairs that meet, and the edits that put each fight's own one after another."""
        unit, present, fights = lineups.unit, lineups.models > 0, len(lineups.trial)
        meets = (present[..., None] & present[:, ::-1, None, :]).reshape(fights, -1)
        pairs = (unit[..., None] * len(units) + unit[:, ::-1, None, :]).reshape(fights, -1)
        needed, places = np.unique(np.where(meets, pairs, pairs[:, :1]), return_inverse=True)
        tables = made.for_pairs([(units[each // len(units)], units[each % len(units)]) for each in needed])
        sizes = np.array(list(map(len, tables)))
        sources, lengths = (each[places.reshape(meets.shape)] * meets for each in (sizes.cumsum() - sizes, sizes))
        check_room(lengths.sum(axis=1).max())
        return np.concatenate(tables), _rows(
            self._table_area + lengths.cumsum(axis=1) - lengths, first + sources, lengths, 1
        )

    def _member(self, unit: Unit, doctrine: int, kind: int) -> Whole:
        if (unit, doctrine, kind) not in self._members:
            member = self._member_record()
            self._layout.fill_member(member, unit, self.rules.playbook.doctrines[doctrine], kind)
            self._layout.forget_names(member)
            self._members[unit, doctrine, kind] = words_of(member)
        return self._members[unit, doctrine, kind]

    def _lay_out_parts(self) -> None:
        """Each scenario's ground, and the heading of each side at each size that fits."""
        layout = self._layout
        fight = layout.ground(self._inputs[0])
        sides = layout.sides(fight)
        member = layout.members(sides[A])[0]
        self._record, self._member_record = type(fight), type(member)
        self._sides = np.array([word_offset(fight, side) for side in sides])
        self._table_area = word_offset(fight, layout.tables(fight)) if layout.tables else 0
        self._lengths = heading, _ = word_offset(sides[A], member), len(words_of(member))
        headings = np.array([self._side_headings(inputs, type(sides[A]), heading) for inputs in self._inputs])
        places, grounds = zip(
            *(each for inputs in self._inputs for each in self._ground_stretches(inputs)), strict=True
        )
        lengths = np.array(list(map(len, grounds)))
        self._parts = np.concatenate([*grounds, headings.ravel()])
        self._grounds = _rows(places, lengths.cumsum() - lengths, lengths, 1).reshape(len(self._inputs), -1, 4)
        self._headings = lengths.sum() + np.arange(headings.size, step=heading).reshape(headings.shape[:-1])
        self.most_units: Whole = headings.any(axis=-1).sum(axis=-1).min(axis=-1)

    def _ground_stretches(self, inputs: Any) -> list[tuple[int, Whole]]:
        """Each with its place in the record."""
        fight = self._layout.ground(inputs)
        scenery = [(word_offset(fight, start), word_offset(fight, end)) for start, end in self._layout.scenery(fight)]
        words = words_of(fight)
        return [(start, words[start:end]) for start, end in [(0, self._sides[A]), *scenery]]

    def _side_headings(self, inputs: Any, side_record: Any, length: int) -> Whole:
        """Every game is priced on armies of the same sizes, unless it cannot field so many."""
        headings = np.zeros((2, MOST_UNITS + 1, length), np.int64)
        for number in (A, B):
            side = side_record()
            for count in range(1, min(self.rules.most_units, MOST_UNITS) + 1):
                try:
                    self._layout.form_up(side, number, count, inputs)
                except ForbiddenError:
                    break
                headings[number, count] = words_of(side)[:length]
        return headings


def _present_first(lineups: Lineups) -> Lineups:
    """A fight finds its tables by counting through the kinds, so there must be no gaps among them."""
    order = np.argsort(lineups.models == 0, axis=-1, kind="stable")
    return Lineups(lineups.scenario, lineups.trial, *(np.take_along_axis(each, order, axis=-1) for each in lineups[2:]))


def _rows(*columns: Any) -> Whole:
    """Edits, with a row of them for each fight."""
    stacked = np.stack(np.broadcast_arrays(*columns), axis=-1)
    return np.asarray(stacked.reshape(len(stacked), -1, 4))
