"""Finding the PDFs that bibliography entries name, often by a path from another computer."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath

from citegist.ingest.discover import walk


class Locator:
    """Each folder that the files may have moved to is listed once."""

    def __init__(self) -> None:
        self._listing = cache(_by_name)

    def locate(self, declared: Sequence[str], bibliography: Path, moved_to: str | None) -> dict[str, str | None]:
        """Where each declared path is here. A file name alone is enough only when no other entry's file has it."""
        parts = {path: PureWindowsPath(path.removeprefix("attachments:")).parts for path in declared}
        uses = Counter(_plain(names[-1]) for names in parts.values() if names)
        found: dict[str, str | None] = {}
        for path, names in parts.items():
            shortest = 1 if names and uses[_plain(names[-1])] == 1 else 2
            places = self._places(path, names, shortest, bibliography.parent, moved_to)
            # Unlike Path.is_file, this is false for a name that the system refuses.
            found[path] = next((str(place.resolve()) for place in filter(os.path.isfile, places)), None)
        return found

    def _places(
        self, path: str, names: tuple[str, ...], shortest: int, beside: Path, moved_to: str | None
    ) -> Iterator[Path]:
        yield beside / path
        # Mendeley drops the leading slash.
        yield Path("/", path)
        if moved_to and names:
            namesakes = self._listing(moved_to).get(_plain(names[-1]), [])
            for length in range(len(names), min(shortest, len(names)) - 1, -1):
                ending = [_plain(name) for name in names[-length:]]
                matching = [file for file in namesakes if [_plain(name) for name in file.parts[-length:]] == ending]
                if len(matching) == 1:
                    yield matching[0]
        yield from (beside.joinpath(*names[start:]) for start in range(len(names) - shortest + 1))


def _by_name(folder: str) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in walk(Path(folder), []):
        files[_plain(path.name)].append(path)
    return files


def _plain(name: str) -> str:
    # Windows and macOS ignore case, and macOS takes accents apart.
    return unicodedata.normalize("NFC", name).casefold()
