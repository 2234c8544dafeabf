"""A model's weapons as a few stats, for a points formula: those of its main gun and its main melee weapon."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from warodds.games.urban_war.armoury.equipment import BARE_HANDS, Kit, Weapon
from warodds.games.urban_war.limits import LARGEST_TEMPLATE, RANGE, SHOTS, STAT

GUN_STATS = ("range", "dam", "shots", "template")
MELEE_STATS = ("melee_bonus", "extra_blows")
MEANINGS = {
    "direct_template": "is for a main gun whose template is not indirect",
    "extra_guns": "counts the guns besides the main one, which has the most range x dam x shots, doubled by a template",
    "melee_bonus": "is what the melee weapon with the most strength x blows adds to ST",
    "extra_blows": "counts the blows of the melee weapon after the first",
}


def weapon_stats(kit: Kit, strength: int) -> dict[str, float | None]:
    """Whatever is as for a bare profile is None."""
    gun, blade = _main_weapons(kit, strength)
    figures = (gun.range, gun.damage, gun.shots, gun.template) if gun else (0, 0, 0, 0)
    stats = {
        **dict(zip(GUN_STATS, figures, strict=True)),
        "direct_template": bool(gun and gun.template and not gun.indirect),
        "extra_guns": max(len(kit.guns) - 1, 0),
        **dict(zip(MELEE_STATS, (blade.strength(strength) - strength, blade.shots - 1), strict=True)),
    }
    return {name: value or None for name, value in stats.items()}


def listed_stats(kit: Kit, strength: int, listed: Sequence[Weapon]) -> tuple[str, ...]:
    """Those that come from `listed` weapons, and not from the row's own columns."""
    gun, blade = _main_weapons(kit, strength)
    return GUN_STATS * (gun in listed) + MELEE_STATS * (blade in listed)


def with_weapon_stats(
    kit: Kit, strength: int, listed: Sequence[Weapon], values: Mapping[str, Any]
) -> tuple[Weapon, ...] | None:
    """The `listed` weapons with the main ones changed, or None if the game has no such weapons."""
    (gun, blade), stats = _main_weapons(kit, strength), weapon_stats(kit, strength) | dict(values)
    reach, damage, shots, template, bonus, blows = (stats[name] or 0 for name in GUN_STATS + MELEE_STATS)
    changed = {blade: replace(blade, damage=int(bonus), adds_strength=True, shots=int(blows) + 1)}
    limits = [(strength + bonus, STAT), (blows + 1, SHOTS)]
    if gun:
        indirect = gun.indirect or bool(template and not gun.template)  # as for a template in the row's own columns
        changed[gun] = Weapon(
            gun.name,
            int(reach),
            int(damage),
            int(shots),
            template,
            indirect,
            False,
            gun.rules,
            gun.lingering and template > 0,
        )
        limits += [(reach, RANGE), (damage, STAT), (shots, SHOTS), (template, (0, LARGEST_TEMPLATE))]
    is_legal = all(least <= value <= most for value, (least, most) in limits)
    return tuple(changed.get(each, each) for each in listed) if is_legal else None


def _main_weapons(kit: Kit, strength: int) -> tuple[Weapon | None, Weapon]:
    def weight(weapon: Weapon) -> float:
        return (weapon.range or 1) * weapon.strength(strength) * weapon.shots * (2 if weapon.template else 1)

    guns, blades = ([kit.weapons[place] for place in places] for places in (kit.guns, kit.blades))
    return max(guns, key=weight, default=None), max(blades, key=weight, default=BARE_HANDS)
