"""A board from what the user calls it: a built-in name or a file."""

import os
from dataclasses import replace
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier.graphs import built_in
from verifier.model.board import Board


def load_board(
    name: str | int | Path,
    *,
    base: int | None = None,
    directed: bool = False,
    header: bool | None = None,
    format: str | None = None,
    attribute: str | None = None,
) -> Board:
    """The board with this name, such as `100` or `grid:4x5`, or the one in this file.

    `base` numbers a built-in board from 0 or 1. `directed` reads an edge list as arcs, and
    `header` says whether its first row is a header. `format` overrides the format that a file is
    recognised as. `attribute` names a node attribute to read into `Board.labels`.
    """
    if base not in (None, 0, 1):
        raise InputError(f"holes are numbered from 0 or from 1, not from {base}")
    factors = built_in.split_factors(str(name))
    is_built_in = all(factor.is_known for factor in factors)
    # Unlike the methods of Path, these functions never raise, even for a name that is too long.
    is_file = os.path.exists(str(name))  # noqa: PTH110
    if is_built_in and os.path.isdir(str(name)):  # noqa: PTH112
        # A folder that happens to be called house is not meant by the board's name house.
        is_file = False
    if isinstance(name, Path) or (is_file and not built_in.hides_file(factors)):
        return _load_file(Path(str(name)), base, directed, header, format, attribute)
    if not is_built_in:
        raise built_in.no_such_board(str(name), factors)
    if format is not None:
        raise InputError("--format is for boards in files")
    if attribute is not None:
        raise InputError(f'the holes of a built-in board have no attribute "{excerpt(attribute)}"')
    if directed or header is not None:
        raise InputError("--directed, --header and --no-header are for edge lists in files")
    return built_in.build(factors, 1 if base is None else base)


def _load_file(
    path: Path,
    base: int | None,
    directed: bool,
    header: bool | None,
    format: str | None,
    attribute: str | None,
) -> Board:
    # A built-in board needs none of the readers, and starts sooner without them.
    from verifier.graphs.formats import read_board
    from verifier.graphs.source import BoardFile
    from verifier.graphs.text import read_text

    file = BoardFile(path.name, read_text(path), directed, header, base, attribute, format)
    try:
        board = read_board(file)
    except InputError as error:
        raise InputError(f"{excerpt(path)}: {error}") from None
    if base is not None and board.holes[0] != base:
        return replace(
            board, notes=(*board.notes, "holes from a file keep their names; --base is not used")
        )
    return board
