"""With no roster: the bundled rosters, and a starter for each game."""

from itertools import groupby

from nicegui import run, ui

from warodds.errors import WaroddsError
from warodds.language import say
from warodds.rosters.reading import bundled_roster
from warodds.workbench.screens.parts import box, card, text
from warodds.workbench.studio import Offer, Studio


def welcome(studio: Studio) -> None:
    async def take(offer: Offer) -> None:
        choices.props("inert")
        try:
            await run.io_bound(studio.take, offer)
        except WaroddsError as error:
            choices.props(remove="inert")
            ui.notify(str(error), type="negative", multi_line=True)

    with box("welcome"):
        text(say("What is each unit worth?"), tag="h1")
        text(say("Choose a roster. Edit a unit, see its price, and watch it fight."), "lead")
        with box("pair") as choices:
            for game, offers in groupby(studio.offers(), key=lambda offer: offer.game):
                with card(game.title):
                    for offer in offers:
                        with ui.element("button").classes("offer").on("click", lambda offer=offer: take(offer), []):
                            ui.icon("table_chart" if offer.roster else "add")
                            with box("what"):
                                text(offer.roster or say("A starter roster"), tag="strong")
                                text(_about(offer), "hint", "span")
        text(say("For a roster of your own, start with: warodds workbench FILE"), "hint")


def _about(offer: Offer) -> str:
    if not offer.roster:
        return say("A few example rows, to type your own over.")
    roster = bundled_roster(offer.game.unit, offer.roster)
    options = say("Options: {count}.", count=len(roster.options)) if roster.options else ""
    return " ".join(filter(None, [say("Units: {count}.", count=len(roster)), options, say(roster.provenance)]))
