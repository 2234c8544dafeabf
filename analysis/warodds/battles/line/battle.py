"""A line battle for one game's units."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any

from warodds.battles.attack_odds import fill_in
from warodds.battles.attacks import AttackRule
from warodds.battles.battle_rules import BattleRules, Layout, Playbook
from warodds.battles.columns import number_column, reach_in, whole_argument
from warodds.battles.inputs import BattleInputs, TacticsInput, to_the_last_unit
from warodds.battles.line.rules import CONTACT
from warodds.battles.line.state import Figure, Force, Line, LineDoctrine
from warodds.battles.line.turn import play_line_battle
from warodds.battles.teams import TeamInput
from warodds.battles.victory import TURN_LIMIT
from warodds.errors import RuleError
from warodds.language import phrase
from warodds.questions.inputs import Choice, OptionalNumber
from warodds.rosters.by_name import RosterFile
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.special.standing import played_stat
from warodds.rosters.units import Unit

ASSUMED = phrase(
    "The battle is assumed: two forces close along a line, and their units take turns to move and then attack. "
    "Any number can attack one enemy, and nobody leaves contact."
)
LEFT_OUT = phrase("Terrain, morale, formations and all that the attack rule does not play are left out.")


class Opening(IntEnum):
    """Each value is the distance between the forces, in halves of the usual one."""

    NEAR = 1
    USUAL = 2
    FAR = 3


@dataclass(frozen=True, kw_only=True)
class LineBattle:
    """A ready-made fight: two forces close along a line, activate in turn, and choose targets and doctrines.

    `health`, `move` and `reach` name columns of the game's units. With no `reach`, every unit fights in contact.
    `distance` is how far apart the forces usually begin, and `turn_limit` the last turn.
    """

    health: str
    move: str
    reach: str | None = None
    distance: int = 24
    turn_limit: int = 30

    def for_game(self, unit: type[Unit], attack: Callable[..., int] | None) -> BattleRules:
        if attack is None:
            raise RuleError("a LineBattle is fought with the game's attack rule. Give the Game attack= too.")
        health = number_column(unit, "health", self.health, least=1)
        number_column(unit, "reach", self.reach)
        number_column(unit, "move", self.move)
        rule = AttackRule(attack, bool(weapon_class_of(unit)), self.health, self._reach, CONTACT)
        playable = partial(_playable, rule)
        return BattleRules(
            name="battle",
            summary="Two forces close along a line, and fight it out.",
            inputs=self._inputs(unit),
            fight=play_line_battle,
            layout=Layout(
                self._ground,
                lambda line: line.forces,
                _form_up,
                lambda force: force.figures,
                partial(self._enlist, rule),
            ),
            playbook=Playbook(list(LineDoctrine), partial(playable, doctrine=LineDoctrine.HOLD), playable),
            assumed=ASSUMED,
            left_out=LEFT_OUT,
            attack=attack,
            health=health,
            reach=self._reach,
            own_stats=tuple(filter(None, (self.health, self.move, self.reach))),
        )

    def _inputs(self, unit: type[Unit]) -> type[BattleInputs]:
        whole_argument("distance", self.distance, 2, 600)
        settings = to_the_last_unit(whole_argument("turn_limit", self.turn_limit, *TURN_LIMIT))

        class LineInputs(BattleInputs):
            roster = RosterFile(unit)
            a = TeamInput(unit, "side A")
            b = TeamInput(unit, "side B")
            scenario = Choice("how far apart the forces begin", Opening, Opening.USUAL, title="Scenario")
            distance = OptionalNumber(
                "exactly how far apart they begin, in place of scenario", 1, 1000, title="Distance"
            )
            a_tactics = TacticsInput("A", LineDoctrine)
            b_tactics = TacticsInput("B", LineDoctrine)
            victory, symmetric = settings, True

            def check(self) -> None:
                self.refuse_together("distance", "scenario")

        return LineInputs

    def _ground(self, inputs: Any) -> Line:
        """The distance varies by a quarter either way, so that no result hangs on who just reaches whom."""
        usual = self.distance * inputs.scenario // 2
        line = Line().set(distance=inputs.distance or usual, spread=0 if inputs.distance else usual // 4)
        inputs.lay_out_victory(line.victory)
        return line

    def _reach(self, unit: Unit) -> int:
        return reach_in(self.reach, unit)

    def _enlist(self, attack: AttackRule, figure: Figure, unit: Unit) -> None:
        figure.set(health=attack.health_of(unit), move=played_stat(unit, self.move) or 0, reach=_longest(attack, unit))
        fill_in(figure.weapons, attack.armaments(unit))


def _longest(attack: AttackRule, unit: Unit) -> int:
    return max((each.most for each in attack.armaments(unit)), default=CONTACT)


def _playable(attack: AttackRule, unit: Unit, doctrine: LineDoctrine) -> LineDoctrine:
    return doctrine if _longest(attack, unit) > CONTACT else LineDoctrine.ADVANCE


def _form_up(force: Force, side: int, count: int, inputs: object) -> None:
    force.set(count=count)
