"""Where a watch's news goes."""

from datetime import datetime

from warodds.cli.printing import complain, emit
from warodds.publish.balance.watching import as_json_line, problem_printout
from warodds.publish.blocks import Printout
from warodds.publish.terminal import as_terminal_text


class Screen:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json

    def show(self, printout: Printout) -> None:
        emit(as_json_line(printout) if self._as_json else f"{as_terminal_text(printout.blocks)}\n")

    def show_problem(self, problem: Exception) -> None:
        printout = problem_printout(str(problem), clock())
        complain(as_terminal_text(printout.blocks, plain=True))
        if self._as_json:
            self.show(printout)


def clock() -> str:
    return f"{datetime.now():%H:%M:%S}"
