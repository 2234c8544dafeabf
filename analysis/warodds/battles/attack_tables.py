"""The odds of a designer's attack rule, as tables for a fight to look up."""

import dis
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, product
from typing import Any

from warodds.battles.attacks import OUTCOMES, AttackSituation, Strike
from warodds.battles.battle_rules import BattleRules, Teams
from warodds.engine.dice import Dice, body_of
from warodds.engine.exact.solve import solve
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, located
from warodds.engine.lookups import as_entries
from warodds.engine.resolution import Joint, Resolution
from warodds.errors import ForbiddenError, RuleWarning
from warodds.questions.inputs import numbers_of
from warodds.rosters.units import Unit

TABLE_WORDS = 1 << 17
TRIALS_FOR_A_TABLE = 1_000_000
MEAN_SCALE = 1 << 20
LENGTH, BEST_MEAN, FIRST_BAND = range(3)
"""The words of a table. Its bands follow each other, nearest first."""
BAND_LENGTH, FURTHEST, MEAN, FIRST_ENTRY = range(4)
"""The words of a band: all the distances, up to its furthest, at which the odds are the same."""

Attack = Callable[..., int]


def strike_of(rules: BattleRules, attacker: Unit, defender: Unit, distance: int) -> Strike:
    assert rules.attack
    attack = rules.attack_rule(rules.attack)
    return attack.strike(attacker, attack.armaments(attacker)[0], defender, AttackSituation(distance))


class AttackTables:
    """The odds of the attack rule for each pair of units, at every distance within reach.

    A fight draws from them, so any rule that has an answer can fight, and tactics know what to expect of it.
    """

    def __init__(self, rules: BattleRules) -> None:
        assert rules.attack
        self._rules, self._procedure, self._solver = rules, rules.attack_rule(rules.attack).procedure, Solver()
        self._reads_distance, self._is_exact = _reads_last_argument(rules.attack), True
        self._tables: dict[tuple[Any, Any], list[int]] = {}

    def for_teams(self, teams: Teams) -> tuple[int, ...]:
        """Side A's attacks and then side B's, by the attacker's kind and then the defender's."""
        a, b = (team.kinds for team in teams)
        return tuple(word for table in self.for_pairs([*product(a, b), *product(b, a)]) for word in table)

    def for_pairs(self, pairs: Sequence[tuple[Unit, Unit]]) -> list[list[int]]:
        keys = [(numbers_of(attacker), numbers_of(defender)) for attacker, defender in pairs]
        new = {key: self._strikes(*pair) for key, pair in zip(keys, pairs, strict=True) if key not in self._tables}
        odds = iter(self._odds([strike for strikes in new.values() for strike in strikes]))
        self._tables |= {
            key: _table({each.situation.distance: next(odds) for each in strikes}) for key, strikes in new.items()
        }
        return [self._tables[key] for key in keys]

    def _strikes(self, attacker: Unit, defender: Unit) -> list[Strike]:
        assert self._rules.reach
        reach, strike = self._rules.reach(attacker), strike_of(self._rules, attacker, defender, 1)
        return [
            strike._replace(situation=AttackSituation(each))
            for each in range(1 if self._reads_distance else reach, reach + 1)
        ]

    def _odds(self, strikes: Sequence[Strike]) -> list[Joint]:
        cells = [Resolution(self._procedure, OUTCOMES, strike) for strike in strikes]
        if self._is_exact:
            try:
                return list(solve(cells, self._solver))
            except OutOfReachError:
                self._is_exact, trials = False, f"{TRIALS_FOR_A_TABLE:,} trials of each attack"
                text = f"{located(self._procedure.resolve)} has no exact answer, so battles go by {trials}."
                warnings.warn(text, RuleWarning, stacklevel=1)
        from warodds.engine.simulation import Counters

        counters = Counters()
        return [counters.of(cell).count(0, 0, TRIALS_FOR_A_TABLE) for cell in cells]


def check_room(words: int) -> None:
    if words > TABLE_WORDS:
        raise ForbiddenError("these teams' attacks can fall in too many ways for one battle. Use fewer kinds of unit.")


def attack_in_full(rules: BattleRules, teams: Teams, dice: Dice, side: int, own: int, other: int, distance: int) -> int:
    """`own` and `other` are the kinds of the attacker, who is of `side`, and of the defender."""
    assert rules.attack
    strike = strike_of(rules, teams[side].kinds[own], teams[1 - side].kinds[other], distance)
    return int(rules.attack_rule(rules.attack).procedure.play(dice, strike)[0])


def _reads_last_argument(attack: Attack) -> bool:
    code = body_of(attack).__code__
    names = (each.argval if isinstance(each.argval, tuple) else [each.argval] for each in dis.get_instructions(code))
    return code.co_argcount < 4 or any(code.co_varnames[3] in each for each in names)


def _table(odds: Mapping[int, Joint]) -> list[int]:
    bands: list[list[int]] = []
    for distance, joint in odds.items():
        weights = {damage: weight for (damage, _), weight in sorted(joint.items()) if weight}
        mean = -(-MEAN_SCALE * sum(damage * weight for damage, weight in weights.items()) // joint.total())
        entries = as_entries(weights)
        if bands and bands[-1][FIRST_ENTRY:] == entries:
            bands.pop()
        bands.append([FIRST_ENTRY + len(entries), distance, mean, *entries])
    return [FIRST_BAND + sum(map(len, bands)), max(band[MEAN] for band in bands), *chain.from_iterable(bands)]
