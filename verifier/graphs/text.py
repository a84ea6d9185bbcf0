"""Text from a file, however it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_FILE_BYTES, require_within

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
GZIP_MARK = b"\x1f\x8b"
_UNPACK = "unpack it first"
_EXPORT = "save the board as plain text or CSV, in UTF-8"
# Binary files that people have graphs in: how each begins, what it is, and what to do.
_BINARY_FILES = (
    (rb"PK\x03\x04", "a zip archive or a spreadsheet", f"{_UNPACK}, or {_EXPORT}"),
    (rb"\xd0\xcf\x11\xe0", "an Office document", _EXPORT),
    (rb"BZh[1-9]1AY&SY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ\x00", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"(?s).{257}ustar *\x00", "a tar archive", _UNPACK),
    (rb"MATLAB \d\.\d MAT-file", "a MATLAB file", _EXPORT),
    (rb"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"),
    (rb"\x80[\x02-\x05]", "a Python pickle", _EXPORT),
    (rb">>planar_code", "plantri's planar code", "have plantri write graph6, with -g"),
    (rb"\x89PNG|%PDF-\d|\xff\xd8\xff", "a picture or a PDF", _EXPORT),
)
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?\sencoding\s*=\s*["']([\w.:-]+)["']""")
_BYTES_TO_GUESS_FROM = 4096
_BYTES_A_READ = 2**20
_CHARACTERS_A_PIECE = 2**14
# Old Windows programs end a text file with Ctrl-Z.
_END_OF_FILE_MARK = "\x1a"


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


def _read_within_limit(read: Callable[[int], bytes], name: str) -> bytearray:
    data = bytearray()
    while chunk := read(_BYTES_A_READ):
        data += chunk
        require_within(len(data), MAX_FILE_BYTES, name, "bytes")
    return data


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


def guess_encoding(data: bytes | bytearray) -> str:
    """The encoding that a byte-order mark or a pattern of zero bytes shows, else UTF-8."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_BYTES_TO_GUESS_FROM]
    zeros_at_even_places = sample[0::2].count(0)
    zeros_at_odd_places = sample[1::2].count(0)
    # In UTF-16, most characters have a zero byte, and always on the same side. So the two counts
    # differ by more than a quarter of the bytes, which a few stray zeros do not bring about.
    if abs(zeros_at_even_places - zeros_at_odd_places) <= len(sample) / 4:
        return "utf-8"
    return "utf-16-le" if zeros_at_odd_places > zeros_at_even_places else "utf-16-be"


def _encodings_to_try(data: bytes | bytearray) -> tuple[str, ...]:
    encoding = guess_encoding(data)
    if encoding != "utf-8":
        return (encoding,)
    declaration = _XML_ENCODING.match(data)
    # XML may declare its encoding. If a declaration of UTF-16 can be read in single bytes, it is
    # out of date: an editor has saved the file again.
    if declaration and not declaration[1].lower().startswith((b"utf", b"ucs", b"us-", b"ascii")):
        return (declaration[1].decode(), "utf-8")
    # Spreadsheets on Windows save in the local code page.
    return ("utf-8", "cp1252")


def decode(data: bytes | bytearray, name: str) -> str:
    for mark, kind, remedy in _BINARY_FILES:
        if re.match(mark, data):
            raise InputError(f"{name} is {kind}, not a text file: {remedy}")
    for encoding in _encodings_to_try(data):
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        if "\0" not in text:
            return _tidied(text)
    if 0 in data and guess_encoding(data) == "utf-8":
        cause = "has zero bytes, so it is not a text file"
    else:
        cause = "is not a text file"
    raise InputError(f"{name} {cause}: save it as plain text or CSV, in UTF-8")


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if "```" in text:
        # Text copied from a chat or a README comes with its code fence.
        text = re.sub(r"(?m)^```\w*$", "", text)
    # An accented letter can be stored in two ways, which must not name two holes.
    return unicodedata.normalize("NFC", text.rstrip(_END_OF_FILE_MARK))
