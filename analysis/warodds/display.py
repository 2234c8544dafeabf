"""Results show as tables in Jupyter."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    """A result knows nothing of tables. The package, which knows both, says how they are made."""

    _renderers: ClassVar[list[Callable[[object], str]]] = []

    def _repr_html_(self) -> str | None:
        return self._renderers[-1](self) if self._renderers else None


def display_with(renderer: Callable[[object], str]) -> None:
    Displayed._renderers.append(renderer)
