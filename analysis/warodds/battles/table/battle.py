"""A table for one game's units."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from warodds.battles.attacks import AttackRule
from warodds.battles.battle_rules import BattleRules, Layout, Playbook, Players, Training
from warodds.battles.columns import number_column, reach_in, whole_argument, yes_no_column
from warodds.battles.ground.scenario import LONGEST_SIDE
from warodds.battles.inputs import ScenarioFileInputs, TacticsInput
from warodds.battles.own.shape import OneWay
from warodds.battles.table import layout
from warodds.battles.table.fight import play_on_table
from warodds.battles.table.narration import narrate
from warodds.battles.table.scenario import MOST_SCORE, SHORTEST_SIDE, GameScenarios, TableScenario
from warodds.battles.table.sequence import MOST_ACTIONS
from warodds.battles.table.wording import ASSUMED, LEFT_OUT, how_it_is_won
from warodds.battles.teams import TeamInput
from warodds.battles.victory import TURN_LIMIT, VictorySettings
from warodds.engine.dice import body_of
from warodds.engine.faults import running_a_rule
from warodds.errors import ForbiddenError, InputError, RuleError, quoted
from warodds.players.player import Tactics
from warodds.questions.inputs import Plain, numbers_of
from warodds.questions.question import NAME
from warodds.rosters.by_name import RosterFile
from warodds.rosters.units import Unit

LARGEST_BASE = 12
BASES = f"Give inches above 0 and up to {LARGEST_BASE}: a number, a column, or a function of the unit."
TURNS = ("alternating", "whole-side")

Source = str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Actions:
    """An activation of so many actions. Each is a move or an attack, in any order."""

    count: int

    def __post_init__(self) -> None:
        whole_argument("Actions", self.count, 1, MOST_ACTIONS)


@dataclass(frozen=True, kw_only=True)
class TableBattle:
    """A ready-made fight on a table, with terrain and objectives, and players for it. Lengths are in inches.

    health, move: columns of the game's units. `move` is for one action.
    reach: the column with a unit's range, in a game that has no weapons. Without it, all fight in contact.
    flies: a yes-or-no column. By default it is the one called `flies`, `fly` or `flying`, if there is one.
    base: how far across every base is, or a column that says so, or a function such as `lambda unit: unit.mm / 25.4`.
    size: the table's width and depth. `rounds` is how long a fight for points lasts. A scenario may have its own.
    activation: `Actions(n)`. By default a unit moves and then attacks, but does not attack after it disengages.
    turns: `alternating`, a unit at a time, or `whole-side`.
    engagement: enemies this near to each other are in contact.
    disengage: how far a unit may go to leave contact; 0 if it may not. By default that is its move.
    into_melee: an enemy that is in contact with a friend can be attacked only from this near.
    scenarios: those that prices rest on: ready-made names and TOML files. In a dict, one may also be a file's keys.
        `warodds scenario objectives` prints a file to start from.
    """

    health: str
    move: str
    models: str | None = None
    reach: str | None = None
    flies: str | None = None
    base: float | str | Callable[[Any], float] = 1
    size: tuple[float, float] = TableScenario.size
    rounds: int = TableScenario.rounds
    activation: Actions | None = None
    turns: Literal["alternating", "whole-side"] = "alternating"
    engagement: int = 1
    disengage: int | None = None
    into_melee: int = 3
    scenarios: Sequence[str | PathLike[str]] | Mapping[str, Source] = ("objectives", "elimination")

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> BattleRules:
        if attack is None:
            raise RuleError("a TableBattle is fought with the game's attack rule. Give the Game attack= too.")
        for argument in ("health", "move"):
            if not isinstance(getattr(self, argument), str):
                raise RuleError(f"{argument}: {quoted(getattr(self, argument))} is not allowed. Give a column's name.")
        if unit.armoury and self.reach:
            raise RuleError("reach: in a game with weapons, each has its own range. Leave reach= out.")
        health, reach = (
            number_column(unit, "health", self.health, least=1),
            partial(reach_in, number_column(unit, "reach", self.reach)),
        )
        number_column(unit, "move", self.move)
        rules = self._rules()
        if isinstance(self.base, str):
            number_column(unit, "base", self.base, least=1)
        elif not (callable(self.base) or _is_a_base(self.base)):
            raise RuleError(f"base: {quoted(self.base)} is not allowed. {BASES}")
        rule = AttackRule(attack, bool(unit.armoury), self.health, reach, self.engagement, self.models)
        columns = layout.Columns(
            self.move, self._base_of, yes_no_column(unit, "flies", self.flies, ("flies", "fly", "flying"))
        )
        return BattleRules(
            name="battle",
            summary="Two armies fight on a table.",
            inputs=self._inputs(unit, Path(body_of(attack).__code__.co_filename).parent),
            fight=play_on_table,
            narrated=narrate,
            layout=Layout(
                partial(layout.ground, rules),
                lambda table: table.sides,
                partial(layout.form_up, columns),
                lambda side: side.units,
                partial(layout.enlist, columns, rule),
                seat=layout.seat,
            ),
            playbook=Playbook(list(OneWay), lambda unit: OneWay.STANDARD),
            players=_players,
            assumed=ASSUMED,
            left_out=LEFT_OUT,
            default_trials=20_000,
            pricing_trials=6_000,
            attack=attack,
            health=health,
            reach=reach,
            contact=self.engagement,
            models=number_column(unit, "models", self.models, least=1),
            most_score=MOST_SCORE,
        )

    def _rules(self) -> dict[str, object]:
        if not isinstance(self.activation, Actions | None):
            raise RuleError(
                f"activation: {quoted(self.activation)} is not allowed. Give Actions(2), say, or leave it out."
            )
        if self.turns not in TURNS:
            raise RuleError(f"turns: {quoted(self.turns)} is not allowed. Give {' or '.join(TURNS)}.")
        actions = self.activation.count if self.activation else None
        return {
            "actions": actions or 2,
            "most_attacks": actions or 1,
            "moves_first": actions is None,
            "alternates": self.turns == TURNS[0],
            "engagement": whole_argument("engagement", self.engagement, 1, 12),
            "disengage": -1 if self.disengage is None else whole_argument("disengage", self.disengage, 0, LONGEST_SIDE),
            "into_melee": whole_argument("into_melee", self.into_melee, 0, 1000),
        }

    def _base_of(self, unit: Unit) -> float:
        base = self.base
        with running_a_rule():
            inches = unit.stat(base) if isinstance(base, str) else base(numbers_of(unit)) if callable(base) else base
        if not _is_a_base(inches):
            raise ForbiddenError(f"the base of {unit} is {quoted(inches)} inches across. {BASES}")
        return float(inches)

    def _inputs(self, unit: type[Unit], folder: Path) -> type[ScenarioFileInputs]:
        is_pair = isinstance(self.size, Sequence) and len(self.size) == 2 and all(map(_is_number, self.size))
        if not (is_pair and all(SHORTEST_SIDE <= each <= LONGEST_SIDE for each in self.size)):
            raise RuleError(
                f"size: {quoted(self.size)} is not allowed. "
                f"Give (width, depth), each from {SHORTEST_SIDE} to {LONGEST_SIDE}."
            )

        class GameScenario(TableScenario):
            size, rounds = (
                (_plain(self.size[0]), _plain(self.size[1])),
                whole_argument("rounds", self.rounds, *TURN_LIMIT),
            )

        class TableInputs(ScenarioFileInputs):
            roster = RosterFile(unit)
            a = TeamInput(unit, "side A")
            b = TeamInput(unit, "side B")
            scenario = GameScenarios(GameScenario, self._scenarios(folder))
            a_tactics = TacticsInput("A", Tactics, "best is the learner if it passes its checks, and else the script")
            b_tactics = TacticsInput("B", Tactics, "best is the learner if it passes its checks, and else the script")

            @property
            def victory(self) -> VictorySettings:
                return self.scenario.victory_settings

            def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
                return [how_it_is_won(self.scenario)] if "scenario" in shared else []

        try:
            list(TableInputs.scenario.every())
        except InputError as error:
            raise RuleError(f"scenarios: {error}") from None
        return TableInputs

    def _scenarios(self, folder: Path) -> dict[str, str | Path | Mapping[str, Any]]:
        """A file is looked for beside the attack rule's."""
        given: Any = [self.scenarios] if isinstance(self.scenarios, str | PathLike) else self.scenarios
        sources = list(given.values() if isinstance(given, Mapping) else given if isinstance(given, Sequence) else ())
        if not sources or not all(
            isinstance(each, (str, PathLike, Mapping)[: 2 + isinstance(given, Mapping)]) for each in sources
        ):
            raise RuleError("scenarios: give a list of names and TOML files, or a dict with a name for each scenario.")
        names = list(given) if isinstance(given, Mapping) else [Path(each).stem.lower() for each in sources]
        if (
            len(set(names)) < len(names)
            or "all" in names
            or not all(NAME.fullmatch(str(name).replace("_", "-")) for name in names)
        ):
            raise RuleError(
                f"scenarios: each needs a name of its own, of lower-case words joined by -, and not {quoted(names)}."
            )
        is_file = (not isinstance(each, Mapping) and Path(each).suffix for each in sources)
        return {
            name: (folder / each).resolve() if file else each
            for name, each, file in zip(names, sources, is_file, strict=True)
        }


def _plain(number: float) -> float:
    return int(number) if number == int(number) else float(number)


def _is_a_base(inches: Any) -> bool:
    return _is_number(inches) and bool(0 < inches <= LARGEST_BASE)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _players(rules: BattleRules, inputs: Any, training: Training) -> Players:
    from warodds.battles.table.training import players_for  # numba is slow to import

    return players_for(rules, inputs, training)
