"""All that the tabs share: the open roster as it now reads, its prices, and the jobs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Event, Thread
from typing import Any

from warodds.balance.repricing.drafts import Draft
from warodds.errors import Problem, ProblemsError
from warodds.game import Game
from warodds.language import in_language, say
from warodds.rosters.editing.applying import rows_of
from warodds.rosters.editing.panes import Pane, panes_of
from warodds.rosters.editing.saving import outdated_formulas
from warodds.rosters.editing.working_copy import WorkingCopy
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit
from warodds.sheets.addresses import in_brief
from warodds.workbench.desk import Desk
from warodds.workbench.jobs import Jobs, problem_text
from warodds.workbench.repricer import Order, Repricer
from warodds.workspace.catalogue import Catalogue
from warodds.workspace.saves import STEP_SECONDS, Saves
from warodds.workspace.sources import FlagError, Sources

Keywords = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """How one working copy reads. Two that would give the same figures have one `edition`.

    If it cannot be read, it has no `draft`, and `problems` or `trouble` say why. `names` and `factions` are then those
    of the last that could be: each unit's and option's, by its pane and row.
    """

    copy: WorkingCopy
    generation: int
    keywords: Keywords
    catalogue: Catalogue
    panes: Sequence[Pane] = ()
    names: Mapping[tuple[int, int], str] = field(default_factory=dict)
    factions: Mapping[tuple[int, int], str | None] = field(default_factory=dict)
    roster: Roster[Any] | None = None
    draft: Draft | None = None
    edition: int = 0
    problems: Sequence[Problem] = ()
    notes: Sequence[str] = ()
    trouble: str = ""
    unsuited_flag: bool = False


@dataclass(frozen=True)
class Subject:
    """What a job works on. `keywords` are those of the pricing tools."""

    copy: WorkingCopy
    draft: Draft
    keywords: Keywords
    games: Mapping[str, Game]
    edition: int

    @property
    def roster(self) -> Roster[Any]:
        return self.draft.roster

    @property
    def game(self) -> Game:
        return self.draft.options.game


class Bench:
    """A thread reads the roster again after each edit, and each save of any file that it rests on.

    `keywords` are those of the pricing tools, which start as they were `given` on the command line.
    `choices` has what the user has chosen on the screens, so that a reload or a second tab finds it.
    """

    def __init__(self, desk: Desk, sources: Sources, keywords: Keywords, language: str) -> None:
        self.desk, self.sources, self.keywords, self.language = desk, sources, keywords, language
        self.jobs, self.repricer = Jobs(sources.rules.paths), Repricer(sources.rules.paths)
        self.given, self.choices = keywords, dict[str, Any]()
        self._wake, self._is_closed, self._fresh_starts = Event(), False, 0
        self._ordered: tuple[object, ...] = ()
        self.snapshot = Snapshot(desk.copy, desk.generation, keywords, sources.rules.catalogue())
        self._read()

    def start(self) -> None:
        self.repricer.start()
        Thread(target=self._follow, daemon=True).start()

    @property
    def kinds(self) -> list[type[Unit]]:
        return self.snapshot.catalogue.kinds

    @property
    def edition(self) -> int | None:
        """That of the cells on the page. It is None while they are being read, and if they cannot be."""
        snapshot = self.snapshot
        return snapshot.edition if snapshot.draft and self._is_current(snapshot) else None

    @property
    def subject(self) -> Subject | None:
        now = self.snapshot
        if not (now.draft and self._is_current(now)):
            return None
        return Subject(
            now.copy, now.draft, {**now.keywords, "game": now.draft.options.game}, now.catalogue.games, now.edition
        )

    @property
    def has_prices(self) -> bool:
        """Whether the refined ones are of the cells on the page."""
        shown = self.repricer.shown
        return shown.edition is not None and shown.edition == self.edition and shown.rough is None

    @property
    def is_broken(self) -> bool:
        """Whether the cells on the page have been read, and cannot be priced."""
        snapshot = self.snapshot
        return snapshot.copy is self.desk.copy and not snapshot.draft

    @property
    def has_stopped(self) -> bool:
        """Whether no prices will come until the user does something."""
        return self.is_broken or bool(self.repricer.problem) or self.repricer.was_cancelled

    def wake(self) -> None:
        """After any change, so that it need not wait for the next look."""
        self._wake.set()

    def price_afresh(self) -> None:
        """As `check` would. On a table, that trains the players again."""
        self._fresh_starts += 1
        self.keywords = dict(self.keywords)
        self.wake()

    def close(self) -> None:
        self._is_closed = True
        self.repricer.close()
        self.jobs.cancel_all()
        self.desk.close()

    def _is_current(self, snapshot: Snapshot) -> bool:
        return snapshot.copy is self.desk.copy and snapshot.keywords is self.keywords

    def _follow(self) -> None:
        saves, language, is_saved = Saves(), self.language, True
        while not self._is_closed:
            saves.follow([*self.desk.paths, *self.sources.paths])
            is_saved = is_saved or (saves.is_pending and saves.wait())
            try:
                if is_saved or self.desk.trouble or (self.desk.theirs and not self.desk.copy.edits):
                    self.desk.look_at_the_disk(self.kinds)
            except Exception as error:
                self.desk.trouble = problem_text(error)
            if is_saved or language != self.language or not self._is_current(self.snapshot):
                language = self.language
                self._read()
            is_saved = False
            self._wake.wait(10 * STEP_SECONDS if self.desk.trouble else STEP_SECONDS)
            self._wake.clear()

    def _read(self) -> None:
        last, (copy, generation) = self.snapshot, self.desk.state
        is_same_layout = last.generation == generation
        now = Snapshot(
            copy,
            generation,
            self.keywords,
            last.catalogue,
            *((last.panes, last.names, last.factions) if is_same_layout else ()),
        )
        with in_language(language := self.language):
            try:
                now = replace(now, catalogue=self.sources.rules.catalogue())
                now = self._with_roster(now, copy.roster(now.catalogue.kinds))
            except Exception as error:
                now = _with_fault(now, error)
        settings = repr(now.keywords), self._fresh_starts
        self.snapshot = now
        if (now.edition, language) != self._ordered:
            self._ordered = now.edition, language
            self.repricer.order(Order(now.draft, now.edition, settings, language) if now.draft else None)

    def _with_roster(self, now: Snapshot, roster: Roster[Any]) -> Snapshot:
        panes, game = panes_of(roster.origin), now.catalogue.games[roster.game]
        units = {where: unit for unit, where in rows_of(roster, panes).items()}
        now = replace(now, names={at: each.name for at, each in units.items()})
        now = replace(now, factions={at: each.faction for at, each in units.items()})
        notes = [*roster.notes, *filter(None, [roster.misread_columns])]
        now = replace(now, panes=panes, roster=roster, problems=roster.problems, notes=notes)
        if outdated := outdated_formulas(now.copy, roster):
            sentence = say(
                "The formulas in {cells} depend on your edits, and only a spreadsheet can work them out. "
                "Type their values, or undo the edits.",
                cells=in_brief(outdated),
            )
            return replace(now, trouble=sentence)
        try:
            draft = self.sources.draft(game, roster, now.keywords)
        except Exception as error:
            return replace(now, trouble=problem_text(error), unsuited_flag=isinstance(error, FlagError))
        now.catalogue.note_unused({game.name: list(game.questions)})
        besides = dict(draft.sources), now.keywords, self._fresh_starts, roster.hidden, roster.hidden_equipment
        return replace(now, draft=draft, edition=hash((now.copy.fingerprint, repr(besides))))


def _with_fault(now: Snapshot, error: Exception) -> Snapshot:
    """The tables are still shown wherever they can be found."""
    try:
        now = replace(now, panes=panes_of(now.copy.layout(now.catalogue.kinds)))
    except Exception:  # what stops that has stopped the reading too
        return replace(now, trouble=problem_text(error))
    return (
        replace(now, problems=error.problems)
        if isinstance(error, ProblemsError)
        else replace(now, trouble=problem_text(error))
    )
