"""The sentences on prices, from results that are made up by hand."""

from dataclasses import fields, replace

import pytest

from pricing import worths_in_tanks
from warodds.balance import Balance, Basis
from warodds.balance.results import COLUMNS, frame
from warodds.language import in_language
from warodds.publish.balance import definitions, tables
from warodds.publish.balance.findings import other_findings
from warodds.publish.balance.printouts import balance_printout, check_printout
from warodds.publish.balance.surprises import score_notes
from warodds.publish.balance.verdicts import most_worth_doing, to_act_on, verdict_line, what_to_do
from warodds.publish.formats import as_markdown

BASIS = Basis("urban-war", "list.csv", "", ["open"], "all", "median", None, 0.1, "best", {}, {}, 0, "", "", 6000, 1)


def unit(name, points, fair, verdict, score=0.5, margin=2, **others):
    price = {"points": points, "fair_points": fair, "low": fair - margin, "high": fair + margin}
    scores = {"score": score, "score_low": score - 0.01, "score_high": score + 0.01, "army_share": 1}
    judged = {"verdict": verdict, "gap": points and points / fair - 1, "borderline": False, "opponents_gap": 0}
    return {"name": name} | price | scores | judged | others


def option(of, name, points, fair, verdict, **others):
    price = {"points": points, "fair_points": fair, "low": fair - 0.5, "high": fair + 0.5}
    return {"unit": of, "option": name, "verdict": verdict, "borderline": False} | price | others


def made_up(units=(), basis=BASIS, **rows):
    names = (each.name for each in fields(Balance) if each.name not in ("basis", "budget", "factions_not_searched"))
    rows["units"] = units
    return Balance(
        basis,
        budget=200,
        **{name: frame(name if name in COLUMNS else "matchups", rows.get(name, [])) for name in names},
    )


UNBEATABLE = {"name": "Titan", "points": 90, "verdict": "unpriced", "worth_over": 800, "borderline": False}
UNDECIDED = {"borderline": None}


@pytest.mark.parametrize(
    ("row", "line"),
    [
        (unit("Marksman", 45, 58, "under-costed"), "Marksman: 45 points, worth 58.0 (56.0 to 60.0). Raise it."),
        (unit("{x}", 30, 17.6, "over-costed", margin=0.2), "{x}: 30 points, worth 17.6 (17.4 to 17.8). Lower it."),
        (unit("Anchor", 1, 1, "fair", margin=0), "Anchor: 1 point, worth 1.00. Leave it."),
        (unit("New", None, 58, "priced"), "New: worth 58.0 (56.0 to 60.0)."),
        (unit("A", 52, 58, "under-costed", **UNDECIDED), "Borderline: consider raising it."),
        (unit("A", 53, 58, "fair", **UNDECIDED), "Borderline: it may be too cheap."),
        (unit("A", 63, 58, "fair", **UNDECIDED), "Borderline: it may be too dear."),
        (unit("A", 65, 58, "over-costed", **UNDECIDED), "Borderline: consider lowering it."),
        (unit("A", 58, 58, "fair", margin=9, **UNDECIDED), "Borderline: more trials would tell."),
        (unit("Smoke", 3, 2, "fair", margin=0.1), "Leave it: so few points do not matter."),
        (
            unit("A", 45, 58, "unjudged", not_played="Fly"),
            "leave out Fly. Without that it is worth 58.0 (56.0 to 60.0).",
        ),
        (
            unit("A", 45, 58, "under-costed", trust="situational", range_low=44, range_high=72),
            "Raise it. That is situational: it is worth between 44.0 and 72.0.",
        ),
        (
            option("Trooper", "Flamer", 8, -4, "over-costed"),
            "Trooper with Flamer: 8 points extra, worth -4.0 extra (-4.5 to -3.5). Lower it. It makes its unit worse.",
        ),
        (UNBEATABLE, "Titan: 90 points, worth over 800. It is unbeatable, so weaken it."),
        (UNBEATABLE | {"points": None}, "Titan: unbeatable, so no price can be shown to be fair. Weaken it."),
        ({"name": "Lorry", "verdict": "unpriced", "reason": "Hopeless."}, "Lorry: Hopeless."),
    ],
)
def test_a_verdict_says_what_to_do(row, line):
    assert verdict_line(row, 0.1).endswith(line)


def test_a_verdict_is_translated_with_its_decimals():
    with in_language("pl"):
        line = verdict_line(unit("Lower it.", 30, 17.6, "over-costed", margin=0.2), 0.1)
    assert line.startswith("Lower it.: 30 pkt, wartość 17,6 (")
    assert line.endswith("Obniż koszt.")


def test_the_worst_comes_first_and_an_option_counts_by_its_whole_model():
    units = [
        unit("Close", 109, 100, "fair", borderline=True),
        unit("Fine", 100, 100, "fair"),
        unit("Cheap", 80, 100, "under-costed"),
        unit("Dear", 150, 100, "over-costed"),
        UNBEATABLE,
    ]
    options = [option("Fine", "Hat", 6, 1, "over-costed"), option("Fine", "Gun", 10, 60, "under-costed")]
    names = [line.partition(":")[0] for line in what_to_do(made_up(units, options=options))]
    assert names == ["Titan", "Dear", "Fine with Gun", "Cheap", "Fine with Hat", "Close"]


def test_a_hundred_units_get_a_short_summary_and_check_names_them_all():
    units = [unit(f"Dear {n}", 120 + n, 100, "over-costed") for n in range(50)]
    result = made_up(units + [unit(f"Cheap {n}", 85 - n / 10, 100, "under-costed") for n in range(50)])
    *lines, cheap, dear = what_to_do(result)
    assert [line.partition(":")[0] for line in lines] == [f"Dear {n}" for n in range(49, 29, -1)]
    assert cheap == "Also raise: Cheap 49, Cheap 48, Cheap 47, Cheap 46, Cheap 45, Cheap 44 and 44 more."
    assert dear.endswith("Dear 24 and 24 more.")
    assert len(check_printout(result).blocks[1].lines) == 100


@pytest.mark.parametrize(
    ("row", "note"),
    [
        (
            unit("A", 100, 100, "fair", 0.4, opponents_gap=-0.12),
            "A is fair, yet scores 40%: its opponents are under-costed, with an average gap of -12%.",
        ),
        (
            unit("A", 120, 100, "over-costed", 0.49, opponents_gap=0.18),
            "A is over-costed, yet scores 49%: its opponents are over-costed, with an average gap of +18%.",
        ),
        (unit("A", 92, 100, "fair", 0.58), "its own gap of -8% is tolerated, but still tilts its fights."),
        (
            unit("A", 80, 100, "under-costed", 0.45, army_share=0.4, allies_gap=0.3),
            "45%: the rest of its army is over-costed, with an average gap of +30%.",
        ),
        (unit("A", 150, 100, "over-costed", 0.48, army_share=0.1), "48%: it takes only 10% of its army's points."),
        (unit("A", 120, 100, "over-costed", 0.47), "47%: a gap of +20% moves its score only a little."),
        (unit("A", 100, 100, "fair", 0.42, score_low=0.32, score_high=0.52), "anywhere from 32% to 52%."),
        (unit("A", None, 100, "priced", 0.44), "44%: no gap explains that, so it may be noise in the prices."),
    ],
)
def test_a_score_that_seems_to_contradict_its_verdict_is_explained(row, note):
    (given,) = score_notes(made_up([row]))
    assert given.endswith(note)


def test_scores_that_agree_need_no_note_and_those_with_one_cause_share_it():
    agreeing = [unit("A", 100, 100, "fair", 0.53, opponents_gap=0.1), unit("B", 130, 100, "over-costed", 0.3)]
    alike = [unit(name, 100, 100, "fair", score, opponents_gap=-0.1) for name, score in (("C", 0.42), ("D", 0.38))]
    (note,) = score_notes(made_up(agreeing + alike))
    assert note.startswith("D is fair")
    assert note.endswith("Likewise C (42%).")


def test_where_gaps_cancel_on_average_the_opponent_to_blame_is_named():
    units = [unit("A", 100, 100, "fair", 0.4), unit("B", 50, 100, "under-costed", 0.9)]
    units.append(unit("C", 200, 100, "over-costed", 0.1))
    own, fair = (
        [{"a": "A", "b": "B", "score": b}, {"a": "A", "b": "C", "score": c}] for b, c in ((0, 0.8), (0.3, 0.7))
    )
    (note,) = score_notes(made_up(units, matchups=own, fair_matchups=fair))
    assert note == "A is fair, yet scores 40%: it loses ground to under-costed opponents, above all B."


def test_a_word_is_defined_where_it_appears_and_only_there():
    def defined(*units):
        return [line.partition(":")[0] for line in definitions.of_prices(made_up(units))]

    close = unit("A", 109, 100, "fair", borderline=True, trust="robust")
    assert defined(close) == ["Gap", "Borderline", "Trust", "Score"]
    assert defined(unit("A", None, 100, "priced")) == ["Score"]
    for show in (None, "units"):
        text = as_markdown(balance_printout(made_up([close]), show).blocks)
        assert text.index("| fair, borderline |") < text.index("Gap: points against worth")


def contest(a, b, score, *, clear):
    return {"a": a, "b": b, "score": score, "low": score - 0.035, "high": score + 0.035, "clear": clear}


def test_a_faction_is_ahead_only_beyond_its_noise():
    level = contest("Elves", "Men", 0.52, clear=False)
    level |= {f"best_{name}": value for name, value in contest("", "", 0.3, clear=True).items()}
    result = made_up(factions=[level, contest("Elves", None, 0.4, clear=True)])
    assert other_findings(result) == [
        "(no faction) against Elves: ahead, with 60% (56% to 64%) in the average matchup.",
        "Elves against Men: even in the average matchup, within its noise. Between their best lists, 70% for Men.",
    ]
    assert [row[2:4] for row in tables.factions(result).rows] == [["(no faction)", "-"], ["neither", "Men"]]


def test_many_factions_are_counted():
    pairs = [contest("Elves", f"Clan {n}", 0.6 if n < 2 else 0.51, clear=n < 2) for n in range(45)]
    assert other_findings(made_up(factions=pairs))[2:] == ["Uneven beyond noise: 2 of 45 pairs of factions."]


def test_no_table_or_sentence_states_what_is_within_its_noise():
    led = {"commander": "A", "team": "A", "score": 0.5, "score_low": 0.4, "score_high": 0.6, "score_without": 0.5}
    commanders = [
        led | {"command_adds": -0.05, "low": -0.11, "high": 0.01, "clear": False},
        led | {"command_adds": 0.08, "low": 0.05, "high": 0.11, "clear": True},
    ]
    stats = {"t": (3, 2, 4), "mv": (-1, -3, 1), "cd": (0, 0, 0)}
    values = [
        {"unit": "A", "stat": stat, "change": 1, "points": points, "low": low, "high": high, "is_rule": is_rule}
        for stat, (points, low, high) in stats.items()
        for is_rule in (False, True)
    ]
    teams = [{"team": "2 A", "score": 0.53, "low": 0.48, "high": 0.58}]
    result = made_up([unit("A", 100, 100, "fair")], commanders=commanders, stat_values=values, teams=teams)
    assert [row[4] for row in tables.commanders(result).rows] == ["within noise", "+8.0%"]
    assert tables.stat_values(result).rows == [["A", "3.0", "?", "0.0"]]
    assert [row[2] for row in tables.rule_values(result).rows] == ["3.0", "within noise", "0"]
    assert other_findings(result) == ["No list found at 200 points scores over 50% by more than its noise."]


@pytest.mark.parametrize(("other", "is_clear"), [(58, False), (40, True)])
def test_a_ruling_or_a_map_that_moves_a_price_only_within_noise_is_said_to(other, is_clear):
    """60 and 100, each give or take 2, make 0.60 tanks give or take 0.023."""
    units = [unit("Panzer IV", None, 100, "priced"), unit("Typhoon", None, 60, "priced")]
    plans = [("damaged_aircraft", "aborts", other), ("scenario", "ridge", other), ("scenario", "river", 60)]
    variants = [
        unit(name, None, fair, "") | {"varies": varies, "variant": variant}
        for varies, variant, typhoon in plans
        for name, fair in (("Panzer IV", 100), ("Typhoon", typhoon))
    ]
    result = made_up(units, replace(BASIS, game="nations-at-war"), variants=variants)
    said = worths_in_tanks(result)["Typhoon"]
    assert said["in tanks"] == "0.60"
    assert said["in tanks, if a damaged aircraft aborts"] == f"0.{other}" + ("" if is_clear else " (within noise)")
    assert said["the map matters"] == ("yes" if is_clear else "within noise")


@pytest.mark.parametrize(
    ("prices", "first"),
    [
        ({"A": 50, "B": 40, "C": 30, "D": 8, "E": 7}, "ABE"),  # the worst bargain, though three are further out
        ({"A": 2, "B": 3, "C": 4, "D": 12, "E": 13}, "ABE"),
        ({"A": 15, "B": 4, "C": 20, "D": 8}, "BCA"),  # two fifths of the price is worse than twice it
        ({"A": 20, "B": 30}, "BA"),
    ],
)
def test_the_three_things_most_worth_doing_go_both_ways(prices, first):
    units = [unit(name, cost, 10, "over-costed" if cost > 10 else "under-costed") for name, cost in prices.items()]
    assert "".join(row["name"] for row in most_worth_doing(to_act_on(made_up(units)), 3)) == first
