"""What a report will hold, and how long it should take. That is known at once: nothing here needs a large library."""

from collections.abc import Mapping, Sequence
from typing import Any

from warodds.engine.procedures import Steps
from warodds.errors import InputError
from warodds.game import Game, bundled_games
from warodds.publish.report.anchors import free_key
from warodds.publish.report.shares import Shares
from warodds.questions.effort import EFFORTS
from warodds.questions.question import Question
from warodds.questions.sampling import Sampling
from warodds.rosters.roster import Roster
from warodds.views.report import Section, SweepPlan

PAGE, EXPLORER = "index.html", "explorer.html"
OWN_PAGES = {"the-start", "the-method", "the-words", "the-rulings", "the-check", "everything"}
PICTURE_KINDS = ("svg", "png")
PRICES, MATCHUPS, REVIEW = "prices", "matchups", "scenarios"
MOST_UNITS = 150
"""For charts of every unit against every other. A bundled game's report has those, and no other needs them."""

# Seconds on one core, as measured on the bundled rosters.
A_UNIT, A_UNIT_IN_COMPANY, A_CHART, A_CELL, A_ROLL, A_PAIR, MOST_FOR_PAIRS = 2.4, 5.0, 0.6, 0.003, 3e-9, 0.015, 15
A_REVIEW = 15
A_LONG_ROSTER = 20
"""It takes about as long as so many units of a short one."""
STEPS = 10
"""A question that takes steps costs about this many times as much as one roll."""


def chart_file(stem: str, kind: str) -> str:
    return f"charts/{stem}.{kind}"


class ReportPlan:
    """`keys` name the rosters in files and addresses. Each `part` is one of `shares`, for a sweep or for a roster.

    `keywords` are more of those that `balance` takes.
    """

    def __init__(
        self,
        rosters: Sequence[Roster[Any]],
        games: Mapping[str, Game],
        sampling: Sampling,
        effort: str,
        keywords: Mapping[str, Any] = {},
    ) -> None:
        for roster in rosters:
            if len(roster) > MOST_UNITS and games[roster.game].original in bundled_games():
                raise InputError(
                    f"{roster}: it has {len(roster)} units, and a report takes {MOST_UNITS}. Split it by faction."
                )
        self.rosters, self.games, self.sampling, self.effort = rosters, games, sampling, effort
        self.keywords, self.keys = keywords, _keys(rosters, games)
        self.sections = _sections(rosters, games, self.keys)
        are_bundled = all(games[each.game].original in bundled_games() for each in rosters)
        self.shares = shares = Shares(sampling.workers, was_measured=are_bundled)
        self.pricing_parts = [shares.part(f"pricing {each.name}", self._pricing_seconds(each)) for each in rosters]
        self.review_parts = [shares.part(f"pricing {each.name}", A_REVIEW) for each in rosters]
        self.sweep_parts = [
            [shares.part("charting the odds", self._sweep_seconds(game, sweep)) for sweep in section.sweeps]
            for game, section in self.sections
        ]
        pairs = sum(min(A_PAIR * len(each) ** 2, MOST_FOR_PAIRS) for each in rosters)
        self.explorer_part = shares.part("building the explorer", pairs)
        self.page_part = shares.part("writing the page", 4 * A_CHART * len(rosters))

    def file_names(self) -> list[str]:
        """All that it may write."""
        stems = [f"{key}-{chart}" for key in self.keys for chart in (PRICES, MATCHUPS, REVIEW)]
        stems += [each.stem_of(chart) for _, each in self.sections for sweep in each.sweeps for chart in sweep.charts]
        return [PAGE, EXPLORER, *(chart_file(stem, kind) for stem in stems for kind in (*PICTURE_KINDS, "csv"))]

    def questions_shown(self, roster: Roster[Any]) -> list[Question]:
        game = self.games[roster.game]
        sections = [*game.views.dice_tests(), *game.views.roster_sections(roster, "")]
        charted = [plan.question for each in sections for plan in each.sweeps]
        return [game.battle, *map(game.question, charted + [each.question for each in game.views.topics(roster)])]

    def _pricing_seconds(self, roster: Roster[Any]) -> float:
        """About a third of it depends on the effort, and not on the trials."""
        effort = EFFORTS[self.effort]
        share = min((self.sampling.trials or 0) / self.games[roster.game].battle_rules.pricing_trials, effort)
        each = A_UNIT_IN_COMPANY if roster.needs_company else A_UNIT
        units = len(roster) if len(roster) <= MOST_UNITS else A_LONG_ROSTER
        return (units + len(roster.options)) * each * (effort + 2 * share) / 3

    def _sweep_seconds(self, game: Game, plan: SweepPlan) -> float:
        question = game.question(plan.question)
        cell = A_CELL + A_ROLL * (self.sampling.trials or 0) * plan.is_simulated
        cell *= STEPS if plan.is_simulated and isinstance(question.procedure, Steps) else 1
        return A_CHART * len(plan.charts) + question.cell_count(plan.inputs) * cell


def _sections(
    rosters: Sequence[Roster[Any]], games: Mapping[str, Game], keys: Sequence[str]
) -> list[tuple[Game, Section]]:
    """For each game that has a roster, its dice tests and then its rosters."""
    sections: list[tuple[Game, Section]] = []
    for game in games.values():
        own = [(roster, key) for roster, key in zip(rosters, keys, strict=True) if roster.game == game.name]
        of_rosters = [section for each in own for section in game.views.roster_sections(*each)]
        sections += [(game, section) for section in [*game.views.dice_tests(), *of_rosters] if own]
    return sections


def _keys(rosters: Sequence[Roster[Any]], games: Mapping[str, Game]) -> list[str]:
    keys: list[str] = []
    for roster in rosters:
        taken = {f"{key}{part}" for key in keys for part in ("", "-balance", "-units", "-support")} | {
            name for name, game in games.items() if game.views.dice_tests()
        }
        keys.append(free_key(roster.name, taken | OWN_PAGES, "roster"))
    return keys
