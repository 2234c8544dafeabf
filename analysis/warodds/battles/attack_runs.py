"""Several attacks running at one target, and what can be known of them before they are asked about."""

from functools import cache
from operator import mul
from statistics import fmean
from typing import Any, NamedTuple

from warodds.battles.attacks import AttackRule, AttackSituation, Strike
from warodds.engine.dice import Dice, calling, note, rule
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, running_a_rule
from warodds.engine.procedures import Once
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream

MOST_DAMAGE = 10_000
SAMPLED_TRIALS = 200


class Volley(NamedTuple):
    """`count` of one weapon, whose name has that `label`."""

    weapon: Any
    count: int  # type: ignore[assignment]
    label: int
    changes: Any


class Run(NamedTuple):
    """`times` attacks, each with all the `volleys`. Damage counts up to `most`, and the rest is as in a `Strike`."""

    attacker: Any
    volleys: tuple[Volley, ...]
    defender: Any
    situation: AttackSituation
    health: int
    most: int
    times: int


class Runs:
    """`procedure` gives a `Run`'s damage, the models killed if the game has weapons, and whether all are killed.

    A squad's weapons strike at once, so they all see the models that the target had when the attack began.
    """

    def __init__(self, attack: AttackRule) -> None:
        self._attack, strikes = attack, attack.procedure.resolve
        has_weapons, has_squads = attack.has_weapons, bool(attack.models)
        self.forget()

        @rule
        def one_attack(dice: Dice, run: Run, dealt: int) -> int:
            """It gives all that has been dealt so far. What is below 0 is passed on, to be refused."""
            targets = max(run.situation.targets - (run.situation.hurt + dealt) // run.health, 1)
            for weapon, count, label, changes in run.volleys:
                if count and 0 <= dealt < max(run.most, 1):
                    note(dice, "{} {:label}:", (count, label), when=has_squads)
                    lost = run.situation.hurt + dealt
                    hurt = lost % run.health if has_squads else min(lost, run.health - 1)
                    situation = run.situation._replace(count=count, targets=targets, hurt=hurt)
                    more = strikes(
                        dice, Strike(run.attacker, weapon, run.defender, situation, run.health, run.most, changes)
                    )
                    dealt = min(dealt + more, run.most) if more >= 0 else more
                    note(dice, "Wounds lost so far: {}.", (dealt,), when=has_squads)
            return dealt

        @rule
        def attacks(dice: Dice, run: Run) -> tuple[int, ...]:
            label = run.volleys[0].label
            note(dice, "The weapon is {:label}.", (label,), when=label != 0 and not has_squads)
            dealt = 0
            for made in range(run.times):
                note(dice, "Attack {}:", (made + 1,), when=run.times > 1 and dealt < run.most)
                dealt = one_attack(dice, run, dealt)
            targets, lost = run.situation.targets, run.situation.hurt + dealt
            killed = lost >= targets * run.health
            return (dealt, min(lost // run.health, targets), killed) if has_weapons else (dealt, killed)

        self.procedure = Once(calling(attack.function, attacks))

    def __reduce__(self) -> tuple[type["Runs"], tuple[AttackRule]]:
        return Runs, (self._attack,)

    def forget(self) -> None:
        """Between two askings, a notebook may change what the rule reads."""
        self._solver, self._is_exact, self._mean_and_most = Solver(), True, cache(self._worked_out)

    def mean_damage(self, run: Run) -> float:
        """Of one attack. Where the rule has no exact answer, it comes from a few fixed trials."""
        return self._mean_and_most(run._replace(times=1))[0]

    def with_excess(self, run: Run) -> Run:
        """One in which all damage counts, up to `MOST_DAMAGE`."""
        return run._replace(most=max(self._mean_and_most(run._replace(most=MOST_DAMAGE))[1], 0))

    def _worked_out(self, run: Run) -> tuple[float, int]:
        if self._is_exact:
            try:
                ((results, weights, total),) = self._solver.distributions(self.procedure.resolve, [(run,)])
            except OutOfReachError:
                self._is_exact = False
            else:
                damages = [each[0] for each in results]
                return sum(map(mul, damages, weights)) / total, max(damages)
        with running_a_rule():
            plays = [self.procedure.play(RolledDice(Stream(0, trial)), run) for trial in range(SAMPLED_TRIALS)]
        return fmean(each[0] for each in plays), run.most
