"""The sheet and the cards of Nations at War."""

from functools import partial

from warodds.games.nations_at_war.units import Counter, Kind
from warodds.language import say, term
from warodds.rosters.roster import Roster
from warodds.views.cards import SheetGrid, Versus, chances, sheet_grid, suffered

DICE = range(1, 9)
HEXES = (1, 3, 6, 10)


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
    parts = [say("Move {move}", move=unit.move)] if unit.move is not None else []
    parts += [say("Armour {dice}-{save}", dice=unit.armour, save=unit.save)] if unit.armour else []
    for attack in ("ap", "he"):
        firepower, to_hit, hexes = (getattr(unit, f"{attack}_{name}") for name in ("firepower", "to_hit", "range"))
        reach = say("range {hexes}", hexes=hexes) if hexes else ""
        parts += [f"{attack.upper()} {firepower}-{to_hit} {reach}".strip()] if firepower else []
    return [", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)]


def tables(roster: Roster[Counter]) -> list[Versus]:
    ground = [unit for unit in roster if unit.kind != Kind.AIRCRAFT]
    aircraft, guns = ([unit for unit in roster if unit.kind == kind] for kind in (Kind.AIRCRAFT, Kind.AA))
    shoot = partial(chances, "fire", "damage>=1", ground, ground)
    fire = {str(hexes): shoot(distance=hexes) for hexes in HEXES}
    strike = partial(chances, "air-strike", "damage>=1", aircraft, ground)
    strikes = {term("Terrain", terrain): strike(terrain=terrain) for terrain in ("clear", "woods", "city")}
    shoot_down = partial(chances, "flak", "fate=sent-home,shot-down", guns, aircraft)
    flak = {term("Band", band): shoot_down(band=band) for band in ("reduced", "normal", "extended")}
    fired_on, bombed, shot_at = (
        {key: suffered(each) for key, each in table.items()} for table in (fire, strikes, flak)
    )
    direct = say("One attack at so many hexes, at a full-strength target in clear terrain.")
    sortie, ranges = say("One sortie against no flak, by terrain."), say("One burst of flak, by range.")
    return [
        Versus(ground, ground, {say("Damages it"): fire, say("Is damaged"): fired_on}, direct),
        Versus(aircraft, ground, {say("Damages it"): strikes}, sortie),
        Versus(ground, aircraft, {say("Is damaged"): bombed}, sortie),
        Versus(guns, aircraft, {say("Puts it out of the game"): flak}, ranges),
        Versus(aircraft, guns, {say("Is put out of the game"): shot_at}, ranges),
    ]
