"""One run of the workbench: what it was given, and which roster is open."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from warodds.game import Game, bundled_games
from warodds.rosters.editing.working_copy import WorkingCopy
from warodds.rosters.lists.weapons_table import weapon_class_of
from warodds.rosters.origin import Document
from warodds.rosters.reading import AS_IT_IS, ReadOptions, bundled_kind
from warodds.rosters.starters import starter_workbook
from warodds.sheets.books import open_book
from warodds.workbench.bench import Bench
from warodds.workbench.desk import Desk
from warodds.workspace.sources import FlagError, Sources


class Offer(NamedTuple):
    """A bundled roster, or with no `roster` a starter."""

    game: Game
    roster: str | None


class Studio:
    """`keywords` are those of the pricing tools. Only a run that was given no roster `has_offers`."""

    def __init__(self, sources: Sources, keywords: Mapping[str, Any], language: str) -> None:
        self.sources, self.keywords, self._language = sources, keywords, language
        self.bench: Bench | None = None
        self.is_dark: bool | None = None
        self.has_offers, self._is_started = True, False

    def start(self) -> None:
        """No thread works until this is called."""
        self._is_started = True
        if self.bench:
            self.bench.start()

    @property
    def language(self) -> str:
        return self._language

    @language.setter
    def language(self, code: str) -> None:
        self._language = code
        if self.bench:
            self.bench.language = code

    def offers(self) -> Iterator[Offer]:
        """The designer's own games come first."""
        games = self.sources.rules.catalogue().games.values()
        for game in sorted(games, key=lambda game: game.original in bundled_games()):
            names = dict.fromkeys(filter(None, [game.unit.bundled_list, game.unit.bundled_roster]))
            yield from (Offer(game, name) for name in (*names, None))

    def open(self, source: str, how: ReadOptions = AS_IT_IS) -> None:
        kinds = self.sources.rules.catalogue().kinds
        copy = WorkingCopy.opened(source, kinds, how)
        if kind := bundled_kind(source, kinds):
            self._open(Desk(replace(copy, provenance=kind.bundled_provenance), kinds, source))
        else:
            self._open(Desk(copy, kinds))

    def open_for_good(self, source: str, how: ReadOptions) -> None:
        """The roster of the command line. Flags that do not suit it are refused, as any other command would."""
        self.has_offers = False
        self.open(source, how)
        if self.bench and self.bench.snapshot.unsuited_flag and not self.bench.desk.was_recovered:
            raise FlagError(self.bench.snapshot.trouble)

    def take(self, offer: Offer) -> None:
        if offer.roster:
            return self.open(offer.roster)
        kind, kinds = offer.game.unit, self.sources.rules.catalogue().kinds
        content = starter_workbook(kind, army_list=bool(weapon_class_of(kind)), army=offer.game.army)
        document = Document(Path(f"{offer.game.name}-starter"), content, open_book(content, bool))
        return self._open(Desk(WorkingCopy.opened(document, kinds, AS_IT_IS), kinds, str(document.path)))

    def close(self) -> None:
        """Unsaved edits stay in the journal."""
        if self.bench:
            self.bench.close()
        self.bench = None

    def _open(self, desk: Desk) -> None:
        self.close()
        self.bench = Bench(desk, self.sources, self.keywords, self.language)
        if self._is_started:
            self.bench.start()
