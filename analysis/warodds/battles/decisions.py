"""A fight of a bundled game, as a run of decisions: the rules say what is legal, a player picks, the rules apply it.

The fight's record has these fields. A choice is a record of the game's own, which names the `unit` that it is for.

- `state`: all that the rules change, and nothing else. It has `turn`, `is_over`, `victory`, and the `side` that
  decides next.
- `memory`: all that the doctrines remember. The rules never read it.
- `saved`: room for a copy of each, as `saved.state` and `saved.memory`.
- `choice`: room for one choice. `choices`: room for many, as the first `choices.count` of `choices.listed`.
- `minds`: a `Minds`, which lies before the sides.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, cast

from warodds.battles.battle_rules import Players
from warodds.battles.victory import NOBODY, A, B, Ending, Remains, Winner, ending
from warodds.engine.dice import Dice, rule
from warodds.engine.lookups import dice_from, lot_for, luck_of
from warodds.engine.records import Record
from warodds.engine.signals import is_heard
from warodds.players.player import Tactics
from warodds.players.search import MOST_CANDIDATES, Candidates, add_candidate, searcher

if TYPE_CHECKING:
    from warodds.engine.compiled.fights import FightKernel

ROUNDS = ((MOST_CANDIDATES, 1), (5, 2), (2, 6))
"""How many candidates are still in, and their rollouts as multiples of those in the first round."""
HEAD_START = 2.5
FOR_WINNING = 0.3
"""So much of a rollout's worth is its result. The rest is its margin, which says more about the play."""
DECIDED = 16
"""If one side comes out ahead in this many rollouts running, the fight is as good as over, and search rests."""
ANY_ENDING = ((0, 3), (0, 64), (0, 64), (0, 128), (0, 2))

Fight = Callable[[Dice, Any], Ending]


class Minds(Record):
    """Who plays each side: `SCRIPT` stands for its doctrines. Players roll no dice, but have `luck` of their own.

    A fight that `is_asked` only gives search's `answer` to the decision in hand.
    """

    tactics: Annotated[list[int], 2]
    luck: int
    picks: int
    is_asked: bool
    answer: int
    candidates: Candidates


class SequenceOfPlay(NamedTuple):
    """A game's rules, as the players meet them."""

    deploy: Callable[[Dice, Any], None]
    """Sets the whole of the state and the memory afresh."""
    move_on: Callable[[Dice, Any], None]
    """Plays whatever needs no decision, such as initiative, until some side must decide or the fight is over."""
    list_choices: Callable[[Any, Any], None]
    """Lists at least one. Where a move may end anywhere, a spread of places stands for them all."""
    is_legal: Callable[[Any, Any], bool]
    apply: Callable[[Dice, Any, Any], None]
    occasion: Callable[[Any], int]
    """A number for the turn, and the part of it that has been reached. Rollouts roll alike on one occasion."""
    remains: Callable[[Any, int], Remains]
    census: Callable[[Dice, Any], None]
    """Signals what is left as a turn ends."""


class Doctrines(NamedTuple):
    """How a game is played. Neither function rolls dice or changes the state."""

    pick: Callable[[Any, Any], None]
    """Fills in a choice."""
    suggest: Callable[[Any, Any], None]
    """Adds to the choices, whose first is the one picked, others that are worth trying: the likeliest first."""
    rollouts: int = 8
    """For each of those, in the first round of search. A game with few or quick decisions can afford more."""


def seat(fight: Any, players: Players) -> None:
    for side, player in enumerate(players):
        fight.minds.tactics[side] = player.tactics


@rule
def plays_at_random(minds: Minds, side: int) -> bool:
    return minds.tactics[side] == Tactics.RANDOM.value


@rule
def next_lot(minds: Minds) -> int:
    minds.picks += 1
    return lot_for(minds.luck, minds.picks)


def whole_fight(sequence: SequenceOfPlay, doctrines: Doctrines) -> tuple[Fight, Fight]:
    """The fight, and the same for a narration. Search would take minutes in plain Python, so that asks the kernel."""
    search = _search(sequence, doctrines)
    play = _fight(sequence, doctrines, search)

    def search_in_kernel(fight: Any) -> int:
        from warodds.engine.compiled.fights import Batch  # numba is slow to import

        fight.minds.is_asked = True
        _, answered = _kernel(play, cast(Any, type(fight))).played(ANY_ENDING, Batch.unedited(fight, range(1), 0))
        fight.minds.is_asked = False
        return int(answered.minds.answer)

    return play, _fight(sequence, doctrines, search_in_kernel)


@lru_cache(maxsize=4)
def _kernel(fight: Fight, record: type[Record]) -> "FightKernel":
    from warodds.engine.compiled.fights import FightKernel

    return FightKernel(fight, record)


def _fight(sequence: SequenceOfPlay, doctrines: Doctrines, search: Callable[[Any], int]) -> Fight:
    deploy, move_on, list_choices, is_legal, apply, _, remains, census = sequence
    pick, suggest, _ = doctrines

    @rule
    def chosen(fight: Any) -> Any:
        minds, choices = fight.minds, fight.choices
        if plays_at_random(minds, fight.state.side):
            list_choices(fight, choices)
            return choices.listed[next_lot(minds) % choices.count]
        pick(fight, choices.listed[0])
        if minds.tactics[fight.state.side] != Tactics.SEARCH.value:
            return choices.listed[0]
        choices.count, minds.picks = 1, minds.picks + 1
        suggest(fight, choices)
        return choices.listed[search(fight)]

    @rule
    def fight_battle(dice: Dice, fight: Any) -> Ending:
        state, minds = fight.state, fight.minds
        if minds.is_asked:
            minds.answer = search(fight)
            return Ending(Winner.DRAW, 0, 0, 0, False)
        minds.luck, minds.picks = luck_of(dice), 0
        deploy(dice, fight)
        counted = 0
        while True:
            move_on(dice, fight)
            while is_heard(dice) and counted < state.turn - (not state.is_over):
                census(dice, fight)
                counted += 1
            if state.is_over:
                return ending(dice, state.victory, remains(fight, A), remains(fight, B), state.turn)
            choice = chosen(fight)
            if not is_legal(fight, choice):
                raise ValueError("a player made a choice that the rules do not allow")
            apply(dice, fight, choice)

    return fight_battle


def _search(sequence: SequenceOfPlay, doctrines: Doctrines) -> Callable[[Any], int]:
    _, move_on, _, is_legal, apply, occasion, remains, _ = sequence
    pick = doctrines.pick

    @rule
    def try_out(fight: Any, choice: Any, luck: int) -> None:
        """Each unit has its own dice on each occasion, so two rollouts with one luck stay alike after they part."""
        unit = (choice.unit - NOBODY) * 2 + fight.state.side
        apply(dice_from(lot_for(lot_for(luck, occasion(fight)), unit)), fight, choice)
        move_on(dice_from(lot_for(luck, occasion(fight))), fight)

    @rule
    def rollout(fight: Any, number: int, luck: int) -> float:
        """Both sides play on by their doctrines. The fight is then put back as it was."""
        state, minds, choice = fight.state, fight.minds, fight.choices.listed[number]
        side, own_luck, picks = state.side, minds.luck, minds.picks
        minds.luck = luck
        while True:
            try_out(fight, choice, luck)
            if state.is_over:
                break
            choice = fight.choice
            pick(fight, choice)
        own, enemy = remains(fight, side), remains(fight, 1 - side)
        winner = ending(dice_from(luck), state.victory, remains(fight, A), remains(fight, B), state.turn).winner
        fight.state, fight.memory, minds.luck, minds.picks = fight.saved.state, fight.saved.memory, own_luck, picks
        won = 0.0 if winner == Winner.DRAW else 1.0 if winner == side else -1.0
        return FOR_WINNING * won + (1 - FOR_WINNING) * (share_left(own) - share_left(enemy))

    searched_choice = searcher(rollout, tuple((most, times * doctrines.rollouts) for most, times in ROUNDS), HEAD_START)

    @rule
    def is_decided(fight: Any, luck: int) -> bool:
        first, alike = rollout(fight, 0, luck), 1
        while alike < DECIDED and first * rollout(fight, 0, lot_for(luck, alike)) > 0:
            alike += 1
        return alike == DECIDED

    @rule
    def search(fight: Any) -> int:
        """The number of the best of the choices that are listed."""
        minds, candidates = fight.minds, fight.minds.candidates
        candidates.count, fight.saved.state, fight.saved.memory = 0, fight.state, fight.memory
        for number in range(fight.choices.count):
            if candidates.count < MOST_CANDIDATES and (number == 0 or is_legal(fight, fight.choices.listed[number])):
                add_candidate(candidates, number)
        luck = lot_for(minds.luck, minds.picks)
        if candidates.count == 1 or is_decided(fight, lot_for(luck, NOBODY)):
            return 0
        return searched_choice(fight, candidates, luck)

    return search


@rule
def share_left(remains: Remains) -> float:
    return remains.strength / max(remains.full_strength, 1)
