"""Fair points with error bars, and the tools to act on them. They work on any `Game`."""

from warodds.balance.auditing.result import Audit
from warodds.balance.auditing.tool import audit
from warodds.balance.even_fights.result import EvenFight
from warodds.balance.even_fights.tool import even
from warodds.balance.formulas.result import Formula
from warodds.balance.formulas.tool import formula
from warodds.balance.options import PricingKeywords
from warodds.balance.playtesting.result import Playtests
from warodds.balance.playtesting.tool import playtests
from warodds.balance.results import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.balance.tools import balance, check, diff, price, rebalance, tune

__all__ = [
    "Audit",
    "Balance",
    "Basis",
    "Difference",
    "EvenFight",
    "Formula",
    "Playtests",
    "Prices",
    "PricingKeywords",
    "Rebalance",
    "Tuning",
    "audit",
    "balance",
    "check",
    "diff",
    "even",
    "formula",
    "playtests",
    "price",
    "rebalance",
    "tune",
]
