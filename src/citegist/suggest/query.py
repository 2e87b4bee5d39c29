"""What an author asks, and what comes back."""

from dataclasses import dataclass

from citegist.errors import InvalidArgument
from citegist.paper import Quote

PLACEHOLDER = "[CITE]"
MAX_QUERY_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class Query:
    """`[CITE]` marks the place in `text`; without it the place is the end. The rest describes the draft."""

    text: str
    title: str | None = None
    abstract: str | None = None
    cited: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.text) + len(self.title or "") + len(self.abstract or "") > MAX_QUERY_CHARACTERS:
            raise InvalidArgument(f"A query is limited to {MAX_QUERY_CHARACTERS:,} characters. Give one passage.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    """`score` only orders. `evidence` is from the paper itself or from papers that cite it."""

    id: str
    aliases: tuple[str, ...]
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    score: float
    evidence: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    suggestions: tuple[Suggestion, ...]
