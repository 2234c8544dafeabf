"""Answers: joint distributions, exact or simulated. Every figure is derived from the one joint table."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from warodds.display import Displayed
from warodds.engine.exact.solve import solved_if_quick, solved_mean_steps
from warodds.engine.resolution import Joint
from warodds.errors import ForbiddenError, listed
from warodds.questions.inputs import Plain
from warodds.questions.intervals import chance_interval, mean_interval
from warodds.questions.measures import (
    Condition,
    Mean,
    Measure,
    condition_on,
    find_outcome,
    mean_of,
    mean_steps,
    read_conditions,
)
from warodds.questions.outcomes import STEPS, Outcome
from warodds.questions.situation import Situation, Tactics, as_records

if TYPE_CHECKING:
    import pandas as pd

Figure = TypeVar("Figure", Fraction, float)


class Estimate(NamedTuple):
    """A chance or a mean. An exact one is a Fraction, and its interval has no width."""

    value: Fraction | float
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return isinstance(self.value, Fraction)

    @property
    def margin(self) -> float:
        return 0.0 if self.exact else max(self.value - self.low, self.high - self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Odds(Displayed, Generic[Figure]):
    """What exact and simulated answers share."""

    method: ClassVar[str]
    situation: Situation
    joint: Joint
    conditions: tuple[Condition, ...]

    @property
    def inputs(self) -> dict[str, Plain]:
        """Every input in force, with defaults and what a roster filled in."""
        return self.situation.inputs

    @property
    def rulings(self) -> dict[str, Plain]:
        return self.situation.rulings

    @property
    def house_rules(self) -> list[dict[str, str]]:
        """The `step` and `name` of each that was in force."""
        return as_records(self.situation.house_rules)

    @property
    def tactics(self) -> Tactics:
        return self.situation.tactics

    @property
    def by_scenario(self) -> dict[str, Self]:
        """Each scenario's own odds, where a fight was fought in several."""
        return {}

    def probability(self, outcome: str, value: object = None) -> Figure:
        """The chance that `outcome` has `value`, or one of a list. A yes/no outcome needs no value."""
        return self._ratio(self._weight(condition_on(self._outcome(outcome), "=", value)))

    def at_least(self, outcome: str, value: object) -> Figure:
        return self._ratio(self._weight(condition_on(self._outcome(outcome), ">=", value)))

    def mean(self, outcome: str) -> Figure:
        """Of a count or a yes/no outcome or, for `Steps`, of the number of `"steps"`."""
        measure = self._mean(outcome)
        return (
            cast(Figure, self.estimate(measure).value)
            if measure.outcome is STEPS
            else self._ratio(self._weight(measure))
        )

    def given(self, *comparisons: str, **values: object) -> Self:
        """The odds once something is known: `given(killed=0)`, `given(hits=[1, 2])` or `given("hits>=1")`."""
        outcomes = self.situation.outcomes
        return self.restricted(read_conditions(outcomes, comparisons) + read_conditions(outcomes, values))

    def to_frame(self, *, joint: bool = False, fractions: bool = False) -> "pd.DataFrame":
        """A row for each outcome and value or, with `joint`, for each combination of values that occurs."""
        import pandas as pd

        frame = pd.DataFrame(self._joint_rows() if joint else self.rows())
        frame.attrs.update(game=self.situation.game, question=self.situation.question, **self.provenance())
        frame.attrs.update(
            inputs=self.inputs, rulings=self.rulings, tactics=self.tactics, given=list(map(str, self.conditions))
        )
        frame.attrs.update(house_rules=self.house_rules)
        return with_probabilities(frame, fractions=fractions)

    def restricted(self, conditions: tuple[Condition, ...]) -> Self:
        if not conditions:
            return self
        tests = [(self.situation.outcomes.index(condition.outcome), condition) for condition in conditions]
        kept = {
            codes: weight
            for codes, weight in self.joint.items()
            if all(condition.holds(codes[position]) for position, condition in tests)
        }
        if not kept:
            raise ForbiddenError(f"given: {listed(self.conditions + conditions, 'with')} {self._never()}.")
        return replace(self, joint=Counter(kept), conditions=self.conditions + conditions)

    def marginal(self, outcome: Outcome) -> dict[int, int]:
        """The weight of every declared code, zeros included, unless the outcome is `sparse`."""
        return self._marginals[outcome]

    def estimate(self, measure: Measure) -> Estimate:
        raise NotImplementedError

    def stated(self, measure: Measure) -> Estimate:
        """The figure to print."""
        return self.estimate(measure)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"outcome": outcome.name, "value": outcome.value_of(code), **self._figures(weight)}
            for outcome in self.situation.outcomes
            for code, weight in self.marginal(outcome).items()
        ]

    def columns(self, *, fractions: bool) -> dict[str, list[Any]]:
        """`rows` by column, which is much the faster way to a large frame."""
        marginals = self._marginals.items()
        names = [outcome.name for outcome, weights in marginals for _ in weights]
        values = [value for outcome, weights in marginals for value in map(outcome.value_of, weights)]
        weights = [weight for _, weights in marginals for weight in weights.values()]
        return {"outcome": names, "value": values, **self._figure_columns(weights, fractions)}

    def provenance(self) -> dict[str, Any]:
        return {"method": self.method, "trials": None, "seed": None}

    def __repr__(self) -> str:
        method = ", ".join(f"{name}={value}" for name, value in self.provenance().items() if value is not None)
        lines = [f"{self.situation.game} {self.situation.question} ({method})"]
        lines += [f"  house rule {name} for {step}" for step, name in self.situation.house_rules]
        lines += [f"  not played: {each}" for each in self.situation.not_played]
        lines += [f"  not legal: {each.team} breaks {rule}" for each in self.situation.teams for rule in each.breaks]
        lines += [f"  {each.name}  {self._chances_text(each)}" for each in self.situation.outcomes]
        first = self.situation.outcomes[0]
        lines += [f"  {first.name} in {name}  {own._chances_text(first)}" for name, own in self.by_scenario.items()]
        return "\n".join(lines)

    def _chances_text(self, outcome: Outcome) -> str:
        weights = self.marginal(outcome).items()
        chances = (f"{outcome.value_of(code)}: {weight / self.total:.4g}" for code, weight in weights if weight)
        return f"{{{', '.join(chances)}}}"

    @cached_property
    def total(self) -> int:
        """The sum of all weights: for a simulation, the trials that meet the conditions."""
        return self.joint.total()

    @cached_property
    def _marginals(self) -> dict[Outcome, dict[int, int]]:
        marginals = [dict.fromkeys(self._listed(place), 0) for place in range(len(self.situation.outcomes))]
        for codes, weight in self.joint.items():
            for marginal, code in zip(marginals, codes, strict=True):
                marginal[code] += weight
        return dict(zip(self.situation.outcomes, marginals, strict=True))

    def _listed(self, place: int) -> Sequence[int]:
        is_sparse = self.situation.outcomes[place].sparse
        return sorted({0, *(codes[place] for codes in self.joint)}) if is_sparse else self.situation.domains[place]

    def _joint_rows(self) -> list[dict[str, Any]]:
        outcomes = self.situation.outcomes
        return [
            {outcome.name: outcome.value_of(code) for outcome, code in zip(outcomes, codes, strict=True)}
            | self._figures(weight)
            for codes, weight in sorted(self.joint.items())
        ]

    def _outcome(self, name: str) -> Outcome:
        return find_outcome(self.situation.outcomes, name)

    def _mean(self, name: str) -> Mean:
        return mean_steps(self.situation.outcomes, self.situation.procedure, name) or mean_of(self._outcome(name))

    def _meets_conditions(self, codes: tuple[int, ...]) -> bool:
        return all(each.holds(codes[self.situation.outcomes.index(each.outcome)]) for each in self.conditions)

    def _weight(self, measure: Measure) -> int:
        weights = self.marginal(measure.outcome)
        if isinstance(measure, Mean):
            return sum(code * weight for code, weight in weights.items())
        if measure.relation == "=":
            return sum(weights.get(code, 0) for code in set(measure.codes))
        if measure.relation == ">=" and measure.codes[0] in weights:
            return self._tails[measure.outcome][measure.codes[0]]
        return sum(weight for code, weight in weights.items() if measure.holds(code))

    @cached_property
    def _tails(self) -> dict[Outcome, dict[int, int]]:
        """The weight of each code and all above it. A printed table asks for every one."""
        tails = {}
        for outcome, weights in self._marginals.items():
            codes = sorted(weights, reverse=True)
            tails[outcome] = dict(zip(codes, accumulate(map(weights.__getitem__, codes)), strict=True))
        return tails

    def _ratio(self, weight: int) -> Figure:
        raise NotImplementedError

    def _figures(self, weight: int) -> dict[str, Any]:
        raise NotImplementedError

    def _figure_columns(self, weights: list[int], fractions: bool) -> dict[str, list[Any]]:
        rows = list(map(self._figures, weights))
        return {name: [row[name] for row in rows] for name in rows[0]}

    def _never(self) -> str:
        raise NotImplementedError


class ExactOdds(Odds[Fraction]):
    """Every figure is a Fraction."""

    method = "exact"

    def estimate(self, measure: Measure) -> Estimate:
        value = self._mean_steps if measure.outcome is STEPS else self._ratio(self._weight(measure))
        return Estimate(value, float(value), float(value))

    @cached_property
    def _mean_steps(self) -> Fraction:
        return solved_mean_steps(self.situation, self._meets_conditions)

    def _ratio(self, weight: int) -> Fraction:
        return Fraction(weight, self.total)

    def _figures(self, weight: int) -> dict[str, Any]:
        return {"probability": weight / self.total, "fraction": self._ratio(weight)}

    def _figure_columns(self, weights: list[int], fractions: bool) -> dict[str, list[Any]]:
        total = self.total
        return {"probability": [Fraction(weight, total) if fractions else weight / total for weight in weights]}

    def _never(self) -> str:
        return "cannot happen here"


@dataclass(frozen=True, eq=False, repr=False)
class SimulatedOdds(Odds[float]):
    """Every figure is a float with a 95% interval."""

    method = "simulate"
    trials: int
    seed: int
    joints_by_scenario: Sequence[Joint] = ()

    @cached_property
    def by_scenario(self) -> dict[str, Self]:
        """One that had no trial, or none that meets the conditions, is left out."""
        found = {}
        for (name, situation), joint in zip(self.situation.by_scenario.items(), self.joints_by_scenario, strict=True):
            with suppress(ForbiddenError):
                found[name] = type(self)(situation, joint, (), joint.total(), self.seed).restricted(self.conditions)
        return {name: odds for name, odds in found.items() if odds.total}

    def interval(self, outcome: str, value: object = None) -> tuple[float, float]:
        """The 95% interval of `probability(outcome, value)`."""
        return self.estimate(condition_on(self._outcome(outcome), "=", value))[1:]

    def at_least_interval(self, outcome: str, value: object) -> tuple[float, float]:
        return self.estimate(condition_on(self._outcome(outcome), ">=", value))[1:]

    def mean_interval(self, outcome: str) -> tuple[float, float]:
        return self.estimate(self._mean(outcome))[1:]

    def estimate(self, measure: Measure) -> Estimate:
        if measure.outcome is STEPS:
            total = sum(steps * count for steps, count in self._steps.items())
            return Estimate(self._ratio(total), *mean_interval(self._steps))
        weight = self._weight(measure)
        if isinstance(measure, Mean):
            return Estimate(self._ratio(weight), *mean_interval(self.marginal(measure.outcome)))
        return Estimate(self._ratio(weight), *chance_interval(weight, self.total))

    def stated(self, measure: Measure) -> Estimate:
        """Trials cannot tell what never happens from what is rare, so that is worked out, where it is quick to do."""
        is_fixed = measure.outcome is not STEPS and _never_varies(self, measure)
        if is_fixed and self._worked_out and _never_varies(self._worked_out, measure):
            return self._worked_out.estimate(measure)
        return self.estimate(measure)

    @cached_property
    def _steps(self) -> Counter[int]:
        """Counting them would slow every simulation, so the same trials are played again when they are wanted."""
        from warodds.engine.simulation import with_steps

        counts = Counter({0: 0})
        for codes, count in with_steps(self.situation, self.trials, self.seed).items():
            counts[codes[-1]] += count * self._meets_conditions(codes)
        return counts

    @cached_property
    def _worked_out(self) -> ExactOdds | None:
        joint = solved_if_quick(self.situation)
        return None if joint is None else ExactOdds(self.situation, joint, ()).restricted(self.conditions)

    def widest_margin(self) -> float:
        """The largest half-width of any chance or "at least"."""
        measures = [
            Condition(outcome, relation, (code,))
            for outcome in self.situation.outcomes
            for code in self.marginal(outcome)
            for relation in (("=", ">=") if outcome.ordered else ("=",))
        ]
        return max(self.estimate(measure).margin for measure in measures)

    def provenance(self) -> dict[str, Any]:
        return {"method": self.method, "trials": self.trials, "seed": self.seed}

    def _ratio(self, weight: int) -> float:
        return weight / self.total

    def _figures(self, weight: int) -> dict[str, Any]:
        low, high = chance_interval(weight, self.total)
        matching = {"matching_trials": self.total} if self.conditions else {}
        return {"probability": self._ratio(weight), "count": weight, "low": low, "high": high, **matching}

    def _never(self) -> str:
        return f"did not happen in {self.trials:,} trials"


def _never_varies(odds: Odds[Any], measure: Measure) -> bool:
    if isinstance(measure, Mean):
        return sum(map(bool, odds.marginal(measure.outcome).values())) == 1
    return odds._weight(measure) in (0, odds.total)


def with_probabilities(frame: "pd.DataFrame", *, fractions: bool) -> "pd.DataFrame":
    """An exact frame has one `probability` column, of floats or of Fractions."""
    if "fraction" in frame:
        exact = frame.pop("fraction")
        if fractions:
            frame["probability"] = exact
    return frame
