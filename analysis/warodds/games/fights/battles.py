"""A question in which two teams fight a scenario."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple

from warodds.engine import (
    Category,
    Choice,
    Count,
    Event,
    Fight,
    Headline,
    Inputs,
    OptionalChoice,
    OptionalNumber,
    Question,
)
from warodds.engine.inputs import Plain, label_of
from warodds.engine.results import SimulatedOdds
from warodds.engine.situation import Situation, Tactics
from warodds.errors import listed
from warodds.games.fights import rehearsal
from warodds.games.fights.rehearsal import Plans, Playbook, Rehearsal, Teams
from warodds.games.fights.teams import MOST_UNITS, Team
from warodds.games.fights.victory import TURN_LIMIT, Goal, TieBreak, Victory, Winner
from warodds.language import phrase, say

BEST = "best"


class TacticsInput(Choice[Any]):
    """A doctrine for a whole side, or `best`."""

    def __init__(self, side: str, doctrines: type[IntEnum]) -> None:
        super().__init__(f"side {side}'s tactics; best finds each unit's doctrine by rehearsal", doctrines, BEST)
        self.members = {BEST: BEST, **self.members}
        self.allowed = listed(self.members)

    def plain(self, value: Any) -> str:
        return BEST if value == BEST else label_of(value)


class BattleInputs(Inputs):
    """A subclass declares the inputs that are only annotated here. Its scenario has `victory` and `symmetric`."""

    playbook: ClassVar[Playbook]
    a: Any
    b: Any
    a_tactics: Any
    b_tactics: Any
    scenario: Any

    turn_limit = OptionalNumber("the last turn, in place of the scenario's", *TURN_LIMIT)
    tie_break = OptionalChoice("who wins at the turn limit, in place of the scenario's choice", TieBreak)

    def derive(self) -> None:
        self.scenario = vars(type(self))["scenario"].resolved(self.scenario)
        self.fill(turn_limit=self.scenario.victory.turn_limit, tie_break=self.scenario.victory.tie_break)

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        if "scenario" not in shared:
            return []
        if self.scenario.victory.condition != Goal.OBJECTIVE:
            return [say("Scenario {name} is won by wiping out the enemy.", name=self.scenario)]
        aims = phrase(
            "Scenario {name} is won by wiping out the enemy, or by holding the objective for {turns} turns running."
        )
        return [say(aims, name=self.scenario, turns=self.scenario.victory.hold_turns)]

    def lay_out_victory(self, victory: Victory) -> None:
        settings = self.scenario.victory
        victory.set(by_objective=settings.condition == Goal.OBJECTIVE, hold_turns=settings.hold_turns)
        victory.set(turn_limit=self.turn_limit, tie_break=self.tie_break)


class Battle(NamedTuple):
    inputs: Any
    teams: Teams
    plans: Plans


@dataclass(frozen=True)
class Muster:
    """How a game fills in its fight's record, in three parts that know nothing of each other.

    That lets an arena put many different fights together from a few parts. The record must hold the sides after all
    that `ground` sets, and a side its members after all that `form_up` sets.
    """

    ground: Callable[[Any], Any]
    sides: Callable[[Any], Sequence[Any]]
    form_up: Callable[[Any, int, int, Any], None]
    members: Callable[[Any], Sequence[Any]]
    enlist: Callable[[Any, Any], None]

    def lay_out(self, battle: Battle) -> Any:
        fight = self.ground(battle.inputs)
        for number, (side, team, plan) in enumerate(zip(self.sides(fight), battle.teams, battle.plans, strict=True)):
            self.form_up(side, number, len(team), battle.inputs)
            doctrines = dict(zip(team.kinds, plan, strict=True))
            for member, unit in zip(self.members(side), team, strict=False):
                self.enlist(member.set(doctrine=doctrines[unit]), unit)
        return fight


OUTCOMES = (
    Category("winner", "who wins", Winner),
    Count("a_left", "units that side A has left", lambda battle: len(battle.teams[0])),
    Count("b_left", "units that side B has left", lambda battle: len(battle.teams[1])),
    Count("turns", "turns played", among=lambda battle: range(1, battle.inputs.turn_limit + 1)),
    Event("by_tie_break", "the fight reaches the turn limit, so the tie-break decides"),
)


def battle_question(
    game: str, name: str, summary: str, inputs: type[BattleInputs], procedure: Fight, default_trials: int
) -> Question:
    def prepare(values: BattleInputs) -> Battle:
        def run(teams: Teams, pairs: Sequence[Plans], trials: int) -> Sequence[SimulatedOdds]:
            from warodds.engine.simulation import rehearse  # numba is slow to import

            battles = (Battle(values, teams, plans) for plans in pairs)
            situations = [Situation(game, name, procedure, OUTCOMES, values, battle) for battle in battles]
            return rehearse(situations, trials, rehearsal.SEED)

        teams = values.a, values.b
        asked = _doctrine(values.a_tactics), _doctrine(values.b_tactics)
        symmetric = values.scenario.symmetric and values.tie_break not in (TieBreak.A, TieBreak.B)
        return Battle(values, teams, Rehearsal(values.playbook, teams, asked, run).plans(symmetric=symmetric))

    return Question(
        game=game,
        name=name,
        summary=summary,
        inputs=inputs,
        prepare=prepare,
        procedure=procedure,
        outcomes=OUTCOMES,
        headline=Headline("winner=a", "Chance that side A wins"),
        also_stated=(Headline("by_tie_break", "Fights decided by the tie-break"),),
        unit_names=lambda values: [*_names("A", values.a), *_names("B", values.b)],
        tactics=_tactics,
        default_trials=default_trials,
    )


def _doctrine(tactics: Any) -> IntEnum | None:
    return None if tactics == BEST else tactics


def _tactics(battle: Battle) -> Tactics:
    return {
        side: {unit.name: label_of(doctrine) for unit, doctrine in zip(team.kinds, plan, strict=True)}
        for side, team, plan in zip("ab", battle.teams, battle.plans, strict=True)
    }


def _names(side: str, team: Team[Any]) -> list[str]:
    """`A1 Sergeant`, `A2 Trooper`, and blanks up to the first number of the next side."""
    names = [f"{side}{number} {unit}" for number, unit in enumerate(team, start=1)]
    return names + [""] * (MOST_UNITS - len(names))
