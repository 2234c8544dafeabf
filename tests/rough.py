"""Less work than users get, where a test would not look at the rest."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from warodds import urban_war as uw
from warodds.balance import tools
from warodds.balance.formulas import fights as neighbours
from warodds.balance.prices import preparation, solver
from warodds.balance.teams import search as teams
from warodds.balance.tuning import search as tuning
from warodds.balance.tuning import worth
from warodds.battles import rehearsal
from warodds.game import bundled_games

HEATS = (32, 32)


def fewer_fights():
    """For a test of a result's form, and not its figures. It lasts from now until what it returns is closed."""
    generations = [(fights // 4, *sizes) for fights, *sizes in teams.GENERATIONS]
    patches = [
        patch.multiple(preparation, _remembered={}, HEATS=HEATS),
        patch.multiple(worth, RETHINK=worth.RETHINK._replace(heats=HEATS), WARM_UP_FIGHTS=64, SLOPE_FIGHTS=400),
        patch.multiple(neighbours, RACE=neighbours.RACE._replace(heats=HEATS[:1]), STEPS_BEFORE=2, STEPS_AFTER=1),
        patch.object(solver, "WARM_UP_FIGHTS", 100),
        patch.object(rehearsal, "TRIALS", (128, 128)),
        patch.object(tuning, "SEARCH_FIGHTS", 400),
        patch.object(teams, "GENERATIONS", generations),
        *(
            patch.dict(vars(rules), pricing_trials=rules.pricing_trials // 10)
            for rules in (game.battle_rules for game in bundled_games())
        ),
    ]
    stack = ExitStack()
    for each in patches:
        stack.enter_context(each)
    return stack


def no_variants():
    """`balance` then finds no ranges or trust. Each of its other parts has dice of its own, and does not change."""
    return patch.object(tools, "price_variants", lambda pricing: [])


def stat_values_alone(roster, **options):
    with no_variants(), patch.object(tools, "search_teams", lambda *_: teams.TeamFindings(None, [], [], {})):
        return tools.balance(roster, stat_values=True, **options)


@contextmanager
def fewer_skirmishes():
    """A third of the usual trials, for the bundled army list, which is the longest to price."""
    rules = uw.game.battle_rules
    with (
        patch.object(preparation, "_remembered", {}),
        patch.dict(vars(rules), pricing_trials=rules.pricing_trials // 3),
    ):
        yield
