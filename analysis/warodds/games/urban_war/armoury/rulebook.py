"""The table of special rules, in which a unit or a weapon looks up its names."""

import re
from collections import defaultdict
from collections.abc import Sequence

from warodds.engine.working import label_number
from warodds.games.urban_war.armoury.effects import SlipError, read_effect
from warodds.games.urban_war.armoury.equipment import SpecialRule
from warodds.games.urban_war.rules.special import Effect
from warodds.rosters.lists.armoury import Glossary
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.spellings import Spelling
from warodds.sheets import notation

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
REPEATED = "It repeats an earlier row, and counts once."
LETTER = r"[^\W\d_]"
LAYOUT = re.compile(rf"[.:()\[\]\"“”_]|(?<={LETTER}) ?[{re.escape(notation.DASHES)}] ?(?={LETTER})")
"""It never tells two names apart. Any other mark does, as in `Keen` and `Keen†`."""
PUNCTUATION = re.compile(r"[!?'/&,;]")
"""A unit may leave it out of a name, if only one rule can be meant."""


class Rulebook:
    """A rule is played whole or not at all."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._names: dict[str, str] = {}
        self._lines: dict[str, list[Line]] = {}
        self._with_x: set[str] = set()
        key, stated = "", set[tuple[str, tuple[Effect | None, ...]]]()
        for line in lines:
            if typed := line.text("rule"):
                name = match[1] if (match := WITH_X.fullmatch(typed)) else typed
                self._names.setdefault(key := _key(name), name)
                if match or any(X.search(line.term(column)) for column in COLUMNS):
                    self._with_x.add(key)
            else:
                line.fault("rule", "Give the rule's name on each of its rows.")
            row = key, _meaning(line)
            if row in stated and not line.spoilt:
                line.note("rule", REPEATED)
            else:
                self._lines.setdefault(key, []).append(line)
                stated.add(row)
        self._unpunctuated: dict[str, list[str]] = defaultdict(list)
        for key in self._names:
            self._unpunctuated[_without_punctuation(key)].append(key)
        self._glossary = Glossary("rule", self._names.values(), "--special")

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
        name, number = (match[1], match[2]) if match and not self._defined(typed) else (typed, None)
        if not (key := self._defined(name)):
            raise SlipError("", self._glossary.not_defined(name))
        if number and number.startswith("-") and typed[-1].isdigit():
            raise SlipError("", f"The - may be a dash or a minus. Write {name}({number[1:]}) or {name}({number}).")
        return key, number

    def _defined(self, name: str) -> str | None:
        """The key of the rule that it stands for."""
        if (key := _key(name)) in self._names:
            return key
        keys = self._unpunctuated.get(_without_punctuation(key), [])
        return keys[0] if len(keys) == 1 else None


def _key(name: str) -> str:
    text = LAYOUT.sub(" ", name.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return " ".join(re.findall(rf"-?\d+|{LETTER}+|\S", text)) or name


def _without_punctuation(key: str) -> str:
    return " ".join(PUNCTUATION.sub("", key).split())


def _cells(line: Line, number: str | None) -> dict[str, str]:
    cells = {column: X.sub(str(int(number or 0)), line.term(column)) for column in COLUMNS}
    signs = re.sub(rf"^[{re.escape(notation.DASHES)}] ?-", "+", cells["effect"])  # -X, where X is below 0
    return cells | {"effect": re.sub(r"^\+ ?-", "-", signs)}


def _meaning(line: Line) -> tuple[Effect | None, ...]:
    """With a small X and with a large one. A row is at fault if it makes sense with neither."""
    line.unread("who", "when")
    effects, slips = list[Effect | None](), []
    for number in TRIED_FOR_X:
        try:
            effects.append(read_effect(_cells(line, number)))
        except SlipError as slip:
            effects.append(None)
            slips.append(slip)
    if not any(effects) and not line.spoilt:
        line.fault(*slips[0].args)
    return tuple(effects)
