"""What the prices are fought with. They start as the command line's flags."""

from typing import Any

from warodds.balance.options import read_options, read_points
from warodds.errors import WaroddsError
from warodds.language import say
from warodds.questions.effort import NORMAL
from warodds.workbench.fights import scenario_choices
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, button
from warodds.workbench.screens.tab import Tab


def settings_dialog(tab: Tab) -> None:
    def apply() -> None:
        changed = {name: value for name, value in (chosen | typed).items() if value != shown[name]}
        step = changed.pop("step", shown["step"])
        keywords = {name: value for name, value in {**bench.keywords, **changed}.items() if value or value == 0}
        keywords.setdefault("seed", bench.given["seed"])
        try:
            bench.choices["step"] = read_points("step", step)
            if now := bench.snapshot.roster:
                read_options(game, now, keywords)
        except WaroddsError as error:
            tab.complain(str(error))
            return
        bench.keywords = keywords
        dialog.close()

    def field(name: str, label: str, hint: str) -> None:
        def keep(text: str) -> None:
            typed[name] = text.strip() if name == "seed" else text.strip().replace(",", ".")

        parts.field(label, shown[name], keep).props["hint"] = hint

    def pick(name: str, label: str, options: Any, hint: str, **more: Any) -> None:
        parts.choice(label, options, shown[name], lambda value: chosen.update({name: value}), **more).props["hint"] = (
            hint
        )

    bench, roster = tab.bench, tab.bench.snapshot.roster
    if not roster:
        tab.complain(say("The roster cannot be read. Put that right first."))
        return
    game, keywords = bench.snapshot.catalogue.games[roster.game], bench.keywords
    given = list(keywords.get("scenario") or ())
    scenarios = list(dict.fromkeys([*scenario_choices(game.battle.inputs.declared["scenario"], bench.given), *given]))
    anchor = roster.find(keywords["anchor"]) if "anchor" in keywords else None
    shown: dict[str, Any] = {name: str(keywords.get(name, "")) for name in ("budget", "tolerance", "seed")}
    shown |= {
        "effort": keywords.get("effort", NORMAL).lower(),
        "scenario": given,
        "step": str(bench.choices.get("step", 1)),
    }
    shown["anchor"] = anchor and anchor.name
    chosen: dict[str, Any] = {"anchor": shown["anchor"] or ""} if "anchor" in keywords and not anchor else {}
    typed: dict[str, Any] = {}
    efforts = {"quick": say("quick"), "normal": say("normal"), "thorough": say("thorough")}
    with parts.dialog(say("Settings")) as dialog:
        pick("effort", say("Effort"), efforts, say("Quick takes about a third of the time, and is less sure."))
        pick("scenario", say("Scenarios"), scenarios, say("With none chosen, the game's usual ones."), multiple=True)
        hint = say("It keeps its points, so that an edit of one unit does not move all prices.")
        pick("anchor", say("Anchor unit"), roster.names, hint, with_input=True, clearable=True)
        field("budget", say("Points of an army"), say("With none, the game's own size."))
        field("tolerance", say("Tolerance"), say("The gap that is still fair. With none, 10%."))
        field("step", say("Round fair points to multiples of"), "")
        field("seed", say("Seed"), say("The same seed gives the same figures."))
        with box("toolbar"):
            button(say("Apply"), apply, main=True)
