"""For tests of the referee itself: doctoring a narration, and hearing the foul."""

from dataclasses import replace

from table_referee import FoulError, judge, mark_of


def foul_in(table, narration):
    try:
        judge(table, narration)
    except FoulError as error:
        return str(error).splitlines()[0]
    return ""


def forgeries(fights, is_chosen, forged):
    """Each has what `forged` gives in place of one chosen event."""
    return (
        replace(fight, events=(*fight.events[:place], *forged(event), *fight.events[place + 1 :]))
        for fight in fights
        for place, event in enumerate(fight.events)
        if is_chosen(event)
    )


def with_value(note, place, change):
    values = list(note.values)
    values[place] = change(values[place])
    return [note._replace(values=tuple(values))]


def marked(mark):
    return lambda event: mark_of(event) is mark


def saying(words):
    return lambda event: words in getattr(event, "text", "")


def reworded(old, new):
    return saying(old), lambda note: [note._replace(text=note.text.replace(old, new))]
