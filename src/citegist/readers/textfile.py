"""The one place where a file's bytes become text."""

import io
from pathlib import Path

from citegist.errors import UnreadableFile

# Given every code page to choose from, the detector misreads the odd accent in mostly English text.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def read_text(path: Path) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with no byte order mark and with Unix line ends."""
    return decode(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableFile(f"cannot be opened: {error.strerror}") from error


def decode(data: bytes) -> str:
    """As `read_text`, for bytes that come out of an archive."""
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise UnreadableFile("holds binary data, not text")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        raise UnreadableFile("is not valid UTF-8, UTF-16 or Windows-1252 text; save it again as UTF-8") from error
