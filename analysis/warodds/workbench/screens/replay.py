"""One fight on its table or map, an activation at a time, with the dice beside it."""

from nicegui import ui

from warodds.battles.trail import roll_call
from warodds.language import phrase, say
from warodds.publish.replay.board import HexBoard
from warodds.publish.replay.steps import tags_of
from warodds.questions.sampling import MOST_TRIALS
from warodds.workbench import fights
from warodds.workbench.fights import Match, Replay
from warodds.workbench.jobs import Key
from warodds.workbench.screens import parts
from warodds.workbench.screens.parts import box, card, markup, text
from warodds.workbench.screens.tab import Tab

SECONDS_A_STEP = 1.3


class ReplayPanel:
    """Its fights are those of the job `after`, by their numbers. It waits for that, which trains any players."""

    def __init__(self, tab: Tab, match: Match, after: Key) -> None:
        self._tab, self._match, self._after, self._trial = tab, match, after, 0
        with card(say("Watch a fight"), classes="replay") as head:
            with head:
                self._number = ui.number(say("Fight number"), value=0, min=0, max=MOST_TRIALS, precision=0)
                self._number.props("outlined dense debounce=400").classes("short").on_value_change(self._choose)
                parts.button(say("Another"), lambda: self._number.set_value(self._trial + 1), "skip_next")
            parts.job_panel(tab, self._key, self._show, self._play)
        tab.watch(head, self._keep_up)

    def _key(self) -> Key:
        return "replay", *self._match.key, self._trial

    def _choose(self) -> None:
        self._trial = int(min(max(self._number.value or 0, 0), MOST_TRIALS))
        self._tab.refresh()

    def _keep_up(self) -> None:
        first = self._tab.bench.jobs.get(self._after)
        if first and first.result and first.edition == self._tab.bench.edition and self._tab.needs(self._key()):
            self._play()

    def _play(self) -> None:
        match, trial = self._match, self._trial
        self._tab.start(self._key(), phrase("Playing"), lambda subject, _: fights.replayed(subject, match, trial))

    def _show(self, replay: Replay) -> None:
        def draw() -> None:
            step = steps[number := min(int(slider.value or 0), len(steps) - 1)]
            story.set_content(markup("replay", "story", step))
            count.set_text(f"{number + 1} / {len(steps)}")
            ending.set_visibility(number == len(steps) - 1)
            if board and pieces:
                pieces.set_content(markup("replay", "pieces", board, step))

        def move(by: int) -> None:
            slider.set_value(min(max(int(slider.value or 0) + by, 0), len(steps) - 1))
            if slider.value == len(steps) - 1 and timer.active:
                toggle()

        def toggle() -> None:
            timer.active = not timer.active
            if timer.active and slider.value == len(steps) - 1:
                slider.set_value(0)
            play.props(f"icon={'pause' if timer.active else 'play_arrow'}")

        narration, steps, board = replay
        pieces = None
        with box("toolbar controls"):
            parts.icon_button(say("Previous"), lambda: move(-1), "chevron_left")
            play = parts.icon_button(say("Play or pause"), toggle, "play_arrow").classes("main")
            parts.icon_button(say("Next"), lambda: move(1), "chevron_right")
            slider = ui.slider(min=0, max=max(len(steps) - 1, 1), value=0, on_change=draw).classes("grow")
            slider.props["aria-label"] = say("Activation")
            count = ui.label().classes("count")
        with box("stage" + " no-board" * (not board)).props(f"data-trial={narration.trial}"):
            if board:
                with box("board" + " on-paper" * isinstance(board, HexBoard)).style(
                    f"aspect-ratio: {board.box[2]} / {board.box[3]}"
                ):
                    ui.html(markup("replay", "ground", board), sanitize=False)
                    pieces = ui.html(sanitize=False)
            with box("story"):
                story = ui.html(sanitize=False).props("aria-live=polite")
                ending = text(_ending(replay), "headline")
        with box("key"):
            names = [narration.names[who] for who in tags_of(narration)]
            for side in "AB":
                if own := [name for name in names if name.startswith(side)]:
                    as_two_sides = own + own  # `roll_call` takes the first half for side A's
                    text(", ".join(roll_call(as_two_sides, 0)), f"side-{side}", "span")
            if board:
                ui.html(markup("replay", "ground_key", board), sanitize=False).classes("ground-key")
            text(say("Scenario: {name}", name=narration.situation.inputs["scenario"]), tag="span")
        timer = ui.timer(SECONDS_A_STEP, lambda: move(1), active=False, immediate=False)
        draw()


def _ending(replay: Replay) -> str:
    result = replay.narration.outcomes
    if result["winner"] == "draw":
        return say("It is a draw.")
    sentence = phrase("Side {side} wins on the tie-break.") if result["by_tie_break"] else phrase("Side {side} wins.")
    return say(sentence, side=str(result["winner"]).upper())
