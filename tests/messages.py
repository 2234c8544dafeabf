"""The messages that warodds can publish. Running this brings each catalogue up to date with them."""

import ast
import runpy

from babel.messages import Catalog, pofile
from jinja2 import Environment, nodes

from support import EXAMPLES, ROOT
from warodds.game import bundled_games
from warodds.language import LANGUAGES, catalogue_path
from warodds.publish.words import choice_context

KEYWORDS = ("say", "phrase")
SOURCE = ROOT / "analysis"


def in_the_source():
    """From syntax trees, which show a call inside another, or inside an f-string."""
    for path in sorted(SOURCE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call) and node.args)
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", "") in KEYWORDS and isinstance(call.args[0], ast.Constant):
                yield None, call.args[0].value, path.relative_to(SOURCE).as_posix()
    for path in sorted(SOURCE.rglob("*.html")):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") in KEYWORDS:
                yield None, call.args[0].value, path.relative_to(SOURCE).as_posix()


def in_the_games():
    """The words that reach a chart from a question's declarations. The examples have those of any designer's game."""
    for game in (
        *bundled_games(),
        *(runpy.run_path(str(EXAMPLES / name))["game"] for name in ("warband.py", "warcry.py", "age_of_fantasy.py")),
    ):
        yield None, game.unit.bundled_provenance, game.name
        for question in game.questions:
            yield from ((context, word, f"{game.name}/{question.name}") for context, word in _words_of(question))


def _words_of(question):
    yield from [("question", question.name), (None, question.summary)]
    yield from ((None, headline.title) for headline in (question.headline, *question.also_stated))
    for declared in question.inputs.declared.values():
        yield "input", declared.name
        if declared.sweepable:
            yield None, declared.meaning if declared.is_ruling else declared.title
    for outcome in question.outcomes:
        yield from [("outcome", outcome.name), (None, outcome.meaning)]
    for each in (*question.inputs.declared.values(), *question.outcomes):
        yield from ((choice_context(each), word) for word in getattr(each, "members", ()))


def template():
    catalogue = Catalog(project="warodds")
    for context, message, place in [*in_the_games(), *in_the_source()]:
        if message:
            catalogue.add(message, locations=[(place, None)], context=context)
    return catalogue


def catalogue_of(code):
    with catalogue_path(code).open("rb") as file:
        return pofile.read_po(file)


def update():
    for code in LANGUAGES[1:]:
        catalogue = catalogue_of(code)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            message.flags.discard("python-format")  # "95% interval" is no format
        with catalogue_path(code).open("wb") as file:
            pofile.write_po(file, catalogue, width=116, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    update()
