"""Special rules that change dice which a house rule rolls. They are played with it or, where unclear, refused.

Only two steps roll dice. Every other effect is a modifier, or acts on what a step gives. All of this is assumed.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from warodds.engine.dice import is_bundled
from warodds.engine.exact.solver import Solver
from warodds.engine.faults import OutOfReachError, located
from warodds.engine.rerolling import REROLLING, kinds_of_dice, with_ones_rerolled
from warodds.engine.swaps import Rule, in_place_of
from warodds.engine.working import label_text
from warodds.errors import RuleError, listed
from warodds.games.urban_war.limits import SHOTS
from warodds.games.urban_war.rules.command import Nerve, keeps_nerve, need_to_pass, passes_morale
from warodds.games.urban_war.rules.damage import damaging_hits, wounds_from_hits
from warodds.games.urban_war.rules.special import Luck, Tweak, earns_reroll, is_decided
from warodds.games.urban_war.rules.targets import Edges
from warodds.rules import D10, Dice, note, rule

MOST_HITS = SHOTS[1]
NEEDS = range(1, D10 + 2)
MOST_WORK = 3e7
PRIMITIVES = listed(each.__name__ for each in REROLLING)
NO_REROLL = f"To have its 1s rerolled, it must roll only by {PRIMITIVES}, imported at the top of its file."

Chances = dict[int, Fraction]


@in_place_of(damaging_hits, for_step=wounds_from_hits)
def _damaging_hits(in_force: Callable[[Rule], Rule]) -> Rule:
    step = in_force(wounds_from_hits)
    rerolling_ones = with_ones_rerolled(step) or step  # where there is none, `check_damage_luck` refuses

    @rule
    def house_ruled_hits(dice: Dice, hits: int, need: int, tweak: Tweak) -> int:
        if is_decided(dice, "damage", tweak):
            return hits if tweak.luck == Luck.PASS else 0
        wounds = 0
        if tweak.luck == Luck.NONE:
            wounds = step(dice, hits, need)
        elif tweak.luck == Luck.REROLL_ONES:
            note(dice, "damage: 1s are rerolled by {:label}", (tweak.luck_label,))
            wounds = rerolling_ones(dice, hits, need)
        else:  # one at a time, since the wounds of several hits do not tell how many failed
            for _ in range(hits):
                first = step(dice, 1, need)
                wounds += step(dice, 1, need) if earns_reroll(dice, tweak, first <= 0) else first
        return wounds

    return house_ruled_hits


@in_place_of(keeps_nerve, for_step=passes_morale)
def _keeps_nerve(in_force: Callable[[Rule], Rule]) -> Rule:
    step, need_for = in_force(passes_morale), in_force(need_to_pass)
    rerolling_ones = with_ones_rerolled(step) or step  # where there is none, `check_morale_luck` refuses

    @rule
    def house_ruled_nerve(dice: Dice, nerve: Nerve, modifier: int, tweak: Tweak, edges: Edges) -> bool:
        need = need_for(nerve, modifier, tweak, edges)
        if is_decided(dice, "morale test", tweak):
            return tweak.luck == Luck.PASS
        if tweak.luck == Luck.REROLL_ONES:
            note(dice, "morale test: 1s are rerolled by {:label}", (tweak.luck_label,))
            return bool(rerolling_ones(dice, need))
        passed = bool(step(dice, need))
        again = earns_reroll(dice, tweak, not passed and tweak.luck == Luck.REROLL)
        return passed or (again and bool(step(dice, need)))

    return house_ruled_nerve


def check_damage_luck(luck: int, label: int, hits: int = MOST_HITS) -> None:
    """`label` is the special rule's. As with any function that names a step, a house rule takes the step's place."""
    if luck and not is_bundled(wounds_from_hits):
        _refuse(label, "wounds_from_hits", wounds_from_hits, _damage_obstacle(wounds_from_hits, luck, hits))


def check_morale_luck(luck: int, label: int) -> None:
    if luck == Luck.REROLL_ONES and not is_bundled(passes_morale):
        _refuse(label, "passes_morale", passes_morale, _obstacle_to_rerolling(passes_morale))


def house_rule_may_wound(hits: int, need: int) -> bool:
    """It may do so even at a need that no d10 reaches."""
    if is_bundled(wounds_from_hits) or hits < 1:
        return False
    outcomes = Solver().distributions(wounds_from_hits, [(count, int(need)) for count in range(1, hits + 1)])
    return any(max(each.results) > 0 for each in outcomes)


def _refuse(label: int, step: str, house_rule: Rule, obstacle: str) -> None:
    if obstacle:
        raise RuleError(
            f"the special rule {label_text(label)} cannot be played with {located(house_rule)}, which replaces {step}. "
            f"{obstacle} Change one of the two, or leave one out."
        )


@lru_cache(maxsize=64)
def _obstacle_to_rerolling(step: Rule) -> str:
    return "" if with_ones_rerolled(step) else NO_REROLL


@lru_cache(maxsize=64)
def _damage_obstacle(step: Rule, luck: int, most_hits: int) -> str:
    """Why it is not clear what that luck would do to the house rule's dice, if so."""
    if luck in (Luck.REROLL_ONES, Luck.PASS):
        kinds = kinds_of_dice(step, [(1, need) for need in NEEDS])
        if kinds is None or len(kinds) > 1:
            return "It rolls dice of several labels or sizes, so it is not clear which are the damage roll."
    if luck == Luck.REROLL_ONES:
        return _obstacle_to_rerolling(step)
    try:
        wounds = _wounds_by_hits(step, max(most_hits, 1))
    except OutOfReachError:
        return "It has too many ways to fall for its passes and failures to be told apart."
    if luck != Luck.PASS and any(all(min(each) > 0 for each in row) for row in wounds):
        return "It causes wounds whatever is rolled, so it is not clear what a failure is."
    if luck == Luck.PASS and any(max(each) > 1 for each in wounds[0]):
        return "One hit may cause several wounds, so it is not clear how many a pass causes."
    one_more = ([*map(_added, row, wounds[0])] for row in wounds[:-1])
    if luck != Luck.FAIL and list(one_more) != wounds[1:]:
        return "It takes several hits together, so it is not clear which of them pass."
    return ""


def _wounds_by_hits(step: Rule, most_hits: int) -> list[list[Chances]]:
    """A row for each number of hits from 1, with the exact chances of so many wounds at each need."""
    solver = Solver(MOST_WORK)
    rows = (solver.distributions(step, [(hits, need) for need in NEEDS]) for hits in range(1, most_hits + 1))
    return [
        [{wounds: Fraction(weight, total) for wounds, weight in zip(*parts, strict=True)} for *parts, total in row]
        for row in rows
    ]


def _added(first: Chances, second: Chances) -> Chances:
    found: defaultdict[int, Fraction] = defaultdict(Fraction)
    for one, other in product(first, second):
        found[one + other] += first[one] * second[other]
    return dict(found)
