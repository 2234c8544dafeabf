"""`support-weapons`: the Polish account's optional rule, by which infantry losses cost unplaced weapons."""

from typing import NamedTuple

from warodds.games.nations_at_war.rules.support_weapons import keeps_its_weapons
from warodds.games.nations_at_war.units import GAME
from warodds.rules import Count, Dice, Headline, Inputs, Number, Question, Steps, rule


class SupportWeaponInputs(Inputs):
    pool = Number("support weapons not yet placed", 1, 12)
    losses = Number("infantry units eliminated", 0, 20)


class Reserve(NamedTuple):
    weapons: int
    losses: int


class Losses(NamedTuple):
    infantry: int
    weapons: int


@rule
def lose_infantry(dice: Dice, reserve: Reserve, so_far: Losses) -> Losses:
    kept = keeps_its_weapons(dice, so_far.infantry)
    return Losses(so_far.infantry + 1, so_far.weapons + (0 if kept else 1))


support_weapons = Question(
    game=GAME,
    name="support-weapons",
    summary="Unplaced support weapons lost along with infantry.",
    inputs=SupportWeaponInputs,
    prepare=lambda inputs: Reserve(inputs.pool, inputs.losses),
    procedure=Steps(
        start=lambda reserve: Losses(0, 0),
        step=lose_infantry,
        finished=lambda reserve, lost: lost.weapons == reserve.weapons,
        outcome=lambda reserve, lost: lost.weapons,
        limit=lambda reserve: reserve.losses,
        step_name="Loss",
    ),
    outcomes=(Count("weapons_lost", "weapons lost", lambda reserve: min(reserve.weapons, reserve.losses)),),
    headline=Headline("weapons_lost>=1", "Chance to lose a weapon"),
)
