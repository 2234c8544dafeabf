"""The files that a watch follows, and reading them all into a draft."""

import os
import warnings
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from warodds.balance.options import read_options
from warodds.balance.repricing.drafts import Draft
from warodds.cli.catalogue import Catalogue
from warodds.cli.own_rules import blaming
from warodds.cli.pricing import NOT_FOR_A_TOOL
from warodds.cli.printing import warn
from warodds.cli.watching.rules import LiveRules
from warodds.errors import FileError, InputError, ProblemsError
from warodds.rosters.reading import Reading
from warodds.sheets.settings import read_settings


class FlagError(InputError):
    """The flags do not suit the files. At the start that is the command line's fault, and later an edit's."""


class WatchedFiles:
    def __init__(self, roster: str, rules: LiveRules, flags: Mapping[str, Any]) -> None:
        self._roster, self.rules, self._flags = roster, rules, flags
        self._own_scenarios: list[Path] = []
        self._scenarios = [Path(each) for given in flags["scenario"] for each in _scenario_files(given)]
        self._tables = [Path(str(each)) for each in Reading.among(flags).tables.values()]
        self._notes: set[str] = set()
        self._noted: Catalogue | None = None

    @property
    def paths(self) -> list[Path]:
        scenarios = *self._scenarios, *self._own_scenarios
        return list(dict.fromkeys([Path(self._roster), *self._tables, *scenarios, *self.rules.files]))

    def read(self) -> Draft:
        scenarios = {str(path): _settings(path) for path in self._scenarios}
        with self._telling_new_notes(), blaming(self.rules.paths):
            catalogue = self.rules.catalogue()
            roster = catalogue.roster(self._roster, self._flags)
            game = catalogue.games[roster.game]
            self._own_scenarios = getattr(game.battle_rules.inputs.declared["scenario"], "files", [])
            scenarios |= {str(path): _settings(path) for path in self._own_scenarios}
            given = {name: value for name, value in self._flags.items() if name not in NOT_FOR_A_TOOL}
            try:
                options = read_options(game, roster, given | {"scenario": self._flags["scenario"] or None})
            except ProblemsError:
                raise
            except InputError as error:
                raise FlagError(str(error)) from error
        if catalogue is not self._noted:
            catalogue.note_unused({game.name: [game.battle]})
            self._noted = catalogue
        return Draft(roster, options, ChainMap(scenarios, self.rules.meanings))

    @contextmanager
    def _telling_new_notes(self) -> Iterator[None]:
        """A note is not repeated at every save, but it is if it goes away and comes back."""
        with warnings.catch_warnings(record=True) as caught:
            yield
        notes = dict.fromkeys(str(each.message) for each in caught)
        for note in (each for each in notes if each not in self._notes):
            warn(note)
        self._notes = set(notes)


def _scenario_files(given: str) -> list[str]:
    parts = [given] if os.path.lexists(given) else given.split(",")
    return [each for each in parts if each.lower().endswith(".toml") or Path(each).is_file()]


def _settings(path: Path) -> object:
    """Whatever is wrong with the file is told when it is read as a scenario."""
    with suppress(FileError):
        return read_settings(path)
    return None
