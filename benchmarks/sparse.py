"""Suggestions beside bm25s where the library is poor: titles alone, and samples of 40 papers.

python benchmarks/sparse.py CORPUS [--split test]
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
from peers import Bm25s

from citegist.evaluation.statistics import estimate
from citegist.evaluation.suggestions import DEPTH, Design, ask, corpus_questions, measures
from citegist.progress import silent
from citegist.store.papers import load_paper
from citegist.suggest.approach import Approach
from citegist.training.corpus import Corpus


def compare(corpus: Corpus, design: Design) -> str:
    @cache
    def text(node: int) -> str:
        paper = load_paper(corpus.database, node)
        body = (sentence for section in paper.sections for sentence in section.sentences)
        return paper.title or "" if design.titles_only else " ".join((paper.title or "", *paper.abstract, *body))

    @cache
    def peer(index) -> Bm25s:
        return Bm25s([text(node) for node in index.nodes.tolist()])

    def peers_mrr(question, reach: int) -> float:
        passage = question.passage
        near = passage.sentences[max(0, passage.citing - reach) : passage.citing + reach + 1]
        scores = peer(question.index).scores(" ".join(sentence.plain for sentence in near))
        return measures(question.index.nodes[np.argsort(-scores)[:DEPTH]].tolist(), question.right)[0]

    questions = list(corpus_questions(corpus, design))
    rankings = ask(questions, Approach(DEPTH), silent).rankings
    ours = np.array([measures(dict(found), q.right)[0] for found, q in zip(rankings, questions, strict=True)])
    # The peer gets the best of the citing sentence alone, one up and down, and two up and down.
    theirs = max((np.array([peers_mrr(question, reach) for question in questions]) for reach in range(3)), key=np.mean)
    gain = estimate(ours - theirs, [question.group for question in questions]).difference(3)
    return f"{len(questions)} citations, MRR {ours.mean():.3f} against bm25s's {theirs.mean():.3f}: {gain}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="val")
    arguments = parser.parse_args()
    papers = Corpus(arguments.corpus, silent)
    print("Titles only:", compare(papers, Design(arguments.split, titles_only=True)), flush=True)
    print("40 papers:", compare(papers, Design(arguments.split, library_size=40)))
