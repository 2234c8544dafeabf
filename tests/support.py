"""What several test modules share."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import assume
from hypothesis import strategies as st
from scipy.stats import binom

from warodds import ForbiddenError
from warodds.game import bundled_games
from warodds.questions.inputs import Choice, Number, YesNo

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
EXAMPLES = ROOT / "docs" / "examples"
WARODDS = [sys.executable, "-m", "warodds"]

WORKED_CASES = json.loads((REFERENCE / "worked-cases.json").read_text())
EVERY_QUESTION = {question.name: question for game in bundled_games() for question in game.questions}
QUESTIONS = {case["question"]: EVERY_QUESTION[case["question"]] for case in WORKED_CASES}

# Each comparison with an exact answer fails by chance this often. The suite makes about 10^4 of them.
FALSE_ALARM = 1e-8

URBAN_WAR_HEADER = "name,as,sh,st,t,w,cd,sz,mv,cal,fs,range,dam,shots"
AWKWARD_NAMES = ["<b>A&B</b>", "=1+1", "$x_1$", "50% {off}|", "Żołnierz", "[red]NA", "Smith, J."]


def program(*names):
    """The first of these on PATH. Without one the test skips, except in .ci/run."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("WARODDS_REQUIRE_PROGRAMS") else pytest.skip)(f"{names[0]} is not on PATH")
    return found


def cases_of(name):
    return [case for case in WORKED_CASES if case["question"] == name]


def plausible(count, trials, chance):
    """Whether `count` is within the exact binomial bounds for `chance`. An impossible outcome allows none."""
    chance = float(chance)
    return min(binom.cdf(count, trials, chance), binom.sf(count - 1, trials, chance)) > FALSE_ALARM / 2


def write_roster(path, names, profile="3,4,4,4,1,6,2,4,0,0,24,4,1"):
    path.write_text("\n".join([URBAN_WAR_HEADER, *(f'"{name}",{profile}' for name in names)]), encoding="utf-8")
    return path


def _legal_assault(inputs):
    """Few are legal by chance."""
    legal = {"a_stack": inputs["a_stack"].replace("-disrupted", "").replace("disrupted", "full")}
    overrun = {
        "a_hard": True,
        "b_hard": False,
        "b_stack": inputs["b_stack"].replace("aa", "reduced"),
        "terrain": "clear",
    }
    return legal | (overrun if inputs["overrun"] else {})


@st.composite
def situations(draw, name, **fixed):
    """Any allowed inputs of a question, with its slowest ones kept small."""
    question, inputs = QUESTIONS[name], {}
    for key, declared in question.inputs.declared.items():
        if isinstance(declared, Number):
            highest = {"a_w": 3, "b_w": 3, "turns": 4, "wounds_taken": 1}.get(key, declared.highest)
            inputs[key] = draw(st.integers(declared.lowest, highest))
        elif isinstance(declared, Choice | YesNo) or key.endswith("stack"):
            inputs[key] = declared.plain(draw(st.sampled_from(list(declared.every()))))
    inputs |= _legal_assault(inputs) if name == "assault" else {}
    inputs |= ({"portal_range": 12} if name == "reach" else {}) | fixed
    try:
        question.situation(question.inputs(question._single(inputs).fixed))
    except ForbiddenError:
        assume(False)
    return inputs
