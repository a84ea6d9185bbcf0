"""Files are written whole or not at all."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from strategies.errors import InputError, excerpt

_STANDARD_OUTPUT, _STANDARD_ERROR = 1, 2
# A chain of symbolic links is followed this far, since it may be a loop.
_MOST_LINKS = 40


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Replace the file in one step. If anything fails, what was there stays."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        target = Path(path)
        descriptor = open_descriptor(target)
        if descriptor is not None:
            _add_to(descriptor, data)
        elif _can_be_replaced(target):
            _replace(target.resolve(), data)
        else:
            target.write_bytes(data)
    except OSError as error:
        raise cannot_write(path, error.strerror) from None


def open_descriptor(path: Path) -> int | None:
    """The descriptor of this process that the path stands for, such as 1 for /dev/stdout.

    If the shell has pointed that descriptor at a file, then replacing the file would lose what it
    held, and all that is printed later.
    """
    link = path.absolute()
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve():
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    for descriptor in (_STANDARD_OUTPUT, _STANDARD_ERROR):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _can_be_replaced(path: Path) -> bool:
    """A file can be replaced, and so can nothing at all. A device or a pipe cannot."""
    return path.is_file() or not path.exists()


def _add_to(descriptor: int, data: bytes) -> None:
    # What has been printed must come first.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    # A reader such as `head` may close the pipe early. As with any other output, that is no error.
    with suppress(BrokenPipeError), os.fdopen(descriptor, "wb", closefd=False) as file:
        file.write(data)


def _replace(target: Path, data: bytes) -> None:
    """Write a *draft*, a new file beside the target, and then give it the target's name."""
    draft = _draft_beside(target)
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


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".bunny-{os.urandom(6).hex()}.tmp")


def require_writable(path: Path, *, in_place: bool = False) -> None:
    """Refuse a hopeless path now, rather than after a long computation.

    A file that is only added to, `in_place`, needs no draft beside it.
    """
    try:
        if path.is_dir():
            raise cannot_write(path, "it is a folder")
        descriptor = open_descriptor(path)
        if descriptor is not None:
            # Writing nothing fails if the descriptor is closed, or is open only for reading.
            os.write(descriptor, b"")
            return
        if not path.exists() and not path.resolve().parent.is_dir():
            raise cannot_write(path, "its folder does not exist")
        if path.exists() and not os.access(path, os.W_OK):
            raise cannot_write(path, "Permission denied")
        if not path.exists() or (path.is_file() and not in_place):
            _require_room_for_a_draft(path)
    except (OSError, RuntimeError) as error:
        raise cannot_write(path, getattr(error, "strerror", str(error))) from None


def _require_room_for_a_draft(path: Path) -> None:
    """Make a draft and remove it. Permissions alone say nothing of a read-only disk, or /proc."""
    draft = _draft_beside(path.resolve())
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        cause = f"no file can be made in its folder ({error.strerror})"
        if path.exists():
            cause += ", and a file is only ever replaced by a whole new one"
        raise cannot_write(path, cause) from None
    draft.unlink()


def cannot_write(path: str | Path, cause: str | None) -> InputError:
    return InputError(f"cannot write {excerpt(path)}: {cause}")
