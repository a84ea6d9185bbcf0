"""Hints for a command line that cannot be parsed. Typer says what is wrong, but not what to do."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath

from strategies.errors import excerpt

# Word processors turn two hyphens into one of the longer dashes.
_DASHES = "-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_EXTRA_ARGUMENTS = re.compile(r"unexpected extra argument\S* \((?P<words>.*)\)", re.S)
_OPTION_FOR_SUFFIX = {
    ".html": "--html",
    ".gif": "--animation",
    ".svg": "--plot",
    ".png": "--plot",
    ".pdf": "--plot",
}
_QUOTE_THE_STRATEGY = 'A strategy with spaces goes in straight quotes, like this: "2, 3, 4".'


def usage_hint(
    complaint: str, arguments: Sequence[str], options: Collection[str], example: str
) -> str | None:
    """What the user probably meant.

    `complaint` is Typer's message. `arguments` begin with the name of a command, and `options` and
    `example` are those of that command.
    """
    command, *given = arguments
    extra = _EXTRA_ARGUMENTS.search(complaint)
    extra_words = extra["words"].split() if extra else []
    for word in given:
        meant = f"--{word.lstrip(_DASHES)}"
        is_out_of_place = word.startswith(tuple(_DASHES)) or word in extra_words
        if meant in options and word != meant and is_out_of_place:
            return f"An option begins with two hyphens: write {meant}"
    for word in extra_words:
        option = _OPTION_FOR_SUFFIX.get(PurePath(word).suffix.lower())
        if option in options:
            return f"To write that file, put its option before it: {option} {excerpt(word)}"
    if extra and command == "verify":
        return f"{_QUOTE_THE_STRATEGY} For several strategies, use --each FILE."
    if extra and command == "prove":
        return (
            f"{_QUOTE_THE_STRATEGY} prove takes no board, since it covers every N: use --on for"
            " rings and grids, or bunny verify for one board."
        )
    if extra:
        return "A board is one word, such as 5 (a line of five holes), cycle:5 or grid:3x3."
    if complaint.startswith("Missing argument"):
        return f"For example: {example}"
    return None
