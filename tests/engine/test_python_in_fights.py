"""A designer's fight means what it means in Python. Expected values come by hand, or from ordinary objects."""

import itertools
import os
import re
import runpy
import subprocess
import sys
import textwrap
import warnings
from fractions import Fraction
from types import SimpleNamespace

import numba
import pandas as pd
import pytest

from support import plausible
from warodds import RuleError, RuleWarning
from warodds import nations_at_war as naw
from warodds.rules import replaces

PRELUDE = """
import math
from typing import Annotated, NamedTuple
from warodds.rules import *

class Traits(NamedTuple):
    sharp: bool = False

class Fighter(Unit):
    case = Number("which code is played", 0, 99)
    power = Number("power", 1, 9)
    traits = Keywords("traits", Traits)

class Model(Record):
    unit: Fighter
    hurt: int
    down: bool

class Side(Record):
    count: int
    left: int
    models: Annotated[list[Model], 40]
    marks: Annotated[list[int], 3]

class Field(Record):
    a: Side
    b: Side

LOG, TALLY, SPARE, POWERS_AT_FIRST = [], 0, Model(), (3, 4)

def deploy(dice, field):
    for model, power in zip(field.a.models, POWERS_AT_FIRST):
        model.unit = model.unit._replace(power=power)

def turn(dice, field):
    side = field.a
    side.left = CASES[side.models[0].unit.case](dice, side, side.models[0], side.models[1])

def with_traits(model):
    return model.unit.traits, model.hurt

def looping(number):
    return number and looping(number - 1)  # here, in looping

game = Game("cases", Fighter, battle=Battle(Field, deploy, turn, turn_limit=1))
"""
RARELY = "if roll_total(dice, 'luck', 4, 6) < 24:\n    return 0\n"
POWERS = "3 * side.models[0].unit.power + side.models[1].unit.power"

# The first model's power is 3, and the second's is 4. Ordinary objects give the answers to these.
SHARING = {
    "a swap": f"side.models[0], side.models[1] = side.models[1], side.models[0]\nreturn {POWERS}",
    "a swap through a name": f"side.models[0] = second\nside.models[1] = first\nreturn {POWERS}",
    "a swap of units": f"first.unit, second.unit = second.unit, first.unit\nreturn {POWERS}",
    "a unit that is held": "held = first.unit\nfirst.unit = second.unit\nreturn held.power",
    "a model that is held": "side.models[0] = second\nreturn first.unit.power",
    "one model in two places": "side.models[0] = second\nsecond.hurt += 5\nreturn side.models[0].hurt",
    "a slice": "part = side.marks[:2]\nside.marks[0] = 7\npart[1] = 2\nreturn part[0] + side.marks[1] + 1",
    "sorting": f"side.models.sort(key=lambda model: -model.unit.power)\nreturn {POWERS}",
    "an index from the end": "side.marks[2] = 6\nreturn side.marks[first.unit.power - second.unit.power]",
}
PLAIN_PYTHON = ("a slice", "sorting")
ANSWERS = {
    "a negative power": (f"{RARELY}return int(2 ** (first.unit.power - second.unit.power) >= 0.5)", 1),
    "a number past 64 bits": (f"{RARELY}return int(first.unit.power ** 40 > 0)  # here", 1),
    "a global list": (f"{RARELY}LOG.append(1)  # here\nreturn len(LOG)", 1),
    "a global name": (f"global TALLY\n{RARELY}TALLY += 1  # here\nreturn TALLY", 1),
    "a global record": (f"{RARELY}SPARE.hurt += 1  # here\nreturn SPARE.hurt", 1),
    "keywords in a tuple": (f"{RARELY}return 1 + with_traits(second)[0].sharp", 2),
    "a comprehension": (f"{RARELY}x = 1\nreturn len([x for _ in range(2)])  # here", 2),
    "recursion": (f"{RARELY}return 1 + looping(2)", 1),
}
REASONS = {
    "a number past 64 bits": "makes a number that is too large",
    "a global list": "uses .append of a list",
    "a global name": "changes a global",
    "a global record": "uses .hurt of a Model",
    "a comprehension": "makes a list, set or dictionary item by item",
    "recursion": "calls looping from within itself",
}
FAULTS = {
    "UnboundLocalError": f"{RARELY}if first.hurt:\n    ratio = 2\nreturn int(ratio >= 0.5)  # here",
    "ValueError": f"{RARELY}return int(math.sqrt(first.unit.power - second.unit.power) > 0)  # here",
    "ZeroDivisionError": f"{RARELY}return int(1.5 / first.hurt > 0)  # here",
    "IndexError": f"{RARELY}return side.marks[-second.unit.power]  # here",
    "OverflowError": f"{RARELY}first.hurt = second.unit.power**40  # here\nreturn 1",
    "neither True nor False": f"{RARELY}first.down = second.unit.power  # here\nreturn 1",
    "1.5 is a float": f"{RARELY}first.unit = first.unit._replace(power=first.unit.power / 2)  # here\nreturn 1",
    "nothing can be added or removed": f"{RARELY}side.models.pop(0)  # here\nreturn 1",
    "may never end": f"{RARELY}while first.hurt == 0:  # here\n    second.hurt += 1\nreturn 1",
}
TRYING = {"try": "x = 1\ntry:  # here\n    return x // first.hurt\nexcept ZeroDivisionError:\n    return 3"}
BODIES = SHARING | {name: body for name, (body, _) in ANSWERS.items()} | FAULTS | TRYING


def function(name):
    body = BODIES[name].replace("# here", f"# here, in {name}")
    return f"def case_{list(BODIES).index(name)}(dice, side, first, second):\n{textwrap.indent(body, '    ')}\n"


SOURCE = "\n".join([PRELUDE, *map(function, BODIES), f"CASES = {', '.join(f'case_{n}' for n in range(len(BODIES)))}"])


def place(name):
    (number,) = (n for n, line in enumerate(SOURCE.splitlines(), 1) if line.endswith(f"# here, in {name}"))
    return f"cases.py, line {number}"


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    (path := tmp_path_factory.mktemp("rules") / "cases.py").write_text(SOURCE)
    return runpy.run_path(str(path))


def fought(game, name, trials):
    units = {"name": ["One"], "case": list(BODIES).index(name), "power": 4, "traits": "sharp"}
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", RuleWarning)
        run = game.battle.simulate(roster=pd.DataFrame(units), a="40 One", b="One", trials=trials, seed=1)
    return run, {str(each.message) for each in notes}


@pytest.mark.parametrize("in_python", [False, True])
@pytest.mark.parametrize("name", SHARING)
def test_records_are_shared_as_ordinary_objects_are(cases, name, in_python, monkeypatch):
    models = [SimpleNamespace(unit=SimpleNamespace(power=power), hurt=0) for power in (3, 4, 4)]
    expected = cases["CASES"][list(BODIES).index(name)](
        None, SimpleNamespace(models=models, marks=[0] * 3), *models[:2]
    )
    monkeypatch.setattr(numba.config, "DISABLE_JIT", in_python)
    run, notes = fought(cases["game"], name, 20)
    assert run.probability("a_left", expected) == 1
    assert bool(notes) == (name in PLAIN_PYTHON and not in_python)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_rare_branch_gives_pythons_answer_and_a_note_names_what_did_not_compile(cases, name):
    run, notes = fought(cases["game"], name, 100_000)
    found = round(run.probability("a_left", ANSWERS[name][1]) * run.trials)
    assert plausible(found, run.trials, Fraction(1, 1296))
    assert round(run.probability("a_left", 0) * run.trials) == run.trials - found
    assert len(notes) == (name in REASONS)
    assert all(f"{place('looping' if name == 'recursion' else name)} {REASONS[name]}" in note for note in notes)


@pytest.mark.parametrize("name", FAULTS)
def test_a_rare_fault_is_an_error_at_its_own_line(cases, name):
    with pytest.raises(RuleError, match=f"{place(name)}\\b.*{name}"):
        fought(cases["game"], name, 100_000)


def test_a_try_statement_is_named(cases):
    run, (note,) = fought(cases["game"], "try", 5)
    assert run.probability("a_left", 3) == 1
    assert f"{place('try')} has a try or with statement" in note


def test_a_note_follows_lines_that_an_edit_has_moved(tmp_path):
    (path := tmp_path / "cases.py").write_text("\n" * 500 + SOURCE)
    (note,) = fought(runpy.run_path(str(path))["game"], "a global name", 20_000)[1]
    assert f"line {500 + int(place('a global name').split()[-1])} changes a global" in note


SMALL = PRELUDE.replace("    down: bool\n", "\n    def worth(self):\n        return TABLE['worth'] + 1\n")


def test_an_edit_to_a_method_or_to_what_it_reads_is_played():
    for source, worth in ((SMALL, 2), (SMALL.replace("+ 1", "+ 5"), 6), (SMALL.replace("'worth'", "'other'"), 4)):
        names = {"__name__": "edited", "TABLE": {"worth": 1, "other": 3}}
        exec(source + "CASES = [lambda dice, side, first, second: first.worth()]", names)
        assert fought(names["game"], "a swap", 5)[0].probability("a_left", worth) == 1


def test_an_iterator_that_would_outlast_a_trial_is_refused():
    names = {"__name__": "counting", "TURNS": itertools.count()}
    exec(PRELUDE + "CASES = [lambda dice, side, first, second: next(TURNS) % 2]", names)
    with pytest.raises(RuleError, match="each trial would go on from where the last one left it"):
        fought(names["game"], "a swap", 5)


def test_the_last_model_may_step_into_a_gap():
    """An Ogre of three wounds and three Grunts meet five Grunts. Copying field by field must come to the same."""
    source = PRELUDE + textwrap.dedent("""
        def suffer(side, hits):
            for _ in range(hits):
                if side.left > 0:
                    gap, last = side.models[0], side.models[side.left - 1]
                    gap.hurt += 1
                    if gap.hurt >= gap.unit.power:
                        side.left -= 1
                        if gap.unit.case:
                            side.models[0] = last
                        else:
                            gap.unit, gap.hurt = last.unit, last.hurt

        def volleys(dice, field):
            on_b, on_a = successes(dice, "hit", field.a.left, 6, 4), successes(dice, "hit", field.b.left, 6, 4)
            suffer(field.a, on_a)
            suffer(field.b, on_b)

        game = Game("gap", Fighter, battle=Battle(Field, lambda dice, field: None, volleys))
    """)
    exec(source, names := {"__name__": "gap"})

    def joint(case):
        roster = pd.DataFrame({"name": ["Grunt", "Ogre"], "case": case, "power": [1, 3]})
        return names["game"].battle.simulate(roster=roster, a="Ogre + 3 Grunt", b="5 Grunt", trials=5000, seed=1).joint

    assert joint(1) == joint(0)


@pytest.mark.slow
def test_a_house_rule_in_a_bundled_fight_means_what_it_means_in_python(monkeypatch):
    @replaces("naw", "hit_need")
    def by_the_band(to_hit, band, moving):
        return to_hit - (band is naw.steps.Band.NORMAL and 2 ** (to_hit - 9) > 0) + (band.name == "EXTENDED")

    @replaces("naw", "net_hits")
    def now_and_then(dice, hits, defence_dice, need, improved):
        left = naw.steps.net_hits(dice, hits, defence_dice, need, improved)
        return left + (7 ** (hits * 12) % 5 if hits > 1 else 0)

    game = naw.game.with_rules(by_the_band, now_and_then)
    with pytest.warns(
        RuleWarning, match=r"test_python_in_fights.py, line \d+ makes a number that is too large"
    ) as notes:
        compiled = game.fire_plan.simulate(trials=300, seed=1, workers=1).joint
    assert len({re.sub(r".*line", "", str(each.message)) for each in notes}) == 1
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    assert compiled == game.fire_plan.simulate(trials=300, seed=1).joint
    assert compiled != naw.fire_plan.simulate(trials=300, seed=1).joint


def test_another_process_finds_the_kernel_in_the_cache(tmp_path):
    (path := tmp_path / "cases.py").write_text(SOURCE)
    (tmp_path / "units.csv").write_text("name,case,power\nOne,0,3\n")
    arguments = [
        "odds",
        "cases",
        "battle",
        "--rules",
        path,
        "--roster",
        tmp_path / "units.csv",
        "--a",
        "40 One",
        "--b",
        "One",
    ]
    for order_of_sets in "12":
        settings = os.environ | {"WARODDS_CACHE": str(tmp_path / "kernels"), "PYTHONHASHSEED": order_of_sets}
        subprocess.run([sys.executable, "-m", "warodds", *arguments], env=settings, check=True, capture_output=True)
        assert len(list((tmp_path / "kernels").iterdir())) == 1
