"""The report's two parts on how a roster plays: its strong lists, and whether its scenarios are fair."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from warodds.balance import Lists, Why
from warodds.engine.helpers import Helpers
from warodds.language import say
from warodds.publish.balance import lists as on_lists
from warodds.publish.report import alternatives
from warodds.publish.report.layout import Listing
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.plan import REVIEW
from warodds.publish.why import printout, sentences
from warodds.publish.why.chart import why_chart
from warodds.views.report import ChartPlan

UNIT_COLUMNS = {"lists": 1, "units": 1, "pairs": 2}


class Topic(NamedTuple):
    """`alternatives` describe the charts."""

    key: str
    title: str
    headline: str
    findings: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    method: Sequence[str] = ()
    charts: Sequence[Picture] = ()
    alternatives: Mapping[str, str] = {}


def topics(lists: Lists | None, review: Why | str, key: str, roster: str) -> Iterator[Topic]:
    if lists:
        tables = on_lists.tables(lists)
        listings = [Listing(table, UNIT_COLUMNS.get(name, 0), tuple(notes)) for name, table, notes in tables]
        yield Topic(
            "lists", say("Which lists are too good"), on_lists.headline(lists), on_lists.findings(lists), listings
        )
    title = say("Are the scenarios fair?")
    if isinstance(review, str):
        yield Topic("review", title, review)
        return
    view = ChartPlan(REVIEW, "scenarios", say("How the scenarios play: {roster}", roster=roster))
    chart = partial(why_chart, review, view.title)
    picture = picture_of(f"{key}-{REVIEW}", view, printout.why_printout(review).records, chart, Helpers(0))
    listings = [Listing(table, 0, tuple(notes)) for _, table, notes in printout.tables(review) if table.rows]
    told = sentences.headline(review), sentences.findings(review), listings, list(sentences.on_mirrors(review))
    yield Topic("review", title, *told, [picture], {REVIEW: alternatives.of_review(review)})
