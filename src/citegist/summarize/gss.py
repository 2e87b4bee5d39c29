"""GSS, served: the inputs of the network in `training/gss.py`, and its scores through ONNX Runtime."""

import random
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from citegist.encoding.encoder import Array, Encoder
from citegist.encoding.onnx import open_session
from citegist.encoding.trees import sigmoid
from citegist.paper import Paper
from citegist.summarize.document import Document, paper_vectors
from citegist.summarize.outline import heading_words
from citegist.summarize.selection import Explanation, Ranking
from citegist.weights import Weights

VERSION = 1
POSITIONS = 4
POSITION_BUCKETS = 16


@dataclass(frozen=True, slots=True)
class Window:
    """What the network reads: the `opening` and `closing` sentences, else the first `tokens`, else everything."""

    opening: int = 0
    closing: int = 0
    tokens: int = 0

    def places(self, document: Document) -> list[int]:
        if self.tokens:
            return list(range(len(document.first_tokens(self.tokens).sentences)))
        everything, end = range(len(document.sentences)), document.ending
        return sorted({*everything[: self.opening], *everything[max(0, end - self.closing) : end]} or everything)


@dataclass(frozen=True, slots=True)
class Inputs:
    """One paper: sentences and their headings (T, width), positions (T, POSITIONS), cited papers (N, width)."""

    sentences: Array
    headings: Array
    positions: NDArray[np.int64]
    cited: Array

    @classmethod
    def of(cls, document: Document, places: list[int], encoder: Encoder) -> "Inputs":
        return cls(
            encoder.encode([document.texts[at] for at in places]),
            encoder.encode(heading_texts(document, places)),
            positions(document)[places],
            paper_vectors(document.neighbours, encoder),
        )


def heading_texts(document: Document, places: list[int]) -> list[str]:
    return [heading_words(document.headings[document.sentences[at].top]) for at in places]


def positions(document: Document) -> NDArray[np.int64]:
    """Distances from the paper's start and ending and from its section's start and end, in buckets that widen."""
    at = np.arange(len(document.sentences))
    sizes = [span.stop - span.start for span in document.spans]
    starts = np.repeat([span.start for span in document.spans], sizes)
    stops = starts + np.repeat(sizes, sizes)
    distances = np.stack([at, np.abs(document.ending - 1 - at), at - starts, stops - 1 - at], axis=1)
    return np.asarray(np.minimum(np.round(2.5 * np.log2(distances + 1)), POSITION_BUCKETS - 1), np.int64)


def sample_references(count: int, size: int, draw: random.Random | None = None) -> list[int]:
    """Section 5.3's m cited papers. At inference the draw is always the same."""
    return sorted((draw or random.Random(0)).sample(range(count), min(count, size)))


def network_inputs(papers: list[Inputs], sampled: list[list[int]]) -> dict[str, NDArray[Any]]:
    """A padded batch. The cited papers get at least one row, so that no tensor is empty."""
    length, most = max(len(paper.sentences) for paper in papers), max(1, *(len(paper.cited) for paper in papers))

    def padded(name: str, size: int) -> NDArray[Any]:
        arrays = [getattr(paper, name) for paper in papers]
        return np.stack([np.pad(array, ((0, size - len(array)), (0, 0))) for array in arrays])

    def mask(groups: list[Any], size: int) -> Array:
        return np.stack([np.isin(np.arange(size), group) for group in groups]).astype(np.float32)

    return {
        **{name: padded(name, length) for name in ("sentences", "headings", "positions")},
        "cited": padded("cited", most),
        "is_sentence": mask([range(len(paper.sentences)) for paper in papers], length),
        "is_cited": mask([range(len(paper.cited)) for paper in papers], most),
        "is_sampled": mask(sampled, most),
    }


def rank(document: Document, encoder: Encoder, weights: Weights) -> Ranking:
    weights.require_encoder(encoder.name)
    places = Window(**weights.settings["window"]).places(document)
    inputs = Inputs.of(document, places, encoder)
    sampled = sample_references(len(inputs.cited), weights.settings["references"])
    session, batch = _session(weights), network_inputs([inputs], [sampled])
    logits, attention = session.run(None, {given.name: batch[given.name] for given in session.get_inputs()})

    def explain(at: int, _: object) -> Explanation:
        if at not in places:
            return Explanation(("fills the length asked for",))
        row = places.index(at)
        heeded: list[Paper] = [document.neighbours[n] for n in sorted(sampled, key=lambda n: -attention[0, row, n])[:2]]
        chance = sigmoid(logits[0])[row]
        return Explanation((f"{chance:.0%} likely to be in the best extract",), tuple(heeded))

    return ranking(document, places, logits[0], explain)


def ranking(
    document: Document, places: list[int], logits: Array, explain: Callable[[int, object], Explanation] | None = None
) -> Ranking:
    scores = np.full(len(document.sentences), -np.inf, np.float32)
    scores[places] = logits
    return Ranking(scores, explain=explain)


def settings_of(window: Window, references: int) -> dict[str, Any]:
    return {"window": asdict(window), "references": references}


@lru_cache(4)
def _session(weights: Weights) -> onnxruntime.InferenceSession:
    return open_session(weights.arrays["network"].tobytes())
