"""Fair points with error bars, and the tools to act on them. They work on any `Game`."""

from warodds.balance.auditing.result import Audit
from warodds.balance.auditing.tool import audit
from warodds.balance.even_fights.result import EvenFight
from warodds.balance.even_fights.tool import even
from warodds.balance.explaining.result import Why
from warodds.balance.explaining.tool import why
from warodds.balance.formulas.result import Formula
from warodds.balance.formulas.tool import formula
from warodds.balance.list_search import lists
from warodds.balance.options import PricingKeywords
from warodds.balance.playtesting.result import Playtests
from warodds.balance.playtesting.tool import playtests
from warodds.balance.rebalancing import rebalance
from warodds.balance.results import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.balance.teams.result import Lists
from warodds.balance.tools import balance, check, diff, price, tune

__all__ = [
    "Audit",
    "Balance",
    "Basis",
    "Difference",
    "EvenFight",
    "Formula",
    "Lists",
    "Playtests",
    "Prices",
    "PricingKeywords",
    "Rebalance",
    "Tuning",
    "Why",
    "audit",
    "balance",
    "check",
    "diff",
    "even",
    "formula",
    "lists",
    "playtests",
    "price",
    "rebalance",
    "tune",
    "why",
]
