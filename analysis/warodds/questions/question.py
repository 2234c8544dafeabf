"""A question: inputs, a rule and outcomes, answered exactly, by simulation or as a narrated roll."""

import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from warodds.engine.exact.solve import check_size, solve
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import located, running_a_rule
from warodds.engine.procedures import Fight, Once, Procedure, Steps
from warodds.engine.workers import Progress, run_jobs
from warodds.errors import CellsLeftOutWarning, ForbiddenError, InputError, RuleError, listed
from warodds.questions.grid import InputGrid, read_grid
from warodds.questions.inputs import Inputs, Plain, as_named_tuple
from warodds.questions.measures import Condition, Given, Measure, mean_steps, read_conditions, read_measure
from warodds.questions.narration import Narration, narrate_script, narrate_trial
from warodds.questions.outcomes import Outcome
from warodds.questions.pooling import PooledInputs, PooledSituation, inputs_in
from warodds.questions.refusals import reason_for
from warodds.questions.results import ExactOdds, Odds, SimulatedOdds
from warodds.questions.sampling import (
    DEFAULT_TRIALS,
    MOST_TRIALS,
    Sampling,
    check_trials,
    read_option,
    read_sampling,
    read_seed,
)
from warodds.questions.situation import Judge, RuleInForce, Situation, Tactics
from warodds.questions.sweeps import LeftOut, Sweep, SweepCell

if TYPE_CHECKING:
    import pandas as pd

# Options of the methods and commands, columns of result frames, and members of `Inputs`. It must never grow, or a
# user's input of that name would stop working: a later flag gives way to such an input instead.
RESERVED_NAMES = frozenset(
    {"trials", "precision", "seed", "workers", "given", "fractions", "rolls", "trial", "simulate"}
    | {"format", "show", "output", "help", "outcome", "value", "probability", "fraction", "count", "low", "high"}
    | {"kind", "at_least", "title", "lang", "theme", "width", "height", "dpi", "ax", "rules", "destination"}
    | {"declared", "derive", "remarks", "check", "fill", "refuse_together", "plain_values"}
)


class Headline(NamedTuple):
    """The figure that a player wants first, as `--show` would name it, and what to call it."""

    measure: str
    title: str


REHEARSED_FIGHTS = 10_000
"""About what preparing one cell of a fight can cost."""
UNSTATED = Headline("", "")
NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Question:
    """`prepare(inputs)` runs once for a situation, and its NamedTuple goes to `procedure` for every trial.

    By default that is the inputs as they are, and the headline is the first outcome. `fewer_trials(inputs)` stands in
    for `default_trials` where each trial is slow.
    """

    name: str
    inputs: type[Inputs]
    procedure: Procedure
    outcomes: Sequence[Outcome]
    game: str = "house"
    summary: str = ""
    prepare: Callable[[Any], Any] = as_named_tuple
    headline: Headline = UNSTATED
    unit_names: Callable[[Any], Sequence[str]] = lambda inputs: ()
    tactics: Callable[[Any], Tactics] = lambda prepared: {}
    also_stated: tuple[Headline, ...] = ()
    default_trials: int = DEFAULT_TRIALS
    checks: Callable[[Any], Mapping[str, Any] | None] = lambda prepared: None
    fewer_trials: Callable[[Any], int | None] = lambda inputs: None
    house_rules: tuple[RuleInForce, ...] = ()
    judge: Judge | None = None

    def __post_init__(self) -> None:
        self._check_parts()
        object.__setattr__(self, "outcomes", tuple(self.outcomes))
        if self.headline is UNSTATED:
            first = self.outcomes[0]
            measure = first.name if first.numeric else f"{first.name}={first.value_of(first.codes(None)[0])}"
            object.__setattr__(self, "headline", Headline(measure, ""))
        spellings = {alias for name, each in self.inputs.declared.items() for alias in (name, *each.aliases)}
        reserved = RESERVED_NAMES & (spellings | {outcome.name for outcome in self.outcomes})
        if reserved:
            raise RuleError(f"{self.name}: the name {listed(sorted(reserved), 'and')} is reserved. Choose another.")
        self.measure()

    @property
    def has_exact_form(self) -> bool:
        return not isinstance(self.procedure, Fight)

    def exact(self, **inputs: object) -> ExactOdds:
        """The odds of one situation, as fractions."""
        if not self.has_exact_form:
            raise InputError(f"{self.name} has no exact answer: use simulate.")
        return cast(ExactOdds, self._answer(self._single(inputs), None, ()).cells[0].odds)

    def simulate(
        self,
        *,
        trials: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        workers: int | None = None,
        **inputs: object,
    ) -> SimulatedOdds:
        """Roll one situation `trials` times, or until no interval is wider than plus or minus `precision`."""
        sampling = read_sampling(trials, precision, seed, workers, default_trials=self.default_trials)
        return cast(SimulatedOdds, self._answer(self._single(inputs), sampling, ()).cells[0].odds)

    def sweep(
        self,
        *,
        trials: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        workers: int | None = None,
        given: Given = None,
        fractions: bool = False,
        **inputs: object,
    ) -> "pd.DataFrame":
        """A tidy frame over every input given as a list, a range or `"all"`. `trials` or `precision` simulates."""
        sampling = self.sampling(trials, precision, seed, workers)
        if sampling and fractions:
            raise InputError("fractions are for exact sweeps: leave out fractions, or trials and precision.")
        sweep = self.answer(inputs, sampling, given)
        if sweep.left_out:
            warnings.warn(sweep.left_out_notice(), CellsLeftOutWarning, stacklevel=2)
        return sweep.to_frame(fractions=fractions)

    def explain(
        self,
        *,
        rolls: str | Iterable[int] | None = None,
        seed: int | None = None,
        trial: int | None = None,
        **inputs: object,
    ) -> Narration:
        """Narrate the faces in `rolls`, or trial number `trial` (0 is the first) of the simulation with `seed`."""
        values = self.inputs(self._single(inputs).fixed)
        pool = values if isinstance(values, PooledInputs) else None
        if rolls is not None:
            if seed is not None or trial is not None:
                raise InputError("rolls decides every die: give rolls, or seed and trial, not both.")
            values = pool.for_given_rolls() if pool else values
            return narrate_script(self.situation(values), self.unit_names(values), rolls)
        seed, trial = read_seed(seed), read_option("trial", trial or 0, 0, MOST_TRIALS)
        values = pool.in_trial(seed, trial) if pool else values
        narration = narrate_trial(self.situation(values), self.unit_names(values), seed, trial)
        return replace(narration, scenarios=tuple(pool.by_scenario)) if pool else narration

    def answer(
        self,
        inputs: Mapping[str, object],
        sampling: Sampling | None = None,
        given: Given = None,
        progress: Progress | None = None,
    ) -> Sweep:
        """Every cell with its whole distribution: what tables and charts are made from."""
        return self._answer(read_grid(self.inputs, inputs), sampling, read_conditions(self.outcomes, given), progress)

    def sampling(self, trials: object, precision: object, seed: object, workers: object) -> Sampling | None:
        """None for an exact answer, which is what a question that has one gives unless it is told how much to roll."""
        if trials is not None or precision is not None or not self.has_exact_form:
            return read_sampling(trials, precision, seed, workers, default_trials=self.default_trials)
        if seed is not None or workers is not None:
            raise InputError("seed and workers are for simulated sweeps: give trials or precision too.")
        return None

    def swept(self, inputs: Mapping[str, object]) -> list[str]:
        return list(read_grid(self.inputs, inputs).swept)

    def cell_count(self, inputs: Mapping[str, object]) -> int:
        return len(read_grid(self.inputs, inputs))

    def tabulate(
        self,
        inputs: Mapping[str, object],
        progress: Progress | None = None,
        seen: Callable[[Inputs, Any], None] | None = None,
    ) -> tuple[dict[str, list[Plain]], list[ExactOdds | str]]:
        """A large exact sweep, lightly: its axes, and for each cell the odds of the first that rolls alike.

        A cell that cannot arise has the reason, in the language in force. Each other is `seen`, in order, as its inputs
        and what was prepared from them.
        """
        grid, places = read_grid(self.inputs, inputs), dict[object, int]()
        situations, cells = list[Situation](), list[int | str]()
        for each in product(*grid.swept.values()):
            try:
                prepared = self._prepared(values := self.inputs(grid.fixed | dict(zip(grid.swept, each, strict=True))))
            except ForbiddenError as error:
                cells.append(reason_for(error))
                continue
            cells.append(places.setdefault(prepared, len(places)))
            if len(places) > len(situations):
                situations.append(self._situation(values, prepared))
            if seen:
                seen(values, prepared)
        answers = _exact_odds(situations, progress)
        return grid.axes(), [cell if isinstance(cell, str) else answers[cell] for cell in cells]

    def measure(self, show: str | None = None, *, whole_outcome: bool = False) -> Measure:
        """What `--show` names, or the headline. With `whole_outcome`, a category needs no value."""
        text = self.headline.measure if show is None else show
        steps = mean_steps(self.outcomes, self.procedure, text)
        return steps or read_measure(self.outcomes, text, whole_outcome=whole_outcome)

    def situation(self, values: Inputs) -> Situation:
        """One cell, prepared, for a caller that runs it more than once."""
        if isinstance(values, PooledInputs):
            return PooledSituation.of(values, list(map(self.situation, inputs_in(values))))
        return self._situation(values, self._prepared(values))

    def _situation(self, values: Inputs, prepared: Any) -> Situation:
        if not isinstance(prepared, Hashable):
            raise RuleError(f"{located(self.prepare)} gave a {type(prepared).__name__}. Return a NamedTuple.")
        return Situation(
            self.procedure,
            tuple(self.outcomes),
            prepared,
            self.game,
            self.name,
            values,
            self.tactics(prepared),
            self.house_rules,
            self.judge,
            self.checks(prepared),
        )

    def situations(
        self, cells: Sequence[Inputs], sampling: Sampling | None, progress: Progress | None = None
    ) -> list[Situation]:
        """Preparing a fight may rehearse it or train a player, so its cells and scenarios are shared among workers."""
        if self.has_exact_form or sampling is None:
            return [self.situation(values) for values in cells]
        jobs = [partial(self.situation, each) for values in cells for each in inputs_in(values)]
        planned = len(jobs) * REHEARSED_FIGHTS + len(cells) * (sampling.trials or 0)
        parts = iter(
            run_jobs(jobs, sampling.workers, lambda done: progress and progress(done * REHEARSED_FIGHTS, planned))
        )
        return [
            PooledSituation.of(values, list(islice(parts, len(values.by_scenario))))
            if isinstance(values, PooledInputs)
            else next(parts)
            for values in cells
        ]

    def __repr__(self) -> str:
        return f"<Question {self.game} {self.name}: {self.summary}>"

    def _check_parts(self) -> None:
        outcomes = self.outcomes if isinstance(self.outcomes, list | tuple) else ()
        names = [outcome.name for outcome in outcomes if isinstance(outcome, Outcome)]
        needs = {
            "name and game must be lower-case words joined by -": all(
                NAME.fullmatch(str(n)) for n in (self.name, self.game)
            ),
            "inputs must be a subclass of Inputs": isinstance(self.inputs, type) and issubclass(self.inputs, Inputs),
            "procedure must be Once(rule) or Steps(...)": isinstance(self.procedure, Once | Steps | Fight),
            "outcomes must be a list of Event, Count or Category": len(names) == len(outcomes) > 0,
            "each outcome needs its own name, of letters, digits and _": len(set(names)) == len(names)
            and all(str(name).isidentifier() for name in names),
        }
        if unmet := [need for need, met in needs.items() if not met]:
            raise RuleError(f"the question {self.name}: {listed(unmet, 'and')}.")

    def _single(self, inputs: Mapping[str, object]) -> InputGrid:
        grid = read_grid(self.inputs, inputs)
        if grid.swept:
            raise InputError(f"{listed(grid.swept, 'and')}: give one value here. Several values make a sweep.")
        return grid

    def _prepared(self, values: Inputs) -> Any:
        if not self.house_rules:
            return self.prepare(values)
        with running_a_rule():
            return self.prepare(values)

    def _answer(
        self,
        grid: InputGrid,
        sampling: Sampling | None,
        conditions: tuple[Condition, ...],
        progress: Progress | None = None,
    ) -> Sweep:
        left_out: list[LeftOut] = []
        cells = _allowed(grid.cells(), self.inputs, left_out)
        if sampling and sampling.are_usual:
            sampling = replace(
                sampling, trials=min(filter(None, [sampling.trials, *map(self.fewer_trials, cells.values())]))
            )
        if sampling:
            check_trials(sampling, len(cells), of_fights=not self.has_exact_form)
        answers = _odds(self.situations(list(cells.values()), sampling, progress), sampling, conditions, progress)
        places = (dict(place) for place in cells)
        kept = _allowed(zip(places, answers, strict=True), lambda odds: odds.restricted(conditions), left_out)
        return Sweep(self, grid.axes(), [SweepCell(dict(place), odds) for place, odds in kept.items()], left_out)


def _allowed(
    cells: Iterable[tuple[dict[str, Plain], Any]], attempt: Callable[[Any], Any], left_out: list[LeftOut]
) -> dict[tuple[tuple[str, Plain], ...], Any]:
    """`attempt` for each cell that can arise. If none can, the first reason is the error."""
    allowed = {}
    for place, item in cells:
        try:
            allowed[tuple(place.items())] = attempt(item)
        except ForbiddenError as error:
            left_out.append(LeftOut(place, str(error)))
    if not allowed:
        raise ForbiddenError(left_out[0].reason)
    return allowed


def _odds(
    situations: list[Situation], sampling: Sampling | None, conditions: tuple[Condition, ...], progress: Progress | None
) -> Sequence[Odds[Any]]:
    if sampling is not None:
        from warodds.questions.simulated import simulate  # numba is slow to import

        return simulate(situations, sampling, conditions, progress)
    return _exact_odds(situations, progress)


def _exact_odds(situations: list[Situation], progress: Progress | None) -> list[ExactOdds]:
    solver, answers = Solver(), []
    check_size(situations, solver)
    for situation, joint in zip(situations, solve(situations, solver), strict=True):
        answers.append(ExactOdds(situation, joint, ()))
        if progress:
            progress(len(answers), len(situations))
    return answers
