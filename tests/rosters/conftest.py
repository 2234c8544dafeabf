import warnings

import pytest

from warodds import RosterWarning, read_roster
from warodds.game import _defined
from warodds.rules import Game, LineBattle, Number, Unit


@pytest.fixture(autouse=True)
def _notes_are_expected():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RosterWarning)
        yield


@pytest.fixture
def read(tmp_path):
    """Reads bytes or text as a file with that name."""

    def read(content, name="own.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / name, **options)

    return read


def one_damage(dice, attacker, defender, distance):
    return 1


@pytest.fixture
def read_own(read, monkeypatch):
    """Likewise for a game with attacks, skill, wounds and move, and any other `columns`."""
    monkeypatch.setattr("warodds.game._defined", dict(_defined))

    def read_own(content, sheet=None, **columns):
        usual = {
            "attacks": Number("dice rolled", 1, 10),
            "skill": Number("the number to hit", 2, 6),
            "wounds": Number("wounds", 1, 20),
            "move": Number("inches a turn", 1, 24),
        }
        unit = type("Model", (Unit,), usual | columns)
        game = Game(name="foot", unit=unit, attack=one_damage, battle=LineBattle(health="wounds", move="move"))
        return read(content, game=game, sheet=sheet)

    return read_own
