import gc
import weakref

from warodds.workbench.memory import release_memory


class Table:
    """It refers to itself, as attack tables do."""

    def __init__(self):
        self.itself = self


def test_what_only_refers_to_itself_is_freed():
    gc.disable()
    try:
        left = weakref.ref(Table())
        assert left()
        release_memory()
        assert left() is None
    finally:
        gc.enable()
