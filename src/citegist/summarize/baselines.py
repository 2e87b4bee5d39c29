"""Unsupervised baselines, each after its own paper and over the same encoder. None filters its selection."""

import numpy as np

from citegist.encoding.encoder import Encoder
from citegist.summarize import mus
from citegist.summarize.document import Document
from citegist.summarize.selection import Ranking

_DAMPING = 0.85
_PACSUM_THRESHOLD, _PACSUM_BACKWARD, _PACSUM_FORWARD = 0.6, -2.0, 1.0
_HIPORANK = mus.Settings((0.0, 1.0), (0.5, 0.5, 0.0), means=True, favour_ends=True, tokens=None, filtered=False)


def lead(document: Document, encoder: Encoder) -> Ranking:
    return Ranking(-np.arange(len(document.sentences), dtype=np.float32), filtered=False)


def textrank(document: Document, encoder: Encoder) -> Ranking:
    """Mihalcea and Tarau (2004): PageRank on the graph of similarities."""
    vectors = encoder.encode(document.texts)
    edges = np.maximum(vectors @ vectors.T, 0)
    np.fill_diagonal(edges, 0)
    edges /= np.maximum(edges.sum(axis=0), 1e-9)
    scores = np.ones(len(vectors), np.float32)
    for _ in range(50):
        scores = 1 - _DAMPING + _DAMPING * edges @ scores
    return Ranking(scores, filtered=False)


def pacsum(document: Document, encoder: Encoder) -> Ranking:
    """Zheng and Lapata (2019): a sentence gains from likeness to later ones, and loses from likeness to earlier."""
    vectors = encoder.encode(document.texts)
    alike = vectors @ vectors.T
    others = alike[~np.eye(len(alike), dtype=bool)] if len(alike) > 1 else alike
    edges = np.maximum(alike - (others.min() + _PACSUM_THRESHOLD * np.ptp(others)), 0)
    scores = _PACSUM_BACKWARD * np.tril(edges, -1).sum(axis=1) + _PACSUM_FORWARD * np.triu(edges, 1).sum(axis=1)
    return Ranking(scores, filtered=False)


def hiporank(document: Document, encoder: Encoder) -> Ranking:
    """Dong, Mircea and Cheung (2021). MUS extends it, so it is MUS's first two levels with HipoRank's settings."""
    return mus.rank(Document(document.title, document.headings, document.sentences), encoder, _HIPORANK)
