"""What the explorer can be asked of this game. An input offers the same values wherever it means the same."""

from typing import Any

from warodds.games.urban_war.rules.bands import BAND_INCHES, Band
from warodds.games.urban_war.views.parts import melee_parts, shot_parts
from warodds.language import say, term
from warodds.questions.inputs import label_of
from warodds.rosters.roster import Roster
from warodds.views.explorer import ALL, Topic

MODIFIERS = range(-4, 5)
MOST_UNITS = 150


def topics(roster: Roster[Any]) -> list[Topic]:
    units, listed = [*roster, *roster.options][:MOST_UNITS], {"roster": roster}
    aim = {"sh": ALL, "band": ALL, "size": ALL}
    hit = aim | {"moved": ALL, "speculative": ALL, "panicked": ALL, "modifier": MODIFIERS}
    overwatch = aim | {"cd": ALL, "cal": ALL, "near_commander": ALL}
    blow = {"attacker_as": ALL, "defender_as": ALL, "charge": ALL, "panicked": ALL, "modifier": MODIFIERS}
    wound = {"st": ALL, "t": ALL, "charge": ALL, "modifier": MODIFIERS}
    nerve = {"cd": ALL, "cal": ALL, "near_commander": ALL, "modifier": MODIFIERS}
    shot = {"attacker": units, "defender": units, "band": ALL, "cover": ALL, "moved": ALL, "overwatch": ALL}
    melee = {"attacker": units, "defender": units, "charge": ALL, "b_shocked": ALL}
    bands = {"band": {label_of(each): _band_text(each) for each in Band}}
    return [
        Topic(
            "shot",
            say("A shooting attack"),
            "shot",
            shot,
            fixed=listed,
            parts=shot_parts,
            titles={"overwatch": say("Shooter is on overwatch")},
            labels=bands,
        ),
        _with_names(Topic("melee", say("A melee to the death"), "melee", melee, fixed=listed, parts=melee_parts)),
        Topic("hit", say("To hit with a shot"), "hit", hit, {"sh": 5}, labels=bands),
        Topic("overwatch", say("To hit on overwatch"), "hit", overwatch, {"sh": 5}, {"overwatch": True}, labels=bands),
        Topic("melee-hit", say("To hit in melee"), "melee-hit", blow, {"attacker_as": 4, "defender_as": 4}),
        Topic("wound", say("To wound"), "wound", wound, {"st": 4, "t": 4}),
        Topic("command", say("To pass a command test"), "command", nerve, {"cd": 5}),
    ]


def _band_text(band: Band) -> str:
    name, least, most = term("Band", label_of(band)), band * BAND_INCHES, (band + 1) * BAND_INCHES
    if not least:
        return say("{band} (up to {most} inches)", band=name, most=most)
    return say("{band} (over {least}, up to {most} inches)", band=name, least=least, most=most)


def _with_names(melee: Topic) -> Topic:
    """In place of the command line's A and B."""
    titles = {
        "attacker": say("Attacker, who activates first"),
        "defender": say("Defender"),
        "charge": say("Attacker is charging"),
        "b_shocked": say("Defender starts shocked"),
        "a_left": say("Wounds that {attacker} has left"),
        "b_left": say("Wounds that {defender} has left"),
    }
    winners = {"a": "{attacker}", "b": "{defender}", "draw": say("both die"), "unresolved": say("neither can win")}
    return melee._replace(headline=say("Chance that {attacker} wins"), titles=titles, labels={"winner": winners})
