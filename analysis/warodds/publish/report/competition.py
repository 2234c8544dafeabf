"""The report's two parts on how a roster plays: its strong lists, and whether its scenarios are fair."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from warodds.balance import Lists, Why
from warodds.engine.helpers import Helpers
from warodds.language import say
from warodds.publish.balance import lists as on_lists
from warodds.publish.charts.files import chart_bytes
from warodds.publish.charts.frame import Look, figure_of
from warodds.publish.report.layout import Listing
from warodds.publish.report.pictures import Picture, picture_of
from warodds.publish.report.plan import REVIEW
from warodds.publish.why import printout, sentences
from warodds.publish.why.chart import KEY, why_chart, why_panels
from warodds.views.report import ChartPlan

UNIT_COLUMNS = {"lists": 1, "units": 1, "pairs": 2}
FOR_A_PHONE = Look(width=3.7)


class Topic(NamedTuple):
    """The page shows the `panels` of its `chart`, as SVG by their titles, so that they can wrap on a small screen."""

    key: str
    title: str
    headline: str
    findings: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    method: Sequence[str] = ()
    chart: Picture | None = None
    panels: Mapping[str, bytes] = {}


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
    reading = say(KEY) if review.places else ""
    view = ChartPlan(REVIEW, "scenarios", say("How the scenarios play: {roster}", roster=roster), reading)
    chart = partial(why_chart, review, view.title)
    picture = picture_of(f"{key}-{REVIEW}", view, printout.why_printout(review).records, chart, Helpers(0))
    panels = {name: chart_bytes(figure_of(each, FOR_A_PHONE), "svg") for name, each in why_panels(review).items()}
    listings = [Listing(table, 0, tuple(notes)) for _, table, notes in printout.tables(review) if table.rows]
    told = sentences.headline(review), sentences.findings(review), listings, list(sentences.on_mirrors(review))
    yield Topic("review", title, *told, picture, panels)
