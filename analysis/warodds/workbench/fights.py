"""A fight between two lists, as the inputs that the command line would be given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from warodds.balance import Lists, Why, lists, why
from warodds.balance.explaining.mirrors import random_armies
from warodds.battles.pooling import ScenariosInput
from warodds.engine.workers import Progress
from warodds.publish.replay.board import Board, board_of
from warodds.publish.replay.steps import Step, steps_of
from warodds.questions.inputs import Input
from warodds.questions.narration import Narration
from warodds.questions.pooling import JOINED_BY
from warodds.workbench.bench import Subject
from warodds.workspace.sources import scenario_files

Counts = Mapping[str, int]

SAMPLING = ("effort", "trials", "seed", "workers")


@dataclass(frozen=True)
class Match:
    """With no `scenario`, it is fought in those that the prices rest on."""

    a: Counts
    b: Counts
    scenario: str = ""

    @property
    def key(self) -> tuple[Any, ...]:
        return frozenset(self.a.items()), frozenset(self.b.items()), self.scenario


class Replay(NamedTuple):
    narration: Narration
    steps: Sequence[Step]
    board: Board | None


def scenario_choices(declared: Input[Any], keywords: Mapping[str, Any]) -> list[str]:
    """The game's own, and any files that the command line gave. The page can name no other file."""
    one = declared.one if isinstance(declared, ScenariosInput) else declared
    files = [file for given in keywords.get("scenario") or () for file in scenario_files(given)]
    own = list(getattr(one, "names", None) or getattr(one, "members", ()))
    return own + files * (declared.name == "scenario")


def battle_inputs(subject: Subject, match: Match) -> dict[str, object]:
    """With the rulings, tactics and skill that the prices have."""
    keywords, declared = subject.keywords, subject.game.battle.inputs.declared
    inputs = {"roster": subject.roster, "a": dict(match.a), "b": dict(match.b)}
    inputs |= {name: keywords[name] for name in subject.game.battle_rules.settings if name in keywords}
    for name in (each for each in ("tactics", "skill") if each in keywords and f"a_{each}" in declared):
        inputs |= {f"{side}_{name}": keywords[name] for side in "ab"}
    return inputs | ({"scenario": scenario} if (scenario := match.scenario or given_scenarios(subject)) else {})


def given_scenarios(subject: Subject) -> str:
    """Those of the settings, as one pool."""
    every = scenario_choices(subject.game.battle.inputs.declared["scenario"], {})
    named = (
        each for given in subject.keywords.get("scenario") or () for each in scenario_files(given) or given.split(",")
    )
    return JOINED_BY.join(part for name in named for part in (every if name.strip().lower() == "all" else [name]))


def explained(subject: Subject, match: Match, progress: Progress) -> Why:
    """`--trials` is for prices, where it counts the fights of one unit."""
    sampling = {name: subject.keywords.get(name) for name in SAMPLING if name != "trials"}
    inputs: dict[str, Any] = battle_inputs(subject, match)
    return why(subject.game, progress=progress, **sampling, **inputs)


def replayed(subject: Subject, match: Match, trial: int) -> Replay:
    inputs: dict[str, Any] = battle_inputs(subject, match)
    battle = subject.game.battle
    narration = battle.explain(seed=subject.keywords["seed"], trial=trial, **inputs)
    ground, steps = subject.game.views.tabletops.get(battle.name), steps_of(narration)
    return Replay(narration, steps, board_of(narration, steps, ground(narration.situation.values) if ground else None))


def best_replies(subject: Subject, team: Counts, scenario: str, progress: Progress) -> Lists:
    keywords: dict[str, Any] = {name: value for name, value in subject.keywords.items() if name != "tolerance"}
    keywords |= {"scenario": [scenario]} if scenario else {}
    return lists(subject.roster, against=team, progress=progress, **keywords)


def legal_lists(subject: Subject, seed: int) -> list[Counts]:
    """Some at random, of the size that prices are fought at."""
    options = subject.draft.options
    scenarios = list(options.setup.scenario_named.values())
    teams = random_armies(subject.game, subject.roster, scenarios, options.budget, seed)
    return [{unit.name: count for unit, count in team.entries} for team in teams]
