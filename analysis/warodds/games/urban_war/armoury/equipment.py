"""Weapons as they were understood, and all that a model carries."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from warodds.engine.working import label_number
from warodds.games.urban_war.armoury.terms import effects_of
from warodds.games.urban_war.rules.special import NO_WEAPON, Effect
from warodds.language import localised, say
from warodds.rosters.listing import Equipment
from warodds.rosters.special.rules import SpecialRule


@dataclass(frozen=True)
class Weapon(Equipment):
    """A `range` of 0 is for melee, where `shots` are blows. If it `adds_strength`, `damage` goes on top of ST."""

    name: str
    range: int
    damage: int
    shots: int
    template: float = 0
    indirect: bool = False
    adds_strength: bool = False
    rules: tuple[SpecialRule, ...] = ()
    lingering: bool = False

    @property
    def figures(self) -> tuple[object, ...]:
        return *self.profile, tuple(each.figures for each in self.rules), self.lingering

    @property
    def profile(self) -> tuple[float, ...]:
        return self.range, self.damage, self.shots, self.template, self.indirect, self.adds_strength

    @property
    def label(self) -> int:
        return label_number(self.name)

    def strength(self, of_bearer: int) -> int:
        return self.damage + of_bearer * self.adds_strength

    def without(self, rule: Equipment) -> "Weapon":
        return replace(self, rules=tuple(each for each in self.rules if each != rule))

    def described(self) -> str:
        dam = f"ST{self.damage:+}".removesuffix("+0") if self.adds_strength else self.damage
        parts = [say("Melee, DAM {dam}, blows {blows}", dam=dam, blows=self.shots)]
        if self.range:
            parts = [say("Range {range}, DAM {dam}, shots {shots}", range=self.range, dam=dam, shots=self.shots)]
        if self.template:
            parts.append(say("template {radius}", radius=localised(str(self.template))))
        if self.name and (self.template or self.indirect):
            parts.append(say("indirect") if self.indirect else say("direct"))
        if self.lingering:
            parts.append(say("lingering"))
        return ", ".join([*parts, *(each.name for each in self.rules)])


BARE_HANDS = Weapon("", 0, 0, 1, adds_strength=True)


@dataclass(frozen=True)
class WeaponName(Equipment):
    """In a list with no table of weapons, the name of the one in the row's own columns."""

    name: str

    @property
    def figures(self) -> tuple[object, ...]:
        return ()

    def described(self) -> str:
        return ""


class Kit(NamedTuple):
    """All that a model carries. Its `guns` come first among its weapons, by whose places its effects know them."""

    weapons: tuple[Weapon, ...] = (BARE_HANDS,)
    effects: tuple[Effect, ...] = ()

    @property
    def guns(self) -> list[int]:
        return [place for place, each in enumerate(self.weapons) if each.range]

    @property
    def blades(self) -> list[int]:
        return [place for place, each in enumerate(self.weapons) if not each.range]


def kit_of(weapons: list[Weapon], rules: list[SpecialRule]) -> Kit:
    """In an order that no name or typing changes. A rule that the model has counts once, if its weapon has it too."""
    hands = [BARE_HANDS] * all(each.range for each in weapons)
    ordered = sorted([*weapons, *hands], key=lambda each: (-each.range, each.figures))
    borne = [(NO_WEAPON, rule) for rule in sorted(rules, key=lambda each: each.figures)]
    borne += [(place, rule) for place, each in enumerate(ordered) for rule in each.rules if rule not in rules]
    return Kit(tuple(ordered), tuple(each._replace(weapon=place) for place, rule in borne for each in effects_of(rule)))
