"""The words of the table of special rules, and what each stands for."""

from functools import reduce
from operator import or_

from warodds.games.urban_war.rules import special
from warodds.games.urban_war.rules.special import Check, Luck
from warodds.questions.inputs import label_of

COMMAND = reduce(
    or_,
    (Check.MORALE, Check.RALLY, Check.SHOCK, Check.EVADE, Check.INTERCEPT, Check.BREAK_OFF, Check.DISRUPTION),
    Check.TARGET_SELECTION.value,
)
STATS = Check.MV | Check.FS | Check.SHOTS | Check.BLOWS
TESTS = {label_of(each).replace("-", " "): each.value for each in Check} | {"command": COMMAND}
LUCKS = {"reroll": Luck.REROLL, "reroll 1s": Luck.REROLL_ONES, "pass": Luck.PASS, "fail": Luck.FAIL}
CONDITIONS = {
    "shooting": special.SHOOTING,
    "melee": special.IN_MELEE,
    "charging": special.CHARGING,
    "moved": special.MOVED,
    "overwatch": special.OVERWATCH,
    "large target": special.LARGE_TARGET,
    "target in cover": special.TARGET_IN_COVER,
}

VOCABULARY = (
    ("Sheet", "Column", "What to type", "Meaning"),
    ("Units", "weapons", "Rifle, Sabre", "Names from the Weapons sheet"),
    ("Units", "special", "Deadeye, Stealth(2)", "Names from the Special rules sheet, with a number if it takes one"),
    ("Units", "min, max", "A whole number, or nothing", "Models of this unit, with options, in an army that has any"),
    ("Weapons", "range", "1 to 48, or nothing for melee", "A model uses the weapon that is likeliest to kill"),
    ("Weapons", "dam", "1 to 10, ST or ST+2", "Its strength"),
    ("Weapons", "shots", "1 to 8", "Shots, or blows in melee"),
    ("Weapons", "template", "A radius in inches", "It is indirect fire, unless indirect is no"),
    ("Weapons", "indirect", "yes or no", "Indirect fire needs no sight, and its template can be evaded"),
    ("Weapons", "special", "Piercing(2)", "Rules that hold only for attacks with it"),
    ("Special rules", "rule", "Deadeye, or Stealth(X)", "One row for each effect. X is the number given with it"),
    ("Special rules", "who", "self", "The bearer's own test or stat"),
    ("Special rules", "who", "enemy", "That of a model that attacks the bearer, or that the bearer attacks"),
    ("Special rules", "who", "friends within 6", "That of other friendly models within so many inches"),
    ("Special rules", "test", "shoot, melee, damage or cover", "The roll to hit, to damage, or to save by cover"),
    ("Special rules", "test", "command", "Every command test"),
    (
        *("Special rules", "test", "morale, rally, shock, evade, intercept, break-off, disruption or target-selection"),
        "One command test",
    ),
    ("Special rules", "test", "wound", "Each wound that is about to be lost"),
    ("Special rules", "test", "mv, fs, shots or blows", "A stat"),
    ("Special rules", "effect", "A number with its sign", "It is added to the roll or the stat"),
    ("Special rules", "effect", "reroll, or reroll 1s", "A failure, or each 1, is rolled once more"),
    ("Special rules", "effect", "pass or fail", "No dice are rolled. Where both hold, it fails"),
    ("Special rules", "effect", "save 8+", "For wound: a d10 that reaches this ignores it. Only the best is rolled"),
    ("Special rules", "effect", "wounds 2", "For damage: each pass costs so many"),
    ("Special rules", "when", "Nothing, or conditions joined by and", "Each may follow not: shooting and not moved"),
    ("Special rules", "when", "shooting or melee", "The kind of attack"),
    ("Special rules", "when", "charging, moved or overwatch", "What the attacker does, whoever bears the rule"),
    ("Special rules", "when", "within 12, or beyond 12", "Inches between attacker and target. Exactly 12 is within"),
    ("Special rules", "when", "large target, or target in cover", "SZ 4 or more; cover against this shot"),
    ("Special rules", "text", "Anything", "Your own wording, for cards"),
    ("Options", "unit, option", "Trooper, Flamer", "A model takes one option at most: Trooper with Flamer"),
    ("Options", "faction", "The unit's, or nothing", "Needed only where two factions have a unit of that name"),
    ("Options", "points", "A number", "What it adds to the unit's points"),
    ("Options", "replaces", "Rifle", "Weapons that the model gives up"),
    ("Options", "weapons, special", "As for a unit", "What it gains"),
    ("Options", "max", "A whole number, or nothing", "Models in an army that may take it"),
    ("Options", "Any stat's column", "A number with its sign", "What it adds to that stat"),
)
