"""A book or thesis as chapters, each with its share of the budget."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citegist.summarize.document import Document
from citegist.summarize.outline import Role, role_of
from citegist.summarize.selection import Budget

_BOOK_WORDS = 30_000
_CHAPTER = re.compile(r"chapter\b", re.I)
_SHORTEST_CHAPTER_WORDS = 300
_WORDS_PER_CHAPTER = 80
_FEWEST_WORDS = 35


def chapters(document: Document, budget: Budget) -> Iterator[tuple[Document, Budget]]:
    """Nothing for a paper. Where the budget is too small for all chapters, the longest get it."""
    sizes = {span.start: sum(len(text.split()) for text in document.texts[span]) for span in document.spans}
    headings = {start: document.headings[document.sentences[start].top] for start in sizes}
    if sum(sizes.values()) < _BOOK_WORDS and sum(bool(_CHAPTER.match(text)) for text in headings.values()) < 3:
        return
    spans = [
        span
        for span in document.spans
        if sizes[span.start] >= _SHORTEST_CHAPTER_WORDS
        and headings[span.start]
        and role_of(headings[span.start]) != Role.BACK_MATTER
    ]
    if len(spans) < 3:
        return
    room = budget.sentences or (max(1, budget.words // _FEWEST_WORDS) if budget.words else len(spans))
    spans = sorted(sorted(spans, key=lambda span: -sizes[span.start])[:room], key=lambda span: span.start)
    for number, span in enumerate(spans):
        if budget.sentences:
            share = Budget(sentences=len(range(number, budget.sentences, len(spans))))
        else:
            share = Budget(budget.words // len(spans) if budget.words else _WORDS_PER_CHAPTER)
        # Within a chapter, its sections play the part that top-level sections do in a paper.
        sentences = tuple(replace(sentence, top=sentence.section) for sentence in document.sentences[span])
        yield replace(document, title=headings[span.start], sentences=sentences), share
