"""Nations at War as balancing sees it."""

from typing import Any

from warodds.games.fights.arena import Arena, Stat
from warodds.games.nations_at_war.counters import Counter, Kind
from warodds.games.nations_at_war.firefight.setup import MUSTER, missing_columns
from warodds.games.nations_at_war.game import NATIONS_AT_WAR
from warodds.games.nations_at_war.morale import USUAL_MORALE
from warodds.language import all_of, phrase, say

ATTACKS = ("ap", "he", "reduced_ap", "reduced_he")


class FirefightArena(Arena[Counter]):
    game = NATIONS_AT_WAR
    muster = MUSTER
    stats = (
        *map(Stat, ("move", "morale", "armour")),
        Stat("save", better=-1),
        *map(Stat, ("ap_range", "he_range")),
        *(Stat(f"{attack}_firepower") for attack in ATTACKS),
        *(Stat(f"{attack}_to_hit", better=-1) for attack in ATTACKS),
    )
    default_trials = 16_000
    fights_in_a_job = 4096
    assumed = phrase(
        "The rules are modelled from summaries. The rally roll, firing on the move and ground that is one line of "
        "hexes are assumed."
    )
    left_out = phrase(
        "Assaults, overruns, opportunity fire, transport, support weapons, artillery and aircraft are left out, "
        "so infantry is priced on its fire alone."
    )

    def faction(self, unit: Counter) -> str | None:
        return unit.side

    def obstacle(self, unit: Counter) -> str | None:
        if unit.kind == Kind.AIRCRAFT:
            return say("An aircraft cannot join a firefight.")
        missing = missing_columns(unit)
        return (
            say("A firefight needs {columns}, which the roster does not give.", columns=all_of(missing))
            if missing
            else None
        )

    def caveat(self, unit: Counter) -> str | None:
        if unit.kind == Kind.AA:
            return say(
                "Priced on ground fire alone: no aircraft take part, so its anti-aircraft work counts for nothing."
            )
        return None

    def value(self, unit: Counter, column: str) -> Any:
        if column == "morale":
            return unit.morale or USUAL_MORALE
        return super().value(unit, column) or (0 if column == "move" else None)

    def is_sensible(self, unit: Counter, changed: Counter) -> bool:
        return _reduced_is_better(changed) <= _reduced_is_better(unit)


def _reduced_is_better(unit: Counter) -> int:
    """The values in which the reduced side beats the full one, as on no printed counter."""
    columns = unit.columns()
    pairs: list[Any] = [(columns[f"reduced_{gun}_firepower"], columns[f"{gun}_firepower"]) for gun in ("ap", "he")]
    pairs += [(columns[f"{gun}_to_hit"], columns[f"reduced_{gun}_to_hit"]) for gun in ("ap", "he")]
    return sum(bool(larger and smaller and larger > smaller) for larger, smaller in pairs)
