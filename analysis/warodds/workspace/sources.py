"""The rules and scenario files that prices rest on, read again into a draft whenever a roster is."""

import os
from collections import ChainMap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from warodds.balance.options import read_options
from warodds.balance.repricing.drafts import Draft
from warodds.errors import FileError, InputError, ProblemsError
from warodds.game import Game
from warodds.rosters.roster import Roster
from warodds.sheets.settings import read_settings
from warodds.workspace.live_rules import LiveRules


class FlagError(InputError):
    """The flags do not suit the files. At the start that is the command line's fault, and later an edit's."""


class Sources:
    """`scenarios` are those that the user gave, by name or as files."""

    def __init__(self, rules: LiveRules, scenarios: Sequence[str]) -> None:
        self.rules = rules
        self.given_scenarios = [Path(each) for given in scenarios for each in scenario_files(given)]
        self._own_scenarios: list[Path] = []

    @property
    def paths(self) -> list[Path]:
        return list(dict.fromkeys([*self.given_scenarios, *self._own_scenarios, *self.rules.files]))

    def draft(self, game: Game, roster: Roster[Any], keywords: Mapping[str, Any]) -> Draft:
        """`keywords` are those of a tool."""
        self._own_scenarios = getattr(game.battle_rules.inputs.declared["scenario"], "files", [])
        scenarios = {str(path): _settings(path) for path in (*self.given_scenarios, *self._own_scenarios)}
        try:
            options = read_options(game, roster, keywords)
        except ProblemsError:
            raise
        except InputError as error:
            raise FlagError(str(error)) from error
        return Draft(roster, options, ChainMap(scenarios, self.rules.meanings))


def scenario_files(given: str) -> list[str]:
    parts = [given] if os.path.lexists(given) else given.split(",")
    return [each for each in parts if each.lower().endswith(".toml") or Path(each).is_file()]


def _settings(path: Path) -> object:
    """Whatever is wrong with the file is told when it is read as a scenario."""
    with suppress(FileError):
        return read_settings(path)
    return None
