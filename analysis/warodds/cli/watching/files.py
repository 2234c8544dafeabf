"""The files that a watch follows, and reading them all into a draft."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from warodds.balance.repricing.drafts import Draft
from warodds.cli.pricing import tool_keywords
from warodds.cli.printing import warn
from warodds.rosters.reading import ReadOptions
from warodds.workspace.live_rules import LiveRules
from warodds.workspace.rules_files import blaming
from warodds.workspace.sources import Sources


class WatchedFiles:
    def __init__(self, roster: str, rules: LiveRules, flags: Mapping[str, Any]) -> None:
        self._roster, self.rules, self._flags = roster, rules, flags
        self._sources = Sources(rules, flags["scenario"])
        self._tables = [Path(str(each)) for each in ReadOptions.among(flags).tables.values()]
        self._notes: set[str] = set()

    @property
    def paths(self) -> list[Path]:
        return list(dict.fromkeys([Path(self._roster), *self._tables, *self._sources.paths]))

    def read(self) -> Draft:
        with self._telling_new_notes(), blaming(self.rules.paths):
            catalogue = self.rules.catalogue()
            roster = catalogue.roster(self._roster, self._flags)
            game = catalogue.games[roster.game]
            catalogue.note_unused({game.name: [game.battle]})
            return self._sources.draft(game, roster, tool_keywords(self._flags))

    @contextmanager
    def _telling_new_notes(self) -> Iterator[None]:
        """A note is not repeated at every save, but it is if it goes away and comes back."""
        with warnings.catch_warnings(record=True) as caught:
            yield
        notes = dict.fromkeys(str(each.message) for each in caught)
        for note in (each for each in notes if each not in self._notes):
            warn(note)
        self._notes = set(notes)
