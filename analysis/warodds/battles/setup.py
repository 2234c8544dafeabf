"""A battle under some settings, which turns line-ups into jobs. It is all that balancing knows of a game."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warodds.battles.attack_tables import AttackTables
from warodds.battles.battle_rules import BattleRules, FreeExtra, Players, Training
from warodds.battles.inputs import BEST, Skill
from warodds.battles.teams import MOST_UNITS, Team
from warodds.battles.victory import A, B
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.jobs import FightJob
from warodds.engine.records import word_offset, words_of
from warodds.engine.workers import run_jobs
from warodds.errors import ForbiddenError
from warodds.players.player import Player, Tactics, in_place_of_doctrines
from warodds.questions.inputs import Plain, label_of, numbers_of
from warodds.rosters.units import Unit

Whole = NDArray[np.int64]


class Lineups(NamedTuple):
    """For each fight, its scenario and the number of its dice. The rest are indexed by fight, side and kind of unit.

    A side that `goes_without` lacks the free extra that the setup withholds.
    """

    scenario: Whole
    trial: Whole
    unit: Whole
    doctrine: Whole
    models: Whole
    goes_without: Whole | int = 0


class Play(NamedTuple):
    """Who plays both sides of a battle that lists choices. A learner is trained on `units`, from `seed`.

    `earlier` has, by scenario, players to start from, or to keep as they are. One side may be `searching` instead.
    """

    units: Sequence[Unit] = ()
    tactics: str = BEST
    effort: float = 1
    workers: int = 1
    seed: int = 0
    earlier: Mapping[str, Player] = {}
    keeps: bool = False
    searching: int | None = None


class BattleSetup:
    """One game's battle in some scenarios, under some settings."""

    def __init__(
        self,
        rules: BattleRules,
        scenarios: Sequence[Any],
        settings: Mapping[str, Any],
        skill: Skill | None = None,
        play: Play | None = None,
    ) -> None:
        """`skill` is both sides', in a battle that has any."""
        self.rules, self._layout, self.skill, self._given = rules, rules.layout, skill, (scenarios, settings)
        self.play = play or Play()
        given = {"a": Team(()), "b": Team(()), "fielded": self.play.units, **settings} | (
            {} if skill is None else {"a_skill": skill, "b_skill": skill}
        )
        self._inputs = [rules.inputs(given | {"scenario": each}) for each in scenarios]
        self.scenarios = [str(rules.inputs.declared["scenario"].plain(each)) for each in scenarios]
        self.scenario_named = dict(zip(self.scenarios, scenarios, strict=True))
        self.doctrines = list(map(label_of, rules.playbook.doctrines))
        self._members: dict[tuple[Unit, int, int], Whole] = {}
        self.tables = AttackTables(rules.attack_rule(rules.attack)) if rules.attack else None
        self._players: dict[str, Player] | None = None
        self._laid_out: tuple[Whole, Whole] | None = None
        self._lay_out_sides()
        self._kernel = FightKernel(rules.fight, self._record)

    def played_with(self, skill: Skill) -> "BattleSetup":
        return BattleSetup(self.rules, *self._given, skill, self.play)

    def played_by(self, tactics: str, training_seed: int = 0) -> "BattleSetup":
        """With other players, in a battle that lists choices."""
        return self._with(self.play._replace(tactics=tactics, seed=training_seed))

    def with_search(self, side: int) -> "BattleSetup":
        """That side searches, and the other plays as before."""
        other = self._with(self.play._replace(searching=side))
        other._players = self.players
        return other

    def withholding(self, extra: FreeExtra) -> "BattleSetup":
        """In which a side may go without it."""
        other, side = copy(self), type(self._layout.sides(self._record())[A])
        lacking = [self._side_headings(inputs, side, self._lengths[0], extra) for inputs in self._inputs]
        other._players, other._headings = self.players, np.array([self._headings[0], lacking])
        return other

    def counts_for(self, extra: FreeExtra) -> list[int | None]:
        """The units with which it comes in each scenario."""
        return list(map(extra.comes_at, self._inputs))

    def after(self, earlier: "BattleSetup", *, keeps: bool = False) -> "BattleSetup":
        """With players that start from those of `earlier` and train briefly, unless it `keeps` them as they are."""
        return self._with(self.play._replace(earlier=earlier.players, keeps=keeps))

    @property
    def players(self) -> dict[str, Player]:
        """Who plays each scenario, trained when first needed. A battle that is played by doctrines has none."""
        if self._players is None:  # before Python 3.12, a cached_property has one lock for all setups
            self._players = self._found_players()
        return self._players

    def _found_players(self) -> dict[str, Player]:
        play, find = self.play, self.rules.players
        if find is None:
            return {}
        tactics = self.rules.inputs.declared["a_tactics"].read(play.tactics)

        def player(name: str, inputs: Any) -> Player:
            both = type(inputs)({**inputs.given, "a_tactics": tactics, "b_tactics": tactics})
            return find(
                self.rules, both, Training(play.units, play.seed, play.earlier.get(name), play.keeps, play.effort)
            )[A]

        jobs = [partial(player, *each) for each in zip(self.scenarios, self._inputs, strict=True)]
        return dict(zip(self.scenarios, run_jobs(jobs, play.workers, lambda done: None), strict=True))

    def _with(self, play: Play) -> "BattleSetup":
        """It shares the attack tables."""
        other = copy(self)
        other.play, other._players, other._laid_out = play, None, None
        return other

    def other_readings(self, ruling: str) -> dict[str, "BattleSetup"]:
        declared, (scenarios, settings) = self.rules.settings[ruling], self._given
        others = (each for each in declared.every() if declared.plain(each) != self.settings[ruling])
        return {
            str(declared.plain(each)): BattleSetup(
                self.rules, scenarios, {**settings, ruling: each}, self.skill, self.play
            )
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
        return self.rules, self._headings.tobytes(), self._grounds[0].tobytes()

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
        figures = repr((numbers_of(unit), unit.listing.figures)) if self.tables else ""
        return self._member(unit, 0, 0).tobytes() + figures.encode()

    def job(self, units: Sequence[Unit], lineups: Lineups, seed: int) -> FightJob:
        """Calling it gives an `Ending` for each fight. It can be pickled, and needs no file."""
        member = lineups.unit * len(self.doctrines) + lineups.doctrine
        is_used = np.bincount(member.ravel()) > 0
        used = (divmod(each, len(self.doctrines)) for each in np.flatnonzero(is_used).tolist())
        members = [self._member(units[unit], doctrine, unit if self.tables else 0) for unit, doctrine in used]
        grounds, ground_edits = self._grounds
        parts = np.concatenate([grounds, self._headings.ravel(), *members])
        sources = len(grounds) + self._headings.size + (is_used.cumsum() - 1)[member] * len(members[0])
        edits = np.concatenate(
            [ground_edits[lineups.scenario], *self._side_edits(lineups, len(grounds), sources)], axis=1, dtype=np.int32
        )
        tables = self.tables.for_fights(units, _present(lineups)) if self.tables else None
        return FightJob(
            self._kernel, self.rules.ending_bounds, Batch(parts[:0], parts, edits, lineups.trial, seed, tables)
        )

    def smallest_job(self, unit: Unit) -> FightJob:
        """One fight of one against one, which needs the same kernel as any other."""
        zero, one = np.zeros(1, np.int64), np.ones((1, 2, 1), np.int64)
        setup = self.played_by("script") if self.rules.has_players else self
        return setup.job([unit], Lineups(zero, zero, 0 * one, self.options(unit)[0] * one, one), 0)

    def _side_edits(self, lineups: Lineups, first_heading: int, sources: Whole) -> list[Whole]:
        (heading, member), counts = self._lengths, lineups.models
        if not self._fits[lineups.scenario[:, None], [A, B], counts.sum(axis=2)].all():
            raise ForbiddenError("a side has no units, or more than its scenario has room for.")
        place = lineups.goes_without, lineups.scenario[:, None], [A, B], counts.sum(axis=2)
        which = np.ravel_multi_index(place, self._headings.shape[:-1])
        copies = np.minimum(counts, 1) if self._layout.blocks else counts
        first_members = self._sides[:, None] + heading + (copies.cumsum(axis=2) - copies) * member
        return [
            _rows(self._sides, first_heading + which * heading, heading, 1),
            _rows(first_members, sources, member, copies),
        ]

    def _member(self, unit: Unit, doctrine: int, kind: int) -> Whole:
        if (unit, doctrine, kind) not in self._members:
            member = self._member_record()
            self._layout.fill_member(
                member, unit, self.rules.playbook.doctrines[doctrine], kind if self.tables else None
            )
            self._layout.forget_names(member)
            self._members[unit, doctrine, kind] = words_of(member)
        return self._members[unit, doctrine, kind]

    def _lay_out_sides(self) -> None:
        """The heading of each side, at each size that fits in each scenario."""
        layout = self._layout
        fight = layout.ground(self._inputs[0])
        sides = layout.sides(fight)
        member = layout.members(sides[A])[0]
        self._record, self._member_record = type(fight), type(member)
        self._sides = np.array([word_offset(fight, side) for side in sides])
        self._lengths = heading, _ = word_offset(sides[A], member), len(words_of(member))
        self._headings = np.array([[self._side_headings(inputs, type(sides[A]), heading) for inputs in self._inputs]])
        self._fits = np.asarray(self._headings[0].any(axis=-1))
        self.most_units: Whole = self._fits.sum(axis=-1).min(axis=-1)
        for inputs in (each for each, most in zip(self._inputs, self.most_units, strict=True) if not most):
            layout.form_up(type(sides[A])(), A, 1, inputs)  # which says why not even one unit fits

    @property
    def _grounds(self) -> tuple[Whole, Whole]:
        self._laid_out = self._laid_out or self._lay_out_grounds()
        return self._laid_out

    def _lay_out_grounds(self) -> tuple[Whole, Whole]:
        """The words of all the scenarios' grounds, and the edits for each."""
        stretches = chain.from_iterable(map(self._ground_stretches, self._inputs, map(self._seats, self.scenarios)))
        places, grounds = zip(*stretches, strict=True)
        lengths = np.array(list(map(len, grounds)))
        edits = _rows(places, lengths.cumsum() - lengths, lengths, 1).reshape(len(self._inputs), -1, 4)
        return np.concatenate(grounds), edits

    def _seats(self, scenario: str) -> Players:
        if not self.rules.lists_choices:
            return ()
        usual = self.players.get(scenario) or in_place_of_doctrines(self.play.tactics)
        return tuple(
            usual._replace(tactics=Tactics.SEARCH) if side == self.play.searching else usual for side in (A, B)
        )

    def _ground_stretches(self, inputs: Any, players: Players) -> list[tuple[int, Whole]]:
        """Each with its place in the record."""
        fight = self._layout.ground(inputs)
        self._layout.seat(fight, players)
        scenery = [(word_offset(fight, start), word_offset(fight, end)) for start, end in self._layout.scenery(fight)]
        words = words_of(fight)
        return [(start, words[start:end]) for start, end in [(0, self._sides[A]), *scenery]]

    def _side_headings(self, inputs: Any, side_record: Any, length: int, without: FreeExtra | None = None) -> Whole:
        """Every game is priced on armies of the same sizes, unless it cannot field so many."""
        headings = np.zeros((2, MOST_UNITS + 1, length), np.int64)
        for number in (A, B):
            side = side_record()
            for count in range(1, min(self.rules.most_units, MOST_UNITS) + 1):
                try:
                    self._layout.form_up(side, number, count, inputs)
                except ForbiddenError:
                    break
                if without:
                    without.withhold(side)
                headings[number, count] = words_of(side)[:length]
        return headings


def _present(lineups: Lineups) -> Whole:
    """The kinds that have models. In place of any other stands the most numerous of its side."""
    commonest = np.take_along_axis(lineups.unit, lineups.models.argmax(axis=-1)[..., None], axis=-1)
    return np.where(lineups.models > 0, lineups.unit, commonest)


def _rows(*columns: Any) -> Whole:
    """Edits, with a row of them for each fight."""
    stacked = np.stack(np.broadcast_arrays(*columns), axis=-1)
    return np.asarray(stacked.reshape(len(stacked), -1, 4))
