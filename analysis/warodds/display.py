"""Results show as tables in Jupyter."""

from importlib import import_module


class Displayed:
    def _repr_html_(self) -> str:
        """Tables are made in `publish`, which nothing below it may depend on, so it loads only when Jupyter asks."""
        return str(import_module("warodds.publish.notebook").html_of(self))
