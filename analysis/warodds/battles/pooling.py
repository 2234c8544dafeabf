"""A fight that names no scenario is fought in all those that prices rest on. `open+streets` names such a pool."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from warodds.battles.battle_rules import BattleRules
from warodds.battles.inputs import BattleInputs, ScenarioFileInputs
from warodds.battles.scenarios import tell_apart
from warodds.battles.victory import Goal
from warodds.errors import InputError, listed
from warodds.language import all_of, phrase, say
from warodds.questions.inputs import Input, Inputs, Plain
from warodds.questions.pooling import JOINED_BY, PooledInputs, inputs_in

PRICED = "those that prices rest on"
LOPSIDED = phrase("The sides are not placed alike in {names}. Here each keeps its place, and in prices they swap.")


class Pool(tuple[Any, ...]):
    """Several scenarios."""


class ScenariosInput(Input[Any]):
    """Whatever the battle's own input reads as `one` scenario, or several joined by `+`."""

    name = "scenario"

    def __init__(self, one: Input[Any], priced_in: str) -> None:
        meaning = f"{one.meaning}. Several that are joined by {JOINED_BY} share the fights equally"
        super().__init__(meaning, PRICED, aliases=one.aliases, title=one.title)
        self.one, self.allowed, self.members = one, one.allowed, getattr(one, "members", {})
        self._priced_in, self._priced = priced_in, Pool()

    @property
    def priced(self) -> Pool:
        """They are read once, unless they are a designer's files, which may change."""
        if not self._priced or getattr(self.one, "files", None):
            self._priced = Pool(self.one.several(self._priced_in) or [self.one.read(self._priced_in)])
        return self._priced

    def read(self, raw: object) -> Any:
        if not isinstance(raw, str) or JOINED_BY not in raw or os.path.lexists(raw):
            return self.one.read(raw)
        scenarios = [self.one.read(name.strip()) for name in raw.split(JOINED_BY)]
        tell_apart(scenarios)
        pool = Pool({self.one.plain(each): each for each in scenarios}.values())
        return pool if len(pool) > 1 else pool[0]

    def plain(self, value: Any) -> Plain:
        return JOINED_BY.join(str(self.one.plain(each)) for each in self.each_of(value))

    def each_of(self, value: Any) -> Sequence[Any]:
        return self.priced if value is PRICED else value if isinstance(value, Pool) else [value]

    def every(self) -> Iterable[Any]:
        return self.one.every()

    def several(self, raw: object) -> list[Any] | None:
        values = super().several(raw)
        tell_apart(each for value in values or () for each in self.each_of(value))
        return values

    def several_in_text(self, text: str) -> list[Any] | None:
        return (
            super().several_in_text(text)
            if JOINED_BY in text and not os.path.lexists(text)
            else self.one.several_in_text(text)
        )


class PooledBattle(PooledInputs):
    def remarks(self, shared: Mapping[str, Plain]) -> list[str]:
        others = {name: value for name, value in shared.items() if name != "scenario"}
        common = dict.fromkeys(remark for each in self.by_scenario.values() for remark in each.remarks(others))
        return [*(self._on_the_scenarios() if "scenario" in shared else ()), *common]

    def for_given_rolls(self) -> Inputs:
        if "scenario" in self.given:
            raise InputError(f"scenario: rolls are for one fight, so give one of {listed(self.by_scenario)}.")
        return type(inputs_in(self)[0])(self.given)

    def _on_the_scenarios(self) -> Iterator[str]:
        if "scenario" in self.given:
            yield say("The scenarios share the fights equally.")
        else:
            yield say("These are the scenarios that prices rest on, and they share the fights equally.")
        files = {name: each for name, each in self.by_scenario.items() if isinstance(each, ScenarioFileInputs)}
        if names := [name for name, each in files.items() if each.victory.condition == Goal.OBJECTIVE]:
            yield say("Holding the objective wins in {names}.", names=all_of(names))
        if names := [name for name, each in files.items() if getattr(each.scenario, "scoring", None)]:
            yield say("Points decide the winner in {names}.", names=all_of(names))
        if names := [name for name, each in files.items() if not each.scenario.symmetric]:
            yield say(LOPSIDED, names=all_of(names))


def inputs_of_the_question(rules: BattleRules) -> type[Inputs]:
    """It declares the battle's inputs with a `ScenariosInput`, and makes either the battle's own or a pool of them."""
    scenarios = ScenariosInput(rules.inputs.declared["scenario"], rules.priced_in)

    def __new__(cls: type, given: Mapping[str, Any]) -> Inputs:  # noqa: N807
        pool = scenarios.each_of(given.get("scenario", PRICED))
        return _pooled(rules.inputs, given, pool) if len(pool) > 1 else rules.inputs(given)

    return type(rules.inputs.__name__, (rules.inputs,), {"scenario": scenarios, "__new__": __new__})


def _pooled(kind: type[BattleInputs], given: Mapping[str, Any], pool: Sequence[Any]) -> Inputs:
    """Inputs that every priced scenario refuses, such as a distance, are for the battle's own default ground."""
    fought, refused = dict[str, Inputs](), dict[str, InputError]()
    for scenario in pool:
        name = str(kind.declared["scenario"].plain(scenario))
        try:
            fought[name] = kind({**given, "scenario": scenario})
        except InputError as error:
            refused[name] = error
    if not fought and "scenario" not in given:
        return kind(given)
    for name, refusal in refused.items():
        remedy = f" That is in the scenario {name}. To fight in the others, give scenario {JOINED_BY.join(fought)}."
        refusal.args = (f"{refusal}{remedy * bool(fought)}",)
        raise refusal
    return PooledBattle(given, fought)
