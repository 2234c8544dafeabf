"""A model's profile, as a roster gives it."""

from collections.abc import Iterator
from typing import Any, Self

from warodds.games.urban_war.spellings import SPELLINGS, STARTER_ROWS
from warodds.language import say
from warodds.questions.inputs import Length
from warodds.rosters.sheets.notation import HEXES, INCHES
from warodds.rosters.units import Clash, Stat
from warodds.rules import Number, OptionalNumber, Unit, YesNo

GAME = "urban-war"

STAT = (1, 10)
SIZE = (1, 6)
MOVE = (1, 20)
CALIBRE = (0, 5)
FIRST_STRIKE = (-5, 10)
SHOTS = (1, 8)
RANGE = (1, 48)


class Profile(Unit):
    game = GAME
    bundled_roster = "urban-war-sample"
    bundled_provenance = "The bundled profiles are illustrative: invented, with guessed points."
    spellings = SPELLINGS
    measures = INCHES | HEXES
    starter_rows = STARTER_ROWS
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
    template = Length("the radius of the weapon's template in inches, which makes it indirect fire", 12)
    commander = YesNo("whether it is a commander")

    def clashes(self) -> Iterator[Clash]:
        if self.range or self.dam or self.shots or self.template:
            yield from self.lacking("it has a weapon", "range", "dam", "shots")

    def stat(self, column: str) -> Any:
        return (self.template or None) if column == "template" else super().stat(column)

    def caveat_on_price(self) -> str | None:
        if self.commander:
            return say("Priced in an army of commanders, which leaves out what one does for other units.")
        return None

    def without_leadership(self) -> Self | None:
        return type(self)({**self.given, "commander": False}) if self.commander else None
