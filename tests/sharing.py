"""Work that many tests need is done once, and kept until the code or the data changes."""

import os
import pickle
import shutil
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from threading import get_ident
from unittest.mock import patch

from support import ROOT
from warodds.engine import simulation
from warodds.engine.records import words_of
from warodds.engine.variations import Variations

FOLDER = ROOT / ".tests_cache"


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
    path = folder_for_this_code() / sha256(pickle.dumps(key)).hexdigest()[:32]
    if not path.exists():
        aside = path.with_suffix(f".{os.getpid()}-{get_ident()}")
        aside.write_bytes(pickle.dumps(work()))
        aside.replace(path)
    return pickle.loads(path.read_bytes())


@contextmanager
def fights():
    """The same record with the same dice is fought once. Not for tests of workers, executors or the kernel itself."""
    play, simulate = Variations.__call__, simulation.simulate

    def played(job):
        return _kept((job.seed, job.parts.tobytes(), job.edits.tobytes(), job.trials.tobytes()), lambda: play(job))

    def counted(situation, trials, seed, run):
        record = words_of(situation.procedure.lay_out(situation.prepared)).tobytes()
        joint = _kept((record, trials, seed), lambda: run([situation])[0].joint)
        return simulation.SimulatedOdds(situation, joint, (), trials, seed)

    def rehearsed(situations, trials, seed):
        return [counted(each, trials, seed, lambda one: rehearse(one, trials, seed)) for each in situations]

    def simulated(situations, sampling, *others):
        if not hasattr(situations[0].procedure, "lay_out") or not sampling.trials:
            return simulate(situations, sampling, *others)
        return [
            counted(each, sampling.trials, sampling.seed, lambda one: simulate(one, sampling, *others))
            for each in situations
        ]

    rehearse = simulation.rehearse
    with (
        patch.object(Variations, "__call__", played),
        patch.multiple(simulation, rehearse=rehearsed, simulate=simulated),
    ):
        yield
