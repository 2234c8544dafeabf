"""Blocks as a LaTeX fragment, which needs no package."""

import re
from collections.abc import Sequence

from warodds.publish.blocks import Block, Table, columns_that_fit
from warodds.publish.latex_letters import declarations

HEADING = "% From warodds."
PARAGRAPH = "\\par\\medskip\\noindent\n"
MOST_LETTERS, MOST_ROWS = 66, 36
"""What fits the text block of a standard article."""
COMMANDS = {
    **{"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "|": "textbar"},
    **{"<": "textless", ">": "textgreater", "'": "textquotesingle", "`": "textasciigrave"},
}
ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"\\{command}{{}}" for mark, command in COMMANDS.items()}
    | {mark: f"{{{mark}}}" for mark in "[]*"}  # after a line break they would be read as its options
    | {'"': r"\symbol{34}"}
)
LIGATURES = re.compile(r"([-,])(?=\1)")


def as_latex(blocks: Sequence[Block]) -> str:
    body = "\n\n".join(map(_block, blocks))
    if declared := list(declarations(body)):
        body = "\n".join([r"\begingroup", *declared, "", body, r"\par\endgroup"])
    return f"{HEADING}\n\n{body}\n"


def _block(block: Block) -> str:
    if not isinstance(block, Table):
        lines = [rf"\textbf{{{_escaped(line)}}}" if block.strong else _escaped(line) for line in block.lines]
        return PARAGRAPH + "\\\\\n".join(lines) if lines else ""
    parts = (
        _tabular(block, columns, block.rows[first : first + MOST_ROWS])
        for columns in columns_that_fit(block, MOST_LETTERS)
        for first in range(0, len(block.rows) or 1, MOST_ROWS)
    )
    title = _escaped(block.title) + "\\\\*[0.5ex]\n" if block.title else ""
    return PARAGRAPH + title + f"\n{PARAGRAPH}".join(parts)


def _tabular(table: Table, columns: Sequence[int], rows: Sequence[Sequence[str]]) -> str:
    """A tabular can neither wrap nor break across pages, so a large table is several."""
    alignments = "".join("l" if column < table.text_columns else "r" for column in columns)
    header, *lines = (" & ".join(_escaped(row[column]) for column in columns) + r" \\" for row in (table.header, *rows))
    return "\n".join(
        [rf"\begin{{tabular}}{{{alignments}}}", r"\hline", header, r"\hline", *lines, r"\hline", r"\end{tabular}"]
    )


def _escaped(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return LIGATURES.sub(r"\1{\\kern0pt}", printable.translate(ESCAPES))
