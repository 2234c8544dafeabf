"""A unit's figures from the exact odds: what it does to a few typical units of the roster, and what they do to it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from warodds.balance.fighting.draws import Real
from warodds.balance.traits import as_read, traits_of
from warodds.battles.attack_tables import AttackTables
from warodds.battles.attacks import Armament, AttackRule
from warodds.questions.inputs import Number, OptionalNumber
from warodds.rosters.special.standing import played_stat
from warodds.rosters.units import Unit
from warodds.rosters.weapons import LONGEST_MELEE

STAYING, CLOSE, REACH, RANGED, RANGE = FIGURES = (
    "staying power",
    "close damage",
    "melee reach",
    "ranged damage",
    "shooting range",
)
DISTANCES = {REACH: CLOSE, RANGE: RANGED}
"""Each with the damage that is dealt from so far."""
TYPICAL, CANDIDATES, COMPARED = 3, 12, 48
"""So many typical units are picked from so many, by what they do to so many."""
NEXT_TO_NO_DAMAGE = 0.01

Dealt = dict[str, Real]
"""One unit's `CLOSE` and `RANGED` mean damage, by weapon and typical target."""


class Yardstick:
    """The `typical` units are few, so that a designer can measure a new unit against them by hand."""

    def __init__(self, attack: AttackRule, tables: AttackTables, roster: Sequence[Unit]) -> None:
        self.attack, self._tables = attack, tables
        self._known: dict[Unit, dict[str, float]] = {}
        self.typical = self._most_typical(roster)

    def read(self, units: Sequence[Unit]) -> list[dict[str, float]]:
        """Each one's figures, then its own stats and marks. Its health and weapons count only through the figures."""
        if new := [unit for unit in units if unit not in self._known]:
            for unit, dealt, taken in zip(new, self.dealt_by(new), self.taken_by(new), strict=True):
                self._known[unit] = self._figures(unit, dealt, taken) | _own_traits(unit, self.attack.health)
        return [self._known[unit] for unit in units]

    def dealt_by(self, units: Sequence[Unit]) -> list[Dealt]:
        close, ranged = (self._tables.mean_damage(units, self.typical, each) for each in (0, self.attack.contact))
        return [{CLOSE: near, RANGED: far} for near, far in zip(close, ranged, strict=True)]

    def taken_by(self, units: Sequence[Unit]) -> Real:
        """Mean damage, by unit and typical attacker."""
        return self._best_attack(self.typical, units).T

    def weapons_for(self, unit: Unit, damage: str, dealt: Dealt) -> list[int]:
        """The places of those that give its `CLOSE` or `RANGED` damage, the best first. A lone model uses only one."""
        means, armaments = dealt[damage].mean(axis=1), self.attack.armaments(unit)
        usable = [self._is_missile(each) if damage == RANGED else each.in_contact for each in armaments]
        places = (place for place, is_usable in enumerate(usable) if is_usable and means[place])
        return sorted(places, key=lambda place: -means[place])[: None if self.attack.models else 1]

    def _figures(self, unit: Unit, dealt: Dealt, taken: Real) -> dict[str, float]:
        """They are rounded as they are printed, so that a reader gets the same points."""
        figures = {STAYING: self.attack.full_health(unit) / max(taken.mean(), NEXT_TO_NO_DAMAGE)}
        for distance, damage in DISTANCES.items():
            if places := self.weapons_for(unit, damage, dealt):
                best = self.attack.armaments(unit)[places[0]]
                figures[damage] = dealt[damage][places].sum(axis=0).mean()
                figures[distance] = self.attack.contact if damage == CLOSE and self._is_missile(best) else best.most
        return {name: float(f"{value:.3g}") for name, value in figures.items()}

    def _is_missile(self, armament: Armament) -> bool:
        return armament.least > 0 or armament.most > max(LONGEST_MELEE, self.attack.contact)

    def _best_attack(self, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> Real:
        return np.asarray(self._tables.unit_damage(attackers, defenders).max(axis=1))

    def _most_typical(self, roster: Sequence[Unit]) -> list[Unit]:
        """Those that give the roster's units most nearly the figures that all the candidates would."""
        ranked = sorted(roster, key=self.attack.full_health)
        candidates = _spread([unit for unit in ranked if not unit.listing.unplayed] or ranked, CANDIDATES)
        compared = _spread(ranked, COMPARED)
        damage = np.stack([self._best_attack(compared, candidates), self._best_attack(candidates, compared).T])
        damage = np.maximum(damage, NEXT_TO_NO_DAMAGE)

        def distortion(few: tuple[int, ...]) -> float:
            return float((np.log(damage[..., few].mean(axis=-1) / damage.mean(axis=-1)) ** 2).sum())

        best = min(combinations(range(len(candidates)), min(TYPICAL, len(candidates))), key=distortion)
        return [candidates[place] for place in best]


def _spread(units: Sequence[Unit], most: int) -> list[Unit]:
    count = min(most, len(units))
    return [units[int((place + 0.5) * len(units) / count)] for place in range(count)]


def _own_traits(unit: Unit, health: str) -> dict[str, float]:
    """With each stat as its special rules change it."""
    numbers = (each.name for each in unit.declared.values() if isinstance(each, Number | OptionalNumber))
    played = {name: as_read(unit, name, played_stat(unit, name)) for name in numbers}
    in_figures = {health, *(unit.armoury.played_stats(unit) if unit.armoury else ())}
    traits = (traits_of(unit) | played).items()
    return {name: value for name, value in traits if value is not None and name not in in_figures}
