"""Reading the manual as a reader would: its blocks of code, its commands, and the files that it says to type."""

import re
import shlex

from support import ROOT

TUTORIAL = ROOT / "docs" / "tutorial.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    """The arguments of each `$ warodds` line, and the output that the page shows under it."""
    examples = re.split(r"^\$ warodds ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    return [(shlex.split(line), shown) for line, _, shown in (example.partition("\n") for example in examples)]


def type_tutorial_files(folder):
    text = TUTORIAL.read_text(encoding="utf-8")
    for name, content in re.findall(r" as `([\w.]+)`:\n\n```\w+\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        (folder / name).write_text(content, encoding="utf-8")


def tutorial_workbench_arguments():
    (line,) = re.findall(r"^warodds workbench (.*)", "".join(blocks(TUTORIAL, "sh")), re.MULTILINE)
    return shlex.split(line)
