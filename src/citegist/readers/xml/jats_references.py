"""The reference list of a JATS article, and which entries an <xref> points at."""

import re
from collections import defaultdict
from dataclasses import replace

from citegist.paper import Reference
from citegist.readers.fields import arxiv_in, page_range, person, printed
from citegist.readers.xml.prose import line
from citegist.readers.xml.tree import Element, first_text, text_of
from citegist.text.identifiers import find_doi, find_year
from citegist.text.names import family_first
from citegist.text.references import parse_reference

_CITATIONS = ("element-citation", "nlm-citation", "mixed-citation", "citation")
_NAMES = ("name", "string-name", "collab")
_HREF = "{http://www.w3.org/1999/xlink}href"
_TYPES = {
    "journal": "article-journal",
    "confproc": "paper-conference",
    "conf-proc": "paper-conference",
    "web": "webpage",
    "webpage": "webpage",
    "data": "dataset",
    "preprint": "article",
    **{name: name for name in ("book", "thesis", "report", "patent", "software")},
}
_INLINE = frozenset({"italic", "bold", "sup", "sub", "sc", "underline", "monospace", "styled-content"})
_NUMBER = re.compile(r"\d{1,4}")


class ReferenceList:
    """An entry that holds several works, as chemists' "(a) ...; (b) ..." do, gives a reference for each."""

    def __init__(self, article: Element) -> None:
        self.references: list[Reference] = []
        self.numbered: dict[int, list[int]] = defaultdict(list)
        self._by_id: dict[str | None, list[int]] = defaultdict(list)
        entries = [entry for part in article if part.tag in ("body", "back") for entry in part.iter("ref")]
        heads: list[str | None] = []
        for position, entry in enumerate(entries, 1):
            label = _NUMBER.search(first_text(entry, "label") or "")
            number = int(label[0]) if label else position
            works = [(work.get("id"), _reference(work)) for work in _works(entry)]
            works = [(work_id, reference) for work_id, reference in works if reference.text]
            # An empty entry "1" heads the entries "1a" and "1b" that follow it.
            if not works:
                heads = [entry.get("id")]
            elif not _is_lettered(entry):
                heads = []
            for work_id, reference in works:
                for target in {entry.get("id"), work_id, *heads}:
                    self._by_id[target].append(len(self.references))
                self.numbered[number].append(len(self.references))
                self.references.append(reference)

    def cited(self, element: Element) -> tuple[int, ...] | None:
        if element.tag != "xref":
            return None
        targets = tuple(index for target in element.get("rid", "").split() for index in self._by_id.get(target, ()))
        return targets if targets or element.get("ref-type") == "bibr" else None


def jats_name(name: Element) -> str:
    if name.tag == "collab":
        # A consortium may list its members inside.
        pieces = [f"{text_of(part) if part.tag in _INLINE else ''}{part.tail or ''}" for part in name]
        return person((name.text or "") + "".join(pieces)) or first_text(name, "institution", "named-content") or ""
    family = " ".join(filter(None, (first_text(name, "surname"), first_text(name, "suffix"))))
    return person(family, first_text(name, "given-names")) or family_first(text_of(name) or "")


def _is_lettered(entry: Element) -> bool:
    return bool(re.search(r"\d[a-z]", first_text(entry, "label") or ""))


def _works(entry: Element) -> list[Element]:
    """Citations of different kinds in one entry are the same work, tagged in two ways."""
    for tag in _CITATIONS:
        if works := list(entry.iter(tag)):
            return works[:1] if entry.find("citation-alternatives") is not None else works
    return entry.findall("note")


def _reference(work: Element) -> Reference:
    part = line(next(work.iter("chapter-title", "article-title", "part-title", "data-title"), None))
    source = line(work.find("source"))
    kind = _TYPES.get(work.get("publication-type") or work.get("citation-type") or "")
    volume = first_text(work, "volume")
    is_whole = not part and kind != "article-journal" and (kind is not None or not volume)
    links = [link.get(_HREF) or text_of(link) or "" for link in work.iter("ext-link", "uri")]
    written = _written(work)
    arxiv = first_text(work, "pub-id[@pub-id-type='arxiv']")
    reference = Reference(
        title=((source if is_whole else part) or "").strip('“”" ').rstrip(".,") or None,
        authors=_authors(work),
        year=find_year(first_text(work, "year", "date/year", "string-date")),
        doi=find_doi(" ".join([first_text(work, "pub-id[@pub-id-type='doi']") or "", *links, written])),
        arxiv=arxiv_in(arxiv and f"arXiv:{arxiv}", *links, written),
        type="chapter" if kind == "book" and part and source else kind,
        venue=(None if is_whole else source) or first_text(work, "conf-name"),
        volume=volume,
        issue=first_text(work, "issue"),
        pages=page_range(first_text(work, "fpage", "page-range", "elocation-id"), first_text(work, "lpage")),
        url=next((link for link in links if link.startswith("http") and "doi.org/" not in link), None),
    )
    has_punctuation = any((text or "").strip() for text in (work.text, *(child.tail for child in work)))
    if part or source:
        return replace(reference, text=written if has_punctuation else printed(reference))
    # Nothing that names the work is tagged, so read it as a printed entry.
    parsed = parse_reference(written)
    return replace(
        parsed,
        authors=reference.authors or parsed.authors,
        year=reference.year or parsed.year,
        doi=reference.doi,
        url=reference.url or parsed.url,
    )


def _authors(work: Element) -> tuple[str, ...]:
    groups = work.findall("person-group")
    authors = [group for group in groups if group.get("person-group-type", "author") in ("author", "allauthors")]
    names = [name for parent in (*authors, work) for name in parent if name.tag in _NAMES]
    names = names or [name for group in groups[:1] for name in group if name.tag in _NAMES]
    return tuple(filter(None, map(jats_name, names)))


def _written(element: Element) -> str:
    """An entry's text, with the separators that a style sheet would put between its tagged parts."""
    text = element.text or ""
    previous = None
    for child in element:
        if child.tag == "label" or (child.tag == "pub-id" and child.get("pub-id-type") not in ("doi", "arxiv")):
            text += child.tail or ""
            continue
        if previous is not None and not (previous.tail or "").strip() and child.tag not in _INLINE:
            joint = "–" if child.tag == "lpage" else ", " if child.tag in _NAMES and previous.tag in _NAMES else " "
            text = text.rstrip() + joint
        elif child.tag == "pub-id" and text.endswith("."):
            text += " "
        text += (_written(child) or ("et al." if child.tag == "etal" else "")) + (child.tail or "")
        previous = child
    return re.sub(r" (?=[,.;](?: |$))", "", " ".join(text.split()))
