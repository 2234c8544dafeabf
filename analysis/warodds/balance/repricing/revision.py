"""From the last prices to those of a new draft: roughly at once, and then in full."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from warodds.balance.changes import SMALLEST_CHANGE
from warodds.balance.changes.players import following, smallest_change
from warodds.balance.fighting.runner import FightRunner
from warodds.balance.prices.pricing import Pricing, running
from warodds.balance.repricing.drafts import Draft
from warodds.balance.repricing.edits import matches
from warodds.balance.repricing.moves import Moves, confirmed_moves, option_moves, unit_moves
from warodds.balance.repricing.results import Repricing, changes_between, prices_of, share_of
from warodds.balance.repricing.reuse import CarriedPricing, CarriedUpgrades, PricedDraft
from warodds.balance.repricing.rough import RoughPricing, rough_trials
from warodds.balance.tuning.upgrades import Upgrades
from warodds.balance.workload import Workload, check_search
from warodds.engine.workers import Progress


def priced_afresh(draft: Draft, progress: Progress) -> PricedDraft:
    with _running(draft, progress) as runner:
        pricing = Pricing(draft.roster, draft.options, runner)
        return PricedDraft(draft, pricing, Upgrades(pricing))


class Revision:
    """A draft beside the last one that was priced in full. To abandon its work, raise from `progress`."""

    def __init__(self, last: PricedDraft, draft: Draft) -> None:
        draft = replace(draft, options=following(last.draft.options, draft.options))
        self._last, self._draft, self._matches = last, draft, matches(last.draft, draft)

    @property
    def needs_fights(self) -> bool:
        return not (self._draft.fights_like(self._last.draft) and self._last.has_armies_of(self._draft))

    @property
    def is_empty(self) -> bool:
        same_notes = _unplayed(self._draft) == _unplayed(self._last.draft)
        return same_notes and not self.needs_fights and not any(each.edit for each in self._matches)

    @property
    def has_rough_answer(self) -> bool:
        """It needs prices to start from. A long roster's full answer already has few fights for each unit."""
        is_short = not (self._last.pricing.is_long or Workload(self._draft.roster, self._draft.options).is_long)
        return (
            self.needs_fights and bool(self._last.pricing.priced) and is_short and not self._draft.options.is_searching
        )

    def rough(self, progress: Progress) -> Repricing:
        """Of the options, it prices only those whose own rows were altered."""
        last, whole = self._last, self._draft
        options = tuple(each.unit for each in self._matches if each.new in whole.roster.options and each.edit)
        few = replace(whole.options, trials=rough_trials(whole))
        draft = replace(whole, roster=replace(whole.roster, options=options), options=few)
        with _running(draft, lambda done, planned: progress(done, 0)) as runner:
            if last.has_armies_of(draft):
                pricing: Pricing = CarriedPricing(draft, runner, last)
            else:
                pricing = RoughPricing(draft, runner, last.pricing, self._matches, draft.has_rules_of(last.draft))
            priced = PricedDraft(draft, pricing, Upgrades(pricing))
        return self._repricing(priced, unit_moves(last.pricing, pricing, self._matches))

    def refined(self, progress: Progress) -> tuple[PricedDraft, Repricing]:
        """Fights start from scratch, as those of `check` do, so that no price depends on the saves that led to it.

        Only a table's players are carried over.
        """
        last, draft = self._last, self._draft
        if last.has_armies_of(draft):
            priced = self._carried(progress)
            moves = unit_moves(last.pricing, priced.pricing, self._matches)
            # The same fights are on both sides, so any move of the scale is the roster's doing.
            moves = moves._replace(scale=moves.scale._replace(is_real=abs(moves.scale.gain) > SMALLEST_CHANGE))
        else:
            with _running(draft, progress) as runner:
                pricing = Pricing(draft.roster, draft.options, runner)
                priced = PricedDraft(draft, pricing, Upgrades(pricing))
                moves = confirmed_moves(last.pricing, pricing, self._matches)
        return priced, replace(self._repricing(priced, moves), prices=prices_of(priced))

    def _carried(self, progress: Progress) -> PricedDraft:
        with _running(self._draft, progress, options_only=True) as runner:
            pricing = CarriedPricing(self._draft, runner, self._last)
            upgrades = Upgrades(pricing) if self.needs_fights else CarriedUpgrades(self._draft, pricing, self._last)
        return PricedDraft(self._draft, pricing, upgrades)

    def _repricing(self, priced: PricedDraft, moves: Moves) -> Repricing:
        last, options = self._last, priced.draft.options
        every_move = moves.units | option_moves(last, priced, self._matches, moves)
        return Repricing(
            changes=list(changes_between(last, priced, self._matches, every_move)),
            sources=self._draft.sources_changed_since(last.draft),
            armies=None if options.mixed == last.draft.options.mixed else "mixed" if options.mixed else "pure",
            scale=share_of(moves.scale),
            trials=priced.pricing.trials,
            prices=None,
            smallest_change=smallest_change(last.pricing, priced.pricing),
        )


@contextmanager
def _running(draft: Draft, progress: Progress, *, options_only: bool = False) -> Iterator[FightRunner]:
    options = replace(draft.options, progress=progress)
    fights = Workload(draft.roster, options).prices()
    if options_only:
        fights -= Workload(replace(draft.roster, options=()), options).prices()
    check_search(options, fights)
    with running(options, fights) as runner:
        yield runner


def _unplayed(draft: Draft) -> set[tuple[str, tuple[str, ...]]]:
    """What is not played can change with no edit of a unit's own row."""
    return {(unit.name, unit.listing.unplayed) for unit in draft.profiles}
