"""What a game's odds sheet and its units' cards show. Every figure is exact."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warodds.rosters.units import Unit


class SheetGrid(NamedTuple):
    """A sweep of two inputs of the question of that name."""

    title: str
    question: str
    inputs: Mapping[str, object]


class Chances(NamedTuple):
    """One column of a card: a figure for each attacker and defender. It goes on the defender's card if `suffered`."""

    question: str
    show: str
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    situation: tuple[tuple[str, object], ...]
    suffered: bool = False


class Versus(NamedTuple):
    """One table on the card of each of `units`. `groups` has, under each title, the column under each heading."""

    units: Sequence[Unit]
    opponents: Sequence[Unit]
    groups: Mapping[str, Mapping[str, Chances]]
    reading: str
    keeps_empty_columns: bool = True


def sheet_grid(title: str, question: str, **inputs: object) -> SheetGrid:
    return SheetGrid(title, question, inputs)


def chances(
    question: str, show: str, attackers: Sequence[Unit], defenders: Sequence[Unit], **situation: object
) -> Chances:
    return Chances(question, show, tuple(attackers), tuple(defenders), tuple(situation.items()))


def suffered(attacks: Chances) -> Chances:
    return attacks._replace(suffered=True)
