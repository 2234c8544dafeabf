"""Urban War as balancing sees it."""

from warodds.games.fights.arena import Arena, Stat
from warodds.games.urban_war.game import URBAN_WAR
from warodds.games.urban_war.profiles import Profile
from warodds.games.urban_war.skirmish.setup import MUSTER
from warodds.language import phrase, say


class SkirmishArena(Arena[Profile]):
    game = URBAN_WAR
    muster = MUSTER
    stats = (
        *map(Stat, ("as", "sh", "st", "t", "w", "cd")),
        Stat("sz", better=0),
        *map(Stat, ("mv", "cal", "fs")),
        Stat("range", stride=6),
        *map(Stat, ("dam", "shots", "template")),
    )
    default_trials = 6_000
    fights_in_a_job = 1024
    assumed = phrase(
        "The rules are modelled from the reference sheet. Initiative, the order of activation, the primary target, "
        "templates and the table are assumed."
    )
    left_out = phrase(
        "Special rules, equipment beyond one weapon, lock-fire orders, and units that cooperate are left out."
    )

    def faction(self, unit: Profile) -> str | None:
        return unit.faction

    def caveat(self, unit: Profile) -> str | None:
        if unit.commander:
            return say("Priced in an army of commanders, which leaves out what one does for other units.")
        return None

    def without_command(self, unit: Profile) -> Profile | None:
        return Profile({**unit.given, "commander": False}) if unit.commander else None

    def value(self, unit: Profile, column: str) -> float | None:
        return (unit.template or None) if column == "template" else super().value(unit, column)
