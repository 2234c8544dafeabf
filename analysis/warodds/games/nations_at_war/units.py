"""A counter, as a roster gives it."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, Self

from warodds.games.nations_at_war.rules.morale import MORALE, USUAL_MORALE
from warodds.games.nations_at_war.spellings import SPELLINGS, STARTER_ROWS
from warodds.language import all_of, say
from warodds.rosters.sheets.notation import HEXES, INCHES
from warodds.rosters.units import Clash, Stat
from warodds.rules import Choice, OptionalNumber, Text, Unit

GAME = "nations-at-war"

FIREPOWER = (1, 12)
DIE_NUMBER = (2, 6)
ARMOUR = (0, 8)
RANGE = (1, 30)
ATTACKS = ("ap", "he", "reduced_ap", "reduced_he")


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
    spellings = SPELLINGS
    measures = INCHES | HEXES
    starter_rows = STARTER_ROWS
    column_order = (
        *("name", "side", "kind", "points", "move", "morale", "armour", "save"),
        *("ap_range", "ap_firepower", "ap_to_hit", "he_range", "he_firepower", "he_to_hit"),
        *("reduced_ap_firepower", "reduced_ap_to_hit", "reduced_he_firepower", "reduced_he_to_hit"),
    )
    stats = (
        *map(Stat, ("move", "morale", "armour")),
        Stat("save", better=-1),
        *map(Stat, ("ap_range", "he_range")),
        *(Stat(f"{attack}_firepower") for attack in ATTACKS),
        *(Stat(f"{attack}_to_hit", better=-1) for attack in ATTACKS),
    )

    side = Text("the side that it fights for")
    kind = Choice("what sort of unit it is", Kind)
    move = OptionalNumber("movement points", 0, 20)
    morale = OptionalNumber(f"the 2d6 roll at or under which it rallies; blank for {USUAL_MORALE}", *MORALE)
    armour = OptionalNumber("armour dice; blank for a soft unit", *ARMOUR)
    save = OptionalNumber("the number that an armour die needs", *DIE_NUMBER)
    ap_range = OptionalNumber("range in hexes against hard targets", *RANGE)
    ap_firepower = OptionalNumber("dice against hard targets, or an AA unit's blue value; no +", *FIREPOWER)
    ap_to_hit = OptionalNumber("the number to hit hard targets", *DIE_NUMBER)
    he_range = OptionalNumber("range in hexes against soft targets", *RANGE)
    he_firepower = OptionalNumber("dice against soft targets, or an aircraft's attack; no +", *FIREPOWER)
    he_to_hit = OptionalNumber("the number to hit soft targets", *DIE_NUMBER)
    reduced_ap_firepower = OptionalNumber("ap_firepower on the reduced side", *FIREPOWER)
    reduced_ap_to_hit = OptionalNumber("ap_to_hit on the reduced side", *DIE_NUMBER)
    reduced_he_firepower = OptionalNumber("he_firepower on the reduced side", *FIREPOWER)
    reduced_he_to_hit = OptionalNumber("he_to_hit on the reduced side", *DIE_NUMBER)

    def __init__(self, columns: Mapping[str, Any]) -> None:
        super().__init__(columns)
        vars(self)["faction"] = self.side

    def clashes(self) -> Iterator[Clash]:
        if self.kind is None:
            return
        yield from self._armour_clashes()
        if self.kind == Kind.AIRCRAFT:
            yield from self.lacking("it is an aircraft", "he_firepower", "he_to_hit")
            return
        if self.kind == Kind.AA:
            yield from self.lacking("it is an AA unit", "ap_firepower")
        for attack in ATTACKS:
            columns = (f"{attack[-2:]}_range", f"{attack}_firepower", f"{attack}_to_hit")
            if any(getattr(self, column) for column in columns if column.startswith(attack)):
                yield from self.lacking(f"it has other {attack}_ values", *columns)

    def _armour_clashes(self) -> Iterator[Clash]:
        if self.kind == Kind.SOFT and self.armour:
            yield Clash("armour", "A soft unit has no armour. Leave it blank, or change the kind.")
        if self.kind != Kind.SOFT:
            yield from self.lacking("it is not a soft unit", "armour", "save")
            if self.armour == 0:
                yield Clash("armour", f"Only a soft unit has no armour. Give 1 to {ARMOUR[1]}, or change the kind.")

    def stat(self, column: str) -> Any:
        if column == "morale":
            return self.morale or USUAL_MORALE
        return super().stat(column) or (0 if column == "move" else None)

    def might_become(self, changed: Self) -> bool:
        return _reduced_is_better(changed) <= _reduced_is_better(self)

    def why_it_cannot_fight(self) -> str | None:
        if self.kind == Kind.AIRCRAFT:
            return say("An aircraft cannot join a firefight.")
        if missing := missing_columns(self):
            return say("A firefight needs {columns}, which the roster does not give.", columns=all_of(missing))
        return None

    def caveat_on_price(self) -> str | None:
        if self.kind == Kind.AA:
            return say(
                "Priced on ground fire alone: no aircraft take part, so its anti-aircraft work counts for nothing."
            )
        return None


def missing_columns(unit: Counter) -> list[str]:
    """What a firefight needs to know of a ground unit, and its roster does not say."""
    attacks = [attack for attack in ("ap", "he") if getattr(unit, f"{attack}_firepower") and unit.kind != Kind.AA]
    needed = ["move", *(f"reduced_{attack}_firepower" for attack in attacks)]
    return [column for column in needed if getattr(unit, column) is None]


def _reduced_is_better(unit: Counter) -> int:
    """The values in which the reduced side beats the full one, as on no printed counter."""
    columns = unit.columns()
    pairs: list[Any] = [(columns[f"reduced_{gun}_firepower"], columns[f"{gun}_firepower"]) for gun in ("ap", "he")]
    pairs += [(columns[f"{gun}_to_hit"], columns[f"reduced_{gun}_to_hit"]) for gun in ("ap", "he")]
    return sum(bool(larger and smaller and larger > smaller) for larger, smaller in pairs)
