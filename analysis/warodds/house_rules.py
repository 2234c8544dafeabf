"""A game's replaceable steps, and the functions that replace them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import Parameter, getdoc, signature
from types import FunctionType
from typing import Any, cast

from warodds.engine.dice import body_of, rule
from warodds.engine.faults import located
from warodds.engine.guards import gives_a_value
from warodds.engine.references import Namespace, copy_of
from warodds.errors import RuleError, unknown_name
from warodds.questions.situation import RuleInForce

Rule = Callable[..., Any]


class StepList(Namespace):
    """The original of each step that a house rule may replace, and the types that those take and give."""

    def __init__(self, members: Iterable[Any]) -> None:
        for member in members:
            if (
                not isinstance(member, FunctionType | type)
                or vars(self).setdefault(member.__name__, member) is not member
            ):
                raise RuleError(f"steps: {member!r} is not allowed. Give functions, each with a name of its own.")

    def __iter__(self) -> Iterator[str]:
        return (name for name, member in vars(self).items() if isinstance(member, FunctionType))

    def __getitem__(self, name: str) -> Rule:
        if name not in list(self):
            raise RuleError(
                unknown_name("the step", name, self) if list(self) else "this game has no steps to replace."
            )
        return cast(Rule, vars(self)[name])

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(unknown_name("the step", name, vars(self)))

    def __repr__(self) -> str:
        return "\n".join(f"{heading_of(self[name])}: {summary_of(self[name])}" for name in self)


@dataclass(frozen=True, eq=False)
class HouseRule:
    game: str
    step: str
    function: Rule

    @property
    def in_force(self) -> RuleInForce:
        return RuleInForce(self.step, self.function.__name__)


def heading_of(step: Rule) -> str:
    return f"{step.__name__}({', '.join(signature(step).parameters)})"


def summary_of(step: Rule) -> str:
    return " ".join((getdoc(step) or "").partition("\n\n")[0].split())


def house_rules_of(function: object) -> tuple[HouseRule, ...]:
    return cast(
        tuple[HouseRule, ...], vars(function).get("house_rules", ()) if isinstance(function, FunctionType) else ()
    )


def replacing(game: str, steps: StepList, step: str, function: Rule) -> Rule:
    """A copy of `function` that knows what it replaces."""
    original, body = steps[step], body_of(function)
    if not isinstance(body, FunctionType):
        raise RuleError(f"@replaces goes on a plain function, not on {function!r}.")
    check_signature(original, body)
    if gives_a_value(body_of(original)) and not gives_a_value(body):
        raise RuleError(f"{located(body)} replaces {step}, so it must return a value.")
    copy = copy_of(body, body.__globals__, body.__closure__)
    vars(copy).update(vars(body))
    hints = body_of(original).__annotations__  # they tell compiled code which of its arguments are enumerations
    names = zip(body.__code__.co_varnames, body_of(original).__code__.co_varnames, strict=False)
    copy.__annotations__ = {own: hints[name] for own, name in names if name in hints} | {"return": hints.get("return")}
    marked = rule(copy)
    vars(marked)["house_rules"] = (*house_rules_of(function), HouseRule(game, step, marked))
    return marked


def check_signature(step: Rule, function: Rule) -> None:
    """Parameters may have other names, but not each other's: that would be a slip in their order."""
    wanted, given = (
        list(signature(body_of(each), follow_wrapped=False).parameters.values()) for each in (step, function)
    )
    names = [each.name for each in wanted]

    def fits(own: Parameter, original: Parameter) -> bool:
        same_name = own.name == original.name or ("dice" not in (own.name, original.name) and own.name not in names)
        has_default = original.default is Parameter.empty or own.default is not Parameter.empty
        return same_name and has_default and own.kind == original.kind

    if len(given) != len(wanted) or not all(map(fits, given, wanted)):
        parameters = ", ".join(str(each.replace(annotation=Parameter.empty)) for each in wanted)
        raise RuleError(f"{located(function)} replaces {step.__name__}, so it must take ({parameters}).")
