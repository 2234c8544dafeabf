"""An attack with several weapons, one after another, and what each of them meets."""

from typing import Any, NamedTuple

from warodds.battles.attacks import AttackSituation, Strike
from warodds.battles.special.changes import Changes

MOST_DAMAGE = 10_000


class Volley(NamedTuple):
    """`count` of one weapon, whose name has that `label`."""

    weapon: Any
    count: int  # type: ignore[assignment]
    label: int
    changes: Changes


class Run(NamedTuple):
    """`times` attacks, each with all the `volleys`. Damage counts up to `most`, and the rest is as in a `Strike`."""

    attacker: Any
    volleys: tuple[Volley, ...]
    defender: Any
    situation: AttackSituation
    health: int
    most: int
    times: int


def targets_left(run: Run, dealt: int) -> int:
    """A squad's weapons strike at once, so they all meet the models that were there when the attack began."""
    return max(run.situation.targets - (run.situation.hurt + dealt) // run.health, 1)


def most_hurt(run: Run, dealt: int) -> int:
    return (run.situation.hurt + dealt) % run.health


def strike_of(run: Run, volley: Volley, targets: int, hurt: int, most: int) -> Strike:
    situation = run.situation._replace(count=volley.count, targets=targets, hurt=hurt)
    return Strike(run.attacker, volley.weapon, run.defender, situation, run.health, most, volley.changes)


def outcomes_of(run: Run, dealt: int) -> tuple[int, int, bool]:
    """The damage, the models killed, and whether that is all of them."""
    models = min((run.situation.hurt + dealt) // run.health, run.situation.targets)
    return dealt, models, models == run.situation.targets
