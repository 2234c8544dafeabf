"""Work that many tests need is done once, and kept until the code or the data changes."""

import os
import pickle
import shutil
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from operator import attrgetter
from threading import get_ident
from unittest.mock import patch

from kernels import FOLDER
from support import ROOT
from warodds.balance import tools
from warodds.balance.arguments import game_and_roster
from warodds.balance.options import usual_trials
from warodds.engine.compiled.fights import Batch, FightKernel
from warodds.engine.dice import is_bundled
from warodds.engine.jobs import FightJob
from warodds.game import bundled_games
from warodds.questions import simulated as simulation


@cache
def folder_for_this_code():
    files = (path for top in ("analysis", "data") for path in (ROOT / top).rglob("*") if path.is_file())
    contents = [(path.name, path.read_bytes()) for path in sorted(files) if path.suffix != ".pyc"]
    libraries = sorted((each.name, each.version) for each in distributions())
    folder = FOLDER / f"for-{sha256(repr((contents, libraries)).encode()).hexdigest()[:16]}"
    for other in set(FOLDER.glob("for-*")) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _kept(key, work):
    path = folder_for_this_code() / sha256(repr(key).encode()).hexdigest()[:32]
    if not path.exists():
        aside = path.with_suffix(f".{os.getpid()}-{get_ident()}")
        aside.write_bytes(pickle.dumps(work()))
        aside.replace(path)
    return pickle.loads(path.read_bytes())


def balance(roster, **options):
    return balance_and_lists(*game_and_roster(options.pop("game", None), roster), options)[0]


def balance_and_lists(game, roster, given, **asked):
    """Of a bundled roster and game. Even with its fights shared, drawing their armies again takes seconds."""
    assert given.keys() <= {"seed", "trials", "effort", "workers", "executor", "progress"}
    assert asked.keys() <= {"every_matchup", "every_faction", "with_lists"}  # the first two are for long rosters
    assert game in bundled_games()
    assert roster.origin.path.is_relative_to(ROOT / "data")
    effort, given = given.get("effort", "normal"), {name: each for name, each in given.items() if each is not None}
    key = roster.origin.path, given["seed"], given.get("trials") or usual_trials(game, effort), effort
    return _kept(key, lambda: tools.balance_and_lists(game, roster, given, with_lists=True))


@contextmanager
def fights():
    """The same rules on the same record and dice are fought once. Not for tests of workers, executors or kernels."""
    play, simulate = FightJob.__call__, simulation.simulate

    def key_of(kernel, batch):
        return kernel.fingerprint, batch.seed, *((part.shape, sha256(part.ravel()).digest()) for part in batch[:4])

    def played(job):
        return _kept(key_of(job.kernel, job.batch), lambda: play(job))

    def counted(situation, sampling, *others):
        records = [situation.procedure.lay_out(each.prepared) for each in situation.parts]
        kernel = kernel_of(situation.procedure.fight, type(records[0]))
        keys = [key_of(kernel, Batch.unedited(each, range(0), sampling.seed)) for each in records]
        counts = attrgetter("joint", "joints_by_scenario")
        joint, parts = _kept((keys, sampling.trials), lambda: counts(simulate([situation], sampling, *others)[0]))
        return simulation.SimulatedOdds(situation, joint, (), sampling.trials, sampling.seed, parts)

    def simulated(situations, sampling, *others):
        if not hasattr(situations[0].procedure, "lay_out") or not sampling.trials:
            return simulate(situations, sampling, *others)
        return [counted(each, sampling, *others) for each in situations]

    def kernel_of(fight, record):
        """Its fingerprint takes longer than a short run, and no test here edits a bundled rule."""
        return (bundled_kernel if is_bundled(fight) else FightKernel)(fight, record)

    bundled_kernel = cache(FightKernel)
    with (
        patch.object(FightJob, "__call__", played),
        patch.object(simulation, "simulate", simulated),
        patch("warodds.engine.simulation.FightKernel", kernel_of),
        patch("warodds.battles.rehearsal.FightKernel", kernel_of),
    ):
        yield
