"""Fighting the counts that the search asks for: a few times to scout, and then in full."""

from dataclasses import replace

from warodds.balance.even_fights import search
from warodds.balance.even_fights.candidates import Candidates
from warodds.engine.workers import Progress
from warodds.errors import ForbiddenError
from warodds.questions.intervals import chance_interval
from warodds.questions.question import REHEARSED_FIGHTS, Question
from warodds.questions.results import Estimate, Odds, SimulatedOdds
from warodds.questions.sampling import Sampling, check_trials
from warodds.questions.simulated import simulate
from warodds.questions.situation import Situation

SCOUTING_TRIALS = 1000
USUAL_ROWS = 2 * search.NEIGHBOURS + 1


def score_of_b(odds: Odds[float]) -> Estimate:
    """Draws only lessen the scatter, so the interval of a chance is never too narrow for a score."""
    score = odds.probability("winner", "b") + odds.probability("winner", "draw") / 2
    return Estimate(score, *chance_interval(round(2 * score * odds.total) / 2, odds.total))


class Fights:
    """Every count gets the same seed, so its odds are those of the single run with that team."""

    def __init__(self, battle: Question, candidates: Candidates, sampling: Sampling, progress: Progress | None) -> None:
        check_trials(sampling, USUAL_ROWS, of_fights=True)
        self._battle, self._candidates, self._sampling, self._progress = battle, candidates, sampling, progress
        self._trials = sampling.trials or battle.default_trials
        self._situations: dict[int, Situation] = {}
        self._done, self._rows_left, self._is_under_way = 0, USUAL_ROWS, False

    def around_even(self) -> dict[int, SimulatedOdds]:
        """The counts that were fought in full, in order."""
        scouted = self._follow(search.scouting(self._candidates.guess), min(SCOUTING_TRIALS, self._trials))
        confirming = search.confirming({count: score_of_b(odds) for count, odds in scouted.items()})
        return dict(sorted(self._follow(confirming, self._trials, are_rows=True).items()))

    def _follow(self, step: search.Step, trials: int, *, are_rows: bool = False) -> dict[int, SimulatedOdds]:
        fought: dict[int, SimulatedOdds] = {}
        scores: dict[int, Estimate] = {}
        while (count := step(list(self._candidates.inputs), scores)) is not None:
            try:
                fought[count] = self._fight(count, trials)
            except ForbiddenError as error:
                self._candidates.refuse(count, str(error))
            else:
                scores[count] = score_of_b(fought[count])
                self._rows_left -= are_rows
        return fought

    def _fight(self, count: int, trials: int) -> SimulatedOdds:
        if count not in self._situations:  # preparing may rehearse, which costs more than scouting does
            (self._situations[count],) = self._battle.situations([self._candidates.inputs[count]], self._sampling)
            self._done += REHEARSED_FIGHTS * len(self._situations[count].parts)
        (odds,) = simulate([self._situations[count]], replace(self._sampling, trials=trials), (), self._report)
        self._done, self._is_under_way = self._done + trials, True
        return odds

    def _report(self, done: int, planned: int) -> None:
        """The first count may have to compile, which would spoil a forecast, so it counts only once it is over."""
        if self._progress:
            so_far = self._done + done if self._is_under_way else 0
            self._progress(so_far, self._done + max(self._rows_left, 1) * self._trials)
