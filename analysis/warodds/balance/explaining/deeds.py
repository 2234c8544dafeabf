"""What each kind of unit does in an average fight, and with which weapons and rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from warodds.balance.explaining.fights import Fought
from warodds.battles import tally as counted
from warodds.battles.battle_rules import BattleRules
from warodds.battles.rules_applied import is_counted, reader_of_codes
from warodds.battles.teams import MOST_UNITS
from warodds.battles.victory import A, B, Goal
from warodds.rosters.special.rules import special_rules
from warodds.rosters.units import Unit

Row = dict[str, Any]


class Kind(NamedTuple):
    """`numbers` are those of its units in the fights' signals."""

    side: int
    unit: Unit
    numbers: list[int]

    @property
    def named(self) -> Row:
        return {"side": "ab"[self.side], "name": self.unit.name}


class Deeds:
    """Of one matchup, over its scenarios. Figures are for all the units of a kind together."""

    def __init__(self, rules: BattleRules, fought: Sequence[Fought]) -> None:
        self._rules, self._fought, self._teams = rules, fought, fought[0].bout.engagement.teams
        self._fights = sum(len(each.endings) for each in fought)
        self._units, self._damage, self._weapons = (
            np.sum([getattr(each.tally, name) for each in fought], axis=0) for name in ("units", "damage", "weapons")
        )
        self._kinds = [
            Kind(side, kind, [side * MOST_UNITS + place for place, unit in enumerate(team) if unit is kind])
            for side, team in enumerate(self._teams)
            for kind in team.kinds
            if rules.attack or rules.weapon_names
        ]

    def unit_rows(self) -> list[Row]:
        return list(map(self._unit_row, self._kinds)) if self._kinds else list(map(self._side_row, (A, B)))

    def damage_rows(self) -> Iterator[Row]:
        for one in self._kinds:
            for other in self._kinds:
                if damage := self._damage[np.ix_(one.numbers, other.numbers)].sum() / self._fights:
                    yield one.named | {"target_side": "ab"[other.side], "target": other.unit.name, "damage": damage}

    def weapon_rows(self) -> Iterator[Row]:
        rules = self._rules
        for kind in self._kinds:
            armaments = rules.attack_rule(rules.attack).armaments(kind.unit) if rules.attack else ()
            names = rules.weapon_names(kind.unit) if rules.weapon_names else [each.name for each in armaments]
            for name, totals in zip(names, self._weapons[kind.numbers].sum(axis=0) / self._fights, strict=False):
                figures = {"attacks": totals[counted.ATTACKS], "damage": totals[counted.DAMAGE]}
                if name:
                    yield kind.named | {"weapon": name, "used": totals[counted.USED] / len(kind.numbers), **figures}

    def rule_rows(self) -> Iterator[Row]:
        """A rule that no attack or test can show, such as a longer move, has no count."""
        has = [{each.name: each for each in special_rules(kind.unit.listing.rules)} for kind in self._kinds]
        times = self._times_applied([set(each) for each in has]) if any(has) else Counter()
        for place, (kind, own) in enumerate(zip(self._kinds, has, strict=True)):
            for name, rule in own.items():
                count = times[place, name] / self._fights if is_counted(self._rules, rule) else None
                yield kind.named | {"rule": name, "times": count}

    def _times_applied(self, has: Sequence[set[str]]) -> Counter[tuple[int, str]]:
        """By the place of a kind, and a rule's name. A rule from a friend is credited to the kind that has it."""
        applied, times = reader_of_codes(self._rules, self._teams), Counter[tuple[int, str]]()
        kind_of = {number: place for place, kind in enumerate(self._kinds) for number in kind.numbers}
        for (who, code, other), count in (item for each in self._fought for item in each.tally.rules.items()):
            for is_own, name in applied(code):
                place = kind_of[who if is_own else other]
                friends = (each for each, kind in enumerate(self._kinds) if kind.side == self._kinds[place].side)
                times[next((each for each in (place, *friends) if name in has[each]), place), name] += count
        return times

    def _unit_row(self, kind: Kind) -> Row:
        own, count = kind.numbers, len(kind.numbers)
        is_enemy = np.arange(counted.UNITS) // MOST_UNITS != kind.side
        totals, taken = self._units[own].sum(axis=0), self._damage[:, own].sum(axis=1) / self._fights
        is_support = kind.unit.is_support and not totals[counted.ROUNDS]
        survived = count * self._fights - totals[counted.LOST] if is_support else totals[counted.SURVIVED]
        contested = [each.tally.units[own].sum(axis=0) for each in self._fought if _has_objectives(each)]
        return kind.named | {
            "faction": kind.unit.faction,
            "count": count,
            "points": kind.unit.points and kind.unit.points * count,
            "damage_dealt": self._damage[own][:, is_enemy].sum() / self._fights,
            "damage_taken": taken[is_enemy].sum(),
            "friendly_fire": taken[~is_enemy].sum(),
            "survival": survived / count / self._fights,
            "on_objective": _share(sum(contested, 0 * totals), counted.ON_OBJECTIVE, counted.ROUNDS),
            "activations": totals[counted.ACTIVATIONS] / self._fights,
            "idle": _share(totals, counted.IDLE, counted.ACTIVATIONS),
        }

    def _side_row(self, side: int) -> Row:
        """A designer's own battle shows only how many each side has left, so damage is in units."""
        team = self._teams[side]
        left = [np.concatenate([each.outcome(name) for each in self._fought]).mean() for name in ("a_left", "b_left")]
        lost = [len(own) - each for own, each in zip(self._teams, left, strict=True)]
        name, faction = (team.kinds[0].name, team.kinds[0].faction) if len(team.kinds) == 1 else (str(team), None)
        named = {"side": "ab"[side], "name": name, "faction": faction, "count": len(team), "points": team.points}
        return named | {"damage_dealt": lost[1 - side], "damage_taken": lost[side], "survival": left[side] / len(team)}


def _has_objectives(fought: Fought) -> bool:
    inputs = fought.bout.engagement.inputs
    return inputs.victory.condition == Goal.OBJECTIVE or bool(fought.tally.units[:, counted.ON_OBJECTIVE].any())


def _share(totals: Any, part: int, whole: int) -> float | None:
    return float(totals[part] / totals[whole]) if totals[whole] else None
