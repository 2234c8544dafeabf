"""What `even` prints."""

from collections.abc import Iterator
from itertools import pairwise

from warodds.balance import EvenFight
from warodds.balance.even_fights import search
from warodds.balance.even_fights.result import FIGURES
from warodds.language import any_of, phrase, say
from warodds.publish.answers import also_stated_lines, tactics_columns
from warodds.publish.blocks import Paragraph, Printout, Table
from warodds.publish.captions import house_rules_column, odds_footer
from warodds.publish.grids import Grid
from warodds.publish.scenarios import figures_text
from warodds.questions import numbers

ROUGH_MARGIN = 0.05
MOSTLY = 0.5
HEADLINES = {
    "even": phrase("Side B needs {count} {unit} for an even fight, and then scores {score}."),
    "uneven": phrase("The nearest to an even fight is {count} {unit}, but side B then scores {score}."),
    "ahead": phrase("No even fight was found. Side B is already ahead with {fewest} {unit}, the fewest it can field."),
    "behind": phrase("No even fight was found. Side B is still behind with {most} {unit}, the most it can field."),
}


def even_printout(result: EvenFight) -> Printout:
    remarks = list(remark_lines(result))
    blocks = [Paragraph([headline(result)], strong=True), *([Paragraph(remarks)] if remarks else [])]
    answer = {name: getattr(result, name) for name in ("vary", "count", "verdict", "as_near", "fewest", "most")}
    document = answer | result.provenance() | {"rows": result.rows.to_dict("records")}
    return Printout(
        [*blocks, _table(result), *_by_scenario(result), Paragraph(footer(result))], document, _records(result)
    )


def headline(result: EvenFight) -> str:
    counts = {"count": result.count, "fewest": result.fewest, "most": result.most}
    return say(HEADLINES[result.verdict], unit=result.vary, score=_nearest_score(result), **counts)


def remark_lines(result: EvenFight) -> Iterator[str]:
    """What the headline alone would hide."""
    scores, verdict = result.scores, result.verdict
    if verdict in ("ahead", "behind"):
        yield say(
            "The nearest count is {count}, where it scores {score}.", count=result.count, score=_nearest_score(result)
        )
    elif result.as_near:
        yield say("These trials cannot tell it from {others}, which may be as near.", others=any_of(result.as_near))
    if verdict == "uneven":
        yield say("One unit is too large a step here. Vary a weaker one, or make both sides larger.")
    if verdict != "uneven" and (limit := _limit(result)):
        yield limit
    if result.sweep.cells[[*scores].index(result.count)].odds.probability("winner", "draw") > MOSTLY:
        yield say("Most of its fights are draws, so the score says little. Try more turns, or another tie-break.")
    if in_each := {name: own[result.count] for name, own in result.by_scenario.items() if result.count in own}:
        yield say("With {count}, it scores by scenario: {scores}.", count=result.count, scores=figures_text(in_each))
    if scores[result.count].margin > ROUGH_MARGIN:
        yield say("So few trials give only a rough answer.")
    if falls := [(few, many) for few, many in pairwise(scores) if scores[many].high < scores[few].low]:
        few, many = falls[0]
        yield say("More is not always better: side B scores less with {many} than with {few}.", few=few, many=many)


def footer(result: EvenFight) -> list[str]:
    sweep = result.sweep
    return [
        say("The score is side B's wins plus half the draws. From 45% to 55% counts as even."),
        *also_stated_lines(Grid(sweep, sweep.question.measure())),
        *odds_footer([cell.odds for cell in sweep.cells], sweep.inputs, sweep.rulings),
    ]


def teams(result: EvenFight) -> dict[int, str]:
    return {count: str(cell.odds.inputs["b"]) for count, cell in zip(result.scores, result.sweep.cells, strict=True)}


def _limit(result: EvenFight) -> str | None:
    """Why the count that would come next was not fought, if the battle refused it."""
    is_behind = result.scores[result.count].value < search.EVEN
    wanted = result.most + 1 if result.verdict == "behind" else result.count + (1 if is_behind else -1)
    reason = next((reason for place, reason in result.sweep.left_out if place["count"] == wanted), None)
    return reason and say("A count of {count} is not allowed: {reason}", count=wanted, reason=reason)


def _nearest_score(result: EvenFight) -> str:
    return numbers.percent(result.scores[result.count], numbers.supported_decimals(result.scores.values()))


def _table(result: EvenFight) -> Table:
    decimals, fielded = numbers.supported_decimals(result.scores.values()), teams(result)
    rows = [
        [str(count), fielded[count], numbers.percent(score, decimals), numbers.percent_interval(score, decimals)]
        for count, score in result.scores.items()
    ]
    return Table("", [result.vary, say("Side B"), say("Side B's score"), say("95% interval")], rows, text_columns=2)


def _by_scenario(result: EvenFight) -> list[Table]:
    if not (in_each := result.by_scenario):
        return []
    decimals = numbers.supported_decimals(each for own in in_each.values() for each in own.values())
    rows = [
        [str(count), *(numbers.percent(own[count], decimals) for own in in_each.values())] for count in result.scores
    ]
    return [Table(say("By scenario"), [result.vary, *in_each], rows)]


def _records(result: EvenFight) -> Iterator[dict[str, object]]:
    sweep, fielded = result.sweep, teams(result)
    run = sweep.provenance()
    settings = sweep.rulings | {"trials": run["trials"], "seed": run["seed"]}
    for (count, score), cell in zip(result.scores.items(), sweep.cells, strict=True):
        yield {
            **{"count": count, "score": score.value, "low": score.low, "high": score.high, "score_of": "b"},
            **{"nearest": count == result.count, "verdict": result.verdict, "vary": result.vary},
            **{"a": sweep.inputs["a"], "b": fielded[count]},
            **settings,
            **house_rules_column(sweep.question.house_rules),
            **sweep.stated_roster,
            **tactics_columns(cell),
            **{
                f"{figure}_in_{name}": value
                for name, own in result.by_scenario.items()
                for figure, value in zip(FIGURES, own[count], strict=True)
            },
        }
