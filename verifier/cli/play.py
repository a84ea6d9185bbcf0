"""bunny play"""

import os
import re
import sys
import tempfile
import webbrowser
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from verifier.api.options import GameOptions
from verifier.api.search.shortest import shortest, winnable
from verifier.cli import options
from verifier.cli.files import warn_of_missing_suffix
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.output import DONE, show
from verifier.cli.progress import search_progress
from verifier.export.files import cannot_write, write_atomically
from verifier.views.page import board_arguments, game_page, require_page_support
from verifier.views.play import GamePage

EXAMPLE = "bunny play grid:3x3"
# The search only supplies the solution to watch, and the player is waiting.
_SEARCH_SECONDS = 10.0
# File descriptors.
_STANDARD_OUTPUT = 1
_STANDARD_ERROR = 2


def command(
    board: options.Board,
    time_limit: options.TimeLimit = _SEARCH_SECONDS,
    *,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    html: Annotated[Path | None, options.file_option("Write the page, and do not open it.")] = None,
) -> int:
    """Play in the browser, against a bunny that cannot be fooled.

    The time limit is for the search that finds the solution to watch.
    """
    check_outputs([html], [board])
    setup = Setup.load(board, source, rules)
    require_page_support(setup.board)
    game = setup.game()
    with search_progress() as progress:
        result = shortest(game, time_limit=time_limit, progress=progress)
    if game.checks is None:
        # A search that was cut short may have won only with more checks. Play that game.
        result = winnable(result)
    arguments = board_arguments(
        setup.graph,
        given_as=board,
        directed=source.directed,
        header=source.header,
        format=source.format,
        hole_of=rules.hole_of,
        base=source.base,
    )
    page = game_page(result, arguments)
    path = html or _file_in_home(setup.board.name, page) or _temporary_file()
    write_atomically(path, page)
    warn_of_missing_suffix(path)
    opened = html is None and _open_in_browser(path)
    show(GamePage(result, path, rules.checks is None, html is None, opened), as_json)
    return DONE


def _file_in_home(board_name: str, page: str) -> Path | None:
    """A place that any browser on Linux can read. None elsewhere, or if there is no such place.

    Ubuntu's browsers are snaps, which see neither the temporary folder nor hidden ones.
    """
    if sys.platform != "linux":
        return None
    with suppress(OSError, RuntimeError):
        folder = Path.home() / "bunnyproof-pages"
        folder.mkdir(mode=0o700, exist_ok=True)
        if os.access(folder, os.W_OK):
            # The same game gets the same file, so files do not pile up and old addresses work.
            board = re.sub(r"[^A-Za-z0-9]+", "-", board_name).strip("-")[:40] or "board"
            digest = sha256(page.encode(errors="backslashreplace")).hexdigest()[:8]
            return folder / f"{board}-{digest}.html"
    return None


def _temporary_file() -> Path:
    """A private file that outlives the command, since the browser reads it later."""
    try:
        descriptor, name = tempfile.mkstemp(prefix="bunny-", suffix=".html")
    except OSError as error:
        raise cannot_write("a temporary file", f"{error.strerror}; try --html FILE") from None
    os.close(descriptor)
    return Path(name)


def _open_in_browser(path: Path) -> bool:
    # Browsers chatter on the standard output that they inherit, which would spoil --json.
    saved_output = os.dup(_STANDARD_OUTPUT)
    os.dup2(_STANDARD_ERROR, _STANDARD_OUTPUT)
    try:
        return webbrowser.open(path.as_uri())
    except webbrowser.Error:
        return False
    finally:
        os.dup2(saved_output, _STANDARD_OUTPUT)
        os.close(saved_output)
