"""Just enough Markdown to find the examples in our own pages."""

import re
import shlex

from tests.support import ROOT, bunny

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("proofs/*.md"))]


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def named_files(page):
    """The code blocks that begin with a comment which is a file's name."""
    pattern = r"^```\w+\n((?:#|//) ([\w.]+\.\w+)\n.*?)^```"
    return {file: text for text, file in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)}


def table_rows(page):
    lines = page.read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines if line[:2] == "| "]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def links(text):
    return re.findall(r"\]\(([^)]+)\)", text)


def run(command, *more):
    program, *arguments = shlex.split(command)
    assert program == "bunny"
    return bunny(*arguments, *more)
