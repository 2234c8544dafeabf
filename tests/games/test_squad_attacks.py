"""The `attack` question of a game with squads, and its views."""

import io
import json
import re
from fractions import Fraction

import cloudpickle
import pandas as pd
import pytest

import armed
import squads
from games.test_attacks_with_weapons import cards_of
from squads import game, game_of
from warodds import ForbiddenError, InputError, RuleError, read_roster
from warodds.battles.attack_odds import Weapons, fill_in, weapons_left
from warodds.engine.exact import solver
from warodds.publish.explorer.page import explorer_page
from warodds.rules import D6, Game, Number, TableBattle, Unit, Wounds, passes, replaces, roll, successes


@pytest.fixture(scope="module")
def roster():
    return squads.read()


@pytest.fixture(scope="module")
def ask(roster):
    return lambda attacker, defender, game=game, **more: game.attack.exact(
        roster=roster, attacker=attacker, defender=defender, **more
    )


@pytest.fixture(scope="module")
def knitting():
    """Ogres ignore each wound on 5+, unless it is from talons."""
    units, weapons = (pd.read_csv(io.StringIO(each)) for each in (squads.UNITS, squads.WEAPONS))
    units["special"] = units.name.map({"Ogres": "Knit"})
    weapons["special"] = weapons.name.map({"Talons": "Tear"})
    rows = [("Knit", "self", "wound", "save 5+"), ("Tear", "enemy", "wound", "ignores Knit")]
    special = pd.DataFrame(rows, columns=["rule", "who", "test", "effect"])
    return read_roster(units, game=game, weapons=weapons, special=special)


@pytest.fixture
def traced_only(monkeypatch):
    monkeypatch.setattr(solver, "walked", None)


def chances(odds, outcome, most):
    return [str(odds.probability(outcome, value)) for value in range(most + 1)]


class TestWorkedAttacks:
    """The rows have the numbers of those that were worked by hand for Age of Fantasy."""

    def test_a_blast_into_cover(self, ask):
        odds = ask("Tinkers", "Reavers", distance=8, cover=True)
        assert odds.mean("damage") == Fraction(4985, 1728)
        assert chances(odds, "models_killed", 5) == ["125/1728", "25/192", "5/24", "31/144", "17/96", "85/432"]
        assert odds.probability("killed") == Fraction(85, 432)

    def test_a_lump_comes_first_and_its_excess_is_lost(self, ask):
        odds = ask("Diggers", "Ogres", charging=True, hurt=2)
        assert odds.mean("damage") == Fraction(7, 4)
        assert chances(odds, "models_killed", 3) == ["28/243", "202/243", "13/243", "0"]
        assert odds.probability("killed") == 0

    def test_two_weapons_of_which_one_allows_a_save(self, knitting):
        odds = game.attack.exact(roster=knitting, attacker="Riders", defender="Ogres")
        assert odds.mean("damage") == Fraction(11, 6)
        assert chances(odds, "models_killed", 2) == ["3132899/4251528", "1115885/4251528", "343/531441"]


def test_each_point_of_a_lump_is_saved_before_its_excess_is_lost(knitting):
    """The auger wounds with 1/2 x 5/6. The last wound of the hurt model is then kept only if all three are saved."""
    odds = game.attack.exact(roster=knitting, attacker="Diggers", defender="Ogres", weapon="Auger", hurt=2)
    assert odds.mean("damage") == odds.mean("models_killed") == Fraction(5, 12) * Fraction(26, 27)


@pytest.mark.usefixtures("traced_only")
class TestWounds:
    @pytest.mark.parametrize(
        ("dealt", "hurt", "lost", "killed"),
        [
            *[(7, 0, 7, 2), (7, 2, 7, 3), (20, 1, 8, 3), (Wounds(7), 1, 7, 2), (Wounds(3, each=2), 0, 5, 1)],
            *[(Wounds(3, each=2), 1, 5, 2), (Wounds(3, each=2), 2, 4, 2), (Wounds(1, each=8), 0, 3, 1)],
            *[(Wounds(0, each=5), 1, 0, 0), (Wounds(4, each=0), 1, 0, 0), (Wounds(2, each="d1+1"), 0, 3, 1)],
        ],
    )
    def test_on_three_models_of_three(self, ask, dealt, hurt, lost, killed):
        odds = ask("Reavers", "Ogres", game_of(lambda dice, a, w, d, s: dealt), hurt=hurt)
        assert (odds.mean("damage"), odds.mean("models_killed"), odds.mean("killed")) == (lost, killed, killed == 3)

    def test_a_lump_may_be_rolled_for(self, ask):
        """Of the nine ways for two D3 to fall on models of 3: 1+1 is 2; 1+2, 1+3 and 2+any are 3; 3+n is 3+n."""
        odds = ask("Reavers", "Ogres", game_of(lambda dice, a, w, d, s: Wounds(2, each="d3")))
        assert chances(odds, "damage", 6) == ["0", "0", "1/9", "5/9", "1/9", "1/9", "1/9"]

    @pytest.mark.parametrize("each", [5, "d1+4"])
    def test_branches_may_give_plain_wounds_and_lumps(self, ask, each):
        def either(dice, attacker, weapon, defender, situation):
            if passes(dice, "which", 2, 2):
                return roll(dice, "plain", 4)
            return Wounds(1, each=each if passes(dice, "size", 2, 2) else 2)

        assert chances(ask("Reavers", "Ogres", game_of(either)), "damage", 4) == ["0", "1/8", "3/8", "3/8", "1/8"]

    def test_a_single_model_takes_all_the_lumps(self, tmp_path):
        own = armed.game_of(attack=lambda dice, a, w, d, s: Wounds(roll(dice, "lumps", 3), each=3))
        odds = own.attack.exact(roster=armed.read(tmp_path), attacker="Smith", defender="Runner")
        assert (odds.mean("damage"), odds.mean("models_killed")) == (Fraction(3 + 6 + 8, 3), Fraction(1, 3))

    @pytest.mark.parametrize(
        "dealt", [-1, Wounds(-1, each=3), Wounds(2, each=-2), Wounds(-1, each="d3"), Wounds(-1, -1)]
    )
    def test_fewer_than_none_are_refused(self, ask, dealt):
        with pytest.raises(RuleError, match="gave damage = -"):
            ask("Diggers", "Ogres", game_of(lambda dice, a, w, d, s: dealt))


@pytest.mark.parametrize(
    ("weapons", "by_models_left"),
    [
        ("4 Mattock, 1 Auger", {"Auger": [1, 1, 1, 1, 1], "Mattock": [0, 1, 2, 3, 4]}),
        ("10 Spanner, 2 Mattock", {"Spanner": [2, 4, 6, 8, 10], "Mattock": [1, 2, 2, 2, 2]}),
        ("2 Spear, 2 Mattock, 1 Auger", {"Auger": [1] * 5, "Spear": [0, 1, 2, 2, 2], "Mattock": [0, 0, 0, 1, 2]}),
        ("4 Spanner, 1 Sling", {"Spanner": [1, 2, 3, 4, 4], "Sling": [1] * 5}),
        ("4 Spanner, 3 Mattock", {"Spanner": [0, 1, 2, 3, 4], "Mattock": [1, 2, 3, 3, 3]}),
    ],
)
def test_weapons_are_lost_with_their_bearers(weapons, by_models_left):
    roster, record = squads.read(squads.UNITS.replace("4 Mattock, 1 Auger", weapons)), Weapons()
    armaments = game.battle_rules.attack_rule(squads.volley).armaments(roster.units[2])
    fill_in(record, armaments)
    counter = game_of(lambda dice, attacker, weapon, defender, situation: situation.count)
    assert [each.name for each in armaments] == list(by_models_left)
    for place, (name, counts) in enumerate(by_models_left.items()):
        assert [weapons_left(record, place, 5, left) for left in range(1, 6)] == counts
        inputs = {"roster": roster, "attacker": "Diggers", "defender": "Ogres", "weapon": name, "excess": True}
        assert counter.attack.exact(**inputs, attacker_models=4).mean("damage") == counts[3]


@pytest.mark.parametrize(
    ("attacker", "inputs", "used"),
    [
        ("Tinkers", {}, ["3 Spanner"]),
        ("Tinkers", {"distance": 2}, ["3 Kettle"]),
        ("Tinkers", {"weapon": "Kettle"}, ["3 Kettle"]),
        ("Diggers", {"attacker_models": 3}, ["1 Auger", "2 Mattock"]),
        ("Diggers", {"attacker_models": 1}, ["1 Auger"]),
        ("Slingers", {}, ["5 Sling"]),
        ("Slingers", {"distance": 5}, ["1 Bolt", "5 Sling"]),
        ("Slingers", {"distance": 19}, ["1 Bolt"]),
    ],
)
def test_explain_tells_each_weapon_that_is_used(roster, attacker, inputs, used):
    told = game.attack.explain(roster=roster, attacker=attacker, defender="Ogres", rolls=[1] * 7, **inputs)
    assert [line[:-1] for line in told.lines() if re.fullmatch(r"\d \w+:", line)] == used


def test_explain_tells_what_is_lost_of_a_lump(roster):
    told = game.attack.explain(roster=roster, attacker="Diggers", defender="Ogres", hurt=2, rolls="6,1,6,1,1,1,1")
    assert "  Excess lost: 2." in told.lines()
    assert told.outcomes == {"damage": 2, "models_killed": 1, "killed": 0}


def test_a_later_attack_meets_the_models_that_are_left(ask):
    by_targets = game_of(lambda dice, attacker, weapon, defender, situation: situation.targets)
    assert ask("Diggers", "Ogres", by_targets).mean("damage") == 3 + 3
    assert ask("Reavers", "Ogres", by_targets, times=3).mean("damage") == 3 + 2 + 2
    assert ask("Reavers", "Ogres", by_targets, defender_models=2, times=2).mean("damage") == 2 + 2


def test_where_a_charge_began(ask):
    """A spear hits on 3+, and is blocked on 4+."""
    means = [ask("Riders", "Ogres", weapon="Spear", charged_from=gap).mean("damage") for gap in (5, 6)]
    assert means == [1, 2]


def test_trials_agree_with_the_exact_odds(ask, roster):
    trials = game.attack.simulate(roster=roster, attacker="Ogres", defender="Riders", hurt=1, trials=40_000, seed=1)
    assert trials.mean("damage") == pytest.approx(float(ask("Ogres", "Riders", hurt=1).mean("damage")), abs=0.03)


@pytest.mark.usefixtures("traced_only")
@pytest.mark.parametrize("more", [{"hurt": 1}, {"distance": 6, "times": 2}, {"excess": True, "defender_models": 1}])
def test_a_sweep_agrees_with_each_of_its_cells(ask, roster, more):
    """A sweep is worked out a weapon at a time, and one cell by a trace of the whole attack."""
    attackers = ["Tinkers", "Slingers"] if "distance" in more else ["Diggers", "Ogres", "Riders"]
    sweep = game.attack.answer(
        {"roster": roster, "attacker": attackers, "defender": ["Tinkers", "Ogres"], **more}, None
    )
    assert len(sweep.cells) == 2 * len(attackers)
    for cell in sweep.cells:
        assert list(cell.odds.rows()) == list(ask(*cell.place.values(), **more).rows())


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"attacker_models": 6}, "attacker_models: Diggers has only 5"),
        ({"defender_models": 4}, "defender_models: Ogres has only 3"),
        ({"hurt": 3}, "hurt: a model of Ogres is killed by 3"),
        ({"attacker_models": 1, "weapon": "Mattock"}, "with 1 left, Diggers has lost every Mattock"),
        ({"charged_from": 4, "charging": False}, "charged_from: only an attacker that is charging"),
        ({"distance": 2}, "Diggers has no weapon that can be used at 2"),
    ],
)
def test_what_cannot_arise_is_refused(ask, inputs, reason):
    with pytest.raises(ForbiddenError, match=reason):
        ask("Diggers", "Ogres", **inputs)


def test_a_game_that_has_swept_can_be_sent_to_another_process(roster):
    game.attack.sweep(roster=roster, attacker="all", defender="Ogres")
    assert cloudpickle.loads(cloudpickle.dumps(game)).name == "bands"


def test_a_house_rule_keeps_the_printed_order_of_weapons(ask):
    """A fight's record has its weapons in that order, so the tables must have too."""

    @replaces(game, "volley")
    def picks_in_lumps(dice, attacker, weapon, defender, situation):
        return Wounds(1, each=3 if weapon.pierce == 1 else 1)

    assert ask("Diggers", "Ogres", game.with_rules(picks_in_lumps)).mean("damage") == 1 + 2


def test_only_a_game_that_tires_has_fatigue(ask):
    with pytest.raises(InputError, match="fatigued"):
        ask("Diggers", "Ogres", fatigued=True)


def test_squads_need_weapons():
    class Mob(Unit):
        size = Number("models", 1, 9)

    def swing(dice, attacker, defender, distance):
        return successes(dice, "to hit", attacker.size, D6, 4)

    with pytest.raises(RuleError, match="Give the Game weapon="):
        Game("mobs", Mob, attack=swing, battle=TableBattle(health="size", models="size", move="size"))


class TestViews:
    def test_a_card_has_all_the_weapons_together(self, roster):
        """Tinkers charge Reavers for 3 x 2/3 x 1/3 of a model, and their kettles kill 4985/1728."""
        tinkers, *_ = cards_of(roster, game)
        assert "Models killed Wounds dealt Models lost charge at 12 charge at 12 charged" in tinkers
        assert "Reavers 0.7 2.9 0.7 2.9 " in tinkers

    def test_the_explorer_leads_with_the_models_killed(self, roster):
        page = explorer_page({"bands": squads.read("\n".join(squads.UNITS.splitlines()[:3]))}, {"bands": game})
        whole, losses = json.loads(re.search(r'id="tables">(.*?)</script>', page)[1])["games"][0]["topics"]
        assert (whole["headline"], whole["isMean"]) == ("Models killed, on average", True)
        assert any(answer[:2] == [2.884838, "4985/1728"] for answer in whole["answers"])
        assert losses["inputs"][losses["narrowed"]]["name"] == "attacker_models"

    def test_the_report_never_calls_one_model_a_kill(self, roster):
        (section,) = game.views.roster_sections(roster, "bands")
        titles = {chart.show: chart.title for chart in section.sweeps[0].charts}
        assert titles["killed"] == "Chance to kill the whole squad, in contact"
        assert next(iter(titles)) == "models_killed"
