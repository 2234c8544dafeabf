"""The doctrine that suits a profile, and those that it can follow."""

from warodds.battles.battle_rules import Playbook
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.skirmish.state import Doctrine
from warodds.games.urban_war.units import Profile


def natural_doctrine(unit: Profile) -> Doctrine:
    if unit.range is None:
        return Doctrine.STALK
    if unit.range <= BAND_INCHES:
        return Doctrine.ADVANCE
    return Doctrine.KEEP_AWAY if unit.range > 3 * BAND_INCHES else Doctrine.HOLD


def playable_doctrine(unit: Profile, doctrine: Doctrine) -> Doctrine:
    return Doctrine.STALK if unit.range is None and doctrine != Doctrine.RUSH else doctrine


PLAYBOOK = Playbook(list(Doctrine), natural_doctrine, playable_doctrine)
