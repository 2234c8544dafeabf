"""A fire plan's file."""

from collections.abc import Iterator

from warodds.battles.scenarios import Scenario, Settings, TomlTable, TomlTables
from warodds.errors import listed, quoted
from warodds.games.nations_at_war.fire_plan.turn import MOST_AIRCRAFT, MOST_MISSIONS, HexName
from warodds.games.nations_at_war.notation import Mission, PrintedMission, States
from warodds.games.nations_at_war.rules.attacks import Band
from warodds.games.nations_at_war.rules.chits import MOST_END_TURNS
from warodds.games.nations_at_war.rules.morale import LEADERSHIP, MORALE, USUAL_MORALE
from warodds.games.nations_at_war.rules.terrain import Terrain
from warodds.games.nations_at_war.units import ARMOUR, DIE_NUMBER, FIREPOWER, RANGE
from warodds.questions.inputs import Input, OptionalChoice
from warodds.rules import Choice, Number, OptionalNumber, Text, YesNo

TURNS = (1, 20)
SPOTTERS = (1, 10)
NO_MISSIONS = "none"


class Missions(Input[tuple[Mission, ...]]):
    """A list in a file, or joined by `+` on the command line."""

    allowed = (
        f"missions as printed, as in '2 x 4-5' or '2 x 4-5 + 1 x 3-4', up to {MOST_MISSIONS} in all; or {NO_MISSIONS}"
    )

    def read(self, raw: object) -> tuple[Mission, ...]:
        texts = raw if isinstance(raw, list) else [] if raw == NO_MISSIONS else [raw]
        parts = [part for text in texts for part in str(text).split("+")]
        reader = PrintedMission("")
        reader.name, reader.allowed = self.name, f"{reader.allowed}, and join several with +"
        missions = tuple(mission for part in parts if (mission := reader.read(part)))
        if sum(mission.missions for mission in missions) > MOST_MISSIONS:
            raise self.refusal(raw)
        return missions

    def plain(self, value: tuple[Mission, ...]) -> str:
        return " + ".join(f"{count} x {firepower}-{to_hit}" for count, firepower, to_hit in value) or NO_MISSIONS


class HexSettings(Settings):
    at = Choice("which hex", HexName)
    stack = States("the state of each unit in it")
    friendly = YesNo("the units are the firing side's own")
    hard = YesNo("it holds a hard unit")
    terrain = Choice("its terrain", Terrain, Terrain.CLEAR)
    defence_dice = Number("more defence dice", 0, 8, 0, aliases=["defense_dice"])
    improved = YesNo("it is an improved position")
    concealed = YesNo("its units are concealed")
    wreck = YesNo("it holds a wreck from the start")
    hq = YesNo("an HQ is in it")
    leadership = Number("that HQ's leadership", *LEADERSHIP, 0)
    morale = Number("its units' morale", *MORALE, USUAL_MORALE)

    @property
    def has_aa(self) -> bool:
        return any(state.is_aa for state in self.stack)

    def clashes(self) -> Iterator[str]:
        if self.leadership and not self.hq:
            yield ("leadership needs an HQ: add hq = true.")


class SmokeSettings(Settings):
    missions = Number("smoke missions", 1, MOST_MISSIONS)
    from_turn = Number("the first turn on which they are called", *TURNS, 1)


class NamedOrStated(Settings):
    """A unit from the roster, or its values."""

    unit = Text("a unit's name")
    firepower = OptionalNumber("its dice", *FIREPOWER)
    to_hit = OptionalNumber("the number that each needs", *DIE_NUMBER)

    def lacking(self, *names: str) -> Iterator[str]:
        if not self.unit and any(getattr(self, name) is None for name in names):
            yield (f"give a unit's name, or {listed(names, 'and')}.")


class AircraftSettings(NamedOrStated):
    armour = OptionalNumber("its armour dice", 1, ARMOUR[1], aliases=["armor"])
    save = OptionalNumber("the number that they need", *DIE_NUMBER)
    from_turn = Number("the turn on which its chit joins the cup", *TURNS, 1)

    def clashes(self) -> Iterator[str]:
        yield from self.lacking("firepower", "to_hit", "armour", "save")


class FlakSettings(NamedOrStated):
    range = OptionalNumber("its blue range in hexes", *RANGE)
    band = OptionalChoice("its band against every sortie, wherever it stands", Band)
    at = OptionalChoice("its hex, if it is part of the position", HexName)

    @property
    def measures_range(self) -> bool:
        return self.at is not None and self.band is None

    def clashes(self) -> Iterator[str]:
        yield from self.lacking("firepower", "to_hit")
        if self.range and self.band is not None:
            yield "band fixes what range would work out: give one or the other."
        elif self.range and self.at is None:
            yield "range is measured from the unit's hex: add at, or give band in its place."


class FirePlanFile(Scenario):
    for_question = "fire-plan"

    turns = Number("the scenario's length", *TURNS)
    missions = Missions("barrage missions, fired in this order", ())
    spotters = Number("units that can call missions", *SPOTTERS, 1)
    end_turns = Number("End Turn chits in the cup", 1, MOST_END_TURNS, 2)
    formations = Number("formation chits in the cup", 0, 20, 0)
    smoke = TomlTable(SmokeSettings, required=False)
    aircraft = TomlTables(AircraftSettings)
    flak = TomlTable(FlakSettings, required=False)
    hex = TomlTables(HexSettings)

    def hex_at(self, name: HexName | None) -> HexSettings | None:
        return next((each for each in self.hex if each.at == name), None)

    @property
    def target(self) -> HexSettings:
        return next(each for each in self.hex if each.at == HexName.TARGET)

    def clashes(self) -> Iterator[str]:
        for each in self.hex:
            if each is not self.hex_at(each.at):
                yield (f"there are two hexes at {quoted(HexSettings.at.plain(each.at))}. Move or remove one.")
        target = self.hex_at(HexName.TARGET)
        if target is None or target.friendly:
            yield ('there must be a [[hex]] of enemy units with at = "target".')
        if len(self.aircraft) > MOST_AIRCRAFT:
            yield (f"there are {len(self.aircraft)} aircraft, and the limit is {MOST_AIRCRAFT}.")
        if self.flak and self.flak.at is not None:
            home = self.hex_at(self.flak.at)
            if home is None or home.friendly or not home.has_aa:
                yield ("the hex named in [flak] must have an enemy aa unit in its stack.")
