"""Five sentences as directions in a plane, so that every cosine can be worked out on paper.

Section A: s0 = (1, 0), s1 = (0.6, 0.8), s2 = (0, 1), with b = (0, 1, 1).
Section B: s3 = (1, 0), s4 = (0, 1), b = (0, 1).
The sections point along (1.6, 1.8) / √5.8 and (1, 1) / √2, with b = (0, 1). The cited papers are (1, 0) and (0.8, 0.6).
"""

from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from citegist import Paper, Section
from citegist.summarize import mus
from citegist.summarize.document import Document

VECTORS = {"s0": (1, 0), "s1": (0.6, 0.8), "s2": (0, 1), "s3": (1, 0), "s4": (0, 1), "x": (1, 0), "y": (0.8, 0.6)}
SENTENCES = np.array([VECTORS[f"s{number}"] for number in range(5)], np.float32)
CITED = np.array([VECTORS["x"], VECTORS["y"]], np.float32)
SPANS = [slice(0, 3), slice(3, 5)]
TO_A = np.array([1.6, 2.4, 1.8, 1.6, 1.8]) / sqrt(5.8)
TO_B = np.array([1, 1.4, 1, 1, 1]) / sqrt(2)


class Lookup:
    name = "lookup"

    def encode(self, texts):
        return np.array([VECTORS[text] for text in texts], np.float32).reshape(-1, 2)


def test_equations_as_printed():
    sentence, section, document = mus.centralities(SENTENCES, SPANS, CITED, mus.AS_PRINTED)
    assert sentence == pytest.approx([0.9 * 0.6, 0.6 + 0.8, 0.8, 0, 0], abs=1e-6)
    assert section == pytest.approx(TO_A + [0.9, 0.9, 0.9, 1, 1] * TO_B)
    assert document == pytest.approx([1.8, 0.6 + 0.96, 0.6, 1.8, 0.6])


def test_whole_paper_form_takes_means_and_favours_the_ends():
    settings = replace(mus.WHOLE_PAPER, lambdas=(0.5, 1.0))
    sentence, section, document = mus.centralities(SENTENCES, SPANS, CITED, settings)
    # Both ends count alike: b = (0, 1, 0) in section A, and (0, 0) for the sections.
    assert sentence == pytest.approx([0.6 / 2, 0.5 * (0.6 + 0.8) / 2, 0.8 / 2, 0, 0], abs=1e-6)
    assert section == pytest.approx((TO_A + TO_B) / 2)
    assert document == pytest.approx([0.9, 0.78, 0.3, 0.9, 0.3])


def test_importance_is_the_weighted_sum_and_a_title_stands_in_for_an_abstract():
    paper = Paper(
        abstract=("never encoded",), sections=(Section(sentences=("s0", "s1", "s2")), Section(sentences=("s3", "s4")))
    )
    document = Document.of(paper, [Paper(title="x"), Paper(title="unused", abstract=("y",))])
    scores = mus.rank(document, Lookup(), mus.AS_PRINTED).scores
    assert scores[1] == pytest.approx(0.4 * 1.4 + 0.1 * (2.4 / sqrt(5.8) + 0.9 * 1.4 / sqrt(2)) + 0.5 * 1.56)


def test_a_paper_with_no_references_is_scored():
    document = Document.of(Paper(sections=(Section(sentences=("s0", "s1")),)))
    assert mus.rank(document, Lookup(), mus.AS_PRINTED).scores == pytest.approx(
        [0.4 * 0.9 * 0.6 + 0.1 * sqrt(0.8), 0.4 * 0.6 + 0.1 * sqrt(0.8)]
    )


def test_the_printed_form_reads_only_500_tokens():
    document = Document.of(Paper(sections=(Section(sentences=("word " * 200,) * 4),)))
    assert len(document.first_tokens(500).sentences) == 2
    short = Document.of(Paper(sections=(Section(sentences=("s0",) * 600),)))
    assert len(mus.rank(short, Lookup(), mus.AS_PRINTED).scores) == 500
    assert len(mus.rank(short, Lookup(), mus.WHOLE_PAPER).scores) == 600
