"""Filling in the report's page."""

import gzip
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence

from warodds.game import Game
from warodds.language import phrase, say
from warodds.publish.captions import house_rules_line
from warodds.publish.pages import templates
from warodds.publish.report import heatmaps, layout
from warodds.publish.report.agreement import agreement_of
from warodds.publish.report.anchors import UnitLinks
from warodds.publish.report.balance import BalanceSection, worth_listings
from warodds.publish.report.pipeline import SectionResult
from warodds.publish.report.plan import EXPLORER, chart_file
from warodds.publish.report.rulings import rulings_table
from warodds.questions import numbers
from warodds.questions.sampling import Sampling
from warodds.version import __version__

WORDS = {
    phrase("Fair points"): phrase("The price at which a unit is neither a bargain nor a waste, as the fights show."),
    phrase("Score"): phrase("The share of fights won, with a draw as half a win. At 50% the sides are even."),
    phrase("The field"): phrase("All the opponents that a unit or list is measured against."),
    phrase("95% interval"): phrase("How far more fights could move a figure. It covers only the luck of the dice."),
    phrase("Within noise"): phrase("So small that the luck of the dice could explain it."),
    phrase("Doctrine"): phrase(
        "A simple way of playing a unit, such as holding its ground or advancing. Each unit plays its best. "
        "By profile is the one that its stats suggest, and second best is the next best that was tried."
    ),
    phrase("Tie-break"): phrase("How a fight is decided when it reaches its last turn with no winner."),
    phrase("Ruling"): phrase("A choice between two ways of reading a rule."),
}


def report_page(
    games: Sequence[Game], balances: Sequence[BalanceSection], results: Sequence[SectionResult], sampling: Sampling
) -> str:
    pairs = [each for result in results for each in result.pairs]
    rulings = [(part.game, each) for part in balances for each in part.rulings]
    rulings += [(part.game, each) for part in results for each in part.rulings]
    owners = {key: balance for balance in balances for key in balance.other_sections}

    def worths(result: SectionResult) -> list[layout.Listing]:
        return worth_listings(result.section, owners[key].priced) if (key := result.section.key) in owners else []

    return (
        templates()
        .get_template("report.html")
        .render(
            embedded=lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}",
            packed=lambda content: b64encode(gzip.compress(content, 6, mtime=0)).decode(),
            explorer=EXPLORER,
            chart_file=chart_file,
            layout=layout,
            heatmaps=heatmaps,
            contents=list(_contents(balances, results, owners)),
            balances=balances,
            results=results,
            owners=owners,
            no_links=UnitLinks(),
            worths=worths,
            words={say(word): say(meaning) for word, meaning in WORDS.items()},
            checked_cells=sum(result.checked_cells for result in results),
            sampling=sampling,
            rulings=layout.Listing(rulings_table(rulings)) if rulings else None,
            agreement=agreement_of(pairs) if pairs else None,
            house_rules={game.title: house_rules_line(game.battle.house_rules) for game in games if game.house_rules},
            share=numbers.share,
            version=__version__,
        )
    )


def _contents(
    balances: Sequence[BalanceSection], results: Sequence[SectionResult], owners: Mapping[str, BalanceSection]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Groups of pages, each with the labels of its pages by their keys."""
    for balance in balances:
        own = {each.section.key: each.section.label for each in results if owners.get(each.section.key) is balance}
        yield (
            balance.roster,
            {f"{balance.key}-balance": say("Balance"), f"{balance.key}-units": say("Unit by unit"), **own},
        )
    if dice := {each.section.key: each.section.label for each in results if each.section.key not in owners}:
        yield say("Dice tests"), dice
