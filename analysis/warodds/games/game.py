"""What the command line and the report know of a game."""

from dataclasses import dataclass
from typing import Any

from warodds.engine import Input, Question
from warodds.games.fights.scenarios import Scenario
from warodds.games.rosters.units import Unit


@dataclass(frozen=True)
class Game:
    name: str
    short_name: str
    title: str
    unit: type[Unit]
    questions: tuple[Question, ...]
    scenarios: tuple[type[Scenario], ...]
    battle: Question
    """The fight between two teams on which prices rest."""

    @property
    def battle_settings(self) -> dict[str, Input[Any]]:
        """The inputs of `battle` that may be set for a whole study of prices."""
        declared = self.battle.inputs.declared
        return {name: each for name, each in declared.items() if each.is_ruling or name in ("turn_limit", "tie_break")}
