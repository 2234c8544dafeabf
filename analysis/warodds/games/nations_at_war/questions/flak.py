"""`flak`: one AA unit fires at an aircraft."""

from warodds.games.nations_at_war.questions.shared import AttackInputs, band_choice, distance_in_hexes
from warodds.games.nations_at_war.rules.aircraft import FlakFate, flak_at, take_flak
from warodds.games.nations_at_war.rules.attacks import most_net_hits
from warodds.games.nations_at_war.units import ARMOUR, DIE_NUMBER, FIREPOWER, GAME, RANGE, Counter, Kind
from warodds.rosters.by_name import UnitName
from warodds.rules import Category, Count, Headline, Number, Once, OptionalNumber, Question


class FlakInputs(AttackInputs):
    attacker = UnitName(Counter, "the AA unit, from the roster", aliases=["aa"], title="AA unit")
    defender = UnitName(Counter, "the aircraft, from the roster", title="Aircraft")
    firepower = Number("the AA unit's firepower", *FIREPOWER)
    band = band_choice("range")
    distance = distance_in_hexes("hexes to the aircraft, in place of band", title="Hexes to the aircraft")
    range = OptionalNumber("the printed range in hexes, for distance", *RANGE, title="Printed range in hexes")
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
        Count("net_hits", "hits that are not cancelled", lambda flak: most_net_hits(flak.gun.firepower)),
        Category("fate", "what happens to the aircraft", FlakFate, ordered=True),
    ),
    headline=Headline("fate=sent-home,shot-down", "Chance to put the aircraft out of the game"),
)
