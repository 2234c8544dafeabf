"""Titles and footers, all built from the inputs and rulings in force."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from warodds.errors import some_of
from warodds.game import game_title
from warodds.language import all_of, any_of, counted, phrase, say, term
from warodds.publish.players import PLAYERS, checks_line
from warodds.publish.words import outcome_name, outcome_value_text, settings_text
from warodds.questions.inputs import Input, Inputs, Plain
from warodds.questions.measures import Condition, Mean, Measure
from warodds.questions.narration import Narration
from warodds.questions.outcomes import Event
from warodds.questions.question import Question
from warodds.questions.results import Odds
from warodds.questions.situation import Situation, Tactics, shared_roster
from warodds.questions.sweeps import Sweep
from warodds.rosters.army import points_text

RELATIONS = {
    "=": phrase("Chance that {outcome} is {value}"),
    ">=": phrase("Chance that {outcome} is at least {value}"),
    "<=": phrase("Chance that {outcome} is at most {value}"),
    ">": phrase("Chance that {outcome} is above {value}"),
    "<": phrase("Chance that {outcome} is below {value}"),
}


def measure_title(question: Question, measure: Measure) -> str:
    outcome = measure.outcome
    for headline in (question.headline, *question.also_stated):
        if headline.title and measure == question.measure(headline.measure):
            return say(headline.title)
    if isinstance(measure, Mean):
        return say("Average {count}", count=say(outcome.meaning).removeprefix("the "))
    if isinstance(outcome, Event) and (measure.relation, measure.codes) == ("=", (1,)):
        return say("Chance that {event}", event=say(outcome.meaning))
    return say(RELATIONS[measure.relation], outcome=outcome_name(outcome), value=any_of(_values(measure)))


def _values(condition: Condition) -> list[str]:
    outcome = condition.outcome
    return [str(code) if outcome.numeric else outcome_value_text(outcome, code) for code in condition.codes]


def with_conditions(title: str, conditions: Sequence[Condition]) -> str:
    known = [f"{outcome_name(each.outcome)}{each.relation}{','.join(_values(each))}" for each in conditions]
    return say("{title}, given {conditions}", title=title, conditions=all_of(known)) if known else title


def sweep_title(sweep: Sweep, measure: Measure) -> str:
    return with_conditions(measure_title(sweep.question, measure), sweep.conditions)


def stated_inputs(values: Inputs, inputs: Mapping[str, Plain]) -> dict[str, Plain]:
    """Those of `inputs` that were given, then those that were filled in and differ from their defaults."""

    def stated(name: str, value: Plain) -> bool:
        declared = values.declared[name]
        return name in values.given or declared.default is None or value != declared.plain(declared.default)

    given_first = dict.fromkeys(name for name in [*values.given, *inputs] if name in inputs)
    return {name: inputs[name] for name in given_first if stated(name, inputs[name])}


def situation_line(situations: Sequence[Situation], inputs: Mapping[str, Plain]) -> str:
    situation = situations[0]
    values, subject = situation.values, f"{game_title(situation.game)}, {term('question', situation.question)}"
    stated = settings_text(stated_inputs(values, inputs) | shared_roster(situations), values.declared)
    return subject + (f": {stated}." if stated else ".") + _remarks(values, inputs)


def defaults_line(sweep: Sweep) -> str:
    """The reader of a printed chart cannot look the defaults up. A yes/no input or a number that is 0 goes unsaid."""
    values = sweep.cells[0].odds.situation.values
    stated = stated_inputs(values, sweep.inputs)
    defaults = {name: value for name, value in sweep.inputs.items() if value and name not in stated}
    return say("By default: {inputs}.", inputs=settings_text(defaults, values.declared)) if defaults else ""


def _remarks(values: Inputs, shared: Mapping[str, Plain]) -> str:
    """What a reader should know beside the inputs: what was taken for granted, and where bundled units came from."""
    notes = {say(getattr(value, "provenance", "")) for name, value in values.given.items() if name != "roster"}
    return "".join(f" {note}" for note in [*values.remarks(shared), *sorted(notes)] if note)


def rulings_line(
    rulings: Mapping[str, Plain], declared: Mapping[str, Input[Any]], house_rules: Iterable[tuple[str, str]]
) -> str:
    """With the house rules, each a step and a name."""
    line = say("Rulings: {rulings}.", rulings=settings_text(rulings, declared)) if rulings else ""
    return f"{line} {house_rules_line(house_rules)}".strip()


def house_rules_line(house_rules: Iterable[tuple[str, str]]) -> str:
    named = [say("{name} for {step}", step=step, name=name) for step, name in house_rules]
    return say("House rules: {rules}.", rules=", ".join(named)) if named else ""


def house_rules_column(house_rules: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For CSV, where there are any."""
    named = " ".join(f"{step}={name}" for step, name in house_rules)
    return {"house_rules": named} if named else {}


def method_line(provenance: Mapping[str, Any], *, several: bool) -> str:
    if provenance["method"] == "exact":
        return say("Exact.")
    run = {"trials": counted(provenance["trials"]), "seed": provenance["seed"]}
    if several:
        return say("Simulated: {trials} trials a cell, seed {seed}.", **run)
    return say("Simulated: {trials} trials, seed {seed}.", **run)


def choices_text(choices: Mapping[str, str]) -> str:
    return ", ".join(f"{who} {choice}".strip() for who, choice in choices.items())


def tactics_lines(tactics: Sequence[Tactics]) -> list[str]:
    """Each unit is listed with every doctrine that it played, in any cell or scenario. A table's player plays all."""
    played: dict[str, dict[str, dict[str, None]]] = {}
    for side, choices in (item for each in tactics for item in each.items()):
        for who, choice in choices.items():
            played.setdefault(side, {}).setdefault(who, {}).update(dict.fromkeys(choice.split("/")))
    return [_tactics_line(side.upper(), units) for side, units in played.items()]


def _tactics_line(side: str, units: Mapping[str, Mapping[str, None]]) -> str:
    players = dict.fromkeys(each for choices in units.values() for each in choices)
    if players.keys() <= PLAYERS.keys():
        first, *others = (say(PLAYERS[each]) for each in players)
        if not others:
            return say("Playing side {side}: {player}.", side=side, player=first)
        named = all_of([first, *others])
        return say("Playing side {side}: {players}, each in some of the fights.", side=side, players=named)
    doctrines = {who: "/".join(term("Doctrine", each) for each in choices) for who, choices in units.items()}
    listing = ", ".join(f"{who} ({each})" for who, each in doctrines.items())
    return say("Tactics of side {side}: {choices}.", side=side, choices=listing)


def not_played_lines(situations: Iterable[Situation]) -> list[str]:
    names = dict.fromkeys(each for situation in situations for each in situation.not_played)
    return [say("Not played: {names}.", names=all_of(names))] if names else []


def team_lines(situations: Iterable[Situation]) -> list[str]:
    """The points of a side that is the same throughout, and the teams that are not legal, by the rules they break."""
    teams = list(dict.fromkeys(each for situation in situations for each in situation.teams))
    sides, illegal = Counter(each.side for each in teams), dict[tuple[str, ...], dict[str, None]]()
    costs = [
        say("Side {side} costs {points} points.", side=each.side.upper(), points=points_text(each.points))
        for each in teams
        if sides[each.side] == 1 and each.points is not None
    ]
    for _, team, points, breaks in (each for each in teams if each.breaks):
        named = team if points is None else say("{team} ({points} points)", team=team, points=points_text(points))
        illegal.setdefault(breaks, {})[named] = None
    remark = phrase("Not legal: {teams}. A legal army has {rules}.")
    remarks = [say(remark, rules=all_of(rules), teams=some_of(named, say("and"))) for rules, named in illegal.items()]
    costs += [say("Both are legal.")] * (len(costs) == len(teams) > 0 and not illegal)
    return [*filter(None, [" ".join(costs)]), *remarks]


def _matching_text(answers: Sequence[Odds[Any]]) -> str:
    """A conditional figure rests only on the trials that met the condition."""
    if not answers[0].conditions or answers[0].method == "exact":
        return ""
    fewest = counted(min(odds.total for odds in answers))
    if len(answers) > 1:
        return say("As few as {trials} of them met the condition.", trials=fewest)
    return say("{trials} of them met the condition.", trials=fewest)


def footer_lines(sweep: Sweep) -> list[str]:
    return odds_footer([cell.odds for cell in sweep.cells], sweep.inputs, sweep.rulings)


def checks_lines(situations: Iterable[Situation]) -> list[str]:
    """One for each scenario in which a learner was trained."""
    lines: dict[Plain, str] = {}
    for each in sorted(situations, key=_asks_for_best):
        if each.checks:
            scenario = each.inputs["scenario"]
            lines[scenario] = checks_line(scenario, each.checks, is_best=_asks_for_best(each))
    return list(lines.values())


def _asks_for_best(situation: Situation) -> bool:
    return bool(situation.checks) and "best" in (situation.inputs["a_tactics"], situation.inputs["b_tactics"])


def odds_footer(answers: Sequence[Odds[Any]], inputs: Mapping[str, Plain], rulings: Mapping[str, Plain]) -> list[str]:
    """`inputs` and `rulings` are those that the answers share."""
    situation, method = answers[0].situation, method_line(answers[0].provenance(), several=len(answers) > 1)
    rules = rulings_line(rulings, situation.values.declared, situation.house_rules)
    played = [part for odds in answers for part in odds.situation.parts]
    return [
        situation_line([odds.situation for odds in answers], inputs),
        *team_lines(odds.situation for odds in answers),
        *not_played_lines(odds.situation for odds in answers),
        *tactics_lines([each.tactics for each in played]),
        *checks_lines(played),
        f"{rules} {method} {_matching_text(answers)}".strip(),
    ]


def narration_footer(narration: Narration) -> list[str]:
    situation = narration.situation
    source = "Dice as given." if narration.seed is None else f"Seed {narration.seed}, trial {narration.trial}."
    if narration.scenarios:
        source += f" The trials take the scenarios {all_of(narration.scenarios)} in turn."
    return [
        situation_line([situation], situation.inputs),
        *team_lines([situation]),
        *not_played_lines([situation]),
        *tactics_lines([situation.tactics]),
        *checks_lines([situation]),
        f"{rulings_line(situation.rulings, situation.values.declared, situation.house_rules)} {source}".strip(),
    ]
