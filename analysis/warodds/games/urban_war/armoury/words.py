"""The words of an army list's tables, explained for a starter workbook."""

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
        ("test", "command", "Every command test"),
        (
            "test",
            "morale, rally, shock, evade, intercept, break-off, disruption or target-selection",
            "One command test",
        ),
        ("test", "mv, fs, shots or blows", "A stat"),
        ("effect", "save 8+", "For wound: a d10 that reaches this ignores it. Only the best is rolled"),
        ("effect", "wounds 2", "For damage: each pass costs so many"),
        ("effect", "ignores cover", "For cover: no save is allowed"),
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
