"""Opening zip files, within limits on what they expand to."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citegist.errors import UnreadableFile

MAX_MEMBERS = 20_000
MAX_EXPANDED_BYTES = 200_000_000


class Archive:
    """The limit counts only the members that are read, so large figures are no obstacle."""

    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._zip = opened
        self._left = MAX_EXPANDED_BYTES
        self.names = [member.filename for member in opened.infolist() if not member.is_dir()]
        if len(self.names) > MAX_MEMBERS:
            raise UnreadableFile(f"holds more than {MAX_MEMBERS:,} files, the limit for an archive")

    def read(self, name: str) -> bytes:
        size = self._zip.getinfo(name).file_size
        self._left -= size
        if self._left < 0:
            raise UnreadableFile(f"expands to more than {MAX_EXPANDED_BYTES // 1_000_000} MB of text, the limit")
        try:
            with self._zip.open(name) as member:
                return member.read(size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError) as error:
            raise UnreadableFile(f"is damaged: {name} cannot be unpacked") from error
        except RuntimeError as error:
            raise UnreadableFile("is protected by a password; save a copy without one") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        opened = zipfile.ZipFile(path)
    except OSError as error:
        raise UnreadableFile(f"cannot be opened: {error.strerror}") from error
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise UnreadableFile(f"is empty, cut short or not a {path.suffix} file") from error
    with opened:
        yield Archive(opened)
