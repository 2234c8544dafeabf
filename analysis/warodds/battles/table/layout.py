"""Filling in a table's record."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

from warodds.battles.attack_odds import fill_in
from warodds.battles.attacks import AttackRule
from warodds.battles.battle_rules import Players
from warodds.battles.ground.terrain import lay_out_ground
from warodds.battles.table.scenario import EFFECTS, Control, Holding, ScoringSettings, When
from warodds.battles.table.squads import width_of_squad
from warodds.battles.table.state import Profile, Scoring, Side, Table
from warodds.battles.table.traits import Trait
from warodds.battles.table.wording import POINTS
from warodds.engine.records import fields_of
from warodds.errors import ForbiddenError
from warodds.players.script import weights_of
from warodds.rosters.special.standing import change_against, ignores_difficult_ground, played_numbers
from warodds.rosters.units import Unit

FULLEST = 0.15
"""The most of a table that one side's bases may cover, counted as squares."""


class Traits(NamedTuple):
    """What `TableBattle` was told of units, and `first` of weapons. `charge_column` is one that enemies may change."""

    health: Trait
    models: Trait
    move: Trait
    rush: Trait
    charge: Trait
    base: Trait
    flies: Trait
    joins: Trait
    scouts: Trait
    reserves: Trait
    melee_bonus: Trait
    first: Trait | None
    charge_column: str | None

    def stays_put(self, unit: Unit) -> bool:
        numbers = played_numbers(unit)
        return not any(each(unit, numbers) for each in (self.move, self.rush, self.charge))

    def unplayed(self, unit: Unit) -> tuple[str, ...]:
        numbers = played_numbers(unit)
        cannot_join = self.joins(unit, numbers) and self.models(unit, numbers) > 1
        return ("joining a squad, which only a lone model can",) if cannot_join else ()

    def footprint(self, unit: Unit) -> float:
        """Inches across."""
        numbers = played_numbers(unit)
        return width_of_squad(self.base(unit, numbers), int(self.models(unit, numbers)))


def ground(rules: Mapping[str, object], inputs: Any) -> Table:
    table = Table()
    table.rules.set(**rules)
    lay_out_ground(table.ground, inputs.scenario)
    inputs.lay_out_victory(table.victory)
    if scoring := inputs.scenario.scoring:
        _lay_out_scoring(table.scoring, scoring, table.ground.objectives.count, inputs.turn_limit)
    return table


def seat(table: Table, players: Players) -> None:
    for place, player in zip(table.seats, players, strict=False):
        place.set(tactics=player.tactics, weights=weights_of(player).ravel())


def form_up(traits: Traits, side: Side, number: int, count: int, inputs: Any) -> None:
    """Armies that are priced may have as many units as there is room for on the roster's median base."""
    team, size = (inputs.a, inputs.b)[number], inputs.scenario.table
    bases = list(map(traits.footprint, team)) or _bases_of(traits, tuple(inputs.given["fielded"]))
    covered = sum(each**2 for each in bases) if len(team) else count * median(bases) ** 2
    blocked = (area for kind, area in inputs.scenario.obstacles() if kind in EFFECTS["blocks"])
    room = size.width * size.depth - sum(area.x.length * area.y.length for area in blocked)
    if covered > FULLEST * room or 3 * max(bases) > min(size.width, size.depth):
        raise ForbiddenError(
            f"a side of {count} on bases of up to {max(bases):.3g} inches is too many for the open ground of "
            f"a table of {size.width:g} by {size.depth:g}."
        )
    side.set(count=count)


@lru_cache(maxsize=4)
def _bases_of(traits: Traits, units: tuple[Unit, ...]) -> list[float]:
    return sorted(map(traits.footprint, units)) or [1]


def enlist(traits: Traits, attack: AttackRule, profile: Profile, unit: Unit) -> None:
    numbers, armaments = played_numbers(unit), attack.armaments(unit)
    profile.set(**{name: each(unit, numbers) for name, each in traits._asdict().items() if name in fields_of(Profile)})
    profile.set(radius=traits.base(unit, numbers) / 2, joins=profile.joins and profile.models == 1)
    profile.set(strides=ignores_difficult_ground(unit), range_change=change_against(unit, "range"))
    profile.set(charge_change=change_against(unit, traits.charge_column) if traits.charge_column else 0)
    if traits.first:
        first = (traits.first(unit, each.numbers if attack.has_weapons else numbers) for each in armaments)
        profile.set(strikes_first=sum(int(each) << place for place, each in enumerate(first)))
    fill_in(profile.weapons, armaments)


def _lay_out_scoring(record: Scoring, scoring: ScoringSettings, objectives: int, rounds: int) -> None:
    at_the_end, points = scoring.when == When.AT_THE_END, {name: getattr(scoring, name) for name in POINTS}
    record.set(in_use=True, at_the_end=at_the_end, stay_taken=scoring.objectives == Holding.STAY_TAKEN, **points)
    record.set(
        needs_to_be_alone=scoring.control == Control.ALONE,
        usual_lead=sum(points.values()) * (1 if at_the_end else rounds) / 2 + scoring.each_objective * objectives / 2,
    )
