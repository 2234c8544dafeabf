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
        return doctrine if can_escort(unit) else natural_doctrine(unit)
    if doctrine in (Doctrine.STALK, Doctrine.RUSH) and any(each.template for each in unit.kit.weapons):
        return Doctrine.ADVANCE  # it closes in too, but fires on the way
    return Doctrine.STALK if not unit.longest_range and doctrine != Doctrine.RUSH else doctrine


def can_escort(unit: Profile) -> bool:
    """Those that help their friends, and the few of a kind who must get close and would otherwise go in alone."""
    is_few = unit.listing.limits.most or (unit.listing.option and unit.listing.option.most)
    return unit.commander or unit.listing.helps_friends or (bool(is_few) and unit.longest_range <= BAND_INCHES)


PLAYBOOK = Playbook(list(Doctrine), natural_doctrine, playable_doctrine, in_company=[Doctrine.ESCORT])
