"""A formula as a rulebook prints it."""

from collections.abc import Iterable

from warodds.balance.formulas.model import Model, Part, Shape, Term
from warodds.balance.formulas.traits import Trait
from warodds.errors import listed

TIMES = " \N{MULTIPLICATION SIGN} "
ADDED = "added"


def formula_text(model: Model) -> str:
    """A line for the points, and one for each part."""
    parts = [f"{part.name} = {_product(part)}" for part in model.parts]
    added = [f"{ADDED} = {additions_text(model.additions)}"] * bool(model.additions)
    return "\n".join([outline(model), *parts, *added, *([skipping(model)] if skipping(model) else [])])


def skipping(model: Model) -> str:
    names = list(dict.fromkeys(each.name for each in model.traits if each.may_lack and not each.is_mark))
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
    ratio = term.trait.name if term.trait.typical == 1 else f"({term.trait.name}/{term.trait.typical:g})"
    return ratio if term.number == 1 else f"{ratio}^{term.number:g}"


def _addition(term: Term) -> str:
    is_flat = term.shape == Shape.HELD
    return f"[{term.number:g} if {having(term.trait)}]" if is_flat else f"{term.number:g}{TIMES}{_steps(term)}"


def _steps(term: Term) -> str:
    name, typical, stride = term.trait.name, term.trait.typical, term.trait.stride
    over = f"{name}{-typical:+g}" if typical else name
    steps = f"max({over}, 0)" if term.shape == Shape.STEPS_OVER else f"({over})" if typical else over
    return steps if stride == 1 else f"({steps}/{stride})"
