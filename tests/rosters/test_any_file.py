"""Any valid roster survives every way of saving it, and any bytes give a roster or a clear error."""

import re
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saving import BRUTE, HEADER, TROOPER, as_ods, as_text, as_xlsx, rows_of, unzipped, zipped
from support import AWKWARD_NAMES, REFERENCE, ROOT
from warodds import RosterError, ScenarioError, read_roster
from warodds import urban_war as uw

COUNTER_HEADER = ["name", "side", "kind", "points", "move", "morale", "armour", "save"]
COUNTER_HEADER += [f"{attack}_{value}" for attack in ("ap", "he") for value in ("range", "firepower", "to_hit")]
COUNTER_HEADER += [f"reduced_{attack}_{value}" for attack in ("ap", "he") for value in ("firepower", "to_hit")]
COUNTER_HEADER += ["assault_firepower", "assault_to_hit", "assault_augmented"]
COUNTER_HEADER += ["reduced_assault_firepower", "reduced_assault_to_hit", "recon"]

LETTERS = {"cp1252": ["Niccolò", "Unità"], "cp1250": ["Żołnierz", "Łucznik"]}
stat, points = st.integers(1, 10), st.none() | st.integers(1, 5000) | st.integers(1, 9999).map(lambda n: n / 4)


def is_not_escaped(name):
    return not re.match("'+ ?[=+@-]", name)


def names(encoding):
    words = st.text("abcXYZ019,;|\"'=+@$%&<>#", min_size=1, max_size=6)
    if encoding not in LETTERS:
        words |= st.sampled_from([*AWKWARD_NAMES, "武士", "NA", "007"])
    return st.lists(words, min_size=1, max_size=3).map(" ".join).filter(is_not_escaped)


@st.composite
def profiles(draw):
    weapon = [draw(st.integers(1, 48)), draw(stat), draw(st.integers(1, 8)), draw(st.sampled_from([None, 1.5, 3]))]
    stats = [
        *(draw(stat) for _ in range(6)),
        *(draw(st.integers(*ends)) for ends in ((1, 6), (1, 20), (0, 5), (-5, 10))),
    ]
    return [draw(points), *stats, *draw(st.sampled_from([weapon, [None] * 4])), draw(st.sampled_from(["yes", "no"]))]


@st.composite
def counters(draw):
    kind, dice, number = (
        draw(st.sampled_from(["soft", "hard", "aa", "aircraft", "mission"])),
        st.integers(1, 12),
        st.integers(2, 6),
    )
    no_assault, yes_no = [None, None, "no"] * 2, st.sampled_from(["yes", "no"])
    if kind == "mission":
        return [kind, draw(points), *[None] * 8, draw(dice), draw(number), *[None] * 4, *no_assault]
    armour = [None, None] if kind == "soft" else [draw(st.integers(1, 8)), draw(number)]
    attacks = [draw(part) for part in (st.integers(1, 30), dice, number) * 2 + (dice, number) * 2]
    attacks += no_assault if kind == "aircraft" else [draw(part) for part in (dice, number, yes_no) * 2]
    return [kind, draw(points), draw(st.integers(0, 20)), draw(st.none() | st.integers(2, 12)), *armour, *attacks]


@st.composite
def rosters(draw, encoding="utf-8"):
    header, stats = draw(st.sampled_from([(HEADER, profiles()), (COUNTER_HEADER, counters())]))
    called = draw(st.lists(names(encoding), min_size=1, max_size=5, unique_by=str.casefold)) + LETTERS.get(encoding, [])
    return header, [[name, draw(st.none() | names(encoding)), *draw(stats)] for name in called]


@st.composite
def laid_out(draw, header, units):
    order, indent = draw(st.permutations(range(len(header)))), [None] * draw(st.integers(0, 2))
    case = draw(st.sampled_from([str.lower, str.upper, str.title]))
    rows = [[*indent, *(row[index] for index in order)] for row in [list(map(case, header)), *units]]
    return [*draw(st.sampled_from([[], [["My army, v2; draft"], []]])), *rows]


def through_a_file(content, suffix, then=lambda roster, folder: roster, encoding=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"own.{suffix}"
        path.write_bytes(content)
        return then(read_roster(path, encoding=encoding), Path(folder))


def assert_survives(content, suffix, units, targets, encoding=None):
    """It reads as those units, and again after one cell is changed and it is written in each format."""

    def written(roster, folder):
        assert rows_of(roster) == units
        for target in targets:
            roster.save(folder / f"new.{target}", {units[0][0]: {"points": 12.5}})
            after = read_roster(folder / f"new.{target}", encoding=encoding)
            assert [unit.columns() for unit in after] == [
                roster.units[0].columns() | {"points": 12.5},
                *(unit.columns() for unit in roster.units[1:]),
            ]

    through_a_file(content, suffix, written, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1250"])
@settings(max_examples=20)  # each encoding has its own
@given(st.data(), st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(".,"))
def test_any_roster_survives_as_text(encoding, data, separator, line_end, decimal):
    header, units = data.draw(rosters(encoding))
    content = as_text(data.draw(laid_out(header, units)), separator, line_end, encoding, decimal)
    assert_survives(content, "csv", units, ["csv", "tsv", "xlsx"], encoding if encoding in LETTERS else None)


@pytest.mark.parametrize(("save", "suffix"), [(as_xlsx, "xlsx"), (as_ods, "ods")])
@given(st.data())
def test_any_roster_survives_in_a_workbook(save, suffix, data):
    header, units = data.draw(rosters())
    assert_survives(
        save({"Notes": [["hello"]], "Units": data.draw(laid_out(header, units))}), suffix, units, ["xlsx", "csv"]
    )


@given(rosters())
def test_any_roster_survives_as_a_dataframe(roster):
    header, units = roster
    assert rows_of(read_roster(pd.DataFrame(units, columns=header))) == units


SAMPLES = [path.read_bytes() for path in sorted((REFERENCE / "as-saved").iterdir())]
WORKBOOKS = [unzipped(save({"S": [HEADER, TROOPER, BRUTE]})) for save in (as_xlsx, as_ods)]


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        patch = draw(st.binary(max_size=4) | st.text("0123456789\"',;.+-e=<>/\n", max_size=6).map(str.encode))
        content = content[:start] + patch + content[start + draw(st.integers(0, 8)) :]
    return content


@st.composite
def damaged_inside(draw):
    parts = draw(st.sampled_from(WORKBOOKS))
    name = draw(st.sampled_from(sorted(parts)))
    return zipped(parts | {name: draw(damaged(parts[name]))})


@pytest.mark.slow
@settings(max_examples=750)
@given(st.binary(max_size=200) | st.sampled_from(SAMPLES).flatmap(damaged) | damaged_inside())
def test_any_bytes_give_a_roster_or_a_clear_error(content):
    try:
        roster = through_a_file(content, "csv")
    except RosterError as error:
        assert all("own.csv" in problem.file and problem.remedy.endswith((".", "?")) for problem in error.problems)  # noqa: PT017
    else:
        assert all(unit.name and 1 <= unit.sh <= 10 for unit in roster)


@settings(max_examples=400)
@given(damaged((ROOT / "data" / "scenarios" / "skirmish" / "square.toml").read_bytes()))
def test_any_bytes_give_a_scenario_or_a_clear_error(content):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "own.toml").write_bytes(content)
        try:
            scenario = uw.skirmish.inputs.scenario.read(Path(folder) / "own.toml")
        except ScenarioError as error:
            assert all(problem.remedy for problem in error.problems)  # noqa: PT017
        else:
            assert 1 <= scenario.victory.turn_limit <= 100
