"""The doctrine that suits a profile, and those that it can follow."""

from warodds.battles.battle_rules import Playbook
from warodds.games.urban_war.rules.bands import BAND_INCHES
from warodds.games.urban_war.rules.skirmish.state import Doctrine
from warodds.games.urban_war.units import Profile


def natural_doctrine(unit: Profile) -> Doctrine:
    if not unit.longest_range:
        return Doctrine.STALK
    if unit.longest_range <= BAND_INCHES:
        return Doctrine.ADVANCE
    return Doctrine.KEEP_AWAY if unit.longest_range > 3 * BAND_INCHES else Doctrine.HOLD


def playable_doctrine(unit: Profile, doctrine: Doctrine) -> Doctrine:
    if doctrine == Doctrine.ESCORT:
        return doctrine if unit.commander or unit.listing.helps_friends else natural_doctrine(unit)
    return Doctrine.STALK if not unit.longest_range and doctrine != Doctrine.RUSH else doctrine


PLAYBOOK = Playbook(list(Doctrine), natural_doctrine, playable_doctrine, in_company=[Doctrine.ESCORT])
