"""OpenAlex's record of a work, of which any field may be null, and what it says in our terms."""

import msgspec

from citegist.paper import Paper
from citegist.readers.fields import abstract_sentences, arxiv_in, page_range, without_html
from citegist.text.identifiers import find_doi
from citegist.text.names import family_first

_TYPES = {"book": "book", "book-chapter": "chapter", "dissertation": "thesis", "report": "report", "dataset": "dataset"}
_TYPES_BY_SOURCE = {"journal": "article-journal", "conference": "paper-conference"}


class _Named(msgspec.Struct, omit_defaults=True):
    display_name: str | None = None
    type: str | None = None


class _Authorship(msgspec.Struct, omit_defaults=True):
    author: _Named | None = None
    raw_author_name: str | None = None


class _Location(msgspec.Struct, omit_defaults=True):
    source: _Named | None = None
    raw_source_name: str | None = None
    landing_page_url: str | None = None


class _Biblio(msgspec.Struct, omit_defaults=True):
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None


class Listed(msgspec.Struct, omit_defaults=True):
    """A work as OpenAlex lists it. The field names are the ones that `select` takes."""

    id: str
    doi: str | None = None
    title: str | None = None
    publication_year: int | None = None
    type: str | None = None
    authorships: list[_Authorship | None] | None = None
    primary_location: _Location | None = None
    biblio: _Biblio | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    referenced_works: list[str] | None = None

    @property
    def cited_ids(self) -> list[str]:
        return [short_id(address) for address in self.referenced_works or ()]

    def paper(self, with_abstract: bool = False) -> Paper:
        location, biblio = self.primary_location or _Location(), self.biblio or _Biblio()
        source = location.source or _Named()
        names = (
            (entry.author and entry.author.display_name) or entry.raw_author_name
            for entry in self.authorships or ()
            if entry
        )
        doi = find_doi(self.doi)
        arxiv = arxiv_in(doi, location.landing_page_url)
        # A university's repository holds a copy of a paper, and is not where it appeared.
        is_a_copy = source.type == "repository" and not arxiv and self.type != "preprint"
        return Paper(
            title=without_html(self.title or "") or None,
            authors=tuple(family_first(name) for name in names if name),
            year=self.publication_year,
            doi=doi,
            arxiv=arxiv,
            type=_TYPES.get(self.type or "") or _TYPES_BY_SOURCE.get(source.type or ""),
            venue=None if is_a_copy else without_html(source.display_name or location.raw_source_name or "") or None,
            volume=biblio.volume,
            issue=biblio.issue,
            pages=page_range(biblio.first_page, biblio.last_page),
            abstract=self._abstract() if with_abstract else (),
        )

    def _abstract(self) -> tuple[str, ...]:
        words = sorted((at, word) for word, places in (self.abstract_inverted_index or {}).items() for at in places)
        return abstract_sentences(without_html(" ".join(word for _, word in words)))


def short_id(address: str) -> str:
    """The W123 of https://openalex.org/W123."""
    return address.rpartition("/")[2]
