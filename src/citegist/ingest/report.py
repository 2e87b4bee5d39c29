"""What an import did."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Failure:
    """A file, or an entry of one, that could not be read."""

    path: str
    cause: str


@dataclass(slots=True)
class Report:
    """`read`, `unchanged` and `passed_over` count files; `papers` and `links` are the library's totals afterwards."""

    read: int = 0
    unchanged: int = 0
    passed_over: int = 0
    added: int = 0
    removed: int = 0
    papers: int = 0
    links: int = 0
    attachments_found: int = 0
    attachments_missing: int = 0
    failures: list[Failure] = field(default_factory=list)
