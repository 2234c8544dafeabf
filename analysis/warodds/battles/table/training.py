"""The players of a table: the fights on which a learner trains and is checked, and who plays as `best`.

Training armies are drawn from the roster by worth, so no name, price or order of rows changes a player.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

import numpy as np

from warodds.battles.attack_tables import AttackTables, Whole
from warodds.battles.battle_rules import BattleRules, Players, Training
from warodds.battles.inputs import BEST
from warodds.battles.setup import BattleSetup, Lineups, Play
from warodds.battles.table.narration import table_kernel
from warodds.battles.table.state import Table
from warodds.battles.victory import SCORE_OF_A, A, B, Ending
from warodds.engine.compiled.fights import Batch, outcomes_of
from warodds.engine.compiled.linker import fingerprint
from warodds.engine.records import as_array, word_offset
from warodds.players.learning import (
    CHECK_FIGHTS,
    FROM_THE_SCRIPT,
    PAIRS_IN_A_STEP,
    WARM,
    Real,
    Weights,
    checked,
    trained,
)
from warodds.players.picking import SHAPE
from warodds.players.player import Player, Tactics
from warodds.players.script import weights_of
from warodds.players.store import kept
from warodds.questions.inputs import numbers_of
from warodds.rosters.units import Unit

MOST_KINDS, KINDS_IN_AN_ARMY = 64, 4
USUAL_UNITS = (4, 12)
FOR_EACH_EXTRA_UNIT = 8
SEED = 2**63
"""Far from any that a user would give to the fights that count."""
BY_TIE_BREAK = Ending._fields.index("by_tie_break")

_one_at_a_time = Lock()


def players_for(rules: BattleRules, inputs: Any, training: Training) -> Players:
    asked = inputs.a_tactics, inputs.b_tactics
    if all(each in (Tactics.SCRIPT, Tactics.RANDOM) for each in asked):
        return tuple(map(Player, asked))
    learner = (
        training.earlier
        if training.keeps and training.earlier and training.earlier.checks
        else _learner(rules, inputs, training)
    )
    assert learner.checks
    best = Tactics.LEARNED if learner.checks.are_passed else Tactics.SCRIPT
    return tuple(
        Player(each)
        if each in (Tactics.SCRIPT, Tactics.RANDOM)
        else learner._replace(tactics=best if each == BEST else each)
        for each in asked
    )


def _learner(rules: BattleRules, inputs: Any, training: Training) -> Player:
    assert rules.attack
    with _one_at_a_time:
        school = _school(rules, tuple(training.units), fingerprint(rules.attack, {}))
    return school.learner(inputs, training.seed, training.earlier.learned if training.earlier else b"")


@lru_cache(maxsize=4)
def _school(rules: BattleRules, units: tuple[Unit, ...], attack: str) -> "School":
    return School(rules, units)


class School:
    """A sample of a roster, with each unit's worth against the others."""

    def __init__(self, rules: BattleRules, units: Sequence[Unit]) -> None:
        assert rules.attack
        profiles = {repr((numbers_of(unit), unit.listing.figures)): unit for unit in units}
        ordered = [profiles[each] for each in sorted(profiles)]
        self.rules, self.tables = rules, AttackTables(rules.attack_rule(rules.attack))
        self.units = [ordered[each] for each in np.unique(np.linspace(0, len(ordered) - 1, MOST_KINDS).astype(int))]
        health = np.array([unit.stat(rules.health or "") for unit in self.units])
        damage = np.maximum(self.tables.mean_damage(self.units, self.units).max(axis=1), 0.02 * health)
        worth = np.sqrt(damage.mean(axis=1) * health / damage.mean(axis=0))
        worth = np.clip(worth / np.median(worth), 1 / 4, 4)
        self.worth = worth * np.mean(1 / worth)
        self._learners: dict[object, tuple[Lock, list[Player]]] = {}

    def learner(self, inputs: Any, seed: int, earlier: bytes) -> Player:
        ground = as_array(self.rules.layout.ground(inputs)).tobytes()
        lock, known = self._learners.setdefault((hash(ground), seed, earlier), (Lock(), []))
        with lock:
            if not known:
                drills = Drills(self, inputs, seed)
                known.append(kept(drills.lessons + earlier, lambda: _taught(drills, earlier)))
        return known[0]


def _taught(drills: "Drills", earlier: bytes) -> Player:
    start = np.frombuffer(earlier, np.float32).reshape(SHAPE) if earlier else weights_of()
    weights = trained(drills, start, WARM if earlier else FROM_THE_SCRIPT)
    return Player(Tactics.LEARNED, weights.tobytes(), checked(drills, weights))


class Drills:
    """One scenario's fights for a learner."""

    def __init__(self, school: School, inputs: Any, seed: int) -> None:
        settings = {name: getattr(inputs, name) for name in ("turn_limit", "tie_break")}
        self._setup = BattleSetup(school.rules, [inputs.scenario], settings, play=Play(tactics="script"))
        self._school, self._seed, self._setup.tables = school, SEED + seed, school.tables
        self._is_to_the_death, self._table = not inputs.scenario.scoring, Table()
        self._pairs = self._armies(np.random.default_rng([seed, 0]), 2 * PAIRS_IN_A_STEP * FROM_THE_SCRIPT.steps)
        self._training = self._batch(
            *(each.repeat(2, axis=0) for each in (*self._pairs, np.arange(len(self._pairs[0]))))
        )

    @property
    def lessons(self) -> bytes:
        batch = self._training
        return b"".join(
            np.asarray(each).tobytes() for each in (batch.parts, batch.edits, batch.tables, np.uint64(batch.seed))
        )

    def gradient(self, learner: Weights, opponent: Weights | None, pairs: range) -> Real:
        """Against an opponent, the learner takes each side in turn."""
        side, fights = pairs.start // (2 * PAIRS_IN_A_STEP) % 2, slice(2 * pairs.start, 2 * pairs.stop)
        seats = [(learner, True), (learner, True) if opponent is None else (opponent, False)][:: 1 - 2 * side]
        _, table = self._played(
            self._training._replace(edits=self._training.edits[fights], trials=self._training.trials[fights]), seats
        )
        return np.asarray(as_array(table)["minds"]["lessons"]["gradient"].sum(axis=(0, 1), dtype=float).reshape(SHAPE))

    def mirrors(self, a: Weights, b: Weights, fights: int, *, with_extra_unit: bool = False) -> tuple[Real, Real]:
        unit, models = (each[:fights, :1].repeat(2, axis=1) for each in self._unseen)
        if with_extra_unit:
            extra = -(-models[:, A].sum(axis=1) // FOR_EACH_EXTRA_UNIT)
            models[:, A, 0] += np.minimum(extra, self._setup.most_units[0] - models[:, A].sum(axis=1))
            models[:, B, 0] -= (models[:, A].sum(axis=1) == models[:, B].sum(axis=1)) & (models[:, B].sum(axis=1) > 1)
        codes, _ = self._played(self._batch(unit, models, (1 << 32) + np.arange(fights)), [(a, False), (b, False)])
        endings = outcomes_of(codes, self._setup.rules.ending_bounds)
        return np.take(SCORE_OF_A, endings[:, 0]), (endings[:, BY_TIE_BREAK] * self._is_to_the_death).astype(float)

    @cached_property
    def _unseen(self) -> tuple[Whole, Whole]:
        return self._armies(np.random.default_rng([self._seed - SEED, 1]), CHECK_FIGHTS)

    def _armies(self, generator: np.random.Generator, count: int) -> tuple[Whole, Whole]:
        """Pairs of about equal worth, by pair, side and kind. Each has some of its first kind."""
        army, worth, most = self._school.rules.army, self._school.worth, int(self._setup.most_units[0])
        fewest, largest = army.usual_units if army and army.units else USUAL_UNITS
        size = generator.uniform(fewest, largest, (count, 1, 1))
        unit = generator.integers(len(worth), size=(count, 2, KINDS_IN_AN_ARMY))
        shares = generator.exponential(size=unit.shape) ** 2
        models = size * shares / shares.sum(axis=2, keepdims=True) / worth[unit]
        models *= np.minimum((most - 1) / models.sum(axis=2, keepdims=True).max(axis=1, keepdims=True), 1)
        totals = np.floor(models.cumsum(axis=2) + generator.random((count, 2, 1))).astype(np.int64)
        return unit, np.diff(np.maximum(totals, 1), axis=2, prepend=0)

    def _batch(self, unit: Whole, models: Whole, trials: Whole) -> Batch:
        lineups = Lineups(0 * trials, trials, unit, 0 * unit, models)
        return self._setup.job(self._school.units, lineups, self._seed).batch

    def _played(self, batch: Batch, seats: Sequence[tuple[Weights, bool]]) -> tuple[Whole, Table]:
        """The seats are the first words of the ground, and that is the first of a batch's parts."""
        for seat, (weights, learns) in zip(self._table.seats, seats, strict=True):
            seat.set(tactics=Tactics.LEARNED, learns=learns, weights=weights.ravel())
        words = word_offset(self._table, self._table.ground)
        batch.parts[:words] = as_array(self._table).view(np.int64)[:words]
        return table_kernel().played(self._setup.rules.ending_bounds, batch)
