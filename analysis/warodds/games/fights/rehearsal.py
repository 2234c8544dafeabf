"""The tactics called `best`: each unit takes the doctrine that does best in a short rehearsal of this very fight.

No fixed way of reading a profile suits every enemy and table, and one that switches on a stat can make a better unit
play worse. The rehearsal has a seed of its own, so the same question always gets the same doctrines.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import sqrt
from typing import Any

from warodds.engine.results import SimulatedOdds
from warodds.games.fights.teams import Team

SEED = 2**64 - 1
UNIT_FIGHTS = 8000
TRIALS = (100, 1000)

Plan = tuple[IntEnum, ...]
"""A doctrine for each kind of unit in a team."""

Teams = tuple[Team[Any], Team[Any]]
Plans = tuple[Plan, Plan]


@dataclass(frozen=True)
class Playbook:
    """A game's doctrines. `natural` reads one off a profile; `playable` is the nearest that a unit can follow."""

    doctrines: Sequence[IntEnum]
    natural: Callable[[Any], IntEnum]
    playable: Callable[[Any, Any], IntEnum] = lambda unit, doctrine: doctrine

    def plan(self, team: Team[Any], doctrine: IntEnum) -> Plan:
        return tuple(self.playable(unit, doctrine) for unit in team.kinds)

    def options(self, team: Team[Any], asked: IntEnum | None) -> list[Plan]:
        """The natural plan comes first."""
        if asked is not None:
            return [self.plan(team, asked)]
        natural = tuple(map(self.natural, team.kinds))
        return list(dict.fromkeys([natural, *(self.plan(team, doctrine) for doctrine in self.doctrines)]))


@dataclass(frozen=True)
class Rehearsal:
    """`run(teams, plans, trials)` simulates the fight once for each pair of plans."""

    playbook: Playbook
    teams: Teams
    asked: tuple[IntEnum | None, IntEnum | None]
    run: Callable[[Teams, Sequence[Plans], int], Sequence[SimulatedOdds]]

    def plans(self, *, symmetric: bool) -> Plans:
        """In a symmetric scenario, neither side may gain from being called A."""
        if None not in self.asked:
            return self._safest_plans()
        seats = [
            (team.signature, -1 if asked is None else asked) for team, asked in zip(self.teams, self.asked, strict=True)
        ]
        if symmetric and seats[0] > seats[1]:
            b, a = Rehearsal(self.playbook, self.teams[::-1], self.asked[::-1], self.run).plans(symmetric=True)
            return a, b
        safest = self._safest_plans()
        a = self._refined(0, safest)
        return (
            (a, a) if symmetric and seats[0] == seats[1] and len(a) == len(safest[1]) else (a, self._refined(1, safest))
        )

    @property
    def _trials(self) -> int:
        return min(max(UNIT_FIGHTS // sum(map(len, self.teams)), TRIALS[0]), TRIALS[1])

    def _safest_plans(self) -> Plans:
        """Each side takes the plan whose worst result is best. Against named tactics, that is simply the best reply."""
        rows, columns = (self.playbook.options(team, asked) for team, asked in zip(self.teams, self.asked, strict=True))
        pairs = [(row, column) for row in rows for column in columns]
        if len(pairs) == 1:
            return pairs[0]
        merit = dict(zip(pairs, self._merits(pairs), strict=True))
        return (
            self._pick(rows, [min(merit[row, column] for column in columns) for row in rows]),
            self._pick(columns, [min(-merit[row, column] for row in rows) for column in columns]),
        )

    def _refined(self, side: int, plans: Plans) -> Plan:
        """In a mixed team, each kind of unit then tries the other doctrines while the rest keep theirs."""
        plan, kinds = plans[side], self.teams[side].kinds
        if self.asked[side] is not None or len(kinds) == 1:
            return plan
        for index, unit in enumerate(kinds):
            doctrines = [plan[index], *(self.playbook.playable(unit, each) for each in self.playbook.doctrines)]
            options = [(*plan[:index], doctrine, *plan[index + 1 :]) for doctrine in dict.fromkeys(doctrines)]
            merits = self._merits([(plans[0], option) if side else (option, plans[1]) for option in options])
            plan = self._pick(options, [-merit if side else merit for merit in merits])
        return plan

    def _pick(self, options: Sequence[Plan], merits: Sequence[float]) -> Plan:
        """The first option stands unless another beats it by half of a standard error."""
        best = max(range(len(options)), key=merits.__getitem__)
        return options[best if merits[best] > merits[0] + 0.25 / sqrt(self._trials) else 0]

    def _merits(self, pairs: Sequence[Plans]) -> list[float]:
        """A's score: its wins, and half of the draws."""
        runs = self.run(self.teams, pairs, self._trials)
        return [odds.probability("winner", "a") + odds.probability("winner", "draw") / 2 for odds in runs]
