"""What a designer's state says of their battle, by the fields that it has."""

import warnings
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, cast

from warodds.battles.inputs import BattleInputs
from warodds.engine.records import Record, fields_of, is_record, parts_of
from warodds.errors import RuleError, RuleWarning
from warodds.questions.inputs import Choice, Inputs
from warodds.rosters.lists.weapons_table import MOST_WEAPONS
from warodds.rosters.units import Unit
from warodds.rosters.weapons import Weapon


class OneWay(IntEnum):
    """The doctrines, or the scenarios, of a battle that names none."""

    STANDARD = 0


@dataclass(frozen=True)
class Shape:
    """`member` is the record that has a `unit`: the side itself if it is one block, or else one of its `models`."""

    member: type[Record]
    models: int | None
    inputs: type[Inputs] | None
    has_score: bool

    @property
    def weapon(self) -> type[Weapon] | None:
        """The class of a member's `weapons`. A field of that name that holds anything else is the designer's own."""
        kind, _ = parts_of(fields_of(self.member).get("weapons"))
        return kind if isinstance(kind, type) and issubclass(kind, Weapon) else None

    @property
    def most_weapons(self) -> int:
        return (self.weapon and parts_of(fields_of(self.member)["weapons"])[1]) or 0

    @property
    def doctrines(self) -> type[IntEnum]:
        return cast(type[IntEnum], fields_of(self.member).get("doctrine", OneWay))

    def has(self, field: str) -> bool:
        return field in fields_of(self.member)


def shape_of(state: type[Record], unit: type[Unit]) -> Shape:
    _need(is_record(state), "the state of a Battle must be a subclass of Record")
    fields = fields_of(state)
    side, inputs = fields.get("a"), fields.get("inputs")
    _need(
        is_record(side) and fields.get("b") is side, f"{state.__name__} needs the fields a and b, of one Record class"
    )
    own = fields_of(cast(type[Record], side))
    member, models = parts_of(own.get("models", side))
    name = cast(type[Record], side).__name__
    _need(own.get("left") is int, f"{name} needs the field left: int, for the units that are still fighting")
    has_unit = is_record(member) and fields_of(member).get("unit") is unit and ("models" in own) == bool(models)
    _need(has_unit, f"{name} needs the field unit: {unit.__name__}, or models: a list of Records that have it")
    _need(
        not models or own.get("count") is int, f"{name} needs the field count: int, for how many models it began with"
    )
    doctrine, who = fields_of(member).get("doctrine", OneWay), fields_of(member).get("who", int)
    _need(isinstance(doctrine, type) and issubclass(doctrine, IntEnum), "the field doctrine must be an IntEnum")
    _need(who is int and own.get("count", int) is int, "the fields who and count are filled in, and must be int")
    if inputs is not None:
        _check_inputs(inputs)
    if own.get("score") is float:
        unused = f"{name}.score is a float, so it does not decide who wins. Make it an int if it should, or rename it."
        warnings.warn(unused, RuleWarning, stacklevel=1)
    shape = Shape(member, models, inputs, own.get("score") is int)
    if weapon := shape.weapon:
        is_the_games = getattr(unit.armoury, "kind", None) is weapon
        _need(is_the_games, f"{member.__name__} has weapons, so give the Game weapon={weapon.__name__}")
        is_counted = shape.most_weapons and fields_of(member).get("weapon_count") is int
        _need(is_counted, f"{member.__name__} needs the fields {weapon_fields(weapon)}")
    return shape


def weapon_fields(weapon: type[Weapon]) -> str:
    return f"weapons: Annotated[list[{weapon.__name__}], {MOST_WEAPONS}] and weapon_count: int"


def _check_inputs(inputs: Any) -> None:
    _need(isinstance(inputs, type) and issubclass(inputs, Inputs), "the field inputs must be a subclass of Inputs")
    taken = {*dir(BattleInputs), *BattleInputs.__annotations__, "roster"} - {"scenario"}
    for name, each in inputs.declared.items():
        _need(name not in taken, f"every battle has an input called {name}. Choose another name")
        _need(each.held_as and not each.required, f"the input {name} must be made of numbers, and have a default")
        _need(name != "scenario" or isinstance(each, Choice), "the input scenario must be a Choice")


def _need(met: object, need: str) -> None:
    if not met:
        raise RuleError(f"{need}.")
