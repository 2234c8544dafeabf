"""A battle with a designer's own state and turn."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, cast

from warodds.battles.battle_rules import BattleRules, Layout, Playbook
from warodds.battles.columns import number_column, reach_in, whole_argument
from warodds.battles.inputs import BattleInputs, TacticsInput, to_the_last_unit
from warodds.battles.own.fight import record_for, whole_fight
from warodds.battles.own.shape import OneWay, Shape, shape_of
from warodds.battles.teams import MOST_UNITS, TeamInput
from warodds.battles.victory import TURN_LIMIT
from warodds.engine.dice import Dice
from warodds.engine.procedures import check_parameters
from warodds.engine.records import Record
from warodds.errors import RuleError
from warodds.language import phrase
from warodds.questions.inputs import Choice, numbers_of
from warodds.rosters.by_name import RosterFile
from warodds.rosters.units import Unit

MOST_IN_A_BLOCK = 1000
ASSUMED = phrase("The battle is the designer's own.")


@dataclass(frozen=True)
class Battle:
    """A fight of your own: `deploy(dice, state)` once, then `turn(dice, state)` until a side has nobody `left`.

    `state` is a `Record` whose fields `a` and `b` are the sides. A side has `left`, and either a `unit`, if it is a
    block of up to `most_units` alike, or `count` and a list of `models` that each have one. Those are filled in.

    `health` and `reach` name columns of the game's units, for its `attack` question. `turn_limit` is the last turn.
    `assumed` and `left_out` are sentences that go beside every price.
    """

    state: type[Record]
    deploy: Callable[[Dice, Any], None]
    turn: Callable[[Dice, Any], None]
    _: KW_ONLY
    health: str | None = None
    reach: str | None = None
    most_units: int | None = None
    turn_limit: int = TURN_LIMIT[1]
    assumed: str = ASSUMED
    left_out: str = ""

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> BattleRules:
        if attack and not self.health:
            raise RuleError("a game with an attack rule must say which column is health: give the Battle health=.")
        for function in (self.deploy, self.turn):
            check_parameters(function, "dice", "state")
        shape = shape_of(self.state, unit)
        most = whole_argument(
            "most_units", self.most_units or shape.models or MOST_UNITS, 1, shape.models or MOST_IN_A_BLOCK
        )
        doctrines = list(shape.doctrines)
        return BattleRules(
            name="battle",
            summary="Two sides fight by the game's own sequence of play.",
            inputs=self._inputs(unit, shape, most),
            fight=whole_fight(self.state, shape, most, self.deploy, self.turn),
            layout=_layout(record_for(self.state, unit, shape), shape),
            playbook=Playbook(doctrines, lambda unit: doctrines[0]),
            assumed=self.assumed,
            left_out=self.left_out,
            health=number_column(unit, "health", self.health, least=1),
            reach=partial(reach_in, number_column(unit, "reach", self.reach)) if self.reach else None,
        )

    def _inputs(self, unit: type[Unit], shape: Shape, most: int) -> type[BattleInputs]:
        settings = to_the_last_unit(whole_argument("turn_limit", self.turn_limit, *TURN_LIMIT))

        class Sides(BattleInputs):
            roster = RosterFile(unit)
            a = TeamInput(unit, "side A", most, mixed=bool(shape.models))
            b = TeamInput(unit, "side B", most, mixed=bool(shape.models))
            scenario = Choice("the scenario", OneWay, OneWay.STANDARD)
            a_tactics = TacticsInput("A", shape.doctrines)
            b_tactics = TacticsInput("B", shape.doctrines)
            victory = settings

        if not (own := shape.inputs):
            return Sides

        def derive(inputs: Any) -> None:
            Sides.derive(inputs)
            own.derive(inputs)

        return type("OwnInputs", (own, Sides), {"derive": derive})


def _layout(record: type[Record], shape: Shape) -> Layout:
    def ground(inputs: BattleInputs) -> Record:
        fight: Any = record()
        inputs.lay_out_victory(fight.victory)
        return cast(Record, fight.set(inputs=numbers_of(inputs, shape.inputs)) if shape.inputs else fight)

    return Layout(
        ground,
        lambda fight: fight.teams,
        lambda team, side, count, inputs: team.set(count=count),
        lambda team: team.members,
        lambda member, unit: member.set(unit=numbers_of(unit)),
        blocks=not shape.models,
    )
