"""One row of the table of special rules, as it was understood in any game."""

from enum import IntEnum
from math import inf
from typing import Any, NamedTuple

SHOOTING, IN_MELEE, CHARGING, MOVED, OVERWATCH, LARGE_TARGET, TARGET_IN_COVER, FATIGUED = (1 << bit for bit in range(8))
CONDITIONS = {
    **{"shooting": SHOOTING, "melee": IN_MELEE, "charging": CHARGING, "moved": MOVED, "overwatch": OVERWATCH},
    **{"large target": LARGE_TARGET, "target in cover": TARGET_IN_COVER, "fatigued": FATIGUED},
}
ATTACKER, DEFENDER = 1, 2


class Who(IntEnum):
    SELF = 0
    ENEMY = 1
    FRIENDS = 2


class Kind(IntEnum):
    ROLL = 0
    WOUND = 1
    STAT = 2
    WEAPON_STAT = 3


class Deed(IntEnum):
    """What the `effect` cell says."""

    ADD = 0
    SET = 1
    REROLL = 2
    REROLL_FACE = 3
    PASS = 4
    FAIL = 5
    EXTRA = 6
    SAVE = 7
    WOUNDS = 8
    IGNORE_RULE = 9
    IGNORE_COVER = 10
    IGNORE_GROUND = 11


class Subject(NamedTuple):
    """What the `test` cell names. `name` is the game's own for it, and `thing` is what a sentence calls it.

    In an attack it belongs to its `owners`: `ATTACKER`, `DEFENDER`, both or neither. A roll's die has `sides`, or 0 if
    that varies. `better` is 0 if nobody knows whether more is better. No row takes a stat below its `floor`.
    The battle itself reads one that `is_standing`.
    """

    name: str
    kind: Kind
    thing: str
    owners: int
    sides: int = 0
    better: int = 1
    floor: int = 0
    is_standing: bool = False

    @property
    def column(self) -> str:
        """A stat's `name` is that of its field, which may have an underscore more."""
        return self.name.rstrip("_")

    @property
    def is_stat(self) -> bool:
        return self.kind in (Kind.STAT, Kind.WEAPON_STAT)


class Band(NamedTuple):
    """The distances beyond one number, and within another."""

    beyond: float = -inf
    within: float = inf

    def has(self, distance: float) -> bool:
        return self.beyond < distance <= self.within


class StatCondition(NamedTuple):
    """`path` is a field of the unit's numbers, and then any keyword. A yes or a keyword is 1."""

    owner: int
    path: tuple[str, ...]
    least: float
    most: float
    is_denied: bool

    def holds(self, numbers: Any) -> bool:
        for field in self.path:
            numbers = getattr(numbers, field)
        return bool(self.least <= numbers <= self.most) != self.is_denied


class When(NamedTuple):
    """It holds given all that it `needs` and nothing that `bars` it. `start` is where a shot or a charge comes from."""

    needs: int = 0
    bars: int = 0
    distance: Band = Band()
    start: Band = Band()
    stats: tuple[StatCondition, ...] = ()


ALWAYS = When()


class Row(NamedTuple):
    """`number` is the N of its effect, `face` the natural face that it names, and `ignored` a rule's name."""

    who: Who
    radius: float
    subject: Subject
    deed: Deed
    number: int = 0
    face: int = 0
    ignored: str = ""
    when: When = ALWAYS

    def owner(self, bearer: int) -> int:
        """Whose roll or stat it changes, where its bearer is the `ATTACKER` or the `DEFENDER`. Or else 0."""
        return self.subject.owners & (ATTACKER + DEFENDER - bearer if self.who == Who.ENEMY else bearer)

    @property
    def is_boon(self) -> bool:
        """Whether it can only help its bearer's side."""
        if self.deed >= Deed.IGNORE_RULE:
            return self.deed != Deed.IGNORE_COVER or bool(self.owner(ATTACKER))
        gain = {
            **dict.fromkeys([Deed.REROLL, Deed.PASS, Deed.SAVE], 1),
            **dict.fromkeys([Deed.ADD, Deed.EXTRA], self.number or -1),
            Deed.REROLL_FACE: 1 if self.face == 1 else -1,
            Deed.WOUNDS: -1 if self.subject.kind == Kind.WOUND else 1,
            Deed.FAIL: -1,
            Deed.SET: 0,
        }[self.deed] * self.subject.better
        return gain < 0 if self.who == Who.ENEMY else gain > 0
