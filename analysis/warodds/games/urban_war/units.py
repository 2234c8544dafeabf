"""A model's profile, as a roster gives it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, cast

from warodds.games.urban_war.armoury import UrbanWarArmoury
from warodds.games.urban_war.limits import CALIBRE, FIRST_STRIKE, LARGEST_TEMPLATE, MOVE, RANGE, SHOTS, SIZE, STAT
from warodds.games.urban_war.spellings import SPELLINGS, STARTER_ROWS
from warodds.games.urban_war.weapon_stats import GUN_STATS, MEANINGS, weapon_column
from warodds.games.urban_war.weapons import Arm, Kit, kit_of
from warodds.questions.inputs import Length
from warodds.rosters.special.rules import special_rules
from warodds.rosters.units import Clash, Stat
from warodds.rules import Number, OptionalNumber, Unit, YesNo
from warodds.sheets.notation import HEXES, INCHES

GAME = "urban-war"


class Profile(Unit):
    game = GAME
    bundled_roster = "urban-war-sample"
    bundled_list = "urban-war-army-list"
    armoury = UrbanWarArmoury
    bundled_provenance = "The bundled profiles are illustrative: invented, with guessed points."
    spellings = SPELLINGS
    measures = INCHES | HEXES
    starter_rows = STARTER_ROWS
    derived_stats = MEANINGS
    column_order = (
        *("name", "faction", "points", "as", "sh", "st", "t", "w", "cd", "sz", "mv", "cal", "fs"),
        *("range", "dam", "shots", "template", "commander"),
    )
    stats = (
        *map(Stat, ("as", "sh", "st", "t", "w", "cd")),
        Stat("sz", better=0),
        *map(Stat, ("mv", "cal", "fs")),
        Stat("range", stride=6),
        *map(Stat, ("dam", "shots", "template")),
    )

    as_ = Number("assault", *STAT)
    sh = Number("shooting", *STAT)
    st = Number("strength", *STAT)
    t = Number("toughness", *STAT)
    w = Number("wounds", *STAT)
    cd = Number("command", *STAT)
    sz = Number("size", *SIZE)
    mv = Number("move, in inches", *MOVE)
    cal = Number("calibre", *CALIBRE)
    fs = Number("first strike as printed, which includes calibre", *FIRST_STRIKE)
    range = OptionalNumber("the weapon's range in inches; blank for melee only", *RANGE)
    dam = OptionalNumber("the weapon's strength", *STAT)
    shots = OptionalNumber("the weapon's number of shots", *SHOTS)
    template = Length("the radius of the weapon's template in inches, which makes it indirect fire", LARGEST_TEMPLATE)
    commander = YesNo("whether it is a commander")

    @cached_property
    def kit(self) -> Kit:
        """A weapon in the row's own columns is left out if it only repeats a listed one, or an option replaced it."""
        own, base = (
            [each for each in unit.listing.weapons if isinstance(each, Arm)] for unit in (self, self.base_unit)
        )
        weapons, labels = [each for each in own if not each.is_label], [each for each in base if each.is_label]
        gun = Arm({name: getattr(self, name) for name in GUN_STATS} | {"name": labels[0].name if labels else ""})
        is_kept = self.range and self.dam and self.shots and set(labels) <= set(own)
        if is_kept and gun.profile not in [each.profile for each in (*own, *base)]:
            weapons.insert(0, gun)
        return kit_of(weapons, special_rules(self.listing.special))

    @property
    def longest_range(self) -> int:
        return self.kit.weapons[0].range

    def clashes(self) -> Iterator[Clash]:
        if "range" in self.given and self.range is None and (self.dam or self.shots):
            yield Clash("range", "A melee weapon goes in a table of weapons. Give a range, or no dam and no shots.")
        if self.range or self.dam or self.shots or self.template:
            yield from self.lacking("it has a weapon", "range", "dam", "shots")

    def stat(self, column: str) -> Any:
        return (self.template or None) if column == "template" else super().stat(column)

    def with_played_stats(self, values: Mapping[str, Any]) -> Self | None:
        """A stat that is read from a listed weapon changes the model's own copy of that."""
        own, weapons = dict(values), {each: each for each in self.listing.weapons}
        for name, value in values.items():
            weapon, column = weapon_column(self, name, value or 0)
            if weapon and weapon in weapons:
                changed = cast(Arm, weapons[weapon]).with_stats(column)
                if not changed or changed.is_missile != weapon.is_missile:
                    return None
                weapons[weapon] = changed
                del own[name]
        unit = super().with_played_stats(own)
        return unit and unit.with_listing(replace(self.listing, weapons=tuple(weapons.values())))

    def without_leadership(self) -> Self | None:
        return type(self)({**self.given, "commander": False}) if self.commander else None
