"""What a designer's state says of their battle, by the fields that it has."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, cast

from warodds.battles.inputs import BattleInputs
from warodds.engine.records import Record, fields_of, is_record, parts_of
from warodds.errors import RuleError
from warodds.questions.inputs import Choice, Inputs
from warodds.rosters.units import Unit


class OneWay(IntEnum):
    """The doctrines, or the scenarios, of a battle that names none."""

    STANDARD = 0


@dataclass(frozen=True)
class Shape:
    """`member` is the record that has a `unit`: the side itself if it is one block, or else one of its `models`."""

    member: type[Record]
    models: int | None
    inputs: type[Inputs] | None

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
    return Shape(member, models, inputs)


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
