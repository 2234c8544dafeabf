"""How well a side is played. `tests/benchmarks/habits.py` measures each habit, and searches their thresholds."""

from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Habits

VETERAN = Habits(
    picks_order=True,
    fighters_first=-2,
    nearest_first=1,
    best_shot_first=0.1,
    exposed_first=0.02,
    farthest_first=1,
    fresh_target=0.3,
    cover_ground=0.6,
    gun_margin=2.5,
    fears_walk=True,
    charge_margin=2.5,
    patience=2,
    picks_victim=True,
    fresh_victim=0.4,
    weighs_charge=True,
    charge_bias=-0.1,
)
HABITS = {Skill.NOVICE: Habits(), Skill.VETERAN: VETERAN}
