"""A column of special rules, such as `mounts, morale bonus 1`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar, Unpack, cast

from warodds.errors import InputError, RuleError, listed, unknown_name
from warodds.questions.inputs import Input, Inputs, Labels, sentence_case, whole_number
from warodds.sheets.notation import folded

Traits = TypeVar("Traits", bound=tuple[Any, ...])

WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|(?<![^\W\d_])-\d+|\d+|[^\w\s,;:=()+/.|\[\]{}<>&•·'\"-]|\.\d")
LARGEST = 10_000


class Keywords(Input[Traits]):
    """Any of the fields of a NamedTuple, which is what a rule gets.

    A field whose default is False is a plain keyword. One whose default is a whole number takes a number, typed as
    `Stealth 2`, `stealth:2` or `Stealth (2)`.
    """

    def __init__(self, meaning: str, keywords: type[Traits], **labels: Unpack[Labels]) -> None:
        defaults: dict[str, object] = getattr(keywords, "_field_defaults", {})
        if (
            not defaults
            or len(defaults) < len(vars(keywords)["_fields"])
            or {*map(type, defaults.values())} - {bool, int}
        ):
            raise RuleError(
                f"the keywords {meaning!r} need a NamedTuple whose fields all default to False or a number."
            )
        super().__init__(meaning, keywords(), **labels)
        self.held_as, self._defaults = keywords, defaults
        self._by_letters = {"".join(WORD_OR_NUMBER.findall(folded(name))): name for name in defaults}
        self.allowed = "any of " + listed((name if self._is_plain(name) else f"{name}:N" for name in defaults), "and")

    def read(self, raw: object) -> Traits:
        assert self.held_as
        if isinstance(raw, self.held_as):
            return cast(Traits, raw)
        return cast(Traits, self.held_as(**self.found_in(str(raw))))

    def among(self, names: Iterable[str]) -> Traits:
        """Those of the names that are keywords."""
        found = dict[str, int]()
        for name in names:
            with suppress(InputError):
                found |= self.found_in(name)
        return cast(Traits, cast(Any, self.default)._replace(**found))

    def found_in(self, typed: str) -> dict[str, int]:
        text = folded(typed.replace("\N{MINUS SIGN}", " -"))
        words, found = WORD_OR_NUMBER.findall(text), dict[str, int]()
        while words:
            name = self._take_keyword(words)
            if name in found:
                raise InputError(f"{self.name}: {name} is given twice. Leave one out.")
            found[name] = True if self._is_plain(name) else self._take_number(name, words, text)
        return found

    @property
    def words(self) -> list[str]:
        return [self.spelt(name, True) for name in self._defaults]

    def spelt(self, name: str, value: int) -> str:
        """As an army book has it: `Morale bonus(1)`."""
        return sentence_case(name.replace("_", " ").strip()) + ("" if isinstance(value, bool) else f"({value})")

    def is_named_by(self, typed: str) -> bool:
        """Whether it is one keyword, with or without a number."""
        words = WORD_OR_NUMBER.findall(folded(typed))
        has_number = bool(words) and whole_number(words[-1]) is not None
        return any("".join(each) in self._by_letters for each in (words, words[: len(words) - has_number]))

    def plain(self, value: Traits) -> str:
        stated = [
            (name, each) for name, each in zip(self._defaults, value, strict=True) if each != self._defaults[name]
        ]
        return " ".join(name if self._is_plain(name) else f"{name}:{each}" for name, each in stated)

    def several(self, raw: object) -> None:
        return None

    def _is_plain(self, name: str) -> bool:
        return isinstance(self._defaults[name], bool)

    def _take_keyword(self, words: list[str]) -> str:
        """The longest run of words that makes one."""
        for length in range(min(len(words), 8), 0, -1):
            if name := self._by_letters.get("".join(words[:length])):
                del words[:length]
                return name
        raise InputError(unknown_name(f"{self.name}: The keyword", words[0], self._defaults))

    def _take_number(self, name: str, words: list[str], text: str) -> int:
        if joined := re.search(rf"{re.escape(folded(name.rpartition('_')[2]))}-(\d+)", text):
            either = f"{name}:{joined[1]} or {name}:-{joined[1]}"
            raise InputError(f"{self.name}: the - after {name} may be a hyphen or a minus. Write {either}.")
        number = whole_number(words.pop(0)) if words else None
        if number is None or abs(number) > LARGEST:
            raise InputError(f"{self.name}: {name} needs a whole number up to {LARGEST:,}, as in {name}:1.")
        return number


def keyword_columns(kind: type[Inputs]) -> list[Keywords[Any]]:
    return [each for each in kind.declared.values() if isinstance(each, Keywords)]


def with_keywords(row: Inputs, keywords: Mapping[str, int]) -> dict[str, Any]:
    """The row's columns that gain any of these. A number takes the place of the one that it had."""
    columns = {each.name: getattr(row, key) for key, each in row.declared.items() if isinstance(each, Keywords)}
    return {
        name: own._replace(**gained)
        for name, own in columns.items()
        if (gained := {word: value for word, value in keywords.items() if word in own._fields})
    }
