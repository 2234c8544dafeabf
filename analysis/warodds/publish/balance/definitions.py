"""What the words in a table mean. Each is printed beside the table that uses it."""

import pandas as pd

from warodds.balance import Balance, Prices
from warodds.language import all_of, phrase, say
from warodds.publish.balance import figures
from warodds.publish.balance.sentences import IGNORES_THE_ARMY
from warodds.questions import numbers

GAP = phrase("Gap: points against worth, (points - fair points) / fair points. An under-costed unit's is negative.")
BORDERLINE = phrase("Borderline: too near the tolerance of {tolerance} to be sure which side it is on.")
TRUST = phrase(
    "Trust: robust if the verdict holds in each scenario alone, in smaller and larger armies, and with other tactics. "
    "Situational if it does not, or if some of the unit's rules were not played. The range covers all those prices."
)
TRUST_FROM_SCRATCH = phrase(
    "Trust: robust if the price stays within the tolerance in each scenario alone, in smaller and larger armies, and "
    "with other tactics. Situational if it does not, or if some of the unit's rules were not played. "
    "The range covers all those prices."
)
OTHER_TACTICS = phrase("The other tactics are those of {players}.")
PLAYERS = {"script": phrase("the script"), "retrained": phrase("a learner that was trained on another seed")}
SCORES = {
    "pure": phrase("Score: its wins plus half its draws against the field."),
    "mixed": phrase("Score: the wins plus half the draws of armies built around it."),
}
AT_OWN_POINTS = phrase("All play at the roster's own points, so the gaps of other units count too.")
OF_TABLES = {
    "options": phrase("An option's gap is (points - fair points) / fair points, unless it may be worth nothing."),
    "teams": phrase(
        "A list's score is against armies of that budget, so it is not the score of its units against the field. "
        "An exploit is shown to score over 60%. The mix is the choice of lists that no list that was found beats."
    ),
    "commanders": phrase(
        "Command adds: the score gained over the same list with its commander as an ordinary model, "
        "in percentage points."
    ),
    "free_extras": phrase(
        "Armies of just that many units fought with it and without. It adds percentage points to their score, "
        "and its fair points would add as much. The prices of units include it only on average."
    ),
    "standings": phrase(
        "A faction's score is that of random armies of its units against those of the whole roster. "
        "It is neither ahead nor behind where the lead is within its noise."
    ),
    "factions": phrase(
        "Scores are the first faction's. The average matchup is that of their units, in armies of one kind. "
        "Neither is ahead where the lead is within its noise."
    ),
}
ON_THE_PLAIN_UNIT = phrase("An option is priced on the plain unit. Several together need not be worth their sum.")
BORROWED_BY_OPTIONS = phrase(
    "There are many options, so each price leans on those of options that make like changes, by {share} on average."
)
OF_ONE_KIND = ("lopsided", "cycles", "factions")


def of_prices(result: Prices) -> list[str]:
    """Only for the columns that its table of units has."""
    units, lines = result.units, []
    if has_points := units["gap"].notna().any():
        lines.append(say(GAP))
    if units["borderline"].any() or result.options["borderline"].any():
        lines.append(say(BORDERLINE, tolerance=figures.tolerance(result.basis.tolerance)))
    if isinstance(result, Balance) and units["trust"].notna().any():
        lines.append(say(TRUST if has_points else TRUST_FROM_SCRATCH))
        players = result.variants.loc[result.variants["varies"] == "player", "variant"].unique()
        lines += [say(OTHER_TACTICS, players=all_of(say(PLAYERS[each]) for each in players))] if len(players) else []
    if isinstance(result, Balance) and units["score"].notna().any():
        lines.append(f"{say(SCORES[result.basis.armies])} {say(AT_OWN_POINTS) if has_points else ''}".strip())
    return lines


def of_options(options: pd.DataFrame) -> list[str]:
    """How they were priced."""
    lines = [say(ON_THE_PLAIN_UNIT)] if options["fair_points"].notna().any() else []
    if options["borrowed"].notna().any():
        lines.append(say(BORROWED_BY_OPTIONS, share=numbers.share(options["borrowed"].mean())))
    return lines


def size_lines(result: Balance) -> list[str]:
    sentence = phrase("Armies of {count} have that many units a side on average, and cost {points} points.")
    sizes = result.variants.loc[result.variants["varies"] == "size", ["mean_units", "mean_points"]].drop_duplicates()
    return [say(sentence, count=figures.units(units), points=figures.points(cost)) for units, cost in sizes.to_numpy()]


def of_table(result: Prices, name: str) -> list[str]:
    if name == "units":
        return of_prices(result)
    if name == "options":
        return [*[say(OF_TABLES[name])] * bool(result.options["gap"].notna().any()), *of_options(result.options)]
    lines = [say(OF_TABLES[name])] if name in OF_TABLES else []
    lines += size_lines(result) if name == "variants" and isinstance(result, Balance) else []
    lines += [say(IGNORES_THE_ARMY)] if result.basis.army and name in OF_ONE_KIND else []
    return lines if lines and len(getattr(result, name)) else []
