"""A model's profile, as a roster gives it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from warodds.games.urban_war.armoury.equipment import Kit, Weapon, WeaponName, kit_of
from warodds.games.urban_war.armoury.reading import UrbanWarArmoury
from warodds.games.urban_war.armoury.stats import MEANINGS, listed_stats, weapon_stats, with_weapon_stats
from warodds.games.urban_war.limits import CALIBRE, FIRST_STRIKE, LARGEST_TEMPLATE, MOVE, RANGE, SHOTS, SIZE, STAT
from warodds.games.urban_war.spellings import SPELLINGS, STARTER_ROWS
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
        """A weapon in the row's own columns is left out if it only repeats a listed one."""
        weapons = [each for each in self.listing.weapons if isinstance(each, Weapon)]
        listed = [each.profile for each in (*weapons, *self.base_unit.listing.weapons) if isinstance(each, Weapon)]
        own = [each for each in self._own_weapon() if each.profile not in listed]
        return kit_of([*own, *weapons], special_rules(self.listing.special))

    @property
    def longest_range(self) -> int:
        return self.kit.weapons[0].range

    def _own_weapon(self) -> Iterator[Weapon]:
        names = [each for each in self.base_unit.listing.weapons if isinstance(each, WeaponName)]
        if self.range and self.dam and self.shots and set(names) <= set(self.listing.weapons):
            name, template = names[0].name if names else "", self.template or 0
            yield Weapon(name, self.range, self.dam, self.shots, template, indirect=template > 0)

    def clashes(self) -> Iterator[Clash]:
        if "range" in self.given and self.range is None and (self.dam or self.shots):
            yield Clash("range", "A melee weapon goes in a table of weapons. Give a range, or no dam and no shots.")
        if self.range or self.dam or self.shots or self.template:
            yield from self.lacking("it has a weapon", "range", "dam", "shots")

    def stat(self, column: str) -> Any:
        return (self.template or None) if column == "template" else super().stat(column)

    def played_stats(self) -> dict[str, Any]:
        return super().played_stats() | weapon_stats(self.kit, self.st)

    def with_played_stats(self, values: Mapping[str, Any]) -> Self | None:
        weapons = [each for each in self.listing.weapons if isinstance(each, Weapon)]
        listed = {name: value for name, value in values.items() if name in listed_stats(self.kit, self.st, weapons)}
        own = {name: value for name, value in values.items() if name not in listed}
        unit = super().with_played_stats(own)
        if not (unit and listed):
            return unit
        changed = with_weapon_stats(self.kit, self.st, weapons, listed)
        return None if changed is None else unit.with_listing(replace(self.listing, weapons=changed))

    def without_leadership(self) -> Self | None:
        return type(self)({**self.given, "commander": False}) if self.commander else None
