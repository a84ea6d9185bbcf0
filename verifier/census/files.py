"""The boards in a census's file, each as a line of graph6, sparse6 or digraph6."""

import codecs
import gzip
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_FILE_BYTES, require_within
from verifier.graphs import formats
from verifier.graphs.readers import graph6
from verifier.graphs.source import BoardFile, Misfit
from verifier.graphs.text import GZIP_MARK, read_stream, unpacking
from verifier.model.board import Board

_PEEK_BYTES = 4096
# What may stand around a line: a byte-order mark, old Windows's end-of-file mark, and spaces.
_PADDING = "\ufeff\x1a \t\r\n"


@dataclass(frozen=True)
class Line:
    """A board from a file. In a file that is not graph6, `number` counts the boards."""

    number: int
    graph6: str
    # The line as it stands in the file. An incremental line is no board by itself, so `graph6`
    # spells its board out.
    written: str | None = None
    name = None

    def board(self, base: int) -> Board:
        try:
            return graph6.board_of_line(self.graph6)
        except InputError as error:
            raise InputError(f"line {self.number}: {error}") from None


def lines_of(stream: BinaryIO, path: str) -> Iterator[Line]:
    """Lines of graph6 are read as they are needed. A file in another format is read whole."""
    try:
        yield from _lines_of(stream, path)
    except OSError as error:
        raise InputError(f"cannot read {excerpt(path)}: {error.strerror}") from None


def _lines_of(stream: BinaryIO, path: str) -> Iterator[Line]:
    name = excerpt(path)
    with stream, unpacking(name):
        source: Any = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        if source.peek(len(GZIP_MARK)).startswith(GZIP_MARK):
            source = io.BufferedReader(gzip.GzipFile(fileobj=source))
        beginning = source.peek(_PEEK_BYTES)
        # PowerShell writes a program's output in UTF-16.
        encoding = "utf-16" if beginning.startswith(codecs.BOM_UTF16_LE) else "utf-8"
        if _has_graph6_lines(beginning.decode(encoding, errors="replace")):
            yield from _graph6_lines(io.TextIOWrapper(source, encoding, errors="replace"), name)
        else:
            yield from _whole_file(BoardFile(path, read_stream(source, name)), name)


def _has_graph6_lines(beginning: str) -> bool:
    """Whether these are lines of graph6, of which some may be bad, rather than another format."""
    with suppress(InputError):
        if declared := formats.declared_formats(BoardFile("", beginning.lstrip(_PADDING))):
            return declared[0].name == "graph6"
    lines = [line.strip(_PADDING) for line in beginning.splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    if any(len(line) > 1 and graph6.is_whole(line) for line in lines):
        return True
    # Every other format has spaces or commas between its words.
    return not any(re.search(r"[\s,]", line) for line in lines)


def _graph6_lines(text: io.TextIOWrapper, name: str) -> Iterator[Line]:
    number = 0
    previous = ""
    while written := text.readline(MAX_FILE_BYTES + 1):
        number += 1
        require_within(len(written), MAX_FILE_BYTES, f"line {number} of {name}", "bytes")
        written = written.strip(_PADDING)
        line = graph6.without_header(written)
        if line and not line.startswith("#"):
            if line.startswith(graph6.INCREMENTAL):
                # A line that cannot be spelled out stays as it is, and its row reports the error.
                with suppress(InputError):
                    changed = graph6.decode(line, graph6.decode(previous))
                    line = graph6.encode(changed.board("graph").arcs)
            previous = line
            yield Line(number, line, written)


def _whole_file(file: BoardFile, name: str) -> Iterator[Line]:
    # A census takes no edge lists, so rows that fit as a contest's cases have only one reading.
    shapes = [shape for shape in formats.PLAIN_SHAPES if shape is not formats.EDGE_TABLE]
    try:
        for number, board in enumerate(formats.read_boards(file, shapes), 1):
            yield Line(number, graph6.encode(board.arcs))
    except Misfit:
        raise InputError(
            f"{name}: it has neither lines of graph6, nor cases whose counts match their edges,"
            " nor boards in another format. An edge list is one board: use bunny search"
        ) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
