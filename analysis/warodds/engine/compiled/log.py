"""Where a kernel writes the signals of its trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from warodds.engine.compiled.intrinsics import LOG, WORD, Lowering, as_intrinsic
from warodds.engine.signals import END_OF_TRIAL

NUMBERS = 4
COUNT, ROOM = range(2)
"""The first words of a log. Its signals begin in its second row."""


class Log:
    """Signals that find no room are still counted, so that a caller knows how large a log to try next."""

    def __init__(self, room: int) -> None:
        self._rows = np.empty((room + 1, NUMBERS))
        self._words = self._rows[0].view(np.int64)
        self._words[[COUNT, ROOM]] = 0, room

    def __len__(self) -> int:
        return int(self._words[COUNT])

    @property
    def address(self) -> int:
        return int(self._rows.ctypes.data)

    @property
    def has_overflowed(self) -> bool:
        return len(self) >= len(self._rows)

    @property
    def signals(self) -> NDArray[np.float64]:
        return self._rows[1 : len(self) + 1]

    def add_trial(self, signals: Sequence[Sequence[float]]) -> None:
        """One that was played in plain Python. It takes the place of whatever the kernel wrote before it gave up."""
        while not self.has_overflowed and len(self) and self._rows[len(self), 0] != END_OF_TRIAL:
            self._words[COUNT] -= 1
        first = len(self) + 1
        self._words[COUNT] += len(signals) + 1
        if not self.has_overflowed:
            self._rows[first : len(self) + 1] = [*signals, (END_OF_TRIAL, 0, 0, 0)]


def write_signal(builder: Any, dice: Any, numbers: Sequence[Any]) -> None:
    """In LLVM. `dice` points to their words, and the `numbers` are doubles."""
    address = builder.load(builder.gep(dice, [WORD(LOG)]))
    with builder.if_then(builder.icmp_unsigned("!=", address, WORD(0)), likely=False):
        words = builder.inttoptr(address, WORD.as_pointer())
        count = builder.add(builder.load(words), WORD(1))
        builder.store(count, words)
        with builder.if_then(builder.icmp_signed("<=", count, builder.load(builder.gep(words, [WORD(ROOM)])))):
            row = builder.gep(words, [builder.mul(count, WORD(NUMBERS))])
            for place, number in enumerate(numbers):
                builder.store(builder.bitcast(number, WORD), builder.gep(row, [WORD(place)]))


@as_intrinsic
def signal(typing: Any, dice: Any, kind: Any, who: Any, first: Any, second: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given = zip(arguments[1:], signature.args[1:], strict=True)
        numbers = [context.cast(builder, value, getattr(own, "dtype", own), types.float64) for value, own in given]
        write_signal(builder, arguments[0], numbers)
        return context.get_dummy_value()

    return types.none(dice, kind, who, first, second), lower


def is_heard(dice: Any) -> Any:
    return dice[LOG] != 0
