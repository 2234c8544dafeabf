"""The turn loop of every battle."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from warodds.battles.victory import NOBODY, A, B, Ending, Remains, Victory, ending, won_on_objective
from warodds.engine.dice import Dice, note, rule


class State(Protocol):
    victory: Victory


Fought = TypeVar("Fought", bound=State)


@rule
def has_next_turn(victory: Victory, turn: int) -> bool:
    """After that one, if both sides still stand."""
    return turn < victory.turn_limit and not won_on_objective(victory)


def playing_turns(
    deploy: Callable[[Dice, Fought], None], play_turn: Callable[[Dice, Fought], None], goes_on: Callable[[Fought], bool]
) -> Callable[[Dice, Fought], int]:
    """Deployment, then turns while the fight `goes_on`, until the objective is won or time is up. It counts them."""

    @rule
    def play_turns(dice: Dice, fight: Fought) -> int:
        fight.victory.holder, fight.victory.held_for = NOBODY, 0
        deploy(dice, fight)
        turn = 0
        while turn == 0 or (has_next_turn(fight.victory, turn) and goes_on(fight)):
            turn += 1
            note(dice, "Turn {}:", (turn,))
            play_turn(dice, fight)
        return turn

    return play_turns


def turn_loop(
    deploy: Callable[[Dice, Fought], None],
    play_turn: Callable[[Dice, Fought], None],
    both_stand: Callable[[Fought], bool],
    remains: Callable[[Fought, int], Remains],
) -> Callable[[Dice, Fought], Ending]:
    """A whole fight that has no score."""
    play_turns = playing_turns(deploy, play_turn, both_stand)

    @rule
    def fight_battle(dice: Dice, fight: Fought) -> Ending:
        turns = play_turns(dice, fight)
        return ending(dice, fight.victory, remains(fight, A), remains(fight, B), turns)

    return fight_battle
