"""The inputs that every battle has."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from warodds.battles.victory import TURN_LIMIT, Goal, TieBreak, Victory, VictorySettings
from warodds.errors import listed
from warodds.language import phrase, say
from warodds.questions.inputs import Choice, OptionalChoice, OptionalNumber, Plain, label_of
from warodds.rosters.by_name import RosterInputs

BEST, RANDOM, SEARCH = "best", "random", "search"
REHEARSED = "best finds each unit's doctrine by rehearsal"


class Skill(IntEnum):
    NOVICE = 0
    VETERAN = 1


class SkillInput(Choice[Skill]):
    """A battle that has habits to play with or without declares `a_skill` and `b_skill`."""

    def __init__(self, side: str) -> None:
        super().__init__(f"how well side {side} is played", Skill, Skill.VETERAN, title=f"Side {side}'s skill")


class TacticsInput(Choice[Any]):
    """A doctrine for a whole side, or `best`. A battle that `lists_choices` also has `random` and `search`."""

    def __init__(
        self, side: str, doctrines: type[IntEnum], best: str = REHEARSED, *, lists_choices: bool = False
    ) -> None:
        super().__init__(
            f"side {side}'s tactics; {best}",
            doctrines,
            BEST,
            title=f"Side {side}'s tactics",
        )
        self.members = {BEST: BEST, **self.members} | ({RANDOM: RANDOM, SEARCH: SEARCH} if lists_choices else {})
        self.lists_choices = lists_choices
        self.allowed = listed(self.members)

    def plain(self, value: Any) -> str:
        return value if isinstance(value, str) else label_of(value)


class BattleInputs(RosterInputs):
    """A subclass declares the inputs that are only annotated here, and says how its scenarios are won."""

    a: Any
    b: Any
    a_tactics: Any
    b_tactics: Any
    scenario: Any
    rehearsal_share = 1.0
    """Of the usual rehearsal. Less will do where this scenario counts only towards an average."""

    turn_limit = OptionalNumber("the last turn, in place of the scenario's", *TURN_LIMIT, title="Last turn")
    tie_break = OptionalChoice(
        "who wins at the turn limit, in place of the scenario's choice", TieBreak, title="Who wins at the turn limit"
    )

    @property
    def victory(self) -> VictorySettings:
        raise NotImplementedError

    @property
    def symmetric(self) -> bool:
        """Whether it is known that nothing hangs on which side is called A."""
        return False

    def derive(self) -> None:
        self.fill(turn_limit=self.victory.turn_limit, tie_break=self.victory.tie_break)

    def lay_out_victory(self, victory: Victory) -> None:
        victory.set(by_objective=self.victory.condition == Goal.OBJECTIVE, hold_turns=self.victory.hold_turns)
        victory.set(turn_limit=self.turn_limit, tie_break=self.tie_break)


class ScenarioFileInputs(BattleInputs):
    """For a battle whose scenarios are files, each with `victory` and `symmetric`."""

    @property
    def victory(self) -> VictorySettings:
        settings: VictorySettings = self.scenario.victory
        return settings

    @property
    def symmetric(self) -> bool:
        return bool(self.scenario.symmetric)

    def derive(self) -> None:
        self.scenario = vars(type(self))["scenario"].resolved(self.scenario)
        super().derive()

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        if "scenario" not in shared:
            return []
        if self.victory.condition != Goal.OBJECTIVE:
            return [say("Scenario {name} is won by wiping out the enemy.", name=self.scenario)]
        aims = phrase(
            "Scenario {name} is won by wiping out the enemy, or by holding the objective for {turns} turns running."
        )
        return [say(aims, name=self.scenario, turns=self.victory.hold_turns)]


def to_the_last_unit(turn_limit: int) -> VictorySettings:
    return VictorySettings({"condition": Goal.ELIMINATION, "turn_limit": turn_limit, "tie_break": TieBreak.SHARE_LEFT})
