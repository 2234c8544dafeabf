"""Declaring a question's inputs: their meaning, what they allow, and how typed values are read."""

import math
import re
from collections import namedtuple
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, IntEnum
from functools import cache
from numbers import Real
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypedDict, TypeVar, Unpack, cast, overload

from warodds.errors import InputError, closest, listed, quoted

Value = TypeVar("Value")
Member = TypeVar("Member", bound=IntEnum)
Plain = bool | int | float | str

YES = {"yes", "y", "true", "1"}
NO = {"no", "n", "false", "0"}
WHOLE_NUMBER = re.compile(r"([+-]?\d{1,20})(?:\.0*)?\+?")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def label_of(member: Enum) -> str:
    """`SHOT_DOWN` is `shot-down` wherever a user sees it."""
    return member.name.lower().replace("_", "-")


def whole_number(raw: object) -> int | None:
    """5, 5.0, `5`, `+5` or `5+` as 5. A boolean is not a number."""
    if isinstance(raw, str):
        match = WHOLE_NUMBER.fullmatch(raw.strip())
        return int(match[1]) if match else None
    number: Any = raw
    if isinstance(raw, Real) and not isinstance(raw, bool) and abs(number) < math.inf and number == int(number):
        return int(number)
    return None


class Labels(TypedDict, total=False):
    """`aliases` are other names that an input answers to, and `title` labels it on a chart."""

    aliases: Sequence[str]
    title: str


class Input(Generic[Value]):
    """One input of a question, or one column of a roster. On an instance of `Inputs` it reads as its value.

    `meaning` explains it in help, and `title` labels it on a chart. A record holds it as a `held_as`, if it can.
    """

    name = ""
    allowed = ""
    is_ruling = False
    sweepable = True
    held_as: type | None = None

    def __init__(
        self,
        meaning: str,
        default: Value | None = None,
        *,
        required: bool = False,
        aliases: Sequence[str] = (),
        title: str | None = None,
    ) -> None:
        self.meaning, self.default, self.required, self.aliases = meaning, default, required, tuple(aliases)
        self.title = title or sentence_case(meaning.removeprefix("the "))

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name.rstrip("_")  # so that an input can be called `as`

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...

    @overload
    def __get__(self, instance: object, owner: type) -> Value: ...

    def __get__(self, instance: object, owner: type) -> Self | Value:
        return self  # an instance's own value hides this descriptor

    def read(self, raw: object) -> Value:
        """One value, as typed or as passed from Python."""
        raise NotImplementedError

    def plain(self, value: Value) -> Plain:
        """The value as results and JSON state it."""
        return value if isinstance(value, Plain) else str(value)

    def every(self) -> Iterable[Value]:
        """What `all` stands for."""
        raise self.refusal("all")

    def within(self, earlier: Mapping[str, Any]) -> Self:
        """This input, given the values of those declared before it. A unit's name depends on the roster."""
        return self

    def several(self, raw: object) -> list[Value] | None:
        """The values of a sweep (a list, a range or `all`), or None where `raw` is one value."""
        if not self.sweepable:
            return None
        if isinstance(raw, str):
            return self.several_in_text(raw)
        if not isinstance(raw, Iterable) or isinstance(raw, bytes | Mapping) or getattr(raw, "ndim", 1) == 0:
            return None
        values = [value for part in raw for value in self.several(part) or [self.read(part)]]
        if not values:
            raise InputError(f"{self.name}: there is nothing in {quoted(raw)} to sweep. Give {self.allowed}.")
        return values

    def several_in_text(self, text: str) -> list[Value] | None:
        if "," in text:
            return self.several(text.split(","))
        return list(self.every()) if text.strip().lower() == "all" else None

    def refusal(self, raw: object, hint: str = "") -> InputError:
        return InputError(f"{self.name}: {quoted(raw)} is not allowed. Give {self.allowed}.{hint}")


class Bounded(Input[Value]):
    """A whole number within limits."""

    held_as: type | None = int

    def __init__(
        self,
        meaning: str,
        lowest: int,
        highest: int,
        default: Value | None = None,
        *,
        required: bool = False,
        **labels: Unpack[Labels],
    ) -> None:
        super().__init__(meaning, default, required=required, **labels)
        self.lowest, self.highest = lowest, highest
        self.allowed = f"a whole number from {lowest:,} to {highest:,}"

    def read(self, raw: object) -> Any:
        number = whole_number(raw)
        if number is None or not self.lowest <= number <= self.highest:
            dashed = isinstance(raw, str) and re.fullmatch(r"\d+-\d+", raw)
            raise self.refusal(raw if number is None else number, " A range is written as 1..3." if dashed else "")
        return number

    def every(self) -> Iterable[Any]:
        return range(self.lowest, self.highest + 1)

    def several_in_text(self, text: str) -> list[Any] | None:
        if "," in text or text.count("..") != 1:
            return super().several_in_text(text)
        first, last = map(self.read, text.split(".."))
        if first > last:
            raise InputError(f"{self.name}: the range {quoted(text)} runs backwards. Give {last}..{first}.")
        return list(range(first, last + 1))


class Number(Bounded[int]):
    """A whole number, required unless it has a default."""

    def __init__(
        self, meaning: str, lowest: int, highest: int, default: int | None = None, **labels: Unpack[Labels]
    ) -> None:
        super().__init__(meaning, lowest, highest, default, required=default is None, **labels)


class OptionalNumber(Bounded[int | None]):
    """A whole number, or None where it is not given."""


class Length(Bounded[float | None]):
    """A measured distance, which may have a fraction, or None where it is not given."""

    held_as: type | None = float

    def __init__(self, meaning: str, highest: int, **labels: Unpack[Labels]) -> None:
        super().__init__(meaning, 0, highest, **labels)
        self.allowed = f"a number from 0 to {highest:,}"

    def read(self, raw: object) -> float:
        try:
            length = float(raw) if isinstance(raw, str | Real) and not isinstance(raw, bool) else math.nan
        except (ValueError, OverflowError):
            length = math.nan
        if not self.lowest <= length <= self.highest:
            raise self.refusal(raw)
        return int(length) if length.is_integer() else length

    def several_in_text(self, text: str) -> list[Any] | None:
        if ".." in text and "," not in text and None in map(whole_number, text.split("..")):
            raise InputError(f"{self.name}: the range {quoted(text)} needs a whole number at each end.")
        return super().several_in_text(text)


class YesNo(Input[bool]):
    allowed = "yes or no"
    held_as = bool

    def __init__(self, meaning: str, *, required: bool = False, **labels: Unpack[Labels]) -> None:
        super().__init__(meaning, False, required=required, **labels)

    def read(self, raw: object) -> bool:
        word = str(raw).strip().lower()
        if word not in YES | NO:
            raise self.refusal(raw)
        return word in YES

    def every(self) -> Iterable[bool]:
        return (False, True)


class Choice(Input[Member]):
    """One member of an IntEnum, required unless it has a default."""

    def __init__(
        self, meaning: str, members: type[Member], default: Member | None = None, **labels: Unpack[Labels]
    ) -> None:
        super().__init__(meaning, default, required=default is None, **labels)
        self.members = {label_of(member): member for member in members}
        self.allowed, self.held_as = listed(self.members), members

    def read(self, raw: object) -> Member:
        word = label_of(raw) if isinstance(raw, Enum) else str(raw).strip().lower().replace("_", "-")
        if word not in self.members:
            guess = closest(word, self.members)
            raise self.refusal(raw, f" Did you mean {guess!r}?" if guess else "")
        return self.members[word]

    def plain(self, value: Member) -> Plain:
        return label_of(value)

    def every(self) -> Iterable[Member]:
        return self.members.values()


class OptionalChoice(Choice[Member]):
    """A choice that something else fills where it is not given."""

    def __init__(self, meaning: str, members: type[Member], **labels: Unpack[Labels]) -> None:
        super().__init__(meaning, members, **labels)
        self.required = False


class Ruling(Choice[Member]):
    """A switch between readings of the rules. Every result states the ones behind it."""

    is_ruling = True


class Inputs:
    """Subclass this with one `Input` for each input. An instance holds the values of one situation."""

    declared: ClassVar[dict[str, Input[Any]]] = {}
    _defaults: ClassVar[dict[str, Any]] = {}
    _required: ClassVar[dict[str, Input[Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls.declared = {
            name: member
            for owner in reversed(cls.__mro__)
            for name, member in vars(owner).items()
            if isinstance(member, Input)
        }
        cls._defaults = {name: each.default for name, each in cls.declared.items()}
        cls._required = {name: each for name, each in cls.declared.items() if each.required}

    @classmethod
    def _held_as(cls) -> Any:
        """The NamedTuple in which a rule or a record gets those values that are made of numbers."""
        return _numbers_type(cast(type, cls))

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given
        vars(self).update(self._defaults, **given)
        self.derive()
        missing = [each for name, each in self._required.items() if getattr(self, name) is None]
        if missing:
            needs = listed((f"{each.name} ({each.allowed})" for each in missing), "and")
            raise InputError(f"{needs} must be given.")
        self.check()

    def derive(self) -> None:
        """Fill inputs from the ones that stand for them, such as a unit's name or a distance."""

    def check(self) -> None:
        """Raise ForbiddenError for a combination that cannot arise."""

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        """Sentences that a reader needs beside the inputs. They may rest only on those that all cells share."""
        return []

    def fill(self, **values: Any) -> None:
        """Set inputs, except those that were given: what a user typed always wins."""
        vars(self).update({name: value for name, value in values.items() if name not in self.given})

    def refuse_together(self, shorthand: str, *replaced: str) -> None:
        for name in replaced:
            if shorthand in self.given and name in self.given:
                raise InputError(f"{shorthand} stands in place of {listed(replaced, 'and')}: give one or the other.")

    def plain_values(self) -> dict[str, Plain]:
        values = ((declared, getattr(self, name)) for name, declared in self.declared.items())
        return {declared.name: declared.plain(value) for declared, value in values if value is not None}


def as_named_tuple(values: Inputs) -> Any:
    """Inputs in the form that a compiled rule can take."""
    return _tuple_type(tuple(values.declared))(*(getattr(values, name) for name in values.declared))


@cache
def _tuple_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Inputs", names)


def numbers_of(values: Inputs, kind: type[Inputs] | None = None) -> Any:
    """Those that `kind` declares, as a record holds them. One that is not given is 0."""
    held_as = (kind or values)._held_as()
    return held_as._make(0 if (value := getattr(values, name)) is None else value for name in held_as._fields)


@cache
def _numbers_type(kind: type[Inputs]) -> Any:
    fields = [(name, each.held_as) for name, each in kind.declared.items() if each.held_as]
    return NamedTuple(kind.__name__, fields)
