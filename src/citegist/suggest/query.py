"""What an author asks, and what comes back."""

from dataclasses import dataclass

from citegist.errors import InvalidArgument
from citegist.explore.connections import Missing
from citegist.paper import Quote

MAX_QUERY_CHARACTERS = 100_000


@dataclass(frozen=True, slots=True)
class Query:
    """`[CITE]` marks the place in `text`; without it the place is the end. A blank line parts paragraphs.

    `title`, `abstract` and `cited` (ids) describe the draft. `exclude` (ids) and `year` (such as "2015-2020") filter.
    `annotated` is for the annotated contexts alone: relevant sentences, each with its sentiment p, n or o.
    """

    text: str
    title: str | None = None
    abstract: str | None = None
    cited: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    year: int | str | None = None
    annotated: tuple[tuple[str, str], ...] | None = None

    def __post_init__(self) -> None:
        texts = (self.text, self.title or "", self.abstract or "", *(text for text, _ in self.annotated or ()))
        if sum(map(len, texts)) > MAX_QUERY_CHARACTERS:
            raise InvalidArgument(f"A query is limited to {MAX_QUERY_CHARACTERS:,} characters. Give one passage.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    """`score` only orders. `probability` is the chance that this is a paper to cite here; only the ranker gives one."""

    id: str
    aliases: tuple[str, ...]
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    score: float
    probability: float | None
    evidence: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """`fits` is false when nothing in the library seems right; `suggestions` is filled all the same.

    `outside` holds fitting works that the library lacks, and `context` the sentences that made the query.
    """

    fits: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    outside: tuple[Missing, ...] = ()
    context: tuple[str, ...] = ()
