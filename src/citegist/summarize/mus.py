"""MUS: sentence centrality within a section, across sections and toward the cited papers.

Section 4 of Chen et al., "Scientific Paper Extractive Summarization Enhanced by Citation Graphs".
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citegist.encoding.encoder import Array, Encoder, unit
from citegist.summarize.document import Document, paper_vectors
from citegist.summarize.selection import Explanation, Ranking


@dataclass(frozen=True, slots=True)
class Settings:
    """`means` replaces the paper's sums, which grow with a section's length and the number of references.

    As printed, equations 2 and 4 favour the middle of a section; the paper's prose favours its ends.
    """

    lambdas: tuple[float, float]
    mus: tuple[float, float, float]
    means: bool
    favour_ends: bool
    tokens: int | None
    filtered: bool


AS_PRINTED = Settings((0.9, 1.0), (0.4, 0.1, 0.5), means=False, favour_ends=False, tokens=500, filtered=False)
WHOLE_PAPER = Settings((0.3, 1.0), (0.1, 0.8, 0.1), means=True, favour_ends=True, tokens=None, filtered=True)
_LEVELS = ("within its section", "across the sections", "toward the cited works")


def rank(document: Document, encoder: Encoder, settings: Settings) -> Ranking:
    if settings.tokens:
        document = document.first_tokens(settings.tokens)
    sentences, cited = encoder.encode(document.texts), paper_vectors(document.neighbours, encoder)
    levels = centralities(sentences, document.spans, cited, settings)

    def explain(at: int, _: object) -> Explanation:
        standing = (levels < levels[:, at, None]).mean(axis=1)
        reasons = [
            f"more central than {share:.0%} {where}"
            for share, where in zip(standing, _LEVELS, strict=True)
            if share > 0.5
        ]
        nearest = np.argsort(-(cited @ sentences[at]), kind="stable")[:2]
        return Explanation(tuple(reasons), tuple(document.neighbours[number] for number in nearest))

    return Ranking(np.array(settings.mus, np.float32) @ levels, settings.filtered, explain=explain)  # Section 4.3


def centralities(sentences: Array, spans: Sequence[slice], cited: Array, settings: Settings) -> Array:
    """a^sen, a^sec and a^doc, (3, sentences), from unit vectors of the sentences and of the cited papers."""
    sections = unit(np.stack([sentences[span].mean(axis=0) for span in spans]))
    section_weights = _position_weights(len(spans), settings)
    levels = np.zeros((3, len(sentences)), np.float32)
    for k, span in enumerate(spans):
        own = sentences[span]
        # Equation 2: an edge to every other sentence of the section.
        edges = _position_weights(len(own), settings) * (own @ own.T)
        np.fill_diagonal(edges, 0)
        levels[0, span] = _total(edges, len(own) - 1, settings)
        # Equations 3 and 4: an edge to every section.
        levels[1, span] = _total(section_weights[k] * (own @ sections.T), len(spans), settings)
    # Equation 5: an edge to every cited paper.
    levels[2] = _total(sentences @ cited.T, len(cited), settings)
    return levels


def _position_weights(count: int, settings: Settings) -> Array:
    """λ for each pair (i, j), from the boundary positions b = min(loc, n - loc)."""
    location = np.arange(count)
    # Counted from zero, n - loc makes the last a step less of a boundary than the first.
    b = np.minimum(location, count - location - settings.favour_ends)
    weak = b[:, None] > b if settings.favour_ends else b[:, None] < b
    return np.where(weak, *settings.lambdas).astype(np.float32)


def _total(edges: Array, count: int, settings: Settings) -> Array:
    total: Array = edges.sum(axis=1) / (max(count, 1) if settings.means else 1)
    return total
