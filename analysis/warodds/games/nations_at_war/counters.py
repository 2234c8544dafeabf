"""A counter, as a roster gives it."""

from enum import IntEnum

from warodds.engine import Choice, OptionalNumber
from warodds.errors import InputError
from warodds.games.nations_at_war.morale import MORALE, USUAL_MORALE
from warodds.games.units import Text, Unit

GAME = "nations-at-war"

FIREPOWER = (1, 12)
DIE_NUMBER = (2, 6)
ARMOUR = (0, 8)
RANGE = (1, 30)


class Kind(IntEnum):
    SOFT = 0
    HARD = 1
    AA = 2
    AIRCRAFT = 3


class Counter(Unit):
    """An AA unit's `ap_` columns hold its blue value, and an aircraft's `he_` columns hold its attack."""

    game = GAME
    bundled_roster = "white-star-rising"
    bundled_provenance = (
        "White Star Rising counters (Lock 'n Load Publishing), model-read from scans; errata not checked."
    )
    column_order = (
        *("name", "side", "kind", "points", "move", "morale", "armour", "save"),
        *("ap_range", "ap_firepower", "ap_to_hit", "he_range", "he_firepower", "he_to_hit"),
        *("reduced_ap_firepower", "reduced_ap_to_hit", "reduced_he_firepower", "reduced_he_to_hit"),
    )

    side = Text("the side that it fights for")
    kind = Choice("what sort of unit it is", Kind)
    move = OptionalNumber("movement points", 0, 20)
    morale = OptionalNumber(f"the 2d6 roll at or under which it rallies; blank for {USUAL_MORALE}", *MORALE)
    armour = OptionalNumber("armour dice; blank for a soft unit", *ARMOUR, aliases=["armor"])
    save = OptionalNumber("the number that an armour die needs", *DIE_NUMBER)
    ap_range = OptionalNumber("range in hexes against hard targets", *RANGE)
    ap_firepower = OptionalNumber("dice against hard targets", *FIREPOWER)
    ap_to_hit = OptionalNumber("the number to hit hard targets", *DIE_NUMBER)
    he_range = OptionalNumber("range in hexes against soft targets", *RANGE)
    he_firepower = OptionalNumber("dice against soft targets", *FIREPOWER)
    he_to_hit = OptionalNumber("the number to hit soft targets", *DIE_NUMBER)
    reduced_ap_firepower = OptionalNumber("ap_firepower on the reduced side", *FIREPOWER)
    reduced_ap_to_hit = OptionalNumber("ap_to_hit on the reduced side", *DIE_NUMBER)
    reduced_he_firepower = OptionalNumber("he_firepower on the reduced side", *FIREPOWER)
    reduced_he_to_hit = OptionalNumber("he_to_hit on the reduced side", *DIE_NUMBER)

    def check(self) -> None:
        self._check_armour()
        if self.kind == Kind.AIRCRAFT:
            self.require("it is an aircraft", "he_firepower", "he_to_hit")
            return
        if self.kind == Kind.AA:
            self.require("it is an AA unit", "ap_firepower")
        for attack in ("ap", "he", "reduced_ap", "reduced_he"):
            columns = (f"{attack[-2:]}_range", f"{attack}_firepower", f"{attack}_to_hit")
            if any(getattr(self, column) for column in columns if column.startswith(attack)):
                self.require(f"it has other {attack}_ values", *columns)

    def _check_armour(self) -> None:
        if self.kind == Kind.SOFT and self.armour:
            raise InputError(f"armour: {self.armour} is not allowed for a soft unit. Leave it blank, or change kind.")
        if self.kind != Kind.SOFT:
            self.require("it is not a soft unit", "armour", "save")
            if not self.armour:
                raise InputError(f"armour: 0 is allowed only for a soft unit. Give 1 to {ARMOUR[1]}, or change kind.")
