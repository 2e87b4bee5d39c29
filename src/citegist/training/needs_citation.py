"""Training "needs a citation" on published papers: the sentences that their authors gave a marker, with it removed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from citegist.check.bare import Citing, citing
from citegist.check.classifier import need_scores
from citegist.check.features import BUCKETS, VERSION, Described, describe, tree_rows
from citegist.encoding.encoder import Array
from citegist.encoding.trees import sigmoid
from citegist.errors import InvalidArgument
from citegist.paper import Paper
from citegist.progress import Progress
from citegist.training.boosting import fit_trees
from citegist.training.corpus import Corpus
from citegist.weights import Weights, as_array

LEFT_OUT = -1
_LABELS = {Citing.NOTHING: 0, Citing.PARENTHETICALLY: 1, Citing.OTHERWISE: LEFT_OUT}
# A paper with fewer has markers of a style that is not detected, so its other sentences are no true negatives.
_FEWEST_CITED = 3
# Of each corpus, so that a field that cites densely does not outweigh the others.
_MOST_CITED = 13_000
_FOLDS = 3
_PENALTY = 5.0
_GRAM_STEPS = 63
_PRECISION = 0.7
_CITED_SHARE = 0.2
_TASK = "Training the checker"


class Labelled(NamedTuple):
    """A paper's sentences, each labelled 1 (cited), 0 or `LEFT_OUT`."""

    text: Described
    labels: NDArray[np.int8]

    @property
    def is_learned(self) -> NDArray[np.bool_]:
        return np.where(self.labels == LEFT_OUT, False, self.text.is_eligible)


def labelled(papers: Iterable[Paper], most_cited: float = math.inf) -> list[Labelled]:
    """The papers that have a body, until they hold so many cited sentences."""
    found, cited = [], 0
    for paper in papers:
        if paper.has_body:
            found.append(Labelled(describe(paper.sections), labels_of(paper)))
            if (cited := cited + int(np.count_nonzero(found[-1].labels == 1))) >= most_cited:
                break
    return found


def labels_of(paper: Paper) -> NDArray[np.int8]:
    linked = {(citation.section, citation.sentence) for citation in paper.citations}
    return np.array(
        [
            _LABELS[citing(sentence)] or (LEFT_OUT if (number, at) in linked else 0)
            for number, section in enumerate(paper.sections)
            for at, sentence in enumerate(section.sentences)
        ],
        np.int8,
    )


def train_checker(corpora: Sequence[Corpus], progress: Progress, seed: int = 0) -> Weights:
    train, val = [], []
    for done, corpus in enumerate(corpora):
        progress("Reading sentences", done, len(corpora))
        train.append(labelled(corpus.papers("train"), _MOST_CITED))
        val.append(labelled(corpus.papers("val")))
    return with_threshold(fit_checker(train, progress, seed), val)


def fit_checker(corpora: Sequence[Sequence[Labelled]], progress: Progress, seed: int = 0) -> Weights:
    corpora = [[paper for paper in papers if (paper.labels == 1).sum() >= _FEWEST_CITED] for papers in corpora]
    papers = [paper for papers in corpora for paper in papers]
    if len(papers) < 2 * _FOLDS:
        raise InvalidArgument(f"The train split has {len(papers)} papers with citations; {2 * _FOLDS} are needed.")
    by_corpus = [np.concatenate([paper.labels[paper.is_learned] for paper in each]) for each in corpora if each]
    labels = np.concatenate(by_corpus).astype(np.float32)
    importance = np.concatenate([_balancing(each) for each in by_corpus])
    grams = sparse.vstack([_gram_matrix(paper.text)[paper.is_learned] for paper in papers], "csr")
    vectors = np.concatenate([paper.text.vectors[paper.is_learned] for paper in papers])
    random = np.random.default_rng(seed)
    folds = random.permutation(len(papers)) % _FOLDS
    fold_of_row = np.repeat(folds, [paper.is_learned.sum() for paper in papers])
    # The trees must learn how far to trust the linear models on papers that those have not seen.
    linear = []
    for fold in range(_FOLDS):
        progress(_TASK, fold, _FOLDS + 1)
        rest = fold_of_row != fold
        linear.append([_logistic(rows[rest], labels[rest], importance[rest]) for rows in (grams, vectors)])
    progress(_TASK, _FOLDS, _FOLDS + 1)
    rows = [
        tree_rows(_as_draft(paper.text, random), *linear[fold])[paper.is_learned]
        for paper, fold in zip(papers, folds, strict=True)
    ]
    trees = fit_trees(
        np.concatenate(rows), labels, 200, importance, objective="binary", min_data_in_leaf=100, seed=seed
    )
    gram_weights, vector_weights = (np.mean(each, axis=0) for each in zip(*linear, strict=True))
    step = float(np.abs(gram_weights).max()) / _GRAM_STEPS
    arrays = {
        "grams": np.round(gram_weights / step).astype(np.int8),
        "vectors": vector_weights,
        "trees": as_array(trees.graph),
    }
    progress(_TASK, _FOLDS + 1, _FOLDS + 1)
    return Weights("checker", VERSION, arrays, {"gram_step": step, "sentences": len(labels)})


def with_threshold(weights: Weights, corpora: Sequence[Sequence[Labelled]]) -> Weights:
    """The lowest threshold at which the corpora's mean precision is high enough."""
    scored = [scores_and_labels(papers, weights) for papers in corpora if papers]
    if not any(cited.any() for _, cited in scored):
        raise InvalidArgument("The val split has no sentence with a citation, so no threshold can be chosen.")

    def precision(threshold: float) -> float:
        return float(
            np.mean(
                [cited[scores >= threshold].sum() / max((scores >= threshold).sum(), 1) for scores, cited in scored]
            )
        )

    thresholds = [percent / 100 for percent in range(1, 100)]
    lowest = next((each for each in thresholds if precision(each) >= _PRECISION), max(thresholds, key=precision))
    return replace(weights, settings={**weights.settings, "threshold": lowest})


def scores_and_labels(papers: Sequence[Labelled], weights: Weights) -> tuple[Array, NDArray[np.bool_]]:
    """Of every sentence that has a label, eligible or not."""
    scores = np.concatenate([need_scores(paper.text, weights) for paper in papers])
    labels = np.concatenate([paper.labels for paper in papers])
    return scores[labels != LEFT_OUT], labels[labels != LEFT_OUT] == 1


def _balancing(labels: NDArray[np.int8]) -> Array:
    """Row weights under which every corpus cites as often. Otherwise a field's mere vocabulary calls for citations."""
    share = np.clip(labels.mean(), 0.01, 0.99)
    return np.where(labels == 1, 1, share / (1 - share) * (1 - _CITED_SHARE) / _CITED_SHARE).astype(np.float32)


def _as_draft(text: Described, random: np.random.Generator) -> Described:
    """Some papers lose their length and some their usual headings, as drafts do."""
    columns = dict(text.columns)
    if random.random() < 0.2:
        columns["share_of_text"] = np.full_like(columns["share_of_text"], np.nan)
        if random.random() < 0.5:
            columns["role"] = columns["top_role"] = np.zeros_like(columns["role"])
    return replace(text, columns=columns)


def _gram_matrix(text: Described) -> sparse.csr_array:
    values = np.repeat(text.gram_scales(), np.diff(text.starts))
    return sparse.csr_array((values, text.grams, text.starts.astype(np.int32)), shape=(len(text.vectors), BUCKETS))


def _logistic(rows: Array | sparse.csr_array, labels: Array, importance: Array) -> Array:
    """The weights of a logistic regression, without its intercept, for which the trees have no use."""
    prior = np.float32(np.log(_CITED_SHARE / (1 - _CITED_SHARE)))
    # Scaling by each column's curvature lets rare n-grams settle in as few steps as common ones.
    scale = ((rows**2).sum(axis=0) * 0.1 + _PENALTY) ** -0.5

    def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = (scaled * scale).astype(np.float32)
        scores = rows @ weights + prior
        error = (importance * (np.logaddexp(0, scores) - labels * scores)).sum(dtype=np.float64)
        slope = (importance * (sigmoid(scores) - labels)) @ rows + _PENALTY * weights
        return float(error + _PENALTY / 2 * (weights @ weights)), slope * scale.astype(np.float64)

    found = optimize.minimize(
        loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 20, "maxcor": 5}
    )
    weights: Array = (found.x * scale).astype(np.float32)
    return weights
