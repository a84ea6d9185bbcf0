"""Changes to what a user's code sees. Each is undone when its `undo` stack closes."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGES_FOLDER = Path(__file__).resolve().parents[2]
# The standard library, and our own packages, which may be in a checkout.
_LIBRARY_FOLDERS = [
    Path(os.__file__).resolve().parent,
    *(PACKAGES_FOLDER / name for name in ("verifier", "strategies", "bunnyproof")),
]


@cache
def is_in_a_library(file: str) -> bool:
    """Whether a file of Python is someone else's, and not the user's own."""
    path = Path(file).resolve()
    if file.startswith("<frozen") or {"site-packages", "dist-packages"} & set(path.parts):
        return True
    return any(path.is_relative_to(folder) for folder in _LIBRARY_FOLDERS)


def replace_attribute(undo: ExitStack, owner: object, name: str, value: object) -> None:
    if name in vars(owner):
        undo.callback(setattr, owner, name, vars(owner)[name])
    else:
        # The attribute is inherited, so it shows again once ours is deleted.
        undo.callback(delattr, owner, name)
    setattr(owner, name, value)


def replace_global(undo: ExitStack, namespace: dict[str, Any], name: str, value: object) -> None:
    undo.callback(namespace.__setitem__, name, namespace[name])
    namespace[name] = value


def filter_for_user(undo: ExitStack, module: ModuleType, shown: Callable[[Any], Any]) -> None:
    """Pass whatever the user's own files take from the module through `shown`.

    Libraries go on seeing the module as it is.
    """

    class Filtered(ModuleType):
        def __getattribute__(self, name: str) -> Any:
            value = super().__getattribute__(name)
            asking_file = sys._getframe(1).f_code.co_filename
            return value if is_in_a_library(asking_file) else shown(value)

    undo.callback(setattr, module, "__class__", type(module))
    module.__class__ = Filtered
