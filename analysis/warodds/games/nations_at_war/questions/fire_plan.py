"""`fire-plan`: what a scenario's support does to a position."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from warodds.battles.scenarios import ScenarioInput
from warodds.engine.procedures import Fight
from warodds.errors import InputError, Problem, ScenarioError
from warodds.games.nations_at_war.fire_plan.plan import SPOTTERS, TURNS, FirePlanFile, Missions, NamedOrStated
from warodds.games.nations_at_war.fire_plan.setup import Gun, Plane, Rulings, Support, lay_out, unit_names
from warodds.games.nations_at_war.fire_plan.turn import play_fire_plan
from warodds.games.nations_at_war.questions.shared import air_in_smoke_ruling, hq_loss_ruling, odd_hit_ruling
from warodds.games.nations_at_war.questions.sorties import damaged_aircraft_ruling, stray_hex_ruling
from warodds.games.nations_at_war.rules.artillery import CALLS_FOR_A_SPOTTER, SMOKE_PHASES
from warodds.games.nations_at_war.rules.damage import HqFate, hits_to_eliminate
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import GAME, Counter, Kind
from warodds.language import say
from warodds.questions.inputs import OptionalChoice, Plain, label_of
from warodds.questions.situation import Tactics
from warodds.rosters.by_name import RosterFile, RosterInputs
from warodds.rosters.reading import bundled_roster
from warodds.rules import Category, Count, Event, Headline, OptionalNumber, Question

NO_FLAK = Gun(0, 6, None)
AIRCRAFT_COLUMNS = {"firepower": "he_firepower", "to_hit": "he_to_hit", "armour": "armour", "save": "save"}
FLAK_COLUMNS = {"firepower": "ap_firepower", "to_hit": "ap_to_hit", "range": "ap_range"}


class FirePlanInputs(RosterInputs):
    roster = RosterFile(Counter)
    plan = ScenarioInput(
        FirePlanFile, "the plan: the support, and the position", "village", aliases=["scenario"], title="Plan"
    )
    missions = Missions("the barrage missions, in place of the plan's", title="Barrage missions")
    turns = OptionalNumber("the scenario's length, in place of the plan's", *TURNS, title="Scenario's length")
    spotters = OptionalNumber(
        "units that can each call two missions a turn, in place of the plan's",
        *SPOTTERS,
        title="Units that can each call two missions a turn",
    )
    terrain = OptionalChoice("the target hex's terrain, in place of the plan's", Terrain, title="Target hex's terrain")
    odd_hit = odd_hit_ruling()
    hq_loss = hq_loss_ruling()
    damaged_aircraft = damaged_aircraft_ruling()
    stray_hex = stray_hex_ruling()
    air_in_smoke = air_in_smoke_ruling()

    def derive(self) -> None:
        plan = vars(self)["plan"] = FirePlanInputs.plan.resolved(self.plan)
        self.fill(missions=plan.missions, turns=plan.turns, spotters=plan.spotters, terrain=plan.target.terrain)

    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        if "plan" not in shared:
            return []
        remarks = [] if "plan" in self.given else [say("The plan is {plan}.", plan=self.plan)]
        if (self.missions or "missions" not in shared) and any(each.friendly for each in self.plan.hex):
            remarks.append(say("Friends stand next to the target hex, so every barrage falls on them too."))
        remarks += self._on_flak() if self.plan.aircraft else []
        return remarks + (list(self._unused_support(self.turns or 0)) if "turns" in shared else [])

    def _on_flak(self) -> Iterator[str]:
        flak = self.plan.flak
        if not flak and any(each.has_aa and not each.friendly for each in self.plan.hex):
            yield say("The plan has no [flak] table, so its AA units do not fire.")
        if flak and flak.measures_range and not (flak.unit or flak.range):
            yield say("The [flak] table has no range, so the band is reduced over its own hex and normal elsewhere.")

    def _unused_support(self, turns: int) -> Iterator[str]:
        missions, calls = (
            sum(each.missions for each in self.missions),
            turns * (self.spotters or 0) * CALLS_FOR_A_SPOTTER,
        )
        if missions > calls:
            yield say("At most {calls} of {missions} missions can be called in time.", calls=calls, missions=missions)
        if self.plan.smoke and self.plan.smoke.from_turn > turns:
            yield say("The smoke is due after the last turn.")
        for name, aircraft in zip(self.aircraft_names(), self.plan.aircraft, strict=True):
            if aircraft.from_turn > turns:
                yield say("The chit of {name} joins the cup after the last turn.", name=name)

    def values_of(self, settings: NamedOrStated, kind: Kind, columns: dict[str, str]) -> dict[str, Any]:
        """What the file states, and for the rest what the roster gives its named unit."""
        stated = {name: getattr(settings, name) for name in columns}
        if not settings.unit:
            return stated
        try:
            unit = (self.roster or bundled_roster(Counter))[settings.unit]
        except InputError as error:
            raise ScenarioError([Problem(str(self.plan), " ".join(str(error).splitlines()))]) from error
        if unit.kind != kind:
            remedy = f"the kind of {unit} is {label_of(unit.kind)}, not {label_of(kind)}."
            raise ScenarioError([Problem(str(self.plan), remedy)])
        return {name: stated[name] or getattr(unit, column) for name, column in columns.items()}

    def aircraft_names(self) -> list[str]:
        return [
            f"aircraft {number} {each.unit or ''}".strip() for number, each in enumerate(self.plan.aircraft, start=1)
        ]


def prepare_support(inputs: FirePlanInputs) -> Support:
    plan = inputs.plan
    aircraft = tuple(
        Plane(**inputs.values_of(each, Kind.AIRCRAFT, AIRCRAFT_COLUMNS), from_turn=each.from_turn)
        for each in plan.aircraft
    )
    flak = Gun(**inputs.values_of(plan.flak, Kind.AA, FLAK_COLUMNS)) if plan.flak else NO_FLAK
    rulings = Rulings._make(getattr(inputs, name) for name in Rulings._fields)
    turns, spotters = inputs.turns or plan.turns, inputs.spotters or plan.spotters
    return Support(plan, turns, spotters, inputs.terrain, inputs.missions, aircraft, flak, rulings)


def most_damage(support: Support, *, friendly: bool) -> int:
    """A unit can be disrupted again after each rally, and so take one more hit a turn."""
    states = [state for each in support.hexes(friendly=friendly) for state in each.stack]
    return sum(hits_to_eliminate(state.strength) + support.turns - 1 for state in states)


def most_smoke_turns(support: Support) -> int:
    return min(support.file.smoke.missions * SMOKE_PHASES, support.turns) if support.file.smoke else 0


def hq_fates(support: Support) -> Iterable[HqFate]:
    return HqFate if support.file.target.hq else [HqFate.UNHARMED]


def choices_made(support: Support) -> Tactics:
    choices = {
        "barrages": "on the target hex as early as possible" if support.missions else "",
        "smoke": "after that turn's barrages" if support.file.smoke else "",
        "aircraft": "at the target hex and then clockwise" if support.aircraft else "",
    }
    return {"support": {name: choice for name, choice in choices.items() if choice}}


fire_plan = Question(
    game=GAME,
    name="fire-plan",
    summary="A scenario's artillery and aircraft against a position of up to seven hexes.",
    inputs=FirePlanInputs,
    prepare=prepare_support,
    procedure=Fight(lay_out, play_fire_plan),
    outcomes=(
        Event("cleared", "no unit is left in the target hex"),
        Count(
            "eliminated",
            "enemy units eliminated",
            lambda plan: sum(len(each.stack) for each in plan.hexes(friendly=False)),
        ),
        Count("damage", "net hits on enemy units", lambda plan: most_damage(plan, friendly=False)),
        Count("friendly_damage", "net hits on friendly units", lambda plan: most_damage(plan, friendly=True)),
        Count("aircraft_lost", "aircraft shot down or sent home", lambda plan: len(plan.aircraft)),
        Count("smoke_turns", "turns that end with the position under smoke", most_smoke_turns),
        Category("hq_fate", "what happens to an HQ in the target hex", HqFate, ordered=True, among=hq_fates),
    ),
    headline=Headline("cleared", "Chance to clear the target hex"),
    also_stated=(
        Headline("eliminated", "Average enemy units eliminated"),
        Headline("damage", "Average net hits on the enemy"),
    ),
    unit_names=lambda inputs: unit_names(inputs.plan, inputs.aircraft_names()),
    tactics=choices_made,
    default_trials=200_000,
)
