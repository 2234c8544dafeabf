"""Several attacks running at one target, and what can be known of them before they are asked about."""

from functools import cache
from operator import mul
from statistics import fmean
from typing import NamedTuple

from warodds.battles.attacks import AttackRule, Strike
from warodds.engine.dice import Dice, calling, note, rule
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, running_a_rule
from warodds.engine.procedures import Once
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream

MOST_DAMAGE = 10_000
SAMPLED_TRIALS = 200


class Run(NamedTuple):
    """Damage counts up to `strike.health`, and `health` of it kills. `weapon` is the label of the weapon's name."""

    strike: Strike
    times: int
    health: int
    weapon: int


class Runs:
    """`procedure` gives the damage of a `Run`, and whether it kills."""

    def __init__(self, attack: AttackRule) -> None:
        self._attack, one_attack = attack, attack.procedure.resolve
        self.forget()

        @rule
        def attacks(dice: Dice, run: Run) -> tuple[int, bool]:
            note(dice, "The weapon is {:label}.", (run.weapon,), when=run.weapon != 0)
            dealt = 0
            for made in range(run.times):
                if made == 0 or dealt < run.strike.health:
                    note(dice, "Attack {}:", (made + 1,), when=run.times > 1)
                    dealt = min(dealt + one_attack(dice, run.strike)[0], run.strike.health)
            return dealt, dealt >= run.health

        self.procedure = Once(calling(attack.function, attacks))

    def __reduce__(self) -> tuple[type["Runs"], tuple[AttackRule]]:
        return Runs, (self._attack,)

    def forget(self) -> None:
        """Between two askings, a notebook may change what the rule reads."""
        self._solver, self._is_exact, self._mean_and_most = Solver(), True, cache(self._worked_out)

    def mean_damage(self, strike: Strike) -> float:
        """Of one attack. Where the rule has no exact answer, it comes from a few fixed trials."""
        return self._mean_and_most(strike)[0]

    def with_excess(self, run: Run) -> Run:
        """One in which all damage counts, up to `MOST_DAMAGE`."""
        most = self._mean_and_most(run.strike._replace(health=MOST_DAMAGE))[1]
        return run._replace(strike=run.strike._replace(health=min(most * run.times, MOST_DAMAGE)))

    def _worked_out(self, strike: Strike) -> tuple[float, int]:
        once = self._attack.procedure
        if self._is_exact:
            try:
                ((results, weights, total),) = self._solver.distributions(once.resolve, [(strike,)])
            except OutOfReachError:
                self._is_exact = False
            else:
                damages = [damage for damage, _ in results]
                return sum(map(mul, damages, weights)) / total, max(damages)
        with running_a_rule():
            plays = [once.play(RolledDice(Stream(0, trial)), strike) for trial in range(SAMPLED_TRIALS)]
        return fmean(damage for damage, _ in plays), strike.health
