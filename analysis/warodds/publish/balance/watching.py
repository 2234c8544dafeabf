"""What `watch` prints: the first prices, and what each save did to them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from warodds.balance import Prices
from warodds.balance.changes import SMALLEST_CHANGE
from warodds.balance.repricing.results import Change, Repricing, Worth
from warodds.balance.results import MISPRICED, are_mispriced
from warodds.errors import listed
from warodds.language import localised, say
from warodds.publish.balance import figures, sentences, tables
from warodds.publish.balance.players import player_lines
from warodds.publish.balance.printouts import prices_printout
from warodds.publish.balance.verdicts import verdict_line
from warodds.publish.blocks import Block, Paragraph, Printout
from warodds.publish.formats import as_json

ROUNDING = 1e-9
ARMIES = {"pure": "Armies are now of one kind.", "mixed": "Armies are now mixed."}


def as_json_line(printout: Printout) -> str:
    return json.dumps(json.loads(as_json(printout.document))) + "\n"


def first_printout(prices: Prices, files: Sequence[str], time: str) -> Printout:
    whole = prices_printout(prices)
    waiting = Paragraph([f"Watching {listed(files, 'and')}. Save to see new prices, or press Ctrl+C to stop."], True)
    return Printout([*whole.blocks, waiting], {"event": "prices", "time": time, **whole.document}, [])


def unchanged_printout(time: str, since: str) -> Printout:
    line = f"{time} Saved. Nothing that bears on a price has changed since {since}."
    return Printout([Paragraph([line])], {"event": "unchanged", "time": time, "since": since}, [])


def problem_printout(problem: str, time: str) -> Printout:
    lines = [*f"{time} Problem: {problem}".splitlines(), "Still watching. Put that right, and save again."]
    return Printout([Paragraph(lines)], {"event": "problem", "time": time, "problem": problem}, [])


def repricing_printout(result: Repricing, time: str, since: str, *, fought: bool = True) -> Printout:
    """`time` is that of the save, and `since` that of the one that it is compared with."""
    blocks = _refined(result, result.prices, time, since, fought) if result.prices else _rough(result, time)
    document = {
        **{"event": "refined" if result.prices else "rough", "time": time, "since": since, "trials": result.trials},
        **{"changed_files": result.sources, "scale_change": result.scale},
        "changes": [_record(each, is_rough=not result.prices) for each in result.changes if is_news(each, result)],
    }
    whole = prices_printout(result.prices).document if result.prices else {}
    return Printout(list(blocks), {**document, **whole}, [])


def _rough(result: Repricing, time: str) -> Iterator[Block]:
    rough = f"Rough prices, from {result.trials:,} fights a unit. Finer ones will follow."
    shown = [each for each in result.changes if is_news(each, result)]
    yield Paragraph([" ".join([f"{time} Saved.", *_causes(result), rough])], strong=True)
    yield _table(shown, "roughly") if shown else Paragraph(["No price has clearly moved so far."])


def _refined(result: Repricing, prices: Prices, time: str, since: str, fought: bool) -> Iterator[Block]:
    both = [each for each in result.changes if each.moved or (_has_price(each.old) and _has_price(each.new))]
    count = f"Changed beyond noise since {since}: {sum(each.moved for each in both)} of {len(both)} prices."
    heading = f"{time} Refined, from {result.trials:,} fights a unit. {count}"
    yield Paragraph([heading if fought else f"{time} Saved. These edits since {since} need no fights."], strong=True)
    if shown := [each for each in result.changes if each.edit or each.moved]:
        yield _table(shown, "worth", with_moves=fought)
    if lines := [
        *(_retrained(result.smallest_change, prices) if result.smallest_change > SMALLEST_CHANGE else []),
        *_scale(result, prices, fought),
        *_verdicts(result, prices.basis.tolerance, fought),
        *_caveats(result),
        *_standing(prices),
    ]:
        yield Paragraph(lines)


def _retrained(smallest_change: float, prices: Prices) -> Iterator[str]:
    yield f"The table or its scenarios changed, so the players trained on. A move under {smallest_change:.0%} is noise."
    yield from player_lines(prices.basis)


def is_news(change: Change, result: Repricing) -> bool:
    if result.prices:
        return bool(change.edit or change.moved or change.has_new_verdict)
    return bool(change.edit or (change.moved and not _may_be_as_it_was(change)))


def _may_be_as_it_was(change: Change) -> bool:
    """A move of the scale can hide a unit's own, and a rough answer does not tell the two apart."""
    was = change.old.fair_points if change.old else None
    low, high = (change.new.low, change.new.high) if change.new else (None, None)
    return was is not None and low is not None and high is not None and low <= was <= high


def _causes(result: Repricing) -> Iterator[str]:
    if result.sources:
        yield f"{listed(result.sources, 'and')} changed."
    if result.armies:
        yield ARMIES[result.armies]


def _table(changes: Sequence[Change], heading: str, *, with_moves: bool = False) -> Block:
    def cells(change: Change) -> dict[str, str]:
        names = {"unit": change.name, "edit": figures.text_or_blank(change.edit)}
        worths = {"was worth": worth_text(change.old), f"now {heading}": worth_text(change.new)}
        move = {"change": change_text(change)} if with_moves else {}
        return names | worths | {"95% interval": interval_text(change.new)} | move

    return tables.table_of("", map(cells, sorted(changes, key=lambda change: not change.edit)), 2)


def change_text(change: Change) -> str:
    """An option's is in points, since it may be worth next to nothing."""
    old, new = (worth.fair_points if worth else None for worth in (change.old, change.new))
    if change.share is None or old is None or new is None:
        return figures.BLANK
    if not change.moved:
        return say("within noise") if abs(change.share) > ROUNDING else say("none")
    return (
        say("{count} points", count=localised(f"{new - old:+.1f}"))
        if change.is_option
        else figures.change(change.share)
    )


def _scale(result: Repricing, prices: Prices, fought: bool) -> Iterator[str]:
    if result.scale is not None:
        moved = f"every worth {'rose' if result.scale > 0 else 'fell'} by {abs(result.scale):.0%}"
        apart = ", besides any change above" if fought else ""
        fix = "" if prices.basis.anchor else " To hold the scale still, give --anchor UNIT."
        yield f"The scale moved, so {moved}{apart}.{fix}"


def _verdicts(result: Repricing, tolerance: float, fought: bool) -> Iterator[str]:
    """A unit on the edge of the tolerance can cross it by chance. That is told apart, so that nobody acts on it."""
    changed = [(each, each.new) for each in result.changes if each.new and each.has_new_verdict]
    on_the_edge = []
    for change, worth in changed:
        if change.old and fought and result.scale is None and not (change.edit or change.moved):
            on_the_edge.append(f"{change.name} is now {worth.standing}")
        else:
            was = f" It was {change.old.standing}." if change.old and change.old.verdict != "priced" else ""
            yield verdict_line(worth._asdict() | {"name": change.name}, tolerance) + was
    if on_the_edge:
        yield f"Borderline, with no real change in worth: {listed(on_the_edge, 'and')}."
    if not changed and any(each.new and each.new.points is not None for each in result.changes):
        yield "No verdict changed."


def _caveats(result: Repricing) -> Iterator[str]:
    if switched := [each.name for each in result.changes if each.by_doctrine]:
        yield f"{listed(switched, 'and')}: Played with another doctrine now, which may explain the change."
    for change in result.changes:
        if change.new and change.new.caveat and change.new.caveat != (change.old and change.old.caveat):
            yield f"{change.name}: {change.new.caveat}"


def _standing(prices: Prices) -> Iterator[str]:
    headline = sentences.headline(prices)
    mispriced = (each[are_mispriced(each)] for each in (prices.units, prices.options))
    if names := [sentences.name_of(row) for each in mispriced for row in sentences.records(each)]:
        yield f"{headline.removesuffix('.')} ({sentences.some(names)})."
    elif (prices.units["verdict"] == "fair").any() or len(prices.flagged):
        yield headline


def _has_price(worth: Worth | None) -> bool:
    return bool(worth and worth.fair_points is not None)


def worth_text(worth: Worth | None) -> str:
    if worth is None or worth.fair_points is None:
        return say(worth.standing) if worth else figures.BLANK
    return figures.points(worth.fair_points, _precision(worth))


def interval_text(worth: Worth | None) -> str:
    if worth is None or worth.low is None or worth.high is None:
        return figures.BLANK
    return figures.point_range(worth.low, worth.high, _precision(worth))


def _precision(worth: Worth) -> float:
    """No finer than the interval bears, since a rough one is wide, and an option may be worth next to nothing."""
    return max(abs(worth.fair_points or 0), 100 * ((worth.high or 0) - (worth.low or 0)) / 3 / 2) or 1


def _record(change: Change, *, is_rough: bool) -> dict[str, Any]:
    """A rough price is too loose to bear a verdict."""
    old, new = (worth and worth._asdict() for worth in (change.old, change.new))
    if new and is_rough and new["verdict"] in (*MISPRICED, "fair"):
        new |= {"verdict": None, "borderline": None}
    names = {"name": change.name, "is_option": change.is_option, "edit": change.edit}
    return names | {
        "changed": change.moved,
        "change": change.share,
        "by_doctrine": change.by_doctrine,
        "old": old,
        "new": new,
    }
