"""Blocks on a terminal."""

import io
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from warodds.publish.blocks import Block, Table, columns_that_fit

UNLIMITED = 1_000_000


def as_terminal_text(blocks: Sequence[Block], *, plain: bool = False) -> str:
    """Styled and fitted to standard output if that is a terminal, and else plain."""
    screen, text = Console(), io.StringIO()
    styled = screen.is_terminal and not plain
    width = screen.width if styled else UNLIMITED
    _print_blocks(Console(file=text, width=width, force_terminal=styled, highlight=False), blocks)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _print_blocks(console: Console, blocks: Sequence[Block]) -> None:
    for index, block in enumerate(blocks):
        if index:
            console.print()
        if isinstance(block, Table):
            _print_table(console, block)
        else:
            console.print(Text("\n", "bold" if block.strong else "").join(map(_text, block.lines)))


def _text(text: str, style: str = "") -> Text:
    """Never markup or a control code, whatever a unit is called."""
    return Text("".join(letter if letter.isprintable() else " " for letter in text), style)


def _print_table(console: Console, table: Table) -> None:
    if table.title:
        console.print(_text(table.title, "bold"))
    for index, columns in enumerate(columns_that_fit(table, console.width, cell_len)):
        drawn = RichTable(box=None, pad_edge=False, header_style="dim")
        for column in columns:
            is_text = column < table.text_columns
            drawn.add_column(_text(table.header[column]), justify="left" if is_text else "right", overflow="fold")
        for row in table.rows:
            drawn.add_row(*(_text(row[column]) for column in columns))
        if index:
            console.print()
        console.print(drawn)
