"""A formula as a rulebook prints it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from warodds.balance.formulas.model import Model, Part, Shape, Term
from warodds.balance.formulas.traits import Scope, Trait
from warodds.balance.formulas.yardstick import CLOSE, RANGE, RANGED, REACH, STAYING
from warodds.errors import listed
from warodds.questions.amounts import Amount
from warodds.rosters.units import Unit
from warodds.rosters.weapons import LONGEST_MELEE

TIMES = " \N{MULTIPLICATION SIGN} "
ADDED = "added"


def formula_text(model: Model) -> str:
    """One line if it reads the odds. Otherwise there is a line for the points, and one for each part."""
    if model.reads_odds:
        return "\n".join(filter(None, [f"points = {in_one_line(model)}", skipping(model)]))
    parts = [f"{part.name} = {_product(part)}" for part in model.parts]
    added = [f"{ADDED} = {additions_text(model.additions)}"] * bool(model.additions)
    return "\n".join([outline(model), *parts, *added, *([skipping(model)] if skipping(model) else [])])


def in_one_line(model: Model) -> str:
    ordered = sorted(model.threats, key=lambda part: bool(part.factors))
    threats = (_product(part._replace(needs=None)).removeprefix(f"1{TIMES}") for part in ordered)
    text = _product(model.main) + f"{TIMES}sqrt({' + '.join(threats)})" * bool(model.threats)
    return " + ".join([text, *map(_addition, model.additions)]).replace(" + -", " - ")


def filled_in(model: Model, values: Mapping[str, float]) -> str:
    """In one line, with a unit's numbers in place of the names, and without the terms that it lacks."""
    table = pd.DataFrame([values], columns=list({each.name for each in model.traits}), dtype=float)

    def own(terms: Iterable[Term]) -> tuple[Term, ...]:
        return tuple(filter(None, map(filled, terms)))

    def filled(term: Term) -> Term | None:
        if term.shape == Shape.HELD:
            return term if term.measure(table)[0] else None
        value = values.get(term.trait.name)
        return None if value is None else term._replace(trait=term.trait._replace(name=f"{value:g}"))

    main, *threats = (part._replace(factors=own(part.factors)) for part in model.parts if part.applies(table)[0])
    return in_one_line(replace(model, main=main, threats=tuple(threats), additions=own(model.additions)))


def meanings(model: Model, scope: Scope, unit: Unit) -> dict[str, str]:
    """Of the terms that are not read straight off a unit's row. Any unit of the game will do."""
    dice = {each.name: "is its average" for each in unit.declared.values() if isinstance(each, Amount)}
    if not scope.yardstick:
        return {name: text for name, text in unit.derived_stats.items() if name in scope.traits} | dice
    attack = scope.yardstick.attack
    health = f"{attack.models}{TIMES}{attack.health}" if attack.models else attack.health
    using = ", with all the weapons that it uses there" if attack.models else ", with its best weapon there"
    using *= attack.has_weapons
    furthest = "is the range of the weapon that does most" if attack.has_weapons else "is the furthest that it deals"
    all_of_them = {
        STAYING: f"is its {health}, divided by the mean damage that a typical unit's best attack does to it",
        CLOSE: f"is the mean damage of one attack on a typical unit in contact{using}",
        REACH: f"{furthest} {CLOSE}. For a missile or a blank range it is {attack.contact}",
        RANGED: f"is the mean damage of one attack on a typical unit from afar{using}",
        RANGE: f"{furthest} {RANGED}. Up to {LONGEST_MELEE}, with no minimum, is melee",
    }
    used = {each.name for each in model.traits}
    return {name: text for name, text in (all_of_them | dice).items() if name in used}


def skipping(model: Model) -> str:
    lacked = (each for each in model.traits if each.may_lack and not (each.is_mark or each.is_from_odds))
    names = list(dict.fromkeys(each.name for each in lacked))
    return f"Where {listed(names)} is blank or 0, skip whatever names it." if names else ""


def outline(model: Model) -> str:
    threat = f"{TIMES}sqrt({' + '.join(part.name for part in model.threats)})" * bool(model.threats)
    return f"points = {model.main.name}{threat}" + f" + {ADDED}" * bool(model.additions)


def start_text(part: Part) -> str:
    return f"[{part.constant:g} if {having(part.needs)}, else 0]" if part.needs else f"{part.constant:g}"


def factors_text(terms: Iterable[Term]) -> str:
    return TIMES.join(map(_factor, terms))


def additions_text(terms: Iterable[Term]) -> str:
    return " + ".join(map(_addition, terms)).replace(" + -", " - ")


def having(trait: Trait) -> str:
    return trait.name if trait.threshold is None else f"{trait.name} > {trait.threshold:g}"


def _product(part: Part) -> str:
    return TIMES.join([start_text(part), *map(_factor, part.factors)])


def _factor(term: Term) -> str:
    if term.shape == Shape.HELD:
        return f"[{term.number:g} if {having(term.trait)}]"
    if term.shape != Shape.POWER:
        return f"{term.number:g}^{_steps(term)}"
    ratio = term.trait.name if term.trait.typical in (0, 1) else f"({term.trait.name}/{term.trait.typical:g})"
    return ratio if term.number == 1 else f"{ratio}^{term.number:g}"


def _addition(term: Term) -> str:
    is_flat = term.shape == Shape.HELD
    return f"[{term.number:g} if {having(term.trait)}]" if is_flat else f"{term.number:g}{TIMES}{_steps(term)}"


def _steps(term: Term) -> str:
    name, typical, stride = term.trait.name, term.trait.typical, term.trait.stride
    over = f"{name}{-typical:+g}" if typical else name
    steps = f"max({over}, 0)" if term.shape == Shape.STEPS_OVER else f"({over})" if typical else over
    return steps if stride == 1 else f"({steps}/{stride})"
