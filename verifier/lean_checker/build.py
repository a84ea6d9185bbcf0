"""The checker as a program. It is built once for each version of Lean and of its sources."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from strategies.errors import InputError, excerpt, printable
from verifier.lean_checker.library import library, path_of, with_imports

_MAIN_MODULE = "Statement.Main"
_TARGET = "checker"
_PROGRAM = f"{_TARGET}.exe" if sys.platform == "win32" else _TARGET
_ERROR_LINES_SHOWN = 8


class BuiltChecker(NamedTuple):
    program: Path
    # The Lean that checked the theorem and compiled the program, such as 4.33.0.
    lean_version: str


def built_checker(announce: Callable[[str], None] | None = None) -> BuiltChecker:
    """`announce` is told if the program has to be built first."""
    files = project_files()
    lake = shutil.which("lake")
    if lake is None:
        raise InputError(f"this needs Lean, and `lake` is not on PATH. {_how_to_get_lean(files)}")
    lean_version = _lean_version(lake, files)
    # The program may use libraries of the Lean that built it, so another Lean gets its own.
    identity = json.dumps([str(Path(lake).resolve()), lean_version, files], sort_keys=True)
    digest = hashlib.sha256(identity.encode()).hexdigest()[:32]
    folder = _cache() / f"lean-checker-{digest}"
    checker = BuiltChecker(folder / _PROGRAM, lean_version)
    if checker.program.is_file():
        return checker

    if announce is not None:
        announce(
            f"Building the checker with Lean {lean_version} in {printable(folder)}."
            " This takes a minute or two, once."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _alone_in(folder):
            # Another run may have built it while this one waited.
            if not checker.program.is_file():
                _build(lake, files, checker)
    except OSError as error:
        raise InputError(
            f"cannot build the checker in {excerpt(folder)}: {error.strerror}."
            " XDG_CACHE_HOME chooses another place."
        ) from None
    return checker


def project_files() -> dict[str, str]:
    """The text of each file that the build needs, by its path."""
    files = {path_of(module): text for module, text in with_imports([_MAIN_MODULE]).items()}
    for name in ("lakefile.toml", "lean-toolchain"):
        files[name] = (library() / name).read_text(encoding="utf-8")
    return files


def _lean_version(lake: str, files: dict[str, str]) -> str:
    # elan picks a Lean by the file lean-toolchain in the current folder, as it will for the build.
    # It may fetch that Lean first, and the user sees its progress on standard error.
    asked = subprocess.run(
        [lake, "--version"],
        cwd=str(library()),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        check=False,
    )
    version = re.search(rb"Lean version ([\w.+-]+)", asked.stdout)
    if version is None:
        raise InputError(f"`lake --version` names no version of Lean. {_how_to_get_lean(files)}")
    return version[1].decode()


def _how_to_get_lean(files: dict[str, str]) -> str:
    # The file holds a name such as leanprover/lean4:v4.33.0.
    version = files["lean-toolchain"].strip().rpartition(":v")[2]
    return (
        f"Install elan (https://github.com/leanprover/elan), which fetches Lean {version},"
        " or conda-forge's package lean4 in that version."
    )


def _cache() -> Path:
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    # A relative path would let whoever made the current folder supply the program.
    base = chosen if chosen.is_absolute() else Path.home() / ".cache"
    return base / "bunnyproof"


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other build. This only saves work: builds side by side do no harm."""
    with (folder / "lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _build(lake: str, files: dict[str, str], checker: BuiltChecker) -> None:
    """Lean checks the theorem as it builds. The program appears whole, or not at all."""
    program, lean_version = checker
    with tempfile.TemporaryDirectory(dir=program.parent, ignore_cleanup_errors=True) as project:
        for name, text in files.items():
            path = Path(project, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        built = subprocess.run(
            [lake, "build", _TARGET],
            cwd=project,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        if built.returncode != 0:
            lines = built.stdout.decode(errors="replace").splitlines()
            errors = [line for line in lines if "error" in line] or lines
            shown = "".join(f"\n  {excerpt(line)}" for line in errors[:_ERROR_LINES_SHOWN])
            raise InputError(
                f"Lean {lean_version} could not build the checker. {_how_to_get_lean(files)}{shown}"
            )
        # The log shows what the theorem rests on.
        program.with_name("build.log").write_bytes(f"Lean {lean_version}\n".encode() + built.stdout)
        Path(project, ".lake", "build", "bin", _PROGRAM).replace(program)
