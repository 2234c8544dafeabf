"""`flak`: one AA unit fires at an aircraft."""

from warodds.engine import Category, Count, Headline, Number, Once, OptionalNumber, Question
from warodds.games.nations_at_war.aircraft import FlakFate, flak_at, take_flak
from warodds.games.nations_at_war.counters import ARMOUR, DIE_NUMBER, FIREPOWER, GAME, RANGE, Counter, Kind
from warodds.games.nations_at_war.questions.shared import AttackInputs, band_choice, distance_in_hexes
from warodds.games.rosters.by_name import UnitName


class FlakInputs(AttackInputs):
    attacker = UnitName(Counter, "the AA unit, from the roster", aliases=["aa"])
    defender = UnitName(Counter, "the aircraft, from the roster")
    firepower = Number("the AA unit's firepower", *FIREPOWER)
    band = band_choice("the range")
    distance = distance_in_hexes("hexes to the aircraft, in place of band")
    range = OptionalNumber("the printed range in hexes, for distance", *RANGE)
    armour = Number("the aircraft's armour dice", 1, ARMOUR[1], aliases=["armor"])
    save = Number("the number that its armour dice need", *DIE_NUMBER)

    def derive(self) -> None:
        if gun := self.unit("attacker", Kind.AA):
            self.fill(firepower=gun.ap_firepower, to_hit=gun.ap_to_hit, range=gun.ap_range)
        if aircraft := self.unit("defender", Kind.AIRCRAFT):
            self.fill(armour=aircraft.armour, save=aircraft.save)
        self.band_from_distance("band", "range", "attacker")


flak = Question(
    game=GAME,
    name="flak",
    summary="One AA unit fires at an aircraft.",
    inputs=FlakInputs,
    prepare=lambda inputs: flak_at(inputs.attack(), inputs.band, inputs.armour, inputs.save),
    procedure=Once(take_flak),
    outcomes=(
        Count("net_hits", "hits that are not cancelled", lambda flak: flak.gun.firepower),
        Category("fate", "what happens to the aircraft", FlakFate, ordered=True),
    ),
    headline=Headline("fate=sent-home,shot-down", "Chance to put the aircraft out of the game"),
)
