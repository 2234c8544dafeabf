"""Each answer's account: the weapons that its units used, and which of their special rules applied."""

from collections.abc import Sequence
from typing import Any

from warodds.questions.inputs import Inputs
from warodds.views.explorer import Part, Topic


class Accounts:
    """Those of one topic. `places` has one for each cell that can arise, in order."""

    def __init__(self, topic: Topic) -> None:
        self._parts_of, self._known, self.places = topic.parts, dict[tuple[Part, ...], int](), list[int]()

    def note(self, inputs: Inputs, prepared: Any) -> None:
        account = tuple(self._parts_of(inputs, prepared)) if self._parts_of else ()
        self.places.append(self._known.setdefault(account, len(self._known)))

    def stored(self, cells: Sequence[int]) -> dict[str, object]:
        """An account is the places of its parts. A topic with nothing to tell has no cells."""
        parts = dict[Part, int]()
        accounts = [[parts.setdefault(part, len(parts)) for part in each if any(part[1:])] for each in self._known]
        return {"parts": list(parts), "accounts": accounts, "accountCells": cells if parts else []}
