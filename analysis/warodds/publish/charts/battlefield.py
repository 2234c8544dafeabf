"""A narrated fight as a picture, in the form that suits its ground and its trail."""

from matplotlib.figure import Figure

from warodds.battles.teams import MOST_UNITS
from warodds.battles.trail import Mark, trail_of
from warodds.errors import InputError
from warodds.publish.captions import narration_footer
from warodds.publish.charts.frame import Body, Chart, Look, figure_of
from warodds.publish.charts.hexes.picture import HexBattlefield
from warodds.publish.charts.tabletop.paths import Paths
from warodds.publish.charts.tabletop.rounds import RoundByRound
from warodds.questions.narration import Narration
from warodds.views.hex_map import HexMap
from warodds.views.tabletop import Tabletop


def draw_battlefield(narration: Narration, ground: Tabletop | HexMap, theme: str = Look.theme) -> Figure:
    if isinstance(ground, HexMap) and theme != Look.theme:
        raise InputError(f"theme: a hex map has colours of its own, and is drawn only as for {Look.theme}.")
    body = _body(narration, ground)
    title = _title(narration, "round" if isinstance(body, RoundByRound) else "turn")
    return figure_of(Chart(title, [body], narration_footer(narration)), Look(theme))


def _body(narration: Narration, ground: Tabletop | HexMap) -> Body:
    if isinstance(ground, HexMap):
        return HexBattlefield(narration, ground)
    trail = trail_of(narration.events)
    has_rounds = any(each.mark == Mark.ROUND for each in trail)
    return RoundByRound(trail, narration.names[: 2 * MOST_UNITS], ground) if has_rounds else Paths(narration, ground)


def _title(narration: Narration, turn: str) -> str:
    result = narration.outcomes
    verdict = "A draw" if result["winner"] == "draw" else f"Side {str(result['winner']).upper()} wins"
    how = " on the tie-break" if result["by_tie_break"] else ""
    title = f"{verdict}{how} in {turn} {result['turns']}: A has {result['a_left']} left, and B has {result['b_left']}"
    if result.get("a_score") or result.get("b_score"):
        return f"{title}. A scored {result['a_score']}, and B {result['b_score']}"
    return title
