"""A table for one game's units."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from warodds.battles.attacks import LONGEST_CHARGE
from warodds.battles.battle_rules import BattleRules, Layout, Playbook, Players, Training
from warodds.battles.columns import number_column, reach_in, whole_argument, yes_no_column
from warodds.battles.ground.scenario import LONGEST_SIDE
from warodds.battles.inputs import ScenarioFileInputs, TacticsInput
from warodds.battles.own.shape import OneWay
from warodds.battles.table import layout
from warodds.battles.table.fight import play_on_table
from warodds.battles.table.narration import narrate
from warodds.battles.table.parts import Actions, Melee, Morale, Orders, check_unit_rule
from warodds.battles.table.scenario import MOST_SCORE, SHORTEST_SIDE, GameScenarios, TableScenario
from warodds.battles.table.traits import Given, Trait
from warodds.battles.table.wording import ASSUMED, ASSUMED_OF_SQUADS, LEFT_OUT, LEFT_OUT_WITH_MORALE, how_it_is_won
from warodds.battles.teams import TeamInput
from warodds.battles.victory import TURN_LIMIT, VictorySettings
from warodds.engine.dice import body_of
from warodds.errors import InputError, RuleError, quoted
from warodds.players.player import Tactics
from warodds.questions.inputs import Plain
from warodds.questions.question import NAME
from warodds.rosters.by_name import RosterFile
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.units import Unit
from warodds.rosters.weapons import LONGEST_RANGE

LEAST_BASE, LARGEST_BASE = 0.01, 12
MOST_HEALTH, MOST_MODELS, MOST_BONUS = 1_000_000, 100, 100
TURNS, NEXT_ROUND = ("alternating", "whole-side"), ("toss", "first-to-finish")
DEPLOYMENT = ("at-random", "in-turn")
FLYING = ("flies", "fly", "flying")

Source = str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class TableBattle:
    """A ready-made fight on a table, with terrain and objectives, and players for it. Lengths are in inches.

    health, move: columns of the game's units. `move` is for one action.
    models: the column with a squad's size. `health` is then one model's.
    reach: the column with a unit's range, in a game that has no weapons. Without it, all fight in contact.
    size: the table's width and depth. `rounds` is how long a fight for points lasts. A scenario may have its own.
    activation: `Actions(n)` or `Orders(...)`. By default a unit moves and then attacks, unless it disengaged.
    turns: `alternating`, a unit at a time, or `whole-side`.
    next_round: who goes first after round 1, where the sides alternate: by a `toss`, or the `first-to-finish`.
    deployment: each unit stands `at-random` in its zone, or the players pick places `in-turn`.
    engagement: enemies this near to each other are in contact.
    disengage: how far a unit may go to leave contact; 0 if it may not. By default that is its move.
    into_melee: an enemy that is in contact with a friend can be attacked only from this near.
    difficult: the longest move that touches difficult ground. By default such a move is halved.
    melee, morale: a `Melee(...)` and a `Morale(...)`. By default nobody strikes back, or tests.
    extra_move: `extra_move(dice, unit)` gives inches that a unit adds to its first move, rolled as it activates.
    scenarios: those that prices rest on: ready-made names and TOML files. In a dict, one may also be a file's keys.
        `warodds scenario objectives` prints a file to start from.

    Each of the rest is a column, a keyword, a number, or a function of the unit such as `lambda unit: unit.mm / 25.4`.

    base: how far across one model's base is.
    flies: whether it does. By default that is a yes-or-no column called `flies`, `fly` or `flying`, if there is one.
    joins: whether it is a hero that may join a squad.
    scouts: how far it may move before the first round.
    reserves: how far from every enemy it must arrive, if it may wait in reserve; and 0 if it may not.
    """

    health: str
    move: str
    models: str | None = None
    reach: str | None = None
    size: tuple[float, float] = TableScenario.size
    rounds: int = TableScenario.rounds
    activation: Actions | Orders | None = None
    turns: Literal["alternating", "whole-side"] = "alternating"
    next_round: Literal["toss", "first-to-finish"] = "toss"
    deployment: Literal["at-random", "in-turn"] = "at-random"
    engagement: int = 1
    disengage: int | None = None
    into_melee: int = 3
    difficult: int | None = None
    melee: Melee | None = None
    morale: Morale | None = None
    extra_move: Callable[..., int] | None = None
    scenarios: Sequence[str | PathLike[str]] | Mapping[str, Source] = ("objectives", "elimination")
    base: Given = 1
    flies: Given | None = None
    joins: Given | None = None
    scouts: Given | None = None
    reserves: Given | None = None

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> BattleRules:
        if attack is None:
            raise RuleError("a TableBattle is fought with the game's attack rule. Give the Game attack= too.")
        self._check_parts(unit)
        health = number_column(unit, "health", self.health, least=1)
        reach = partial(reach_in, number_column(unit, "reach", self.reach))
        number_column(unit, "move", self.move)
        number_column(unit, "models", self.models, least=1)
        rules, traits, orders = self._rules(), self._traits(unit), self._orders
        moves = tuple(each for each in (self.move, orders.rush, orders.charge) if isinstance(each, str))
        others = (self.health, self.models, self.reach, self.base, self.flies, self.joins, self.scouts, self.reserves)
        battle = BattleRules(
            name="battle",
            summary="Two armies fight on a table.",
            inputs=self._inputs(unit, Path(body_of(attack).__code__.co_filename).parent),
            fight=play_on_table,
            narrated=narrate,
            layout=Layout(
                partial(layout.ground, rules),
                lambda table: table.sides,
                partial(layout.form_up, traits),
                lambda side: side.units,
                lambda profile, unit: layout.enlist(traits, rule, profile, unit),
                seat=layout.seat,
            ),
            playbook=Playbook(list(OneWay), lambda unit: OneWay.STANDARD),
            players=_players,
            assumed=ASSUMED_OF_SQUADS if self.models else ASSUMED,
            left_out=LEFT_OUT_WITH_MORALE if self.morale else LEFT_OUT,
            default_trials=20_000,
            pricing_trials=6_000,
            attack=attack,
            health=health,
            models=self.models,
            reach=reach,
            contact=self.engagement,
            has_weapons=bool(weapon_class_of(unit)),
            unit_rules=(self.morale.test if self.morale else None, self.extra_move),
            tires=bool(self.melee and self.melee.tires),
            own_stats=(
                *moves,
                *(each for each in (*others, self.morale and self.morale.bonus) if isinstance(each, str)),
            ),
            stats_against=("range", *filter(None, [traits.charge_column])),
            ground_stats=moves,
            plays_auras=True,
            stays_put=traits.stays_put,
            unplayed=traits.unplayed,
            most_score=MOST_SCORE,
        )
        rule = battle.attack_rule(attack)
        return battle

    @property
    def _orders(self) -> Orders:
        return self.activation if isinstance(self.activation, Orders) else Orders(charge=0)

    def _check_parts(self, unit: type[Unit]) -> None:
        for argument in ("health", "move"):
            if not isinstance(getattr(self, argument), str):
                raise RuleError(f"{argument}: {quoted(getattr(self, argument))} is not allowed. Give a column's name.")
        if weapon_class_of(unit) and self.reach:
            raise RuleError("reach: in a game with weapons, each has its own range. Leave reach= out.")
        for argument, is_allowed, remedy in (
            (
                "activation",
                isinstance(self.activation, Actions | Orders | None),
                "Actions(2), say, or Orders(...), or leave it out",
            ),
            ("melee", isinstance(self.melee, Melee | None), "Melee(...), or leave it out"),
            (
                "morale",
                isinstance(self.morale, Morale | None),
                "Morale(test), where test is your rule, or leave it out",
            ),
            ("deployment", self.deployment in DEPLOYMENT, " or ".join(DEPLOYMENT)),
            ("turns", self.turns in TURNS, " or ".join(TURNS)),
            ("next_round", self.next_round in NEXT_ROUND, " or ".join(NEXT_ROUND)),
        ):
            if not is_allowed:
                raise RuleError(f"{argument}: {quoted(getattr(self, argument))} is not allowed. Give {remedy}.")
        if self.extra_move is not None:
            check_unit_rule(self.extra_move, "the inches that it adds")
        has_orders, melee = isinstance(self.activation, Orders), self.melee or Melee()
        for clashes, text in (
            (self.joins is not None and not self.models, "joins: a hero needs squads to join. Give models= too."),
            (not (melee.lasts or has_orders), "lasts: only a charger can step back. Give activation=Orders(...) too."),
            (melee.follow_up and not has_orders, "follow_up: that ends an order. Give activation=Orders(...) too."),
            (not melee.lasts and self.disengage is not None, "disengage: no melee lasts, so leave this out."),
            (
                self.next_round != NEXT_ROUND[0] and self.turns != TURNS[0],
                "next_round: this is for sides that alternate.",
            ),
        ):
            if clashes:
                raise RuleError(text)

    def _rules(self) -> dict[str, object]:
        actions = self.activation.count if isinstance(self.activation, Actions) else None
        melee = self.melee or Melee(strikes_back=False)
        parts = {
            "has_squads": bool(self.models),
            "has_orders": isinstance(self.activation, Orders),
            "strikes_back": melee.strikes_back,
            "tires": melee.tires,
            "has_morale": bool(self.morale),
        }
        return parts | {
            "is_plain": not any(parts.values()),
            "actions": actions or 2,
            "most_attacks": actions or 1,
            "moves_first": actions is None,
            "alternates": self.turns == TURNS[0],
            "deploys_in_turn": self.deployment == DEPLOYMENT[1],
            "first_to_finish": self.next_round == NEXT_ROUND[1],
            "engagement": whole_argument("engagement", self.engagement, 1, 12),
            "disengage": -1 if self.disengage is None else whole_argument("disengage", self.disengage, 0, LONGEST_SIDE),
            "into_melee": whole_argument("into_melee", self.into_melee, 0, 1000),
            "difficult": 0 if self.difficult is None else whole_argument("difficult", self.difficult, 1, LONGEST_SIDE),
            "has_extra_move": bool(self.extra_move),
            "melee_lasts": melee.lasts,
            "follow_up": melee.follow_up,
            "routs": bool(self.morale and self.morale.routs),
        }

    def _traits(self, unit: type[Unit]) -> layout.Traits:
        orders, first = self._orders, self.melee.first if self.melee else None
        flies = yes_no_column(unit, "flies", None, FLYING) if self.flies is None else self.flies
        return layout.Traits(
            health=Trait.of(unit, "health", self.health, MOST_HEALTH, 1, is_whole=True),
            models=Trait.of(unit, "models", self.models or 1, MOST_MODELS, 1, is_whole=True),
            move=Trait.of(unit, "move", self.move, LONGEST_RANGE),
            rush=Trait.of(unit, "rush", orders.rush, LONGEST_RANGE),
            charge=Trait.of(unit, "charge", orders.charge, LONGEST_CHARGE),
            base=Trait.of(unit, "base", self.base, LARGEST_BASE, LEAST_BASE),
            flies=Trait.yes_or_no(unit, "flies", flies),
            joins=Trait.yes_or_no(unit, "joins", self.joins),
            scouts=Trait.of(unit, "scouts", self.scouts, LONGEST_SIDE),
            reserves=Trait.of(unit, "reserves", self.reserves, LONGEST_SIDE),
            melee_bonus=Trait.of(unit, "bonus", self.morale.bonus if self.morale else None, MOST_BONUS, is_whole=True),
            first=None if first is None else Trait.yes_or_no(weapon_class_of(unit) or unit, "first", first),
            charge_column=orders.charge if isinstance(orders.charge, str) else None,
        )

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


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _players(rules: BattleRules, inputs: Any, training: Training) -> Players:
    from warodds.battles.table.training import players_for  # numba is slow to import

    return players_for(rules, inputs, training)
