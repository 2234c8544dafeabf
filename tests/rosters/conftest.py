import warnings

import pytest

from warodds import RosterWarning, read_roster


@pytest.fixture(autouse=True)
def _notes_are_expected():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RosterWarning)
        yield


@pytest.fixture
def read(tmp_path):
    """Reads bytes as a file with that name."""

    def read(content, name="own.csv", **options):
        (tmp_path / name).write_bytes(content)
        return read_roster(tmp_path / name, **options)

    return read
