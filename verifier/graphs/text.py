"""Text from a file, however it was saved."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_FILE_BYTES, require_within

GZIP_MARK = b"\x1f\x8b"
_BYTES_A_READ = 2**20
_CHARACTERS_A_PIECE = 2**14
# Old Windows programs end a text file with Ctrl-Z.
_END_OF_FILE_MARK = "\x1a"
_CONTROL_CHARACTER = re.compile("[\x00-\x06]")


def read_text(path: str | Path) -> str:
    """The file's text, with Unix line ends."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, excerpt(path))
    except OSError as error:
        raise InputError(f"cannot read {excerpt(path)}: {error.strerror}") from None
    except InputError:
        raise
    except ValueError as error:
        # The path has a character that no path may have, such as a zero byte.
        raise InputError(f"cannot read {excerpt(path)}: {error}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    """The stream's text, unpacked if it is packed with gzip."""
    data = _read_within_limit(stream.read, name)
    if data.startswith(GZIP_MARK):
        import gzip

        with unpacking(name), gzip.GzipFile(fileobj=io.BytesIO(data)) as unpacked:
            data = _read_within_limit(unpacked.read, f"{name}, unpacked,")
    return decode(data, name)


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    """Turn the errors of a damaged gzip file into bad input."""
    import gzip
    import zlib

    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file ({error})") from None


def _read_within_limit(read: Callable[[int], bytes], name: str) -> bytes:
    data = bytearray()
    while chunk := read(_BYTES_A_READ):
        data += chunk
        require_within(len(data), MAX_FILE_BYTES, name, "bytes")
    return bytes(data)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number from 1. The text is split in pieces, so it is never held twice."""
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_A_PIECE)
        if end < 0:
            end = len(text)
        lines = text[start:end].split("\n")
        yield from enumerate(lines, number)
        start = end + 1
        number += len(lines)


def decode(data: bytes, name: str) -> str:
    """The text of UTF-8, of UTF-16, or of the code page in which Windows saves a spreadsheet."""
    text: str | None = None
    # charset-normalizer would take short UTF-8, such as "a → b", for a code page.
    with suppress(UnicodeDecodeError):
        text = data.decode()
    if text is None or "\0" in text:
        import charset_normalizer

        # XML may declare another code page.
        code_page = charset_normalizer.utils.any_specified_encoding(data) or "cp1252"
        encodings = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"] if 0 in data else [code_page]
        matches = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0)
        # Any bytes pass for UTF-16, but only the right reading has plain digits or marks.
        text = next((str(each) for each in matches if re.search("[\n -@]", str(each))), None)
    if text is None or _CONTROL_CHARACTER.search(text):
        raise InputError(
            f"{name} is not a text file: unpack it, or save it as plain text or CSV, in UTF-8"
        )
    return _tidied(text)


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # These marks are invisible, and come along with text that is pasted.
    text = text.replace("\ufeff", "").replace("\u200b", "")
    if "```" in text:
        # Text copied from a chat or a README comes with its code fence.
        text = re.sub(r"(?m)^```\w*$", "", text)
    # An accented letter can be stored in two ways, which must not name two holes.
    return unicodedata.normalize("NFC", text.rstrip(_END_OF_FILE_MARK))
