"""A question in which two teams fight a scenario."""

from enum import IntEnum
from functools import partial
from typing import Any

from warodds.battles.battle_rules import BattleRules
from warodds.battles.engagement import Engagement, engaged, lay_out
from warodds.battles.inputs import RANDOM, SEARCH, BattleInputs
from warodds.battles.pooling import inputs_of_the_question
from warodds.battles.teams import Team, judged_teams
from warodds.battles.victory import Winner
from warodds.engine.procedures import Fight
from warodds.players import player
from warodds.players.player import in_place_of_doctrines
from warodds.questions.inputs import label_of
from warodds.questions.outcomes import Category, Count, Event, Score
from warodds.questions.question import Headline, Question
from warodds.questions.situation import Tactics
from warodds.rosters.lists.weapons_table import MOST_WEAPONS

SEARCH_TRIALS = 200
OUTCOMES = (
    Category("winner", "who wins", Winner),
    Count("a_left", "units that side A has left", lambda battle: len(battle.teams[0])),
    Count("b_left", "units that side B has left", lambda battle: len(battle.teams[1])),
    Count("turns", "turns played", among=lambda battle: range(1, battle.inputs.turn_limit + 1)),
    Event("by_tie_break", "the fight reaches the turn limit undecided, so the tie-break decides"),
)


def battle_question(game: str, rules: BattleRules) -> Question:
    def prepare(values: BattleInputs) -> Engagement:
        teams, asked = (values.a, values.b), (_doctrine(rules, values.a_tactics), _doctrine(rules, values.b_tactics))
        if rules.has_players:
            return engaged(
                rules,
                values,
                teams,
                (rules.playbook.options(teams[0], None)[0], rules.playbook.options(teams[1], None)[0]),
            )
        unplanned = engaged(rules, values, teams, ((), ()))
        players = tuple(map(in_place_of_doctrines, (values.a_tactics, values.b_tactics))) if rules.lists_choices else ()
        if None not in asked:
            a, b = (rules.playbook.options(*seat)[0] for seat in zip(teams, asked, strict=True))
            return unplanned._replace(plans=(a, b), players=players)
        from warodds.battles.rehearsal import rehearsed  # numba is slow to import

        return unplanned._replace(plans=rehearsed(rules, unplanned, asked), players=players)

    return Question(
        game=game,
        name=rules.name,
        summary=rules.summary,
        inputs=inputs_of_the_question(rules),
        prepare=prepare,
        procedure=Fight(partial(lay_out, rules), rules.fight, rules.narrated),
        outcomes=(*OUTCOMES, *_scores(rules)),
        headline=Headline("winner=a", "Chance that side A wins"),
        also_stated=(Headline("by_tie_break", "Fights decided by the tie-break"),),
        unit_names=partial(_all_names, rules),
        tactics=partial(_tactics, rules)
        if len(rules.playbook.doctrines) > 1 or rules.has_players
        else lambda engagement: {},
        checks=lambda battle: next((each.checks.plain() for each in battle.players if each.checks), None),
        default_trials=rules.default_trials,
        fewer_trials=lambda values: (
            SEARCH_TRIALS if any(map(_is_search, (values.a_tactics, values.b_tactics))) else None
        ),
        judge=partial(judged_teams, rules.army),
    )


def _scores(rules: BattleRules) -> list[Score]:
    most, least = rules.most_score, rules.least_score
    if most is None:
        return []
    return [Score("a_score", "side A's score", most, least), Score("b_score", "side B's score", most, least)]


def _doctrine(rules: BattleRules, tactics: Any) -> IntEnum | None:
    """Search starts from the best doctrines. Random play follows none, so it need not rehearse."""
    if tactics == RANDOM:
        return rules.playbook.doctrines[0]
    return None if isinstance(tactics, str) else tactics


def _is_search(tactics: Any) -> bool:
    return tactics is player.Tactics.SEARCH or tactics == SEARCH


def _tactics(rules: BattleRules, battle: Engagement) -> Tactics:
    def played(side: int, doctrine: IntEnum) -> str:
        has_player = rules.has_players or (battle.players and battle.players[side].tactics != player.Tactics.SCRIPT)
        return battle.players[side].name if has_player else label_of(doctrine)

    return {
        "ab"[side]: {unit.name: played(side, doctrine) for unit, doctrine in zip(team.kinds, plan, strict=True)}
        for side, (team, plan) in enumerate(zip(battle.teams, battle.plans, strict=True))
    }


def _all_names(rules: BattleRules, values: BattleInputs) -> list[str]:
    """The units, and then ` with Axe` for each of their weapons, in the order of use."""
    names = [*_names(rules, "A", values.a), *_names(rules, "B", values.b)]
    if not rules.attack:
        return names
    attack = rules.attack_rule(rules.attack)
    for team in (values.a, values.b):
        for unit in [*team, *[None] * (rules.most_units - len(team))]:
            weapons = [f" with {each.name}" for each in attack.armaments(unit) if each.name] if unit else []
            names += weapons + [""] * (MOST_WEAPONS - len(weapons))
    return names


def _names(rules: BattleRules, side: str, team: Team[Any]) -> list[str]:
    """`A1 Sergeant`, `A2 Trooper`, and blanks up to the first number of the next side."""
    names = [f"{side}{'' if rules.layout.blocks else number} {unit}" for number, unit in enumerate(team, start=1)]
    return names + [""] * (rules.most_units - len(names))
