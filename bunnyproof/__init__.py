"""Formal verification for the bunny-in-a-hole puzzle. These names are the public library.

They are listed in `verifier/public.py`, and each is imported on first use.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING


def _import_our(package: str) -> object:
    """Import a package that is installed beside this one, and not a user's file of that name."""
    try:
        spec = find_spec(package)
    except ValueError:
        spec = None
    found = None if spec is None else spec.origin
    ours = Path(__file__).parents[1] / package / "__init__.py"
    if found is None or Path(found).resolve() != ours.resolve():
        raise ImportError(
            f"bunnyproof has a package named `{package}`, and {found or 'another module'} hides"
            f" it. Rename that to end the clash, for instance to my_{package}.py"
        )
    return import_module(package)


_import_our("strategies")
_library = _import_our("verifier")

if TYPE_CHECKING:
    from verifier import __version__ as __version__
    from verifier.public import *  # noqa: F403
else:
    __version__ = _library.__version__
    __all__ = _library.__all__

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bunnyproof' has no attribute {name!r}")
        return getattr(_library, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
