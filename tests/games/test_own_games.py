"""A designer's game, from one file and a roster."""

import json
import random
import re
import runpy
from enum import IntEnum
from fractions import Fraction
from functools import cache, partial, wraps
from typing import Annotated

import pandas as pd
import pytest
from pypdf import PdfReader

from pricing import by_name
from staging import score
from support import EXAMPLES, ROOT, plausible
from warodds import ForbiddenError, InputError, RosterError, RuleError, RuleWarning, read_roster
from warodds import rules as r
from warodds.balance import balance, price
from warodds.rules import D6, Battle, Game, LineBattle, Number, Record, Unit, roll, rule

WARBAND, UNITS = EXAMPLES / "warband.py", EXAMPLES / "warband.csv"
warband = runpy.run_path(str(WARBAND))["game"]
book_of_war = runpy.run_path(str(EXAMPLES / "book_of_war.py"))["game"]
ARMIES = EXAMPLES / "book_of_war.csv"


def warriors(**units):
    """Each differs as stated from one that hits on 4+, has no save and does not shoot."""
    usual = {"attacks": 1, "skill": 4, "armour": 7, "wounds": 1, "move": 6, "reach": 1}
    return pd.DataFrame([{"name": name} | usual | changes for name, changes in units.items()])


def fits(run, chance, *outcome):
    return plausible(round(run.probability(*outcome) * run.trials), run.trials, chance)


class TestTheAttack:
    def test_its_odds(self):
        # Each of two dice hits on 3+ and is not saved on 5+: 4/9.
        odds = warband.attack.exact(roster=UNITS, attacker="Knight", defender="Spearman")
        assert odds.probability("killed") == odds.probability("damage", 1) == 1 - Fraction(5, 9) ** 2
        run = warband.attack.simulate(roster=UNITS, attacker="Knight", defender="Ogre", trials=50_000, seed=1)
        assert fits(run, Fraction(16, 81), "damage", 2)

    def test_it_needs_a_roster_and_its_reach(self):
        with pytest.raises(InputError, match="roster must be given"):
            warband.attack.exact(attacker="Archer", defender="Ogre")
        with pytest.raises(ForbiddenError, match="Slinger reaches 12"):
            warband.attack.exact(roster=UNITS, attacker="Slinger", defender="Ogre", distance=13)


class TestTheLineBattle:
    def test_a_duel_in_contact_is_as_worked_out(self):
        """In a turn, A kills with 1/2 and B with 1/3, and a coin says who tries first: 5/12 against 3/12."""
        roster = warriors(Good={}, Poor={"skill": 5})
        run = warband.battle.simulate(
            roster=roster, a="Good", b="Poor", distance=1, turn_limit=100, trials=10**5, seed=1
        )
        assert fits(run, Fraction(5, 8), "winner", "a")

    def test_an_archer_has_a_shot_in_each_turn_until_a_slow_enemy_arrives(self):
        roster = warriors(Archer={"reach": 30, "skill": 6}, Snail={"move": 1})
        setting = {"a_tactics": "hold", "distance": 30, "turn_limit": 3, "trials": 10**5, "seed": 1}
        assert fits(
            warband.battle.simulate(roster=roster, a="Archer", b="Snail", **setting), Fraction(5, 6) ** 3, "b_left", 1
        )

    def test_narrated_dice_are_those_of_the_rule_and_fall_fairly(self):
        roster, faces = warriors(One={"attacks": 3, "wounds": 9}), []
        fight = {"roster": roster, "a": "One", "b": "One", "distance": 1, "a_tactics": "hold", "b_tactics": "hold"}
        for trial in range(60):
            told = warband.battle.explain(seed=1, trial=trial, **fight)
            faces += [face for each in told.rolls if each.label == "to hit" for face in each.faces]
            scripted = warband.battle.explain(rolls=[face for each in told.rolls for face in each.faces], **fight)
            assert scripted.lines() == told.lines()
        assert all(plausible(faces.count(face), len(faces), 1 / 6) for face in range(1, 7))

    def test_fire_goes_to_the_greater_threat_and_never_at_what_cannot_be_hurt(self):
        roster = warriors(Archer={"reach": 30, "wounds": 20}, Gun={"reach": 30, "attacks": 5}, Drummer={"skill": 6})
        told = str(warband.battle.explain(roster=roster, a="Archer", b="Drummer + Gun", distance=20, seed=1))
        assert re.findall(r"A1 Archer attacks B\d (\w+)", told)[0] == "Gun"

    def test_shooters_that_keep_away_do_better_against_slow_melee(self):
        fight = {"roster": warriors(Rider={"reach": 12, "move": 10}, Foot={}), "a": "3 Rider", "b": "6 Foot", "seed": 1}
        fight["scenario"] = "usual"
        away, closing = (
            warband.battle.simulate(a_tactics=each, trials=4000, **fight) for each in ("keep-away", "advance")
        )
        assert score(away) > score(closing) + 0.1
        assert warband.battle.simulate(trials=1, **fight).tactics["a"] == {"Rider": "keep-away"}

    def test_any_rule_that_has_an_answer_can_fight(self):
        class Hero(Unit):
            life = Number("life", 1, 9)
            speed = Number("speed", 1, 9)
            blow = r.Amount("damage of a blow")

        symbols, worth = r.Die("", "", "hit", "hit", "hit", "crit"), {0: 0, 1: 1}

        def strike(dice, attacker, defender, distance):
            shown = r.roll_faces(dice, "blow", 1, symbols)
            return r.roll_amount(dice, "damage", attacker.blow, times=worth[shown.hit]) + 9 * shown.crit

        game = Game("heroes", Hero, attack=strike, battle=LineBattle(health="life", move="speed"))
        roster = pd.DataFrame({"name": ["Axe", "Doll"], "life": [9, 3], "speed": 1, "blow": ["D3", "0"]})
        run = game.battle.simulate(roster=roster, a="Axe", b="Doll", distance=1, turn_limit=1, trials=10**5, seed=1)
        assert fits(run, Fraction(1, 3) * Fraction(11, 12), "b_left", 0)  # unless the doll strikes first, and crits

    def test_a_rule_with_no_exact_answer_fights_by_trials_and_says_so(self):
        def until_a_miss(dice, attacker, defender, distance):
            hits = 0
            while roll(dice, "hit", D6) > 3:
                hits += 1
            return hits

        game = Game("endless", warband.unit, attack=until_a_miss, battle=LineBattle(health="wounds", move="move"))
        fight = {
            "roster": warriors(One={"wounds": 2}),
            "a": "One",
            "b": "One",
            "distance": 1,
            "turn_limit": 1,
            "seed": 1,
        }
        with pytest.warns(RuleWarning, match="no exact answer"):
            run = game.battle.simulate(trials=20_000, **fight)
        assert fits(run, Fraction(1, 4) * Fraction(7, 8), "b_left", 0)

    def test_twice_the_attacks_cost_more_and_twins_the_same(self):
        roster = warriors(One={}, Twin={}, Double={"attacks": 2}, Tough={"wounds": 2})
        prices = by_name(price(roster, game=warband, trials=2000, seed=1))
        assert prices["One"] == prices["Twin"] < 0.9 * min(prices["Double"], prices["Tough"])

    def test_its_attack_is_a_step(self):
        @r.replaces(warband, "strike")
        def no_saves(dice, attacker, defender, distance):
            return warband.steps.strike(dice, attacker, defender._replace(armour=7), distance)

        game, roster = warband.with_rules(no_saves), warriors(Good={}, Poor={"skill": 5, "armour": 2})
        assert game.attack.exact(roster=roster, attacker="Good", defender="Poor").probability("killed") == Fraction(
            1, 2
        )
        run = game.battle.simulate(roster=roster, a="Good", b="Poor", distance=1, turn_limit=100, trials=10**5, seed=1)
        assert fits(run, Fraction(5, 8), "winner", "a")


class Stance(IntEnum):
    TIMID = 0
    BOLD = 1


class Sky(IntEnum):
    CLEAR = 0
    FOG = 1


class Settings(r.Inputs):
    scenario = r.Choice("the weather", Sky, Sky.CLEAR)
    first = r.Ruling("whether A fires first", Stance, Stance.TIMID)


class Gunner(Unit):
    need = Number("the number to hit", 2, 7)


class Model(Record):
    unit: Gunner
    doctrine: Stance
    who: int
    dead: bool


class Side(Record):
    count: int
    left: int
    models: Annotated[list[Model], 6]


class Range(Record):
    inputs: Settings
    a: Side
    b: Side
    hits: Annotated[list[int], 2]


def nothing(dice, state):
    pass


def volley(dice, state, side):
    hits = 0
    for model in side.models[: side.count]:
        if not model.dead:
            r.note(dice, "{:name} fires.", (model.who,))
            hits += r.passes(dice, "hit", D6, model.unit.need + state.inputs.scenario - model.doctrine)
    return hits


def remove(side, hits):
    for _ in range(min(hits, side.left)):
        side.left -= 1
        side.models[side.left].dead = True


@rule
def exchange_fire(dice, state):
    state.hits[0] = volley(dice, state, state.a)
    if state.inputs.first == Stance.BOLD:
        remove(state.b, state.hits[0])
        state.hits[0] = 0
    state.hits[1] = volley(dice, state, state.b)
    remove(state.b, state.hits[0])
    remove(state.a, state.hits[1])


volleys = Game("volleys", Gunner, battle=Battle(Range, nothing, exchange_fire))
GUNNERS = pd.DataFrame({"name": ["Ace", "Recruit"], "need": [4, 6]})


class TestABattleOfOnesOwn:
    def test_models_doctrines_scenarios_and_rulings_are_filled_in(self):
        fight = {"roster": GUNNERS, "a": "Ace + Recruit", "b": "Recruit", "turn_limit": 1, "trials": 10**5, "seed": 1}
        timid = volleys.battle.simulate(a_tactics="timid", b_tactics="timid", scenario="clear", **fight)
        assert fits(timid, Fraction(1, 2) * Fraction(5, 6), "b_left", 1)
        assert fits(timid, Fraction(1, 6), "a_left", 1)
        ruled = volleys.battle.simulate(a_tactics="timid", b_tactics="bold", scenario="fog", first="bold", **fight)
        assert fits(ruled, Fraction(2, 3) * Fraction(1, 6), "a_left", 1)
        assert ruled.rulings == {"first": "bold"}
        assert volleys.battle.simulate(**fight).tactics["a"] == {"Ace": "bold", "Recruit": "bold"}
        assert "B1 Recruit fires." in str(volleys.battle.explain(roster=GUNNERS, a="Ace", b="Recruit", seed=1))

    def test_it_is_priced_in_each_scenario_and_within_its_size(self):
        found = balance(GUNNERS, game=volleys, trials=500, seed=1, first="bold")
        assert (found.basis.scenarios, found.basis.rulings) == (["clear", "fog"], {"first": "bold"})
        assert by_name(found)["Ace"] > by_name(found)["Recruit"]
        with pytest.raises(InputError, match="1 to 6 units"):
            volleys.battle.simulate(roster=GUNNERS, a="7 Ace", b="Ace")

    @pytest.mark.parametrize(
        ("line", "message"),
        [
            ("state.hits[roll(dice, 'a', 1000) // 500] = 1", "IndexError"),
            ("state.a.left = 6 // (roll(dice, 'a', 1000) - 1) * 0", "ZeroDivisionError"),
            ("state.a.lef = 0", "has no field 'lef'"),
            ("state.a.left = 9", "a_left = 9, which the outcomes do not allow: it is 0 to 1"),
            ("state.a.left = 0.5 if roll(dice, 'a', 1000) == 1 else 1", "0.5 is a float"),
            ("state.hits[1] += 0.5 if roll(dice, 'a', 1000) == 1 else 1", "0.5 is a float"),
        ],
    )
    @pytest.mark.filterwarnings("ignore::warodds.RuleWarning")
    def test_a_fault_is_pointed_at(self, tmp_path, line, message):
        (tmp_path / "turn.py").write_text(f"def turn(dice, state):\n    {line}\n")
        turn = runpy.run_path(str(tmp_path / "turn.py"), {"roll": roll})["turn"]
        game = Game("faulty", Gunner, battle=Battle(Range, nothing, turn, turn_limit=1))
        with pytest.raises(RuleError, match=message) as caught:
            game.battle.simulate(
                roster=GUNNERS, a="Ace", b="Ace", a_tactics="bold", b_tactics="bold", trials=20_000, seed=1
            )
        assert "turn.py" in str(caught.value)


def one_turn(turn, steps=()):
    return Game("one-turn", Gunner, battle=Battle(Range, nothing, turn, turn_limit=1), steps=steps)


DUEL = {"roster": GUNNERS, "a": "Ace", "b": "Ace", "a_tactics": "bold", "b_tactics": "timid", "trials": 50, "seed": 1}


def test_a_member_of_an_enumeration_is_itself_when_compiled():
    def turn(dice, state):
        if state.a.models[0].doctrine is Stance.BOLD and state.b.models[0].doctrine is not Stance.BOLD:
            state.b.left = 0

    assert one_turn(turn).battle.simulate(**DUEL).probability("b_left", 0) == 1


def test_an_index_counts_from_the_end_when_compiled():
    def turn(dice, state):
        state.hits[1] = 1
        state.b.left = 1 - state.hits[state.hits[1] - 2]

    assert one_turn(turn).battle.simulate(**DUEL).probability("b_left", 0) == 1


def test_an_edit_to_a_function_in_a_table_is_played():
    for left in (0, 1):
        names = {"__name__": "edited"}
        exec(f"def f(): return {left}\nTABLE = [f]\ndef turn(dice, state): state.b.left = TABLE[0]()", names)
        assert one_turn(names["turn"]).battle.simulate(**DUEL).probability("b_left", left) == 1


def survivors(count):
    return count


class Helpers:
    @staticmethod
    def left(count):
        return survivors(count)


@pytest.mark.parametrize("route", [Helpers.left, Helpers, Helpers(), cache(survivors), partial(survivors), {survivors}])
def test_a_house_rule_is_refused_where_it_cannot_follow(route):
    def turn(dice, state):
        state.b.left = route(1)

    game = one_turn(turn, [survivors])
    none_survive = r.replaces(game, "survivors")(lambda count: 0)
    if route is Helpers.left:  # a plain function, however it was come by
        assert game.with_rules(none_survive).battle.simulate(**DUEL).probability("b_left", 0) == 1
    else:
        with pytest.raises(RuleError, match="a house rule for survivors cannot follow"):
            game.with_rules(none_survive)


def test_a_game_with_house_rules_follows_its_globals_as_a_plain_one_does():
    names = {"__name__": "cells", "need": survivors, "passes": r.passes}
    exec("def strike(dice, attacker, defender, distance): return passes(dice, 'hit', 6, later() + BONUS)", names)
    game = Game("cells", warband.unit, attack=names["strike"], battle=LINE, steps=[survivors])
    ruled = game.with_rules(r.replaces(game, "survivors")(lambda count: 2))
    exec("def later(): return need(6)", names)
    for names["BONUS"], chance in ((0, Fraction(5, 6)), (1, Fraction(4, 6))):
        assert ruled.attack.exact(roster=UNITS, attacker="Ogre", defender="Archer").probability("killed") == chance


def test_an_attack_rule_may_be_wrapped():
    wrapped = wraps(STRIKE)(lambda *arguments: STRIKE(*arguments))
    game, duel = Game("wrapped", warband.unit, attack=wrapped, battle=LINE), {"a": "Ogre", "b": "Knight", "seed": 1}
    plain = Game("plain", warband.unit, attack=STRIKE, battle=LINE)
    assert game.battle.simulate(roster=UNITS, **duel).joint == plain.battle.simulate(roster=UNITS, **duel).joint


class TestBookOfWar:
    def test_a_charge_on_pikes_goes_by_the_rules(self):
        """Open and cloudy, 25 apart. The pikes go first and move 12, and the horse charge the other 13."""
        set_up, pikes, morale, horse = [1, 4, 1, 1], [4, 6, 6, *[1] * 8], [3, 3], [6, 6, 6, 6]
        fight = {"roster": ARMIES, "a": "4 Light Horse", "b": "8 Pikemen", "turn_limit": 1}
        told = book_of_war.battle.explain(rolls=[*set_up, *pikes, *morale, *horse, 3, 4], **fight)
        # Five files of two dice hit twice, for double damage: two riders. Those two left kill four, with four dice.
        assert [(each.size, each.need) for each in told.rolls[5:]] == [(10, 4), (2, 6), (4, 4), (2, 7)]
        assert (told.outcomes["a_left"], told.outcomes["b_left"]) == (2, 4)

    def test_it_fields_99_a_side_of_one_kind(self):
        run = book_of_war.battle.simulate(roster=ARMIES, a="99 Light Foot", b="99 Heavy Foot", trials=1000, seed=1)
        assert run.probability("winner", "b") > 0.9
        for team in ("100 Archers", "Archers + Pikemen"):
            with pytest.raises(InputError, match="1 to 99 units of one kind"):
                book_of_war.battle.simulate(roster=ARMIES, a=team, b="Archers")

    def test_with_one_scenario_and_one_doctrine_only_the_size_of_the_armies_varies(self, cli):
        found = json.loads(
            cli("balance --trials 2000 --seed 1 --format json", ARMIES, "--rules", EXAMPLES / "book_of_war.py").out
        )
        assert {row["varies"] for row in found["variants"]} == {"size"}
        assert None not in {unit["trust"] for unit in found["units"]}
        assert not [team for team in found["teams"] if "+" in team["team"]]

    @pytest.mark.parametrize(
        ("typed", "meant"),
        [
            ("Mounts; Morale Bonus (2)", "mounts morale_bonus:2"),
            ("morale-bonus -1,PIKES", "pikes morale_bonus:-1"),
            ("-", ""),
        ],
    )
    def test_keywords_as_people_type_them(self, typed, meant):
        units = pd.read_csv(ARMIES)[:1].assign(keywords=typed)
        assert read_roster(units, game=book_of_war)["Light Foot"].columns()["keywords"] == meant

    @pytest.mark.parametrize(
        ("typed", "problem"),
        [
            ("mountz", "Did you mean 'mounts'"),
            ("teleport", "needs a whole number"),
            ("pikes 2", "'2' is not known"),
            ("pikes pikes", "twice"),
            ("morale bonus-1", "Write morale_bonus:1 or morale_bonus:-1"),
        ],
    )
    def test_a_keyword_that_would_not_be_played_is_refused(self, typed, problem):
        with pytest.raises(RosterError, match=problem):
            read_roster(pd.read_csv(ARMIES)[:1].assign(keywords=typed), game=book_of_war)


class TestCommands:
    def test_each_balance_command(self, cli, tmp_path):
        quick, new = f"--trials 300 --scenario near --seed 1 --rules {WARBAND}", tmp_path / "new.csv"
        found = json.loads(cli(f"balance {UNITS} --format json {quick}").out)
        assert (found["game"], len(found["units"]), len(found["factions"])) == ("warband", 6, 1)
        assert cli(f"rebalance {UNITS} -o {new} --step 0.1 {quick}").status == 0
        assert "Spearman,Kingdom," in new.read_text()
        assert ",1,4+,5+,1,6," in new.read_text()
        assert cli(f"check {new} {quick}").status == 0
        assert "0 of 6 prices" in cli(f"diff {UNITS} {new} {quick}").out
        assert (
            "attacks 3 to"
            in cli(f"tune {new} --unit Ogre --points 55 --lock skill,armour,wounds,move,reach {quick}").out
        )

    def test_cards(self, cli, tmp_path):
        assert cli("cards", UNITS, "-o", tmp_path / "c.pdf", "--rules", WARBAND).status == 0
        text = " ".join(PdfReader(tmp_path / "c.pdf").pages[0].extract_text().split())
        assert re.search(r"Knight Kingdom .* Knight against .* Spearman 69% 0% - -", text)

    def test_the_report_and_the_explorer(self, cli, tmp_path):
        assert cli("report --trials 300 --seed 1", UNITS, "-o", tmp_path, "--rules", WARBAND).status == 0
        page = (tmp_path / "index.html").read_text(encoding="utf-8")
        assert all(text in page for text in ("Balance: warband", "Who kills whom: warband", "The battle is assumed"))
        kills = pd.read_csv(tmp_path / "charts" / "warband-kills-at-1.csv").set_index(["attacker", "defender"])
        assert kills["probability"]["Knight", "Spearman"] == pytest.approx(56 / 81)
        assert '"56/81"' in (tmp_path / "explorer.html").read_text(encoding="utf-8")

    @pytest.mark.parametrize("path", [UNITS, ARMIES])
    def test_a_roster_of_no_known_game_is_told_so_in_one_line(self, cli, path):
        run = cli("balance", path)
        assert (run.status, len(run.err.splitlines())) == (2, 1)
        assert "fit no known game" in run.err
        assert "--rules" in run.err

    def test_its_roster_is_read_as_forgivingly_as_any(self, cli, tmp_path):
        typed = 'My army\r\n\r\nUnit;Pts;ATTACKS;Skill;Armour;Wounds;Move (in);Reach\r\nŻołnierz;12,5;1;4+;5+;1;6";\r\n'
        (tmp_path / "units.csv").write_bytes(typed.encode("cp1250"))
        (unit,) = json.loads(cli("roster --format json", tmp_path / "units.csv", "--rules", WARBAND).out)["units"]
        assert list(unit.values()) == ["Żołnierz", None, 12.5, 1, 4, 5, 1, 6, 1]


def test_the_manual_shows_the_very_files():
    for page, file in (("own-game.md", "warband.py"), ("house-rules.md", "nothing_is_easy.py")):
        assert f"```python\n{(EXAMPLES / file).read_text()}```" in (ROOT / "docs" / page).read_text(encoding="utf-8")


LINE = LineBattle(health="wounds", move="move")
STRIKE = warband.steps.strike


def attacking(attack):
    return Game("x", warband.unit, attack=attack, battle=LINE)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game("My Game", warband.unit, attack=STRIKE, battle=LINE), "lower-case words"),
        (lambda: Game("uw", warband.unit, attack=STRIKE, battle=LINE), "name of a bundled game"),
        (lambda: Game("x", warband.unit, battle=LINE), "Give the Game attack="),
        (
            lambda: Game("x", warband.unit, attack=nothing, battle=LINE),
            r"must take \(dice, attacker, defender, distance\)",
        ),
        (
            lambda: Game("x", warband.unit, attack=STRIKE, battle=LineBattle(health="wound", move="move")),
            "mean 'wounds'",
        ),
        (lambda: Game("x", warband.unit, battle=Battle(Range, nothing, nothing)), "needs the field unit: Warrior"),
        (lambda: Game("x", warband.unit, attack=STRIKE, battle=LINE, steps=survivors), "steps must be a list"),
        (lambda: attacking(lambda dice, defender, attacker, distance: 1), "in that order"),
        (lambda: attacking(lambda dice, attacker, defender, distance: None), "must return the damage"),
        (lambda: attacking(lambda dice, attacker, defender, distance: random.randint(0, 1)), "draws random numbers"),
        (lambda: Game("x", Gunner, battle=Battle(Side, nothing, nothing)), "needs the fields a and b"),
        (lambda: type("Odd", (Unit,), {"points": Number("", 1, 2)}), "every Unit has points already"),
        (lambda: type("Odd", (Record,), {"__annotations__": {"notes": list[int]}}), "cannot be part of a Record"),
    ],
)
def test_a_game_that_is_put_together_wrongly_is_refused(make, message):
    with pytest.raises(RuleError, match=message):
        make()
