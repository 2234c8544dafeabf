"""A balance tool's result as JSON and as CSV."""

from collections.abc import Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from math import isfinite
from typing import Any

import pandas as pd

from warodds.balance import Balance, Basis
from warodds.publish.balance import sentences
from warodds.publish.balance.sentences import Row, fights_a_pair, records
from warodds.publish.captions import house_rules_column

FROM_MATCHUPS = {
    **dict.fromkeys(("matchups", "dominated", "factions"), "matchups"),
    **dict.fromkeys(("lopsided", "cycles"), "fair_matchups"),
}


def document_of(result: Any, *left_out: str) -> Row:
    """Every field of a result, with those of its basis first."""
    own = (each.name for each in fields(result) if each.name not in ("basis", *left_out))
    bases = [each for each in vars(result).values() if isinstance(each, Basis)]
    values = {name: plain(_with_bare_names(getattr(result, name), bases)) for name in own}
    return {**plain(getattr(result, "basis", {})), **values}


def _with_bare_names(table: Any, bases: Sequence[Basis]) -> Any:
    """Where a table has a column for the faction, data keeps it out of the name."""
    if not isinstance(table, pd.DataFrame) or not {"name", "faction"} <= {*table.columns}:
        return table
    bare = {name: str(parts["name"]) for basis in bases for name, parts in basis.namesakes.items()}
    return table.assign(name=[bare.get(name, name) for name in table["name"]])


def plain(value: Any) -> Any:
    """JSON has no NaN or infinity, so both are null."""
    if isinstance(value, pd.DataFrame):
        return [{name: plain(cell) for name, cell in row.items()} for row in records(value)]
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if isinstance(value, float):
        return None if not isfinite(value) else int(value) if value.is_integer() else value
    return value


def table_records(result: Balance, name: str) -> list[Row]:
    """Matchups are between armies of one kind, whatever those of the prices, and have their own count of fights."""
    table, basis = getattr(result, name), result.basis
    if name in FROM_MATCHUPS and len(table):
        basis = replace(basis, armies="pure", trials=fights_a_pair(getattr(result, FROM_MATCHUPS[name])))
    return records_of(table.drop(columns="fights", errors="ignore"), basis)


def records_of(table: pd.DataFrame, basis: Basis) -> list[Row]:
    settings = basis.rulings | {
        "trials": basis.trials,
        "seed": basis.seed,
        "armies": basis.armies,
        "skill": basis.skill,
        "effort": basis.effort,
    }
    flat = _with_bare_names(table, [basis]).drop(columns="units", errors="ignore")  # a team's text says the same
    return [row | settings | house_rules_column(sentences.house_rules_in(basis)) for row in plain(flat)]
