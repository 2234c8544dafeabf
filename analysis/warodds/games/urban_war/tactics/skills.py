"""How each doctrine plays, and how well. `tests/benchmarks/habits.py` measures each habit, and tries other weights."""

from warodds.battles.inputs import Skill
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Habits, Style

SHOOTING = Style(caution=0.5, drive=0.2, presses=0.0, charge_bias=-0.6, patience=1)
_STYLES = {
    Doctrine.HOLD: SHOOTING,
    Doctrine.KEEP_AWAY: Style(caution=2.1, drive=1.1, presses=0.0, charge_bias=-1.5, patience=1),
    Doctrine.ADVANCE: Style(caution=0.4, drive=1.8, presses=1.0, charge_bias=-0.1, patience=0),
    Doctrine.STALK: Style(caution=2.2, drive=2.0, presses=0.7, charge_bias=0.5, patience=1),
    Doctrine.RUSH: Style(caution=0.0, drive=4.1, presses=1.0, charge_bias=0.2, patience=0),
    Doctrine.STAND: SHOOTING,
    Doctrine.ESCORT: Style(caution=2.0, drive=2.6, presses=0.45, charge_bias=-0.65, patience=0),
}
STYLES = [_STYLES[each] for each in Doctrine]
VETERAN = Habits(
    picks_order=True,
    best_shot_first=0.35,
    nearest_first=0.85,
    farthest_first=0.8,
    charges_first=0.6,
    by_threat=0.7,
    fresh_target=0.7,
    fears_guns=0.35,
    fears_charge=0.25,
    fears_hidden=0.45,
    fears_fresh=0.7,
    fears_alone=1.2,
    fears_blast=0.7,
    keeps_company=0.25,
    seeks_reach=0.25,
    spare_shot=0.35,
    saves_spare=0.3,
    fears_reply=0.65,
    long_melee=0.65,
    fresh_victim=1.4,
)
HABITS = {Skill.NOVICE: Habits(), Skill.VETERAN: VETERAN}
