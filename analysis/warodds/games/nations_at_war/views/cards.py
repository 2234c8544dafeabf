"""The sheet and the cards of Nations at War."""

from collections.abc import Iterator
from functools import partial

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import say, term
from warodds.rosters.roster import Roster
from warodds.views.cards import SheetGrid, Versus, chances, sheet_grid, suffered

DICE = range(1, 9)
HEXES = (1, 3, 6, 10)
TERRAINS = ("clear", "woods", "city")


def sheet() -> list[SheetGrid]:
    def barrage(to_hit: int) -> SheetGrid:
        title = say("To do damage with a barrage hitting on {need}+", need=to_hit)
        return sheet_grid(title, "barrage", terrain="all", firepower=DICE, to_hit=to_hit)

    def at_armour(to_hit: int, save: int) -> SheetGrid:
        title = say("To damage armour saving on {save}+, hitting on {need}+", need=to_hit, save=save)
        return sheet_grid(title, "fire", armour=range(1, 5), firepower=DICE, to_hit=to_hit, save=save)

    flak = say("To put an aircraft saving on 6 out of the game, with flak hitting on 5+")
    sortie = say("To do damage with an air strike hitting on 4+, against no flak")
    return [
        *(at_armour(to_hit, save) for to_hit in (3, 4, 5) for save in (5, 6)),
        *map(barrage, (4, 5)),
        sheet_grid(flak, "flak", armour=range(1, 6), firepower=DICE, to_hit=5, save=6),
        sheet_grid(sortie, "air-strike", terrain="all", firepower=DICE, to_hit=4),
    ]


def profile_lines(unit: Counter) -> list[str]:
    if unit.is_smoke:
        return [say("If it arrives, it blocks sight in seven hexes until the end of the next turn.")]
    if unit.kind == Kind.SUB_HQ:
        return [say("It calls missions, passes orders on, and leads as a reduced HQ does.")]
    if unit.kind == Kind.MISSION:
        return [say("Firepower {dice}, hitting on {need}+", dice=unit.he_firepower, need=unit.he_to_hit)]
    parts = [say("Move {move}", move=unit.move)] if unit.move is not None else []
    parts += [say("Armour {dice}-{save}", dice=unit.armour, save=unit.save)] if unit.armour else []
    for attack in ("ap", "he"):
        firepower, to_hit, hexes = (getattr(unit, f"{attack}_{name}") for name in ("firepower", "to_hit", "range"))
        reach = say("range {hexes}", hexes=hexes) if hexes else ""
        parts += [f"{attack.upper()} {firepower}-{to_hit} {reach}".strip()] if firepower else []
    dice = f"{unit.assault_firepower}{'+' if unit.assault_augmented else ''}"
    parts += [say("Assault {dice}-{need}", dice=dice, need=unit.assault_to_hit)] if unit.assault_firepower else []
    parts += [say("Recon")] if unit.recon else []
    return [", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)]


def tables(roster: Roster[Counter]) -> list[Versus]:
    ground = [unit for unit in roster if unit.is_ground]
    aircraft, guns = ([unit for unit in roster if unit.kind == kind] for kind in (Kind.AIRCRAFT, Kind.AA))
    shoot = partial(chances, "fire", "damage>=1", ground, ground)
    fire = {str(hexes): shoot(distance=hexes) for hexes in HEXES}
    strike = partial(chances, "air-strike", "damage>=1", aircraft, ground)
    strikes = {term("Terrain", terrain): strike(terrain=terrain) for terrain in TERRAINS}
    shoot_down = partial(chances, "flak", "fate=sent-home,shot-down", guns, aircraft)
    flak = {term("Band", band): shoot_down(band=band) for band in ("reduced", "normal", "extended")}
    fired_on, bombed, shot_at = (
        {key: suffered(each) for key, each in table.items()} for table in (fire, strikes, flak)
    )
    direct = say("One attack at so many hexes, at a full-strength target in clear terrain.")
    sortie, ranges = say("One sortie against no flak, by terrain."), say("One burst of flak, by range.")
    return [
        Versus(ground, ground, {say("Damages it"): fire, say("Is damaged"): fired_on}, direct),
        *_assault_tables([unit for unit in ground if unit.assault_firepower]),
        Versus(aircraft, ground, {say("Damages it"): strikes}, sortie),
        Versus(ground, aircraft, {say("Is damaged"): bombed}, sortie),
        Versus(guns, aircraft, {say("Puts it out of the game"): flak}, ranges),
        Versus(aircraft, guns, {say("Is put out of the game"): shot_at}, ranges),
        _barrage_table([unit for unit in roster if unit.kind == Kind.MISSION and not unit.is_smoke], ground),
    ]


def _assault_tables(units: list[Counter]) -> Iterator[Versus]:
    """To keep a card short, it lists only the other sides' units, if there are any."""
    assault = partial(chances, "assault", "taken", units, units)
    takes = {term("Terrain", terrain): assault(terrain=terrain) for terrain in ("clear", "city")}
    loses = {heading: suffered(each) for heading, each in takes.items()}
    groups = {say("Takes its hex"): takes, say("Loses the hex"): loses}
    for side in dict.fromkeys(unit.side for unit in units):
        own, enemies = [unit for unit in units if unit.side == side], [unit for unit in units if unit.side != side]
        yield Versus(own, enemies if side and enemies else units, groups, say("One assault, one unit a side."))


def _barrage_table(missions: list[Counter], ground: list[Counter]) -> Versus:
    shell = partial(chances, "barrage", "damage>=1", missions, ground)
    barrages = {term("Terrain", terrain): shell(terrain=terrain) for terrain in TERRAINS}
    return Versus(missions, ground, {say("Damages it"): barrages}, say("One mission, by terrain, with failed calls."))
