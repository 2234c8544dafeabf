"""Which units an edit brings into the strong lists, or drops from them."""

from collections.abc import Iterator
from math import hypot, isnan
from typing import Any

import pandas as pd

from warodds.balance.fighting.uncertainty import reach

TAKEN_UP = 0.25
"""A unit that goes from no strong list to this share of them has entered, and likewise the other way."""


def list_changes(old: pd.DataFrame, new: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """From the `units` of two results of `lists`. Its best list must also have gained or lost beyond the noise."""
    both = old.merge(new, how="outer", on="name", suffixes=("_old", "_new")).fillna({"picked_old": 0, "picked_new": 0})
    for row in both.to_dict("records"):
        was, now, moved = row["picked_old"], row["picked_new"], row["edge_new"] - row["edge_old"]
        noise = reach(len(both)) * hypot(row["edge_error_old"], row["edge_error_new"])
        is_real = isnan(moved) or abs(moved) > noise or abs(now - was) > 1 - TAKEN_UP
        is_crossing = min(was, now) < TAKEN_UP / 2 and abs(now - was) >= TAKEN_UP
        change = ("enters" if now > was else "leaves") if is_real and is_crossing else None
        faction = row["faction_old"] if pd.isna(row["faction_new"]) else row["faction_new"]
        yield {"name": row["name"], "faction": faction, "old_picked": was, "new_picked": now, "change": change}
