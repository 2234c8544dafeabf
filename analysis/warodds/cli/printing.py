"""Results go to standard output; progress and warnings go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import click

from warodds.publish import formats
from warodds.publish.blocks import Printout

QUIET_SECONDS = 0.5


def print_result(printout: Printout, output_format: str) -> None:
    if output_format == "table":
        from warodds.publish.terminal import print_blocks  # the other formats need not wait for rich to load

        print_blocks(printout.blocks)
    elif output_format == "json":
        click.echo(formats.as_json(printout.document), nl=False)
    elif output_format == "csv":
        click.echo(formats.as_csv(printout.records), nl=False)
    else:
        click.echo(formats.as_markdown(printout.blocks), nl=False)


def warn(message: str) -> None:
    click.echo(f"Note: {message}", err=True)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on a terminal, shown once the work has proved slow and removed at its end."""
    if not sys.stderr.isatty():
        yield None
        return
    bar, started = None, monotonic()

    def report(done: int, planned: int) -> None:
        nonlocal bar
        if bar is None and done < planned and monotonic() - started > QUIET_SECONDS:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True)
            bar.add_task(description)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=planned if done else None)

    try:
        yield report
    finally:
        if bar is not None:
            bar.stop()
