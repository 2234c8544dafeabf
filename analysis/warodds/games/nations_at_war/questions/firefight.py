"""`firefight`: two forces play a scenario on a hex map."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import ceil

from warodds.battles.battle_rules import BattleRules, FreeExtra, Playbook
from warodds.battles.inputs import ScenarioFileInputs, TacticsInput
from warodds.battles.scenarios import ScenarioInput
from warodds.battles.teams import TeamInput
from warodds.errors import ForbiddenError
from warodds.games.nations_at_war.firefight.maps import Map
from warodds.games.nations_at_war.firefight.play import narrate_firefight, play_firefight
from warodds.games.nations_at_war.firefight.scenario import DISTANCE, FirefightScenario
from warodds.games.nations_at_war.firefight.setup import LAYOUT, check_team
from warodds.games.nations_at_war.questions.shared import air_in_smoke_ruling, hq_loss_ruling, odd_hit_ruling
from warodds.games.nations_at_war.questions.sorties import damaged_aircraft_ruling
from warodds.games.nations_at_war.rules.firefight.state import Doctrine, IdleUnits
from warodds.games.nations_at_war.rules.support_weapons import SupportWeapons
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import all_of, phrase, say
from warodds.questions.inputs import OptionalChoice, Plain
from warodds.rosters.by_name import RosterFile
from warodds.rules import OptionalNumber, Ruling

NO_ASSAULTS = phrase(
    "The roster gives no assault figures for {units}, so they neither assault nor are assaulted on their own."
)


class FirefightInputs(ScenarioFileInputs):
    roster = RosterFile(Counter)
    a = TeamInput(Counter, "side A")
    b = TeamInput(Counter, "side B")
    scenario = ScenarioInput(
        FirefightScenario, "the scenario: ground, chits and victory condition", "meeting", title="Scenario"
    )
    distance = OptionalNumber(
        "hexes between the sides at the start, in place of the scenario's",
        *DISTANCE,
        aliases=["range"],
        title="Hexes between the sides at the start",
    )
    terrain = OptionalChoice("the terrain, in place of the scenario's", Terrain, title="Terrain")
    a_tactics = TacticsInput("A", Doctrine, lists_choices=True)
    b_tactics = TacticsInput("B", Doctrine, lists_choices=True)
    odd_hit = odd_hit_ruling()
    hq_loss = hq_loss_ruling()
    damaged_aircraft = damaged_aircraft_ruling()
    air_in_smoke = air_in_smoke_ruling()
    support_weapons = Ruling(
        "infantry has them from the start, or takes them from a pool by the optional rule",
        SupportWeapons,
        SupportWeapons.ASSIGNED,
    )
    idle_units = Ruling(
        "a unit that does nothing stays ready for opportunity fire, or is done", IdleUnits, IdleUnits.READY
    )

    def derive(self) -> None:
        super().derive()
        self.fill(distance=self.scenario.distance, terrain=self.scenario.terrain)

    @cached_property
    def map(self) -> Map:
        drawn: Map = self.scenario.drawn(self.distance, self.terrain)
        return drawn

    def check(self) -> None:
        for name in ("distance", "terrain") if self.scenario.map else ():
            if name in self.given:
                raise ForbiddenError(f"{name}: the scenario {self.scenario} draws its own map. Use meeting, say.")
        for side, team in (("a", self.a), ("b", self.b)):
            if team.entries:  # pricing lays the ground out with no teams
                check_team(side, team)

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        units = dict.fromkeys(unit for team in (self.a, self.b) for unit in team.kinds if unit.is_ground)
        unable = [unit for unit in units if not unit.assault_firepower]
        caveat = [say(NO_ASSAULTS, units=all_of(unable))] if unable else []
        return [*super().remarks(shared), *caveat, *self._unused_support()]

    def _unused_support(self) -> Iterator[str]:
        for side, team, position in zip("AB", (self.a, self.b), self.scenario.positions, strict=True):
            kinds, ground = [unit.kind for unit in team], sum(unit.is_ground for unit in team)
            has_spotter = not position.no_hqs or Kind.SUB_HQ in kinds or any(unit.recon for unit in team.kinds)
            if Kind.MISSION in kinds and not has_spotter:
                yield say("Side {side} has no HQ or recon unit to call its missions.", side=side)
            if kinds.count(Kind.SUPPORT_WEAPON) > kinds.count(Kind.SOFT):
                yield say("Side {side} has more support weapons than infantry units to carry them.", side=side)
            hqs = 0 if position.no_hqs else ceil(ground / (position.formation_size or self.scenario.formation_size))
            if kinds.count(Kind.SUB_HQ) > ground - hqs:
                yield say("Side {side} has more sub-HQs than units without an HQ for them to join.", side=side)
            if Kind.AIRCRAFT in kinds and position.aircraft_turn > (self.turn_limit or 0):
                yield say("The aircraft of side {side} join the cup after the last turn.", side=side)


def _counters_for_a_second_hq(inputs: FirefightInputs) -> int | None:
    """There is no such number unless both sides have HQs, and formations of one size."""
    a, b = (
        not each.no_hqs and (each.formation_size or inputs.scenario.formation_size)
        for each in inputs.scenario.positions
    )
    return a + 1 if a and a == b else None


SECOND_HQ = FreeExtra(
    name=phrase("second HQ"),
    rule=phrase("A second HQ, with a chit of its own, comes free once a side has {count} ground counters."),
    comes_at=_counters_for_a_second_hq,
    counts=lambda unit: unit.is_ground,
    withhold=lambda force: force.set(formation_size=force.count),
)


def _weapon_names(unit: Counter) -> list[str]:
    """In the order of `Means`. One that it lacks is blank."""
    if not unit.is_ground:
        return ["", say("strike") * (unit.kind in (Kind.AIRCRAFT, Kind.MISSION))]
    has = unit.ap_firepower, unit.he_firepower, unit.assault_firepower, unit.kind == Kind.AA
    return [name * bool(each) for name, each in zip(("AP", "HE", say("assault"), say("flak")), has, strict=True)]


FIREFIGHT = BattleRules(
    name="firefight",
    summary="Two forces, with their artillery and aircraft, fight on a hex map.",
    inputs=FirefightInputs,
    fight=play_firefight,
    narrated=narrate_firefight,
    layout=LAYOUT,
    playbook=Playbook(
        list(Doctrine),
        natural=lambda unit: Doctrine.STAND,
        playable=lambda unit, doctrine: doctrine if unit.is_ground else Doctrine.STAND,
    ),
    assumed=phrase(
        "The rules are modelled from summaries. The rally roll, firing on the move and parts of an assault are "
        "assumed, and the maps are invented."
    ),
    left_out=phrase("Fate points, leaders, transport, mortars, towed guns and mines are left out."),
    default_trials=50_000,
    pricing_trials=12_000,
    variant_share=1 / 8,
    priced_in="bocage,farmland,hamlet,ridge,river",
    in_doubt=lambda units: ["damaged_aircraft"] if any(unit.kind == Kind.AIRCRAFT for unit in units) else [],
    free_extras=(SECOND_HQ,),
    weapon_names=_weapon_names,
)
