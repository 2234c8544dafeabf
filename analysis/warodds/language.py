"""The language of what is published. Messages are English, and `locale/` has a gettext catalogue for each other one."""

import gettext
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from warodds.errors import InputError, listed, quoted

ENGLISH = "en"
LANGUAGES = (ENGLISH, "it", "pl")

_current = ContextVar("language", default=ENGLISH)


@contextmanager
def in_language(code: object) -> Iterator[None]:
    if code not in LANGUAGES:
        raise InputError(f"lang: {quoted(code)} is not allowed. Give {listed(LANGUAGES)}.")
    token = _current.set(str(code))
    try:
        yield
    finally:
        _current.reset(token)


def language() -> str:
    return _current.get()


def say(message: str, /, **values: object) -> str:
    """A whole sentence or label, translated and filled in. Never pass a user's text as the message."""
    text = _catalogue(language()).gettext(message) if message else ""
    return text.format(**values) if values else text


def term(context: str, word: str) -> str:
    """One of a game's words, which may need another translation in another `context`."""
    return _catalogue(language()).pgettext(context, word)


def phrase(message: str) -> str:
    """Marks a message for the catalogue where it is defined. It goes through `say` where it is used."""
    return message


def localised(figure: str) -> str:
    """A figure written the English way, with this language's decimal and thousands marks."""
    return figure if language() == ENGLISH else figure.translate(_marks(language()))


def counted(number: int) -> str:
    return localised(f"{number:,}")


def all_of(names: Iterable[object]) -> str:
    return listed(names, say("and"))


def any_of(names: Iterable[object]) -> str:
    return listed(names, say("or"))


def catalogue_path(code: str) -> Path:
    return Path(__file__).parent / "locale" / code / "LC_MESSAGES" / "warodds.po"


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compiled as it is needed, so that no binary copy can fall behind its source."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(catalogue_path(code).read_bytes())))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def _marks(code: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord("."): get_decimal_symbol(code), ord(","): get_group_symbol(code)}
