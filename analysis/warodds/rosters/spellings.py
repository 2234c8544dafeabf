"""How people write a column and its values. A designer's columns get their spellings from what the class says."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from warodds.questions.inputs import Bounded, Input, OptionalNumber
from warodds.sheets import notation

NONE = "none"
MELEE = (
    "melee, contact, base contact, touch, close combat, hand to hand, cc, mischia, corpo a corpo, wrecz, walka wrecz"
)
RANGE = re.compile(r"\b(range|reach|rng|melee|gittata|portata|zasieg)\b")
DISTANCE = re.compile(rf"{RANGE.pattern}|\b(mov|speed|distan|radius|charge|march|run\b|far\b|sight|ruch)")
RULERS = {"inches", "centimetres"}
STANDS_FOR = re.compile(r"(?<![\w-])(-?\d+) (?:for|means|is) ([^\W\d]+)(?= *(?:$|[,;.)])|(?<= no) )")
MEASURE_WORDS = {
    "inches": r"inch(es)?|pollici|cal(i|ach)",
    "centimetres": r"cm|cent[iy]met\w+",
    "millimetres": r"mm|mill?imet\w+",
    "hexes": r"hexes|esagoni|heks(y|ow|ach)",
    "squares": r"squares|spaces",
}
MEASURE = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in MEASURE_WORDS.items()))


class Spelling(NamedTuple):
    """How people write a column: its other headings, what may follow its number, and other words for its values.

    `guesses` are headings that often mean something else. One is tried only if the column would be absent.
    """

    headings: str
    units: Collection[str] = ()
    values: Mapping[str, str] = {}
    guesses: str = ""

    @property
    def meanings(self) -> dict[str, str]:
        return {word.strip(): label for label, others in self.values.items() for word in others.split(",")}

    @property
    def measures(self) -> list[str]:
        return [name for name, units in notation.MEASURES.items() if not units.isdisjoint(self.units)]

    @property
    def is_price(self) -> bool:
        return self.units == notation.POINTS


SIDE_HEADINGS = "faction, side, army, nation, fazione, schieramento, esercito, nazione, frakcja, strona, armia, nacja"
COMMON_SPELLINGS = {
    "faction": Spelling(SIDE_HEADINGS),
    "name": Spelling(
        "unit, unit name, model, counter, nome, unita, modello, pedina, nazwa, jednostka, nazwa jednostki, zeton",
        guesses="model name, card name, fighter name, character name, ship name, units, fighter, warrior, character, "
        "miniature, figure, profile, card, ship, vehicle, squad, regiment, troop, troops, title, troop type, "
        "unit type, type, class, truppa, tipo, oddzial, typ",
    ),
    "points": Spelling(
        "pts, pt, cost, points cost, point cost, price, punti, costo, punkty, pkt, koszt",
        notation.POINTS,
        guesses="points value, point value, unit cost, base cost, base points, points per model, pts per model, "
        "cost per model, points model, pts model, ppm, points each, value, gold, credits, "
        "valore, prezzo, cena, wartosc",
    ),
}


def usual_spellings(columns: Sequence[Input[Any]]) -> dict[str, Spelling]:
    """Each column's aliases, and `4+` or `6"` for a number.

    A column is measured as its meaning says. A distance that says nothing is measured as the others are, if they
    agree on inches or on centimetres.
    """
    stated = {each.name: _measure_of(each) for each in columns if isinstance(each, Bounded)}
    rulers = RULERS.intersection(stated.values())
    usual = rulers.pop() if len(rulers) == 1 else ""
    spellings = {}
    for each in columns:
        measure = stated.get(each.name) or (usual if DISTANCE.search(_about(each)) else "")
        units = notation.MEASURES.get(measure, notation.LENGTHS) | notation.OR_MORE
        values: dict[str, str] = {}
        for label, words in _words_for_numbers(each) if isinstance(each, Bounded) else ():
            values[label] = f"{values[label]}, {words}" if label in values else words
        spellings[each.name] = Spelling(",".join([each.name, *each.aliases]), units, values)
    for each in (each for each in columns if each.name in COMMON_SPELLINGS):
        common = COMMON_SPELLINGS[each.name]
        spellings[each.name] = common._replace(headings=",".join([*each.aliases, common.headings]))
    return spellings


def _about(column: Input[Any]) -> str:
    return notation.words(" ".join([column.name, *column.aliases, column.meaning]))


def _measure_of(column: Input[Any]) -> str:
    found = MEASURE.search(_about(column))
    return str(found.lastgroup) if found else ""


def _words_for_numbers(column: Bounded[Any]) -> Iterator[tuple[str, str]]:
    """A range may be `Melee`. A meaning may give a number a word, as in `save; 7 for none`, and then that wins."""
    if RANGE.search(_about(column)):
        if isinstance(column, OptionalNumber):
            yield NONE, MELEE
        elif 0 <= column.lowest <= 1:
            yield str(column.default if column.default in (0, 1) else column.lowest), MELEE
            if column.lowest:
                yield "1", NONE
    for number, word in STANDS_FOR.findall(notation.folded(column.meaning)):
        if column.lowest <= int(number) <= column.highest:
            yield number, {"no": NONE, "melee": MELEE}.get(word, word)
