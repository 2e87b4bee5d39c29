"""Deciding which records are one paper. A wrong merge hides a paper, so doubt keeps records apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import product

from citegist.graph.signature import (
    Signature,
    authors_agree,
    differ,
    identifiers_differ,
    title_extends,
    title_similarity,
    year_gap,
)
from citegist.store.records import CATALOGUE, Record

_GENERIC_TITLE = re.compile(
    r"(?:an?|the|guest|editors?|authors?)*(?:editorial|introduction|preface|foreword|untitled|abstracts?|erratum|"
    r"correction|corrigendum|bookreviews?|review|reply|response|comments?|commentary|discussion|conclusions?|letters?|"
    r"letters?(?:to|from)theeditors?|frontmatter|backmatter|index|keynote(?:address|talk)?|invitedtalk|panel|notes?|"
    r"obituary|news|thesis|draft|title|personalcommunication|privatecommunication|inpreparation)|sessiondetails.*"
)
_TELLING_WORDS = 5
_PREPRINT_YEARS = 4


class Link(IntEnum):
    """Why two records are one work, the strongest reason first."""

    USER = 0
    ATTACHMENT = 1
    IDENTIFIER = 2
    TITLE = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    record: Record
    signature: Signature

    @classmethod
    def of(cls, record: Record) -> "Candidate":
        return cls(record, Signature.of(record.head))

    def keys(self) -> Iterator[str]:
        """Linked records share at least one."""
        record = self.record
        yield from self.signature.identity_keys()
        yield from (f"path:{path}" for path in record.attachments)
        if record.format in ("pdf", CATALOGUE):
            yield f"path:{record.path}"
        if record.sentence_count:
            yield f"content:{record.digest}"
        if record.work:
            yield f"work:{record.work}"


def link(first: Candidate, second: Candidate) -> Link | None:
    a, b = first.signature, second.signature
    if first.record.work and first.record.work == second.record.work:
        return Link.USER
    if first.record.path in second.record.attachments or second.record.path in first.record.attachments:
        return Link.ATTACHMENT
    if CATALOGUE in (first.record.format, second.record.format):
        return None
    if first.record.sentence_count and first.record.digest == second.record.digest:
        return Link.IDENTIFIER
    if _share_identifier(a, b):
        return Link.IDENTIFIER
    return Link.TITLE if _share_title(a, b) else None


def group(candidates: dict[int, Candidate], links: Sequence[tuple[Link, int, int]]) -> list[list[Candidate]]:
    """Join along links, strongest first, unless two records would clash. The order of adding plays no part."""

    def content(record: int) -> tuple[str, str]:
        return candidates[record].record.digest, candidates[record].record.path

    groups = {record: [candidate] for record, candidate in candidates.items()}
    for reason, first, second in sorted(links, key=lambda found: (found[0], sorted(map(content, found[1:])))):
        a, b = groups[first], groups[second]
        if a is not b and (reason is Link.USER or not _clash(a, b)):
            a.extend(b)
            groups.update((candidate.record.id, a) for candidate in b)
    return list({id(members): members for members in groups.values()}.values())


def is_generic(signature: Signature) -> bool:
    return bool(_GENERIC_TITLE.fullmatch(signature.title))


def _share_identifier(a: Signature, b: Signature) -> bool:
    # Templates ship with a DOI and people reuse keys, so the titles have their say.
    if a.arxiv and a.arxiv == b.arxiv:
        return _titles_allow(a, b) or bool(authors_agree(a, b))
    if a.doi and a.doi == b.doi:
        return _titles_allow(a, b)
    return bool(set(a.names) & set(b.names)) and _titles_allow(a, b) and authors_agree(a, b) is not False


def _titles_allow(a: Signature, b: Signature) -> bool:
    return not (a.title and b.title) or title_similarity(a, b) >= 0.95 or title_extends(a, b)


def _share_title(a: Signature, b: Signature) -> bool:
    if not a.title or a.title != b.title or is_generic(a) or _printed_apart(a, b):
        return False
    agree = authors_agree(a, b)
    if len(a.words) >= _TELLING_WORDS:
        return agree is not False
    return bool(agree) and (not year_gap(a, b) or a.preprint or b.preprint)


def _printed_apart(a: Signature, b: Signature) -> bool:
    if identifiers_differ(a, b):
        return True
    if a.preprint or b.preprint:
        return year_gap(a, b) > _PREPRINT_YEARS
    # A PDF's own year is often that of its submission or its first appearance online.
    return year_gap(a, b) > (0 if a.venue and b.venue else 1) or any(
        differ(*pair) for pair in ((a.volume, b.volume), (a.issue, b.issue), (a.first_page, b.first_page))
    )


def _clash(first: list[Candidate], second: list[Candidate]) -> bool:
    if any(differ(a.record.work, b.record.work) for a, b in product(first, second)):
        return True
    # An attached PDF is whatever its entry says that it is.
    attached = {path for candidate in (*first, *second) for path in candidate.record.attachments}
    return any(_distinct(a, b) for a, b in product(first, second) if not attached & {a.record.path, b.record.path})


def _distinct(first: Candidate, second: Candidate) -> bool:
    a, b = first.signature, second.signature
    records = (first.record, second.record)
    one_corpus = records[0].path == records[1].path and all(record.sentence_count for record in records)
    if (one_corpus and differ(records[0].head.id, records[1].head.id)) or identifiers_differ(a, b):
        return True
    if _share_identifier(a, b):
        return False
    renamed = a.preprint or b.preprint
    return _printed_apart(a, b) or authors_agree(a, b) is False or not (renamed or _titles_allow(a, b))
