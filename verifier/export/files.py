"""Files are written whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from strategies.errors import InputError, excerpt


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Replace the file in one step. If anything fails, what was there stays."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            # A device or a pipe cannot be replaced.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise cannot_write(path, error.strerror) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".bunny-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Refuse a hopeless path now, rather than after a long computation."""
    try:
        folder = path.resolve().parent
        if path.is_dir():
            raise cannot_write(path, "it is a folder")
        if not path.exists() and not folder.is_dir():
            raise cannot_write(path, "its folder does not exist")
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise cannot_write(path, "Permission denied")
    except (OSError, RuntimeError) as error:
        raise cannot_write(path, getattr(error, "strerror", str(error))) from None


def cannot_write(path: str | Path, cause: str | None) -> InputError:
    return InputError(f"cannot write {excerpt(path)}: {cause}")
