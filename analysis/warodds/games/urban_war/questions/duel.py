"""`melee`: two models fight until one dies."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from warodds.games.urban_war.questions.shared import UrbanWarInputs, calibre_of, command_of, ties_ruling
from warodds.games.urban_war.rules.command import Nerve
from warodds.games.urban_war.rules.melee import Fighter, FirstStrikeTies, Health, activated, can_hurt, exchange
from warodds.games.urban_war.rules.targets import Edges
from warodds.games.urban_war.units import FIRST_STRIKE, GAME, STAT, Profile
from warodds.language import say
from warodds.questions.inputs import Plain
from warodds.rosters.by_name import UnitName
from warodds.rules import Category, Count, Dice, Headline, Number, OptionalNumber, Question, Steps, YesNo, rule


class DuelWinner(IntEnum):
    A = 0
    B = 1
    DRAW = 2
    UNRESOLVED = 3


class MeleeInputs(UrbanWarInputs):
    attacker = UnitName(Profile, "A, who activates first, from the roster", title="A, who activates first")
    defender = UnitName(Profile, "B, the opponent, from the roster", title="B, the opponent")
    a_as = Number("A's AS", *STAT)
    a_st = Number("A's ST", *STAT, 4)
    a_t = Number("A's T", *STAT, 4)
    a_w = Number("A's W", *STAT, 1)
    a_fs = Number("A's FS as printed, which includes CAL", *FIRST_STRIKE, 0, title="A's FS as printed")
    a_cd = command_of("A's")
    a_cal = calibre_of("A's")
    b_as = Number("B's AS", *STAT)
    b_st = Number("B's ST", *STAT, 4)
    b_t = Number("B's T", *STAT, 4)
    b_w = Number("B's W", *STAT, 1)
    b_fs = Number("B's FS as printed, which includes CAL", *FIRST_STRIKE, 0, title="B's FS as printed")
    b_cd = command_of("B's")
    b_cal = calibre_of("B's")
    charge = YesNo("A charges")
    b_shocked = YesNo("B starts shocked")
    b_panicked = YesNo("B starts panicked")
    exchanges = OptionalNumber("stop after this many exchanges", 1, 100)
    fs_ties = ties_ruling()

    def derive(self) -> None:
        for side, unit in (("a", self.attacker), ("b", self.defender)):
            if unit:
                columns = unit.columns()
                self.fill(**{f"{side}_{stat}": columns[stat] for stat in ("as", "st", "t", "w", "fs", "cd", "cal")})

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        sides = (("A", "attacker"), ("B", "defender"))
        return [say("{side} is {unit}.", side=side, unit=shared[name]) for side, name in sides if name in shared]

    def names(self) -> tuple[str, str]:
        return f"{self.attacker} (A)" if self.attacker else "A", f"{self.defender} (B)" if self.defender else "B"


class Round(NamedTuple):
    """The fight before an activation."""

    a: Health
    b: Health
    a_active: bool
    charging: bool


class Duel(NamedTuple):
    a: Fighter
    b: Fighter
    opening: Round
    stalemate: bool
    exchanges: int
    ties: FirstStrikeTies
    edges: Edges


class DuelEnding(NamedTuple):
    winner: DuelWinner
    a_left: int
    b_left: int


def prepare_duel(inputs: MeleeInputs) -> Duel:
    a = Fighter(0, inputs.a_as, inputs.a_st, inputs.a_t, inputs.a_fs, Nerve(inputs.a_cd, inputs.a_cal, False))
    b = Fighter(1, inputs.b_as, inputs.b_st, inputs.b_t, inputs.b_fs, Nerve(inputs.b_cd, inputs.b_cal, False))
    healths = Health(inputs.a_w, False, False), Health(inputs.b_w, inputs.b_shocked, inputs.b_panicked)
    opening = Round(*healths, a_active=True, charging=inputs.charge)
    stalemate = not can_hurt(a, b, inputs.edges) and not can_hurt(b, a, inputs.edges)
    return Duel(a, b, opening, stalemate, inputs.exchanges or 0, inputs.fs_ties, inputs.edges)


@rule
def activation(dice: Dice, duel: Duel, now: Round) -> Round:
    active, other, own, enemy = (duel.a, duel.b, now.a, now.b) if now.a_active else (duel.b, duel.a, now.b, now.a)
    own = activated(dice, active.who, active.nerve, own, duel.edges)
    own, enemy = exchange(dice, active, other, (own, enemy), now.charging, duel.ties, duel.edges)
    a, b = (own, enemy) if now.a_active else (enemy, own)
    return Round(a, b, a_active=not now.a_active, charging=False)


@rule
def is_over(duel: Duel, now: Round) -> bool:
    """A charge can wound where no later blow could, so a stalemate begins only after it."""
    return now.a.wounds_left == 0 or now.b.wounds_left == 0 or (duel.stalemate and not now.charging)


@rule
def ending(duel: Duel, now: Round) -> DuelEnding:
    a_left, b_left = now.a.wounds_left, now.b.wounds_left
    if a_left > 0:
        return DuelEnding(DuelWinner.UNRESOLVED if b_left > 0 else DuelWinner.A, a_left, b_left)
    return DuelEnding(DuelWinner.B if b_left > 0 else DuelWinner.DRAW, a_left, b_left)


melee = Question(
    game=GAME,
    name="melee",
    summary="Two models fight until one dies.",
    inputs=MeleeInputs,
    prepare=prepare_duel,
    procedure=Steps(
        start=lambda duel: duel.opening,
        step=activation,
        finished=is_over,
        outcome=ending,
        limit=lambda duel: duel.exchanges or None,
        step_name="Exchange",
    ),
    outcomes=(
        Category("winner", "who wins", DuelWinner),
        Count("a_left", "wounds that A has left", lambda duel: duel.opening.a.wounds_left),
        Count("b_left", "wounds that B has left", lambda duel: duel.opening.b.wounds_left),
    ),
    headline=Headline("winner=a", "Chance that A wins"),
    unit_names=MeleeInputs.names,
)
