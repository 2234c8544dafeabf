"""Prices that follow the edits: rough, then refined, and then with their ranges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event, Thread
from time import sleep
from typing import Any, NamedTuple

from warodds.balance import Prices
from warodds.balance.repricing.details import Variants
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.results import Repricing, Worth, prices_of, worths_of
from warodds.balance.repricing.reuse import CarriedPricing, PricedDraft
from warodds.balance.repricing.revision import Revision, priced_afresh
from warodds.engine.workers import Progress
from warodds.language import in_language, phrase
from warodds.workbench.jobs import CancelledError, Tracker, problem_text
from warodds.workbench.memory import release_memory
from warodds.workspace.rules_files import placing_faults

LONG_ROSTER_PAUSE = 1.5
"""Seconds with no edit before a long roster is priced again, since even getting ready for that takes a while."""
PRICING, ROUGH = phrase("Pricing"), phrase("Finding rough prices")
REFINING, RANGES = phrase("Refining prices"), phrase("Finding ranges")


class Order(NamedTuple):
    """What is to be priced. Drafts whose `settings` differ are not compared."""

    draft: Draft
    edition: int
    settings: object
    language: str


@dataclass(frozen=True, eq=False)
class Shown:
    """The latest figures, which are of one `edition`. All go by the name of a unit or option.

    While there are `rough` ones, the rest of `worths` and all of `priced`, `prices` and `variants` are older.
    """

    edition: int | None = None
    worths: Mapping[str, Worth] = field(default_factory=dict)
    rough: frozenset[str] | None = None
    news: Repricing | None = None
    priced: PricedDraft | None = None
    prices: Prices | None = None
    variants: Mapping[str, list[dict[str, Any]]] | None = None


class Repricer:
    """It works on a thread of its own. `tracker` is set while it does, and `problem` if that failed."""

    def __init__(self, rules: Sequence[Path]) -> None:
        self.shown, self.problem, self.was_cancelled = Shown(), "", False
        self.tracker: Tracker | None = None
        self._rules, self._wake, self._is_closed = rules, Event(), False
        self._order: Order | None = None
        self._last: tuple[Order, PricedDraft] | None = None
        self._fought: PricedDraft | None = None
        self._variants: Variants | None = None

    def start(self) -> None:
        Thread(target=self._run, daemon=True).start()

    def order(self, order: Order | None) -> None:
        """None stops any work, for a roster that cannot be read."""
        self._order, self.problem, self.was_cancelled = order, "", False
        self._wake.set()

    def cancel(self) -> None:
        if self.tracker:
            self.tracker.cancel()
        self.tracker, self.was_cancelled = None, True

    def resume(self) -> None:
        self.order(self._order)

    def close(self) -> None:
        self._is_closed = True
        self.order(None)

    def _run(self) -> None:
        while self._wake.wait() and not self._is_closed:
            self._wake.clear()
            try:
                if order := self._order:
                    with in_language(order.language), placing_faults(self._rules):
                        self._price(order)
            except CancelledError:
                pass
            except Exception as error:
                self.problem = "" if self._wake.is_set() else problem_text(error)
            self.tracker = None

    def _price(self, order: Order) -> None:
        last = self._last
        if not last or last[0].settings != order.settings or last[0].draft.roster.game != order.draft.roster.game:
            self._settle(order, priced_afresh(order.draft, self._progress(PRICING, order)), None)
        elif last[0].edition != order.edition or last[0].language != order.language:
            self._revise(order, last[1])
        else:
            self._settle(order, last[1], self.shown.news if self.shown.rough is None else None)
        assert self._fought
        assert self.shown.priced
        if not self._variants:
            self._variants = Variants(self._fought, self._progress(RANGES, order, gives_way=True))
            if self._fought.pricing.is_long:
                release_memory()
        self.shown = replace(self.shown, variants=self._variants.rows(self.shown.priced))

    def _revise(self, order: Order, last: PricedDraft) -> None:
        if last.pricing.is_long:
            report = self._progress(REFINING, order, gives_way=True)
            sleep(LONG_ROSTER_PAUSE)
            report(0, 0)
        revision = Revision(last, order.draft)
        if revision.has_rough_answer:
            rough = revision.rough(self._progress(ROUGH, order))
            worths = {each.name: each.new for each in rough.changes if each.new}
            whole = {**self.shown.worths, **worths}
            self.shown = replace(self.shown, edition=order.edition, worths=whole, rough=frozenset(worths), news=rough)
        priced, refined = revision.refined(self._progress(REFINING, order))
        self._settle(order, priced, self.shown.news if revision.is_empty and self.shown.rough is None else refined)

    def _settle(self, order: Order, priced: PricedDraft, news: Repricing | None) -> None:
        if not isinstance(priced.pricing, CarriedPricing) and priced is not self._fought:
            self._fought, self._variants = priced, None
        self._last = order, priced
        worths = {unit.name: worth for unit, worth in worths_of(priced).items() if unit and worth}
        self.shown = Shown(order.edition, worths, None, news, priced, prices_of(priced))

    def _progress(self, title: str, order: Order, *, gives_way: bool = False) -> Progress:
        """A later order stops the fights, unless it needs the same ones and they do not give way."""
        if self.was_cancelled:
            raise CancelledError
        tracker, known = Tracker(title), [order]
        self.tracker = tracker

        def report(done: int, planned: int) -> None:
            if (later := self._order) is not known[0]:
                if gives_way or not (
                    later and later.settings == order.settings and later.draft.fights_like(order.draft)
                ):
                    raise CancelledError
                known[0] = later
            tracker(done, planned)

        return report
