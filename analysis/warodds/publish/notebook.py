"""How results show in Jupyter: as the tables that the commands print."""

from collections.abc import Sequence
from typing import Any

from warodds.balance import (
    Audit,
    Balance,
    Difference,
    EvenFight,
    Formula,
    Lists,
    Playtests,
    Prices,
    Rebalance,
    Tuning,
    Why,
)
from warodds.publish import scenarios
from warodds.publish.answers import distribution_tables
from warodds.publish.balance import printouts
from warodds.publish.balance.audits import audit_printout
from warodds.publish.balance.even_fights import even_printout
from warodds.publish.balance.formula import formula_printout
from warodds.publish.balance.lists import lists_printout
from warodds.publish.balance.playtests import playtests_printout
from warodds.publish.blocks import Block, Paragraph
from warodds.publish.captions import odds_footer, with_conditions
from warodds.publish.listings import narration_printout, roster_printout
from warodds.publish.pages import as_html
from warodds.publish.why.printout import why_printout
from warodds.questions.measures import condition_on
from warodds.questions.narration import Narration
from warodds.questions.results import Odds
from warodds.rosters.roster import Roster

PRINTOUTS: dict[type, Any] = {
    Narration: narration_printout,
    Roster: roster_printout,
    Balance: printouts.balance_printout,
    Prices: printouts.prices_printout,
    Rebalance: printouts.rebalance_printout,
    Formula: formula_printout,
    Tuning: printouts.tuning_printout,
    Difference: printouts.difference_printout,
    EvenFight: even_printout,
    Lists: lists_printout,
    Why: why_printout,
    Audit: audit_printout,
    Playtests: playtests_printout,
}


def html_of(result: object) -> str:
    return as_html(_odds_blocks(result) if isinstance(result, Odds) else PRINTOUTS[type(result)](result).blocks)


def _odds_blocks(odds: Odds[Any]) -> Sequence[Block]:
    heading = [Paragraph([with_conditions("The odds", odds.conditions)], strong=True)] if odds.conditions else []
    first = odds.situation.outcomes[0]
    in_each = (
        scenarios.tables(odds, "Chance that side A wins", condition_on(first, "=", "a")) if odds.by_scenario else []
    )
    return [*heading, *in_each, *distribution_tables(odds), Paragraph(odds_footer([odds], odds.inputs, odds.rulings))]
