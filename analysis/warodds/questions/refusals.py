"""Why a situation cannot arise: in English as an error, and in the language in force where it is published."""

from collections.abc import Mapping
from enum import Enum

from warodds.errors import ForbiddenError
from warodds.language import say, term
from warodds.questions.inputs import label_of, sentence_case


def forbidden(about: str, message: str, advice: str = "", /, **values: object) -> ForbiddenError:
    """`message` is a `phrase`, which names no input: only the error says which it is `about`, and gives any `advice`.

    A member of an enumeration is worded as an input's value is.
    """
    plain = {name: value if isinstance(value, Enum) else str(value) for name, value in values.items()}
    labels = {name: label_of(value) for name, value in plain.items() if isinstance(value, Enum)}
    error = ForbiddenError(f"{about}: {message.format_map(plain | labels)} {advice}".rstrip())
    error.wording = (message, plain)
    return error


def reason_for(error: ForbiddenError) -> str:
    """One that was not made by `forbidden`, such as a designer's own, stays as it was written."""
    if error.wording is None:
        return str(error)
    message, values = error.wording
    reason = say(message, **_in_terms(values))
    starts_with_a_name = say(message).startswith(("{unit}", "{weapon}"))
    return reason if starts_with_a_name else sentence_case(reason)


def _in_terms(values: Mapping[str, object]) -> dict[str, object]:
    return {
        name: term(type(value).__name__, label_of(value)) if isinstance(value, Enum) else value
        for name, value in values.items()
    }
