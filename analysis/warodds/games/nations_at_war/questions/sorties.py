"""`air-strike` and `air-campaign`."""

from enum import IntEnum
from typing import NamedTuple

from warodds.games.nations_at_war.questions.shared import (
    HqInputs,
    StackInputs,
    band_choice,
    damage_outcomes,
    distance_in_hexes,
    most_damage,
    stack_of,
)
from warodds.games.nations_at_war.rules.aircraft import (
    Accuracy,
    DamagedAircraft,
    Flak,
    SortieFate,
    StrayHex,
    air_defence,
    bomb_hex,
    fate_of_aircraft,
    flak_at,
    run_in,
)
from warodds.games.nations_at_war.rules.attacks import Attack, Defence
from warodds.games.nations_at_war.rules.chits import MOST_END_TURNS, Cup, chit_is_drawn
from warodds.games.nations_at_war.rules.damage import Damage, Stack
from warodds.games.nations_at_war.units import ARMOUR, DIE_NUMBER, FIREPOWER, GAME, RANGE, Counter, Kind
from warodds.rosters.by_name import UnitName
from warodds.rules import (
    Category,
    Count,
    Dice,
    Event,
    Headline,
    Number,
    Once,
    OptionalNumber,
    Question,
    Ruling,
    Steps,
    YesNo,
    rule,
)


class CampaignFate(IntEnum):
    """A `SortieFate` at the end of the scenario, value for value."""

    AVAILABLE = SortieFate.RETURNS
    SPENT = SortieFate.SPENT
    SENT_HOME = SortieFate.SENT_HOME
    SHOT_DOWN = SortieFate.SHOT_DOWN


def damaged_aircraft_ruling() -> Ruling[DamagedAircraft]:
    return Ruling("whether an aircraft that flak damages still attacks", DamagedAircraft, DamagedAircraft.PRESSES_ON)


def stray_hex_ruling() -> Ruling[StrayHex]:
    return Ruling("what a stray attack finds: nothing, or a hex like the target", StrayHex, StrayHex.EMPTY)


class SortieInputs(StackInputs):
    attacker = UnitName(Counter, "the aircraft, from the roster", title="Aircraft")
    aa = UnitName(Counter, "the AA unit, from the roster", title="AA unit")
    concealed = YesNo("the target is concealed")
    aa_firepower = Number("the AA unit's firepower; 0 is no flak", 0, FIREPOWER[1], 0, title="AA unit's firepower")
    aa_to_hit = Number("the number that each flak die needs", *DIE_NUMBER, 5)
    aa_band = band_choice("flak's range")
    distance = distance_in_hexes(
        "hexes from the AA unit to the aircraft, in place of aa_band", title="Hexes from the AA unit to the aircraft"
    )
    aa_range = OptionalNumber(
        "the flak's printed range in hexes, for distance", *RANGE, title="Flak's printed range in hexes"
    )
    armour = Number("the aircraft's armour dice", 1, ARMOUR[1], 3, aliases=["armor"])
    save = Number("the number that its armour dice need", *DIE_NUMBER, 6)
    damaged_aircraft = damaged_aircraft_ruling()
    stray_hex = stray_hex_ruling()

    def derive(self) -> None:
        super().derive()
        if plane := self.unit("attacker", Kind.AIRCRAFT):
            self.fill(firepower=plane.he_firepower, to_hit=plane.he_to_hit, armour=plane.armour, save=plane.save)
        if gun := self.unit("aa", Kind.AA):
            self.fill(aa_firepower=gun.ap_firepower, aa_to_hit=gun.ap_to_hit, aa_range=gun.ap_range)
        self.band_from_distance("aa_band", "aa_range", "aa")


class AirStrikeInputs(HqInputs, SortieInputs):
    pass


class AirCampaignInputs(SortieInputs):
    turns = Number("the scenario's length in turns", 1, 20)
    end_turns = Number("End Turn chits in the cup", 1, MOST_END_TURNS, 2)
    formations = Number(
        "formation chits in the cup; with 0 they never end a turn", 0, 20, 0, title="Formation chits in the cup"
    )


class Sortie(NamedTuple):
    flak: Flak
    bombs: Attack
    defence: Defence
    stack: Stack
    damaged_aircraft: DamagedAircraft
    stray_hex: StrayHex


class Campaign(NamedTuple):
    sortie: Sortie
    cup: Cup
    turns: int


class Logbook(NamedTuple):
    """What an aircraft has done so far."""

    strikes: int
    damage: int
    fate: SortieFate


def prepare_sortie(inputs: SortieInputs) -> Sortie:
    return Sortie(
        flak_at(Attack(inputs.aa_firepower, inputs.aa_to_hit), inputs.aa_band, inputs.armour, inputs.save),
        inputs.attack(),
        air_defence(inputs.terrain, inputs.defence_dice, inputs.concealed, inputs.improved),
        stack_of(inputs.stack, inputs.odd_hit, inputs if isinstance(inputs, HqInputs) else None),
        inputs.damaged_aircraft,
        inputs.stray_hex,
    )


def prepare_campaign(inputs: AirCampaignInputs) -> Campaign:
    return Campaign(prepare_sortie(inputs), Cup(inputs.end_turns, inputs.formations), inputs.turns)


@rule
def fly_sortie(dice: Dice, sortie: Sortie) -> tuple[bool, SortieFate, Damage]:
    after_flak, attacked, accuracy = run_in(dice, sortie.flak, sortie.damaged_aircraft)
    finds_units = attacked and (accuracy != Accuracy.STRAYS or sortie.stray_hex == StrayHex.OCCUPIED)
    damage = bomb_hex(dice, sortie.bombs, accuracy, sortie.defence, sortie.stack, when=finds_units)[0]
    return attacked, fate_of_aircraft(dice, after_flak, attacked, damage.hits), damage


@rule
def record_of_turn(dice: Dice, campaign: Campaign) -> Logbook:
    if not chit_is_drawn(dice, campaign.cup):
        return Logbook(0, 0, SortieFate.RETURNS)
    attacked, fate, damage = fly_sortie(dice, campaign.sortie)
    return Logbook(int(attacked), damage.damage, fate)


@rule
def play_turn(dice: Dice, campaign: Campaign, so_far: Logbook) -> Logbook:
    turn = record_of_turn(dice, campaign)
    return Logbook(so_far.strikes + turn.strikes, so_far.damage + turn.damage, turn.fate)


def most_campaign_damage(campaign: Campaign) -> int:
    return campaign.turns * most_damage(campaign.sortie.bombs.firepower, campaign.sortie.stack)


air_strike = Question(
    game=GAME,
    name="air-strike",
    summary="A whole sortie: flak, accuracy, the attack and ammunition.",
    inputs=AirStrikeInputs,
    prepare=prepare_sortie,
    procedure=Once(fly_sortie),
    outcomes=(
        Event("attacked", "the aircraft gets through to attack"),
        Category("fate", "what happens to the aircraft", SortieFate),
        *damage_outcomes(lambda sortie: sortie.bombs.firepower),
    ),
    headline=Headline("damage>=1", "Chance to do damage"),
)

air_campaign = Question(
    game=GAME,
    name="air-campaign",
    summary="One aircraft over a whole scenario.",
    inputs=AirCampaignInputs,
    prepare=prepare_campaign,
    procedure=Steps(
        start=lambda campaign: Logbook(0, 0, SortieFate.RETURNS),
        step=play_turn,
        finished=lambda campaign, record: record.fate != SortieFate.RETURNS,
        outcome=lambda campaign, record: record,
        limit=lambda campaign: campaign.turns,
        step_name="Turn",
    ),
    outcomes=(
        Count("strikes", "sorties that attack", lambda campaign: campaign.turns),
        Count("damage", "damage from all sorties", most_campaign_damage),
        Category("fate", "where the aircraft ends", CampaignFate),
    ),
    headline=Headline("strikes>=1", "Chance of at least one strike"),
)
