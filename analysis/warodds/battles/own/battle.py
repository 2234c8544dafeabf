"""A battle with a designer's own state and turn."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, cast

from warodds.battles.battle_rules import BattleRules, Layout, Playbook
from warodds.battles.columns import number_column, reach_in, whole_argument
from warodds.battles.inputs import BattleInputs, TacticsInput
from warodds.battles.own.fight import MOST_SCORE, record_for, whole_fight
from warodds.battles.own.shape import OneWay, Shape, shape_of, weapon_fields
from warodds.battles.teams import MOST_UNITS, TeamInput
from warodds.battles.victory import TURN_LIMIT, Goal, TieBreak, VictorySettings
from warodds.engine.dice import Dice
from warodds.engine.procedures import check_parameters
from warodds.engine.records import Record
from warodds.errors import InputError, RuleError
from warodds.language import phrase, say
from warodds.questions.inputs import Choice, Plain, numbers_of
from warodds.rosters.by_name import RosterFile
from warodds.rosters.units import Unit
from warodds.rosters.weapons import weapons_of

MOST_IN_A_BLOCK = 1000
ASSUMED = phrase("The battle is the designer's own.")
WIPE_OUT_OR_SCORE = phrase(
    "The battle is won by wiping out the enemy, or else by the higher score after the last turn."
)
SCORE_ALONE = phrase("The battle is won by the higher score after the last turn, even by a side that is wiped out.")


@dataclass(frozen=True)
class Battle:
    """A fight of your own: `deploy(dice, state)` once, then `turn(dice, state)` until a side has nobody `left`.

    `state` is a `Record` whose fields `a` and `b` are the sides. A side has `left`, and either a `unit`, if it is a
    block of up to `most_units` alike, or `count` and a list of `models` that each have one. Those are filled in,
    as are `weapons` and `weapon_count` beside a `unit`.

    If a side has `score: int`, the higher score wins after the last turn. Unless `wipe_out_wins`, every turn is played.

    `health` and `reach` name columns of the game's units, for its `attack` question. `turn_limit` is the last turn,
    and `tie_break` settles a fight that is level then.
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
    tie_break: str = "share-left"
    wipe_out_wins: bool = True
    assumed: str = ASSUMED
    left_out: str = ""

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> BattleRules:
        if attack and not self.health:
            raise RuleError("a game with an attack rule must say which column is health: give the Battle health=.")
        for function in (self.deploy, self.turn):
            check_parameters(function, "dice", "state")
        shape = shape_of(self.state, unit)
        if not (self.wipe_out_wins or shape.has_score):
            raise RuleError("with wipe_out_wins=False only a score can win: give each side the field score: int.")
        won_by = "" if not shape.has_score else WIPE_OUT_OR_SCORE if self.wipe_out_wins else SCORE_ALONE
        most = whole_argument(
            "most_units", self.most_units or shape.models or MOST_UNITS, 1, shape.models or MOST_IN_A_BLOCK
        )
        doctrines = list(shape.doctrines)
        return BattleRules(
            name="battle",
            summary="Two sides fight by the game's own sequence of play.",
            inputs=self._inputs(unit, shape, most, won_by),
            fight=whole_fight(self.state, shape, most, self.deploy, self.turn, bool(self.wipe_out_wins)),
            layout=_layout(record_for(self.state, unit, shape), shape),
            playbook=Playbook(doctrines, lambda unit: doctrines[0]),
            assumed=won_by or ASSUMED if self.assumed == ASSUMED else f"{self.assumed} {won_by}".strip(),
            left_out=self.left_out,
            health=number_column(unit, "health", self.health, least=1),
            reach=partial(reach_in, number_column(unit, "reach", self.reach)) if self.reach else None,
            most_score=MOST_SCORE if shape.has_score else None,
            least_score=-MOST_SCORE,
        )

    def _victory(self) -> VictorySettings:
        try:
            tie_break: TieBreak = VictorySettings.declared["tie_break"].read(self.tie_break)
        except InputError as error:
            raise RuleError(str(error)) from None
        turn_limit = whole_argument("turn_limit", self.turn_limit, *TURN_LIMIT)
        return VictorySettings({"condition": Goal.ELIMINATION, "turn_limit": turn_limit, "tie_break": tie_break})

    def _inputs(self, unit: type[Unit], shape: Shape, most: int, won_by: str) -> type[BattleInputs]:
        class Sides(BattleInputs):
            roster = RosterFile(unit)
            a = TeamInput(unit, "side A", most, mixed=bool(shape.models))
            b = TeamInput(unit, "side B", most, mixed=bool(shape.models))
            scenario = Choice("the scenario", OneWay, OneWay.STANDARD)
            a_tactics = TacticsInput("A", shape.doctrines)
            b_tactics = TacticsInput("B", shape.doctrines)
            victory = self._victory()

            def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
                return [say(won_by)] if won_by else []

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
        partial(_enlist, shape),
        blocks=not shape.models,
    )


def _enlist(shape: Shape, member: Any, unit: Unit) -> None:
    """A unit is never fielded without one of its weapons."""
    weapons, holder = weapons_of(unit), shape.member.__name__
    if rules := unit.listing.rules:
        raise RuleError(f"a Battle of your own plays no table of special rules, and {unit} has {rules[0].name}.")
    if len(weapons) > shape.most_weapons:
        raise RuleError(
            f"the Battle has no place for the {weapons[shape.most_weapons].name} of {unit}, so it cannot play that "
            f"unit. Give {holder} the fields {weapon_fields(type(weapons[0]))}, and use them in its turn."
        )
    member.set(unit=numbers_of(unit), **({"weapon_count": len(weapons)} if weapons else {}))
    for index, weapon in enumerate(weapons):
        member.weapons[index] = numbers_of(weapon)
