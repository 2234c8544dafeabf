"""What every game's units have in common. A roster's columns are declared as a question's inputs are."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from warodds.errors import InputError, RuleError, listed
from warodds.language import say
from warodds.questions.amounts import Amount
from warodds.questions.inputs import Bounded, Input, Inputs, Length, Number, OptionalNumber, Plain
from warodds.rosters.keywords import Keywords
from warodds.rosters.listing import Listing
from warodds.rosters.spellings import COMMON_SPELLINGS, Spelling, usual_spellings
from warodds.sheets.notation import LENGTHS

GameUnit = TypeVar("GameUnit", bound="Unit")


class Text(Input[str]):
    """Words, such as a name. No rule is given them."""

    allowed = "some text"

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refusal(raw)
        return raw


class Clash(NamedTuple):
    """A column that does not fit the rest of its row."""

    column: str
    remedy: str


class Stat(NamedTuple):
    """A column that tuning may change. `better` is 1, -1, or 0 for neither or unknown. A step is `stride`."""

    column: str
    better: int = 1
    stride: int = 1


class Points(Length):
    held_as = None  # so that no rule can read a price


class Columns(Inputs):
    """One row of a table, with an input for each column: a unit or a weapon."""

    def __init__(self, columns: Mapping[str, Any]) -> None:
        """Takes values that have been read. What is missing or at odds is for the reader to collect."""
        self.given = columns
        vars(self).update({key: columns.get(each.name, each.default) for key, each in self.declared.items()})

    @classmethod
    def column(cls, name: str) -> Input[Any]:
        return cls.declared.get(name) or cls.declared[f"{name}_"]

    def clashes(self) -> Iterator[Clash]:
        """A designer's `derive` and `check` are run on a row that lacks nothing."""
        if self._lacks_nothing():
            try:
                self.derive()
                self.check()
            except InputError as error:
                yield Clash("name", str(error))

    def _lacks_nothing(self) -> bool:
        return all(getattr(self, name) is not None for name, each in self.declared.items() if each.required)

    def with_stats(self, values: Mapping[str, Any]) -> Self | None:
        """A copy with other numbers, or None if the game has no such thing."""
        for column, value in values.items():
            declared = self.column(column)
            if not (isinstance(declared, Bounded) and declared.lowest <= value <= declared.highest):
                return None
        copy = type(self)({**self.given, **values})
        return None if any(copy.clashes()) else copy


class Armed:
    """What a unit asks about its weapons. A game's `Armoury`, which also reads their table, gives the answers.

    A table of weapons `is_needed` where a unit has no attack without one. If it `mixes_keywords`, a column of
    `Keywords` that is called `special` may hold special rules too.
    """

    is_needed: ClassVar[bool] = False
    mixes_keywords: ClassVar[bool] = False

    @classmethod
    def played_stats(cls, unit: "Unit") -> dict[str, Any]:
        """What a points formula reads of a unit's weapons."""
        return {}

    @classmethod
    def with_played_stats(cls, unit: GameUnit, values: Mapping[str, Any]) -> GameUnit | None:
        return None

    @classmethod
    def with_extra_weapons(cls, unit: "Unit") -> Listing:
        """Its listing, with what its `extra_weapons` gives now in place of what that gave before."""
        return unit.listing


class Unit(Columns):
    """One row of a roster. Subclass it with an input for each column; `name`, `faction` and `points` come with it.

    A trailing underscore keeps a column's name from being a Python keyword. To give one of those three other headings,
    declare it again with `aliases`.

    A roster may have used the names of `forgiven_columns` for its own ends, so no slip in them stops it from opening.
    The unit then loses that group of columns, and is not wholly played.
    """

    game: ClassVar[str] = ""
    column_order: ClassVar[tuple[str, ...]]
    spellings: ClassVar[Mapping[str, Spelling]]
    measures: ClassVar[Collection[str]] = LENGTHS
    stats: ClassVar[tuple[Stat, ...]]
    derived_stats: ClassVar[Mapping[str, str]] = {}
    forgiven_columns: ClassVar[tuple[tuple[str, ...], ...]] = ()
    starter_rows: ClassVar[tuple[Mapping[str, Plain], ...]] = ()
    bundled_roster: ClassVar[str] = ""
    bundled_list: ClassVar[str] = ""
    bundled_provenance: ClassVar[str] = ""
    armoury: ClassVar[type[Armed] | None] = None
    squad_column: ClassVar[str | None] = None
    unread_squad_columns: ClassVar[Collection[str]] = ()
    counts_are_unread: ClassVar[bool] = False

    listing = Listing()

    provenance = ""
    """Where a bundled unit came from. Every answer about it says so."""

    name = Text("the unit's name", required=True)
    faction = Text("the side that it fights for")
    points = Points("its cost", 1_000_000)

    def __init_subclass__(cls) -> None:
        """Whatever a class does not say of its columns follows from them."""
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Input)}
        for name in [name for name in own if name in COMMON_SPELLINGS and own[name].aliases]:
            setattr(cls, name, _with_aliases(Unit.declared[name], own.pop(name)))
        super().__init_subclass__()
        if taken := [name for name in own if hasattr(Unit, name) or name in (*Unit.__annotations__, "given")]:
            headings = " With aliases=[...], it gives that other headings." * (taken[0] in COMMON_SPELLINGS)
            raise RuleError(
                f"{cls.__name__}: every Unit has {listed(taken, 'and')} already. Leave that out, or use another name."
                + headings
            )
        columns = list(cls.declared.values())
        usual = {
            "game": "",
            "bundled_roster": "",
            "bundled_list": "",
            "column_order": tuple(each.name for each in columns),
            "spellings": usual_spellings(columns),
            "stats": tuple(Stat(each.name, 0) for each in columns if isinstance(each, Number | OptionalNumber)),
        }
        for name in usual.keys() - vars(cls).keys():
            setattr(cls, name, usual[name])

    def __init__(self, columns: Mapping[str, Any]) -> None:
        super().__init__(columns)
        self.listing = columns.get("listing", Unit.listing)
        if "listing" in columns and self._lacks_nothing():
            self.listing = self.armoury.with_extra_weapons(self) if self.armoury else self.listing
            with suppress(InputError):  # `clashes` reports it
                self.derive()

    def extra_weapons(self) -> Iterable[Mapping[str, object]]:
        """Weapons that follow from its stats or keywords, each as its columns by name. Every model has one of each."""
        return ()

    @classmethod
    def mixed_column(cls) -> Keywords[Any] | None:
        """The column of keywords in which special rules may stand too."""
        column = cls.declared.get("special")
        return column if isinstance(column, Keywords) and cls.armoury and cls.armoury.mixes_keywords else None

    @property
    def squad_size(self) -> int:
        """Its models. That is 1 unless the battle plays squads."""
        return int(getattr(self, self.squad_column) or 1) if self.squad_column else 1

    @property
    def bare_name(self) -> str:
        """As its cell has it. Where another faction uses that too, `name` adds the faction: `Scout (Kingdom)`."""
        if option := self.listing.option:
            return f"{self.base_unit.bare_name} with {option.name}"
        return self.name.removesuffix(f" ({self.faction})") if self.given.get("has namesake") else self.name

    def named_with_faction(self) -> Self:
        return type(self)({**self.given, "name": f"{self.name} ({self.faction})", "has namesake": True})

    def lacking(self, reason: str, *columns: str) -> Iterator[Clash]:
        for column in columns:
            if getattr(self, column) is None:
                yield Clash(column, f"Give {self.declared[column].allowed}, as {reason}.")

    def columns(self) -> dict[str, Plain | None]:
        values = self.plain_values() | {"name": self.bare_name}
        return {column: values.get(column) for column in self.column_order} | dict(self.listing.cells)

    def stat(self, column: str) -> Any:
        """As it is played, or None where the unit has no such thing."""
        return self.columns()[column]

    def played_stats(self) -> dict[str, Any]:
        """Its stats as a points formula reads them, with dice at their average.

        A game may add others, which `derived_stats` explains.
        """
        stats, order = {}, [*self.column_order, *(each.name for each in self.declared.values())]
        for key, each in sorted(self.declared.items(), key=lambda item: order.index(item[1].name)):
            if isinstance(each, Bounded | Amount) and each.held_as:
                stats[each.name] = getattr(self, key).mean if isinstance(each, Amount) else self.stat(each.name)
        return stats | (self.armoury.played_stats(self) if self.armoury else {})

    def with_played_stats(self, values: Mapping[str, Any]) -> Self | None:
        is_plain = all(name in self.column_order and isinstance(self.column(name), Bounded) for name in values)
        if is_plain:
            return self.with_stats(values)
        return self.armoury.with_played_stats(self, values) if self.armoury else None

    def with_listing(self, listing: Listing) -> Self:
        return type(self)({**self.given, "listing": listing})

    @property
    def base_unit(self) -> "Unit":
        """The unit whose option this is, or else itself."""
        base: Unit = self.given["base unit"] if self.listing.option else self
        return base

    @property
    def not_played(self) -> list[str]:
        """In a single question, where it has no friends."""
        for_friends = (each.name for each in self.listing.special if each.helps_friends)
        return [f"{name} of {self}" for name in (*self.listing.unplayed, *for_friends)]

    def might_become(self, changed: Self) -> bool:
        """Whether a designer might make this change."""
        return True

    def why_it_cannot_fight(self) -> str | None:
        is_disarmed = self.armoury and self.armoury.is_needed and self.listing.unplayed and not self.listing.weapons
        return say("It has no weapon that is played.") if is_disarmed else None

    def caveat_on_price(self) -> str | None:
        """What the unit is for that the battle leaves out."""
        return None

    @property
    def is_support(self) -> bool:
        """Whether it cannot form an army alone, as an aircraft cannot."""
        return False

    @property
    def fighting_worth(self) -> int:
        """A rough measure from its stats alone, where its game has one. Teams are put in order of it."""
        return 0

    @property
    def usual_most(self) -> int | None:
        """The most that a mixed army takes when it is priced, where the roster sets no limit."""
        return None

    @property
    def is_leader(self) -> bool:
        """An army has one leader at most."""
        return self.without_leadership() is not None

    def without_leadership(self) -> Self | None:
        """A unit that helps its friends as one that does not, and None for any other."""
        return None

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def _with_aliases(usual: Input[Any], own: Input[Any]) -> Input[Any]:
    """Only its headings change. Points may always be blank or have a fraction, and no rule can read them."""
    renamed = copy(usual)
    renamed.aliases = own.aliases
    return renamed
