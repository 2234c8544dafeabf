"""`assault`: a unit or stack attacks all of the enemy in a hex, or overruns it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warodds.errors import ForbiddenError
from warodds.games.nations_at_war.notation import State, States
from warodds.games.nations_at_war.questions.shared import GROUND, CounterInputs, fresh_state, odd_hit_ruling
from warodds.games.nations_at_war.rules.assault import (
    Assault,
    Fighter,
    Party,
    exchange_blows,
    must_retreat,
    reduced_assault_dice,
)
from warodds.games.nations_at_war.rules.attacks import Attack
from warodds.games.nations_at_war.rules.damage import NOBODY, Damage, HqLoss, hits_to_eliminate
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import DIE_NUMBER, FIREPOWER, GAME, Counter, Kind
from warodds.language import phrase, say
from warodds.questions.inputs import Plain
from warodds.questions.refusals import forbidden
from warodds.rosters.by_name import UnitName
from warodds.rules import (
    D6,
    Choice,
    Count,
    Dice,
    Event,
    Headline,
    Number,
    Once,
    OptionalNumber,
    Question,
    YesNo,
    note,
    rule,
)

NAMED_BY = {"a": "attacker", "b": "defender"}
ABSENT = Fighter(NOBODY, Attack(0, D6), augmented=False, hard=True)


class Side(NamedTuple):
    """The inputs that start with `a_`, or with `b_`."""

    firepower: int
    to_hit: int
    reduced_firepower: int
    augmented: bool
    hard: bool
    leadership: int
    stack: tuple[State, ...]

    def is_hard(self, state: State) -> bool:
        return self.hard or state.is_aa


class AssaultInputs(CounterInputs):
    attacker = UnitName(Counter, "A, the assaulting unit, from the roster", title="Attacker")
    defender = UnitName(Counter, "B, the defending unit, from the roster", title="Defender")
    a_firepower = Number("each attacker's assault dice", *FIREPOWER)
    a_to_hit = Number("the number that the attackers' dice need", *DIE_NUMBER)
    a_reduced_firepower = OptionalNumber(
        "a reduced attacker's dice; by default one fewer, and at least 1", *FIREPOWER, title="Reduced attacker's dice"
    )
    a_augmented = YesNo("the attackers' dice are printed with a +")
    a_hard = YesNo("the attackers are hard units")
    a_leadership = Number("dice added by the attackers' HQ", 0, 3, 0)
    a_stack = States("the state of each attacker")
    b_firepower = Number("each defender's assault dice", *FIREPOWER)
    b_to_hit = Number("the number that the defenders' dice need", *DIE_NUMBER)
    b_reduced_firepower = OptionalNumber(
        "a reduced defender's dice; by default one fewer, and at least 1", *FIREPOWER, title="Reduced defender's dice"
    )
    b_augmented = YesNo("the defenders' dice are printed with a +")
    b_hard = YesNo("the defenders are hard units")
    b_leadership = Number("dice added by the defenders' HQ", 0, 3, 0)
    b_stack = States("the state of each defender")
    terrain = Choice("the defenders' terrain", Terrain, Terrain.CLEAR)
    improved = YesNo("the defenders are in an improved position")
    overrun = YesNo("it is an overrun")
    no_retreat = YesNo("the defenders have nowhere to retreat")
    odd_hit = odd_hit_ruling()

    def side(self, letter: str) -> Side:
        return Side._make(getattr(self, f"{letter}_{name}") for name in Side._fields)

    def derive(self) -> None:
        for letter, name in NAMED_BY.items():
            if unit := self.unit(name, *GROUND):
                self._fill_from(letter, unit)
            side = self.side(letter)
            if side.firepower and not side.reduced_firepower:
                self._fill_side(letter, reduced_firepower=reduced_assault_dice(side.firepower))

    def _fill_side(self, letter: str, **values: object) -> None:
        self.fill(**{f"{letter}_{name}": value for name, value in values.items()})

    def _fill_from(self, letter: str, unit: Counter) -> None:
        self._fill_side(letter, firepower=unit.assault_firepower, to_hit=unit.assault_to_hit)
        self._fill_side(letter, augmented=bool(unit.assault_augmented), hard=unit.kind != Kind.SOFT)
        self._fill_side(letter, stack=(fresh_state(unit),))
        if not (self.side(letter).firepower and self.side(letter).to_hit):
            advice = "Add assault_firepower and assault_to_hit to its roster, "
            advice += f"or give {letter}_firepower and {letter}_to_hit."
            raise forbidden(NAMED_BY[letter], phrase("{unit} has no assault figures."), advice, unit=unit)
        if f"{letter}_firepower" not in self.given:  # or the roster's reduced side would hide what was typed
            self._fill_side(letter, reduced_firepower=unit.assault_attack(reduced=True).firepower)

    def reduced_to_hit(self, letter: str) -> int:
        """It has no input of its own: only a roster can make it differ from the full side's."""
        unit: Counter | None = getattr(self, NAMED_BY[letter])
        if unit and f"{letter}_to_hit" not in self.given:
            return unit.assault_attack(reduced=True).to_hit
        return self.side(letter).to_hit

    def check(self) -> None:
        if any(state.strength.disrupted for state in self.a_stack):
            raise ForbiddenError("a_stack: a disrupted unit can neither assault nor overrun.")
        if self.overrun:
            self._check_overrun(self.side("a"), self.side("b"))

    def _check_overrun(self, a: Side, b: Side) -> None:
        if not all(map(a.is_hard, a.stack)):
            advice = "Give a_hard, or an attacker that is hard."
            raise forbidden("overrun", phrase("only hard units can overrun."), advice)
        if any(map(b.is_hard, b.stack)):
            raise forbidden("overrun", phrase("a hex that holds a hard or AA unit cannot be overrun."))
        if self.terrain != Terrain.CLEAR:
            raise forbidden(
                "overrun", phrase("the terrain of an overrun must be clear, not {terrain}."), terrain=self.terrain
            )

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        remarks = [each for letter in NAMED_BY for each in self._on_reduced_side(letter, shared)]
        if shared.get("overrun") and shared.get("no_retreat"):
            remarks.append(say("Nobody retreats from an overrun, so having nowhere to go changes nothing."))
        return remarks

    def _on_reduced_side(self, letter: str, shared: Mapping[str, Plain]) -> Iterator[str]:
        side, need = self.side(letter), self.reduced_to_hit(letter)
        if f"{letter}_stack" in shared and not any(state.is_reduced for state in side.stack):
            if f"{letter}_reduced_firepower" in self.given:
                yield say("No unit of {side} starts reduced, so its reduced dice are not rolled.", side=letter.upper())
        elif NAMED_BY[letter] in shared and need != side.to_hit:
            yield say("A reduced unit of {side} hits on {need}+.", side=letter.upper(), need=need)


class AssaultOnHex(NamedTuple):
    assault: Assault
    no_retreat: bool


class Ending(NamedTuple):
    a_damage: int
    b_damage: int
    a_eliminated: int
    b_eliminated: int
    retreated: bool
    taken: bool


def party_of(inputs: AssaultInputs, letter: str) -> Party:
    side = inputs.side(letter)
    full, reduced = Attack(side.firepower, side.to_hit), Attack(side.reduced_firepower, inputs.reduced_to_hit(letter))
    first, *others = (
        Fighter(state.strength, reduced if state.is_reduced else full, side.augmented, side.is_hard(state))
        for state in side.stack
    )
    return Party(first, others[0] if others else ABSENT, side.leadership, hq=False)


def prepare_assault(inputs: AssaultInputs) -> AssaultOnHex:
    a, b = party_of(inputs, "a"), party_of(inputs, "b")
    assault = Assault(a, b, inputs.terrain, inputs.improved, inputs.overrun, inputs.odd_hit, HqLoss.SIMPLE)
    return AssaultOnHex(assault, inputs.no_retreat)


@rule
def units_in(party: Party) -> int:
    return 2 if party.second.strength.sides > 0 else 1


@rule
def tell_damage(dice: Dice, on_a: Damage, on_b: Damage) -> None:
    one_of_a, one_of_b = on_a.damage > 0 and on_a.eliminated < 2, on_b.damage > 0 and on_b.eliminated < 2
    note(dice, "The attackers take {} damage, and a unit is {}.", (on_a.damage, on_a.result), when=one_of_a)
    note(dice, "Both attackers are eliminated.", when=on_a.eliminated == 2)
    note(dice, "The defenders take {} damage, and a unit is {}.", (on_b.damage, on_b.result), when=one_of_b)
    note(dice, "Both defenders are eliminated.", when=on_b.eliminated == 2)


@rule
def resolve_assault(dice: Dice, on_hex: AssaultOnHex) -> Ending:
    assault = on_hex.assault
    a_suffers, b_suffers = exchange_blows(dice, assault)
    on_a, on_b, defenders = a_suffers[0], b_suffers[0], units_in(assault.b)
    tell_damage(dice, on_a, on_b)
    driven_out = on_b.eliminated < defenders and must_retreat(assault, on_a, on_b)
    retreated, trapped = driven_out and not on_hex.no_retreat, driven_out and on_hex.no_retreat
    note(dice, "The defenders took more hits, and retreat.", when=retreated)
    note(dice, "The defenders took more hits, and with nowhere to retreat they are eliminated.", when=trapped)
    taken = (driven_out or on_b.eliminated == defenders) and on_a.eliminated < units_in(assault.a)
    note(dice, "The hex is taken.", when=taken)
    return Ending(
        on_a.damage, on_b.damage, on_a.eliminated, defenders if trapped else on_b.eliminated, retreated, taken
    )


def most_damage(party: Party) -> int:
    return hits_to_eliminate(party.first.strength) + hits_to_eliminate(party.second.strength)


assault = Question(
    game=GAME,
    name="assault",
    summary="A unit or stack assaults a hex, or overruns it.",
    inputs=AssaultInputs,
    prepare=prepare_assault,
    procedure=Once(resolve_assault),
    outcomes=(
        Count("a_damage", "net hits that find an attacker", lambda on_hex: most_damage(on_hex.assault.a)),
        Count("b_damage", "net hits that find a defender", lambda on_hex: most_damage(on_hex.assault.b)),
        Count("a_eliminated", "attackers eliminated", lambda on_hex: units_in(on_hex.assault.a)),
        Count("b_eliminated", "defenders eliminated", lambda on_hex: units_in(on_hex.assault.b)),
        Event("retreated", "a defender retreats"),
        Event("taken", "no defender is left in the hex, and an attacker survives"),
    ),
    headline=Headline("taken", "Chance to take the hex"),
)
