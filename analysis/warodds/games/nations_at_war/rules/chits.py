"""The chit cup of the base rules, which decides who activates and when a turn ends."""

from typing import Annotated, NamedTuple

from warodds.rules import Dice, Record, note, passes, roll, rule

MOST_END_TURNS = 4
MOST_CHITS = 100
END_TURN = -1


class Cup(NamedTuple):
    """The chits that decide a turn's length."""

    end_turns: int
    formations: int


class Chit(Record):
    """`owner` is END_TURN, or a number that means something to whoever filled the cup."""

    owner: int
    is_formation: bool


class ChitDraw(Record):
    """A cup while a turn is being drawn from it."""

    end_turns: int
    formations: int
    end_turns_left: int
    formations_left: int
    count: int
    chits: Annotated[list[Chit], MOST_CHITS]


@rule
def turn_goes_on(cup: Cup, left: Cup) -> bool:
    """A turn ends at the last End Turn chit or the last formation chit, counting only the kinds that the cup has."""
    return (cup.end_turns == 0 or left.end_turns > 0) and (cup.formations == 0 or left.formations > 0)


@rule
def chit_is_drawn(dice: Dice, cup: Cup) -> bool:
    """Whether one more chit, such as an aircraft's, comes out before the turn ends. Only what follows it matters."""
    others = cup.end_turns + cup.formations
    place = roll(dice, "place of the aircraft's chit in the draw", others + 1)
    later, later_end_turns = others + 1 - place, 0
    for chit in range(MOST_END_TURNS):  # each End Turn chit takes one of the free places, at random
        free, free_and_later = others - chit, later - later_end_turns
        need = free - free_and_later + 1
        later_end_turns += passes(dice, "an End Turn chit comes later", free, need, when=chit < cup.end_turns)
    drawn = turn_goes_on(cup, Cup(later_end_turns, later - later_end_turns))
    note(dice, "The turn ends with the aircraft's chit still in the cup.", when=not drawn)
    return drawn


@rule
def refill(draw: ChitDraw, end_turns: int, kept_out: int) -> None:
    """Start a turn with only the End Turn chits in the cup. It goes on until any that are kept out are drawn too."""
    draw.count, draw.formations, draw.formations_left = 0, 0, 0
    draw.end_turns, draw.end_turns_left = end_turns, end_turns
    for _ in range(end_turns - kept_out):
        put_in(draw, END_TURN, False)


@rule
def put_in(draw: ChitDraw, owner: int, is_formation: bool) -> None:
    chit = draw.chits[draw.count]
    chit.owner, chit.is_formation = owner, is_formation
    draw.count += 1
    draw.formations += is_formation
    draw.formations_left += is_formation


@rule
def can_draw(draw: ChitDraw) -> bool:
    left = Cup(draw.end_turns_left, draw.formations_left)
    return draw.count > 0 and turn_goes_on(Cup(draw.end_turns, draw.formations), left)


@rule
def take_out(draw: ChitDraw, place: int) -> None:
    chit, last = draw.chits[place], draw.chits[draw.count - 1]
    draw.end_turns_left -= chit.owner == END_TURN
    draw.formations_left -= chit.is_formation
    chit.owner, chit.is_formation = last.owner, last.is_formation
    draw.count -= 1


@rule
def withdraw(draw: ChitDraw, owner: int) -> None:
    for place in range(draw.count):
        if draw.chits[place].owner == owner:
            take_out(draw, place)
            return


@rule
def draw_chit(dice: Dice, draw: ChitDraw) -> int:
    """The owner of a chit taken at random."""
    note(dice, "A chit is drawn.")
    place = roll(dice, "which chit", draw.count) - 1
    owner = draw.chits[place].owner
    take_out(draw, place)
    note(dice, "It is an End Turn chit, with {} still to come.", (draw.end_turns_left,), when=owner == END_TURN)
    return owner
