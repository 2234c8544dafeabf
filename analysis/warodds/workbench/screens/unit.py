"""One unit: whom it beats, how its price varies, why, and how to make it worth its points."""

from collections.abc import Mapping
from typing import Any

from nicegui import ui

from warodds.balance import Tuning, Why, tune
from warodds.balance.repricing.details import example_teams, matchups
from warodds.engine.workers import Progress
from warodds.language import phrase, say
from warodds.publish.balance import figures, sentences
from warodds.publish.balance.tables import verdict_text
from warodds.publish.balance.verdicts import verdict_line
from warodds.publish.balance.watching import interval_text, worth_text
from warodds.rosters.editing.applying import with_stats
from warodds.rosters.weapon_stats import tunable_stats
from warodds.workbench import fights
from warodds.workbench.bench import Subject
from warodds.workbench.jobs import Key
from warodds.workbench.pictures import LOOKS, matchup_picture, variant_picture
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button, card, text
from warodds.workbench.screens.tab import Tab
from warodds.workbench.screens.why import show_why

Row = Mapping[str, Any]


class UnitScreen:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._bench = tab, tab.bench
        self._against: dict[str, str] = {}
        tab.live(lambda: (self._names, tab.unit), self._build, "stack")

    @property
    def _names(self) -> list[str]:
        return [name for (pane, _), name in self._bench.snapshot.names.items() if not pane]

    def _build(self) -> None:
        tab, bench, names = self._tab, self._bench, self._names
        if not names:
            return
        self._name = tab.unit if tab.unit in names else names[0]
        place = names.index(self._name)
        with ui.element("section").classes("card unit-head") as head:
            with box("toolbar"):
                parts.icon_button(say("Previous"), lambda: tab.go("unit", names[place - 1]), "chevron_left")
                parts.choice(say("Unit"), names, self._name, lambda name: tab.go("unit", name), with_input=True)
                parts.icon_button(say("Next"), lambda: tab.go("unit", names[(place + 1) % len(names)]), "chevron_right")
            tab.live(lambda: (bench.repricer.shown, bench.has_prices), self._summary, "summary")
        with box("pair"):
            hint = say("Its score against each other unit, at equal points. Choose one to see why.")
            with card(say("Matchups"), hint):
                parts.job_panel(tab, self._matchups_key, self._matchups, self._play_matchups, _waiting, self._opponent)
            with box("stack"):
                with card(say("Worth by scenario, army size and tactics")):
                    tab.live(lambda: (bench.repricer.shown, bench.has_prices), self._variants, "stack")
                with card(say("Tune it"), say("The smallest changes of stats that make it worth a price.")):
                    self._tuning_form()
        with card(say("Why it wins or loses")):
            parts.job_panel(tab, self._why_key, self._why, self._explain, _waiting)
        tab.watch(head, self._keep_up)

    def _keep_up(self) -> None:
        if self._bench.has_prices and self._tab.needs(self._matchups_key()):
            self._play_matchups()
        if self._bench.has_prices and self._opponent() and self._tab.needs(self._why_key()):
            self._explain()

    def _summary(self) -> None:
        shown = self._bench.repricer.shown
        if not (shown.prices and (worth := shown.worths.get(self._name))):
            _waiting()
            return
        with box("figures stats" + " stale" * (not self._bench.has_prices)):
            facts = {
                say("points"): (figures.BLANK if worth.points is None else figures.own_points(worth.points), ""),
                say("fair points"): (worth_text(worth), ""),
                say("95% interval"): (interval_text(worth), ""),
            }
            if shown.rough is None:
                facts[say("verdict")] = (
                    verdict_text(worth._asdict() | {"verdict": worth.standing}),
                    LOOKS.get(worth.verdict, ""),
                )
            for label, (figure, look) in facts.items():
                with box("stat"):
                    text(figure, look, "strong")
                    text(label, tag="span")
            if self._bench.has_prices:
                row = {name: float("nan") if value is None else value for name, value in worth._asdict().items()}
                line = verdict_line(row | {"name": self._name}, shown.prices.basis.tolerance)
                text(" ".join(filter(None, [line, worth.caveat])), "advice")

    def _matchups_key(self) -> Key:
        """One job has those of every unit of a short roster."""
        priced = self._bench.repricer.shown.priced
        return "matchups", self._name if priced and priced.pricing.is_long else None

    def _play_matchups(self) -> None:
        if (priced := self._bench.repricer.shown.priced) and self._bench.has_prices:
            name = self._name
            self._tab.start(
                self._matchups_key(), phrase("Fighting"), lambda _, progress: matchups(priced, name, progress)
            )

    def _own_matchups(self) -> list[Row] | None:
        job = self._bench.jobs.get(self._matchups_key())
        return None if not job or job.result is None else [row for row in job.result if row["a"] == self._name]

    def _opponent(self) -> str | None:
        """The one that was chosen, or else its worst. A unit that has no matchups meets the first that has."""
        rows, priced = self._own_matchups(), self._bench.repricer.shown.priced
        if rows is None or not priced or self._name not in (known := {unit.name for unit in priced.pricing.priced}):
            return None
        fighters = [priced.pricing.priced[place].name for place in priced.pricing.fighters]
        usual = [row["b"] for row in sorted(rows, key=lambda row: row["score"])] or fighters
        return next((each for each in (self._against.get(self._name), *usual) if each in known), None)

    def _matchups(self, every: list[Row]) -> None:
        def choose(name: str) -> None:
            self._against[self._name] = name
            self._tab.refresh()

        if not (rows := self._own_matchups()):
            text(say("It has no matchups, since it has no price or cannot form an army alone."), "empty")
            return
        picture = matchup_picture(rows)
        parts.drawn("rows", picture, self._opponent(), True, on_pick=choose)
        left_off = say("Rows left off: {count}.", count=len(rows) - len(picture.bars)) * (len(rows) > len(picture.bars))
        fights_each = say("Armies of one kind, {count} fights a pair.", count=rows[0]["fights"])
        text(f"{fights_each} {left_off}", "hint")

    def _variants(self) -> None:
        shown = self._bench.repricer.shown
        worth, rows = shown.worths.get(self._name), (shown.variants or {}).get(self._name)
        if shown.variants is None or shown.rough is not None or not (shown.prices and worth):
            _waiting()
        elif not rows:
            text(worth.reason or say("This game has nothing to vary."), "empty")
        else:
            picture = variant_picture(shown.prices.basis, worth, rows)
            parts.drawn("rows", picture).classes("figures" + " stale" * (not self._bench.has_prices))
            if picture.band:
                text(
                    say(
                        "Where a bar ends within the band, its {points} points are fair.",
                        points=figures.own_points(worth.points or 0),
                    ),
                    "hint",
                )

    def _why_key(self) -> Key:
        return "unit why", self._name, self._opponent()

    def _explain(self) -> None:
        if (priced := self._bench.repricer.shown.priced) and (opponent := self._opponent()) and self._bench.has_prices:
            match = fights.Match(*example_teams(priced, self._name, opponent))
            self._tab.start(self._why_key(), phrase("Fighting"), _explained, match)

    def _why(self, result: tuple[fights.Match, Why]) -> None:
        def take_to_the_fight() -> None:
            self._bench.choices["match"] = match
            self._bench.choices["fight at once"] = True
            self._tab.go("fight")

        match, why = result
        with box("toolbar"):
            text(say("{a} against {b}", a=why.a, b=why.b), tag="h3")
            button(say("Watch them fight"), take_to_the_fight, "play_arrow")
        show_why(self._tab, why)

    def _tuning_form(self) -> None:
        def start() -> None:
            name, points, lock = self._name, target.value.replace(",", ".") or None, list(locked.value)

            def work(subject: Subject, progress: Progress) -> Tuning:
                keywords = {key: value for key, value in subject.keywords.items() if key != "tolerance"}
                return tune(subject.roster, name, points=points, lock=lock, progress=progress, **keywords)

            self._tab.start(("tune", name), phrase("Trying changes"), work, alone=True)

        roster = self._bench.snapshot.roster
        unit = roster.find(self._name) if roster else None
        with box("toolbar"):
            target = parts.field(say("To be worth"), "").classes("short")
            target.props["placeholder"] = say("its points")
            target.props("stack-label")
            stats = list(tunable_stats(unit)) if unit else []
            locked = parts.choice(say("Keep as they are"), stats, [], lambda _: None, multiple=True).classes("grow")
            button(say("Suggest changes"), start, "tune", main=True)
        parts.job_panel(self._tab, lambda: ("tune", self._name), self._suggestions, start)

    def _suggestions(self, result: Tuning) -> None:
        def apply(row: Row) -> None:
            if subject := self._bench.subject:
                self._bench.desk.edit(with_stats(subject.copy, subject.roster, result.unit, row["stats"]))
                ui.notify(say("{name} now has {change}. Undo takes that back.", name=result.unit, change=row["change"]))

        goal = {"tolerance": figures.tolerance(result.basis.tolerance), "points": figures.own_points(result.points)}
        if result.already_fits:
            text(say("It is within {tolerance} of {points} already.", **goal))
        elif not result.suggestions["confirmed"].any():
            text(say("No change was found that brings it within {tolerance} of {points}.", **goal))
            text(say("This came nearest.") * len(result.suggestions), "hint")
        for row in sentences.records(result.suggestions):
            with box("suggestion"):
                text(row["change"], tag="strong")
                span = figures.point_range(row["low"], row["high"], row["fair_points"])
                text(
                    say("then worth {worth} ({span})", worth=figures.points(row["fair_points"]), span=span),
                    "hint",
                    "span",
                )
                button(say("Apply"), lambda row=row: self._tab.change(lambda: apply(row)))


def _explained(subject: Subject, match: fights.Match, progress: Progress) -> tuple[fights.Match, Why]:
    return match, fights.explained(subject, match, progress)


def _waiting() -> None:
    text(say("This follows once the prices are in."), "empty")
