"""The three kinds of finding for one draft, against one state of the library."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citegist.check.bare import Citing, bare
from citegist.check.cited import library_ids
from citegist.check.classifier import need_scores
from citegist.check.features import VERSION, Described, describe
from citegist.check.finding import Finding
from citegist.check.outline import Outline, UnknownKey
from citegist.check.reading import read_outline
from citegist.encoding.static import static_encoder
from citegist.errors import InvalidArgument
from citegist.paper import Reference
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.store.papers import find_node, names_from, node_of
from citegist.suggest.approach import Approach
from citegist.suggest.query import Answer, Query
from citegist.suggest.suggester import Suggester
from citegist.weights import load_weights

_SUGGESTIONS = 3
_CLOSE_CANDIDATES, _CLOSE_SHOWN = 20, 5
# The cosine of static vectors from which a paper is on the draft's subject.
_CLOSE = 0.5
# The same for one sentence, and the ranker's probability that must agree.
_RESTATES, _LIKELY_PAPER = 0.6, 0.4
_MOST_RESTATING = 30
_OPENING_SENTENCES = 12
_MOST_CHARACTERS = 4000


def check_draft(
    database: Database,
    suggester: Suggester,
    path: Path,
    progress: Progress,
    threshold: float | None = None,
    weights_file: Path | None = None,
) -> list[Finding]:
    """Unknown keys, then sentences in reading order, then uncited papers with the best first."""
    if threshold is not None and not 0 < threshold <= 1:
        raise InvalidArgument("The threshold must be above 0 and at most 1.")
    weights = load_weights("checker", VERSION, weights_file)
    outline, only_file = read_outline(path)

    def is_wanted(file: str) -> bool:
        return only_file in (None, file)

    with database.reading():
        checker = _Checker(database, suggester, outline, path)
        findings = [checker.unknown_key(key) for key in outline.unknown_keys if is_wanted(key.place.file)]
        if not outline.sentences:
            return findings
        text = describe(outline.sections, [each.cites for each in outline.sentences])
        scores = need_scores(text, weights)
        is_uncited = [each.cites == Citing.NOTHING and is_wanted(each.place.file) for each in outline.sentences]
        is_open = text.is_eligible & is_uncited
        restated = checker.restated_papers(text, is_open)
        worded = np.flatnonzero(is_open & (scores >= (threshold or weights.settings["threshold"]))).tolist()
        marked = [at for at, each in enumerate(outline.sentences) if each.has_gap and is_wanted(each.place.file)]
        flagged = sorted({*worded, *marked, *restated.values()})
        for done, at in enumerate(flagged, 1):
            findings.append(checker.needs_citation(at, float(scores[at]), at in restated.values()))
            progress("Finding papers to cite", done, len(flagged))
        return findings + [each for each in checker.uncited_papers(text, tuple(restated)) if is_wanted(each.file)]


class _Checker:
    def __init__(self, database: Database, suggester: Suggester, outline: Outline, path: Path) -> None:
        self._database, self._suggester, self._outline = database, suggester, outline
        # The draft itself may be in the library, and is no paper to cite.
        itself, *cited = library_ids(database, [Reference(title=outline.title), *outline.references])
        self._draft = Query(
            "",
            title=outline.title and outline.title[:_MOST_CHARACTERS],
            abstract=outline.abstract and outline.abstract[:_MOST_CHARACTERS],
            cited=tuple(dict.fromkeys(filter(None, cited))),
            exclude=tuple(filter(None, (itself, *names_from(database, path)))),
        )

    def needs_citation(self, at: int, score: float, is_restating: bool) -> Finding:
        sentence = self._outline.sentences[at]
        answer = self._suggest(sentence.passage())
        advice = "The draft marks a citation as missing here." if sentence.has_gap else None
        if is_restating:
            advice = f"It reads like {answer.suggestions[0].id}, which the draft does not cite."
        return Finding(
            kind="needs-citation",
            **sentence.place._asdict(),
            text=sentence.text,
            suggestions=answer.suggestions,
            fits=answer.fits or is_restating,
            score=round(score, 3),
            advice=advice,
        )

    def restated_papers(self, text: Described, is_open: NDArray[np.bool_]) -> dict[str, int]:
        """Uncited papers that a sentence seems to restate, each with its best sentence.

        A plain statement of fact is worded like the author's own, so only the library can tell that it is borrowed.
        """
        index, found = self._suggester.index, dict[str, int]()
        is_uncited = ~np.isin(index.nodes, self._suggester.nodes_of(self._draft.cited + self._draft.exclude))
        if not is_uncited.any():
            return found
        nodes, vectors = index.nodes[is_uncited], index.vectors[is_uncited]
        places = np.flatnonzero(is_open).tolist()
        nearest = {at: int(np.argmax(vectors @ text.vectors[at])) for at in places}
        likeness = {at: float(vectors[paper] @ text.vectors[at]) for at, paper in nearest.items()}
        for at in sorted(places, key=lambda at: -likeness[at])[:_MOST_RESTATING]:
            if likeness[at] >= _RESTATES:
                best = self._suggest(self._outline.sentences[at].passage()).suggestions[0]
                if node_of(self._database, best.id) == nodes[nearest[at]] and (best.probability or 0) >= _LIKELY_PAPER:
                    found.setdefault(best.id, at)
        return found

    def unknown_key(self, key: UnknownKey) -> Finding:
        advice = key.likely and f"Did you mean {key.likely}?"
        if find_node(self._database, key.name) is not None:
            advice = f"Your library has this key. `citegist export {key.name}` prints its entry."
        answer = self._suggest(key.passage)
        return Finding(
            kind="unknown-key",
            **key.place._asdict(),
            text=key.name,
            suggestions=answer.suggestions,
            fits=answer.fits,
            advice=advice,
        )

    def uncited_papers(self, text: Described, reported: tuple[str, ...]) -> Iterator[Finding]:
        """The ranker proposes, but always has a best paper, so likeness to the draft's subject decides."""
        index, sentences = self._suggester.index, self._outline.sentences
        opening = " ".join(bare(sentence.text) for sentence in sentences[:_OPENING_SENTENCES])[:_MOST_CHARACTERS]
        subject = f"{self._draft.title or ''}. {self._draft.abstract or opening}"
        query = replace(self._draft, text=subject, exclude=self._draft.exclude + self._draft.cited + reported)
        [subject_vector] = static_encoder().encode([subject])
        candidates = self._suggester.suggest(query, Approach(_CLOSE_CANDIDATES, context="paragraph")).suggestions
        vectors = [index.vectors[index.nodes == node_of(self._database, each.id)][0] for each in candidates]
        closest = sorted(zip(candidates, vectors, strict=True), key=lambda pair: -float(pair[1] @ subject_vector))
        for suggestion, vector in closest[:_CLOSE_SHOWN]:
            if vector @ subject_vector >= _CLOSE:
                nearest = sentences[np.argmax(text.vectors @ vector + text.is_eligible)]
                yield Finding(
                    kind="uncited-paper",
                    **nearest.place._asdict(),
                    text=nearest.text,
                    # The ranker's probability is for one place in a text, not for a whole draft.
                    suggestions=(replace(suggestion, probability=None),),
                    fits=True,
                )

    def _suggest(self, passage: str) -> Answer:
        return self._suggester.suggest(replace(self._draft, text=passage), Approach(_SUGGESTIONS))
