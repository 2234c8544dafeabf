"""Special rules that a unit has from the friends near it."""

from warodds.battles.attack_odds import END, THOUSANDTHS, auras_of, has_auras, under_aura
from warodds.battles.ground.places import place_of
from warodds.battles.table.places import units_within
from warodds.battles.table.squads import own_models
from warodds.battles.table.state import Table
from warodds.battles.victory import NOBODY
from warodds.engine.dice import rule
from warodds.engine.lanes import first_of, lane, rest_of
from warodds.engine.lookups import entry


@rule
def kind_now(table: Table, side: int, unit: int, member: int) -> int:
    """The kind in the attack tables of a `member`, which is the unit itself or its hero."""
    kind = table.sides[side].units[member].kind
    return kind_among_friends(table, side, unit, member) if has_auras(table.tables) else kind


@rule
def kind_among_friends(table: Table, side: int, unit: int, member: int) -> int:
    """A hero and its squad are friends with no gap between them."""
    kind, friends = table.sides[side].units[member].kind, table.state.troops[side].standing
    while friends:
        friend, friends = first_of(friends), rest_of(friends)
        hero = table.forces[side].heroes[friend]
        if friend != member and (hero == NOBODY or own_models(table, side, friend) > 0):
            kind = helped_by(table, side, friend, friend, unit, kind)
        if hero != NOBODY and hero != member:
            kind = helped_by(table, side, friend, hero, unit, kind)
    return kind


@rule
def helped_by(table: Table, side: int, friend: int, bearer: int, unit: int, kind: int) -> int:
    """`bearer` is that friend, or its hero."""
    troops, place = table.state.troops[side], auras_of(table.tables, table.sides[side].units[bearer].kind)
    while entry(table.tables, place) != END:
        reach = entry(table.tables, place + 1) / THOUSANDTHS
        if units_within(table, side, place_of(troops, friend), lane(troops.radius, friend), reach) >> unit & 1:
            kind = under_aura(table.tables, kind, entry(table.tables, place))
        place += 2
    return kind
