"""What Urban War's army lists add to the general readers of weapons and special rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warodds.games.urban_war.rules.skirmish.state import MOST_EFFECTS
from warodds.games.urban_war.special_rules import UrbanWarTerms
from warodds.games.urban_war.spellings import WEAPONS
from warodds.games.urban_war.weapon_stats import weapon_stats
from warodds.games.urban_war.weapons import Arm
from warodds.rosters.lists.armoury import Outfit
from warodds.rosters.lists.tables import Line
from warodds.rosters.lists.weapons_table import WeaponsTable
from warodds.rosters.special import rulebook
from warodds.rosters.special.armoury import SpecialTable
from warodds.rosters.special.vocabulary import explained

VOCABULARY = (
    ("Units", "weapons", "Rifle, Sabre", "Names from the Weapons sheet"),
    ("Units", "special", "Deadeye, Stealth(2)", "Names from the Special rules sheet, with a number if it takes one"),
    ("Units", "min, max", "A whole number, or nothing", "Models of this unit, with options, in an army that has any"),
    ("Weapons", "range", "1 to 48, or nothing for melee", "A model uses the weapon that is likeliest to kill"),
    ("Weapons", "dam", "1 to 10, ST or ST+2", "Its strength"),
    ("Weapons", "shots", "1 to 8", "Shots, or blows in melee"),
    ("Weapons", "template", "A radius in inches", "It is indirect fire, unless indirect is no"),
    ("Weapons", "indirect", "yes or no", "Indirect fire needs no sight, and its template can be evaded"),
    ("Weapons", "lingering", "yes or no", "Its template stays on the table until the turn ends"),
    ("Weapons", "special", "Piercing(2)", "Rules that hold only for attacks with it"),
    *explained(
        ("who", "friends within 6", "That of other friendly models within so many inches"),
        ("test", "shoot, melee, damage or cover", "The roll to hit, to damage, or to save by cover"),
        ("test", "to hit", "Both shoot and melee"),
        ("test", "command", "Every command test"),
        (
            "test",
            "morale, rally, shock, evade, intercept, break-off, disruption or target-selection",
            "One command test",
        ),
        ("test", "mv, fs, shots or blows", "A stat"),
        ("effect", "save 8+", "For wound: a d10 that reaches this ignores it. Only the best is rolled"),
        ("effect", "wounds 2", "For damage: each pass costs so many"),
        ("effect", "ignores cover", "For cover, or for the bearer's shoot: no save is allowed"),
        ("when", "charging, moved or overwatch", "What the attacker does, whoever bears the rule"),
        ("when", "large target, or target in cover", "SZ 4 or more; cover against this shot"),
    ),
    ("Options", "unit, option", "Trooper, Flamer", "A model takes one option at most: Trooper with Flamer"),
    ("Options", "faction", "The unit's, or nothing", "Needed only where two factions have a unit of that name"),
    ("Options", "points", "A number", "What it adds to the unit's points"),
    ("Options", "replaces", "Rifle", "Weapons that the model gives up"),
    ("Options", "weapons, special", "As for a unit", "What it gains"),
    ("Options", "max", "A whole number, or nothing", "Models in an army that may take it"),
    ("Options", "Any stat's column", "A number with its sign", "What it adds to that stat"),
)


class UrbanWarArmoury(SpecialTable, WeaponsTable):
    """A model needs no listed weapon, since it has its hands, and its row may have a gun."""

    kind, terms, forms, is_needed = Arm, UrbanWarTerms(), (WEAPONS, rulebook.FORM), False

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        super().__init__({"special": (), **lines})
        self._has_weapons = "weapons" in lines

    @classmethod
    def vocabulary(cls) -> Sequence[Sequence[str]]:
        return VOCABULARY

    @classmethod
    def played_stats(cls, unit: Any) -> dict[str, Any]:
        return weapon_stats(unit)

    def weapons(self, line: Line, unit: Any) -> Outfit:
        outfit, label = super().weapons(line, unit), self._label(line, unit)
        return outfit._replace(played=(Arm({"name": label}),)) if label else outfit

    def counts(self, line: Line, column: str, unit: Any) -> Iterator[tuple[str, str, int]]:
        return (each for each in super().counts(line, column, unit) if each[0] != self._label(line, unit))

    def too_much(self, unit: Any) -> str | None:
        if len(unit.kit.effects) > MOST_EFFECTS:
            return f"The rules of a model and its weapons may have {MOST_EFFECTS} rows."
        return super().too_much(unit)

    def _label(self, line: Line, unit: Any) -> str:
        """With no table of weapons, the first name is that of the gun in the row's own columns."""
        has_one = not self._has_weapons and line.table.form.name == "units" and unit.range
        return next(iter(line.names("weapons")), "") if has_one else ""
