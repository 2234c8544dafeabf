"""Weapons and special rules in a question about one model or two."""

from collections.abc import Sequence

from warodds.errors import ForbiddenError, InputError, closest, listed, quoted
from warodds.games.urban_war.rules.melee import Blows
from warodds.games.urban_war.rules.special import PLAIN, Check, Scene, Tweak, holds, with_effect
from warodds.games.urban_war.units import Profile
from warodds.games.urban_war.weapons import Kit
from warodds.questions.inputs import Input
from warodds.rosters.special.rows import Who

USUAL_SIZE = 2


class WeaponInput(Input[str | None]):
    allowed = "a weapon's name"

    def __init__(self, whose: str, title: str) -> None:
        super().__init__(f"{whose} weapon, in place of the one that is likeliest to kill", title=title)

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refusal(raw)
        return raw


def kit_of(unit: Profile | None) -> Kit:
    return unit.kit if unit else Kit()


def tweak_of(own: Kit, other: Kit, check: Check, scene: Scene) -> Tweak:
    """To one model's test or stat. `other` is what it attacks, or what attacks it."""
    tweak = PLAIN
    for who, kit in ((Who.SELF, own), (Who.ENEMY, other)):
        for effect in kit.effects:
            if holds(effect, who, check, scene):
                tweak = with_effect(tweak, effect)
    return tweak


def offered(unit: Profile | None, name: str | None, places: Sequence[int], use: str) -> list[int]:
    """Those of a unit's weapons at `places`, or the one that was asked for."""
    if name is None:
        return list(places)
    if unit is None:
        raise InputError(f"weapon: {quoted(name)} belongs to a unit. Name that unit too.")
    own = {unit.kit.weapons[place].name: place for place in places if unit.kit.weapons[place].name}
    if found := [place for each, place in own.items() if each.casefold() == name.strip().casefold()]:
        return found
    hint = f" Did you mean {guess!r}?" if (guess := closest(name, own)) else f" It has {listed(own, 'and') or 'none'}."
    raise ForbiddenError(f"weapon: {unit} has no {use} called {quoted(name)}.{hint}")


def blows_of(striker: Kit, victim: Kit, strength: int, scene: Scene) -> Blows:
    """`strength` is the striker's ST."""
    weapon = striker.weapons[scene.weapon]
    return Blows(
        weapon.label,
        max(weapon.shots + tweak_of(striker, victim, Check.BLOWS, scene).modifier, 0),
        weapon.strength(strength),
        *(tweak_of(striker, victim, check, scene) for check in (Check.MELEE, Check.DAMAGE)),
        *(tweak_of(victim, striker, check, scene) for check in (Check.WOUND, Check.MORALE)),
    )
