"""Blocks as a LaTeX fragment, which needs no package."""

import re
from collections.abc import Sequence

from warodds.publish.blocks import Block, Table

HEADING = r"% From warodds. For accented names, load \usepackage[T1]{fontenc}, or use LuaLaTeX or XeLaTeX."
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
    return "\n\n".join([HEADING, *map(_block, blocks)]) + "\n"


def _block(block: Block) -> str:
    if not isinstance(block, Table):
        lines = [rf"\textbf{{{_escaped(line)}}}" if block.strong else _escaped(line) for line in block.lines]
        return "\\par\\medskip\\noindent\n" + "\\\\\n".join(lines) if lines else ""
    alignments = "".join("l" if column < block.text_columns else "r" for column in range(len(block.header)))
    header, *rows = (" & ".join(map(_escaped, row)) + r" \\" for row in (block.header, *block.rows))
    title = [_escaped(block.title) + r"\\*[0.5ex]"] if block.title else []
    table = [rf"\begin{{tabular}}{{{alignments}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"]
    return "\n".join([r"\par\medskip\noindent", *title, *table])


def _escaped(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return LIGATURES.sub(r"\1{}", printable.translate(ESCAPES))
