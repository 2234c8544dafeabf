"""Trained players on disk. A file that is missing, damaged or cannot be written only costs a training."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from warodds.engine.compiled import cache
from warodds.players.player import Checks, Measured, Player, Tactics
from warodds.version import build


def kept(lessons: bytes, train: Callable[[], Player]) -> Player:
    """`lessons` is all that the training depends on, besides the source."""
    name = f"{sha256(build().encode() + lessons).hexdigest()[:32]}.player"
    with suppress(TypeError, ValueError):
        weights, checks = json.loads(cache.read(name) or b"")
        return Player(Tactics.LEARNED, bytes.fromhex(weights), Checks(*(Measured(*each) for each in checks)))
    player = train()
    cache.write(name, json.dumps([player.learned.hex(), player.checks]).encode())
    return player
