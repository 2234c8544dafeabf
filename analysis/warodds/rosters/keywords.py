"""A column of special rules, such as `mounts, morale bonus 1`."""

import re
from typing import Any, TypeVar, Unpack, cast

from warodds.errors import InputError, RuleError, listed, unknown_name
from warodds.questions.inputs import Input, Labels, whole_number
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
        text = folded(str(raw).replace("\N{MINUS SIGN}", " -"))
        words, found = WORD_OR_NUMBER.findall(text), dict[str, int]()
        while words:
            name = self._take_keyword(words)
            if name in found:
                raise InputError(f"{self.name}: {name} is given twice. Leave one out.")
            found[name] = True if self._is_plain(name) else self._take_number(name, words, text)
        return cast(Traits, self.held_as(**found))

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
