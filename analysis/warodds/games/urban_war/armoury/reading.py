"""The table of weapons, and what a row of units or options takes from it and from the special rules."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from warodds.games.urban_war.armoury.equipment import Weapon, WeaponName
from warodds.games.urban_war.armoury.terms import UrbanWarTerms
from warodds.games.urban_war.armoury.words import VOCABULARY
from warodds.games.urban_war.limits import LARGEST_TEMPLATE, RANGE, SHOTS, STAT
from warodds.games.urban_war.rules.skirmish.state import MOST_EFFECTS, MOST_WEAPONS
from warodds.games.urban_war.spellings import SPELLINGS
from warodds.questions.inputs import Length
from warodds.rosters.lists.armoury import Armoury, Glossary, Outfit
from warodds.rosters.lists.options import OPTION, SPECIAL
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.special import rulebook
from warodds.rosters.special.rules import special_rules
from warodds.rosters.spellings import Spelling
from warodds.rules import OptionalNumber, YesNo
from warodds.sheets import notation

WEAPONS = Form(
    "weapons",
    {
        "name": Spelling("weapon, weapon name, nome, arma, nazwa, bron"),
        **{name: SPELLINGS[name] for name in ("range", "dam", "template")},
        "shots": Spelling(f"{SPELLINGS['shots'].headings}, blows, attacks, shots or blows, shots blows"),
        "indirect": Spelling("indirect fire, indiretto, posredni"),
        "lingering": Spelling("lingering weapon, lingers, persistente, dlugotrwala"),
        "special": SPECIAL,
        **{name: SPELLINGS[name] for name in ("sh", "cd")},
        "option": OPTION,
    },
    required=("name", "dam"),
    foreign=("sh", "cd", "option"),
)
REACH, DAMAGE, COUNT = OptionalNumber("", 0, RANGE[1]), OptionalNumber("", *STAT), OptionalNumber("", *SHOTS)
TEMPLATE, INDIRECT = Length("", LARGEST_TEMPLATE), YesNo("")
ON_STRENGTH = re.compile(rf"(?:st|str|s|strength) ?(?:([+{re.escape(notation.DASHES)}]) ?(\d))?")


class UrbanWarArmoury(Armoury):
    forms = (WEAPONS, rulebook.FORM)

    def __init__(self, lines: Mapping[str, Sequence[Line]]) -> None:
        self._rulebook = rulebook.Rulebook(lines.get("special", ()), UrbanWarTerms())
        self._has_weapons = "weapons" in lines
        self._outfits: dict[str, Outfit] = {}
        names: dict[str, str] = {}
        for line in lines.get("weapons", ()):
            key = line.text("name").casefold()
            outfit = self._outfit(line, name := names.setdefault(key, line.text("name")))
            if not name or self._outfits.get(key, outfit) != outfit:
                line.fault("name", "Give it a name that no other weapon has.")
                outfit = Outfit((), (name,))
            elif key in self._outfits:
                line.note("name", rulebook.REPEATED)
            self._outfits[key] = outfit
        self._glossary = Glossary("weapon", names.values(), "--weapons")

    @classmethod
    def vocabulary(cls) -> Sequence[Sequence[str]]:
        return VOCABULARY

    def weapons(self, line: Line, unit: Any) -> Outfit:
        names = list({name.casefold(): name for name in line.names("weapons")}.values())
        is_label = not self._has_weapons and line.table.form.name == "units" and unit.range is not None
        outfits = [Outfit((WeaponName(names.pop(0)),))] if is_label and names else []
        outfits += [self._named(line, name) for name in names]
        return Outfit(sum((each.played for each in outfits), ()), sum((each.unplayed for each in outfits), ()))

    def special(self, line: Line, unit: Any) -> Outfit:
        return self._rulebook.special_in(line)

    def too_much(self, unit: Any) -> str | None:
        if len(unit.listing.weapons) > MOST_WEAPONS:
            return f"A model may have {MOST_WEAPONS} weapons."
        if len(unit.kit.effects) > MOST_EFFECTS:
            return f"The rules of a model and its weapons may have {MOST_EFFECTS} rows."
        return None

    def _named(self, line: Line, name: str) -> Outfit:
        outfit = self._outfits.get(name.casefold(), Outfit((), (name,)))
        if name.casefold() not in self._outfits:
            line.note("weapons", self._glossary.not_defined(name), name)
        return outfit

    def _outfit(self, line: Line, name: str) -> Outfit:
        unread = tuple(f"{each} of {name}" for each in line.unread("range"))
        reach = 0 if notation.words(line.text("range")) == "melee" else line.value("range", REACH) or 0
        (damage, adds_strength), shots = _damage(line), line.value("shots", COUNT) or 1
        template, indirect = line.value("template", TEMPLATE) or 0, line.value("indirect", INDIRECT)
        if (template or indirect) and not reach and not line.spoilt:
            line.fault("range", "Give it one: a melee weapon has no template, and is not indirect.")
        lingering = bool(line.value("lingering", INDIRECT))
        if lingering and not template and not line.spoilt:
            line.fault("template", "Give it one: it is a weapon's template that lingers.")
        if reach and line.is_none("shots"):
            line.fault("shots", f"Give {COUNT.allowed}, as it has a range.")
        special = self._rulebook.on_a_weapon(line, self._rulebook.special_in(line), is_missile=reach > 0)
        rules, unplayed = tuple(special_rules(special.played)), special.unplayed
        if line.spoilt:
            return Outfit((), (name,))
        indirect = template > 0 if indirect is None else indirect
        return Outfit(
            (Weapon(name, reach, damage, shots, template, indirect, adds_strength, rules, lingering),),
            unplayed + unread,
        )


def _damage(line: Line) -> tuple[int, bool]:
    """The number, and whether it goes on top of ST."""
    text = notation.folded(line.term("dam"))
    if match := ON_STRENGTH.fullmatch(text):
        return int(match[2] or 0) * (1 if match[1] == "+" else -1), True
    if not line.spoilt and (text.startswith("+") or notation.typed_number(text, notation.OR_MORE) is None):
        line.fault("dam", f"Give {DAMAGE.allowed}, or ST, or ST with a number such as ST+2.")
    return (0 if line.spoilt else line.value("dam", DAMAGE)), False
