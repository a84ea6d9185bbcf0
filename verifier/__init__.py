"""Formal verification for the bunny-in-a-hole puzzle. `public.py` lists the public names."""

from functools import cache
from typing import TYPE_CHECKING

from verifier.version import __version__ as __version__


@cache
def _modules_of_public_names() -> dict[str, str]:
    import ast
    from importlib.resources import files

    listing = ast.parse(files(__name__).joinpath("public.py").read_text("utf-8"))
    imports = [line for line in listing.body if isinstance(line, ast.ImportFrom)]
    return {alias.name: str(line.module) for line in imports for alias in line.names}


def _import_public(name: str) -> object:
    from importlib import import_module

    from verifier.arguments import with_checked_arguments
    from verifier.model.verdict import ShownInNotebooks

    ShownInNotebooks.render = _render_for_a_notebook
    exported = getattr(import_module(_modules_of_public_names()[name]), name)
    if isinstance(exported, type):
        return exported
    exported = with_checked_arguments(exported)
    # Pickle looks a function up by its module and name, and must find this very one.
    exported.__module__ = __name__
    return exported


def _render_for_a_notebook(result: object, as_html: bool) -> str:
    from verifier.views.notebook import html_of, text_of

    return html_of(result) if as_html else text_of(result)


if TYPE_CHECKING:
    from verifier.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return sorted(_modules_of_public_names())
        if name not in _modules_of_public_names():
            raise AttributeError(f"module 'verifier' has no attribute {name!r}")
        globals()[name] = _import_public(name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_modules_of_public_names()})
