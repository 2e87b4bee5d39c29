"""What a draft says around one place, and which keys it cites. Text and keys only: nothing here knows the library."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citegist.drafts.bibliography import Bibliography
from citegist.drafts.model import PLACEHOLDER, Cite, CrossReference, Draft, Key, Paragraph
from citegist.drafts.project import File, Project
from citegist.text.markers import CITE_HERE

# Other citations read as this, which is known for a marker and adds no words to the query.
OTHER_CITATION = "[1]"

# Characters of prose kept on each side of the place, and of the abstract.
_REACH = 4000
# "*" stands for every entry, and a macro's value is not known without running TeX.
_NOT_A_KEY = re.compile(r"^\*$|[\\#]")


class Front(NamedTuple):
    title: str | None
    abstract: str | None


def front_of(project: Project) -> Front:
    title = next((draft.title for draft in project.front_drafts if draft.title), None)
    paragraphs = [
        block
        for _, block, role in project.blocks()
        if isinstance(block, Paragraph) and "abstract" in (role, block.role)
    ]
    abstract = " ".join(map(prose_of, paragraphs or project.settings.draft.abstract))
    return Front(title and title[:_REACH], abstract[:_REACH] or None)


def prose_of(paragraph: Paragraph) -> str:
    return _filled(paragraph, 0, len(paragraph.text))


def passage_at(draft: Draft, offset: int) -> str:
    """The paragraph at a source offset with `[CITE]` there, between its neighbours. A citation there gives way."""
    own = draft.paragraph_at(offset)
    if own is None:
        # After a paragraph's last word, or between paragraphs, the place is the end of the text before it.
        own = max((each for each in draft.paragraphs if each.start <= offset), key=lambda each: each.end, default=None)
    if own is None:
        return CITE_HERE
    cite = draft.cite_at(offset)
    places = (found.start() for found in re.finditer(PLACEHOLDER, own.text))
    index = next((at for at, mark in zip(places, own.marks, strict=True) if mark == cite), None)
    if index is None:
        return passage_in(draft, own, own.index_at(offset))
    return passage_in(draft, own, index, replaced=1)


def passage_in(draft: Draft, paragraph: Paragraph, index: int, replaced: int = 0) -> str:
    """The same for a place in `paragraph.text`, where `[CITE]` takes the place of so many characters."""
    before = _filled(paragraph, 0, index)[-_REACH:].rstrip()
    after = _filled(paragraph, index + replaced, len(paragraph.text))[:_REACH]
    own = f"{before} {CITE_HERE}{' ' if after[:1].isalnum() else ''}{after}".strip()
    alike = [each for each in draft.paragraphs if each.role == paragraph.role and each is not paragraph]
    earlier = [prose_of(each)[-_REACH:] for each in [each for each in alike if each.start < paragraph.start][-1:]]
    later = [prose_of(each)[:_REACH] for each in [each for each in alike if each.start > paragraph.start][:1]]
    return "\n\n".join([*earlier, own, *later])


def cited_keys(project: Project) -> list[str]:
    """Each key once, in the order of the files."""
    return list(dict.fromkeys(key.name for _, key in _keys(project)))


def unknown_keys(project: Project, bibliography: Bibliography) -> list[tuple[File, Key]]:
    """Each use of a key that has no entry. None while a bibliography is out of reach, since it may hold them all."""
    if bibliography.unread or not (bibliography.paths or bibliography.entries):
        return []
    return [(file, key) for file, key in _keys(project) if bibliography.find(key.name) is None]


def _keys(project: Project) -> Iterator[tuple[File, Key]]:
    return ((file, key) for file, cite in project.cites() for key in cite.keys if not _NOT_A_KEY.search(key.name))


def _filled(paragraph: Paragraph, start: int, end: int) -> str:
    first, *rest = paragraph.text[start:end].split(PLACEHOLDER)
    marks = paragraph.marks[paragraph.text.count(PLACEHOLDER, 0, start) :]
    text = first + "".join(_wording(mark) + piece for mark, piece in zip(marks, rest, strict=False))
    # An author's own "[CITE]" is a note to self, and must not be taken for the place.
    return re.sub(re.escape(CITE_HERE), OTHER_CITATION, text, flags=re.I)


def _wording(mark: Cite | CrossReference) -> str:
    return OTHER_CITATION if isinstance(mark, Cite) else "1"
