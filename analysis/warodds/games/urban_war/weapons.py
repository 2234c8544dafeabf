"""The columns of a weapon, and all that a model carries."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from warodds.engine.working import label_number
from warodds.games.urban_war.limits import LARGEST_TEMPLATE, RANGE, SHOTS, STAT
from warodds.games.urban_war.rules.special import NO_WEAPON, Effect
from warodds.games.urban_war.special_rules import effects_of
from warodds.language import localised, say
from warodds.questions.inputs import Input, Length
from warodds.rosters.special.rules import SpecialRule, special_rules
from warodds.rosters.units import Clash
from warodds.rules import Number, OptionalNumber, Weapon, YesNo
from warodds.sheets import notation

ON_STRENGTH = re.compile(rf"(?:st|str|s|strength) ?(?:([+{re.escape(notation.DASHES)}]) ?(\d))?")


class Damage(Input[dict[str, int]]):
    """`4` or `ST+2`, as a weapon's `dam` and `adds_strength`."""

    allowed = f"a whole number from {STAT[0]} to {STAT[1]}, or ST, or ST with a number such as ST+2"

    def read(self, raw: object) -> dict[str, int]:
        if match := ON_STRENGTH.fullmatch(text := notation.folded(str(raw))):
            return {"dam": int(match[2] or 0) * (1 if match[1] == "+" else -1), "adds_strength": True}
        if text.startswith("+"):  # which may mean either
            raise self.refusal(raw)
        return {"dam": Number("", *STAT).read(notation.typed_number(text, ()))}


class Arm(Weapon):
    """One with nothing but a name is the label of the weapon in a row's own columns."""

    range = Number("its range in inches; blank for melee", 0, RANGE[1], 0)
    damage = Damage("its strength, as typed", required=True)
    dam = Number("its strength, or what it adds to ST", -9, STAT[1], 0)
    shots: Any = OptionalNumber("shots, or blows in melee", *SHOTS, 1)
    template: Any = Length("the radius of its template in inches", LARGEST_TEMPLATE)
    indirect = YesNo("whether it needs no sight; by default, if it has a template")
    adds_strength = YesNo("whether dam goes on top of ST")
    lingering = YesNo("whether its template stays on the table")

    def typed_as(self, column: str, value: float) -> tuple[str, str | float]:
        return ("damage", f"ST{value:+g}" if self.adds_strength else value) if column == "dam" else (column, value)

    def __init__(self, columns: Mapping[str, Any]) -> None:
        super().__init__({**columns.get("damage", {}), **columns})
        self.shots, self.template = self.shots or 1, self.template or 0
        self.indirect = columns.get("indirect", self.template > 0)

    def clashes(self) -> Iterator[Clash]:
        if not self.range and (self.template or self.indirect):
            yield Clash("range", "Give it one: a melee weapon has no template, and is not indirect.")
        if self.lingering and not self.template:
            yield Clash("template", "Give it one: it is a weapon's template that lingers.")
        if self.range and self.given.get("shots", 1) is None:
            yield Clash("shots", f"Give {self.declared['shots'].allowed}, as it has a range.")
        if self.dam < STAT[0] and not (self.adds_strength or self.is_label):
            yield Clash("damage", f"Give {Damage.allowed}.")

    @property
    def is_missile(self) -> bool:
        return self.range > 0

    @property
    def is_label(self) -> bool:
        return "dam" not in self.given

    @property
    def figures(self) -> tuple[object, ...]:
        return () if self.is_label else self.definition

    @property
    def profile(self) -> tuple[float, ...]:
        return self.range, self.dam, self.shots, self.template, self.indirect, self.adds_strength

    @property
    def label(self) -> int:
        return label_number(self.name)

    def strength(self, of_bearer: int) -> int:
        return self.dam + of_bearer * self.adds_strength

    def described(self) -> str:
        dam = f"ST{self.dam:+}".removesuffix("+0") if self.adds_strength else self.dam
        parts = [say("Melee, DAM {dam}, blows {blows}", dam=dam, blows=self.shots)]
        if self.range:
            parts = [say("Range {range}, DAM {dam}, shots {shots}", range=self.range, dam=dam, shots=self.shots)]
        if self.template:
            parts.append(say("template {radius}", radius=localised(str(self.template))))
        if self.name and (self.template or self.indirect):
            parts.append(say("indirect") if self.indirect else say("direct"))
        parts += [say("lingering")] * self.lingering + [each.name for each in self.rules]
        return "" if self.is_label else ", ".join(parts)


BARE_HANDS = Arm({"name": "", "dam": 0, "adds_strength": True})


class Kit(NamedTuple):
    """All that a model carries. Its `guns` come first among its weapons, by whose places its effects know them."""

    weapons: tuple[Arm, ...] = (BARE_HANDS,)
    effects: tuple[Effect, ...] = ()

    @property
    def guns(self) -> list[int]:
        return [place for place, each in enumerate(self.weapons) if each.range]

    @property
    def blades(self) -> list[int]:
        return [place for place, each in enumerate(self.weapons) if not each.range]


def kit_of(weapons: list[Arm], rules: list[SpecialRule]) -> Kit:
    """In an order that no name or typing changes. A rule that the model has counts once, if its weapon has it too."""
    hands = [BARE_HANDS] * all(each.range for each in weapons)
    ordered = sorted([*weapons, *hands], key=lambda each: (-each.range, each.figures))
    held = [(NO_WEAPON, rule) for rule in sorted(rules, key=lambda each: each.figures)]
    held += [
        (place, rule) for place, each in enumerate(ordered) for rule in special_rules(each.rules) if rule not in rules
    ]
    return Kit(tuple(ordered), tuple(each._replace(weapon=place) for place, rule in held for each in effects_of(rule)))
