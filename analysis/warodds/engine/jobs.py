"""Many trials of one fight, each with its own teams, as a job that any executor can run."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from warodds.engine.compiled.fights import Batch, Bounds, FightKernel, outcomes_of
from warodds.errors import RuleError
from warodds.version import build


@dataclass(frozen=True)
class FightJob:
    kernel: FightKernel
    bounds: Bounds
    batch: Batch
    version: str = field(default_factory=build)

    def __call__(self) -> NDArray[np.int16]:
        """A row of outcomes for each trial."""
        if self.version != build():
            raise RuleError(f"a worker has warodds {build()}, but this is {self.version}. Install the same one.")
        batch, places = self.batch.like_together()
        return outcomes_of(self.kernel.codes(self.bounds, batch)[places], self.bounds).astype(np.int16)

    @property
    def could_compile_elsewhere(self) -> bool:
        return self.kernel.could_compile_elsewhere(self.bounds, self.batch)

    def __len__(self) -> int:
        return len(self.batch.trials)
