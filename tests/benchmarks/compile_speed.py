"""What compiling a fight costs and gives, in our way and in numba's own, which optimises every function by itself."""

import os
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from numba.core import compiler
from simulation_speed import timed

from warodds import nations_at_war as naw
from warodds import urban_war as uw
from warodds.engine.compiled import kernels, linker

ROUNDS = 9
FIGHTS = {
    uw.skirmish: {"a": "8 Trooper", "b": "8 Trooper", "a_tactics": "hold", "b_tactics": "hold", "trials": 10_000},
    naw.firefight: {"a": "8 Panzer IV", "b": "8 M10", "a_tactics": "stand", "b_tactics": "stand", "trials": 10_000},
}


def compiled(question, inputs, pipelines, name):
    """The seconds that it takes. `name` keeps the two kernels apart."""
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, WARODDS_CACHE=folder),
        patch.multiple(linker, PartCompiler=pipelines[0], KernelCompiler=pipelines[1]),
        patch.object(kernels.cache, "toolchain", lambda: name),
    ):
        return timed(question.simulate, **inputs | {"trials": 1})[0]


def rate(question, inputs, name):
    with patch.object(kernels.cache, "toolchain", lambda: name):
        return inputs["trials"] / timed(question.simulate, seed=1, workers=1, **inputs)[0]


def main():
    uw.hit.simulate(sh=5, trials=1)  # so that neither pays for starting numba
    print("| Fight | Compiling, s | In numba's way, s | Fights a second, against numba's way |\n|---|--:|--:|--:|")
    for question, inputs in FIGHTS.items():
        ours = compiled(question, inputs, (linker.PartCompiler, linker.KernelCompiler), "a")
        theirs = compiled(question, inputs, (compiler.Compiler, compiler.Compiler), "b")
        ratio = median(rate(question, inputs, "a") / rate(question, inputs, "b") for _ in range(ROUNDS))
        print(f"| {question.name} | {ours:.0f} | {theirs:.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
