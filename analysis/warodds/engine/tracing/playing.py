"""A program played once in plain Python, to narrate a trial or to compare it with its rule."""

from collections.abc import Callable, Sequence

from warodds.engine.tracing.operations import GIVEN
from warodds.engine.tracing.program import Guard, Node, Operand, Step, Throw

Roller = Callable[[Throw, int, int, int], Sequence[int]]
"""Faces for one pool of a throw, from its place, count and sides."""
DISAGREES = "gives other results than its trace"


class Playing:
    """`faces` are those that Python would have rolled, as far as the `guard` at which the trial left."""

    def __init__(self, steps: Sequence[Step], given: dict[Operand, int], roll: Roller) -> None:
        self._values = given
        self.faces: list[int] = []
        self.guard: Guard | None = None
        for step in steps:
            if isinstance(step, Throw):
                self._throw(step, roll)
            elif isinstance(step, Node):
                if step.operation is not GIVEN:
                    self._values[step] = step.apply(*self.of(step.operands))
            elif self.of(step.operands)[0]:
                self.guard = step
                break

    def of(self, operands: Sequence[Operand]) -> list[int]:
        return [each if isinstance(each, int) else self._values[each] for each in operands]

    def _throw(self, throw: Throw, roll: Roller) -> None:
        pools = [roll(throw, place, *self.of(pool)) for place, pool in enumerate(throw.pools)]
        if throw.reading.again:
            pools[1] = pools[1][: throw.reading.again(pools[0], *self.of(throw.arguments))]
        self.faces += [face for pool in pools for face in pool] * bool(self.of([throw.made])[0])
        results = throw.reading.parts(throw.reading.read(pools, *self.of(throw.arguments)))
        self._values.update(zip(throw.results, results, strict=True))
