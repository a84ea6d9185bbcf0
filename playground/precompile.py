"""Compile the modules that a first verdict needs. The build runs this inside Pyodide.

Pyodide has only sources. To compile them on each visit, and after each Stop, would double the wait.
"""

import json
import sys
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZIP_DEFLATED, ZipFile

from playground.answers import respond

STANDARD_LIBRARY = Path("/lib/python314.zip")
PACKAGES = Path("/lib/python3.14/site-packages")
SITE = Path("/site")


def bytecode(source: bytes, path: Path) -> bytes:
    """An unpacked file has a new date, so the bytecode knows its source by a hash."""
    copy, compiled = Path("/tmp/source.py"), Path("/tmp/source.pyc")
    copy.write_bytes(source)
    mode = PycInvalidationMode.CHECKED_HASH
    compile(str(copy), str(compiled), str(path), doraise=True, invalidation_mode=mode)
    return compiled.read_bytes()


def main() -> None:
    for strategy in ("sweep", "bounce"):
        request = {"question": {"board": "5", "strategy": strategy}, "want": "answer"}
        reply = json.loads(respond(json.dumps(request), lambda event: None))
        if "word" not in reply:
            sys.exit(f"the playground gives no verdict on {strategy}, but {reply}")
    files = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with (
        ZipFile(STANDARD_LIBRARY) as sources,
        ZipFile(SITE / "pyodide/python_stdlib.zip", "a", ZIP_DEFLATED) as standard_library,
        ZipFile(SITE / "answers.zip", "a", ZIP_DEFLATED) as packages,
    ):
        for path in sorted(Path(file) for file in files if file and file.endswith(".py")):
            if path.is_relative_to(STANDARD_LIBRARY):
                name = str(path.relative_to(STANDARD_LIBRARY))
                standard_library.writestr(f"{name}c", bytecode(sources.read(name), path))
            elif path.is_relative_to(PACKAGES):
                name = str(Path(cache_from_source(path)).relative_to(PACKAGES))
                packages.writestr(name, bytecode(path.read_bytes(), path))


if __name__ == "__main__":
    main()
