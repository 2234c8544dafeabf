"""The table of special rules, in which a unit or a weapon looks up its names."""

import re
from collections.abc import Sequence

from warodds.engine.working import label_number
from warodds.games.urban_war.armoury.effects import SlipError, read_effect
from warodds.games.urban_war.armoury.equipment import SpecialRule
from warodds.rosters.lists.armoury import not_defined
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.sheets import notation
from warodds.rosters.units import Spelling

FORM = Form(
    "special",
    {
        "rule": Spelling("name, special rule, rule name, regola, zasada"),
        "who": Spelling("whose, chi, kto"),
        "test": Spelling("roll, prova"),
        "effect": Spelling("effetto, efekt"),
        "when": Spelling("condition, conditions, quando, kiedy"),
        "text": Spelling("description, wording, testo, opis, tekst"),
    },
    ("rule", "test", "effect"),
)
COLUMNS = ("who", "test", "effect", "when")
X = re.compile(r"(?<![^\W\d])[xX]\b")
WITH_X = re.compile(r"(.+?)(?: ?[(\[] ?x ?[+\"]? ?[)\]]|[ :]+x\+?)", re.IGNORECASE)
WITH_NUMBER = re.compile(r"(.+?)(?: ?[(\[] ?|[ :]+)([+-]?\d{1,3}) ?[+\"]? ?[)\]]?")
TRIED_FOR_X = ("2", "10")


class Rulebook:
    """A rule is played whole or not at all."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._names: dict[str, str] = {}
        self._lines: dict[str, list[Line]] = {}
        self._with_x: set[str] = set()
        key = ""
        for line in lines:
            if typed := line.text("rule"):
                name = match[1] if (match := WITH_X.fullmatch(typed)) else typed
                self._names.setdefault(key := _key(name), name)
                if match or any(X.search(line.text(column)) for column in COLUMNS):
                    self._with_x.add(key)
            else:
                line.fault("rule", "Give the rule's name on each of its rows.")
            self._lines.setdefault(key, []).append(line)
            _check(line)

    def rules_in(self, line: Line) -> tuple[list[SpecialRule], list[str]]:
        """Those that its `special` cell names, and the names that came to nothing."""
        played: dict[int, SpecialRule] = {}
        unplayed = []
        for typed in line.names("special"):
            try:
                rule = self._rule(typed)
                if played.setdefault(rule.effects[0].family, rule) != rule:
                    raise SlipError("", "The rule is there with another number too. Leave one out.")
            except SlipError as slip:
                line.note("special", slip.args[1], typed)
                unplayed.append(typed)
        return list(played.values()), unplayed

    def _rule(self, typed: str) -> SpecialRule:
        key, number = self._parts(typed)
        if (number is not None) != (key in self._with_x):
            form = f"{self._names[key]}{'(2)' * (key in self._with_x)}"
            raise SlipError("", f"The rule takes {'no' if number else 'a'} number, as in {form}. It is not played.")
        lines, name = self._lines[key], self._names[key] + (f"({int(number)})" if number else "")
        if spoilt := [line.number for line in lines if line.spoilt]:
            raise SlipError("", f"It is not played, since row {spoilt[0]} of the special rules cannot be read.")
        labels = {"label": label_number(name), "family": label_number(self._names[key])}
        try:
            effects = [read_effect(_cells(line, number))._replace(row=row, **labels) for row, line in enumerate(lines)]
        except SlipError as slip:
            raise SlipError("", f"It is not played with this number. {slip.args[1]}") from None
        texts = dict.fromkeys(line.text("text") for line in lines)
        text = " ".join(filter(None, texts))
        return SpecialRule(name, tuple(effects), re.sub(r"\bX\b", str(int(number)), text) if number else text)

    def _parts(self, typed: str) -> tuple[str, str | None]:
        """A name that is defined as it stands wins over reading a number in it."""
        match = WITH_NUMBER.fullmatch(typed.replace("\N{MINUS SIGN}", "-"))
        name, number = (match[1], match[2]) if match and _key(typed) not in self._names else (typed, None)
        if _key(name) not in self._names:
            raise SlipError("", not_defined("rule", name, self._names.values(), "--special"))
        if number and number.startswith("-") and typed[-1].isdigit():
            raise SlipError("", f"The - may be a dash or a minus. Write {name}({number[1:]}) or {name}({number}).")
        return _key(name), number


def _key(name: str) -> str:
    return " ".join(re.findall(r"-?\d+|[^\W\d_]+|[+*]", name.casefold())) or name


def _cells(line: Line, number: str | None) -> dict[str, str]:
    cells = {column: X.sub(str(int(number or 0)), line.text(column)) for column in COLUMNS}
    signs = re.sub(rf"^[{re.escape(notation.DASHES)}] ?-", "+", cells["effect"])  # -X, where X is below 0
    return cells | {"effect": re.sub(r"^\+ ?-", "-", signs)}


def _check(line: Line) -> None:
    """A row is at fault if it makes sense with neither a small X nor a large one."""
    line.unread("who", "when")
    slips = []
    for number in TRIED_FOR_X:
        try:
            read_effect(_cells(line, number))
        except SlipError as slip:
            slips.append(slip)
    if len(slips) == len(TRIED_FOR_X) and not line.spoilt:
        line.fault(*slips[0].args)
