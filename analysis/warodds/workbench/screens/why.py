"""What `why` found, pictures first."""

from nicegui import ui

from warodds.balance import Why
from warodds.language import say
from warodds.publish.balance import figures
from warodds.publish.why import sentences
from warodds.publish.why.chart import why_chart
from warodds.publish.why.printout import why_printout
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, text
from warodds.workbench.screens.tab import Tab


def show_odds(result: Why) -> None:
    chances = {end: float(result.odds[0].probability("winner", end)) for end in ("a", "draw", "b")}
    names = {"a": say("{side} wins", side="A"), "draw": say("draws"), "b": say("{side} wins", side="B")}
    shares = [
        (f"side-{end.upper()}", share, f"{names[end]} {figures.portion(share)}") for end, share in chances.items()
    ]
    parts.drawn("shares", [each for each in shares if each[1] or each[0] != "side-DRAW"])
    text(sentences.headline(result), "headline")


def show_reasons(tab: Tab, result: Why) -> None:
    with box("findings"):
        for line in sentences.findings(result):
            text(line)
    parts.chart(
        tab,
        "why",
        lambda: why_chart(result, say("Where and when it is decided"), brief=True),
        sentences.headline(result),
    )
    with ui.expansion(say("All the numbers")).props("dense"):
        parts.blocks(why_printout(result).blocks[2:])


def show_why(tab: Tab, result: Why) -> None:
    show_odds(result)
    show_reasons(tab, result)
