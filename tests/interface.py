"""All that a program may rely on, read off the installed warodds from outside.

Each function gives lists of facts by subject. Run as a script at a release, it prints that release's `interface.json`.
"""

import builtins
import contextlib
import inspect
import io
import json
import re
import tempfile
import warnings
from importlib import import_module
from pathlib import Path

import pandas as pd

import warodds
from warodds.cli.main import main

ROOT = Path(__file__).parent.parent
MODULES = ["warodds", *(f"warodds.{name}" for name in ("urban_war", "nations_at_war", "rules", "balance", "plot"))]
NEEDS = " needs"
"""A subject that ends so lists what a caller must supply or avoid, which may shrink but never grow."""

STUDY = "--scenario meeting --tactics stand --trials 200 --seed 1"
COMMANDS = [
    "list",
    "roster urban-war-sample",
    "roster white-star-rising",
    "odds uw hit --sh 4,5 --overwatch all --moved all",
    "odds naw barrage --mission 4-4 --simulate --trials 100 --seed 1 --given arrived",
    "odds naw firefight --a Tiger --b M10 --a-tactics stand --b-tactics stand --simulate --trials 100 --seed 1",
    "explain uw shot --sh 5 --dam 4 --t 4 --rolls 7,3,9,2",
    "explain naw firefight --a Tiger --b M10 --a-tactics stand --b-tactics stand --seed 1",
    f"balance tanks.csv --stat-values {STUDY}",
    "balance squad.csv --scenario close --tactics rush --trials 200 --seed 1",
    f"check tanks.csv {STUDY}",
    f"rebalance tanks.csv -o new.csv --force {STUDY}",
    f"tune tanks.csv --unit Tiger --points 90 --lock save,move,ap_range,ap_to_hit {STUDY}",
    f"diff tanks.csv --turn-limit 40,3 {STUDY}",
]
KEYED_BY_DATA = ("doctrines", "stats", "tactics[].a", "tactics[].b")


def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
        assert main(line.split()) in (0, 1), err.getvalue()
    return out.getvalue()


def signature_facts(subject, function):
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # an exception that keeps its built-in constructor
        return {}
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    facts = [f"{each.name}=" for each in named if each.kind != each.POSITIONAL_ONLY]
    facts += [f"{place}: {each.name}" for place, each in enumerate(named) if each.kind != each.KEYWORD_ONLY]
    facts += [f"{each.name}={each.default!r}" for each in named if isinstance(each.default, int | str)]
    return {f"{subject}()": facts, f"{subject}(){NEEDS}": [each.name for each in named if each.default is each.empty]}


def names():
    facts = {}
    for module in map(import_module, MODULES):
        facts[module.__name__] = [name for name in module.__all__ if hasattr(module, name)]
        for name in facts[module.__name__]:
            value, subject = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value) and issubclass(value, Exception):
                public = (each.__name__ for each in value.__mro__)
                facts[subject] = [each for each in public if each in warodds.__all__ or hasattr(builtins, each)]
            elif isinstance(value, warodds.rules.Question):
                facts |= question_facts(subject, value)
            elif callable(value) and not (module.__name__ == "warodds.balance" and inspect.isclass(value)):
                facts |= signature_facts(subject, value)  # results are made by the tools alone
    return facts | {f"avoiding these names is all that an input{NEEDS}": names_refused()}


def question_facts(subject, question):
    inputs, outcomes = [], []
    for name, each in question.inputs.declared.items():
        inputs += [name, *each.aliases, *(f"{name} {choice}" for choice in getattr(each, "members", ()))]
        inputs += [f"{name}={each.plain(each.default)}"] if each.default is not None else []
    for each in question.outcomes:
        outcomes += [each.name, *(f"{each.name} {value}" for value in getattr(each, "members", ()))]
    required = [name for name, each in question.inputs.declared.items() if each.required]
    return {f"{subject} inputs": inputs, f"{subject} outcomes": outcomes, f"{subject}{NEEDS}": required}


def ranges():
    """The ends of each number's range, which may widen."""
    questions = [getattr(game, name) for game in (warodds.urban_war, warodds.nations_at_war) for name in game.__all__]
    return {
        f"{question.game} {question.name} {name}": [each.lowest, each.highest]
        for question in questions
        if isinstance(question, warodds.rules.Question)
        for name, each in question.inputs.declared.items()
        if hasattr(each, "lowest")
    }


def names_refused():
    """Those that are reserved, and any that Python itself would take for something else."""
    from warodds.questions.question import RESERVED_NAMES

    question, plot = warodds.rules.Question, warodds.plot
    takers = [question.exact, question.simulate, question.sweep, question.explain]
    takers += [plot.heatmap, plot.lines, plot.bars, plot.distribution]
    parameters = (each for taker in takers for each in inspect.signature(taker).parameters.values())
    keywords = {each.name for each in parameters if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)}
    return sorted(RESERVED_NAMES | keywords | {name for name in dir(warodds.rules.Inputs) if name[0] != "_"})


def flags(line=""):
    """Each command's flags and commands, from its help."""
    text = printed(f"{line} --help")
    commands = re.findall(r"^  ([a-z][\w-]*)(?:  |$)", text.partition("\nCommands:\n")[2], re.MULTILINE)
    spellings = re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)(?: \[([a-z\d|]+)\])?", text, re.MULTILINE)
    own = [flag for each, _ in spellings for flag in each.split(", ")]
    own += [f"{each} {choice}" for each, choices in spellings if choices for choice in choices.split("|")]
    facts = {f"warodds {line}".strip(): own + commands}
    for command in commands:
        facts |= flags(f"{line} {command}".strip())
    return facts


def keys_in(value, path=""):
    if isinstance(value, dict) and not path.endswith(KEYED_BY_DATA):
        for key, member in value.items():
            yield f"{path}.{key}".lstrip(".")
            yield from keys_in(member, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        yield from (key for member in value for key in keys_in(member, f"{path}[]"))
        yield from [f"{path}[] is empty"] if not value else []


@contextlib.contextmanager
def small_rosters():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for file, roster, points in (
            ("tanks.csv", "white-star-rising", {"M16": 30, "US Infantry": 35, "Panzer IV": 130, "Tiger": 120}),
            ("squad.csv", "urban-war-sample", {"Militia": 12, "Trooper": 20, "Sergeant": 45}),
        ):
            units = warodds.read_roster(roster).to_frame().set_index("name").loc[list(points)]
            units.assign(points=list(points.values())).to_csv(file)
        yield


def outputs(commands=COMMANDS):
    """The keys of each command's JSON, and the columns of its CSV."""
    facts = {}
    with small_rosters():
        for line in commands:
            facts[f"JSON of {line}"] = sorted(set(keys_in(json.loads(printed(f"{line} --format json")))))
            if not line.startswith(("balance tanks", "tune")):  # the slowest, whose tables `members` covers
                facts[f"CSV of {line}"] = printed(f"{line} --format csv").partition("\n")[0].split(",")
    return facts


def members():
    """Each result's members, their arguments, and the columns of its frames."""
    uw, tools, study = warodds.urban_war, warodds.balance, {"scenario": "meeting", "tactics": "stand", "trials": 200}
    with small_rosters():
        try:
            warodds.read_roster(pd.DataFrame({"name": ["Odd"], "as": [11], "sh": [1], "st": [1], "t": [1], "w": [1]}))
        except warodds.RosterError as error:
            problem = error.problems[0]
        results = {
            "a question": uw.hit,
            "exact odds": uw.hit.exact(sh=5),
            "simulated odds": uw.hit.simulate(sh=5, trials=100, seed=1),
            "a narration": (told := uw.hit.explain(sh=5, rolls=[7])),
            "a roll": told.rolls[0],
            "a roster": warodds.read_roster("tanks.csv"),
            "a counter": warodds.read_roster("tanks.csv")["Tiger"],
            "a profile": warodds.read_roster("squad.csv")["Trooper"],
            "a problem": problem,
            "balance": (found := tools.balance("tanks.csv", seed=1, **study)),
            "a basis": found.basis,
            "price": tools.price("tanks.csv", seed=1, **study),
            "rebalance": tools.rebalance("tanks.csv", seed=1, **study),
            "tune": tools.tune("tanks.csv", "Tiger", tolerance=0.99, seed=1, **study),
            "diff": tools.diff("tanks.csv", seed=1, **study),
        }
    frames = {"a sweep": uw.hit.sweep(sh=[4, 5], trials=100, seed=1), "exact frame": results["exact odds"].to_frame()}
    facts = {}
    for subject, result in results.items():
        found = {name: getattr(result, name) for name in dir(result) if name[0] != "_"}
        facts[subject] = list(found)
        for name, member in found.items():
            facts |= signature_facts(f"{subject}.{name}", member) if inspect.ismethod(member) else {}
            frames |= {f"{subject}.{name}": member} if isinstance(member, pd.DataFrame) else {}
    return facts | {f"{subject} columns": [*each.columns, *each.attrs] for subject, each in frames.items()}


def documented(facts):
    """A member is public if the manual names it, or if it is a field of a result."""
    manual = " ".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]*`", manual, re.DOTALL))))
    whole = ("balance", "a basis", "price", "rebalance", "tune", "diff", "a problem", "a roll")
    internal = {"answer", "check", "column", "columns", "count", "derive", "given", "index", "rows", "spellings"}

    def is_public(subject, name):
        known = name in words or subject in whole
        return known and (name not in internal or (name == "given" and subject.endswith("odds")))

    kept = {}
    for subject, listed in facts.items():
        owner, _, member = subject.partition("(")[0].partition(".")
        if subject.endswith("columns") or (member and is_public(owner, member)):
            kept[subject] = listed
        elif not member:
            kept[subject] = [name for name in listed if is_public(subject, name)]
    return kept


def broken(frozen, now):
    """The facts of a release that no longer hold. A table that happens to be empty cannot show its keys."""
    faults = []
    for subject, facts in frozen.items():
        present = set(now.get(subject, ()))
        if subject.endswith(NEEDS):
            faults += [f"{subject} {fact} as well" for fact in sorted(present - set(facts))]
            continue
        empty = tuple(fact.removesuffix(" is empty") for fact in present if fact.endswith(" is empty"))
        lost = (fact for fact in facts if fact not in present and not fact.endswith(" is empty"))
        faults += [f"{subject} has lost {fact}" for fact in lost if not fact.startswith(empty)]
    return faults


if __name__ == "__main__":
    parts = {"names": names(), "ranges": ranges(), "flags": flags(), "outputs": outputs()}
    lines = (
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in facts.items())
        + "\n}"
        for part, facts in (parts | {"members": documented(members())}).items()
    )
    print("{\n" + ",\n".join(lines) + "\n}")
