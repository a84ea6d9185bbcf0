"""Lines for a terminal. Everything is printed as text, never as markup."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from strategies.errors import printable
from verifier.model.verdict import Verdict

# Pieces of a line, each with a Rich style.
Line = list[tuple[str, str]]
VERDICT_STYLES = {"proved": "bold green", "refuted": "bold red", "unknown": "bold yellow"}
_LABEL_WIDTH = 12
# A piece of notation after which a line may break.
# A comma in quotes is part of a name, and a round in braces stays whole if it is short.
_UP_TO_A_COMMA = re.compile(r"""(?:\{[^{}"]{0,60}\}|"(?:[^"\\]|\\.)*"|[^",])+,? ?""")


def terminal_width() -> int:
    return max(30, shutil.get_terminal_size().columns)


def can_print(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        return False
    return True


@dataclass(frozen=True)
class Fact:
    """One statement of an answer. Without a label, it continues the statement before it."""

    label: str
    text: str
    is_for_copying: bool = False


@dataclass(frozen=True)
class Paragraph:
    """A part of an explanation. Without a heading, it continues the section before it."""

    heading: str
    text: str

    @property
    def with_heading(self) -> str:
        """As in "Why it wins. Call a hole clear ...", for where headings cannot be set apart."""
        return f"{self.heading}. {self.text}" if self.heading else self.text


@dataclass
class Answer:
    """What an answer says, before any layout. The terminal, pages and notebooks all show this."""

    word: str = ""
    sentence: str = ""
    facts: list[Fact] = field(default_factory=list)
    # Paragraphs that argue why the answer is right.
    explanation: list[Paragraph] = field(default_factory=list)


@dataclass
class Report:
    """What a command has to say, gathered so that it is printed in one piece or not at all.

    Each statement is kept in `answer`, and laid out in `lines`. Pictures and tables are only lines.
    """

    lines: list[Line] = field(default_factory=list)
    width: int = field(default_factory=terminal_width)
    answer: Answer = field(default_factory=Answer)

    def headline(self, verdict: Verdict, sentence: str) -> None:
        self.answer.word, self.answer.sentence = verdict.word, sentence
        self._wrap(f"{verdict.word.capitalize()}: ", sentence, VERDICT_STYLES[verdict.word])

    def fact(self, label: str, text: str, style: str = "bold", indent: int = _LABEL_WIDTH) -> None:
        """A labelled paragraph."""
        self.answer.facts.append(Fact(label, text))
        self._wrap(f"{label} ".ljust(indent), text, style)

    def explain(self, paragraphs: Iterable[Paragraph]) -> None:
        """An argument in prose. A page shows it under the board."""
        for paragraph in paragraphs:
            self.answer.explanation.append(paragraph)
            self.plain()
            self._wrap("", paragraph.with_heading, "")

    def _wrap(self, head: str, text: str, style: str) -> None:
        room = max(20, self.width - len(head))
        parts = textwrap.wrap(printable(text), room, break_long_words=False, break_on_hyphens=False)
        for part in parts:
            self.lines.append([(head, style), (part, "")])
            head = " " * len(head)

    def facts(self, label: str, texts: Iterable[str]) -> None:
        """A paragraph for each text, with the label before only the first."""
        for text in texts:
            self.fact(label, text)
            label = ""

    def unbroken(self, label: str, text: str) -> None:
        """A labelled line that is never wrapped, so that it can be copied."""
        self.answer.facts.append(Fact(label, text, is_for_copying=True))
        self.lines.append([(f"{label} ".ljust(_LABEL_WIDTH), "bold"), (printable(text), "")])

    def notation(self, label: str, text: str) -> None:
        """A strategy's text, which reads back as it is printed.

        A terminal wraps a long line by itself, and still copies it as one. In a pipe nothing would,
        so there the text is broken after its commas.
        """
        if sys.stdout.isatty():
            self.unbroken(label, text)
            return
        self.answer.facts.append(Fact(label, text, is_for_copying=True))
        head = f"{label} ".ljust(_LABEL_WIDTH)
        line = ""
        for piece in _UP_TO_A_COMMA.findall(printable(text)):
            if line and len(head) + len(line) + len(piece.rstrip()) > self.width:
                self.lines.append([(head, "bold"), (line, "")])
                # The deeper indent shows where one of several sequences ends.
                head, line = " " * (_LABEL_WIDTH + 2), ""
            line += piece
        self.lines.append([(head, "bold"), (line, "")])

    def table(
        self, heads: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1
    ) -> None:
        """The first `text_columns` columns are set to the left, and the others to the right."""
        widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]

        def aligned(row: Sequence[str]) -> str:
            cells = [
                cell.ljust(widths[column]) if column < text_columns else cell.rjust(widths[column])
                for column, cell in enumerate(row)
            ]
            return "  ".join(cells).rstrip()

        self.plain(aligned(heads), "bold")
        for row in rows:
            self.plain(aligned(row))

    def plain(self, text: str = "", style: str = "") -> None:
        self.lines.append([(printable(text), style)])

    def text(self) -> str:
        """The lines without their styles."""
        return "".join("".join(piece for piece, _ in line).rstrip() + "\n" for line in self.lines)

    def print(self) -> None:
        if not sys.stdout.isatty():
            sys.stdout.write(self.text())
            return
        from rich.console import Console
        from rich.text import Text

        console = Console(highlight=False, soft_wrap=True)
        for line in self.lines:
            # Rich would keep bold and dim under NO_COLOR.
            styled = [(piece, "" if console.no_color else style) for piece, style in line]
            console.print(Text.assemble(*styled))
