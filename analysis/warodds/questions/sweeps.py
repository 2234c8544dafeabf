"""The answers for every cell of a sweep. A single answer is a sweep of one cell."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from warodds.questions.inputs import Plain
from warodds.questions.measures import Condition, Measure
from warodds.questions.results import Odds
from warodds.questions.situation import as_records, shared_roster, teams_in

if TYPE_CHECKING:
    import pandas as pd

    from warodds.questions.question import Question

MOST_REASONS = 2


class SweepCell(NamedTuple):
    place: dict[str, Plain]
    odds: Odds[Any]


class LeftOut(NamedTuple):
    place: dict[str, Plain]
    reason: str


@dataclass(frozen=True, repr=False)
class Sweep:
    question: "Question"
    axes: dict[str, list[Plain]]
    cells: list[SweepCell]
    left_out: list[LeftOut]

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.cells[0].odds.conditions

    @cached_property
    def inputs(self) -> dict[str, Plain]:
        """The inputs that every cell shares."""
        return self._shared([cell.odds.inputs for cell in self.cells])

    @cached_property
    def rulings(self) -> dict[str, Plain]:
        return self._shared([cell.odds.rulings for cell in self.cells])

    @cached_property
    def stated_roster(self) -> dict[str, str]:
        return shared_roster(cell.odds.situation for cell in self.cells)

    @cached_property
    def by_scenario(self) -> dict[str, "Sweep"]:
        """Where fights were fought in several scenarios, the sweep in each of them alone."""
        cells: defaultdict[str, list[SweepCell]] = defaultdict(list)
        for place, odds in self.cells:
            for name, own in odds.by_scenario.items():
                cells[name].append(SweepCell(place, own))
        return {name: replace(self, cells=own) for name, own in cells.items()}

    def scenario_records(self, figures: Callable[[Odds[Any]], dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
        """For JSON: each scenario of each cell that has several, with the `figures` of its own odds."""
        records = [
            {"inputs": place, "scenario": name, "trials": own.provenance()["trials"], "tactics": own.tactics}
            | figures(own)
            for place, odds in self.cells
            for name, own in odds.by_scenario.items()
        ]
        return {"scenarios": records} if records else {}

    def headline_of(self, odds: Odds[Any]) -> dict[str, Any]:
        value, low, high = odds.estimate(self.question.measure())
        return {"probability": value, "low": low, "high": high}

    def provenance(self) -> dict[str, Any]:
        """Everything needed to ask again, as JSON and a frame's `attrs` state it."""
        return (
            {
                "game": self.question.game,
                "question": self.question.name,
                **self.cells[0].odds.provenance(),
                **self.stated_roster,
                "inputs": self.inputs,
                "rulings": self.rulings,
                "house_rules": as_records(self.question.house_rules),
                "not_played": list(
                    dict.fromkeys(each for cell in self.cells for each in cell.odds.situation.not_played)
                ),
                "given": [str(condition) for condition in self.conditions],
                "left_out": [{"inputs": place, "reason": reason} for place, reason in self.left_out],
            }
            | teams_in(cell.odds.situation for cell in self.cells)
            | self._tactics()
            | self.scenario_records(self.headline_of)
        )

    def _tactics(self) -> dict[str, Any]:
        chosen = [{"inputs": cell.place, **cell.odds.tactics} for cell in self.cells if cell.odds.tactics]
        checks = [
            {"inputs": cell.place, "scenario": part.inputs["scenario"], **part.checks}
            for cell in self.cells
            for part in cell.odds.situation.parts
            if part.checks
        ]
        return {name: found for name, found in (("tactics", chosen), ("checks", checks)) if found}

    def left_out_notice(self) -> str:
        reasons = Counter(reason for _, reason in self.left_out)
        commonest = " ".join(reason for reason, _ in reasons.most_common(MOST_REASONS))
        others = len(reasons) - MOST_REASONS
        rest = f" (And {others} more.)" if others > 0 else ""
        return f"Left out {len(self.left_out)} of {len(self.left_out) + len(self.cells)} cells: {commonest}{rest}"

    def to_frame(self, *, fractions: bool = False) -> "pd.DataFrame":
        """Tidy: the swept inputs, then a row for each outcome and value."""
        columns: defaultdict[str, list[Any]] = defaultdict(list)
        for place, odds in self.cells:
            own = odds.columns(fractions=fractions)
            for name, values in ({name: [value] * len(own["value"]) for name, value in place.items()} | own).items():
                columns[name] += values
        return self._frame(dict(columns))

    def summary(self, measure: Measure) -> "pd.DataFrame":
        """A row for each cell: the swept inputs, and the measure as `value`, `low` and `high`."""
        estimates = ((cell.place, cell.odds.estimate(measure)) for cell in self.cells)
        return self._frame(
            [place | {"value": float(value), "low": low, "high": high} for place, (value, low, high) in estimates]
        )

    def _frame(self, rows: list[dict[str, Any]] | dict[str, list[Any]]) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(rows)
        frame.attrs.update(**self.provenance())
        return frame

    def _shared(self, mappings: Sequence[dict[str, Plain]]) -> dict[str, Plain]:
        return {
            name: value
            for name, value in mappings[0].items()
            if name not in self.axes and all(other.get(name) == value for other in mappings)
        }
