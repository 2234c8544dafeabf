"""Inputs typed as the game prints them: a stack of units, and a fire mission."""

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from warodds.games.nations_at_war.rules.damage import Strength
from warodds.games.nations_at_war.units import DIE_NUMBER, FIREPOWER
from warodds.questions.inputs import Input, label_of
from warodds.rules import Choice

MISSION = re.compile(
    r"\s*(?:(\d{1,3})\s*[x*\N{MULTIPLICATION SIGN}]\s*)?(\d{1,3})\s*[-\N{EN DASH}]\s*(\d{1,3})\s*", re.I
)


class State(IntEnum):
    FULL = 0
    DISRUPTED = 1
    REDUCED = 2
    REDUCED_DISRUPTED = 3
    AA = 4
    AA_DISRUPTED = 5

    @property
    def strength(self) -> Strength:
        return Strength(sides=2 if self in (State.FULL, State.DISRUPTED) else 1, disrupted="DISRUPTED" in self.name)

    @property
    def is_reduced(self) -> bool:
        return self in (State.REDUCED, State.REDUCED_DISRUPTED)

    @property
    def is_aa(self) -> bool:
        return self in (State.AA, State.AA_DISRUPTED)


class States(Input[tuple[State, ...]]):
    """One state, or two joined by `+`."""

    def __init__(self, meaning: str) -> None:
        super().__init__(meaning, (State.FULL,))
        self._state = Choice(meaning, State)
        self.members = self._state.members
        self.allowed = self._state.allowed = f"{self._state.allowed}, or two of them joined by +"

    def read(self, raw: object) -> tuple[State, ...]:
        parts = raw.split("+") if isinstance(raw, str) else []
        if not 1 <= len(parts) <= 2:
            raise self.refusal(raw)
        self._state.name = self.name
        return tuple(map(self._state.read, parts))

    def plain(self, value: tuple[State, ...]) -> str:
        return "+".join(map(label_of, value))

    def every(self) -> Iterable[tuple[State, ...]]:
        return [*((state,) for state in State), *combinations_with_replacement(State, 2)]


class Mission(NamedTuple):
    missions: int
    firepower: int
    to_hit: int

    def __str__(self) -> str:
        attack = f"{self.firepower}-{self.to_hit}"
        return attack if self.missions == 1 else f"{self.missions} x {attack}"


class PrintedMission(Input[Mission | None]):
    allowed = (
        f"firepower ({FIREPOWER[0]} to {FIREPOWER[1]}) and to-hit ({DIE_NUMBER[0]} to {DIE_NUMBER[1]}) "
        "as in 4-5 or 1 x 4-5"
    )

    def read(self, raw: object) -> Mission:
        match = MISSION.fullmatch(raw) if isinstance(raw, str) else None
        if not match:
            raise self.refusal(raw)
        mission = Mission(int(match[1] or 1), int(match[2]), int(match[3]))
        in_limits = (
            FIREPOWER[0] <= mission.firepower <= FIREPOWER[1] and DIE_NUMBER[0] <= mission.to_hit <= DIE_NUMBER[1]
        )
        if not (mission.missions and in_limits):
            raise self.refusal(raw)
        return mission
