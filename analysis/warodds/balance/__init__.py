"""Fair points with error bars, and the tools to act on them. They work on any `Game`."""

from warodds.balance.results import Balance, Basis, Difference, Prices, Rebalance, Tuning
from warodds.balance.tools import balance, check, diff, price, rebalance, tune

__all__ = [
    "Balance",
    "Basis",
    "Difference",
    "Prices",
    "Rebalance",
    "Tuning",
    "balance",
    "check",
    "diff",
    "price",
    "rebalance",
    "tune",
]
