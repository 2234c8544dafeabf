"""The table of special rules, in which a unit or a weapon looks up its names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from warodds.errors import InputError
from warodds.rosters.keywords import Keywords
from warodds.rosters.lists.armoury import Glossary, Outfit
from warodds.rosters.lists.tables import Form, Line
from warodds.rosters.special.reading import read_row
from warodds.rosters.special.rows import Row
from warodds.rosters.special.rules import SpecialRule, special_rules
from warodds.rosters.special.terms import SlipError, Terms
from warodds.rosters.spellings import Spelling
from warodds.sheets import notation
from warodds.sheets.footnotes import without_marks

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
TRIED_FOR_X = ("2", "6", "10")
REPEATED = "It repeats an earlier row, and counts once."
TWO_NUMBERS = "The rule is there with another number too. Leave one out."
NOT_FOR_A_WEAPON = "It is not played, as it cannot hold in an attack with this. Give it to the unit."
LETTER = r"[^\W\d_]"
LAYOUT = re.compile(rf"[.:()\[\]\"“”_]|(?<={LETTER}) ?[{re.escape(notation.DASHES)}] ?(?={LETTER})")
"""It never tells two names apart. Any other mark does, as in `Keen` and `Keen†`."""
PUNCTUATION = re.compile(r"[!?'/&,;]")
"""A unit may leave it out of a name, if only one rule can be meant."""


class Rulebook:
    """A rule is played whole or not at all."""

    def __init__(self, lines: Sequence[Line], terms: Terms) -> None:
        self._terms, self._names = terms, dict[str, str]()
        self._lines: dict[str, list[Line]] = {}
        self._with_x, self._reading_x = set[str](), set[str]()
        key, stated, meanings = "", set[tuple[str, tuple[Row | None, ...]]](), list[tuple[str, Line, Row]]()
        for line in lines:
            if typed := line.text("rule"):
                self._names.setdefault(key := _key(name := _without_x(typed)), name)
                if any(X.search(_term(line, column)) for column in COLUMNS):
                    self._reading_x.add(key)
                if name != typed or key in self._reading_x:
                    self._with_x.add(key)
            else:
                line.fault("rule", "Give the rule's name on each of its rows.")
            row = key, _meaning(line, terms)
            if row in stated and not line.spoilt:
                line.note("rule", REPEATED)
            else:
                self._lines.setdefault(key, []).append(line)
                stated.add(row)
                meanings += [(key, line, each) for each in row[1] if each][:1]
        self._unpunctuated: dict[str, list[str]] = defaultdict(list)
        for key in self._names:
            self._unpunctuated[_without_punctuation(key)].append(key)
        self._glossaries: dict[tuple[str, ...], Glossary] = {}
        self._ignored = set(self._check_ignored(meanings))

    def special_in(self, line: Line, columns: Sequence[Keywords[Any]] = ()) -> Outfit:
        """What its `special` cell names: rules, keywords of those `columns`, and the names that came to nothing."""
        played, keywords, unplayed = dict[str, SpecialRule](), dict[str, int](), []
        words = tuple(word for column in columns for word in column.words)
        for typed in self._names_in(line, columns):
            try:
                found = _keyword(typed, columns)
                if any(keywords.setdefault(word, value) != value for word, value in found.items()):
                    raise SlipError("", TWO_NUMBERS)
                if not found or self._is_defined(typed):
                    rule = self._rule(typed, words)
                    if played.setdefault(rule.family, rule) != rule:
                        raise SlipError("", TWO_NUMBERS)
                    if not found and _key(rule.family) in self._with_x - self._reading_x:
                        line.remark("special", f"no row of {rule.family} has X in it, so its number changes nothing")
            except SlipError as slip:
                line.note("special", slip.args[1], typed)
                unplayed.append(typed)
        return Outfit(tuple(played.values()), tuple(unplayed), keywords)

    def on_a_weapon(self, line: Line, outfit: Outfit, *, is_missile: bool) -> Outfit:
        """Without the rules that cannot hold in an attack with it, and in an order that no typing changes."""
        rules = special_rules(outfit.played)
        idle = [
            rule for rule in rules if not all(self._terms.works_on(row, is_missile=is_missile) for row in rule.rows)
        ]
        for rule in idle:
            line.note("special", NOT_FOR_A_WEAPON, rule.name)
        played = sorted((rule for rule in rules if rule not in idle), key=lambda rule: rule.figures)
        return Outfit(tuple(played), (*outfit.unplayed, *(rule.name for rule in idle)), outfit.keywords)

    def _names_in(self, line: Line, columns: Sequence[Keywords[Any]]) -> Iterator[str]:
        """Keywords need nothing between them, and each may be a rule too."""
        names = line.names("special")
        if not any(map(self._is_defined, names)) and (every := _spelt_out(", ".join(names), columns)):
            names = every
        for typed in names:
            yield from [typed] if self._is_defined(typed) else _spelt_out(typed, columns) or [typed]

    def _check_ignored(self, meanings: Sequence[tuple[str, Line, Row]]) -> Iterator[str]:
        """It gives the key of each rule that another ignores."""
        changed = {(key, row.subject) for key, _, row in meanings if not row.ignored}
        for _, line, row in (each for each in meanings if each[2].ignored):
            if not (key := self._defined(row.ignored)):
                line.fault(
                    "effect", f"Only a rule of this table can be ignored. {self._glossary().guess(row.ignored)}".strip()
                )
            elif (key, row.subject) in changed or any(each.spoilt for each in self._lines[key]):
                yield key
            else:
                line.fault(
                    "test", f"{self._names[key]} does nothing to {row.subject.thing}. Give the test that it changes."
                )

    def _glossary(self, keywords: tuple[str, ...] = ()) -> Glossary:
        if keywords not in self._glossaries:
            names = [*self._names.values(), *(each for each in keywords if _key(each) not in self._names)]
            self._glossaries[keywords] = Glossary("rule", names, "--special")
        return self._glossaries[keywords]

    def _rule(self, typed: str, keywords: tuple[str, ...]) -> SpecialRule:
        name, number = self._parts(typed)
        if not (key := self._defined(name)):
            raise SlipError("", self._glossary(keywords).not_defined(name))
        if number and number.startswith("-") and typed[-1].isdigit():
            raise SlipError("", f"The - may be a dash or a minus. Write {name}({number[1:]}) or {name}({number}).")
        if (number is not None) != (key in self._with_x):
            form = f"{self._names[key]}{'(2)' * (key in self._with_x)}"
            raise SlipError("", f"The rule takes {'no' if number else 'a'} number, as in {form}. It is not played.")
        lines, name = self._lines[key], self._names[key] + (f"({int(number)})" if number else "")
        if spoilt := [line.number for line in lines if line.spoilt]:
            raise SlipError("", f"It is not played, since row {spoilt[0]} of the special rules cannot be read.")
        try:
            rows = tuple(self._row(line, number) for line in lines)
        except SlipError as slip:
            raise SlipError("", f"It is not played with this number. {slip.args[1]}") from None
        text = " ".join(filter(None, dict.fromkeys(line.text("text") for line in lines)))
        text = re.sub(r"\bX\b", str(int(number)), text) if number else text
        return SpecialRule(name, self._names[key], rows, text, key in self._ignored)

    def _row(self, line: Line, number: str | None) -> Row:
        row = read_row(_cells(line, number), self._terms)
        ignored = row.ignored and self._defined(row.ignored)
        return row._replace(ignored=self._names[ignored]) if ignored else row

    def _is_defined(self, typed: str) -> bool:
        return bool(self._defined(self._parts(typed)[0]))

    def _parts(self, typed: str) -> tuple[str, str | None]:
        """A name that is defined as it stands wins over reading a number in it."""
        match = WITH_NUMBER.fullmatch(typed.replace("\N{MINUS SIGN}", "-"))
        return (match[1], match[2]) if match and not self._defined(typed) else (typed, None)

    def _defined(self, name: str) -> str | None:
        """The key of the rule that it stands for."""
        if (key := _key(name)) in self._names:
            return key
        keys = self._unpunctuated.get(_without_punctuation(key), [])
        return keys[0] if len(keys) == 1 else None


def _without_x(name: str) -> str:
    return match[1] if (match := WITH_X.fullmatch(name)) else name


def _spelt_out(text: str, columns: Sequence[Keywords[Any]]) -> list[str]:
    """Each keyword in it as a name of its own, if it has nothing else."""
    for column in columns:
        with suppress(InputError):
            found = column.found_in(without_marks(text.replace("[", "(").replace("]", ")")))
            return [column.spelt(word, value) for word, value in found.items()]
    return []


def _keyword(typed: str, columns: Sequence[Keywords[Any]]) -> dict[str, int]:
    """The one keyword that it is, if any."""
    for column in (each for each in columns if each.is_named_by(typed)):
        try:
            return column.found_in(typed)
        except InputError as error:
            raise SlipError("", f"{str(error).removeprefix(f'{column.name}: ')} It is not played.") from None
    return {}


def _key(name: str) -> str:
    text = LAYOUT.sub(" ", name.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return " ".join(re.findall(rf"-?\d+|{LETTER}+|\S", text)) or name


def _without_punctuation(key: str) -> str:
    return " ".join(PUNCTUATION.sub("", key).split())


def _term(line: Line, column: str) -> str:
    """A rule that is ignored is so whatever its number, and its name keeps any mark."""
    typed = line.text(column)
    return _without_x(typed) if typed.lower().startswith("ignore") else line.term(column)


def _cells(line: Line, number: str | None) -> dict[str, str]:
    cells = {column: X.sub(str(int(number or 0)), _term(line, column)) for column in COLUMNS}
    signs = re.sub(rf"^[{re.escape(notation.DASHES)}] ?-", "+", cells["effect"])  # -X, where X is below 0
    return cells | {"effect": re.sub(r"^\+ ?-", "-", signs)}


def _meaning(line: Line, terms: Terms) -> tuple[Row | None, ...]:
    """With a few values of X. A row is at fault if it makes sense with none."""
    line.unread("who", "when")
    rows, slips = list[Row | None](), []
    for number in TRIED_FOR_X:
        try:
            rows.append(read_row(_cells(line, number), terms))
        except SlipError as slip:
            rows.append(None)
            slips.append(slip)
    if not any(rows) and not line.spoilt:
        line.fault(*slips[0].args)
    elif any(rows) and _has_a_condition_for_text(line, terms):
        line.fault("text", "This looks like more of the column when. Join conditions with and, or reword it.")
    return tuple(rows)


def _has_a_condition_for_text(line: Line, terms: Terms) -> bool:
    """As when `shooting, not moved` is typed into a CSV file with no quotes."""
    if not (line.text("when") and line.text("text")[:1].islower()):
        return False
    try:
        read_row(_cells(line, TRIED_FOR_X[0]) | {"when": line.text("text")}, terms)
    except SlipError:
        return False
    return True
