"""The words of the table of special rules, explained for a starter workbook."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from warodds.errors import listed
from warodds.rosters.special.reading import read_row
from warodds.rosters.special.rows import ATTACKER, Kind
from warodds.rosters.special.terms import SlipError, Terms

SHEET = "Special rules"
NAMES = (
    ("rule", "Deadeye, or Stealth(X)", "One row for each effect. X is the number given with it"),
    ("who", "self", "The bearer's own test or stat"),
    ("who", "enemy", "That of a model that attacks the bearer, or that the bearer attacks"),
)
EFFECTS = (
    ("test", "wound", "Each wound that is about to be lost"),
    ("effect", "A number with its sign", "It is added to the roll or the stat"),
    ("effect", "reroll, or reroll 1s", "A failure, or each 1, is rolled once more"),
    ("effect", "pass or fail", "No dice are rolled. Where both hold, it fails"),
)
CONDITIONS = (
    ("when", "Nothing, or conditions joined by and", "Each may follow not: shooting and not moved"),
    ("when", "shooting or melee", "The kind of attack"),
    ("when", "within 12, or beyond 12", "Inches between attacker and target. Exactly 12 is within"),
)
TEXT = ("text", "Anything", "Your own wording, for cards")
COLUMNS = ("rule", "who", "test", "effect", "when")


def explained(*own: tuple[str, str, str]) -> list[tuple[str, ...]]:
    """The words that every game has and a game's `own`, by column, each under the sheet's name."""
    order = (*COLUMNS, "text")
    return [
        (SHEET, *row)
        for row in sorted([*NAMES, *EFFECTS, *CONDITIONS, *own, TEXT], key=lambda row: order.index(row[0]))
    ]


def vocabulary_for(terms: Terms) -> list[tuple[str, ...]]:
    """In a designer's game."""
    rolls, stats = (
        [name for name, (first, *_) in terms.subjects.items() if first.kind in kinds]
        for kinds in ([Kind.ROLL], [Kind.STAT, Kind.WEAPON_STAT])
    )
    die = next(each.sides for each in terms.subjects["wound"] if each.kind == Kind.WOUND)
    others = [each for each in terms.conditions if each not in ("shooting", "melee")]
    own = [
        ("who", "friends within 6", "On a table: that of each other friend within so many inches"),
        ("test", listed(rolls), "A roll, by its label in the game's rules"),
        ("test", listed(stats), "A stat of the unit or of its weapon"),
        ("effect", "set 2", "For a stat: it is that number, whatever else is added"),
        ("effect", f"reroll {die}s", "Each natural highest face is rolled once more"),
        ("effect", f"1 more on {die}, or 1 fewer on 1", "Each such natural face adds successes, or takes them away"),
        ("effect", f"save {die - 1}+", f"For wound: a d{die} that reaches this ignores it. Only the best is rolled"),
        ("effect", "wounds 2", "For wound, or for a roll of the attacker's: each counts as so many"),
        ("effect", "ignores Regeneration", "That rule does nothing to this test"),
        ("effect", "ignores cover" * terms.has_starts, "The target has none"),
        ("effect", "ignores difficult ground", "For a move, on a table: it is not slowed"),
        ("when", listed(others), "What the attack is like, whoever bears the rule"),
        ("when", "from within 9, or from beyond 9" * terms.has_starts, "A shot's distance, or where a charge began"),
        ("when", "target STAT 3+, or attacker STAT 3 or less", "Any stat of either unit. A keyword needs no number"),
    ]
    return explained(*(row for row in own if row[1]))


def starter_rules_for(terms: Terms) -> Sequence[Mapping[str, str]]:
    """Two rules, or only the second if the game has no roll that can be rerolled."""
    rolls = [
        name for name, (first, *_) in terms.subjects.items() if first.kind == Kind.ROLL and first.owners == ATTACKER
    ]
    die = next(each.sides for each in terms.subjects["wound"] if each.kind == Kind.WOUND)
    rows = []
    for cells in (dict(zip(COLUMNS, ("Keen", "self", name, "reroll 1s", ""), strict=True)) for name in rolls):
        with suppress(SlipError):
            read_row(cells, terms)
            rows.append(cells)
    return [*rows[:1], dict(zip(COLUMNS, ("Hardy", "self", "wound", f"save {die}+", ""), strict=True))]
