"""A counter, as a roster gives it."""

import re
from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any, Self

from warodds.games.nations_at_war.rules.assault import reduced_assault_dice
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.firefight.state import Kind as Kind
from warodds.games.nations_at_war.rules.morale import MORALE, USUAL_MORALE
from warodds.games.nations_at_war.spellings import SPELLINGS, STARTER_ROWS
from warodds.language import all_of, say
from warodds.rosters.units import Clash, Stat
from warodds.rules import D6, Choice, OptionalNumber, Text, Unit, YesNo
from warodds.sheets.notation import HEXES, INCHES

GAME = "nations-at-war"

FIREPOWER = (1, 12)
DIE_NUMBER = (2, 6)
ARMOUR = (0, 8)
RANGE = (1, 30)
ATTACKS = ("ap", "he", "reduced_ap", "reduced_he")
ASSAULTS = ("assault", "reduced_assault")
SUPPORT_STATS = ("armour", "save", "he_firepower", "he_to_hit")
WEAPON_STATS = (
    "ap_range",
    "ap_firepower",
    "ap_to_hit",
    "he_range",
    *SUPPORT_STATS[2:],
    "assault_firepower",
    "assault_to_hit",
)
SMOKE = re.compile("smoke|fum|dym", re.IGNORECASE)
COUNTER_SIDES = {Kind.SOFT: 2, Kind.HARD: 2, Kind.AA: 1}
SHARES_OF_FIRE = {"ap": 0.55, "he": 0.25, "assault": 0.2}
TELLING_RANGE = 5
"""A shorter gun is often out of range."""

USUAL_MOST = {Kind.AA: 3, Kind.AIRCRAFT: 2, Kind.MISSION: 6, Kind.SUPPORT_WEAPON: 2, Kind.SUB_HQ: 1}
USUAL_SMOKE = 3
"""These come as attachments. In an army of a dozen AA units, most would have no aircraft to fire at."""


class Counter(Unit):
    """An AA unit's `ap_` columns hold its blue value, and the `he_` columns of an aircraft or mission hold its attack.

    A mission with no attack is smoke. A support weapon has the attacks that it adds to, and a sub-HQ has no figures.
    """

    game = GAME
    bundled_roster = "white-star-rising"
    bundled_provenance = (
        "White Star Rising counters (Lock 'n Load Publishing), model-read from scans; errata not checked. "
        "The missions are examples."
    )
    spellings = SPELLINGS
    measures = INCHES | HEXES
    starter_rows = STARTER_ROWS
    column_order = (
        *("name", "side", "kind", "points", "move", "morale", "armour", "save"),
        *("ap_range", "ap_firepower", "ap_to_hit", "he_range", "he_firepower", "he_to_hit"),
        *("reduced_ap_firepower", "reduced_ap_to_hit", "reduced_he_firepower", "reduced_he_to_hit"),
        *("assault_firepower", "assault_to_hit", "assault_augmented"),
        *("reduced_assault_firepower", "reduced_assault_to_hit", "recon"),
    )
    forgiven_columns = (tuple(name for name in column_order if "assault" in name), ("recon",))
    stats = (
        *map(Stat, ("move", "morale", "armour")),
        Stat("save", better=-1),
        *map(Stat, ("ap_range", "he_range")),
        *(Stat(f"{attack}_firepower") for attack in ATTACKS + ASSAULTS),
        *(Stat(f"{attack}_to_hit", better=-1) for attack in ATTACKS + ASSAULTS),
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
    he_firepower = OptionalNumber(
        "dice against soft targets, or the attack of an aircraft or mission; no +", *FIREPOWER
    )
    he_to_hit = OptionalNumber("the number to hit soft targets", *DIE_NUMBER)
    reduced_ap_firepower = OptionalNumber("ap_firepower on the reduced side", *FIREPOWER)
    reduced_ap_to_hit = OptionalNumber("ap_to_hit on the reduced side", *DIE_NUMBER)
    reduced_he_firepower = OptionalNumber("he_firepower on the reduced side", *FIREPOWER)
    reduced_he_to_hit = OptionalNumber("he_to_hit on the reduced side", *DIE_NUMBER)
    assault_firepower = OptionalNumber("dice in an assault; a + goes in assault_augmented", *FIREPOWER)
    assault_to_hit = OptionalNumber("the number to hit in an assault", *DIE_NUMBER)
    assault_augmented = YesNo("its assault dice are printed with a +")
    reduced_assault_firepower = OptionalNumber("assault_firepower on the reduced side; blank for one fewer", *FIREPOWER)
    reduced_assault_to_hit = OptionalNumber("assault_to_hit on the reduced side; blank for the same", *DIE_NUMBER)
    recon = YesNo("it is a recon unit")

    def __init__(self, columns: Mapping[str, Any]) -> None:
        super().__init__(columns)
        vars(self)["faction"] = self.side

    @property
    def counter_sides(self) -> int:
        return COUNTER_SIDES.get(self.kind, 0)

    @property
    def is_ground(self) -> bool:
        return self.counter_sides > 0

    @property
    def fighting_worth(self) -> int:
        """The root of the hits that a ground unit deals times the sides of its counter, which each save doubles."""
        dealt = 0.1
        for attack, share in SHARES_OF_FIRE.items():
            need = D6 if (attack, self.kind) == ("ap", Kind.AA) else getattr(self, f"{attack}_to_hit") or D6
            reach = sqrt((getattr(self, f"{attack}_range", TELLING_RANGE) or 0) / TELLING_RANGE)
            dealt += share * reach * (getattr(self, f"{attack}_firepower") or 0) * (D6 + 1 - need) / D6
        saves = (self.armour or 0) * (D6 + 1 - (self.save or D6)) / D6
        return round(120 * sqrt(dealt * self.counter_sides * 2**saves))

    @property
    def is_smoke(self) -> bool:
        return self.kind == Kind.MISSION and not self.he_firepower

    @property
    def is_support(self) -> bool:
        return not self.is_ground

    @property
    def usual_most(self) -> int | None:
        return USUAL_SMOKE if self.is_smoke else USUAL_MOST.get(self.kind)

    def assault_attack(self, *, reduced: bool) -> Attack:
        """It has no dice where the roster gives no assault figures."""
        if not (self.assault_firepower and self.assault_to_hit):
            return Attack(0, DIE_NUMBER[1])
        if not reduced:
            return Attack(self.assault_firepower, self.assault_to_hit)
        firepower = self.reduced_assault_firepower or reduced_assault_dice(self.assault_firepower)
        return Attack(firepower, self.reduced_assault_to_hit or self.assault_to_hit)

    def clashes(self) -> Iterator[Clash]:
        if self.kind is None:
            return
        if self.kind == Kind.MISSION:
            yield from self._mission_clashes()
            return
        if self.kind == Kind.SUB_HQ:
            yield from self._only((), "A sub-HQ has no figures.")
            return
        yield from self._assault_clashes()
        if self.kind == Kind.SUPPORT_WEAPON:
            yield from self._only(WEAPON_STATS, "A support weapon has only the attacks that it adds to.")
            if not any(getattr(self, column) for column in WEAPON_STATS):
                yield Clash("he_firepower", "A support weapon needs an attack. Give its ap_, he_ or assault_ values.")
        else:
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

    def _mission_clashes(self) -> Iterator[Clash]:
        """Smoke must be called so, or a barrage whose figures were forgotten would be played as smoke."""
        attack = "he_firepower", "he_to_hit"
        if self.he_firepower or self.he_to_hit or not SMOKE.search(self.name or ""):
            yield from self.lacking("it is a mission, and not one with smoke in its name and no figures", *attack)
        yield from self._only(attack, "A mission has only he_firepower and he_to_hit.")

    def _only(self, columns: tuple[str, ...], reason: str) -> Iterator[Clash]:
        for column in self.column_order[self.column_order.index("move") :]:
            if column not in columns and getattr(self, column):
                yield Clash(column, f"{reason} Leave this blank.")

    def _assault_clashes(self) -> Iterator[Clash]:
        given = [column for column in self.column_order if "assault" in column and getattr(self, column)]
        if self.kind == Kind.AIRCRAFT:
            for column in given + ["recon"] * self.recon:
                yield Clash(column, "Only a ground unit has this. Leave it blank.")
        elif given:
            yield from self.lacking("it has other assault values", "assault_firepower", "assault_to_hit")

    def _armour_clashes(self) -> Iterator[Clash]:
        if self.kind == Kind.SOFT and self.armour:
            yield Clash("armour", "A soft unit has no armour. Leave it blank, or change the kind.")
        if self.kind != Kind.SOFT:
            yield from self.lacking("it is not a soft unit", "armour", "save")
            if self.armour == 0:
                yield Clash("armour", f"Only a soft unit has no armour. Give 1 to {ARMOUR[1]}, or change the kind.")

    def stat(self, column: str) -> Any:
        if not self.is_ground:
            own = WEAPON_STATS if self.kind == Kind.SUPPORT_WEAPON else SUPPORT_STATS
            return super().stat(column) if column in own else None
        if column == "morale":
            return self.morale or USUAL_MORALE
        return super().stat(column) or (0 if column == "move" else None)

    def might_become(self, changed: Self) -> bool:
        return _reduced_is_better(changed) <= _reduced_is_better(self)

    def why_it_cannot_fight(self) -> str | None:
        if missing := missing_columns(self):
            return say("A firefight needs {columns}, which the roster does not give.", columns=all_of(missing))
        return None

    def caveat_on_price(self) -> str | None:
        if self.is_ground and not self.assault_firepower:
            return say("It has no assault figures, so it neither assaults nor is assaulted on its own.")
        if self.kind == Kind.SUPPORT_WEAPON:
            return say("It needs infantry to carry it, and its price is an average over armies with and without any.")
        return None


def missing_columns(unit: Counter) -> list[str]:
    """What a firefight needs to know of a ground unit, and its roster does not say."""
    if not unit.is_ground:
        return []
    attacks = [attack for attack in ("ap", "he") if getattr(unit, f"{attack}_firepower") and unit.kind != Kind.AA]
    needed = ["move", *(f"reduced_{attack}_firepower" for attack in attacks)]
    return [column for column in needed if getattr(unit, column) is None]


def _reduced_is_better(unit: Counter) -> int:
    """The values in which the reduced side beats the full one, as on no printed counter."""
    columns = unit.columns()
    guns = "ap", "he", "assault"
    pairs: list[Any] = [(columns[f"reduced_{gun}_firepower"], columns[f"{gun}_firepower"]) for gun in guns]
    pairs += [(columns[f"{gun}_to_hit"], columns[f"reduced_{gun}_to_hit"]) for gun in guns]
    return sum(bool(larger and smaller and larger > smaller) for larger, smaller in pairs)
