"""The players of a table: the fights on which a learner trains and is checked, and who plays as `best`.

Training armies are drawn from the roster by worth, so no name, price or order of rows changes a player.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import sha256
from threading import Lock
from typing import Any

import numpy as np

from warodds.battles.attack_layout import Whole
from warodds.battles.attack_tables import AttackTables
from warodds.battles.battle_rules import BattleRules, Players, Training
from warodds.battles.inputs import BEST
from warodds.battles.setup import BattleSetup, Lineups, Play
from warodds.battles.table.narration import table_kernel
from warodds.battles.table.state import Table
from warodds.battles.victory import SCORE_OF_A, A, Ending
from warodds.engine.compiled.fights import Batch, outcomes_of
from warodds.engine.compiled.linker import fingerprint
from warodds.engine.lanes import WIDE
from warodds.engine.records import as_array, word_offset
from warodds.errors import ForbiddenError, RuleError
from warodds.players.choices import CONTEXTS, MOST_FEATURES, Verb
from warodds.players.learning import AGAINST_SCRIPT, CHECK_FIGHTS, Lessons, Real, Weights, checked, trained
from warodds.players.picking import SHAPE
from warodds.players.player import Player, Tactics
from warodds.players.script import weights_of
from warodds.players.store import kept
from warodds.questions.inputs import numbers_of
from warodds.rosters.special.friends import without_auras
from warodds.rosters.units import Unit

MOST_KINDS, KINDS_IN_AN_ARMY = 64, 4
USUAL_UNITS, FEWEST_UNITS = (4, 12), 3
FOR_EACH_EXTRA_UNIT = 8
SEED = 2**63
"""Far from any that a user would give to the fights that count."""
LINE_UPS, PILOT = 10_000, 64
ACTIVATIONS_IN_A_STEP, FIGHTS_IN_A_STEP = 40_000, (64, 600)
TURNS, BY_TIE_BREAK = map(Ending._fields.index, ("turns", "by_tie_break"))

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
    earlier = training.earlier.learned if training.earlier else b""
    try:
        with _one_at_a_time:
            school = _school(rules, tuple(training.units), fingerprint(rules.attack, {}))
        return school.learner(inputs, training.seed, earlier, training.effort)
    except (ForbiddenError, RuleError) as error:
        raise type(error)(f"{error} That came up as a player trained on all the roster's units.") from error


@lru_cache(maxsize=4)
def _school(rules: BattleRules, units: tuple[Unit, ...], attack: str) -> "School":
    return School(rules, units)


class School:
    """A sample of a roster, with each unit's worth against the others."""

    def __init__(self, rules: BattleRules, units: Sequence[Unit]) -> None:
        assert rules.attack
        units = list(map(without_auras, units))  # no player sees them, and its armies mix the factions
        profiles = {repr((numbers_of(unit), unit.listing.figures)): unit for unit in units}
        ordered = [profiles[each] for each in sorted(profiles)]
        attack = rules.attack_rule(rules.attack)
        self.rules, self.tables = rules, AttackTables(attack)
        self.units = [ordered[each] for each in np.unique(np.linspace(0, len(ordered) - 1, MOST_KINDS).astype(int))]
        health = np.array(list(map(attack.full_health, self.units)))
        damage = np.maximum(self.tables.unit_damage(self.units, self.units).max(axis=1), 0.02 * health)
        worth = np.sqrt(damage.mean(axis=1) * health / damage.mean(axis=0))
        worth = np.clip(worth / np.median(worth), 1 / 4, 4)
        self.worth = worth * np.mean(1 / worth)
        self._learners: dict[object, tuple[Lock, list[Player]]] = {}

    def learner(self, inputs: Any, seed: int, earlier: bytes, effort: float) -> Player:
        def taught(drills: Drills) -> Player:
            weights = trained(drills, np.frombuffer(earlier, np.float32).reshape(SHAPE) if earlier else None, effort)
            return Player(Tactics.LEARNED, weights.tobytes(), checked(drills, weights))

        ground = sha256(as_array(self.rules.layout.ground(inputs)).tobytes()).digest()
        lock, known = self._learners.setdefault((ground, seed, earlier, effort), (Lock(), []))
        with lock:
            if not known:
                drills = Drills(self, inputs, seed)
                known.append(kept(drills.fingerprint + earlier + repr(effort).encode(), partial(taught, drills)))
        return known[0]


class Drills:
    """One scenario's fights for a learner."""

    def __init__(self, school: School, inputs: Any, seed: int) -> None:
        settings = {name: getattr(inputs, name) for name in ("turn_limit", "tie_break")}
        self._setup = BattleSetup(school.rules, [inputs.scenario], settings, play=Play(school.units, "script"))
        self._school, self._seed, self._setup.tables = school, SEED + seed, school.tables
        self._is_to_the_death, self._table, self._size = not inputs.scenario.scoring, Table(), 0
        self._unseen = self._armies(np.random.default_rng([seed, 1]), CHECK_FIGHTS)
        armies = self._armies(np.random.default_rng([seed, 0]), LINE_UPS)
        self._training = self._batch(*armies, np.arange(LINE_UPS))

    @property
    def fingerprint(self) -> bytes:
        batch = self._training
        return b"".join(
            np.asarray(each).tobytes() for each in (batch.parts, batch.edits, batch.tables, np.uint64(batch.seed))
        )

    def _step_size(self) -> int:
        """Fewer where they are long, so that any table is learned in seconds."""
        pilot = self._training._replace(edits=self._training.edits[:PILOT], trials=self._training.trials[:PILOT])
        endings = outcomes_of(self._played(pilot, [(weights_of(), False)] * 2)[0], self._setup.rules.ending_bounds)
        activations = endings[:, TURNS].mean() * self._unseen[1].sum(axis=(1, 2)).mean()
        return int(np.clip(ACTIVATIONS_IN_A_STEP / activations, *FIGHTS_IN_A_STEP))

    def lessons(self, learner: Weights, opponent: Weights | None, step: int) -> Lessons:
        """Against an opponent, the learner takes each side in turn."""
        self._size = size = self._size or self._step_size()
        cut = int(AGAINST_SCRIPT * size)
        trials = step * size + (np.arange(cut, size) if opponent is None else np.arange(cut))
        seats = [(learner, True), (learner, True) if opponent is None else (opponent, False)][:: 1 - 2 * (step % 2)]
        _, table = self._played(
            self._training._replace(edits=self._training.edits[trials % LINE_UPS], trials=trials), seats
        )
        sums = (as_array(table)["minds"]["lessons"][name].sum(axis=(0, 1), dtype=float) for name in Lessons._fields)
        gradient, features, contexts = (
            each.reshape(len(Verb), -1, width) / len(trials)
            for each, width in zip(sums, (MOST_FEATURES, MOST_FEATURES, WIDE), strict=True)
        )
        return Lessons(gradient, features, contexts[:, :CONTEXTS, :CONTEXTS])

    def mirrors(self, a: Weights, b: Weights, fights: int, extra_for: int | None = None) -> tuple[Real, Real]:
        """A large army gets several extra units. Where there is no room for them, the other side loses one."""
        unit, models = (each[:fights, :1].repeat(2, axis=1) for each in self._unseen)
        if extra_for is not None:
            size = models[:, A].sum(axis=1)
            extra = np.minimum(-(-size // FOR_EACH_EXTRA_UNIT), self._setup.most_units[0] - size)
            models[:, extra_for, 0] += extra
            models[:, 1 - extra_for, 0] -= (extra == 0) & (size > 1)
        codes, _ = self._played(self._batch(unit, models, (1 << 32) + np.arange(fights)), [(a, False), (b, False)])
        endings = outcomes_of(codes, self._setup.rules.ending_bounds)
        return np.take(SCORE_OF_A, endings[:, 0]), (endings[:, BY_TIE_BREAK] * self._is_to_the_death).astype(float)

    def _armies(self, generator: np.random.Generator, count: int) -> tuple[Whole, Whole]:
        """Pairs of about equal worth, by pair, side and kind. Each has some of its first kind."""
        army, worth, most = self._school.rules.army, self._school.worth, int(self._setup.most_units[0])
        fewest, largest = army.usual_units if army and army.units else USUAL_UNITS
        size = generator.uniform(max(fewest, min(FEWEST_UNITS, largest)), largest, (count, 1, 1))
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
