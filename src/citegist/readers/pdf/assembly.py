"""The stages in order, from a document's lines to a paper."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import partial

from citegist.errors import NotAPaper
from citegist.paper import Paper, Reference
from citegist.readers.body import Body
from citegist.readers.pdf import imprint
from citegist.readers.pdf.abstract import find_abstract
from citegist.readers.pdf.bibliography import ReferenceList, take_reference_lists
from citegist.readers.pdf.blocks import Block, page_blocks
from citegist.readers.pdf.flow import Paragraph, read_flow
from citegist.readers.pdf.furniture import remove_covered_text, remove_line_numbers, remove_running_heads
from citegist.readers.pdf.headings import ORNAMENTS, Heading, find_headings
from citegist.readers.pdf.layout import Document, Page
from citegist.readers.pdf.norms import measure
from citegist.readers.pdf.passage import Passage
from citegist.readers.pdf.recognised import part_columns, steady_sizes
from citegist.readers.pdf.section_names import INTRODUCTION, bare_name
from citegist.readers.pdf.spelling import Speller, restore_ligatures
from citegist.readers.pdf.title import find_authors, find_title, recased, spell_title
from citegist.text.linking import Linker
from citegist.text.references import parse_reference
from citegist.text.sentences import split_sentences

_REPEATED_AUTHORS = re.compile(r"^(?:[—–_-]{2,}|—(?=[.,]))")

# "II." and "B." would pass for words of the heading. "E. coli" is one.
_LETTERED = re.compile(r"^(?:[IVX]{1,5}|[A-H])\. +(?=[A-Z])")


def assemble(document: Document) -> Paper:
    pages = document.pages
    restore_ligatures(pages)
    remove_line_numbers(pages)
    if not any(page.lines for page in pages):
        raise NotAPaper("the PDF holds only a figure")
    steady_sizes(pages)
    for page in pages:
        part_columns(page)
    norms = measure(pages)
    remove_covered_text(pages, norms)
    heads = remove_running_heads(pages, norms)
    speller = Speller(pages)
    blocks = [block for page in pages for block in page_blocks(page, norms)]
    if not blocks:
        raise NotAPaper("the PDF holds no running text")

    title = find_title(blocks, document, norms, heads)
    after_title = max((i + 1 for i, block in enumerate(blocks[:400]) if title and _is_part_of(block, title)), default=0)
    abstract = find_abstract(blocks, after_title, norms)
    start = abstract.end if abstract else after_title
    items, lists = take_reference_lists(find_headings(blocks[start:], norms, document.outline), norms)
    flow = _from_first_section(read_flow(items, norms), abstract is not None)
    references = _parse(lists, speller)
    body = _body(flow, lists, references, speller, pages)
    if not abstract and not references and sum(len(x.split()) for s in body.sections for x in s.sentences) < 15:
        raise NotAPaper("the PDF holds only a figure or a table, with no running text")

    front = [block for block in blocks[:800] if block.page <= blocks[0].page + 1]
    used = {line for item in flow for line in item.lines} | set(abstract.lines if abstract else ())
    used.update(line for found in lists for entry in found.entries for line in entry.lines)
    margins = [line for block in front for line in block.lines if line.page == blocks[0].page and line not in used]
    byline = blocks[after_title : abstract.start if abstract and abstract.start >= after_title else after_title + 4]
    keywords = imprint.find_keywords(front)
    arxiv = imprint.find_own_arxiv(document, margins)
    venue, pages_in_venue = imprint.find_own_place(margins, heads)
    summary = split_sentences(Passage(abstract.lines, speller).plain()) if abstract else ()
    prose = [*summary, *(sentence for section in body.sections for sentence in section.sentences)]
    return Paper(
        type="paper-conference" if venue else None,
        venue=venue,
        pages=pages_in_venue,
        title=recased(spell_title(Passage(title.lines, speller).plain(), document), prose) if title else None,
        authors=find_authors([block for block in byline if block.page == blocks[0].page]),
        year=imprint.find_own_year(document, margins, heads, arxiv) or imprint.year_of_making(document, references),
        doi=imprint.find_own_doi(document, margins, heads),
        arxiv=arxiv,
        keywords=imprint.split_keywords(Passage(keywords.lines, speller).plain(), keywords.lines) if keywords else (),
        abstract=summary,
        sections=body.sections,
        references=tuple(references),
        citations=body.citations,
    )


def _is_part_of(block: Block, title: Block) -> bool:
    return block.page == title.page and any(line.words[-1] in title.lines[-1].words for line in block.lines)


def _from_first_section(flow: list[Heading | Paragraph], has_abstract: bool) -> list[Heading | Paragraph]:
    """What little stands before the introduction is front matter: addresses, highlights, a lay summary."""
    words = 0
    for index, item in enumerate(flow):
        if isinstance(item, Paragraph):
            words += sum(len(block.text.split()) for block in item.blocks)
        elif INTRODUCTION.fullmatch(bare_name(item.text)):
            is_first = bare_name(item.text) == "introduction" and not re.match(r"[2-9]|\d\.\d", item.text)
            return flow[index:] if words < (400 if is_first and has_abstract else 60) else flow
    return flow


def _parse(lists: list[ReferenceList], speller: Speller) -> list[Reference]:
    references: list[Reference] = []
    for entry in (entry for found in lists for entry in found.entries):
        text = Passage(entry.lines, speller).text
        if entry.label:
            text = re.sub(rf"^[\[(]? ?{re.escape(entry.label)} ?[\]).]? ?", "", text)
        if references and references[-1].authors and _REPEATED_AUTHORS.match(text):
            reference = parse_reference(_REPEATED_AUTHORS.sub("Anon, A.", text))
            references.append(replace(reference, text=text, authors=references[-1].authors + reference.authors[1:]))
        else:
            references.append(parse_reference(text))
    return references


def _body(
    flow: list[Heading | Paragraph],
    lists: list[ReferenceList],
    references: list[Reference],
    speller: Speller,
    pages: list[Page],
) -> Body:
    passages = {item: Passage(item.lines, speller) for item in flow}
    linkers = _linkers(lists, references)
    paragraphs = [item for item in flow if isinstance(item, Paragraph)]
    # Each chapter may number its own list from 1: a paragraph cites the next list after it.
    places = [place for place, _ in linkers[:-1]]
    linker_of = {
        item: linkers[bisect_left(places, (item.blocks[0].page, -item.blocks[0].top))][1] for item in paragraphs
    }
    for _, linker in linkers:
        linker.learn(
            (passages[item].text, passages[item].superscripts) for item in paragraphs if linker_of[item] is linker
        )
    body = Body()
    for item, passage in passages.items():
        if isinstance(item, Heading):
            heading = passage.plain().lstrip(ORNAMENTS).rstrip(".:— " if item.is_run_in else ":")
            body.heading(_LETTERED.sub("", heading), item.level)
            continue
        markers = linker_of[item].markers(passage.text, passage.superscripts)
        text = passage.settled({(marker.start, marker.end) for marker in markers})
        body.paragraph(text, markers, partial(passage.boxes, pages=pages))
    return body


def _linkers(lists: list[ReferenceList], references: list[Reference]) -> list[tuple[tuple[int, float], Linker]]:
    """One linker for all the lists, unless their numbers repeat. Each comes with the place of its list."""
    labels = [entry.label for found in lists for entry in found.entries]
    if labels.count("1") < 2:
        return [((0, 0), Linker(references, labels))]
    return [
        (
            own.place,
            Linker(references, [entry.label if found is own else None for found in lists for entry in found.entries]),
        )
        for own in lists
    ]
