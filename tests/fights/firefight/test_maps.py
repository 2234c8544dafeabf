"""Maps as people type them, scenarios from before there were maps, and rosters that lack something."""

import pytest

from hex_geometry import hexes_apart
from staging import write_file
from warodds import ForbiddenError, ScenarioError
from warodds import nations_at_war as naw
from warodds.battles.trail import trail_of
from warodds.publish.captions import narration_footer

VICTORY = 'victory = { condition = "elimination", turn_limit = 1, tie_break = "draw" }'
PLAIN = "name,kind,move,he_range,he_firepower,he_to_hit,reduced_he_firepower,reduced_he_to_hit\nFoot,soft,3,1,1,6,1,6"
QUOTES = '"""'


def fought(scenario, **inputs):
    usual = {"a": "Tiger", "b": "M10", "a_tactics": "stand", "b_tactics": "stand", "seed": 1}
    return naw.firefight.explain(scenario=scenario, **usual | inputs)


def scenario_with(folder, typed, extra="", victory=VICTORY):
    return write_file(folder, f'question = "firefight"\nmap = {typed}\n{victory}\n{extra}')


def described(tile):
    marks = [name for name in ("water", "bridge", "hill", "road", "improved") if getattr(tile, name)]
    return " ".join([tile.terrain.name.lower(), *marks, *{0: "a", 1: "b"}.get(tile.start, "")])


@pytest.mark.parametrize(
    "typed",
    [
        '"""\na   wh  ~   c\n  r   t=i ~=  b\n"""',
        '"""\n    a   wh  ~   c\n      r   t=i ~=  b\n    """',
        '"""a wh ~ c\nr t=i ~= b"""',
        "'''\n\nA  WH ~  C   \n\n R  T=I ~= B\n\n'''",
        '"""\r\na\twh\t~\tc\r\n\tr\tt=i\t~=\tb\r\n"""',
        '"""\n.a hw ~ c\n r i=t =~ b.\n"""',
        '"""\na\N{NO-BREAK SPACE}wh ~ c\n\N{NO-BREAK SPACE}r t=i ~= b\n"""',
        '["a wh ~ c", " r t=i ~= b"]',
    ],
)
def test_a_map_is_read_however_it_is_spaced_and_spelt(tmp_path, typed):
    drawn = fought(scenario_with(tmp_path, typed)).situation.values.map
    assert drawn.columns == 4
    assert [described(tile) for tile in drawn.tiles] == [
        *("clear a", "woods hill", "clear water", "cultivated"),
        *("rough", "city road improved", "clear bridge road", "clear b"),
    ]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("a . x b", "in row 1, hex 3 is 'x', and 'x' is not known"),
        ("a, ., b", "hex 1 is 'a,', and ',' is not known"),
        ("a..b", "Put a space between hexes"),
        ("a wt b", "hex 2 is 'wt', but a hex has one terrain"),
        ("a . b\n . .", "row 2 has 2 hexes, but row 1 has 3"),
        (" a . b\n. . .", "row 1 is the one that is indented"),
        ("a . .", "no hex has the letter b"),
        ("ab . .", "only one side can start in a hex"),
        ("a ~h b", "water can have nothing except a bridge"),
        ("~a . b", "water can have nothing except a bridge"),
        ("a o b", 'the letter o and condition = "objective" go together'),
        ("a" + " ." * 98 + " b", "99 in a row or column"),
        ("\n".join(["a" + " ." * 20 + " b"] * 22), "the limit is 480 hexes"),
        ("", "rows of hexes between triple quotes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_map_is_refused_with_the_place_and_the_cure(tmp_path, rows, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        fought(scenario_with(tmp_path, f"{QUOTES}\n{rows}\n{QUOTES}"))


@pytest.mark.parametrize("extra", ["distance = 5", 'terrain = "woods"', "move_cost = 2", 'b.terrain = "city"'])
def test_a_drawn_map_takes_no_settings_of_a_uniform_one(tmp_path, extra):
    with pytest.raises(ScenarioError, match="is for a uniform map, but this one is drawn"):
        fought(scenario_with(tmp_path, '"a . b"', extra))


@pytest.mark.parametrize("flag", [{"distance": 5}, {"terrain": "woods"}])
def test_nor_does_it_take_their_flags(flag):
    with pytest.raises(ForbiddenError, match="draws its own map"):
        fought("hamlet", **flag)


def test_a_force_that_does_not_fit_is_refused_but_its_support_takes_no_room(tmp_path):
    scenario = scenario_with(tmp_path, '"a w b"')
    assert fought(scenario, a="2 Tiger + 3 Smoke").outcomes["a_left"] == 2
    with pytest.raises(ForbiddenError, match="a: only 2 counters fit"):
        fought(scenario, a="3 Tiger")


@pytest.mark.parametrize("distance", [1, 2, 7, 60])
def test_on_a_uniform_map_the_sides_start_at_the_distance_given(distance):
    (_, _, q, r), (_, _, other_q, other_r) = trail_of(fought("meeting", distance=distance, turn_limit=1).events)[:2]
    assert hexes_apart((q + r // 2, r), (other_q + other_r // 2, other_r)) == distance


def test_a_roster_with_no_assault_figures_fights_with_a_caveat(tmp_path):
    roster = tmp_path / "own.csv"
    roster.write_text(PLAIN)
    told = fought("meeting", roster=roster, a="2 Foot", b="Foot", distance=1, a_tactics="rush", turn_limit=5)
    assert "no assault figures for Foot" in narration_footer(told)[0]
    assert "fires HE" in repr(told)
    assert "assaults" not in repr(told)
    assert "no assault figures" not in narration_footer(fought("meeting", turn_limit=1))[0]


def test_a_team_that_lacks_what_a_firefight_needs_is_refused(tmp_path):
    roster = tmp_path / "own.csv"
    roster.write_text("name,kind,he_range,he_firepower,he_to_hit\nFoot,soft,2,2,5")
    with pytest.raises(ForbiddenError, match="needs move and reduced_he_firepower for Foot"):
        fought("meeting", roster=roster, a="Foot", b="Foot")
    with pytest.raises(ForbiddenError, match="has no ground unit"):
        fought("meeting", a="Stuka + Smoke")
