"""How well a side is played. `tests/benchmarks/habits.py` measures each habit, and searches their thresholds."""

from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Habits

HABITS = {
    Skill.NOVICE: Habits(),
    Skill.VETERAN: Habits(picks_order=True),
}
