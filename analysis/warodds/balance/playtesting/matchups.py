"""Two teams in a scenario, set up just as `odds` would set them up."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from warodds.balance.options import Options
from warodds.battles.battle_rules import Teams
from warodds.battles.engagement import Engagement, engaged, lay_out
from warodds.battles.inputs import BattleInputs
from warodds.battles.scenarios import tell_apart
from warodds.battles.teams import Team, TeamInput
from warodds.errors import InputError
from warodds.rosters.roster import Roster
from warodds.rosters.units import Unit

LISTED = re.compile(r"(\s*(?:[,;](?: and )?|[\n|•]| [&/] | and )\s*)")
MOST_PICKS = 12

Doctrines = Callable[[int, Unit], IntEnum]
"""What a unit of a side plays."""


class Matchup(NamedTuple):
    """With no `scenario`, it is as likely to have been any of the usual ones, each of which has a `share` of it."""

    teams: Teams
    scenario: str | None
    share: float = 1

    def __str__(self) -> str:
        return f"{self.teams[0]} against {self.teams[1]} in {self.scenario}"


class Staging:
    """`usual` has the scenarios of a game that names none, which are those of the prices.

    Games are suggested in the `plainest` of them, unless the log has a habit of its own.
    """

    def __init__(self, roster: Roster[Any], options: Options) -> None:
        self.rules, self._battle, setup = options.setup.rules, options.game.battle, options.setup
        declared = self.rules.inputs.declared
        self.team_input = cast(TeamInput[Unit], declared["a"].within({"roster": roster}))
        self._scenario_input, self._scenarios = declared["scenario"], dict(setup.scenario_named)
        self._setup = setup
        self._shared = {name: declared[name].read(value) for name, value in setup.settings.items()}
        self._shared |= {"roster": roster} if self.rules.has_players else {}
        for side in "ab":
            self._shared[f"{side}_tactics"] = declared[f"{side}_tactics"].read(setup.play.tactics)
            self._shared |= {} if setup.skill is None else {f"{side}_skill": setup.skill}
        self.team, self.why_not, self._named = cache(self._team), cache(self._why_not), cache(self._read)
        self.usual, default = setup.scenarios, str(self._scenario_input.plain(self._scenario_input.default))
        self.plainest = default if default in self.usual else self.usual[0]

    def scenario(self, text: str) -> str:
        """Its name as results state it. A file among the usual ones may go by its stem."""
        usual = (name for name in self.usual if text.casefold() in (name.casefold(), Path(name).stem.casefold()))
        return next(usual, None) or self._named(text)

    def _read(self, text: str) -> str:
        scenario = self._scenario_input.read(text)
        tell_apart([*self._scenarios.values(), scenario])
        name = str(self._scenario_input.plain(scenario))
        self._scenarios.setdefault(name, scenario)
        return name

    def in_each_scenario(self, matchup: Matchup) -> Sequence[Matchup]:
        if matchup.scenario:
            return [matchup]
        return [Matchup(matchup.teams, name, 1 / len(self.usual)) for name in self.usual]

    def rehearsed(self, matchup: Matchup) -> Engagement:
        """With the doctrines that suit this very fight, unless one was asked for."""
        return cast(Engagement, self._battle.situation(self._inputs(matchup)).prepared)

    def planned(self, matchup: Matchup, doctrines: Doctrines) -> Engagement:
        a, b = (tuple(doctrines(side, unit) for unit in team.kinds) for side, team in enumerate(matchup.teams))
        return engaged(self.rules, self._inputs(matchup), matchup.teams, (a, b), self._setup.tables)

    def team_of(self, army: Mapping[Unit, int]) -> Team[Any]:
        return self.team_input.read(army)

    def _team(self, text: str) -> Team[Any]:
        """A log has no sweeps, so it may also list a team's units with commas, or on lines of their own."""
        try:
            several = self.team_input.several_in_text(text)
        except InputError:
            if (joined := " + ".join(self._listed(text))) == text:
                raise
            several, text = self.team_input.several_in_text(joined), joined
        if several:
            raise InputError("This stands for several lists. Give the one that was played, with a count for each unit.")
        return self.team_input.read(text)

    def _listed(self, text: str) -> Iterator[str]:
        """Each unit of a list. What is no unit may be one more option of the last, as in `Levy with Pikes and Drum`."""
        parts = LISTED.split(text)
        while parts:
            has_more = len(parts) > 1 and " with " in parts[0].casefold() and not self._is_team(parts[2])
            ends = range(min(len(parts), 2 * MOST_PICKS - 1), 1, -2) if has_more else ()
            end = next((end for end in ends if self._is_team("".join(parts[:end]))), 1)
            yield "".join(parts[:end])
            parts = parts[end + 1 :]

    def _is_team(self, text: str) -> bool:
        try:
            self.team_input.read(text)
        except InputError:
            return False
        return True

    def _why_not(self, matchup: Matchup) -> str | None:
        """Some battles find that a team does not fit only as they lay it out."""
        try:
            for each in self.in_each_scenario(matchup):
                lay_out(self.rules, self.planned(each, lambda side, unit: self.rules.playbook.natural(unit)))
        except InputError as error:
            return str(error)
        return None

    def _inputs(self, matchup: Matchup) -> BattleInputs:
        a, b = matchup.teams
        inputs = self.rules.inputs(self._shared | {"a": a, "b": b, "scenario": self._scenarios[str(matchup.scenario)]})
        inputs.rehearsal_share = matchup.share
        return inputs
