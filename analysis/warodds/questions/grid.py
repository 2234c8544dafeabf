"""From what a user gave to the values of each cell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from warodds.errors import InputError, listed, unknown_name
from warodds.questions.inputs import Input, Inputs, Plain

MOST_CELLS = 100_000


@dataclass(frozen=True)
class InputGrid:
    """`swept` keeps the order in which the inputs were given, which decides a table's rows and columns."""

    inputs: type[Inputs]
    fixed: dict[str, Any]
    swept: dict[str, list[Any]]

    def cells(self) -> Iterator[tuple[dict[str, Plain], dict[str, Any]]]:
        """For each cell, its swept values as results state them, and all that was given."""
        for combination in product(*self.swept.values()):
            values = dict(zip(self.swept, combination, strict=True))
            place = {name: self.inputs.declared[name].plain(value) for name, value in values.items()}
            yield place, self.fixed | values

    def __len__(self) -> int:
        return prod(map(len, self.swept.values()))

    def axes(self) -> dict[str, list[Plain]]:
        return {name: list(map(self.inputs.declared[name].plain, values)) for name, values in self.swept.items()}


def read_grid(inputs: type[Inputs], given: Mapping[str, object]) -> InputGrid:
    raw = _by_declared_name(inputs.declared, given)
    fixed: dict[str, Any] = {}
    swept: dict[str, list[Any]] = {}
    for name, declared in inputs.declared.items():
        if name in raw:
            reader = declared.within(fixed)
            several = reader.several(raw[name])
            if several is None:
                fixed[name] = reader.read(raw[name])
            else:
                swept[name] = list(dict.fromkeys(several))
    cells = prod(map(len, swept.values()))
    if cells > MOST_CELLS:
        raise InputError(
            f"sweeping {listed(swept, 'and')} makes {cells:,} cells; the limit is {MOST_CELLS:,}. Sweep fewer values."
        )
    return InputGrid(
        inputs,
        {name: fixed[name] for name in raw if name in fixed},
        {name: swept[name] for name in raw if name in swept},
    )


def _by_declared_name(declared: Mapping[str, Input[Any]], given: Mapping[str, object]) -> dict[str, object]:
    spellings = {alias: name for name, each in declared.items() for alias in (name, *each.aliases)}
    raw: dict[str, object] = {}
    for spelling, value in given.items():
        if spelling not in spellings:
            raise InputError(unknown_name("the input", spelling, declared))
        if value is None:
            continue
        if spellings[spelling] in raw:
            raise InputError(f"{spellings[spelling]} is given twice, once as {spelling}. Leave one out.")
        raw[spellings[spelling]] = value
    return raw
