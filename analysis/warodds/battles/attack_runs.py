"""Several attacks running at one target, and what can be known of them before they are asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import mul
from statistics import fmean
from typing import TYPE_CHECKING

from warodds.battles.attacks import AttackRule
from warodds.battles.volleys import MOST_DAMAGE, Run, most_hurt, outcomes_of, strike_of, targets_left
from warodds.engine.dice import Dice, calling, note, rule
from warodds.engine.exact.solver import Solver
from warodds.engine.exact.weights import Weighted
from warodds.engine.faults import OutOfReachError, running_a_rule
from warodds.engine.procedures import Once
from warodds.engine.rolled import RolledDice
from warodds.engine.stream import Stream

if TYPE_CHECKING:
    from warodds.battles.attack_sweeps import SquadOdds

SAMPLED_TRIALS = 200


@dataclass(frozen=True)
class OnceForSquads(Once):
    runs: "Runs"

    def in_bulk(self, prepared: Sequence[Run]) -> Sequence[Weighted] | None:
        return self.runs.squad_odds.of(prepared) if len(prepared) > 1 else None


class Runs:
    """`procedure` gives a `Run`'s damage, the models killed if the game has weapons, and whether all are killed."""

    def __init__(self, attack: AttackRule) -> None:
        self._attack, strikes = attack, attack.procedure.resolve
        has_weapons, has_squads = attack.has_weapons, bool(attack.models)
        self.forget()

        @rule
        def one_attack(dice: Dice, run: Run, dealt: int) -> int:
            """It gives all that has been dealt so far. What is below 0 is passed on, to be refused."""
            targets = targets_left(run, dealt)
            for volley in run.volleys:
                if volley.count and 0 <= dealt < max(run.most, 1):
                    note(dice, "{} {:label}:", (volley.count, volley.label), when=has_squads)
                    hurt = most_hurt(run, dealt) if has_squads else min(dealt, run.health - 1)
                    more = strikes(dice, strike_of(run, volley, targets, hurt, run.most))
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
            _, models, killed = outcomes_of(run, dealt)
            return (dealt, models, killed) if has_weapons else (dealt, killed)

        resolve = calling(attack.function, attacks)
        self.procedure = OnceForSquads(resolve, self) if has_squads else Once(resolve)

    def __reduce__(self) -> tuple[type["Runs"], tuple[AttackRule]]:
        return Runs, (self._attack,)

    def forget(self) -> None:
        """Between two askings, a notebook may change what the rule reads."""
        self._solver, self._is_exact, self._mean_and_most = Solver(), True, cache(self._worked_out)
        vars(self).pop("squad_odds", None)

    @cached_property
    def squad_odds(self) -> "SquadOdds":
        from warodds.battles.attack_sweeps import SquadOdds  # NumPy is slow to import

        return SquadOdds(self._attack)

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
