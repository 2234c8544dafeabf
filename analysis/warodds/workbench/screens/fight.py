"""Two lists: building them, their odds, the best reply, and a replay."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from nicegui import ui

from warodds.balance import Lists
from warodds.battles.teams import Team, broken_by
from warodds.errors import InputError, WaroddsError
from warodds.language import all_of, phrase, say
from warodds.publish.balance import figures, sentences
from warodds.publish.balance import lists as printed_lists
from warodds.workbench import fights
from warodds.workbench.bench import Subject
from warodds.workbench.fights import Counts, Match
from warodds.workbench.jobs import Key
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button, card, text
from warodds.workbench.screens.replay import ReplayPanel
from warodds.workbench.screens.tab import Tab
from warodds.workbench.screens.why import show_odds, show_reasons

MOST_REPLIES = 4
OTHER = {"a": "b", "b": "a"}


class FightScreen:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._bench, self._seeds = tab, tab.bench, count(1)
        with box("pair") as sides:
            for side in "ab":
                self._side(side)
        with box("toolbar centred"):
            tab.live(lambda: (self._bench.edition is None, self._match.scenario), self._scenario)
            button(say("Fight it out"), self._fight, "casino", main=True).classes("large")
        with card(say("The odds")):
            parts.job_panel(tab, self._why_key, show_odds, self._fight, _not_fought)
        tab.live(lambda: (self._match.key, bool(self._bench.jobs.get(self._why_key()))), self._results, "stack")
        tab.watch(sides, self._keep_up)

    @property
    def _match(self) -> Match:
        found: Match = self._bench.choices.get("match", Match({}, {}))
        return found

    def _set(self, **changes: Any) -> None:
        self._bench.choices["match"] = replace(self._match, **changes)
        self._tab.refresh()

    def _keep_up(self) -> None:
        """It starts with two legal lists, so that there is something to watch."""
        choices, first = self._bench.choices, ("first lists",)
        if "match" not in choices and not (job := self._bench.jobs.get(first)) and self._bench.subject:
            self._tab.start(first, "", lambda subject, _: fights.legal_lists(subject, 0))
        elif "match" not in choices and job and job.result:
            choices["match"] = Match(job.result[0], job.result[1 % len(job.result)])
        if choices.pop("fight at once", False):
            self._fight()

    def _side(self, side: str) -> None:
        def names() -> list[str]:
            return list(self._bench.snapshot.names.values())

        def adder() -> None:
            def add(typed: str | None) -> None:
                if typed:
                    select.set_options(names(), value=None)
                    self._tab.change(lambda: self._add(side, typed))

            select = parts.choice(say("Add a unit, or type a list"), names(), None, add, new_value_mode="add-unique")

        with card(say("Side {side}", side=side.upper()), classes=f"team side-{side.upper()}") as head:
            with head:
                parts.icon_button(say("A legal list at random"), lambda: self._at_random(side), "shuffle")
                parts.icon_button(say("Empty the list"), lambda: self._set(**{side: {}}), "clear_all")
            self._tab.live(
                lambda: (getattr(self._match, side), self._bench.edition), lambda: self._team(side), "stack tight"
            )
            self._tab.live(names, adder)
            reply = partial(self._reply, side)
            ask = partial(button, say("Find the best reply to it"), reply, "search")
            parts.job_panel(self._tab, partial(self._reply_key, side), partial(self._replies, side), reply, ask)

    def _add(self, side: str, typed: str) -> None:
        if not (subject := self._bench.subject):
            raise InputError(say("The roster cannot be read. Put that right first."))
        reader = subject.game.battle.inputs.declared[side].within({"roster": subject.roster})
        if reader.several(typed):
            raise reader.refusal(typed)
        added = Counter({unit.name: number for unit, number in reader.read(typed).entries})
        self._set(**{side: dict(Counter(getattr(self._match, side)) + added)})

    async def _at_random(self, side: str) -> None:
        if subject := self._bench.subject:
            seed = next(self._seeds)
            try:
                self._set(**{side: (await self._tab.slowly(lambda: fights.legal_lists(subject, seed)))[0]})
            except WaroddsError as error:
                self._tab.complain(str(error))

    def _team(self, side: str) -> None:
        counts: Counts = getattr(self._match, side)
        subject = self._bench.subject
        units = {name: subject.roster.find(name) if subject else None for name in counts}

        def add(name: str, more: int) -> None:
            now = dict(getattr(self._match, side))
            self._set(**{side: {each: n for each, n in (now | {name: now.get(name, 0) + more}).items() if n > 0}})

        for name, number in counts.items():
            with box("member"):
                parts.icon_button(say("One fewer"), lambda name=name: add(name, -1), "remove")
                text(str(number), "count", "span")
                parts.icon_button(say("One more"), lambda name=name: add(name, 1), "add")
                text(name, "name", "span")
                if unit := units[name]:
                    text(
                        figures.BLANK if unit.points is None else figures.own_points(number * unit.points),
                        "cost",
                        "span",
                    )
                elif subject:
                    text(say("no longer in the roster"), "dear", "span")
        if subject and counts and all(units.values()):
            _total(subject, Team(tuple((subject.roster[name], number) for name, number in counts.items())))

    def _scenario(self) -> None:
        if subject := self._bench.subject:
            names = fights.scenario_choices(subject.game.battle.inputs.declared["scenario"], self._bench.given)
            options = {"": say("Those of the prices")} | {name: name for name in names}
            chosen = self._match.scenario if self._match.scenario in options else ""
            parts.choice(say("Scenario"), options, chosen, lambda name: self._set(scenario=name)).classes("scenario")

    def _why_key(self) -> Key:
        return "why", *self._match.key

    def _fight(self) -> None:
        match = self._match
        if not (match.a and match.b):
            self._tab.complain(say("Give each side a unit first."))
            return
        self._tab.start(self._why_key(), phrase("Fighting"), fights.explained, match, alone=True)

    def _results(self) -> None:
        def reasons() -> None:
            job = self._bench.jobs.get(self._why_key())
            if job and job.result:
                with card(say("Why"), classes="stale" * (job.edition != self._bench.edition)):
                    show_reasons(self._tab, job.result)

        def state() -> object:
            job = self._bench.jobs.get(self._why_key())
            return job, job and (job.is_running, job.edition == self._bench.edition)

        if self._bench.jobs.get(self._why_key()):
            ReplayPanel(self._tab, self._match, self._why_key())
            self._tab.live(state, reasons, "stack")

    def _reply_key(self, side: str) -> Key:
        return "reply", frozenset(getattr(self._match, side).items()), self._match.scenario

    def _reply(self, side: str) -> None:
        team, scenario = getattr(self._match, side), self._match.scenario
        if not team:
            self._tab.complain(say("Give each side a unit first."))
            return
        self._tab.start(
            self._reply_key(side), phrase("Searching for lists"), fights.best_replies, team, scenario, alone=True
        )

    def _replies(self, side: str, result: Lists) -> None:
        text(say("The best replies"), tag="h3")
        for row in sorted(sentences.records(result.lists), key=lambda row: -row["score"])[:MOST_REPLIES]:
            with box("suggestion"):
                text(row["team"], tag="strong")
                scored = {"points": figures.points(row["points"]), "score": printed_lists.scored(row)}
                text(say("{points} points, scores {score}", **scored), "hint", "span")
                field = partial(self._set, **{OTHER[side]: dict(row["units"])})
                button(say("Field it as {side}", side=OTHER[side].upper()), field)


def _total(subject: Subject, team: Team[Any]) -> None:
    broken = list(broken_by(subject.draft.options.army, team))
    with box("total"):
        with box("legality " + ("dear" if broken else "fair")):
            ui.icon("block" if broken else "check_circle")
            text(say("Not legal: a list has {rules}.", rules=all_of(broken)) if broken else say("Legal"), tag="span")
        if team.points is not None:
            text(say("{count} points", count=figures.own_points(team.points)), tag="strong")


def _not_fought() -> None:
    text(say("These lists will meet thousands of times, and you can then watch any one fight."), "empty")
