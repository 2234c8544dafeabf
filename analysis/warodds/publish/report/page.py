"""Filling in the report's page."""

from base64 import b64encode
from collections.abc import Sequence

from warodds.game import Game
from warodds.publish.captions import house_rules_line
from warodds.publish.pages import templates
from warodds.publish.report import alternatives, layout
from warodds.publish.report.agreement import agreement_of
from warodds.publish.report.anchors import UnitLinks
from warodds.publish.report.balance import BalanceSection
from warodds.publish.report.pipeline import SectionResult
from warodds.publish.report.plan import EXPLORER, chart_file
from warodds.publish.report.rulings import rulings_table
from warodds.questions import numbers
from warodds.questions.sampling import Sampling
from warodds.version import __version__


def report_page(
    games: Sequence[Game], balances: Sequence[BalanceSection], results: Sequence[SectionResult], sampling: Sampling
) -> str:
    pairs = [each for result in results for each in result.pairs]
    readings = [(part.game, each) for part in balances for each in part.rulings]
    readings += [(part.game, each) for part in results for each in part.rulings]
    links = {key: balance.links for balance in balances for key in balance.other_sections}
    return (
        templates()
        .get_template("report.html")
        .render(
            embedded=lambda svg: f"data:image/svg+xml;base64,{b64encode(svg).decode()}",
            explorer=EXPLORER,
            chart_file=chart_file,
            layout=layout,
            balances=balances,
            results=results,
            links_in=lambda section: links.get(section.key, UnitLinks()),
            alternatives_in=alternatives.of_section,
            checked_cells=sum(result.checked_cells for result in results),
            simulated_cells=sum(result.simulated_cells for result in results),
            sampling=sampling,
            rulings=layout.Listing(rulings_table(readings)) if readings else None,
            agreement=agreement_of(pairs) if pairs else None,
            house_rules={game.title: house_rules_line(game.battle.house_rules) for game in games if game.house_rules},
            share=numbers.share,
            version=__version__,
        )
    )
