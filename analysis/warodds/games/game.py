"""What the command line and the report know of a game."""

from dataclasses import dataclass

from warodds.engine import Question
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
