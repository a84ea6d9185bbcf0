"""Text from a file, however it was saved."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_FILE_BYTES, require_within

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 4096
_CHUNK = 2**20


def read_text(path: str | Path) -> str:
    """The file's text, with Unix line ends."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, excerpt(path))
    except OSError as error:
        raise InputError(f"cannot read {excerpt(path)}: {error.strerror}") from None
    except ValueError as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read {excerpt(path)}: {error}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    data = bytearray()
    while chunk := stream.read(_CHUNK):
        data += chunk
        require_within(len(data), MAX_FILE_BYTES, name, "bytes")
    return decode(data, name)


def guess_encoding(data: bytes | bytearray) -> str:
    """The encoding that a byte-order mark or a pattern of zero bytes shows, else UTF-8."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    # In UTF-16 most characters have a zero byte on one side. A stray zero shows nothing.
    if 4 * abs(even - odd) <= min(len(data), _SAMPLE):
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"


def decode(data: bytes | bytearray, name: str) -> str:
    encoding = guess_encoding(data)
    # Spreadsheets on Windows save in the local code page.
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            text = data.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not data.startswith(b"PK\3\4"):
            text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
            # Text copied from a chat or a README comes with its code fence.
            text = re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text
            return unicodedata.normalize("NFC", text.rstrip("\x1a"))
    cause = "has zero bytes, so it is" if 0 in data and encoding == "utf-8" else "is"
    raise InputError(f"{name} {cause} not a text file: save it as plain text or CSV, in UTF-8")
