"""Pricing a report's rosters while its other parts are worked out. Fights release the GIL, and those do not."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from typing import Any, NamedTuple

from warodds.balance import Balance, Lists, Why, why
from warodds.balance.options import FEWEST_TRIALS, read_options
from warodds.balance.tools import balance_and_lists
from warodds.balance.workload import Workload
from warodds.engine.helpers import Helpers, PendingResult
from warodds.engine.jobs import FightJob
from warodds.engine.workers import Progress
from warodds.errors import InputError
from warodds.publish.report.plan import MOST_UNITS, ReportPlan
from warodds.publish.report.shares import Part
from warodds.questions.effort import EFFORTS
from warodds.rosters.roster import Roster

COMPILING_SECONDS = 35
AT_ONCE = 2
"""Rosters. While one plans its next batch, the other's fights keep the cores busy."""
REVIEW_FIGHTS, FEWEST_REVIEW_FIGHTS = 12_000, 1000


class Findings(NamedTuple):
    """Of one roster. Where its scenarios cannot be reviewed, `review` says why."""

    balance: Balance
    lists: Lists | None
    review: Why | str


@contextmanager
def pricing_aside(plan: ReportPlan) -> Iterator[list["Future[Findings]"]]:
    """Each game's fight is compiled first, by a process of its own, if it is not in the cache."""
    workers = plan.sampling.workers
    jobs = _uncompiled(plan) if workers > 1 else {}
    with ExitStack() as stack:
        helpers = stack.enter_context(Helpers(min(len(jobs), workers)))
        threads = len(jobs) or 1, min(workers, AT_ONCE), workers
        compilers, planners, fighters = pools = list(map(ThreadPoolExecutor, threads))
        for pool in pools:
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        compiled = {
            game: compilers.submit(_compile, helpers.send(job), plan.shares.part("compiling", COMPILING_SECONDS))
            for game, job in jobs.items()
        }
        yield [
            planners.submit(copy_context().run, _price, plan, roster, parts, fighters, compiled.get(roster.game))
            for roster, *parts in zip(plan.rosters, plan.pricing_parts, plan.review_parts, strict=True)
        ]


def _uncompiled(plan: ReportPlan) -> dict[str, FightJob]:
    """For each game that needs it, a job whose playing will leave the kernel in the cache."""
    jobs = {}
    for roster in plan.rosters:
        fighters = [unit for unit in roster if not (unit.is_support or unit.why_it_cannot_fight())]
        if fighters and roster.game not in jobs:
            jobs[roster.game] = read_options(plan.games[roster.game], roster, {}).setup.smallest_job(fighters[0])
    return {game: job for game, job in jobs.items() if job.could_compile_elsewhere}


def _compile(alternative: PendingResult[Any], part: Part) -> None:
    with part.running():
        alternative.wait()


def _price(
    plan: ReportPlan, roster: Roster[Any], parts: Sequence[Part], fighters: Executor, compiled: "Future[None] | None"
) -> Findings:
    """A report's trials are meant for single rolls, so they only ever lower those of the prices."""
    if compiled:
        compiled.result()
    game, sampling = plan.games[roster.game], plan.sampling
    options = {**plan.keywords, "effort": plan.effort, "seed": sampling.seed, "workers": sampling.workers}
    if (sampling.trials or 0) < Workload(roster, read_options(game, roster, options)).trials:
        options["trials"] = max(sampling.trials or 0, FEWEST_TRIALS)
    whole = dict.fromkeys(("every_matchup", "every_faction"), len(roster) <= MOST_UNITS)
    pricing, reviewing = parts
    with pricing.running() as progress:
        given = options | {"executor": fighters, "progress": progress}
        balance, lists = balance_and_lists(game, roster, given, with_lists=True, **whole)
    with reviewing.running() as progress:
        return Findings(balance, lists, _review(plan, roster, progress))


def _review(plan: ReportPlan, roster: Roster[Any], progress: Progress) -> Why | str:
    game, sampling = plan.games[roster.game], plan.sampling
    trials = max(round(min(REVIEW_FIGHTS * EFFORTS[plan.effort], sampling.trials or 0)), FEWEST_REVIEW_FIGHTS)
    try:
        return why(game, roster=roster, trials=trials, seed=sampling.seed, workers=sampling.workers, progress=progress)
    except InputError as error:
        return str(error)
