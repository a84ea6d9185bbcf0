"""A result as text or as JSON, chosen by the type of the result.

Each command has a module of its own name in `views/`, which registers the results of that command.
"""

from functools import singledispatch
from importlib import import_module
from typing import Any

from verifier.version import __version__
from verifier.views.terminal import Report


def load_views_of(command: str) -> None:
    import_module(f"verifier.views.{command}")


@singledispatch
def report_of(result: object, **style: Any) -> Report:
    """The answer for people. `style` is for the options that some views have, such as `picture`."""
    raise TypeError(f"no view shows a {type(result).__name__}")


@singledispatch
def fields_of(result: object) -> dict[str, Any]:
    """The answer for scripts."""
    raise TypeError(f"no view shows a {type(result).__name__}")


def has_view(result: object) -> bool:
    return report_of.dispatch(type(result)) is not report_of.dispatch(object)


def json_of(result: object) -> dict[str, Any]:
    """What --json prints."""
    return {**fields_of(result), "version": __version__}
