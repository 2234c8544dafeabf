"""HTML: the template environment, and blocks for a notebook."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from warodds.language import counted, language, localised, say
from warodds.publish.blocks import Block


@cache
def templates() -> Environment:
    """Everything is escaped unless a template says otherwise."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(say=say, language=language, counted=counted, localised=localised)
    return environment


def as_html(blocks: Sequence[Block]) -> str:
    return templates().get_template("blocks.html").render(blocks=blocks)
