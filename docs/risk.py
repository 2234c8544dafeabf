from typing import NamedTuple

from warodds.rules import D6, Count, Event, Inputs, Number, Question, Steps, opposed, rule


class Battle(Inputs):
    attackers = Number("attacking armies", 1, 50)
    defenders = Number("defending armies", 1, 50)


class Armies(NamedTuple):
    attackers: int
    defenders: int


@rule
def attack(dice, battle, now):
    """Up to three dice meet up to two, highest against highest. The defender wins ties."""
    pairs = opposed(dice, "attack", min(now.attackers, 3), min(now.defenders, 2), D6)
    return Armies(now.attackers - pairs.losses - pairs.ties, now.defenders - pairs.wins)


battle = Question(
    game="risk",
    name="battle",
    inputs=Battle,
    procedure=Steps(
        start=lambda battle: Armies(battle.attackers, battle.defenders),
        step=attack,
        finished=lambda battle, now: now.attackers == 0 or now.defenders == 0,
        outcome=lambda battle, now: (now.defenders == 0, now.attackers),
    ),
    outcomes=[Event("conquered", "the attacker wins"), Count("left", "attackers left", lambda given: given.attackers)],
)
