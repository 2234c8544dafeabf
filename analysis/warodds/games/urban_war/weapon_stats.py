"""A model's weapons as a few stats, for a points formula: those of its main gun and its main melee weapon."""

from collections.abc import Mapping
from typing import Any

from warodds.games.urban_war.weapons import Arm

GUN_STATS = ("range", "dam", "shots", "template")
MEANINGS = {
    "direct_template": "is for a main gun whose template is not indirect",
    "extra_guns": "counts the guns besides the main one, which has the most range x dam x shots, doubled by a template",
    "melee_bonus": "is what the melee weapon with the most strength x blows adds to ST",
    "extra_blows": "counts the blows of the melee weapon after the first",
}


def weapon_stats(unit: Any) -> dict[str, float | None]:
    """Whatever is as for a bare profile is None."""
    gun, blade = _main_weapons(unit)
    stats = {
        **{name: getattr(gun, name, 0) for name in GUN_STATS},
        "direct_template": bool(gun and gun.template and not gun.indirect),
        "extra_guns": max(len(unit.kit.guns) - 1, 0),
        "melee_bonus": blade.strength(unit.st) - unit.st,
        "extra_blows": blade.shots - 1,
    }
    return {name: value or None for name, value in stats.items()}


def weapon_column(unit: Any, name: str, value: float) -> tuple[Arm | None, Mapping[str, float]]:
    """The weapon that a stat is read from, if any, and the column that would give the stat that value."""
    gun, blade = _main_weapons(unit)
    if name == "melee_bonus":
        return blade, {"dam": int(value) + unit.st * (not blade.adds_strength)}
    if name == "extra_blows":
        return blade, {"shots": int(value) + 1}
    return gun if name in GUN_STATS else None, {name: value if name == "template" else int(value)}


def _main_weapons(unit: Any) -> tuple[Arm | None, Arm]:
    def weight(weapon: Arm) -> float:
        return (weapon.range or 1) * weapon.strength(unit.st) * int(weapon.shots) * (2 if weapon.template else 1)

    guns, blades = ([unit.kit.weapons[place] for place in places] for places in (unit.kit.guns, unit.kit.blades))
    return max(guns, key=weight, default=None), max(blades, key=weight)
