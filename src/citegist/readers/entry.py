"""What a reader yields. Each reader module has `VERSION` and `read(path) -> Iterator[Entry | Problem]`.

A reader raises `UnreadableFile` when the whole file is of no use, with the cause but not the path.
Raising its `VERSION` makes the library read such files again.
"""

from dataclasses import dataclass

from citegist.paper import Paper


@dataclass(frozen=True, slots=True)
class Entry:
    """One paper of a file, with the paths of its PDFs as the file writes them (they may not exist here).

    `entry_id` is what the source itself calls the entry, where that outlasts a change of its key or title.
    """

    paper: Paper
    attachments: tuple[str, ...] = ()
    entry_id: str | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """One entry that could not be read, such as "line 12: the entry has no closing brace". The rest still count."""

    cause: str
