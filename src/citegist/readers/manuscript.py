"""From a flat run of headings and paragraphs to a paper: its abstract, its typed reference list and typed markers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from citegist.drafts.bylines import names_in
from citegist.paper import Paper, Reference
from citegist.readers.body import Body, Marker
from citegist.readers.fields import printed, split_keywords
from citegist.text.linking import Linker
from citegist.text.markers import Span
from citegist.text.names import family_first, squash
from citegist.text.references import parse_reference

_NUMBER = r"(?:(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.)\s+)"
REFERENCES_HEADING = re.compile(
    rf"{_NUMBER}?(?:references?(?: list| cited| and notes)?|bibliography|(?:works|literature) cited"
    r"|literatur(?:verzeichnis)?|r[ée]f[ée]rences|referencias|referências|bibliogra(?:phie|f[ií]a))[:.]?",
    re.I,
)
_ABSTRACT_HEADING = re.compile(r"(?:abstract|résumé|resumen|resumo|zusammenfassung)[:.]?", re.I)
_USUAL_HEADING = re.compile(
    rf"{_NUMBER}?(?:introduction|background|related work|(?:materials? and )?methods?|methodology|experiments|summary"
    r"|results(?: and discussion)?|discussion|conclusions?|limitations|acknowledge?ments?|funding|appendix(?: \w)?"
    r"|(?:figure )?legends|tables|figures|supplementary (?:materials?|information))[:.]?",
    re.I,
)
_NUMBERED_HEADING = re.compile(rf"({_NUMBER})[^\W\d_a-z]")
_ABSTRACT_LABEL = re.compile(r"(?:Abstract|ABSTRACT)(?:\s*[:.—–]\s*| - | (?=[A-Z][a-z]*,? [a-z]))(?=\S)")
_KEYWORDS = re.compile(r"(?:key ?words|index terms)\s*[:.—–-]\s*", re.I)
_PART_OF_ABSTRACT = re.compile(r"background|objectives?|aims?|purpose|methods?|results|findings|conclusions?", re.I)
CAPTION = re.compile(r"(?:Supplementary )?(?:Fig(?:ure|\.)|Table|FIGURE|TABLE) ?S?\d{1,3}(?:[:|]|\.\s| [|–—-] )")
_AFFILIATION = re.compile(r"Universit|Institut|Department|College|School|Hospital")
_NOTE_ON_AUTHORS = re.compile(r"\w@\w|[Cc]orrespond(?:ing author|ence)|contributed equally|^Running (?:title|head)")
_IS_DATED = re.compile(r"\b(?:1[5-9]|20)\d\d|n\.d\.|in press|https?://|^\[?\d", re.I)


@dataclass(slots=True)
class Passage:
    """A paragraph, or a heading if it has a level. `markers` are the citations that the source itself links."""

    text: str
    level: int | None = None
    markers: list[Marker] = field(default_factory=list)
    superscripts: list[Span] = field(default_factory=list)
    is_reference: bool = False
    # A heading only by its looks, which on a title page may as well be a name.
    is_guessed: bool = False


def typed_heading_level(text: str) -> int | None:
    """The level of a line that reads as a heading by its words or its number alone."""
    numbered = _NUMBERED_HEADING.match(text)
    if (
        numbered
        and len(text.split()) <= 12
        and not re.search(r"[.,;:]$|\. .*\. |\d{4}|\t|  \d", text[numbered.end() :])
    ):
        return numbered[1].strip(". \t").count(".") + 1
    return 1 if any(name.fullmatch(text) for name in (_USUAL_HEADING, _ABSTRACT_HEADING, REFERENCES_HEADING)) else None


def title_page(passages: list[Passage], has_title: bool = False) -> tuple[str | None, tuple[str, ...], list[Passage]]:
    """The title and authors that are typed above the text, and the passages after them and their affiliations."""
    title = None
    if not has_title and passages and _may_be_title(passages[0]):
        title, passages = " ".join(passages[0].text.split()).removeprefix("Title: "), passages[1:]
    if not (title or has_title):
        return None, (), passages
    count = next((index for index, passage in enumerate(passages[:30]) if _starts_text(passage)), 0)
    lines = [re.sub(r"^(?:By|Authors?:) ", "", passage.text) for passage in passages[:count]]
    return title, tuple(names_in(lines[:1])) if lines and " " in lines[0] else (), passages[count:]


def _may_be_title(passage: Passage) -> bool:
    text = passage.text.strip()
    is_sentence = text.endswith((".", ",", ":")) and passage.level is None
    return len(text.split()) <= 40 and not (is_sentence or passage.markers or typed_heading_level(text))


def _starts_text(passage: Passage) -> bool:
    text = passage.text.strip()
    if passage.markers or _ABSTRACT_LABEL.match(text) or _KEYWORDS.match(text):
        return True
    if passage.level is not None:
        return not _AFFILIATION.search(text) and not (passage.is_guessed and " " in text and names_in([text]))
    words = text.split()
    return len(words) > 5 and 2 * sum(map(str.islower, words)) > len(words) and not _NOTE_ON_AUTHORS.search(text)


def assemble(front: Paper, passages: Sequence[Passage]) -> Paper:
    """Add the text to `front`, which has the title page and the references that the passages' markers point at."""
    text, typed = _without_reference_list(passages)
    references, places = _merged(front.references, typed)
    linker = Linker(typed)
    if typed:
        linker.learn((passage.text, passage.superscripts) for passage in text if passage.level is None)
    abstract, body, keywords = Body(), Body(), front.keywords
    top = min((passage.level for passage in text if passage.level is not None), default=1)
    for passage, in_abstract in _with_abstract(text):
        if passage.level is not None:
            body.heading(passage.text, passage.level - top + 1)
        elif label := _KEYWORDS.match(passage.text):
            keywords = keywords or split_keywords(passage.text[label.end() :].rstrip("."))
        elif in_abstract:
            label = _ABSTRACT_LABEL.match(passage.text)
            abstract.paragraph(passage.text[label.end() if label else 0 :])
        else:
            found = linker.markers(passage.text, passage.superscripts) if typed else []
            pasted = [
                Marker(start, end, None if index is None else places[index])
                for start, end, index in found
                if not any(start < marker.end and marker.start < end for marker in passage.markers)
            ]
            body.paragraph(passage.text, sorted([*passage.markers, *pasted], key=lambda marker: marker.start))
    return replace(
        front,
        abstract=front.abstract or tuple(sentence for section in abstract.sections for sentence in section.sentences),
        keywords=keywords,
        sections=body.sections,
        citations=body.citations,
        references=tuple(each if each.text else replace(each, text=printed(each)) for each in references),
    )


def _with_abstract(passages: list[Passage]) -> Iterator[tuple[Passage, bool]]:
    """Each passage and whether it is part of the first abstract, whose headings are dropped."""
    level: int | None = None
    is_past = False
    for index, passage in enumerate(passages):
        if passage.level is None:
            is_labelled = not is_past and bool(_ABSTRACT_LABEL.match(passage.text))
            yield passage, level is not None or is_labelled
            is_past = is_past or is_labelled
            # With no heading to end it, an abstract would swallow the paper.
            if level is not None and not any(later.level is not None for later in passages[index : index + 8]):
                level = None
        elif not is_past and _ABSTRACT_HEADING.fullmatch(passage.text):
            level, is_past = passage.level, True
        elif level is None or passage.level <= level or not _PART_OF_ABSTRACT.fullmatch(passage.text.rstrip(":.")):
            level = None
            yield passage, False


def _without_reference_list(passages: Sequence[Passage]) -> tuple[list[Passage], list[Reference]]:
    text, typed = [], []
    in_list = False
    for passage in passages:
        if passage.level is not None and not passage.is_reference:
            in_list = bool(REFERENCES_HEADING.fullmatch(passage.text))
        if not (in_list or passage.is_reference):
            text.append(passage)
        elif passage.is_reference or (passage.level is None and _IS_DATED.search(passage.text)):
            typed.append(parse_reference(passage.text))
    return text, typed


def _merged(linked: Sequence[Reference], typed: list[Reference]) -> tuple[list[Reference], list[int]]:
    """A reference manager prints the list of the works in its fields. Gives the place of each typed entry."""
    references, places = list(linked), []
    titles = {index: squash(each.title or "") for index, each in enumerate(linked)}
    for entry in typed:
        words = squash(entry.text or "")
        same = [index for index in titles if _is_same(linked[index], titles[index], entry, words)]
        place = max(same, key=lambda index: len(titles[index]), default=len(references))
        if same:
            references[place] = replace(references[place], text=entry.text)
            del titles[place]
        else:
            references.append(entry)
        places.append(place)
    return references, places


def _is_same(linked: Reference, title: str, entry: Reference, words: str) -> bool:
    if linked.doi and entry.doi:
        return linked.doi == entry.doi
    if entry.title:
        return len(title) > 3 and title in words
    family = squash(family_first(linked.authors[0]).partition(",")[0]) if linked.authors else ""
    return bool(family) and family in words and linked.year == entry.year and squash(linked.volume or "") in words
