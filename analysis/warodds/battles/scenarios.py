"""Scenario files. Each TOML table is declared as a question's inputs are, and gets the same checks."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from warodds.bundled import data_folder
from warodds.errors import InputError, Problem, ScenarioError, quoted, unknown_name
from warodds.questions.inputs import Input, Inputs, Number
from warodds.rosters.units import Text
from warodds.sheets.settings import read_settings

FORMAT = 1
NUMBERED = re.compile(r" \(\d+\)$")


class _BadSettingsError(InputError):
    """Everything that is wrong in one table and those inside it."""

    def __init__(self, complaints: Iterable[str]) -> None:
        self.complaints = list(complaints)


class Settings(Inputs):
    """One table of a file."""

    @classmethod
    def from_table(cls, table: Mapping[str, object]) -> Self:
        values: dict[str, Any] = {}
        complaints = list(cls._read_keys(table, values))
        named = {cls._spellings().get(key) for key in table}
        missing = (each for name, each in cls.declared.items() if each.required and name not in named)
        complaints += [f"{each.name} ({each.allowed}) must be given." for each in missing]
        if complaints:  # what does not fit together can be judged only once each part is sound
            raise _BadSettingsError(complaints)
        settings = cls(values)
        if complaints := list(dict.fromkeys(settings.clashes())):
            raise _BadSettingsError(complaints)
        return settings

    def clashes(self) -> Iterator[str]:
        return iter(())

    @classmethod
    def _spellings(cls) -> dict[str, str]:
        return {alias: name for name, each in cls.declared.items() for alias in (name, *each.aliases)}

    @classmethod
    def _read_keys(cls, table: Mapping[str, object], values: dict[str, Any]) -> Iterator[str]:
        for key, raw in table.items():
            name = cls._spellings().get(key)
            try:
                if name is None:
                    yield " ".join(unknown_name("the key", key, cls.declared).splitlines())
                elif name in values:
                    yield f"{name} is given twice, in two spellings. Leave one out."
                else:
                    values[name] = cls.declared[name].read(raw)
            except InputError as error:
                yield from _complaints_in(error)


def _complaints_in(error: InputError) -> list[str]:
    return error.complaints if isinstance(error, _BadSettingsError) else [str(error)]


Kind = TypeVar("Kind", bound=Settings)


class TomlTable(Input[Kind]):
    """`[name]`. An optional one that is absent reads as None."""

    def __init__(self, kind: type[Kind], *, required: bool = True) -> None:
        super().__init__("", required=required)
        self._kind = kind
        self.allowed = f"a table with {', '.join(kind.declared)}"

    def read(self, raw: object) -> Kind:
        if not isinstance(raw, dict):
            raise self.refusal(raw)
        return _read_tables(self._kind, {f"[{self.name}]": raw})[0]


class TomlTables(Input[tuple[Kind, ...]]):
    """`[[name]]`, any number of times."""

    allowed = "tables in double brackets"

    def __init__(self, kind: type[Kind], *, required: bool = False) -> None:
        super().__init__("", (), required=required)
        self._kind = kind

    def read(self, raw: object) -> tuple[Kind, ...]:
        if not isinstance(raw, list) or not all(isinstance(table, dict) for table in raw):
            raise self.refusal(raw)
        return _read_tables(self._kind, {f"{self.name} {number}": table for number, table in enumerate(raw, start=1)})


def _read_tables(kind: type[Kind], tables: Mapping[str, Mapping[str, object]]) -> tuple[Kind, ...]:
    settings, complaints = [], []
    for place, table in tables.items():
        try:
            settings.append(kind.from_table(table))
        except InputError as error:
            complaints += [f"in {place}, {complaint}" for complaint in _complaints_in(error)]
    if complaints:
        raise _BadSettingsError(complaints)
    return tuple(settings)


class Scenario(Settings):
    """The top of a file. Results give its `label`: a bundled scenario's name, or its file's with no folder."""

    for_question: ClassVar[str]
    label, file = "", Path()

    format = Number("the version of this layout", 1, 1000, FORMAT)
    question = Text("the question that the file is for", required=True)
    description = Text("what it is about", "")

    @classmethod
    def bundled(cls) -> dict[str, Path]:
        return {path.stem: path for path in sorted((data_folder() / "scenarios" / cls.for_question).glob("*.toml"))}

    @classmethod
    def load(cls, source: str | PathLike[str], others: Sequence[str] = ()) -> Self:
        """A bundled scenario by its name, or else a file. `others` are more names that might have been meant."""
        bundled = cls.bundled()
        path = bundled.get(source.strip().lower()) if isinstance(source, str) else None
        if path is None and not Path(source).suffix and not os.path.lexists(source):
            names = dict.fromkeys([*others, *bundled, "a .toml file"])
            raise InputError(unknown_name("the scenario", str(source), names))
        with _blaming(str(source)):
            table = read_settings(path or Path(source))
            cls._check_heading(table)
            scenario = cls.from_table(cls.completed(table, is_bundled=bool(path)))
        scenario.label, scenario.file = path.stem if path else Path(source).name, (path or Path(source)).resolve()
        return scenario

    @classmethod
    def given_as(cls, name: str, table: Mapping[str, Any]) -> Self:
        """From a file's keys, written in Python. Tuples serve as lists."""
        with _blaming(name):
            keys = {"question": cls.for_question, **json.loads(json.dumps(dict(table), default=str))}
            cls._check_heading(keys)
            return cls.from_table(cls.completed(keys, is_bundled=False))

    @classmethod
    def completed(cls, table: Mapping[str, Any], *, is_bundled: bool) -> Mapping[str, Any]:
        """With whatever its game supplies."""
        return table

    @classmethod
    def _check_heading(cls, table: Mapping[str, object]) -> None:
        """First, since a file for another question or version would otherwise fail on some unknown key."""
        if str(table.get("question")).strip().lower() != cls.for_question:
            found = f"it is for {quoted(table['question'])}" if "question" in table else "it names no question"
            raise InputError(f'{found}. A file for {cls.for_question} has the line question = "{cls.for_question}".')
        if cls.format.read(table.get("format", FORMAT)) > FORMAT:
            raise InputError(
                f"its format is {table['format']}, and this warodds reads up to {FORMAT}. Upgrade warodds."
            )

    @property
    def summary(self) -> str:
        return self.description

    def __str__(self) -> str:
        return self.label


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ScenarioError([Problem(source, complaint) for complaint in _complaints_in(error)]) from error


def tell_apart(scenarios: Iterable[object]) -> None:
    """Of different files with one name, the second becomes `map.toml (2)`. Doing it again changes nothing."""
    files: dict[str, dict[Path, int]] = {}
    for scenario in (each for each in scenarios if isinstance(each, Scenario)):
        numbers = files.setdefault(name := NUMBERED.sub("", scenario.label), {})
        number = numbers.setdefault(scenario.file, len(numbers) + 1)
        scenario.label = name if number == 1 else f"{name} ({number})"


GameScenario = TypeVar("GameScenario", bound=Scenario)


class ScenarioInput(Input[GameScenario], Generic[GameScenario]):
    """The default stays a name until `resolved` is called, so that importing a game reads no file."""

    def __init__(self, kind: type[GameScenario], meaning: str, default: Any, **options: Any) -> None:
        super().__init__(meaning, default, **options)
        self.kind = kind
        self.allowed = "a name from `warodds list`, or a TOML file"

    @property
    def names(self) -> list[str]:
        """Those that `all` stands for."""
        return list(self.kind.bundled())

    @property
    def files(self) -> list[Path]:
        """A designer's, which the game itself names."""
        return []

    def read(self, raw: object) -> GameScenario:
        if not isinstance(raw, str | PathLike):
            raise self.refusal(raw)
        return self.kind.load(raw)

    def resolved(self, value: object) -> GameScenario:
        return value if isinstance(value, self.kind) else self.read(value)

    def every(self) -> Iterable[GameScenario]:
        return map(self.read, self.names)

    def several(self, raw: object) -> list[GameScenario] | None:
        scenarios = super().several(raw)
        tell_apart(scenarios or ())
        return scenarios

    def several_in_text(self, text: str) -> list[GameScenario] | None:
        return None if text.lower().endswith(".toml") and os.path.lexists(text) else super().several_in_text(text)
