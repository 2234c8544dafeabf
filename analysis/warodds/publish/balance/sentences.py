"""The headline on a roster's prices, the notes on them, and what they rest on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from warodds.balance import Basis, Prices
from warodds.balance.results import are_mispriced, are_unchecked
from warodds.game import known_game
from warodds.language import all_of, counted, phrase, say, term
from warodds.publish.balance import figures
from warodds.publish.balance.players import ASKED, player_lines
from warodds.publish.captions import house_rules_line, rulings_line
from warodds.publish.words import settings_text
from warodds.questions import numbers
from warodds.rosters.army import Army, points_text

Row = dict[str, Any]

MOST_NAMED = 6
FOR_A_UNIT = phrase("Simulated: {trials} fights a unit, seed {seed}.")
FOR_A_PAIR = phrase("Simulated: {trials} fights a pair, seed {seed}.")
FIELDS = {
    "all": phrase("The field is every other unit, with duplicates counted once."),
    "enemies": phrase("The field is the units of other factions, with duplicates counted once."),
}
FAIR = {
    "pure": phrase("Armies are of one kind, and at its fair points a unit scores 50% against the field."),
    "mixed": phrase(
        "Armies are mixed, within their faction and its limits. "
        "At its fair points, spending more of a budget on a unit neither helps nor hurts."
    ),
}
FALLS_SHORT = 0.95
SHORT_OF_THE_BUDGET = phrase(
    "A side has room for only so many units, so on average it has {count}, and spends {points} of the {budget} points."
)
IGNORES_THE_ARMY = phrase("Armies of one kind ignore the game's rules for a legal army.")
SKILLS = {"veteran": phrase("Both sides play as veterans."), "novice": phrase("Both sides play as novices."), None: ""}
EFFORTS = {
    "quick": phrase("The effort was quick: doctrines are chosen roughly, and the intervals leave that out."),
    "normal": "",
    "thorough": phrase("The effort was thorough."),
}
QUICK = phrase("The effort was quick.")
SCALES = {
    "median": phrase("Prices are scaled by their median ratio to the roster's own points."),
    "anchor": phrase("Prices are scaled to {anchor}, which therefore has no interval."),
    "army": phrase("Prices are scaled so that the army's points buy a middling number of typical units."),
    "cheapest": phrase("Prices are scaled so that the cheapest unit costs 20, which therefore has no interval."),
}
BORROWED = phrase(
    "The roster is long, so each price is drawn towards a smooth function of the stats, which has {share} of the "
    "weight in a typical price. A unit that is clearly unlike its stats keeps its own price. "
    "The intervals allow for this."
)
CHEAPEST_TROOPS = phrase(
    "Prices are scaled so that the cheapest unit, leaving aside any attachments, costs 20, "
    "which therefore has no interval."
)


def some(names: Iterable[str]) -> str:
    """A list that stays readable in a large roster."""
    every = list(names)
    if len(every) <= MOST_NAMED + 1:
        return all_of(every)
    return all_of([*every[:MOST_NAMED], say("{count} more", count=len(every) - MOST_NAMED)])


def name_of(row: Mapping[str, Any]) -> str:
    """Of a unit or an option."""
    return say("{unit} with {option}", unit=row["unit"], option=row["option"]) if "option" in row else str(row["name"])


def headline(prices: Prices) -> str:
    unchecked = [name_of(row) for each in (prices.units, prices.options) for row in records(each[are_unchecked(each)])]
    lines = [
        say("Not checked: {names}.", names=some(unchecked)) if unchecked else "",
        _on_the_judged(prices, unchecked),
    ]
    return " ".join(filter(None, lines))


def _on_the_judged(prices: Prices, unchecked: Sequence[str]) -> str:
    verdicts = pd.concat([prices.units["verdict"], prices.options["verdict"]])
    tolerance = figures.tolerance(prices.basis.tolerance)
    flagged = sum(int(are_mispriced(table).sum()) for table in (prices.units, prices.options))
    judged = (verdicts == "fair").sum() + flagged
    if (verdicts == "unpriced").all() and not flagged:
        return say("No unit can be priced.")
    if not judged and prices.units["points"].notna().any():
        return say("No price can be judged.")
    if not judged:
        return say("The roster gives no points, so these prices are from scratch.")
    if not flagged and unchecked:
        return say("None of the rest is out by more than {tolerance}.", tolerance=tolerance)
    if not flagged:
        return say("No priced unit is out by more than {tolerance}.", tolerance=tolerance)
    counts = {"flagged": flagged, "judged": judged}
    if len(prices.options):
        sentence = phrase("Mispriced by more than {tolerance}: {flagged} of {judged} units and options.")
        return say(sentence, tolerance=tolerance, **counts)
    return say("Mispriced by more than {tolerance}: {flagged} of {judged} units.", tolerance=tolerance, **counts)


def unit_notes(units: Any, named: Callable[[Iterable[str]], str] = all_of) -> list[str]:
    """Units with the same reason or caveat share a line."""
    notes = units["reason"].astype(object).where(units["reason"].notna(), units["caveat"]).dropna()
    return [f"{named(units['name'][notes.index[notes == note]])}: {note}" for note in notes.unique()]


def price_notes(result: Prices) -> list[str]:
    """On the units, and then on the options."""
    options = result.options.assign(name=list(map(name_of, records(result.options))))
    named = some if result.basis.is_long else all_of
    return [*unit_notes(result.units, named), *unit_notes(options, named)]


def basis_lines(basis: Basis) -> list[str]:
    return [*assumption_lines(basis), method_line(basis)]


def assumption_lines(basis: Basis) -> list[str]:
    meaning = say("A score is wins plus half of draws, at equal points and with sides swapped.")
    columns = all_of(basis.unplayed_columns)
    tactics = say("Every unit plays {doctrine} where it can.", doctrine=term("Doctrine", basis.tactics))
    if basis.tactics == "best":
        tactics = say("Each unit plays its best doctrine for each scenario.")
    elif known_game(basis.game).battle_rules.lists_choices and basis.tactics in ASKED:
        tactics = ""
    scale = CHEAPEST_TROOPS if (basis.scale, basis.armies) == ("cheapest", "mixed") else SCALES[basis.scale]
    lines = [
        [
            meaning,
            say(FAIR[basis.armies]),
            *army_lines(basis),
            size_line(basis),
            say(FIELDS[basis.field]),
            say(scale, anchor=basis.anchor),
        ],
        [
            say("Scenarios: {names}.", names=all_of(basis.scenarios)),
            tactics if has_doctrines(basis) else "",
            say(SKILLS[basis.skill]),
            say("The tie-break decided {share} of fights.", share=numbers.share(basis.by_tie_break)),
        ],
        *([line] for line in player_lines(basis)),
        [borrowing_line(basis)],
        [basis.assumed, basis.left_out, say(basis.provenance)],
        [say("Columns that hold numbers and are not played: {names}.", names=columns) if columns else ""],
    ]
    return [" ".join(filter(None, sentences)) for sentences in lines if any(sentences)]


def army_lines(basis: Basis) -> Iterator[str]:
    """What the armies behind the prices were, where the game or the user has said."""
    if basis.army and basis.armies == "mixed":
        yield say("A legal army has {rules}.", rules=all_of(Army(**basis.army).described()))
        yield say("Armies keep to its counts, and spend its points on average.") if basis.army_points else ""
        return
    if basis.army:
        yield say(IGNORES_THE_ARMY)
    if basis.army_points:
        yield say("Armies are of about {points} points.", points=points_text(basis.army_points))


def size_line(basis: Basis) -> str:
    """What they came to, which limits may keep from what was asked."""
    if not (basis.mean_units and basis.mean_points):
        return ""
    size = {"count": figures.units(basis.mean_units), "points": figures.points(basis.mean_points)}
    if basis.army_points and basis.mean_points < FALLS_SHORT * basis.army_points:
        return say(SHORT_OF_THE_BUDGET, budget=points_text(basis.army_points), **size)
    return say("On average a side has {count} units, and costs {points} points.", **size)


def borrowing_line(basis: Basis) -> str:
    return "" if basis.borrowed is None else say(BORROWED, share=numbers.share(basis.borrowed))


def fights_a_pair(matchups: pd.DataFrame) -> int:
    return int(matchups["fights"].iloc[0])


def trials_line(basis: Basis, matchups: pd.DataFrame | None = None) -> str:
    """For the prices, or else for these `matchups`."""
    message, trials = (FOR_A_UNIT, basis.trials) if matchups is None else (FOR_A_PAIR, fights_a_pair(matchups))
    line = say(message, trials=counted(trials), seed=basis.seed)
    return f"{line} {effort_line(basis)}".strip()


def effort_line(basis: Basis) -> str:
    return say(QUICK if basis.effort == "quick" and basis.players else EFFORTS[basis.effort])


def method_line(basis: Basis, matchups: pd.DataFrame | None = None) -> str:
    declared = known_game(basis.game).battle_rules.settings
    return f"{rulings_line(basis.rulings, declared, house_rules_in(basis))} {trials_line(basis, matchups)}".strip()


def house_rules_in(basis: Basis) -> list[tuple[str, str]]:
    return [(each["step"], each["name"]) for each in basis.house_rules]


def has_doctrines(basis: Basis) -> bool:
    return len(known_game(basis.game).battle_rules.playbook.doctrines) > 1


def changed_rulings(old: Basis, new: Basis) -> list[str]:
    changed = {name: value for name, value in new.rulings.items() if old.rulings.get(name) != value}
    lines = [f"The new roster is played with {settings_text(changed, {})}."] if changed else []
    lines += [f"New prices: {' '.join(player_lines(new))}"] if old.players != new.players else []
    has_any = old.house_rules or new.house_rules
    return [*lines, f"New prices: {house_rules_line(house_rules_in(new)) or 'no house rules.'}"] if has_any else lines


def records(table: Any) -> Iterator[Row]:
    yield from table.to_dict("records")
