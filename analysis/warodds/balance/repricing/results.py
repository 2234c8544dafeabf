"""What a save did to the prices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import expm1
from typing import NamedTuple

from warodds.balance.changes import SMALLEST_CHANGE
from warodds.balance.prices.summaries import basis_of, price_rows
from warodds.balance.repricing.edits import Match
from warodds.balance.repricing.moves import Move
from warodds.balance.repricing.reuse import PricedDraft
from warodds.balance.results import Prices, frame
from warodds.language import phrase
from warodds.rosters.units import Unit


class Worth(NamedTuple):
    """A unit or option at one save. The fields are columns of `Prices`."""

    points: float | None
    fair_points: float | None
    low: float | None
    high: float | None
    verdict: str
    reason: str | None
    worth_over: float | None
    worth_under: float | None
    caveat: str | None
    borderline: bool | None
    not_played: str | None

    @property
    def standing(self) -> str:
        """The verdict, but with the unbeatable and the hopeless told from the rest of the unpriced."""
        if self.worth_over is not None:
            return phrase("unbeatable")
        return self.verdict if self.worth_under is None else phrase("hopeless")


class Change(NamedTuple):
    """`old` is None for what was added, and `new` for what was removed. It has `moved` if noise cannot explain it.

    `share` is the change in a unit's price, apart from any move of the scale. An option's is of its unit's price.
    """

    name: str
    is_option: bool
    edit: str | None
    old: Worth | None
    new: Worth | None
    moved: bool
    share: float | None
    by_doctrine: bool

    @property
    def has_new_verdict(self) -> bool:
        return bool(self.new and (not self.old or self.old.standing != self.new.standing))


@dataclass(frozen=True)
class Repricing:
    """`changes` has every unit and option, or in a rough answer those that it can speak of.

    `sources` names the rules and scenario files that changed. `armies` is the new sort, if that changed. `scale` is the
    share by which the prices of unaltered units all moved, if they did. A rough answer has no `prices`.
    """

    changes: list[Change]
    sources: list[str]
    armies: str | None
    scale: float | None
    trials: int
    prices: Prices | None
    smallest_change: float = SMALLEST_CHANGE


def prices_of(priced: PricedDraft) -> Prices:
    units, options = price_rows(priced.pricing).values(), priced.upgrades.rows().values()
    return Prices(basis_of(priced.pricing), frame("prices", units), options=frame("options", options))


def changes_between(
    old: PricedDraft, new: PricedDraft, matches: Sequence[Match], moves: Mapping[Unit, Move]
) -> Iterator[Change]:
    """An option that `new` did not look at is left out."""
    before, after = worths_of(old), worths_of(new)
    for match in (each for each in matches if each.new in after):
        was, now, move = before[match.old], after[match.new], moves.get(match.unit)
        gained_or_lost_a_price = bool(was and now and (was.fair_points is None) != (now.fair_points is None))
        moved = move.is_real if move else gained_or_lost_a_price
        is_option = bool(match.unit.listing.option)
        share = (move.gain if is_option else expm1(move.gain)) if move else None
        yield Change(match.unit.name, is_option, match.edit, was, now, moved, share, bool(move and move.by_doctrine))


def share_of(move: Move) -> float | None:
    return expm1(move.gain) if move.is_real else None


def worths_of(priced: PricedDraft) -> dict[Unit | None, Worth | None]:
    rows = price_rows(priced.pricing) | priced.upgrades.rows()
    return {None: None, **{unit: Worth._make(map(row.get, Worth._fields)) for unit, row in rows.items()}}
