"""How well a side is played. `tests/benchmarks/habits.py` measures each habit, and searches their thresholds."""

from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Habits

HABITS = {
    Skill.NOVICE: Habits(),
    Skill.VETERAN: Habits(
        picks_order=True,
        chargers_first=0.5,
        fighters_first=-0.5,
        nearest_first=1,
        farthest_first=1,
        best_shot_first=0.1,
        exposed_first=0.02,
        cover_ground=0.6,
        fresh_target=0.6,
        weighs_charge=True,
        fears_walk=True,
        saves_overwatch=True,
        gun_margin=2.5,
        charge_margin=1,
        patience=2,
        picks_victim=True,
        fresh_victim=0.2,
    ),
}
