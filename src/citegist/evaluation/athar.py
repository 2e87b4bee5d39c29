"""The context paper's table, on the citation contexts that Awais Athar labelled."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import html

from citegist.contexts.passage import Passage, Sentence
from citegist.errors import UnreadableFile
from citegist.evaluation.suggestions import Question
from citegist.index.fields import Indexed
from citegist.index.index import Index
from citegist.paper import Paper, Section
from citegist.readers.textfile import read_text
from citegist.store.papers import find_node
from citegist.text.markers import find_markers
from citegist.text.names import family_name
from citegist.training.corpus import SPLITS, Corpus

CONTEXTS = (
    "selected",
    *("annotated-pno", "annotated-po", "annotated-no", "annotated-pn", "annotated-o", "annotated-p", "annotated-n"),
    *("sentence", "1up", "1down", "1up1down", "2up2down", "paragraph"),
    *(f"window-{size}" for size in (5, 10, 20, 30, 50, 100, 500)),
)
# The corpus has no paragraphs; its author's code takes four sentences before and three after.
_PARAGRAPH = (4, 3)
_ANNOTATED = 2
_REACH = 25
_REFERENCES = re.compile(r"^\W*references\W*$", re.I | re.M)


def athar_questions(folder: Path, corpus: Corpus) -> tuple[list[Question], dict[int, str]]:
    """Against the corpus's papers and `cited_text/`, with no profiles. Also each node's id."""
    pages = sorted((folder / "html").glob("*.html"))
    if not pages:
        raise UnreadableFile(f"{folder} has no html/ folder of Athar's corpus. Unpack the corpus there.")
    papers = {find_node(corpus.database, paper.id) or 0: paper for paper in corpus.papers(*SPLITS)}
    for file in sorted((folder / "cited_text").glob("*.txt")):
        if not find_node(corpus.database, file.stem):
            text = _REFERENCES.split(read_text(file))[0]
            papers[max(papers) + 1] = Paper(id=file.stem, sections=(Section(sentences=(re.sub(r"-\s*\n", "", text),)),))
    index = Index.of(Indexed.of(node, paper) for node, paper in papers.items())
    nodes = {paper.id: node for node, paper in papers.items()}
    if absent := [page.stem for page in pages if page.stem not in nodes]:
        raise UnreadableFile(f"{absent[0]} is neither in the corpus nor in {folder / 'cited_text'}. Add its text.")
    questions = [
        Question(index, passage, frozenset({nodes[page.stem]}), page.stem, None, annotated, nodes.get(citing, 0))
        for page in pages
        for citing, passage, annotated in _citations(page)
    ]
    return questions, {node: id for id, node in nodes.items()}


def _citations(page: Path) -> Iterator[tuple[str, Passage, list[tuple[str, str]]]]:
    root = html.fromstring(read_text(page))
    surname = family_name(root.find_class("dstPaperAuthors")[0].text_content()).split()[0][:4]
    for source in root.find_class("srcPaper"):
        about, *cells = source.iter("td")
        texts = [cell.get("title", "").partition("\t")[2] for cell in cells]
        labels = [cell.get("class", "x").split()[-1] for cell in cells]
        for at in (at for at, label in enumerate(labels) if label in ("oc", "pc", "nc")):
            first = max(0, at - _REACH)
            sentences = [Sentence.of(text) for text in texts[first : at + _REACH + 1]]
            sentences[at - first], marker = _citing(texts[at], surname)
            paragraph = range(at - first - _PARAGRAPH[0], at - first + _PARAGRAPH[1] + 1)
            near = range(max(0, at - _ANNOTATED), min(len(texts), at + _ANNOTATED + 1))
            annotated = [
                (sentences[other - first].plain, labels[other][0])
                for other in near
                if other != at and labels[other][0] != "x"
            ]
            yield (
                about.get("title", "").split("\n")[0],
                Passage(tuple(sentences), at - first, marker, paragraph),
                annotated,
            )


def _citing(text: str, surname: str) -> tuple[Sentence, int]:
    """The marker that names the cited paper's first author; failing that, the sentence's end."""
    named = re.search(rf"{re.escape(surname)}[^;()]{{0,60}}?\(?\d{{4}}[a-z]?\)?", text, re.I)
    span = named.span() if named else (find_markers(text) or [(len(text), len(text))])[0]
    sentence = Sentence.of(text, [span])
    return sentence, sentence.marker_at(span[0])
