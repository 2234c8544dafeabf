"""Printouts other than odds: a narrated roll, a roster, and the catalogue."""

from collections.abc import Mapping
from typing import Any

from warodds.engine.events import Roll
from warodds.engine.working import terms_of
from warodds.game import Game, game_title
from warodds.house_rules import heading_of, summary_of
from warodds.publish.blocks import Block, Paragraph, Printout, Table
from warodds.publish.captions import house_rules_column, house_rules_line, narration_footer
from warodds.publish.words import value_text
from warodds.questions.narration import Narration
from warodds.questions.question import Question
from warodds.questions.situation import as_records, teams_in
from warodds.rosters.lists.options import changes_made_by
from warodds.rosters.roster import Roster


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
        **{"events": events, "outcomes": narration.outcomes, "house_rules": narration.house_rules},
        "not_played": situation.not_played,
        **situation.stated_roster,
        **teams_in([situation]),
    }
    records = [_flat_roll(roll) for roll in narration.rolls] + [{"note": result}]
    records = [record | house_rules_column(situation.house_rules) | situation.stated_roster for record in records]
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
    named = (cells | {"name": unit.name} for cells, unit in zip(units, roster, strict=True))
    rows = [["-" if unit[column] is None else value_text(unit[column]) for column in columns] for unit in named]
    is_text = [any(isinstance(unit[name], str) for unit in units) for name in columns]
    text_columns = [*is_text, False].index(False)
    title = f"{roster}: {len(roster)} {'unit' if len(roster) == 1 else 'units'} for {game_title(roster.game)}"
    blocks: list[Block] = [Paragraph([title], strong=True), Table("", columns, rows, text_columns)]
    parts = {"weapons": _weapons_of(roster), "special_rules": _rules_of(roster), "options": _options_of(roster)}
    for name, entries in parts.items():
        lines = [f"{each['name']}: {each['meaning']}" for each in entries]
        blocks += [Paragraph([name.replace("_", " ").capitalize()], strong=True), Paragraph(lines)] if lines else []
    unplayed = {unit.name: list(unit.listing.unplayed) for unit in (*roster, *roster.options) if unit.listing.unplayed}
    if unplayed:
        blocks += [
            Paragraph(["Not played"], strong=True),
            Paragraph([f"{n}: {', '.join(e)}" for n, e in unplayed.items()]),
        ]
    if roster.provenance:
        blocks.append(Paragraph([roster.provenance]))
    return Printout(blocks, {"game": roster.game, "units": units, **parts, "not_played": unplayed}, units)


def _weapons_of(roster: Roster[Any]) -> list[dict[str, Any]]:
    """An extra weapon is in no table, so each unit that has one gets a line. An option's follow from its changes."""
    weapons = {
        f"{each.counted_name} of {unit}" if each.is_extra else each.name: each.described()
        for unit in (*roster, *roster.options)
        for each in unit.listing.weapons
        if not (each.is_extra and unit.listing.option)
    }
    return [{"name": name, "meaning": meaning} for name, meaning in weapons.items() if meaning]


def _rules_of(roster: Roster[Any]) -> list[dict[str, Any]]:
    rules = {each.name: each for unit in (*roster, *roster.options) for each in unit.listing.rules}
    return [
        {"name": name, "meaning": each.described(), "text": each.text or None} for name, each in sorted(rules.items())
    ]


def _options_of(roster: Roster[Any]) -> list[dict[str, Any]]:
    entries = []
    for unit in roster.options:
        name, points, most, (pick, *_) = unit.listing.option
        most = most if pick.group is None else pick.most_picks
        cost = [] if points is None else [f"{points:+g} points"]
        limit = f"{most} at most" + (f" from: {pick.group}" if pick.group else "")
        entry = {"name": unit.name, "unit": unit.base_unit.name, "option": name, "group": pick.group or None}
        meaning = ", ".join([*cost, *changes_made_by(unit), *[limit] * bool(most)])
        entries.append(entry | {"points": points, "max": most, "meaning": meaning})
    return entries


def catalogue_printout(games: Mapping[str, Game], questions: Mapping[str, Mapping[str, Question]]) -> Printout:
    """`questions` has those of each game, and any that belong to none."""
    blocks: list[Block] = []
    listing: list[dict[str, Any]] = []
    records: list[dict[str, Any]] = []
    for name, own in questions.items():
        game = games.get(name)
        entries = {"question": {each.name: each.summary for each in own.values()}} | _parts_of(game)
        blocks.append(Paragraph([_names_of(game) if game else name], strong=True))
        for kind, summaries in entries.items():
            blocks += [_entries(kind, summaries, game)] if summaries else []
            records += [{"game": name, "kind": kind, "name": n, "summary": s} for n, s in summaries.items()]
        in_force = [each.in_force for each in game.house_rules] if game else []
        blocks += [Paragraph([house_rules_line(in_force)])] if in_force else []
        about = {"game": name, "short_name": game.short_name if game else name, "title": game.title if game else name}
        names = {f"{kind}s": list(summaries) for kind, summaries in entries.items()}
        listing.append(about | names | {"house_rules": as_records(in_force)})
    return Printout(blocks, {"games": listing}, records)


def _names_of(game: Game) -> str:
    names = ", or ".join(dict.fromkeys([game.name, game.short_name]))
    return names if game.title == game.name else f"{game.title}: {names}"


def _entries(kind: str, summaries: Mapping[str, str], game: Game | None) -> Block:
    if kind == "step" and game:
        lines = (
            line for name, summary in summaries.items() for line in (heading_of(game.steps[name]), f"    {summary}")
        )
        return Paragraph(["Steps that a house rule may replace:", *filter(str.strip, lines)])
    return Table("", [kind, ""], list(summaries.items()), text_columns=2)


def _parts_of(game: Game | None) -> dict[str, dict[str, str]]:
    if game is None:
        return {"roster": {}, "scenario": {}, "step": {}}
    scenarios = {
        name: f"{each.kind.for_question}: {each.read(name).summary}"
        for each in game.scenario_inputs
        for name in dict.fromkeys([*each.names, *each.kind.bundled()])
    }
    rosters = dict.fromkeys(
        filter(None, [game.unit.bundled_roster, game.unit.bundled_list]), game.unit.bundled_provenance
    )
    return {
        "roster": rosters,
        "scenario": scenarios,
        "step": {name: summary_of(game.steps[name]) for name in game.steps},
    }
