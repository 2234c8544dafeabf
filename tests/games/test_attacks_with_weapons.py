"""The `attack` question, the cards and the explorer of a game with weapons."""

import io
import json
import re
import runpy
from fractions import Fraction

import cloudpickle
import pandas as pd
import pytest
from pypdf import PdfReader

import armed
from armed import UNITS, WEAPONS, Brawler, game, game_of
from support import EXAMPLES, plausible
from warodds import ForbiddenError, InputError, read_roster
from warodds.publish.cards.document import cards_pdf
from warodds.publish.explorer.page import explorer_page
from warodds.rules import D6, roll

BONUS = 0


@pytest.fixture(scope="module")
def roster(tmp_path_factory):
    return armed.read(tmp_path_factory.mktemp("brawl"))


@pytest.fixture(scope="module")
def ask(roster):
    return lambda attacker, defender, **more: game.attack.exact(
        roster=roster, attacker=attacker, defender=defender, **more
    )


@pytest.mark.parametrize(
    ("units", "situation", "mean", "none", "removed"),
    [
        (("Smith", "Runner"), {}, 4, Fraction(1, 16), Fraction(19, 144)),
        (
            ("Warden", "Hunter"),
            {"weapon": "Longbow", "cover": True, "times": 2},
            6,
            Fraction(64, 729),
            Fraction(199, 972),
        ),
    ],
)
def test_the_worked_attacks_of_warcry(ask, units, situation, mean, none, removed):
    capped, whole = ask(*units, **situation), ask(*units, **situation, excess=True)
    assert capped.mean("damage") < whole.mean("damage") == mean
    assert capped.probability("damage", 0) == whole.probability("damage", 0) == none
    assert capped.probability("killed") == whole.probability("killed") == removed


def test_a_simulation_agrees(roster):
    given = {"attacker": "Warden", "defender": "Hunter", "distance": 10, "cover": True, "times": 2, "excess": True}
    run = game.attack.simulate(roster=roster, trials=50_000, seed=1, workers=1, **given)
    assert plausible(round(run.probability("killed") * run.trials), run.trials, Fraction(199, 972))


class TestWhichWeapon:
    def test_the_best_that_can_be_used_is_named(self, ask):
        # At toughness 4, the hatchet averages 3 x 4/6 and the pike, listed second, 2 x 11/6.
        odds = ask("Hunter", "Smith", excess=True)
        assert (odds.inputs["weapon"], odds.inputs["distance"], odds.mean("damage")) == ("Pike", 1, Fraction(11, 3))
        assert [ask("Warden", "Smith", distance=each).inputs["weapon"] for each in (1, 4, 20)] == [
            "Dirk",
            *["Longbow"] * 2,
        ]

    def test_one_that_is_named_gets_a_distance(self, ask):
        assert ask("Warden", "Smith", weapon="LONGBOW").inputs["distance"] == 4
        assert ask("Hunter", "Smith", weapon="Hatchet").mean("damage") == 2

    @pytest.mark.parametrize(
        ("given", "reason"),
        [
            ({"weapon": "Longbow", "distance": 3}, "3 is too near; Longbow needs more than 3"),
            ({"weapon": "Longbow", "distance": 21}, "Longbow reaches 20"),
            ({"distance": 2}, "no weapon that can be used at 2"),
            ({"weapon": "Pike"}, "has no Pike, only Dirk, Longbow"),
            ({"charging": True, "distance": 5}, "in contact"),
            ({"charging": True, "moved": False}, "has moved"),
        ],
    )
    def test_what_cannot_arise(self, ask, given, reason):
        with pytest.raises(ForbiddenError, match=reason):
            ask("Warden", "Smith", **given)

    def test_a_slip_gets_a_guess(self, ask):
        with pytest.raises(InputError, match="Did you mean 'Longbow'"):
            ask("Warden", "Smith", weapon="Longbo")

    def test_all_is_the_attackers(self, roster):
        sweep = game.attack.answer({"roster": roster, "attacker": "Warden", "defender": "Smith", "weapon": "all"})
        assert (sweep.axes, sweep.left_out) == ({"weapon": ["Dirk", "Longbow"]}, [])

    def test_it_follows_an_edit_in_a_notebook(self, tmp_path, monkeypatch):
        def by_bonus(dice, attacker, weapon, defender, situation):
            return roll(dice, "damage", D6) + (BONUS if weapon.range == 2 else 1)

        own = game_of(type("Own", (Brawler,), {}), attack=by_bonus, name="edited")
        given = {"roster": armed.read(tmp_path, game=own), "attacker": "Hunter", "defender": "Runner", "excess": True}
        assert own.attack.exact(**given).mean("damage") == Fraction(9, 2)
        monkeypatch.setitem(globals(), "BONUS", 10)
        assert own.attack.exact(**given).mean("damage") == Fraction(27, 2)


@pytest.mark.slow
def test_a_rule_with_no_exact_answer_still_finds_its_best_weapon(tmp_path):
    def endless(dice, attacker, weapon, defender, situation):
        damage = 0
        while roll(dice, "again", D6) > 3:
            damage += weapon.damage
        return damage

    own = game_of(type("Own", (Brawler,), {}), attack=endless, name="endless")
    given = {"roster": armed.read(tmp_path, game=own), "attacker": "Hunter", "defender": "Runner", "excess": True}
    run = own.attack.simulate(**given, trials=20_000, seed=1, workers=1)
    assert run.inputs["weapon"] == "Pike"
    assert plausible(round(run.probability("damage", 10) * run.trials), run.trials, Fraction(1, 64))


def test_a_charge_reaches_the_rule(ask):
    odds = ask("Smith", "Runner", charging=True, excess=True)
    assert (odds.mean("damage"), odds.inputs["moved"]) == (5, True)


def test_explain_names_the_weapon_and_stops_at_a_kill(roster):
    told = game.attack.explain(
        roster=roster, attacker="Warden", defender="Runner", distance=9, times=2, rolls="6,6,1,6"
    )
    assert told.lines()[:2] == ["The weapon is Longbow.", "Attack 1:"]
    assert (told.outcomes, told.unused_rolls) == ({"damage": 8, "models_killed": 1, "killed": 1}, (6,))


def test_a_game_that_has_been_asked_can_go_to_a_worker(ask):
    ask("Hunter", "Smith")
    assert cloudpickle.loads(cloudpickle.dumps(game)).name == "brawl"


def test_a_game_without_weapons_has_only_times_and_excess():
    warband = runpy.run_path(str(EXAMPLES / "warband.py"))["game"]
    given = {"roster": EXAMPLES / "warband.csv", "attacker": "Archer", "defender": "Spearman"}
    assert warband.attack.exact(**given, times=2).probability("killed") == 1 - Fraction(2, 3) ** 2
    with pytest.raises(InputError, match="'cover' is not known"):
        warband.attack.exact(**given, cover=True)


def test_a_charts_title_names_no_file(cli, tmp_path):
    files = ["--rules", EXAMPLES / "ambush.py", "--roster", EXAMPLES / "ambush.csv"]
    files += ["--weapons", EXAMPLES / "ambush_weapons.csv", "-o", tmp_path / "chart.svg"]
    assert cli("chart ambush attack --attacker Sergeant --defender Guard --weapon all", *files).status == 0
    assert "Chance to kill: attacker Sergeant" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def cards_of(roster, game):
    pages = PdfReader(io.BytesIO(cards_pdf([roster], {game.name: game}, "a4"))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    return [card.strip() for card in re.split(r"warodds \d\S*", text)[:-1]]


def tables_of(roster):
    page = explorer_page({"brawl": roster}, {"brawl": game})
    return json.loads(re.search(r'id="tables">(.*?)</script>', page)[1])["games"][0]["topics"]


class TestPublishing:
    def test_a_card_has_titles_and_each_weapon(self, roster):
        smith, _, warden, _ = cards_of(roster, game)
        assert "Move: 4 · Toughness: 4 · Wounds: 12 Mallets \N{EN DASH} Melee · Dice rolled: 4 · Strength: 3" in smith
        assert "Runner 13% 3.8" in smith
        assert "May lead" in warden
        assert "Longbow \N{EN DASH} Range: over 3, up to 20" in warden
        assert "Critical hit: 4" in warden
        assert "Is killed kills damage kills damage contact Smith" in warden, "nobody else can shoot"

    def test_a_card_without_weapons_has_no_empty_slots(self):
        book_of_war = runpy.run_path(str(EXAMPLES / "book_of_war.py"))["game"]
        foot, *_ = cards_of(read_roster(EXAMPLES / "book_of_war.csv", game=book_of_war), book_of_war)
        assert "Melee dice: 1" in foot
        assert "Shooting dice" not in foot
        assert "Is killed contact contact at 9 at 18" in foot

    def test_the_explorer_offers_what_the_rule_reads(self, roster):
        best, chosen = tables_of(roster)
        assert [each["name"] for each in best["inputs"]] == ["attacker", "defender", "distance", "cover", "charging"]
        (part,) = best["accounts"][best["accountCells"][0]]
        assert best["parts"][part] == ["attacker", ["Mallets"], [], []]
        assert chosen["inputs"][chosen["narrowed"]]["values"] == ["Mallets", "Hatchet", "Dirk", "Longbow", "Pike"]

    def test_many_weapons_do_not_overflow_the_explorer(self):
        names = [f"W{n}" for n in range(80)]
        weapons = pd.DataFrame({"name": names, "attacks": 1, "strength": 1, "damage": 1, "critical": 1})
        units = {"name": names[:40], "weapons": [f"W{n}, W{n + 40}" for n in range(40)]}
        roster = read_roster(pd.DataFrame(units).assign(move=4, toughness=3, wounds=2), game=game, weapons=weapons)
        assert [each["key"] for each in tables_of(roster)] == ["attack"]

    def test_a_long_roster_meets_a_few_typical_units(self):
        units = pd.concat([pd.read_csv(io.StringIO(UNITS))] * 40).assign(name=[f"U{n}" for n in range(160)])
        roster = read_roster(units, game=game, weapons=pd.read_csv(io.StringIO(WEAPONS)))
        (topic,) = game.views.topics(roster)
        assert (len(topic.axes["attacker"]), len(topic.axes["defender"])) == (160, 12)
        (section,) = game.views.roster_sections(roster, "long")
        assert {game.attack.cell_count(each.inputs) for each in section.sweeps} == {144}
        cards = cards_of(roster, game)
        assert len(cards) == 160
        assert "12 units stand for it" in cards[-1]
