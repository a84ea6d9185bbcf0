"""The page's source files and its data, put together as one HTML file."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from verifier.views.names import legible

# The scripts are joined into one, in this order. Each may use the names of those before it.
_SHARED_SCRIPTS = (
    "common.js",
    "input.js",
    "answer.js",
    "hunt.js",
    "replay.js",
    "fit.js",
    "edges.js",
    "board.js",
    "diagram.js",
    "stage.js",
    "address.js",
)


def write_document(title: str, data: Mapping[str, object], scripts: Iterable[str]) -> str:
    style = "".join(map(_asset, ("page.css", "board.css", "print.css")))
    script = "\n".join(['"use strict";', *map(_asset, (*_SHARED_SCRIPTS, *scripts))])
    return Template(_asset("page.html")).substitute(
        title=escape(legible(title)),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # Without a "<", no name can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """The hash by which the page's Content-Security-Policy allows this script or style."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
