"""The distribution of what a rule gives: from its trace or, where there is none, by walking it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from warodds.engine.dice import body_of, is_bundled
from warodds.engine.exact.evaluation import Budget, Evaluation, GuardReachedError, TooLargeError
from warodds.engine.exact.pilot import check_trace
from warodds.engine.exact.walker import walked
from warodds.engine.exact.weights import Weighted, weighted
from warodds.engine.faults import OutOfReachError, TooManyDiceError, located, running_a_rule
from warodds.engine.tracing.program import UntraceableError
from warodds.engine.tracing.traces import PATIENCE, Outputs, Trace, loosened, pattern_of, slot_values, traced
from warodds.engine.tracing.values import identity
from warodds.errors import RuleError

MOST_WORK = 3e9
CONFIRMING_WORK = 3e7
MOST_REMEMBERED = 100_000
ADVICE = (
    "If it keeps dice in a list, use highest_of for mixed dice, unbeaten or uncancelled for pools that meet, best_set "
    "for matching dice, or draw for a bag. Otherwise, simulate it."
)

Rule = Callable[..., Any]
Call = tuple[Any, ...]
"""A rule's arguments, after the dice."""


class TracedRule(NamedTuple):
    trace: Trace
    outputs: Outputs
    value_from: Callable[[tuple[int, ...]], Any]
    patience: int


class Solver:
    """It remembers each rule's last trace, which serves all later calls that fit it. `work` is for all of them."""

    def __init__(self, work: float | None = None) -> None:
        self._shared_budget = None if work is None else Budget(work)
        self._traces: dict[Rule, TracedRule] = {}
        self._one_by_one: set[Rule] = set()
        self._untraceable: dict[Rule, str] = {}
        self._known: dict[Any, Weighted] = {}

    def distributions(self, rule: Rule, calls: Sequence[Call], *, are_steps: bool = False) -> list[Weighted]:
        """One trace serves them all, if it can. The calls of steps are (prepared, state)."""
        rule = body_of(rule)
        if rule not in self._one_by_one and (len(calls) > 1 or are_steps or rule in self._traces):
            with suppress(UntraceableError, TooLargeError, TooManyDiceError, GuardReachedError):
                last = self._traces.get(rule)
                pattern = pattern_of(calls, last.trace.pattern if last else NotImplemented)
                return self._traced(rule, calls, (pattern[0], loosened(pattern[1])) if are_steps else pattern, last)
            self._one_by_one.add(rule)
        with running_a_rule():
            return [_equal_as_one(self._distribution(rule, call, {})) for call in calls]

    def spend(self, work: float, rule: Rule) -> None:
        try:
            self._budget().spend(work)
        except TooLargeError:
            raise self._too_large(rule) from None

    def _budget(self) -> Budget:
        return self._shared_budget or Budget(MOST_WORK)

    def _distribution(self, rule: Rule, call: Call, keywords: Mapping[str, Any], *, is_final: bool = True) -> Weighted:
        """Unless it `is_final`, another rule goes on with the result, and may tell True from 1."""
        key = rule, identity((call, *keywords.items())), is_final
        try:
            known = self._known.get(key)
        except TypeError:  # it was given a list, say
            return self._worked_out(rule, call, keywords, is_final)
        if known is None:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            known = self._known[key] = self._worked_out(rule, call, keywords, is_final)
        return known

    def _worked_out(self, rule: Rule, call: Call, keywords: Mapping[str, Any], is_final: bool) -> Weighted:
        budget, fault = self._budget(), None
        try:
            if rule not in self._untraceable:
                given = partial(rule, **keywords) if keywords else rule
                (found,) = self._traced(given, [call], pattern_of([call]))
                if is_final or not self._traces[given].outputs.is_blurred:
                    return found
        except UntraceableError as error:
            self._untraceable[rule] = f" It cannot be traced, because {error.place or located(rule)} {error.reason}."
        except (TooLargeError, TooManyDiceError):
            self._untraceable[rule] = ""
        except GuardReachedError as reached:  # Python itself tells best what went wrong, if it can get that far
            endless = OutOfReachError(f"{located(rule)} may roll for ever. Write what repeats as Steps.")
            budget, fault = Budget(min(CONFIRMING_WORK, budget.left)), reached.guard.error or endless
            self._untraceable[rule] = ""
        try:
            return walked(rule, call, keywords, partial(self._distribution, is_final=False), budget)
        except TooLargeError:
            raise fault or self._too_large(rule) from None

    def _too_large(self, rule: Rule) -> RuleError:
        reason = self._untraceable.get(body_of(rule), "")
        return OutOfReachError(f"{located(rule)} has too many ways to fall for an exact answer.{reason} {ADVICE}")

    def _traced(
        self, rule: Rule, calls: Sequence[Call], pattern: Any, last: TracedRule | None = None
    ) -> list[Weighted]:
        for patience in (each for each in PATIENCE if not last or each >= last.patience):
            is_new = not (last and last.patience == patience and _is_same(last.trace.pattern, pattern))
            if is_new or not last:
                outputs = Outputs((trace := traced(rule, pattern, patience)).result)
                last = self._traces[rule] = TracedRule(trace, outputs, cache(outputs.value_from), patience)
            try:
                answers = self._evaluated(last, calls)
            except GuardReachedError as reached:
                if reached.guard.error or patience == PATIENCE[-1]:
                    raise
                continue
            if is_new and not is_bundled(getattr(rule, "func", rule)):
                check_trace(rule, calls, last.trace, last.outputs)
            return answers
        raise AssertionError

    def _evaluated(self, last: TracedRule, calls: Sequence[Call]) -> list[Weighted]:
        trace, outputs, value_from, _ = last
        columns = (list(map(int, column)) for column in slot_values(trace.pattern, calls))
        evaluation = Evaluation(dict(zip(trace.inputs, columns, strict=True)), len(calls), self._budget())
        groups, distributions = evaluation.rows(trace.program, outputs.nodes)
        try:
            answers = [_as_values(rows, value_from) for rows in distributions]
        except TypeError as error:
            raise UntraceableError("gives something other than numbers") from error
        return [answers[group] for group in groups]


def _as_values(rows: Mapping[tuple[int, ...], int], value_from: Callable[[tuple[int, ...]], Any]) -> Weighted:
    return _equal_as_one(Weighted(tuple(map(value_from, rows)), tuple(rows.values()), 0))


def _equal_as_one(found: Weighted) -> Weighted:
    totals: dict[Any, int] = {}
    for value, weight in zip(found.results, found.weights, strict=True):
        totals[value] = totals.get(value, 0) + weight
    return weighted(totals)


def _is_same(old: Any, new: Any) -> bool:
    if isinstance(old, tuple):
        return type(old) is type(new) and len(old) == len(new) and all(map(_is_same, old, new))
    return old is new or (type(old) is type(new) and (old == new) is True and identity(old) == identity(new))
