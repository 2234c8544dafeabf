"""Rules for friends on a table."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

import fray
from fray import LINE, TABLE, game, game_of, read, with_rule
from warodds import ForbiddenError, RosterWarning
from warodds.battles.attack_odds import END, auras_of, odds_of, prospect, under_aura
from warodds.battles.attack_tables import AttackTables
from warodds.engine.lookups import Tables, attach, entry
from warodds.rules import AttackSituation

pytestmark = pytest.mark.filterwarnings("error::warodds.RosterWarning")

SPECIAL = [
    *("Guide(X) | friends within 6 | to hit | +X |", "Drum | friends within 9 | to hit | +1 |"),
    *("Drum | self | to hit | +1 |", "Medic | friends within 3 | wound | save 4+ |"),
]
UNITS = {"Plain": {}, "One": {"special": "Guide(1)"}, "Two": {"special": "Guide(2)"}, "Drummer": {"special": "Drum"}}


@pytest.mark.parametrize(
    ("unit", "near", "sixths"),
    [
        ("Plain", [], 3),
        ("One", [], 3),
        ("Plain", ["One"], 4),
        ("Plain", ["One", "One"], 4),
        ("Plain", ["Two", "One"], 5),
        ("Plain", ["One", "Drummer"], 5),
        ("Plain", ["One", "Drummer", "Two"], 6),
        ("Drummer", ["Drummer"], 4),
    ],
)
def test_one_rule_counts_once_at_its_strongest(unit, near, sixths):
    roster, fight = read(SPECIAL, **UNITS), SimpleNamespace(tables=Tables())
    attach(fight, AttackTables(game.battle_rules.attack_rule(fray.attack)).for_teams(list(roster), [roster["Plain"]]))
    tables, kind = fight.tables, list(UNITS).index(unit)
    for bearer in near:
        place = auras_of(tables, list(UNITS).index(bearer))
        assert entry(tables, place + 2) == END
        kind = under_aura(tables, kind, entry(tables, place))
    assert prospect(tables, odds_of(tables, kind, 0, len(UNITS), AttackSituation()), 9)[0] == pytest.approx(sixths / 12)


def test_a_faction_has_room_for_three_and_so_has_a_side():
    units = UNITS | {"Healer": {"special": "Medic"}}
    with pytest.warns(RosterWarning, match="may have 3 rules for friends"):
        assert read(SPECIAL, **units)["Healer"].listing.unplayed == ("Medic",)
    roster = read(SPECIAL, **{name: own | {"faction": name} for name, own in units.items()})
    with pytest.raises(ForbiddenError, match="a side may have 3 rules for friends"):
        game.battle.simulate(roster=roster, a="One + Two + Drummer + Healer", b="Plain", trials=1)


@pytest.mark.parametrize(("test", "battle"), [("to hit", LINE), ("move", TABLE), ("range", TABLE)])
def test_what_cannot_be_played_says_so(test, battle):
    with pytest.warns(RosterWarning):
        roster = with_rule(f"friends within 6 | {test} | +1 |", game_of(battle=battle))
    assert (roster.problems[0].column, roster["Bearer"].listing.unplayed) == ("who", ("Knack",))


def test_a_single_attack_lists_it_as_not_played():
    odds = game.attack.exact(roster=read(SPECIAL, **UNITS), attacker="One", defender="Plain", weapon="Sword")
    assert (odds.mean("damage"), "not played: Guide(1) of One" in str(odds)) == (0.25, True)


SCRIPTED = {"a_tactics": "script", "b_tactics": "script", "scenario": "elimination", "seed": 1}


def hits_by(narration):
    """Who made each roll to hit, and whether the rule had a part in it."""
    return re.findall(r"(\w\d)[^\n]* attacks [^\n]*\n(?:.*fatigued.*\n)?\s*to hit: (.*)", str(narration))


@pytest.mark.slow
@pytest.mark.parametrize(("reach", "is_joined", "helps"), [(999, False, True), (0, False, False), (0, True, True)])
def test_on_a_table_it_holds_for_other_friends_in_reach(reach, is_joined, helps):
    squad = type("Squad", (fray.Fighter,), {"models": fray.Number("models", 1, 5, 1)})
    battle = replace(TABLE, models="models", joins="hero" if is_joined else None)
    own = fray.Game("squads", squad, weapon=fray.Arm, attack=fray.attack, battle=battle)
    units = {"Bearer": {"special": "Knack, Hero", "weapons": "Bow"}, "Other": {"models": 3, "weapons": "1 Bow"}}
    roster = read([f"Knack | friends within {reach} | to hit | +1 |"], game=own, **units)
    told = [own.battle.explain(roster=roster, a="Bearer + Other", b="Other", trial=n, **SCRIPTED) for n in range(4)]
    rolls = [each for narration in told for each in hits_by(narration)]
    helped = {name: {"Knack" in line for who, line in rolls if who == name} for name in ("A1", "A2", "B1")}
    assert sorted(map(sorted, (helped["A1"], helped["A2"]))) == [[False], [helps]]
    assert helped["B1"] == {False}


@pytest.mark.slow
def test_the_compiled_fight_plays_it():
    def wins(row):
        own = {"wounds": 2, "weapons": "Bow, Flail"}
        roster = read([f"Knack | {row}"], Bearer=own | {"special": "Knack"}, Other=own)
        return game.battle.simulate(roster=roster, a="3 Bearer", b="3 Other", trials=1000, **SCRIPTED).probability(
            "winner", "a"
        )

    assert wins("friends within 999 | to hit | +0 |") < 0.6 < 0.8 < wins("friends within 999 | block | +2 |")
