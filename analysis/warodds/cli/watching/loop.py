"""Price, wait for a save, and price again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.results import prices_of
from warodds.balance.repricing.reuse import PricedDraft
from warodds.balance.repricing.revision import Revision, priced_afresh
from warodds.cli.progress import progress_bar
from warodds.cli.watching.files import WatchedFiles
from warodds.cli.watching.patience import PROBLEMS, followed, once_sound
from warodds.cli.watching.screen import Screen, clock
from warodds.engine.workers import Progress
from warodds.errors import InputError
from warodds.publish.balance.watching import first_printout, repricing_printout, unchanged_printout
from warodds.workspace.rules_files import blaming
from warodds.workspace.saves import Saves
from warodds.workspace.sources import FlagError


class _SupersededError(Exception):
    """A later save has made the fights that are under way useless."""


class Watch:
    """Each save is compared with the last one whose full prices were shown."""

    def __init__(self, files: WatchedFiles, saves: Saves, screen: Screen) -> None:
        self._files, self._saves, self._screen = files, saves, screen
        self._last: PricedDraft | None = None
        self._since, self._is_behind, self._has_begun = "", False, False

    def run(self) -> NoReturn:
        while True:
            fatal = () if self._has_begun else (FlagError,)
            draft = once_sound(self._files.read, lambda: self._files.paths, self._saves, self._screen, fatal)
            self._is_behind = False
            try:
                with suppress(_SupersededError), blaming(self._files.rules.paths):
                    self._report(draft, clock())
            except PROBLEMS as problem:
                if isinstance(problem, InputError) and not self._has_begun:  # such as an anchor with no price
                    raise
                self._screen.show_problem(problem)
            self._has_begun = True
            self._saves.follow(self._files.paths)  # a rule may have imported a file as it was played
            if not (self._is_behind or self._files.rules.is_outdated):
                self._saves.wait()

    def _report(self, draft: Draft, time: str) -> None:
        if self._last is None or self._last.draft.roster.game != draft.roster.game:
            with self._fighting("Pricing", draft) as progress:
                priced = priced_afresh(draft, progress)
            self._screen.show(first_printout(prices_of(priced), list(map(str, self._files.paths)), time))
        elif (revision := Revision(self._last, draft)).is_empty:
            self._screen.show(unchanged_printout(time, self._since))
            return
        else:
            priced = self._revised(revision, draft, time)
        self._last, self._since = priced, time

    def _revised(self, revision: Revision, draft: Draft, time: str) -> PricedDraft:
        if revision.has_rough_answer:
            with self._fighting("Repricing", draft) as progress:
                rough = revision.rough(progress)
            self._screen.show(repricing_printout(rough, time, self._since))
        with self._fighting("Refining", draft) as progress:
            priced, refined = revision.refined(progress)
        self._screen.show(repricing_printout(refined, time, self._since, fought=revision.needs_fights))
        return priced

    @contextmanager
    def _fighting(self, description: str, draft: Draft) -> Iterator[Progress]:
        """After each job, it looks for a later save. One that leaves the fights as they are waits its turn."""

        def report(done: int, planned: int) -> None:
            show(done, planned)
            if self._saves.is_pending:
                self._is_behind = self._saves.wait()
                if not self._still_fights_like(draft):
                    raise _SupersededError

        with progress_bar(description) as show:
            yield report

    def _still_fights_like(self, draft: Draft) -> bool:
        try:
            return followed(self._files.read, lambda: self._files.paths, self._saves).fights_like(draft)
        except PROBLEMS:
            return False
