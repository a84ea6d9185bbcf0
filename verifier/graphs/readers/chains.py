"""Chains of holes: `a-b-c`, `a -- b`, and with --directed also `a -> b <- c`."""

import re
from collections.abc import Iterator

from strategies.errors import InputError, excerpt
from verifier.graphs import remarks
from verifier.graphs.holes import BoardBuilder
from verifier.graphs.names import require_names
from verifier.graphs.source import WHOLE_FILE, BoardFile, Misfit, bad_line
from verifier.graphs.table import COMMENT_MARKS, MOST_TITLES
from verifier.model.board import Board

_FORWARD, _BACKWARD = ("->", "→"), ("<-", "←")
_LINK = re.compile(r"(<->|->|<-|--|[→←↔]|(?<= )[-–—](?= ))")
# In a file that has other links, a hyphen belongs to its name, as in Baden-Baden.
_HYPHEN = re.compile(r"([-–—])")
_NAME = re.compile(r"""(?!\d+\. )\w([\w #.'&/-]*\w)?|"[^"]+"|-\d+""")


def read(file: BoardFile) -> Iterator[Board]:
    if not re.search("[-–—→←↔]", file.text):
        raise Misfit("it has no dash and no arrow")
    has_other_links = any(_LINK.search(line) for _, line in file.lines(COMMENT_MARKS))
    link = _LINK if has_other_links else _HYPHEN
    titles: list[str] = []
    # In each chain, names and links take turns.
    chains: list[list[str]] = []
    for number, line in file.lines(COMMENT_MARKS):
        remark = remarks.LAST_REMARK.search(line)
        end = remark.start() if remark else len(line)
        parts = link.split(line[:end])
        parts[-1] = remarks.without_remark(parts[-1] + line[end:])
        # A space parts more than a tight link does, so `a-b c-d` may be two chains.
        for inner in () if file.format else parts[2:-1:2]:
            if " " in inner and inner == inner.strip() and not inner.startswith('"'):
                cause = "may be several chains. Put each on a line; for one, give --format chains"
                raise bad_line(number, line, cause, number if chains else 0)
        parts = [part.strip() for part in parts]
        if len(parts) == 1 and not chains and len(titles) < MOST_TITLES:
            titles.append(line)
        elif all(map(_NAME.fullmatch, parts[::2])) and (len(parts) > 1 or (file.format and chains)):
            chains.append([part.strip('"') for part in parts])
        else:
            cause = "is not a chain such as a-b-c. For a lone hole, give --format chains"
            raise bad_line(number, line, cause, number if chains else 0)
    if not chains:
        raise Misfit("it has no chain")
    names = dict.fromkeys(name for parts in chains for name in parts[::2])
    _require_whole_names(file, titles, names)
    title_notes = remarks.notes_on_titles(titles, names)
    directed, notes = remarks.direction(file, titles)
    yield _builder(chains, directed).board(file.name, notes + title_notes)


def _require_whole_names(file: BoardFile, titles: list[str], names: dict[str, None]) -> None:
    require_names(file, names, "chains")
    for title in titles:
        if " " not in title and title.lower() not in ("directed", "undirected"):
            cause = "may be a title or a hole. Put # before a title, or the hole below the chains"
            raise Misfit(f'"{excerpt(title)}" {cause}', WHOLE_FILE)
    for name in () if file.format else names:
        if name.rpartition(" ")[0] in names:
            cause = "may be a hole and a weight. If it is one hole, give --format chains"
            raise Misfit(f'"{excerpt(name)}" {cause}', WHOLE_FILE)


def _builder(chains: list[list[str]], directed: bool) -> BoardBuilder:
    has_arrows = any(link in _FORWARD + _BACKWARD for parts in chains for link in parts[1::2])
    if has_arrows and not directed:
        raise InputError("it has arrows. Give --directed if they are one-way, or else use dashes")
    builder = BoardBuilder()
    for parts in chains:
        builder.hole(parts[0])
        for source, link, target in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            # Beside arrows, a dash is a two-way edge.
            is_two_way = link in ("<->", "↔") or (has_arrows and link not in _FORWARD + _BACKWARD)
            if link in _BACKWARD:
                source, target = target, source
            builder.join(source, target, one_way=directed and not is_two_way)
    return builder
