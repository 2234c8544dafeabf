"""The picture of a narrated fight on a hex map."""

import re
from math import dist
from xml.etree import ElementTree

from staging import write_file

ROSTER = """name,kind,move,he_range,he_firepower,he_to_hit,reduced_he_firepower,reduced_he_to_hit
$x$,soft,0,1,1,6,1,6
"""
SCENARIO = '''
question = "firefight"
map = """
.  w   h
  a  w   bi
"""
victory = { condition = "elimination", turn_limit = 1, tie_break = "draw" }
'''


def test_counters_are_named_in_the_hexes_that_the_narration_gives_and_the_legend_has_what_is_there(cli, tmp_path):
    roster, picture = tmp_path / "own.csv", tmp_path / "fight.svg"
    roster.write_text(ROSTER)
    line = "explain naw firefight --a-tactics stand --b-tactics stand --seed 1 --b $x$ --a"
    run = cli(line, "2 $x$", "--roster", roster, "--scenario", write_file(tmp_path, SCENARIO), "-o", picture)
    texts = ElementTree.parse(picture).iter("{http://www.w3.org/2000/svg}text")
    spots = {text.text: (float(text.get("x", 0)), float(text.get("y", 0))) for text in texts}
    hexes = [words for words in spots if re.fullmatch(r"\d{4}", words)]

    assert sorted(hexes) == ["0101", "0102", "0201", "0202", "0301", "0302"]
    assert "B1 $x$, of formation 1, is in hex 0302." in run.out
    nearest = [min(hexes, key=lambda label: dist(spots[label], spots[tag])) for tag in ("A1", "A2", "B1")]
    assert nearest == ["0102", "0102", "0302"]
    assert dist(spots["A1"], spots["A2"]) > 8
    assert {"A1-A2 $x$", "B1 $x$", "Clear", "Woods", "Hill", "Improved position"} <= set(spots)
    assert not {"City", "Water", "Road", "Objective", "Wreck", "Barrage", "Path of A"} & set(spots)
