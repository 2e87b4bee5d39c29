"""Training the default summarizer. Each stage learns from what the stage before makes of papers it never saw."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import starmap

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.linalg import lsqr

from citegist.encoding.encoder import Array
from citegist.encoding.trees import Trees, as_matrix, sigmoid
from citegist.progress import Progress
from citegist.summarize import gist
from citegist.summarize.document import Document
from citegist.summarize.gist.lexicon import BUCKETS, Lexicon
from citegist.summarize.gist.pairs import pair_keys
from citegist.summarize.gist.sentences import sentence_features
from citegist.summarize.gist.shortlist import Shortlist
from citegist.summarize.gist.tokens import Tokens, word_keys
from citegist.text.terms import Terms
from citegist.training.boosting import fit_trees
from citegist.training.corpus import Example
from citegist.training.oracle import grams, hits
from citegist.weights import Weights, as_array

_FOLDS = 3
_SUMMARY_WORDS = 140


@dataclass
class _Paper:
    source: int
    fold: int
    document: Document
    abstract: tuple[str, ...]
    tokens: Tokens

    @cached_property
    def wanted(self) -> Terms:
        return word_keys(" ".join(self.abstract))

    @cached_property
    def labels(self) -> Array:
        """How much of each sentence's words and word pairs the abstract has, with a discount for the very short."""
        tokens = self.tokens
        paired = np.isin(pair_keys(tokens.vocabulary[tokens.ids]), pair_keys(self.wanted))
        pairs = np.bincount(tokens.owners[1:], paired & (np.diff(tokens.owners) == 0), len(tokens.lengths))
        singles = tokens.per_sentence(np.isin(tokens.vocabulary, self.wanted) * np.where(tokens.is_content, 1, 0.4))
        return np.asarray((singles + pairs) / (tokens.lengths + 6) * np.sqrt(130 / (len(self.wanted) + 10)), np.float32)


def train_gist(corpora: Sequence[Sequence[Example]], progress: Progress, seed: int = 0) -> Weights:
    draw = random.Random(seed)
    papers = [
        _Paper(source, number % _FOLDS, _thinned(example.document, draw), example.abstract, Tokens.of(example.document))
        for source, corpus in enumerate(corpora)
        for number, example in enumerate(corpus)
    ]
    progress("Training", 0, 4)
    sentences, shortlists = _fit_sentences(papers, seed)
    graphs = {"sentences": sentences, **_fit_shortlist(shortlists, progress, seed)}
    arrays = asdict(_fit_lexicon(papers)) | {name: as_array(trees.graph) for name, trees in graphs.items()}
    progress("Training", 4, 4)
    return Weights("gist", gist.VERSION, arrays, {"papers": len(papers), "seed": seed})


def _fit_sentences(papers: list[_Paper], seed: int) -> tuple[Trees, list[tuple[_Paper, Shortlist]]]:
    lexicons = [_fit_lexicon([paper for paper in papers if paper.fold != fold]) for fold in range(_FOLDS)]
    features = [sentence_features(paper.document, paper.tokens, lexicons[paper.fold]) for paper in papers]
    trees, scores = _fit_stage(papers, list(map(as_matrix, features)), [paper.labels for paper in papers], 150, seed)
    shortlists = [
        (paper, Shortlist(paper.document, paper.tokens, lexicons[paper.fold], own, scored))
        for paper, own, scored in zip(papers, features, scores, strict=True)
    ]
    return trees, [(paper, shortlist) for paper, shortlist in shortlists if len(shortlist.places)]


def _fit_shortlist(kept: list[tuple[_Paper, Shortlist]], progress: Progress, seed: int) -> dict[str, Trees]:
    papers, shortlists = [paper for paper, _ in kept], [shortlist for _, shortlist in kept]
    progress("Training", 1, 4)
    rows = [as_matrix(shortlist.word_features()) for shortlist in shortlists]
    words, rates = _fit_stage(papers, rows, list(starmap(_abstract_counts, kept)), 100, seed, "poisson")
    for shortlist, rate in zip(shortlists, rates, strict=True):
        shortlist.expect(np.exp(rate))
    progress("Training", 2, 4)
    rows = [as_matrix(shortlist.pair_features()) for shortlist in shortlists]
    labels = [np.isin(shortlist.pairs.keys, pair_keys(paper.wanted)).astype(np.float32) for paper, shortlist in kept]
    pairs, odds = _fit_stage(papers, rows, labels, 60, seed, "binary")
    for shortlist, own in zip(shortlists, odds, strict=True):
        shortlist.expect_pairs(sigmoid(own))
    progress("Training", 3, 4)
    draw = random.Random(seed)
    steps = [step for paper, shortlist in kept for step in _rehearse(paper, shortlist, draw)]
    features, added = map(np.concatenate, zip(*steps, strict=True))
    gains = fit_trees(features, added, 250, learning_rate=0.04, min_data_in_leaf=400, feature_fraction=0.3, seed=seed)
    return {"words": words, "pairs": pairs, "gains": gains}


def _thinned(document: Document, draw: random.Random) -> Document:
    """A user's paper often has no citing papers, only the titles of what it cites, or no title."""
    titles_only = tuple(replace(work, abstract=()) for work in document.neighbours)
    return replace(
        document,
        title="" if draw.random() < 0.1 else document.title,
        neighbours=draw.choices([document.neighbours, titles_only, ()], [6, 2, 2])[0],
        citances=document.citances[: draw.choice([0, 0, 2, 5, None])],
    )


def _fit_lexicon(papers: Sequence[_Paper]) -> Lexicon:
    keys, ids, counts = np.unique(
        np.concatenate([paper.tokens.vocabulary for paper in papers]), return_inverse=True, return_counts=True
    )
    taken_up = np.bincount(ids, np.concatenate([np.isin(paper.tokens.vocabulary, paper.wanted) for paper in papers]))
    sources = np.repeat([paper.source for paper in papers], [len(paper.tokens.vocabulary) for paper in papers])
    sizes = Counter(paper.source for paper in papers)
    shares = np.array(
        [np.bincount(ids[sources == source], minlength=len(keys)) / size for source, size in sizes.items()]
    )
    known = counts >= len(papers) / 100
    lexicon = Lexicon(
        keys[known],
        rarity=-np.log(shares.mean(axis=0)[known] * 0.9).astype(np.float32),
        uptake=((taken_up + 1) / (counts + 10))[known].astype(np.float32),
        general=shares.min(axis=0)[known] > 0.04,
        phrase_weights=np.zeros(BUCKETS, np.float32),
    )
    blocks = []
    for paper in papers:
        owners, buckets, values = lexicon.phrases(paper.tokens)
        blocks.append(csr_array((values, (owners, buckets)), (len(paper.labels), BUCKETS)))
    labels = np.concatenate([paper.labels - paper.labels.mean() for paper in papers])
    return replace(lexicon, phrase_weights=lsqr(vstack(blocks), labels, damp=3, iter_lim=25)[0].astype(np.float16))


def _fit_stage(
    papers: list[_Paper], rows: list[Array], labels: list[Array], rounds: int, seed: int, objective: str = "regression"
) -> tuple[Trees, list[Array]]:
    """The trees from all papers, and each paper's scores by trees that never saw it."""

    def fit(without: int) -> Trees:
        used = [at for at, paper in enumerate(papers) if paper.fold != without]
        features, wanted = (np.concatenate([values[at] for at in used]) for values in (rows, labels))
        sampling = {"bagging_fraction": 0.3, "bagging_freq": 1} if len(wanted) > 10_000 else {}
        return fit_trees(features, wanted, rounds, objective=objective, learning_rate=0.1, seed=seed, **sampling)

    held_out = [fit(fold) for fold in range(_FOLDS)]
    return fit(-1), [held_out[paper.fold](own) for paper, own in zip(papers, rows, strict=True)]


def _abstract_counts(paper: _Paper, shortlist: Shortlist) -> Array:
    counts = Counter(paper.wanted.tolist())
    return np.array([counts[key] for key in shortlist.keys.tolist()], np.float32)


def _rehearse(paper: _Paper, shortlist: Shortlist, draw: random.Random) -> list[tuple[Array, Array]]:
    """Build a plausible summary, and note at each step what every sentence would really have added per word."""
    left = grams(paper.abstract)
    own = [grams([paper.document.texts[at]]) for at in shortlist.places]
    chosen: list[int] = []
    steps = []
    free = np.ones(len(own), bool)
    while free.any() and shortlist.lengths[~free].sum() < _SUMMARY_WORDS - 15:
        features = shortlist.gain_features(chosen)
        added = np.array([hits(words, left[0]) + hits(pairs, left[1]) for words, pairs in own]) / shortlist.lengths
        expected = np.asarray(features["adds"]) + np.asarray(features["adds_pairs"])
        # Long abstracts lift every sentence alike, which says nothing of which to take.
        steps.append((as_matrix(features)[free], (added - added[free].mean() + expected[free].mean())[free]))
        guess = expected + [draw.gauss(0, 0.04) for _ in own]
        row = int(np.argmax(np.where(free, guess, -np.inf)))
        chosen.append(int(shortlist.places[row]))
        free[row], left = False, (left[0] - own[row][0], left[1] - own[row][1])
    return steps
