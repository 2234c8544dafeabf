"""A whole fight: the rules list the choices, a player picks one, and the rules apply it."""

from collections.abc import Callable

from warodds.battles.table.choices import list_choices
from warodds.battles.table.forces import size_up
from warodds.battles.table.forecast.decision import forecast, margin
from warodds.battles.table.scoring import census, result
from warodds.battles.table.sequence import apply, deploy
from warodds.battles.table.state import Phase, Table
from warodds.battles.victory import A, Ending, ScoredEnding, Winner
from warodds.engine.dice import Dice, rule
from warodds.engine.lookups import dice_from, lot_for, luck_of
from warodds.engine.signals import is_heard
from warodds.players.choices import only_choice
from warodds.players.lessons import learn, remember
from warodds.players.picking import any_choice, best_choice, drawn_choice, rate, take_best
from warodds.players.player import Tactics
from warodds.players.search import searcher

STALLING = 0.8
"""What a learner loses by letting a fight to the death reach the turn limit."""
ROUNDS, HEAD_START = ((4, 4), (2, 8)), 0.12


@rule
def rated_choices(table: Table, seat: int) -> None:
    forecast(table)
    rate(table.seats[seat], table.minds.scales, table.choices)


@rule
def standing(table: Table, side: int) -> float:
    return margin(table) if side == A else -margin(table)


@rule
def reward(table: Table, ending: Ending, side: int, for_winning: float) -> float:
    """So much of it is for the result, and the rest for the margin, which says more about the play."""
    won = 0.0 if ending.winner == Winner.DRAW else 1.0 if ending.winner == side else -1.0
    return won * for_winning + standing(table, side) * (1 - for_winning)


@rule
def rollout(table: Table, choice: int, luck: int) -> float:
    """Both sides play on as the searching one would without search. The fight is then put back as it was."""
    dice, side, table.minds.saved = dice_from(luck), table.state.side, table.state
    table.state.luck, table.survey.still_holds = luck, False
    list_choices(table)
    apply(dice, table, choice)
    while not table.state.is_over:
        list_choices(table)
        rated_choices(table, side)
        apply(dice, table, best_choice(table.choices))
    outcome, table.state = reward(table, result(dice, table).ending, side, 0.5), table.minds.saved
    return outcome


searched_choice = searcher(rollout, ROUNDS, HEAD_START)


@rule
def pick(dice: Dice, table: Table) -> int:
    """It leaves the choices listed."""
    minds, choices, side = table.minds, table.choices, table.state.side
    seat, minds.picks = table.seats[side], minds.picks + 1
    if only_choice(choices) >= 0:
        return only_choice(choices)
    if seat.tactics == Tactics.RANDOM:
        return any_choice(choices, lot_for(minds.luck, minds.picks))
    rated_choices(table, side)
    if seat.learns:
        choice = drawn_choice(choices, lot_for(minds.luck, minds.picks))
        remember(minds.lessons[side], minds.scales, choices, choice, not table.seats[1 - side].learns)
        return choice
    if seat.tactics != Tactics.SEARCH or table.state.phase == Phase.DEPLOYING:  # joining changes more than the state
        return best_choice(choices)
    take_best(choices, minds.candidates, ROUNDS[0][0])
    choice = searched_choice(table, minds.candidates, lot_for(minds.luck, minds.picks))
    table.survey.still_holds = False
    list_choices(table)
    return choice


def whole_fight(pick: Callable[[Dice, Table], int]) -> Callable[[Dice, Table], ScoredEnding]:
    @rule
    def fight_on_table(dice: Dice, table: Table) -> ScoredEnding:
        """If it `is_asked`, it gives only its `answer` to the decision in hand."""
        minds, counted = table.minds, 0
        if not minds.is_asked:
            size_up(table)
            deploy(dice, table, luck_of(dice))
            minds.luck, minds.picks = luck_of(dice), 0
        while not table.state.is_over:
            list_choices(table)
            minds.answer = pick(dice, table)
            if minds.is_asked:
                break
            this_round = table.state.round
            apply(dice, table, minds.answer)
            while is_heard(dice) and counted < table.state.round - (not table.state.is_over):
                census(dice, table)
                counted += 1
            for side in range(2 if table.state.round > this_round else 0):
                if table.seats[side].learns:
                    learn(minds.lessons[side], standing(table, side), False)
        ending = result(dice, table)
        stalled = STALLING * (ending.ending.by_tie_break and not table.scoring.in_use)
        for side in range(2):
            if table.seats[side].learns:
                learn(minds.lessons[side], reward(table, ending.ending, side, 0.25) - stalled, True)
        return ending

    return fight_on_table


play_on_table = whole_fight(pick)
