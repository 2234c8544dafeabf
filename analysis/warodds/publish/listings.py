"""Printouts other than odds: a narrated roll, a roster, and the catalogue."""

from collections.abc import Mapping
from typing import Any

from warodds.engine import Question
from warodds.engine.events import Roll
from warodds.engine.narration import Narration
from warodds.engine.working import terms_of
from warodds.games.catalogue import GAMES, game_title
from warodds.games.game import Game
from warodds.games.rosters.roster import Roster
from warodds.publish.blocks import Block, Paragraph, Printout, Table
from warodds.publish.captions import narration_footer
from warodds.publish.words import value_text


def narration_printout(narration: Narration) -> Printout:
    situation = narration.situation
    footer = narration_footer(narration)
    *story, result = narration.lines()
    events = [
        _roll_record(event) if isinstance(event, Roll) else {"note": narration.told(event)} for event in narration.story
    ]
    document = {
        **{"game": situation.game, "question": situation.question, "seed": narration.seed, "trial": narration.trial},
        **{"inputs": situation.inputs, "rulings": situation.rulings, "tactics": situation.tactics},
        **{"events": events, "outcomes": narration.outcomes},
    }
    records = [_flat_roll(roll) for roll in narration.rolls] + [{"note": result}]
    return Printout([Paragraph(story), Paragraph([result], strong=True), Paragraph(footer)], document, records)


def _roll_record(roll: Roll) -> dict[str, Any]:
    need = None if roll.need is None else int(roll.need)
    working = [] if roll.need is None else [term._asdict() for term in terms_of(roll.need)]
    return {
        **{"label": roll.label, "kind": roll.kind.value, "sides": int(roll.sides), "faces": roll.faces},
        **{"need": need, "working": working, "result": roll.result},
    }


def _flat_roll(roll: Roll) -> dict[str, Any]:
    record = _roll_record(roll)
    del record["working"]
    return record | {"faces": " ".join(map(str, roll.faces))}


def roster_printout(roster: Roster[Any]) -> Printout:
    units = [unit.columns() for unit in roster]
    columns = [column for column in units[0] if any(unit[column] is not None for unit in units)]
    rows = [["-" if unit[column] is None else value_text(unit[column]) for column in columns] for unit in units]
    text_columns = next(index for index, name in enumerate(columns) if not any(isinstance(u[name], str) for u in units))
    title = f"{roster}: {len(roster)} {'unit' if len(roster) == 1 else 'units'} for {game_title(roster.game)}"
    blocks: list[Block] = [Paragraph([title], strong=True), Table("", columns, rows, text_columns)]
    if roster.provenance:
        blocks.append(Paragraph([roster.provenance]))
    return Printout(blocks, {"game": roster.game, "units": units}, units)


def catalogue_printout(questions: Mapping[str, Mapping[str, Question]]) -> Printout:
    blocks: list[Block] = []
    games: list[dict[str, Any]] = []
    records: list[dict[str, Any]] = []
    for name, own in questions.items():
        game = GAMES.get(name)
        entries = {"question": {each.name: each.summary for each in own.values()}} | _bundled_with(game)
        blocks.append(Paragraph([f"{game.title}: {name}, or {game.short_name}" if game else name], strong=True))
        for kind, summaries in entries.items():
            blocks += [Table("", [kind, ""], list(summaries.items()), text_columns=2)] if summaries else []
            records += [{"game": name, "kind": kind, "name": n, "summary": s} for n, s in summaries.items()]
        names = {f"{kind}s": list(summaries) for kind, summaries in entries.items()}
        games.append(
            {"game": name, "short_name": game.short_name if game else name, "title": game_title(name), **names}
        )
    return Printout(blocks, {"games": games}, records)


def _bundled_with(game: Game | None) -> dict[str, dict[str, str]]:
    if game is None:
        return {"roster": {}, "scenario": {}}
    scenarios = {
        name: f"{kind.for_question}: {kind.load(name).description}"
        for kind in game.scenarios
        for name in kind.bundled()
    }
    return {"roster": {game.unit.bundled_roster: game.unit.bundled_provenance}, "scenario": scenarios}
